"""Turns values as users type them into checked values."""

import re
import sys
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from queens_render.errors import InputError, quote
from queens_render.files import as_text
from queens_render.puzzle.board import whole_number
from queens_render.puzzle.notations import MAX_PRINTOUT

_MIN_SIDE = 160
_MAX_SIDE = 4096
MAX_SECONDS = 4 * 3600
MAX_TITLE = 200
_NAMED_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
_DECIMAL = r"(\d{1,12}(?:\.\d*)?|\.\d+)"


def switch(value: object) -> bool:
    if value not in (True, False):
        raise InputError(f"{quote(value)} is neither True nor False.")
    return bool(value)


def number(value: object, low: float, high: float) -> float:
    with suppress(ValueError):
        result = float(str(value))
        if low <= result <= high:  # false for nan
            return result
    raise InputError(f"{quote(value)} is not a number from {low:,} to {high:,}.")


def whole(value: object, low: int, high: int) -> int:
    """A whole number from `low` to `high`, which may be written as 3.0."""
    with suppress(ValueError):
        result = float(str(value))
        if result.is_integer() and low <= result <= high:
            return int(result)
    raise InputError(f"{quote(value)} is not a whole number from {low:,} to {high:,}.")


def numbers(value: object) -> tuple[int, ...]:
    """The numbers in a list such as 1-4,6, in rising order. They count from 1."""
    found = set[int]()
    for part in re.split(r"[,，]|(?<=\d)\s+(?=\d)", _joined(value)):
        match = re.fullmatch(r"(\d{1,4})(?:(?:[-–—:]|\.\.)(\d{1,4}))?", _compact(part))
        run = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not run or not run.start:
            raise InputError(f"{quote(value)} is no list of numbers from 1. Write 4, 4-6 or 1-4,6.")
        found.update(run)
    return tuple(sorted(found))


def chapters(value: object) -> str:
    """Names or numbers, as one text. Only the script can tell which commas belong to a name."""
    return title(_joined(value))


def seconds(value: object, least: float) -> float:
    """The seconds in a time such as 45, 45s, 2m or 1:30."""
    text = _compact(value)
    total = None
    clock = re.fullmatch(r"(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d(?:\.\d+)?)", text)
    units = re.fullmatch(rf"(?:{_DECIMAL}h)?(?:{_DECIMAL}m(?:in)?)?(?:{_DECIMAL}s?)?", text)
    match = clock or units
    if text and match:
        parts = match.groups()
        total = sum(
            float(part or 0) * unit for part, unit in zip(parts, (3600, 60, 1), strict=True)
        )
    if total is None or not least <= total <= MAX_SECONDS:
        raise InputError(
            f"{quote(value)} is not a time from {least:g} s to 4 hours. Write 45, 45s, 2m or 1:30."
        )
    return total


def frame_rate(value: object) -> Fraction:
    """A whole number of frames a second, or the exact fraction for a rate such as 29.97."""
    text = _compact(value)
    for rate in (Fraction(1000 * nominal, 1001) for nominal in (24, 30, 48, 60, 120)):
        if text in (str(rate), str(float(rate)), f"{float(rate):.2f}", f"{float(rate):.3f}"):
            return rate
    try:
        return Fraction(whole(value, 1, 120))
    except InputError as error:
        raise InputError(f"{error} Or write 23.976, 29.97 or 59.94.") from None


def pixel_size(value: object) -> tuple[int, int]:
    """The width and height in a pair, a text such as 1280x720, or a name such as 1080p."""
    text = _compact(value)
    width: int | None = None
    height: int | None = None
    if isinstance(value, tuple | list) and len(value) == 2:
        width, height = map(whole_number, value)
    elif text in _NAMED_SIZES:
        width, height = _NAMED_SIZES[text]
    elif match := re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", text):
        width, height = map(int, match.groups())
    if width is None or height is None:
        raise InputError(f"{quote(value)} is not a size. Write 1280x720, 720p, 1080p or 4k.")
    if min(width, height) < _MIN_SIDE or max(width, height) > _MAX_SIDE:
        raise InputError(
            f"{width}x{height} is out of range: a side is {_MIN_SIDE} to {_MAX_SIDE} px."
        )
    return width, height


def byte_size(value: object) -> int:
    """The bytes in a file size such as 2MB or 800kB."""
    units = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}
    match = re.fullmatch(rf"{_DECIMAL}([kmg]i?|)b?", _compact(value))
    size = int(Decimal(match[1]) * units[match[2]]) if match else 0
    if size < 1:
        raise InputError(f"{quote(value)} is not a file size. Write 2MB, 1.5MB or 800kB.")
    return size


def names(value: object) -> tuple[str, ...]:
    """The distinct names in a list or a text, in lower case. 'none' gives no names."""
    found = tuple(dict.fromkeys(_joined(value).lower().replace(",", " ").split()))
    if "none" in found and len(found) > 1:
        raise InputError("'none' cannot be listed with other names. Give one or the other.")
    if not found and isinstance(value, str):
        raise InputError("The list is empty. Name what you want, or write 'none'.")
    return () if found == ("none",) else found


def method_names(value: object) -> tuple[str, ...]:
    """The names in a list of methods, in which "Forward checking" may be one name."""
    return names(
        re.sub(r"(?i)\b(forward|fewest|arc|least|ac|hill|min)[ _]+", r"\1-", _joined(value))
    )


def title(value: object) -> str:
    return printable(value, MAX_TITLE)


def printable(value: object, most: int) -> str:
    """The value as one line of at most `most` characters. Control characters are refused."""
    text = re.sub(r"[\r\n\t]+", " ", str(value)).strip()
    text = re.sub(r"(?<=[♛♕])[\ufe0e\ufe0f]", "", text)  # an emoji picker adds these
    if len(text) > most:
        raise InputError(f"It has {len(text):,} characters. Shorten it to {most:,}.")
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise InputError(f"U+{ord(character):04X} is not a printable character. Remove it.")
    return text


def text_or_stdin(value: object) -> object:
    """The value itself or, if it is "-", the text on standard input."""
    if value != "-":
        return value
    with as_text(sys.stdin.buffer, "replace") as text:
        return text.read(MAX_PRINTOUT + 1)


def _joined(value: object) -> str:
    """A value as text, with commas between the items of a list."""
    return ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def _compact(value: object) -> str:
    """A value as text in lower case, without spaces."""
    return "".join(str(value).lower().split())
