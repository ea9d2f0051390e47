"""A clip of one search, as a film, a deck, a still or a table."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from queens_render.errors import InputError, Message, warn
from queens_render.film.pacing import SampledStep, StepRange, paged, steady
from queens_render.film.profile import OutputProfile, Paged, Single, Timed
from queens_render.film.scene import FINALE, OPENING, Cue, Halt, OnDemand, Scene, Shot, Tally
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.position import Position
from queens_render.reporting import watcher
from queens_render.scenes.builder import SceneBuilder
from queens_render.scenes.local_search.director import LocalSearchDirector
from queens_render.scenes.search.director import Director, chapter_cues, subtitle_cues
from queens_render.scenes.search.view import SearchShot, SearchView, view_of
from queens_render.timeline.clip import Clip, clip_of
from queens_render.words import Words


def halt(shots: Sequence[SearchShot], place: int) -> Halt[SearchView]:
    """Parts the shots at the opening, the finale or a step."""
    if place == OPENING:  # words are about what is to come, not about the goal
        first = shots[0]
        start = first._replace(subject=first.subject._replace(show="step"))
        return Halt([], _at_rest(start), shots[1:])
    if place == FINALE:
        index = len(shots) - 1
        own = list(shots[-1:])
    else:
        index = bisect_left(shots, place, key=lambda shot: shot.subject.step)
        own = list(takewhile(lambda shot: _tells(shot.subject, place), shots[index:]))
    collects = index > 0 and shots[index - 1].subject.collects
    held = own[-1] if own else Shot(SearchView(place, collects=collects))
    # The walk through the step's lines stays; its own caption gives way.
    walk = own if held.subject.line else own[:-1]
    after = shots[index + len(own) :]
    is_last = all(shot.subject.step == place for shot in after)
    return Halt([*shots[:index], *walk], _at_rest(held), after, is_last)


def _tells(view: SearchView, step: int) -> bool:
    return view.step == step and view.is_told


def _at_rest(shot: SearchShot) -> SearchShot:
    """Ends any fast-forward, and gives a step its own caption in place of its passage's."""
    view = shot.subject
    show = "close" if view.is_over else view.show
    caption = None if show == "step" else shot.caption
    return shot._replace(subject=view._replace(show=show, is_fast=False), caption=caption)


_HEADER = ("step", "action", "square", "attacker", "queens", "attempts", "backtracks", "solutions")


def step_rows(clip: Clip, words: Words) -> Iterator[Sequence[object]]:
    yield _HEADER
    for at in map(clip.at, watcher.get().track(clip.steps, len(clip.steps), "Steps")):
        attack = at.attack()
        yield (
            at.step,
            at.kind,
            words.square(at.square) if at.square else "",
            words.square(attack.by) if attack else "",
            " ".join(map(words.square, sorted(at.queens))),
            at.attempts,
            at.backtracks,
            at.solutions,
        )


class SearchBuilder(SceneBuilder):
    def scene(self, profile: OutputProfile) -> Scene[SearchView]:
        """Leaves out what follows a correct solver beside a mistake, which it could never make."""
        options = self.options
        if not ((options.walks or "stack" in options.asked_panels) and self._ends_in_a_mistake()):
            return super().scene(profile)
        if not options.walks:  # a still listing suits any trace
            warn("The stack is left out: it cannot follow this trace's mistake.")
            kept = tuple(name for name in options.panels or () if name != "stack")
            return replace(self, options=replace(options, panels=kept)).scene(profile)
        warn("The code and the stack are left out: our listing cannot make this trace's mistake.")
        panels = options.panels and tuple(p for p in options.panels if p not in ("code", "stack"))
        options = replace(options, code=None, panels=panels, notation=self.words.notation)
        return replace(self, options=options).scene(profile)

    def _ends_in_a_mistake(self) -> bool:
        options = self.options
        end = options.until if "until" in options.named else options.at or END
        return options.show_mistakes and self.timeline.find(end).kind == "mistake"

    def film(self, profile: Timed) -> Scene[SearchView]:
        clip = self.clip
        options = self.options
        telling = self._director(clip)
        stage = telling.stage(profile.surface)
        shots: Iterable[SearchShot]
        if options.speed:
            shots = steady(self._step_range, profile, options.speed, options.hold, self._view)
        else:
            shots = telling.story(profile)
        return Scene(
            shots,
            stage,
            motion=partial(telling.moving, profile),
            halt=halt,
            subtitler=partial(subtitle_cues, telling, stage, profile),
            chapters=OnDemand(lambda: chapter_cues(clip, shots, profile, self.words)),
            count=partial(_count_steps, clip, profile),
        )

    def deck(self, profile: Paged) -> Scene[SearchView]:
        shots = paged(self._step_range, profile.budget, self._view)
        chapters = OnDemand(partial(self._solution_pages, shots))
        return replace(self.showing(shots, self.clip, profile), chapters=chapters)

    def picture(self, profile: Single) -> Scene[SearchView]:
        options = self.options
        at = options.at or self._usual_moment()
        picture = clip_of(self.timeline, until=at).last
        until = options.until if "until" in options.named else at
        clip = clip_of(self.timeline, options.start, until)
        if not clip.first <= picture <= clip.last:
            raise InputError(
                Message(
                    "{option.at:{at}} lies outside {option.start} and {option.until}. "
                    "Change one of them.",
                    at=at,
                )
            )
        return self.showing([Shot(view_of(clip, SampledStep(picture)))], clip, profile)

    def table(self, profile: OutputProfile) -> Scene[SearchView]:
        steps = len(self.clip.steps)
        return replace(
            self.showing([], self.clip, profile),
            rows=OnDemand(lambda: step_rows(self.clip, self.words)),
            count=lambda _: Tally(frames=steps, steps=steps, shown=steps, searches=1),
        )

    def showing(
        self, shots: list[SearchShot], clip: Clip, profile: OutputProfile
    ) -> Scene[SearchView]:
        """A scene of just those shots."""
        stage = self._director(clip).stage(profile.surface)
        return Scene(shots, stage, count=partial(_count_steps, clip, profile))

    def _director(self, clip: Clip) -> Director:
        if clip.local_run:
            return LocalSearchDirector(clip, self.options, self.words, clip.local_run)
        return Director(clip, self.options, self.words)

    def place_of(self, moment: Moment) -> tuple[int, Position]:
        if moment in (START, END):
            return super().place_of(moment)
        at = self.timeline.find(moment)
        if not self.clip.first <= at.step <= self.clip.final.step:
            raise InputError(f"{moment} lies outside from and until. Change one of them.")
        return at.step, at

    def least_seconds(self) -> float:
        speed = self.options.speed
        return self._step_range.seconds(speed, self.options.hold or 0) if speed else 0

    @property
    def _step_range(self) -> StepRange:
        return StepRange(self.clip.first, self.clip.last, self.clip.solutions)

    def _solution_pages(self, shots: Iterable[SearchShot]) -> Iterator[Cue]:
        for page, shot in enumerate(shots):
            if shot.subject.is_told and (at := self.clip.at(shot.subject.step)).kind == "solution":
                number = self.words.number(at.solutions)
                yield Cue(page, page + 1, self.words.say("solution", number=number))

    def _view(self, sample: SampledStep) -> SearchView:
        return view_of(self.clip, sample)

    def _usual_moment(self) -> Moment:
        """The mistake if one is to be shown, or the first solution, or else the end."""
        options = self.options
        if options.show_mistakes and self.timeline.find(options.until).kind == "mistake":
            return options.until
        first = next(self.timeline.solutions(options.start, options.until), None)
        return Moment("solution", first.solutions) if first else options.until


def _count_steps(clip: Clip, profile: OutputProfile, shots: Iterable[SearchShot]) -> Tally:
    """Counts the frames, and how many of the clip's steps and solutions they show."""
    steps = clip.steps
    frames = 0
    ticks = 0
    shown = 0
    blurred = 0
    solved = 0
    previous = None
    collects = False
    for shot in shots:
        view = shot.subject
        frames += 1
        ticks += shot.ticks
        collects = collects or view.collects
        if view.step != previous and view.step in steps:
            shown += 1
            blurred += view.is_blurred
            if profile.budget and view.show == "step":  # only a budget must own up to them
                solved += clip.at(view.step).kind == "solution"
        previous = view.step
    found = len(clip.solutions)
    return Tally(
        frames=frames,
        ticks=ticks,
        steps=len(steps),
        shown=shown,
        blurred=blurred,
        solutions=found,
        solutions_shown=found if collects else solved,
        searches=1,
    )
