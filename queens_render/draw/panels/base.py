"""What every panel is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from PIL import Image

from queens_render.draw.stage import Stage
from queens_render.frames import Box, Colour, Sprite
from queens_render.timeline.shots import Shot

View = Mapping[Box, Sprite]
Blend = tuple[Colour, Colour]


class Panel(ABC):
    """A part of the picture: a fixed backdrop, and for each shot the sprites that lie on it.

    The boxes of one view never overlap. Views are compared by the identity of their sprites, so a
    panel caches them, and only what differs is painted again.
    """

    def __init__(self, stage: Stage, box: Box) -> None:
        self.style, self.subject, self.box = stage.style, stage.subject, box
        self.theme, self.words = stage.style.theme, stage.style.words

    def backdrop(self, image: Image.Image) -> None:  # noqa: B027 (not every panel has one)
        """Paint what never changes."""

    @abstractmethod
    def view(self, shot: Shot) -> View: ...

    @abstractmethod
    def blends(self) -> list[Blend]:
        """Each ink with the ground it lies on, from which a GIF's palette is built."""
