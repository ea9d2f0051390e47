"""Everything that the pictures say: the languages, and the names of squares and numbers.

A language is one file, languages/CODE.toml, which is read when it is first used.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from queens_render.puzzle.board import FILES, Attack, Axis, Columns, Line, Square, square_name
from queens_render.words.own_code import OUR_NAMES, OwnNames

NOTATIONS = ("chess", "zero", "one")

_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
_HUGE = 10**12  # from here on, a number is too long to take in
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_CHESS_LINES = {Axis.ROW: "rank", Axis.COLUMN: "file"}
VARIABLES = {Axis.ROW: "row", Axis.COLUMN: "col"}  # as code calls a line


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
    lines: dict[str, dict[str, str]]
    phrases: dict[str, str]
    chess_phrases: dict[str, str]
    without_colours: dict[str, str]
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
    """A language and a way to name squares, for a search on a board of one size."""

    n: int
    lang: str = "en"
    notation: str = "chess"
    speaks_of_calls: bool = False  # captions tell of calls and returns, as beside a call stack
    own: OwnNames = OUR_NAMES  # what the listing calls its function and variables
    axis: Axis = Axis.ROW  # phrases speak of its lines, and lists of squares follow them
    names_colours: bool = True  # green, red and blue, which not every theme has

    @cached_property
    def language(self) -> Language:
        return LANGUAGES[self.lang]

    @property
    def locale(self) -> str:
        return self.language.locale

    def say(self, phrase: str, axis: Axis | None = None, /, **fields: object) -> str:
        """The phrase of that name in this language, with its fields filled in.

        It speaks of the lines of `axis`, which are by default those that the search fills.
        """
        language = self.language
        in_chess = language.chess_phrases.get(phrase) if self.notation == "chess" else None
        colourless = None if self.names_colours else language.without_colours.get(phrase)
        template = in_chess or colourless or language.phrases[phrase]
        return template.format(**self.line_fields[axis or self.axis], **fields)

    @cached_property
    def line_fields(self) -> dict[Axis, dict[str, dict[str, str]]]:
        """For each axis, the fields by which a phrase names its lines. en.toml explains them."""
        plain = self.language.lines
        in_chess = plain if self.notation == "chess" else {}
        forms = {axis: plain[axis] | in_chess.get(_CHESS_LINES[axis], {}) for axis in Axis}
        return {
            axis: {
                "axis": forms[axis],
                "across": forms[axis.across],
                "plain_axis": plain[axis],
                "plain_across": plain[axis.across],
            }
            for axis in Axis
        }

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
        """The names that listings give to the line being filled, and to a place in it."""
        axis = self.axis
        if self.notation == "chess":
            return _CHESS_LINES[axis], _CHESS_LINES[axis.across]
        return self.own.line or VARIABLES[axis], self.own.place or VARIABLES[axis.across]

    def call(self, line: Line) -> str:
        """The call that fills a line, as the listings write it."""
        return f"{self.own.function}({self.label(line)})"

    def label(self, line: Line) -> str:
        """The number or letter beside a row or a column."""
        number, axis = line
        if self.notation != "chess":
            return str(number + self.origin)
        return FILES[number] if axis is Axis.COLUMN else str(self.n - number)

    def labels(self, axis: Axis, numbers: Iterable[int]) -> list[str]:
        return [self.label(Line(number, axis)) for number in numbers]

    def line(self, line: Line) -> str:
        """The name of a row or a column, such as "rank 3"."""
        return self.line_fields[line.axis]["axis"]["named"].format(self.label(line))

    @cached_property
    def attack(self) -> Callable[[Square, Attack], str]:
        """Gives the sentence that says who attacks a square, and along what."""
        return cache(self._attack)

    def _attack(self, square: Square, attack: Attack) -> str:
        names = {"square": self.square(square), "attacker": self.square(attack.by)}
        if attack.along == "diagonal":
            return self.say("attacked_diagonal", **names)
        return self.say("attacked_line", Axis(attack.along), **names)

    @cached_property
    def square(self) -> Callable[[Square], str]:
        """Gives the name of a square, such as "c3" or "(5, 2)"."""
        return cache(self._square)

    def _square(self, square: Square) -> str:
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

    def solution_numbers(self, first: int, last: int) -> str:
        """Names one solution by its number, or a run of them."""
        if first == last:
            return self.say("solution", number=self.number(first))
        return self.say("solution_range", first=self.number(first), last=self.number(last))

    def mistake_place(self, number: int, is_line: bool) -> str:
        """Names the line or the event of a trace at which a mistake was made."""
        return self.say("line_number" if is_line else "event_number", number=number)

    def solution(self, columns: Columns) -> str:
        """A full board, such as "b4 d3 a2 c1" or "[1, 3, 0, 2]"."""
        places = self.axis.places(columns)
        if self.notation == "chess":
            return " ".join(map(self.square, self.axis.queens(places)))
        return f"[{', '.join(self.labels(self.axis.across, places))}]"
