"""A trace is every event of one search. It comes from our solvers, a file, or a user's solver.

Ours are produced afresh each time that they are iterated, and the others are recorded once.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from queens_render.errors import InputError, Message, option_context, quote
from queens_render.files import file_path
from queens_render.puzzle import tracefile
from queens_render.puzzle.board import (
    Axis,
    Markers,
    Places,
    Square,
    SquareLike,
    board_size,
    parse_square,
    square_name,
    whole_number,
)
from queens_render.puzzle.events import (
    END,
    GIVEN,
    MAX_EVENTS,
    UNSOLVED,
    Moment,
    Recording,
    TraceEvent,
    parse_moment,
    unreached_error,
)
from queens_render.puzzle.local_search import RANGES, Settings
from queens_render.puzzle.methods import METHODS, Method, declared_method, method_name
from queens_render.puzzle.notations import USUAL_N, is_rows, read_position
from queens_render.puzzle.position import Position, initial_position
from queens_render.puzzle.replay import Replay, bounds
from queens_render.puzzle.validation import Dialect, validate_events
from queens_render.reporting import watcher

_BATCH = 100_000  # events between two reports of progress
STOP_EARLIER = Message(
    "Stop it earlier with {option.until} (such as {option.until:solution:1}), "
    "or lower {option.queens}."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Trace:
    """The events of one search, in order. Get one from `search`, `load` or `Trace.from_events`."""

    n: int
    method: str | None
    axis: Axis = Axis.ROW  # what it fills with a queen each: "row" or "column"
    _events: Callable[[], Iterator[TraceEvent]] | Recording
    _too_long: bool = False

    def __repr__(self) -> str:
        return f"<Trace n={self.n} method={self.method!r}>"

    def __iter__(self) -> Iterator[TraceEvent]:
        events = self._events
        return iter(events) if isinstance(events, Recording) else _enforce_limit(events())

    def solutions(self) -> Iterator[tuple[int, ...]]:
        """Each solution as it is found: the column of the queen in each row, top row first."""
        replay = _replay(self)
        while replay.run(bounds(Moment("solution", replay.solutions + 1))):
            yield replay.position().columns

    def save(self, path: str | PathLike[str], *, until: str | None = None) -> None:
        """Write a .jsonl or .jsonl.gz file, of the whole trace or up to a moment."""
        save(self, file_path(path), END if until is None else parse_moment(until))

    @staticmethod
    def from_events(n: int, events: Iterable[object], *, method: str | None = None) -> "Trace":
        """The trace of your own solver, which is run once, and only as far as it is needed.

        It yields ("place", row, col), ("reject", row, col), ("lift", row, col), "solution" and
        ("board", cols). `method` names one of ours that it follows, for the code panel.
        """
        n = board_size(n)
        if not isinstance(events, Iterable):
            raise InputError(f"{quote(events)} yields no events. Call your solver: my_solver().")
        if not isinstance(method, str | None):
            raise InputError(f"method is {quote(method)}. Give a name, or leave it out.")
        dialect = Dialect(n)
        recording = Recording(validate_events(dialect, enumerate(events, 1), dialect.event))
        return Trace(n=n, method=declared_method(method), _events=recording)


def search(
    n: int | None = None,
    *,
    method: str = "backtracking",
    given: str | Iterable[SquareLike] = (),
    start: str | Iterable[object] | None = None,
    seed: int | None = None,
    sideways: int | None = None,
    restarts: int | None = None,
    max_steps: int | None = None,
    by_column: bool = False,
) -> Trace:
    """The trace of an n-queens search. Nothing is searched until it is iterated.

    `method` is "backtracking", "forward-checking", "fewest-first" ("mrv"),
    "least-constraining" ("lcv"), "arc-consistency" ("ac3", "mac"), "hill-climbing" or
    "min-conflicts". `given` queens never move. Without `n`, the board is the one that `start` or
    `given` describes, or else has 8 rows.

    The last two methods take a first board as `start`, and a `seed`. Hill climbing also takes
    `sideways` and `restarts`, and min-conflicts `max_steps`.

    `by_column` puts a queen in each column, from the left. A list for `start` is then their rows.
    """
    method = method_name(method)
    entry = METHODS[method]
    solve = entry.solve
    numbers = {"seed": seed, "sideways": sideways, "restarts": restarts, "max_steps": max_steps}
    numbers = {name: value for name, value in numbers.items() if value is not None}
    check_settings([method], {name: name for name in numbers})
    axis = Axis.COLUMN if by_column else Axis.ROW
    board = None
    if start is not None:
        check_settings([method], {"first_board": "start"})
        board = parse_first_board(start, n, axis)
    n, queens = parse_givens(len(board) if board else n, () if given is None else given)
    if board:
        check_givens_stand(board, queens, axis)
    if entry.local:
        checked_numbers = {name: _check_number(name, value) for name, value in numbers.items()}
        solve = partial(solve, settings=Settings(board, **checked_numbers))

    def events() -> Iterator[TraceEvent]:
        givens = [GIVEN[row][col] for row, col in axis.sorted(queens)]
        return chain(givens, solve(Markers(n, queens), axis))

    # Measured: even a given queen in the centre saves less than shrinking the board by 2.5.
    too_long = n - 2.5 * len(queens) > entry.largest_whole_search
    return Trace(n=n, method=method, axis=axis, _events=events, _too_long=too_long)


def search_along(axis: Axis, n: int, **keywords: Any) -> Trace:
    """`search`, for a caller that has an axis."""
    return search(n, by_column=axis is Axis.COLUMN, **keywords)


def load(path: str | PathLike[str], *, show_mistakes: bool = False) -> Trace:
    """The trace in a .jsonl or .jsonl.gz file, or for "-" in standard input.

    The whole file is checked now. With `show_mistakes`, an illegal move is left for a picture.
    """
    return read_trace(file_path(path), show_mistakes)


def read_trace(source: tracefile.InputPath, defers_mistakes: bool) -> Trace:
    """The trace in a file, which may lie in an archive."""
    dialect, method, recording = tracefile.read(source, defers_mistakes)
    return Trace(n=dialect.n, method=method, axis=dialect.axis, _events=recording)


def parse_givens(
    n: object, given: object, notation: str | None = None
) -> tuple[int, tuple[Square, ...]]:
    """Reads a text or a list of squares into the board's size and its queens, top row first."""
    size = None if n is None else board_size(n)
    is_pair = isinstance(given, tuple) and len(given) == 2 and all(type(x) is int for x in given)
    if is_pair or not isinstance(given, Iterable):
        raise InputError(
            Message(
                "{option.given} takes names or a list of squares. Write [{given}].",
                given=quote(given),
            )
        )
    items = [] if isinstance(given, str) else list(given)
    cure = ""
    with option_context("given"):
        try:
            if isinstance(given, str) or is_rows(items):
                size, queens = read_position(items or given, size, notation)
            else:
                cure = _index_advice(items)
                queens = [parse_square(size or USUAL_N, square) for square in items]
            markers = Markers(size or USUAL_N)
            cure = cure or " Move or remove that queen."
            return markers.n, tuple(sorted(markers.place(*queen) for queen in queens))
        except InputError as error:
            raise InputError(Message("{cause}{cure}", cause=error.message, cure=cure)) from None


def _index_advice(items: list[object]) -> str:
    """Advice for a list of plain numbers, which may have been meant as columns, or else ""."""
    if not all(whole_number(item) is not None for item in items):
        return ""
    return (
        " In a list, a number is the index of a square (row * n + col). "
        "For a column in each row, pass list(enumerate(columns)), or str(list(columns))."
    )


def check_settings(methods: Sequence[str], named: Mapping[str, Message | str]) -> None:
    """Refuses a setting that none of the methods takes. Each comes with the user's name for it."""
    for setting, name in named.items():
        if not any(setting in METHODS[method].settings for method in methods):
            others = [each for each, method in METHODS.items() if setting in method.settings]
            raise InputError(
                Message(
                    "{name} means nothing for {method}. Leave it out, or use the method {others}.",
                    name=name,
                    method=" or ".join(methods) or "a trace",
                    others=" or ".join(others),
                )
            )


def _check_number(setting: str, value: object) -> int:
    low, high = RANGES[setting]
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise InputError(f"{setting} is {quote(value)}. Give a whole number, {low} to {high:,}.")
    return value


def parse_first_board(
    position: object, n: int | None, axis: Axis, notation: str | None = None
) -> Places:
    """The place of each line's queen in a pasted position."""
    n, queens = read_position(position, n, notation, axis=axis)
    board = sorted(map(axis.line_and_place, queens))
    if [number for number, _ in board] != list(range(n)):
        first = "top" if axis is Axis.ROW else "left"
        raise InputError(
            f"The first board needs one queen in each {axis} of {n}×{n}. "
            f"Give the {axis.across} of each, {first} {axis} first, such as [2, 4, 1, 3]."
        )
    return tuple(place for _, place in board)


def check_givens_stand(board: Places, given: Sequence[Square], axis: Axis) -> None:
    """Refuses a first board that lacks a given queen."""
    for queen in given:
        if queen not in axis.queens(board):
            name = square_name(len(board), queen)
            raise InputError(f"The first board lacks {name}, which is given. Put a queen there.")


def recording_of(trace: Trace) -> Recording:
    """The trace's own recording, or a new one if it comes from one of our solvers."""
    return trace._events if isinstance(trace._events, Recording) else Recording(iter(trace))


def is_ours(trace: Trace) -> bool:
    """Whether a trace comes straight from one of our solvers. A file may claim any method."""
    return not isinstance(trace._events, Recording)


def known_method(trace: Trace) -> Method | None:
    """The entry of the method that a trace names, or None if it names none of ours."""
    return METHODS.get(trace.method or "")


def _replay(trace: Trace) -> Replay:
    events = iter(trace)
    head = list(islice(events, trace.n + 1))  # any givens, and the first step
    initial = initial_position(trace.n, head, trace.axis)
    return Replay(initial, chain(head[initial.read :], events))


def save(trace: Trace, path: Path, until: Moment) -> int:
    """Writes a trace to a file, up to a moment, and returns the number of events written."""
    tracefile.check_name(path)
    check_reach(trace, until)
    count = None
    if until != END:
        replay = _replay(trace)
        replay.run(bounds(until))
        check_happens(until, replay.position())
        count = replay.position().read
    is_tree = is_ours(trace) and not _replay(trace).position().is_local
    has_boards = not is_tree and any(e.kind == "board" for e in islice(trace, count))
    header: dict[str, object] = {"version": 2 if has_boards else 1, "n": trace.n}
    if trace.method:
        header["method"] = trace.method
    if trace.axis is Axis.COLUMN:  # a reader of version 2 would ignore the key
        header |= {"version": 3, "axis": trace.axis}
    return tracefile.write(path, header, islice(trace, count))


def is_within_limit(trace: Trace, until: Moment = END) -> bool:
    """Whether a search may reach a moment: False if it is known to pass the event limit first."""
    return not (trace._too_long and until == END)


def check_reach(trace: Trace, until: Moment) -> None:
    """Refuses at once a moment that is known to lie past the event limit."""
    if until.number > MAX_EVENTS:
        raise InputError(
            f"{until} lies past the limit of {MAX_EVENTS:,} events. Choose an earlier moment."
        )
    if not is_within_limit(trace, until):
        raise InputError(
            Message(
                "The whole search for n={n} is past the limit of {most:,} events. {cure}",
                n=trace.n,
                most=MAX_EVENTS,
                cure=STOP_EARLIER,
            )
        )


def check_happens(moment: Moment, last: Position) -> None:
    """Refuses a moment that has not come by the position at which a replay stopped."""
    total = last.so_far(moment.kind)
    if total >= moment.number:
        return
    if last.is_local and moment.kind == "solution" and not total:
        raise InputError(Message("{moment} never happens. {why}", moment=moment, why=UNSOLVED))
    raise unreached_error(moment, total)


def _enforce_limit(events: Iterator[TraceEvent]) -> Iterator[TraceEvent]:
    """Passes events on, reports progress, and raises at the event limit.

    It checks the count between batches, so that single events pass at C speed.
    """

    def batches() -> Iterator[Iterable[TraceEvent]]:
        for number, first in enumerate(events):
            if number * _BATCH >= MAX_EVENTS:
                raise InputError(
                    Message(
                        "The search passed the limit of {most:,} events. {cure}",
                        most=MAX_EVENTS,
                        cure=STOP_EARLIER,
                    )
                )
            watcher.get().searched(number * _BATCH)
            yield (first,)
            yield islice(events, _BATCH - 1)

    return chain.from_iterable(batches())
