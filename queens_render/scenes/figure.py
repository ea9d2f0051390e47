"""What the figure scenes share: a page with a title, a caption and drawings between them.

A new kind of figure is a `Drawing`, and a function that hands it to `figure_scene`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from PIL import Image

from queens_render.draw.panels import Caption, PageLayout, Panel, State
from queens_render.draw.parts import Figure, Parts, Text
from queens_render.draw.sprites import Box, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT
from queens_render.film.scene import PageStage, Scene, Shot

Shown = TypeVar("Shown")
Subject = TypeVar("Subject")


def page_area(style: Style) -> Box:
    """The room that a style's title and caption leave."""
    return PageLayout(style, LEFT).area


def with_caption(style: Style) -> Style:
    return replace(style, panels=("caption",))


class Drawing(ABC, Generic[Shown]):
    """A picture that is painted whole, and that fills a box: by default, the page's area.

    `Shown` is all that the picture depends on, such as how many of its items have appeared.
    """

    def __init__(self, style: Style, box: Box | None = None) -> None:
        self.style = style
        self.box = box or page_area(style)
        self.theme = style.theme
        self.words = style.words

    def shown_in(self, shot: Shot[Any]) -> Shown:
        """What it shows of a shot. It is painted again only when this changes."""
        return cast(Shown, shot.subject)

    @abstractmethod
    def paint(self, shown: Shown) -> Image.Image:
        """An image of the size of its box."""

    def describe(self, shown: Shown) -> str:
        """The picture in words, for alt text."""
        return ""

    def parts(self, shown: Shown) -> Parts:
        """Where on the page the things that can be pointed at are."""
        return {}

    def names(self, shown: Shown) -> Mapping[str, str]:
        """What a description calls those parts."""
        return {}

    def figures(self, shown: Shown) -> Sequence[Figure]:
        """The boxes that a slide keeps as pictures, each with its description."""
        return [Figure(self.box, self.describe(shown))]

    def texts(self, shown: Shown) -> Sequence[Text]:
        """The words that a slide may set as text of its own."""
        return ()


class DrawingPanel(Panel[Shot[Any]]):
    """Shows a drawing, and keeps its latest image."""

    def __init__(self, drawing: Drawing[Any]) -> None:
        super().__init__(drawing.style, drawing.box)
        self._drawing = drawing
        self._state = lru_cache(1)(lambda shown: {drawing.box: Sprite(drawing.paint(shown))})

    def state(self, shot: Shot[Any]) -> State:
        return self._state(self._drawing.shown_in(shot))

    def parts(self, shot: Shot[Any]) -> Parts:
        return self._drawing.parts(self._drawing.shown_in(shot))

    def figures(self, shot: Shot[Any]) -> Sequence[Figure]:
        return self._drawing.figures(self._drawing.shown_in(shot))

    def texts(self, shot: Shot[Any]) -> Sequence[Text]:
        return self._drawing.texts(self._drawing.shown_in(shot))


class FigureStage(PageStage[Subject]):
    """A page of drawings, which all have the same style."""

    def __init__(self, drawings: Sequence[Drawing[Any]], caption_align: float = LEFT) -> None:
        super().__init__(drawings[0].style, caption_align)
        self.drawings = drawings

    def own_panels(self) -> list[Panel[Shot[Subject]]]:
        return [DrawingPanel(drawing) for drawing in self.drawings]

    def names(self, shot: Shot[Subject]) -> dict[str, str]:
        names: dict[str, str] = {}
        for drawing in self.drawings:
            names.update(drawing.names(drawing.shown_in(shot)))
        return names


def figure_scene(
    drawings: Sequence[Drawing[Any]],
    subjects: Iterable[Subject],
    caption: str,
    caption_align: float = LEFT,
) -> Scene[Subject]:
    """A scene with a shot for each subject, all under one caption."""
    shots = [Shot(subject, caption=Caption(caption)) for subject in subjects]
    return Scene(shots, FigureStage(drawings, caption_align))
