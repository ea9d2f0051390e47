"""The poster: every solution on one page, with a row for each family of symmetric ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

from queens_render.draw.board import framed_solution
from queens_render.draw.marks import Mark, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.parts import bounding_box
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, line_height
from queens_render.errors import InputError, Message
from queens_render.film.scene import Scene, Shot
from queens_render.puzzle.board import Columns, Square, symmetry_class
from queens_render.puzzle.events import Moment
from queens_render.puzzle.replay import bounds
from queens_render.scenes.figure import (
    figure_scene,
    page_area,
    with_caption,
)
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words
from queens_render.words.descriptions import (
    describe,
    describe_solution,
    join_few_sentences,
    join_list,
    join_sentences,
)

# These three are shares of a board's side.
_LABEL = 0.2
_GAP = 0.12
_BETWEEN_BLOCKS = 0.4

_LEAST_BOARD = 45
_LARGEST_BOARD = 700
_FEW_ROWS = 2  # so few would leave a page blank, so each may be folded

_MOST_SOLUTIONS = 3_000  # more than a page can stand for, at eight to a family
_SURELY_FITS = 100  # solutions
_MOST_IN_A_FILM = 750  # solutions
_IN_PART = 40  # families that a film shows when there are more solutions than that


class _LabelledSolution(NamedTuple):
    """One solution on a poster, and the label under it."""

    columns: Columns
    label: str


_PosterRows = Sequence[Sequence[_LabelledSolution]]
_FamilyNumbers = dict[Columns, int]  # each member's number


def poster_picture(
    timeline: Timeline, start: Moment, until: Moment, style: Style, is_unique: bool
) -> Scene[None]:
    """The solutions between two moments on one page. Too many are refused."""
    if _finds_more_than(timeline, start, until, _MOST_SOLUTIONS - 1):
        raise InputError(_too_many(timeline, start, until))
    given = timeline.initial.given
    families = _families(timeline, start, until, None)
    style = style.titled(_heading(style.words, given, sum(map(len, families)), len(families)))
    poster, caption = _poster_of(style, families, given, is_unique)
    if not poster.is_legible:
        raise NoRoomError(_too_many(timeline, start, until))
    return figure_scene([poster], [None], caption, CENTRE)


def poster_film(
    timeline: Timeline, start: Moment, until: Moment, style: Style, is_unique: bool
) -> Scene[None]:
    """A film cannot refuse a page, so too many solutions are shown in part."""
    words = style.words
    given = timeline.initial.given
    families = _families(timeline, start, until, _MOST_IN_A_FILM)
    count = sum(map(len, families))
    if count == _MOST_IN_A_FILM:
        last = timeline.find(until)
        caption = _heading(words, given, last.solutions, timeline.unique(last))
        firsts = [row[:1] for row in _rows(families[:_IN_PART], words)]
        poster = _Poster(style.titled(caption + words.say("poster_part")), firsts, given)
    else:
        heading = f"{_heading(words, given, count, len(families))} ({_family_sum(families, words)})"
        poster, caption = _poster_of(style.titled(heading), families, given, is_unique)
    return figure_scene([poster], [None], caption)


def _poster_of(
    style: Style, families: Sequence[_FamilyNumbers], given: Sequence[Square], is_unique: bool
) -> tuple["_Poster", str]:
    """The poster and caption for all solutions, or else for the first of each family."""
    words = style.words
    total = _family_sum(families, words)
    rows = _rows(families, words)
    poster = _Poster(style, rows, given)
    if poster.is_legible and not is_unique:
        return poster, words.say("poster_sum", sum=total)
    firsts = [[row[0]._replace(label=f"{row[0].label} (×{len(row)})")] for row in rows]
    return _Poster(style, firsts, given), words.say("poster_firsts", sum=total)


def _rows(families: Sequence[_FamilyNumbers], words: Words) -> _PosterRows:
    return [
        [_LabelledSolution(board, words.number(number)) for board, number in family.items()]
        for family in families
    ]


def _heading(words: Words, given: Sequence[Square], solutions: int, families: int) -> str:
    return words.say(
        "poster_title",
        board=words.board(given),
        solutions=words.counted("solutions", solutions),
        families=words.counted("families", families),
    )


def _families(
    timeline: Timeline, start: Moment, until: Moment, most: int | None
) -> list[_FamilyNumbers]:
    """The first `most` solutions, grouped by turns and mirror images."""
    timeline.check_reach(until)
    if timeline.reach(bounds(until, Moment("solution", 2))).is_local:
        raise InputError(
            Message(
                "A poster counts every solution, and {method} looks for just one. "
                "Make a new search with {option.method:backtracking}.",
                method=timeline.trace.method or "a local search",
            )
        )
    families: dict[Columns, _FamilyNumbers] = {}
    for at in islice(timeline.solutions(start, until), most):
        family = families.setdefault(min(symmetry_class(at.columns)), {})
        family.setdefault(at.columns, at.solutions)
    if not families:
        raise InputError(
            Message(
                "There is no solution for a poster. "
                "Change {option.queens}, {option.given} or {option.until}."
            )
        )
    return list(families.values())


def _finds_more_than(timeline: Timeline, start: Moment, until: Moment, count: int) -> bool:
    timeline.check_reach(until)
    beyond = Moment("solution", timeline.find(start).solutions + count + 1)
    return timeline.reach(bounds(until, beyond)).solutions == beyond.number


def _too_many(timeline: Timeline, start: Moment, until: Moment) -> Message:
    cure = Message("Write many pages with snapshots {option.unique} {option.sheet:all.pdf}")
    if _finds_more_than(timeline, start, until, _SURELY_FITS):
        last = timeline.find(start).solutions + _SURELY_FITS
        cure = Message("{cure}, or use {option.until:solution:{last}}", cure=cure, last=last)
    return Message("These solutions are too many to read on one page. {cure}.", cure=cure)


def _family_sum(families: Sequence[_FamilyNumbers], words: Words) -> str:
    """The families' sizes written as a sum, largest first."""
    sizes = sorted(Counter(map(len, families)).items(), reverse=True)
    terms = [f"{words.number(count)} × {size}" if count > 1 else str(size) for size, count in sizes]
    left = " + ".join(terms) if len(families) > 1 else f"1 × {terms[0]}"
    return f"{left} = {words.number(sum(map(len, families)))}"


class _Poster(Panel[Shot[None]]):
    """Rows of entries, in blocks that stand side by side. Its items are the rows."""

    def __init__(self, style: Style, rows: _PosterRows, given: Sequence[Square]) -> None:
        style = with_caption(style)
        super().__init__(style, page_area(style))
        self._families = rows
        self._given = given
        size = self.box.size
        ways = [rows]
        if len(rows) <= _FEW_ROWS:
            # A fold must not run one family into the next.
            folds = (4, 2, 1) if len(rows) == 1 else (4,)
            ways += [_fold(rows, across) for across in folds]
        self._rows = max(ways, key=lambda way: _largest_side(size, way)[0])
        side, self._blocks = _largest_side(size, self._rows)
        self._side = int(min(side, style.px(_LARGEST_BOARD))) // style.n * style.n
        self._block = _block_width(self._rows) * self._side
        self._text = min(round(_LABEL * self._side), style.text(36))
        self.is_legible = self._side >= max(style.px(_LEAST_BOARD), 5 * style.n)

    def backdrop(self) -> Iterator[Mark]:
        style = self.style
        for entry, box in self._place_entries(self.box):
            yield from framed_solution(style, entry.columns, box, self._given)
            under = box._replace(y=box.bottom + box.width // 60, height=line_height(self._text))
            yield style.pen().label(entry.label, under, self._text, self.theme.text, CENTRE)

    def tiles(self, shot: Shot[None]) -> list[Tile]:
        gap = self.style.px(8)
        height = self._side + line_height(self._text)
        boxes = (box._replace(height=height) for _, box in self._place_entries(self.box))
        items = [
            Tile(
                bounding_box(list(islice(boxes, len(row)))).inset(-gap, -gap),
                parts=(f"item {number}",),
                name=describe(self.words, "the_family", number=row[0].label),
            )
            for number, row in enumerate(self._families, 1)
        ]
        whole = Tile(bounding_box([item.box for item in items]), parts=("solutions",))
        return [whole, *items, Tile(self.box, describe=self._describe)]

    def _describe(self) -> str:
        words = self.words
        rows = self._families
        families = join_few_sentences(words, map(self._describe_family, rows), len(rows))
        return join_sentences(
            describe(words, "firsts") if max(map(len, rows)) == 1 else "", families
        )

    def _describe_family(self, row: Sequence[_LabelledSolution]) -> str:
        """The numbers of a family's members, and the queens of the first."""
        words = self.words
        numbers = join_list(words, (entry.label for entry in row))
        members = describe(words, "family", numbers=numbers) if len(row) > 1 else ""
        return join_sentences(members, describe_solution(words, row[0].label, row[0].columns))

    def _place_entries(self, area: Box) -> Iterator[tuple[_LabelledSolution, Box]]:
        """Each entry with the box of its board, in the middle of an area."""
        side = self._side
        down = ceil(len(self._rows) / self._blocks)
        pitch = round(side * (1 + _GAP)) + line_height(self._text)
        is_grid = self._block < 2 * side
        trailing_gap = _GAP if is_grid else _GAP + _BETWEEN_BLOCKS
        used = self._block * self._blocks - side * trailing_gap
        left = (area.width - used) / 2
        top = (area.height - down * pitch + side * _GAP) / 2
        for index, row in enumerate(self._rows):
            if is_grid:
                line, block = divmod(index, self._blocks)
            else:
                block, line = divmod(index, down)
            for place, entry in enumerate(row):
                x = left + block * self._block + place * side * (1 + _GAP)
                y = top + line * pitch
                yield entry, Box(area.x + round(x), area.y + round(y), side, side)


def _fold(rows: _PosterRows, across: int) -> _PosterRows:
    """The rows, each broken into rows of at most `across` entries."""
    return [row[start : start + across] for row in rows for start in range(0, len(row), across)]


def _block_width(rows: _PosterRows) -> float:
    """The width of a block of these rows, in boards."""
    longest = max(map(len, rows))
    return longest * (1 + _GAP) + (_BETWEEN_BLOCKS if longest > 1 else 0)


def _largest_side(size: Size, rows: _PosterRows) -> tuple[float, int]:
    """The largest side that a board can have, and the number of blocks that gives it."""

    def side(blocks: int) -> float:
        height = ceil(len(rows) / blocks) * (1 + _GAP + 1.3 * _LABEL)
        return min(size[0] / (blocks * _block_width(rows)), size[1] / height)

    blocks = max(range(1, len(rows) + 1), key=side)
    return side(blocks), blocks
