"""Which events are legal."""

from queens_render.errors import InputError
from queens_render.puzzle.events import Event
from queens_render.puzzle.markers import Markers
from queens_render.puzzle.squares import Square, square_name


class Referee:
    """The queens standing, changed only by legal events. Rows may be filled in any order."""

    def __init__(self, n: int) -> None:
        self.markers = Markers(n)
        self.given: tuple[Square, ...] = ()
        self.placed: list[Square] = []
        self._started = False

    @property
    def standing(self) -> int:
        return len(self.given) + len(self.placed)

    def apply(self, event: Event) -> None:
        kind, row, col = event
        if row is None or col is None:
            self._check_solution()
        elif kind == "place":
            self.placed.append(self.markers.place(row, col))
        elif kind == "lift":
            if (row, col) in self.given:
                name = square_name(self.markers.n, Square(row, col))
                raise InputError(f"Cannot lift {name}: a given queen never moves.")
            self.placed.remove(self.markers.lift(row, col))
        elif kind == "given":
            if self._started:
                raise InputError("Given queens must come before every other event.")
            self.given += (self.markers.place(row, col),)
            return
        self._started = True

    def _check_solution(self) -> None:
        standing, n = self.standing, self.markers.n
        if standing < n:
            raise InputError(f"A solution needs {n} queens, but the board has {standing}.")
