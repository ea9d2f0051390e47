"""A contact sheet of solutions."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import ceil

from PIL import Image

from queens_render.draw.board import miniature, mount
from queens_render.draw.panels import PaintedPanel, Panel, title_height, write_title
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, line_height
from queens_render.errors import InputError, Message
from queens_render.film.profile import Single
from queens_render.film.scene import Cue, Scene, Shot, Stage, subject_of
from queens_render.puzzle.board import kindred
from queens_render.puzzle.position import Position
from queens_render.scenes.builder import SceneBuilder, style_of, titled
from queens_render.words.descriptions import closed, few_sentences, joined, solution

_LEAST_NOTE = 14  # smaller coordinates are left out
_LEAST_BOARD = 150  # pixels: under this the captions are unreadable


class Sheet:
    """Lays out and draws pages with room for `capacity` solutions each.

    Lengths in a tile are shares of its board's side.
    """

    def __init__(self, style: Style, capacity: int, unique: bool) -> None:
        self._style = style
        self._unique = unique
        n = style.words.n
        page = Box(0, 0, *style.size).inset(style.px(56), style.px(40))
        self._title = page._replace(height=title_height(style, page.width))
        area = page.below(self._title.height + style.px(20))

        def side(across: int) -> float:
            return min(area.width / across / 1.14, area.height / ceil(capacity / across) / height)

        for lines in (ceil(n / 9), 0):
            self._note_lines = lines
            small_lines = lines + 1 if unique else lines
            height = 1.26 + 0.11 * small_lines
            across = max(range(1, capacity + 1), key=side)
            if 0.08 * side(across) >= style.px(_LEAST_NOTE):
                break
        self._square = int(min(side(across), style.px(480))) // n
        board = self._square * n
        self._side = board
        step_x = min(area.width // across, int(1.4 * board))
        step_y = int(height * board)
        left = area.x + (area.width - step_x * across) // 2
        top = area.y + (area.height - step_y * ceil(capacity / across)) // 2
        self.tiles = [
            Box(left + index % across * step_x, top + index // across * step_y, step_x, step_y)
            for index in range(capacity)
        ]

    @property
    def legible(self) -> bool:
        return self._side >= _LEAST_BOARD

    def page(self, solutions: Sequence[Position]) -> Image.Image:
        image = self._style.blank(self._style.size)
        write_title(image, self._style, self._title)
        for tile, position in zip(self.tiles, solutions, strict=False):
            self._paint_tile(image, tile, position)
        return image

    def _paint_tile(self, image: Image.Image, tile: Box, position: Position) -> None:
        """Paints a solution's board, and under it its number and any notes."""
        style = self._style
        side = self._side
        words = style.words
        theme = style.theme
        pen = style.pen()
        board = Box(tile.x + (tile.width - side) // 2, tile.y, side, side)
        queens = miniature(theme, position.columns, self._square, position.given)
        mount(image, queens, board, theme.muted, max(1, side // 150))
        large = round(0.105 * side)
        small = round(0.08 * side)
        row = board.inset(-side // 20, 0)._replace(y=board.bottom + side // 30)
        name = words.say("solution", number=words.number(position.solutions))
        row = row._replace(height=line_height(large))
        style.pen("bold").write(image, name, row, large, theme.text, CENTRE)
        row = row._replace(y=row.bottom, height=self._note_lines * line_height(small))
        if self._note_lines:
            lines, size = pen.flow(words.solution(position.columns), row, small)
            pen.write_lines(image, lines, row, size, theme.muted, CENTRE)
        if self._unique:
            count = words.counted("solutions", len(kindred(position.columns, position.given)))
            row = row._replace(y=row.bottom, height=line_height(small))
            note = words.say("stands_for", solutions=count)
            pen.write(image, note, row, small, theme.solution, CENTRE)


_ON_A_PAGE = 20
_ON_A_SLIDE = 18
_SLIDE = (1920, 1080)
_LARGE_SLIDE = (3840, 2160)


class SheetBuilder(SceneBuilder):
    """Its one key is `found`, the positions of the solutions."""

    def picture(self, profile: Single) -> Scene[range]:
        """On paper it takes as many pages as it needs."""
        options = self.options
        found = self.keys["found"]
        count = len(found)
        capacity = min(count, _ON_A_PAGE) if profile.paper else count
        style = style_of(replace(options, size=_size(profile, count)), self.n, profile.surface)
        total = style.words.counted("unique" if options.unique else "solutions", count)
        if options.unique:
            total = style.words.say("by_symmetry", solutions=total)
        style = titled(style, f"{style.words.board(found[0].given)}: {total}")
        sheet = Sheet(style, capacity, options.unique)
        if not sheet.legible and options.sheet:
            raise InputError(
                Message(
                    "{count:,} solutions are too many for one picture. Use {option.sheet:{pdf}}, "
                    "or take a range with {option.start} and {option.until}.",
                    count=count,
                    pdf=options.sheet.with_suffix(".pdf"),
                )
            )
        shots = [
            Shot(range(count)[start : start + capacity]) for start in range(0, count, capacity)
        ]
        names = [
            style.words.say("solution", number=style.words.number(at.solutions)) for at in found
        ]
        chapters = [
            Cue(page, page + 1, names[index])
            for page, shot in enumerate(shots)
            for index in shot.subject
        ]
        return Scene(shots, SheetStage(style, sheet, found), chapters=chapters)


def _size(profile: Single, count: int) -> Size:
    if profile.paper:
        return profile.surface.size
    return _SLIDE if count <= _ON_A_SLIDE else _LARGE_SLIDE


class SheetStage(Stage[range]):
    """Its subject is the indices of the solutions on a page."""

    def __init__(self, style: Style, sheet: Sheet, found: Sequence[Position]) -> None:
        self.style = style
        self._sheet = sheet
        self._found = found

    def panels(self, arrangement: Hashable) -> list[Panel[Shot[range]]]:
        box = Box(0, 0, *self.size)
        return [PaintedPanel(self.style, box, self._paint, subject_of, describe=self._describe)]

    def _describe(self, page: range) -> str:
        """The title is part of the picture here."""
        words = self.style.words
        shown = (self._found[index] for index in page)
        each = (solution(words, words.number(at.solutions), at.columns) for at in shown)
        return joined(closed(words, self.style.title), few_sentences(words, each, len(page)))

    def _paint(self, page: range) -> Image.Image:
        return self._sheet.page([self._found[index] for index in page])
