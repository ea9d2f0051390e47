"""Builds the sentences that describe a picture to someone who cannot see it.

The phrases are the [descriptions] of each language's file.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from queens_render.puzzle.board import Axis, Columns, Line, Markers, Square
from queens_render.words import Words

_MOST_SQUARES = 12  # in a list that a reader can do without
_MOST_SENTENCES = 20


def describe(words: Words, phrase: str, axis: Axis | None = None, /, **parts: object) -> str:
    """The description of that name in this language, filled in as `Words.say` fills a phrase."""
    fields = words.line_fields[axis or words.axis]
    return words.language.descriptions[phrase].format(**fields, **parts)


def as_sentence(words: Words, text: str) -> str:
    """A caption or a label with a full stop at its end. An empty text stays empty."""
    stop = words.language.full_stop
    return text.removesuffix(stop) + stop if text else ""


def join_sentences(*sentences: str) -> str:
    """Join sentences with spaces, leaving out the empty ones."""
    return " ".join(filter(None, sentences))


def join_few_sentences(words: Words, sentences: Iterable[str], count: int) -> str:
    """Join the first few of `count` sentences, and say how many are left out."""
    first = list(islice(sentences, _MOST_SENTENCES))
    rest = count - len(first)
    return join_sentences(
        *first, describe(words, "left_out", number=words.number(rest)) if rest else ""
    )


def join_list(words: Words, things: Iterable[str]) -> str:
    """Join things as in "a, b and c"."""
    every = list(things)
    all_but_last = words.language.list_comma.join(every[:-1])
    return words.language.list_and.join(filter(None, (all_but_last, *every[-1:])))


# Lists of squares


def _list_squares(words: Words, squares: Iterable[Square]) -> str:
    """Name squares, line by line."""
    return join_list(words, map(words.square, words.axis.sorted(squares)))


def list_few_squares(words: Words, squares: Iterable[Square]) -> str:
    """Name squares line by line. Of many, name the first few and count the rest."""
    names = list(map(words.square, words.axis.sorted(squares)))
    rest = len(names) - _MOST_SQUARES
    if rest > 1:
        names[_MOST_SQUARES:] = [describe(words, "more", number=rest)]
    return join_list(words, names)


def list_in_order(words: Words, squares: Iterable[Square]) -> str:
    """Name every square in the order given, such as that in which the search took them."""
    return words.language.list_comma.join(map(words.square, squares))


def list_full_board(words: Words, columns: Columns) -> str:
    """Name the queens of a full board. Numbered squares are easier to hear as places alone."""
    if words.notation == "chess":
        return _list_squares(words, (Square(*queen) for queen in enumerate(columns)))
    labels = words.labels(words.axis.across, words.axis.places(columns))
    return describe(words, "line_by_line", labels=join_list(words, labels))


# Whole sentences


def describe_solution(words: Words, number: str, columns: Columns) -> str:
    """Say where the queens of a numbered solution stand."""
    return describe(words, "solution", number=number, squares=list_full_board(words, columns))


def describe_queens(words: Words, queens: Sequence[Square], given: Sequence[Square] = ()) -> str:
    """Say where all the queens stand, and which of them were given."""
    phrase = ("empty", "queen", "queens")[min(len(queens), 2)]
    return join_sentences(
        describe(words, phrase, n=words.n, squares=_list_squares(words, queens)),
        describe_squares(words, "given", given),
    )


def describe_squares(words: Words, phrase: str, squares: Sequence[Square]) -> str:
    """The description of that name, filled in with some squares, or "" if there are none."""
    return describe(words, phrase, squares=list_few_squares(words, squares)) if squares else ""


def describe_set_cells(words: Words, cells: Sequence[str]) -> str:
    """Say which cells of the marker arrays are set."""
    return describe(
        words, "arrays_true" if cells else "arrays_false", cells=join_list(words, cells)
    )


def describe_dots(words: Words, free: Sequence[Square]) -> str:
    """Describe the attack dots by naming the squares that are shown as free."""
    return describe_squares(words, "dots", free) or describe(words, "dots_all")


def describe_attackers(words: Words, markers: Markers, line: Line) -> str:
    """Say who attacks each square of a line."""
    attacks = [
        describe(words, "attack", square=words.square(square), attacker=words.square(attack.by))
        for square in line.squares(markers.n)
        for attack in markers.attacks(*square)[:1]
    ]
    return describe(words, "attackers", attacks=join_list(words, attacks)) if attacks else ""
