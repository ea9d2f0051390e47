"""The searches. Each fills the empty rows of a board and yields everything that it does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from queens_render.puzzle.events import LIFT, PLACE, REJECT, SOLUTION, Event
from queens_render.puzzle.markers import Markers


def backtracking(markers: Markers) -> Iterator[Event]:
    """Try every square of each row, top row first, left to right."""
    rows = markers.empty_rows()

    def fill(depth: int) -> Iterator[Event]:
        if depth == len(rows):
            yield SOLUTION
            return
        row = rows[depth]
        for col in range(markers.n):
            if markers.is_attacked(row, col):
                yield REJECT[row][col]
                continue
            markers.mark(row, col)
            yield PLACE[row][col]
            yield from fill(depth + 1)
            markers.clear(row, col)
            yield LIFT[row][col]

    return fill(0)


class Method(NamedTuple):
    solve: Callable[[Markers], Iterator[Event]]
    largest_whole_search: int  # the last n whose events number under MAX_EVENTS


METHODS = {
    "backtracking": Method(backtracking, 13),
}
