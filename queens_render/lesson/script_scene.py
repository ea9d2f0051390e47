"""One scene of a script: what it shows, what is said over it, and the counts that it can name."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from queens_render.errors import InputError, option_context
from queens_render.film.scene import FINALE, OPENING
from queens_render.lesson.markup import ParsedText, fill_placeholders, parse_markup
from queens_render.options import Options
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.position import Position
from queens_render.scenes.race.lanes import Race
from queens_render.searches import Searches
from queens_render.timeline.clip import Clip
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words


class Speech(NamedTuple):
    """What is asked and said over a scene, or at one moment of it."""

    ask: str = ""
    say: str = ""
    audio: Path | None = None
    waits: bool = True  # a running scene stands still for it

    @property
    def parts(self) -> list[tuple[str, Path | None]]:
        """The question and what is said, each with any recording.

        A recording stands for what is said, or for the question if nothing is.
        """
        if self.ask and not self.say:
            return [(self.ask, self.audio), ("", None)]
        return [(self.ask, None), (self.say, self.audio)]


@dataclass(frozen=True, eq=False)
class ScriptScene:
    """One scene of a script: what it shows, and its words, whose placeholders are unfilled."""

    number: int  # in the whole script, from 1
    place: str  # for errors
    show: str  # its kind
    options: Options
    searches: Searches  # that the whole script shares
    content: Mapping[str, Any]  # what its kind takes besides: `lines`, a `position`, a `race`...
    speech: Speech
    chapter: str
    moments: Mapping[Moment, Speech]
    is_cut_to: bool  # it follows the scene before without a transition
    alt: str  # says what the picture shows, for those who cannot see it

    @property
    def race(self) -> Race | None:
        return self.content.get("race")

    @property
    def timeline(self) -> Timeline:
        """The search that its placeholders count. In a race, that is the first."""
        return self.clip.timeline if self.race else self.searches.named_timeline(self.options)

    @property
    def clip(self) -> Clip:
        if self.race:
            return self.race.lanes[0].clip
        return self.searches.clip(self.timeline, self.options.start, self.options.end, None)

    @property
    def words(self) -> Words:
        return self.options.wording(self.timeline.n, self.timeline.axis)

    def place_of(self, moment: Moment) -> tuple[int, Position]:
        """Where a running scene waits for the words of a moment, and the position there."""
        clip = self.clip
        if moment == START:
            return OPENING, clip.at(clip.first)
        if moment == END:
            return FINALE, clip.final
        if self.race:
            raise InputError(f"A race cannot wait at {moment}. Write start or end.")
        at = self.timeline.find(moment)
        if not clip.first <= at.step <= clip.final.step:
            raise InputError(f"{moment} lies outside from and until. Change one of them.")
        return at.step, at

    def texts(self) -> Iterator[str]:
        """Everything that the scene shows, each text as one line."""
        yield self.chapter
        yield self.options.title
        yield from self.content.get("lines", ())
        for speech in (self.speech, *self.moments.values()):
            yield from (" ".join(parse_markup(text, str).text.split()) for text, _ in speech.parts)

    def inputs(self) -> Iterator[Path]:
        """The files that the scene reads."""
        yield from self.options.inputs
        if file := self.content.get("file"):
            yield file.path
        yield from (each.audio for each in (self.speech, *self.moments.values()) if each.audio)

    def with_options(self, **changes: Any) -> "ScriptScene":
        return replace(self, options=replace(self.options, **changes))

    def parse_speech(self, text: str, at: Position | None = None) -> ParsedText:
        """The words of a say or an ask, with their placeholders filled and their pointers apart."""
        return parse_markup(text, lambda piece: self.fill(piece, at))

    def fill(self, text: str, at: Position | None = None) -> str:
        """Replaces the placeholders by the counts at a position, or else at the scene's end."""

        def source() -> tuple[Timeline, Position]:
            with option_context("until"):
                return self.timeline, at or self.clip.final

        return fill_placeholders(text, self.words, source)
