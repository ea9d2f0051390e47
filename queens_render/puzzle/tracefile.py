"""Trace files: JSON Lines, plain or gzipped, streamed both ways. docs/traces.md has the format."""

import gzip
import json
import zlib
from collections.abc import Generator, Iterable
from contextlib import closing, nullcontext
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from queens_render.errors import InputError, quote
from queens_render.puzzle.events import MAX_EVENTS, Event
from queens_render.puzzle.intake import checked, to_event
from queens_render.puzzle.recording import Recording
from queens_render.puzzle.squares import board_size, whole_number
from queens_render.staging import staged_file

FORMAT, VERSION = "queens-trace", 1
MAX_LINE, MAX_BRACKETS = 10_000, 200
_MAX_LINES = 3 * MAX_EVENTS
_HEADER = f'Begin with {{"format": "{FORMAT}", "version": {VERSION}, "n": 8}}.'


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def check_name(path: Path) -> None:
    if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        raise InputError(f"{path} is no name for a trace. End it in .jsonl or .jsonl.gz.")


def write(path: Path, n: int, method: str | None, events: Iterable[Event]) -> int:
    """Returns the number of events."""
    header = {"format": FORMAT, "version": VERSION, "n": n} | ({"method": method} if method else {})
    lines, count = map(_line, events), 0
    with (
        staged_file(path) as draft,
        draft.open("wb") as raw,
        # Without a name and a time, the same trace gives the same bytes.
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if _is_gzipped(path) else nullcontext(raw) as file,
    ):
        file.write(json.dumps(header).encode() + b"\n")
        while batch := list(islice(lines, 2048)):
            file.write(b"".join(batch))
            count += len(batch)
    return count


@cache
def _line(event: Event) -> bytes:
    square = {} if event.row is None else {"row": event.row, "col": event.col}
    return json.dumps({"event": event.kind, **square}).encode() + b"\n"


def read(path: Path) -> tuple[int, str | None, Recording]:
    """The board size, the method and the events of a file, checked to its end."""
    with closing(_lines(path)) as lines:
        number, first = next(lines, (0, ""))
        if not first:
            raise InputError(f"{path} is empty. {_HEADER}")
        try:
            n, method = _header(first)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        # A trace repeats a few hundred distinct lines.
        read_line = lru_cache(maxsize=4096)(lambda line: to_event(n, _object(line)))
        recording = Recording(checked(n, lines, read_line, f"{path}, line"))
        recording.read_to_the_end()
    return n, method, recording


def _lines(path: Path) -> Generator[tuple[int, str], None, None]:
    """The lines that are not blank, with their numbers."""
    number = 0
    try:
        with (gzip.open if _is_gzipped(path) else open)(path, "rt", encoding="utf-8-sig") as file:
            while line := file.readline(MAX_LINE + 1):
                number += 1
                if len(line) > MAX_LINE:
                    raise InputError(
                        f"{path}, line {number}: It is over {MAX_LINE:,} characters long. "
                        "Write one event a line."
                    )
                if number > _MAX_LINES:
                    raise InputError(f"{path} is past the limit of {_MAX_LINES:,} lines.")
                if not line.isspace():
                    yield number, line
    except UnicodeDecodeError:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as UTF-8 or, if it is gzipped, end its name in .gz."
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{path}, line {number + 1}: The gzip data is cut off or damaged ({error}). "
            "Write the file again or, if it is plain text, take .gz off its name."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name.") from None


def _number(text: str) -> float:
    """JSON makes no difference between 3 and 3.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _object(line: str) -> dict[str, Any]:
    if line.count("[") + line.count("{") > MAX_BRACKETS:
        raise InputError("It is nested too deeply. Write one flat JSON object a line.")
    try:
        found = json.loads(line := line.strip(), parse_float=_number)
    except ValueError as error:
        if line.startswith("{") and not line.endswith("}"):
            raise InputError(
                f"{quote(line)} is cut off. Complete the line, or delete it."
            ) from None
        cause = getattr(error, "msg", "a number is too long")
        raise InputError(f"{quote(line)} is not JSON ({cause}). Write one object a line.") from None
    if not isinstance(found, dict):
        raise InputError(f"{quote(line)} is not a JSON object. Write one object a line.")
    return {key.strip().lower(): value for key, value in found.items()}


def _header(line: str) -> tuple[int, str | None]:
    header = _object(line)
    if str(header.get("format")).strip().lower() != FORMAT:
        raise InputError(f"This is not the header of a trace. {_HEADER}")
    version, method = whole_number(header.get("version")), header.get("method")
    if version and version > VERSION:
        raise InputError(
            f"Version {quote(version)} is newer than this program, which reads version {VERSION}. "
            "Upgrade queens-render."
        )
    if version != VERSION:
        raise InputError(f'"version" is {quote(header.get("version"))}. {_HEADER}')
    if not isinstance(method, str | None):
        raise InputError(f'"method" is {quote(method)}. Give a name in quotes, or leave it out.')
    return board_size(header.get("n"), '"n"'), method and method.strip().lower()
