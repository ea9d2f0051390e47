"""Exercises with their keys: the table of their formats, and the job that writes them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from queens_render.errors import InputError
from queens_render.files import StagedFiles, check_target, file_path, is_among
from queens_render.options import Options
from queens_render.quiz import moodle, qti, sheets
from queens_render.quiz.dealing import deal
from queens_render.quiz.questions import Quiz
from queens_render.reporting import Result, Written
from queens_render.styles import check_style

_JSON_FIELDS = ("version", "kind", "n", "queens", "prompt", "answer")


_Write = Callable[[Path, Quiz], object]


def _write_json(path: Path, quiz: Quiz) -> None:
    rows = [
        {field: getattr(question, field) for field in _JSON_FIELDS}
        for version in quiz.versions
        for question in version
    ]
    path.write_text(json.dumps(rows, indent=2, ensure_ascii=False) + "\n", "utf-8")


# By suffix: the writer of each file, under what it adds to the name that the user gives.
_FORMATS: dict[str, dict[str, _Write]] = {
    ".pdf": {"": sheets.write_sheets, "-key": sheets.write_key},
    ".xml": {"": moodle.write},
    ".zip": {"": qti.write},
    ".json": {"": _write_json},
}


def exercises(names: Sequence[object], options: Options) -> Result:
    """Writes one quiz to every output. None is replaced until all are whole."""
    files = _files(names or [f"output/exercises-{options.queens or 8}.pdf"])
    check_style(options)
    quiz = deal(options)
    with StagedFiles() as staged:
        for path, (write, ending) in files.items():
            write(staged.file(path, series=ending), quiz)
    count = len(quiz.versions)
    written = (
        Written(path, frames=count, bytes=path.stat().st_size, _unit="version") for path in files
    )
    return Result(tuple(written))


def _files(names: Sequence[object]) -> dict[Path, tuple[_Write, str]]:
    """Each file, with its writer and its ending. A bad one is refused before any work is spent."""
    files: dict[Path, tuple[_Write, str]] = {}
    for named in map(file_path, names):
        if named.suffix.lower() not in _FORMATS:
            offered = ", ".join(_FORMATS)
            raise InputError(f"Cannot write exercises to {named}. End it in one of: {offered}.")
        for ending, write in _FORMATS[named.suffix.lower()].items():
            path = named.with_stem(named.stem + ending)
            if is_among(path, files):
                raise InputError(f"{path} would be written twice. Give each output its own name.")
            check_target(path)
            files[path] = (write, ending)
    return files
