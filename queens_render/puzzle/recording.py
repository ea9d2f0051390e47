"""Events from outside, checked once and kept for any number of passes."""

import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Any

from queens_render.errors import InputError, WriteError, choose, quote, warn
from queens_render.puzzle.events import BY_KIND, MAX_EVENTS, SOLUTION, Event
from queens_render.puzzle.referee import Referee
from queens_render.puzzle.squares import whole_number

_EVENTS = [SOLUTION, *(event for table in BY_KIND.values() for row in table for event in row)]
_CODES = {event: code for code, event in enumerate(_EVENTS)}
_BATCH = 2048

Numbered = Iterable[tuple[int, Any]]
Reader = Callable[[Any], Event]


def to_event(n: int, item: object) -> Event:
    """The event for a (kind, row, col) tuple, a mapping like a trace line, or a bare name."""
    if isinstance(item, Mapping):
        kind, row, col = (item.get(key) for key in ("event", "row", "col"))
    elif isinstance(item, str) or (isinstance(item, tuple | list) and 1 <= len(item) <= 3):
        kind, row, col = (*([item] if isinstance(item, str) else item), None, None)[:3]
    else:
        raise InputError(f'{quote(item)} is not an event. Give ("place", row, col) or "solution".')
    if kind is None:
        raise InputError('It has no "event". Write {"event": "place", "row": 0, "col": 0}.')
    name = choose(kind, (*BY_KIND, "solution"), "event")
    if name == "solution":
        return SOLUTION
    r, c = whole_number(row), whole_number(col)
    if r is None or c is None:
        raise InputError(f"'{name}' needs whole numbers for row and col, not {quote((row, col))}.")
    if not (0 <= r < n and 0 <= c < n):
        raise InputError(
            f"Row {quote(r)}, col {quote(c)} is off the {n}x{n} board. Count from 0 to {n - 1}."
        )
    return BY_KIND[name][r][c]


class Recording:
    """Reads its source once, as far as a pass needs it, into two bytes an event on disk."""

    def __init__(self, n: int, items: Numbered, read: Reader, place: str) -> None:
        """`place` and an item's number say where a fault is, as in "run.jsonl, line 7"."""
        self._source = _checked_codes(n, items, read, place)
        self._failure: Exception | None = None
        self._spool = SpooledTemporaryFile(max_size=8 * _BATCH)  # noqa: SIM115 (closed with us)
        self._size = 0
        weakref.finalize(self, self._spool.close)

    def __iter__(self) -> Iterator[Event]:
        return map(_EVENTS.__getitem__, chain.from_iterable(self._batches()))

    def read_to_the_end(self, report: Callable[[int], None]) -> None:
        while self._record_more():
            report(self._size // 2)

    def _batches(self) -> Iterator["array[int]"]:
        offset = 0
        while offset < self._size or self._record_more():
            self._spool.seek(offset)
            data = self._spool.read(2 * _BATCH)
            offset += len(data)
            yield array("H", data)

    def _record_more(self) -> bool:
        """A fault is raised when a pass reaches it, and again for every later pass."""
        batch = array("H")
        if not self._failure:
            try:
                batch.extend(islice(self._source, _BATCH))
            except OSError as error:  # or it would pass for a fault of the file being written
                self._failure = InputError(f"The solver stopped with {error!r}. Mend the solver.")
                self._failure.__cause__ = error
            except Exception as error:
                self._failure = error
            except BaseException:
                self._failure = InputError("The solver was interrupted. Make the trace again.")
                raise
        if self._failure and not batch:
            raise self._failure
        try:
            self._spool.seek(self._size)
            self._size += self._spool.write(batch.tobytes())
            self._spool.flush()
        except OSError as error:
            self._failure = WriteError(f"Cannot keep the trace in the temporary folder: {error}.")
            raise self._failure from error
        return bool(batch)


def _checked_codes(n: int, items: Numbered, read: Reader, place: str) -> Iterator[int]:
    referee, event, warned = Referee(n), SOLUTION, False
    for count, (number, item) in enumerate(items):
        try:
            if count >= MAX_EVENTS:
                raise InputError(f"This is past the limit of {MAX_EVENTS:,} events. Stop earlier.")
            just_filled = event.kind == "place" and referee.standing == n
            referee.apply(event := read(item))
        except InputError as error:
            raise InputError(f"{place} {number}: {error}") from None
        if just_filled and event.kind == "lift" and not warned:
            warned = True
            warn(f'{place} {number}: A full board goes uncounted. Put a "solution" event first.')
        yield _CODES[event]
