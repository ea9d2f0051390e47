"""Judges one student's output: yes, no, or check it yourself.

"No" needs a fault in what the program offers as its answer. "Yes" needs everything accounted for.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import Path as ZipPath

from queens_render.errors import InputError, QueensWarning, quote
from queens_render.files import as_text
from queens_render.grading.evidence import Evidence, examine_text, faults
from queens_render.grading.remarks import find_crash, numbered_total, stated_totals
from queens_render.options import Options
from queens_render.puzzle import tracefile
from queens_render.puzzle.board import Columns, Square, symmetry_class
from queens_render.puzzle.events import END, Mistake
from queens_render.puzzle.printouts import Printed, clean, is_solution
from queens_render.puzzle.trace import read_trace, search
from queens_render.scenes.search.captions import mistake_sentence
from queens_render.timeline import is_quick, timeline_of
from queens_render.words import Words

MAX_BYTES = 32_000_000  # the pictures of all the solutions of 13 queens
_MAX_LINES = 2_500_000  # twice what those pictures take
_SAMPLE = 4_096
_LARGEST_LISTED = 11  # queens, whose solutions are listed to find a pattern among the missed

_NOT_TEXT = re.compile(r"[\x00-\x06\x0e-\x19]")


class Grade(NamedTuple):
    """What one file holds, and its verdict. `passed` is None if a person must look."""

    passed: bool | None
    note: str
    boards: int = 0
    valid: int = 0  # different true solutions
    invalid: int = 0
    repeated: int = 0
    wrong: Printed | None = None  # the first board that is no solution, if it fails the file
    lacking: Columns | None = None  # the first solution that was wanted and missed


class Answers:
    """What our own search finds, searched for once and only as far as it is needed."""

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
        yield from self._found
        for columns in self._more:
            self._found.append(columns)
            yield columns


def grade(file: Path | ZipPath, answers: Answers, options: Options) -> Grade:
    """Judges a program's output or its trace. A file that cannot be read gets "check"."""
    try:
        evidence = _examine(file, answers.n, options)
    except InputError as error:
        return Grade(None, str(error).replace(str(file), file.name))
    passed, note, lacking = _verdict(evidence, answers, options.want, options.wording(answers.n))
    solutions = evidence.found.total()
    return Grade(
        passed,
        " ".join(filter(None, (note, evidence.crash))),
        boards=solutions + evidence.invalid,
        valid=len(evidence.found),
        invalid=evidence.invalid,
        repeated=solutions - len(evidence.found),
        wrong=None
        if passed is not False
        else evidence.last
        if options.want == "last"
        else evidence.wrong,
        lacking=lacking,
    )


def _examine(file: Path | ZipPath, n: int, options: Options) -> Evidence:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be read: {error.strerror}.") from None
    is_too_large = len(data) > MAX_BYTES
    with as_text(BytesIO(data), "backslashreplace") as decoded:
        text = decoded.read()
    head = data[:4].decode("latin-1")  # a zero here is taken for UTF-16
    del data
    sample = text[:_SAMPLE]
    is_gzipped = file.name.lower().endswith(".jsonl.gz")
    if is_gzipped or tracefile.FORMAT in sample.lower():
        evidence = _examine_trace(file, n, options)
    elif is_too_large:
        raise InputError(f"The file is too large, at over {MAX_BYTES // 1_000_000} MB.")
    elif max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise InputError(f"The file is too long, at over {_MAX_LINES:,} lines.")
    elif not text.strip():
        raise InputError("The file is empty.")
    elif (
        "\0" in sample
        or ("\0" in head and not re.search(r"[\n\d]", sample, re.ASCII))
        or len(_NOT_TEXT.findall(sample)) > len(sample) / 20
    ):
        raise InputError("The file is binary, not a program's output as text.")
    else:
        text = clean(text)
        return examine_text(text, n, options)
    evidence.crash = "" if is_gzipped else find_crash(text)
    return evidence


def _examine_trace(file: Path | ZipPath, n: int, options: Options) -> Evidence:
    """The solutions that a trace reports, up to any illegal move."""
    evidence = Evidence(n)
    with _doubting_warnings(evidence, file):
        trace = read_trace(file, defers_mistakes=True)
    if trace.n != n:
        raise InputError(f"This is a trace of {trace.n} queens, not {n}.")
    timeline = timeline_of(trace, shows_mistakes=True)
    last = timeline.find(END)
    for at in timeline.solutions():
        evidence.add(Printed(0, 0, tuple(sorted(at.queens))))
    # After a skipped line, which may have been a move, a mistake proves nothing.
    if isinstance(last.event, Mistake) and not evidence.doubt:
        queens = tuple(sorted({*last.queens, *filter(None, [last.square])}))
        evidence.wrong = evidence.last = Printed(last.event.number, last.event.number, queens)
        evidence.invalid = 1
        evidence.proof = f"{mistake_sentence(last, last.event, options.wording(n))}."
    elif not last.step:
        evidence.doubt = evidence.doubt or "The trace has no moves."
    elif not last.solutions and last.queens and n <= 3:
        evidence.doubt = evidence.doubt or "The trace stops in mid-search."
    return evidence


@contextmanager
def _doubting_warnings(evidence: Evidence, file: Path | ZipPath) -> Iterator[None]:
    with warnings.catch_warnings(record=True, action="always", category=QueensWarning) as caught:
        yield
    for warning in caught or ():
        evidence.doubt = evidence.doubt or str(warning.message).replace(str(file), "The trace")


def _verdict(
    evidence: Evidence, answers: Answers, want: str, words: Words
) -> tuple[bool | None, str, Columns | None]:
    """Whether a file passes, why, and any solution that it lacks."""
    last = evidence.last
    if evidence.proof:
        return False, evidence.proof, None
    if want == "last" and last and not (evidence.doubt or is_solution(last.queens, answers.n)):
        return False, f"Its last board is no solution. {_describe_wrong(last, words)}.", None
    if want != "last" and evidence.wrong:
        shared = _shared_fault(evidence.faults) if evidence.invalid > 1 else ""
        return False, f"{_describe_wrong(evidence.wrong, words)}{shared}.", None
    if evidence.doubt or evidence.crash:
        suspect = evidence.doubt and evidence.suspect
        attack = f" {_describe_wrong(suspect, words)}." if suspect else ""
        return None, evidence.doubt + attack, None
    found = evidence.found
    if not found:
        if answers.n in (2, 3):
            return True, "It reports no solution, and there is none.", None
        return False, "It reports no solution.", next(iter(answers)) if answers.is_known else None
    flaw, lacking = _flaw(found, answers, want, words) if want in ("all", "unique") else ("", None)
    if flaw:
        return False, flaw, lacking
    if total := _false_total(evidence, answers, want):
        return None, f"It has {words.counted('solutions', len(found))}, but says: {total}.", None
    if want == "last":
        return True, "Its last board is a solution.", None
    wanted = {"all": ": all there are", "unique": ": one of each family", "one": ""}[want]
    return True, f"{words.counted('solutions', len(found))} and no wrong board{wanted}.", None


def _false_total(evidence: Evidence, answers: Answers, want: str) -> str:
    """Quotes a stated total that counts neither the solutions that were read nor all there are."""
    true = {len(evidence.found), evidence.found.total()}
    totals = stated_totals(evidence.text)
    if answers.is_known and not all(true & total.counts for total in totals):
        true.add(answers.count)
        if any(true & total.counts for total in totals):  # then another may count the families
            true.add(answers.families)
    if want == "all":
        totals = totals + numbered_total(evidence.text)
    return next((quote(total.line) for total in totals if not true & total.counts), "")


def _flaw(
    found: Counter[Columns], answers: Answers, want: str, words: Words
) -> tuple[str, Columns | None]:
    """Says how a list of valid solutions is incomplete or has duplicates, or else "".

    The second value is a solution that is missing, if any is.
    """
    if want == "all" and len(found) < answers.count:
        lacking = next(columns for columns in answers if columns not in found)
        count = f"{answers.count - len(found):,} of {answers.count:,}"
        pattern = _pattern(found, answers, words)
        return f"It misses {count}, such as {words.solution(lacking)}{pattern}.", lacking
    if want == "unique" and len(families := set(map(_family, found))) < answers.families:
        lacking = next(columns for columns in answers if _family(columns) not in families)
        count = f"{answers.families - len(families):,} of {answers.families:,}"
        return f"It misses {count} families, such as that of {words.solution(lacking)}.", lacking
    if again := next((columns for columns, times in found.items() if times > 1), None):
        return f"It prints {words.solution(again)} more than once.", None
    if want == "unique" and len(found) > answers.families:
        return (
            f"It has {len(found):,} solutions, where one of each family is {answers.families:,}.",
            None,
        )
    return "", None


def _family(columns: Columns) -> Columns:
    return min(symmetry_class(columns))


def _pattern(found: Counter[Columns], answers: Answers, words: Words) -> str:
    """What the found or the missed solutions have in common, as the end of a sentence."""
    n = answers.n
    if len(found) == 1:
        return "; it has only one solution"
    if len(found) == answers.families == len(set(map(_family, found))):
        return "; it has one of each family"
    missed = [each for each in answers if each not in found] if n <= _LARGEST_LISTED else []
    if len(missed) < 2:
        return ""
    firsts = {columns[0] for columns in missed}
    shared = set.intersection(*(set(enumerate(columns)) for columns in missed))
    if firsts in ({0}, {n - 1}):
        pattern = f"starts in the {'first' if 0 in firsts else 'last'} column"
    elif shared:
        pattern = f"has a queen on {words.square(Square(*min(shared)))}"
    elif len(missed) >= 4 and (min(firsts) >= n // 2 or max(firsts) < n / 2):
        pattern = f"starts in the {'right' if max(firsts) >= n / 2 else 'left'} half"
    else:
        return ""
    return f"; every missed solution {pattern}"


def _describe_wrong(board: Printed, words: Words) -> str:
    kind, pair = next(faults(board.queens or (), words.n))
    if not pair:
        return f"The board on line {board.line:,} {kind}"
    return f"On line {board.line:,}, {' and '.join(map(words.square, pair))} share {kind}"


def _shared_fault(kinds: set[str]) -> str:
    """What all the wrong boards have in common, as the end of a sentence."""
    if len(kinds) == 2 and all(kind.endswith("diagonal") for kind in kinds):
        return "; every wrong board fails only on diagonals"
    if len(kinds) > 1:
        return ""
    [kind] = kinds
    return f"; every wrong board {kind if kind.startswith('has') else f'fails only on {kind}'}"
