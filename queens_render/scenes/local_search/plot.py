"""A plot of the attacking pairs, step by step."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from queens_render.draw.marks import Curve, Fill, Mark, Stamp, Tile
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, RIGHT, line_height
from queens_render.film.pacing import pick_evenly
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import as_sentence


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
        self._curve = self._whole_curve()

    def _point(self, step: int, pairs: int) -> tuple[float, float]:
        """Where a value lies in the plot's area."""
        plot = Box(0, 0, *self._area.size).inset(self._dot // 2 + 1, self._label // 2)
        along = (step - self._steps.start) / max(len(self._axis) - 1, 1)
        return plot.x + along * plot.width, plot.bottom - plot.height * pairs / self._most

    def _whole_curve(self) -> Curve:
        width = self._area.width
        steps = [*pick_evenly(self._steps, 4 * width), self._steps[-1]]
        runs: list[list[Point]] = [[]]
        for step in steps:
            if self._changes[step] == "restart":  # a line up to it would look like a bad move
                runs.append([])
            runs[-1].append(self._point(step, self._pairs[step]))
        thickness = self.style.px(6 if len(steps) < 200 else 3)
        points = tuple(tuple(run) for run in runs if run)
        return Curve(self._area.size, points, thickness, width, self.theme.text)

    def backdrop(self) -> Iterator[Mark]:
        yield from super().backdrop()
        style = self.style
        size = style.text(28)
        ink = self.theme.muted
        area = self._area
        for pairs in reversed(self._levels):
            y = area.y + round(self._point(0, pairs)[1]) - self._label // 2
            box = Box(self.inner.x, y, area.x - self.inner.x - style.px(4), self._label)
            yield style.pen().label(str(pairs), box, size, ink, RIGHT)
        below = Box(area.x, area.bottom, area.width, self._label)
        yield style.pen().label(self.words.number(self._axis[0]), below, size, ink, LEFT)
        yield style.pen().label(self.words.say("steps"), below, size, ink, CENTRE)
        yield style.pen().label(self.words.number(self._axis[-1]), below, size, ink, RIGHT)

    @cached_property
    def _levels(self) -> list[int]:
        """The numbers of pairs to label: both ends, and round ones between where there is room."""
        apart = 1.5 * self._label * self._most / self._area.height  # in pairs, at least
        every = next((each for each in (1, 2, 5, 10, 20, 50) if each >= apart), self._most)
        between = range(every, self._most, every)
        return [0, *(each for each in between if self._most - each >= apart), self._most]

    def _step(self, shot: SearchShot) -> int:
        return min(max(shot.subject.step, self._steps[0]), self._steps[-1])

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        theme = self.theme
        step = self._step(shot)
        marks: list[Mark] = []
        for pairs in self._levels:
            level = Box(0, round(self._point(step, pairs)[1]), self._area.width, self.style.px(2))
            marks.append(Fill(level, theme.background if pairs else theme.muted))
        x, y = self._point(step, self._pairs[step])
        ink = theme.rejected if self._pairs[step] else theme.solution
        marks += [self._curve._replace(end=round(x)), Stamp("disc", (x, y), self._dot, ink)]
        yield self.whole(shot)
        yield Tile(self._area, tuple(marks))

    def describe(self, shot: SearchShot) -> str:
        so_far = self._pairs[self._steps.start : self._step(shot) + 1]
        text = self.words.say("climb_plot", first=so_far[0], least=min(so_far), now=so_far[-1])
        return as_sentence(self.words, text)
