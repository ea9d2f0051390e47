"""`snapshots`: a PNG of each solution, and a sheet of them all."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path

from queens_render.errors import InputError, warn
from queens_render.export.folders import MAX_FILES, check_folder, is_numbered, warn_of_leftovers
from queens_render.export.pictures import FORMATS, PictureFile
from queens_render.export.result import Result, Track, Written, untracked
from queens_render.export.scenery import SNAPSHOT, Scenery, build_scenery, check_look
from queens_render.export.sheets import SheetJob
from queens_render.narration import caption
from queens_render.options import Options
from queens_render.puzzle.moments import Moment
from queens_render.puzzle.position import Position
from queens_render.puzzle.trace import Trace
from queens_render.staging import file_path, staged_file, staged_folder
from queens_render.timeline.clip import solutions_in, survey
from queens_render.timeline.shots import Shot
from queens_render.writers.picture import write_png

_STEM = "solution-"


def snapshots(trace: Trace, target: object, options: Options, track: Track = untracked) -> Result:
    folder = file_path(f"output/solutions-{trace.n}" if target is None else target)
    look, output = options.look, options.output
    check_look(look)
    if folder.suffix.lower() in FORMATS and not str(target).endswith(("/", os.sep)):
        raise InputError(f"{folder} would be a folder. For one file, write --sheet {folder}.")
    check_folder(folder, _STEM)
    sheet_file = _sheet_file(output.sheet, folder) if output.sheet else None
    found = _solutions(trace, options)
    if not found:
        warn("There is no solution to draw, so nothing was written.")
        return Result((Written(folder, frames=0, _unit="picture"),))
    clip = survey(trace, replace(options.span, until=Moment("solution", found[-1].solutions)))
    scenery = build_scenery(clip, look, SNAPSHOT, "snapshot")
    sheet = SheetJob(sheet_file, found, look, output.unique) if sheet_file else None
    with ExitStack() as drafts:
        draft = drafts.enter_context(staged_folder(folder))
        sizes = _write_each(draft, found, scenery, look.title, track)
        total = sum(sizes.values())
        files = [Written(folder, scenery.size, len(found), bytes=total, _unit="picture")]
        if sheet:
            files.append(sheet.write(drafts.enter_context(staged_file(sheet.path)), track))
    warn_of_leftovers(folder, _STEM, sizes)
    return Result(tuple(files))


def _sheet_file(path: Path, folder: Path) -> PictureFile:
    file = PictureFile(path)
    if is_numbered(path.name.lower(), _STEM) and path.parent.resolve() == folder.resolve():
        raise InputError(f"--sheet {path} is the name of a single picture. Choose another.")
    return file


def _solutions(trace: Trace, options: Options) -> list[Position]:
    found = list(islice(solutions_in(trace, options.span, options.output.unique), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(
            f"The solutions pass the limit of {MAX_FILES:,} files in a folder. "
            f"Take a range, such as --until solution:{found[MAX_FILES - 1].solutions}."
        )
    return found


def _write_each(
    folder: Path, found: Sequence[Position], scenery: Scenery, title: str, track: Track
) -> dict[str, int]:
    """Returns the size of each file, by name."""
    compositor, words = scenery.compositor(), scenery.stage.style.words
    digits, sizes = max(2, len(str(found[-1].solutions))), {}
    for position in track(found, len(found), "Solutions"):
        shot = Shot(position, "solution")
        file = folder / f"{_STEM}{position.solutions:0{digits}}.png"
        write_png(file, compositor.picture(shot), title, caption(shot, words))
        sizes[file.name] = file.stat().st_size
    return sizes
