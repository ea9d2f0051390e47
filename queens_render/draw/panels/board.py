"""The board of a search."""

from PIL import Image

from queens_render.draw.diagram import Diagram
from queens_render.draw.look import Look
from queens_render.draw.markup import cells_of, is_solved, shown_position
from queens_render.draw.panels.base import Panel, View
from queens_render.draw.square import Contents
from queens_render.frames import Blend, Box
from queens_render.timeline.clip import Clip
from queens_render.timeline.shots import Shot


class BoardPanel(Panel):
    def __init__(self, look: Look, clip: Clip, box: Box) -> None:
        super().__init__(look, box)
        self._clip, self._diagram = clip, Diagram(look, box)
        self._shows_attacks = look.shows_attacks or clip.final.prunes

    def backdrop(self, image: Image.Image) -> None:
        self._diagram.backdrop(image)

    def view(self, shot: Shot) -> View:
        clip, position, diagram = self._clip, shown_position(self._clip, shot), self._diagram
        is_result = shot.show == "exhibit" or (shot.show == "close" and shot.caption is None)
        if is_result and shot.step == clip.last and (missed := clip.marking.example):
            return diagram.view(dict.fromkeys(enumerate(missed), Contents("solution_outline")))
        cells = cells_of(position, shot, self._shows_attacks, diagram.blame)
        return diagram.view(cells, is_solved(position, shot))

    def blends(self) -> list[Blend]:
        return self._diagram.blends(bool(self._clip.final.given))
