"""The `Panel`, those that any scene may use (title, caption, counters, progress), and the page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from math import ceil
from string import digits
from typing import Generic, NamedTuple, TypeVar

from queens_render.draw.marks import Fill, Mark, Tile, badge
from queens_render.draw.parts import bounding_box
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.style import Style
from queens_render.draw.text import (
    CENTRE,
    LEAST_LEGIBLE,
    LEFT,
    Face,
    Paragraph,
    largest_size,
    line_height,
)
from queens_render.words.descriptions import describe, join_list

Shown = TypeVar("Shown", contravariant=True)  # what a panel is asked to show: its scene's shots

# Sizes are in pixels at 1080p.
_TITLE_SIZE = 56
_TITLE_WRAPS_BELOW = 40

_CAPTION_SIZE = 50
_NARROW_CAPTION_SIZE = 42
_TALL_CAPTION_SIZE = 60
_LONGEST_CAPTION = 34  # in ems
_WIDE_CAPTION = 1300
# Each sign that a caption may have, with its shape and the role of its colour.
_SIGNS = {
    "opening": ("play", "muted"),
    "place": ("tick", "safe"),
    "reject": ("cross", "rejected"),
    "mistake": ("cross", "rejected"),
    "ask": ("question", "solution"),
    "lift": ("back", "muted"),
    "solution": ("star", "solution"),
    "fast": ("forward", "muted"),
    "close": ("stop", "muted"),
}

_COUNTER_LABEL = 30
_COUNTER_NUMBER = 66
_COUNTER_GAP = 36

_PROGRESS_PIECE = 64  # the line is cut into pieces this wide, so that its few sprites recur


class Panel(Generic[Shown]):
    """A part of the picture, as data: the marks that never change, and the tiles of each shot."""

    def __init__(self, style: Style, box: Box) -> None:
        self.style = style
        self.box = box
        self.theme = style.theme
        self.words = style.words

    def backdrop(self) -> Iterable[Mark]:
        """What never changes, in the picture's own coordinates."""
        return ()

    def tiles(self, shot: Shown) -> Iterable[Tile]:
        """What lies on the backdrop in a shot, and what can be pointed at or described."""
        return ()

    def text(
        self, text: str, box: Box, size: int, ink: Colour, align: float = LEFT, face: Face = "plain"
    ) -> Tile:
        """A tile with one line of text."""
        return Tile(box, (self.style.pen(face).label(text, box.at_origin, size, ink, align),))


def _flow_title(style: Style, width: int) -> tuple[list[str], int]:
    """Return the title's lines and their text size at a width."""
    pen = style.pen("bold")

    def fits(size: int) -> bool:
        most_lines = 1 if size > style.text(_TITLE_WRAPS_BELOW) else 2
        return len(pen.wrap(style.title, width, size)) <= most_lines

    size = largest_size(style.smallest, style.text(_TITLE_SIZE), fits)
    return pen.wrap(style.title, width, size), size


def title_height(style: Style, width: int) -> int:
    """Return the height of the title at a width, or 0 if there is no title."""
    lines, size = _flow_title(style, width)
    return len(lines) * line_height(size) if style.title else 0


def title_of(style: Style, box: Box) -> Paragraph:
    _, size = _flow_title(style, box.width)
    return style.pen("bold").paragraph(style.title, box, size, style.theme.text, CENTRE, "title")


class TitlePanel(Panel[object]):
    """Shows the title."""

    def backdrop(self) -> Iterator[Mark]:
        yield title_of(self.style, self.box)


class Caption(NamedTuple):
    """A sentence under a picture."""

    text: str
    sign: str = ""  # the badge before it; a name that is not in _SIGNS has none
    brief: str = ""  # shorter words, for where the text has no room
    pointed: tuple[range, ...] = ()  # words in the pointer's colour, counted without spaces


def _nominal_size(style: Style, width: int) -> int:
    """Return the text size that a caption of this width has unless it must shrink."""
    return style.text(_CAPTION_SIZE if width > style.px(_WIDE_CAPTION) else _NARROW_CAPTION_SIZE)


def caption_height(style: Style, width: int) -> int:
    """Return a height at which the longest caption is legible at this width."""
    size = _nominal_size(style, width)
    lines = ceil(_LONGEST_CAPTION * style.smallest / max(width - _indent(size), 1) * 1.15)
    nominal_lines = 1.3 if width > style.px(_WIDE_CAPTION) else 1.7
    return max(lines * line_height(style.smallest), round(line_height(size) * nominal_lines))


def _indent(size: int) -> int:
    """Return the room left of the text for its badge."""
    return round(size * 1.35)


class CaptionPanel(Panel[Shown]):
    """Shows the caption that `say` gives for each shot."""

    def __init__(
        self, style: Style, box: Box, say: Callable[[Shown], Caption], align: float = LEFT
    ) -> None:
        super().__init__(style, box)
        self._say = say
        self._align = align
        self._tall = box.height >= 3 * line_height(style.text(_TALL_CAPTION_SIZE))
        tall_size = min(style.text(_TALL_CAPTION_SIZE), max(box.width // 11, style.smallest))
        self._size = tall_size if self._tall else _nominal_size(self.style, box.width)
        self._tile = lru_cache(maxsize=4)(self._lay_out)

    def tiles(self, shot: Shown) -> Iterator[Tile]:
        yield self._tile(self._say(shot))

    def _lay_out(self, caption: Caption) -> Tile:
        text, sign, brief, pointed = caption
        theme = self.theme
        pen = self.style.pen()
        area = self.box.at_origin.after(_indent(self._size) if sign in _SIGNS else 0)
        lines, size = pen.flow(text, area, self._size)
        if brief and size < self.style.smallest:
            text = brief
            lines, size = pen.flow(text, area, self._size)
        if self._tall:  # starts at the top, so that the eye need not hunt for it
            area = area._replace(height=len(lines) * line_height(size))
        ink = theme.solution if sign == "solution" else theme.text
        words = Paragraph(
            "caption", text, area, size, ink, self._align, pen, pointed, theme.pointer
        )
        marks: tuple[Mark, ...] = (words,) if text else ()
        if sign in _SIGNS:
            shape, role = _SIGNS[sign]
            side = 2 * round(self._size * 0.48)
            middle = (max(line_height(size), self._size) if self._tall else area.height) // 2
            marks += badge(shape, (side // 2, middle), side, getattr(theme, role), theme.background)
        return Tile(self.box, marks, ("caption",))


def counter_height(style: Style) -> int:
    """Return the height of one counter: its label and its number."""
    return line_height(style.text(_COUNTER_LABEL)) + round(style.text(_COUNTER_NUMBER) * 1.1)


def counters_width(style: Style, names: Sequence[str], most: int) -> int:
    """Return the width that one counter needs, for counts up to `most`."""
    size = style.smallest
    labels = max(style.pen().width(style.words.say(name), size) for name in names)
    return max(labels, sum(_pitches(style, _widest_number(style, most), size))) + style.px(
        _COUNTER_GAP
    )


def _widest_number(style: Style, most: int) -> str:
    """Return the widest number to make room for, when counts go up to `most`.

    It has at least five digits, so that all pictures of a small search have digits of one size.
    """
    places = max(5, len(str(most)))
    return style.words.number(10**places - 1)


def _pitches(style: Style, number: str, size: int) -> list[int]:
    """Return the width of each character of a number, with every digit as wide as the widest."""
    pen = style.pen("bold")
    digit = max(pen.width(digit, size) for digit in digits)
    return [digit if sign.isdigit() else pen.width(sign, size) for sign in number]


class CountersPanel(Panel[Shown]):
    """Shows labelled counts: side by side in a low box, or stacked and larger in a tall one."""

    def __init__(
        self,
        style: Style,
        box: Box,
        names: Sequence[str],
        most: int,
        counts: Callable[[Shown], Sequence[int]],
    ) -> None:
        super().__init__(style, box)
        self._names = names
        self._counts = counts
        count = len(names)
        if box.height >= count * counter_height(style):
            height = box.height // count
            zoom = min(1.15, 0.85 * height / counter_height(style))
            corners = [(box.x, box.y + index * height) for index in range(count)]
            width = box.width
        else:
            zoom = 1.0
            width = box.width // count - style.px(_COUNTER_GAP)
            corners = [(box.x + index * (box.width // count), box.y) for index in range(count)]
        labels = [self.words.say(name) for name in names]
        self._label_size = style.pen().fit(labels, width, style.text(_COUNTER_LABEL * zoom))
        widest = _widest_number(style, most)
        self._size = largest_size(
            style.smallest,
            style.text(_COUNTER_NUMBER * zoom),
            lambda size: sum(_pitches(style, widest, size)) <= 0.93 * width,
        )
        self._height = round(self._size * 1.1)  # of a number
        self._labels = [Box(x, y, width, line_height(self._label_size)) for x, y in corners]
        self._colours = [
            self.theme.solution if name == "solutions" else self.theme.text for name in names
        ]
        self._digit = cache(self._digit_tile)
        self._places = cache(self._find_places)
        self._number = lru_cache(maxsize=8)(self._number_tiles)
        counters = [label._replace(height=label.height + self._height) for label in self._labels]
        self.boxes = [each.inset(-style.px(16), -style.px(4)) for each in counters]  # to outline
        self._part = Tile(bounding_box(self.boxes), (), ("counters",))
        self._extent = bounding_box([box, *counters])

    def backdrop(self) -> Iterator[Mark]:
        pen = self.style.pen()
        for name, box in zip(self._names, self._labels, strict=True):
            yield pen.label(self.words.say(name), box, self._label_size, self.theme.muted)

    def tiles(self, shot: Shown) -> list[Tile]:
        counts = self._counts(shot)
        tiles = [self._part, Tile(self._extent, describe=partial(self._describe, counts))]
        if self._label_size >= LEAST_LEGIBLE:  # a number says nothing without its label
            for index, count in enumerate(counts):
                tiles += self._number(index, count)
        return tiles

    def _describe(self, counts: Sequence[int]) -> str:
        words = self.words
        each = (
            f"{words.say(name).lower()} {words.number(count)}"
            for name, count in zip(self._names, counts, strict=True)
        )
        return describe(words, "counters", counts=join_list(words, each))

    def _number_tiles(self, index: int, value: int) -> list[Tile]:
        signs = zip(self._places(index, len(str(value))), self.words.number(value), strict=True)
        return [self._digit(box, sign, self._colours[index]) for box, sign in signs]

    def _find_places(self, index: int, length: int) -> list[Box]:
        """Return a box for each character of counter `index`, when it has `length` digits."""
        label = self._labels[index]
        places = []
        x = label.x
        for pitch in _pitches(self.style, self.words.number(10**length - 1), self._size):
            places.append(Box(x, label.bottom, pitch, self._height))
            x += pitch
        return places

    def _digit_tile(self, box: Box, sign: str, colour: Colour) -> Tile:
        raised = Box(0, 0, box.width, self._size)  # leaves room for the comma's tail
        return Tile(box, (self.style.pen("bold").label(sign, raised, self._size, colour, CENTRE),))


class ProgressPanel(Panel[Shown]):
    """A bar that is filled to the share, from 0 to 1, that `progress` gives for a shot."""

    def __init__(self, style: Style, box: Box, progress: Callable[[Shown], float]) -> None:
        super().__init__(style, box)
        self._progress = progress
        self._pieces = lru_cache(maxsize=1)(self._cut)
        self._boxes = [
            box._replace(x=x, width=min(_PROGRESS_PIECE, box.right - x))
            for x in range(box.x, box.right, _PROGRESS_PIECE)
        ]

    def backdrop(self) -> Iterator[Mark]:
        yield Fill(self.box, self.theme.faint)

    def tiles(self, shot: Shown) -> list[Tile]:
        return self._pieces(self.box.x + round(self._progress(shot) * self.box.width))

    def _cut(self, edge: int) -> list[Tile]:
        """Return the pieces that fill the line as far as the x of `edge`."""
        ink = self.theme.muted
        return [
            Tile(box, (Fill(Box(0, 0, min(edge - box.x, box.width), box.height), ink),))
            for box in self._boxes
            if box.x < edge
        ]


class PageLayout:
    """Places the title and the caption. `area` is the room that they leave."""

    def __init__(self, style: Style, caption_align: float) -> None:
        self._style = style
        self._align = caption_align
        self._title: Box | None = None
        self._caption: Box | None = None
        area = Box(0, 0, *style.size).inset(style.px(48), style.px(32))
        if style.title:
            self._title = area._replace(height=title_height(style, area.width))
            area = area.below(self._title.height + style.px(16))
        if "caption" in style.panels:
            height = caption_height(style, area.width)
            self._caption = area.below(area.height - height)
            area = area._replace(height=area.height - height - style.px(12))
        if area.height < style.size[1] // 5:
            raise NoRoomError("The title leaves no room for the picture. Shorten it.")
        self.area = area

    def panels(self, say: Callable[[Shown], Caption]) -> list[Panel[Shown]]:
        panels: list[Panel[Shown]] = []
        if self._title:
            panels.append(TitlePanel(self._style, self._title))
        if self._caption:
            panels.append(CaptionPanel(self._style, self._caption, say, self._align))
        return panels
