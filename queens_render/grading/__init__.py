"""Marking a class from what its programs printed. No student's code is ever run."""

import csv
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError, Message
from queens_render.files import as_text, check_not_an_input, check_target, file_path, staged_file
from queens_render.jobs import position
from queens_render.options import Options
from queens_render.puzzle.board import MAX_N, Columns, Markers, Square, clashes, symmetry_class
from queens_render.puzzle.events import END, Mistake
from queens_render.puzzle.printed_boards import Printed, find_boards, misfit
from queens_render.puzzle.trace import load, search
from queens_render.puzzle.tracefile import FORMAT
from queens_render.reporting import Result, Written, watcher
from queens_render.scenes.search.captions import mistake_sentence
from queens_render.timeline import is_quick, timeline_of
from queens_render.words import Words


def family_of(columns: Columns) -> Columns:
    """A name for a solution's family."""
    return min(symmetry_class(columns))


class Answers:
    def __init__(self, n: int) -> None:
        self.n = n
        self.is_known = is_quick(n, 0)
        self._timeline = timeline_of(search(n))
        self._found: list[Columns] = []
        self._more = (position.columns for position in self._timeline.solutions())

    @cached_property
    def count(self) -> int:
        return self._timeline.find(END).solutions

    @cached_property
    def families(self) -> int:
        return self._timeline.unique(self._timeline.find(END))

    def __iter__(self) -> Iterator[Columns]:
        """The solutions, which are searched for once and only as far as they are needed."""
        yield from self._found
        for columns in self._more:
            self._found.append(columns)
            yield columns

    def first(self, is_wanted: Callable[[Columns], bool]) -> Columns | None:
        return next(filter(is_wanted, self), None)


MAX_BYTES = 32_000_000  # the pictures of all the solutions of 13 queens
_SAMPLE = 4_096
_NOT_TEXT = re.compile(r"[\x00-\x06\x0e-\x19\ufffd]")


class Submission(NamedTuple):
    boards: list[Printed]
    text: str = ""
    illegal: tuple[Printed, str] | None = None  # a trace's board at its mistake, and the words


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """Each file that is named, and those in each folder, without hidden ones."""
    for path in paths:
        if not path.exists():
            raise InputError(f"There is no {path}. Check the name.")
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.rglob("*")):
            parts = file.relative_to(path).parts
            if not (file.is_dir() or any(part.startswith((".", "__MACOSX")) for part in parts)):
                yield file


def read(path: Path, n: int, options: Options) -> Submission:
    """What a file holds. An InputError says why it cannot be marked."""
    if not path.is_file():
        raise InputError("This is not a plain file.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    with as_text(BytesIO(data), "replace") as decoded:
        text = decoded.read()
    sample = text[:_SAMPLE]
    if FORMAT in sample.lower() or path.name.lower().endswith(".jsonl.gz"):
        return _from_trace(path, n, options)
    if len(data) > MAX_BYTES:
        raise InputError(f"The file is too large, at over {MAX_BYTES // 1_000_000} MB.")
    if not text.strip():
        raise InputError("The file is empty.")
    is_wide_noise = b"\0" in data and not re.search(r"[\n0-9]", sample)
    if is_wide_noise or "\0" in sample or len(_NOT_TEXT.findall(sample)) > len(sample) / 4:
        raise InputError("The file is binary, not a program's output as text.")
    return Submission(find_boards(text, n, options.notation, options.by_column), text)


def _from_trace(path: Path, n: int, options: Options) -> Submission:
    """The solutions that a trace reports, up to any illegal move."""
    trace = load(path.absolute(), show_mistakes=True)
    if trace.n != n:
        raise InputError(f"This is a trace of {trace.n} queens, not {n}.")
    timeline = timeline_of(trace, shows_mistakes=True)
    last = timeline.find(END)
    boards = [Printed(0, n, n, tuple(sorted(at.queens))) for at in timeline.solutions()]
    if not isinstance(last.event, Mistake):
        return Submission(boards)
    wrong = {*last.queens, *filter(None, [last.square])}
    board = Printed(last.event.number, n, n, tuple(sorted(wrong)))
    return Submission(
        boards, illegal=(board, mistake_sentence(last, last.event, options.wording(n)))
    )


_RISING = "a / diagonal"
_FALLING = "a \\ diagonal"


class Fault(NamedTuple):
    board: Printed
    shape: str  # what is wrong with its size or its number of queens, if anything
    attacks: Sequence[tuple[Square, Square]]


def fault_of(board: Printed, n: int) -> Fault | None:
    if shape := misfit(board, n):
        return Fault(board, shape, ())
    attacks = _attacks(n, board.queens)
    if len(board.queens) != n:
        shape = f"has {len(board.queens)} of {n} queens"
    return Fault(board, shape, attacks) if shape or attacks else None


@lru_cache(maxsize=1024)  # a class prints the same boards
def _attacks(n: int, queens: tuple[Square, ...]) -> list[tuple[Square, Square]]:
    return clashes(n, queens)


def _shared_line(n: int, one: Square, other: Square) -> str:
    ours, theirs = (Markers(n).indices(*queen) for queen in (one, other))
    lines = zip(("a column", _RISING, _FALLING), ours, theirs, strict=True)
    return next((name for name, a, b in lines if a == b), "a row")


def told(faults: Sequence[Fault], words: Words) -> str:
    """The first wrong board, and any pattern that holds for them all."""
    first = faults[0]
    place = f"line {first.board.line:,}"
    if first.shape:
        text = f"The board on {place} {first.shape}"
    else:
        one, other = first.attacks[0]
        line = _shared_line(words.n, one, other)
        text = f"On {place}, {words.square(one)} and {words.square(other)} share {line}"
    pattern = _shared_fault(faults, words.n) if len(faults) > 1 else ""
    return f"{text}; every wrong board {pattern}." if pattern else f"{text}."


def _shared_fault(faults: Sequence[Fault], n: int) -> str:
    shapes = {fault.shape for fault in faults}
    if shapes != {""}:
        return shapes.pop() if len(shapes) == 1 else ""
    lines: set[str] = set()
    for fault in faults:
        lines.update(_shared_line(n, *pair) for pair in fault.attacks)
        if len(lines) > 1 and lines != {_RISING, _FALLING}:
            return ""
    return f"fails only on {lines.pop() if len(lines) == 1 else 'diagonals'}"


_FORMULA = ("=", "+", "-", "@")


class Row(NamedTuple):
    file: str
    boards: int
    valid: int  # different true solutions
    invalid: int
    missed: int | None  # None if our own search would take too long
    repeated: int
    passed: bool
    note: str


def _cells(row: Row) -> list[str]:
    *counts, passed, note = row
    return [
        *("" if each is None else str(each) for each in counts),
        ("no", "yes")[bool(passed)],
        str(note),
    ]


def _table(rows: Sequence[Row]) -> str:
    lines = [list(Row._fields), *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, middle, widths[1:]), note])
        for name, *middle, note in lines
    )


def _json(rows: Sequence[Row]) -> str:
    return json.dumps([row._asdict() for row in rows])


MARK_FORMATS = {"table": _table, "json": _json}


def write_report(path: Path, rows: Sequence[Row]) -> None:
    """Writes CSV, with the byte order mark by which Excel knows UTF-8."""
    with staged_file(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(Row._fields)
        table.writerows(map(_as_text, _cells(row)) for row in rows)


def is_report(path: Path) -> bool:
    with path.open("rb") as data, as_text(data, "replace") as file:
        return file.readline(200).strip() == ",".join(Row._fields)


def _as_text(cell: str) -> str:
    """A leading quote keeps a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA) else cell


_A_COUNT = re.compile(r"(?i)^\s*\d[\d,]*\s*$|\d (solutions|ways)|(solutions|total|count)\D{0,20}\d")


class Grade(NamedTuple):
    row: Row
    wrong: Printed | None = None  # the first such board
    missed: Columns | None = None  # the first of the solutions that were wanted


def unmarked(name: str, answers: Answers, reason: str) -> Grade:
    return Grade(Row(name, 0, 0, 0, answers.count if answers.is_known else None, 0, False, reason))


def graded(name: str, work: Submission, answers: Answers, want: str, words: Words) -> Grade:
    faults: list[Fault] = []
    found: Counter[Columns] = Counter()
    for board in work.boards:
        if fault := fault_of(board, answers.n):
            faults.append(fault)
        else:
            found[tuple(queen.col for queen in board.queens)] += 1
    lacking = _first_lacking(found, answers, want)
    flaw = _flaw(found, lacking, answers, want, words)
    wrong = [fault.board for fault in faults]
    if work.illegal:
        board, sentence = work.illegal
        wrong.append(board)
        note = f"{sentence}."
    elif faults:
        note = told(faults, words)
    elif work.text and not work.boards and (flaw or not _says_there_is_none(work.text)):
        note = flaw = _without_boards(work.text)
    else:
        note = flaw or _praise(len(found), want, words)
    row = Row(
        file=name,
        boards=found.total() + len(wrong),
        valid=len(found),
        invalid=len(wrong),
        missed=answers.count - len(found) if answers.is_known else None,
        repeated=found.total() - len(found),
        passed=not (wrong or flaw),
        note=note,
    )
    return Grade(row, next(iter(wrong), None), lacking if work.boards else None)


def _first_lacking(found: Counter[Columns], answers: Answers, want: str) -> Columns | None:
    if want == "all" and len(found) < answers.count:
        return answers.first(lambda columns: columns not in found)
    if want == "unique" and len(families := set(map(family_of, found))) < answers.families:
        return answers.first(lambda columns: family_of(columns) not in families)
    return None


def _flaw(
    found: Counter[Columns], lacking: Columns | None, answers: Answers, want: str, words: Words
) -> str:
    """Why these true solutions are not what was wanted, or "" if they are."""
    if not found and (not answers.is_known or answers.count):
        return "It reports no solution."
    if want == "one":
        return ""
    if lacking and want == "unique":
        count = answers.families - len(set(map(family_of, found)))
        example = words.solution(lacking)
        return f"It misses {count:,} of {answers.families:,} families, such as that of {example}."
    if lacking:
        return (
            f"It misses {answers.count - len(found):,} of {answers.count:,}, such as "
            f"{words.solution(lacking)}{_pattern(found, answers)}."
        )
    if again := next((columns for columns, times in found.items() if times > 1), None):
        return f"It prints {words.solution(again)} more than once."
    if want == "unique" and len(found) > answers.families:
        return f"It has {len(found):,} solutions, where one of each family is {answers.families:,}."
    return ""


def _pattern(found: Counter[Columns], answers: Answers) -> str:
    """What a part of the solutions has in common, as the end of a sentence; or else ""."""
    if len(found) == 1:
        return "; it has only one solution"
    if len(found) == answers.families == len(set(map(family_of, found))):
        return "; it has one of each family"
    return ""


def _praise(count: int, want: str, words: Words) -> str:
    if not count:
        return "It reports no solution, and there is none."
    wanted = {"all": ": all there are", "unique": ": one of each family", "one": ""}[want]
    return f"{words.counted('solutions', count)} and no wrong board{wanted}."


def _says_there_is_none(text: str) -> bool:
    """Whether a text without boards is an answer for 2 or 3 queens, and no crash."""
    says = re.search(r"(?i)\b(no|not|none|false|impossible|unsatisfiable|0)\b|\[\]", text)
    return bool(says) and not re.search(r"(?i)error|exception|traceback|fault", text)


def _without_boards(text: str) -> str:
    if _A_COUNT.search(text[-2_000:]):
        return "It has a count, but no boards that could be read."
    return "It is not understood: no boards were found."


_LONGEST_NAME = 200  # bytes, which is what file systems count


def mark(paths: Sequence[object], options: Options) -> tuple[list[Row], Result]:
    """The row of each file, and whatever was written."""
    answers = _answers(options)
    files = _files(list(map(file_path, paths)), options)
    grades = [
        _grade(file, answers, options) for file in watcher.get().track(files, len(files), "Marking")
    ]
    rows = [grade.row for grade in grades]
    written = []
    if report := options.report:
        write_report(report, rows)
        written.append(Written(report, frames=len(rows), bytes=report.stat().st_size, _unit="row"))
    if options.pictures:
        written += _pictures(options.pictures, files, grades, answers.n, options)
    return rows, Result(tuple(written))


def _answers(options: Options) -> Answers:
    if not options.queens:
        raise InputError(Message("Say which board the class was set, as in {option.queens:8}."))
    answers = Answers(options.queens)
    if options.want != "one" and not answers.is_known:
        raise InputError(
            Message(
                "Finding every solution of {n} queens would take too long. Use {option.want:one}.",
                n=answers.n,
            )
        )
    return answers


def _files(paths: Sequence[Path], options: Options) -> list[Path]:
    """The students' files, without what an earlier marking left among them."""
    files = list(dict.fromkeys(files_in(paths)))
    if report := options.report:
        if report.suffix.lower() != ".csv":
            raise InputError(f"{report} is no name for a report. End it in .csv.")
        check_target(report)
        if report.exists() and is_report(report):
            files = [file for file in files if file.resolve() != report.resolve()]
        check_not_an_input(report, files)
    if folder := options.pictures:
        check_target(folder, folder=True)
        if any(path.resolve() == folder.resolve() for path in paths):
            raise InputError(f"{folder} holds the students' files. Put the pictures elsewhere.")
        ours = {file for file in files if file.suffix == ".png" and file not in paths}
        files = [f for f in files if not (f in ours and f.resolve().parent == folder.resolve())]
    if not files:
        raise InputError("There is no file to mark. Name the students' files, or their folder.")
    return files


def _grade(file: Path, answers: Answers, options: Options) -> Grade:
    name = _printable(str(file))
    try:
        work = read(file, answers.n, options)
    except InputError as error:
        return unmarked(name, answers, str(error))
    return graded(name, work, answers, options.want, options.wording(answers.n))


def _printable(name: str) -> str:
    return "".join(sign if sign.isprintable() else "?" for sign in name)


def _pictures(
    folder: Path, files: Sequence[Path], grades: Sequence[Grade], n: int, options: Options
) -> Iterator[Written]:
    root = os.path.commonpath([file.absolute().parent for file in files])
    taken: set[str] = set()
    for file, (_, wrong, missed) in zip(files, grades, strict=True):
        name = _printable("-".join(file.absolute().relative_to(root).parts))
        if wrong and wrong.rows <= MAX_N and not misfit(wrong, wrong.rows):
            size, queens, what = wrong.rows, wrong.queens, f"line {wrong.line:,}"
        elif missed:
            size, queens, what = n, tuple(map(Square, range(n), missed)), "missed"
        else:
            continue
        name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore")
        while name.lower() in taken:
            name += "+"
        taken.add(name.lower())
        title = f"{name[-60:]}: {what}" + (f", not {n}×{n}" if size != n else "")
        style = Options(queens=size, title=title, notation=options.notation)
        target = folder / f"{name}.png"
        check_not_an_input(target, files)
        yield from position(queens, target, style).result.files
