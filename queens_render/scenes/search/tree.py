"""The card of the search tree, which zooms out in a few stages as the tree grows.

`TreePanel` is the card. For each zoom, a `_TreeLayout` places the nodes and a `_TreeDrawing` draws
them.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil
from statistics import fmean
from typing import NamedTuple

from queens_render.draw.marks import OPAQUE, Mark, Stamp, Stroke, Tile, Wedge
from queens_render.draw.plot import Appearance, Plot, PlotMark
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.style import Style, Theme, mix
from queens_render.draw.text import CENTRE, RIGHT, Label, line_height
from queens_render.film.pacing import pick_evenly
from queens_render.puzzle.board import Square
from queens_render.puzzle.position import Position
from queens_render.scenes.search.board import is_solved
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot
from queens_render.timeline.clip import (
    NEVER,
    NO_TREE,
    Clip,
    Node,
    SampledTree,
    build_tree,
    zoom_ends,
)
from queens_render.words import Words
from queens_render.words.descriptions import describe, join_list, join_sentences, list_in_order

_LEAST_PADDING = 10  # pixels beside a label, both sides together: the ring and a gap do not shrink
_MOST_DOTS = 120  # solutions along the foot of a folded tree
_WEDGE, _EDGE, _HOLLOW, _NODE, _CROSS, _SOLVED, _SOLVED_LABEL = range(7)  # layers, lowest first

# The key under the tree: each phrase, with its symbol and the role of its colour.
_KEY = {
    "key_standing": ("disc", "safe"),
    "key_lifted": ("thick_ring", "muted"),
    "key_rejected": ("full_cross", "muted"),
    "key_dead_end": ("full_cross", "rejected"),
    "key_folded": ("wedge", ""),
    "key_solved": ("disc", "solution"),
}
_FAILURES = ("key_rejected", "key_dead_end", "key_folded")  # a zoom uses one of these


class _Detail(NamedTuple):
    """How much of each node a drawing of the tree shows, and at what size."""

    disc: int  # a node's diameter
    label: Callable[[Square], str] | None = None
    cross: int = 0  # a rejection's width; 0 gives them no place of their own
    text: int = 0  # the size of the labels
    folds: bool = False  # a narrow subtree is one wedge


class _TreeLayout:
    """Chooses the richest `_Detail` at which a tree fits an area, and places its nodes."""

    def __init__(self, tree: SampledTree, style: Style, area: Box) -> None:
        self._tree = tree
        self._style = style
        self.area = area
        self.top = area.y + style.px(12)
        for detail in self._details():
            self.detail = detail
            room = area.bottom - self.top - max(detail.disc / 2, style.smallest * 0.65) - 2
            if not detail.cross:
                room -= style.px(14)  # for a dead end's cross
            self.level_height = min(room / tree.depth, style.px(170))
            self.levels: list[list[Node]] = [[] for _ in range(tree.depth)]
            nodes = self._nodes_above_wedges() if detail.folds else tree.nodes
            for node in nodes:
                if detail.cross or not node.rejected:
                    self.levels[node.depth - 1].append(node)
            if self._fits():
                break
        self.x = {node: fmean(self.span(node)) for level in self.levels for node in level}
        if not self.detail.folds:
            self._untangle()
        tops = [self.x[node] for node in self.levels[0]] or [self.area.x + self.area.width / 2]
        self.root = ((tops[0] + tops[-1]) / 2, float(self.top))

    def span(self, node: Node) -> tuple[float, float]:
        """Return the left and right x of the time for which a node's queen stood."""
        steps = self._tree.steps
        return self.x_at(max(node.born, steps[0])), self.x_at(min(node.died, steps[-1]))

    def _nodes_above_wedges(self) -> Iterator[Node]:
        """Yield the nodes to draw in a large tree, whose narrow subtrees collapse into wedges."""
        opened: set[Node | None] = {None}
        for node in self._tree.nodes:
            left, right = self.span(node)
            if node.parent in opened and right - left >= self._style.px(9):
                yield node
                if right - left > self.area.width / 4 and node.depth < self._tree.depth - 1:
                    opened.add(node)

    def y(self, depth: float) -> float:
        """Return the y of a level. The root is at depth 0."""
        return self.top + depth * self.level_height

    def x_at(self, step: float) -> float:
        """Return the x of a step, with time running from left to right."""
        steps = self._tree.steps
        margin = self._style.px(10)
        share = (step - steps[0]) / (len(steps) - 1) if len(steps) > 1 else 0.5
        return self.area.x + margin + share * (self.area.width - 2 * margin)

    def _details(self) -> Iterator[_Detail]:
        """Yield the levels of detail to try, from the richest to the plainest."""
        style = self._style
        tree = self._tree
        full = self._detail_for(style.words.node_label, style.smallest)
        short = [self._detail_for(self._place_in_line, style.smallest)] if tree.lines else []
        if not tree.is_sampled:
            has_rejections = any(node.rejected for node in tree.nodes)
            crosses = [style.px(width) for width in (30, 24, 19, 15)] if has_rejections else []
            for size in (36, 30):  # a tiny tree has room for large labels
                large = self._detail_for(style.words.node_label, style.text(size))
                yield from (large._replace(cross=cross) for cross in crosses[:2] or [0])
            for labelled in (full, *short):
                yield from (labelled._replace(cross=cross) for cross in crosses)
            yield from (full, *short)
            yield from (_Detail(style.px(disc)) for disc in (22, 16, 12))
        yield from (labelled._replace(folds=True) for labelled in (full, *short))
        yield _Detail(style.px(12), folds=True)

    def _place_in_line(self, square: Square) -> str:
        """Label a square by its place in its line, which is enough if a level keeps to one line."""
        lines = self._tree.lines
        axis = lines[0].axis if lines else self._style.words.axis
        return self._style.words.label(axis.across.line_of(square))

    def _detail_for(self, label: Callable[[Square], str], size: int) -> _Detail:
        """Return the detail whose discs just hold the widest label at a text size."""
        pen = self._style.pen("bold")
        labels = {label(node.square) for node in self._tree.nodes if not node.rejected}
        widest = max((pen.width(text, size) for text in labels), default=0)
        return _Detail(
            ceil(max(widest + max(0.5 * size, _LEAST_PADDING), 1.3 * size)), label, text=size
        )

    def width(self, node: Node) -> float:
        """Return the width that a node takes in its level."""
        return self.detail.cross if node.rejected else self.detail.disc + self._style.px(2)

    def _fits(self) -> bool:
        widest = max(sum(map(self.width, level)) for level in self.levels)
        is_narrow = self.detail.folds or widest <= self.area.width
        return is_narrow and self.level_height >= 1.18 * self.detail.disc

    def _untangle(self) -> None:
        """Draw parents over their children and children under their parents, keeping all apart."""
        children: dict[Node | None, list[Node]] = {}
        for node in self.x:
            children.setdefault(node.parent, []).append(node)
        for level in self.levels:
            self._pack(level, self.x)
        for _ in range(4):
            for level in self.levels[1:]:
                targets: dict[Node, float] = {}
                for parent in filter(None, dict.fromkeys(node.parent for node in level)):
                    shift = self.x[parent] - self._middle(children[parent])
                    targets |= {node: self.x[node] + shift for node in children[parent]}
                self._pack(level, targets)
            for level in reversed(self.levels[:-1]):
                targets = {node: self._middle(children.get(node, [node])) for node in level}
                self._pack(level, targets)

    def _middle(self, siblings: Sequence[Node]) -> float:
        return (self.x[siblings[0]] + self.x[siblings[-1]]) / 2

    @cached_property
    def _gap(self) -> float:
        """The gap between groups of siblings. The fullest level sets it, so others can move."""
        gaps = (
            (self.area.width - sum(map(self.width, level))) / len({node.parent for node in level})
            for level in self.levels
            if level
        )
        return min([self._style.px(16), *gaps])

    def _offsets(self, level: Sequence[Node]) -> tuple[list[float], float]:
        """Return the centres of a level's nodes and its total width, when it is packed tight."""
        offsets = []
        edge = 0.0
        for index, node in enumerate(level):
            if index > 0 and node.parent is not level[index - 1].parent:
                edge += self._gap
            offsets.append(edge + self.width(node) / 2)
            edge += self.width(node)
        return offsets, edge

    def _pack(self, level: Sequence[Node], targets: dict[Node, float]) -> None:
        """Move a level's nodes as near to the x in `targets` as keeps them in order and apart."""
        offsets, total = self._offsets(level)
        pools: list[list[float]] = []  # neighbours that touch move as one
        for node, offset in zip(level, offsets, strict=True):
            pools.append([targets[node] - offset])
            while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
                pools[-2:] = [pools[-2] + pools[-1]]
        low = self.area.x
        high = self.area.right - total
        starts = [min(max(fmean(pool), low), high) for pool in pools for _ in pool]
        for node, start, offset in zip(level, starts, offsets, strict=True):
            self.x[node] = start + offset


def _wedge_colour(theme: Theme) -> Colour:
    return mix(theme.card, theme.faint, 0.6)


def _edge_colour(theme: Theme) -> Colour:
    return mix(theme.faint, theme.muted, 0.15)


class _TreeDrawing:
    """Draws the tree at one zoom, as far as it has grown by the step of a shot."""

    def __init__(self, style: Style, clip: Clip, tree: SampledTree, area: Box) -> None:
        self._style = style
        self._clip = clip
        self.tree = tree
        theme = style.theme
        self.layout = _TreeLayout(tree, style, area)
        self._detail = self.layout.detail
        self._by_birth = {node.born: node for node in self.layout.x}
        self._parents = {node.parent for node in self.layout.x}
        cross = theme.muted if self._detail.cross else theme.rejected
        layers = (_wedge_colour(theme), _edge_colour(theme), theme.background, theme.muted, cross)
        self._plot = Plot(area, (*layers, theme.solution, theme.background), self._history())

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        position = self._clip.at(shot.subject.step)
        return self._plot.tiles(position.step, self._live(position, shot))

    def point(self, node: Node | None) -> Point:
        """Return the centre of a node, or of the root for None."""
        return (self.layout.x[node], self.layout.y(node.depth)) if node else self.layout.root

    def _disc(self, node: Node | None) -> int:
        """Return a node's diameter. In a folded tree, only a wide subtree has room for a label."""
        if node and self._detail.folds:
            left, right = self.layout.span(node)
            return self._detail.disc if right - left > self._detail.disc else self._style.px(8)
        return self._detail.disc if node else 0

    def _edge(self, start: Point, end: Point, width: float, below: float, above: float) -> Stroke:
        """Return a line from under one node to the top of the next, so that it crosses no other."""
        thickness = max(1.0, self._style.px(10 * width) / 10)
        return Stroke((start[0], start[1] + below), (end[0], end[1] - above), thickness)

    def _link(self, node: Node, width: float) -> Stroke:
        """Return the line that joins a node to its parent."""
        radius = 0.5 if self._detail.label else 0
        above = self._detail.cross * 0.55 if node.rejected else radius * self._disc(node)
        below = radius * self._disc(node.parent)
        return self._edge(self.point(node.parent), self.point(node), width, below, above)

    def _label(self, node: Node) -> Iterator[Label]:
        disc, label, _, size, _ = self._detail
        if label and self._disc(node) == disc:
            pen = self._style.pen("bold")
            text = label(node.square)
            x, y = self.point(node)
            width = pen.width(text, size) + 2
            height = line_height(size)
            box = Box(round(x - width / 2), round(y - height / 2), width, height)
            yield pen.label(text, box, size, OPAQUE, CENTRE)

    def _cross(self, node: Node) -> Stamp:
        return Stamp("full_cross", self.point(node), max(3, round(self._detail.cross * 0.7)))

    def _history(self) -> Iterator[Appearance]:
        """Yield the marks that stay once drawn, each with the step at which it appears."""
        for node in self.layout.x:
            if node.rejected:
                yield Appearance(node.born, _EDGE, self._link(node, 1.6))
                yield Appearance(node.born, _CROSS, self._cross(node))
            else:
                yield from self._node(node)
                if node not in self._parents:
                    yield from self._leaf(node)
        if self._detail.folds:
            yield from self._solution_dots()

    def _node(self, node: Node) -> Iterator[Appearance]:
        """Yield a placement's edge, ring and label, and their colouring once it is solved."""
        point = self.point(node)
        disc = self._disc(node)
        yield Appearance(node.born, _EDGE, self._link(node, 2.4 if self._detail.label else 1.8))
        yield Appearance(node.born, _HOLLOW, Stamp("disc", point, disc))
        has_label = any(self._label(node))  # a thick ring would run into it
        ring = "ring" if has_label or disc > 24 else "thick_ring"
        yield Appearance(node.born, _NODE, Stamp(ring, point, disc))
        yield from (Appearance(node.born, _NODE, label) for label in self._label(node))
        if not self._detail.folds and node.solved != NEVER:
            yield Appearance(node.solved, _SOLVED, self._link(node, 3.5))
            yield Appearance(node.solved, _SOLVED, Stamp("disc", point, disc))
            yield from (
                Appearance(node.solved, _SOLVED_LABEL, label) for label in self._label(node)
            )

    def _leaf(self, node: Node) -> Iterator[Appearance]:
        """Yield a symbol for what is not drawn below a node: its many paths, or its dead end."""
        layout = self.layout
        x, y = self.point(node)
        disc = self._detail.disc
        if self._detail.folds:
            left, right = layout.span(node)
            floor = layout.y(self.tree.depth)
            yield Appearance(node.born, _WEDGE, Wedge((x, y), left + 1, right - 1, floor))
        elif not self._detail.cross and node.solved == NEVER and self._was_stuck(node):
            side = max(3, min(disc - 2, self._style.px(18), int(layout.level_height - disc) - 4))
            below = (x, y + (disc + side) / 2 + 2)
            yield Appearance(node.died, _CROSS, Stamp("full_cross", below, side))

    def _was_stuck(self, node: Node) -> bool:
        """Return whether a node's queen was lifted because a line could take no queen."""
        return node.died != NEVER and self._clip.at(node.died).failed_line() is not None

    def _solution_dots(self) -> Iterator[Appearance]:
        """Yield dots along the foot of a folded tree for its solutions, or for a sample of them."""
        layout = self.layout
        count = self._clip.at(self.tree.steps[-1]).solutions - self._clip.solutions_before
        for index in pick_evenly(range(count), _MOST_DOTS):
            step = self._clip.solutions[index]
            point = layout.x_at(step), layout.y(self.tree.depth)
            yield Appearance(step, _SOLVED, Stamp("disc", point, self._style.px(9)))

    def _live(self, at: Position, shot: SearchShot) -> Iterator[PlotMark]:
        """Yield the marks of this shot alone: the path of standing queens, and any failure."""
        style = self._style
        theme = style.theme
        colour = theme.solution if is_solved(at, shot) else theme.safe
        nodes = [node for born in at.born if (node := self._by_birth.get(born))]
        path = [self.point(nodes[-1] if nodes else None)]
        folded = range(len(nodes) + 1, len(at.born) + 1)  # the depths that lie inside a wedge
        path += [self._point_in_wedge(path[0], depth, at) for depth in folded]
        edges = [self._edge(start, end, 5, 0, 0) for start, end in pairwise(path)]
        yield from (edge._replace(colour=colour) for edge in edges)
        yield from (Stamp("disc", point, style.px(13), colour) for point in path[1:])
        yield from (self._link(node, 5)._replace(colour=colour) for node in nodes)
        if shot.subject.shows_event:
            yield from (mark._replace(colour=theme.rejected) for mark in self._failures(at, shot))
        for node in nodes:
            yield Stamp("disc", self.point(node), max(self._disc(node), style.px(13)), colour)
            yield from (label._replace(colour=theme.background) for label in self._label(node))
        yield Stamp("disc", self.layout.root, style.px(20), theme.text)

    def _point_in_wedge(self, apex: Point, depth: int, at: Position) -> Point:
        """Return the point at a depth in a wedge, on the line from its apex to the current step."""
        layout = self.layout
        y = self.layout.y(depth)
        floor = layout.y(self.tree.depth)
        share = (y - apex[1]) / (floor - apex[1])
        x = apex[0] + (layout.x_at(at.step) - apex[0]) * min(share, 1)
        return x, min(y, floor)

    def _failures(self, at: Position, shot: SearchShot) -> Iterator[PlotMark]:
        """Yield the marks for the attempt that fails now, or for all those of a dead end."""
        newest = self._by_birth.get(at.step)
        if at.kind != "reject" or not newest:
            return
        failed = [newest]
        level = self.layout.levels[newest.depth - 1]
        if shot.subject.show == "dead_end" or at.dead_end():
            end = bisect_left(level, at.step, key=lambda node: node.born) + 1
            failed = [node for node in level[:end] if node.parent is newest.parent]
        else:
            yield self._link(newest, 4)
        yield from map(self._cross, failed)


def _key_boxes(style: Style, failure: str, width: int) -> dict[str, Box]:
    """Lay out the key's phrases from left to right, wrapping at a width."""
    size = style.smallest
    boxes = {}
    x = 0
    y = 0
    for phrase in ("key_standing", "key_lifted", failure, "key_solved"):
        need = min(width, style.pen().width(style.words.say(phrase), size) + size)
        if x and x + need > width:
            x = 0
            y += line_height(size)
        boxes[phrase] = Box(x, y, need, line_height(size))
        x += need + size
    return boxes


def _key_height(style: Style, width: int) -> int:
    """Return a height that holds the key at any zoom."""
    return max(_key_boxes(style, failure, width)["key_solved"].bottom for failure in _FAILURES)


def _key_marks(style: Style, detail: _Detail, width: int) -> Iterator[Mark]:
    """Yield the key to the symbols that a tree of this detail uses."""
    unfolded = "key_rejected" if detail.cross else "key_dead_end"
    failure = "key_folded" if detail.folds else unfolded
    theme = style.theme
    text = style.smallest
    for phrase, box in _key_boxes(style, failure, width).items():
        shape, role = _KEY[phrase]
        colour = getattr(theme, role) if role else _wedge_colour(theme)
        centre = (box.x + 0.38 * text, box.y + box.height / 2)
        yield Stamp(shape, centre, 0.72 * text, colour)
        yield style.pen().label(style.words.say(phrase), box.after(text), text, theme.muted)


def describe_tree(words: Words, at: Position, solutions: int) -> str:
    """Describe a tree: the width of each level, the path of standing queens, and the solutions."""
    counts = [words.number(count) for count in at.by_depth if count]
    if not counts:
        return describe(words, "tree_root")
    total = words.counted("placements", at.placements)
    found = words.counted("solutions", solutions)
    return join_sentences(
        describe(words, "tree_levels", total=total, counts=join_list(words, counts)),
        describe(words, "tree_path", squares=list_in_order(words, at.placed)) if at.placed else "",
        describe(words, "tree_solved", solutions=found) if solutions else "",
    )


class _Zoom(NamedTuple):
    """The tree at one scale, with the labels that go around it."""

    drawing: _TreeDrawing
    legend: list[Tile]  # the names of the levels, and the key
    counts: dict[int, Box]  # by depth


class TreePanel(Card):
    """The card that shows the search tree and the number of placements at each depth."""

    key = "tree"
    heading = "tree"
    stretch = 4

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int:
        return style.px(min(max(style.n * 56, 190), 310)) + _key_height(style, width)

    @staticmethod
    def objection(clip: Clip) -> str | None:
        return None if clip.final.is_tree else NO_TREE

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        # A long clip is seen best as part of the whole tree, and a short one on its own.
        clip = replace(clip, first=0) if len(clip.steps) > clip.first else clip
        super().__init__(style, clip, box)
        most = self.words.number(10 ** len(str(max(clip.final.by_depth, default=0))) - 1)
        self._column = style.pen().width(most.replace("9", "0"), style.smallest) + style.px(14)
        self._key = self.inner.below(self.inner.height - _key_height(style, self.inner.width))
        self._ends = zoom_ends(clip)
        self._zoom = lru_cache(maxsize=1)(self._build)

    def zoom_at(self, step: int) -> _Zoom:
        """Return the zoom that is in use at a step."""
        index = min(bisect_left(self._ends, step), len(self._ends) - 1)
        return self._zoom(self._ends[index])

    def _build(self, last: int) -> _Zoom:
        """Lay out the zoom that holds the tree up to step `last`."""
        style = self.style
        words = self.words
        inner = self.inner
        size = self.style.smallest
        tree = build_tree(self.clip, last)
        if tree.lines:
            names = list(map(words.line, tree.lines))
        else:
            names = [words.say("level", number=depth + 1) for depth in range(tree.depth)]
        margin = max(style.pen().width(name, size) for name in names) + style.px(8)
        width = inner.width - margin - self._column
        height = inner.height - self._key.height
        area = Box(inner.x + margin, inner.y, width, height - style.px(4))
        drawing = _TreeDrawing(style, self.clip, tree, area)
        line = ceil(1.2 * size)
        layout = drawing.layout
        legend = [Tile(self._key, tuple(_key_marks(style, layout.detail, self._key.width)))]
        counts = {}
        stride = ceil((line + 1) / layout.level_height)  # so that the names do not overlap
        for depth in range(tree.depth, 0, -stride):
            top = round(layout.y(depth) - line / 2)
            if top >= area.y:
                counts[depth] = Box(area.right, top, self._column, line)
                box = Box(inner.x, top, margin, line)
                legend.append(self.text(names[depth - 1], box, size, self.theme.muted))
        return _Zoom(drawing, legend, counts)

    def backdrop(self) -> Iterator[Mark]:
        yield from super().backdrop()
        placed = self.words.say("placed")
        size = self.style.smallest
        yield self.style.pen().label(placed, self.corner, size, self.theme.muted, RIGHT)

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        drawing, legend, boxes = self.zoom_at(shot.subject.step)
        yield self.whole(shot)
        yield from drawing.tiles(shot)
        yield from legend
        for depth, count in enumerate(self.clip.at(shot.subject.step).by_depth, 1):
            if box := boxes.get(depth):
                number = self.words.number(count)
                yield self.text(number, box, self.style.smallest, self.theme.text, RIGHT)

    def describe(self, shot: SearchShot) -> str:
        at = self.clip.at(shot.subject.step)
        return describe_tree(self.words, at, at.solutions - self.clip.solutions_before)
