"""`figure`: a still figure for a page. One of them also moves."""

from collections.abc import Callable
from typing import NamedTuple

from queens_render.errors import InputError, choose
from queens_render.medium import Medium
from queens_render.options import Options, flag
from queens_render.publish.picture import Picture, publish_picture
from queens_render.publish.targets import Formats
from queens_render.puzzle.trace import Trace
from queens_render.scenes.poster import poster_scene
from queens_render.scenes.scene import Scene
from queens_render.scenes.symmetry import symmetry_scene
from queens_render.scenes.tree import tree_scene
from queens_render.timeline import timeline_of
from queens_render.timeline.timeline import Timeline
from queens_render.writers.formats import MOVING, ON_A2, PICTURES
from queens_render.writers.movie import Movie


class Figure(NamedTuple):
    scene: Callable[[Timeline, Options, Medium], Scene]
    formats: Formats
    ignores: frozenset[str]


FIGURES = {
    "tree": Figure(tree_scene, PICTURES, frozenset({"at", "unique"})),
    "symmetry": Figure(symmetry_scene, PICTURES | MOVING, frozenset({"start", "until", "unique"})),
    "poster": Figure(poster_scene, PICTURES | {".pdf": ON_A2}, frozenset({"at"})),
}


def kind_of(kind: object) -> str:
    return choose(kind, FIGURES, "figure")


def figure(trace: Trace, kind: str, target: object, options: Options) -> Picture:
    scene, formats, ignores = FIGURES[kind]
    if idle := sorted(options.named & ignores):
        raise InputError(f"{flag(idle[0])} has no effect on the {kind} figure. Leave it out.")
    timeline = timeline_of(trace, options.skip_column_conflicts)
    return publish_picture(
        target, lambda medium: Movie([scene(timeline, options, medium)], medium), options, formats
    )
