"""What can go wrong, in words that name the cause and the cure."""

import sys
import warnings
from collections.abc import Collection
from difflib import get_close_matches
from itertools import takewhile
from traceback import walk_stack


class QueensError(Exception):
    """The base of every error that queens-render raises."""


class InputError(QueensError):
    """An option, a value or a file that cannot be used."""


class WriteError(QueensError):
    """An output that could not be written."""


class QueensWarning(UserWarning):
    """The output was made, but differs from what was asked or may not suit its purpose."""


def warn(message: str) -> None:
    """Points at the caller's line, not at one of ours."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    # A cached property is called through functools.
    ours = takewhile(lambda module: module.startswith(("queens_render.", "functools")), modules)
    warnings.warn(message, QueensWarning, stacklevel=len(list(ours)) + 1)


def quote(value: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def choose(value: object, names: Collection[str], what: str) -> str:
    """The name that `value` spells, whatever its case and the space around it."""
    word = str(value).strip().lower()
    if word in names:
        return word
    close = get_close_matches(word[:60], names, n=1)
    guess = f" Did you mean '{close[0]}'?" if close else ""
    raise InputError(f"Unknown {what} {quote(value)}.{guess} Choose from: {', '.join(names)}.")
