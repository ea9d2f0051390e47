"""Colours, named by role."""

from dataclasses import dataclass

from queens_render.frames import Colour


@dataclass(frozen=True)
class Theme:
    background: Colour
    text: Colour
    muted: Colour  # labels and coordinates
    faint: Colour  # the progress track and dead branches
    card: Colour  # behind a side panel
    highlight: Colour  # behind the current line of code
    light_square: Colour
    dark_square: Colour
    safe: Colour
    rejected: Colour
    solution: Colour
    given: Colour
    monochrome: bool = False  # shapes must do the work of colours


LIGHT = Theme(
    background=(255, 255, 255),
    text=(24, 32, 46),
    muted=(88, 98, 120),
    faint=(184, 191, 204),
    card=(244, 246, 249),
    highlight=(255, 234, 168),
    light_square=(244, 239, 229),
    dark_square=(214, 204, 183),
    safe=(12, 122, 72),
    rejected=(200, 42, 42),
    solution=(28, 92, 210),
    given=(40, 44, 58),
)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
