"""The key to a film's colours: three small queens on one line, each with a word."""

from collections.abc import Iterator
from functools import partial

from queens_render.draw import shapes
from queens_render.draw.board import REJECTED, SAFE, SOLVED, square_marks
from queens_render.draw.marks import Fill, Mark, Shifted, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import largest_size, line_height
from queens_render.words.descriptions import describe

BOARD_KEPT_WITH_KEY = 0.88  # of its side; a key that would cost the board more is left out

_SIZE = 36


def wants_key(style: Style) -> bool:
    """Say whether the picture is a film's, and not bare."""
    return style.footer == "progress" and bool(style.panels)


def key_height(style: Style) -> int:
    return line_height(style.text(_SIZE))


class KeyPanel(Panel[object]):
    """Says what each colour of queen means. A cross and a frame tell them apart in print."""

    def __init__(self, style: Style, box: Box, red_is_attacked: bool) -> None:
        super().__init__(style, box)
        red = "key_attacked" if red_is_attacked else "key_rejected"
        self._meanings = [self.words.say(phrase) for phrase in ("key_safe", red, "key_solved")]

    def _widths(self, size: int) -> list[int]:
        """Return the width of each queen with her word and the space after it."""
        pen = self.style.pen()
        return [self.box.height + pen.width(word, size) + size for word in self._meanings]

    def backdrop(self) -> Iterator[Mark]:
        style = self.style
        side = self.box.height
        size = largest_size(
            1, style.text(_SIZE), lambda size: sum(self._widths(size)) <= self.box.width
        )
        rest = self.box
        queens = (SAFE, REJECTED, SOLVED)
        for queen, word, width in zip(queens, self._meanings, self._widths(size), strict=True):
            yield Shifted(square_marks(style, side, style.page_colour, queen), rest.x, rest.y)
            if queen is SOLVED:
                frame = shapes.edges(rest._replace(width=side), style.px(3))
                yield from (Fill(edge, self.theme.solution) for edge in frame)
            label = rest._replace(width=width).after(side + size // 4)
            yield style.pen().label(word, label, size, self.theme.text)
            rest = rest.after(width)

    def tiles(self, shot: object) -> Iterator[Tile]:
        green, red, blue = self._meanings
        description = partial(describe, self.words, "key", green=green, red=red, blue=blue)
        yield Tile(self.box, describe=description)
