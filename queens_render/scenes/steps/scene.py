"""The scene of a clip: its pages or steady steps, pauses, subtitles, chapters and counts."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, pairwise, takewhile
from math import ceil
from typing import Self

from queens_render.film.pacing import Pace, StepRange, page_shots, steady_shots
from queens_render.film.profile import OutputProfile, Paged, Tabled, Timed
from queens_render.film.scene import FINALE, OPENING, Counts, Cue, Pause, Scene, Shot, total_ticks
from queens_render.reporting import watcher
from queens_render.scenes.steps.stage import ClipStage
from queens_render.scenes.steps.view import SearchShot, SearchView, shown_position, view_of
from queens_render.timeline.clip import Clip
from queens_render.words import Words

SHORTEST_MOVING_SHOT = 0.4  # seconds that a shot must have, for its queen to move at all
_SHORTEST_CUE = 0.15  # seconds
_MERGED_CUE = 2.5  # seconds
_SHORTEST_CHAPTER = 10  # seconds, as YouTube is reported to require
_MOST_CHAPTERS = 255  # all that an MP4's chapter list holds
_HEADER = ("step", "action", "square", "attacker", "queens", "attempts", "backtracks", "solutions")


@dataclass(frozen=True, eq=False, kw_only=True)
class ClipScene(Scene[SearchView]):
    """Shows a clip step by step."""

    runs_by_itself = True

    stage: ClipStage
    clip: Clip
    profile: OutputProfile

    @property
    def words(self) -> Words:
        return self.stage.style.words

    def directed(
        self,
        pace: Pace,
        story: Callable[[Timed], list[SearchShot]],
        motion: Callable[[Timed, Iterable[SearchShot]], Iterable[SearchShot]],
    ) -> Self:
        """The scene with the shots and chapters of its whole clip. A table needs none.

        A film tells the `story`, unless the pace is steady. `motion` leads from shot to shot.
        """
        profile = self.profile
        steps = step_range(self.clip)
        view = partial(view_of, self.clip)
        if isinstance(profile, Paged):
            deck = replace(self, shots=page_shots(steps, profile.budget, view))
            return replace(deck, chapters=_LazyCues(deck.deck_chapters))
        if not isinstance(profile, Timed):
            return self
        speed, _, hold = pace
        shots = steady_shots(steps, profile, speed, hold, view) if speed else story(profile)
        film = replace(self, shots=shots, motion=partial(motion, profile))
        return replace(film, chapters=_LazyCues(partial(film.film_chapters, profile)))

    def pause_at(self, shots: Sequence[SearchShot], place: int) -> Pause[SearchView]:
        """Split the shots at the opening, the finale or a step, even one that they skip."""
        if place == OPENING:  # narration is about what is to come, so the goal is not shown
            first = shots[0]
            start = first._replace(subject=first.subject._replace(show="step"))
            return Pause([], _freeze(start), shots[1:])

        def shows_the_step(shot: SearchShot) -> bool:
            return shot.subject.step == place and shot.subject.shows_event

        if place == FINALE:
            index = len(shots) - 1
            own = list(shots[-1:])
        else:
            index = bisect_left(shots, place, key=lambda shot: shot.subject.step)
            own = list(takewhile(shows_the_step, shots[index:]))
        held = own[-1] if own else Shot(SearchView(place))
        # The step's lines of code still play; its own caption gives way to the narration.
        lines = own if held.subject.line else own[:-1]
        after = shots[index + len(own) :]
        is_last = all(shot.subject.step == place for shot in after)
        return Pause([*shots[:index], *lines], _freeze(held), after, is_last)

    def _caption_cues(self, shots: Iterable[SearchShot]) -> Iterator[Cue]:
        """Yield a cue for each caption. Steady steps that pass too quickly share running totals."""
        assert isinstance(self.profile, Timed)  # only a film has subtitles
        time = 0
        shortest = _SHORTEST_CUE * self.profile.rate
        merged = _MERGED_CUE * self.profile.rate

        def group_of(shot: SearchShot) -> str | bool:
            """The story's caption if there is one, or else whether the step is too quick."""
            if shot.caption:
                return shot.caption.text
            return shot.subject.is_fast or shot.ticks < shortest

        def progress(begin: int, shot: SearchShot) -> Cue:
            return Cue(begin, time, self.stage.progress_text(shot.subject))

        for group, run in groupby(shots, group_of):
            pending = None
            begin = time
            for shot in run:
                time += shot.ticks
                if group is False:
                    yield Cue(time - shot.ticks, time, self.stage.caption(shot).text)
                elif group is True and time - begin >= merged:
                    yield from [pending] if pending else []
                    pending = progress(begin, shot)
                    begin = time
            if group is True:  # a remainder joins the cue before it
                yield progress(pending.begin if pending else begin, shot)
            elif group:
                yield Cue(begin, time, group)

    def film_chapters(self, profile: Timed) -> Iterator[Cue]:
        """Yield a chapter from each solution on, grouping neighbours until each is long enough."""
        clip = self.clip
        end = total_ticks(self.shots)
        least = max(ceil(_SHORTEST_CHAPTER * profile.rate), end // _MOST_CHAPTERS + 1)
        if end < least:
            return
        found = clip.solutions_before
        starts = [(0, found)]  # a time, and how many solutions lie before it
        time = 0
        for shot in self.shots:
            before = found
            found = clip.at(shot.subject.step).solutions
            if found > before and starts[-1][0] + least <= time <= end - least:
                starts.append((time, before))
            time += shot.ticks
        for (begin, before), (finish, through) in pairwise([*starts, (end, clip.final.solutions)]):
            yield Cue(begin, finish, self._chapter_title(before + 1, through))

    def deck_chapters(self) -> Iterator[Cue]:
        """Yield a chapter for each page that shows a solution."""
        for page, shot in enumerate(self.shots):
            if (
                shot.subject.shows_event
                and (at := self.clip.at(shot.subject.step)).kind == "solution"
            ):
                yield Cue(page, page + 1, self._chapter_title(at.solutions, at.solutions))

    def _chapter_title(self, first: int, last: int) -> str:
        """Name the chapter that holds the solutions numbered from `first` to `last`, if any."""
        return (
            self.words.solution_numbers(first, last) if first <= last else self.words.say("search")
        )

    @property
    def rows(self) -> Iterator[Sequence[object]]:
        """A row for each step of the clip, under a header."""
        steps = self.clip.steps
        name = self.words.square
        yield _HEADER
        for at in map(self.clip.at, watcher.get().track(steps, len(steps), "Steps")):
            attack = at.attack()
            yield (
                at.step,
                at.kind,
                name(at.square) if at.square else "",
                name(attack.by) if attack else "",
                " ".join(map(name, self.clip.axis.sorted(at.queens))),
                at.attempts,
                at.backtracks,
                at.solutions,
            )

    @cached_property
    def counts(self) -> Counts:
        """The frames, and how many of the clip's steps and solutions they show."""
        if self.is_narrated:  # a lecture's summary does not count steps
            return super().counts
        steps = self.clip.steps
        if isinstance(self.profile, Tabled):
            return Counts(frames=len(steps), steps=len(steps), shown=len(steps), searches=1)
        budget = self.profile.budget  # only with a budget are missing solutions reported
        frames = 0
        ticks = 0
        shown = 0
        blurred = 0
        solved = set(self.stage.collected() if budget else ())
        previous = None
        for shot in self.shots_with_motion():
            view = shot.subject
            frames += 1
            ticks += shot.ticks
            if view.step != previous and view.step in steps:
                shown += 1
                blurred += view.is_blurred
            if budget and view.show in ("step", "other_board"):
                at = shown_position(self.clip, shot)
                if at.kind == "solution" and at.step in steps:
                    solved.add(at.step)
            previous = view.step
        return Counts(
            frames=frames,
            ticks=ticks,
            steps=len(steps),
            shown=shown,
            blurred=blurred,
            solutions=len(self.clip.solutions),
            solutions_shown=len(solved),
            searches=1,
        )


def step_range(clip: Clip) -> StepRange:
    return StepRange(clip.first, clip.last, clip.solutions)


@dataclass(frozen=True)
class _LazyCues:
    """Cues that are worked out each time they are read, and never if no format reads them."""

    make: Callable[[], Iterator[Cue]]

    def __iter__(self) -> Iterator[Cue]:
        return self.make()


def _freeze(shot: SearchShot) -> SearchShot:
    """End any fast-forward, and give a step its own caption in place of its passage's."""
    view = shot.subject
    show = "close" if view.is_over else view.show
    caption = None if show == "step" else shot.caption
    return shot._replace(subject=view._replace(show=show, is_fast=False), caption=caption)
