"""Which panels the picture of a step has, and where they go.

`fit_panels` finds the largest board that leaves the panels legible. Those that the user asked for
must all be shown, or the request is refused with a cure that is known to fit. Default panels give
way. `with_extras` then adds what a film has only where there is room.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from queens_render.draw.board import gutters
from queens_render.draw.key import BOARD_KEPT_WITH_KEY, key_height, wants_key
from queens_render.draw.panels import (
    caption_height,
    counter_height,
    counters_width,
    title_height,
)
from queens_render.draw.room import NoRoomError, size_text, with_size_advice
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import line_height
from queens_render.errors import Message, joined, warn
from queens_render.puzzle.board import Axis
from queens_render.scenes.steps.card import Cards
from queens_render.timeline.clip import Clip
from queens_render.words.own_code import CodeLine, Listing

COUNTERS = ("attempts", "backtracks", "solutions")
FOOTER_SIZE = 26
COUNT_SIZE = 30  # of a line's free squares

_MARGIN = 48
_GAP = 24
_PROGRESS_HEIGHT = 10
_LEAST_BOARD = 330
_LEAST_SMALL_BOARD = 256  # up to four squares a side, which still leaves them large
_BOARD_KEPT_WITH_SOLUTIONS = 0.8  # of its side, in a wide picture; any other keeps all of it
_NARROW_LISTING = 40  # characters: to ask for shorter lines is no cure
_LARGEST_LISTING = 500  # lines or characters: more than any picture holds

_Boxes = dict[str, Box]  # by the name of the panel


class Layout(NamedTuple):
    """The boxes in which the parts of a search's picture are drawn."""

    style: Style  # with only the panels that are shown
    panels: _Boxes  # the board, the title, the key and the chosen panels
    footer: Box
    progress: Box


_LayOut = Callable[[Style], Layout | None]  # None if the style's panels do not fit


def check_panels(clip: Clip, cards: Cards, asked: Collection[str], code: str | Listing) -> None:
    """Raise InputError if a panel that the user asked for cannot show this clip."""
    for name in asked:
        if name in cards and (refusal := cards[name].refusal(clip, code)):
            raise refusal.error(name)


def fit_panels(style: Style, clip: Clip, cards: Cards, asked: Collection[str]) -> Layout:
    """Return the layout of those of the style's panels that can be shown.

    A default panel is dropped with a warning. If those asked for do not fit, raise InputError.
    """
    names = style.panels
    lay_out = partial(_try_layout, clip=clip, cards=cards)
    for name in style.panels:
        if (
            name in cards
            and name not in asked
            and (refusal := cards[name].refusal(clip, style.code))
        ):
            warn(f"The {name} panel is left out: {refusal.reason}.")
            names = tuple(other for other in names if other != name)
    needed = max((count for count, name in enumerate(names, 1) if name in asked), default=0)
    for count in range(len(names), needed - 1, -1):
        if found := lay_out(replace(style, panels=names[:count])):
            if left_out := names[count:]:
                warn(_no_room_for(left_out, replace(style, panels=names), lay_out))
            return found
    too_large = _listing_too_large(replace(style, panels=names[:needed]), lay_out)
    raise NoRoomError(too_large or _picture_too_small(replace(style, panels=names), lay_out))


def with_extras(layout: Layout, clip: Clip, cards: Cards, is_story: bool) -> Layout:
    """Add a film's key, and the card for a story's solutions, if the board can spare the room."""
    style = layout.style
    extras = {}  # each with the share of its side that the board must keep
    if wants_key(style):
        extras["key"] = BOARD_KEPT_WITH_KEY
    if is_story and style.panels and "solutions" not in style.panels and len(clip.solutions) > 1:
        width, height = style.size
        extras["solutions"] = _BOARD_KEPT_WITH_SOLUTIONS if width > height else 1
    for name, share in extras.items():
        fuller = _lay_out(replace(layout.style, panels=(*layout.style.panels, name)), clip, cards)
        if fuller and fuller.panels["board"].width >= share * layout.panels["board"].width:
            layout = fuller
    return layout


def _try_layout(style: Style, clip: Clip, cards: Cards) -> Layout | None:
    """Return a layout that fits, with the short listing if only that one fits."""
    styles = [style]
    if {"code", "arrays"}.issubset(style.panels):
        styles.append(replace(style, has_short_code=True))
    return next(filter(None, (_lay_out(each, clip, cards) for each in styles)), None)


def place_cards(style: Style, clip: Clip, cards: Cards, area: Box) -> _Boxes | None:
    """Return boxes for some cards alone, or None if they cannot be legible in the area."""
    return _Arranger(style, clip, cards).place_cards(list(cards), area)


def gutters_with_counts(style: Style, clip: Clip) -> tuple[int, int]:
    """Return the room left of the squares and below them, for coordinates and any counts.

    Only the method that chooses lines by their counts of free squares shows those.
    """
    left, below = gutters(style)
    if not clip.picks_tightest_line:
        return left, below
    if clip.final.axis is Axis.ROW:
        return left + 2 * style.smallest + style.px(8), below
    return left, below + line_height(style.text(COUNT_SIZE))


def footer_text(style: Style, clip: Clip) -> str:
    """Return the small print that holds for the whole clip: its method and what it skips."""
    say = style.words.say
    phrases = []
    if clip.looks_ahead and style.footer != "none":
        phrases.append(say(f"note_{clip.method}"))
    if clip.final.skips:
        phrases.append(say("skipped", clip.final.axis))
    return " · ".join(phrases)


def _lay_out(style: Style, clip: Clip, cards: Cards) -> Layout | None:
    """Return the best layout for the style's panels, or None if they cannot be legible."""
    width, height = style.size
    margin = style.px(_MARGIN)
    line = max(2, style.px(_PROGRESS_HEIGHT))
    progress = Box(0, height - line, width, line)
    small_print = line_height(style.text(FOOTER_SIZE))
    footer = Box(margin, progress.y - small_print - style.px(4), width - 2 * margin, small_print)
    edges = {}  # the panels above and below all the others
    top = footer.y
    if "key" in style.panels:  # it takes the small print's place, or else stands over it
        top = (footer.y if footer_text(style, clip) else footer.bottom) - key_height(style)
        edges["key"] = Box(margin, top, footer.width * 3 // 4, key_height(style))
    is_bare = style.footer == "none" and not footer_text(style, clip)
    bottom = height - margin // 2 if is_bare else top - style.px(4)
    area = Box(margin, margin, width - 2 * margin, bottom - margin)
    if style.title:
        edges["title"] = Box(margin, margin // 2, area.width, title_height(style, area.width))
        area = area.below(edges["title"].height)
    boxes = next(filter(None, _Arranger(style, clip, cards).arrangements(area)), None)
    return Layout(style, boxes | edges, footer, progress) if boxes else None


class _Arranger:
    """Proposes places for the board, the text (counters and caption) and the cards.

    The cards are the side panels. A method that returns boxes gives None if they do not fit.
    """

    def __init__(self, style: Style, clip: Clip, cards: Cards) -> None:
        self._style = style
        self._clip = clip
        self._names = style.panels
        self._offered = cards
        self._cards = [name for name in style.panels if name in cards]
        self._gap = style.px(_GAP)
        self._card_gap = self._gap * 2 // 3
        self._left, self._below = gutters_with_counts(style, clip)
        # Squares on a video encoder's 16-pixel blocks are sharper, and far cheaper to store.
        self._grids = [grid for grid in (16, 8, 4, 2, 1) if grid <= style.px(16)]
        self._counter_width = counters_width(style, COUNTERS, clip.final.attempts)

    def arrangements(self, area: Box) -> Iterator[_Boxes | None]:
        """Yield arrangements from the best to the worst, and None for each that does not fit."""
        if self._cards:
            sides = [self._cards_beside, self._cards_below]
            is_landscape = area.width > 1.15 * area.height
            for arrange in sides if is_landscape else reversed(sides):
                for share in (1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.6, 0.52, 0.46):
                    yield from arrange(area, share)
            return
        is_wide = bool(self._names) and area.width > 1.5 * area.height
        ways = [self._text_beside, self._text_below]
        for way in ways if is_wide else reversed(ways):
            yield way(area)

    def _board_side(self, width: float, height: float) -> int:
        """Return the side of the largest board that fits with its coordinates.

        It is 0 if that board would be too small to read.
        """
        n = self._style.n
        cell = max(0, int(min(width - self._left, height - self._below)) // n)
        cell -= next(cell % grid for grid in self._grids if cell % grid <= cell // 14)
        least = self._style.px(_LEAST_BOARD if n > 4 else _LEAST_SMALL_BOARD)
        return n * cell if cell >= 3 and n * cell >= least else 0

    def _board_box(self, x: int, y: int, side: int) -> Box:
        """Return the board's box, moved up and left onto the video encoder's grid."""
        return Box(x - x % self._grids[0], y - y % self._grids[0], side, side)

    def _counters_stack(self, height: int) -> bool:
        """Say whether the counters fit one above the other in this height."""
        return height >= 3 * counter_height(self._style)

    def _text_heights(self, width: int) -> dict[str, int] | None:
        """Return the height of each chosen text panel, or None if the counters need more width."""
        if "counters" in self._names and width < 3 * self._counter_width:
            return None
        heights = {
            "counters": counter_height(self._style),
            "caption": caption_height(self._style, width),
        }
        return {name: height for name, height in heights.items() if name in self._names}

    def _text_below(self, area: Box) -> _Boxes | None:
        """Put the board and the text in one centred column.

        The text is as wide as the board if it can be, and otherwise as wide as the area.
        """
        for aligned in (True, False):
            width = area.width - self._left if aligned else area.width
            heights = self._text_heights(width)
            if heights is None:
                continue
            text = sum(heights.values()) + self._gap * len(heights)
            side = self._board_side(area.width, area.height - text)
            x = area.x + (area.width - side + self._left // 2) // 2
            x = max(area.x + self._left, min(x, area.right - side))
            if aligned:
                width = min(area.right - x, max(side, self._style.px(860)))
            if not side or self._text_heights(width) != heights:
                continue
            y = area.y + (area.height - side - self._below - text) // 2
            boxes = {"board": self._board_box(x, y, side)}
            x = boxes["board"].x if aligned else area.x
            y = y + side + self._below
            for name, height in heights.items():
                boxes[name] = Box(x, y + self._gap * 3 // 4, width, height)
                y = boxes[name].bottom
            return boxes
        return None

    def _text_beside(self, area: Box) -> _Boxes | None:
        """Give the board the full height, and put the counters above the caption at its side."""
        gap = 3 * self._gap
        captioned = "caption" in self._names
        if captioned:
            least = max(3 * self._counter_width, self._style.px(560))
            most = self._style.px(900)
        else:
            least = max(self._counter_width, self._style.px(300))
            most = self._style.px(520)
        side = self._board_side(area.width - gap - least, area.height)
        if not side:
            return None
        width = min(area.width - self._left - side - gap, most)
        x = area.x + (area.width + self._left - side - gap - width) // 2
        y = area.y + (area.height - side - self._below) // 2
        boxes = {"board": self._board_box(x, y, side)}
        column = Box(x + side + gap, y, width, side)
        if not captioned:
            stack = column.inset(0, side // 12)
            return boxes | {"counters": stack} if self._counters_stack(stack.height) else None
        column = column.below(side // 5)
        if "counters" in self._names:
            boxes["counters"] = column._replace(height=counter_height(self._style))
            column = column.below(boxes["counters"].height + gap)
        fits = column.height >= caption_height(self._style, width)
        return boxes | {"caption": column} if fits else None

    def _cards_beside(self, area: Box, share: float) -> Iterator[_Boxes | None]:
        """Yield arrangements with the cards beside the board and the caption along the bottom.

        The counters go over the cards, or else under the board. `share` scales the board down.
        """
        boxes = {}
        gap = self._gap
        if "caption" in self._names:
            line = area.after(self._left)
            boxes["caption"] = line.below(area.height - caption_height(self._style, line.width))
            area = area._replace(height=area.height - boxes["caption"].height - gap // 2)
        row = counter_height(self._style) if "counters" in self._names else 0
        for under in (0, row + gap) if row else (0,):
            side = self._board_side(0.5 * share * area.width, area.height - under)
            y = area.y + (area.height - under - side - self._below) // 2
            boxes["board"] = self._board_box(area.x + self._left, y, side)
            column = area.after(self._left + side + 2 * gap)
            if row:
                over = column._replace(height=row).after(self._style.px(22))
                beneath = Box(boxes["board"].x, y + side + self._below + gap, side + 2 * gap, row)
                boxes["counters"] = beneath if under else over
                if boxes["counters"].width < 3 * self._counter_width:
                    continue
                column = column if under else column.below(row + self._card_gap)
            cards = self.place_cards(self._cards, column) if side else None
            yield boxes | cards if cards else None

    def _cards_below(self, area: Box, share: float) -> Iterator[_Boxes | None]:
        """Yield arrangements with the board on top, and the counters or one card at its side.

        Everything else goes under them. `share` scales the board down.
        """
        side = self._board_side(area.width, 0.54 * share * area.height)
        gap = self._gap
        if not side:
            return
        top = area._replace(height=side + self._below)
        under = area.below(top.height + gap // 3)
        free = top.after(self._left + side + 2 * gap)
        beside = {}
        roomy = free.width >= max(
            self._counter_width, self._style.px(260)
        ) and self._counters_stack(side)
        if roomy and "counters" in self._names:
            width = min(free.width, self._style.px(340))
            shift = (free.width - width) // 2
            beside["counters"] = Box(free.x + shift, free.y, width, side)
        else:
            shift = free.width // 2 + gap
        centred = self._board_box(area.x + self._left + shift, area.y, side)
        yield self._place_remaining({"board": centred, **beside}, under)
        for name in self._cards[1:]:
            if card := self._column([name], free):
                board = self._board_box(area.x + self._left, area.y, side)
                yield self._place_remaining({"board": board, **card}, under)

    def _place_remaining(self, placed: _Boxes, area: Box) -> _Boxes | None:
        """Add the panels that have no place yet, from the top of an area down."""
        heights = self._text_heights(area.width - self._left)
        if heights is None:
            return None
        for name in [name for name in heights if name not in placed]:
            placed[name] = area._replace(height=heights[name]).after(self._left)
            area = area.below(heights[name] + self._gap // 4)
        names = [name for name in self._cards if name not in placed]
        cards = self.place_cards(names, area)
        return placed | cards if cards else None

    def place_cards(self, names: Sequence[str], area: Box) -> _Boxes | None:
        """Put the cards in one column if that is legible, and otherwise in two."""
        if column := self._column(names, area):
            return column
        for order in (names, sorted(names, key=lambda name: -self._offered[name].stretch)):
            splits = sorted(range(1, len(order)), key=lambda split: abs(2 * split - len(order)))
            for split, share in product(splits, (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65)):
                width = round(area.width * share)
                left = self._column(order[:split], area._replace(width=width))
                right = self._column(order[split:], area.after(width + self._card_gap))
                if left and right:
                    return left | right
        return None

    def _column(self, names: Sequence[str], area: Box) -> _Boxes | None:
        """Stack the cards, which share any spare height."""
        needs = {
            name: self._offered[name].height_needed(self._style, self._clip, area.width) or 0
            for name in names
        }
        spare = area.height - sum(needs.values()) - self._card_gap * (len(names) - 1)
        if spare < 0 or not all(needs.values()):
            return None
        boxes = {}
        stretch = sum(self._offered[name].stretch for name in names)
        for name, need in needs.items():
            boxes[name] = area._replace(
                height=need + spare * self._offered[name].stretch // stretch
            )
            area = area.below(boxes[name].height + self._card_gap)
        return boxes


def _no_room_for(left_out: Sequence[str], style: Style, lay_out: _LayOut) -> Message:
    """Say which of the style's panels are left out, and at which size they would fit."""
    text = "{size} has no room for {names}."
    cause = Message(text, size=size_text(style.size), names=", ".join(left_out))
    return with_size_advice(cause, style.size, lambda size: lay_out(replace(style, size=size)))


def _picture_too_small(style: Style, lay_out: _LayOut) -> Message:
    """Say that the panels do not fit, and suggest a list of panels that does."""
    parts = ["the board", *style.panels]
    if style.title:
        parts.append("the title")
    text = "{size} is too small to show {parts} legibly."
    cause = Message(text, size=size_text(style.size), parts=", ".join(parts))
    fewer = _fewer_panels(style, lay_out, set())
    return Message("{cause} Use {fewer}.", cause=cause, fewer=fewer) if fewer else cause


def _listing_too_large(style: Style, lay_out: _LayOut) -> Message | None:
    """Say how much of the user's listing would fit, or return None if it is not the trouble."""
    if not (isinstance(style.code, Listing) and (room := _room_for(style.code, style, lay_out))):
        return None
    cures = [Message("Put comment lines @begin and @end around the part to show")]
    if fewer := _fewer_panels(style, lay_out, {"code"}):
        cures.append(Message("use {fewer}", fewer=fewer))
    return Message(
        "{room} at {size} with the panels {names}. {cures}.",
        room=room,
        size=size_text(style.size),
        names=", ".join(style.panels),
        cures=joined(", or ", cures),
    )


def _fewer_panels(style: Style, lay_out: _LayOut, kept: set[str]) -> Message | None:
    """Suggest the longest list of fewer panels that fits and includes `kept`, or nothing."""
    for count in reversed(range(len(style.panels))):
        for fewer in combinations(style.panels, count):
            if kept.issubset(fewer) and lay_out(replace(style, panels=fewer)):
                return Message("{option.panels:{names}}", names=",".join(fewer) or "none")
    return None


def _room_for(listing: Listing, style: Style, lay_out: _LayOut) -> str | None:
    """Say how large a listing is and what would fit, or None if no cut would help."""

    def fits(count: int, text: str) -> bool:
        block = replace(listing, lines=(CodeLine((), text),) * count)
        return lay_out(replace(style, code=block)) is not None

    pen = style.pen("code")
    texts = [line.text for line in listing.lines]
    widest = max(texts, key=lambda text: pen.width(text, style.smallest))
    count = len(texts)
    rooms = []
    if lines := _most(count, lambda lines: fits(lines, widest[:_LARGEST_LISTING])):
        rooms.append(f"{_lines(lines)} of that width")
    lines = _most(count, lambda lines: fits(lines, "0" * min(len(widest), _NARROW_LISTING)))
    if lines and (width := _most(_LARGEST_LISTING, lambda width: fits(lines, "0" * width))) < len(
        widest
    ):
        rooms.append(f"{_lines(lines)} of {width} characters")
    if not rooms:
        return None
    return (
        f"{listing.title} has {_lines(count)} of up to {len(widest):,} characters, "
        f"but there is room for {', or '.join(rooms)}"
    )


def _most(limit: int, fits: Callable[[int], bool]) -> int:
    """Return the largest count up to a limit that fits, or 0."""
    counts = range(1, min(limit, _LARGEST_LISTING) + 1)
    return bisect_left(counts, True, key=lambda count: not fits(count))


def _lines(count: int) -> str:
    return "1 line" if count == 1 else f"{count:,} lines"
