"""How a local search is told."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from math import ceil

from queens_render.draw.panels import Caption
from queens_render.film.pacing import (
    fit_duration,
    frame_counts,
    most_frames,
    shares,
    split_if_long,
    spread,
)
from queens_render.film.profile import Surface, Timed
from queens_render.film.scene import Shot
from queens_render.scenes.local_search.stage import (
    LocalSearchStage,
    board_step,
    candidate_moves,
    caption_of,
)
from queens_render.scenes.search.director import Director
from queens_render.scenes.search.view import SearchShot, SearchView
from queens_render.timeline.clip import Clip
from queens_render.timeline.local_search import MOVES, LocalSearchRun
from queens_render.words import Words

_SECONDS = 0.5
_LEAST_STAY = 0.4  # seconds that a step must have, to slide at all
_GIF_FRAME = 0.08  # seconds


def sliding(
    local_run: LocalSearchRun, profile: Timed, shots: Iterable[SearchShot]
) -> Iterator[SearchShot]:
    """Ends each step with its move, if it has the time and the next picture shows the result."""
    frame = 1 if profile.is_video else max(profile.shortest, profile.ticks(_GIF_FRAME))
    for shot, following in pairwise(chain(shots, [None])):
        assert shot
        step = shot.subject.step
        frames = 0
        if (
            following
            and shot.ticks >= _LEAST_STAY * profile.rate
            and not shot.subject.is_blurred
            and following.subject.step > step
            and local_run.following(step) in MOVES
            and local_run.queens(following.subject.step) == local_run.queens(step + 1)
        ):
            frames = min(profile.ticks(_SECONDS), shot.ticks // 2) // frame
        yield shot._replace(ticks=shot.ticks - frames * frame)
        for index in range(frames):
            yield shot._replace(ticks=frame, fraction=(index + 1) / (frames + 1))


_ORDER = ("placed", "numbers", "step", "result")  # of the pictures of one step
_STYLE = 0.8  # seconds to take in a board, beside its caption; and for a move that passes by
_BRIDGE = 2.5  # seconds at least, for the moves between two that are told
_TOLD_SHARE = 0.6  # of a film, if not every move can be told
_MOST_TOLD = 200
_PROGRESS = 5  # a new low stays this many times longer than another move

Part = SearchView | range  # a picture that is told, or the indices of eventful steps that pass by


def story(
    clip: Clip,
    local_run: LocalSearchRun,
    profile: Timed,
    words: Words,
    duration: float | None,
    hold: float | None,
) -> list[SearchShot]:
    def tell(profile: Timed, total: int, is_exact: bool) -> list[SearchShot]:
        shots = _Plan(clip, local_run, words, profile, total, hold or 0).shots(is_exact)
        return [part for shot in shots for part in split_if_long(shot, profile)]

    return fit_duration(tell, profile, duration, hold, held=2)


class _Plan:
    """Starts from the opening and the end, and tells each further picture that still fits."""

    def __init__(
        self,
        clip: Clip,
        local_run: LocalSearchRun,
        words: Words,
        profile: Timed,
        total: int,
        hold: float,
    ) -> None:
        self._local_run = local_run
        self._words = words
        self._profile = profile
        self._total = total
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

    def _turning_points(self) -> Iterator[SearchView]:
        """The pictures that matter most, in that order."""
        local_run = self._local_run

        def first(*changes: str) -> list[int]:
            return next(([s] for s in self._steps if local_run.following(s) in changes), [])

        yield SearchView(self._ends[1].step)  # why it is stuck
        for step in first(*MOVES):
            yield SearchView(step)
            if (
                self._steps.start == 1 and candidate_moves(local_run, step).numbers
            ):  # a sequel needs no key
                yield SearchView(step, "numbers")
        for step in first("restart"):
            yield SearchView(step)
            if step + 1 in self._steps and local_run.pairs[step + 1]:
                yield SearchView(step + 1, "placed")
        yield from map(SearchView, [*first("level"), *self._eventful[-1:], *first("worse")])
        yield from map(SearchView, first("stay"))

    def _parts(self, told: set[SearchView]) -> list[Part]:
        ordered = sorted(told, key=lambda view: (view.step, _ORDER.index(view.show)))
        parts: list[Part] = [ordered[0]]
        for before, after in pairwise(ordered):
            has_moved = before.show == "step"
            first_untold = before.step + 1 if has_moved else before.step
            begin = bisect_left(self._eventful, first_untold)
            if between := range(begin, bisect_left(self._eventful, after.step)):
                parts.append(between)
            parts.append(after)
        return parts

    def _reading_ticks(self, view: SearchView) -> int:
        text = caption_of(self._local_run, view, self._words).text
        seconds = self._words.reading_seconds(text)
        if view.show != "step" or self._local_run.following(view.step) != "stay":
            seconds += _STYLE
        return self._profile.ticks(seconds + (self._hold if view in self._ends else 0))

    def _least(self, part: Part) -> int:
        ticks = (
            self._reading(part) if isinstance(part, SearchView) else self._profile.ticks(_BRIDGE)
        )
        return max(ticks, self._profile.shortest)

    def _fits(self, told: set[SearchView], share: float = 1.0) -> bool:
        parts = self._parts(told)
        has_frames = len(parts) <= most_frames(self._profile, self._total)
        return has_frames and sum(map(self._least, parts)) <= share * self._total

    def _chosen(self) -> set[SearchView]:
        told = set(self._ends)
        for view in self._turning_points():
            if self._fits(told | {view}):
                told.add(view)
        early = list(map(SearchView, self._eventful[:_MOST_TOLD]))
        if self._fits(told.union(early)):
            return told.union(early)
        for view in early:
            if not self._fits(told | {view}, _TOLD_SHARE):
                break
            told.add(view)
        return told

    def shots(self, is_exact: bool) -> list[SearchShot]:
        told = self._chosen()
        total = self._total
        if not self._fits(told):
            return list(map(Shot, self._ends, shares(total, [1, 1])))
        parts = self._parts(told)
        least = list(map(self._least, parts))
        wanted = [
            ticks / 8 if isinstance(part, SearchView) else len(part) * self._profile.ticks(_STYLE)
            for part, ticks in zip(parts, least, strict=True)
        ]
        if not is_exact:
            total = min(total, sum(least) + ceil(sum(wanted)))
        stays = [a + b for a, b in zip(least, shares(total - sum(least), wanted), strict=True)]
        steps = [1 if isinstance(part, SearchView) else len(part) for part in parts]
        shots: list[SearchShot] = []
        counts = frame_counts(steps, stays, self._profile)
        for part, ticks, frames in zip(parts, stays, counts, strict=True):
            if isinstance(part, SearchView):
                shots.append(Shot(part, ticks))
            else:
                shots += self._passing([self._eventful[index] for index in part], ticks, frames)
        return shots

    def _passing(self, steps: list[int], ticks: int, frames: int) -> Iterator[SearchShot]:
        """Shows steps under one caption. Those that reach a new low come first, and stay longer."""
        local_run = self._local_run
        profile = self._profile
        lows = [steps[0]]
        for step in steps:
            if local_run.pairs[step] < local_run.pairs[lows[-1]]:
                lows.append(step)
        shown = steps
        if frames < len(steps):
            kept = spread(lows, frames)
            shown = sorted({*kept, *spread(steps, frames - len(kept))})
        weights = [_PROGRESS if step in lows[1:] else 1 for step in shown]
        spare = shares(ticks - profile.shortest * len(shown), weights)
        is_fast = ticks < _STYLE / 2 * profile.rate * len(steps)
        caption = Caption(self._words.say("climb_on"), "fast" if is_fast else "opening")
        for step, extra in zip(shown, spare, strict=True):
            view = SearchView(step, "rush" if is_fast else "step", is_fast=is_fast)
            yield Shot(view, profile.shortest + extra, caption)


@dataclass(frozen=True)
class LocalSearchDirector(Director):
    local_run: LocalSearchRun

    def stage(self, surface: Surface) -> LocalSearchStage:
        return LocalSearchStage(self.clip, self.local_run, self.options, surface)

    def story(self, profile: Timed) -> list[SearchShot]:
        options = self.options
        return story(self.clip, self.local_run, profile, self.words, options.duration, options.hold)

    def moving(self, profile: Timed, shots: Iterable[SearchShot]) -> Iterable[SearchShot]:
        """Queens slide, unless a budget has no frames to spare."""
        return shots if profile.budget else sliding(self.local_run, profile, shots)

    def summary(self, view: SearchView) -> str:
        step = board_step(self.local_run, view.step)
        number = self.words.number(step)
        return self.words.say("climb_at", number=number, pairs=self.local_run.pairs[step])
