"""Directs a local search: queens that slide, and a story made of its turning points."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise

from queens_render.draw.panels import Caption
from queens_render.film.director import (
    ENDINGS,
    GLIMPSE,
    RESULT,
    Passage,
    Still,
    Story,
    before,
    direct,
    stop,
)
from queens_render.film.pacing import (
    Pace,
    SampledStep,
    most_frames,
)
from queens_render.film.profile import Timed
from queens_render.film.scene import total_ticks
from queens_render.scenes.local_search.stage import candidate_moves, caption_of
from queens_render.scenes.steps.scene import SHORTEST_MOVING_SHOT, ClipScene
from queens_render.scenes.steps.view import SearchShot, SearchView, Show
from queens_render.timeline.clip import Clip
from queens_render.timeline.local_search import MOVES, LocalSearchRun
from queens_render.words import Words

_SLIDE_SECONDS = 0.5
_SLIDE_SHARE = 0.8  # of a move that passes by with no caption of its own
_GIF_FRAME = 0.08  # seconds
_GLANCE = 0.8  # seconds to take in a board, beside its caption; and for a move that passes by
_MOST_EXPLAINED = 200  # moves
_NEW_LOW = 0.3  # seconds for a board with fewer conflicts than any before


def direct_local_search(scene: ClipScene, local_run: LocalSearchRun, pace: Pace) -> ClipScene:
    def tell(profile: Timed) -> list[SearchShot]:
        """A shot that is explained needs no caption of the story's, and slides less long."""
        story = _RunTeller(scene.clip, local_run, scene.words).story()
        return [
            shot._replace(caption=None)
            if shot.caption == caption_of(local_run, shot.subject, scene.words)
            else shot
            for shot in direct(story, profile, pace)
        ]

    return scene.directed(pace, tell, partial(_add_motion, local_run))


def _add_motion(
    run: LocalSearchRun, profile: Timed, shots: Iterable[SearchShot]
) -> Iterable[SearchShot]:
    """Slide the queens, in a GIF too, in as many frames as its budget can spare."""
    if profile.is_video:
        return _slide_queens(run, profile, shots, 1)
    frame = profile.ticks(_GIF_FRAME)
    if not isinstance(shots, list):  # a steady film may be endless, and spends its own budget
        return shots if profile.budget else _slide_queens(run, profile, shots, frame)
    for ticks in (frame, 2 * frame, 4 * frame):
        moved = list(_slide_queens(run, profile, shots, ticks))
        if len(moved) <= most_frames(profile, total_ticks(shots)):
            return moved
    return shots


def _slide_queens(
    run: LocalSearchRun, profile: Timed, shots: Iterable[SearchShot], frame: int
) -> Iterator[SearchShot]:
    """End each step with its move, if it has the time and the next shot shows the result."""
    for shot, following in pairwise(chain(shots, [None])):
        assert shot
        step = shot.subject.step
        frames = 0
        if (
            following
            and shot.ticks >= SHORTEST_MOVING_SHOT * profile.rate
            and not shot.subject.is_blurred
            and following.subject.step > step
            and run.following(step) in MOVES
            and run.queens(following.subject.step) == run.queens(step + 1)
        ):
            brief = min(profile.ticks(_SLIDE_SECONDS), shot.ticks // 2)
            frames = (int(_SLIDE_SHARE * shot.ticks) if shot.caption else brief) // frame
        yield shot._replace(ticks=shot.ticks - frames * frame)
        for index in range(frames):
            yield shot._replace(ticks=frame, fraction=(index + 1) / (frames + 1))


class _RunTeller:
    """Writes the passages of one run. It counts only the steps that change the board."""

    def __init__(self, clip: Clip, run: LocalSearchRun, words: Words) -> None:
        self._run = run
        self._words = words
        self._first = SearchView(min(clip.first, clip.final.step))
        self._last = SearchView(clip.final.step)
        self._between = range(self._first.step + 1, self._last.step)
        self._moves = [s for s in self._between if run.following(s) in (*MOVES, "restart")]
        self._rule = Caption(words.say("climb_opening"), "opening")

    def story(self) -> Story[SearchView]:
        ends = [
            self._opening(self._first, self._rule),
            self._finale(self._last, self._rule, GLIMPSE),
        ]
        return Story(ends, self._offers(), self._view_of, self._words.reading_seconds)

    def _view_of(self, sample: SampledStep) -> SearchView:
        show: Show = "queens_only" if sample.hides_event else "step"
        return SearchView(self._moves[sample.step], show, is_fast=sample.is_fast)

    def _offers(self) -> Iterator[list[Passage[SearchView]]]:
        run = self._run
        last = self._last
        is_given_up = last.step and run.pairs[last.step] and not run.following(last.step)
        motion = Passage[SearchView](range(len(self._moves)), self._rule, pace=_GLANCE)
        yield [motion, motion._replace(stills=tuple(self._new_lows()))]
        failed = Caption(self._words.say("climb_failed"), "reject")
        brief = failed if is_given_up else self._caption(last)
        yield [self._finale(last, brief, seconds) for seconds in ENDINGS]
        first_move = self._first_before(*MOVES)
        numbered = first_move or ([last] if is_given_up else [])
        numbers = [
            self._explained(view._replace(show="numbers"))
            for view in numbered
            if candidate_moves(run, view.step).numbers and not self._first.step  # else known
        ]
        yield numbers
        yield [self._finale(last, self._caption(last), RESULT)]
        for stuck in self._first_before("restart"):
            fresh = SearchView(stuck.step + 1)
            yield [self._explained(stuck)]
            if run.pairs[fresh.step] and [fresh] != numbered:  # whose numbers would come first
                yield [self._explained(stuck), self._explained(fresh._replace(show="placed"))]
        yield list(map(self._explained, first_move))
        yield [self._opening(self._first, self._caption(self._first))]
        if is_given_up:
            result = last._replace(show="result")
            yield [stop(len(self._moves) + 1, result, self._caption(result), RESULT)]
        since = numbered[0].step if numbers else 0  # an earlier stay would be shown after them
        turns = [self._first_before(each, since=since) for each in ("level", "worse", "stay")]
        for views in (list(map(SearchView, self._moves[-1:])), *turns):
            yield list(map(self._explained, views))
        yield [self._explained(SearchView(step)) for step in self._moves[:_MOST_EXPLAINED]]

    def _first_before(self, *changes: str, since: int = 0) -> list[SearchView]:
        """The first board that is followed by one of these changes, if there is one."""
        steps = (step for step in self._between if step >= since)
        found = (step for step in steps if self._run.following(step) in changes)
        return list(map(SearchView, islice(found, 1)))

    def _caption(self, view: SearchView) -> Caption:
        return caption_of(self._run, view, self._words)

    def _opening(self, view: SearchView, caption: Caption) -> Passage[SearchView]:
        return stop(-1, view, caption, GLIMPSE)._replace(is_held=True)

    def _finale(self, view: SearchView, caption: Caption, seconds: float) -> Passage[SearchView]:
        return stop(len(self._moves), view, caption, seconds)._replace(is_held=True)

    def _explained(self, view: SearchView) -> Passage[SearchView]:
        caption = self._caption(view)
        index = bisect_left(self._moves, view.step)
        passage = stop(index, view, caption, self._words.reading_seconds(caption.text) + _GLANCE)
        is_a_move = view.show == "step" and self._moves[index : index + 1] == [view.step]
        return passage if is_a_move else before(passage)

    def _new_lows(self) -> Iterator[Still[SearchView]]:
        """In a long run, the boards that have fewer conflicts than any before."""
        pairs = self._run.pairs
        least = pairs[self._moves[0]] if len(self._moves) > _MOST_EXPLAINED else 0
        for index, step in enumerate(self._moves):
            if pairs[step] < least:
                least = pairs[step]
                yield Still(index, SearchView(step, "queens_only", is_fast=True), _NEW_LOW)
