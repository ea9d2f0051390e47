"""A contact sheet: solutions in a grid, each over its number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from queens_render.draw.board import framed_solution
from queens_render.draw.marks import Mark, Tile
from queens_render.draw.panels import Panel, title_height, title_of
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, line_height
from queens_render.errors import InputError, Message
from queens_render.film.profile import OutputProfile
from queens_render.film.scene import Cue, Scene, Shot, Stage
from queens_render.puzzle.board import equivalent_solutions
from queens_render.puzzle.position import Position
from queens_render.words.descriptions import (
    as_sentence,
    describe_solution,
    join_few_sentences,
    join_sentences,
)

_LEAST_LABEL = 14  # smaller coordinates are left out
_LEAST_BOARD = 150  # pixels: under this the captions are unreadable
_ON_A_PAGE = 20  # solutions
_ON_A_SLIDE = 18
_SLIDE = (1920, 1080)
_LARGE_SLIDE = (3840, 2160)


def sheet_scene(
    found: Sequence[Position], style: Style, profile: OutputProfile, is_unique: bool, path: Path
) -> Scene[range]:
    """Some solutions on as many pages of paper as they need, or else on one picture."""
    words = style.words
    count = len(found)
    capacity = min(count, _ON_A_PAGE) if profile.paper else count
    total = words.counted("unique" if is_unique else "solutions", count)
    if is_unique:
        total = words.say("by_symmetry", solutions=total)
    style = style.titled(f"{words.board(found[0].given)}: {total}")
    sheet = _Sheet(replace(style, size=_page_size(profile, count)), found, capacity, is_unique)
    if not sheet.is_legible:
        raise InputError(
            Message(
                "{count:,} solutions are too many for one picture. Use {option.sheet:{pdf}}, "
                "or take a range with {option.start} and {option.until}.",
                count=count,
                pdf=path.with_suffix(".pdf"),
            )
        )
    shots = [Shot(range(count)[start : start + capacity]) for start in range(0, count, capacity)]
    names = [words.say("solution", number=words.number(at.solutions)) for at in found]
    chapters = [
        Cue(page, page + 1, names[index])
        for page, shot in enumerate(shots)
        for index in shot.subject
    ]
    return Scene(shots, _SheetStage(sheet), chapters=chapters)


def _page_size(profile: OutputProfile, count: int) -> Size:
    if profile.paper:
        return profile.defaults.size
    return _SLIDE if count <= _ON_A_SLIDE else _LARGE_SLIDE


class _SheetStage(Stage[range]):
    """It has no title or caption of its own, because a sheet fills the page."""

    def __init__(self, sheet: "_Sheet") -> None:
        self.style = sheet.style
        self._sheet = sheet

    def panels(self) -> list["_Sheet"]:
        return [self._sheet]


class _Sheet(Panel[Shot[range]]):
    """A page with room for `capacity` solutions. It shows those in a range of indices.

    Lengths in a slot are shares of its board's side.
    """

    def __init__(
        self, style: Style, found: Sequence[Position], capacity: int, unique: bool
    ) -> None:
        super().__init__(style, Box(0, 0, *style.size))
        self._found = found
        self._unique = unique
        n = style.n
        page = self.box.inset(style.px(56), style.px(40))
        self._title = page._replace(height=title_height(style, page.width))
        area = page.below(self._title.height + style.px(20))

        def side(across: int) -> float:
            return min(area.width / across / 1.14, area.height / ceil(capacity / across) / height)

        for lines in (ceil(n / 9), 0):
            self._label_lines = lines
            small_lines = lines + 1 if unique else lines
            height = 1.26 + 0.11 * small_lines
            across = max(range(1, capacity + 1), key=side)
            if 0.08 * side(across) >= style.px(_LEAST_LABEL):
                break
        board = int(min(side(across), style.px(480))) // n * n
        self._side = board
        self.is_legible = board >= _LEAST_BOARD
        step_x = min(area.width // across, int(1.4 * board))
        step_y = int(height * board)
        left = area.x + (area.width - step_x * across) // 2
        top = area.y + (area.height - step_y * ceil(capacity / across)) // 2
        self._slots = [
            Box(left + index % across * step_x, top + index // across * step_y, step_x, step_y)
            for index in range(capacity)
        ]

    def tiles(self, shot: Shot[range]) -> Iterator[Tile]:
        marks: list[Mark] = [title_of(self.style, self._title)._replace(role="")]  # in the figure
        for slot, index in zip(self._slots, shot.subject, strict=False):
            marks += self._solution(slot, self._found[index])
        yield Tile(self.box, tuple(marks), describe=partial(self._describe, shot.subject))

    def _describe(self, shown: range) -> str:
        words = self.words
        found = (self._found[index] for index in shown)
        each = (describe_solution(words, words.number(at.solutions), at.columns) for at in found)
        return join_sentences(
            as_sentence(words, self.style.title), join_few_sentences(words, each, len(shown))
        )

    def _solution(self, slot: Box, position: Position) -> Iterator[Mark]:
        """A solution's board, and under it its number and any notes."""
        style = self.style
        side = self._side
        words = style.words
        theme = style.theme
        pen = style.pen()
        board = Box(slot.x + (slot.width - side) // 2, slot.y, side, side)
        yield from framed_solution(style, position.columns, board, position.given)
        large = round(0.105 * side)
        small = round(0.08 * side)
        row = board.inset(-side // 20, 0)._replace(y=board.bottom + side // 30)
        name = words.say("solution", number=words.number(position.solutions))
        row = row._replace(height=line_height(large))
        yield style.pen("bold").label(name, row, large, theme.text, CENTRE)
        row = row._replace(y=row.bottom, height=self._label_lines * line_height(small))
        if self._label_lines:
            squares = words.solution(position.columns)
            yield pen.paragraph(squares, row, pen.flow(squares, row, small)[1], theme.muted, CENTRE)
        if self._unique:
            count = words.counted(
                "solutions", len(equivalent_solutions(position.columns, position.given))
            )
            row = row._replace(y=row.bottom, height=line_height(small))
            label = words.say("stands_for", solutions=count)
            yield pen.label(label, row, small, theme.solution, CENTRE)
