"""The sheet of marks: as a table, as JSON and as a CSV file."""

import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError
from queens_render.files import StagedFiles, as_text, check_target, through_link
from queens_render.grading.verdicts import Answers, Grade
from queens_render.reporting import Written

_VERDICTS = {True: "yes", False: "no", None: "check"}
_NAMES = 3  # the first columns, which say whose row it is
_OWN_COLUMNS = {"boards", "valid", "invalid", "passed"}  # by which a report is known
# A spreadsheet that splits at another sign than the comma also begins a cell after that sign.
_FORMULA = re.compile(r'(?<![^;|])(?=[\s"]*[-+=@])')
# A quoted crash holds the folders of whoever ran the program, who may be the lecturer.
_FOLDERS = re.compile(r"(?<![\w./\\])(?:[A-Za-z]:)?(?:(?:/|\\\\)[^\W\d][\w. -]+)+(?:/|\\\\)")


class ReportRow(NamedTuple):
    """One line of the sheet."""

    student: str
    id: str | None  # on Moodle or Canvas
    file: str
    boards: int
    valid: int  # different true solutions
    invalid: int
    missed: int | None  # None if our own search would take too long
    repeated: int
    passed: bool | None  # None if a person must look
    note: str


def row_of(student: str, id: str | None, file: str, grade: Grade, answers: Answers) -> ReportRow:
    return ReportRow(
        student=printable(student),
        id=id,
        file=printable(file),
        boards=grade.boards,
        valid=grade.valid,
        invalid=grade.invalid,
        missed=answers.count - grade.valid if answers.is_known else None,
        repeated=grade.repeated,
        passed=grade.passed,
        note=printable(_FOLDERS.sub("", grade.note)),
    )


def printable(text: str) -> str:
    return "".join(sign if sign.isprintable() else "?" for sign in text)


def _cells(row: ReportRow) -> list[str]:
    *facts, _, _ = row
    return [*("" if each is None else str(each) for each in facts), _VERDICTS[row.passed], row.note]


def _table(rows: Sequence[ReportRow]) -> str:
    *columns, notes = zip(ReportRow._fields, *map(_cells, rows), strict=True)
    padded = []
    for index, column in enumerate(columns):
        width = max(map(len, column))
        pad = str.ljust if index < _NAMES else str.rjust
        padded.append([pad(cell, width) for cell in column])
    return "\n".join(map("  ".join, zip(*padded, notes, strict=True)))


def _json(rows: Sequence[ReportRow]) -> str:
    return json.dumps([row._asdict() for row in rows])


MARK_FORMATS = {"table": _table, "json": _json}


def check_report(path: Path) -> None:
    """Refuses a name that is no CSV file's, or whose file is not one of our reports."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"{path} is no name for a report. End it in .csv.")
    check_target(path)
    if path.exists() and not is_report(path):
        raise InputError(
            f"The report would replace {path}, which is no earlier report. Choose another name."
        )


def is_report(path: Path) -> bool:
    """Whether a file has a report's columns, even after a spreadsheet has changed and saved it."""
    with suppress(OSError), path.open("rb") as data, as_text(data, "replace") as file:
        return _OWN_COLUMNS.issubset(re.findall(r"\w+", file.readline(1_000)))
    return False


def write_report(path: Path, rows: Sequence[ReportRow], staged: StagedFiles) -> Written:
    """Writes CSV, with the byte order mark by which Excel knows UTF-8."""
    temporary = staged.file(through_link(path), series="report")  # it may hold settled marks
    with temporary.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(ReportRow._fields)
        table.writerows(map(_as_text, _cells(row)) for row in rows)
    return Written(path, frames=len(rows), bytes=temporary.stat().st_size, _unit="row")


def _as_text(cell: str) -> str:
    """A leading quote keeps a spreadsheet from running a name as a formula."""
    return _FORMULA.sub("'", cell)
