"""What the figure scenes share: a page with a title, a caption and panels between them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from queens_render.draw.panels import Caption, PageLayout, Panel
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT
from queens_render.film.scene import PageStage, Scene, Shot, Subject


def page_area(style: Style) -> Box:
    """The room that a style's title and caption leave."""
    return PageLayout(style, LEFT).area


def with_caption(style: Style) -> Style:
    return replace(style, panels=("caption",))


def figure_scene(
    panels: Sequence[Panel[Shot[Subject]]],
    subjects: Iterable[Subject],
    caption: str,
    caption_align: float = LEFT,
) -> Scene[Subject]:
    """A scene with a shot for each subject, all under one caption."""
    shots = [Shot(subject, caption=Caption(caption)) for subject in subjects]
    return Scene(shots, PageStage(panels[0].style, panels, caption_align))
