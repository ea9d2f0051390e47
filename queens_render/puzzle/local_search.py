"""What every local search works with: its settings, a full board, and the count of attacks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import floor
from operator import ne
from random import Random
from typing import NamedTuple

from queens_render.errors import InputError, Message
from queens_render.puzzle.board import Axis, Markers, Places, Square, lines_of
from queens_render.puzzle.events import REMEMBERED
from queens_render.reporting import Item

# The least and the most of each number in Settings.
RANGES = {
    "seed": (0, 2**32 - 1),
    "sideways": (0, 1_000),
    "restarts": (0, 1_000),
    "max_steps": (1, 1_000_000),
}


class Settings(NamedTuple):
    """The settings of a local search. Each has an option of the same name."""

    first_board: Places | None = None  # or else a random one
    seed: int = 0
    sideways: int = 0  # the most level moves, one after another
    restarts: int = 0
    max_steps: int = 1_000


class Conflicts:
    """Counts the queens on every line of a board. Queens attack through each other.

    A queen moves within her line of `axis`.
    """

    def __init__(self, n: int, queens: Iterable[Square], axis: Axis) -> None:
        self._n = n
        self._axis = axis
        self._lines = lines_of(n)
        self._rows = [0] * n
        self._columns = [0] * n
        self._rising = [0] * (2 * n - 1)
        self._falling = [0] * (2 * n - 1)
        self.pairs = 0
        for row, col in queens:
            _, up, down = self._lines[row][col]
            self.pairs += self._on_lines(row, col)
            self._rows[row] += 1
            self._columns[col] += 1
            self._rising[up] += 1
            self._falling[down] += 1

    def _on_lines(self, row: int, col: int) -> int:
        _, up, down = self._lines[row][col]
        return self._rows[row] + self._columns[col] + self._rising[up] + self._falling[down]

    def is_attacked(self, queen: Square) -> bool:
        return self._on_lines(*queen) > 4  # she stands on each of her own four lines

    def attackers(self, queen: Square) -> dict[Square, int]:
        """How many would attack a queen on each square of her line, her own included."""
        line = self._axis.line_of(queen)
        # She does not count herself: on one line of each square, and on all four of her own.
        counts = {square: self._on_lines(*square) - 1 for square in line.squares(self._n)}
        counts[queen] -= 3
        return counts

    def after_moves(self, movable: Iterable[Square]) -> dict[Square, int]:
        """For each other square of these queens' lines, the pairs left if she moved there."""
        left: dict[Square, int] = {}
        for queen in movable:
            counts = self.attackers(queen)
            others = self.pairs - counts.pop(queen)
            left |= {square: others + count for square, count in counts.items()}
        return left

    def best_moves(self, movable: Iterable[Square]) -> tuple[int, list[Square]]:
        """The least of `after_moves`, and its squares. It is several times as fast."""
        across = self._rows if self._axis.coordinate else self._columns
        rising = self._rising
        falling = self._falling
        lines = lines_of(self._n, self._axis)
        least = 0
        best: list[Square] = []
        for number, own in map(self._axis.line_and_place, movable):
            squares = lines[number]
            counts = [
                across[place] + rising[up] + falling[down]
                for place, (_, up, down) in enumerate(squares)
            ]
            others = self.pairs - (counts.pop(own) - 3)  # she is on three of those lines herself
            fewest = min(counts)
            if not best or others + fewest < least:
                least = others + fewest
                best = []
            if others + fewest == least:
                places = (place for place, count in enumerate(counts) if count == fewest)
                best += [squares[place + (place >= own)][0] for place in places]
        return least, best


@lru_cache(maxsize=REMEMBERED)
def conflicts_of(board: Places, axis: Axis) -> Conflicts:
    return Conflicts(len(board), axis.queens(board), axis)


def with_move(board: Places, to: Square, axis: Axis) -> Places:
    """The board after the queen of a line has gone to a square of it."""
    number, place = axis.line_and_place(to)
    return (*board[:number], place, *board[number + 1 :])


def best_of(counts: dict[Square, int]) -> list[Square]:
    """The squares with the lowest count."""
    least = min(counts.values(), default=0)
    return [square for square, count in counts.items() if count == least]


class MoveTable(NamedTuple):
    """The attacking pairs that each move of one queen would leave."""

    axis: Axis  # each queen moves within her line of it
    pairs: int  # before any move
    left: dict[Square, int]  # by the square moved to

    @property
    def best(self) -> list[Square]:
        return sorted(best_of(self.left))


def move_table(n: int, queens: Sequence[Square], axis: Axis) -> MoveTable:
    """The moves within the lines of an axis if each has one queen, or else within the others."""
    for each in (axis, axis.across):
        if sorted(queen[each.coordinate] for queen in queens) == list(range(n)):
            conflicts = Conflicts(n, queens, each)
            return MoveTable(each, conflicts.pairs, conflicts.after_moves(queens))
    raise InputError(
        Message(
            "Conflicts are counted for one queen in every row, or one in every column, and "
            "this {n}×{n} board has neither. Fill it so, or leave out {option.show_conflicts}.",
            n=n,
        )
    )


class Chance:
    """The seeded random choices of a search that keeps a queen in every line."""

    def __init__(self, markers: Markers, axis: Axis, settings: Settings) -> None:
        self._n = markers.n
        self._axis = axis
        self._given = markers.holders(axis)
        self._random = Random(settings.seed).random
        self.first_board = settings.first_board or self._random_board()

    def pick(self, items: Sequence[Item]) -> Item:
        """Picks an item at random. Unlike choice(), random() is the same in every Python."""
        return items[floor(self._random() * len(items))]

    def _random_board(self) -> Places:
        place = self._axis.across.coordinate
        return tuple(given[place] if given else self.pick(range(self._n)) for given in self._given)

    def restart(self, stuck: Places) -> Places:
        """A new random board. It differs in two lines or more, or it would read as one move."""
        board = stuck
        while sum(map(ne, board, stuck)) < min(2, self._given.count(None)):
            board = self._random_board()
        return board

    def movable(self, board: Places) -> list[Square]:
        queens = zip(self._axis.queens(board), self._given, strict=True)
        return [queen for queen, given in queens if not given]
