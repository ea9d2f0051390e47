"""Solutions that are turns or mirror images of each other."""

from queens_render.puzzle.position import Columns
from queens_render.puzzle.squares import Square


def symmetry_class(columns: Columns) -> set[Columns]:
    """A solution in all its turns and mirror images."""
    n = len(columns)
    transposed = tuple(sorted(range(n), key=columns.__getitem__))
    members = {columns, transposed}
    members |= {member[::-1] for member in members}
    return members | {tuple(n - 1 - col for col in member) for member in members}


def class_size(columns: Columns, given: tuple[Square, ...]) -> int:
    """How many solutions one stands for: the members of its class that keep the given queens."""
    return sum(all(member[row] == col for row, col in given) for member in symmetry_class(columns))


class SeenClasses:
    def __init__(self) -> None:
        self._seen: set[bytes] = set()

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, columns: Columns) -> bool:
        """Note a solution. True if it is the first of its class."""
        name = bytes(min(symmetry_class(columns)))
        is_new = name not in self._seen
        self._seen.add(name)
        return is_new
