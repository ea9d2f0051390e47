"""The board: squares, the rules of attack, and symmetry."""

import re
from collections.abc import Callable, Iterable
from functools import cache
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


class Line(NamedTuple):
    """A row or a column of the board, counted from 0."""

    number: int
    is_column: bool = False

    def squares(self, n: int) -> list[Square]:
        if self.is_column:
            return [Square(row, self.number) for row in range(n)]
        return [Square(self.number, col) for col in range(n)]


Columns = tuple[int, ...]  # a full board: the column of each row's queen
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
def lines_of(n: int) -> list[list[tuple[Square, int, int]]]:
    """For each row and column: the square, its / diagonal and its \\ diagonal."""
    return [
        [(Square(row, col), row + col, row - col + n - 1) for col in range(n)] for row in range(n)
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

    def empty_rows(self) -> list[int]:
        return [row for row, queen in enumerate(self.rows) if not queen]

    def free_columns(self, row: int) -> list[int]:
        return [col for col in range(self.n) if not self.is_attacked(row, col)]

    def has_starved_row(self) -> bool:
        """Whether some empty row has no free square left. Solvers ask this at every attempt."""
        for row in self.empty_rows():
            for col in range(self.n):
                if not self.is_attacked(row, col):
                    break
            else:
                return True
        return False

    def empty_lines(self, columns: bool) -> list[Line]:
        cells = self.columns if columns else self.rows
        return [Line(number, columns) for number, queen in enumerate(cells) if not queen]

    def free_squares(self, line: Line) -> list[Square]:
        return [square for square in line.squares(self.n) if not self.is_attacked(*square)]

    def first_starved(self, columns: bool) -> Line | None:
        """The first empty row (or column) with no free square left."""
        lines = self.empty_lines(columns)
        return next((line for line in lines if not self.free_squares(line)), None)

    def starved_line(self) -> Line | None:
        """The first empty row, or else column, with no free square left."""
        return self.first_starved(columns=False) or self.first_starved(columns=True)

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


def clashes(n: int, queens: Iterable[Square]) -> list[tuple[Square, Square]]:
    """Each pair of queens that share a line, even with another between them."""
    lines = lines_of(n)
    found = []
    seen: dict[tuple[int, int], list[Square]] = {}
    for queen in sorted(queens):
        _, up, down = lines[queen.row][queen.col]
        for line in enumerate((*queen, up, down)):
            found += [(earlier, queen) for earlier in seen.setdefault(line, [])]
            seen[line].append(queen)
    return sorted(found)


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
