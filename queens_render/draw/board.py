"""Boards: what each square holds, the `Diagram` that draws them, and small boards.

A scene fills `Cells` with the functions here, and a diagram turns those into tiles.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from math import ceil
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.marks import Fill, Mark, Parts, Segments, Stamp, Tile, badge
from queens_render.draw.parts import board_parts, diagonal_parts, line_names, square_box
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.style import Style, Theme, mix
from queens_render.draw.text import CENTRE, RIGHT, line_height
from queens_render.puzzle.board import Axis, Columns, Line, Markers, Square, is_dark
from queens_render.words import Words
from queens_render.words.arrays import Arrays
from queens_render.words.descriptions import describe

Cell = tuple[int, int]
_AttackSegment = tuple[Cell, Cell]  # between centres, in squares from this one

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
    segments: tuple[_AttackSegment, ...] = ()  # of attack lines
    mover: MovingQueen | None = None
    number: int | None = None  # of conflicts; it goes in the corner if a queen stands here
    is_best: bool = False  # its number is the lowest


Cells = dict[Cell, SquareContents]
AttackerLabel = Callable[[Square], str]  # names an attacker, or gives "" if there is no room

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
def _add_segments(before: SquareContents, segments: tuple[_AttackSegment, ...]) -> SquareContents:
    """Return a square's contents with segments added. One through its middle hides a symbol."""
    is_hidden = before.piece in ("failed", "dot") and any((0, 0) in each for each in segments)
    piece = "" if is_hidden else before.piece
    return before._replace(piece=piece, segments=before.segments + segments)


@lru_cache(maxsize=2048)
def _segments_by_square(
    attacker: Cell, target: Cell
) -> tuple[tuple[Cell, tuple[_AttackSegment, ...]], ...]:
    """Return each square that an attack line touches, with its segments relative to that square."""
    shares: dict[Cell, list[_AttackSegment]] = {}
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
    labels = style.words.labels(Axis.ROW, range(style.n))
    widest = max(style.pen().width(label, size) for label in labels)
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
        self._rim = [
            Tile(strip, (Fill(strip.at_origin, style.theme.solution),))
            for strip in shapes.edges(box.inset(-rim, -rim), rim)
        ]
        self._whole = Tile(box, parts=("board",), details=lambda: self._parts)
        self._tile = lru_cache(maxsize=4096)(self._square_tile)
        self._marks = lru_cache(maxsize=1024)(partial(square_marks, style, self.side))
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

    def box_of(self, square: Square) -> Box:
        return self._squares[square][0]

    def queen(self, square: Square) -> Tile:
        """The square that a pointer calls "queen"."""
        return queen_tile(self._style.words, square, self.box_of(square))

    def backdrop(self) -> Iterator[Mark]:
        """What never changes: the empty squares and the coordinates."""
        if self._style.theme.monochrome:  # pale squares may not survive a photocopier
            line = max(1, _rim_width(self._style) // 4)
            yield Fill(self.box.inset(-line, -line), self._style.theme.muted)
        for box, dark in self._squares.values():
            yield Fill(box, self._ground(dark))
        yield from self._coordinates()

    def _coordinates(self) -> Iterator[Mark]:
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
            yield pen.label(style.words.label(Line(row)), box, size, ink, RIGHT)
        labels = style.words.labels(Axis.COLUMN, range(style.n))
        width = max(pen.width(label, size) for label in labels)
        air = size // 4 if len(labels[-1]) > 1 else 0
        for col in range(0, style.n, ceil((width + air) / side)):
            x = self.box.x + col * side + (side - width) // 2
            box = Box(x, self.box.bottom + rim, width, below - rim)
            yield pen.label(labels[col], box, size, ink, CENTRE)

    def tiles(self, cells: Cells, solved: bool = False) -> list[Tile]:
        """The board, each square that is not empty, and the rim if the board is solved."""
        tiles = [self._whole, *map(self._tile, cells, cells.values())]
        return tiles + self._rim if solved else tiles

    def _ground(self, dark: bool) -> Colour:
        return self._style.theme.dark_square if dark else self._style.theme.light_square

    def _square_tile(self, cell: Cell, contents: SquareContents) -> Tile:
        box, dark = self._squares[cell]
        return Tile(box, self._marks(self._ground(dark), contents))


def queen_tile(words: Words, square: Square, box: Box) -> Tile:
    """Lets a pointer call a box "queen"."""
    return Tile(box, (), ("queen",), describe(words, "the_queen_on", square=words.square(square)))


def square_marks(
    style: Style, side: int, ground: Colour, contents: SquareContents
) -> tuple[Mark, ...]:
    """The marks on one square, which is `side` pixels wide."""
    theme = style.theme
    whole = Box(0, 0, side, side)
    thickness = max(1, round(side * 0.035), min(3, side // 12))
    marks: list[Mark] = []
    if contents.segments:
        lines = tuple(
            ((0.5 + col, 0.5 + row), (0.5 + to_col, 0.5 + to_row))
            for (row, col), (to_row, to_col) in contents.segments
        )
        marks.append(Segments(whole, lines, 1.3 * thickness / side, theme.rejected))
    if contents.framed:
        marks += (Fill(each, theme.text) for each in shapes.edges(whole, thickness * 4 // 3))
    top, bottom, _, _ = shapes.edges(whole, thickness)
    left = whole._replace(width=thickness)
    right = whole.after(side - thickness)
    sides = {"t": top, "b": bottom, "l": left, "r": right}
    marks += (Fill(sides[edge], theme.rejected) for edge in contents.outline)
    if contents.piece in _SYMBOLS:
        marks += _symbol(style, side, contents)
    elif contents.piece:
        marks += _queen(theme, side, ground, MovingQueen(contents.piece, 0, 0))
    if contents.mover:
        marks += _queen(theme, side, ground, contents.mover)
    if contents.number is not None:
        marks += _count(style, side, ground, contents)
    elif contents.sign:
        marks += _sign(theme, side, contents)
    return tuple(marks)


def _count(style: Style, side: int, ground: Colour, contents: SquareContents) -> Iterator[Mark]:
    """A number on a disc, which hides any line behind it and is dark for the best."""
    theme = style.theme
    margin = max(0, side - 32) // 6  # a small square has none to spare
    box = Box(0, 0, side, side).inset(margin, margin)
    if contents.piece:
        box = Box(side // 2, side // 2, side - side // 2, side - side // 2)
        ground = theme.background
    centre = (box.x + box.width / 2, box.y + box.height / 2)
    across = box.width if contents.is_best or contents.piece else 0.8 * box.width
    yield Stamp("disc", centre, across, theme.text if contents.is_best else ground)
    ink = theme.background if contents.is_best else theme.text
    size = max(1, round(box.height * (0.6 if (contents.number or 0) < 100 else 0.45)))
    pen = style.pen("bold") if contents.is_best else style.pen()
    yield pen.label(str(contents.number), box, size, ink, CENTRE)


def _symbol(style: Style, side: int, contents: SquareContents) -> Iterator[Mark]:
    shape, share, role = _SYMBOLS[contents.piece]
    height = 0.5
    if contents.label:
        box = Box(0, round(side * 0.6), side, side // 3)
        size = _label_size(style, side)
        yield style.pen().label(contents.label, box.inset(2, 0), size, style.theme.text, CENTRE)
        height = 0.36
    centre = (side / 2, side * height)
    yield Stamp(shape, centre, max(2, side * share), getattr(style.theme, role))


def _label_size(style: Style, side: int) -> int:
    return min(round(side * 0.26), style.text(44))


def _queen(theme: Theme, side: int, ground: Colour, queen: MovingQueen) -> Iterator[Mark]:
    colour = mix(getattr(theme, queen.piece), ground, queen.faded)
    centre = (side * (0.5 + queen.across), side * (0.5 + queen.down))
    if queen.piece == "rejected" and theme.monochrome:
        yield Stamp("queen", centre, side, theme.background)
        yield Stamp("queen_outline", centre, side, colour)
    else:
        yield Stamp("queen", centre, side, colour)


def _sign(theme: Theme, side: int, contents: SquareContents) -> Iterator[Mark]:
    """The badge in a square's corner, in the colour of its piece."""
    piece = contents.piece
    role = _SYMBOLS[piece][2] if piece in _SYMBOLS else piece
    colour = getattr(theme, role)
    share = 0.23 if contents.sign == "back" else 0.155
    corner = round(side * (0.945 - share))
    radius = max(1, round(side * share))
    ring = max(1, round(side * 0.025))
    yield Stamp("disc", (corner, corner), 2 * (radius + ring), theme.background)
    yield from badge(contents.sign, (corner, corner), 2 * radius, colour, theme.background)


class SmallBoard(NamedTuple):
    """The mark of a board with coloured queens and crosses. Its side is a multiple of n."""

    box: Box
    n: int
    theme: Theme
    queens: tuple[tuple[Square, Colour], ...] = ()
    crosses: tuple[Square, ...] = ()

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        box, n, theme, queens, crosses = self
        side = box.width // n
        x += box.x
        y += box.y
        tiny = Image.new("RGB", (n, n))
        grounds = (theme.light_square, theme.dark_square)
        tiny.putdata([grounds[is_dark(n, row, col)] for row in range(n) for col in range(n)])
        image.paste(tiny.resize(box.size, Image.Resampling.NEAREST), (x, y))
        mask = shapes.shape("queen", side) if side >= _LEAST_QUEEN else None
        for (row, col), colour in queens:
            image.paste(colour, Box(x + col * side, y + row * side, side, side).corners, mask)
        width = max(0.45 * side, min(side - 2, 8))
        for row, col in crosses:
            centre = ((col + 0.5) * side, (row + 0.5) * side)
            Stamp("full_cross", centre, width, theme.rejected).draw(image, x, y)

    def framed(self, colour: Colour, line: int) -> tuple[Mark, Mark]:
        """The board with a line around it."""
        return Fill(self.box.inset(-line, -line), colour), self


def miniature(
    style: Style, columns: Columns, box: Box, given: Collection[Square] = ()
) -> SmallBoard:
    """A solution as a small board, with given queens in their own colour."""
    queens = [Square(*queen) for queen in enumerate(columns)]
    theme = style.theme
    colours = ((queen, theme.given if queen in given else theme.solution) for queen in queens)
    return SmallBoard(box, style.n, theme, tuple(colours))


def framed_solution(
    style: Style, columns: Columns, box: Box, given: Collection[Square]
) -> tuple[Mark, Mark]:
    """A solution's small board, with a thin line around it."""
    return miniature(style, columns, box, given).framed(style.theme.muted, max(1, box.width // 150))


def cell_parts(arrays: Arrays, cells: Sequence[Sequence[Box]]) -> dict[str, list[Box]]:
    """The boxes of the marker arrays' cells, each under the name of its column, row or diagonal.

    A pointer at that name then outlines both the line on the board and its cell.
    """
    words = arrays.words
    straight, rising, falling = ([[box] for box in boxes] for boxes in cells)
    parts = {
        name: boxes
        for number, boxes in enumerate(straight)
        for name in line_names(words, Line(number, arrays.axis.across))
    }
    return parts | diagonal_parts(words.n, rising, falling[arrays.down_order])


def index_labels(
    style: Style, indices: Sequence[str], boxes: Sequence[Box], size: int
) -> Iterator[Mark]:
    """Each index in the middle of its box, or only every few where they would collide."""
    pen = style.pen("code")
    width = max(pen.width(text, size) for text in indices)
    pitch = boxes[1].x - boxes[0].x if len(boxes) > 1 else 2 * width
    every = next((step for step in (1, 2, 5) if step * pitch >= width + size // 4), 10)
    for index, (box, text) in enumerate(zip(boxes, indices, strict=True)):
        number = int(text) if text.isdigit() else index
        if number % every == 0:
            room = box._replace(x=box.x + (box.width - width) // 2, width=width)
            yield pen.label(text, room, size, style.theme.muted, CENTRE)
