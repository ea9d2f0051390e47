"""The sentences that tell a picture to someone who cannot see it, one module a language."""

from collections.abc import Iterable, Sequence

from queens_render.puzzle.board import Columns, Square
from queens_render.words import Words
from queens_render.words.descriptions import cs, en, zh

LANGUAGES = {"en": en, "cs": cs, "zh": zh}

_MOST_LISTED = 12  # of things that a reader can do without
_MOST_SENTENCES = 20


def tell(words: Words, phrase: str, **parts: object) -> str:
    """The phrase of that name in the film's language, with its fields filled in."""
    return str(LANGUAGES[words.lang].PHRASES[phrase].format(**parts))


def closed(words: Words, text: str) -> str:
    """A caption or a label as a sentence."""
    stop: str = LANGUAGES[words.lang].STOP
    return text.removesuffix(stop) + stop if text else ""


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def listed(words: Words, things: Iterable[str]) -> str:
    """Things as in "a, b and c"."""
    language = LANGUAGES[words.lang]
    every = list(things)
    return str(language.AND.join(filter(None, (language.COMMA.join(every[:-1]), *every[-1:]))))


def squares(words: Words, some: Iterable[Square]) -> str:
    """Squares by name, from the top row down."""
    return listed(words, map(words.square, sorted(some)))


def few_squares(words: Words, some: Iterable[Square]) -> str:
    """Squares by name, or the first of many and a count of the rest."""
    every = sorted(some)
    rest = len(every) - _MOST_LISTED
    if rest < 2:
        return squares(words, every)
    names = map(words.square, every[:_MOST_LISTED])
    return listed(words, [*names, tell(words, "more", number=rest)])


def few_sentences(words: Words, sentences: Iterable[str], count: int) -> str:
    """The first of `count` sentences, and how many are left out."""
    first = [each for _, each in zip(range(_MOST_SENTENCES), sentences, strict=False)]
    rest = count - len(first)
    return joined(*first, tell(words, "left_out", number=words.number(rest)) if rest else "")


def path(words: Words, queens: Sequence[Square]) -> str:
    """Squares in the order in which they were taken."""
    return str(LANGUAGES[words.lang].COMMA.join(map(words.square, queens)))


def full_board(words: Words, columns: Columns) -> str:
    """The squares of a queen in every row. Numbered ones are easier heard by their columns."""
    if words.notation == "chess":
        return squares(words, (Square(*queen) for queen in enumerate(columns)))
    return tell(words, "row_by_row", columns=listed(words, map(words.column_label, columns)))


def solution(words: Words, number: str, columns: Columns) -> str:
    return tell(words, "solution", number=number, squares=full_board(words, columns))


def standing(words: Words, queens: Sequence[Square], given: Sequence[Square] = ()) -> str:
    """Says where all the queens stand, and which of them were given."""
    phrase = ("empty", "queen", "queens")[min(len(queens), 2)]
    return joined(
        tell(words, phrase, n=words.n, squares=squares(words, queens)),
        on_squares(words, "given", given),
    )


def on_squares(words: Words, phrase: str, some: Sequence[Square]) -> str:
    """A sentence on some squares, or "" if there are none."""
    return tell(words, phrase, squares=few_squares(words, some)) if some else ""


def true_cells(words: Words, cells: Sequence[str]) -> str:
    """Says which cells of the marker arrays are true."""
    return tell(words, "arrays_true" if cells else "arrays_false", cells=listed(words, cells))
