"""The card on which small boards collect as solutions are found."""

from bisect import bisect_right
from collections.abc import Iterator
from math import ceil, prod

from queens_render.draw.board import miniature
from queens_render.draw.marks import Tile
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT
from queens_render.film.pacing import pick_evenly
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
        self.steps = pick_evenly(clip.solutions, len(self.slots))  # of the solutions with a slot
        self._found = [clip.at(step) for step in self.steps]
        self._tiles = [
            Tile(slot, (miniature(style, at.columns, slot.at_origin, at.given),))
            for slot, at in zip(self.slots, self._found, strict=False)
        ]

    def _grid(self, square: int) -> tuple[int, int]:
        """Return how many small boards fit across and down, given the side of a square."""
        pitch = _pitch(self.style, square)
        return self.inner.width // pitch, self.inner.height // pitch

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        step = shot.subject.step
        yield self.whole(shot)
        yield from self._tiles[: bisect_right(self.steps, step)]
        if remark := self._remark(step):
            yield self.text(remark, self.corner, self.style.smallest, self.theme.muted, RIGHT)

    def _remark(self, step: int) -> str:
        """Return a note of how many solutions are shown, or "" if all those found have a slot."""
        words = self.words
        shown = bisect_right(self.steps, step)
        found = self.clip.at(step).solutions - self.clip.solutions_before
        text = words.say("sample", shown=words.number(shown), found=words.number(found))
        return text if shown < found else ""

    def describe(self, shot: SearchShot) -> str:
        words = self.words
        step = shot.subject.step
        shown = self._found[: bisect_right(self.steps, step)]
        described = shown if len(shown) <= _MOST_DESCRIBED else shown[-1:]
        count = words.counted("solutions", len(shown))
        return join_sentences(
            describe(words, "gallery" if shown else "gallery_empty", solutions=count),
            *(describe_solution(words, words.number(at.solutions), at.columns) for at in described),
            as_sentence(words, self._remark(step)),
        )
