"""A board to try things on by hand."""

from queens_render.puzzle.markers import Markers
from queens_render.puzzle.squares import Square, SquareLike, board_size, parse_square


class Board:
    """An n x n board of queens that do not attack each other.

    A square is a chess name ("d5"), a (row, col) pair from the top left, or an index from 0.
    """

    def __init__(self, n: int = 8) -> None:
        self._markers = Markers(board_size(n))

    @property
    def n(self) -> int:
        return self._markers.n

    @property
    def queens(self) -> list[Square]:
        """The (row, col) of each queen, top row first."""
        return [queen for queen in self._markers.rows if queen]

    def place(self, square: SquareLike) -> None:
        """Put a queen on a safe square."""
        self._markers.place(*parse_square(self.n, square))

    def lift(self, square: SquareLike) -> None:
        """Take a queen back."""
        self._markers.lift(*parse_square(self.n, square))

    def attackers(self, square: SquareLike) -> list[Square]:
        """The (row, col) of each queen that attacks a square."""
        return [attack.by for attack in self._markers.attacks(*parse_square(self.n, square))]
