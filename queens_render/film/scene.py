"""A scene: shots, and a stage that paints one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from PIL import Image

from queens_render.draw.compositor import Compositor
from queens_render.draw.panels import Caption, PageLayout, Panel
from queens_render.draw.parts import Contents, Parts, merged
from queens_render.draw.sprites import Blend, Box, Frame, Patch, Size, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT, Line

Item = TypeVar("Item")


class Cue(NamedTuple):
    """Text for a stretch of time, in ticks."""

    begin: int
    end: int
    text: str


class Sound(NamedTuple):
    """A file of raw samples, and how long it plays."""

    path: Path
    seconds: float


class Tally(NamedTuple):
    """How much an output shows, for its summary and its limits."""

    frames: int = 0
    ticks: int = 0
    steps: int = 0  # of a search
    shown: int = 0
    blurred: int = 0  # shown without their own event
    solutions: int = 0
    solutions_shown: int = 0
    searches: int = 0


@dataclass(frozen=True)
class OnDemand(Generic[Item]):
    """Items that are worked out each time they are read, and never if no format reads them."""

    make: Callable[[], Iterable[Item]]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.make())


def clock(seconds: float) -> str:
    """A time as players show it: 4:05, or 1:04:05."""
    minutes, rest = divmod(int(seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{rest:02}"


Subject = TypeVar("Subject")


class Pointer(NamedTuple):
    """Something in the picture that some words name."""

    targets: tuple[str, ...]
    words: range  # the characters of its phrase that name it, counted without spaces
    tick: int = 0  # at which they begin, from the start of the phrase


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words of a lecture that are one subtitle, and the least time that they need."""

    text: str
    ticks: int
    sound: Sound | None = None  # it begins with the phrase, and may run on through the next ones
    is_question: bool = False
    is_printed: bool = True  # in place of the picture's own caption
    pointers: tuple[Pointer, ...] = ()  # each holds until the next; one without targets ends it
    continues: bool = False  # the sentence of the phrase before it
    waits: bool = True  # a running scene stands still for it


class Shot(NamedTuple, Generic[Subject]):
    """Each kind of scene has a subject of its own type, which only its stage looks into."""

    subject: Subject
    ticks: int = 1
    caption: Caption | None = None  # None lets the stage put the subject into words
    fraction: float = 1.0  # how far the movement into this subject has come
    phrase: Phrase | None = None  # that is being said
    pointed: tuple[str, ...] = ()  # the targets that are marked
    grown: float = 1.0  # how far their marks have eased in
    arrival: float = 1.0  # how far the change from the scene before has come


# Paints a board of some width in pixels, whose pieces have come so far along their way.
Slide = Callable[[int, float], Image.Image]


class Stage(ABC, Generic[Subject]):
    """It holds no pixels: panels are made for one showing, so a long film stays small."""

    style: Style

    @property
    def size(self) -> Size:
        return self.style.size

    def arrangement(self, subject: Subject) -> Hashable:
        """Names the set of panels that shows a subject. Most stages have only one, None."""
        return None

    @abstractmethod
    def panels(self, arrangement: Hashable) -> Sequence[Panel[Shot[Subject]]]:
        """Makes fresh panels for an arrangement."""

    def caption(self, shot: Shot[Subject]) -> Caption:
        return shot.caption or Caption("")

    def slide_from(self, other: "Stage[Any]", theirs: Any, ours: Subject) -> Slide | None:
        """How the pieces on another stage's board move to their places on ours, if they can."""
        return None


class PageStage(Stage[Subject]):
    """A stage with the look's title at the top, any caption at the foot, and `area` between."""

    def __init__(self, style: Style, caption_align: float = LEFT) -> None:
        self.style = style
        self._page = PageLayout(style, caption_align)
        self.area = self._page.area

    def panels(self, arrangement: Hashable) -> Sequence[Panel[Shot[Subject]]]:
        return [*self._page.panels(self.caption), *self.own_panels()]

    @abstractmethod
    def own_panels(self) -> Sequence[Panel[Shot[Subject]]]:
        """Makes fresh panels for what lies in `area`."""


def subject_of(shot: Shot[Subject]) -> Subject:
    return shot.subject


class Painter(Protocol):
    def patches(self, shot: Shot[Any]) -> list[Patch]:
        """What turns the last shot into this one. The first call gives the whole picture."""

    def parts(self, shot: Shot[Any]) -> Parts:
        """Where the named things of a shot's picture are. It paints nothing."""

    def contents(self, shot: Shot[Any]) -> Contents:
        """What a shot's picture shows and says. It paints nothing."""

    def lettering(self) -> list[Line]:
        """The text of the picture that was painted last, and where it lies."""


class StagePainter:
    """Paints a stage as it is, on the panels of one arrangement at a time."""

    def __init__(self, stage: Stage[Any]) -> None:
        self._stage = stage
        self._arrangement: Hashable = object()
        self._panels: Sequence[Panel[Shot[Any]]] = ()
        self._compositor: Compositor[Shot[Any]] | None = None

    def _arrange(self, shot: Shot[Any]) -> None:
        arrangement = self._stage.arrangement(shot.subject)
        if arrangement != self._arrangement:
            self._arrangement = arrangement
            self._panels = self._stage.panels(arrangement)
            self._compositor = None

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        self._arrange(shot)
        if not self._compositor:
            self._compositor = Compositor(self._stage.style, self._panels)
        return self._compositor.patches(shot)

    def parts(self, shot: Shot[Any]) -> Parts:
        self._arrange(shot)
        return merged(panel.parts(shot) for panel in self._panels)

    def contents(self, shot: Shot[Any]) -> Contents:
        self._arrange(shot)
        figures = [figure for panel in self._panels for figure in panel.figures(shot)]
        return Contents(figures, [text for panel in self._panels for text in panel.texts(shot)])

    def lettering(self) -> list[Line]:
        return self._compositor.lettering() if self._compositor else []


class Effect:
    """The base of a painter that wraps another. It passes on whatever it does not change."""

    def __init__(self, under: Painter) -> None:
        self._under = under

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        return self._under.patches(shot)

    def parts(self, shot: Shot[Any]) -> Parts:
        return self._under.parts(shot)

    def contents(self, shot: Shot[Any]) -> Contents:
        return self._under.contents(shot)

    def lettering(self) -> list[Line]:
        return self._under.lettering()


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


def whole(image: Image.Image) -> Patch:
    """The patch that starts a picture afresh."""
    return Patch(Box(0, 0, *image.size), None, Sprite(image))


Shots = Iterable[Shot[Subject]]

# Where a scene can halt for words, beside the places that it numbers itself.
OPENING = -1
FINALE = 1 << 62


class Halt(NamedTuple, Generic[Subject]):
    """Shots, parted at a place where the scene waits for words."""

    before: Sequence[Shot[Subject]]
    held: Shot[Subject]
    after: Sequence[Shot[Subject]]
    is_last: bool = False  # only the finale follows, and the words may take its place


class Painted(NamedTuple):
    """A frame, with all that is needed to say what it holds."""

    frame: Frame
    scene: "Scene[Any]"
    shot: Shot[Any]
    painter: Painter


def count_frames(shots: Shots[Any]) -> Tally:
    stays = [shot.ticks for shot in shots]
    return Tally(len(stays), sum(stays))


@dataclass(frozen=True, eq=False)
class Scene(Generic[Subject]):
    """A value that never changes. Only `shots` and `stage` are needed.

    `motion` adds the shots between, such as a queen on her way, once all times are settled.
    `effects` paint over the stage, as a pointer's mark does.
    A scene with a `halt` runs at its own pace and waits for words; any other follows the words.
    """

    shots: Shots[Subject]  # they must bear being read more than once
    stage: Stage[Subject]
    motion: Callable[[Shots[Subject]], Shots[Subject]] = iter
    effects: tuple[Callable[[Painter], Painter], ...] = ()
    halt: Callable[[Sequence[Shot[Subject]], int], Halt[Subject]] | None = None
    question: Shot[Subject] | None = None  # to ask over, if the first shot gives too much away
    subtitler: Callable[[Shots[Subject]], Iterable[Cue]] | None = None  # if not a cue a caption
    is_narrated: bool = False
    chapters: Iterable[Cue] = ()
    sounds: Iterable[tuple[int, Sound]] = ()  # each with the tick at which it begins
    rows: Iterable[Sequence[object]] = ()  # of a table, header first
    count: Callable[[Shots[Subject]], Tally] = count_frames
    frame: Size | None = None  # of its pictures, if an effect makes them larger than the stage

    @property
    def size(self) -> Size:
        return self.frame or self.stage.size

    def played(self) -> Shots[Subject]:
        """One shot for each frame."""
        return self.motion(self.shots)

    def painter(self) -> Painter:
        """A fresh painter, for one showing."""
        painter: Painter = StagePainter(self.stage)
        for effect in self.effects:
            painter = effect(painter)
        return painter

    def with_motion(self, more: Callable[[Shots[Subject]], Shots[Subject]]) -> "Scene[Subject]":
        """The scene with further shots between, after those of its own motion."""
        own = self.motion
        return replace(self, motion=lambda shots: more(own(shots)))

    def painted(self) -> Iterator[Painted]:
        painter = self.painter()
        for shot in self.played():
            yield Painted(Frame(painter.patches(shot), shot.ticks), self, shot, painter)

    def blends(self) -> Iterator[Blend]:
        for panel in self.stage.panels(None):
            yield from panel.blends()

    @cached_property
    def tally(self) -> Tally:
        return self.count(self.played())

    def cues(self) -> Iterator[Cue]:
        """Whatever is said; and between that, the captions of a scene that runs by itself."""
        if not self.is_narrated:
            yield from self._own_cues(self.shots)
            return
        begin = 0
        for phrase, run in groupby(self.shots, lambda shot: shot.phrase):
            shots = list(run)
            ticks = sum(shot.ticks for shot in shots)
            if phrase and phrase.text:
                yield Cue(begin, begin + ticks, phrase.text)
            elif self.halt and not phrase:
                for cue in self._own_cues(shots):
                    yield Cue(begin + cue.begin, begin + cue.end, cue.text)
            begin += ticks

    def _own_cues(self, shots: Shots[Subject]) -> Iterable[Cue]:
        return self.subtitler(shots) if self.subtitler else self._timed_captions(shots)

    def _timed_captions(self, shots: Shots[Subject]) -> Iterator[Cue]:
        end = 0
        for text, run in groupby(shots, lambda shot: self.stage.caption(shot).text):
            begin = end
            end += sum(shot.ticks for shot in run)
            if text:
                yield Cue(begin, end, text)
