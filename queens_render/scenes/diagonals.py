"""Two tables that number the diagonals, each over its marker array, at one step of a search.

First comes what a step shows (`_Lookup`), then where (`_DiagonalsLayout`), then the drawing.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from queens_render.draw import shapes
from queens_render.draw.board import cell_parts, index_labels, queen_tile
from queens_render.draw.marks import Fill, Mark, Parts, Stamp, Tile, badge
from queens_render.draw.panels import Caption, Panel
from queens_render.draw.parts import board_parts, bounding_box, merge_parts, square_box
from queens_render.draw.room import NoRoomError, size_text
from queens_render.draw.sprites import Box, Colour, Size
from queens_render.draw.style import Style, Theme, mix
from queens_render.draw.text import CENTRE, LEFT, RIGHT, line_height
from queens_render.film.scene import PageStage, Scene, Shot
from queens_render.puzzle.board import MAX_N, Axis, Line, Square, is_dark
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds
from queens_render.scenes.figure import (
    page_area,
    with_caption,
)
from queens_render.scenes.search.captions import event_sentence
from queens_render.timeline.timeline import Timeline
from queens_render.words.arrays import DOWN, FORMULAS, UP, VALUES, Array, Arrays
from queens_render.words.descriptions import (
    as_sentence,
    describe,
    describe_queens,
    describe_set_cells,
    join_sentences,
)

_AIR = 12  # keeps a pointer's outline off the words beside its box
_READABLE = 22  # pixels: text of this size reads in a picture of any size
_NUMBER_WIDTH = 0.94  # the most of a square that its number takes
_NUMBER_HEIGHT = 0.54
# Each scale of the words around the tables, with the largest n that it suits.
_SCALES = {1.0: 6, 0.85: 10, 0.7: 14, 0.55: 18, 0.4: MAX_N}
_ROOMY_SIZES = [(1920, 1080), (2560, 1440), (3840, 2160)]
_TINT = 0.35  # sets a true cell apart from a false one
_EARLY_STEPS = 200  # in which the default moment is sought


class _Reading(NamedTuple):
    """One marker array's values at one step, and which of its cells stand out."""

    values: tuple[bool, ...]
    lit: int | None = None  # the cell that is lit, together with its line
    used: int | None = None  # the cell that the step reads or writes
    blocks: bool = False
    verdict: str = ""


class _Lookup(NamedTuple):
    """All that the picture shows."""

    pieces: tuple[tuple[Square, str], ...]  # each "outline", or the role of a queen's colour
    readings: tuple[_Reading, ...]
    queen: Square | None  # whom a pointer means


def diagonals_scene(at: Position, style: Style, may_grow: bool) -> Scene[_Lookup]:
    """The tables at one step. If the picture may grow, it takes a size at which they read well."""
    arrays = Arrays(style.words, at.axis)
    style = with_caption(style)
    if may_grow:
        style = replace(style, size=_roomy_size(style, arrays) or style.size)
    layout = _lay_out(style, arrays)
    if not layout:
        cause = f"The diagonals of {style.n}x{style.n} cannot be read at {size_text(style.size)}."
        raise NoRoomError(cause)
    shot = Shot(_answer(at, arrays), caption=_caption(at, arrays))
    stage = PageStage(style, [_Tables(style, arrays, layout)])
    return Scene([shot], stage, question=Shot(_question(at, arrays)))


def first_diagonal_attack(timeline: Timeline) -> Position:
    """The first rejection that only a diagonal explains, or else a step with two queens."""
    early = []
    for step in range(1, _EARLY_STEPS):
        at = timeline.reach(Bounds(step=step))
        if at.step < step:
            break
        attack = at.attack()
        if attack and attack.along == "diagonal":
            return at
        if at.kind in ("place", "board"):
            early.append(at)
    return max(early, key=lambda at: min(len(at.queens), 2), default=timeline.initial)


def _answer(at: Position, arrays: Arrays) -> _Lookup:
    """The arrays after a step, with the cells that it used."""
    square = at.square
    pieces = _standing(at)
    if not square:
        return _Lookup(tuple(pieces.items()), _unlit(at, arrays), _newest(at))
    if at.kind != "place":
        pieces[square] = "rejected" if at.kind == "reject" else "outline"
    cells_used = _cells_read if at.kind == "reject" else _cells_written
    return _Lookup(tuple(pieces.items()), cells_used(at, square, arrays), square)


def _question(at: Position, arrays: Arrays) -> _Lookup:
    """The arrays before a step, with no sign of how it turns out."""
    square = at.square
    placed = tuple(queen for queen in at.placed if queen != square or at.kind != "place")
    if square and at.kind == "lift":
        placed += (square,)
    before = at._replace(placed=placed)
    pieces = _standing(before) if square else dict.fromkeys(at.queens, "given")
    if square and at.kind != "lift":
        pieces[square] = "outline"
    return _Lookup(tuple(pieces.items()), _unlit(before, arrays), square or _newest(at))


def _caption(at: Position, arrays: Arrays) -> Caption:
    words = arrays.words
    square = at.square
    if not square:
        return Caption(words.say("lookup_idea"))
    name = words.square(square)
    used = arrays.cells_of(square)
    cells = [array.cell(index) for array, index in zip(arrays.each, used, strict=True)]
    holders = _holders(at, square, arrays)
    if attacker := _attacker(at, square, arrays):
        cell = cells[holders.index(attacker)]
        text = words.say("lookup_attack", square=name, attacker=words.square(attacker), cell=cell)
    elif at.kind == "place" or (at.kind == "lift" and not any(holders)):
        straight, up, down = cells
        value = VALUES[at.kind == "place"]
        phrase = f"lookup_{at.kind}"
        text = words.say(phrase, square=name, straight=straight, up=up, down=down, value=value)
    else:  # the arrays do not explain this step
        text = event_sentence(at, words)
    return Caption(text, at.kind)


def _newest(at: Position) -> Square | None:
    return at.queens[-1] if at.queens else None


def _standing(at: Position) -> dict[Square, str]:
    """The queens on the board, each with the role of her colour."""
    pieces = dict.fromkeys(at.placed, "solution" if at.kind == "solution" else "safe")
    pieces |= dict.fromkeys(at.given, "given")
    return pieces | {queen: "rejected" for pair in at.clashes() for queen in pair}


def _unlit(at: Position, arrays: Arrays) -> tuple[_Reading, ...]:
    """The values of the arrays, with nothing lit."""
    return tuple(
        _Reading(tuple(queen is not None for queen in queens))
        for queens in arrays.holders(at.markers())
    )


def _holders(at: Position, square: Square, arrays: Arrays) -> list[Square | None]:
    """The queen who holds each of a square's three cells."""
    cells = zip(arrays.holders(at.markers()), arrays.cells_of(square), strict=True)
    return [queens[index] for queens, index in cells]


def _attacker(at: Position, square: Square, arrays: Arrays) -> Square | None:
    """The queen who best explains a rejection, of those that the arrays find."""
    attacks = at.markers().attacks(*square) if at.kind == "reject" else []
    holders = _holders(at, square, arrays)
    return next((attack.by for attack in attacks if attack.by in holders), None)


def _cells_read(at: Position, square: Square, arrays: Arrays) -> tuple[_Reading, ...]:
    """The three cells that a rejection reads. Each array lights what blocks, or the attacker."""
    attacker = _attacker(at, square, arrays)
    hers = arrays.cells_of(attacker) if attacker else (None, None, None)
    readings = []
    for array, bare, used, her_cell in zip(
        arrays.each, _unlit(at, arrays), arrays.cells_of(square), hers, strict=True
    ):
        blocks = bare.values[used]
        verdict = arrays.words.say("cell_taken" if blocks else "cell_free", cell=array.cell(used))
        readings.append(_Reading(bare.values, used if blocks else her_cell, used, blocks, verdict))
    return tuple(readings)


def _cells_written(at: Position, square: Square, arrays: Arrays) -> tuple[_Reading, ...]:
    """The three cells that a placement sets, or a backtrack clears."""
    readings = []
    for array, bare, used in zip(
        arrays.each, _unlit(at, arrays), arrays.cells_of(square), strict=True
    ):
        verdict = f"{array.cell(used)} = {VALUES[bare.values[used]]}"
        readings.append(bare._replace(lit=used, used=used, verdict=verdict))
    return tuple(readings)


def _visitor(lookup: _Lookup) -> tuple[Square | None, str]:
    """The square of a queen that is only being tried, if any, and the phrase that describes her."""
    piece = dict(lookup.pieces)[lookup.queen] if lookup.queen else ""
    is_answer = any(reading.verdict for reading in lookup.readings)
    if piece == "outline":
        return lookup.queen, "outline" if is_answer else "candidate"
    return (lookup.queen, "tried") if piece == "rejected" and is_answer else (None, "")


class _TableBoxes(NamedTuple):
    """The place of one table."""

    heading: Box
    board: Box
    whole: Box  # with its heading and coordinates


class _Strip(NamedTuple):
    """The place of one array."""

    name: Box
    cells: list[Box]
    indices: list[Box]
    verdict: Box


class _DiagonalsLayout:
    """Where the tables and arrays go, and the sizes of text, with words and gaps at one scale."""

    def __init__(self, style: Style, arrays: Arrays, area: Box, scale: float) -> None:
        self._style = style
        self._arrays = arrays
        self.least_size = min(style.text(_READABLE), _READABLE)
        self.heading_size = max(self.least_size, style.px(46 * scale))
        self.label_size = max(self.least_size, style.px(29 * scale))  # coordinates and indices
        self.name_size = max(self.least_size, style.px(35 * scale))  # of arrays, and verdicts
        self.air = style.px(_AIR * scale)
        self._cell_height = round(1.75 * self.name_size)
        self.tables: list[_TableBoxes] = []
        self.strips: list[_Strip] = []  # in the order of the arrays
        self._place(area)

    def _place(self, area: Box) -> None:
        style = self._style
        straight, *diagonal = self._arrays.each
        air = self.air
        n = style.n
        half = area.width // 2
        name_width = style.pen("code").width(diagonal[-1].name, self.name_size)
        over = line_height(self.heading_size) + self.label_size + 2 * air
        verdict = self.name_size + 3 * air
        strip = self._cell_height + air + self.label_size
        around = over + verdict + 2 * strip + 5 * air
        gutter = style.pen().width(str(n), self.label_size) + 2 * air
        side = min(half - 2 * (gutter + air), area.height - around) // n
        pitch = min((half - name_width - 6 * air) // (2 * n - 1), style.px(88))
        self.number_size = self._fit_numbers(side)
        self.is_legible = min(self.number_size, pitch) >= self.least_size
        top = area.y + (area.height - around - n * side) // 2 + air
        cells_top = top + over + n * side + verdict + air
        for index, array in enumerate(diagonal):
            middle = area.x + index * half + (half + name_width + air) // 2
            x = min(middle - n * side // 2, area.x + (index + 1) * half - n * side - air)
            board = Box(x, top + over, n * side, n * side)
            line = Box(x + (board.width - half) // 2, top, half, line_height(self.heading_size))
            line = line.inset(gutter + air, 0)
            whole = Box(x - gutter, top, board.width + gutter, board.bottom - top)
            self.tables.append(_TableBoxes(line, board, whole))
            said = line._replace(y=board.bottom + air // 2, height=verdict)
            self.strips.append(self._strip(array, middle, cells_top, pitch, said))
        # The straight array serves both tables, so it lies between them with its verdict.
        top = cells_top + strip + 3 * air
        middle = area.x + (area.width + name_width + air) // 2
        left = middle + len(straight.indices) * pitch // 2 + 3 * air
        said = Box(left, top, area.right - left, self._cell_height)
        self.strips.insert(0, self._strip(straight, middle, top, pitch, said))

    def _fit_numbers(self, side: int) -> int:
        """The largest size at which every index fits a square, and leaves room for a queen."""
        if side < self.least_size:
            return 0
        texts = [text for array in self._arrays.each[1:] for text in array.indices]
        size = min(int(side * _NUMBER_HEIGHT), max(round(side * 0.42), self.least_size))
        return self._style.pen("bold").fit(texts, int(side * _NUMBER_WIDTH), size)

    def _strip(self, array: Array, middle: int, top: int, pitch: int, verdict: Box) -> _Strip:
        count = len(array.indices)
        left = middle - count * pitch // 2
        cells = [Box(left + cell * pitch, top, pitch, self._cell_height) for cell in range(count)]
        under = cells[0].bottom + self.air
        indices = [cell._replace(y=under, height=self.label_size) for cell in cells]
        width = self._style.pen("code").width(array.name, self.name_size)
        name = cells[0]._replace(x=left - width - 3 * self.air // 2, width=width)
        return _Strip(name, cells, indices, verdict)


def _lay_out(style: Style, arrays: Arrays) -> _DiagonalsLayout | None:
    """The layout with the largest words that leave the tables legible, or None."""
    area = page_area(style)
    scales = (scale for scale, most in _SCALES.items() if style.n <= most)
    layouts = (_DiagonalsLayout(style, arrays, area, scale) for scale in scales)
    return next((layout for layout in layouts if layout.is_legible), None)


def _roomy_size(style: Style, arrays: Arrays) -> Size | None:
    """The first usual size at which the picture can be read."""
    roomy = (size for size in _ROOMY_SIZES if _lay_out(replace(style, size=size), arrays))
    return next(roomy, None)


def glow(theme: Theme) -> Colour:
    """The highlight, strengthened to stand out among squares. A dark theme bears less of it."""
    strength = 1.75 if sum(theme.background) > sum(theme.highlight) else 1.25
    stronger = mix(theme.background, theme.highlight, strength)
    red, green, blue = (min(max(level, 0), 255) for level in stronger)
    return red, green, blue


class _Tables(Panel[Shot[_Lookup]]):
    """Its items are the two tables, their two arrays, and the straight array.

    `which` is an array's index: 0 for the straight one, and 1 and 2 for those with tables.
    """

    def __init__(self, style: Style, arrays: Arrays, layout: _DiagonalsLayout) -> None:
        super().__init__(style, page_area(style))
        self.layout = layout
        self._arrays = arrays
        self._glow = glow(style.theme)

    def _describe(self, shown: _Lookup) -> str:
        words = self.words
        straight, up, down = self._arrays.each
        tables = "tables" if words.notation in FORMULAS else "tables_named"
        visitor, phrase = _visitor(shown)
        true = [
            array.cell(index)
            for array, reading in zip(self._arrays.each, shown.readings, strict=True)
            for index, value in enumerate(reading.values)
            if value
        ]
        return join_sentences(
            describe(words, tables, up=up.formula, down=down.formula, n=words.n),
            describe(words, "straight", cell=f"{straight.name}[{straight.formula}]"),
            describe_queens(words, [square for square, _ in shown.pieces if square != visitor]),
            describe_set_cells(words, true),
            describe(words, phrase, square=words.square(visitor)) if visitor else "",
            *(as_sentence(words, reading.verdict) for reading in shown.readings),
        )

    def tiles(self, shot: Shot[_Lookup]) -> Iterator[Tile]:
        shown = shot.subject
        words = self.words
        tables = self.layout.tables
        air = self.layout.air
        from_the_corner = Box(0, 0, self.box.right, self.box.bottom)  # as the layout counts
        yield Tile(from_the_corner, tuple(self._marks(shown)))
        yield from (Tile(table.board, parts=("board",)) for table in tables)
        yield Tile(self.box, details=lambda: self._details, describe=partial(self._describe, shown))
        for index, (array, table) in enumerate(zip((UP, DOWN), tables, strict=True)):
            name = describe(words, "the_table", array=array)
            yield Tile(table.whole.inset(-air, -air), (), (f"item {index + 1}",), name)
        boxes = [
            bounding_box([strip.name, *strip.cells, *strip.indices]).inset(-air, -air)
            for strip in self.layout.strips
        ]
        for number, which in enumerate((1, 2, 0), 3):
            name = describe(words, "the_array", array=self._arrays.each[which].name)
            yield Tile(boxes[which], (), (f"item {number}",), name)
            yield Tile(boxes[which], parts=("arrays",))
        if queen := shown.queen:
            for table in tables:
                yield queen_tile(words, queen, square_box(table.board, words.n, queen))

    @cached_property
    def _details(self) -> Parts:
        on_boards = (
            _diagonals_of(array, board_parts(self.words, table.board))
            for array, table in zip((UP, DOWN), self.layout.tables, strict=True)
        )
        cells = cell_parts(self._arrays, [strip.cells for strip in self.layout.strips])
        return merge_parts([*on_boards, cells])

    def _marks(self, shown: _Lookup) -> Iterator[Mark]:
        for which, table in enumerate(self.layout.tables, 1):
            yield from self._heading(table, which)
            yield from self._coordinates(table.board)
            yield from self._squares(table.board, which, shown)
        for which, reading in enumerate(shown.readings):
            yield from self._array(which, reading)

    def _heading(self, table: _TableBoxes, which: int) -> Iterator[Mark]:
        words = self.words
        if words.notation in FORMULAS:
            text = self._arrays.each[which].formula
        else:
            slope = "/" if which == 1 else "\\"
            text = words.say("table_starts", diagonal=words.say("diagonal"), slope=slope)
        room = table.board._replace(y=table.heading.y, height=table.heading.height)
        pen = self.style.pen("code")
        if pen.fit([text], room.width, self.layout.heading_size) < self.layout.least_size:
            room = table.heading
        yield pen.label(text, room, self.layout.heading_size, self.theme.text, CENTRE)

    def _coordinates(self, board: Box) -> Iterator[Mark]:
        style = self.style
        pen = style.pen()
        size = self.layout.label_size
        air = self.layout.air
        ink = self.theme.muted
        for line in range(style.n):
            square = square_box(board, style.n, Square(line, line))
            over = square._replace(y=board.y - air - size, height=size)
            beside = square._replace(x=board.x - air - 2 * size, width=2 * size)
            yield pen.label(style.words.label(Line(line, Axis.COLUMN)), over, size, ink, CENTRE)
            yield pen.label(style.words.label(Line(line)), beside, size, ink, RIGHT)

    def _squares(self, board: Box, which: int, lookup: _Lookup) -> Iterator[Mark]:
        n = self.style.n
        theme = self.theme
        pieces = dict(lookup.pieces)
        for square in (Square(row, col) for row in range(n) for col in range(n)):
            box = square_box(board, n, square)
            cell = self._arrays.cells_of(square)[which]
            text = self._arrays.each[which].indices[cell]
            is_lit = cell == lookup.readings[which].lit
            if theme.monochrome:  # grey is needed for the light, so lines part the squares
                yield from self._ruled(box, self._glow if is_lit else theme.light_square)
            else:
                ground = theme.dark_square if is_dark(n, *square) else theme.light_square
                yield Fill(box, self._glow if is_lit else ground)
            if square in pieces:
                yield from self._piece(box, pieces[square], text)
            else:
                ink = theme.text if is_lit else theme.muted
                pen = self.style.pen("bold" if is_lit else "plain")
                yield pen.label(text, box, self.layout.number_size, ink, CENTRE)

    def _ruled(self, box: Box, fill: Colour) -> Iterator[Mark]:
        """A filled box, with a line around it that it shares with its neighbours."""
        theme = self.theme
        line = self.style.px(2)
        ruled = Box(box.x, box.y, box.width + line, box.height + line)
        yield Fill(ruled, theme.muted if theme.monochrome else theme.faint)
        yield Fill(ruled.inset(line, line), fill)

    def _piece(self, box: Box, piece: str, text: str) -> Iterator[Mark]:
        """A queen, with her square's number in the corner above her."""
        theme = self.theme
        side = box.width
        size = max(self.layout.least_size, round(side * 0.25))
        margin = max(1, min(self.layout.air, (side - 2 * size) // 5))
        corner = Box(box.x + margin, box.y + margin, side - 2 * margin, round(size * 0.85))
        pen = self.style.pen("bold")
        yield pen.label(text, corner, size, theme.text, LEFT)
        height = min(side * 0.72, (box.bottom - corner.bottom) * 1.2)
        centre = (box.x + side * 0.57, box.bottom - margin / 2 - height * 0.41)
        if piece == "outline":
            yield Stamp("small_outline", centre, height, theme.text)
        elif piece == "rejected" and theme.monochrome:
            yield Stamp("queen", centre, height, theme.background)
            yield Stamp("small_outline", centre, height, theme.rejected)
        else:
            yield Stamp("queen", centre, height, getattr(theme, piece))
        across = corner.height  # a cross, so that colour is not the only cue
        if piece == "rejected" and pen.width(text, size) + across <= corner.width:
            centre = (corner.right - across / 2, corner.y + across / 2)
            yield from badge("cross", centre, across, theme.rejected, theme.background)

    def _array(self, which: int, reading: _Reading) -> Iterator[Mark]:
        style = self.style
        theme = self.theme
        array = self._arrays.each[which]
        strip = self.layout.strips[which]
        size = self.layout.name_size
        pen = style.pen("code")
        yield pen.label(array.name, strip.name, size, theme.text)
        yield from index_labels(style, array.indices, strip.indices, self.layout.label_size)
        letter = max(self.layout.least_size, min(round(size * 1.1), strip.cells[0].width * 3 // 4))
        for index, (box, value) in enumerate(zip(strip.cells, reading.values, strict=True)):
            fill = mix(theme.card, theme.faint, _TINT) if value else theme.card
            yield from self._ruled(box, self._glow if index == reading.lit else fill)
            ink = theme.text if value or index == reading.used else theme.muted
            face = style.pen("bold" if value else "plain")
            yield face.label(VALUES[value], box, letter, ink, CENTRE)
        ink = theme.rejected if reading.blocks else theme.text
        yield pen.label(reading.verdict, strip.verdict, size, ink, CENTRE if which else LEFT)
        if reading.used is not None:
            line = max(2, self.layout.air // 2)
            frame = strip.cells[reading.used].inset(-line // 2, -line // 2)
            for edge in shapes.edges(frame, line):
                yield Fill(edge, ink)


def _diagonals_of(array: str, board: Parts) -> Parts:
    """A board's parts, with only those diagonals that one array holds."""
    parts = {}
    for name, boxes in board.items():
        kind, _, square = name.partition(" ")
        if kind == "diagonals":
            parts[name] = board[f"{array} {square}"]
        elif kind == array or kind not in (UP, DOWN):
            parts[name] = boxes
    return parts
