"""What drawing hands to the writers: frames as lists of changed boxes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

Colour = tuple[int, int, int]
Size = tuple[int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right, self.bottom

    def inset(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def below(self, height: int) -> "Box":
        """What is left when `height` is taken from the top."""
        return Box(self.x, self.y + height, self.width, self.height - height)

    def after(self, width: int) -> "Box":
        """What is left when `width` is taken from the left."""
        return Box(self.x + width, self.y, self.width - width, self.height)


@dataclass(frozen=True, eq=False)
class Sprite:
    """An opaque RGB image that never changes, so writers may cache what they make of it."""

    image: Image.Image
    is_backdrop: bool = False  # it only clears its box, so it goes under its neighbours


class Patch(NamedTuple):
    box: Box
    before: Sprite | None  # None on the first frame
    after: Sprite


class Frame(NamedTuple):
    patches: Sequence[Patch]  # in painting order; the first frame's first covers the picture
    ticks: int
    caption: str = ""


class Cue(NamedTuple):
    """Text for a stretch of time, in ticks."""

    begin: int
    end: int
    text: str


@dataclass(frozen=True)
class Reel:
    """Frames, to be read once, and what a file says about them."""

    frames: Iterable[Frame]
    size: Size
    count: int
    rate: int = 1  # ticks a second
    blends: Sequence[tuple[Colour, Colour]] = ()  # the colours that meet at antialiased edges
    loop: bool = True
    title: str = ""
    chapters: Sequence[Cue] = ()

    def pictures(self) -> Iterator[tuple[Image.Image, Frame]]:
        """Each frame, whole, on one canvas that the next frame paints over."""
        canvas = Image.new("RGB", self.size)
        for frame in self.frames:
            for box, _, sprite in frame.patches:
                canvas.paste(sprite.image, box[:2])
            yield canvas, frame
