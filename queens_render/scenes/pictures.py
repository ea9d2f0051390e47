"""A scene of whole pictures, such as the pages of a sheet."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PIL import Image

from queens_render.draw.compositor import Compositor
from queens_render.draw.look import Look
from queens_render.draw.panels.base import Panel
from queens_render.draw.panels.picture import PicturePanel
from queens_render.frames import Box
from queens_render.medium import Medium, Size
from queens_render.scenes.scene import Scene
from queens_render.timeline.shots import Shot


def spoken(shot: Shot) -> tuple[str, str]:
    return shot.sign, shot.caption or ""


class PanelScene(Scene):
    def __init__(
        self, look: Look, medium: Medium, shots: Sequence[Shot], panels: Sequence[Panel]
    ) -> None:
        super().__init__(medium, shots)
        self._look, self._panels = look, panels

    @cached_property
    def _compositor(self) -> Compositor:
        return Compositor(self._look, self._panels)

    @property
    def size(self) -> Size:
        return self._look.size

    def compositor(self, shot: Shot) -> Compositor:
        return self._compositor


def pictures_scene(
    look: Look, medium: Medium, captions: Sequence[str], paint: Callable[[int], Image.Image]
) -> Scene:
    shots = [Shot(index, caption=caption) for index, caption in enumerate(captions)]
    panel = PicturePanel(look, Box(0, 0, *look.size), lambda shot: paint(shot.step))
    return PanelScene(look, medium, shots, [panel])
