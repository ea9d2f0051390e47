"""The steps of a search that a story is built around, such as its first dead end."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from queens_render.puzzle.board import Line
from queens_render.puzzle.position import Position
from queens_render.scenes.search.lookahead import removals_at, scores_at
from queens_render.timeline.clip import Clip

_WITHIN = 2_000  # steps from the beginning of a clip


class Landmarks(NamedTuple):
    """The first step of each kind, or None if it does not come early."""

    red: int | None  # a failed attempt
    backtrack: int | None  # a lift that follows a dead end
    idea: int | None  # at which a method that looks ahead acts as backtracking would not
    others: tuple[int | None, ...]  # a placement, and any lift


def landmarks_of(clip: Clip) -> Landmarks:
    def first(test: Callable[[Position], object]) -> int | None:
        early = (clip.at(step) for step in clip.steps[:_WITHIN] if step > clip.first)
        return next((at.step for at in early if test(at)), None)

    def is_backtrack(at: Position) -> bool:
        is_in_view = at.kind == "lift" and at.step - 1 > clip.first
        return is_in_view and bool(dead_end_at(clip, clip.at(at.step - 1)))

    return Landmarks(
        red=first(lambda at: at.kind == "reject"),
        backtrack=first(is_backtrack),
        idea=first(lambda at: _shows_idea(clip, at)) if clip.looks_ahead else None,
        others=(first(lambda at: at.kind == "place"), first(lambda at: at.kind == "lift")),
    )


def _shows_idea(clip: Clip, at: Position) -> bool:
    method = clip.known_method
    assert method  # it looks ahead
    if method.propagates:
        return bool(removals_at(at))
    if method.scores_squares:  # it passes over the first free square, for one that leaves more
        scores = scores_at(clip, at)
        if not (scores and at.square and at.kind == "place"):
            return False
        return scores[min(scores)] < scores[at.square] == max(scores.values())
    if clip.picks_tightest_line:  # it jumps over an empty line
        empty = at.markers().empty_lines(at.axis)
        is_on_its_way = at.kind == "place" and at.step < clip.final.step
        return is_on_its_way and at.tightest_line() not in (None, *empty[:1])
    return bool(at.starved_line())


def dead_end_at(clip: Clip, at: Position) -> Line | None:
    """The line on which the search is stuck at a position, if there is one.

    Not all solvers log failures, so it may be only the lift after the position that reveals it.
    """
    if at.kind not in ("place", "reject"):
        return None
    following = clip.at(at.step + 1)
    gives_up = following.kind == "lift" and following.placed == at.placed[:-1]
    return at.stuck_line() if gives_up else at.dead_end()


def branches(clip: Clip, first: int, last: int) -> Iterator[tuple[Position, Position]]:
    """Each square of the topmost queen that moves between two steps: her first and last position.

    Her first may lie before `first`. A branch that is not over by `last` is left out.
    """
    paths = (zip(at.placed, at.born, strict=True) for at in (clip.at(first), clip.at(last)))
    pairs = zip(*paths, strict=False)  # either path may be the longer
    depth = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    while clip.final.is_tree:
        nearby = map(clip.at, range(first, min(first + 2 * clip.n, last) + 1))
        start = next((at for at in nearby if len(at.placed) > depth), None)
        if not start:
            return
        placing = clip.at(start.born[depth])
        lift = clip.timeline.step_of_lift(placing, last + 1)
        if lift > last:
            return
        yield placing, clip.at(lift - 1)
        first = lift
