"""A movie: scenes end to end. It is all that a writer sees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL import Image, ImageChops, ImageFilter

from queens_render.draw.parts import Contents
from queens_render.draw.sprites import Frame, Size
from queens_render.draw.style import Style
from queens_render.draw.text import TextLine
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import Camera, Counts, Cue, Scene, Shot, Sound
from queens_render.reporting import watcher


@dataclass(eq=False)
class Page:
    """One painted frame, with its caption and its description.

    The next page is painted over its image, so use it before taking another.
    """

    image: Image.Image
    frame: Frame  # how it differs from the page before
    scene: Scene[Any]
    shot: Shot[Any]
    _camera: Camera

    @property
    def style(self) -> Style:
        return self.scene.stage.style

    @property
    def caption(self) -> str:
        """The words under the picture, or that would be there if it had a caption."""
        return self.scene.stage.caption(self.shot).text

    @cached_property
    def contents(self) -> Contents:
        return self._camera.contents(self.shot)

    @property
    def lettering(self) -> list[TextLine]:
        """The text that is painted on the picture, and where it lies."""
        return self._camera.lettering(self.shot)

    @property
    def description(self) -> str:
        """What the picture shows, in words."""
        return self.contents.description or self.caption

    @property
    def name(self) -> str:
        """What to call the page where a format needs a title."""
        titles = (text.text for text in self.contents.texts if text.role == "title")
        n = self.style.n
        return next(titles, "") or self.caption or self.description or f"{n} × {n}"


@dataclass(frozen=True)
class Movie:
    """Scenes, the profile that they were made for, and what a file says about itself."""

    scenes: Sequence[Scene[Any]]
    profile: OutputProfile
    title: str = ""
    loop: bool = True
    name: str = ""  # for the progress bar
    on_white: "Movie | None" = None  # if this one is on black; where they differ is transparent
    numbers: Sequence[int] = ()  # of its pictures as files, if they do not count from 0

    @property
    def size(self) -> Size:
        return self.scenes[0].size

    @property
    def style(self) -> Style:
        """The first scene's style, whose theme and language stand for the whole movie's."""
        return self.scenes[0].stage.style

    @cached_property
    def counts(self) -> Counts:
        return Counts(*map(sum, zip(*(scene.counts for scene in self.scenes), strict=True)))

    @property
    def rate(self) -> Fraction:
        """Ticks a second. A page counts as a second."""
        return self.profile.rate if isinstance(self.profile, Timed) else Fraction(1)

    @property
    def seconds(self) -> float:
        return float(self.counts.ticks / self.rate)

    def frames(self) -> Iterator[Frame]:
        """Each frame, as the patches by which it differs from the last."""
        return (Frame(camera.patches(shot), shot.ticks) for _, shot, camera in self._shots())

    def pages(self) -> Iterator[Page]:
        """Each frame, whole, on one canvas that the next frame paints over."""
        whites = self.on_white.pages() if self.on_white else None
        for scene, shot, camera in self._shots():
            frame = Frame(camera.patches(shot), shot.ticks)
            for box, before, sprite in frame.patches:
                if before is None:
                    canvas = sprite.image.copy() if self.counts.frames > 1 else sprite.image
                else:
                    canvas.paste(sprite.image, box[:2])
            image = _cut_out(canvas, next(whites).image) if whites else canvas
            yield Page(image, frame, scene, shot, camera)

    def _shots(self) -> Iterable[tuple[Scene[Any], Shot[Any], Camera]]:
        """The shot of each frame, with its scene and camera. A named movie reports progress."""
        shots = _play(self.scenes)
        return watcher.get().track(shots, self.counts.frames, self.name) if self.name else shots

    @cached_property
    def starts(self) -> list[int]:
        """The tick at which each scene begins."""
        return list(accumulate((scene.counts.ticks for scene in self.scenes[:-1]), initial=0))

    @cached_property
    def cues(self) -> list[Cue]:
        return list(self._end_to_end(scene.cues() for scene in self.scenes))

    @cached_property
    def chapters(self) -> list[Cue]:
        """The chapters. Each runs on to the next, through any scenes that begin none."""
        found = list(self._end_to_end(scene.chapters for scene in self.scenes))
        ends = [*(chapter.begin for chapter in found), self.counts.ticks][1:]
        return [chapter._replace(end=end) for chapter, end in zip(found, ends, strict=True)]

    def sounds(self) -> Iterator[tuple[float, Sound]]:
        """Each sound, with the second at which it begins."""
        for start, scene in zip(self.starts, self.scenes, strict=True):
            for tick, sound in scene.sounds:
                yield float((start + tick) / self.rate), sound

    def _end_to_end(self, each_scene: Iterable[Iterable[Cue]]) -> Iterator[Cue]:
        """Moves each scene's cues from the scene's own time to the movie's."""
        for start, cues in zip(self.starts, each_scene, strict=True):
            for begin, end, text in cues:
                yield Cue(start + begin, start + end, text)


class Link(NamedTuple):
    """The way to the chapter before or after, where each has a file of its own."""

    relation: Literal["prev", "next"]
    chapter: str
    file: str


@dataclass(frozen=True, kw_only=True)
class LectureMovie(Movie):
    """A lecture, or some of its scenes. Its video carries subtitles, and its deck has sections."""

    language: str  # the code with which a video labels its sound and subtitles
    scene_names: Sequence[str]  # by which the author knows its scenes
    is_excerpt: bool  # of a longer lecture
    has_sound: bool  # even if only its other chapters do, so that their files can be joined
    links: Sequence[Link]
    video: Path | None = None  # of the same command, as seen from this output's folder


def _play(scenes: Iterable[Scene[Any]]) -> Iterator[tuple[Scene[Any], Shot[Any], Camera]]:
    for scene in scenes:
        camera = scene.camera()
        for shot in scene.shots_with_motion():
            yield scene, shot, camera


def _cut_out(on_black: Image.Image, on_white: Image.Image) -> Image.Image:
    """Finds a picture's transparency from how it differs on a black and a white ground."""
    alpha = ImageChops.invert(ImageChops.subtract(on_white, on_black).getchannel("G"))
    # On black, colours are already multiplied by their alpha, so edges come back exact.
    cut = Image.merge("RGBa", (*on_black.split(), alpha))
    # A viewer that scales it mixes in the colour of clear pixels, so they take their neighbours'.
    near = cut.filter(ImageFilter.BoxBlur(3)).convert("RGBA")
    near.paste(cut.convert("RGBA"), mask=alpha.point(lambda level: 255 * (level > 0)))
    near.putalpha(alpha)
    return near
