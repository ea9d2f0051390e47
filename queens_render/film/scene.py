"""What a film is made of. Time is counted in ticks, whose length the output profile sets.

A `Scene` is a list of `Shot`s, which say what is seen and for how long, and a `Stage`, which
knows how to draw one. A `Camera` turns the shots into patches of pixels, one after another.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from PIL import Image

from queens_render.draw.marks import Mark, Tile
from queens_render.draw.painter import Painter
from queens_render.draw.panels import Caption, PageLayout, Panel
from queens_render.draw.parts import Contents, Region
from queens_render.draw.sprites import Box, Patch, Size
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT, Paragraph, TextLine, join_neighbours, lettering_of

Subject = TypeVar("Subject")  # what a shot shows; each kind of scene has its own type

# Two places where a scene can pause for narration. Any others are the numbers of its steps.
OPENING = -1
FINALE = 1 << 62


class Cue(NamedTuple):
    """A subtitle or a chapter: text for a stretch of time, in ticks."""

    begin: int
    end: int
    text: str


class Sound(NamedTuple):
    """A file of raw samples, and how long it plays."""

    path: Path
    seconds: float


class Pointer(NamedTuple):
    """The parts of the picture that are outlined while some words of a phrase name them."""

    targets: tuple[str, ...]
    words: range  # the characters of its phrase that name it, counted without spaces
    tick: int = 0  # at which they begin, from the start of the phrase


@dataclass(frozen=True, eq=False)
class Phrase:
    """One subtitle's worth of narration, and the least time that it needs."""

    text: str
    ticks: int
    sound: Sound | None = None  # it begins with the phrase, and may run on through the next ones
    is_question: bool = False
    is_printed: bool = True  # in place of the picture's own caption
    pointers: tuple[Pointer, ...] = ()  # each holds until the next; one without targets ends it
    continues: bool = False  # the sentence of the phrase before it
    waits: bool = True  # a scene that runs by itself pauses for it


class Shot(NamedTuple, Generic[Subject]):
    """One picture, and how long it is on screen. Only the scene's stage looks into the subject."""

    subject: Subject
    ticks: int = 1
    caption: Caption | None = None  # None lets the stage put the subject into words
    is_stop: bool = False  # the film stops here to explain, so no other format may drop it
    fraction: float = 1.0  # how far the movement into this subject has come
    phrase: Phrase | None = None  # that is being said
    pointed: tuple[str, ...] = ()  # the targets that are outlined
    grown: float = 1.0  # how far their outlines have eased in
    arrival: float = 1.0  # how far the transition from the scene before has come


Shots = Iterable[Shot[Subject]]

# Gives a board of about some width in pixels, whose pieces have come so far along their way.
Slide = Callable[[int, float], Tile]


def total_ticks(shots: Shots[Any]) -> int:
    return sum(shot.ticks for shot in shots)


def format_time(seconds: float) -> str:
    """Format a time as players show it: 4:05, or 1:04:05."""
    minutes, rest = divmod(int(seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{rest:02}"


class Stage(ABC, Generic[Subject]):
    """Lays out the panels that draw a scene's shots.

    Panels are made afresh for each camera, so a long film stays small.
    """

    style: Style

    @property
    def size(self) -> Size:
        return self.style.size

    @abstractmethod
    def panels(self) -> Sequence[Panel[Shot[Subject]]]:
        """Make fresh panels."""

    def caption(self, shot: Shot[Subject]) -> Caption:
        return shot.caption or Caption("")

    def slide_from(self, other: "Stage[Any]", theirs: Any, ours: Subject) -> Slide | None:
        """How the pieces on another stage's board move to their places on ours, if they can."""
        return None


class PageStage(Stage[Subject]):
    """A stage with the style's title at the top, any caption at the foot, and panels between."""

    def __init__(
        self,
        style: Style,
        own: Sequence[Panel[Shot[Subject]]],
        caption_align: float = LEFT,
    ) -> None:
        self.style = style
        self._own = own
        self._page = PageLayout(style, caption_align)

    def panels(self) -> Sequence[Panel[Shot[Subject]]]:
        return [*self._page.panels(self.caption), *self._own]


class Camera:
    """Paints the shots of one scene in order, and answers questions about their pictures.

    This one passes everything on to another. An effect overrides what it changes.
    """

    def __init__(self, under: "Camera") -> None:
        self._under = under

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        """What turns the last shot into this one. The first call gives the whole picture."""
        return self._under.patches(shot)

    def tiles(self, shot: Shot[Any]) -> Iterator[Tile]:
        """A shot's picture as data, apart from its backdrop. Tiles are made as they are read."""
        return self._under.tiles(shot)

    def contents(self, shot: Shot[Any]) -> Contents:
        """What a shot's picture shows and says."""
        return self._under.contents(shot)

    def lettering(self, shot: Shot[Any]) -> list[TextLine]:
        """The text of a shot's picture, and where it lies."""
        return self._under.lettering(shot)


class _StageCamera(Camera):
    """Looks at a stage with no effects."""

    def __init__(self, stage: Stage[Any]) -> None:
        self._stage = stage
        self._panels = stage.panels()
        self._moment: object = None
        self._tiles: list[list[Tile]] = []

    @cached_property
    def _backdrops(self) -> list[list[Mark]]:
        return [list(panel.backdrop()) for panel in self._panels]

    @cached_property
    def _painter(self) -> Painter:
        style = self._stage.style
        return Painter(style.size, style.page_colour, list(chain(*self._backdrops)))

    def _by_panel(self, shot: Shot[Any]) -> list[list[Tile]]:
        """Each panel's tiles, which are kept while only time passes."""
        moment = shot.subject, shot.caption, shot.fraction, shot.phrase, shot.pointed
        if moment != self._moment:
            self._tiles = [list(panel.tiles(shot)) for panel in self._panels]
            self._moment = moment
        return self._tiles

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        return self._painter.patches(chain(*self._by_panel(shot)))

    def tiles(self, shot: Shot[Any]) -> Iterator[Tile]:
        return (tile for panel in self._panels for tile in panel.tiles(shot))

    def contents(self, shot: Shot[Any]) -> Contents:
        tiles = list(chain(*self._by_panel(shot)))
        regions = [Region(each.box, each.describe(), each.code) for each in tiles if each.describe]
        backdrop = Tile(Box(0, 0, *self._stage.size), tuple(chain(*self._backdrops)))
        texts = [
            mark._replace(box=mark.box.moved(tile.box.x, tile.box.y))
            for tile in (backdrop, *tiles)
            for mark in tile.marks
            if isinstance(mark, Paragraph) and mark.role
        ]
        return Contents(regions, texts)

    def lettering(self, shot: Shot[Any]) -> list[TextLine]:
        lines = []
        for tiles, backdrop in zip(self._by_panel(shot), self._backdrops, strict=True):
            fixed = list(lettering_of(backdrop))
            own = [line for tile in tiles for line in lettering_of(tile.marks, *tile.box[:2])]
            found = join_neighbours(fixed + own)
            # A tile's text takes its place among the backdrop's, as a count does under its label.
            lines += sorted(found, key=lambda line: line.row) if fixed and own else found
        return lines


class Canvas:
    """The picture that a run of patches has made so far."""

    image: Image.Image

    def apply(self, patches: Sequence[Patch]) -> Image.Image:
        for box, before, sprite in patches:
            if before is None:
                self.image = sprite.image.copy()
            else:
                self.image.paste(sprite.image, box[:2])
        return self.image


class Counts(NamedTuple):
    """How much an output shows, for its summary and its limits."""

    frames: int = 0
    ticks: int = 0
    steps: int = 0  # of a search
    shown: int = 0  # steps that have a frame
    blurred: int = 0  # of those, the ones too quick to show their own event
    solutions: int = 0
    solutions_shown: int = 0
    searches: int = 0


class Pause(NamedTuple, Generic[Subject]):
    """A scene's shots, split at the one that is held while the narrator speaks."""

    before: Sequence[Shot[Subject]]
    held: Shot[Subject]
    after: Sequence[Shot[Subject]]
    is_last: bool = False  # only the finale follows, and the narration may take its place


@dataclass(frozen=True, eq=False)
class Scene(Generic[Subject]):
    """Shots, and the stage that draws them. It never changes: `replace` makes an altered copy.

    `motion` adds the shots in between, such as a queen on her way, once all times are final.
    `effects` paint over the stage, as a pointer's outline does.
    """

    # A search or a race keeps its own pace and pauses for narration. Others are timed by it.
    runs_by_itself: ClassVar[bool] = False

    shots: Shots[Subject]  # they are read more than once
    stage: Stage[Subject]
    motion: Callable[[Shots[Subject]], Shots[Subject]] = iter
    effects: tuple[Callable[[Camera], Camera], ...] = ()
    question: Shot[Subject] | None = None  # to ask over, if the first shot gives too much away
    is_narrated: bool = False
    chapters: Iterable[Cue] = ()
    sounds: Iterable[tuple[int, Sound]] = ()  # each with the tick at which it begins
    frame_size: Size | None = None  # of its pictures, if an effect makes them larger than the stage

    @property
    def size(self) -> Size:
        return self.frame_size or self.stage.size

    def shots_with_motion(self) -> Shots[Subject]:
        """The shots with their motion: one for each frame."""
        return self.motion(self.shots)

    def camera(self) -> Camera:
        """Make a fresh camera, for one pass over the shots."""
        camera: Camera = _StageCamera(self.stage)
        for effect in self.effects:
            camera = effect(camera)
        return camera

    def with_motion(self, more: Callable[[Shots[Subject]], Shots[Subject]]) -> "Scene[Subject]":
        """Return a copy that applies more motion after its own."""
        own = self.motion
        return replace(self, motion=lambda shots: more(own(shots)))

    @cached_property
    def counts(self) -> Counts:
        lengths = [shot.ticks for shot in self.shots_with_motion()]
        return Counts(len(lengths), sum(lengths))

    @property
    def rows(self) -> Iterable[Sequence[object]]:
        """The scene as a table, header first. Most scenes have none."""
        return ()

    def pause_at(self, shots: Sequence[Shot[Subject]], place: int) -> Pause[Subject]:
        """Split the shots that are still to play at `OPENING` or `FINALE`."""
        if place == OPENING:
            return Pause([], shots[0], shots[1:])
        return Pause(shots[:-1], shots[-1], [])

    def cues(self) -> Iterator[Cue]:
        """Yield the subtitles: any narration, and between it the captions of a running scene."""
        if not self.is_narrated:
            yield from self._caption_cues(self.shots)
            return
        begin = 0
        for phrase, run in groupby(self.shots, lambda shot: shot.phrase):
            shots = list(run)
            ticks = total_ticks(shots)
            if phrase and phrase.text:
                yield Cue(begin, begin + ticks, phrase.text)
            elif self.runs_by_itself and not phrase:
                for cue in self._caption_cues(shots):
                    yield Cue(begin + cue.begin, begin + cue.end, cue.text)
            begin += ticks

    def _caption_cues(self, shots: Shots[Subject]) -> Iterator[Cue]:
        """Yield a cue for each run of shots that share a caption."""
        end = 0
        for text, run in groupby(shots, lambda shot: self.stage.caption(shot).text):
            begin = end
            end += total_ticks(run)
            if text:
                yield Cue(begin, end, text)
