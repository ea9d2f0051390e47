"""The table of scenes, which serves scripts, the figure command and the help.

A row imports its builder only when it is used, so that the help loads no drawing library.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from queens_render.formats import MOVING, ON_A2, PICTURES, Formats
from queens_render.options import Options, taken_by

if TYPE_CHECKING:
    from queens_render.scenes.builder import SceneBuilder
    from queens_render.timeline.searches import Searches

    Loader = Callable[[], type[SceneBuilder]]


class Key(NamedTuple):
    """A key of a script that only one kind of scene has, and that is no option."""

    holds: Literal["lines", "file", "anything"]  # lines are text, and may have placeholders
    example: str = ""  # only a key that must be there has one


@dataclass(frozen=True)
class SceneKind:
    """One row of the table."""

    name: str  # as in a script's `show = "tree"`
    load: Loader
    keys: Mapping[str, Key] = field(default_factory=dict)
    runs: bool = False  # it plays at its own pace, and a script may pause it to speak
    figure: str = ""  # its name in the figure command, if it has one
    formats: Formats = field(default_factory=PICTURES.copy)  # as a figure

    @property
    def takes(self) -> frozenset[str]:
        """The options whose declarations name it."""
        return frozenset(taken_by("scenes", self.name))

    def make_builder(
        self, options: Options, searches: Searches, keys: Mapping[str, Any] | None = None
    ) -> SceneBuilder:
        return self.load()(options, searches, keys or {})


KINDS: dict[str, SceneKind] = {}


def _scene(name: str, **row: Any) -> Callable[[Loader], Loader]:
    """Adds a row. It decorates the function that imports the row's builder."""

    def add(load: Loader) -> Loader:
        KINDS[name] = SceneKind(name, load, **row)
        return load

    return add


@_scene("text", keys={"lines": Key("lines")})
def _text() -> type[SceneBuilder]:
    from queens_render.scenes.text import TextBuilder

    return TextBuilder


@_scene("position", keys={"position": Key("anything", example='"a4 c3"')})
def _position() -> type[SceneBuilder]:
    from queens_render.scenes.position import PositionBuilder

    return PositionBuilder


@_scene("search", runs=True)
def _search() -> type[SceneBuilder]:
    from queens_render.scenes.search.builder import SearchBuilder

    return SearchBuilder


@_scene("race", runs=True)
def _race() -> type[SceneBuilder]:
    from queens_render.scenes.race.builder import RaceBuilder

    return RaceBuilder


@_scene("solutions", figure="poster", formats=PICTURES | {".pdf": ON_A2})
def _solutions() -> type[SceneBuilder]:
    from queens_render.scenes.poster import PosterBuilder

    return PosterBuilder


@_scene("symmetry", figure="symmetry", formats=PICTURES | MOVING)
def _symmetry() -> type[SceneBuilder]:
    from queens_render.scenes.symmetry import SymmetryBuilder

    return SymmetryBuilder


@_scene("tree", figure="tree")
def _tree() -> type[SceneBuilder]:
    from queens_render.scenes.tree import TreeBuilder

    return TreeBuilder


@_scene("diagonals", figure="diagonals")
def _diagonals() -> type[SceneBuilder]:
    from queens_render.scenes.diagonals import DiagonalsBuilder

    return DiagonalsBuilder


@_scene("numbers")
def _numbers() -> type[SceneBuilder]:
    from queens_render.scenes.chart import ChartBuilder

    return ChartBuilder


@_scene("image", keys={"file": Key("file", example='"slides.pdf"'), "page": Key("anything")})
def _image() -> type[SceneBuilder]:
    from queens_render.scenes.image import ImageBuilder

    return ImageBuilder


FIGURES = {kind.figure: kind for kind in reversed(KINDS.values()) if kind.figure}
SCENE_OPTIONS = frozenset(name for kind in KINDS.values() for name in kind.takes)
