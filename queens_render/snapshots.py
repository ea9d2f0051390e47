"""`snapshots`: a PNG of each solution, and a sheet of them all."""

import os
from pathlib import Path

from queens_render.errors import InputError, Message, warn
from queens_render.export import Output, publish
from queens_render.files import file_path
from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile
from queens_render.film.scene import Shot
from queens_render.formats import MAX_FILES, ON_A4, PICTURES, SOLUTIONS, Format
from queens_render.options import Options
from queens_render.puzzle.events import UNSOLVED, Moment
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import Trace, is_local
from queens_render.reporting import Result, Written
from queens_render.scenes.builder import check_style
from queens_render.scenes.search.builder import SearchBuilder
from queens_render.scenes.search.view import SearchView
from queens_render.scenes.sheet import SheetBuilder
from queens_render.targets import check_place, targets_of
from queens_render.timeline.clip import clip_of
from queens_render.timeline.searches import Searches
from queens_render.timeline.timeline import Timeline
from queens_render.writers.images import is_numbered


def snapshots(trace: Trace, target: object, options: Options) -> Result:
    folder = file_path(f"output/solutions-{trace.n}" if target is None else target)
    check_style(options)
    if folder.suffix.lower() in PICTURES and not str(target).endswith(("/", os.sep)):
        raise InputError(
            Message(
                "{path} would be a folder. For one file, write {option.sheet:{path}}.", path=folder
            )
        )
    check_place(folder, SOLUTIONS, options.inputs)
    sheets = _sheet_targets(folder, options)
    search = SearchBuilder(options, Searches(trace))
    found = _solutions(search.timeline, options)
    if not found:
        if is_local(trace) and not options.named & {"start", "until"}:
            warn(Message("Nothing was written. {why}", why=UNSOLVED))
        else:
            warn("There is no solution to draw, so nothing was written.")
        return Result((Written(folder, frames=0, _unit=SOLUTIONS.unit),))
    clip = clip_of(search.timeline, options.start, Moment("solution", found[-1].solutions))

    def pictures(profile: OutputProfile) -> Movie:
        scene = search.showing(
            [Shot(SearchView(position.step)) for position in found], clip, profile
        )
        return Movie([scene], profile, numbers=[position.solutions for position in found])

    sheet = SheetBuilder(options, search.searches, {"found": found})
    outputs = [Output(path, format, sheet.movie) for path, format in sheets.items()]
    return publish([Output(folder, SOLUTIONS, pictures), *outputs], options)


def _sheet_targets(folder: Path, options: Options) -> dict[Path, Format]:
    if not (path := options.sheet):
        return {}
    format = targets_of([path], PICTURES | {".pdf": ON_A4}, options)[path]
    if is_numbered(path.name.lower(), SOLUTIONS.stem) and path.parent.resolve() == folder.resolve():
        raise InputError(
            Message(
                "{option.sheet:{path}} is the name of a single picture. Choose another.", path=path
            )
        )
    return {path: format._replace(unit="page", length=SOLUTIONS.length)}


def _solutions(timeline: Timeline, options: Options) -> list[Position]:
    timeline.check_reach(options.until)
    first = timeline.find(options.start)
    each = 8 if options.unique else 1
    before = first.solutions_before
    last = timeline.reach(bounds(options.until, Moment("solution", before + each * MAX_FILES + 1)))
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
