"""Reads positions as people paste them. A text that could mean two things is refused."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from queens_render.errors import InputError, Message, quote
from queens_render.puzzle.board import Square, board_size, clashes, parse_square, whole_number
from queens_render.puzzle.printed_boards import Printed, find_boards, misfit
from queens_render.puzzle.printed_lines import NO_QUEEN
from queens_render.puzzle.wrappings import check_one, several, unwrapped, warn_of_unread

USUAL_N = 8
MAX_TEXT = 20_000  # characters of a bare position
MAX_PRINTOUT = 1_000_000

Read = tuple[int, list[Square]]

_QUEEN = "q♛♕1"
_EMPTY = "._0·⭘-"

_POSITION_IN_A_LINE = r"([q♛♕]?[a-z]\d{1,2}[\s,;]*+)++|[q\d]+(/[q\d]+)+\s.*|\{.*columns.*"
_FORMS = (
    "Write chess names (a8 e7), a column for each row ([0, 4, 7, 5, 2, 6, 1, 3]), "
    "pairs ((0,0),(1,4)), rows of Q and dots, or FEN."
)


class _Unread(InputError):
    """A text is no bare position, though it may have one among other things."""


def read_position(
    value: object,
    n: object = None,
    notation: str | None = None,
    usual: int = USUAL_N,
    pick: int | None = None,
) -> Read:
    """Reads a position in any notation into the board's size and its queens, top row first.

    The queens may attack each other. The size is `usual` if neither `n` nor the text fixes it.
    `pick` chooses among the boards of a text, from 1.
    """
    size = None if n is None else board_size(n)
    if isinstance(value, str):
        size, queens = _from_printout(value, size, notation, usual, pick)
    elif not isinstance(value, Iterable):
        raise InputError(f"{quote(value)} is not a position. {_FORMS}")
    else:
        size, queens = _from_items(list(value), size, notation, usual)
    if twice := next((queen for queen in queens if queens.count(queen) > 1), None):
        raise InputError(
            f"Row {twice.row}, col {twice.col} is named twice: one stands there already."
        )
    return size, sorted(queens)


def is_list(value: object, pick: int | None = None) -> bool:
    """Whether a position that can be read is written as a number for each line."""
    text = str(value)
    boards = find_boards(text)[(pick or 1) - 1 :]
    if boards and boards[0].rows > 1:
        return boards[0].form == "list"
    return bool(re.fullmatch(r"[\[(]?([\d\s,-]|none|null)+[\])]?", text.strip().lower()))


def _from_printout(
    text: str, n: int | None, notation: str | None, usual: int, pick: int | None
) -> Read:
    """Reads the one board of a text, or the one that is picked.

    A text that is nothing but a position may leave queens out, and its faults are told in detail.
    """
    if len(text) > MAX_PRINTOUT:
        raise InputError(f"This text is over {MAX_PRINTOUT:,} characters. Paste one board of it.")
    boards = find_boards(text, None, notation)
    if pick and pick > max(len(boards), 1):
        raise InputError(
            f"There is no board {pick:,}: this text holds {len(boards):,}. Pick an earlier one."
        )
    unread: InputError | None = None
    # The lines of one wrapped position look like boards, but are not whole ones.
    if len(boards) <= 1 or (not pick and sum(not misfit(b, b.rows) for b in boards) <= 1):
        try:
            return _from_text(text, n, notation, usual)
        except _Unread as error:
            unread = error
    if len(boards) > 1 and not pick:
        raise several(len(boards))
    if unread and not boards:
        raise unread
    index = (pick or 1) - 1
    board = boards[index]
    if board.form in ("names", "pair") and (n or (len(boards) == 1 and not _is_solution(board))):
        board = next(iter(find_boards(text, n or usual, notation)[index:]), board)
    if fault := misfit(board, board.rows):
        raise unread or InputError(f"The board on line {board.line} {fault}. Pick another.")
    if board.form in ("list", "pair") and not notation and _origin_is_open(text, board.rows):
        raise _either_origin(board.rows)
    return _agreed(board.rows, n), list(board.queens)


def _is_solution(board: Printed) -> bool:
    return not misfit(board, board.rows) and not clashes(board.rows, board.queens)


def _origin_is_open(text: str, n: int) -> bool:
    return find_boards(text, n, "zero") != find_boards(text, n, "one")


def _from_items(items: list[Any], n: int | None, notation: str | None, usual: int) -> Read:
    """Reads a list that holds the rows of a picture, a column for each row, or squares."""
    if is_rows(items):
        picture = "\n".join("".join(map(str, row)) for row in items)
        return _from_text(picture, n, None, usual)
    if items and all(item is None or whole_number(item) is not None for item in items):
        if not notation and n in (None, len(items)):
            notation = "zero"
        return _columns([str(item).lower() for item in items], n, notation)
    size = n or usual
    return size, [parse_square(size, item) for item in items]


def is_rows(items: Sequence[object]) -> bool:
    """Whether a list is a picture of a board, and no list of squares."""
    if items and all(isinstance(item, str) for item in items):
        return all(re.fullmatch(f"[{_QUEEN}{_EMPTY}]+", str(item).lower()) for item in items)
    lengths = {len(item) if isinstance(item, list | tuple) else 0 for item in items}
    return lengths == {len(items)} and len(items) > 2


def _from_text(typed: str, n: int | None, notation: str | None, usual: int) -> Read:
    """Works out which notation a text is in, and reads it."""
    if len(typed) > MAX_TEXT:
        raise _Unread(f"A position is a few lines, and this is over {MAX_TEXT:,} characters.")
    text = unwrapped(typed.replace("\ufeff", "").strip().lower())
    check_one(text)
    if piece := re.search("[♔♖-♚♜-♟]", text):
        raise InputError(f"{piece[0]} is no queen. Leave only queens on the board.")
    with suppress(ValueError, KeyError, TypeError, RecursionError):  # from `solve --format json`
        text = json.dumps(json.loads(text)["columns"])
        notation = "zero"
    text = re.sub(r"\[[\d\s,]+\]", lambda row: " ".join(row[0].split()), text)  # indented JSON
    text, is_whole = re.subn(r"^\d+:\s+", "", text)  # from `solve`
    if rows := _grid(text):
        return _from_rows(rows, n)
    if re.match(r"[^\s/]+/", text):
        return _from_fen(text, n)
    words = re.sub(r"[\[\](){},;'\"]", " ", text).split()
    if all(re.fullmatch(r"[q♛♕]?[a-z]\d{1,2}", word) for word in words):
        n = _agreed(len(words), n) if is_whole else n or usual
        return n, [parse_square(n, re.sub(r"^[q♛♕](?=[a-z])", "", word)) for word in words]
    if not all(re.fullmatch(r"\d{1,26}", word) or word in NO_QUEEN for word in words):
        raise _Unread(f"{quote(typed)} is not a position. {_FORMS}")
    pairs = re.findall(r"[(\[]\s*(\d+)\s*[,; ]\s*(\d+)\s*[)\]]", text)
    if 2 * len(pairs) == len(words) and (len(pairs) > 1 or re.search(r"\(|\[\s*\[", text)):
        return _pairs([(int(row), int(col)) for row, col in pairs], n or usual, notation)
    if len(re.findall(r"[(\[]", text)) > 1:
        error = InputError if pairs else _Unread
        raise error(f"{quote(typed)} has brackets that hold no pair. {_FORMS}")
    is_digits = text.isdigit() and (n or 0) < 10 and len(text) < 10
    return _columns(list(text) if is_digits else words, n, notation)


def _grid(text: str) -> list[str]:
    """The rows of the board that the text pictures, or none if it is no picture."""
    lines = [line for line in text.splitlines() if line.strip()]
    heading = ""
    if len(lines) > 1 and re.search(r"[^\W\d_q]", lines[0]):  # as `solve` prints
        heading, *lines = lines
    body = "\n".join(lines)
    cells = re.sub(r"[\s\[\](),;'\"|/]", "", body)
    if not re.fullmatch(f"[{_QUEEN}{_EMPTY}]+", cells) or ("(" in body and "q" not in cells):
        return []
    if len(lines) > 1:
        parts = lines
    elif body.count("]") > 1:
        parts = body.split("]")
    else:
        parts = re.split(r"[\s,/]+", body)
    signs = (re.sub(f"[^{_QUEEN}{_EMPTY}]", "", part) for part in parts)
    rows = [row for row in signs if row]
    is_fen = "/" in body and "1" in cells and "q" in cells
    least_rows = 2 if len(lines) > 1 else 3
    is_square = len(rows) >= least_rows and {len(row) for row in rows} == {len(rows)}
    is_drawn = re.search(r"[q♛♕]", cells) and "1" not in cells
    is_one_square = cells == "1" and text != "1"  # a bare 1 is a column
    is_picture = not is_fen and (is_square or is_drawn or is_one_square)
    if is_picture and re.fullmatch(_POSITION_IN_A_LINE, heading.strip()):
        raise several(2)
    return rows if is_picture else []


def _from_fen(text: str, n: int | None) -> Read:
    board = text.split()[0]
    read = _from_rows(list(map(_fen_row, board.split("/"))), n)
    warn_of_unread(text.removeprefix(board))
    return read


def _fen_row(text: str) -> str:
    """A row of a FEN with its gaps written out as dots."""
    if not re.fullmatch(r"(q|\d{1,2}(?!\d))+", text):
        raise _Unread(f"{quote(text)} is no row of a FEN with queens alone. Write rows like 4Q3.")
    return re.sub(r"\d+", lambda gap: "." * int(gap[0]), text)


def _from_rows(rows: list[str], n: int | None) -> Read:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise _Unread(
                f"There are {len(rows)} rows, but number {number} from the top has {len(row)} "
                "squares. Give one square board."
            )
    cells = ((row, col, sign) for row, text in enumerate(rows) for col, sign in enumerate(text))
    return _agreed(len(rows), n), [Square(row, col) for row, col, sign in cells if sign in _QUEEN]


def _agreed(found: int, n: int | None) -> int:
    """The size that a position shows, once it is checked against any `n` that was asked for."""
    if n not in (None, found):
        raise InputError(
            Message(
                "This is a board of {found}, but {option.queens} is {n}. "
                "Leave out {option.queens}.",
                found=found,
                n=n,
            )
        )
    return board_size(found, "its rows")


def _columns(words: list[str], n: int | None, notation: str | None) -> Read:
    """Reads a column for each row. If `n` is larger than the list, these are the top rows."""
    size = n if n and n > len(words) else _agreed(len(words), n)
    cols = {row: int(word) for row, word in enumerate(words) if word not in NO_QUEEN}
    if not n and max(cols.values(), default=0) > size:
        raise InputError(
            Message(
                "Column {col} is off a board of {size} rows. "
                "List every row, or give the size with {option.queens}.",
                col=max(cols.values()),
                size=size,
            )
        )
    origin = _origin(list(cols.values()), size, notation)
    return size, [Square(row, col - origin) for row, col in cols.items()]


def _pairs(pairs: list[tuple[int, int]], n: int, notation: str | None) -> Read:
    origin = _origin([number for pair in pairs for number in pair], n, notation)
    return n, [Square(row - origin, col - origin) for row, col in pairs]


def _origin(numbers: list[int], n: int, notation: str | None) -> int:
    """Whether the numbers count from 0 or from 1. The notation decides if they could do either."""
    low = min(numbers, default=0)
    high = max(numbers, default=0)
    if low < 0 or high > n:
        stray = low if low < 0 else high
        raise InputError(
            Message("{stray} is off the {n}x{n} board. Check {option.queens}.", stray=stray, n=n)
        )
    if low == 0 and high == n:
        raise InputError(
            Message(
                "There is both a 0 and a {n}, which fit no {n}x{n} board. "
                "Count from 0 to {last} or from 1 to {n}, or give another {option.queens}.",
                n=n,
                last=n - 1,
            )
        )
    if low == 0:
        return 0
    if high == n:
        return 1
    if notation not in ("zero", "one"):
        raise _either_origin(n)
    return 1 if notation == "one" else 0


def _either_origin(n: int) -> InputError:
    return InputError(
        Message(
            "With no 0 and no {n}, these numbers could count from either. "
            "Add {option.notation:zero} or {option.notation:one}, or write chess names.",
            n=n,
        )
    )
