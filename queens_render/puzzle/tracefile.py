"""Trace files: JSON Lines, plain or gzipped, streamed both ways. See docs/formats.md."""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import Path as ZipPath

from queens_render.errors import InputError, Message, choose, quote, warn
from queens_render.files import as_text, staged_file
from queens_render.puzzle.board import Axis, board_size, whole_number
from queens_render.puzzle.events import MAX_EVENTS, Recording, TraceEvent
from queens_render.puzzle.methods import declared_method
from queens_render.puzzle.validation import Dialect, IllegalMove, validate_events

FORMAT = "queens-trace"
_VERSION = 3
_STDIN = Path("-")
_MAX_LINE = 10_000
_MAX_BRACKETS = 200

InputPath = Path | ZipPath  # a file, which may lie in an archive

_MAX_LINES = 3 * MAX_EVENTS
_MOST_SKIPPED = 1_000_000  # lines in a row
# To skip a damaged event would be to misread the trace, so any likeness to one counts.
_LIKE_AN_EVENT = re.compile(
    r"""^\W*\{\s*(["']|$)|queens-trace|\bevent["']?\s*[:=]|["'](row|cols?)["']\s*:"""
    r"|^\W*(place|reject|lift)\W+\d+\W+\d+\W*$",
    re.IGNORECASE,
)

_HEADER_CURE = f'Begin with {{"format": "{FORMAT}", "version": 1, "n": 8}}.'


def check_name(path: Path) -> None:
    """Refuses a file name that does not end as a trace's does."""
    if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        raise InputError(f"{path} is no name for a trace. End it in .jsonl or .jsonl.gz.")


def write(path: Path, header: dict[str, object], events: Iterable[TraceEvent]) -> int:
    """Writes a header and events to a trace file, and returns the number of events."""
    lines = map(_event_line, events)
    count = 0
    with (
        staged_file(path) as temporary,
        temporary.open("wb") as raw,
        # Without a name and a time, the same trace gives the same bytes.
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if _is_gzipped(path) else nullcontext(raw) as file,
    ):
        file.write(json.dumps({"format": FORMAT} | header).encode() + b"\n")
        while batch := list(islice(lines, 2048)):
            file.write(b"".join(batch))
            count += len(batch)
    return count


@lru_cache(maxsize=4096)
def _event_line(event: TraceEvent) -> bytes:
    fields = {key: value for key, value in event._asdict().items() if value is not None}
    fields.pop("axis", None)  # the header has it
    return json.dumps({"event": fields.pop("kind"), **fields}).encode() + b"\n"


def read(path: InputPath, defers_mistakes: bool) -> tuple[Dialect, str | None, Recording]:
    """The dialect, the method and the events of a file, checked to its end.

    With `defers_mistakes`, an illegal move is raised only when a pass over the events reaches it.
    """
    name = _name_of(path)
    with closing(_event_lines(path)) as lines:
        number, first = next(lines, (0, ""))
        if not first:
            raise InputError(f"{name} is empty of events, and has no header. {_HEADER_CURE}")
        try:
            dialect, method = _read_header(first, name)
        except InputError as error:
            raise InputError(
                Message(
                    "{name}, line {number}: {cause}", name=name, number=number, cause=error.message
                )
            ) from None
        # A trace repeats a few hundred distinct lines.
        read_line = lru_cache(maxsize=4096)(lambda line: dialect.event(_json_object(line)))
        recording = Recording(validate_events(dialect, lines, read_line))
        with suppress(IllegalMove) if defers_mistakes else nullcontext():
            recording.read_to_the_end()
    return dialect, method, recording


def _read_header(line: str, file: str) -> tuple[Dialect, str | None]:
    """The dialect and the method that a trace's first line declares."""
    header = _json_object(line)
    if str(header.get("format")).strip().lower() != FORMAT:
        raise InputError(f"This is not the header of a trace. {_HEADER_CURE}")
    listed = (item for value in header.values() if isinstance(value, list) for item in value)
    if any(isinstance(item, dict) and "event" in item for item in listed):
        raise InputError("The header holds a JSON array of events. Write one event a line.")
    version = whole_number(header.get("version"))
    method = header.get("method")
    if version and version > _VERSION:
        raise InputError(
            f"Version {quote(version)} is newer than this program, which reads up to version "
            f"{_VERSION}. Upgrade queens-render."
        )
    if not version or version < 1:
        raise InputError(f'"version" is {quote(header.get("version"))}. {_HEADER_CURE}')
    if not isinstance(method, str | None):
        raise InputError(f'"method" is {quote(method)}. Give a name in quotes, or leave it out.')
    origin = whole_number(header.get("origin", 0)) if version > 1 else 0
    if origin is None or origin not in (0, 1):
        raise InputError(f'"origin" is {quote(header["origin"])}. Write 0 or 1.')
    axis = header.get("axis", Axis.ROW) if version > 2 else Axis.ROW
    n = board_size(header.get("n"), '"n"')
    dialect = Dialect(n, file, origin, version > 1, Axis(choose(axis, list(Axis), "axis")))
    return dialect, declared_method(method)


def _event_lines(path: InputPath) -> Generator[tuple[int, str], None, None]:
    """Yields the header and each event with its line number, and warns of any lines skipped."""
    skipped = 0
    first = ""
    latest = 0
    for number, line in _lines(path):
        if line.startswith('{"') or _LIKE_AN_EVENT.search(line):
            latest = number
            yield number, line
        elif number - latest > _MOST_SKIPPED:
            raise InputError(
                f"{_name_of(path)} has over {_MOST_SKIPPED:,} lines with no event between them. "
                "Print less."
            )
        elif not line.isspace():
            skipped += 1
            first = first or f"line {number}: {quote(line.strip())}"
    if skipped and latest:
        lines = (
            "1 line that is no event" if skipped == 1 else f"{skipped:,} lines that are no events"
        )
        warn(f"{_name_of(path)}: skipped {lines}, from {first}.")


def _lines(path: InputPath) -> Generator[tuple[int, str], None, None]:
    """Yields every line with its number. A failure to read becomes an InputError."""
    name = _name_of(path)
    number = 0
    try:
        with _open(path) as file, as_text(file) as text:
            while line := text.readline(_MAX_LINE + 1):
                number += 1
                if len(line) > _MAX_LINE:
                    raise InputError(
                        f"{name}, line {number}: It is over {_MAX_LINE:,} characters long. "
                        "Write one event a line, and no JSON array."
                    )
                if number > _MAX_LINES:
                    raise InputError(f"{name} is past the limit of {_MAX_LINES:,} lines.")
                yield number, line
    except UnicodeDecodeError:
        raise InputError(
            f"{name} is not UTF-8 text. Save it as UTF-8 or, if it is gzipped, end its name in .gz."
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{name}, line {number + 1}: The gzip data is cut off or damaged ({error}). "
            "Write the file again or, if it is plain text, take .gz off its name."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the name.") from None


@contextmanager
def _open(path: InputPath) -> Iterator[IO[bytes] | gzip.GzipFile]:
    if path != _STDIN:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if _is_gzipped(path) else file
        return
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(
            Message("{option.trace:-} reads a pipe. Write: java Queens 6 | queens-render ...")
        )
    yield sys.stdin.buffer


def _json_object(line: str) -> dict[str, Any]:
    """The JSON object on a line, with its keys stripped and in lower case."""
    line = line.strip()
    if line.startswith("["):
        raise InputError("This is a JSON array. Write one object a line, with no brackets.")
    if line.count("[") + line.count("{") > _MAX_BRACKETS:
        raise InputError("It is nested too deeply. Write one flat JSON object a line.")
    try:
        found = json.loads(line, parse_float=_number)
    except ValueError as error:
        raise InputError(f"{quote(line)} {_fault(line, error)}") from None
    if not isinstance(found, dict):
        raise InputError(f"{quote(line)} is not a JSON object. Write one object a line.")
    return {key.strip().lower(): value for key, value in found.items()}


def _number(text: str) -> float:
    """Reads a JSON decimal, as an int if it is whole: in JSON, 3 and 3.0 are the same."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _fault(line: str, error: ValueError) -> str:
    """Says why a line is not JSON and how to mend it, in words that follow the quoted line."""
    if re.search(r"\}\s*,$|,\s*[}\]]", line):
        return "has a trailing comma. Write one object a line, with no comma and no JSON array."
    if line == "{":
        return "is cut off, or indented. Keep each object whole on one line, in no JSON array."
    if line.startswith("{") and "}" not in line:
        return "is cut off. Keep each object whole on one line, or delete it."
    if "{" in line and not line.startswith("{"):
        return "is not JSON: other text comes first. End the solver's own printing with a newline."
    cause = getattr(error, "msg", "a number is too long")
    return f"is not JSON ({cause}). Write one object a line."


def _is_gzipped(path: InputPath) -> bool:
    return path.suffix.lower() == ".gz"


def _name_of(path: InputPath) -> str:
    """What messages call a trace's source."""
    return "Standard input" if path == _STDIN else str(path)
