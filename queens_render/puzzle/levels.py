"""A subtree of the backtracking search, a level at a time, as arrays of bit masks.

These masks state the rules of attack a second time. tests/timeline/test_counted.py holds them to
the first, in board.py.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from queens_render.puzzle.board import Axis, Markers, Square

Path = tuple[int, ...]  # the column of each queen placed, in order
DepthCounts = Sequence[int]  # placements at each depth

_WIDEST = 1 << 17  # nodes in a level: more would leave the processor's cache


class Puzzle:
    """A board and its given queens, from which any subtree of the search can be built."""

    def __init__(self, n: int, given: Sequence[Square]) -> None:
        markers = Markers(n, given)
        self.n = n
        self.given = given
        lines = markers.empty_lines(Axis.ROW)
        self.rows = [line.number for line in lines]
        self._open = [sum(1 << col for _, col in markers.free_squares(line)) for line in lines]
        self._dtype: np.dtype[Any] = np.dtype("<u2" if n <= 16 else "<u4")
        self.shift = 4 if n <= 16 else 5  # the bits that a column takes

    def _masks(self, path: Path) -> tuple[int, int, int]:
        """The masks of what a path's queens attack in the next row: straight, left and right."""
        row = self.rows[len(path)]
        full = (1 << self.n) - 1
        straight = left = right = 0
        for above, col in zip(self.rows, path, strict=False):
            straight |= 1 << col
            left |= 1 << col >> (row - above)
            right |= 1 << col << (row - above)
        return straight, left, right & full

    def free_columns(self, path: Path) -> list[int]:
        """The columns of the next row to fill that no queen attacks, after those of a path."""
        if len(path) == len(self.rows):
            return []
        straight, left, right = self._masks(path)
        free = self._open[len(path)] & ~(straight | left | right)
        return [col for col in range(self.n) if free >> col & 1]

    def subtree(self, path: Path) -> "Subtree | None":
        """The subtree below a path, or None if it is too wide to hold."""
        levels: list[NDArray[np.intp]] = []
        if len(path) == len(self.rows):
            return Subtree(self, path, levels)
        dtype = self._dtype
        one = self._dtype.type(1)
        straight, left, right = (np.array([mask], dtype) for mask in self._masks(path))
        for depth in range(len(path), len(self.rows)):
            free = ~(straight | left | right) & dtype.type(self._open[depth])
            bits = np.unpackbits(free.astype(dtype, copy=False).view(np.uint8), bitorder="little")
            found = bits.view(np.bool_).nonzero()[0]
            levels.append(found)
            if len(found) > _WIDEST:
                return None
            if depth + 1 < len(self.rows):
                parents = found >> self.shift
                gap = self.rows[depth + 1] - self.rows[depth]
                queens = one << (found.astype(dtype) & ((1 << self.shift) - 1))
                straight = straight.take(parents) | queens
                left = (left.take(parents) | queens) >> gap
                right = (right.take(parents) | queens) << gap
        return Subtree(self, path, levels)

    def subtrees(self, path: Path = ()) -> Iterator["Subtree"]:
        """Yields all that lies below a path, in order, in subtrees small enough to hold."""
        if whole := self.subtree(path):
            yield whole
        else:
            for col in self.free_columns(path):
                yield from self.subtrees((*path, col))


class Subtree:
    """All the placements below one node of the search, with an array for each depth.

    Each level lists its nodes in the order of the search, as parent << shift | column.
    """

    def __init__(self, puzzle: Puzzle, root: Path, levels: list[NDArray[np.intp]]) -> None:
        self._puzzle = puzzle
        self.root = root
        self._levels = levels

    def by_depth(self) -> DepthCounts:
        """The number of placements at each depth, counting the subtree's root as one."""
        below = tuple(map(len, self._levels))
        if not self.root:
            return below
        above = (0,) * (len(self.root) - 1)
        return (*above, 1, *below)

    def children(self, path: Path) -> dict[int, DepthCounts]:
        """The placements at each depth below each child of a node, by the child's column."""
        shift = self._puzzle.shift
        below = len(path) - len(self.root)
        node = 0
        for level, col in zip(self._levels, path[len(self.root) :], strict=False):
            node = int(level.searchsorted(node << shift | col))
        low, high = self._levels[below].searchsorted((node << shift, (node + 1) << shift))
        edges = [np.arange(low, high + 1)]
        for level in self._levels[below + 1 :]:
            edges.append(level.searchsorted(edges[-1] << shift))
        cols = self._levels[below][low:high] & ((1 << shift) - 1)
        table = np.array(edges)
        above = (0,) * len(path)
        counts = (table[:, 1:] - table[:, :-1]).T.tolist()
        return {col: (*above, *each) for col, each in zip(cols.tolist(), counts, strict=True)}

    def solutions(self) -> NDArray[np.int8]:
        """An array with a row for each solution: the column of each queen, top row first."""
        puzzle = self._puzzle
        nodes = np.arange(self.by_depth()[-1])
        boards = np.empty((len(nodes), puzzle.n), np.int8)
        for row, col in (*puzzle.given, *zip(puzzle.rows, self.root, strict=False)):
            boards[:, row] = col
        for row, level in zip(puzzle.rows[::-1], self._levels[::-1], strict=False):
            boards[:, row] = level[nodes] & ((1 << puzzle.shift) - 1)
            nodes = level[nodes] >> puzzle.shift
        return boards


def count_unique(boards: NDArray[np.int8], given: Sequence[Square]) -> int:
    """How many solutions have no turn or mirror image that the search would find before them."""
    last = boards.shape[1] - 1
    each = np.arange(len(boards))
    images: list[NDArray[Any]] = [boards, boards.argsort(axis=1).astype(np.int8)]
    images += [image[:, ::-1] for image in images]
    images += [last - image for image in images]
    is_later = np.zeros(len(boards), bool)
    for image in images[1:]:
        differs = (image != boards).argmax(axis=1)
        is_earlier = image[each, differs] < boards[each, differs]
        for row, col in given:
            is_earlier &= image[:, row] == col
        is_later |= is_earlier
    return len(boards) - int(is_later.sum())
