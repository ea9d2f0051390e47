"""The one replay: events in; attackers, counters and positions out."""

from collections.abc import Iterable, Iterator
from itertools import chain

from queens_render.errors import InputError
from queens_render.puzzle.events import MAX_EVENTS, Event
from queens_render.puzzle.moments import END, START, Moment
from queens_render.puzzle.position import Columns, Position
from queens_render.puzzle.referee import Referee
from queens_render.puzzle.squares import Square

KEPT_SOLUTIONS = 128
_OPENING = Event("given")
_KINDS_AT = {"attempt": ("place", "reject"), "backtrack": ("lift",), "solution": ("solution",)}


class Replay:
    """Follows a trace forwards. It mutates privately, and builds a Position only when asked."""

    def __init__(self, n: int, events: Iterable[Event], skip_column_conflicts: bool = False):
        self.n = n
        self.step = self.attempts = self.backtracks = self.solutions = self.column_conflicts = 0
        self.event = self._before = _OPENING
        self._skip = skip_column_conflicts
        self._referee = Referee(n)
        self._latest: tuple[Columns, ...] = ()
        self._first_moves: set[tuple[int | None, int | None]] = set()
        self._events = iter(events)
        for event in self._events:
            if event.kind != "given":
                self._events = chain((event,), self._events)
                break
            self._referee.apply(event)
        self._profile = [0] * (n - len(self._referee.given))

    def advance(self, most: int = MAX_EVENTS) -> bool:
        """Go to the next step that is no rejection, or `most` steps on. False at the trace's end.

        Nine events in ten are rejections, which change nothing, so they pass in a tight loop.
        """
        columns, skip = self._referee.markers.columns, self._skip
        at_root = not self._referee.placed
        if at_root:
            most = 1
        before, last = self._before, self.event
        rejections = conflicts = 0
        changed = False
        for event in self._events:
            if event.kind != "reject":
                before, last, changed = last, event, True
                break
            if columns[event.col or 0]:
                conflicts += 1
                if skip:
                    continue
            before, last = last, event
            rejections += 1
            if rejections == most:
                break
        self._before, self.event = before, last
        self.column_conflicts += conflicts
        self.attempts += rejections
        self.step += rejections + changed
        if changed:
            self._apply(last)
        if at_root:
            self._first_moves.add((last.row, last.col))
        return changed or rejections > 0

    def _apply(self, event: Event) -> None:
        referee = self._referee
        referee.apply(event)
        if event.kind == "place":
            self.attempts += 1
            self._profile[len(referee.placed) - 1] += 1
        elif event.kind == "lift":
            self.backtracks += 1
        else:
            self.solutions += 1
            columns = tuple(queen.col for queen in referee.markers.rows if queen)
            self._latest = (*self._latest[1 - KEPT_SOLUTIONS :], columns)

    def walk(self, until: Moment) -> Iterator[Event]:
        """Advance to a moment, pausing at least at every step that is no rejection."""
        if until == END:
            while self.advance():
                yield self.event
            return
        rejections_count = until.kind in ("step", "attempt")
        while (left := until.number - self._count(until.kind)) > 0:
            if not self.advance(left if rejections_count else MAX_EVENTS):
                total = self._count(until.kind)
                raise InputError(
                    f"{until} never happens: this search has {total:,} {until.kind}"
                    f"{'' if total == 1 else 's'}. Choose an earlier moment, or 'end'."
                )
            yield self.event

    def seek(self, moment: Moment) -> None:
        for _ in self.walk(moment):
            pass

    def seek_step(self, step: int) -> None:
        while self.step < step and self.advance(step - self.step):
            pass

    def has_passed(self, moment: Moment) -> bool:
        if moment in (START, END):
            return moment == START and self.step > 0
        count = self._count(moment.kind)
        on_it = moment.kind == "step" or self.event.kind in _KINDS_AT[moment.kind]
        return count > moment.number or (count == moment.number and not on_it)

    def _count(self, kind: str) -> int:
        if kind == "solution":
            return self.solutions
        if kind == "attempt":
            return self.attempts
        return self.backtracks if kind == "backtrack" else self.step

    def is_exhausted(self) -> bool:
        """Whether the board is clear and each free square of some line has had its turn.

        A trace may stop early, so its end alone does not prove that the search is over.
        """
        markers, span = self._referee.markers, range(self.n)
        if self._referee.placed:
            return False
        lines = [[(row, col) for col in span] for row in markers.empty_rows()]
        lines += [[(row, col) for row in span] for col in span if not markers.columns[col]]
        if not lines:
            return self.solutions > 0
        return any(
            all(square in self._first_moves or markers.is_attacked(*square) for square in line)
            for line in lines
        )

    def position(self) -> Position:
        kind, row, col = self.event
        referee = self._referee
        square = None if row is None or col is None else Square(row, col)
        attacks = referee.markers.attacks(*square) if square and kind == "reject" else ()
        return Position(
            self.n,
            self.step,
            kind,
            square,
            attacks[0] if attacks else None,
            self._before if self.step > 1 else None,
            referee.given,
            tuple(referee.placed),
            self.attempts,
            self.backtracks,
            self.solutions,
            tuple(self._profile),
            self._latest,
        )
