"""Boxes and colours, and what drawing hands to the writers: frames as lists of changed boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

Size = tuple[int, int]

Colour = tuple[int, int, int]


class Box(NamedTuple):
    """A rectangle of pixels, from its top left corner."""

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

    @property
    def at_origin(self) -> "Box":
        """The box as the marks inside it see it."""
        return Box(0, 0, self.width, self.height)

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def overlaps(self, other: "Box") -> bool:
        is_level = self.y < other.bottom and other.y < self.bottom
        return is_level and self.x < other.right and other.x < self.right

    def centred(self, size: Size) -> "Box":
        """A box of that size in the middle of this one."""
        width, height = size
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, *size)

    def inset(self, x: int, y: int) -> "Box":
        """The box with a margin taken from each side. A negative margin enlarges it."""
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


class Patch(NamedTuple):
    """A box of the picture that changes from one sprite to another."""

    box: Box
    before: Sprite | None  # None on the first frame
    after: Sprite


def full_patch(image: Image.Image) -> Patch:
    """Make the patch that replaces the whole picture."""
    return Patch(Box(0, 0, *image.size), None, Sprite(image))


class Frame(NamedTuple):
    """The changes since the frame before, and how many ticks the result stays in view."""

    patches: Sequence[Patch]  # in painting order; the first frame's first covers the picture
    ticks: int
