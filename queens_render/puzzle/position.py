"""The state of a search after one step, and what follows from it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from queens_render.puzzle.board import Attack, Axis, Columns, Line, Markers, Square, clashes
from queens_render.puzzle.constraints import emptied_line, propagate
from queens_render.puzzle.events import END, START, Event, Mistake, Moment, Step, is_full_board
from queens_render.puzzle.methods import METHODS, TREE_METHODS, tightest_line

Attempts = frozenset[Event]  # those made while the same queens stood

_KINDS_AT = {
    "attempt": ("place", "reject", "board"),
    "backtrack": ("lift",),
    "solution": ("solution",),
}


class Position(NamedTuple):
    """The queens, the counts and the attempts made so far, after one step of a search."""

    n: int
    given: tuple[Square, ...] = ()
    axis: Axis = Axis.ROW  # of the lines that the solver fills
    skips: bool = False  # attempts in a taken line across the axis are no steps
    prunes: bool = False  # the trace names a method that looks ahead
    propagates: bool = False  # that method is arc consistency
    step: int = 0
    read: int = 0  # events, with the givens and those skipped
    event: Step = Event("given")
    before: Step = Event("given")  # the previous step
    placed: tuple[Square, ...] = ()  # in the order of placing
    born: tuple[int, ...] = ()  # the step that placed each
    tried: tuple[Attempts, ...] = (frozenset(),)  # before each placed queen, and since the last
    undone: Attempts = frozenset()  # after a lift: what was tried while that queen stood
    attempts: int = 0
    backtracks: int = 0
    solutions: int = 0
    straight_conflicts: int = 0  # rejections in a taken line across the axis
    by_depth: tuple[int, ...] = ()  # placements so far at each depth
    is_tree: bool = True  # so far, every queen lifted was the last one placed
    sets_boards: bool = False  # a "board" event has come, so queens may attack each other
    is_local: bool = False  # a local search: nothing but full boards, and at most a final solution

    @property
    def kind(self) -> str:
        return self.event.kind

    @property
    def solutions_before(self) -> int:
        """The number of solutions so far, without any that this step reports."""
        return self.solutions - 1 if self.kind == "solution" else self.solutions

    @property
    def square(self) -> Square | None:
        """The square of this step's event, if it has one."""
        return square_of(self.event)

    @property
    def queens(self) -> tuple[Square, ...]:
        return self.given + self.placed

    @property
    def columns(self) -> Columns:
        return tuple(queen.col for queen in sorted(self.queens))

    @property
    def placements(self) -> int:
        return sum(self.by_depth)

    def so_far(self, kind: str) -> int:
        """How many of a kind of moment have happened."""
        counts = {
            "attempt": self.attempts,
            "backtrack": self.backtracks,
            "solution": self.solutions,
        }
        return counts.get(kind, self.step)

    def has_passed(self, moment: Moment) -> bool:
        """Whether this step comes after a moment."""
        if moment in (START, END):
            return moment == START and self.step > 0
        count = self.so_far(moment.kind)
        on_it = moment.kind == "step" or self.kind in _KINDS_AT[moment.kind]
        return count > moment.number or (count == moment.number and not on_it)

    def markers(self, *more: Square) -> Markers:
        """The markers of the queens on the board, and of any `more`."""
        return Markers(self.n, self.queens + more)

    def clashes(self) -> list[tuple[Square, Square]]:
        """The pairs of queens that attack each other, as only a "board" event allows."""
        return clashes(self.n, self.queens, self.axis) if self.sets_boards else []

    def tightest_line(self) -> Line | None:
        """The empty line with the fewest free squares, or None if the board is full."""
        markers = self.markers()
        return tightest_line(markers, self.axis) if markers.empty_lines(self.axis) else None

    def line_of(self, square: Square) -> Line:
        """The row of a square, or its column if the solver fills columns."""
        return self.axis.line_of(square)

    def attack(self) -> Attack | None:
        """The attack that best explains this step's rejection, or None if there is none."""
        square = self.square
        if self.kind != "reject" or not square:
            return None
        return _first_attack(self.n, self.queens, square)

    def hopeless_line(self) -> Line | None:
        """A line of the kind that the solver fills, with no queen and no free square."""
        return self.markers().first_starved(self.axis)

    def starved_line(self) -> Line | None:
        """The line that a rejected safe square would rob of its last free square, if any."""
        square = self.square
        markers = self.markers()
        if self.kind != "reject" or not square or markers.is_attacked(*square):
            return None
        if markers.first_starved(self.axis):
            return None
        return self.markers(square).first_starved(self.axis)

    def emptied_line(self) -> Line | None:
        """The line that arc consistency empties if this step's rejected safe square is taken."""
        square = self.square
        is_rejected = self.propagates and self.kind == "reject"
        if not (is_rejected and square) or self.markers().is_attacked(*square):
            return None
        return emptied_line(self.markers(square), self.axis)

    def is_refusal(self) -> bool:
        """Whether the solver rejected a safe square for no known reason, as a faulty one may."""
        square = self.square
        if self.kind != "reject" or not square or self.markers().is_attacked(*square):
            return False
        reason = self.starved_line() or self.hopeless_line() or self.emptied_line()
        return not (self.prunes and reason)

    def stuck_line(self) -> Line | None:
        """The line being filled, if it can take no queen: each square is attacked or rejected."""
        if any(event.kind == "place" for event in self.tried[-1]):
            return None
        return self._spent_line(self.tried[-1], self.markers())

    def dead_end(self) -> Line | None:
        """The stuck line, on the step that finds the last of its squares attacked."""
        level = self.tried[-1]
        if self.kind != "reject" or not (self.skips or len(level) >= self.n):
            return None
        line = self.stuck_line()
        if not line or not self.attack():
            return None
        return None if self._passed_over(line, level) else line

    def failed_line(self) -> Line | None:
        """On a backtrack, the line that ran out of squares and so forced it, if there is one."""
        if self.kind != "lift" or not self.square:
            return None
        return self._spent_line(self.undone, self.markers(self.square))

    def untried(self, line: Line, level: Attempts) -> set[Square]:
        """The squares of a line that the solver passed over, unless its method explains that."""
        return set() if self.prunes else self._passed_over(line, level)

    def _passed_over(self, line: Line, level: Attempts) -> set[Square]:
        """The squares of a line that were neither tried nor skipped as conflicts."""
        tried = set(map(square_of, level))
        place = self.axis.across.coordinate
        queens = (*self.queens, *filter(None, [self.square if self.kind == "lift" else None]))
        skipped = {queen[place] for queen in queens} if self.skips else ()
        return {
            each
            for each in line.squares(self.n)
            if each not in tried and each[place] not in skipped
        }

    def _spent_line(self, level: Attempts, markers: Markers) -> Line | None:
        """The empty line with no free square left, once those tried in `level` are ruled out."""
        tried = set(filter(None, map(square_of, level)))
        empty = markers.empty_lines(self.axis)
        # With no attempt to go by, any line without a free square is reason enough.
        lines = {self.line_of(square) for square in tried}
        candidates = [line for line in empty if not lines or lines == {line}]
        spent = tried | self._removed(markers)
        return next((x for x in candidates if spent.issuperset(markers.free_squares(x))), None)

    def _removed(self, markers: Markers) -> set[Square]:
        """The free squares that the method rules out without trying them."""
        removals = propagate(markers, self.axis) if self.propagates else []
        return {removal.square for removal in removals}

    def is_exhausted(self) -> bool:
        """Whether the board is clear and each free square of some line has had its turn.

        A trace may stop early, so its end alone does not prove that the search is over.
        """
        if self.placed or self.kind == "mistake":
            return False
        markers = self.markers()
        tried = set(map(square_of, self.tried[0])) | self._removed(markers)
        lines = markers.empty_lines(Axis.ROW) + markers.empty_lines(Axis.COLUMN)
        if not lines:
            return self.solutions > 0
        return any(tried.issuperset(markers.free_squares(line)) for line in lines)


@lru_cache(maxsize=64)  # a step's picture, caption and description all ask
def _first_attack(n: int, queens: tuple[Square, ...], square: Square) -> Attack | None:
    return next(iter(Markers(n, queens).attacks(*square)), None)


@lru_cache(maxsize=2048)
def square_of(event: Step | None) -> Square | None:
    """The square of an event or a mistake, or None if it has none."""
    if not isinstance(event, Event):
        return square_of(event.event) if isinstance(event, Mistake) else None
    _, row, col = event
    return None if row is None or col is None else Square(row, col)


def initial_position(n: int, head: Sequence[Step], axis: Axis) -> Position:
    """The position before the first step, from the first events of a trace and its axis.

    A trace that names no axis counts as one by row, though its solver may fill columns.
    """
    givens = takewhile(lambda event: event.kind == "given", head)
    given = tuple(filter(None, map(square_of, givens)))
    by_depth = (0,) * (n - len(given))
    events = [event for event in head[len(given) :] if isinstance(event, Event)]
    if axis is Axis.ROW and _fills_columns(n, given, events):
        axis = Axis.COLUMN
    is_local = any(map(is_full_board, head[len(given) : len(given) + 1]))
    return Position(n, given, axis, read=len(given), by_depth=by_depth, is_local=is_local)


def _fills_columns(n: int, given: Sequence[Square], events: list[Event]) -> bool:
    """Whether the solver fills a column at a time, not a row, to judge by its first events.

    After a failure, a solver tries the next square of the line that it is filling.
    """
    votes = sum(
        (failed.col == following.col) - (failed.row == following.row)
        for failed, following in pairwise(events)
        if failed.kind in ("reject", "lift") and following.kind in ("reject", "place")
    )
    if votes:
        return votes > 0
    ours = (METHODS[name].solve(Markers(n, given), Axis.ROW) for name in TREE_METHODS)
    if any(all(map(eq, events, search)) for search in ours):
        return False
    # One that never fails goes from each line to the next that has no given queen.
    placings = (event for event in events if event.kind == "place")
    placed = list(filter(None, map(square_of, placings)))

    def moves_to_a_neighbour(axis: Axis) -> int:
        index = axis.coordinate
        lines = (q[index] - sum(each[index] < q[index] for each in given) for q in placed)
        return sum(abs(a - b) == 1 for a, b in pairwise(lines))

    return moves_to_a_neighbour(Axis.COLUMN) > moves_to_a_neighbour(Axis.ROW)
