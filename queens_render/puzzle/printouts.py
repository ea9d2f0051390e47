"""Finds the boards in a text by learning how it prints them. There is no list of styles.

A program prints all its boards one way. So the text's own regularities suggest a few styles, the
one under which most boards are solutions wins, and every board is then read in that style.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations, count, islice, pairwise, product
from operator import itemgetter
from typing import NamedTuple

from queens_render.puzzle.board import Axis

PrintedSquare = tuple[int, int]  # a row and a column, which may lie off the board

LONGEST_LINE = 2_000  # characters of a line that are read for its words
_SAMPLES = (1_000, 12_000)  # characters to learn from; the larger, if the smaller shows too little
_ENOUGH_BOARDS = 5  # in a sample, to believe a style that shows no solution
_LONGEST_RUN = 55_440  # items, which boards of up to 12 queens divide evenly
_MOST_STYLES = 4  # of one kind, that are tried
_QUEENS = frozenset("Qq♛♕")
_EMPTIES = frozenset(".·_-*x0⭘")

_NUMBER = r"(?<!\d)(?:(?<![\w)\]-])-)?\d{1,26}(?!\d)"
_NUMBER_OR_FILE = rf"{_NUMBER}|(?:(?<![^\W\d_])|(?<=\bq))[a-z](?![^\W\d_])"
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+|\d+|\S")
_FEN = re.compile(r"(?<![\w/|])(?=[\d/]*[Qq])[Qq\d]++(?:/[Qq\d]++)++(?![\w/])")
_UNDECODED = re.compile(r"\\x([89a-f][0-9a-f])")
_PRIVATE_USE = 0xE000  # where such a byte becomes a symbol of its own
WORDS = re.compile(
    r"[^\W\d_xXqQoO]{3}|([\ue000-\ue0ff])(?!\1)([\ue000-\ue0ff])(?!\1|\2)([\ue000-\ue0ff])(?!\1|\2|\3)[\ue000-\ue0ff]"
)
_DRONE = re.compile(r"(.{1,4}?)\1{99,}+")  # such as dots that show progress
_WRAPPED_LIST = re.compile(r"\[[^\[\],]{0,80},[^\[\]]{0,800}\]")
# What says nothing about a board, and what takes its place.
_NOISE = [
    (re.compile(pattern), instead)
    for pattern, instead in [
        (r"\x1b(?:\[[\d;?]*[A-Za-z]|c)|[\ufe0e\ufe0f\ufeff]", ""),  # a terminal's controls
        (r"n(?:um)?py?\.[a-z_]+\d*", ""),  # the types of numbers
        (r"\.(?<=\d\.)(?:0+\b|(?=[,\])]| +\d\.| *\n +\d\.))", ""),  # 1.0, and NumPy's 1.
        (r"(?:st|nd|rd|th)\b(?<=\d..)", ""),
        (r",? and (?<=[\d),] and )(?=[\d(])", ", "),
        (r" (?<=[|│║\[(] ) *(?=[|│║\])])", "."),  # a blank between borders is an empty square
    ]
]


class Printed(NamedTuple):
    """Something that was printed in the style of a board."""

    line: int  # from 1
    last_line: int
    queens: tuple[PrintedSquare, ...] | None  # None if it has the wrong size


@lru_cache(maxsize=4096)  # a class prints the same boards
def is_solution(queens: tuple[PrintedSquare, ...] | None, n: int) -> bool:
    if not queens or len(queens) != n:
        return False
    rows, cols = zip(*queens, strict=True)
    return (
        sorted(rows) == sorted(cols) == list(range(n))
        and len({row + col for row, col in queens}) == n
        and len({row - col for row, col in queens}) == n
    )


def is_on_board(queens: Iterable[PrintedSquare], n: int, margin: int = 0) -> bool:
    lines = [0, *chain.from_iterable(queens)]
    return -margin <= min(lines) and max(lines) < n + margin


def clean(text: str) -> str:
    """The text with one way to write each sign and number, and each FEN drawn out in dots.

    It keeps the number of each line. A byte that could not be decoded is to come as \\xNN.
    """
    return "".join(map(_clean, _pieces(text)))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line with its number, and makes no copy of the whole text."""
    return enumerate(map(itemgetter(0), re.finditer(r"(?m)^.*", text)), 1)


def _pieces(text: str) -> Iterator[str]:
    """Cuts a text after whole lines, since a substitution holds all of its matches in memory."""
    return (piece[0] for piece in re.finditer(r"(?s).{1,500000}[^\n]{0,2000}\n?", text))


def _clean(text: str) -> str:
    if len(text) > 1_000 * (text.count("\n") + 1):  # only to be quick: short lines need no cutting
        text = _DRONE.sub(lambda drone: drone[1] * 100, text)
    text = _UNDECODED.sub(lambda byte: chr(_PRIVATE_USE + int(byte[1], 16)), text)
    text = unicodedata.normalize("NFKC", text.replace("\r\n", "\n").replace("\r", "\n"))
    for pattern, instead in _NOISE:
        text = pattern.sub(instead, text)
    if ",\n" in text:
        text = _WRAPPED_LIST.sub(_unwrap, text)
    if "/" in text:
        text = _FEN.sub(lambda fen: re.sub(r"\d\d?", lambda gap: "." * int(gap[0]), fen[0]), text)
    return text


def _unwrap(match: re.Match[str]) -> str:
    return match[0].replace("\n", " ") + "\n" * match[0].count("\n")


# Boards that are written as numbers: a list of columns, pairs, or chess names.


class Run(NamedTuple):
    """Items that follow each other with the same signs between them."""

    line: int
    last_line: int
    items: list[tuple[str, ...]]  # each is the numbers, or letters, for one queen
    context: str  # the last word before it on its line


class ListStyle(NamedTuple):
    """A way to write a board as a list with an item for each queen."""

    separators: tuple[str, ...]  # after each number of an item; none for a string of digits
    has_letters: bool = False  # that name columns
    origins: tuple[int, int] = (0, 0)  # the numbers of the first row and the first column
    extra: int = 0  # which item is dropped from a list that has one too many, if any: 1 or -1
    axis: Axis = Axis.ROW  # a plain list has a number for each of its lines

    def runs(self, text: str) -> Iterator[Run]:
        token = _NUMBER_OR_FILE if self.has_letters else _NUMBER
        tokens = re.compile(token)
        width = len(self.separators)
        text = squeeze(text)
        line = 1
        seen = 0
        for match in re.finditer(self._pattern(f"(?:{token})"), text):
            begin, end = match.span()
            line += text.count("\n", seen, begin)
            seen = begin
            found = tokens.findall(text, begin, end) if width else list(match[0])
            items = list(zip(*[iter(found)] * (width or 1), strict=False))
            before = text[max(begin - 30, 0) : begin].rpartition("\n")[2]
            yield Run(line, line + text.count("\n", begin, end), items, _context(before))

    def _pattern(self, token: str) -> str:
        if not self.separators:
            return r"(?<!\d)(?<!\b0\.)\d{2,26}(?![.:]?\d)"
        *inside, between = map(re.escape, self.separators)
        if self.separators[-1].strip():  # a long list may be wrapped
            between = re.sub(r"(\\\n)+", "\n*+", between) + "\n?"
        item = token + "".join(separator + token for separator in inside)
        return f"{item}(?:{between}{item}){{0,{_LONGEST_RUN - 1}}}+"

    def boards(self, text: str, n: int) -> Iterator[Printed]:
        return self.boards_in(self.runs(text), n)

    def without_boards(self, line: str, n: int) -> str:
        """What else stands on a line that has a board, or a part of one."""
        token = _NUMBER_OR_FILE if self.has_letters else _NUMBER

        def keep(run: re.Match[str]) -> str:
            return run[0] if len(run[0]) < n else ":"

        return re.sub(self._pattern(f"(?:{token})"), keep, squeeze(line))

    def boards_in(self, runs: Iterable[Run], n: int) -> Iterator[Printed]:
        for line, last_line, items, _ in runs:
            if self.extra and len(items) == n + 1:
                items = items[1:] if self.extra == 1 else items[:-1]
            boards, rest = divmod(len(items), n)
            if len(items) < min(n, max(3, n - 2)) or not _could_be_columns(items):
                continue
            if rest:
                yield Printed(line, last_line, None)
                continue
            lines = last_line - line + 1
            for index in range(boards):
                first = line + index * lines // boards
                last = max(first, line + (index + 1) * lines // boards - 1)
                yield Printed(first, last, self.queens(items[index * n : (index + 1) * n], n))

    def queens(self, items: Sequence[tuple[str, ...]], n: int) -> tuple[PrintedSquare, ...]:
        """The squares that some items name. Of three numbers, the first only counts the queens."""
        top, left = self.origins
        if items and len(items[0]) > 1:
            return tuple(_pair(*item[-2:], top, left, n) for item in items)
        cols = [_number(item[0], left) for item in items]
        return tuple(zip(cols, count()) if self.axis is Axis.COLUMN else enumerate(cols))


@lru_cache(maxsize=4096)
def _number(token: str, origin: int) -> int:
    """Counts a row or a column from 0."""
    return ord(token) - ord("a") if token.isalpha() else int(token) - origin


@lru_cache(maxsize=4096)
def _pair(first: str, second: str, top: int, left: int, n: int) -> PrintedSquare:
    """The square of a chess name, or of a row and a column."""
    if first.isalpha():
        return n - _number(second, 0), _number(first, 0)
    return _number(first, top), _number(second, left)


def _could_be_columns(items: Sequence[tuple[str, ...]]) -> bool:
    """Whether most items could name a column, as the groups of 12,004,015 cannot."""
    return 2 * sum(len(item[-1]) < 3 for item in items) > len(items)


@lru_cache(maxsize=2)
def squeeze(text: str) -> str:
    """The text in lower case, with no spaces but one wherever two words or numbers would meet."""
    spaced = (re.sub(r"[^\S\n]+", " ", piece.lower()) for piece in _pieces(text))
    return "".join(re.sub(r" (?:(?<!\w )|(?![\w-]))", "", piece) for piece in spaced)


@lru_cache(maxsize=1024)
def _context(before: str) -> str:
    return "".join(re.findall(r"[^\W\d_]+", before)[-1:])


def list_styles(text: str) -> Iterator[ListStyle]:
    """Yields a style for each pattern of separators that repeats, the commonest first."""
    yield ListStyle(())
    for has_letters in (False, True):
        token = _NUMBER_OR_FILE if has_letters else _NUMBER
        between = re.split(token, squeeze(text))[1:-1]
        for width in (1, 2, 3):
            windows = list(zip(*(between[start:] for start in range(width)), strict=False))
            pairs = zip(windows, windows[width:], strict=False)
            repeats = Counter(
                one for one, later in pairs if one[:-1] == later[:-1] and len("".join(one)) < 80
            )
            for separators, _ in repeats.most_common(_MOST_STYLES * width):
                if width == 1 or len(set(separators)) > 1:
                    yield ListStyle(separators, has_letters)


# Boards that are drawn.


class GridStyle(NamedTuple):
    """A way to draw a board, with a symbol for each square. All else is border or label."""

    queens: frozenset[str]
    empties: frozenset[str]  # none: the queen's place on her line gives her column
    is_packed: bool = True  # nothing need stand between two squares
    labels_follow: bool = False  # a row, where it has a label that looks like a square
    side_by_side: bool = False

    def squares(self, line: str) -> tuple[bool, ...]:
        """Whether each square of a line has a queen."""
        symbols = self.queens | self.empties
        found: list[str] = []
        for token in _WORD_OR_SIGN.findall(line):
            if token in symbols:
                found.append(token)
            elif self.is_packed and symbols.issuperset(token):
                found += token
        return tuple(symbol in self.queens for symbol in found)

    def boards(self, text: str, n: int) -> Iterator[Printed]:
        read = partial(self._rows, n=n) if self.empties else self._reader_by_place(text, n)
        rows_of = lru_cache(maxsize=4096)(read)
        numbered = ((number, rows_of(line)) for number, line in numbered_lines(text) if line)
        drawn = ((number, rows) for number, rows in numbered if rows is not None)
        for block in _blocks(drawn, n):
            yield from self._boards_of(block, n)

    def _rows(self, line: str, n: int) -> "_PrintedRows | None":
        """The rows that a line draws: none at all if it is misshapen, and None for other text."""
        squares = self.squares(line)
        if len(squares) >= n > 1 and all(squares):  # a rule, drawn with the queen's symbol
            return None
        if not any(squares):
            return ((),) if len(squares) == n else None
        if len(squares) < n:
            is_text = len(squares) < max(2, n - 2) or WORDS.search(line) or _is_ruler(line, n)
            return None if is_text else ()
        extra = len(squares) % n
        if extra and not (re.search(r"\d", line) or WORDS.search(line)):  # no label explains them
            return ()
        squares = squares[: len(squares) - extra] if self.labels_follow else squares[extra:]
        rows = (squares[start : start + n] for start in range(0, len(squares), n))
        return tuple(tuple(col for col, has in enumerate(row) if has) for row in rows)

    def _reader_by_place(self, text: str, n: int) -> Callable[[str], "_PrintedRows | None"]:
        """Makes a function that reads a line of text by the character offsets of its queens.

        The n offsets at which queens most often stand are taken for the board's columns.
        """
        [queen] = self.queens
        lone = re.compile(rf"(?<![^\W\d_]){re.escape(queen)}(?![^\W\d_])")

        def places(line: str) -> list[int]:
            return [] if WORDS.search(line) else [each.start() for each in lone.finditer(line)]

        rows = [line for line in text[: _SAMPLES[-1]].split("\n") if queen in line and places(line)]
        counts = Counter(place for line in rows for place in places(line))
        columns = {place: col for col, place in enumerate(sorted(dict(counts.most_common(n))))}
        inks = Counter(map(_count_signs, rows))
        usual_ink = max(inks, key=inks.__getitem__, default=0)

        def read(line: str) -> _PrintedRows | None:
            found = places(line)
            if not found:
                return None
            if not columns.keys() >= set(found) or _count_signs(line) < usual_ink:
                return ()
            return (tuple(columns[place] for place in found),)

        return read

    def _boards_of(self, block: list[tuple[int, "_PrintedRows"]], n: int) -> Iterator[Printed]:
        """Cuts the rows of a block into boards. Rows with no queen may be rules between boards."""
        if not any(any(rows) or not rows for _, rows in block):
            return
        if all(rows for _, rows in block):
            for kept in ([each for each in block if any(each[1])], block):
                rows = [(line, row) for line, rows in kept for row in rows]
                if self.side_by_side and len(kept) % n == 0:
                    bands = (kept[start : start + n] for start in range(0, len(kept), n))
                    rows = [
                        (line, each[index])
                        for band in bands
                        for index in range(min(len(each) for _, each in band))
                        for line, each in band
                    ]
                if len(rows) % n == 0 and len(rows) == sum(len(each) for _, each in kept):
                    for start in range(0, len(rows), n):
                        board = rows[start : start + n]
                        queens = tuple(
                            (row, col) for row, (_, cols) in enumerate(board) for col in cols
                        )
                        yield Printed(board[0][0], board[-1][0], queens)
                    return
        yield Printed(block[0][0], block[-1][0], None)


_PrintedRows = tuple[
    tuple[int, ...], ...
]  # the columns of the queens in each row that a line draws


def _count_signs(line: str) -> int:
    return len(re.sub(r"[\s\d]", "", line))


def _is_ruler(line: str, n: int) -> bool:
    """Whether a line only numbers the columns."""
    if n <= 2 or len(line) > LONGEST_LINE:
        return False
    numbers = list(map(int, re.findall(r"\d{1,2}", line)))
    return numbers[-n:] in (list(range(n)), list(range(1, n + 1)))


def _blocks(
    lines: Iterator[tuple[int, _PrintedRows]], n: int
) -> Iterator[list[tuple[int, _PrintedRows]]]:
    """Groups drawn lines, wherever there is more room between two than between most."""
    head = list(islice(lines, 20 * n))
    gaps = Counter(b - a for (a, _), (b, _) in pairwise(head))
    usual = gaps.most_common(1)[0][0] if gaps else 1
    block: list[tuple[int, _PrintedRows]] = []
    for part in (head, lines):
        for line in part:
            is_whole = len(block) == 100 * n  # so that an endless block needs little memory
            if block and (
                line[0] - block[-1][0] > usual or (is_whole and all(any(rows) for _, rows in block))
            ):
                yield block
                block = []
            block.append(line)
    if block:
        yield block


def grid_styles(text: str, n: int) -> Iterator[GridStyle]:
    """Yields guesses at which symbols stand for a queen and for an empty square.

    A likely queen occurs once in a line for every n - 1 empty squares.
    """
    yield GridStyle(_QUEENS, _EMPTIES)
    lines = Counter(text.split("\n")).most_common(12 * n)
    lone: Counter[str] = Counter()
    for is_packed in (False, True):
        votes: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
        for line, times in lines:
            counts = Counter("".join(line.split()) if is_packed else _WORD_OR_SIGN.findall(line))
            common = [symbol for symbol, _ in counts.most_common(4)]
            for empties in (*combinations(common, 1), *combinations(common, 2)):
                rows, rest = divmod(sum(counts[each] for each in empties), max(n - 1, 1))
                queens = [
                    symbol
                    for symbol, count in counts.items()
                    if count == rows and symbol not in empties
                ]
                for queen in () if rest else queens:
                    votes[frozenset([queen]), frozenset(empties)] += times * rows
            lone.update({symbol: times for symbol, count in counts.items() if count == 1})
        for (queen_symbols, empty_symbols), _ in votes.most_common(3 * _MOST_STYLES):
            yield GridStyle(queen_symbols, empty_symbols, is_packed)
    numbered = frozenset(map(str, range(1, n + 1)))
    yield from (GridStyle(numbered, frozenset(empty), False) for empty in "0.-")
    for symbol, _ in lone.most_common(_MOST_STYLES):
        yield GridStyle(frozenset([symbol]), frozenset())


@lru_cache(maxsize=4096)
def is_like_a_board(line: str, n: int, is_drawn: bool) -> bool:
    """Whether a line could be a board, or a row of one, in some other style.

    The numbers of the columns are harmless, and so is an empty row where boards are drawn.
    """
    if n > 3 and re.fullmatch(rf"\W*[0-{min(n + 1, 9)}]{{{n}}}\W*", line):
        return not (is_drawn and line.strip() in "0123456789" + "0" * n)
    files = re.findall(r"(?i)\bq?([a-z])\d\d?\b", line)
    if len(files) >= 3 and len(set(files)) > 1:
        return True
    if _is_ruler(line, n) and line.count("[") + line.count("(") != 1:
        return False
    item = r"(?:-?\d++|[^\s\d,()\[\]]{1,4}+(?=[,\])]))"  # a column, or a sign that there is none
    listed = re.search(rf"[\[({{]\s*+{item}(?:[,\s]++{item}){{{n - 1}}}\s*[\])}}]", line)
    if n > 2 and listed and re.search(r"\d|None|null", listed[0]):
        return True
    for match in re.finditer(r"(?<![\d.:/-])-?\d+(?:[^\w.:\n]{1,6}\d+){2,999}", line):
        run = match[0]
        numbers = [int(each[:9]) for each in re.findall(r"\d+", run)]
        is_harmless = is_drawn and not any(numbers)
        is_date = re.fullmatch(r"\d+[/-]\d+[/-]\d+( \d+)?", run)
        if not (is_harmless or is_date) and 3 * sum(each <= n + 1 for each in numbers) > 2 * len(
            numbers
        ):
            return True
    squares = () if WORDS.search(line) else GridStyle(_QUEENS, _EMPTIES).squares(line)
    return any(squares) and len(squares) >= max(n - 1, 2)


# Choosing a style.

PrintStyle = ListStyle | GridStyle
_Score = tuple[float, int]  # from its solutions, and its boards of the right size


def learn_style(text: str, n: int, notation: str | None = None) -> tuple[PrintStyle | None, bool]:
    """The style in which a clean text makes most sense, and whether a solution confirms it.

    That is the one with the most solutions or, without any, the most boards of the right size.
    It is None if nothing in the text is like a board.
    """
    for size in _SAMPLES:
        sample = ends(text, size)
        score, best = max(
            _scored_styles(sample, n, notation), key=lambda each: each[0], default=((0.0, 0), None)
        )
        if score[0] or score[1] >= _ENOUGH_BOARDS or sample is text:
            break
    return best, bool(score[0])


def ends(text: str, size: int) -> str:
    """The first lines of a text and its last, with a break between them; all of a short one."""
    if len(text) <= 2 * size:
        return text
    head = text[:size].rpartition("\n")[0] or text[:size]
    tail = text[-size // 2 :].partition("\n")[2]
    return f"{head}\n\n\n{tail}"


def _scored_styles(text: str, n: int, notation: str | None) -> Iterator[tuple[_Score, PrintStyle]]:
    """Yields each style that finds a board, and stops at one that leaves nothing to improve."""
    words = text.split()
    readings = [_grid_readings(text, n), _list_readings(text, n, notation)]
    if sum(map(text.count, "23456789")) > len(words) / 3:  # only to be quick: pictures have few
        readings.reverse()
    for style, boards in chain(*readings):
        whole = [board.queens for board in boards if board.queens]
        solved = sum(is_solution(queens, n) for queens in whole)
        if solved or _is_conventional(style):
            fitting = sum(is_on_board(queens, n) for queens in whole)
            if fitting:
                yield (solved * (1 + solved / len(boards)), fitting), style
        if solved >= max(2, len(boards) - 2, 0.6 * len(boards)):
            return


def _is_conventional(style: PrintStyle) -> bool:
    """Whether a style is plain enough to be believed without a solution that confirms it."""
    if isinstance(style, GridStyle):
        return style.queens <= _QUEENS | {"1"} and bool(style.empties)
    return not style.extra and (not style.has_letters or style.separators[0] == "")


def _grid_readings(text: str, n: int) -> Iterator[tuple[PrintStyle, list[Printed]]]:
    for grid in grid_styles(text, n):
        boards = list(grid.boards(text, n))
        yield grid, boards
        if boards and grid.empties:
            for variant in (grid._replace(labels_follow=True), grid._replace(side_by_side=True)):
                yield variant, list(variant.boards(text, n))


def _list_readings(
    text: str, n: int, notation: str | None
) -> Iterator[tuple[PrintStyle, list[Printed]]]:
    origins = (1, 0) if notation == "one" else (0, 1)  # the first wins a tie
    for listed in list_styles(text):
        runs = [run for run in listed.runs(text) if len(run.items) >= n]
        bits = sum(set(run.items) <= {("0",), ("1",)} for run in runs) if n > 2 else 0
        if 2 * bits >= len(runs):  # none, or they are the rows of a matrix
            continue
        extras = (0, 1, -1) if any(len(run.items) == n + 1 for run in runs) else (0,)
        tops = origins if len(listed.separators) > 1 else origins[:1]
        for extra, top, left in product(extras, tops, origins):
            style = listed._replace(origins=(top, left), extra=extra)
            yield style, list(style.boards_in(runs, n))
