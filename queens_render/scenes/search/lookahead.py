"""What a method sees ahead at a step: the squares that it removes, and the scores it chooses by."""

from functools import lru_cache
from typing import NamedTuple

from queens_render.puzzle.board import Line, Markers, Square
from queens_render.puzzle.constraints import Removal, propagate, remaining, scores
from queens_render.puzzle.events import REJECT
from queens_render.puzzle.position import Position, square_of
from queens_render.timeline.clip import Clip


class Propagation(NamedTuple):
    """What arc consistency makes of some queens."""

    removals: tuple[Removal, ...] = ()
    emptied: Line | None = None  # the row whose last square it removes


def propagation_with(clip: Clip, queens: tuple[Square, ...]) -> Propagation:
    """Return what the clip's method removes with these queens. Most methods remove nothing."""
    method = clip.known_method
    return _propagation(clip.n, queens) if method and method.propagates else Propagation()


@lru_cache(maxsize=1024)
def _propagation(n: int, queens: tuple[Square, ...]) -> Propagation:
    markers = Markers(n, queens)
    if markers.has_starved_row():
        return Propagation()
    removals = tuple(propagate(markers))
    empty = (Line(row) for row, columns in remaining(markers, removals).items() if not columns)
    return Propagation(removals, next(empty, None))


def propagation_at(clip: Clip, at: Position) -> Propagation:
    """Return what follows from the queen that a step places, or rejects because a row empties."""
    if at.kind == "place":
        return propagation_with(clip, at.queens)
    if at.kind == "reject" and at.square and not at.markers().is_attacked(*at.square):
        propagation = propagation_with(clip, (*at.queens, at.square))
        if propagation.emptied:
            return propagation
    return Propagation()


def count_removed_as_failed(clip: Clip, at: Position) -> Position:
    """Add the removed squares to the attempts along a row, to see whether the row is spent."""
    if at.kind not in ("reject", "lift") or not at.square:
        return at
    is_lift = at.kind == "lift"
    removals = propagation_with(clip, (*at.queens, at.square) if is_lift else at.queens).removals
    if not removals:
        return at
    level = at.undone if is_lift else at.tried[-1]
    rows = {square.row for square in map(square_of, level) if square}
    level |= {REJECT[row][col] for (row, col), _ in removals if row in rows}
    return at._replace(undone=level) if is_lift else at._replace(tried=(*at.tried[:-1], level))


def scores_at(clip: Clip, at: Position) -> dict[Square, int]:
    """Return the score of each square that a step chooses among, if its method scores them."""
    method = clip.known_method
    if not (method and method.scores_squares and at.square and at.kind in ("place", "reject")):
        return {}
    row = at.square.row
    markers = Markers(at.n, at.queens[:-1] if at.kind == "place" else at.queens)
    scored = {Square(row, col): score for col, score in scores(markers, row).items()}
    return scored if len(scored) > 1 and at.square in scored else {}
