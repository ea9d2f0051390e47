"""Reads one position as people paste it. A text that could mean two things is refused."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from queens_render.errors import InputError, Message, quote
from queens_render.puzzle.board import MAX_N, Axis, Square, board_size, parse_square, whole_number
from queens_render.puzzle.printouts import (
    GridStyle,
    ListStyle,
    clean,
    is_solution,
    learn_style,
    list_styles,
)

USUAL_N = 8
MAX_PRINTOUT = 1_000_000
_SAMPLE = 8_000  # characters from which the size is learnt

_DRAWN = GridStyle(frozenset("Qq♛♕"), frozenset(".·_-*xX0⭘□"))
_MATRIX = GridStyle(frozenset("1"), frozenset("0."))
_OF_LISTS = [(), (":",), ("=",), ("=>",)]  # what may stand between a row's number and its column
_RANK = re.compile(r"(?m)^ *(\d\d?) *\|(.*)\|\s*$")
_TAG = r'\[\s*(\w+)\s+"((?:[^"\\\n]|\\.)*)"\s*\]'
_FEN = r"(?<![\w/|-])(?=[\d/]*[Qq]|(?:\d+/){3})[Qq\d]++(?:/[Qq\d]++)++(?![\w/])"
_FEN_FIELDS = r"^[wb]\b(\s+[-kqa-h]+(\s+(-|\w\d+)(\s+\d+){0,2})?)?( +[a-z]\w*( [^;\n]*)?;)*"
_TIDYING: list[tuple[str, Any]] = [
    (r'\{[^{}]*"columns":\s*(\[[\d\s,]*\])[^{}]*\}', r"\1"),  # from `solve`
    (r"\[[\d\s,]+\]", lambda row: " ".join(row[0].split())),  # indented JSON
    (r"""(?:(?<=\])|(?<=[Qq.]{2}["'])),\s*(?=[\["'])""", "\n"),  # between rows
    (r"(?im)^(\w+ #?)?\d+[.)] (?! *\d+\.)|^(solution|board) #?\d+ (?=\d)", ""),  # numbering
    (r"(?i)\b(none|null)\b", "-1"),
]
_FORMS = (
    "Write chess names (a8 e7), a column for each row ([0, 4, 7, 5, 2, 6, 1, 3]), "
    "pairs ((0,0),(1,4)), rows of Q and dots, or FEN with queens alone."
)
_OTHER_SIZE = "This is a board of {found}, but {option.queens} is {n}. Leave out {option.queens}."
_SEVERAL = (
    "This text holds {count:,} positions. Give one at a time; "
    "for position, choose it with {option.pick}."
)
_OFF = "{stray} is off a board of {n}. List every row, or give the size with {option.queens}."
_BOTH = (
    "There is both a 0 and a {n}, which fit no {n}x{n} board. "
    "Count from 0 or from 1, or give another {option.queens}."
)
_EITHER = (
    "With no 0 and no {n}, these numbers could count from either. "
    "Add {option.notation:zero} or {option.notation:one}, or write chess names."
)


class _PastedBoard(NamedTuple):
    """A board of a text, before its size and its origin are settled."""

    items: Sequence[tuple[str, ...]]  # a column for each row, or pairs, or the halves of names
    size: int | None = None  # if the text shows it
    origin: int | None = None


def read_position(
    value: object,
    n: object = None,
    notation: str | None = None,
    usual: int = USUAL_N,
    pick: int | None = None,
    axis: Axis = Axis.ROW,
) -> tuple[int, list[Square]]:
    """Reads a position in any notation into the board's size and its queens, top row first.

    The size is `usual` if neither `n` nor the text fixes it. `pick` chooses a board, from 1.
    """
    asked = None if n is None else board_size(n)
    if not isinstance(value, Iterable):
        raise InputError(f"{quote(value)} is not a position. {_FORMS}")
    items: list[Any] = [] if isinstance(value, str) else list(value)
    if isinstance(value, str):
        board = _picked(value, asked, pick)
    elif is_rows(items):
        board = _picked("\n".join("".join(map(str, row)) for row in items), asked, None)
    elif items and all(item is None or whole_number(item) is not None for item in items):
        board = _PastedBoard([(str(-1 if item is None else item),) for item in items])
        notation = notation or ("zero" if asked in (None, len(items)) else None)
    else:
        board = _drawn([parse_square(asked or usual, item) for item in items], asked or usual)
    size, queens = _placed(board, asked, notation, usual)
    if twice := next((queen for queen in queens if queens.count(queen) > 1), None):
        raise InputError(f"Row {twice.row}, col {twice.col} is named twice: one stands there.")
    if axis is Axis.COLUMN and queens and len(board.items[0]) == 1:
        queens = [Square(col, row) for row, col in queens]
    return size, sorted(queens)


def is_rows(items: Sequence[object]) -> bool:
    """Whether a list is a picture of a board, and no list of squares."""
    if items and all(isinstance(item, str) for item in items):
        return all(re.fullmatch("[Qq♛♕1._0·⭘-]+", str(item)) for item in items)
    lengths = {len(item) if isinstance(item, list | tuple) else 0 for item in items}
    return lengths == {len(items)} and len(items) > 2


def _placed(
    board: _PastedBoard, n: int | None, notation: str | None, usual: int
) -> tuple[int, list[Square]]:
    """The size and the queens. A list that is shorter than `n` fills the top rows."""
    is_list = any(len(item) == 1 for item in board.items)
    size = board.size or (max(len(board.items), n or 0) if is_list else n or usual)
    if n not in (None, size):
        raise InputError(Message(_OTHER_SIZE, found=size, n=n))
    board_size(size, "its rows")
    if any(item[0].isalpha() for item in board.items):
        return size, [parse_square(size, "".join(item)) for item in board.items]
    numbers = [int(each) for item in board.items if item != ("-1",) for each in item]
    origin = _origin(numbers, size, notation) if board.origin is None else board.origin
    if strays := [each for each in numbers if not 0 <= each - origin < size]:
        raise InputError(Message(_OFF, stray=strays[0], n=size))
    cells = ListStyle((), origins=(origin, origin)).queens(board.items, size)
    return size, [Square(*cell) for cell in cells if cell[1] >= 0]


def _origin(numbers: list[int], n: int, notation: str | None) -> int:
    """Whether the numbers count from 0 or from 1. The notation decides if they could do either."""
    if 0 in numbers and max(numbers) == n:
        raise InputError(Message(_BOTH, n=n))
    if 0 in numbers or max(numbers, default=n) >= n:
        return int(0 not in numbers)
    if notation not in ("zero", "one"):
        raise InputError(Message(_EITHER, n=n))
    return int(notation == "one")


def _drawn(queens: Iterable[tuple[int, int]], n: int) -> _PastedBoard:
    return _PastedBoard([(str(row), str(col)) for row, col in queens], n, 0)


def _picked(typed: str, n: int | None, pick: int | None) -> _PastedBoard:
    """The one board of a text, or the one that is picked."""
    if len(typed) > MAX_PRINTOUT:
        raise InputError(f"This text is over {MAX_PRINTOUT:,} characters. Paste one board of it.")
    if not pick and (count := len(re.findall(_FEN, typed))) > 1:
        raise InputError(Message(_SEVERAL, count=count))
    text = _unwrapped(typed)
    bare = _bare(text, n)
    boards = [] if bare and (bare.size or "\n" not in typed.strip()) else _by_shape(text)
    # The lines of one wrapped position look like boards, but are not whole ones.
    is_one = sum(map(_is_whole, boards)) < 2 and not any(board.size for board in boards)
    boards = [bare] if bare and is_one else _by_style(text, n, boards)
    if not boards:
        rows = [len(row) for line in text.splitlines() if (row := _DRAWN.squares(line))]
        odd = [number for number, width in enumerate(rows, 1) if width != len(rows)]
        if odd and not re.search(r"[^\W\d_qQxX]", text):
            raise InputError(f"Of {len(rows)} rows, number {odd[0]} does not fit a square board.")
        raise InputError(f"{quote(typed)} is not a position. {_FORMS}")
    if len(boards) > 1 and not pick:
        raise InputError(Message(_SEVERAL, count=len(boards)))
    if pick and pick > len(boards):
        raise InputError(f"There is no board {pick:,}, only {len(boards):,}. Pick an earlier one.")
    board = boards[(pick or 1) - 1]
    size = len(board.items)
    if n or board is bare or board.size or not _is_whole(board):
        return board
    is_own_size = len(boards) > 1 or is_solution(ListStyle(()).queens(board.items, size), size)
    return board._replace(size=size) if is_own_size else board


def _unwrapped(typed: str) -> str:
    """The clean text with a row on each line, without what chess programs put around it."""
    text = typed.replace("\\n", "\n").replace("\ufeff", "").strip()  # as a prompt shows a string
    if piece := re.search("[♔♖-♚♜-♟]", text):
        raise InputError(f"{piece[0]} is no queen. Leave only queens on the board.")
    if re.match(_TAG, text) and not re.search(_FEN, text):
        raise InputError('This PGN has no FEN tag with queens alone, as [FEN "1Q2/3Q/Q3/2Q1"].')
    text = re.sub(_TAG, lambda tag: tag[2] if tag[1].lower() == "fen" else "", text)
    fen = re.match(rf"\W*(?:\w*Board\W+)?({_FEN})", text)
    if fen and not re.search(r"[⭘.]{2}|[⭘.] [⭘.]|/.+/", rest := text[fen.end() :].lower()):
        if rest := re.sub(_FEN_FIELDS, "", rest.strip()).strip("\"'`”’]),;* \r\n"):
            raise InputError(f"{quote(rest)} follows the FEN. Put every queen in the FEN, alone.")
        text = fen[1]
    text = re.sub(_FEN, _fen_rows, text)
    for pattern, instead in _TIDYING:
        text = re.sub(pattern, instead, text)
    return _from_whites_side(clean(text))


def _fen_rows(fen: re.Match[str]) -> str:
    rows = re.sub(r"[1-9]\d?", lambda gap: "." * int(gap[0]), fen[0])
    return "\n\n" + rows.replace("/", "\n") + "\n\n"


def _from_whites_side(text: str) -> str:
    """The rows of a board with numbered ranks, turned so that the highest rank is on top."""
    inner = text.strip("'\"")
    ranks = _RANK.findall(inner)
    files = "".join(_RANK.sub("", inner).replace("-", "").lower().split())
    alphabet = "abcdefghijklmnopqrstuvwxyz"[: len(files)]
    if not ranks or not files or alphabet not in (files, files[::-1]):
        return text
    if sorted(int(number) for number, _ in ranks) != list(range(1, len(files) + 1)):
        raise InputError(f"The ranks are not 1 to {len(files)}, each once. Give one whole board.")
    top_first = sorted(ranks, key=lambda rank: -int(rank[0]))
    return "\n".join(cells[:: 1 if files == alphabet else -1] for _, cells in top_first)


def _bare(text: str, n: int | None) -> _PastedBoard | None:
    """The position, if the text is nothing else. It may be tiny or empty, or unevenly spaced."""
    text, is_numbered = re.subn(r"^\d+:\s+", "", text.lower())  # from `solve`
    words = re.sub(r"[\[\](){},;'\"]", " ", text).split()
    names = [re.fullmatch(r"[q♛♕]?([a-z])(\d\d?)", word) for word in words]
    if all(names):
        return _PastedBoard(
            [name.groups() for name in names if name], is_numbered * len(names) or None
        )
    body = re.sub(r"^(?=.*[^\W\d_qx]).*\n(?=\W*[q1]\W*$)", "", text)  # a heading over one square
    style = _DRAWN if re.search("[q♛♕]|^[^1]*$", body) else _MATRIX
    if not re.search(r"[^\W_qx01]|\{q|\(\d|-1|^\W*0\W*$|^\[\[(\d\W+){4}$", body) and text != "1":
        for between in (r"[\n/\]]", r"[\s,]"):
            rows = [row for part in re.split(between, body) if (row := style.squares(part))]
            if {len(row) for row in rows} == {len(rows)} and (style is _MATRIX or "1" not in body):
                cells = ((r, c) for r, row in enumerate(rows) for c, has in enumerate(row) if has)
                return _drawn(cells, len(rows))
    if not all(re.fullmatch(r"\d{1,26}|-1|[_.-]", word) for word in words):
        return None
    pairs = re.findall(r"[(\[]\s*(\d+)\s*[,; ]\s*(\d+)\s*[)\]]", text)
    if 2 * len(pairs) == len(words) and (len(pairs) > 1 or re.search(r"\(|\[\s*\[", text)):
        return _PastedBoard(pairs)
    if len(re.findall(r"[(\[]|[)\]]\s*\d", text)) > 1:
        if pairs and text[-1] in ")]":
            raise InputError(f"{quote(text)} has brackets that hold no pair. {_FORMS}")
        return None
    is_digits = text.isdigit() and (n or 0) < 10 and len(text) < 10
    return _PastedBoard(
        [(each if each.isdigit() else "-1",) for each in (text if is_digits else words)]
    )


def _is_whole(board: _PastedBoard) -> bool:
    """Whether a board shows its own size: it is a grid, or its k queens fit a k by k board."""
    numbers = (ord(x) - ord("`") if x.isalpha() else int(x) for item in board.items for x in item)
    return bool(board.size) or max(numbers) <= len(board.items)


def _by_style(text: str, n: int | None, shaped: list[_PastedBoard]) -> list[_PastedBoard]:
    """Reads the text again as a program's printout, in a format learnt from a solution in it.

    `shaped` are the boards of the first reading. They are kept unless this one finds as many.
    """
    if shaped and all(board.items[0][0].isalpha() for board in shaped):
        return shaped
    shown = max((each.size or len(each.items) for each in shaped if _is_whole(each)), default=0)
    most = min(MAX_N, max(len(re.findall(r"\d", text)), len(re.findall(r"[\n,/]", text)) + 1))
    for size in [n or shown] if n or shown > 3 else range(most, 3, -1):
        style, is_confirmed = learn_style(text[:_SAMPLE], size)
        if style and is_confirmed and getattr(style, "empties", True):  # no board of blanks
            found = [board.queens for board in style.boards(text, size) if board.queens]
            boards = [_drawn(queens, size) for queens in found]
            if isinstance(style, ListStyle) and style.separators[:-1] in _OF_LISTS:
                boards = [_PastedBoard([(str(col),) for _, col in each], size, 0) for each in found]
            is_drawn = any(board.size for board in shaped)
            return boards if len(boards) >= len(shaped) + is_drawn else shaped
    return shaped


def _by_shape(text: str) -> list[_PastedBoard]:
    """The boards in the usual styles, right or wrong. One that is restated counts once."""
    styles: dict[int, object] = {}  # by line
    found = []
    for first, last, style, board in _shapes(text):
        if all(styles.get(line, style) == style for line in range(first, last + 1)):
            styles |= dict.fromkeys(range(first, last + 1), style)
            found.append((first, style, board))
    boards = []
    for _, same in groupby(
        sorted(found, key=itemgetter(0)), lambda each: _normalised_columns(each[2])
    ):
        group = list(same)
        boards += [board for _, style, board in group if style == group[0][1]]
    return boards


def _normalised_columns(board: _PastedBoard) -> list[int]:
    """The queens' columns, shifted to start at 0, so that boards compare however they count."""
    cols = [col for _, col in ListStyle(()).queens(board.items, MAX_N)]
    return [col - min(cols) for col in cols]


def _shapes(text: str) -> Iterator[tuple[int, int, object, _PastedBoard]]:
    """Yields what could be a board, with its lines and its style: pictures, then long lists."""
    is_drawn = False
    for grid in (_DRAWN, _MATRIX):
        widths = {len(row) for line in set(text.split("\n")) if any(row := grid.squares(line))}
        for size in sorted(widths.intersection(range(3, MAX_N + 1)), reverse=True):
            for first, last, queens in grid.boards(text, size):
                if queens and last - first + 1 >= size:
                    is_drawn = True
                    yield first, last, (grid, size), _drawn(queens, size)
    plain = (s for s in list_styles(text) if not s.has_letters and len(s.separators) < 3)
    styles = [
        *(ListStyle(("", between), has_letters=True) for between in (" ", ",", " q", ",q")),
        *plain,
    ]
    runs = [(run, style) for style in styles for run in style.runs(text) if run.items[1:]]
    runs.sort(key=lambda each: -len(each[0].items) * len(each[0].items[0]))
    for (first, last, items, context), style in runs:
        is_regular = all(re.fullmatch(r"(\w |\d\d )?-?\d\d?", " ".join(item)) for item in items)
        could_fit = 3 - style.has_letters <= len(items) <= MAX_N
        if not (is_regular and could_fit) or style.separators == ("/",):
            continue
        if style.separators[1:] and style.separators[:1] in _OF_LISTS:
            items = [item[1:] for item in sorted(items, key=lambda item: int(item[0]))]
        cols = [int(item[-1]) for item in items]
        is_heading = is_drawn and cols == sorted(cols)
        is_total = not style.separators and (
            context not in ("", "solution") or max(cols) > len(cols)
        )
        is_matrix_row = len(style.separators) < 2 and set(cols) <= {0, 1}
        if not (is_heading or is_total or is_matrix_row):
            yield first, last, style, _PastedBoard(items)
