"""Small boards that collect as solutions are found."""

from functools import lru_cache
from math import ceil

from queens_render.draw.miniature import miniature
from queens_render.draw.panels.base import View
from queens_render.draw.panels.card import Card
from queens_render.draw.stage import Stage, Style
from queens_render.frames import Box, Sprite
from queens_render.puzzle.position import Columns
from queens_render.puzzle.replay import KEPT_SOLUTIONS
from queens_render.timeline.shots import Shot

_ALL_UP_TO = 92  # eight queens' worth must fit; larger searches show the latest


def _least_square(style: Style) -> int:
    return max(2, style.px(4))


def _pitch(stage: Stage, square: int) -> int:
    side = stage.subject.n * square
    return side + max(3, side // 5)


class SolutionsPanel(Card):
    heading, stretch, looks_ahead = "solutions", 2, True

    @staticmethod
    def inner_height(stage: Stage, width: int) -> int | None:
        pitch, subject = _pitch(stage, _least_square(stage.style)), stage.subject
        if width < pitch:
            return None
        wanted = min(subject.solutions, _ALL_UP_TO) if subject.n <= 8 else 1
        return max(pitch * ceil(wanted / (width // pitch)), pitch, stage.style.px(110))

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        style, inner, n = self.style, self.inner, self.subject.n
        wanted = max(1, min(self.subject.solutions, _ALL_UP_TO if n <= 8 else 20))

        def grid(square: int) -> tuple[int, int]:
            return inner.width // _pitch(stage, square), inner.height // _pitch(stage, square)

        square = max(_least_square(style), style.px(360) // n)
        while square > _least_square(style) and grid(square)[0] * grid(square)[1] < wanted:
            square -= 1
        self._square, pitch, (self._across, rows) = square, _pitch(stage, square), grid(square)
        left = inner.x + (inner.width - self._across * pitch + pitch - n * square) // 2
        top = inner.y + (pitch - n * square) // 2
        self.slots = [
            Box(left + col * pitch, top + row * pitch, n * square, n * square)
            for row in range(max(1, min(rows, KEPT_SOLUTIONS // self._across)))
            for col in range(self._across)
        ]
        self._board = lru_cache(maxsize=KEPT_SOLUTIONS + 1)(self._paint_board)
        self._view = lru_cache(maxsize=1)(self._view_boards)

    def view(self, shot: Shot) -> View:
        return self._view(shot.position.solutions, shot.position.latest_solutions)

    def _view_boards(self, found: int, latest: tuple[Columns, ...]) -> View:
        """Full rows scroll off the top, so a board keeps its column."""
        gone = max(0, ceil((found - len(self.slots)) / self._across)) * self._across
        shown = latest[len(latest) - (found - gone) :]
        view = {box: self._board(columns) for box, columns in zip(self.slots, shown, strict=False)}
        if gone:
            span = f"{self.words.number(gone + 1)}–{self.words.number(found)}"
            size = self.style.smallest
            view[self.corner] = self.text(span, self.corner.size, size, self.theme.muted, "plain")
        return view

    def _paint_board(self, columns: Columns) -> Sprite:
        return Sprite(miniature(self.theme, columns, self._square))
