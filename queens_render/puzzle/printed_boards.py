"""Finds the boards in a text, among whatever else a program printed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from queens_render.puzzle.board import Square
from queens_render.puzzle.printed_lines import GROUP, QUEEN, WORDS, Piece, pieces_of

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FROM_SOLVE = re.compile(r'\{\s*"solution": \d+,\s*"columns":\s*(\[[\d\s,]*\])[^{}]*\}')


class Printed(NamedTuple):
    """A board as it was printed. Its queens may lie off it."""

    line: int
    rows: int
    width: int  # of its first odd row, if its rows differ
    queens: tuple[Square, ...]
    form: str = "row"  # the kind of piece that it was made of


class _Part(NamedTuple):
    line: int
    piece: Piece
    gaps: int = 0  # blank lines and rules before it


def find_boards(
    text: str, n: int | None = None, notation: str | None = None, by_column: bool = False
) -> list[Printed]:
    """Every board in a text. One of the wrong size is kept, so that it can be counted as wrong."""
    drafts = [draft for run in _runs(_cleaned(text), n) for draft in _drafts(run, n)]
    origin = _origin(drafts, n, notation)
    boards = (_board(draft, n, origin) for draft in drafts)
    return list(_once_each(map(_by_columns, boards) if by_column else boards))


def _once_each(boards: Iterable[Printed]) -> Iterator[Printed]:
    """Leaves out a board that only restates the one before, as a picture under its list."""
    stated: Printed | None = None
    for board in boards:
        if stated and stated.form != board.form and stated.queens == board.queens:
            stated = None
        else:
            stated = board
            yield board


def _cleaned(text: str) -> str:
    """The text in lower case, with each list on the line where it begins."""

    def on_one_line(group: re.Match[str]) -> str:
        if "," not in group[0]:
            return group[0]
        return group[0].replace("\n", " ") + "\n" * group[0].count("\n")

    text = _COLOURS.sub("", text).replace("\ufeff", "").lower()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _FROM_SOLVE.sub(lambda found: found[1] + "\n" * found[0].count("\n"), text)
    return GROUP.sub(on_one_line, text)


def _runs(text: str, n: int | None) -> Iterator[list[_Part]]:
    """Yields each list by itself, and each unbroken run of rows or of pairs."""
    run: list[_Part] = []
    gaps = 0
    for number, line in enumerate([*text.split("\n"), None], 1):
        for piece in (WORDS,) if line is None else pieces_of(line, n):
            if piece.kind == "gap":
                gaps += 1
                continue
            if run and not _continues(run[-1].piece, piece):
                if not (piece.kind == "row" and _is_heading(run[0].piece)):
                    yield run
                run = []
            if piece.kind != "words":
                run.append(_Part(number, piece, gaps))
            gaps = 0


def _continues(last: Piece, piece: Piece) -> bool:
    return {last.kind, piece.kind} <= {"row", "dashes"} or last.kind == piece.kind == "pair"


def _is_heading(piece: Piece) -> bool:
    """Whether a list could be the numbers of the columns, over a picture."""
    count = len(piece.numbers)
    return piece.kind == "list" and piece.numbers in (
        tuple(range(count)),
        tuple(range(1, count + 1)),
    )


def _drafts(run: list[_Part], n: int | None) -> Iterator[Sequence[_Part]]:
    """Parts a run into the pieces of each board."""
    kind = run[0].piece.kind
    if kind in ("list", "names"):
        yield run
    elif kind == "pair":
        for group in _parted(run):
            size = n if n and len(group) % n == 0 else len(group)
            by_line = len({part.line for part in group})
            if 1 < by_line < len(group) and not n:
                size = sum(part.line == group[0].line for part in group)
            if len(group) >= min(3, n or 3):
                yield from _chunks(group, size)
    else:
        yield from _pictures(run)


def _pictures(run: list[_Part]) -> Iterator[Sequence[_Part]]:
    if all(len(part.piece.cells) == len(run) for part in run):
        if any(part.piece.kind == "row" for part in run):
            yield run  # so its dashes are empty rows
        return
    waiting: list[_Part] = []
    for group in _parted(_without_rules(run)):
        width = len(group[0].piece.cells)
        if waiting and len(waiting) + len(group) > width:  # or a stray blank line had parted them
            yield waiting
            waiting = []
        waiting += group
        if len(waiting) >= width:
            yield from _squares(waiting)
            waiting = []
    if len(waiting) > 1 or any(QUEEN in part.piece.cells for part in waiting):
        yield waiting


def _squares(rows: list[_Part]) -> Iterator[list[_Part]]:
    """Parts rows with nothing between them into boards, each as tall as its first row is wide."""
    begin = 0
    while begin < len(rows):
        width = len(rows[begin].piece.cells)
        end = begin + width
        if len(rows) - end < width and all(len(row.piece.cells) == width for row in rows[end:]):
            end = len(rows)  # too few for another board, so this one is too tall
        yield rows[begin:end]
        begin = end


def _without_rules(run: list[_Part]) -> list[_Part]:
    """The rows alone. A line of dashes, or one of dots that is of another width, is a gap."""
    widths = {len(part.piece.cells) for part in run if QUEEN in part.piece.cells}
    rows = []
    gaps = 0
    for part in run:
        gaps += part.gaps
        if part.piece.kind == "dashes" or (widths and len(part.piece.cells) not in widths):
            gaps += 1
        else:
            rows.append(part._replace(gaps=gaps))
            gaps = 0
    return rows


def _parted(run: list[_Part]) -> list[list[_Part]]:
    """Parts a run wherever there is more room than between its closest pieces."""
    usual = min((part.gaps for part in run[1:]), default=0)
    starts = [index for index, part in enumerate(run) if not index or part.gaps > usual]
    return [run[begin:end] for begin, end in pairwise([*starts, len(run)])]


def _chunks(parts: list[_Part], size: int) -> list[list[_Part]]:
    return [parts[start : start + size] for start in range(0, len(parts), size)]


def _size(draft: Sequence[_Part]) -> int:
    piece = draft[0].piece
    return len(piece.numbers or piece.names) if piece.kind in ("list", "names") else len(draft)


def _origin(drafts: Sequence[Sequence[_Part]], n: int | None, notation: str | None) -> int:
    """Whether a text counts from 0 or from 1, by what most of its boards show."""
    votes = 0
    for draft in drafts:
        numbers = {number for part in draft for number in part.piece.numbers}
        votes += ((n or _size(draft)) in numbers) - (0 in numbers)
    return int(votes > 0 if votes else notation == "one")


def _board(draft: Sequence[_Part], n: int | None, origin: int) -> Printed:
    line, piece, _ = draft[0]
    size = _size(draft)
    if piece.kind == "list":
        columns = enumerate(piece.numbers)
        queens = [Square(row, col - origin) for row, col in columns if col is not None]
        return Printed(line, size, size, tuple(queens), piece.kind)
    if piece.kind == "names":
        size = n or size
        queens = [
            Square(size - int(name[1:]), ascii_lowercase.index(name[0])) for name in piece.names
        ]
        return Printed(line, size, size, tuple(sorted(queens)), piece.kind)
    if piece.kind == "pair":
        queens = [Square(*((k or 0) - origin for k in part.piece.numbers)) for part in draft]
        return Printed(line, n or size, n or size, tuple(sorted(queens)), piece.kind)
    rows = [part.piece.cells for part in draft]
    queens = [
        Square(row, col)
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if cell == QUEEN
    ]
    width = next((len(cells) for cells in rows if len(cells) != size), size)
    return Printed(line, size, width, tuple(queens))


def _by_columns(board: Printed) -> Printed:
    """The board with a list read as a row for each column."""
    if board.form != "list":
        return board
    return board._replace(queens=tuple(sorted(Square(col, row) for row, col in board.queens)))


def misfit(board: Printed, n: int) -> str:
    """What keeps a board from being one of `n` rows, as the end of a sentence; or else ""."""
    if board.rows != board.width:
        return f"is not square, with {board.rows} down and {board.width} across"
    if board.rows != n:
        return f"is {board.rows}×{board.rows}, not {n}×{n}"
    if any(not (0 <= row < n and 0 <= col < n) for row, col in board.queens):
        return f"has a queen off the {n}×{n} board"
    return "names a square twice" if len(set(board.queens)) < len(board.queens) else ""
