"""The board: squares, the rules of attack, and symmetry."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache, cached_property
from operator import getitem, itemgetter
from string import ascii_lowercase
from typing import Literal, NamedTuple, SupportsIndex

from queens_render.errors import InputError, Message, quote

FILES = ascii_lowercase
MAX_N = len(FILES)

_QUEENS_OPTION = Message("{option.queens}")


class Square(NamedTuple):
    """A square, counted from 0 with row 0 on top."""

    row: int
    col: int


Columns = tuple[int, ...]  # a full board: the column of each row's queen
Places = tuple[int, ...]  # a full board: where in each line of an axis its queen stands


class Axis(StrEnum):
    """Rows or columns: the kind of line that a search fills with a queen each.

    A square's place is its number within such a line, counted from the left or from the top.
    """

    ROW = "row"
    COLUMN = "column"

    @cached_property
    def across(self) -> "Axis":
        """The other axis."""
        return Axis.COLUMN if self is Axis.ROW else Axis.ROW

    @cached_property
    def coordinate(self) -> int:
        """The index, in a square, of the number of its line."""
        return 0 if self is Axis.ROW else 1

    @cached_property
    def line_and_place(self) -> Callable[[tuple[int, int]], tuple[int, int]]:
        """Gives a square's line and place. As a key, it sorts squares as a search meets them."""
        return itemgetter(self.coordinate, self.across.coordinate)

    def line_of(self, square: Square) -> "Line":
        return Line(square[self.coordinate], self)

    def sorted(self, squares: Iterable[Square]) -> list[Square]:
        return sorted(squares, key=self.line_and_place)

    def queens(self, board: Places) -> list[Square]:
        """The squares of a full board, line by line."""
        return list(map(getitem, squares_of(len(board), self), board))

    def places(self, solution: Columns) -> Places:
        """A solution as the place of each line's queen."""
        return solution if self is Axis.ROW else tuple(map(solution.index, range(len(solution))))


class Line(NamedTuple):
    """A row or a column of the board, counted from 0."""

    number: int
    axis: Axis = Axis.ROW

    def squares(self, n: int) -> tuple[Square, ...]:
        return squares_of(n, self.axis)[self.number]


@cache
def squares_of(n: int, axis: Axis) -> tuple[tuple[Square, ...], ...]:
    """The squares of a board, by line and place."""
    rows = tuple(tuple(Square(row, col) for col in range(n)) for row in range(n))
    return rows if axis is Axis.ROW else tuple(zip(*rows, strict=True))


SquareLike = str | int | tuple[int, int]


def whole_number(value: object) -> int | None:
    """`value` if it is an integer (NumPy's too, but no bool), else None."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        return value.__index__()
    return None


def board_size(value: object, option: str | Message = _QUEENS_OPTION) -> int:
    """The value as a checked number of queens. `option` says in an error where it came from."""
    typed = isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value)
    n = int(typed[0]) if typed else whole_number(value)
    if n is None or not 1 <= n <= MAX_N:
        raise InputError(
            Message(
                "The number of queens ({source}) must be a whole number from 1 to {most}, "
                "not {value}.",
                source=option,
                most=MAX_N,
                value=quote(value),
            )
        )
    return n


def is_dark(n: int, row: int, col: int) -> bool:
    return (row + col + n) % 2 == 1  # as a1 is


def square_name(n: int, square: Square) -> str:
    return f"{FILES[square.col]}{n - square.row}"


def parse_square(n: int, value: object) -> Square:
    """The square that a chess name, a (row, col) pair or an index from 0 stands for."""
    row = col = None
    if isinstance(value, str):
        if match := re.fullmatch(r"([a-z])(\d{1,2})", value.strip().lower()):
            row = n - int(match[2])
            col = FILES.index(match[1])
    elif isinstance(value, tuple | list) and len(value) == 2:
        row, col = map(whole_number, value)
    elif (index := whole_number(value)) is not None:
        row, col = divmod(index, n)
    if row is None or col is None or not (0 <= row < n and 0 <= col < n):
        raise InputError(
            f"{quote(value)} is not a square of the {n}x{n} board. "
            f"Names run from a1 to {FILES[n - 1]}{n}; rows and columns from 0 to {n - 1}."
        )
    return Square(row, col)


class Attack(NamedTuple):
    """An attack on a square: the queen that makes it, and the kind of line that they share."""

    by: Square
    along: Literal["column", "row", "diagonal"]


@cache
def lines_of(n: int, axis: Axis = Axis.ROW) -> list[list[tuple[Square, int, int]]]:
    """For each line and place: the square, its / diagonal and its \\ diagonal."""
    return [
        [(square, square.row + square.col, square.row - square.col + n - 1) for square in line]
        for line in squares_of(n, axis)
    ]


class Markers:
    """The textbook's three marker arrays, and one for rows. A cell holds the queen on that line."""

    def __init__(self, n: int, queens: Iterable[Square] = ()) -> None:
        self.n = n
        self.columns: list[Square | None] = [None] * n
        self.rising: list[Square | None] = [None] * (2 * n - 1)
        self.falling: list[Square | None] = [None] * (2 * n - 1)
        self.rows: list[Square | None] = [None] * n
        self._lines = lines_of(n)
        for queen in queens:
            self.set(*queen)

    def is_attacked(self, row: int, col: int) -> bool:
        if self.columns[col]:
            return True
        _, up, down = self._lines[row][col]
        return (self.rising[up] or self.falling[down] or self.rows[row]) is not None

    def set(self, row: int, col: int) -> Square:
        """Puts a queen on a square without checking the rules, and returns the square."""
        square, up, down = self._lines[row][col]
        self.columns[col] = self.rising[up] = self.falling[down] = self.rows[row] = square
        return square

    def clear(self, row: int, col: int) -> Square:
        """Takes a queen off a square without checking that she is there, and returns the square."""
        square, up, down = self._lines[row][col]
        self.columns[col] = self.rising[up] = self.falling[down] = self.rows[row] = None
        return square

    def indices(self, row: int, col: int) -> tuple[int, int, int]:
        """Where a square is looked up in `columns`, `rising` and `falling`."""
        _, up, down = self._lines[row][col]
        return col, up, down

    def attacks(self, row: int, col: int) -> list[Attack]:
        """Every attack on a square: along its column, then its row, then the nearer diagonal."""
        square, up, down = self._lines[row][col]
        diagonals = sorted(
            filter(None, (self.rising[up], self.falling[down])),
            key=lambda queen: abs(queen.row - row),
        )
        found = [Attack(queen, "diagonal") for queen in diagonals]
        if queen := self.rows[row]:
            found.insert(0, Attack(queen, "row"))
        if queen := self.columns[col]:
            found.insert(0, Attack(queen, "column"))
        return [attack for attack in found if attack.by != square]

    def holders(self, axis: Axis) -> list[Square | None]:
        """The queen of each row, or of each column."""
        return self.columns if axis.coordinate else self.rows

    def empty_lines(self, axis: Axis) -> list[Line]:
        return [Line(number, axis) for number, queen in enumerate(self.holders(axis)) if not queen]

    def free_squares(self, line: Line) -> list[Square]:
        number, axis = line
        if self.holders(axis)[number]:
            return []
        squares = zip(self.holders(axis.across), lines_of(self.n, axis)[number], strict=True)
        return [
            square
            for queen, (square, up, down) in squares
            if not (queen or self.rising[up] or self.falling[down])
        ]

    def first_starved(self, axis: Axis) -> Line | None:
        """The first empty line with no free square left. Solvers ask this at every attempt."""
        lines = lines_of(self.n, axis)
        across = self.holders(axis.across)
        for number, queen in enumerate(self.holders(axis)):
            if queen:
                continue
            for place, (_, up, down) in enumerate(lines[number]):
                if not (across[place] or self.rising[up] or self.falling[down]):
                    break
            else:
                return Line(number, axis)
        return None

    def starved_line(self, axis: Axis) -> Line | None:
        """The first empty line of an axis, or else of the other, with no free square left."""
        return self.first_starved(axis) or self.first_starved(axis.across)

    def place(self, row: int, col: int, origin: int = 0) -> Square:
        """Puts a queen on a safe square. An error counts rows and columns from `origin`."""
        if not self.is_attacked(row, col):
            return self.set(row, col)
        attackers = " and ".join(
            f"{square_name(self.n, by)} along a {along}" for by, along in self.attacks(row, col)
        )
        cause = f"it is attacked by {attackers}" if attackers else "one stands there already"
        raise InputError(f"A queen cannot go on {self._name(row, col, origin)}: {cause}.")

    def lift(self, row: int, col: int, origin: int = 0) -> Square:
        """Takes a queen off a square, or raises InputError if it is empty."""
        if self.rows[row] != (row, col):
            raise InputError(f"Cannot lift {self._name(row, col, origin)}: the square is empty.")
        return self.clear(row, col)

    def _name(self, row: int, col: int, origin: int) -> str:
        return f"{square_name(self.n, Square(row, col))} (row {row + origin}, col {col + origin})"


def clashes(n: int, queens: Iterable[Square], axis: Axis = Axis.ROW) -> list[tuple[Square, Square]]:
    """Each pair of queens that share a line, even past a third, in an axis's order."""
    lines = lines_of(n)
    found = []
    seen: dict[tuple[int, int], list[Square]] = {}
    for queen in axis.sorted(queens):
        _, up, down = lines[queen.row][queen.col]
        for line in enumerate((*queen, up, down)):
            found += [(earlier, queen) for earlier in seen.setdefault(line, [])]
            seen[line].append(queen)
    return sorted(found, key=lambda pair: tuple(map(axis.line_and_place, pair)))


# Where each symmetry takes a point x to the right of the centre and y below it. Each is a quarter
# turn on from the one before, except that the one at FLIPS_AT is a flip from left to right.
SYMMETRIES: dict[str, Callable[[float, float], tuple[float, float]]] = {
    "none": lambda x, y: (x, y),
    "quarter": lambda x, y: (-y, x),
    "half": lambda x, y: (-x, -y),
    "three_quarters": lambda x, y: (y, -x),
    "rising": lambda x, y: (-y, -x),
    "top_bottom": lambda x, y: (x, -y),
    "falling": lambda x, y: (y, x),
    "left_right": lambda x, y: (-x, y),
}
FLIPS_AT = 4


def symmetric_boards(columns: Columns) -> dict[str, Columns]:
    """The board that each symmetry makes of a solution, by the symmetry's name."""
    middle = (len(columns) - 1) / 2
    boards = {}
    for name, move in SYMMETRIES.items():
        points = (move(col - middle, row - middle) for row, col in enumerate(columns))
        boards[name] = tuple(round(x + middle) for x, _ in sorted(points, key=lambda p: p[1]))
    return boards


def symmetry_class(columns: Columns) -> set[Columns]:
    """The set of a solution's turns and mirror images, itself included.

    It is quicker than `family`, because every solution of a search comes through here.
    """
    n = len(columns)
    transposed = tuple(sorted(range(n), key=columns.__getitem__))
    members = {columns, transposed}
    members |= {member[::-1] for member in members}
    return members | {tuple(n - 1 - col for col in member) for member in members}


def equivalent_solutions(columns: Columns, given: tuple[Square, ...]) -> list[Columns]:
    """The turns and mirror images of a solution that keep the given queens."""
    return [each for each in symmetry_class(columns) if all(each[r] == c for r, c in given)]


class SeenClasses:
    """Remembers the symmetry classes of the solutions that it has been shown."""

    def __init__(self) -> None:
        self._seen: set[bytes] = set()

    def add(self, columns: Columns) -> bool:
        """Notes a solution, and returns whether it is the first of its class."""
        name = bytes(min(symmetry_class(columns)))
        is_new = name not in self._seen
        self._seen.add(name)
        return is_new
