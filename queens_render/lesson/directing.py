"""From a script to scenes: each is directed once, and then fitted to its words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any

from queens_render.draw.sprites import Size
from queens_render.errors import InputError, option_context, warn
from queens_render.film.effects import (
    logo_error_context,
    place_logo,
    with_description,
    with_logo,
    with_outlines,
    with_transition,
)
from queens_render.film.movie import LectureMovie, Link, Movie
from queens_render.film.narration import Narration, narrate
from queens_render.film.notes import as_pages
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import OPENING, Phrase, Scene, total_ticks
from queens_render.lesson.script import Script, script_location
from queens_render.lesson.script_scene import ScriptScene, Speech
from queens_render.lesson.speech import SoundSources, time_phrases
from queens_render.options import taken_by
from queens_render.options.values import MAX_SECONDS
from queens_render.puzzle.board import Axis
from queens_render.puzzle.position import Position
from queens_render.reporting import watcher
from queens_render.scene_kinds import SCENES
from queens_render.scenes.steps.scene import step_range
from queens_render.styles import wide_style
from queens_render.words import LANGUAGES

_LEAST_RUN = 3  # seconds
_CAPTION_SECONDS = 2  # that a search would have spent at a moment, had it no words there
_TOO_LONG = (
    "The lecture would pass the limit of 4 hours. "
    "Split it, lower 'duration' or 'hold', or raise 'speed'."
)


@dataclass(frozen=True)
class Lecture:
    """A script with its sounds, as the source of a movie."""

    script: Script
    sounds: SoundSources
    links: Sequence[Link] = ()
    _scenes: dict[OutputProfile, list[Scene[Any]]] = field(default_factory=dict)

    def movie(self, profile: OutputProfile, size: Size | None) -> Movie:
        """Its movie, whose scenes are made once for all the outputs of one profile."""
        if size != self.script.options.size:
            return self._resized(size).movie(profile, size)
        if profile not in self._scenes:
            self._scenes[profile] = (
                self._film(profile) if isinstance(profile, Timed) else self._deck(profile)
            )
        script = self.script
        return LectureMovie(
            self._scenes[profile],
            profile,
            language=LANGUAGES[script.options.lang].subtitle_code,
            scene_names=[str(entry.number) for entry in script.scenes],
            is_excerpt=script.is_excerpt,
            has_sound=script.has_sound,
            links=self.links,
        )

    def _resized(self, size: Size | None) -> "Lecture":
        options = replace(self.script.options, size=size)
        scenes = [entry.with_options(size=size) for entry in self.script.scenes]
        return Lecture(self.script._replace(options=options, scenes=scenes), self.sounds)

    def _film(self, profile: Timed) -> list[Scene[Any]]:
        script = self.script
        scenes = _narrated(script, self.sounds, profile, script.options.words == "screen")
        if self.sounds.voice or not script.options.voice:  # or these are not the final times
            for entry, scene in zip(script.scenes, scenes, strict=True):
                _warn_if_overlong(entry, scene, profile)
        if profile.is_draft:  # the same pictures at the same times, with no movement between
            return [replace(scene, motion=iter) for scene in scenes]
        return _with_transitions(script, scenes, profile)

    def _deck(self, profile: OutputProfile) -> list[Scene[Any]]:
        """A deck is the film, stopped at each sentence."""
        film = Timed(replace(profile.defaults, footer="none"))
        return list(map(as_pages, _narrated(self.script, self.sounds, film, prints_all=True)))


def _with_transitions(script: Script, scenes: list[Scene[Any]], profile: Timed) -> list[Scene[Any]]:
    """The scenes, each with its transition from the one before."""
    later = (
        scene if entry.is_cut_to else with_transition(scene, previous, profile)
        for entry, (previous, scene) in zip(script.scenes[1:], pairwise(scenes), strict=True)
    )
    return [scenes[0], *later]


def _narrated(
    script: Script, sounds: SoundSources, profile: Timed, prints_all: bool
) -> list[Scene[Any]]:
    """Each scene with its words and its pointers. Words without sound are always printed."""
    scenes = []
    ticks = 0
    task = "Speaking" if sounds.voice else "Checking"
    path = script.options.logo
    logo = (
        place_logo(path, wide_style(script.options, 1, Axis.ROW, profile.defaults))
        if path
        else None
    )
    for entry in watcher.get().track(script.scenes, len(script.scenes), task):
        with script_location(entry.place):
            if _least_seconds(entry) > MAX_SECONDS:
                raise InputError(_TOO_LONG)
            words = _narration(entry, sounds, profile, prints_all)
            sized = entry.with_options(size=logo.room.size) if logo else entry
            with logo_error_context(logo):
                scene = _directed(sized, words, profile)
                _ = scene.stage.size  # a picture that does not fit is refused here, with its place
            scene = with_outlines(narrate(scene, words, profile), profile)
            scenes.append(with_description(scene, entry.fill(entry.alt)) if entry.alt else scene)
            ticks += total_ticks(scene.shots)
            if ticks > MAX_SECONDS * profile.rate:
                raise InputError(_TOO_LONG)
    return [with_logo(scene, logo) for scene in scenes] if logo else scenes


def _narration(
    entry: ScriptScene, sounds: SoundSources, profile: Timed, prints_all: bool
) -> Narration:
    def said(speech: Speech, at: Position | None = None) -> list[Phrase]:
        found = time_phrases(
            speech, partial(entry.parse_speech, at=at), entry.words, profile, sounds
        )
        # A question stays in sight while the class thinks, even if it was spoken.
        return [
            replace(phrase, is_printed=True) if prints_all or phrase.is_question else phrase
            for phrase in found
        ]

    halts = {OPENING: said(entry.speech)}
    for moment, speech in entry.moments.items():
        with option_context("at"):
            place, at = entry.place_of(moment)
            with script_location(str(moment)):
                halts.setdefault(place, []).extend(said(speech, at))
    duration = entry.options.duration
    return Narration(
        opening=halts.pop(OPENING),
        pauses={place: each for place, each in halts.items() if each},
        ticks=profile.ticks(duration) if duration else None,
        chapter=entry.fill(entry.chapter),
    )


def _least_seconds(entry: ScriptScene) -> float:
    """A length that a scene is known to reach, before it is directed."""
    if not entry.options.speed:
        return 0
    steps = entry.race.step_range if entry.race else step_range(entry.clip)
    return steps.seconds(entry.options.speed, entry.options.hold or 0)


def _directed(entry: ScriptScene, words: Narration, profile: Timed) -> Scene[Any]:
    """The scene, with its placeholders filled, and room and time left for the words."""
    options = entry.options
    duration = None
    if options.duration and SCENES[entry.show].runs:
        said = sum(phrase.ticks for phrase in words.phrases if phrase.waits)
        halts = sum(any(phrase.waits for phrase in each) for each in words.pauses.values())
        left = options.duration - float(said / profile.rate) + _CAPTION_SECONDS * halts
        duration = max(left, _LEAST_RUN)
    options = replace(options, title=entry.fill(options.title), duration=duration)
    is_all_heard = words.phrases and not any(phrase.is_printed for phrase in words.phrases)
    # A scene that has a choice of panels has a caption by default.
    usual = ("caption",) if "panels" in taken_by("scenes", entry.show) else ()
    panels = usual if options.panels is None else options.panels
    if not is_all_heard and "caption" not in panels:
        options = replace(options, panels=(*panels, "caption"))
    content = dict(entry.content)
    if "lines" in content:
        content["lines"] = list(map(entry.fill, content["lines"]))
    return SCENES[entry.show].scene(entry.searches, options, profile, **content)


def _warn_if_overlong(entry: ScriptScene, scene: Scene[Any], profile: Timed) -> None:
    duration = entry.options.duration
    if duration and scene.counts.ticks > profile.ticks(duration):
        warn(
            f"{entry.place} lasts {float(scene.counts.ticks / profile.rate):.1f} s: its words "
            f"need more than its duration of {duration:g} s. Raise it, or say less."
        )
