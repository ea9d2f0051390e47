"""The search as a tree of small boards."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from queens_render.draw.board import SmallBoard
from queens_render.draw.marks import Mark, Stroke, Tile, badge
from queens_render.draw.panels import Panel
from queens_render.draw.parts import bounding_box
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.errors import InputError, Message
from queens_render.film.scene import Scene, Shot
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import Moment
from queens_render.puzzle.replay import Bounds, bounds
from queens_render.scenes.figure import (
    figure_scene,
    page_area,
)
from queens_render.timeline.clip import NEVER, NO_TREE, Clip, Node, build_tree, clip_of
from queens_render.timeline.timeline import Timeline
from queens_render.words.descriptions import (
    describe,
    describe_queens,
    describe_squares,
    join_few_sentences,
    join_sentences,
    list_in_order,
)

_LEAST_SQUARE = 9
_LEAST_BOARD = 64
_LARGEST_BOARD = 260
_CLOSE_UP = 0.3  # of the width
_CLOSE_UP_TEXT = 44
# Both are far more than any page can show.
_MOST_PLACEMENTS = 150
_MOST_STEPS = 2_300


class _Visit(NamedTuple):
    """One position in the tree, with what its board shows."""

    number: int
    parent: int | None  # the parent's index among the visits
    given: Sequence[Square]
    placed: Sequence[Square]
    failed: Sequence[Square]
    ending: str  # "key_dead_end", "key_solved" or nothing
    leads_to_solution: bool

    @property
    def is_solved(self) -> bool:
        return self.ending == "key_solved"

    def board(self, style: Style, box: Box) -> SmallBoard:
        """Its queens, with a cross on each square that failed under them."""
        theme = style.theme
        ink = theme.solution if self.is_solved else theme.safe
        queens = dict.fromkeys(self.placed, ink) | dict.fromkeys(self.given, theme.given)
        return SmallBoard(box, style.n, theme, tuple(queens.items()), tuple(self.failed))


def tree_picture(timeline: Timeline, start: Moment, until: Moment, style: Style) -> Scene[int]:
    """The tree between two moments. A shot's subject is how many of the boards are shown."""
    tree = _whole_page_tree(timeline, start, until, style)
    return figure_scene([tree], [len(tree.visits)], tree.style.title)


def tree_film(timeline: Timeline, start: Moment, until: Moment, style: Style) -> Scene[int]:
    """The boards come one at a time, beside a close-up if the tree leaves room for one."""
    tree = _whole_page_tree(timeline, start, until, style)
    style = tree.style
    width = round(_CLOSE_UP * tree.box.width)
    narrow = BoardTree(style, tree.box.after(width), tree.visits)
    close_up = _CloseUp(style, tree.box._replace(width=width), tree.visits)
    panels = [close_up, narrow] if narrow.is_legible else [tree]
    return figure_scene(panels, range(1, len(tree.visits) + 1), style.title)


def _whole_page_tree(timeline: Timeline, start: Moment, until: Moment, style: Style) -> "BoardTree":
    """The tree on a whole page. One too large to read is refused, with an end that fits."""
    first = timeline.find(start)
    style = style.titled(style.words.say("tree_title", board=style.words.board(first.given)))

    def tree_until(end: Moment) -> BoardTree:
        visits = _visits(clip_of(timeline, start, end))
        return BoardTree(style, page_area(style), visits)

    far = Bounds(first.step + _MOST_STEPS, placement=first.placements + _MOST_PLACEMENTS)
    cap = timeline.reach(far).step
    last = timeline.reach(bounds(until, Moment("step", cap + 1))).step
    if last <= cap:
        tree = tree_until(until)
        if tree.is_legible:
            return tree
    ends = [Moment("step", step) for step in range(max(first.step, 1), min(last, cap) + 1)]
    fitting = bisect_left(ends, True, key=lambda end: not tree_until(end).is_legible)
    cure = Message("Lower {option.queens}")
    if fitting:
        text = "Stop it with {option.until:{end}}, or lower {option.queens}"
        cure = Message(text, end=ends[fitting - 1])
    refusal = NoRoomError if last <= cap else InputError
    raise refusal(Message("This tree is too large to read. {cure}.", cure=cure))


def _visits(clip: Clip) -> list[_Visit]:
    """The empty board, and then the board after each placement."""
    if not clip.final.is_tree:
        raise InputError(f"Cannot draw the tree: {NO_TREE}. Draw it with render.")
    nodes = build_tree(clip, clip.final.step).nodes
    given = clip.final.given
    failed: dict[Node | None, list[Square]] = {}
    for node in nodes:
        if node.rejected:
            failed.setdefault(node.parent, []).append(node.square)
    ending = "key_solved" if len(given) == clip.n else ""
    visits = [_Visit(0, None, given, (), failed.get(None, []), ending, False)]
    index: dict[Node | None, int] = {None: 0}
    for node in (node for node in nodes if not node.rejected):
        born = clip.at(node.born)
        last = clip.at(min(node.died - 1, clip.final.step))
        stuck = last.stuck_line() if last.placed == born.placed else None
        leads_to_solution = node.solved != NEVER
        ending = "key_dead_end" if stuck else ""
        if leads_to_solution and len(born.queens) == clip.n:
            ending = "key_solved"
        crosses = failed.get(node, [])
        if stuck:
            untried = last.untried(stuck, last.tried[-1])
            crosses = [square for square in stuck.squares(clip.n) if square not in untried]
        index[node] = len(visits)
        parent = index[node.parent]
        visits.append(
            _Visit(born.placements, parent, given, born.placed, crosses, ending, leads_to_solution)
        )
    return visits


class BoardTree(Panel[Shot[int]]):
    """The visits so far, as a tree of boards. An item goes by the number beside its board.

    Leaves are evenly spaced, and a parent stands over the middle of its children.
    """

    def __init__(self, style: Style, box: Box, visits: Sequence[_Visit]) -> None:
        super().__init__(style, box)
        self.visits = visits
        leaves = len(_leaves(visits))
        levels = 1 + max(len(visit.placed) for visit in visits)
        widest = "0" * len(str(visits[-1].number))
        self._number_width = style.pen("bold").width(widest, style.smallest) + style.px(6)
        label = line_height(style.smallest)
        width = box.width / leaves
        height = (box.height - label - style.px(6)) / (levels - 0.25)
        room = min(width - self._number_width - style.px(14), 0.75 * height)
        square = int(min(room, style.px(_LARGEST_BOARD))) // style.n
        side = square * style.n
        has_clear_squares = square >= max(4, style.px(_LEAST_SQUARE))
        self.is_legible = has_clear_squares and side >= style.px(_LEAST_BOARD)
        width = min(width, 2.0 * side + self._number_width)
        self._pitch = width
        height = min(height, 1.7 * side)
        left = (box.width - width * leaves + self._number_width) / 2
        top = (box.height - height * (levels - 1) - side - label) / 2 + style.px(2)
        xs = (round(left + across * width - side / 2) for across in _places_across(visits))
        ys = (round(top + len(visit.placed) * height) for visit in visits)
        self.boxes = [Box(x, y, side, side) for x, y in zip(xs, ys, strict=True)]

    def _describe(self, shown: int) -> str:
        """The way to each leaf."""
        words = self.words
        if shown == 1:
            return describe(words, "boards_root")
        visits = self.visits[:shown]
        branches = [visits[index] for index in _leaves(visits)]
        return join_sentences(
            describe(words, "boards", number=visits[-1].number),
            join_few_sentences(words, map(self._describe_branch, branches), len(branches)),
        )

    def _describe_branch(self, leaf: _Visit) -> str:
        ending = self.words.say(leaf.ending) if leaf.ending else ""
        phrase = "branch_ends" if ending else "branch"
        squares = list_in_order(self.words, leaf.placed)
        return describe(self.words, phrase, squares=squares, number=leaf.number, ending=ending)

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        shown = shot.subject
        gap = self.style.px(8)
        items = []
        for visit, box in zip(self.visits[:shown], self.boxes, strict=False):
            under = line_height(self.style.smallest) if visit.ending else 0
            labelled = box._replace(height=box.height + under).after(-self._number_width)
            on_page = labelled.moved(self.box.x, self.box.y).inset(-gap, -gap)
            name = describe(self.words, "the_visit", number=visit.number)
            items.append(Tile(on_page, (), (f"item {visit.number}",), name))
        yield Tile(self.box, tuple(self._marks(shown)), describe=partial(self._describe, shown))
        yield Tile(bounding_box([item.box for item in items]), parts=("tree",))
        yield from items

    def _marks(self, shown: int) -> Iterator[Mark]:
        style = self.style
        theme = self.theme
        boards = list(zip(self.visits[:shown], self.boxes, strict=False))
        for visit, box in sorted(boards, key=lambda each: each[0].leads_to_solution):
            if visit.parent is not None:
                parent = self.boxes[visit.parent]
                is_blue = visit.leads_to_solution
                start = (parent.x + box.width / 2, parent.bottom)
                end = (box.x + box.width / 2, box.y)
                ink = theme.solution if is_blue else theme.muted
                yield Stroke(start, end, style.px(5 if is_blue else 2), ink)
        for visit, box in boards:
            yield from self._visit_marks(visit, box)

    def _visit_marks(self, visit: _Visit, box: Box) -> Iterator[Mark]:
        """A board, its number and any ending: in words if they fit, or else as a badge."""
        style = self.style
        theme = self.theme
        text = style.smallest
        rim = (theme.solution, style.px(4)) if visit.is_solved else (theme.muted, style.px(1.6))
        yield from visit.board(style, box).framed(*rim)
        gutter = self._number_width
        number = Box(box.x - gutter - style.px(2), box.y, gutter - style.px(5), text)
        yield style.pen("bold").label(str(visit.number), number, text, theme.text, RIGHT)
        if not visit.ending:
            return
        ink = theme.solution if visit.is_solved else theme.rejected
        label = style.words.say(visit.ending)
        under = Box(box.x, box.bottom + style.px(3), box.width, line_height(text))
        room = int(self._pitch) - style.px(14)
        size = style.pen().fit([label], room, text)
        if size >= style.text(19):
            width = style.pen().width(label, size)
            right = min(box.width + width, box.width + room - gutter) // 2
            under = under._replace(x=box.x + right - width, width=width)  # in its own column
            yield style.pen().label(label, under, size, ink)
        else:
            centre = (box.x + box.width / 2, under.y + under.height / 2)
            shape = "star" if visit.is_solved else "cross"
            yield from badge(shape, centre, text, ink, theme.background)


def _leaves(visits: Sequence[_Visit]) -> list[int]:
    """The indices of the visits that have no children."""
    parents = {visit.parent for visit in visits}
    return [index for index in range(len(visits)) if index not in parents]


def _places_across(visits: Sequence[_Visit]) -> list[float]:
    """How far across the tree each visit's middle is, where a leaf is 1 wide."""
    children: dict[int | None, list[int]] = {}
    for index, visit in enumerate(visits):
        children.setdefault(visit.parent, []).append(index)
    across = {index: order + 0.5 for order, index in enumerate(_leaves(visits))}
    for index in reversed(range(len(visits))):
        if family := children.get(index):
            across[index] = (across[family[0]] + across[family[-1]]) / 2
    return [across[index] for index in range(len(visits))]


class _CloseUp(Panel[Shot[int]]):
    """One of the tree's boards, at a size that can be read."""

    def __init__(self, style: Style, box: Box, visits: Sequence[_Visit]) -> None:
        super().__init__(style, box)
        self._visits = visits
        self._line = line_height(style.text(_CLOSE_UP_TEXT)) + style.px(20)
        side = (min(box.width, box.height - 2 * self._line) - style.px(40)) // style.n * style.n
        self._board = Box(style.px(10), (box.height - side) // 2, side, side)

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        shown = self._chosen(shot)
        yield Tile(self.box, tuple(self._marks(shown)), describe=partial(self._describe, shown))
        yield Tile(self._board.moved(self.box.x, self.box.y), parts=("board",))

    def _chosen(self, shot: Shot[int]) -> int:
        """The last board that is pointed at, or else the newest."""
        targets = (target for target in shot.pointed if target.startswith("item"))
        named = {number for target in targets for number in re.findall(r"\d+", target)[-1:]}
        shown = self._visits[: shot.subject]
        pointed = [index for index, visit in enumerate(shown) if str(visit.number) in named]
        return max(pointed, default=len(shown) - 1)

    def _marks(self, shown: int) -> Iterator[Mark]:
        style = self.style
        theme = self.theme
        visit = self._visits[shown]
        board = self._board
        size = style.text(_CLOSE_UP_TEXT)
        yield from visit.board(style, board).framed(theme.muted, style.px(3))
        name = self.words.say("tree_board", number=visit.number)
        over = board._replace(y=board.y - self._line, height=self._line)
        yield style.pen("bold").label(name, over, size, theme.text, CENTRE)
        if visit.ending:
            ink = theme.solution if visit.is_solved else theme.rejected
            under = over._replace(y=board.bottom)
            yield style.pen().label(self.words.say(visit.ending), under, size, ink, CENTRE)

    def _describe(self, shown: int) -> str:
        words = self.words
        visit = self._visits[shown]
        ending = words.say(visit.ending) if visit.ending else ""
        return join_sentences(
            describe(words, "close_up", number=visit.number),
            describe_queens(words, [*visit.given, *visit.placed], visit.given),
            describe_squares(words, "crosses", visit.failed),
            describe(words, "ending", number=visit.number, ending=ending) if ending else "",
        )
