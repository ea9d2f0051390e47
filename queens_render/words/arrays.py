"""The three marker arrays, as every picture and listing names and indexes them."""

from typing import NamedTuple

from queens_render.puzzle.board import Line, Markers, Square
from queens_render.words import Words

COLS = "cols"
_ROWS = "rows"  # in place of cols, for a solver that fills columns
UP = "up"
DOWN = "down"
VALUES = {True: "T", False: "F"}

# The index into up and into down, by notation. Chess has no numbers for diagonals.
FORMULAS = {
    "zero": ("row + col", "row - col + n - 1"),
    "one": ("row + col", "row - col + n"),
}


class Array(NamedTuple):
    """One marker array, as the picture names it."""

    name: str
    formula: str  # what it is indexed by
    indices: tuple[str, ...]  # the label of each cell

    def cell(self, index: int) -> str:
        """A cell as code writes it, such as "up[4]"."""
        return f"{self.name}[{self.indices[index]}]"


class Arrays:
    """The three marker arrays, always in this order: columns (or rows), up, down."""

    def __init__(self, words: Words, by_columns: bool = False) -> None:
        self.words = words
        self.by_columns = by_columns
        self._empty = Markers(words.n)
        self.each = (self._straight(), *self._diagonal())

    def cells_of(self, square: Square) -> tuple[int, int, int]:
        """Where a square is looked up in each array, counted from 0."""
        col, up, down = self._empty.indices(*square)
        return square.row if self.by_columns else col, up, down

    def holders(self, markers: Markers) -> tuple[list[Square | None], ...]:
        """For each cell of each array, the queen who makes it true."""
        straight = markers.rows if self.by_columns else markers.columns
        return straight, markers.rising, markers.falling

    def _straight(self) -> Array:
        words = self.words
        row, col = words.variables
        lines = range(words.n)
        if self.by_columns:
            return Array(_ROWS, row, tuple(map(words.row_label, lines)))
        return Array(words.real_code(COLS), col, tuple(map(words.column_label, lines)))

    def _diagonal(self) -> tuple[Array, Array]:
        words = self.words
        if words.notation not in FORMULAS:
            start = words.say("diagonal_start")
            return Array(UP, start, self._leftmost(1)), Array(DOWN, start, self._leftmost(2))
        rises, falls = map(words.real_code, FORMULAS[words.notation])
        cells = range(2 * words.n - 1)
        up = tuple(str(cell + 2 * words.origin) for cell in cells)
        down = tuple(str(cell + words.origin) for cell in cells)
        return Array(UP, rises, up), Array(DOWN, falls, down)

    def _leftmost(self, which: int) -> tuple[str, ...]:
        """The name of the leftmost square of each diagonal of an array."""
        n = self.words.n
        starts: dict[int, Square] = {}
        for col in range(n):
            for square in self.words.real_line(Line(col, is_column=True)).squares(n):
                starts.setdefault(self.cells_of(square)[which], square)
        return tuple(self.words.square(starts[cell]) for cell in sorted(starts))
