"""Turns each shot into the patches by which it differs from the last."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from PIL import Image

from queens_render.draw.panels import Panel, Shown, State
from queens_render.draw.sprites import Box, Patch, Size, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import (
    PenNote,
    TextLine,
    add_note,
    join_neighbours,
    lines_on,
    measure_note,
    take_notes,
)

_HUGE = 3840 * 2160  # pixels: past this, a spare backdrop is made only when one is needed


class Compositor(Generic[Shown]):
    """Shows a run of shots on one set of panels, and remembers what each panel last showed."""

    def __init__(self, style: Style, panels: Iterable[Panel[Shown]]) -> None:
        self._panels = list(panels)
        self._style = style
        self._written: list[tuple[PenNote, ...]] = []  # on the backdrop, by each panel
        self._backdrop: Image.Image | None = self._new_backdrop()
        self._states: list[State] = []
        self._bare: dict[Box, Sprite] = {}
        self._bare_by_pixels: dict[tuple[Size, bytes], Sprite] = {}

    def patches(self, shot: Shown) -> list[Patch]:
        """Return the patches from the previous shot to this one; at first, the whole picture."""
        old_states = self._states
        self._states = [panel.state(shot) for panel in self._panels]
        if not old_states:
            whole = self._paint_whole(self._states)
            return [Patch(Box(0, 0, *whole.size), None, Sprite(whole))]
        patches = []
        for old, new in zip(old_states, self._states, strict=True):
            if old is new:
                continue
            # Clear first: a new box may overlap one that is going.
            for box, sprite in old.items():
                if box not in new:
                    patches.append(Patch(box, sprite, self._backdrop_at(box)))
            for box, sprite in new.items():
                before = old.get(box)
                if before is not sprite:
                    patches.append(Patch(box, before or self._backdrop_at(box), sprite))
        return patches

    def lettering(self) -> list[TextLine]:
        """Return the text that is in view after the last patches, panel by panel."""
        size = self._style.size
        boxes = [box for state in self._states for box in state]
        later = boxes
        lines = []
        for written, state in zip(self._written, self._states, strict=True):
            later = later[len(state) :]
            fixed = _uncovered(map(measure_note, written), boxes)
            own = (line for box in state for line in lines_on(state[box].image, box, size))
            found = join_neighbours([*fixed, *_uncovered(own, later)])
            # A sprite's text takes its place among the backdrop's, as a lit line of code does.
            lines += sorted(found, key=lambda line: line.row) if fixed else found
        return lines

    def _new_backdrop(self) -> Image.Image:
        image = self._style.blank(self._style.size)
        self._written = []
        for panel in self._panels:
            panel.backdrop(image)
            self._written.append(take_notes(image))
        return image

    def _paint_whole(self, states: list[State]) -> Image.Image:
        """Return the whole picture: the backdrop with every panel's sprites on it."""
        image = self._backdrop or self._new_backdrop()
        self._backdrop = None if image.width * image.height > _HUGE else image.copy()
        for state in states:
            for box, sprite in state.items():
                if isinstance(sprite.image, Deferred):
                    sprite.image.draw_on(image, box)
                else:
                    image.paste(sprite.image, box[:2])
        return image

    def _backdrop_at(self, box: Box) -> Sprite:
        """Return the bare backdrop under a box, with which to erase a sprite."""
        if box not in self._bare:
            self._backdrop = self._backdrop or self._new_backdrop()
            # Boxes that look alike share a sprite, and so share the writers' caches too.
            crop = self._backdrop.crop(box.corners)
            key = (crop.size, crop.tobytes())
            self._bare[box] = self._bare_by_pixels.setdefault(key, Sprite(crop, is_backdrop=True))
        return self._bare[box]


def _uncovered(lines: Iterable[TextLine], boxes: list[Box]) -> list[TextLine]:
    return [line for line in lines if not line.is_in(boxes)]


class Deferred(Image.Image):
    """An image that has no pixels until they are read, so that a poster is not held twice.

    `draw` fills a box of any image with them, and so can paint straight on the frame.
    """

    def __init__(self, size: Size, draw: Callable[[Image.Image, Box], None]) -> None:
        super().__init__()
        self._mode = "RGB"
        self._size = size
        self._draw = draw
        self._is_loaded = False

    def draw_on(self, image: Image.Image, box: Box) -> None:
        """Paint it in a box of another image, and keep the notes of its text."""
        self._draw(image, box)
        take_notes(self)
        for written in take_notes(image):
            left = written.left - box.x
            baseline = written.baseline - box.y
            row = written.row - box.y
            add_note(self, written._replace(left=left, baseline=baseline, row=row, host=self.size))

    def load(self) -> Any:
        if not self._is_loaded:
            image = Image.new(self.mode, self.size)
            self.draw_on(image, Box(0, 0, *self.size))
            self.im = image.im
            self._is_loaded = True
        return super().load()
