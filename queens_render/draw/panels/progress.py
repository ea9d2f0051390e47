"""The thin line along the bottom: how many of the clip's steps have passed."""

from functools import lru_cache

from PIL import Image

from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.stage import Stage
from queens_render.frames import Box, Sprite
from queens_render.timeline.shots import Shot


class ProgressPanel(Panel):
    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        self._view = lru_cache(maxsize=1)(self._paint)

    def backdrop(self, image: Image.Image) -> None:
        image.paste(self.theme.faint, self.box.corners)

    def view(self, shot: Shot) -> View:
        return self._view(round(shot.progress * self.box.width))

    def _paint(self, done: int) -> View:
        image = self.style.blank(self.box.size, self.theme.faint)
        image.paste(self.theme.muted, (0, 0, done, self.box.height))
        return {self.box: Sprite(image)}

    def blends(self) -> list[Blend]:
        return [(self.theme.muted, self.theme.muted), (self.theme.faint, self.theme.faint)]
