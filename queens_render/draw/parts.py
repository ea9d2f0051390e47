"""What a picture holds, for pointers and descriptions.

A part is a named thing in a picture, such as "c3". A target is what a script points at: a part,
a list or a range of them, or a box in percent. A pointer draws an outline around it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from queens_render.draw.marks import Fill, Parts, Tile
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import Paragraph
from queens_render.puzzle.board import FILES, Axis, Line, Markers, Square, square_name
from queens_render.words import Words
from queens_render.words.descriptions import as_sentence, describe, join_list
from queens_render.words.own_code import Listing

_RANGE = re.compile(r"\b(\w+) (\d{1,3}) ?[-–] ?(\d{1,3})")
_NUMBER = r" (\d{1,3}(?:\.\d+)?) ?%?,?"
_BOX = re.compile("box" + 4 * _NUMBER)
_SQUARE = re.compile(r"[a-z]\d+")

# An outline's lengths at 1080p.
_LINE = 10
_HALO = 4
_ROUNDNESS = 1.6  # the radius of its corners, in thicknesses of its line
_DODGE = 20  # how far a side may move to pass clear of text
_APPROACH = 22  # how far out the outline begins, before it closes in


class Region(NamedTuple):
    """A board or a panel, and what it shows in words."""

    box: Box
    description: str
    code: Listing | None = None  # the listing, if it is one


class Contents(NamedTuple):
    """All that a picture shows and says."""

    regions: Sequence[Region] = ()
    texts: Sequence[Paragraph] = ()
    pointed: str = ""  # a sentence on what is outlined
    outlines: Sequence[Box] = ()
    alt: str = ""  # an author's own description, which stands for all of it

    @property
    def paragraphs(self) -> list[str]:
        """What the picture shows, a sentence or a few for each text and region."""
        if self.alt:
            return [self.alt]
        written = [_as_sentence(text.text) for text in self.texts if text.role != "caption"]
        return list(filter(None, (*written, *(each.description for each in self.regions))))

    @property
    def description(self) -> str:
        """The whole picture in words. It is the alt text everywhere."""
        return " ".join(filter(None, (*self.paragraphs, self.pointed)))


def _as_sentence(heading: str) -> str:
    """A heading as a sentence, so that a screen reader pauses after it."""
    return f"{heading}." if heading[-1:].isalnum() or heading.endswith(")") else heading


def parts_of(tiles: Iterable[Tile]) -> dict[str, list[Box]]:
    """What can be pointed at."""
    each: list[Parts] = []
    for tile in tiles:
        if tile.parts:
            each.append(dict.fromkeys(tile.parts, (tile.box,)))
        if tile.details:
            each.append(tile.details())
    return merge_parts(each)


def merge_parts(each: Iterable[Parts]) -> dict[str, list[Box]]:
    """Several sets of parts as one. A name that they share stands for all of its boxes."""
    found: dict[str, list[Box]] = {}
    for parts in each:
        for name, boxes in parts.items():
            found.setdefault(name, []).extend(boxes)
    return found


def bounding_box(boxes: Sequence[Box]) -> Box:
    """The smallest box that holds them all."""
    left = min(box.x for box in boxes)
    top = min(box.y for box in boxes)
    right = max(box.right for box in boxes)
    bottom = max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def find_target(target: str, parts: Parts) -> Sequence[Box]:
    """The boxes that a target stands for, or none if any of it is not in the picture."""
    if target in parts:
        return parts[target]
    if match := _BOX.fullmatch(target):
        return _percent_boxes(parts.get("box", ()), *map(float, match.groups()))
    if match := _RANGE.fullmatch(target):
        names = [f"{match[1]} {number}" for number in range(int(match[2]), int(match[3]) + 1)]
        boxes = _find_all(names, parts)
        if not boxes or match[1] == "item":
            return boxes
        # Neighbouring lines share one outline, on each board or listing that has them.
        return [bounding_box(each) for each in zip(*(parts[name] for name in names), strict=False)]
    return _find_all(target.replace(",", " ").split(), parts)


def shortest_height(targets: Iterable[str], parts: Parts) -> int:
    """The height of the shortest box among the targets. Of a range, only the first counts."""
    firsts = (_RANGE.sub(r"\1 \2", target) for target in targets)
    return min((box.height for target in firsts for box in find_target(target, parts)), default=0)


def _find_all(names: Sequence[str], parts: Parts) -> list[Box]:
    """The boxes of all the names, or none if any is missing."""
    if not all(name in parts for name in names):
        return []
    return [box for name in names for box in parts[name]]


def _percent_boxes(
    pictures: Sequence[Box], left: float, top: float, width: float, height: float
) -> list[Box]:
    """A box that is given in percent of a picture."""
    if not (width and height and left + width <= 100 and top + height <= 100):
        return []
    return [
        Box(
            whole.x + round(whole.width * left / 100),
            whole.y + round(whole.height * top / 100),
            max(1, round(whole.width * width / 100)),
            max(1, round(whole.height * height / 100)),
        )
        for whole in pictures
    ]


def list_parts(parts: Parts) -> str:
    """What can be pointed at, with each run of names shortened to its ends."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for name in parts:
        kind, _, which = name.rpartition(" ")
        is_counted = which.isdigit() or _SQUARE.fullmatch(which) or len(which) == 1
        groups.setdefault((kind, True) if is_counted else (name, False), []).append(name)
    runs = [
        names[0] if len(names) == 1 else f"{names[0]} to {names[-1].split()[-1]}"
        for names in groups.values()
    ]
    hints = {"box": "box LEFT TOP WIDTH HEIGHT (in percent, within the picture)"}
    return ", ".join([*(hints.get(run, run) for run in runs), "none"])


def square_box(board: Box, n: int, square: Square) -> Box:
    side = board.width // n
    return Box(board.x + square.col * side, board.y + square.row * side, side, side)


def line_names(words: Words, line: Line) -> list[str]:
    """A row or a column goes by its label in the picture, and by its chess name."""
    if line.axis is Axis.ROW:
        return [f"row {words.label(line)}", f"rank {words.n - line.number}"]
    # Under chess letters a column has no number of its own, so it counts from 1.
    number = line.number + 1 if words.notation == "chess" else words.label(line)
    return [f"column {number}", f"file {FILES[line.number]}"]


def board_parts(words: Words, board: Box) -> dict[str, list[Box]]:
    """A board's squares, rows, columns and diagonals, by name."""
    n = words.n
    boxes = {square: square_box(board, n, square) for square in _squares(n)}
    parts = {square_name(n, square): [box] for square, box in boxes.items()}
    for axis in Axis:
        for line in (Line(number, axis) for number in range(n)):
            whole = bounding_box([boxes[square] for square in line.squares(n)])
            parts |= {name: [whole] for name in line_names(words, line)}
    markers = Markers(n)
    rising: list[list[Box]] = [[] for _ in range(2 * n - 1)]
    falling: list[list[Box]] = [[] for _ in range(2 * n - 1)]
    for square, box in boxes.items():
        _, up, down = markers.indices(*square)
        rising[up].append(box)
        falling[down].append(box)
    return parts | diagonal_parts(n, rising, falling)


def diagonal_parts(
    n: int, rising: Sequence[list[Box]], falling: Sequence[list[Box]]
) -> dict[str, list[Box]]:
    """Name the diagonals through each square, given their boxes in the marker arrays' order."""
    markers = Markers(n)
    parts = {}
    for square in _squares(n):
        _, up, down = markers.indices(*square)
        name = square_name(n, square)
        parts[f"diagonals {name}"] = rising[up] + falling[down]
        parts[f"up {name}"] = rising[up]
        parts[f"down {name}"] = falling[down]
    return parts


def _squares(n: int) -> list[Square]:
    """A board's squares from a1 on, the order in which messages list them."""
    return [Square(row, col) for row in reversed(range(n)) for col in range(n)]


class Outline(NamedTuple):
    """A line along the inside of a box, with a halo of the page's colour on either side."""

    box: Box
    line: int
    halo: int


def place_outlines(
    style: Style, boxes: Sequence[Box], shortest: int, texts: Sequence[Box], grown: float
) -> list[Outline]:
    """An outline for each box, which passes clear of the texts.

    `shortest` is the height of the shortest thing outlined, which limits the line's thickness.
    `grown` runs from 0 to 1 while the outlines ease in. They close in only where no text is near.
    """
    line = max(2, min(style.px(_LINE), shortest // 7))
    halo = min(style.px(_HALO), line // 3 + 1)
    reach = style.text(_DODGE)
    approach = style.px(_APPROACH)
    frame = Box(0, 0, *style.size)
    outlines = []
    for box in boxes:
        outward = (line + 1) // 2
        around = _widened(box, outward + halo + reach + approach)
        near = tuple(text for text in texts if text.overlaps(around))
        usual = Outline(_clip(_widened(box, outward), frame), line, halo)
        outline = _clear_outline(usual, near, reach, frame)
        swept = _sides(_widened(outline.box, approach + halo), approach + halo)
        if all(_is_clear(side, near) for side in swept):
            early = _widened(outline.box, round(approach * (1 - grown) ** 2))
            outline = outline._replace(box=_clip(early, frame))
        outlines.append(outline)
    return outlines


@lru_cache(maxsize=256)
def _clear_outline(usual: Outline, texts: tuple[Box, ...], reach: int, frame: Box) -> Outline:
    """The boldest outline that passes between the texts, with its sides moved as little as may be.

    Where no gap is wide enough, it is the usual one.
    """
    for line in range(usual.line, 0, -1):
        for halo in (min(usual.halo, line // 3 + 1), 0):
            outer = _dodge(_widened(usual.box, halo), line + 2 * halo, texts, reach)
            if outer:
                return Outline(_clip(outer.inset(halo, halo), frame), line, halo)
    return usual


def _dodge(box: Box, band: int, texts: Sequence[Box], reach: int) -> Box | None:
    """The box with each side moved until the band inside it touches no text, or None."""
    shifts = sorted(range(-reach // 2, reach + 1), key=lambda shift: (abs(shift), -shift))
    for side in range(4):
        moved = (_side_moved(box, side, shift) for shift in shifts)
        box = next((each for each in moved if _is_clear(_sides(each, band)[side], texts)), box)
    return box if all(_is_clear(side, texts) for side in _sides(box, band)) else None


def _is_clear(box: Box, texts: Sequence[Box]) -> bool:
    return not any(map(box.overlaps, texts))


def _sides(box: Box, band: int) -> list[Box]:
    """The bands along the inside of a box: left, top, right and bottom."""
    return [
        box._replace(width=band),
        box._replace(height=band),
        box.after(box.width - band),
        box.below(box.height - band),
    ]


def _side_moved(box: Box, side: int, outward: int) -> Box:
    return (
        box.after(-outward),
        box.below(-outward),
        box._replace(width=box.width + outward),
        box._replace(height=box.height + outward),
    )[side]


def _widened(box: Box, margin: int) -> Box:
    return box.inset(-margin, -margin)


def outline_extent(style: Style, outlines: Sequence[Outline]) -> Box:
    """The box of all that the outlines touch, within the picture."""
    boxes = [_widened(box, halo) for box, _, halo in outlines]
    return _clip(bounding_box(boxes), Box(0, 0, *style.size))


def draw_outlines(
    image: Image.Image, at: Box, style: Style, outlines: Sequence[Outline], grown: float
) -> None:
    """Draw on an image that holds the part `at` of the picture, faintly while `grown` is low."""
    opacity = round(255 * min(1, 2 * grown))
    # All halos come first, so that none cuts a neighbour's line.
    for colour, is_halo in ((style.theme.background, True), (style.theme.pointer, False)):
        for box, line, halo in outlines:
            spread = halo if is_halo else 0
            outer = _widened(box, spread)
            width = line + 2 * spread
            radius = round(_ROUNDNESS * line) + spread
            ring = _ring(outer, width, radius, opacity)
            for band in _rim(outer.at_origin, max(width, radius)):  # the empty middle is large
                corner = outer.x + band.x - at.x, outer.y + band.y - at.y
                image.paste(colour, corner, ring.crop(band.corners))


def _rim(box: Box, band: int) -> list[Box]:
    """The bands along the inside of a box, without overlap."""
    if min(box.size) <= 2 * band:
        return [box]
    return _sides(box, band)[1::2] + _sides(box.inset(0, band), band)[::2]


def _ring(box: Box, line: int, radius: int, opacity: int) -> Image.Image:
    mask = Image.new("L", box.size)
    whole = Box(0, 0, *box.size)
    Fill(whole, opacity, radius).draw(mask, 0, 0)
    if min(box.size) > 2 * line:
        Fill(whole.inset(line, line), 0, max(radius - line, 0)).draw(mask, 0, 0)
    return mask


def _clip(box: Box, frame: Box) -> Box:
    x = max(box.x, frame.x)
    y = max(box.y, frame.y)
    return Box(x, y, min(box.right, frame.right) - x, min(box.bottom, frame.bottom) - y)


def describe_outlined(words: Words, targets: Sequence[str], tiles: Sequence[Tile]) -> str:
    """Say what is outlined."""
    parts = parts_of(tiles)
    named: dict[str, dict[str, None]] = {}
    for tile in tiles:
        for part in tile.parts if tile.name else ():
            named.setdefault(part, {})[tile.name] = None
    own = {part: join_list(words, each) for part, each in named.items()}
    names = {**_board_names(words), **own}
    things = [
        names.get(part) or _general_name(words, part)
        for target in targets
        for part in _single_parts(target, parts)
    ]
    stop = words.language.full_stop
    each = dict.fromkeys(thing.removesuffix(stop) for thing in things)
    return as_sentence(words, describe(words, "marked", things=join_list(words, each)))


def _single_parts(target: str, parts: Parts) -> Iterator[str]:
    """The names in a target that is a range or a list."""
    kind, _, which = target.partition(" ")
    first, dash, last = which.replace("–", "-").partition("-")
    if target in parts or kind == "box":
        yield target
    elif dash:
        yield from (f"{kind} {number}" for number in range(int(first), int(last) + 1))
    else:
        yield from target.replace(",", " ").split()


def _board_names(words: Words) -> dict[str, str]:
    """A board's squares and lines in the film's notation, by the names that a script uses."""
    names: dict[str, str] = {}
    for number in range(words.n):
        for line in (Line(number), Line(number, Axis.COLUMN)):
            names |= dict.fromkeys(line_names(words, line), words.line(line))
        for square in (Square(number, col) for col in range(words.n)):
            name = square_name(words.n, square)
            names[name] = words.square(square)
            for kind in ("diagonals", "up", "down"):
                names[f"{kind} {name}"] = describe(words, f"the_{kind}", square=names[name])
    return names


def _general_name(words: Words, part: str) -> str:
    """The name of a whole panel, or of an area of a picture."""
    kind, *numbers = part.replace("%", " ").replace(",", " ").split()
    if kind == "box" and numbers:
        return describe(words, "the_area", left=numbers[0], top=numbers[1])
    is_known = f"the_{part}" in words.language.descriptions
    return describe(words, f"the_{part}" if is_known else "the_part")
