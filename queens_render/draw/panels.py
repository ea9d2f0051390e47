"""The `Panel`, those that any scene may use (title, caption, counters, progress), and the page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import ceil
from string import digits
from typing import Generic, NamedTuple, TypeVar

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.parts import Figure, Parts, Text, bounding_box
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box, Colour, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEAST_LEGIBLE, LEFT, largest_size, line_height
from queens_render.words.descriptions import describe, join_list

State = Mapping[Box, Sprite]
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


class Panel(ABC, Generic[Shown]):
    """A part of the picture: a fixed backdrop, and for each shot the sprites that lie on it.

    The boxes of one state never overlap. States are compared by the identity of their sprites, so
    a panel caches them, and only what differs is painted again.
    """

    def __init__(self, style: Style, box: Box) -> None:
        self.style = style
        self.box = box
        self.theme = style.theme
        self.words = style.words

    def backdrop(self, image: Image.Image) -> None:
        """Paint what never changes."""

    @abstractmethod
    def state(self, shot: Shown) -> State:
        """Return the sprites that show a shot, keyed by the boxes where they go."""

    def parts(self, shot: Shown) -> Parts:
        """Where the things that can be pointed at are, by name. It paints nothing."""
        return {}

    def figures(self, shot: Shown) -> Sequence[Figure]:
        """What it draws for a shot, in words. It paints nothing."""
        return ()

    def texts(self, shot: Shown) -> Sequence[Text]:
        """The title, bullets or caption that it writes for a shot. It paints nothing."""
        return ()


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


def write_title(image: Image.Image, style: Style, box: Box) -> None:
    lines, size = _flow_title(style, box.width)
    style.pen("bold").write_lines(image, lines, box, size, style.theme.text, CENTRE)


class TitlePanel(Panel[object]):
    """Shows the title, which never changes and so is all backdrop."""

    def backdrop(self, image: Image.Image) -> None:
        write_title(image, self.style, self.box)

    def state(self, shot: object) -> State:
        return {}

    def texts(self, shot: object) -> list[Text]:
        _, size = _flow_title(self.style, self.box.width)
        return [Text("title", self.style.title, self.box, size, self.theme.text, CENTRE)]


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
        self._state = lru_cache(maxsize=4)(self._paint)

    def state(self, shot: Shown) -> State:
        return self._state(self._say(shot))

    def texts(self, shot: Shown) -> list[Text]:
        text, _ = self._flow(self._say(shot))
        box = text.box.moved(self.box.x, self.box.y)
        return [text._replace(box=box)] if text.text else []

    def _flow(self, caption: Caption) -> tuple[Text, list[str]]:
        """The words that fit, placed within the panel, and their lines."""
        text, kind, brief, pointed = caption
        pen = self.style.pen()
        indent = _indent(self._size) if kind in _SIGNS else 0
        area = Box(0, 0, *self.box.size).after(indent)
        lines, size = pen.flow(text, area, self._size)
        if brief and size < self.style.smallest:
            text = brief
            lines, size = pen.flow(text, area, self._size)
        if self._tall:  # starts at the top, so that the eye need not hunt for it
            area = area._replace(height=len(lines) * line_height(size))
        ink = self.theme.solution if kind == "solution" else self.theme.text
        return Text("caption", text, area, size, ink, self._align, pointed), lines

    def _paint(self, caption: Caption) -> State:
        _, kind, _, pointed = caption
        text, lines = self._flow(caption)
        area = text.box
        size = text.size
        image = self.style.blank(self.box.size)
        pen = self.style.pen()
        middle = (max(line_height(size), self._size) if self._tall else area.height) // 2
        pen.write_lines(image, lines, area, size, text.colour, self._align)
        if pointed:
            coloured = self.style.blank(self.box.size)
            pen.write_lines(coloured, lines, area, size, self.theme.pointer, self._align)
            for box in self._boxes_of(pointed, lines, area, size):
                image.paste(coloured.crop(box.corners), box[:2])
        if kind in _SIGNS:
            sign, role = _SIGNS[kind]
            side = 2 * round(self._size * 0.48)
            colour = getattr(self.theme, role)
            shapes.badge(image, sign, (side // 2, middle), side, colour, self.theme.background)
        return {self.box: Sprite(image)}

    def _boxes_of(
        self, spans: Sequence[range], lines: Sequence[str], area: Box, size: int
    ) -> Iterator[Box]:
        """Where the characters of each span lie, on lines that are written into an area."""
        pen = self.style.pen()
        height = line_height(size)
        top = area.y + (area.height - height * len(lines)) // 2
        passed = 0
        for index, line in enumerate(lines):
            x = area.x + round(self._align * (area.width - pen.width(line, size)))
            places = [place for place, sign in enumerate(line) if not sign.isspace()]
            for span in spans:
                if own := places[max(span.start - passed, 0) : max(span.stop - passed, 0)]:
                    left = pen.width(line[: own[0]], size) - 1
                    right = pen.width(line[: own[-1] + 1], size)
                    yield Box(x + left, top + index * height, right - left, height)
            passed += len(places)

    def parts(self, shot: Shown) -> Parts:
        return {"caption": [self.box]}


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
        self._digit = cache(self._paint_digit)
        self._places = cache(self._find_places)
        self._number = lru_cache(maxsize=8)(self._number_state)

    def backdrop(self, image: Image.Image) -> None:
        for name, box in zip(self._names, self._labels, strict=True):
            label = self.words.say(name)
            self.style.pen().write(image, label, box, self._label_size, self.theme.muted)

    def state(self, shot: Shown) -> State:
        state: dict[Box, Sprite] = {}
        if self._label_size < LEAST_LEGIBLE:  # a number says nothing without its label
            return state
        for index, value in enumerate(self._counts(shot)):
            state |= self._number(index, value)
        return state

    def parts(self, shot: Shown) -> Parts:
        counters = [label._replace(height=label.height + self._height) for label in self._labels]
        return {"counters": [bounding_box(counters).inset(-self.style.px(16), -self.style.px(4))]}

    def figures(self, shot: Shown) -> list[Figure]:
        words = self.words
        counts = (
            f"{words.say(name).lower()} {words.number(count)}"
            for name, count in zip(self._names, self._counts(shot), strict=True)
        )
        numbers = (label._replace(y=label.bottom, height=self._height) for label in self._labels)
        box = bounding_box([self.box, *numbers])
        return [Figure(box, describe(words, "counters", counts=join_list(words, counts)))]

    def _number_state(self, index: int, value: int) -> dict[Box, Sprite]:
        colour = self._colours[index]
        places = self._places(index, len(str(value)))
        signs = zip(places, self.words.number(value), strict=True)
        return {box: self._digit(sign, colour) for box, sign in signs}

    def _find_places(self, index: int, length: int) -> list[Box]:
        """Return a box for each character of counter `index`, when it has `length` digits."""
        label = self._labels[index]
        places = []
        x = label.x
        for pitch in _pitches(self.style, self.words.number(10**length - 1), self._size):
            places.append(Box(x, label.bottom, pitch, self._height))
            x += pitch
        return places

    def _paint_digit(self, sign: str, colour: Colour) -> Sprite:
        box = Box(0, 0, _pitches(self.style, sign, self._size)[0], self._height)
        image = self.style.blank(box.size)
        raised = box._replace(height=self._size)  # leaves room for the comma's tail
        self.style.pen("bold").write(image, sign, raised, self._size, colour, CENTRE)
        return Sprite(image)


class ProgressPanel(Panel[Shown]):
    """A bar that is filled to the share, from 0 to 1, that `progress` gives for a shot."""

    def __init__(self, style: Style, box: Box, progress: Callable[[Shown], float]) -> None:
        super().__init__(style, box)
        self._progress = progress
        self._state = lru_cache(maxsize=1)(self._cut)
        self._piece = cache(self._paint)
        self._boxes = [
            box._replace(x=x, width=min(_PROGRESS_PIECE, box.right - x))
            for x in range(box.x, box.right, _PROGRESS_PIECE)
        ]

    def backdrop(self, image: Image.Image) -> None:
        image.paste(self.theme.faint, self.box.corners)

    def state(self, shot: Shown) -> State:
        return self._state(self.box.x + round(self._progress(shot) * self.box.width))

    def _cut(self, edge: int) -> State:
        """Return the pieces that fill the line as far as the x of `edge`."""
        begun = (box for box in self._boxes if box.x < edge)
        return {box: self._piece(box.width, min(edge - box.x, box.width)) for box in begun}

    def _paint(self, width: int, done: int) -> Sprite:
        image = self.style.blank((width, self.box.height), self.theme.faint)
        image.paste(self.theme.muted, (0, 0, done, self.box.height))
        return Sprite(image)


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
