"""The searches. Each fills the empty rows of a board and yields everything that it does."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from queens_render.errors import choose
from queens_render.puzzle.board import MAX_N, Markers
from queens_render.puzzle.events import LIFT, PLACE, REJECT, SOLUTION, Event, Logged
from queens_render.puzzle.local_search import hill_climbing, min_conflicts

_Call = Iterator["Event | _Call"]


def backtracking(markers: Markers, after: Sequence[int] = ()) -> Iterator[Event]:
    """Try every square of each row, top row first, left to right.

    `after` resumes the search where it has just placed queens in those columns.
    """
    rows = markers.empty_rows()

    def fill(depth: int, first: int = 0) -> _Call:
        if depth == len(rows):
            yield SOLUTION
            return
        row = rows[depth]
        for col in range(first, markers.n):
            if markers.is_attacked(row, col):
                yield REJECT[row][col]
                continue
            markers.mark(row, col)
            yield PLACE[row][col]
            yield fill(depth + 1)
            markers.clear(row, col)
            yield LIFT[row][col]

    def resume(depth: int) -> _Call:
        row = rows[depth]
        col = after[depth]
        markers.mark(row, col)
        descend = resume if depth + 1 < len(after) else fill
        yield descend(depth + 1)
        markers.clear(row, col)
        yield LIFT[row][col]
        yield fill(depth, col + 1)

    return _flattened(resume(0) if after else fill(0))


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


def top_row(markers: Markers) -> int:
    return markers.empty_rows()[0]


def tightest_row(markers: Markers) -> int:
    """The empty row with the fewest free squares, or the upper one on a tie."""
    return min(markers.empty_rows(), key=lambda row: len(markers.free_columns(row)))


def forward_checking(markers: Markers) -> Iterator[Event]:
    """Try only free squares, and reject one that would leave some row without any."""
    return _look_ahead(markers, top_row)


def fewest_first(markers: Markers) -> Iterator[Event]:
    """Search by forward checking, always filling the row with the fewest free squares."""
    return _look_ahead(markers, tightest_row)


def _look_ahead(markers: Markers, pick_row: Callable[[Markers], int]) -> Iterator[Event]:
    """Search by forward checking, filling the rows in the order that `pick_row` chooses."""
    if all(markers.rows):
        yield SOLUTION
        return
    row = pick_row(markers)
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
    """One of our searches, and what the rest of the program needs to know about it."""

    solve: Callable[..., Iterator[Logged]]  # of the markers, and of Settings if it takes any
    largest_whole_search: int  # the last n whose events number under MAX_EVENTS
    prunes: bool = False
    pick_row: Callable[[Markers], int] = top_row
    takes: tuple[str, ...] = ()  # the settings of a local search

    @property
    def is_local(self) -> bool:
        """Whether it moves the queens of a full board. Every such method needs a first one."""
        return "start" in self.takes


METHODS = {
    "backtracking": Method(backtracking, 13),
    "forward-checking": Method(forward_checking, 14, prunes=True),
    "fewest-first": Method(fewest_first, 14, prunes=True, pick_row=tightest_row),
    "hill-climbing": Method(hill_climbing, MAX_N, takes=("start", "seed", "sideways", "restarts")),
    "min-conflicts": Method(min_conflicts, MAX_N, takes=("start", "seed", "max_steps")),
}
# Those that place queens one by one and find every solution; the others are local searches.
TREE_METHODS = [name for name, method in METHODS.items() if not method.is_local]


def method_name(value: object) -> str:
    """The key in METHODS that a user's value spells. A space or "_" may stand for the hyphen."""
    return choose(re.sub(r"[ _]", "-", str(value).strip()), METHODS, "method")
