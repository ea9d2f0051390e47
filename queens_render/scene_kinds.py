"""The table of scenes, which serves scripts and the figure command.

Each row's function turns options into the values that its scene is made of.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from queens_render.draw.picture_file import PictureFile
from queens_render.errors import warn
from queens_render.film.pacing import Pace
from queens_render.film.profile import OutputProfile, Single, Timed
from queens_render.film.scene import Scene
from queens_render.formats import MOVING, ON_A2, PICTURES, Formats
from queens_render.options import Options, taken_by
from queens_render.puzzle.board import Axis
from queens_render.puzzle.events import END, FIRST_SOLUTION
from queens_render.puzzle.local_search import move_table
from queens_render.puzzle.methods import DEFAULT_RIVALS
from queens_render.puzzle.notations import USUAL_N, read_position
from queens_render.scenes.chart import chart_film, chart_picture
from queens_render.scenes.diagonals import diagonals_scene, first_diagonal_attack
from queens_render.scenes.image import image_scene
from queens_render.scenes.local_search.film import direct_local_search
from queens_render.scenes.local_search.stage import LocalSearchStage
from queens_render.scenes.position import POSITION_CARDS, ShownPosition, position_scene
from queens_render.scenes.poster import poster_film, poster_picture
from queens_render.scenes.race.lanes import Race
from queens_render.scenes.race.scene import race_scene
from queens_render.scenes.race.stage import USUAL_PANELS
from queens_render.scenes.search.film import direct_search
from queens_render.scenes.search.stage import SearchStage
from queens_render.scenes.steps.card import Refusal
from queens_render.scenes.steps.scene import ClipScene
from queens_render.scenes.steps.still import still_shot, usual_moment
from queens_render.scenes.steps.view import SearchShot
from queens_render.scenes.symmetry import symmetry_film, symmetry_picture
from queens_render.scenes.text import text_film
from queens_render.scenes.tree import tree_film, tree_picture
from queens_render.searches import Searches
from queens_render.styles import figure_style, style_of, wide_style
from queens_render.timeline.clip import NO_TREE, Clip, Limit
from queens_render.timeline.timeline import Timeline

_POSITION_SIZE = (1080, 1200)
_PORTRAIT = (2480, 3508)

# The cards that only one of a search and a local search has, and why the other lacks them.
_WHY_NO_CARD = {
    "tree": NO_TREE,
    "stack": "a local search is one loop, and makes no recursive calls",
    "arrays": "a local search sets whole boards, and marks no lines",
    "domains": "a local search sets whole boards, and narrows no domains",
    "conflicts": "only a local search has queens that attack each other",
}


def _text(
    searches: Searches, options: Options, profile: Timed, lines: Sequence[str] = ()
) -> Scene[Any]:
    n = searches.named_trace(options).n
    return text_film(lines, figure_style(options, n, Axis.ROW, profile), profile)


def _image(searches: Searches, options: Options, profile: Timed, file: PictureFile) -> Scene[Any]:
    return image_scene(
        file, figure_style(options, searches.named_trace(options).n, Axis.ROW, profile)
    )


def read_shown_position(
    text: object, options: Options, searches: Searches, usual: int = USUAL_N
) -> ShownPosition:
    """Reads and judges a position. Its board has the `usual` size, if nothing else says."""
    axis = options.axis or Axis.ROW
    n, queens = read_position(
        text,
        options.queens,
        notation=options.notation,
        pick=options.pick,
        axis=axis,
        usual=usual,
    )
    verdict = searches.verdict(n, tuple(queens), axis)
    moves = move_table(n, verdict.queens, axis) if options.show_conflicts else None
    return ShownPosition(verdict, moves, axis, is_bare=options.panels == ())


def _position(
    _: Searches, options: Options, profile: OutputProfile, position: ShownPosition
) -> Scene[Any]:
    size = _POSITION_SIZE if isinstance(profile, Single) else profile.defaults.size
    defaults = replace(profile.defaults, panels=("caption",), size=size)
    style = style_of(options, position.verdict.n, Axis.ROW, defaults, POSITION_CARDS)
    return position_scene(position, style)


def _search(
    searches: Searches, options: Options, profile: OutputProfile, limit: Limit | None = None
) -> Scene[Any]:
    timeline = searches.named_timeline(options)
    options = _fit_to_a_mistake(options, timeline)
    if isinstance(profile, Single):
        at = options.at or usual_moment(timeline, options.start, options.end, options.show_mistakes)
        clip, shot = still_shot(timeline, options.start, options.until or at, at)
        return clip_scene(clip, options, profile, [shot])
    clip = searches.clip(timeline, options.start, options.end, limit)
    return clip_scene(clip, options, profile)


def clip_scene(
    clip: Clip, options: Options, profile: OutputProfile, shots: Sequence[SearchShot] = ()
) -> ClipScene:
    """The scene of a search or of a local search: of these shots, or else of its whole clip."""
    defaults = profile.defaults
    kind = LocalSearchStage if clip.final.is_local else SearchStage
    for name in options.asked_panels:
        if name in _WHY_NO_CARD and name not in kind.cards:
            raise Refusal(_WHY_NO_CARD[name]).error(name)
    if "tree" not in kind.cards:
        usual = tuple("conflicts" if name == "tree" else name for name in defaults.panels)
        defaults = replace(defaults, panels=usual)
    style = style_of(options, clip.n, clip.axis, defaults, kind.cards)
    is_story = isinstance(profile, Timed) and not options.speed
    stage = kind(clip, style, options.asked_panels, defaults.sets_text, is_story)
    scene = ClipScene(shots, stage=stage, clip=clip, profile=profile)
    if shots:
        return scene
    if clip.local_run:
        return direct_local_search(scene, clip.local_run, _pace(options))
    return direct_search(scene, _pace(options), options.by_line)


def _fit_to_a_mistake(options: Options, timeline: Timeline) -> Options:
    """Drops the code and stack panels if the clip ends in a mistake, which they cannot show."""
    follows_calls = options.by_line or "stack" in options.asked_panels
    end = options.until or options.at or END
    if not (follows_calls and options.show_mistakes and timeline.find(end).kind == "mistake"):
        return options
    if not options.by_line:  # a still listing suits any trace
        warn("The stack is left out: it cannot follow this trace's mistake.")
        kept = tuple(name for name in options.panels or () if name != "stack")
        return replace(options, panels=kept)
    warn("The code and the stack are left out: our listing cannot make this trace's mistake.")
    panels = options.panels and tuple(p for p in options.panels if p not in ("code", "stack"))
    return replace(options, code=None, panels=panels, notation=options.wording(timeline.n).notation)


def _race(_: Searches, options: Options, profile: OutputProfile, race: Race) -> Scene[Any]:
    style = wide_style(options, race.n, race.axis, profile.defaults, USUAL_PANELS)
    return race_scene(race, style, profile, _pace(options))


def _pace(options: Options) -> Pace:
    return Pace(options.speed, options.duration, options.hold)


def _poster(searches: Searches, options: Options, profile: OutputProfile) -> Scene[Any]:
    timeline = searches.named_timeline(options)
    size = profile.defaults.size if profile.paper else _PORTRAIT
    style = figure_style(options, timeline.n, timeline.axis, profile, size)
    poster = poster_film if isinstance(profile, Timed) else poster_picture
    return poster(timeline, options.start, options.end, style, options.unique)


def _symmetry(searches: Searches, options: Options, profile: OutputProfile) -> Scene[Any]:
    timeline = searches.named_timeline(options)
    style = figure_style(options, timeline.n, timeline.axis, profile)
    at = options.at or FIRST_SOLUTION
    if isinstance(profile, Timed):
        return symmetry_film(timeline, at, style, profile, options.duration)
    return symmetry_picture(timeline, at, style)


def _tree(searches: Searches, options: Options, profile: OutputProfile) -> Scene[Any]:
    timeline = searches.named_timeline(options)
    tree = tree_film if isinstance(profile, Timed) else tree_picture
    return tree(
        timeline,
        options.start,
        options.end,
        figure_style(options, timeline.n, timeline.axis, profile),
    )


def _diagonals(searches: Searches, options: Options, profile: OutputProfile) -> Scene[Any]:
    timeline = searches.named_timeline(options)
    style = figure_style(
        replace(options, notation=options.notation or "zero"), timeline.n, timeline.axis, profile
    )
    at = timeline.find(options.at) if options.at else first_diagonal_attack(timeline)
    return diagonals_scene(at, style, may_grow=isinstance(profile, Single) and not options.size)


def _chart(searches: Searches, options: Options, profile: OutputProfile) -> Scene[Any]:
    clip = searches.clip(searches.named_timeline(options), options.start, options.end, None)
    final = clip.final
    by_column = clip.axis is Axis.COLUMN
    rivals = {
        method: searches.timeline(
            searches.search(clip.n, method, final.given, by_column), final.skips
        )
        for method in (DEFAULT_RIVALS if options.methods is None else options.methods)
    }
    chart = chart_film if isinstance(profile, Timed) else chart_picture
    return chart(clip, options.end, rivals, figure_style(options, clip.n, clip.axis, profile))


class SceneKind(NamedTuple):
    """One row of the table."""

    scene: Callable[..., Scene[Any]]  # of searches, options, a profile and its own content
    keys: Sequence[str] = ()  # of a script, that only this kind has and that are no options
    runs: bool = False  # it plays at its own pace, and a script may pause it to speak


# By name, as in a script's `show = "tree"`.
SCENES: Mapping[str, SceneKind] = {
    "text": SceneKind(_text, keys=["lines"]),
    "position": SceneKind(_position, keys=["position"]),
    "search": SceneKind(_search, runs=True),
    "race": SceneKind(_race, runs=True),
    "solutions": SceneKind(_poster),
    "symmetry": SceneKind(_symmetry),
    "tree": SceneKind(_tree),
    "diagonals": SceneKind(_diagonals),
    "numbers": SceneKind(_chart),
    "image": SceneKind(_image, keys=["file", "page"]),
}
SCENE_OPTIONS = frozenset(option for name in SCENES for option in taken_by("scenes", name))

# What the figure command draws: the name of the scene, and the formats on offer.
FIGURES: Mapping[str, tuple[str, Formats]] = {
    "diagonals": ("diagonals", PICTURES),
    "tree": ("tree", PICTURES),
    "symmetry": ("symmetry", PICTURES | MOVING),
    "poster": ("solutions", PICTURES | {".pdf": ON_A2}),
}
