"""The table of scenes. It serves the figure command, scripts and the help."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from queens_render.formats import MOVING, ON_A2, PICTURES, Formats
from queens_render.lazy import Later
from queens_render.options import CLIP, LOCAL_SEARCH, PACE, SEARCH, STYLE, WORDING, Names, names


class Key(NamedTuple):
    """A key that a script gives to one kind of scene, and that is no option."""

    holds: Literal["lines", "file", "anything"]  # lines are text, and may have placeholders
    example: str = ""  # only a key that must be there has one


@dataclass(frozen=True)
class Kind:
    """One kind of scene."""

    builder: Later  # its subclass of Topic
    takes: Names  # its options
    keys: Mapping[str, Key] = field(default_factory=dict)
    runs: bool = False  # it has a pace of its own, and waits for words at a script's moments
    figure: str = ""  # its name in the figure command, if it has one
    formats: Formats = field(default_factory=PICTURES.copy)  # as a figure


EVERY_SCENE = WORDING | names("duration")
OF_A_SEARCH = EVERY_SCENE | SEARCH | names("skip_column_conflicts")
_RUNNING = EVERY_SCENE | PACE - names("fps") | names("panels show_attacks until queens given")

# By the name that a script shows.
KINDS = {
    "text": Kind(
        Later("scenes.text:TextBuilder"),
        EVERY_SCENE | SEARCH | names("until"),
        keys={"lines": Key("lines")},
    ),
    "position": Kind(
        Later("scenes.position:PositionBuilder"),
        EVERY_SCENE | names("queens panels show_attacks show_conflicts pick by_column"),
        keys={"position": Key("anything", example='"a4 c3"')},
    ),
    "search": Kind(
        Later("scenes.search.builder:SearchBuilder"),
        _RUNNING | SEARCH | CLIP | STYLE - names("size") | names("show_mistakes"),
        runs=True,
    ),
    "race": Kind(
        Later("scenes.race.builder:RaceBuilder"),
        _RUNNING | LOCAL_SEARCH | names("methods traces"),
        runs=True,
    ),
    "solutions": Kind(
        Later("scenes.poster:PosterBuilder"),
        OF_A_SEARCH | names("start until unique"),
        figure="poster",
        formats=PICTURES | {".pdf": ON_A2},
    ),
    "symmetry": Kind(
        Later("scenes.symmetry:SymmetryBuilder"),
        OF_A_SEARCH | names("at"),
        figure="symmetry",
        formats=PICTURES | MOVING,
    ),
    "tree": Kind(
        Later("scenes.tree:TreeBuilder"),
        OF_A_SEARCH | names("start until"),
        figure="tree",
    ),
    "diagonals": Kind(
        Later("scenes.diagonals:DiagonalsBuilder"),
        OF_A_SEARCH | names("at"),
        figure="diagonals",
    ),
    "numbers": Kind(
        Later("scenes.chart:ChartBuilder"),
        OF_A_SEARCH | names("until methods"),
    ),
    "image": Kind(
        Later("scenes.image:ImageBuilder"),
        EVERY_SCENE | SEARCH | names("until"),
        keys={"file": Key("file", example='"slides.pdf"'), "page": Key("anything")},
    ),
}

FIGURES = {kind.figure: kind for kind in reversed(KINDS.values()) if kind.figure}
SCENE_OPTIONS = frozenset[str]().union(*(kind.takes for kind in KINDS.values()))
