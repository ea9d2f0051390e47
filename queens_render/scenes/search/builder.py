"""Builds the scene of one search from the options, as a film, a deck, a still or a table."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from queens_render.errors import InputError, Message, warn
from queens_render.film.pacing import SampledStep, StepRange, page_shots, steady_shots
from queens_render.film.profile import OutputProfile, Paged, Single, Timed
from queens_render.film.scene import Cue, Scene, Shot
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.position import Position
from queens_render.scenes.builder import SceneBuilder
from queens_render.scenes.local_search.scene import LocalSearchScene
from queens_render.scenes.local_search.stage import LocalSearchStage
from queens_render.scenes.search.scene import SearchScene
from queens_render.scenes.search.stage import SearchStage
from queens_render.scenes.search.view import SearchShot, SearchView, view_of
from queens_render.timeline.clip import Clip, clip_of


class SearchBuilder(SceneBuilder):
    """Builds a `SearchScene`, or a `LocalSearchScene` if the trace is of a local search."""

    def scene(self, profile: OutputProfile) -> Scene[SearchView]:
        """Build the scene, without our code and the stack if it ends in a solver's mistake."""
        options = self.options
        if not ((options.by_line or "stack" in options.asked_panels) and self._ends_in_a_mistake()):
            return super().scene(profile)
        if not options.by_line:  # a still listing suits any trace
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

    def film(self, profile: Timed) -> SearchScene:
        options = self.options
        scene = self.scene_of_shots([], self.clip, profile)
        shots: Iterable[SearchShot]
        if options.speed:
            view = partial(view_of, self.clip)
            shots = steady_shots(self._step_range, profile, options.speed, options.hold, view)
        else:
            shots = scene.story(profile)
        scene = replace(scene, shots=shots, motion=partial(scene.add_motion, profile))
        return replace(scene, chapters=_LazyCues(partial(scene.film_chapters, profile)))

    def deck(self, profile: Paged) -> SearchScene:
        shots = page_shots(self._step_range, profile.budget, partial(view_of, self.clip))
        scene = self.scene_of_shots(shots, self.clip, profile)
        return replace(scene, chapters=_LazyCues(scene.deck_chapters))

    def picture(self, profile: Single) -> SearchScene:
        options = self.options
        at = options.at or self._default_moment()
        step = clip_of(self.timeline, until=at).last
        until = options.until if "until" in options.named else at
        clip = clip_of(self.timeline, options.start, until)
        if not clip.first <= step <= clip.last:
            raise InputError(
                Message(
                    "{option.at:{at}} lies outside {option.start} and {option.until}. "
                    "Change one of them.",
                    at=at,
                )
            )
        return self.scene_of_shots([Shot(view_of(clip, SampledStep(step)))], clip, profile)

    def _default_moment(self) -> Moment:
        """The mistake if one is to be shown, or the first solution, or else the end."""
        options = self.options
        if options.show_mistakes and self.timeline.find(options.until).kind == "mistake":
            return options.until
        first = next(self.timeline.solutions(options.start, options.until), None)
        return Moment("solution", first.solutions) if first else options.until

    def table(self, profile: OutputProfile) -> SearchScene:
        return self.scene_of_shots([], self.clip, profile)

    def scene_of_shots(
        self, shots: list[SearchShot], clip: Clip, profile: OutputProfile
    ) -> SearchScene:
        """Build a scene of just these shots of a clip."""
        options = self.options
        if run := clip.local_run:
            local_stage = LocalSearchStage(clip, run, options, profile.surface)
            return LocalSearchScene(
                shots, local_stage, clip=clip, options=options, profile=profile, local_run=run
            )
        stage = SearchStage(clip, options, profile.surface)
        return SearchScene(shots, stage, clip=clip, options=options, profile=profile)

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


@dataclass(frozen=True)
class _LazyCues:
    """Cues that are worked out each time they are read, and never if no format reads them."""

    make: Callable[[], Iterator[Cue]]

    def __iter__(self) -> Iterator[Cue]:
        return self.make()
