"""`snapshots`: a PNG of each solution."""

from dataclasses import replace
from itertools import islice

from queens_render import values
from queens_render.errors import InputError, warn
from queens_render.export.folders import MAX_FILES, warn_of_leftovers
from queens_render.export.result import Result, Track, Written, untracked
from queens_render.export.scenery import SNAPSHOT, build_scenery, check_look
from queens_render.narration import caption
from queens_render.options import Options
from queens_render.puzzle.moments import Moment
from queens_render.puzzle.position import Position
from queens_render.puzzle.trace import Trace
from queens_render.staging import check_target, staged_folder
from queens_render.timeline.clip import solutions_in, survey
from queens_render.timeline.shots import Shot
from queens_render.writers.picture import write_png

_STEM = "solution-"


def snapshots(trace: Trace, target: object, options: Options, track: Track = untracked) -> Result:
    folder = values.path(f"output/solutions-{trace.n}" if target is None else target)
    check_look(options.look)
    check_target(folder, folder=True)
    found = _solutions(trace, options)
    if not found:
        warn("There is no solution to draw, so nothing was written.")
        return Result((Written(folder, frames=0, _unit="picture"),))
    last = found[-1]
    clip = survey(trace, replace(options.span, until=Moment("solution", last.solutions)))
    scenery = build_scenery(clip, options.look, SNAPSHOT, "snapshot")
    compositor, digits = scenery.compositor(), max(2, len(str(last.solutions)))
    sizes = {}
    with staged_folder(folder) as draft:
        for position in track(found, len(found), folder.name):
            shot, file = (
                Shot(position, "solution"),
                draft / f"{_STEM}{position.solutions:0{digits}}.png",
            )
            write_png(
                file,
                compositor.picture(shot),
                options.look.title,
                caption(shot, scenery.stage.style.words),
            )
            sizes[file.name] = file.stat().st_size
    warn_of_leftovers(folder, _STEM, sizes)
    written = Written(folder, scenery.size, len(found), bytes=sum(sizes.values()), _unit="picture")
    return Result((written,))


def _solutions(trace: Trace, options: Options) -> list[Position]:
    found = list(islice(solutions_in(trace, options.span), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(
            f"The solutions pass the limit of {MAX_FILES:,} files in a folder. "
            f"Take a range, such as --until solution:{found[MAX_FILES - 1].solutions}."
        )
    return found
