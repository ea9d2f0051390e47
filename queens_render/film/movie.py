"""A movie: scenes end to end. It is all that a writer sees."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import starmap
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageFilter

from queens_render.draw.parts import Contents
from queens_render.draw.sprites import Blend, Frame, Size
from queens_render.draw.style import Style
from queens_render.draw.text import Line
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import Cue, Painted, Scene, Sound, Tally
from queens_render.reporting import watcher


class Page:
    """One painted picture, with its caption and description.

    The next page is painted over its image, so use it before taking another.
    """

    def __init__(self, image: Image.Image, painted: Painted) -> None:
        self.image = image
        self.scene = painted.scene
        self.shot = painted.shot
        self._painter = painted.painter

    @property
    def style(self) -> Style:
        return self.scene.stage.style

    @property
    def caption(self) -> str:
        """The words under the picture, or that would be there if it had a caption."""
        return self.scene.stage.caption(self.shot).text

    @cached_property
    def contents(self) -> Contents:
        return self._painter.contents(self.shot)

    @property
    def lettering(self) -> list[Line]:
        """The text that is painted on the picture, and where it lies."""
        return self._painter.lettering()

    @property
    def description(self) -> str:
        """What the picture shows, in words."""
        return self.contents.description or self.caption


@dataclass(frozen=True)
class Movie:
    scenes: Sequence[Scene[Any]]
    profile: OutputProfile
    title: str = ""
    loop: bool = True
    language: str = ""  # of a lecture's sound and cues; a video then carries the cues as subtitles
    name: str = ""  # for the progress bar
    scene_names: Sequence[str] = ()  # by which a lecture's author knows its scenes
    video: Path | None = None  # of the same command, as seen from this output's folder
    is_lecture: bool = False
    is_excerpt: bool = False  # of a longer lecture
    on_white: "Movie | None" = None  # if this one is on black: what differs is transparent
    numbers: Sequence[int] = ()  # of its pictures as files, if they do not count from 0

    @property
    def size(self) -> Size:
        return self.scenes[0].size

    @cached_property
    def tally(self) -> Tally:
        return Tally(*map(sum, zip(*(scene.tally for scene in self.scenes), strict=True)))

    @property
    def rate(self) -> Fraction:
        """Ticks a second. A page counts as a second."""
        return self.profile.rate if isinstance(self.profile, Timed) else Fraction(1)

    @property
    def seconds(self) -> float:
        return float(self.tally.ticks / self.rate)

    def frames(self) -> Iterator[Frame]:
        """Each frame, as the patches by which it differs from the last."""
        return (painted.frame for painted in self._painted())

    def _painted(self) -> Iterator[Painted]:
        if not self.name:
            return self._in_order()
        return iter(watcher.get().track(self._in_order(), self.tally.frames, self.name))

    def _in_order(self) -> Iterator[Painted]:
        for index, scene in enumerate(self.scenes):
            if index:
                gc.collect()  # the last scene's panels and caches hold each other, and pictures
            yield from scene.painted()

    def pictures(self) -> Iterator[tuple[Image.Image, Frame]]:
        """Each frame, whole, on one canvas that the next frame paints over."""
        return ((canvas, painted.frame) for canvas, painted in self._whole())

    def pages(self) -> Iterator[Page]:
        """Each picture with its caption and its contents, on that same canvas."""
        return starmap(Page, self._whole())

    def _whole(self) -> Iterator[tuple[Image.Image, Painted]]:
        if not self.on_white:
            return self._opaque()
        pairs = zip(self._opaque(), self.on_white._opaque(), strict=True)
        return ((_cut_out(black, white), painted) for (black, painted), (white, _) in pairs)

    def _opaque(self) -> Iterator[tuple[Image.Image, Painted]]:
        for painted in self._painted():
            for box, before, sprite in painted.frame.patches:
                if before is None:
                    canvas = sprite.image.copy() if self.tally.frames > 1 else sprite.image
                else:
                    canvas.paste(sprite.image, box[:2])
            yield canvas, painted

    def blends(self) -> list[Blend]:
        return list(dict.fromkeys(blend for scene in self.scenes for blend in scene.blends()))

    @cached_property
    def starts(self) -> list[int]:
        """The tick at which each scene begins."""
        starts = [0]
        for scene in self.scenes[:-1]:
            starts.append(starts[-1] + scene.tally.ticks)
        return starts

    @cached_property
    def cues(self) -> list[Cue]:
        return list(self._in_turn(scene.cues() for scene in self.scenes))

    @cached_property
    def chapters(self) -> list[Cue]:
        """The chapters. Each runs on to the next, through any scenes that begin none."""
        found = list(self._in_turn(scene.chapters for scene in self.scenes))
        ends = [*(chapter.begin for chapter in found), self.tally.ticks][1:]
        return [chapter._replace(end=end) for chapter, end in zip(found, ends, strict=True)]

    def sounds(self) -> Iterator[tuple[float, Sound]]:
        """Each sound, with the second at which it begins."""
        for start, scene in zip(self.starts, self.scenes, strict=True):
            for tick, sound in scene.sounds:
                yield float((start + tick) / self.rate), sound

    def _in_turn(self, each_scene: Iterable[Iterable[Cue]]) -> Iterator[Cue]:
        for start, cues in zip(self.starts, each_scene, strict=True):
            for begin, end, text in cues:
                yield Cue(start + begin, start + end, text)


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
