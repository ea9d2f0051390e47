"""The boards of questions and keys, in black and white."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from queens_render.draw.board import SAFE, Cell, Diagram, SquareContents, gutters
from queens_render.draw.painter import Painter
from queens_render.draw.sprites import Box
from queens_render.film.profile import PictureDefaults
from queens_render.film.scene import Canvas
from queens_render.options import Options
from queens_render.puzzle.board import Square
from queens_render.styles import style_of
from queens_render.words import Words
from queens_render.words.descriptions import describe_queens

_PAGE = PictureDefaults(size=(720, 720))  # sets the size of the coordinates
_SIDE = 480  # pixels of all the squares, at most
_GREYS = (40, 104, 208, 255)  # ink, an added queen or a smoothed edge, and the two kinds of square
_NEAREST = [min(range(len(_GREYS)), key=lambda i: abs(_GREYS[i] - grey)) for grey in range(256)]


@dataclass(frozen=True)
class BoardPicture:
    """A board in greys that is drawn only when `image` is called."""

    image: Callable[[], Image.Image]
    alt: str

    @cached_property
    def png(self) -> bytes:
        """In four greys, so that hundreds fit in one upload. A browser smooths it as it shrinks."""
        image = self.image().point(_NEAREST)
        image.putpalette([grey for grey in _GREYS for _ in "RGB"])
        file = BytesIO()
        image.save(file, "PNG", optimize=True)
        return file.getvalue()


class Boards:
    """Draws every board of a quiz, from squares that are painted once."""

    def __init__(self, words: Words) -> None:
        self._words = words
        options = Options(
            theme=Path("print"),
            lang=words.lang,
            notation=words.notation,
        )
        style = style_of(options, words.n, words.axis, _PAGE, ())
        left, below = gutters(style)
        side = _SIDE // words.n * words.n
        margin = style.px(8)
        self._diagram = Diagram(style, Box(margin + left, margin, side, side))
        size = (left + side + 2 * margin, margin + side + below)
        self._painter = Painter(size, style.page_colour, list(self._diagram.backdrop()))
        self._canvas = Canvas()  # shows the board that was drawn last

    def picture(
        self,
        given: Sequence[Square],
        added: Sequence[Square] = (),
        marks: Mapping[Cell, SquareContents] | None = None,
    ) -> BoardPicture:
        """The given queens, any that were added to them, and any marks on other squares."""
        cells = dict(marks or {})
        cells |= dict.fromkeys(given, SquareContents("given"))
        cells |= dict.fromkeys(added, SAFE)
        return BoardPicture(
            partial(self._draw, cells), describe_queens(self._words, [*given, *added])
        )

    def _draw(self, cells: dict[Cell, SquareContents]) -> Image.Image:
        patches = self._painter.patches(self._diagram.tiles(cells))
        return self._canvas.apply(patches).convert("L")
