"""The five things that can happen in a search."""

from typing import Literal, NamedTuple

from queens_render.puzzle.squares import MAX_N

Kind = Literal["place", "reject", "solution", "lift", "given"]

MAX_EVENTS = 100_000_000


class Event(NamedTuple):
    """One event of a trace. A solution has no square: its row and col are None."""

    kind: Kind
    row: int | None = None
    col: int | None = None


def _by_square(kind: Kind) -> list[list[Event]]:
    return [[Event(kind, row, col) for col in range(MAX_N)] for row in range(MAX_N)]


# Made once, because a search yields millions: PLACE[row][col].
PLACE = _by_square("place")
REJECT = _by_square("reject")
LIFT = _by_square("lift")
GIVEN = _by_square("given")
SOLUTION = Event("solution")
BY_KIND = {"place": PLACE, "reject": REJECT, "lift": LIFT, "given": GIVEN}
