"""Draws what is wrong with each output that fails."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from unicodedata import normalize

from queens_render.draw.panels import Caption
from queens_render.export import Output, plan
from queens_render.files import Recorded, StagedFiles, files_of, read_record
from queens_render.film.profile import OutputProfile
from queens_render.film.scene import Scene, Shot
from queens_render.formats import PICTURES
from queens_render.grading.report import printable
from queens_render.grading.verdicts import Grade
from queens_render.jobs import movie_maker
from queens_render.options import Options
from queens_render.puzzle.board import Square, clashes
from queens_render.reporting import Written
from queens_render.scene_kinds import SCENES
from queens_render.scenes.position import ShownPosition
from queens_render.searches import Searches
from queens_render.styles import check_style
from queens_render.timeline.verdict import Verdict

_SERIES = "faults"
_PNG = PICTURES[".png"]
_LONGEST_NAME = 200  # bytes, which is what file systems count
_NAME_IN_TITLE = 60  # characters
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')


def _fault_scene(
    n: int, queens: Iterable[tuple[int, int]], fault: str, options: Options, profile: OutputProfile
) -> Scene[Any]:
    """A board beside a red cross, and its fault in words."""
    squares = {Square(*queen) for queen in queens}
    on_board = sorted(square for square in squares if min(square) >= 0 and max(square) < n)
    verdict = Verdict(n, on_board, clashes(n, on_board))
    scene = SCENES["position"].scene(Searches(), options, profile, ShownPosition(verdict))
    # Queens that do not attack stay neutral, since green or blue would say that all is well.
    return replace(scene, shots=[Shot(bool(verdict.attacks), caption=Caption(fault, "reject"))])


def draw_faults(
    folder: Path, grades: Sequence[tuple[str, Grade]], n: int, options: Options, staged: StagedFiles
) -> list[Written]:
    """Draws each named grade's first wrong or missed board, in place of our earlier pictures."""
    staged.supersede(files_of(_SERIES, folder))
    taken: set[str] = set()
    written: list[Written] = []
    for name, grade in grades:
        if grade.wrong:
            queens = grade.wrong.queens or ()
            place = f"line {grade.wrong.line:,}"
            fault = re.split(r";|\.$|\. It seems", grade.note)[0]
        elif grade.lacking:
            queens = tuple(enumerate(grade.lacking))
            place = "missed"
            family = ", or any of its family" if options.want == "unique" else ""
            fault = f"Missed: the program does not report this solution{family}"
        else:
            continue
        stem = _free_stem(name, taken)
        title = f"{stem[-_NAME_IN_TITLE:]}: {place}"
        style = Options(queens=n, title=title, notation=options.notation)
        source = movie_maker(partial(_fault_scene, n, queens, fault), style)
        check_style(style)
        path = folder / f"{stem}.png"
        movie = plan(Output(path, _PNG, source), _PNG.profile, style)
        temporary = staged.file(path, _SERIES)
        _PNG.writer.write(temporary, movie)
        written.append(Written(path, movie.size, bytes=temporary.stat().st_size))
    return written


def _free_stem(name: str, taken: set[str]) -> str:
    """A name that any file system takes, which is then taken."""
    stem = _NOT_IN_A_NAME.sub("_", printable(normalize("NFC", name)))
    stem = stem.encode()[-_LONGEST_NAME:].decode(errors="ignore")
    free = stem
    copies = 1
    while free.lower() in taken:
        copies += 1
        free = f"{stem}+{copies}"
    taken.add(free.lower())
    return free


def is_picture(file: Path) -> bool:
    """Whether a file is a picture of a fault, though the user may have changed it since."""
    return read_record(file.parent).get(file.name, Recorded()).series == _SERIES
