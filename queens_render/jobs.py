"""What each command exports. The command line and the Python functions both call these.

A job takes what the user typed, and refuses whatever would have no effect on its outputs. Then it
hands those outputs, with the scene that they show, to `export`.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from queens_render.draw.sprites import Size
from queens_render.entrants import Entrants, check_entrants, entrants_of, run_race
from queens_render.errors import InputError, Message, option, warn
from queens_render.export import MovieMaker, Output, export, plan, step_limit
from queens_render.files import file_path
from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile
from queens_render.film.scene import Scene, Shot
from queens_render.formats import (
    FILMS,
    MAX_FILES,
    ON_A4,
    PICTURES,
    RACES,
    SOLUTIONS,
    Formats,
    Targets,
    check_place,
    targets_of,
)
from queens_render.options import Options, Typed, taken_by
from queens_render.puzzle.board import Axis
from queens_render.puzzle.events import END, START, UNSOLVED, Moment
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import Trace
from queens_render.reporting import Result, Written
from queens_render.scene_kinds import FIGURES, SCENE_OPTIONS, SCENES, clip_scene
from queens_render.scenes.position import ShownPosition
from queens_render.scenes.sheet import sheet_scene
from queens_render.scenes.steps.view import SearchView
from queens_render.searches import Searches
from queens_render.styles import check_style, style_of
from queens_render.timeline.clip import clip_of
from queens_render.timeline.timeline import Timeline

_SceneMaker = Callable[[Options, OutputProfile], Scene[Any]]

_PNG = PICTURES[".png"]


class PictureResult(NamedTuple):
    """One picture, and the report on its file if it was saved."""

    result: Result
    source: MovieMaker
    options: Options

    def image(self) -> Image.Image:
        movie = plan(Output(Path(), _PNG, self.source), _PNG.profile, self.options)
        return next(movie.pages()).image

    def description(self) -> str:
        """What it shows, in words. It paints nothing."""
        [scene] = self.source(_PNG.profile, self.options.size).scenes
        return scene.camera().contents(next(iter(scene.shots_with_motion()))).description


def movie_maker(direct: _SceneMaker, options: Options, numbers: Sequence[int] = ()) -> MovieMaker:
    """A function that makes a movie of one scene, and caches it for each profile and size."""

    @cache
    def movie(profile: OutputProfile, size: Size | None) -> Movie:
        return Movie([direct(replace(options, size=size), profile)], profile, numbers=numbers)

    return movie


def _outputs(targets: Targets, source: MovieMaker) -> list[Output]:
    return [Output(path, format, source) for path, format in targets.items()]


def render(trace: Trace, names: Sequence[object], typed: Typed) -> Result:
    options = Options(**typed)
    targets = targets_of(names or [f"output/queens-{trace.n}.gif"], FILMS, typed)
    check_style(options)
    limit = step_limit(targets.values(), options)
    direct = partial(SCENES["search"].scene, Searches(trace), limit=limit)
    return export(_outputs(targets, movie_maker(direct, options)), options)


def race(entrants: Entrants | None, names: Sequence[object], typed: Typed) -> Result:
    """Races some named traces or, without any, the searches that the options name."""
    options = Options(**typed)
    searches = Searches()
    if entrants is None:
        entrants = entrants_of(options, searches)
    check_entrants(entrants)
    targets = targets_of(names or [f"output/race-{entrants[0][1].n}.gif"], RACES, typed)
    check_style(options)
    race = run_race(entrants, options, searches, step_limit(targets.values(), options))
    direct = partial(SCENES["race"].scene, searches, race=race)
    return export(_outputs(targets, movie_maker(direct, options)), options)


def _picture(
    direct: _SceneMaker, target: object, typed: Typed, formats: Formats = PICTURES
) -> PictureResult:
    """A scene's picture, which is saved unless the target is None."""
    options = Options(**typed)
    targets = targets_of([] if target is None else [target], formats, typed)
    check_style(options)
    source = movie_maker(direct, options)
    return PictureResult(export(_outputs(targets, source), options), source, options)


def still(trace: Trace, target: object, typed: Typed) -> PictureResult:
    return _picture(partial(SCENES["search"].scene, Searches(trace)), target, typed)


def position(shown: ShownPosition, target: object, typed: Typed) -> PictureResult:
    return _picture(partial(SCENES["position"].scene, Searches(), position=shown), target, typed)


def chart(searches: Searches, target: object, typed: Typed) -> PictureResult:
    return _picture(partial(SCENES["numbers"].scene, searches), target, typed)


def figure(trace: Trace, name: str, target: object, typed: Typed) -> PictureResult:
    show, formats = FIGURES[name]
    if unused := sorted(SCENE_OPTIONS.intersection(typed).difference(taken_by("scenes", show))):
        raise InputError(
            Message(
                "{unused} has no effect on the {name} figure. Leave it out.",
                unused=option(unused[0]),
                name=name,
            )
        )
    return _picture(partial(SCENES[show].scene, Searches(trace)), target, typed, formats)


def snapshots(trace: Trace, target: object, typed: Typed) -> Result:
    """Writes a PNG of each solution into a folder, and any contact sheet of them."""
    options = Options(**typed)
    folder = file_path(f"output/solutions-{trace.n}" if target is None else target)
    check_style(options)
    if folder.suffix.lower() in PICTURES and not str(target).endswith(("/", os.sep)):
        raise InputError(
            Message(
                "{path} would be a folder. For one file, write {option.sheet:{path}}.", path=folder
            )
        )
    check_place(folder, SOLUTIONS, options.inputs)
    sheets = _sheet_targets(options.sheet, folder, typed) if options.sheet else {}
    timeline = Searches(trace).named_timeline(options)
    found = _solutions(timeline, options)
    if not found:
        if (options.start, options.end) == (START, END) and timeline.find(END).is_local:
            warn(Message("Nothing was written. {why}", why=UNSOLVED))
        else:
            warn("There is no solution to draw, so nothing was written.")
        return Result((Written(folder, frames=0, _unit=SOLUTIONS.unit),))
    numbers = [at.solutions for at in found]
    pages = movie_maker(partial(_solution_pages, timeline, found), options, numbers)
    sheet = movie_maker(partial(_sheet, found, timeline.axis), options)
    return export([Output(folder, SOLUTIONS, pages), *_outputs(sheets, sheet)], options)


def _solution_pages(
    timeline: Timeline, found: Sequence[Position], options: Options, profile: OutputProfile
) -> Scene[Any]:
    clip = clip_of(timeline, options.start, Moment("solution", found[-1].solutions))
    shots = [Shot(SearchView(at.step)) for at in found]
    return clip_scene(clip, options, profile, shots)


def _sheet(
    found: Sequence[Position], axis: Axis, options: Options, profile: OutputProfile
) -> Scene[Any]:
    assert options.sheet
    style = style_of(options, found[0].n, axis, profile.defaults)
    return sheet_scene(found, style, profile, options.unique, options.sheet)


def _sheet_targets(path: Path, folder: Path, typed: Typed) -> Targets:
    format = targets_of([path], PICTURES | {".pdf": ON_A4}, typed)[path]
    if SOLUTIONS.is_numbered(path.name.lower()) and path.parent.resolve() == folder.resolve():
        raise InputError(
            Message(
                "{option.sheet:{path}} is the name of a single picture. Choose another.", path=path
            )
        )
    return {path: format._replace(unit="page")}


def _solutions(timeline: Timeline, options: Options) -> list[Position]:
    """The solutions of the clip. More than a folder may hold are refused before they are listed."""
    timeline.check_reach(options.end)
    first = timeline.find(options.start)
    before = first.solutions_before
    enough = (8 if options.unique else 1) * MAX_FILES + 1  # a family has at most 8 members
    last = timeline.reach(bounds(options.end, Moment("solution", before + enough)))
    count = last.solutions - before
    if count > MAX_FILES and options.unique:
        count = timeline.unique(last) - timeline.unique(first)
    if count > MAX_FILES:
        raise InputError(
            Message(
                "The solutions pass the limit of {most:,} files in a folder. "
                "Take a range, such as {option.until:solution:{last}}.",
                most=MAX_FILES,
                last=before + MAX_FILES,
            )
        )
    solutions = timeline.unique_solutions if options.unique else timeline.solutions
    # What was tried on the way is not drawn, and would be most of the memory.
    return [at._replace(tried=()) for at in solutions(options.start, options.end)]
