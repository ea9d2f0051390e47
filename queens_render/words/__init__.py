"""Everything that the pictures say, one module a language."""

from collections.abc import Sequence
from dataclasses import dataclass

from queens_render.puzzle.board import FILES, Columns, Line, Square, square_name
from queens_render.words import cs, en, zh
from queens_render.words.own_code import OUR_NAMES, OwnNames

LANGUAGES = {"en": en, "cs": cs, "zh": zh}
NOTATIONS = ("chess", "zero", "one")

_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}
_LEAST_POWER = 10**12  # from here on, a number is too long to take in
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Words:
    """A language and a way to name squares, on a board of one size."""

    n: int
    lang: str = "en"
    notation: str = "chess"
    speaks_of_calls: bool = False
    own: OwnNames = OUR_NAMES

    def say(self, phrase: str, **parts: object) -> str:
        """The phrase of that name in this language, with its fields filled in."""
        language = LANGUAGES[self.lang]
        in_chess = language.IN_CHESS.get(phrase) if self.notation == "chess" else None
        return str((in_chess or language.PHRASES[phrase]).format(**parts))

    @property
    def locale(self) -> str:
        return str(LANGUAGES[self.lang].LOCALE)

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", LANGUAGES[self.lang].THOUSANDS)

    def counted(self, noun: str, count: int) -> str:
        """A number with its noun, in the right plural form."""
        language = LANGUAGES[self.lang]
        return str(language.COUNTED[noun][language.plural_form(count)].format(self.number(count)))

    def tenths(self, value: float) -> str:
        """A number to one decimal place, which is left out if it is 0."""
        return f"{value:.1f}".removesuffix(".0").replace(".", LANGUAGES[self.lang].POINT)

    def brief(self, value: int) -> str:
        """A number in full, or with a power of ten if it is huge."""
        if value < _LEAST_POWER:
            return self.number(value)
        digits, exponent = f"{value:.1e}".split("e+")
        return f"{self.tenths(float(digits))}×10{exponent.translate(_RAISED)}"

    def briefly_counted(self, noun: str, count: int) -> str:
        """A number with its noun, and with a power of ten if it is huge."""
        return self.counted(noun, count).replace(self.number(count), self.brief(count))

    def lasting(self, seconds: int) -> str:
        """A time, rounded to the largest unit of which it holds at least two."""
        unit = next((name for name, size in _SECONDS_IN.items() if seconds >= 2 * size), "seconds")
        size = _SECONDS_IN[unit]
        return self.briefly_counted(unit, (seconds + size // 2) // size)

    def reading_seconds(self, text: str) -> float:
        """How long a viewer needs to read a text."""
        return max(1.0, len(text) / int(LANGUAGES[self.lang].READING_SPEED))

    @staticmethod
    def capital(text: str) -> str:
        """The text as the start of a sentence. A file's letter is a name, and keeps its case."""
        return text if text[1:2] == "列" else text[:1].upper() + text[1:]

    @property
    def origin(self) -> int:
        """The number of the first row and column."""
        return 1 if self.notation == "one" else 0

    @property
    def variables(self) -> tuple[str, str]:
        """The names that listings give to a row and a column."""
        if self.notation == "chess":
            return "rank", "file"
        return self.own.row or "row", self.own.col or "col"

    def call(self, row: int) -> str:
        """The call that fills a row, as the listings write it."""
        return f"{self.own.function}({self.row_label(row)})"

    def row_label(self, row: int) -> str:
        return str(self.n - row if self.notation == "chess" else row + self.origin)

    def column_label(self, col: int) -> str:
        return FILES[col] if self.notation == "chess" else str(col + self.origin)

    def line(self, line: Line) -> str:
        if line.is_column:
            return self.say("column_line", label=self.column_label(line.number))
        return self.say("row", label=self.row_label(line.number))

    def square(self, square: Square) -> str:
        if self.notation == "chess":
            return square_name(self.n, square)
        return f"({self.row_label(square.row)}, {self.column_label(square.col)})"

    def board(self, given: Sequence[Square]) -> str:
        """The board's size and any given queens, for a heading."""
        size = f"{self.n}×{self.n}"
        squares = " ".join(map(self.square, given))
        return self.say("board_given", board=size, squares=squares) if given else size

    def node(self, square: Square) -> str:
        """A square's name at its shortest, for a node of the tree."""
        return self.square(square).strip("()").replace(" ", "")

    def solution(self, columns: Columns) -> str:
        if self.notation == "chess":
            return " ".join(self.square(Square(*queen)) for queen in enumerate(columns))
        return f"[{', '.join(map(self.column_label, columns))}]"
