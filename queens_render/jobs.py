"""What each command exports. The command line and the Python functions both call these.

A job picks a builder of scenes and the formats on offer, and hands them to `export`.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from queens_render.errors import InputError, Message, option, warn
from queens_render.export import Output, export, plan, step_limit
from queens_render.files import file_path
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
from queens_render.options import Options
from queens_render.puzzle.events import UNSOLVED, Moment
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import Trace, is_local
from queens_render.reporting import Result, Written
from queens_render.scenes import FIGURES, KINDS, SCENE_OPTIONS
from queens_render.scenes.builder import SceneBuilder, check_style
from queens_render.timeline.searches import Searches
from queens_render.timeline.timeline import Timeline


class Picture(NamedTuple):
    """One picture, and the report on its file if it was saved."""

    result: Result
    builder: SceneBuilder

    def image(self) -> Image.Image:
        png = Output(Path(), PICTURES[".png"], self.builder)
        movie = plan(png, png.format.profile, self.builder.options)
        return next(movie.pictures())[0]


def render(trace: Trace, names: Sequence[object], options: Options) -> Result:
    builder = KINDS["search"].make_builder(options, Searches(trace))
    return _export_film(builder, names or [f"output/queens-{trace.n}.gif"], FILMS)


def race(
    entrants: Sequence[tuple[str, Trace]] | None, names: Sequence[object], options: Options
) -> Result:
    """Races some named traces or, without any, the searches that the options name."""
    builder = KINDS["race"].make_builder(options, Searches(), {"entrants": entrants})
    default = f"output/race-{builder.n}.gif"
    return _export_film(builder, names or [default], RACES)


def _export_film(builder: SceneBuilder, names: Sequence[object], formats: Formats) -> Result:
    options = builder.options
    targets = targets_of(names, formats, options)
    check_style(options)
    builder = replace(builder, limit=step_limit(targets.values(), options))
    return export(_outputs(targets, builder), options)


def _outputs(targets: Targets, builder: SceneBuilder) -> list[Output]:
    return [Output(path, format, builder) for path, format in targets.items()]


def picture(builder: SceneBuilder, target: object, formats: Formats = PICTURES) -> Picture:
    """A builder's picture, which is saved unless the target is None."""
    options = builder.options
    targets = targets_of([] if target is None else [target], formats, options)
    check_style(options)
    return Picture(export(_outputs(targets, builder), options), builder)


def still(trace: Trace, target: object, options: Options) -> Picture:
    return picture(KINDS["search"].make_builder(options, Searches(trace)), target)


def position(queens: object, target: object, options: Options) -> Picture:
    return picture(
        KINDS["position"].make_builder(options, Searches(), {"position": queens}), target
    )


def figure(trace: Trace, name: str, target: object, options: Options) -> Picture:
    kind = FIGURES[name]
    if unused := sorted(options.named & SCENE_OPTIONS - kind.takes):
        raise InputError(
            Message(
                "{unused} has no effect on the {name} figure. Leave it out.",
                unused=option(unused[0]),
                name=name,
            )
        )
    return picture(kind.make_builder(options, Searches(trace)), target, kind.formats)


def snapshots(trace: Trace, target: object, options: Options) -> Result:
    """Writes a PNG of each solution into a folder, and any contact sheet of them."""
    from queens_render.scenes.sheet import SheetBuilder
    from queens_render.scenes.snapshots import SnapshotsBuilder

    folder = file_path(f"output/solutions-{trace.n}" if target is None else target)
    check_style(options)
    if folder.suffix.lower() in PICTURES and not str(target).endswith(("/", os.sep)):
        raise InputError(
            Message(
                "{path} would be a folder. For one file, write {option.sheet:{path}}.", path=folder
            )
        )
    check_place(folder, SOLUTIONS, options.inputs)
    sheets = _sheet_targets(options.sheet, folder, options) if options.sheet else {}
    searches = Searches(trace)
    found = _solutions(searches.named_timeline(options), options)
    if not found:
        if is_local(trace) and not options.named & {"start", "until"}:
            warn(Message("Nothing was written. {why}", why=UNSOLVED))
        else:
            warn("There is no solution to draw, so nothing was written.")
        return Result((Written(folder, frames=0, _unit=SOLUTIONS.unit),))
    pictures = Output(folder, SOLUTIONS, SnapshotsBuilder(options, searches, {"found": found}))
    sheet = SheetBuilder(options, searches, {"found": found})
    return export([pictures, *_outputs(sheets, sheet)], options)


def _sheet_targets(path: Path, folder: Path, options: Options) -> Targets:
    format = targets_of([path], PICTURES | {".pdf": ON_A4}, options)[path]
    if SOLUTIONS.is_numbered(path.name.lower()) and path.parent.resolve() == folder.resolve():
        raise InputError(
            Message(
                "{option.sheet:{path}} is the name of a single picture. Choose another.", path=path
            )
        )
    return {path: format._replace(unit="page")}


def _solutions(timeline: Timeline, options: Options) -> list[Position]:
    """The solutions of the clip. More than a folder may hold are refused before they are listed."""
    timeline.check_reach(options.until)
    first = timeline.find(options.start)
    before = first.solutions_before
    enough = (8 if options.unique else 1) * MAX_FILES + 1  # a family has at most 8 members
    last = timeline.reach(bounds(options.until, Moment("solution", before + enough)))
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
    return [at._replace(tried=()) for at in solutions(options.start, options.until)]
