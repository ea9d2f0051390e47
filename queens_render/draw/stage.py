"""All that stays the same for every picture of an output."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PIL import Image

from queens_render.draw.fonts import Face
from queens_render.draw.text import Pen
from queens_render.draw.theme import Theme
from queens_render.frames import Colour, Size
from queens_render.timeline.outline import Outline
from queens_render.words import Words

Medium = Literal["film", "steps", "snapshot"]

_LEAST_TEXT = 9  # pixels: below this, letters are no longer letters


@dataclass(frozen=True)
class Style:
    size: Size
    theme: Theme
    words: Words
    font: Path | None = None
    title: str = ""

    def px(self, at_1080p: float) -> int:
        """A length in this picture. Lengths are designed for a short side of 1080 pixels."""
        return max(1, round(at_1080p * min(self.size) / 1080))

    def text(self, at_1080p: float) -> int:
        return max(self.px(at_1080p), _LEAST_TEXT)

    @property
    def smallest(self) -> int:
        """The least text size that reads from the back row."""
        return self.text(24)

    def pen(self, face: Face = "plain") -> Pen:
        return Pen(face, self.font)

    def blank(self, size: Size, colour: Colour | None = None) -> Image.Image:
        return Image.new("RGB", size, colour or self.theme.background)


@dataclass(frozen=True)
class Subject:
    """What the pictures are of."""

    n: int
    medium: Medium
    method: str | None = None
    has_givens: bool = False
    skips_column_conflicts: bool = False
    shows_attacks: bool = False
    most_attempts: int = 0
    solutions: int = 0  # by the end of the clip
    tree: Outline | None = None


@dataclass(frozen=True)
class Stage:
    style: Style
    subject: Subject
