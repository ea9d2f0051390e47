"""The state of a search after one step."""

from typing import NamedTuple

from queens_render.puzzle.events import Event
from queens_render.puzzle.markers import Attack, Markers
from queens_render.puzzle.squares import Square

Columns = tuple[int, ...]


class Position(NamedTuple):
    n: int
    step: int
    kind: str  # of the step's event; "given" before the first step
    square: Square | None
    attack: Attack | None  # the main reason for a rejection
    before: Event | None  # the previous step
    given: tuple[Square, ...]
    placed: tuple[Square, ...]  # in the order of placing
    attempts: int
    backtracks: int
    solutions: int
    profile: tuple[int, ...]  # placements so far at each depth
    latest_solutions: tuple[Columns, ...]

    @property
    def queens(self) -> tuple[Square, ...]:
        return self.given + self.placed

    @property
    def columns(self) -> Columns:
        return tuple(queen.col for queen in sorted(self.queens))

    def markers(self) -> Markers:
        return Markers(self.n, self.queens)

    def _pruned(self) -> tuple[Square, ...]:
        """The queen of this step, if it was rejected although nothing attacks it."""
        return (self.square,) if self.kind == "reject" and self.square and not self.attack else ()

    def starved_row(self) -> int | None:
        """For a pruned attempt: the row that it would leave with no free square."""
        pruned = self._pruned()
        return Markers(self.n, self.queens + pruned).starved_row() if pruned else None

    def attacked_squares(self, with_attempt: bool) -> list[tuple[int, int]]:
        """In the rows still to be filled; before the first step, in every row."""
        attempt = self._pruned() if with_attempt else ()
        standing, markers = self.markers(), Markers(self.n, self.queens + attempt)
        return [
            (row, col)
            for row in (standing.empty_rows() if self.step else range(self.n))
            for col in range(self.n)
            if (standing if markers.rows[row] else markers).is_attacked(row, col)
        ]

    def exhausted_row(self) -> int | None:
        """For a lift: the row that the search has just tried to its end."""
        if self.kind != "lift" or not self.square or not self.before:
            return None
        _, row, col = self.before
        markers = Markers(self.n, (*self.queens, self.square))
        if row is None or col is None or markers.rows[row]:
            return None
        return row if max(markers.free_columns(row), default=0) <= col else None
