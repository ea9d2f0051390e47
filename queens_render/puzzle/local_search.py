"""What every local search works with: its settings, a full board, and the count of attacks."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from queens_render.errors import InputError, Message
from queens_render.puzzle.board import Columns, Line, Markers, Square, lines_of
from queens_render.puzzle.events import BoardEvent

_Item = TypeVar("_Item")

# The least and the most of each number in Settings.
RANGES = {
    "seed": (0, 2**32 - 1),
    "sideways": (0, 1_000),
    "restarts": (0, 1_000),
    "max_steps": (1, 1_000_000),
}


class Settings(NamedTuple):
    """The settings of a local search. Each has an option of the same name."""

    first_board: Columns | None = None  # or else a random one
    seed: int = 0
    sideways: int = 0  # the most level moves, one after another
    restarts: int = 0
    max_steps: int = 1_000


class Conflicts:
    """Counts the queens on every line of a board. Queens attack through each other."""

    def __init__(self, n: int, queens: Iterable[Square]) -> None:
        self._n = n
        self._lines = lines_of(n)
        self._rows = [0] * n
        self._columns = [0] * n
        self._rising = [0] * (2 * n - 1)
        self._falling = [0] * (2 * n - 1)
        self.pairs = 0
        for queen in queens:
            self._put(queen)

    def _on_lines(self, row: int, col: int) -> int:
        _, up, down = self._lines[row][col]
        return self._rows[row] + self._columns[col] + self._rising[up] + self._falling[down]

    def _count(self, queen: Square, change: int) -> None:
        _, up, down = self._lines[queen.row][queen.col]
        self._rows[queen.row] += change
        self._columns[queen.col] += change
        self._rising[up] += change
        self._falling[down] += change

    def _put(self, queen: Square) -> None:
        self.pairs += self._on_lines(*queen)
        self._count(queen, 1)

    def _take(self, queen: Square) -> None:
        self._count(queen, -1)
        self.pairs -= self._on_lines(*queen)

    def move(self, queen: Square, to: Square) -> None:
        self._take(queen)
        self._put(to)

    def is_attacked(self, queen: Square) -> bool:
        return self._on_lines(*queen) > 4  # she stands on each of her own four lines

    def attackers(self, queen: Square, by_columns: bool = False) -> dict[Square, int]:
        """How many would attack a queen on each square of her row or column, her own included."""
        line = Line(queen.col if by_columns else queen.row, by_columns)
        self._take(queen)
        counts = {square: self._on_lines(*square) for square in line.squares(self._n)}
        self._put(queen)
        return counts

    def after_moves(self, movable: Iterable[Square], by_columns: bool = False) -> dict[Square, int]:
        """For each other square of these queens' lines, the pairs left if she moved there."""
        left: dict[Square, int] = {}
        for queen in movable:
            counts = self.attackers(queen, by_columns)
            others = self.pairs - counts.pop(queen)
            left |= {square: others + count for square, count in counts.items()}
        return left

    def best_moves(self, movable: Iterable[Square]) -> tuple[int, list[Square]]:
        """The least of `after_moves` within rows, and its squares. It is several times as fast."""
        columns, rising, falling = self._columns, self._rising, self._falling
        least = 0
        best: list[Square] = []
        for row, own in movable:
            squares = self._lines[row]
            counts = [columns[at.col] + rising[up] + falling[down] for at, up, down in squares]
            others = self.pairs - (counts.pop(own) - 3)  # she is on three of those lines herself
            fewest = min(counts)
            if not best or others + fewest < least:
                least = others + fewest
                best = []
            if others + fewest == least:
                places = (place for place, count in enumerate(counts) if count == fewest)
                best += [Square(row, place + (place >= own)) for place in places]
        return least, best


def best_of(counts: dict[Square, int]) -> list[Square]:
    """The squares with the lowest count."""
    least = min(counts.values(), default=0)
    return [square for square, count in counts.items() if count == least]


class MoveTable(NamedTuple):
    """The attacking pairs that each move of one queen would leave."""

    by_columns: bool  # each queen moves within her column, not her row
    pairs: int  # before any move
    left: dict[Square, int]  # by the square moved to

    @property
    def along(self) -> str:
        return "columns" if self.by_columns else "rows"

    @property
    def best(self) -> list[Square]:
        return sorted(best_of(self.left))


def move_table(n: int, queens: Sequence[Square]) -> MoveTable:
    """The moves within rows if each row has one queen, or else within columns."""
    rows = sorted(queen.row for queen in queens)
    columns = sorted(queen.col for queen in queens)
    every = list(range(n))
    if every not in (rows, columns):
        raise InputError(
            Message(
                "Conflicts are counted for one queen in every row, or one in every column, and "
                "this {n}×{n} board has neither. Fill it so, or leave out {option.show_conflicts}.",
                n=n,
            )
        )
    by_columns = rows != every
    conflicts = Conflicts(n, queens)
    return MoveTable(by_columns, conflicts.pairs, conflicts.after_moves(queens, by_columns))


class FullBoard:
    """A board with a queen in every row, and the seeded random choices of a search on it."""

    def __init__(self, markers: Markers, settings: Settings) -> None:
        self._n = markers.n
        self._given = markers.rows
        self._rows = markers.empty_rows()
        self._random = Random(settings.seed).random
        self._set(list(settings.first_board or self._random_columns()))

    def pick(self, items: Sequence[_Item]) -> _Item:
        """Picks an item at random. Unlike choice(), random() is the same in every Python."""
        return items[int(self._random() * len(items))]

    def _random_columns(self) -> list[int]:
        return [given.col if given else self.pick(range(self._n)) for given in self._given]

    def _set(self, columns: list[int]) -> None:
        self._columns = columns
        self.conflicts = Conflicts(self._n, map(Square, range(self._n), columns))

    def restart(self) -> None:
        """Draws a board that differs in two rows or more, so that no trace shows it as a move."""
        columns = self._columns
        while sum(map(int.__ne__, columns, self._columns)) < min(2, len(self._rows)):
            columns = self._random_columns()
        self._set(columns)

    def movable(self) -> list[Square]:
        return [Square(row, self._columns[row]) for row in self._rows]

    def move(self, to: Square) -> None:
        self.conflicts.move(Square(to.row, self._columns[to.row]), to)
        self._columns[to.row] = to.col

    def event(self) -> BoardEvent:
        return BoardEvent("board", tuple(self._columns))
