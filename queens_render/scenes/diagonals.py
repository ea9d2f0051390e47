"""The two tables that number the diagonals, each over its array."""

from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.board import cell_parts, write_indices
from queens_render.draw.panels import Caption, PageLayout, PaintedPanel, Panel
from queens_render.draw.parts import Parts, around, board_parts, items, merged, square_box
from queens_render.draw.sprites import Box, Colour, Size
from queens_render.draw.style import Style, Theme, mix
from queens_render.draw.text import CENTRE, LEFT, RIGHT, line_height
from queens_render.errors import InputError, Message
from queens_render.film.profile import Single, Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.options import Options
from queens_render.puzzle.board import MAX_N, Square, is_dark
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds
from queens_render.scenes.builder import SceneBuilder, figure_style, wide_style
from queens_render.scenes.search.captions import sentence
from queens_render.words import Words
from queens_render.words.descriptions import closed, joined, standing, tell, true_cells
from queens_render.words.listings import DOWN, FORMULAS, UP, VALUES, Array, Arrays


class Reading(NamedTuple):
    """One array at one step."""

    values: tuple[bool, ...]
    lit: int | None = None  # the cell that is lit, together with its line
    used: int | None = None  # the cell that the step reads or writes
    blocks: bool = False
    verdict: str = ""


class Lookup(NamedTuple):
    """All that the picture shows."""

    pieces: tuple[tuple[Square, str], ...]  # each "outline", or the role of a queen's colour
    readings: tuple[Reading, ...]
    queen: Square | None  # whom a pointer means


def answer(at: Position, arrays: Arrays) -> Lookup:
    """The arrays after a step, with the cells that it used."""
    square = at.square
    pieces = _standing(at)
    if not square:
        return Lookup(tuple(pieces.items()), _bare(at, arrays), _newest(at))
    if at.kind != "place":
        pieces[square] = "rejected" if at.kind == "reject" else "outline"
    readings = _read(at, square, arrays) if at.kind == "reject" else _written(at, square, arrays)
    return Lookup(tuple(pieces.items()), readings, square)


def question(at: Position, arrays: Arrays) -> Lookup:
    """The arrays before a step, with no sign of how it turns out."""
    square = at.square
    placed = tuple(queen for queen in at.placed if queen != square or at.kind != "place")
    if square and at.kind == "lift":
        placed += (square,)
    before = at._replace(placed=placed)
    pieces = _standing(before) if square else dict.fromkeys(at.queens, "given")
    if square and at.kind != "lift":
        pieces[square] = "outline"
    return Lookup(tuple(pieces.items()), _bare(before, arrays), square or _newest(at))


def caption(at: Position, arrays: Arrays) -> Caption:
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
        text = sentence(at, words)
    return Caption(text, at.kind)


def _newest(at: Position) -> Square | None:
    return at.queens[-1] if at.queens else None


def _standing(at: Position) -> dict[Square, str]:
    """The queens on the board, each with the role of her colour."""
    pieces = dict.fromkeys(at.placed, "solution" if at.kind == "solution" else "safe")
    pieces |= dict.fromkeys(at.given, "given")
    return pieces | {queen: "rejected" for pair in at.clashes() for queen in pair}


def _bare(at: Position, arrays: Arrays) -> tuple[Reading, ...]:
    return tuple(
        Reading(tuple(queen is not None for queen in queens))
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


def _read(at: Position, square: Square, arrays: Arrays) -> tuple[Reading, ...]:
    """The three looks of a rejection. An array lights the line that blocks, or the attacker's."""
    attacker = _attacker(at, square, arrays)
    hers = arrays.cells_of(attacker) if attacker else (None, None, None)
    readings = []
    for array, bare, used, her_cell in zip(
        arrays.each, _bare(at, arrays), arrays.cells_of(square), hers, strict=True
    ):
        blocks = bare.values[used]
        verdict = arrays.words.say("cell_taken" if blocks else "cell_free", cell=array.cell(used))
        readings.append(Reading(bare.values, used if blocks else her_cell, used, blocks, verdict))
    return tuple(readings)


def _written(at: Position, square: Square, arrays: Arrays) -> tuple[Reading, ...]:
    """The three cells that a placement sets, or a backtrack clears."""
    readings = []
    for array, bare, used in zip(
        arrays.each, _bare(at, arrays), arrays.cells_of(square), strict=True
    ):
        verdict = f"{array.cell(used)} = {VALUES[bare.values[used]]}"
        readings.append(bare._replace(lit=used, used=used, verdict=verdict))
    return tuple(readings)


def described(arrays: Arrays, lookup: Lookup) -> str:
    words = arrays.words
    straight, up, down = arrays.each
    tables = "tables" if words.notation in FORMULAS else "tables_named"
    visitor, phrase = _visitor(lookup)
    true = [
        array.cell(index)
        for array, reading in zip(arrays.each, lookup.readings, strict=True)
        for index, value in enumerate(reading.values)
        if value
    ]
    return joined(
        tell(words, tables, up=up.formula, down=down.formula, n=words.n),
        tell(words, "straight", cell=f"{straight.name}[{straight.formula}]"),
        standing(words, [square for square, _ in lookup.pieces if square != visitor]),
        true_cells(words, true),
        tell(words, phrase, square=words.square(visitor)) if visitor else "",
        *(closed(words, reading.verdict) for reading in lookup.readings),
    )


def _visitor(lookup: Lookup) -> tuple[Square | None, str]:
    """The square of a queen who is drawn but does not stand there, and the phrase for her."""
    piece = dict(lookup.pieces)[lookup.queen] if lookup.queen else ""
    is_answer = any(reading.verdict for reading in lookup.readings)
    if piece == "outline":
        return lookup.queen, "outline" if is_answer else "candidate"
    return (lookup.queen, "tried") if piece == "rejected" and is_answer else (None, "")


_AIR = 12  # keeps a pointer's mark off the words beside its box
_READABLE = 22  # pixels: text of this size reads in a picture of any size
_NUMBER_WIDTH = 0.94  # the most of a square that its number takes
_NUMBER_HEIGHT = 0.54
# Each scale of the words around the tables, with the largest n that it suits.
_SCALES = {1.0: 6, 0.85: 10, 0.7: 14, 0.55: 18, 0.4: MAX_N}


class Sizes(NamedTuple):
    """Sizes of text."""

    heading: int
    label: int  # coordinates and indices
    name: int  # of an array, and its verdict
    number: int  # on a square
    least: int


class Table(NamedTuple):
    heading: Box
    board: Box
    whole: Box  # with its heading and coordinates


class Strip(NamedTuple):
    """The place of one array."""

    name: Box
    cells: list[Box]
    indices: list[Box]
    verdict: Box


class Layout(NamedTuple):
    tables: list[Table]
    strips: list[Strip]  # in the order of the arrays
    sizes: Sizes
    air: int


def lay_out(style: Style, arrays: Arrays, area: Box) -> Layout | None:
    """The layout with the largest words that leave the tables legible, or None."""
    scales = (scale for scale, most in _SCALES.items() if style.n <= most)
    attempts = (_Planner(style, arrays, area, scale).layout() for scale in scales)
    return next(filter(None, attempts), None)


class _Planner:
    """Lays out the picture with its words and gaps at one scale."""

    def __init__(self, style: Style, arrays: Arrays, area: Box, scale: float) -> None:
        self._style = style
        self._arrays = arrays
        self._area = area
        self._least = min(style.text(_READABLE), _READABLE)
        self._heading = max(self._least, style.px(46 * scale))
        self._label = max(self._least, style.px(29 * scale))
        self._name = max(self._least, style.px(35 * scale))
        self._air = style.px(_AIR * scale)
        self._cell_height = round(1.75 * self._name)
        self._name_width = style.pen("code").width(arrays.each[-1].name, self._name)

    def layout(self) -> Layout | None:
        style = self._style
        area = self._area
        air = self._air
        n = style.n
        half = area.width // 2
        over = line_height(self._heading) + self._label + 2 * air
        verdict = self._name + 3 * air
        strip = self._cell_height + air + self._label
        around = over + verdict + 2 * strip + 5 * air
        gutter = style.pen().width(str(n), self._label) + 2 * air
        side = min(half - 2 * (gutter + air), area.height - around) // n
        pitch = min((half - self._name_width - 6 * air) // (2 * n - 1), style.px(88))
        number = self._number_size(side)
        if number < self._least or pitch < self._least:
            return None
        top = area.y + (area.height - around - n * side) // 2 + air
        cells_top = top + over + n * side + verdict + air
        straight, *diagonal = self._arrays.each
        tables = []
        strips = []
        for index, array in enumerate(diagonal):
            middle = area.x + index * half + (half + self._name_width + air) // 2
            x = min(middle - n * side // 2, area.x + (index + 1) * half - n * side - air)
            board = Box(x, top + over, n * side, n * side)
            line = Box(x + (board.width - half) // 2, top, half, line_height(self._heading))
            line = line.inset(gutter + air, 0)
            whole = Box(x - gutter, top, board.width + gutter, board.bottom - top)
            tables.append(Table(line, board, whole))
            said = line._replace(y=board.bottom + air // 2, height=verdict)
            strips.append(self._strip(array, middle, cells_top, pitch, said))
        last = self._last_strip(straight, cells_top + strip + 3 * air, pitch)
        sizes = Sizes(self._heading, self._label, self._name, number, self._least)
        return Layout(tables, [last, *strips], sizes, air)

    def _number_size(self, side: int) -> int:
        """The largest size at which every index fits a square, and leaves room for a queen."""
        if side < self._least:
            return 0
        texts = [text for array in self._arrays.each[1:] for text in array.indices]
        size = min(int(side * _NUMBER_HEIGHT), max(round(side * 0.42), self._least))
        return self._style.pen("bold").fit(texts, int(side * _NUMBER_WIDTH), size)

    def _last_strip(self, array: Array, top: int, pitch: int) -> Strip:
        """The straight array serves both tables, so it lies between them with its verdict."""
        area = self._area
        middle = area.x + (area.width + self._name_width + self._air) // 2
        left = middle + len(array.indices) * pitch // 2 + 3 * self._air
        verdict = Box(left, top, area.right - left, self._cell_height)
        return self._strip(array, middle, top, pitch, verdict)

    def _strip(self, array: Array, middle: int, top: int, pitch: int, verdict: Box) -> Strip:
        count = len(array.indices)
        left = middle - count * pitch // 2
        cells = [Box(left + cell * pitch, top, pitch, self._cell_height) for cell in range(count)]
        indices = [cell._replace(y=cell.bottom + self._air, height=self._label) for cell in cells]
        width = self._style.pen("code").width(array.name, self._name)
        name = cells[0]._replace(x=left - width - 3 * self._air // 2, width=width)
        return Strip(name, cells, indices, verdict)


_TINT = 0.35  # sets a true cell apart from a false one


def glow(theme: Theme) -> Colour:
    """The highlight, strengthened to stand out among squares. A dark theme bears less of it."""
    strength = 1.75 if sum(theme.background) > sum(theme.highlight) else 1.25
    stronger = mix(theme.background, theme.highlight, strength)
    red, green, blue = (min(max(level, 0), 255) for level in stronger)
    return red, green, blue


class Drawing:
    def __init__(self, style: Style, arrays: Arrays, layout: Layout) -> None:
        self._style = style
        self._theme = style.theme
        self._arrays = arrays
        self._layout = layout
        self._sizes = layout.sizes
        self._glow = glow(style.theme)

    def paint(self, lookup: Lookup) -> Image.Image:
        """An image of the whole page."""
        image = self._style.blank(self._style.size)
        for which, table in enumerate(self._layout.tables, 1):
            self._heading(image, table, which)
            self._coordinates(image, table.board)
            self._squares(image, table.board, which, lookup)
        for which, reading in enumerate(lookup.readings):
            self._array(image, which, reading)
        return image

    def _heading(self, image: Image.Image, table: Table, which: int) -> None:
        words = self._style.words
        if words.notation in FORMULAS:
            text = self._arrays.each[which].formula
        else:
            slope = "/" if which == 1 else "\\"
            text = words.say("table_starts", diagonal=words.say("diagonal"), slope=slope)
        room = table.board._replace(y=table.heading.y, height=table.heading.height)
        pen = self._style.pen("code")
        if pen.fit([text], room.width, self._sizes.heading) < self._sizes.least:
            room = table.heading
        pen.write(image, text, room, self._sizes.heading, self._theme.text, CENTRE)

    def _coordinates(self, image: Image.Image, board: Box) -> None:
        style = self._style
        pen = style.pen()
        size = self._sizes.label
        air = self._layout.air
        ink = self._theme.muted
        for line in range(style.n):
            square = square_box(board, style.n, Square(line, line))
            over = square._replace(y=board.y - air - size, height=size)
            beside = square._replace(x=board.x - air - 2 * size, width=2 * size)
            pen.write(image, style.words.column_label(line), over, size, ink, CENTRE)
            pen.write(image, style.words.row_label(line), beside, size, ink, RIGHT)

    def _squares(self, image: Image.Image, board: Box, which: int, lookup: Lookup) -> None:
        n = self._style.n
        pieces = dict(lookup.pieces)
        for square in (Square(row, col) for row in range(n) for col in range(n)):
            box = square_box(board, n, square)
            cell = self._arrays.cells_of(square)[which]
            text = self._arrays.each[which].indices[cell]
            is_lit = cell == lookup.readings[which].lit
            self._ground(image, box, is_dark(n, *square), is_lit)
            if square in pieces:
                self._piece(image, box, pieces[square], text)
            else:
                ink = self._theme.text if is_lit else self._theme.muted
                pen = self._style.pen("bold" if is_lit else "plain")
                pen.write(image, text, box, self._sizes.number, ink, CENTRE)

    def _ground(self, image: Image.Image, box: Box, is_shaded: bool, is_lit: bool) -> None:
        theme = self._theme
        if theme.monochrome:  # grey is needed for the light, so lines part the squares
            self._ruled(image, box, self._glow if is_lit else theme.light_square)
        elif is_lit:
            image.paste(self._glow, box.corners)
        else:
            image.paste(theme.dark_square if is_shaded else theme.light_square, box.corners)

    def _ruled(self, image: Image.Image, box: Box, fill: Colour) -> None:
        """Fills a box, with a line around it that it shares with its neighbours."""
        theme = self._theme
        line = self._style.px(2)
        ruled = Box(box.x, box.y, box.width + line, box.height + line)
        image.paste(theme.muted if theme.monochrome else theme.faint, ruled.corners)
        image.paste(fill, ruled.inset(line, line).corners)

    def _piece(self, image: Image.Image, box: Box, piece: str, text: str) -> None:
        """Paints a queen, with her square's number in the corner above her."""
        theme = self._theme
        side = box.width
        size = max(self._sizes.least, round(side * 0.25))
        margin = max(1, min(self._layout.air, (side - 2 * size) // 5))
        corner = Box(box.x + margin, box.y + margin, side - 2 * margin, round(size * 0.85))
        self._style.pen("bold").write(image, text, corner, size, theme.text, LEFT)
        height = min(side * 0.72, (box.bottom - corner.bottom) * 1.2)
        centre = (box.x + side * 0.57, box.bottom - margin / 2 - height * 0.41)
        if piece == "outline":
            shapes.stamp(image, "small_outline", centre, height, theme.text)
        elif piece == "rejected" and theme.monochrome:
            shapes.stamp(image, "queen", centre, height, theme.background)
            shapes.stamp(image, "small_outline", centre, height, theme.rejected)
        else:
            shapes.stamp(image, "queen", centre, height, getattr(theme, piece))
        if piece == "rejected":  # colour is never the only cue
            self._cross(image, corner, self._style.pen("bold").width(text, size))

    def _cross(self, image: Image.Image, corner: Box, taken: int) -> None:
        """Paints a cross at the far end of a number's line, if the number leaves room."""
        side = corner.height
        if taken + side <= corner.width:
            centre = (corner.right - side / 2, corner.y + side / 2)
            shapes.badge(image, "cross", centre, side, self._theme.rejected, self._theme.background)

    def _array(self, image: Image.Image, which: int, reading: Reading) -> None:
        style = self._style
        theme = self._theme
        array = self._arrays.each[which]
        strip = self._layout.strips[which]
        size = self._sizes.name
        pen = style.pen("code")
        pen.write(image, array.name, strip.name, size, theme.text)
        write_indices(image, style, array.indices, strip.indices, self._sizes.label)
        letter = max(self._sizes.least, min(round(size * 1.1), strip.cells[0].width * 3 // 4))
        for index, (box, value) in enumerate(zip(strip.cells, reading.values, strict=True)):
            fill = mix(theme.card, theme.faint, _TINT) if value else theme.card
            self._ruled(image, box, self._glow if index == reading.lit else fill)
            ink = theme.text if value or index == reading.used else theme.muted
            face = style.pen("bold" if value else "plain")
            face.write(image, VALUES[value], box, letter, ink, CENTRE)
        ink = theme.rejected if reading.blocks else theme.text
        pen.write(image, reading.verdict, strip.verdict, size, ink, CENTRE if which else LEFT)
        if reading.used is not None:
            self._frame(image, strip.cells[reading.used], ink)

    def _frame(self, image: Image.Image, cell: Box, ink: Colour) -> None:
        line = max(2, self._layout.air // 2)
        for edge in shapes.edges(cell.inset(-line // 2, -line // 2), line):
            image.paste(ink, edge.corners)


_ROOMY_SIZES = [(1920, 1080), (2560, 1440), (3840, 2160)]


def roomy_size(style: Style, arrays: Arrays) -> Size | None:
    """The first usual size at which the picture can be read."""
    looks = (replace(style, size=size) for size in _ROOMY_SIZES)
    return next(
        (each.size for each in looks if lay_out(each, arrays, PageLayout(each, LEFT).area)), None
    )


class DiagonalsStage(PageStage[Lookup]):
    def __init__(self, style: Style, arrays: Arrays) -> None:
        super().__init__(style)
        self._arrays = arrays
        layout = lay_out(style, arrays, self.area)
        if not layout:
            raise InputError(self._refusal())
        self.layout: Layout = layout

    def own_panels(self) -> list[Panel[Shot[Lookup]]]:
        drawing = Drawing(self.style, self._arrays, self.layout)
        fixed = self._fixed_parts()
        return [
            PaintedPanel(
                self.style,
                self.area,
                lambda lookup: drawing.paint(lookup).crop(self.area.corners),
                subject_of,
                lambda lookup: {**fixed, **self._queen_part(lookup)},
                partial(described, self._arrays),
            )
        ]

    def names(self, shot: Shot[Lookup]) -> dict[str, str]:
        words = self.style.words
        tables = [tell(words, "the_table", array=name) for name in (UP, DOWN)]
        straight = self._arrays.each[0].name
        arrays = [tell(words, "the_array", array=name) for name in (UP, DOWN, straight)]
        names = {f"item {number}": name for number, name in enumerate(tables + arrays, 1)}
        if queen := shot.subject.queen:
            names["queen"] = tell(words, "the_queen_on", square=words.square(queen))
        return names

    def _queen_part(self, lookup: Lookup) -> Parts:
        queen = lookup.queen
        if not queen:
            return {}
        tables = self.layout.tables
        return {"queen": [square_box(table.board, self.style.n, queen) for table in tables]}

    def _fixed_parts(self) -> Parts:
        tables, strips, _, air = self.layout
        on_boards = (
            _diagonals_of(array, board_parts(self.style.words, table.board))
            for array, table in zip((UP, DOWN), tables, strict=True)
        )
        cells = cell_parts(self._arrays, [strip.cells for strip in strips])
        straight, up, down = (
            around([strip.name, *strip.cells, *strip.indices]).inset(-air, -air) for strip in strips
        )
        left, right = (table.whole.inset(-air, -air) for table in tables)
        things = items([left, right, up, down, straight])
        return merged([*on_boards, cells, things, {"arrays": [up, down, straight]}])

    def _refusal(self) -> Message:
        cure = Message("Lower {option.queens}")
        if size := roomy_size(self.style, self._arrays):
            cure = Message("Use {option.size:{size}}", size=f"{size[0]}x{size[1]}")
        width, height = self.style.size
        return Message(
            "The diagonals of {board} cannot be read at {size}. {cure}.",
            board=f"{self.style.n}x{self.style.n}",
            size=f"{width}x{height}",
            cure=cure,
        )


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


_EARLY_STEPS = 200  # in which the default moment is sought


class DiagonalsBuilder(SceneBuilder):
    def picture(self, profile: Single) -> Scene[Lookup]:
        style = _captioned(figure_style(self._numbered, self.n, profile.surface))
        if not self.options.size:
            style = replace(style, size=roomy_size(style, self._arrays) or style.size)
        return self._scene(style)

    def film(self, profile: Timed) -> Scene[Lookup]:
        return self._scene(_captioned(wide_style(self._numbered, self.n, profile.surface)))

    @property
    def words(self) -> Words:
        return self._numbered.wording(self.n)

    @property
    def _numbered(self) -> Options:
        """The options, with rows and columns as numbers unless a notation is named."""
        return replace(self.options, notation=self.options.notation or "zero")

    @cached_property
    def _arrays(self) -> Arrays:
        return Arrays(self.words, self._position.by_columns)

    @cached_property
    def _position(self) -> Position:
        at = self.options.at
        return self.timeline.find(at) if at else self._telling_step()

    def _telling_step(self) -> Position:
        """The first rejection that only a diagonal explains, or else a step with two queens."""
        early = []
        for step in range(1, _EARLY_STEPS):
            at = self.timeline.reach(Bounds(step=step))
            if at.step < step:
                break
            attack = at.attack()
            if attack and attack.along == "diagonal":
                return at
            if at.kind in ("place", "board"):
                early.append(at)
        return max(early, key=lambda at: min(len(at.queens), 2), default=self.timeline.start)

    def _scene(self, style: Style) -> Scene[Lookup]:
        at = self._position
        arrays = self._arrays
        shot = Shot(answer(at, arrays), caption=caption(at, arrays))
        return Scene([shot], DiagonalsStage(style, arrays), question=Shot(question(at, arrays)))


def _captioned(style: Style) -> Style:
    return replace(style, panels=("caption",))
