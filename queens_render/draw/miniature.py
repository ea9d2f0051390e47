"""A solution as a small board."""

from collections.abc import Collection

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.theme import Theme
from queens_render.puzzle.position import Columns
from queens_render.puzzle.squares import Square, is_dark

_LEAST_QUEEN = 16  # pixels; a smaller queen reads better as a filled square


def miniature(
    theme: Theme, columns: Columns, square: int, given: Collection[Square] = ()
) -> Image.Image:
    n = len(columns)
    tiny = Image.new("RGB", (n, n))
    grounds = (theme.light_square, theme.dark_square)
    tiny.putdata([grounds[is_dark(n, row, col)] for row in range(n) for col in range(n)])
    image = tiny.resize((n * square, n * square), Image.Resampling.NEAREST)
    mask = shapes.shape("queen", square) if square >= _LEAST_QUEEN else None
    for row, col in enumerate(columns):
        corners = (col * square, row * square, (col + 1) * square, (row + 1) * square)
        image.paste(theme.given if (row, col) in given else theme.solution, corners, mask)
    return image
