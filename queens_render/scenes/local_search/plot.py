"""A plot of the attacking pairs, step by step."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from queens_render.draw import shapes
from queens_render.draw.panels import State
from queens_render.draw.sprites import Box, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, RIGHT, line_height
from queens_render.film.pacing import pick_evenly
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import as_sentence

_FINE = 3  # the curve is drawn this much larger, to smooth it


class Axes(NamedTuple):
    """The extent of a plot."""

    steps: range  # as they are labelled, from the first board on
    most: int  # pairs


def _plot_height(style: Style) -> int:
    return style.px(120) + line_height(style.smallest)


class ConflictsPanel(Card):
    """The card that plots the pairs up to the step shown, with a dot on that step."""

    key = "conflicts"
    heading = "pairs"
    heading_share = 1.0
    stretch = 2

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int:
        return _plot_height(style)

    @classmethod
    def least_height(cls, style: Style) -> int:
        """Return the height of the whole card, which is the same for any search and width."""
        return cls.frame_height(style) + _plot_height(style)

    def __init__(self, style: Style, clip: Clip, box: Box, axes: Axes | None = None) -> None:
        """Pass the same `axes` to plots that are to be compared."""
        super().__init__(style, clip, box)
        assert clip.local_run
        self._pairs = clip.local_run.pairs
        self._changes = clip.local_run.changes
        # The report of a solution is no new board.
        boards = range(clip.steps.start, clip.steps.stop - clip.final.solutions)
        self._steps = boards or clip.steps or range(1, 2)
        own_most = max(self._pairs[self._steps.start : self._steps.stop])
        self._axis, most = axes or Axes(self._steps, own_most)
        self._most = max(1, most)
        self._dot = max(4, style.px(26))
        self._label = line_height(style.text(28))
        left = style.pen().width(str(self._most), style.text(28)) + style.px(8)
        self._area = self.inner.after(left)._replace(height=self.inner.height - self._label)
        self._curve = self._draw_curve()
        self._sprite = lru_cache(maxsize=4)(self._paint)

    def _point(self, step: int, pairs: int) -> tuple[float, float]:
        """Where a value lies in the plot's area."""
        plot = Box(0, 0, *self._area.size).inset(self._dot // 2 + 1, self._label // 2)
        along = (step - self._steps.start) / max(len(self._axis) - 1, 1)
        return plot.x + along * plot.width, plot.bottom - plot.height * pairs / self._most

    def _draw_curve(self) -> Image.Image:
        """The whole curve, as a mask."""
        width, height = self._area.size
        mask = Image.new("L", (width * _FINE, height * _FINE))
        steps = [*pick_evenly(self._steps, 4 * width), self._steps[-1]]
        runs: list[list[tuple[float, float]]] = [[]]
        for step in steps:
            if self._changes[step] == "restart":  # a line up to it would look like a bad move
                runs.append([])
            x, y = self._point(step, self._pairs[step])
            runs[-1].append((x * _FINE, y * _FINE))
        thickness = max(1, self.style.px(6 if len(steps) < 200 else 3)) * _FINE
        draw = ImageDraw.Draw(mask)
        for run in filter(None, runs):
            draw.line(run, 255, thickness, joint="curve")
            draw.circle(run[0], 1.5 * thickness, 255)
        return mask.reduce(_FINE)

    def backdrop(self, image: Image.Image) -> None:
        super().backdrop(image)
        style = self.style
        size = style.text(28)
        ink = self.theme.muted
        area = self._area
        for pairs in self._levels:
            y = area.y + round(self._point(0, pairs)[1]) - self._label // 2
            box = Box(self.inner.x, y, area.x - self.inner.x - style.px(4), self._label)
            style.pen().write(image, str(pairs), box, size, ink, RIGHT)
        below = Box(area.x, area.bottom, area.width, self._label)
        style.pen().write(image, self.words.number(self._axis[0]), below, size, ink, LEFT)
        style.pen().write(image, self.words.say("steps"), below, size, ink, CENTRE)
        style.pen().write(image, self.words.number(self._axis[-1]), below, size, ink, RIGHT)

    @cached_property
    def _levels(self) -> list[int]:
        """The numbers of pairs to label: both ends, and round ones between where there is room."""
        apart = 1.5 * self._label * self._most / self._area.height  # in pairs, at least
        every = next((each for each in (1, 2, 5, 10, 20, 50) if each >= apart), self._most)
        between = range(every, self._most, every)
        return [0, *(each for each in between if self._most - each >= apart), self._most]

    def _step(self, shot: SearchShot) -> int:
        return min(max(shot.subject.step, self._steps[0]), self._steps[-1])

    def state(self, shot: SearchShot) -> State:
        return {self._area: self._sprite(self._step(shot))}

    def _paint(self, step: int) -> Sprite:
        theme = self.theme
        image = self.style.blank(self._area.size, theme.card)
        for pairs in self._levels:
            level = round(self._point(step, pairs)[1])
            line = (0, level, image.width, level + max(1, self.style.px(2)))
            image.paste(theme.background if pairs else theme.muted, line)
        x, y = self._point(step, self._pairs[step])
        image.paste(theme.text, (0, 0), self._curve.crop((0, 0, round(x), image.height)))
        ink = theme.rejected if self._pairs[step] else theme.solution
        shapes.stamp(image, "disc", (x, y), self._dot, ink)
        return Sprite(image)

    def describe(self, shot: SearchShot) -> str:
        so_far = self._pairs[self._steps.start : self._step(shot) + 1]
        text = self.words.say("climb_plot", first=so_far[0], least=min(so_far), now=so_far[-1])
        return as_sentence(self.words, text)
