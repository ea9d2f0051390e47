"""The small print: what is skipped, and the step number or the word for fast-forward."""

from functools import lru_cache

from PIL import Image

from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.stage import Stage
from queens_render.draw.text import RIGHT
from queens_render.frames import Box, Sprite
from queens_render.timeline.shots import Shot

SIZE = 26


class StatusPanel(Panel):
    def __init__(self, stage: Stage, box: Box, captioned: bool) -> None:
        super().__init__(stage, box)
        self._captioned = captioned
        self._note = box._replace(width=box.width * 3 // 5)
        self._corner = box.after(self._note.width)
        self._view = lru_cache(maxsize=2)(self._paint)

    def backdrop(self, image: Image.Image) -> None:
        if self.subject.skips_column_conflicts:
            note, size = self.words.say("skipped"), self.style.text(SIZE)
            self.style.pen().write(image, note, self._note, size, self.theme.muted)

    def view(self, shot: Shot) -> View:
        if shot.fast and not self._captioned:
            return self._view(self.words.say("fast"))
        if self.subject.medium == "steps" and shot.scene not in ("opening", "close"):
            return self._view(self.words.say("step", number=self.words.number(shot.position.step)))
        return {}

    def _paint(self, text: str) -> View:
        image = self.style.blank(self._corner.size)
        box = Box(0, 0, *image.size)
        self.style.pen("bold").write(
            image, text, box, self.style.text(SIZE), self.theme.muted, RIGHT
        )
        return {self._corner: Sprite(image)}

    def blends(self) -> list[Blend]:
        return [(self.theme.muted, self.theme.background)]
