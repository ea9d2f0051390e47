"""A trace: every event of one search, produced afresh each time it is iterated."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from queens_render.errors import InputError
from queens_render.puzzle.events import MAX_EVENTS, Event
from queens_render.puzzle.markers import Markers
from queens_render.puzzle.moments import END, Moment
from queens_render.puzzle.replay import Replay
from queens_render.puzzle.solvers import METHODS
from queens_render.puzzle.squares import board_size

_BATCH = 100_000
_STOP_EARLIER = "Stop it earlier with --until (such as --until solution:1), or lower -n."


class Trace:
    """The events of one search, in order. Get one from `search`, `load` or `Trace.from_events`."""

    def __init__(
        self,
        n: int,
        method: str | None,
        _events: Callable[[], Iterator[Event]],
        _too_long: bool = False,
    ) -> None:
        self.n = n
        self.method = method
        self._events = _events
        self._too_long = _too_long

    def __repr__(self) -> str:
        return f"<Trace n={self.n} method={self.method!r}>"

    def __iter__(self) -> Iterator[Event]:
        return _metered(self._events(), _check_count)

    def solutions(self) -> Iterator[tuple[int, ...]]:
        """Each solution as it is found: the column of the queen in each row, top row first."""
        replay = Replay(self.n, self)
        for event in replay.walk(END):
            if event.kind == "solution":
                yield replay.position().columns


def search(n: int = 8) -> Trace:
    """The trace of the n-queens search. Nothing is searched until it is iterated."""
    n = board_size(n)
    solve, largest = METHODS["backtracking"]
    return Trace(n, "backtracking", lambda: solve(Markers(n)), n > largest)


def fits(trace: Trace, until: Moment = END) -> bool:
    """False if the search is known to pass the event limit before a moment."""
    return not (trace._too_long and until == END)


def check_reach(trace: Trace, until: Moment) -> None:
    if not fits(trace, until):
        raise InputError(
            f"The whole search for n={trace.n} is past the limit of {MAX_EVENTS:,} events. "
            + _STOP_EARLIER
        )


def watched(trace: Trace, report: Callable[[int], None]) -> Trace:
    """The same trace, reporting now and then how many events a pass has read."""
    return Trace(trace.n, trace.method, lambda: _metered(trace._events(), report), trace._too_long)


def _metered(events: Iterator[Event], report: Callable[[int], None]) -> Iterator[Event]:
    """Report the count between batches, so that single events pass at C speed."""

    def batches() -> Iterator[Iterable[Event]]:
        for number, first in enumerate(events):
            report(number * _BATCH)
            yield (first,)
            yield islice(events, _BATCH - 1)

    return chain.from_iterable(batches())


def _check_count(count: int) -> None:
    if count >= MAX_EVENTS:
        raise InputError(f"The search passed the limit of {MAX_EVENTS:,} events. {_STOP_EARLIER}")
