"""Exercises with their keys: the table of their formats, and the job that writes them."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError
from queens_render.files import check_target, file_path, staged_file
from queens_render.options import Options
from queens_render.quiz.dealing import deal
from queens_render.quiz.questions import Quiz
from queens_render.reporting import Result, Written

_JSON_FIELDS = ("version", "kind", "n", "queens", "prompt", "answer")


class _File(NamedTuple):
    """One file of a format, and the function `write(path, quiz)` that is loaded to write it."""

    module: str
    function: str = "write"
    ending: str = ""  # added to the name that the user gives

    def writer(self) -> Callable[[Path, Quiz], object]:
        module = import_module(f".{self.module}", __name__)
        write: Callable[[Path, Quiz], object] = getattr(module, self.function)
        return write


_FORMATS = {
    ".pdf": [_File("sheets", "write_sheets"), _File("sheets", "write_key", "-key")],
    ".xml": [_File("moodle")],
    ".zip": [_File("qti")],
    ".json": [_File("", "write_json")],
}


def write_json(path: Path, quiz: Quiz) -> None:
    rows = [
        {field: getattr(question, field) for field in _JSON_FIELDS}
        for version in quiz.versions
        for question in version
    ]
    path.write_text(json.dumps(rows, indent=2, ensure_ascii=False) + "\n", "utf-8")


def exercises(names: Sequence[object], options: Options) -> Result:
    """Writes one quiz to every output. None is replaced until all are whole."""
    files = _files(names or [f"output/exercises-{options.queens or 8}.pdf"])
    quiz = deal(options)
    with ExitStack() as drafts:
        for path, file in files.items():
            file.writer()(drafts.enter_context(staged_file(path)), quiz)
    count = len(quiz.versions)
    written = (
        Written(path, frames=count, bytes=path.stat().st_size, _unit="version") for path in files
    )
    return Result(tuple(written))


def _files(names: Sequence[object]) -> dict[Path, _File]:
    """The files that some outputs come to. A bad one is refused before any work is spent."""
    files: dict[Path, _File] = {}
    for named in map(file_path, names):
        if named.suffix.lower() not in _FORMATS:
            offered = ", ".join(_FORMATS)
            raise InputError(f"Cannot write exercises to {named}. End it in one of: {offered}.")
        for file in _FORMATS[named.suffix.lower()]:
            path = named.with_stem(named.stem + file.ending)
            if os.path.realpath(path) in map(os.path.realpath, files):
                raise InputError(f"{path} would be written twice. Give each output its own name.")
            check_target(path)
            files[path] = file
    return files
