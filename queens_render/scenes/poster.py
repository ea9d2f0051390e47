"""Every solution on one page, one family a row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from math import ceil
from typing import NamedTuple

from PIL import Image

from queens_render.draw.board import miniature, mount
from queens_render.draw.compositor import Deferred
from queens_render.draw.panels import Caption, PaintedPanel, Panel
from queens_render.draw.parts import Parts, around, items
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, line_height
from queens_render.errors import InputError, Message
from queens_render.film.profile import Single, Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.puzzle.board import Columns, Square, symmetry_class
from queens_render.puzzle.events import Moment
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import is_local
from queens_render.scenes.builder import SceneBuilder, figure_style, titled, wide_style
from queens_render.words import Words
from queens_render.words.descriptions import few_sentences, joined, listed, solution, tell

# These three are shares of a board's side.
_LABEL = 0.2
_GAP = 0.12
_BETWEEN_BLOCKS = 0.4

_LEAST_BOARD = 45
_LARGEST_BOARD = 700
_FEW_ROWS = 2  # so few would leave a page blank, so each may be folded


class Tile(NamedTuple):
    """One solution on a poster, and the label under it."""

    columns: Columns
    label: str


Rows = Sequence[Sequence[Tile]]


def _folded(rows: Rows, across: int) -> Rows:
    return [row[start : start + across] for row in rows for start in range(0, len(row), across)]


def _block_width(rows: Rows) -> float:
    """The width of a block of these rows, in boards."""
    longest = max(map(len, rows))
    return longest * (1 + _GAP) + (_BETWEEN_BLOCKS if longest > 1 else 0)


def _largest(size: Size, rows: Rows) -> tuple[float, int]:
    """The largest side that a board can have, and the number of blocks that gives it."""

    def side(blocks: int) -> float:
        height = ceil(len(rows) / blocks) * (1 + _GAP + 1.3 * _LABEL)
        return min(size[0] / (blocks * _block_width(rows)), size[1] / height)

    blocks = max(range(1, len(rows) + 1), key=side)
    return side(blocks), blocks


class Grid:
    """Sizes and draws rows of tiles, in blocks that stand side by side."""

    def __init__(self, style: Style, size: Size, rows: Rows) -> None:
        self._style = style
        self._size = size
        ways = [rows]
        if len(rows) <= _FEW_ROWS:
            # A fold must not run one family into the next.
            folds = (4, 2, 1) if len(rows) == 1 else (4,)
            ways += [_folded(rows, across) for across in folds]
        self._rows = max(ways, key=lambda way: _largest(size, way)[0])
        side, self._blocks = _largest(size, self._rows)
        self._side = int(min(side, style.px(_LARGEST_BOARD))) // style.n * style.n
        self._block = _block_width(self._rows) * self._side
        self._text = min(round(_LABEL * self._side), style.text(36))
        self._lengths = [len(row) for row in rows]

    @property
    def is_legible(self) -> bool:
        return self._side >= max(self._style.px(_LEAST_BOARD), 5 * self._style.n)

    def picture(self, given: Sequence[Square]) -> Image.Image:
        """Returns the whole grid, with the given queens marked on each board."""
        return Deferred(self._size, partial(self._draw, given))

    def _draw(self, given: Sequence[Square], image: Image.Image, area: Box) -> None:
        style = self._style
        side = self._side
        image.paste(style.ground or style.theme.background, area.corners)
        for tile, place in self._placed():
            box = place._replace(x=area.x + place.x, y=area.y + place.y)
            board = miniature(style.theme, tile.columns, side // style.n, given)
            mount(image, board, box, style.theme.muted, max(1, side // 150))
            under = box._replace(y=box.bottom + side // 60, height=line_height(self._text))
            style.pen().write(image, tile.label, under, self._text, style.theme.text, CENTRE)

    def family_boxes(self) -> list[Box]:
        """The box around each of the rows that it was given, with its labels."""
        height = self._side + line_height(self._text)
        boxes = (box._replace(height=height) for _, box in self._placed())
        return [around(list(islice(boxes, length))) for length in self._lengths]

    def _placed(self) -> Iterator[tuple[Tile, Box]]:
        side = self._side
        down = ceil(len(self._rows) / self._blocks)
        pitch = round(side * (1 + _GAP)) + line_height(self._text)
        is_grid = self._block < 2 * side
        trailing_gap = _GAP if is_grid else _GAP + _BETWEEN_BLOCKS
        used = self._block * self._blocks - side * trailing_gap
        left = (self._size[0] - used) / 2
        top = (self._size[1] - down * pitch + side * _GAP) / 2
        for index, row in enumerate(self._rows):
            if is_grid:
                line, block = divmod(index, self._blocks)
            else:
                block, line = divmod(index, down)
            for place, tile in enumerate(row):
                x = left + block * self._block + place * side * (1 + _GAP)
                yield tile, Box(round(x), round(top + line * pitch), side, side)


Family = dict[Columns, int]  # each member's number


_PORTRAIT = (2480, 3508)
_MOST_SOLUTIONS = 3_000  # more than a page can stand for, at eight to a family
_SURELY_FITS = 100  # solutions
_MOST_IN_A_FILM = 750  # solutions
_IN_PART = 40  # families


class PosterStage(PageStage[None]):
    """It has one picture, so it needs no subject."""

    def __init__(self, style: Style, align: float, rows: Rows, given: Sequence[Square]) -> None:
        super().__init__(replace(style, panels=("caption",)), align)
        self.grid = Grid(style, self.area.size, rows)
        self._rows = rows
        self._given = given

    def own_panels(self) -> list[Panel[Shot[None]]]:
        return [
            PaintedPanel(
                self.style, self.area, self._paint, subject_of, self._parts, self._describe
            )
        ]

    def names(self, shot: Shot[None]) -> dict[str, str]:
        return {
            f"item {number}": tell(self.style.words, "the_family", number=row[0].label)
            for number, row in enumerate(self._rows, 1)
        }

    def _describe(self, subject: None) -> str:
        words = self.style.words
        rows = self._rows
        families = few_sentences(words, map(self._family, rows), len(rows))
        return joined(tell(words, "firsts") if max(map(len, rows)) == 1 else "", families)

    def _family(self, row: Sequence[Tile]) -> str:
        """Tells a family by its members' numbers, and by the queens of the first."""
        words = self.style.words
        numbers = listed(words, (tile.label for tile in row))
        members = tell(words, "family", numbers=numbers) if len(row) > 1 else ""
        return joined(members, solution(words, row[0].label, row[0].columns))

    def _paint(self, subject: None) -> Image.Image:
        return self.grid.picture(self._given)

    def _parts(self, subject: None) -> Parts:
        """The items are the families."""
        area = self.area
        gap = self.style.px(8)
        families = [
            box._replace(x=area.x + box.x, y=area.y + box.y).inset(-gap, -gap)
            for box in self.grid.family_boxes()
        ]
        return {"solutions": [around(families)], **items(families)}


class PosterBuilder(SceneBuilder):
    def picture(self, profile: Single) -> Scene[None]:
        size = profile.surface.size if profile.paper else _PORTRAIT
        style = figure_style(self.options, self.n, profile.surface, size)
        if self._finds_more_than(_MOST_SOLUTIONS - 1):
            raise self._too_many()
        families = self._families(None)
        style = titled(style, self._heading(sum(map(len, families)), len(families)))
        stage, caption = self._whole(style, CENTRE, families)
        if not stage.grid.is_legible:
            raise self._too_many()
        return Scene([Shot(None, caption=Caption(caption))], stage)

    def film(self, profile: Timed) -> Scene[None]:
        """A film cannot refuse a page, so too many solutions are shown in part."""
        style = wide_style(self.options, self.n, profile.surface)
        families = self._families(_MOST_IN_A_FILM)
        count = sum(map(len, families))
        if count == _MOST_IN_A_FILM:
            last = self.timeline.find(self.options.until)
            caption = self._heading(last.solutions, self.timeline.unique(last))
            style = titled(style, caption + self.words.say("poster_part"))
            firsts = [row[:1] for row in self._rows(families[:_IN_PART])]
            stage = PosterStage(style, LEFT, firsts, self.timeline.start.given)
        else:
            heading = f"{self._heading(count, len(families))} ({family_sum(families, self.words)})"
            stage, caption = self._whole(titled(style, heading), LEFT, families)
        return Scene([Shot(None, caption=Caption(caption))], stage)

    def _whole(
        self, style: Style, align: float, families: Sequence[Family]
    ) -> tuple[PosterStage, str]:
        """The stage and the caption for all solutions, or else for the first of each family."""
        given = self.timeline.start.given
        total = family_sum(families, self.words)
        rows = self._rows(families)
        stage = PosterStage(style, align, rows, given)
        if stage.grid.is_legible and not self.options.unique:
            return stage, self.words.say("poster_sum", sum=total)
        firsts = [[row[0]._replace(label=f"{row[0].label} (×{len(row)})")] for row in rows]
        return PosterStage(style, align, firsts, given), self.words.say("poster_firsts", sum=total)

    def _rows(self, families: Sequence[Family]) -> Rows:
        words = self.words
        return [
            [Tile(board, words.number(number)) for board, number in family.items()]
            for family in families
        ]

    def _heading(self, solutions: int, families: int) -> str:
        words = self.words
        return words.say(
            "poster_title",
            board=words.board(self.timeline.start.given),
            solutions=words.counted("solutions", solutions),
            families=words.counted("families", families),
        )

    def _families(self, most: int | None) -> list[Family]:
        """The first `most` solutions, grouped by turns and mirror images."""
        if is_local(self.timeline.trace):
            raise InputError(
                Message(
                    "A poster counts every solution, and {method} looks for just one. "
                    "Use {option.method:backtracking}, or draw that one with snapshots.",
                    method=self.timeline.trace.method,
                )
            )
        self.timeline.check_reach(self.options.until)
        families: dict[Columns, Family] = {}
        for at in islice(self.timeline.solutions(self.options.start, self.options.until), most):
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

    def _finds_more_than(self, count: int) -> bool:
        timeline = self.timeline
        timeline.check_reach(self.options.until)
        beyond = Moment("solution", timeline.find(self.options.start).solutions + count + 1)
        return timeline.reach(bounds(self.options.until, beyond)).solutions == beyond.number

    def _too_many(self) -> InputError:
        cure = Message("a larger {option.size}")
        if self._finds_more_than(_SURELY_FITS):
            last = self.timeline.find(self.options.start).solutions + _SURELY_FITS
            cure = Message("{option.until:solution:{last}}", last=last)
        return InputError(
            Message(
                "These solutions are too many to read on one page. Use {cure}, "
                "or write many pages with snapshots {option.unique} {option.sheet:all.pdf}.",
                cure=cure,
            )
        )


def family_sum(families: Sequence[Family], words: Words) -> str:
    """Adds up the families of each size, largest first."""
    sizes = sorted(Counter(map(len, families)).items(), reverse=True)
    terms = [f"{words.number(count)} × {size}" if count > 1 else str(size) for size, count in sizes]
    left = " + ".join(terms) if len(families) > 1 else f"1 × {terms[0]}"
    return f"{left} = {words.number(sum(map(len, families)))}"
