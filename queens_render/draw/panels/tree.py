"""The search tree, growing in step with the board, beside the placements at each depth."""

from bisect import bisect_right
from collections.abc import Iterator
from math import ceil

from PIL import Image

from queens_render.draw.panels.base import Blend, View
from queens_render.draw.panels.card import Card
from queens_render.draw.plot import Entry, Inked, Label, Line, Plot, Stamp
from queens_render.draw.shapes import Point
from queens_render.draw.stage import Stage
from queens_render.draw.text import RIGHT
from queens_render.draw.theme import mix
from queens_render.draw.tree_layout import TreeLayout
from queens_render.frames import Box, Colour
from queens_render.puzzle.squares import Square
from queens_render.timeline.outline import NEVER, Node
from queens_render.timeline.shots import Shot

_DEAD, _NODE, _CROSS, _SOLVED, _SOLVED_LABEL = range(5)  # layers, from the bottom up


class TreePanel(Card):
    heading, stretch, looks_ahead = "tree", 4, True

    @staticmethod
    def inner_height(stage: Stage, width: int) -> int:
        return stage.style.px(min(max(stage.subject.n * 64, 200), 340))

    @staticmethod
    def objection(stage: Stage) -> str | None:
        if stage.subject.tree is None:
            return "this search takes back queens out of order, so it forms no tree"
        return None

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        style, theme, tree = self.style, self.theme, self.subject.tree
        assert tree
        most = self.words.number(10 ** len(str(max(tree.profile, default=0))) - 1)
        column = style.pen().width(most.replace("9", "0"), style.smallest) + style.px(14)
        area = self.inner._replace(width=self.inner.width - column)
        self.layout = layout = TreeLayout(tree, style, area)
        self._detail, self._nodes = layout.detail, tree.nodes
        self._placed = [[node for node in level if not node.rejected] for level in layout.levels]
        self._crosses = {node.born: node for node in layout.x if node.rejected}
        self._grey = mix(theme.faint, theme.muted, 0.15)
        layers = (self._grey, theme.muted, theme.rejected, theme.solution, theme.background)
        self._plot = Plot(area, theme.card, layers, list(self._history()))
        height = ceil(1.2 * style.smallest)
        self._counts = {
            depth: Box(area.right, round(layout.y(depth) - height / 2), column, height)
            for depth in range(tree.depth, 0, -ceil((height + 1) / layout.level_height))
            if layout.y(depth) - height / 2 >= area.y
        }

    def backdrop(self, image: Image.Image) -> None:
        super().backdrop(image)
        placed, size = self.words.say("placed"), self.style.smallest
        self.style.pen().write(image, placed, self.corner, size, self.theme.muted, RIGHT)

    def view(self, shot: Shot) -> View:
        position, size = shot.position, self.style.smallest
        counts = {
            box: self.text(
                self.words.number(position.profile[depth - 1]),
                box.size,
                size,
                self.theme.text,
                "plain",
            )
            for depth, box in self._counts.items()
            if depth <= len(position.profile)
        }
        return self._plot.view(position.step, list(self._live(shot))) | counts

    def point(self, node: Node | None) -> Point:
        return (self.layout.x[node], self.layout.y(node.depth)) if node else self.layout.root

    def _edge(self, start: Point, end: Point, width: float, short_by: float | None = None) -> Line:
        """From under one node to the top of the next, so that it crosses no other."""
        radius = self._detail.disc / 2 if self._detail.label else 0
        leaves = start[1] + (radius if start != self.layout.root else 0)
        arrives = end[1] - (radius if short_by is None else short_by)
        return Line((start[0], leaves), (end[0], arrives), max(1.0, self.style.px(10 * width) / 10))

    def _label(self, square: Square, point: Point) -> Iterator[Label]:
        if self._detail.label:
            yield Label(
                self._detail.label(square), point, self._detail.text, self.style.pen("bold")
            )

    def _history(self) -> Iterator[Entry]:
        for node in self.layout.x:
            yield from self._node(node)
        if self._detail.disc and not self._detail.cross:
            yield from self._crosses_under_nodes()
        for level in filter(None, self.layout.levels if self._detail.names_rows else ()):
            centre = ((self.inner.x + self.layout.area.x) / 2 - 2, self.layout.y(level[0].depth))
            name = self.words.row_label(level[0].square.row)
            yield Entry(0, _NODE, Label(name, centre, self.style.smallest, self.style.pen()))

    def _node(self, node: Node) -> Iterator[Entry]:
        disc, label, cross, *_ = self._detail
        start, point = self.point(node.parent), self.point(node)
        if node.rejected:
            yield Entry(node.born, _DEAD, self._edge(start, point, 1.6, cross * 0.6))
            yield Entry(node.born, _CROSS, Stamp("full_cross", point, max(3, round(cross * 0.75))))
            return
        yield Entry(node.born, _DEAD, self._edge(start, point, 2.4 if disc else 1))
        yield Entry(node.solved, _SOLVED, self._edge(start, point, 3.5 if disc else 1.3))
        if disc:
            yield Entry(node.born, _NODE, Stamp("ring" if label else "disc", point, disc))
            yield Entry(node.solved, _SOLVED, Stamp("disc", point, disc))
        for text in self._label(node.square, point):
            yield Entry(node.born, _NODE, text)
            yield Entry(node.solved, _SOLVED_LABEL, text)

    def _crosses_under_nodes(self) -> Iterator[Entry]:
        """Small ones, one for each column; or, if those would be specks, one for a dead end."""
        disc, n, nodes = self._detail.disc, self.subject.n, self._nodes
        pitch = min(disc / n, self._stub_side())
        if pitch >= max(self.style.px(7), 5):
            for node in filter(lambda node: node.rejected, nodes):
                x, y = self.point(node.parent)
                below = (x + (node.square.col - (n - 1) / 2) * pitch, y + disc / 2 + pitch)
                yield Entry(node.born, _CROSS, Stamp("full_cross", below, int(pitch)))
            return
        parents, side = {node.parent for node in self.layout.x}, min(disc, self._stub_side())
        for node in self.layout.x:
            if node not in parents and node.solved == NEVER:
                x, y = self.point(node)
                below = (x, y + (disc + side) / 2 + 2)
                yield Entry(node.died, _CROSS, Stamp("full_cross", below, side))

    def _stub_side(self) -> int:
        return max(3, min(self.style.px(22), int(self.layout.level_height - self._detail.disc) - 4))

    def _live(self, shot: Shot) -> Iterator[Inked]:
        position, theme, layout = shot.position, self.theme, self.layout
        colour: Colour = theme.solution if shot.scene == "solution" else theme.safe
        points = [self._standing(depth, position.step) for depth in range(len(position.placed))]
        path = [layout.root, *points]
        for start, end in zip(path, points, strict=False):
            yield colour, self._edge(start, end, 5)
        if shot.scene == "reject" and position.square:
            yield from self._rejection(path, position.step, position.square)
        for square, point in zip(position.placed, points, strict=True):
            yield colour, Stamp("disc", point, max(self._detail.disc, self.style.px(13)))
            yield from ((theme.background, label) for label in self._label(square, point))
        yield theme.text, Stamp("disc", layout.root, self.style.px(20))

    def _standing(self, level: int, step: int) -> Point:
        nodes = self._placed[level]
        index = bisect_right(nodes, step, key=lambda node: node.born) - 1
        if index >= 0 and nodes[index].died > step:
            return self.point(nodes[index])
        return self.layout.x_at(step), self.layout.y(level + 1)  # thinned out of the tree

    def _rejection(self, path: list[Point], step: int, square: Square) -> Iterator[Inked]:
        layout, start = self.layout, path[-1]
        if node := self._crosses.get(step):
            point, side = self.point(node), self._detail.cross + self.style.px(2)
        else:  # it has no place of its own, so it hangs between two levels
            side = self._stub_side()
            x = start[0] + (square.col / max(self.subject.n - 1, 1) - 0.5) * self.style.px(64)
            x = min(max(x, layout.area.x + side / 2), layout.area.right - side / 2)
            point = (x, min(layout.y(len(path) - 0.5), layout.area.bottom - side / 2))
        yield self.theme.rejected, self._edge(start, point, 4, side * 0.7)
        yield self.theme.rejected, Stamp("full_cross", point, side)

    def blends(self) -> list[Blend]:
        return [*super().blends(), (self._grey, self.theme.card), (self._grey, self.theme.solution)]
