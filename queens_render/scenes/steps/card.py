"""`Card`, the base of the side panels: a rounded box with a heading and some content.

To add a side panel, subclass `Card`, list it in a stage's `cards`, and add its key to the names
that the `panels` option takes.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar, NamedTuple

from queens_render.draw.marks import Fill, Mark, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import line_height
from queens_render.errors import InputError, Message
from queens_render.scenes.steps.view import SearchShot
from queens_render.timeline.clip import Clip
from queens_render.words.own_code import Listing

LEAVE_IT_OUT = Message("Leave it out of {option.panels}")

_HEADING_SIZE = 28
_PADDING_ACROSS = 22
_PADDING_DOWN = 12
_LEAST_WIDTH = 420


class Refusal(NamedTuple):
    """Why a card cannot be shown, and what the user can do about it."""

    reason: str
    cure: Message = LEAVE_IT_OUT

    def error(self, name: str) -> InputError:
        text = "Cannot show the {name} panel: {reason}. {cure}."
        return InputError(Message(text, name=name, reason=self.reason, cure=self.cure))


class Card(Panel[SearchShot]):
    """A side panel. A subclass draws in `inner`, and may write in `corner`, beside the heading.

    The layout asks the class what it needs, before any card is made.
    """

    key: ClassVar[str]  # its name in a list of panels, and for a pointer
    heading: ClassVar[str] = ""  # a phrase's key; empty if the content speaks for itself
    heading_share: ClassVar[float] = 0.5  # of its width, at most; the rest is the corner
    stretch: ClassVar[int] = 1  # its share of spare height

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, box)
        self.clip = clip
        padded = box.inset(style.px(_PADDING_ACROSS), style.px(_PADDING_DOWN))
        top = padded._replace(height=self._heading_height(style))
        width = style.pen().width(self.title(), style.text(_HEADING_SIZE))
        self._heading_box = top._replace(width=min(width, int(top.width * self.heading_share)))
        self.corner = top.after(self._heading_box.width + style.px(12))
        self.inner = padded.below(top.height)

    @staticmethod
    def objection(clip: Clip) -> str | None:
        """Return why this card has no meaning for a search, or None if it has one."""
        return None

    @classmethod
    def refusal(cls, clip: Clip, code: str | Listing) -> Refusal | None:
        """Return why this card cannot be shown for a clip and how to fix that, or else None.

        Only the cards that follow a listing look at `code`.
        """
        reason = cls.objection(clip)
        return Refusal(reason) if reason else None

    @staticmethod
    @abstractmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        """Return the least height of the content alone, or None if it cannot fit this width."""

    @classmethod
    def height_needed(cls, style: Style, clip: Clip, width: int) -> int | None:
        """Return the least height at which the card is legible, or None if it is too narrow."""
        if width < style.px(_LEAST_WIDTH):
            return None
        inner = cls.inner_height(style, clip, width - 2 * style.px(_PADDING_ACROSS))
        return None if inner is None else inner + cls.frame_height(style)

    @classmethod
    def frame_height(cls, style: Style) -> int:
        """Return the height that the heading and the padding take."""
        return cls._heading_height(style) + 2 * style.px(_PADDING_DOWN)

    @classmethod
    def _heading_height(cls, style: Style) -> int:
        return line_height(style.text(_HEADING_SIZE)) + style.px(4) if cls.heading else 0

    def title(self) -> str:
        """Return the heading in the film's language, or "" if the card has none."""
        return self.words.say(self.heading) if self.heading else ""

    def backdrop(self) -> Iterator[Mark]:
        style = self.style
        radius = style.px(16)
        border = style.px(2) if self.theme.monochrome else 0
        if border:
            yield Fill(self.box, self.theme.muted, radius)
        yield Fill(self.box.inset(border, border), self.theme.card, radius - border)
        if self.heading:
            size = style.text(_HEADING_SIZE)
            yield style.pen().label(self.title(), self._heading_box, size, self.theme.muted)

    def whole(self, shot: SearchShot) -> Tile:
        """The card as one region."""
        return Tile(self.box, (), (self.key,), describe=partial(self.describe, shot))

    @abstractmethod
    def describe(self, shot: SearchShot) -> str:
        """Return what the card shows, in whole sentences."""


Cards = Mapping[str, type[Card]]  # by their keys
