"""Tells a program's answers from the other boards that it prints, by what stands around them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from queens_render.puzzle.printouts import (
    LONGEST_LINE,
    WORDS,
    GridStyle,
    Printed,
    PrintStyle,
    is_solution,
    numbered_lines,
)

EARLY_BOARDS = 2_000  # that show how a solution is framed
_SEARCHED_FOR_STEPS = 50_000  # characters

_SHORT_LIST = re.compile(r"(?:[^\[]|\[(?!None)[A-Za-z])*+\[((?:[-\d,() ]|None)*)\][^\[]*")
_WORD_OR_MARK = re.compile(r"(?<![^\W\d_])[^\W\d_]{2,}+(?!\d)|[:?]|[^\0-\x7f]")


class Framing(NamedTuple):
    """What stands around a board."""

    words: tuple[str, str]  # of the last line above it that has any, and of its own line
    numbers: int  # on its own line


def wording(line: str) -> str:
    """The words and marks of a line, which stay the same from one board to the next."""
    return " ".join(_WORD_OR_MARK.findall(line[:LONGEST_LINE].replace("None", "").lower()))


def without_steps(text: str, n: int) -> str:
    """The text with its debugging lines blanked, such as `Trying [0, 2]`.

    They are known by their wording, which comes three times or more with at most half a board.
    """
    begun = Counter(
        wording(line)
        for line in text[:_SEARCHED_FOR_STEPS].split("\n")
        if (listed := _SHORT_LIST.fullmatch(line)) and WORDS.search(line)
        if 0 < len(re.findall(r"(?<![-\d])\d", listed[1])) <= n / 2
    )
    steps = {words for words, times in begun.items() if times > 2}
    if not steps:
        return text
    return "\n".join("" if wording(line) in steps else line for _, line in numbered_lines(text))


def framed_boards(
    text: str, style: PrintStyle, n: int
) -> tuple[Framing | None, Iterator[tuple[Printed, Framing]]]:
    """The usual framing, and each board with its own.

    The usual one has the most different solutions and then the fewest other boards.
    """
    framed = _framed(text, style, n)
    early = list(islice(framed, EARLY_BOARDS))
    solutions = defaultdict(set)
    others: Counter[Framing] = Counter()
    for board, framing in early:
        if is_solution(board.queens, n):
            solutions[framing].add(board.queens)
        else:
            others[framing] += 1
    usual = max(solutions, key=lambda each: (len(solutions[each]), -others[each]), default=None)
    if usual and _is_prompted(early[0][1], usual):
        early[0] = early[0][0], usual
    return usual, chain(early, framed)


def _framed(text: str, style: PrintStyle, n: int) -> Iterator[tuple[Printed, Framing]]:
    symbols = "".join(style.queens | style.empties).lower() if isinstance(style, GridStyle) else ""

    @lru_cache(maxsize=1024)
    def words_of(line: str) -> str:
        words = wording(line).split()
        if symbols:  # a picture's squares and borders differ from board to board
            words = [each for each in words if re.match(r"[\w:?]", each) and each.strip(symbols)]
        return " ".join(words)

    lines = numbered_lines(text)
    heading = ""
    framing = Framing(("", ""), 0)
    read = end = 0
    for board in style.boards(text, n):
        for number, line in islice(lines, max(board.line - read, 0)):
            if number == board.line:
                numbers = len(re.findall(r"\d+", line[:LONGEST_LINE]))
                framing = Framing((heading, words_of(line)), numbers)
            elif number > end and re.search(r"\w", words_of(line)):
                heading = words_of(line)
        read, end = max(read, board.line), board.last_line
        yield board, framing


def _is_prompted(framing: Framing, usual: Framing) -> bool:
    """Whether the text around a board is the usual one, apart from a prompt before it.

    A prompt such as `Enter n: ` ends in no newline, so it runs into the next line of output.
    """
    return framing.numbers == usual.numbers and all(
        own == other or own.endswith((f": {other}", f"? {other}"))
        for own, other in zip(framing.words, usual.words, strict=True)
    )
