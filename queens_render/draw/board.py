"""Boards: what each square holds, the `Diagram` that draws them, small boards, and descriptions.

A scene fills `Cells` with the functions here, and a diagram turns those into sprites.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.parts import Parts, board_parts, diagonal_parts, line_names, square_box
from queens_render.draw.sprites import Box, Colour, Sprite
from queens_render.draw.style import Style, Theme, mix
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.puzzle.board import Axis, Columns, Line, Markers, Square, is_dark
from queens_render.words.arrays import Arrays

_Segment = tuple[tuple[int, int], tuple[int, int]]  # between centres, in squares from this one

# What a square may show in place of a queen: a shape, its share of the square, and its colour.
_SYMBOLS = {
    "dot": ("disc", 0.17, "muted"),
    "failed": ("thin_cross", 0.25, "muted"),
    "stood": ("small_outline", 0.48, "muted"),
    "blocked": ("full_cross", 0.36, "rejected"),
    "removed": ("thick_ring", 0.44, "rejected"),
    "lifted": ("queen_outline", 1.0, "muted"),
    "solution_outline": ("queen_outline", 1.0, "solution"),
}
_LEAST_QUEEN = 16  # pixels; a smaller queen reads better as a filled square


class MovingQueen(NamedTuple):
    """A queen on her way from one square to another. She may lie across two squares."""

    piece: str
    down: float  # from this square, in squares
    across: float
    faded: float = 0.0


class SquareContents(NamedTuple):
    """All that is drawn on one square."""

    piece: str = ""  # a queen, by her colour's role in the theme, or one of _SYMBOLS
    sign: str = ""  # on a badge in the corner
    label: str = ""  # under a red cross
    framed: bool = False
    outline: str = ""  # the sides that are lined in red, as letters of "tblr"
    segments: tuple[_Segment, ...] = ()  # of attack lines
    mover: MovingQueen | None = None
    number: int | None = None  # of conflicts; it goes in the corner if a queen stands here
    is_best: bool = False  # its number is the lowest


Cell = tuple[int, int]
Cells = dict[Cell, SquareContents]
AttackerLabel = Callable[
    [Square], str
]  # the label that names an attacker, or "" if there is no room

EMPTY = SquareContents()
SAFE = SquareContents("safe")
SOLVED = SquareContents("solution")
REJECTED = SquareContents("rejected", "cross")
_DOT = SquareContents("dot")


def show_clashes(cells: Cells, pairs: Sequence[tuple[Square, Square]], with_lines: bool) -> None:
    """Redden the queens that attack each other, and join each pair if `with_lines` is set."""
    cells |= {queen: REJECTED for pair in pairs for queen in pair}
    if with_lines:
        for pair in pairs:
            show_attack_line(cells, *pair)


def show_counts(cells: Cells, counts: Mapping[Square, int], best: Collection[Square]) -> None:
    """Write a number on each of those squares, and highlight the best."""
    for square, count in counts.items():
        cells[square] = cells.get(square, EMPTY)._replace(number=count, is_best=square in best)


def show_attacker(cells: Cells, attacker: Square, target: Square) -> None:
    """Outline an attacking queen, and draw her line to the square that she attacks."""
    show_attack_line(cells, attacker, target)
    cells[attacker] = cells[attacker]._replace(outline="tblr")


def attack_dots(markers: Markers) -> Cells:
    """Return a dot for every square that is under attack."""
    rows = range(markers.n)
    return {(row, col): _DOT for row in rows for col in rows if markers.is_attacked(row, col)}


def show_dead_end(
    cells: Cells,
    line: Line,
    markers: Markers,
    blame: AttackerLabel,
    stood: Sequence[object] = (),
    untried: Collection[Square] = (),
) -> None:
    """Outline a line that can take no queen, and say of each square why not.

    A square that the solver never tried gets only the dot of an attacked square, not a cross.
    """
    for square, outline in outline_of(line, markers.n):
        attacks = markers.attacks(*square)
        piece = "stood" if square in stood and not attacks else "blocked"
        if square in untried:
            piece = "dot"
        label = blame(attacks[0].by) if attacks else ""
        cells[square] = SquareContents(piece, label=label, outline=outline)


def outline_of(line: Line, n: int) -> Iterator[tuple[Square, str]]:
    """Yield each square of a line with its sides on the line's border, as letters of "tblr"."""
    sides, first, last = ("lr", "t", "b") if line.axis is Axis.COLUMN else ("tb", "l", "r")
    for index, square in enumerate(line.squares(n)):
        outline = sides
        if index == 0:
            outline += first
        if index == n - 1:
            outline += last
        yield square, outline


def show_attack_line(cells: Cells, attacker: Cell, target: Cell) -> None:
    """Draw the line from one queen to another, by giving each square its share of it."""
    for cell, segments in _segments_by_square(attacker, target):
        cells[cell] = _add_segments(cells.get(cell, EMPTY), segments)


@lru_cache(maxsize=1024)
def _add_segments(before: SquareContents, segments: tuple[_Segment, ...]) -> SquareContents:
    """Return a square's contents with segments added. One through its middle hides a symbol."""
    is_hidden = before.piece in ("failed", "dot") and any((0, 0) in each for each in segments)
    piece = "" if is_hidden else before.piece
    return before._replace(piece=piece, segments=before.segments + segments)


@lru_cache(maxsize=2048)
def _segments_by_square(
    attacker: Cell, target: Cell
) -> tuple[tuple[Cell, tuple[_Segment, ...]], ...]:
    """Return each square that an attack line touches, with its segments relative to that square."""
    shares: dict[Cell, list[_Segment]] = {}
    for start, end in _hops(attacker, target):
        # A diagonal hop also grazes the corners of the two squares beside it.
        for row, col in dict.fromkeys([start, end, (start[0], end[1]), (end[0], start[1])]):
            first, second = sorted((r - row, c - col) for r, c in (start, end))
            shares.setdefault((row, col), []).append((first, second))
    return tuple((cell, tuple(sorted(segments))) for cell, segments in shares.items())


def _hops(start: Cell, end: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Yield each pair of neighbouring squares on the straight way from `start` to `end`."""
    rows = end[0] - start[0]
    cols = end[1] - start[1]
    count = max(abs(rows), abs(cols))
    for _ in range(count):
        following = (start[0] + rows // count, start[1] + cols // count)
        yield start, following
        start = following


def _coordinate_size(style: Style) -> int:
    return style.text(32 if style.n <= 12 else 24)


def gutters(style: Style) -> tuple[int, int]:
    """The room that coordinates need to the left of the squares and below them."""
    size = _coordinate_size(style)
    widest = max(style.pen().width(style.words.row_label(row), size) for row in range(style.n))
    return widest + _rim_width(style) + style.px(10), line_height(size) + _rim_width(style)


def _rim_width(style: Style) -> int:
    """The width of the rim that surrounds a solved board."""
    return max(2, style.px(8))


class Diagram:
    """Draws a board and what stands on it.

    Its box is the squares alone; coordinates and a solution's rim lie around it.
    """

    def __init__(self, style: Style, box: Box) -> None:
        self._style = style
        self.box = box
        n = style.n
        self.side = box.width // n
        squares = (Square(row, col) for row in range(n) for col in range(n))
        self._squares: dict[Cell, tuple[Box, bool]] = {
            square: (square_box(box, n, square), is_dark(n, *square)) for square in squares
        }
        rim = _rim_width(style)
        self._rim = {
            strip: Sprite(style.blank(strip.size, style.theme.solution))
            for strip in shapes.edges(box.inset(-rim, -rim), rim)
        }
        self._sprite = lru_cache(maxsize=768)(self._paint)
        self.attacker_label = lru_cache(maxsize=None)(self._blame)

    def _blame(self, attacker: Square) -> str:
        """The label that names a square's attacker, in the longest form that is legible, or ""."""
        style = self._style
        size = _label_size(self._style, self.side)
        name = style.words.square(attacker).replace(" ", "")
        widest = style.words.square(Square(0, style.n - 1)).replace(" ", "")
        for phrase in ("by", "bare"):
            least = style.pen().fit([style.words.say(phrase, square=widest)], self.side - 8, size)
            if least >= style.smallest:
                return style.words.say(phrase, square=name)
        return ""

    @cached_property
    def extent(self) -> Box:
        """The box of all its ink: the squares, the coordinates and the rim."""
        style = self._style
        left, below = gutters(style)
        overhang = (line_height(_coordinate_size(style)) - self.side + 1) // 2  # of a label
        margin = max(_rim_width(style), overhang)
        x, y, width, height = self.box
        return Box(x - left, y - margin, left + width + margin, margin + height + below)

    @cached_property
    def _parts(self) -> Parts:
        return board_parts(self._style.words, self.box)

    def parts(self, queen: Square | None) -> Parts:
        """The board's squares and lines by name, and the square that "queen" stands for."""
        return {**self._parts, "queen": [self._squares[queen][0]]} if queen else self._parts

    def backdrop(self, image: Image.Image) -> None:
        """Paint what never changes: the empty squares and the coordinates."""
        if self._style.theme.monochrome:  # pale squares may not survive a photocopier
            line = max(1, _rim_width(self._style) // 4)
            image.paste(self._style.theme.muted, self.box.inset(-line, -line).corners)
        for box, dark in self._squares.values():
            image.paste(self._ground(dark), box.corners)
        self._write_coordinates(image)

    def _write_coordinates(self, image: Image.Image) -> None:
        """Label rows and columns, or only every few if squares are smaller than legible labels."""
        style = self._style
        side = self.side
        rim = _rim_width(self._style)
        pen = style.pen()
        size = _coordinate_size(style)
        ink = style.theme.muted
        left, below = gutters(style)
        for row in range(0, style.n, ceil(0.95 * size / side)):
            box = Box(self.box.x - left, self.box.y + row * side, left - rim - style.px(10), side)
            pen.write(image, style.words.row_label(row), box, size, ink, RIGHT)
        labels = [style.words.column_label(col) for col in range(style.n)]
        width = max(pen.width(label, size) for label in labels)
        air = size // 4 if len(labels[-1]) > 1 else 0
        for col in range(0, style.n, ceil((width + air) / side)):
            x = self.box.x + col * side + (side - width) // 2
            box = Box(x, self.box.bottom + rim, width, below - rim)
            pen.write(image, labels[col], box, size, ink, CENTRE)

    def state(self, cells: Cells, solved: bool = False) -> dict[Box, Sprite]:
        """The sprite of each square that is not empty, and of the rim if the board is solved."""
        squares = self._squares
        sprite = self._sprite
        state = {}
        for cell, contents in cells.items():
            if contents is not EMPTY:
                box, dark = squares[cell]
                state[box] = sprite(dark, contents)
        return state | self._rim if solved else state

    def _ground(self, dark: bool) -> Colour:
        return self._style.theme.dark_square if dark else self._style.theme.light_square

    def _paint(self, dark: bool, contents: SquareContents) -> Sprite:
        return Sprite(_paint_square(self._style, self.side, self._ground(dark), contents))


def _paint_square(style: Style, side: int, ground: Colour, contents: SquareContents) -> Image.Image:
    """An image of one square with its contents, `side` pixels wide."""
    image = Image.new("RGB", (side, side), ground)
    theme = style.theme
    thickness = max(1, round(side * 0.035), min(3, side // 12))
    if contents.segments:
        lines = [
            ((0.5 + col, 0.5 + row), (0.5 + to_col, 0.5 + to_row))
            for (row, col), (to_row, to_col) in contents.segments
        ]
        image.paste(theme.rejected, mask=shapes.strokes(lines, 1.3 * thickness / side, side))
    whole = Box(0, 0, side, side)
    if contents.framed:
        for strip in shapes.edges(whole, thickness + thickness // 3):
            image.paste(theme.text, strip.corners)
    top, bottom, _, _ = shapes.edges(whole, thickness)
    left = whole._replace(width=thickness)
    right = whole.after(side - thickness)
    for edge in contents.outline:
        image.paste(theme.rejected, {"t": top, "b": bottom, "l": left, "r": right}[edge].corners)
    if contents.piece in _SYMBOLS:
        _paint_symbol(image, style, contents)
    elif contents.piece:
        _paint_queen(image, theme, ground, MovingQueen(contents.piece, 0, 0))
    if contents.mover:
        _paint_queen(image, theme, ground, contents.mover)
    if contents.number is not None:
        _paint_count(image, style, ground, contents)
    elif contents.sign:
        _paint_sign(image, theme, contents)
    return image


def _paint_count(
    image: Image.Image, style: Style, ground: Colour, contents: SquareContents
) -> None:
    """Write a number on a disc, which hides any line behind it and is dark for the best."""
    side = image.width
    theme = style.theme
    margin = max(0, side - 32) // 6  # a small square has none to spare
    box = Box(0, 0, side, side).inset(margin, margin)
    if contents.piece:
        box = Box(side // 2, side // 2, side - side // 2, side - side // 2)
        ground = theme.background
    centre = (box.x + box.width / 2, box.y + box.height / 2)
    across = box.width if contents.is_best or contents.piece else 0.8 * box.width
    shapes.stamp(image, "disc", centre, across, theme.text if contents.is_best else ground)
    ink = theme.background if contents.is_best else theme.text
    size = max(1, round(box.height * (0.6 if (contents.number or 0) < 100 else 0.45)))
    pen = style.pen("bold") if contents.is_best else style.pen()
    pen.write(image, str(contents.number), box, size, ink, CENTRE)


def _paint_symbol(image: Image.Image, style: Style, contents: SquareContents) -> None:
    side = image.width
    shape, share, role = _SYMBOLS[contents.piece]
    height = 0.5
    if contents.label:
        box = Box(0, round(side * 0.6), side, side // 3)
        size = _label_size(style, side)
        style.pen().write(image, contents.label, box.inset(2, 0), size, style.theme.text, CENTRE)
        height = 0.36
    centre = (side / 2, side * height)
    shapes.stamp(image, shape, centre, max(2, side * share), getattr(style.theme, role))


def _label_size(style: Style, side: int) -> int:
    return min(round(side * 0.26), style.text(44))


def _paint_queen(image: Image.Image, theme: Theme, ground: Colour, queen: MovingQueen) -> None:
    side = image.width
    colour = mix(getattr(theme, queen.piece), ground, queen.faded)
    centre = (side * (0.5 + queen.across), side * (0.5 + queen.down))
    if queen.piece == "rejected" and theme.monochrome:
        shapes.stamp(image, "queen", centre, side, theme.background)
        shapes.stamp(image, "queen_outline", centre, side, colour)
    else:
        shapes.stamp(image, "queen", centre, side, colour)


def _paint_sign(image: Image.Image, theme: Theme, contents: SquareContents) -> None:
    """Paint the badge in a square's corner, in the colour of its piece."""
    side = image.width
    piece = contents.piece
    role = _SYMBOLS[piece][2] if piece in _SYMBOLS else piece
    colour = getattr(theme, role)
    share = 0.23 if contents.sign == "back" else 0.155
    corner = round(side * (0.945 - share))
    radius = max(1, round(side * share))
    ring = max(1, round(side * 0.025))
    shapes.stamp(image, "disc", (corner, corner), 2 * (radius + ring), theme.background)
    shapes.badge(image, contents.sign, (corner, corner), 2 * radius, colour, theme.background)


def small_board(
    theme: Theme, n: int, square: int, queens: Mapping[Square, Colour], crosses: Collection[Square]
) -> Image.Image:
    """An image of a board with coloured queens and crosses, at `square` pixels a square."""
    tiny = Image.new("RGB", (n, n))
    grounds = (theme.light_square, theme.dark_square)
    tiny.putdata([grounds[is_dark(n, row, col)] for row in range(n) for col in range(n)])
    image = tiny.resize((n * square, n * square), Image.Resampling.NEAREST)
    mask = shapes.shape("queen", square) if square >= _LEAST_QUEEN else None
    for (row, col), colour in queens.items():
        image.paste(colour, Box(col * square, row * square, square, square).corners, mask)
    for row, col in crosses:
        centre = ((col + 0.5) * square, (row + 0.5) * square)
        side = max(0.45 * square, min(square - 2, 8))
        shapes.stamp(image, "full_cross", centre, side, theme.rejected)
    return image


def miniature(
    style: Style, columns: Columns, square: int, given: Collection[Square] = ()
) -> Image.Image:
    """An image of a solution as a small board, with given queens in their own colour."""
    queens = [Square(*queen) for queen in enumerate(columns)]
    theme = style.theme
    colours = {queen: theme.given if queen in given else theme.solution for queen in queens}
    return small_board(theme, len(columns), square, colours, ())


def paste_framed(
    image: Image.Image, board: Image.Image, box: Box, colour: Colour, line: int
) -> None:
    """Paste a small board, with a line around it."""
    image.paste(colour, box.inset(-line, -line).corners)
    image.paste(board, box[:2])


def paste_solution(
    image: Image.Image, box: Box, style: Style, columns: Columns, given: Collection[Square]
) -> None:
    """Fill a box with a solution's small board, and draw a thin line around it."""
    board = miniature(style, columns, box.width // len(columns), given)
    paste_framed(image, board, box, style.theme.muted, max(1, box.width // 150))


def cell_parts(arrays: Arrays, cells: Sequence[Sequence[Box]]) -> dict[str, list[Box]]:
    """Name the marker arrays' cells as the board names their lines, so that both are outlined."""
    words = arrays.words
    straight, rising, falling = ([[box] for box in boxes] for boxes in cells)
    parts = {
        name: boxes
        for number, boxes in enumerate(straight)
        for name in line_names(words, Line(number, arrays.axis.across))
    }
    return parts | diagonal_parts(words.n, rising, falling[arrays.down_order])


def write_indices(
    image: Image.Image, style: Style, indices: Sequence[str], boxes: Sequence[Box], size: int
) -> None:
    """Write each index in the middle of its box, or only every few where they would collide."""
    pen = style.pen("code")
    width = max(pen.width(text, size) for text in indices)
    pitch = boxes[1].x - boxes[0].x if len(boxes) > 1 else 2 * width
    every = next((step for step in (1, 2, 5) if step * pitch >= width + size // 4), 10)
    for index, (box, text) in enumerate(zip(boxes, indices, strict=True)):
        number = int(text) if text.isdigit() else index
        if number % every == 0:
            room = box._replace(x=box.x + (box.width - width) // 2, width=width)
            pen.write(image, text, room, size, style.theme.muted, CENTRE)
