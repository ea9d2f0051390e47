"""The search as a tree of small boards."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.board import mount, small_board
from queens_render.draw.panels import Caption, PaintedPanel, Panel
from queens_render.draw.parts import Parts, around
from queens_render.draw.plot import Line, paint
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.errors import InputError, Message
from queens_render.film.profile import Single, Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import Moment
from queens_render.puzzle.replay import Bounds, bounds
from queens_render.scenes.builder import SceneBuilder, figure_style, titled, wide_style
from queens_render.timeline.clip import NEVER, NO_TREE, Clip, Node, clip_of, outline
from queens_render.words import Words
from queens_render.words.descriptions import few_sentences, joined, on_squares, path, standing, tell

_LEAST_SQUARE = 9
_LEAST_BOARD = 64
_LARGEST_BOARD = 260


class Visit(NamedTuple):
    """One position in the tree, with what its board shows."""

    number: int
    parent: int | None  # the parent's index among the visits
    given: Sequence[Square]
    placed: Sequence[Square]
    failed: Sequence[Square]
    ending: str  # "key_dead_end", "key_solved" or nothing
    leads_to_solution: bool


def visit_board(style: Style, visit: Visit, square: int) -> Image.Image:
    """Draws a visit's queens, and a cross on each square that failed under them."""
    theme = style.theme
    ink = theme.solution if visit.ending == "key_solved" else theme.safe
    queens = dict.fromkeys(visit.placed, ink) | dict.fromkeys(visit.given, theme.given)
    return small_board(theme, style.n, square, queens, visit.failed)


class BoardTree:
    """Lays out and draws the visits as a tree of boards.

    Leaves are evenly spaced, and a parent stands over the middle of its children.
    """

    def __init__(self, style: Style, size: Size, visits: Sequence[Visit]) -> None:
        self._style = style
        self._size = size
        self._visits = visits
        children: dict[int | None, list[int]] = {}
        for index, visit in enumerate(visits):
            children.setdefault(visit.parent, []).append(index)
        leaves = [index for index in range(len(visits)) if index not in children]
        across = {index: order + 0.5 for order, index in enumerate(leaves)}
        for index in reversed(range(len(visits))):
            if family := children.get(index):
                across[index] = (across[family[0]] + across[family[-1]]) / 2
        text = style.smallest
        self._text = text
        self._number = style.pen("bold").width("0" * len(str(visits[-1].number)), text) + style.px(
            6
        )
        levels = 1 + max(len(visit.placed) for visit in visits)
        label = line_height(text)
        width = size[0] / len(leaves)
        height = (size[1] - label - style.px(6)) / (levels - 0.25)
        room = min(width - self._number - style.px(14), 0.75 * height)
        self._square = int(min(room, style.px(_LARGEST_BOARD))) // style.n
        side = self._square * style.n
        width = min(width, 2.0 * side + self._number)
        self._pitch = width
        height = min(height, 1.7 * side)
        left = (size[0] - width * len(leaves) + self._number) / 2
        top = (size[1] - height * (levels - 1) - side - label) / 2 + style.px(2)
        self.boxes = [
            Box(
                round(left + across[i] * width - side / 2),
                round(top + len(v.placed) * height),
                side,
                side,
            )
            for i, v in enumerate(visits)
        ]

    @property
    def is_legible(self) -> bool:
        style = self._style
        square = self._square
        return square >= max(4, style.px(_LEAST_SQUARE)) and square * style.n >= style.px(
            _LEAST_BOARD
        )

    def labelled_boxes(self) -> list[Box]:
        """Each board's box, with its number and any ending."""
        under = line_height(self._text)
        return [
            box._replace(height=box.height + (under if visit.ending else 0)).after(-self._number)
            for visit, box in zip(self._visits, self.boxes, strict=True)
        ]

    def picture(self, count: int) -> Image.Image:
        """Returns the tree as it stands after the first `count` visits."""
        style = self._style
        theme = style.theme
        image = style.blank(self._size)
        shown = list(zip(self._visits, self.boxes, strict=True))[:count]
        for visit, box in sorted(shown, key=lambda each: each[0].leads_to_solution):
            if visit.parent is not None:
                parent = self.boxes[visit.parent]
                is_blue = visit.leads_to_solution
                start = (parent.x + box.width / 2, parent.bottom)
                end = (box.x + box.width / 2, box.y)
                edge = Line(start, end, style.px(5 if is_blue else 2))
                paint(image, theme.solution if is_blue else theme.muted, edge)
        for visit, box in shown:
            self._paint_visit(image, visit, box)
        return image

    def _paint_visit(self, image: Image.Image, visit: Visit, box: Box) -> None:
        """Paints a board, its number and any ending: in words if they fit, or else as a badge."""
        style = self._style
        theme = style.theme
        text = self._text
        is_solved = visit.ending == "key_solved"
        board = visit_board(style, visit, self._square)
        rim = (theme.solution, style.px(4)) if is_solved else (theme.muted, style.px(1.6))
        mount(image, board, box, *rim)
        number = Box(box.x - self._number - style.px(2), box.y, self._number - style.px(5), text)
        style.pen("bold").write(image, str(visit.number), number, text, theme.text, RIGHT)
        if not visit.ending:
            return
        ink = theme.solution if is_solved else theme.rejected
        label = style.words.say(visit.ending)
        under = Box(box.x, box.bottom + style.px(3), box.width, line_height(text))
        room = int(self._pitch) - style.px(14)
        size = style.pen().fit([label], room, text)
        if size >= style.text(19):
            width = style.pen().width(label, size)
            right = min(box.width + width, box.width + room - self._number) // 2
            under = under._replace(x=box.x + right - width, width=width)  # in its own column
            style.pen().write(image, label, under, size, ink)
        else:
            centre = (box.x + box.width / 2, under.y + under.height / 2)
            shape = "star" if is_solved else "cross"
            shapes.badge(image, shape, centre, text, ink, theme.background)


def branches(words: Words, visits: Sequence[Visit]) -> str:
    """Tells a tree by the way to each of its leaves."""
    if len(visits) == 1:
        return tell(words, "boards_root")
    parents = {visit.parent for visit in visits}
    leaves = [visit for index, visit in enumerate(visits) if index not in parents]
    return joined(
        tell(words, "boards", number=visits[-1].number),
        few_sentences(words, (_branch(words, leaf) for leaf in leaves), len(leaves)),
    )


def _branch(words: Words, leaf: Visit) -> str:
    ending = words.say(leaf.ending) if leaf.ending else ""
    phrase = "branch_ends" if ending else "branch"
    return tell(words, phrase, squares=path(words, leaf.placed), number=leaf.number, ending=ending)


def enlarged(words: Words, visit: Visit) -> str:
    ending = words.say(visit.ending) if visit.ending else ""
    return joined(
        tell(words, "close_up", number=visit.number),
        standing(words, [*visit.given, *visit.placed], visit.given),
        on_squares(words, "crosses", visit.failed),
        tell(words, "ending", number=visit.number, ending=ending) if ending else "",
    )


_CLOSE_UP = 0.3  # of the width
_LABEL = 44


class TreeStage(PageStage[int]):
    """The tree alone."""

    def __init__(self, style: Style, visits: Sequence[Visit]) -> None:
        super().__init__(style)
        self._visits = visits
        self._tree_area = self._room_for_the_tree()
        self.tree = BoardTree(style, self._tree_area.size, visits)

    def _room_for_the_tree(self) -> Box:
        return self.area

    def own_panels(self) -> list[Panel[Shot[int]]]:
        return [
            PaintedPanel(
                self.style,
                self._tree_area,
                self.tree.picture,
                subject_of,
                self._parts,
                self._describe,
            )
        ]

    def names(self, shot: Shot[int]) -> dict[str, str]:
        return {
            f"item {visit.number}": tell(self.style.words, "the_visit", number=visit.number)
            for visit in self._visits
        }

    def _describe(self, shown: int) -> str:
        return branches(self.style.words, self._visits[:shown])

    def _parts(self, shown: int) -> Parts:
        """An item goes by the number beside its board."""
        area = self._tree_area
        gap = self.style.px(8)
        boxes = [
            box._replace(x=area.x + box.x, y=area.y + box.y).inset(-gap, -gap)
            for box in self.tree.labelled_boxes()[:shown]
        ]
        visits = zip(self._visits, boxes, strict=False)
        return {"tree": [around(boxes)]} | {f"item {visit.number}": [box] for visit, box in visits}


class CloseUpStage(TreeStage):
    """The tree, beside one of its boards at a size that can be read: the newest, or that named."""

    def _room_for_the_tree(self) -> Box:
        return self.area.after(round(_CLOSE_UP * self.area.width))

    def own_panels(self) -> list[Panel[Shot[int]]]:
        box = self.area._replace(width=self.area.width - self._tree_area.width)
        side = (min(box.width, box.height - 2 * self._line) - self.style.px(40)) // self.style.n
        board = Box(0, 0, side * self.style.n, side * self.style.n)
        board = board._replace(x=self.style.px(10), y=(box.height - board.height) // 2)
        in_frame = board._replace(x=box.x + board.x, y=box.y + board.y)
        close_up = PaintedPanel(
            self.style,
            box,
            lambda index: self._paint(self._visits[index], box, board),
            self._in_focus,
            lambda _: {"board": [in_frame]},
            lambda index: enlarged(self.style.words, self._visits[index]),
        )
        return [close_up, *super().own_panels()]

    @property
    def _line(self) -> int:
        return line_height(self.style.text(_LABEL)) + self.style.px(20)

    def _in_focus(self, shot: Shot[int]) -> int:
        """The index of the last board that is pointed at, or else of the newest."""
        numbers = [
            re.findall(r"\d+", each)[-1:] for each in shot.pointed if each.startswith("item")
        ]
        named = {number for each in numbers for number in each}
        shown = self._visits[: shot.subject]
        pointed = [index for index, visit in enumerate(shown) if str(visit.number) in named]
        return max(pointed, default=len(shown) - 1)

    def _paint(self, visit: Visit, box: Box, board: Box) -> Image.Image:
        style = self.style
        theme = style.theme
        size = style.text(_LABEL)
        image = style.blank(box.size)
        squares = visit_board(style, visit, board.width // style.n)
        mount(image, squares, board, theme.muted, style.px(3))
        name = style.words.say("tree_board", number=visit.number)
        over = board._replace(y=board.y - self._line, height=self._line)
        style.pen("bold").write(image, name, over, size, theme.text, CENTRE)
        if visit.ending:
            ink = theme.solution if visit.ending == "key_solved" else theme.rejected
            under = over._replace(y=board.bottom)
            style.pen().write(image, style.words.say(visit.ending), under, size, ink, CENTRE)
        return image


# Both are far more than any page can show.
_MOST_PLACEMENTS = 150
_MOST_STEPS = 2_300


class TreeBuilder(SceneBuilder):
    def picture(self, profile: Single) -> Scene[int]:
        stage = self._stage(figure_style(self.options, self.n, profile.surface))
        return Scene([Shot(len(stage.tree.boxes), caption=Caption(stage.style.title))], stage)

    def film(self, profile: Timed) -> Scene[int]:
        """The boards come one at a time, beside a close-up if the tree leaves room for one."""
        stage = self._stage(wide_style(self.options, self.n, profile.surface))
        with_close_up = CloseUpStage(stage.style, _visits(self.clip))
        if with_close_up.tree.is_legible:
            stage = with_close_up
        counts = range(1, len(stage.tree.boxes) + 1)
        return Scene([Shot(count, caption=Caption(stage.style.title)) for count in counts], stage)

    def _stage(self, style: Style) -> TreeStage:
        """Refuses a tree that is too large to read, and says how far one could go."""
        options = self.options
        timeline = self.timeline
        first = timeline.find(options.start)
        style = titled(style, style.words.say("tree_title", board=style.words.board(first.given)))

        def stage_until(until: Moment) -> TreeStage:
            return TreeStage(style, _visits(clip_of(timeline, options.start, until)))

        far = Bounds(first.step + _MOST_STEPS, placement=first.placements + _MOST_PLACEMENTS)
        cap = timeline.reach(far).step
        last = timeline.reach(bounds(options.until, Moment("step", cap + 1))).step
        if last <= cap:
            stage = stage_until(options.until)
            if stage.tree.is_legible:
                return stage
        ends = [Moment("step", step) for step in range(max(first.step, 1), min(last, cap) + 1)]
        fitting = bisect_left(ends, True, key=lambda end: not stage_until(end).tree.is_legible)
        cure = Message("Use a taller {option.size}")
        if fitting:
            cure = Message("Stop it with {option.until:{end}}", end=ends[fitting - 1])
        raise InputError(
            Message("This tree is too large to read. {cure}, or lower {option.queens}.", cure=cure)
        )


def _visits(clip: Clip) -> list[Visit]:
    """The empty board, and then the board after each placement."""
    if not clip.final.is_tree:
        raise InputError(f"Cannot draw the tree: {NO_TREE}. Draw it with render.")
    nodes = outline(clip, clip.final.step).nodes
    given = clip.final.given
    failed: dict[Node | None, list[Square]] = {}
    for node in nodes:
        if node.rejected:
            failed.setdefault(node.parent, []).append(node.square)
    ending = "key_solved" if len(given) == clip.n else ""
    visits = [Visit(0, None, given, (), failed.get(None, []), ending, False)]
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
            Visit(born.placements, parent, given, born.placed, crosses, ending, leads_to_solution)
        )
    return visits
