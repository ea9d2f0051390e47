"""The searches. Each fills the empty rows of a board and yields everything that it does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from queens_render.puzzle.events import LIFT, PLACE, REJECT, SOLUTION, Event
from queens_render.puzzle.markers import Markers

_Call = Iterator["Event | _Call"]


def backtracking(markers: Markers) -> Iterator[Event]:
    """Try every square of each row, top row first, left to right."""
    rows = markers.empty_rows()

    def fill(depth: int) -> _Call:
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
            yield fill(depth + 1)
            markers.clear(row, col)
            yield LIFT[row][col]

    return _flattened(fill(0))


def _flattened(call: _Call) -> Iterator[Event]:
    """Runs each yielded call. `yield from` would pass every event up through every level."""
    stack = [call]
    while stack:
        for item in stack[-1]:
            if type(item) is Event:
                yield item
            else:
                stack.append(item)  # type: ignore[arg-type]
                break
        else:
            stack.pop()


def forward_checking(markers: Markers) -> Iterator[Event]:
    """Try only free squares, and reject one that would leave some row without any."""
    return _look_ahead(markers, lambda rows: rows[0])


def fewest_first(markers: Markers) -> Iterator[Event]:
    """Forward checking on the row with the fewest free squares; the upper one on a tie."""
    return _look_ahead(markers, lambda rows: min(rows, key=lambda r: len(markers.free_columns(r))))


def _look_ahead(markers: Markers, pick_row: Callable[[list[int]], int]) -> Iterator[Event]:
    if not (rows := markers.empty_rows()):
        yield SOLUTION
        return
    row = pick_row(rows)
    for col in markers.free_columns(row):
        markers.mark(row, col)
        if markers.starved_row() is None:
            yield PLACE[row][col]
            yield from _look_ahead(markers, pick_row)
            yield LIFT[row][col]
        else:
            yield REJECT[row][col]
        markers.clear(row, col)


class Method(NamedTuple):
    solve: Callable[[Markers], Iterator[Event]]
    largest_whole_search: int  # the last n whose events number under MAX_EVENTS
    prunes: bool = False


METHODS = {
    "backtracking": Method(backtracking, 13),
    "forward-checking": Method(forward_checking, 14, prunes=True),
    "fewest-first": Method(fewest_first, 14, prunes=True),
}
