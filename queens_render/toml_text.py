"""Reads TOML that people typed. A fault is shown with its line and, if it is common, its cure."""

import re
import tomllib
from itertools import islice
from typing import Any

from queens_render.errors import InputError, warn

_MOST_WARNINGS = 20
_LONGEST_SHOWN = 160
_CURLY = "[“”„‟‘’‚«»＂＇「」]"
_KEEP_BACKSLASHES = "Put the text in single quotes (' or '''), which keep backslashes."

# A pattern for the parser's message, one for the line, and the cure. The first that fits counts.
_CURES = [
    ("Unescaped|hex value|Unicode", "", _KEEP_BACKSLASHES),
    ("^Cannot", "", "This name is already set above. Remove one, or add the missing header."),
    ("", f"^[^\"']*{_CURLY}|[\"'], *{_CURLY}|{_CURLY}$", "Make the curly quotes straight."),
    (
        r"Unterminated|Expected \"'|character '\\n'",
        "",
        'Close the quotes. Text of several lines needs three (""") at each end.',
    ),
    ("declaration", "", 'Write a header like [[scene]] or [scene.at."backtrack:1"].'),
    ("Unclosed array", "", 'Write a list like ["a", "b"].'),
    (
        "Expected newline",
        "=\\s*[\"']",
        "A stray quote ends the text early. Remove it, or put the other kind around the text.",
    ),
    ("", "", 'Write key = value, where the value is "text" in quotes, 2.5, true or false.'),
]

_STRING_OR_COMMENT = re.compile(
    r"""
      \#.*
    | "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ "{3,5}
    | '{3} (?: [^'] | '(?!'') )*+ '{3,5}
    | "(?!"") (?: [^"\\\n] | \\. )*+ "
    | '(?!'') [^'\n]*+ '
    | (?P<unclosed> ["'] )
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(
    r"""
    \\\\ | (?P<eaten>
        \\[befrt][a-z]+
      | \\n (?: e[qg]? | ot(?:in)? | abla | mid | [lg]eq ) \b  # other words follow a line break
      | \\[befnrt] (?= [^"\n]{0,200} \.\w{3,5} "$ )  # in a file name
    )
    """,
    re.VERBOSE,
)


def read_toml(text: str, name: str) -> dict[str, Any]:
    """The tables of a TOML text. `name` is its file's, for warnings."""
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(text, str(error))) from None
    except RecursionError:
        raise InputError("This is not valid TOML: its brackets nest too deep. Use fewer.") from None
    except ValueError:
        raise InputError("This is not valid TOML: a number is too long. Shorten it.") from None
    _warn_of_eaten_backslashes(text, name)
    return tables


def _explain(text: str, error: str) -> str:
    """The parser's message, with the line at fault and a cure."""
    reason, _, place = error.rpartition(" (at ")
    if stated := re.match(r"line (\d+)", place):
        number = int(stated[1])
    else:  # the parser reached the end, most likely inside a string
        unclosed = (each.start() for each in _STRING_OR_COMMENT.finditer(text) if each["unclosed"])
        number = _line_number(text, next(unclosed, len(text.rstrip())))
    line = text.split("\n")[number - 1].strip(" \t")[:_LONGEST_SHOWN]
    cure = next(
        cure
        for in_reason, in_line, cure in _CURES
        if re.search(in_reason, reason) and re.search(in_line, line)
    )
    shown = "".join(sign if sign.isprintable() else f"<U+{ord(sign):04X}>" for sign in line)
    return f"This is not valid TOML, in line {number}:\n    {shown}\n{reason}. {cure}"


def _warn_of_eaten_backslashes(text: str, name: str) -> None:
    """Warns of text in double quotes where TOML read part of a path or a formula as an escape."""
    losses = (
        (string.start() + escape.start(), escape[0])
        for string in _STRING_OR_COMMENT.finditer(text)
        if string[0].startswith('"')
        for escape in _ESCAPE.finditer(string[0])
        if escape["eaten"]
    )
    for index, word in islice(losses, _MOST_WARNINGS):
        number = _line_number(text, index)
        warn(f"{name}, line {number}: TOML ate the backslash of {word}. {_KEEP_BACKSLASHES}")


def _line_number(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
