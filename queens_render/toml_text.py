"""Reads TOML that people typed. A fault is shown with its line and, if it is common, its cure."""

import re
import tomllib
from typing import Any

from queens_render.errors import InputError

_LONGEST_SHOWN = 160
_CURLY = "[“”„‟‘’‚«»＂＇「」]"

# A pattern for the parser's message, one for the line, and the cure. The first that fits counts.
_CURES = [
    ("Unicode", "", "Put the text in single quotes (' or '''), which keep backslashes."),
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
    | (?P<pasted> [\u00a0\u200b\u202f\u3000] | (?<! [^\n] ) ```.* )  # with text from a web page
    | (?P<unclosed> ["'] [\s\S]* )
    """,
    re.VERBOSE,
)
_BACKSLASH = re.compile(
    r"""
      (?<= ^" ) \\\\ (?= [\w.-]+ \\ \w )  # a network path begins with two
    | (?P<escape> \\ (?:
          ["\\] | u[0-9A-Fa-f]{4} | U[0-9A-Fa-f]{8} | [ \t]* \r? \n | r(?= \\n ) | t(?! [a-z] )
        | n (?! (?: e[qg]? | ot(?:in)? | abla | [lg]eq | ewline ) \b (?! [-.]\w ) )  # not LaTeX
      ) )
    | \\
    """,
    re.VERBOSE,
)


def read_toml(text: str) -> dict[str, Any]:
    """The tables of a TOML text. A formula or a path in double quotes keeps its backslashes."""
    try:
        return tomllib.loads(_STRING_OR_COMMENT.sub(_as_meant, text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(text, str(error))) from None
    except RecursionError:
        raise InputError("This is not valid TOML: its brackets nest too deep. Use fewer.") from None
    except ValueError:
        raise InputError("This is not valid TOML: a number is too long. Shorten it.") from None


def _as_meant(found: re.Match[str]) -> str:
    """Blanks what pasting brought in, and doubles each backslash that is not meant as an escape."""
    if found["pasted"]:
        return " "
    if not found[0].startswith('"'):
        return found[0]
    return _BACKSLASH.sub(lambda each: each["escape"] or each[0] * 2, found[0])


def _explain(text: str, error: str) -> str:
    """The parser's message, with the line at fault and a cure."""
    reason, _, place = error.rpartition(" (at ")
    if stated := re.match(r"line (\d+)", place):
        number = int(stated[1])
    else:  # the parser reached the end, most likely inside a string
        unclosed = (each.start() for each in _STRING_OR_COMMENT.finditer(text) if each["unclosed"])
        number = text.count("\n", 0, next(unclosed, len(text.rstrip()))) + 1
    line = text.split("\n")[number - 1].strip(" \t")[:_LONGEST_SHOWN]
    cure = next(
        cure
        for in_reason, in_line, cure in _CURES
        if re.search(in_reason, reason) and re.search(in_line, line)
    )
    shown = "".join(sign if sign.isprintable() else f"<U+{ord(sign):04X}>" for sign in line)
    return f"This is not valid TOML, in line {number}:\n    {shown}\n{reason}. {cure}"
