"""Small boards that collect as solutions are found: around the main board, or on a card."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from math import ceil, prod

from queens_render.draw.board import gutters, miniature
from queens_render.draw.marks import Mark, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.parts import bounding_box
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT
from queens_render.film.pacing import pick_evenly
from queens_render.scenes.search.board import BoardPanel
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import (
    as_sentence,
    describe,
    describe_solution,
    join_sentences,
)

_MOST_DESCRIBED = 4  # of more solutions, a description gives only the newest
_ALL_UP_TO = 92  # eight queens' worth must fit on the card; larger searches show a sample
_GRIDS = [(3, 2), (4, 3), (5, 3), (7, 4), (9, 5), (12, 7)]  # slots across, and the board's share


class _Gallery:
    """Shows a clip's solutions as small boards in the given slots, each once it is found."""

    def __init__(self, style: Style, clip: Clip, slots: Sequence[Box]) -> None:
        self._style = style
        self._clip = clip
        chosen = pick_evenly(range(len(clip.solutions)), len(slots))
        self._found = [clip.at(clip.solutions[index]) for index in chosen]
        self._steps = [position.step for position in self._found]
        self._tiles = [
            Tile(slot, (miniature(style, at.columns, slot.at_origin, at.given),))
            for slot, at in zip(slots, self._found, strict=False)
        ]

    def tiles(self, step: int) -> list[Tile]:
        """Return the small boards of the solutions found up to a step."""
        return self._tiles[: bisect_right(self._steps, step)]

    def remark(self, step: int) -> str:
        """Return a note of how many solutions are shown, or "" if all those found have a slot."""
        clip = self._clip
        words = self._style.words
        shown = bisect_right(self._steps, step)
        found = clip.at(step).solutions - clip.solutions_before
        text = words.say("sample", shown=words.number(shown), found=words.number(found))
        return text if shown < found else ""

    def describe(self, step: int) -> str:
        """Return how many solutions are shown, and where their queens stand."""
        words = self._style.words
        shown = self._found[: bisect_right(self._steps, step)]
        if not shown:
            return describe(words, "gallery_empty")
        described = shown if len(shown) <= _MOST_DESCRIBED else shown[-1:]
        return join_sentences(
            describe(words, "gallery", solutions=words.counted("solutions", len(shown))),
            *(describe_solution(words, words.number(at.solutions), at.columns) for at in described),
        )


def _around_a_corner(style: Style, box: Box, count: int) -> tuple[Box, list[Box]]:
    """Return the board's box in the top left, and slots for about `count` solutions around it."""
    n = style.n
    below = gutters(style)[1]
    grids = [grid for grid in _GRIDS if box.width // grid[0] > 2 * n + 2] or _GRIDS[:1]
    roomy = (grid for grid in grids if grid[0] ** 2 - grid[1] ** 2 >= count)
    across, taken = next(roomy, grids[-1])
    pitch = (box.width + below // 2) // across
    side = max(1, (pitch - max(2, pitch // 8)) // n) * n
    slots = [
        Box(box.x + col * pitch, box.y + row * pitch, side, side)
        for row in range(across)
        for col in range(across)
        if max(row, col) >= taken
    ]
    board = max(1, (taken * pitch - below) // n) * n
    return Box(box.x, box.y, board, board), slots


def _over_a_pair(style: Style, box: Box) -> tuple[Box, list[Box]]:
    """Return the board's box in the middle of the top, and two large slots under it."""
    n = style.n
    side = max(1, int(0.46 * box.width) // n) * n
    board = max(1, (box.height - side - gutters(style)[1] // 2) // n) * n
    top = box.y + board + gutters(style)[1] + style.px(4)
    slots = [Box(x, top, side, side) for x in (box.x, box.right - side)]
    return Box(box.x + (box.width - board) // 2, box.y, board, board), slots


class CollectionPanel(Panel[SearchShot]):
    """A smaller board, with slots around it for the solutions found."""

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, box)
        count = len(clip.solutions)
        board, slots = (
            _over_a_pair(style, box) if count == 2 else _around_a_corner(style, box, count)
        )
        self._board = BoardPanel(style, clip, board)
        self._gallery = _Gallery(style, clip, slots)
        self._extent = bounding_box([self._board.extent, *slots])
        self.remark = self._gallery.remark

    def backdrop(self) -> Iterator[Mark]:
        yield from self._board.backdrop()

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        """The slots lie around the board, so the two are one region."""
        found = self._gallery.tiles(shot.subject.step)
        *squares, board = self._board.tiles(shot)
        yield from squares
        yield from found
        yield Tile(
            self._extent,
            details=lambda: {
                "solutions": [bounding_box([self.box, *(each.box for each in found)])]
            },
            describe=lambda: join_sentences(
                board.describe() if board.describe else "",
                self._gallery.describe(shot.subject.step),
            ),
        )


def _least_square(style: Style) -> int:
    return max(2, style.px(4))


def _pitch(style: Style, square: int) -> int:
    """Return the distance from one small board to the next, given the side of a square."""
    side = style.n * square
    return side + max(3, side // 5)


class SolutionsPanel(Card):
    """The card that fills with a grid of the solutions found so far."""

    key = "solutions"
    heading = "solutions"
    stretch = 2

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        pitch = _pitch(style, _least_square(style))
        if width < pitch:
            return None
        wanted = min(len(clip.solutions), _ALL_UP_TO) if style.n <= 8 else 1
        return max(pitch * ceil(wanted / (width // pitch)), pitch, style.px(110))

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, clip, box)
        inner = self.inner
        n = style.n
        wanted = max(1, min(len(clip.solutions), _ALL_UP_TO if n <= 8 else 20))

        square = max(_least_square(style), style.px(360) // n)
        while square > _least_square(style) and prod(self._grid(square)) < wanted:
            square -= 1
        pitch = _pitch(style, square)
        across, rows = self._grid(square)
        left = inner.x + (inner.width - across * pitch + pitch - n * square) // 2
        top = inner.y + (pitch - n * square) // 2
        self.slots = [
            Box(left + col * pitch, top + row * pitch, n * square, n * square)
            for row in range(max(1, rows))
            for col in range(across)
        ]
        self._gallery = _Gallery(style, clip, self.slots)

    def _grid(self, square: int) -> tuple[int, int]:
        """Return how many small boards fit across and down, given the side of a square."""
        pitch = _pitch(self.style, square)
        return self.inner.width // pitch, self.inner.height // pitch

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        yield self.whole(shot)
        yield from self._gallery.tiles(shot.subject.step)
        if remark := self._gallery.remark(shot.subject.step):
            yield self.text(remark, self.corner, self.style.smallest, self.theme.muted, RIGHT)

    def describe(self, shot: SearchShot) -> str:
        step = shot.subject.step
        return join_sentences(
            self._gallery.describe(step), as_sentence(self.words, self._gallery.remark(step))
        )
