"""The board: coordinates, queens, the attack line and a solution's frame."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.panels.squares import Contents, Segment, paint_square
from queens_render.draw.stage import Stage
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.frames import Box, Colour, Sprite
from queens_render.puzzle.position import Position
from queens_render.puzzle.squares import is_dark
from queens_render.timeline.shots import Shot

Cell = tuple[int, int]
Marks = tuple[tuple[Cell, str, tuple[Segment, ...]], ...]  # each square's outline and line

_EMPTY, _SAFE, _SOLVED = Contents(), Contents("safe"), Contents("solution")
_GIVEN, _GIVEN_SOLVED = Contents("given", locked=True), Contents("solution", locked=True)
_REJECTED, _LIFTED, _DOT = Contents("rejected"), Contents("lifted"), Contents("dot")


def label_size(stage: Stage) -> int:
    return stage.style.text(32 if stage.subject.n <= 12 else 24)


def gutters(stage: Stage) -> tuple[int, int]:
    """The room that coordinates need to the left of the squares and below them."""
    style, size = stage.style, label_size(stage)
    widest = max(
        style.pen().width(style.words.row_label(row), size) for row in range(stage.subject.n)
    )
    return widest + _frame_width(stage) + style.px(10), line_height(size) + _frame_width(stage)


def _frame_width(stage: Stage) -> int:
    return max(2, stage.style.px(8))


class BoardPanel(Panel):
    """Its box is the squares alone; coordinates and the frame lie around it."""

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        n = self.subject.n
        self._side = side = box.width // n
        self._gutters, self._label_size = gutters(stage), label_size(stage)
        self._boxes = {
            (row, col): Box(box.x + col * side, box.y + row * side, side, side)
            for row in range(n)
            for col in range(n)
        }
        self._dark = {cell for cell in self._boxes if is_dark(n, *cell)}
        self._rim = rim = _frame_width(stage)
        self._frame = {
            strip: Sprite(self.style.blank(strip.size, self.theme.solution))
            for strip in shapes.edges(box.inset(-rim, -rim), rim)
        }
        self._sprite = lru_cache(maxsize=512)(self._paint)

    def backdrop(self, image: Image.Image) -> None:
        if self.theme.monochrome:  # pale squares may not survive a photocopier
            line = max(1, self._rim // 4)
            image.paste(self.theme.muted, self.box.inset(-line, -line).corners)
        for cell, box in self._boxes.items():
            image.paste(self._sprite(cell in self._dark, _EMPTY).image, box[:2])
        self._write_coordinates(image)

    def _write_coordinates(self, image: Image.Image) -> None:
        """Where squares are smaller than legible labels, only every few get one."""
        pen, size, side, n = self.style.pen(), self._label_size, self._side, self.subject.n
        left, below = self._gutters
        for row in range(0, n, ceil(0.95 * size / side)):
            width = left - self._rim - self.style.px(10)
            box = Box(self.box.x - left, self.box.y + row * side, width, side)
            pen.write(image, self.words.row_label(row), box, size, self.theme.muted, RIGHT)
        labels = [self.words.column_label(col) for col in range(n)]
        width = max(pen.width(label, size) for label in labels)
        air = size // 4 if len(labels[-1]) > 1 else 0
        for col in range(0, n, ceil((width + air) / side)):
            x = self.box.x + col * side + (side - width) // 2
            box = Box(x, self.box.bottom + self._rim, width, below - self._rim)
            pen.write(image, labels[col], box, size, self.theme.muted, CENTRE)

    def view(self, shot: Shot) -> View:
        view = {
            self._boxes[cell]: self._sprite(cell in self._dark, contents)
            for cell, contents in self._contents(shot).items()
        }
        return view | self._frame if shot.scene == "solution" else view

    def _contents(self, shot: Shot) -> dict[Cell, Contents]:
        position, scene = shot.position, shot.scene
        solved = scene == "solution"
        cells: dict[Cell, Contents] = {}
        if self.subject.shows_attacks:
            cells = dict.fromkeys(position.attacked_squares(scene == "reject"), _DOT)
        cells |= dict.fromkeys(position.placed, _SOLVED if solved else _SAFE)
        for queen in position.given:
            cells[queen] = _GIVEN_SOLVED if solved else _GIVEN
        if position.square and scene == "lift":
            cells[position.square] = _LIFTED
        elif position.square and scene == "reject":
            cells[position.square] = _REJECTED
            for cell, outline, segments in _reason(position, position.square):
                piece, locked, _, _ = cells.get(cell, _EMPTY)
                cells[cell] = Contents(piece, locked, outline, segments)
        return cells

    def _ground(self, dark: bool) -> Colour:
        return self.theme.dark_square if dark else self.theme.light_square

    def _paint(self, dark: bool, contents: Contents) -> Sprite:
        return Sprite(paint_square(self.theme, self._side, self._ground(dark), contents))

    def blends(self) -> list[Blend]:
        theme = self.theme
        inks = [theme.safe, theme.rejected, theme.solution, theme.muted]
        inks += [theme.given] * self.subject.has_givens
        on_squares = [(ink, self._ground(dark)) for ink in inks for dark in (False, True)]
        on_paper = [(ink, theme.background) for ink in (theme.rejected, *inks[3:])]
        return on_squares + on_paper


def _reason(position: Position, rejected: Cell) -> Marks:
    """Why an attempt fails: its attacker, or the row that it would leave without a free square."""
    if position.attack:
        return _attack(position.attack.by, rejected)
    if (row := position.starved_row()) is None:
        return ()
    last = position.n - 1
    return tuple(
        ((row, col), "tb" + "l" * (col == 0) + "r" * (col == last), ()) for col in range(last + 1)
    )


@lru_cache(maxsize=2048)
def _attack(attacker: Cell, target: Cell) -> Marks:
    """The attacker's outline, and each square's share of the line from it to its target."""
    shares: dict[Cell, list[Segment]] = {}
    for start, end in _hops(attacker, target):
        # A diagonal hop also grazes the corners of the two squares beside it.
        for row, col in dict.fromkeys([start, end, (start[0], end[1]), (end[0], start[1])]):
            first, second = sorted((r - row, c - col) for r, c in (start, end))
            shares.setdefault((row, col), []).append((first, second))
    return tuple(
        (cell, "tblr" if cell == attacker else "", tuple(sorted(segments)))
        for cell, segments in shares.items()
    )


def _hops(start: Cell, end: Cell) -> Iterator[tuple[Cell, Cell]]:
    rows, cols = end[0] - start[0], end[1] - start[1]
    count = max(abs(rows), abs(cols))
    for _ in range(count):
        following = (start[0] + rows // count, start[1] + cols // count)
        yield start, following
        start = following
