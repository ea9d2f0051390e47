"""Errors and warnings, whose messages name the cause and the cure."""

import sys
import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import takewhile
from traceback import walk_stack
from typing import NamedTuple

Spelling = Callable[[str, str], str]  # from an option's name, and its value or "", to text

# An option's second name. Python and scripts take it, and Python's messages use it.
KEYWORDS = {"queens": "n"}


class Message:
    """A message that names options, which whoever shows it spells in their own way.

    One option is `--until end` on the command line, `until="end"` in Python and `until = "end"` in
    a script. In the template, `{option.size}` names an option, and `{option.until:end}` gives it a
    value too. Users' text goes into a field, never into the template. A field may be a Message.
    """

    def __init__(self, template: str, /, **fields: object) -> None:
        self._template = template
        self._fields = fields

    def spelt(self, spell: Spelling) -> str:
        fields = {
            key: value.spelt(spell) if isinstance(value, Message) else value
            for key, value in self._fields.items()
        }
        return self._template.format(option=_OptionSpeller(spell), **fields)

    def names(self, option: str) -> bool:
        """Whether the message mentions that option."""
        mentioned = set()

        def record(name: str, value: str) -> str:
            mentioned.add(name)
            return name

        self.spelt(record)
        return option in mentioned

    def __str__(self) -> str:
        return self.spelt(in_python)


def as_message(text: "str | Message") -> Message:
    return text if isinstance(text, Message) else Message("{text}", text=text)


def option(name: str) -> Message:
    """The name of one option, to fill a field."""
    return Message(f"{{option.{name}}}")


def joined(separator: str, parts: list[Message]) -> Message:
    fields = {f"part{index}": part for index, part in enumerate(parts)}
    return Message(separator.join(f"{{{key}}}" for key in fields), **fields)


def as_literal(value: str) -> str:
    """A value as Python and TOML both write it."""
    return value if value.replace(".", "", 1).isdigit() else f'"{value}"'


def in_python(name: str, value: str) -> str:
    """Spells an option as a Python keyword."""
    keyword = KEYWORDS.get(name, name)
    return f"{keyword}={as_literal(value)}" if value else f"'{keyword}'"


class _Spelt(NamedTuple):
    name: str
    spell: Spelling

    def __format__(self, value: str) -> str:
        return self.spell(self.name, value)


class _OptionSpeller:
    """Answers `{option.NAME}` in a template."""

    def __init__(self, spell: Spelling) -> None:
        self._spell = spell

    def __getattr__(self, name: str) -> _Spelt:
        return _Spelt(name, self._spell)


class QueensError(Exception):
    """The base of every error that queens-render raises."""

    def __init__(self, cause: str | Message = "", *more: object) -> None:
        super().__init__(str(cause), *more)
        self.cause = as_message(cause)
        self.option: str | None = None  # the name of the option whose value is at fault

    @property
    def message(self) -> Message:
        """The cause, after the option at fault unless the cause names it."""
        if not self.option or self.cause.names(self.option):
            return self.cause
        return Message("{name}: {cause}", name=option(self.option), cause=self.cause)

    def __str__(self) -> str:
        return str(self.message)


class InputError(QueensError):
    """An option, a value or a file that cannot be used."""


class WriteError(QueensError):
    """An output that could not be written."""


class QueensWarning(UserWarning):
    """The output was made, but differs from what was asked or may not suit its purpose."""

    def __init__(self, message: str | Message = "") -> None:
        super().__init__(str(message))
        self.message = as_message(message)


@contextmanager
def option_context(name: str) -> Iterator[None]:
    """Adds the option's name to any input error raised in the block, unless it has one."""
    try:
        yield
    except InputError as error:
        error.option = error.option or name
        raise


def warn(message: str | Message) -> None:
    """Issues a warning that points at the caller's line, not at one of ours."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(sys._getframe()))
    # A cached property is called through functools.
    ours = takewhile(lambda module: module.startswith(("queens_render.", "functools")), modules)
    warnings.warn(QueensWarning(message), stacklevel=len(list(ours)) + 1)


def quote(value: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def choose(value: object, names: Collection[str], what: str) -> str:
    """Returns the name that `value` spells, whatever its case and the space around it."""
    word = str(value).strip().lower()
    if word in names:
        return word
    close = get_close_matches(word[:60], names, n=1)
    guess = f" Did you mean '{close[0]}'?" if close else ""
    raise InputError(f"Unknown {what} {quote(value)}.{guess} Choose from: {', '.join(names)}.")
