"""Turns each shot into the patches by which it differs from the last."""

from collections.abc import Mapping

from PIL import Image

from queens_render.draw.layout import Layout
from queens_render.draw.panels import PANELS
from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.panels.board import BoardPanel
from queens_render.draw.panels.progress import ProgressPanel
from queens_render.draw.panels.status import StatusPanel
from queens_render.draw.panels.title import TitlePanel
from queens_render.draw.stage import Stage
from queens_render.frames import Box, Patch, Size, Sprite
from queens_render.timeline.shots import Shot


class Compositor:
    def __init__(self, stage: Stage, layout: Layout) -> None:
        kinds: Mapping[str, type[Panel]] = {"board": BoardPanel, "title": TitlePanel, **PANELS}
        self._panels = [kinds[name](stage, box) for name, box in layout.panels.items()]
        self._panels.append(StatusPanel(stage, layout.status, "caption" in layout.panels))
        if stage.subject.medium == "film":
            self._panels.append(ProgressPanel(stage, layout.progress))
        self._backdrop = stage.style.blank(stage.style.size)
        for panel in self._panels:
            panel.backdrop(self._backdrop)
        self._views: list[View] = []
        self._bare: dict[Box, Sprite] = {}
        self._bare_by_pixels: dict[tuple[Size, bytes], Sprite] = {}

    def blends(self) -> list[Blend]:
        return list(dict.fromkeys(blend for panel in self._panels for blend in panel.blends()))

    def picture(self, shot: Shot) -> Image.Image:
        """A whole picture, painted afresh."""
        return self._painted([panel.view(shot) for panel in self._panels])

    def patches(self, shot: Shot) -> list[Patch]:
        """What turns the previous shot into this one. The first call gives the whole picture."""
        old_views, self._views = self._views, [panel.view(shot) for panel in self._panels]
        if not old_views:
            whole = self._painted(self._views)
            return [Patch(Box(0, 0, *whole.size), None, Sprite(whole))]
        patches = []
        for old, new in zip(old_views, self._views, strict=True):
            if old is new:
                continue
            # Clear first: a new box may overlap one that is going.
            for box, sprite in old.items():
                if box not in new:
                    patches.append(Patch(box, sprite, self._backdrop_at(box)))
            for box, sprite in new.items():
                if (before := old.get(box)) is not sprite:
                    patches.append(Patch(box, before or self._backdrop_at(box), sprite))
        return patches

    def _painted(self, views: list[View]) -> Image.Image:
        image = self._backdrop.copy()
        for view in views:
            for box, sprite in view.items():
                image.paste(sprite.image, box[:2])
        return image

    def _backdrop_at(self, box: Box) -> Sprite:
        if box not in self._bare:
            # Boxes that look alike share a sprite, and so share the writers' caches too.
            crop = self._backdrop.crop(box.corners)
            key = (crop.size, crop.tobytes())
            self._bare[box] = self._bare_by_pixels.setdefault(key, Sprite(crop, is_backdrop=True))
        return self._bare[box]
