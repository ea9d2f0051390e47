"""Two bar charts: the work of a search on a log scale, beside its placements at each depth."""

from collections.abc import Callable, Sequence
from math import ceil, log10
from typing import NamedTuple

from PIL import Image

from queens_render.draw.look import Look
from queens_render.draw.panels import title
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.frames import Box

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Bar(NamedTuple):
    label: str
    value: int
    role: str  # of its colour in the theme


def power(base: int, exponent: int) -> str:
    return f"{base}{str(exponent).translate(_SUPERSCRIPTS)}"


def draw_chart(look: Look, work: Sequence[Bar], depths: Sequence[Bar], method: str) -> Image.Image:
    """`method` names the search that the depths are of."""
    image, gap = look.blank(look.size), look.px(56)
    page = Box(0, 0, *look.size).inset(gap, look.px(32))
    top = page._replace(height=title.height_needed(look, page.width))
    title.write_title(image, look, top)
    area = page.below(top.height + look.px(20))
    if area.width > 1.4 * area.height:
        first = area._replace(width=area.width * 2 // 3)
        second = area.after(first.width + gap)
    else:
        first = area._replace(height=area.height * 3 // 5)
        second = area.below(first.height + gap // 3)
    decades = max(1, ceil(log10(max(bar.value for bar in work))))
    tallest = max([1, *(bar.value for bar in depths)])
    _Bars(image, look, first, look.words.say("chart_work"), work).paint(
        lambda value: (log10(value) + 0.08) / (decades + 0.08) if value else 0, decades
    )
    heading = look.words.say("chart_depths", method=method)
    _Bars(image, look, second, heading, depths).paint(lambda value: value / tallest)
    return image


class _Bars:
    def __init__(
        self, image: Image.Image, look: Look, box: Box, heading: str, bars: Sequence[Bar]
    ) -> None:
        self._image, self._look, self._bars = image, look, bars
        head = box._replace(height=line_height(look.text(32)) + look.px(12))
        look.pen("bold").write(image, heading, head, look.text(32), look.theme.muted)
        body = box.below(head.height)
        self._axis = body.below(body.height - line_height(look.smallest))
        self._row = min((body.height - self._axis.height) // max(len(bars), 1), look.px(130))
        self._size = size = min(look.text(30), int(self._row / 1.25))
        pen, self._gap = look.pen(), look.px(16)
        labels = max((pen.width(bar.label, size) for bar in bars), default=0)
        self._labels = body._replace(width=min(labels, body.width * 2 // 5), height=self._row)
        numbers = [look.words.number(bar.value) for bar in bars]
        widest = max((look.pen("bold").width(text, size) for text in numbers), default=0)
        self._plot = body.after(self._labels.width + self._gap)._replace(
            height=self._row * len(bars)
        )
        self._length = self._plot.width - min(widest, self._plot.width // 2) - self._gap

    def paint(self, share: Callable[[int], float], decades: int = 0) -> None:
        image, look, plot, theme = self._image, self._look, self._plot, self._look.theme
        if decades:
            self._paint_grid(share, decades)
        for index, bar in enumerate(self._bars):
            label = self._labels._replace(y=plot.y + index * self._row)
            lines, size = look.pen().flow(bar.label, label, self._size)
            look.pen().write_lines(image, lines, label, size, theme.text, RIGHT)
            row = Box(plot.x, label.y, plot.width, self._row).inset(0, self._row // 6)
            length = max(round(share(bar.value) * self._length), look.px(2) if bar.value else 0)
            image.paste(getattr(theme, bar.role), row._replace(width=length).corners)
            text, number = look.words.number(bar.value), row.after(length + self._gap // 2)
            width = min(look.pen("bold").width(text, self._size), number.width)
            image.paste(theme.background, number._replace(width=width).corners)  # hides the grid
            look.pen("bold").write(image, text, number, self._size, theme.text)

    def _paint_grid(self, share: Callable[[int], float], decades: int) -> None:
        look, plot = self._look, self._plot
        width = look.smallest * 3
        for decade in range(0, decades + 1, ceil(decades * width / self._length)):
            x = plot.x + round(share(10**decade) * self._length)
            self._image.paste(look.theme.faint, (x, plot.y, x + look.px(1), plot.bottom))
            box = Box(x - width // 2, plot.bottom, width, self._axis.height)
            text = power(10, decade) if decade > 1 else str(10**decade)
            look.pen().write(self._image, text, box, look.smallest, look.theme.muted, CENTRE)
