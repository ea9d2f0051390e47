"""Where everything goes: the largest board that leaves the chosen panels legible."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from queens_render.draw.panels import board, caption, counters, status
from queens_render.draw.stage import Stage
from queens_render.draw.text import line_height
from queens_render.frames import Box

Boxes = dict[str, Box]

_MARGIN, _GAP, _PROGRESS = 48, 24, 10


class Layout(NamedTuple):
    panels: Boxes  # the board and the chosen panels
    status: Box
    progress: Box


def lay_out(stage: Stage, names: Sequence[str]) -> Layout | None:
    """None if the panels cannot be legible at this size."""
    style, subject = stage.style, stage.subject
    width, height = style.size
    margin, line = style.px(_MARGIN), max(2, style.px(_PROGRESS))
    progress = Box(0, height - line, width, line)
    small_print = line_height(style.text(status.SIZE))
    footer = Box(margin, progress.y - small_print - style.px(4), width - 2 * margin, small_print)
    bare = subject.medium == "snapshot" and not subject.skips_column_conflicts
    bottom = height - margin // 2 if bare else footer.y - style.px(4)
    area = Box(margin, margin, width - 2 * margin, bottom - margin)
    boxes = next(filter(None, _Arranger(stage, names).attempts(area)), None)
    return Layout(boxes, footer, progress) if boxes else None


class _Arranger:
    def __init__(self, stage: Stage, names: Sequence[str]) -> None:
        self._stage, self._style, self._names = stage, stage.style, names
        self._gap = stage.style.px(_GAP)
        self._left, self._below = board.gutters(stage)
        # Squares on a video encoder's 16-pixel blocks are sharper, and far cheaper to store.
        self._grids = [grid for grid in (16, 8, 4, 2, 1) if grid <= stage.style.px(16)]
        self._counter = counters.least_width(stage)

    def attempts(self, area: Box) -> Iterator[Boxes | None]:
        """Arrangements from the best to the worst; None for each that does not fit."""
        wide = bool(self._names) and area.width > 1.3 * area.height
        ways = [self._text_beside, self._text_below]
        for way in ways if wide else ways[::-1]:
            yield way(area)

    def _squares(self, width: float, height: float) -> int:
        """The side of the largest board that fits with its coordinates; 0 if it is too small."""
        n = self._stage.subject.n
        cell = int(min(width - self._left, height - self._below)) // n
        cell -= next(cell % grid for grid in self._grids if cell % grid <= cell // 14)
        return n * cell if cell >= 3 and n * cell >= self._style.px(380) else 0

    def _board(self, x: int, y: int, side: int) -> Box:
        return Box(x - x % self._grids[0], y - y % self._grids[0], side, side)

    def _text_heights(self, width: int) -> dict[str, int] | None:
        if "counters" in self._names and width < 3 * self._counter:
            return None
        heights = {
            "counters": counters.row_height(self._style),
            "caption": caption.height_needed(self._style, width),
        }
        return {name: height for name, height in heights.items() if name in self._names}

    def _text_below(self, area: Box) -> Boxes | None:
        """One centred column. The text is as wide as the board if it can be, else as the area."""
        for aligned in (True, False):
            width = area.width - self._left * aligned
            if (heights := self._text_heights(width)) is None:
                continue
            text = sum(heights.values()) + self._gap * len(heights)
            side = self._squares(area.width, area.height - text)
            x = area.x + (area.width - side + self._left // 2) // 2
            x = max(area.x + self._left, min(x, area.right - side))
            if aligned:
                width = min(area.right - x, max(side, self._style.px(860)))
            if not side or self._text_heights(width) != heights:
                continue
            y = area.y + (area.height - side - self._below - text) // 2
            boxes = {"board": self._board(x, y, side)}
            x, y = boxes["board"].x if aligned else area.x, y + side + self._below
            for name, height in heights.items():
                boxes[name] = Box(x, y + self._gap * 3 // 4, width, height)
                y = boxes[name].bottom
            return boxes
        return None

    def _text_beside(self, area: Box) -> Boxes | None:
        """A board of full height, with the counters above the caption at its side."""
        gap, captioned = 3 * self._gap, "caption" in self._names
        least = max(
            self._counter * (3 if captioned else 1), self._style.px(560 if captioned else 300)
        )
        side = self._squares(area.width - gap - least, area.height)
        if not side:
            return None
        width = min(area.width - self._left - side - gap, self._style.px(900 if captioned else 520))
        x = area.x + (area.width + self._left - side - gap - width) // 2
        y = area.y + (area.height - side - self._below) // 2
        boxes = {"board": self._board(x, y, side)}
        column = Box(x + side + gap, y, width, side)
        if not captioned:
            return boxes | {"counters": column.inset(0, side // 12)}
        column = column.below(side // 5)
        if "counters" in self._names:
            boxes["counters"] = column._replace(height=counters.row_height(self._style))
            column = column.below(boxes["counters"].height + gap)
        fits = column.height >= caption.height_needed(self._style, width)
        return boxes | {"caption": column} if fits else None
