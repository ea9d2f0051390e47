"""The three marker arrays, as every picture and listing names and indexes them."""

from typing import NamedTuple

from queens_render.puzzle.board import Axis, Line, Markers, Square
from queens_render.words import VARIABLES, Words

STRAIGHT = {Axis.ROW: "cols", Axis.COLUMN: "rows"}  # by the axis that a solver fills
UP = "up"
DOWN = "down"
VALUES = {True: "T", False: "F"}

# The index into up and into down, by notation. Chess has no numbers for diagonals.
FORMULAS = {
    "zero": ("{line} + {place}", "{line} - {place} + n - 1"),
    "one": ("{line} + {place}", "{line} - {place} + n"),
}


def formulas(words: Words) -> list[str]:
    """How code works out a square's index into up and into down. Chess has no such formulas."""
    line = VARIABLES[words.axis]
    place = VARIABLES[words.axis.across]
    return [each.format(line=line, place=place) for each in FORMULAS[words.notation]]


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

    def __init__(self, words: Words, axis: Axis) -> None:
        self.words = words
        self.axis = axis  # that the solver fills
        self._empty = Markers(words.n)
        # Counted by column, `down` runs against the markers' own order.
        self.down_order = slice(None, None, 1 if words.axis is Axis.ROW else -1)
        self.each = (self._straight(), *self._diagonal())

    def cells_of(self, square: Square) -> tuple[int, int, int]:
        """Where a square is looked up in each array, counted from 0."""
        _, up, down = self._empty.indices(*square)
        downs = range(2 * self.words.n - 1)[self.down_order]
        return square[self.axis.across.coordinate], up, downs[down]

    def holders(self, markers: Markers) -> tuple[list[Square | None], ...]:
        """For each cell of each array, the queen who makes it true."""
        return markers.holders(self.axis.across), markers.rising, markers.falling[self.down_order]

    def _straight(self) -> Array:
        words = self.words
        line, place = words.variables
        labels = tuple(words.labels(self.axis.across, range(words.n)))
        return Array(STRAIGHT[self.axis], place if self.axis is words.axis else line, labels)

    def _diagonal(self) -> tuple[Array, Array]:
        words = self.words
        if words.notation not in FORMULAS:
            start = words.say("diagonal_start")
            return Array(UP, start, self._leftmost(1)), Array(DOWN, start, self._leftmost(2))
        rises, falls = formulas(words)
        cells = range(2 * words.n - 1)
        up = tuple(str(cell + 2 * words.origin) for cell in cells)
        down = tuple(str(cell + words.origin) for cell in cells)
        return Array(UP, rises, up), Array(DOWN, falls, down)

    def _leftmost(self, which: int) -> tuple[str, ...]:
        """The name of the leftmost square of each diagonal of an array."""
        n = self.words.n
        starts: dict[int, Square] = {}
        for col in range(n):
            for square in Line(col, Axis.COLUMN).squares(n):
                starts.setdefault(self.cells_of(square)[which], square)
        return tuple(self.words.square(starts[cell]) for cell in sorted(starts))
