"""Takes a pasted position out of what surrounds it. The text is in lower case."""

import re

from queens_render.errors import InputError, Message, quote, warn

_QUOTES = "\"'`“”„‘’"
_TAG = r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]'
_RESULT = r"(\*|1-0|0-1|1/2-1/2)$"
_FEN = r"(?<![\w/|])(?=[\d/]*q|(?:\d+/){3})[q\d]+(?:/[q\d]+)+(?![\w/])"
_FEN_FIELDS = r"^[wb](\s+[-kqa-h]+(\s+(-|[a-z]\d+)(\s+\d+){0,2})?)?(?!\S)"
_EPD_OPERATIONS = r"^( +[a-z]\w*( [^;\n]*)?;)+"
_FROM_SOLVE = r'(?m)^\d+:\s|"columns"'
_RANK = r"(?m)^ *(\d{1,2}) *\|(.*)\|\s*$"


def several(count: int) -> InputError:
    return InputError(
        Message(
            "This text holds {count:,} positions. Give one at a time; "
            "for position, choose it with {option.pick}.",
            count=count,
        )
    )


def check_one(text: str) -> None:
    """Refuses a text with several FENs, or several solutions from `solve`."""
    for form in (_FEN, _FROM_SOLVE):
        if (count := len(re.findall(form, text))) > 1:
            raise several(count)


def unwrapped(text: str) -> str:
    """The text without a PGN's tags, or the marks and borders that python-chess adds."""
    text = text.replace("\\n", "\n")  # as Python's prompt shows a string
    if tags := re.findall(_TAG, text):
        return _fen_of_game(tags, re.sub(_TAG, "", text).strip())
    quoted = rf"(?:\w*board\(|\[)?\s*[{_QUOTES}]+([^{_QUOTES}]+)[{_QUOTES}]+\s*[)\],;]*"
    if (match := re.fullmatch(quoted, text)) and re.search(r"[/\n]", match[1]):
        text = match[1].strip()
    return _without_borders(text)


def warn_of_unread(after_board: str) -> None:
    """Warns of whatever follows a FEN's board, unless it is the other fields."""
    rest = re.sub(_FEN_FIELDS, "", after_board.strip())
    if rest := re.sub(_EPD_OPERATIONS, "", rest).strip():
        warn(f"{quote(rest)} follows the FEN, and is not read. Put every queen in the FEN.")


def _fen_of_game(tags: list[tuple[str, str]], moves: str) -> str:
    fens = [value.strip() for name, value in tags if name == "fen"]
    if len(fens) > 1:
        raise several(len(fens))
    if not fens:
        raise InputError('This PGN has no FEN tag. Add one, such as [FEN "1Q2/3Q/Q3/2Q1"].')
    return f"{fens[0]}\n{re.sub(_RESULT, '', moves)}".strip()


def _without_borders(text: str) -> str:
    """The rows of a board with numbered ranks, turned so that the highest rank is on top."""
    ranks = re.findall(_RANK, text)
    files = "".join(re.sub(_RANK, "", text).replace("-", "").split())
    alphabet = "abcdefghijklmnopqrstuvwxyz"[: len(files)]
    if not ranks or not files or alphabet not in (files, files[::-1]):
        return text
    if sorted(int(number) for number, _ in ranks) != list(range(1, len(files) + 1)):
        raise InputError(f"The ranks are not 1 to {len(files)}, each once. Give one whole board.")
    step = 1 if files == alphabet else -1
    top_first = sorted(ranks, key=lambda rank: -int(rank[0]))
    rows = (cells.split("|")[::step] for _, cells in top_first)
    return "\n".join("".join(cell.strip() or "." for cell in row) for row in rows)
