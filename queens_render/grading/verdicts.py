"""Judges one student's output: yes, no, or check it yourself.

"No" needs proof, and "yes" needs every line that could be a board or a crash to be accounted for.
"""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple
from zipfile import Path as ZipPath

from queens_render.errors import InputError, QueensWarning, quote
from queens_render.files import as_text
from queens_render.options import Options
from queens_render.puzzle import tracefile
from queens_render.puzzle.board import Columns, Square, clashes, symmetry_class
from queens_render.puzzle.events import END, Mistake
from queens_render.puzzle.printouts import (
    Cell,
    GridStyle,
    Printed,
    Style,
    clean,
    is_like_a_board,
    is_on_board,
    is_solution,
    learn_style,
)
from queens_render.puzzle.trace import Trace, search
from queens_render.scenes.search.captions import mistake_sentence
from queens_render.timeline import is_quick, timeline_of
from queens_render.words import Words

MAX_BYTES = 32_000_000  # the pictures of all the solutions of 13 queens
_SAMPLE = 4_096
_SEARCHED_FOR_CRASH = 1_000_000  # characters at each end
_EARLY_BOARDS = 5_000  # that show which headings a solution has
_MOST_FORMS = 3  # in which one program prints each board
_LARGEST_LISTED = 11  # queens, whose solutions are listed to find a pattern among the missed

_NOT_TEXT = re.compile(r"[\x00-\x06\x0e-\x19]")
_CRASH = re.compile(
    r"""(?x) traceback | exception\b | (?<!no\ )(?<!0\ )error\b | assert | panic | interrupt
    | segmentation\ fault | core\ dumped | \baborted\b | \bkilled\b | stack\ overflow
    | timed?\ ?out\b | time\ limit | not\ (?:yet\ )?implemented | \btodo\b
    | (?:exit(?:ed\ with)?\ (?:code|status)|process\ returned)\W{1,3}[1-9]
    | \bexpected\b | \be\.g\. | invalid\ input | solutions?\ yet
    | command\ not\ found | no\ such\ file | not\ recognized
    | (?m: ^[\ \t]* (?: def\ \w+\( | \#include | public\ (?:static|class) ) )  # source code
    """
)
_DEBUGGING = re.compile(
    r"""(?imx) ^[^\w\n]*
    (?: debug | dbg | trace\b | (?:try|backtrack|checking|testing|remov|undo) (?!.*solution) ) .*
    """
)
_SAYS_NONE = re.compile(
    r"""(?imx) \b(?:no|0|zero)\ (?:\w+\ ){0,2} (?:solution|way|answer|placement|arrangement)s?\b
    | \bsolutions?\ (?:\w+\ ){0,2} (?:not|\w+n't)\b
    | (?:solutions?|total|count|found) \W .{0,24} (?<![\d.])(?:0|none|\[\]) \W*$
    | ^\W* (?:0|no|none|false|null) \W*$ | ^\[\]
    | not\ possible | impossible | unsatisfiable | unsolvable | cannot\ (?:be\ )?(?:place|solve)
    | nemá\ řešení | žádné\ řešení | řešení\ neexistuje | 无解 | 没有解
    """
)
_GIVES_UP = re.compile(r"(?im)\bfail|\bno solution|\bnot found|returned none|^\[\]")
_SAYS_SOME = re.compile(
    r"(?i)(?<![\d.])[1-9]\d* (?:solutions?|ways)|(?:solutions|total|count)\s*[:=]\s*[1-9]"
)
_A_COUNT = re.compile(
    r"(?im)^\s*\d[\d,]*\s*$|\d (solutions|ways)|(solutions|total|count)\D{0,20}\d"
)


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


class _Evidence:
    """What was found in a file. It keeps no wrong board but the first, so it stays small."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.found: Counter[Columns] = Counter()
        self.invalid = 0
        self.wrong: Printed | None = None
        self.faults: set[str] = set()  # the kinds that the wrong boards have
        self.last: Printed | None = None
        self.proof = ""  # of a failure that is no board
        self.doubt = ""
        self.last_doubtful_line = 0
        self.crash = ""

    def add(self, board: Printed) -> None:
        assert board.queens is not None
        self.last = board
        if is_solution(board.queens, self.n):
            self.found[tuple(col for _, col in sorted(board.queens))] += 1
            return
        self.invalid += 1
        self.wrong = self.wrong or board
        if len(self.faults) < 3:  # more have nothing in common
            self.faults.update(kind for kind, _ in _faults(board.queens, self.n))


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


def _examine(file: Path | ZipPath, n: int, options: Options) -> _Evidence:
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
        return _examine_text(text, n, options)
    evidence.crash = "" if is_gzipped else _find_crash(text)
    return evidence


def _examine_trace(file: Path | ZipPath, n: int, options: Options) -> _Evidence:
    """The solutions that a trace reports, up to any illegal move."""
    evidence = _Evidence(n)
    with _doubting_warnings(evidence, file):
        size, method, recording = tracefile.read(file, defers_mistakes=True)
    if size != n:
        raise InputError(f"This is a trace of {size} queens, not {n}.")
    timeline = timeline_of(Trace(n=n, method=method, _events=recording), shows_mistakes=True)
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
def _doubting_warnings(evidence: _Evidence, file: Path | ZipPath) -> Iterator[None]:
    with warnings.catch_warnings(record=True, action="always", category=QueensWarning) as caught:
        yield
    for warning in caught or ():
        evidence.doubt = evidence.doubt or str(warning.message).replace(str(file), "The trace")


def _examine_text(text: str, n: int, options: Options) -> _Evidence:
    """Reads a text's boards in its own style, and then looks hard at whatever is left."""
    evidence = _Evidence(n)
    quiet = _DEBUGGING.sub("", text)
    style, is_sure = learn_style(quiet, n, options.notation)
    if not is_sure and quiet != text and (labelled := learn_style(text, n, options.notation))[1]:
        quiet = text  # the boards themselves follow a word such as "Backtracking"
        style, is_sure = labelled
    rest = quiet
    if style:
        if options.by_column and not isinstance(style, GridStyle):
            style = style._replace(by_column=True)
        rest = _take_boards(evidence, quiet, style, is_sure and options.want != "last")
        is_sure = bool(evidence.found)
    evidence.crash = _find_crash(text)
    last = evidence.last
    if options.want == "last" and last and is_sure and evidence.last_doubtful_line < last.line:
        evidence.doubt = ""  # only what follows the last board matters
        rest = "\n" * last.last_line + rest.split("\n", last.last_line)[-1]
    if line := _first_unexplained(evidence, rest, isinstance(style, GridStyle)):
        evidence.doubt = evidence.doubt or f"This could be a board: {_quote_line(text, line)}."
    if is_sure and last and not evidence.doubt:
        after = rest.split("\n", last.last_line)[-1]
        if words := _GIVES_UP.search(after):
            line = last.last_line + 1 + after.count("\n", 0, words.start())
            evidence.doubt = f"After its last board, it gives up: {_quote_line(text, line)}."
    if style and not is_sure and (evidence.doubt or _is_mostly_unread(rest, evidence)):
        line = evidence.wrong.line if evidence.wrong else line or 1
        unsure = _Evidence(n)
        unsure.crash = evidence.crash
        unsure.doubt = f"It is not understood: no solution was found in {_quote_line(text, line)}."
        return unsure
    if not (evidence.last or evidence.doubt):
        evidence.doubt = _without_boards(text, n)
    return evidence


def _take_boards(evidence: _Evidence, text: str, style: Style, needs_heading: bool) -> str:
    """Adds a text's boards to the evidence, and returns the text with their lines blank.

    A board that is no solution is proof only if it is near enough to one: it has no number far
    off the board and, with `needs_heading`, follows the same word as a solution does.
    """
    n = evidence.n
    boards = style.boards(text, n)
    early = list(islice(boards, _EARLY_BOARDS))
    contexts = {board.context for board in early if is_solution(board.queens, n)}
    taken = bytearray(text.count("\n") + 2)
    unfinished = 0
    for board in chain(early, boards):
        is_usual = board.context in contexts or not needs_heading
        is_near = board.queens and is_on_board(board.queens, n, margin=2)
        if is_near and (is_usual or is_solution(board.queens, n)):
            evidence.add(board)
            unfinished += sum(col >= 0 for _, col in board.queens or ()) < n
            _take(taken, board)
        elif is_usual or is_near:
            evidence.last_doubtful_line = board.line
            if not evidence.doubt:
                evidence.doubt = f"This could be a wrong board: {_quote_line(text, board.line)}."
    if unfinished > max(evidence.found.total(), 2) and evidence.wrong:
        evidence.doubt = (
            f"It seems to print its steps, as in {_quote_line(text, evidence.wrong.line)}."
        )
        evidence.wrong = None
    return _blank(text, taken)


def _take(taken: bytearray, board: Printed) -> None:
    taken[board.line : board.last_line + 1] = b"\1" * (board.last_line - board.line + 1)


def _blank(text: str, taken: bytearray) -> str:
    """The text with nothing on the lines that are taken."""
    return "\n".join("" if taken[number] else line for number, line in _lines(text))


def _first_unexplained(evidence: _Evidence, rest: str, is_drawn: bool) -> int | None:
    """The first line that could be a board, beyond those that print the solutions again."""
    n = evidence.n
    for _ in range(_MOST_FORMS):
        suspects = (at for at, line in _lines(rest) if line and is_like_a_board(line, n, is_drawn))
        first = next(suspects, None)
        style, is_sure = learn_style(rest, n) if first else (None, False)
        if not (style and is_sure):
            break
        taken = bytearray(rest.count("\n") + 2)
        again = 0
        for board in style.boards(rest, n):
            if is_solution(board.queens, n):
                _take(taken, board)
                again += 1
            elif board.queens:
                return board.line
        if again > evidence.found.total():
            break
        is_drawn = is_drawn or isinstance(style, GridStyle)
        rest = _blank(rest, taken)
    return first


def _is_mostly_unread(rest: str, evidence: _Evidence) -> bool:
    """Whether more lines of signs are left than headings and rules explain: they may be boards."""
    signs = re.findall(r"(?m)^(?:[^\w\n]|[\d_]|\b\w\b){4,}$", rest)
    return len(set(signs)) > 2 and len(signs) > evidence.invalid


def _without_boards(text: str, n: int) -> str:
    """Why a text with no board cannot be passed; or "" if it rightly says that there is none."""
    if n in (2, 3) and _SAYS_NONE.search(text) and not _SAYS_SOME.search(text):
        return ""
    last = _quote_line(text, text.rstrip().count("\n") + 1)
    if _A_COUNT.search(text[-2_000:]):
        return f"It has a count, but no boards that could be read: {last}."
    return f"It is not understood: no boards were found, up to {last}."


def _find_crash(text: str) -> str:
    """A sentence that quotes the last line to speak of a crash, which names its cause."""
    if len(text) > 2 * _SEARCHED_FOR_CRASH:
        middle = text.count("\n", _SEARCHED_FOR_CRASH, -_SEARCHED_FOR_CRASH)
        text = text[:_SEARCHED_FOR_CRASH] + "\n" * middle + text[-_SEARCHED_FOR_CRASH:]
    lowered = text.lower()
    wordy = filter(re.compile("[a-z]{3}").search, set(lowered.split("\n")))  # they are few
    if not _CRASH.search("\n".join(wordy)):
        return ""
    *_, crash = _CRASH.finditer(lowered)
    line = lowered.count("\n", 0, crash.start()) + 1
    return f"It seems to crash, or to be unfinished: {_quote_line(text, line)}."


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line with its number, and makes no copy of the whole text."""
    return enumerate((line[0] for line in re.finditer(r"(?m)^.*", text)), 1)


def _quote_line(text: str, number: int) -> str:
    line = next((line for index, line in _lines(text) if index == number), "")
    readable = re.sub("[\ue000-\ue0ff]", "?", line.strip())
    return f"line {number:,}, {quote(readable)}"


def _verdict(
    evidence: _Evidence, answers: Answers, want: str, words: Words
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
        return None, evidence.doubt, None
    found = evidence.found
    if not found:
        if answers.n in (2, 3):
            return True, "It reports no solution, and there is none.", None
        return False, "It reports no solution.", next(iter(answers)) if answers.is_known else None
    if want == "last":
        return True, "Its last board is a solution.", None
    flaw, lacking = ("", None) if want == "one" else _flaw(found, answers, want, words)
    wanted = {"all": ": all there are", "unique": ": one of each family", "one": ""}[want]
    return (
        not flaw,
        flaw or f"{words.counted('solutions', len(found))} and no wrong board{wanted}.",
        lacking,
    )


def _flaw(
    found: Counter[Columns], answers: Answers, want: str, words: Words
) -> tuple[str, Columns | None]:
    """Why some true solutions are not all that were wanted, once each; and one that is missed."""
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


def _faults(queens: Iterable[Cell], n: int) -> Iterator[tuple[str, tuple[Square, ...]]]:
    """Yields what is wrong with a board: each kind of fault, with the two queens of an attack."""
    squares = [Square(*queen) for queen in queens]
    if not is_on_board(squares, n):
        yield "has a queen off the board", ()
    elif len(set(squares)) != n:
        yield f"has {len(set(squares))} of {n} queens", ()
    else:
        for one, other in clashes(n, squares):
            rise = (one.row - other.row) * (one.col - other.col)
            straight = "a row" if one.row == other.row else "a column"
            yield (
                ("a / diagonal" if rise < 0 else "a \\ diagonal" if rise else straight),
                (one, other),
            )


def _describe_wrong(board: Printed, words: Words) -> str:
    kind, pair = next(_faults(board.queens or (), words.n))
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
