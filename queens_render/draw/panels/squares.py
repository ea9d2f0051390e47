"""One square of the board, with whatever is on it."""

from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.theme import Theme, mix
from queens_render.frames import Box, Colour

Segment = tuple[tuple[int, int], tuple[int, int]]  # between centres, in squares from this one


class Contents(NamedTuple):
    piece: str = ""  # "safe", "rejected", "solution", "given", "lifted" or "dot"
    locked: bool = False
    outline: str = ""  # the sides that are lined in red, as letters of "tblr"
    segments: tuple[Segment, ...] = ()  # of the attack line


def paint_square(theme: Theme, side: int, ground: Colour, contents: Contents) -> Image.Image:
    image = Image.new("RGB", (side, side), ground)
    thickness = max(1, round(side * 0.035), min(3, side // 12))
    if contents.segments:
        lines = [
            ((0.5 + col, 0.5 + row), (0.5 + to_col, 0.5 + to_row))
            for (row, col), (to_row, to_col) in contents.segments
        ]
        image.paste(theme.rejected, mask=shapes.strokes(lines, 1.3 * thickness / side, side))
    far = side - thickness
    strips = {
        "t": Box(0, 0, side, thickness),
        "b": Box(0, far, side, thickness),
        "l": Box(0, 0, thickness, side),
        "r": Box(far, 0, thickness, side),
    }
    for edge in contents.outline:
        image.paste(theme.rejected, strips[edge].corners)
    if contents.piece:
        _paint_piece(image, theme, ground, contents)
    return image


def _paint_piece(image: Image.Image, theme: Theme, ground: Colour, contents: Contents) -> None:
    side, piece = image.width, contents.piece
    centre = (side / 2, side / 2)
    if piece == "dot":
        shapes.stamp(image, "disc", centre, max(2, side * 0.17), theme.muted)
        return
    if piece == "lifted":
        shapes.stamp(image, "queen_outline", centre, side, mix(ground, theme.muted, 0.8))
        return
    colour: Colour = getattr(theme, piece)
    if piece == "rejected" and theme.monochrome:
        shapes.stamp(image, "queen", centre, side, theme.background)
        shapes.stamp(image, "queen_outline", centre, side, colour)
    else:
        shapes.stamp(image, "queen", centre, side, colour)
    if piece == "rejected" or contents.locked:
        corner, radius = round(side * 0.79), max(1, round(side * 0.155))
        ring = max(1, round(side * 0.025))
        shapes.stamp(image, "disc", (corner, corner), 2 * (radius + ring), theme.background)
        sign = "lock" if contents.locked else "cross"
        shapes.badge(image, sign, (corner, corner), 2 * radius, colour, theme.background)
