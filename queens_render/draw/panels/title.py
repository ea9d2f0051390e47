"""The user's title. A long one shrinks, then wraps."""

from PIL import Image

from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.stage import Style
from queens_render.draw.text import CENTRE, largest_size, line_height
from queens_render.frames import Box
from queens_render.timeline.shots import Shot

_LARGEST, _WRAPS_BELOW = 56, 40


def _flow(style: Style, width: int) -> tuple[list[str], int]:
    pen = style.pen("bold")

    def fits(size: int) -> bool:
        most_lines = 1 if size > style.text(_WRAPS_BELOW) else 2
        return len(pen.wrap(style.title, width, size)) <= most_lines

    size = largest_size(style.smallest, style.text(_LARGEST), fits)
    return pen.wrap(style.title, width, size), size


def height_needed(style: Style, width: int) -> int:
    lines, size = _flow(style, width)
    return len(lines) * line_height(size) if style.title else 0


def write_title(image: Image.Image, style: Style, box: Box) -> None:
    lines, size = _flow(style, box.width)
    style.pen("bold").write_lines(image, lines, box, size, style.theme.text, CENTRE)


class TitlePanel(Panel):
    def backdrop(self, image: Image.Image) -> None:
        write_title(image, self.style, self.box)

    def view(self, shot: Shot) -> View:
        return {}

    def blends(self) -> list[Blend]:
        return [(self.theme.text, self.theme.background)]
