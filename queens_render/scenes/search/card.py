"""The small print of a search's picture, and the base of its side panels."""

from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import ClassVar

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels import Panel, State
from queens_render.draw.parts import Figure, Parts
from queens_render.draw.sprites import Blend, Box, Colour, Size, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT, Face, line_height
from queens_render.puzzle.events import Mistake
from queens_render.scenes.search.captions import mistake_place
from queens_render.scenes.search.view import SearchShot
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import closed, joined, tell

STATUS_SIZE = 26


def status_notes(style: Style, clip: Clip) -> str:
    """Return the small print that holds for the whole clip: its method and what it skips."""
    final = clip.final
    say = style.words.say
    is_named = clip.looks_ahead and style.footer != "none"
    parts = []
    if is_named:
        parts.append(say(f"note_{clip.method}"))
    if final.skips:
        parts.append(say("skipped_rows" if final.by_columns else "skipped"))
    return " · ".join(parts)


class StatusPanel(Panel[SearchShot]):
    """The footer: fixed notes on the left, and a word on the current step on the right."""

    def __init__(
        self, style: Style, clip: Clip, box: Box, note: Callable[[int], str] = lambda _: ""
    ) -> None:
        super().__init__(style, box)
        self._clip = clip
        self._note_at = note
        self._note = box._replace(width=box.width * 3 // 4)
        self._corner = box.after(self._note.width)
        self._state = lru_cache(maxsize=2)(self._paint)

    def backdrop(self, image: Image.Image) -> None:
        note = status_notes(self.style, self._clip)
        size = self.style.text(STATUS_SIZE)
        self.style.pen().write(image, note, self._note, size, self.theme.muted)

    def state(self, shot: SearchShot) -> State:
        text = self._remark(shot)
        if not text and self._is_numbered(shot):
            text = self.words.say("step", number=self.words.number(shot.subject.step))
        return self._state(text) if text else {}

    def figures(self, shot: SearchShot) -> list[Figure]:
        words = self.words
        text = closed(words, self._remark(shot))
        if not text and self._is_numbered(shot):
            text = tell(words, "step", number=words.number(shot.subject.step))
        description = joined(closed(words, status_notes(self.style, self._clip)), text)
        return [Figure(self.box, description)] if description else []

    def _remark(self, shot: SearchShot) -> str:
        """Return the words that take the place of the step's number, if any do."""
        view = shot.subject
        if note := self._note_at(view.step):
            return note
        event = self._clip.at(view.step).event
        if isinstance(event, Mistake):
            return mistake_place(event, self.words)
        if view.is_fast and "caption" not in self.style.panels:
            return self.words.say("fast")
        return ""

    def _is_numbered(self, shot: SearchShot) -> bool:
        return self.style.footer == "step_number" and shot.subject.step in self._clip.steps

    def _paint(self, text: str) -> State:
        image = self.style.blank(self._corner.size)
        box = Box(0, 0, *image.size)
        self.style.pen("bold").write(
            image, text, box, self.style.text(STATUS_SIZE), self.theme.muted, RIGHT
        )
        return {self._corner: Sprite(image)}

    def blends(self) -> list[Blend]:
        return [(self.theme.muted, self.theme.background)]


_HEADING = 28


def _padding(style: Style) -> Size:
    return style.px(22), style.px(12)


class Card(Panel[SearchShot]):
    """The base of the panels beside the board. A subclass draws its content in `inner`."""

    key: ClassVar[str]  # its name in a list of panels, and for a pointer
    heading: ClassVar[str] = ""  # a phrase's key; empty if the content speaks for itself
    heading_share: ClassVar[float] = 0.5  # of its width, at most; the rest is the corner
    stretch: ClassVar[int] = 1  # its share of spare height

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, box)
        self.clip = clip
        padded = box.inset(*_padding(self.style))
        head = padded._replace(height=self._head(self.style))
        self.inner = padded.below(head.height)
        self._size = self.style.text(_HEADING)
        width = style.pen().width(self.name(), self._size)
        self._heading = head._replace(width=min(width, int(head.width * self.heading_share)))
        self.corner = head.after(self._heading.width + self.style.px(12))
        self.text = lru_cache(maxsize=64)(self._paint_text)

    def name(self) -> str:
        """Return the heading in the film's language, or "" if the card has none."""
        return self.words.say(self.heading) if self.heading else ""

    @classmethod
    def _head(cls, style: Style) -> int:
        """Return the height that the heading takes."""
        return line_height(style.text(_HEADING)) + style.px(4) if cls.heading else 0

    @classmethod
    def frame_height(cls, style: Style) -> int:
        """Return the height that the heading and the padding take."""
        _, down = _padding(style)
        return cls._head(style) + 2 * down

    @classmethod
    def height_needed(cls, style: Style, clip: Clip, width: int) -> int | None:
        """Return the least height at which the card is legible, or None if it is too narrow."""
        across, _ = _padding(style)
        if width < style.px(420):
            return None
        inner = cls.inner_height(style, clip, width - 2 * across)
        return None if inner is None else inner + cls.frame_height(style)

    @staticmethod
    @abstractmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        """Return the least height of the content alone, or None if it cannot fit this width."""

    @staticmethod
    def objection(clip: Clip) -> str | None:
        """Return why this panel has no meaning for a search, or None if it can be shown."""
        return None

    def backdrop(self, image: Image.Image) -> None:
        radius = self.style.px(16)
        if self.theme.monochrome:
            shapes.rounded(image, self.box, radius, self.theme.muted)
        line = self.style.px(2) if self.theme.monochrome else 0
        shapes.rounded(image, self.box.inset(line, line), radius - line, self.theme.card)
        if self.heading:
            self.style.pen().write(image, self.name(), self._heading, self._size, self.theme.muted)

    def parts(self, shot: SearchShot) -> Parts:
        return {self.key: [self.box]}

    def figures(self, shot: SearchShot) -> list[Figure]:
        return [Figure(self.box, self.describe(shot))]

    @abstractmethod
    def describe(self, shot: SearchShot) -> str:
        """Return what the card shows, in whole sentences."""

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
