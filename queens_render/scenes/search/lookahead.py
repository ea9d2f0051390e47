"""What a method sees ahead at a step: the squares that it removes, and the scores it chooses by."""

from queens_render.puzzle.board import Markers, Square
from queens_render.puzzle.constraints import Removal, propagate, scores
from queens_render.puzzle.position import Position
from queens_render.timeline.clip import Clip


def removals_with(at: Position, queens: tuple[Square, ...]) -> list[Removal]:
    """Return what the method removes with these queens standing. Most methods remove nothing."""
    return propagate(Markers(at.n, queens), at.axis) if at.propagates else []


def removals_at(at: Position) -> list[Removal]:
    """Return the squares that arc consistency prunes because of this step's queen."""
    if not at.propagates:
        return []
    if at.square and at.emptied_line():
        return removals_with(at, (*at.queens, at.square))
    return removals_with(at, at.queens) if at.kind == "place" else []


def scores_at(clip: Clip, at: Position) -> dict[Square, int]:
    """Return the score of each square that a step chooses among, if its method scores them."""
    method = clip.known_method
    if not (method and method.scores_squares and at.square and at.kind in ("place", "reject")):
        return {}
    markers = Markers(at.n, at.queens[:-1] if at.kind == "place" else at.queens)
    scored = scores(markers, at.line_of(at.square))
    return scored if len(scored) > 1 and at.square in scored else {}
