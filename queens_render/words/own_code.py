"""Code listings, and how a user's source file becomes one.

Tags in its comments say which lines to show, and which role in the algorithm each line plays.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple
from unicodedata import normalize

from queens_render.errors import InputError, option_context, warn
from queens_render.files import read_up_to
from queens_render.puzzle.board import Axis

_PLAIN = "Text only"
PSEUDOCODE = "Pseudocode"

# Pseudocode is prose, in which a keyword counts only at the start of a statement.
_PSEUDO_TOKEN = re.compile(
    r"(?P<Keyword>(?:^\s*|(?<=[:;] ))(?:if|elif|else|for|while|return|continue)\b)"
    r"|(?P<Literal>\d+)|(?P<Text>\w+|.)"
)

_PLAIN_COMMENT = re.compile(r'"[^"]*"|(?P<comment>(?<!\S)(?://|/\*|--|#|%)(?!.*\s(?://|#)).*)')

# The roles in the algorithm, which a comment such as "# @loop" gives to its line.
_ROLES = ("enter", "full", "loop", "test", "mark", "call", "unmark")

# How a line shows the names of the function, the row and the column.
_NAME = r"\b[^\W\d]\w*+"
_DEFINED = re.compile(rf"({_NAME})\s*(?:(?:=|<-)\s*(?:function\s*)?)?\(")
_PLUS_ONE = re.compile(rf"({_NAME})\s*\+\s*1\b")
_LOOPED = re.compile(
    rf"(?i)\b(?:for|foreach|do)\b.{{0,200}}?({_NAME})\s*(?:[={{]|:(?!:)|<-|\bin\b)"
)

_AT_WORD = re.compile(r"(?<![\w@])@(\w+)")
_TAG = re.compile(rf"[ ,]{{0,80}}(?<![\w@])@({'|'.join(_ROLES)})\b,?", re.IGNORECASE)
_EMPTY_COMMENT = re.compile(
    r"(?:^|\s) (?: [/#%;!'-]+ | rem | /\*+\s*\*/ | \(\*\s*\*\) | \{-?\s*-?\} ) \s*$",
    re.VERBOSE | re.IGNORECASE,
)
_NEAR = 0.7  # how like a tag a word must be, to count as a misspelling

_MAX_CHARACTERS = 50_000

_TAB = 4
_BINARY = re.compile(r"[\x00-\x08]")


class Token(NamedTuple):
    kind: str  # a top-level kind of Pygments, such as Keyword or Comment; or Function
    text: str


@dataclass(frozen=True)
class OwnNames:
    """What a user's listing calls things. A variable's name is "" where it does not show.

    `line` is the variable of the call, and `place` that of its loop.
    """

    function: str = "place"  # the one that fills a line
    line: str = ""
    place: str = ""
    axis: Axis | None = None  # what it fills, if the variables tell


OUR_NAMES = OwnNames()


class CodeLine(NamedTuple):
    roles: tuple[str, ...]  # in the algorithm; a step in one of them highlights the line
    text: str


@dataclass(frozen=True, eq=False)
class Listing:
    """The code that the code panel shows."""

    title: str
    lexer: str  # its name in Pygments, or PSEUDOCODE
    lines: tuple[CodeLine, ...]
    names: OwnNames = OUR_NAMES
    source: str = ""  # the whole program that it is from, if there is one

    @property
    def is_still(self) -> bool:
        """Whether no line plays a role, so that none is ever highlighted."""
        return not any(line.roles for line in self.lines)

    def number_of(self, role: str) -> int | None:
        """The number of the first line with this role, such as "loop", or None."""
        numbered = enumerate(self.lines, 1)
        return next((number for number, line in numbered if role in line.roles), None)


def own_listing(path: Path) -> Listing:
    """The listing in a user's file."""
    listing, _ = _read(path)
    return listing


def check_listing(path: Path) -> None:
    """Refuses a file that is no listing, and warns of what looks mistaken in it."""
    _, warnings = _read(path)
    for warning in warnings:
        warn(warning)


def _read(path: Path) -> tuple[Listing, list[str]]:
    with option_context("code"):
        return _parse(path.name, _source(path))


def _source(path: Path) -> str:
    text = read_up_to(path, _MAX_CHARACTERS, "Give source code, in UTF-8.")
    if _BINARY.search(text):
        raise InputError(f"{path} is binary, not text. Give source code, in UTF-8.")
    if len(text) > _MAX_CHARACTERS:
        raise InputError(
            f"{path} is past the limit of {_MAX_CHARACTERS:,} characters. "
            "Copy the function to show into a file of its own."
        )
    if not text.replace("\ufeff", "").strip():
        raise InputError(f"{path} is empty. Save the code in it.")
    return text


@lru_cache(maxsize=16)
def _parse(name: str, source: str) -> tuple[Listing, list[str]]:
    """The listing in a file's text, and the warnings about it."""
    text = normalize("NFC", source).expandtabs(_TAB).replace("\xa0", " ")
    lexer = _lexer_for(name, text)
    tokens = lex(text, lexer)
    shown = _shown_lines(name, tokens)
    warnings = [
        f"{name}, line {number}: {slip}"
        for number, line in enumerate(tokens, 1)
        for slip in _tag_warnings(line)
    ]
    lines = list(map(_remove_tags, shown))
    tagged: dict[str, Sequence[Token]] = {}
    for each, line in zip(shown, lines, strict=True):
        for role in line.roles:
            tagged.setdefault(role, each)
    names = _find_names(tagged)
    return Listing(normalize("NFC", name), lexer, _trim(lines), names, source), warnings


def _trim(lines: Sequence[CodeLine]) -> tuple[CodeLine, ...]:
    """The lines without their common indentation, or blank ones at either end."""
    filled = [index for index, line in enumerate(lines) if line.text]
    lines = lines[filled[0] : filled[-1] + 1]
    texts = dedent("\n".join(line.text for line in lines)).split("\n")
    return tuple(line._replace(text=text) for line, text in zip(lines, texts, strict=True))


def _lexer_for(file_name: str, code: str) -> str:
    """The name of a file's lexer. The code decides between languages that share a suffix."""
    from pygments.lexers import get_lexer_for_filename
    from pygments.util import ClassNotFound

    for name in (file_name, file_name.lower()):
        with suppress(ClassNotFound):
            return get_lexer_for_filename(name, code).name
    return _PLAIN


def lex(code: str, lexer: str) -> list[list[Token]]:
    """The tokens of each line. The code is lexed whole, as a comment or a string may span lines."""
    from pygments.lexers import find_lexer_class

    if lexer == PSEUDOCODE:
        return list(map(_pseudocode_tokens, code.split("\n")))
    found = find_lexer_class(lexer)
    if lexer == _PLAIN or not found:
        return list(map(_plain_tokens, code.split("\n")))
    lines: list[list[Token]] = [[]]
    for kind, text in found(stripnl=False).get_tokens(code + "\n"):
        for index, piece in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if piece:
                lines[-1].append(Token(_token_kind(kind), piece))
    return lines[:-1]


def _token_kind(kind: tuple[str, ...]) -> str:
    if kind[:2] in (("Comment", "Preproc"), ("Comment", "PreprocFile")):  # these are code
        return "Keyword"
    if kind[:2] == ("Name", "Function"):
        return "Function"
    return kind[0] if kind else "Text"


def _pseudocode_tokens(line: str) -> list[Token]:
    return [Token(str(found.lastgroup), found[0]) for found in _PSEUDO_TOKEN.finditer(line)]


def _plain_tokens(line: str) -> list[Token]:
    """A line of no known language, where any of the usual signs begins a comment."""
    comments = (found for found in _PLAIN_COMMENT.finditer(line) if found["comment"])
    begin = next((found.start() for found in comments), len(line))
    tokens = [Token("Text", line[:begin]), Token("Comment", line[begin:])]
    return [token for token in tokens if token.text]


def _shown_lines(name: str, lines: Sequence[Sequence[Token]]) -> Sequence[Sequence[Token]]:
    """The lines of a file that lie between `@begin` and `@end`. Either may be left out."""
    begin = _line_of_tag(name, lines, "begin") or 0
    end = _line_of_tag(name, lines, "end") or len(lines) + 1
    shown = lines[begin : end - 1]
    if not any(token.text.strip() for line in shown for token in line):
        raise InputError(f"{name} has no code between @begin and @end. Put them around it.")
    return shown


def _line_of_tag(name: str, lines: Sequence[Sequence[Token]], tag: str) -> int | None:
    """The number of the line whose comment is this tag, if there is one."""
    found = None
    for number, (code, comment) in enumerate(map(_split_comment, lines), 1):
        if re.fullmatch(rf"\W*@{tag}\W*", comment, re.IGNORECASE):
            if code or found:
                raise InputError(f"{name}, line {number}: Write @{tag} once, on a line of its own.")
            found = number
    return found


def _remove_tags(tokens: Sequence[Token]) -> CodeLine:
    """A line's text without its tags, and the roles that they name."""
    code, comment = _split_comment(tokens)
    roles = tuple(dict.fromkeys(role.lower() for role in _TAG.findall(comment))) if code else ()
    if roles:
        comment = _EMPTY_COMMENT.sub("", _TAG.sub("", comment))
    return CodeLine(roles, (code + comment).rstrip())


def _tag_warnings(tokens: Sequence[Token]) -> Iterator[str]:
    """Says what in a line looks like a tag, but is none."""
    code, comment = _split_comment(tokens)
    if code:
        for word in _AT_WORD.findall(_TAG.sub("", comment)):
            for close in get_close_matches(word.lower(), _ROLES, 1, _NEAR):
                yield f"@{word} names no part. Did you mean @{close}?"
    elif (tag := _TAG.search(comment)) and _EMPTY_COMMENT.match(_TAG.sub("", comment).strip()):
        yield f"@{tag[1]} follows no code. Put it at the end of the line that it names."


def _split_comment(tokens: Sequence[Token]) -> tuple[str, str]:
    """A line's code, and the comment and the space that follow it."""
    texts = [token.text for token in tokens]
    ends = (end for end, (kind, text) in enumerate(tokens, 1) if kind != "Comment" and text.strip())
    end = max(ends, default=0)
    return "".join(texts[:end]), "".join(texts[end:])


def _find_names(tagged: Mapping[str, Sequence[Token]]) -> OwnNames:
    """What the code calls its function and variables. `tagged` has each role's first line."""
    line = _PLUS_ONE.search(_code(tagged.get("call", ())))
    place = _LOOPED.search(_code(tagged.get("loop", ())))
    function = _function_name(tagged.get("enter", ()))
    if not (line and place) or line[1] == place[1]:
        return OwnNames(function)
    return OwnNames(function, line[1], place[1], _axis_of(line[1].lower(), place[1].lower()))


def _axis_of(line: str, place: str) -> Axis | None:
    """What code with these variables fills. Names such as i and j do not tell."""
    if line.startswith("col") or place.startswith("row") or (line, place) == ("c", "r"):
        return Axis.COLUMN
    if line.startswith("row") or place.startswith("col") or (line, place) == ("r", "c"):
        return Axis.ROW
    return None


def _code(tokens: Sequence[Token]) -> str:
    return "".join(text for kind, text in tokens if kind != "Comment")


def _function_name(tokens: Sequence[Token]) -> str:
    """The name of the function that a line defines, or ours if it shows none."""
    keywords = {text.strip() for kind, text in tokens if kind == "Keyword"}
    names = [name for name in _DEFINED.findall(_code(tokens)) if name not in keywords]
    known = [text for kind, text in tokens if kind == "Function"]
    return next(iter(known + names), OUR_NAMES.function).rpartition("::")[2]
