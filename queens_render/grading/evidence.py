"""Gathers what a program's output shows: its answers, and whatever casts doubt on them.

The answers are the boards that are framed like its solutions. Every other thing in the shape of a
board must agree with them, or it is a doubt.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, pairwise

from queens_render.grading.framing import (
    EARLY_BOARDS,
    Framing,
    framed_boards,
    without_steps,
)
from queens_render.grading.remarks import (
    find_crash,
    giving_up,
    line_at,
    quote_line,
    without_boards,
)
from queens_render.options import Options
from queens_render.puzzle.board import Axis, Columns, Square, clashes, symmetric_boards
from queens_render.puzzle.printouts import (
    LONGEST_LINE,
    WORDS,
    GridStyle,
    ListStyle,
    Printed,
    PrintedSquare,
    PrintStyle,
    is_like_a_board,
    is_on_board,
    is_solution,
    learn_style,
    numbered_lines,
)

_LONG_LOG = 10_000  # characters
# What is left where boards were taken: empty lines, and perhaps a heading with its number.
_GAP = re.compile(r"\n\n(?:\n|[^\w\n]*+[^\W\d]{4,}+[^\w\n]++\d++[^\w\n]*+\n\n)++")
_MOST_FORMS = 3  # in which one program prints each board again


class Evidence:
    """What was found in a file. It keeps no wrong board but the first, so it stays small."""

    def __init__(self, n: int, text: str = "") -> None:
        self.n = n
        self.text = text
        self.found: Counter[Columns] = Counter()
        self.invalid = 0
        self.wrong: Printed | None = None
        self.faults: set[str] = set()  # the kinds that the wrong boards have
        self.first_line = len(text)  # of the first solution
        self.last: Printed | None = None
        self.proof = ""  # of a failure that is no board
        self.doubt = ""
        self.suspect: Printed | None = None  # a wrong board that may be no answer
        self.last_doubtful_line = 0
        self.crash = ""

    def add(self, board: Printed) -> None:
        assert board.queens is not None
        self.last = board
        if is_solution(board.queens, self.n):
            self.found[_columns(board)] += 1
            return
        self.invalid += 1
        self.wrong = self.wrong or board
        if len(self.faults) < 3:  # more have nothing in common
            self.faults.update(kind for kind, _ in faults(board.queens, self.n))

    def doubt_line(self, reason: str, line: int, board: Printed | None = None) -> None:
        """Records a line that a person should check, and any wrong board on it."""
        self.last_doubtful_line = max(line, self.last_doubtful_line)
        self.doubt = self.doubt or f"{reason}: {quote_line(self.text, line)}."
        if board and board.queens and is_on_board(board.queens, self.n):
            self.suspect = self.suspect or board


def examine_text(text: str, n: int, options: Options) -> Evidence:
    """Reads a clean text's boards in its own style, and then accounts for whatever is left."""
    evidence = Evidence(n, text)
    evidence.crash = find_crash(text)
    rest, style = _learn(text, n, options.notation)
    usual = None
    if style:
        if options.by_column and isinstance(style, ListStyle):
            style = style._replace(axis=Axis.COLUMN)
        rest, usual = _take_answers(evidence, rest, style)
    last = evidence.last
    if options.want == "last" and last and usual and evidence.last_doubtful_line < last.line:
        evidence.doubt, evidence.suspect = "", None  # only what follows the last board matters
        rest = "\n" * last.last_line + rest.split("\n", last.last_line)[-1]
        usual = None
    if style:
        rest = _take_other_forms(evidence, rest, style, usual)
    if line := _first_unexplained(rest, n, isinstance(style, GridStyle), evidence):
        evidence.doubt_line("This could be a board", line)
    if evidence.found and last and not evidence.doubt:
        evidence.doubt = giving_up(rest, last.last_line)
    if style and evidence.doubt and not evidence.found:  # so nothing confirms the style
        evidence.doubt = f"It is not understood, and no solution was found. {evidence.doubt}"
        evidence.suspect, evidence.wrong = evidence.wrong or evidence.suspect, None
    if not (last or evidence.doubt):
        evidence.doubt = without_boards(text, n)
    return evidence


def _learn(text: str, n: int, notation: str | None) -> tuple[str, PrintStyle | None]:
    """The style of a text, and the text without its steps, unless they hold the only solutions."""
    quiet = without_steps(text, n)
    style, is_sure = learn_style(quiet, n, notation)
    if is_sure:
        return quiet, style
    if quiet != text and (whole := learn_style(text, n, notation))[1]:
        return text, whole[0]
    # A long log may fill the sample from which a style is learnt.
    lines = (line for _, line in numbered_lines(quiet) if line)
    dense = (line for line in lines if not WORDS.search(line) or is_like_a_board(line, n, False))
    if len(quiet) > _LONG_LOG:
        other, is_sure = learn_style("\n".join(islice(dense, EARLY_BOARDS)), n, notation)
        return quiet, other if is_sure else style
    return quiet, style


def _take_answers(evidence: Evidence, text: str, style: PrintStyle) -> tuple[str, Framing | None]:
    """Adds a text's answers to the evidence. Returns the rest of the text, and their framing."""
    n = evidence.n
    usual, framed = framed_boards(text, style, n)
    early = list(islice(framed, EARLY_BOARDS))
    start = _start(early[0][0], text, n) if usual else None
    shifted = sum(_is_shifted_solution(board, n) for board, _ in early)
    counts_twice = shifted >= sum(is_solution(board.queens, n) for board, _ in early)
    taken = bytearray(text.count("\n") + 2)
    solutions = []
    unfinished = 0
    for board, framing in chain(early, framed):
        is_usual = usual in (None, framing)
        is_near = board.queens and is_on_board(board.queens, n, margin=2)
        if is_solution(board.queens, n):
            evidence.last = board
            solutions.append((_columns(board), board.line, framing))
        elif usual and (counts_twice or not is_usual) and _is_shifted_solution(board, n):
            continue  # it is read as another form
        elif is_usual and is_near and board.queens != start:
            evidence.add(board)
            unfinished += sum(col >= 0 for col in _columns(board)) < n
        elif is_usual or (is_near and board.queens != start):
            evidence.doubt_line("This could be a wrong board", board.line, board)
        elif not is_near:
            continue
        _take(taken, board)
    if usual:
        _count_solutions(evidence, solutions, usual)
    if unfinished > max(evidence.found.total(), 2) and evidence.wrong:
        line = quote_line(text, evidence.wrong.line)
        evidence.doubt = f"It seems to print its steps, as in {line}."
        evidence.wrong = None
    return _blank(text, taken, style, n), usual


def _start(first: Printed, text: str, n: int) -> tuple[PrintedSquare, ...] | None:
    """The queens of a first "board" that is no answer, or None if it may be one.

    Such are a heading of column numbers, `0 1 2 3`, and an unfilled list, `[-1, -1, -1, -1]`.
    """
    columns = _columns(first)
    is_rising = all(later == col + 1 for col, later in pairwise(columns))
    is_ruler = (
        is_rising
        and first.line == first.last_line
        and not is_like_a_board(line_at(text, first.line), n, is_drawn=False)
    )
    return first.queens if is_ruler or set(columns) in ({-1}, {0}) else None


def _count_solutions(
    evidence: Evidence, solutions: list[tuple[Columns, int, Framing]], usual: Framing
) -> None:
    """Counts how often each solution is given as an answer.

    A summary that repeats one or all of them in different wording is not counted again.
    """
    evidence.first_line = solutions[0][1]
    answered = set()
    recaps = defaultdict(list)
    for columns, line, framing in solutions:
        if columns not in evidence.found or (framing == usual and columns in answered):
            evidence.found[columns] += 1
        elif columns in answered and framing.words != usual.words:
            recaps[framing].append((columns, line))
        else:
            evidence.doubt_line("This may repeat a solution", line)
        if framing == usual:
            answered.add(columns)
    for again in recaps.values():
        if len(again) > 1 and sorted(columns for columns, _ in again) != sorted(evidence.found):
            evidence.doubt_line("These solutions differ from its others", again[0][1])


def _is_shifted_solution(board: Printed, n: int) -> bool:
    """Whether a board is a solution that counts from 1 where the rest count from 0, or back."""
    if not board.queens or is_on_board(board.queens, n):
        return False
    top, left = map(min, zip(*board.queens, strict=True))
    moved = tuple((row - top, col - left) for row, col in board.queens)
    return max(abs(top), abs(left)) == 1 and is_solution(moved, n)


def _take_other_forms(
    evidence: Evidence, rest: str, first: PrintStyle, usual: Framing | None
) -> str:
    """Checks that the boards in other styles restate the answers, and returns what is left."""
    n = evidence.n
    for _ in range(_MOST_FORMS):
        sample = "" if evidence.doubt else _GAP.sub("\n\n\n", rest)
        style, is_sure = learn_style(sample, n) if sample.strip() else (None, False)
        if not style or is_sure != bool(evidence.found):
            break
        taken = bytearray(rest.count("\n") + 2)
        again = []
        is_recap = True
        for board, framing in framed_boards(rest, style, n)[1]:
            if is_solution(board.queens, n):
                again.append(board)
                is_recap = is_recap and not (usual and framing.words == usual.words)
            elif not board.queens:
                continue
            elif is_sure:
                evidence.doubt_line("This could be a wrong board", board.line, board)
            _take(taken, board)
        is_short = not is_recap and len(again) < len(evidence.found)
        is_named = any(isinstance(each, ListStyle) and each.has_letters for each in (first, style))
        if again and (is_short or not _restates(again, evidence, is_named)):
            evidence.doubt_line("These solutions differ from its others", again[0].line)
        rest = _blank(rest, taken, style, n)
    return rest


def _restates(boards: list[Printed], evidence: Evidence, is_named: bool) -> bool:
    """Whether some solutions are among those found, all by row or all by column.

    Chess names may count their ranks from any side.
    """

    def views_of(board: Printed) -> Iterable[Columns]:
        if is_named:
            return symmetric_boards(_columns(board)).values()
        return _columns(board), tuple(map(_columns(board).index, range(evidence.n)))

    is_afterwards = evidence.last and evidence.last.line < boards[0].line  # so in any order
    for view in zip(*map(views_of, boards[:EARLY_BOARDS]), strict=True):
        order = iter(evidence.found)
        is_in_order = is_afterwards or all(each in order for each in dict.fromkeys(view))
        if is_in_order and Counter(view) <= evidence.found:
            return len(boards) <= evidence.found.total()
    return False


def _columns(board: Printed) -> Columns:
    return tuple(col for _, col in sorted(board.queens or ()))


def _take(taken: bytearray, board: Printed) -> None:
    taken[board.line : board.last_line + 1] = b"\1" * (board.last_line - board.line + 1)


def _blank(text: str, taken: bytearray, style: PrintStyle, n: int) -> str:
    """The text without the lines whose boards have been read.

    If such a line may hold a second board in another format, that much of it is kept.
    """

    def beside(line: str) -> str:
        if isinstance(style, GridStyle) or len(line) > LONGEST_LINE:
            return ""
        left = style.without_boards(line, n)
        return left if len(re.findall(r"\d+|\.", left)) >= max(n, 4) else ""

    return "\n".join(
        beside(line) if taken[number] else line for number, line in numbered_lines(text)
    )


def _first_unexplained(rest: str, n: int, is_drawn: bool, evidence: Evidence) -> int | None:
    """The number of the first unread line that may be, or begin, a board in an unknown format.

    An empty board before all the solutions is passed over: the search starts from it.
    """
    is_first = True
    for is_signs, group in groupby(numbered_lines(rest), lambda each: _is_signs(each[1])):
        block = list(islice(group, 4 * n))
        for number, line in chain(block, group):
            is_start = number < evidence.first_line and not re.search(r"(?<!-)[1-9]|[Qq♛♕]", line)
            if line and not is_start and is_like_a_board(line, n, is_drawn or is_signs):
                return number
        rows = [re.sub(r"[\s\d]", "", line[:LONGEST_LINE]) or line for _, line in block]
        if is_signs and max(Counter(map(len, rows)).values()) >= max(n, 4):
            is_early = block[0][0] < evidence.first_line
            if not (is_first and is_early and max(Counter(rows).values()) >= n):
                return block[0][0]
            is_first = False
    return None


def _is_signs(line: str) -> bool:
    return bool(line.strip()) and not WORDS.search(line)


def faults(queens: Iterable[PrintedSquare], n: int) -> Iterator[tuple[str, tuple[Square, ...]]]:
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
