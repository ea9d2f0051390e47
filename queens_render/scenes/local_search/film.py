"""Directs a local search: queens that slide, and a story made of its turning points."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, pairwise
from math import ceil

from queens_render.draw.panels import Caption
from queens_render.film.pacing import (
    GLIMPSE,
    Pace,
    TimeLimit,
    allocate,
    apportion,
    fit_duration,
    frame_counts,
    most_frames,
    pick_evenly,
)
from queens_render.film.profile import Timed
from queens_render.film.scene import Shot, total_ticks
from queens_render.scenes.local_search.stage import candidate_moves, caption_of
from queens_render.scenes.steps.scene import SHORTEST_MOVING_SHOT, ClipScene
from queens_render.scenes.steps.view import SearchShot, SearchView
from queens_render.timeline.local_search import MOVES, LocalSearchRun

_SLIDE_SECONDS = 0.5
_SLIDE_SHARE = 0.8  # of a move that passes by with no caption of its own
_LOOP_ENDING = 0.3  # of its time
_GIF_FRAME = 0.08  # seconds
_GLANCE = 0.8  # seconds to take in a board, beside its caption; and for a move that passes by
_FAST_FORWARD_SECONDS = 2.5  # at least
_EXPLAINED_SHARE = 0.6  # of a film, if not every move can be explained
_MOST_EXPLAINED = 200  # moves
_NEW_LOW_WEIGHT = 5  # a board with fewer conflicts than any before lasts this many times longer
_ORDER = ("placed", "numbers", "step", "result")  # of the views of one step

_ViewOrMoves = (
    SearchView | range
)  # a view with its own caption, or the indices of moves that pass by


def direct_local_search(scene: ClipScene, local_run: LocalSearchRun, pace: Pace) -> ClipScene:
    def direct(limit: TimeLimit) -> list[SearchShot]:
        return _LocalDirector(scene, local_run, pace.hold or 0, limit).shots()

    def tell(profile: Timed) -> list[SearchShot]:
        return fit_duration(direct, profile, pace.duration, pace.hold, held=2)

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


class _LocalDirector:
    """Chooses and times the shots of the story.

    It begins with the first and the last board, and explains each further view that still fits.
    """

    def __init__(
        self, scene: ClipScene, local_run: LocalSearchRun, hold: float, limit: TimeLimit
    ) -> None:
        clip = scene.clip
        self._local_run = local_run
        self._words = scene.words
        self._limit = limit
        self._profile = limit.profile
        self._hold = hold
        self._steps = clip.steps
        last = clip.final.step
        is_given_up = last and local_run.pairs[last] and not local_run.following(last)
        self._ends = (
            SearchView(min(clip.first, last)),
            SearchView(last, "result" if is_given_up else "step"),
        )
        # A step that moves nothing has the next one's board, so it need not be seen.
        self._eventful = [s for s in clip.steps if local_run.following(s) in (*MOVES, "restart")]
        self._reading = cache(self._reading_ticks)

    def shots(self) -> list[SearchShot]:
        if self._limit.is_short and (loop := self._loop()):
            return loop
        views = self._choose_views()
        if not self._fits(views):
            return list(map(Shot, self._ends, apportion(self._limit.ticks, [1, 1])))
        parts = self._parts(views)
        minimums = list(map(self._minimum, parts))
        wanted = [
            ticks / 8 if isinstance(part, SearchView) else len(part) * self._profile.ticks(_GLANCE)
            for part, ticks in zip(parts, minimums, strict=True)
        ]
        total = self._limit.length(sum(minimums) + ceil(sum(wanted)))
        lengths = allocate(minimums, wanted, total)
        steps = [1 if isinstance(part, SearchView) else len(part) for part in parts]
        counts = frame_counts(steps, lengths, self._profile)
        shots: list[SearchShot] = []
        for part, ticks, frames in zip(parts, lengths, counts, strict=True):
            if isinstance(part, SearchView):
                shots.append(Shot(part, ticks))
            else:
                moves = self._eventful[part.start : part.stop]
                shots += self._fast_forward(moves, ticks, frames, self._words.say("climb_on"))
        return shots

    def _loop(self) -> list[SearchShot]:
        """Show all moves under one caption, and then how the run ends; or nothing, without room."""
        limit = self._limit
        profile = self._profile
        words = self._words
        first, last = self._ends
        moves = [step for step in self._eventful if step < last.step]
        held = profile.ticks(self._hold)
        ticks = int(_LOOP_ENDING * limit.ticks)
        ending = caption_of(self._local_run, SearchView(last.step), words)
        if words.reading_seconds(ending.text) * profile.rate > ticks:
            is_solved = not self._local_run.pairs[last.step]
            brief = words.say("solution", number=1) if is_solved else words.say("climb_failed")
            ending = ending._replace(text=brief)
        ticks = ceil(max(words.reading_seconds(ending.text), 2 * GLIMPSE) * profile.rate) + held
        goal = Caption(words.say("climb_opening"), "opening")
        opening = Shot(
            first._replace(show="queens_only") if first.step else first,
            ceil(GLIMPSE * profile.rate / 2) + held,
            goal,
        )
        moving = limit.ticks - opening.ticks - ticks
        has_time = opening.ticks + moving >= words.reading_seconds(goal.text) * profile.rate
        if not (moves and has_time and limit.has_frames_for(2)):
            return []
        [frames] = frame_counts([len(moves)], [moving], profile, reserved=2)
        middle = self._fast_forward(moves, moving, frames, goal.text)
        return [opening, *middle, Shot(SearchView(last.step), ticks, ending)]

    def _choose_views(self) -> set[SearchView]:
        """Pick the views that get their own caption: turning points, then moves from the first."""
        views = set(self._ends)
        for view in self._turning_points():
            if self._fits(views | {view}):
                views.add(view)
        early = list(map(SearchView, self._eventful[:_MOST_EXPLAINED]))
        if self._fits(views.union(early)):
            return views.union(early)
        for view in early:
            if not self._fits(views | {view}, _EXPLAINED_SHARE):
                break
            views.add(view)
        return views

    def _turning_points(self) -> Iterator[SearchView]:
        """Yield the views that matter most, the most important first."""
        local_run = self._local_run

        def first(*changes: str) -> list[int]:
            return next(([s] for s in self._steps if local_run.following(s) in changes), [])

        yield SearchView(self._ends[1].step)  # why it is stuck
        for step in first(*MOVES):
            yield SearchView(step)
            # A clip that begins later takes the numbers as explained already.
            if self._steps.start == 1 and candidate_moves(local_run, step).numbers:
                yield SearchView(step, "numbers")
        for step in first("restart"):
            yield SearchView(step)
            if step + 1 in self._steps and local_run.pairs[step + 1]:
                yield SearchView(step + 1, "placed")
        yield from map(SearchView, [*first("level"), *self._eventful[-1:], *first("worse")])
        yield from map(SearchView, first("stay"))

    def _parts(self, views: set[SearchView]) -> list[_ViewOrMoves]:
        """Put the views in order, with the moves that lie between them."""
        ordered = sorted(views, key=lambda view: (view.step, _ORDER.index(view.show)))
        parts: list[_ViewOrMoves] = [ordered[0]]
        for before, after in pairwise(ordered):
            has_moved = before.show == "step"
            first_unseen = before.step + 1 if has_moved else before.step
            begin = bisect_left(self._eventful, first_unseen)
            if between := range(begin, bisect_left(self._eventful, after.step)):
                parts.append(between)
            parts.append(after)
        return parts

    def _reading_ticks(self, view: SearchView) -> int:
        text = caption_of(self._local_run, view, self._words).text
        seconds = self._words.reading_seconds(text)
        if view.show != "step" or self._local_run.following(view.step) != "stay":
            seconds += _GLANCE
        return self._profile.ticks(seconds + (self._hold if view in self._ends else 0))

    def _minimum(self, part: _ViewOrMoves) -> int:
        """The fewest ticks that a part may last."""
        if isinstance(part, SearchView):
            return max(self._reading(part), self._profile.shortest)
        return max(self._profile.ticks(_FAST_FORWARD_SECONDS), self._profile.shortest)

    def _fits(self, views: set[SearchView], share: float = 1.0) -> bool:
        parts = self._parts(views)
        still = sum(self._minimum(part) for part in parts if isinstance(part, SearchView))
        moving = self._limit.moving_ticks(
            sum(len(part) for part in parts if isinstance(part, range))
        )
        has_time = still + moving <= self._limit.ticks
        return has_time and self._limit.fits(list(map(self._minimum, parts)), share)

    def _fast_forward(
        self, steps: list[int], ticks: int, frames: int, text: str
    ) -> Iterator[SearchShot]:
        """Show steps under one caption. Those that reach a new low are kept, and last longer."""
        local_run = self._local_run
        profile = self._profile
        lows = [steps[0]]
        for step in steps:
            if local_run.pairs[step] < local_run.pairs[lows[-1]]:
                lows.append(step)
        shown = steps
        if frames < len(steps):
            kept = pick_evenly(lows, frames)
            shown = sorted({*kept, *pick_evenly(steps, frames - len(kept))})
        weights = [_NEW_LOW_WEIGHT if step in lows[1:] else 1 for step in shown]
        lengths = allocate([profile.shortest] * len(shown), weights, ticks)
        is_fast = ticks < _GLANCE / 2 * profile.rate * len(steps)
        caption = Caption(text, "fast" if is_fast else "opening")
        for step, length in zip(shown, lengths, strict=True):
            view = SearchView(step, "queens_only" if is_fast else "step", is_fast=is_fast)
            yield Shot(view, length, caption)
