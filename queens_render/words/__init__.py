"""Everything that the pictures say: the languages, and the names of squares and numbers.

A language is one file, languages/CODE.toml, which is read when it is first used.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from queens_render.puzzle.board import FILES, Columns, Line, Square, square_name
from queens_render.words.own_code import OUR_NAMES, OwnNames

NOTATIONS = ("chess", "zero", "one")

_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
_HUGE = 10**12  # from here on, a number is too long to take in
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

# What a turned board makes of phrases, and of our code. Any other phrase that tells rows from
# columns has a second wording, NAME_by_column.
_TURNED_PHRASES = {
    "attacked_column": "attacked_row",
    "attacked_row": "attacked_column",
    "skipped": "skipped_rows",
}
_TURNED_CODE = {
    "rank == 0": "file > last",
    "rank - 1": "file + 1",
    "char file": "int rank",
    "file": "rank",
    "row": "col",
    "Row": "Col",
    "col": "row",
}


class Language(NamedTuple):
    """The contents of a language's file. languages/en.toml explains each field."""

    subtitle_code: str
    locale: str
    voice: str
    espeak_code: str
    reading_speed: int
    thousands_separator: str
    decimal_point: str
    full_stop: str
    list_comma: str
    list_and: str
    plurals: list[str]
    counted: dict[str, list[str]]
    phrases: dict[str, str]
    chess_phrases: dict[str, str]
    descriptions: dict[str, str]
    lesson: dict[str, Any]

    def plural_form(self, count: int) -> int:
        """Which of a noun's forms goes with a number."""
        return next(
            form for form, rule in enumerate(self.plurals) if re.fullmatch(rule, str(count))
        )


class _Languages(Mapping[str, Language]):
    """The languages in a folder by their codes, English first. Listing them reads no file."""

    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.glob("*.toml"), key=lambda path: (path.stem != "en", path.stem))
        self._paths = {path.stem: path for path in paths}

    def __getitem__(self, code: str) -> Language:
        return _read_language(self._paths[code])

    def __contains__(self, code: object) -> bool:
        return code in self._paths

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


@cache
def _read_language(path: Path) -> Language:
    import tomllib  # here, since the help and most solving need no language

    return Language(**tomllib.loads(path.read_text("utf-8")))


LANGUAGES: Mapping[str, Language] = _Languages(Path(__file__).parent / "languages")


@dataclass(frozen=True)
class Words:
    """A language and a way to name squares, on a board of one size.

    Our searches always fill rows. To fill columns, the board is turned over its falling diagonal
    as it is shown. So these methods take the search's rows and squares, and name the real ones.
    """

    n: int
    lang: str = "en"
    notation: str = "chess"
    speaks_of_calls: bool = False  # captions tell of calls and returns, as beside a call stack
    own: OwnNames = OUR_NAMES  # what the listing calls its function and variables
    is_turned: bool = False  # the search's rows are shown as columns

    @cached_property
    def upright(self) -> "Words":
        """The words for squares and lines that are real already."""
        return replace(self, is_turned=False)

    def real(self, square: Square) -> Square:
        """Where a square of the search is on the board that is shown."""
        return Square(square.col, square.row) if self.is_turned else square

    def real_line(self, line: Line) -> Line:
        return Line(line.number, line.is_column != self.is_turned)

    def real_columns(self, columns: Columns) -> Columns:
        """The column of each row's queen in a solution, on the board that is shown."""
        return tuple(map(columns.index, range(self.n))) if self.is_turned else columns

    def real_code(self, code: str) -> str:
        """A piece of our code, with the variables of the board that is shown."""
        if not self.is_turned:
            return code
        return re.sub("|".join(_TURNED_CODE), lambda found: _TURNED_CODE[found[0]], code)

    @cached_property
    def language(self) -> Language:
        return LANGUAGES[self.lang]

    @property
    def locale(self) -> str:
        return self.language.locale

    def say(self, phrase: str, **parts: object) -> str:
        """The phrase of that name in this language, with its fields filled in."""
        language = self.language
        if self.is_turned:
            turned = _TURNED_PHRASES.get(phrase, f"{phrase}_by_column")
            phrase = turned if turned in language.phrases else phrase
        in_chess = language.chess_phrases.get(phrase) if self.notation == "chess" else None
        return (in_chess or language.phrases[phrase]).format(**parts)

    def reading_seconds(self, text: str) -> float:
        """How long a viewer needs to read a text."""
        return max(1.0, len(text) / self.language.reading_speed)

    @staticmethod
    def capitalise(text: str) -> str:
        """Capitalise the first word, unless it is a lone letter, such as the name of a file."""
        return text[0].upper() + text[1:] if text[1:2].islower() else text

    # Numbers

    def number(self, value: int) -> str:
        """A whole number, with its digits in groups of three."""
        return f"{value:,}".replace(",", self.language.thousands_separator)

    def tenths(self, value: float) -> str:
        """A number to one decimal place, which is left out if it is 0."""
        return f"{value:.1f}".removesuffix(".0").replace(".", self.language.decimal_point)

    def short_number(self, value: int) -> str:
        """A number in full, or with a power of ten if it is huge."""
        if value < _HUGE:
            return self.number(value)
        digits, exponent = f"{value:.1e}".split("e+")
        return f"{self.tenths(float(digits))}×10{exponent.translate(_SUPERSCRIPTS)}"

    def counted(self, noun: str, count: int) -> str:
        """A number with its noun, in the right plural form."""
        form = self.language.plural_form(count)
        return self.language.counted[noun][form].format(self.number(count))

    def short_counted(self, noun: str, count: int) -> str:
        """A number with its noun, and with a power of ten if it is huge."""
        return self.counted(noun, count).replace(self.number(count), self.short_number(count))

    def duration(self, seconds: int) -> str:
        """A time, rounded to the largest unit of which it holds at least two."""
        unit = next((name for name, size in _SECONDS_IN.items() if seconds >= 2 * size), "seconds")
        size = _SECONDS_IN[unit]
        return self.short_counted(unit, (seconds + size // 2) // size)

    # Rows, columns and squares

    @property
    def origin(self) -> int:
        """The number of the first row and column."""
        return 1 if self.notation == "one" else 0

    @property
    def variables(self) -> tuple[str, str]:
        """The names that listings give to a row and a column."""
        names = ("rank", "file") if self.notation == "chess" else ("row", "col")
        row, col = reversed(names) if self.is_turned else names
        if self.notation == "chess":
            return row, col
        return self.own.row or row, self.own.col or col

    def call(self, row: int) -> str:
        """The call that fills a row, as the listings write it."""
        return f"{self.own.function}({self.row_label(row)})"

    def row_label(self, row: int) -> str:
        return self._label(Line(row))

    def column_label(self, col: int) -> str:
        return self._label(Line(col, is_column=True))

    def _label(self, line: Line) -> str:
        number, is_column = self.real_line(line)
        if self.notation != "chess":
            return str(number + self.origin)
        return FILES[number] if is_column else str(self.n - number)

    def line(self, line: Line) -> str:
        """The name of a row or a column, such as "rank 3"."""
        phrase = "column_line" if self.real_line(line).is_column else "row"
        return self.say(phrase, label=self._label(line))

    def square(self, square: Square) -> str:
        """The name of a square, such as "c3" or "(5, 2)"."""
        square = self.real(square)
        if self.notation == "chess":
            return square_name(self.n, square)
        return f"({square.row + self.origin}, {square.col + self.origin})"

    def board(self, given: Sequence[Square]) -> str:
        """The board's size and any given queens, for a heading."""
        size = f"{self.n}×{self.n}"
        squares = " ".join(map(self.square, given))
        return self.say("board_given", board=size, squares=squares) if given else size

    def node_label(self, square: Square) -> str:
        """A square's name at its shortest, for a node of the tree."""
        return self.square(square).strip("()").replace(" ", "")

    def solution(self, columns: Columns) -> str:
        """A full board, such as "b4 d3 a2 c1" or "[1, 3, 0, 2]"."""
        if self.notation == "chess":
            return " ".join(self.square(Square(*queen)) for queen in enumerate(columns))
        return f"[{', '.join(map(self.column_label, columns))}]"
