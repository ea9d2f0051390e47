"""A side panel: a rounded card with a heading."""

from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.fonts import Face
from queens_render.draw.panels.base import Blend, Panel
from queens_render.draw.stage import Stage, Style
from queens_render.draw.text import RIGHT, line_height
from queens_render.frames import Box, Colour, Size, Sprite

_HEADING = 28


def _padding(style: Style) -> Size:
    return style.px(22), style.px(12)


class Card(Panel):
    heading: ClassVar[str] = ""  # a phrase; none if the content speaks for itself
    stretch: ClassVar[int] = 1  # its share of spare height
    looks_ahead: ClassVar[bool] = False  # its layout depends on where the clip ends

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        padded = box.inset(*_padding(self.style))
        head = padded._replace(height=self._head(self.style))
        self.inner = padded.below(head.height)
        self._size = self.style.text(_HEADING)
        width = (
            self.style.pen().width(self.words.say(self.heading), self._size) if self.heading else 0
        )
        self._heading = head._replace(width=min(width, head.width // 2))
        self.corner = head.after(self._heading.width + self.style.px(12))
        self.text = lru_cache(maxsize=64)(self._paint_text)

    @classmethod
    def _head(cls, style: Style) -> int:
        return line_height(style.text(_HEADING)) + style.px(4) if cls.heading else 0

    @classmethod
    def height_needed(cls, stage: Stage, width: int) -> int | None:
        """The least height at which it is legible; None if it cannot be at this width."""
        across, down = _padding(stage.style)
        inner = (
            cls.inner_height(stage, width - 2 * across) if width >= stage.style.px(420) else None
        )
        return None if inner is None else inner + cls._head(stage.style) + 2 * down

    @staticmethod
    @abstractmethod
    def inner_height(stage: Stage, width: int) -> int | None: ...

    @staticmethod
    def objection(stage: Stage) -> str | None:
        """Why this panel has no meaning for a search, if it has none."""
        return None

    def backdrop(self, image: Image.Image) -> None:
        radius = self.style.px(16)
        if self.theme.monochrome:
            shapes.rounded(image, self.box, radius, self.theme.muted)
        line = self.style.px(2) * self.theme.monochrome
        shapes.rounded(image, self.box.inset(line, line), radius - line, self.theme.card)
        if self.heading:
            heading = self.words.say(self.heading)
            self.style.pen().write(image, heading, self._heading, self._size, self.theme.muted)

    def _paint_text(
        self, text: str, box: Size, size: int, ink: Colour, face: Face, align: float = RIGHT
    ) -> Sprite:
        image = self.style.blank(box, self.theme.card)
        self.style.pen(face).write(image, text, Box(0, 0, *box), size, ink, align)
        return Sprite(image)

    def blends(self) -> list[Blend]:
        theme = self.theme
        inks = (
            theme.background,
            theme.text,
            theme.muted,
            theme.safe,
            theme.rejected,
            theme.solution,
        )
        return [(ink, theme.card) for ink in inks]
