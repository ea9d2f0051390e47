"""The events of a search, the moments that a user can name, and the recording of events."""

import re
import weakref
from array import array
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from threading import RLock
from typing import Literal, NamedTuple

from queens_render.errors import InputError, Message, WriteError, choose, quote
from queens_render.puzzle.board import MAX_N, Axis, Square
from queens_render.reporting import watcher

EventKind = Literal["place", "reject", "solution", "lift", "given"]

MAX_EVENTS = 100_000_000
_MAX_STEPS = 20_000_000_000  # a little more than the whole search of 16 queens
_COUNTED = ("step", "attempt", "backtrack", "solution")
UNSOLVED = Message(
    "This run stopped before it found a solution. That does not show that there is none: "
    "make a new search, with another {option.seed} or {option.method:backtracking}."
)

REMEMBERED = 4096  # boards in a cache: a long local search meets the same few again and again
_BATCH = 2048  # events that a recording reads at a time
_IN_MEMORY = 1 << 20  # bytes of a recording, before it goes to a temporary file


class Event(NamedTuple):
    """One event of a trace. A solution has no square: its row and col are None."""

    kind: EventKind
    row: int | None = None
    col: int | None = None


class BoardEvent(NamedTuple):
    """An event that sets a whole position: the column of each row's queen.

    The queens may attack each other.
    """

    kind: Literal["board"]
    cols: tuple[int | None, ...]


class ColumnBoardEvent(NamedTuple):
    """The same event in a search by column: the row of each column's queen."""

    kind: Literal["board"]
    rows: tuple[int | None, ...]
    axis: Axis = Axis.COLUMN  # or, as a tuple, it would equal its mirror image by row


AnyBoardEvent = BoardEvent | ColumnBoardEvent


@lru_cache(maxsize=REMEMBERED)
def board_event(places: tuple[int | None, ...], axis: Axis) -> AnyBoardEvent:
    return BoardEvent("board", places) if axis is Axis.ROW else ColumnBoardEvent("board", places)


def axis_of(event: AnyBoardEvent) -> Axis:
    return Axis.ROW if isinstance(event, BoardEvent) else Axis.COLUMN


def places_of(event: AnyBoardEvent) -> tuple[int | None, ...]:
    """Where in each line a board event puts a queen."""
    return event[1]


def queens_of(event: AnyBoardEvent) -> list[Square]:
    """The squares on which a board event puts queens, line by line."""
    if isinstance(event, BoardEvent):
        return [Square(row, col) for row, col in enumerate(event.cols) if col is not None]
    return [Square(row, col) for col, row in enumerate(event.rows) if row is not None]


class Mistake(NamedTuple):
    """The first illegal event of a trace, as the last step of a picture of it."""

    kind: Literal["mistake"]
    event: "TraceEvent | None"  # None if it lies off the board
    number: int
    is_line: bool  # `number` is a line of a file, not a count of events


TraceEvent = Event | AnyBoardEvent
Step = TraceEvent | Mistake


def is_full_board(event: Step) -> bool:
    """Whether an event sets a whole board, with a queen in every line."""
    return event.kind == "board" and None not in places_of(event)


def _by_square(kind: EventKind) -> list[list[Event]]:
    return [[Event(kind, row, col) for col in range(MAX_N)] for row in range(MAX_N)]


# Made once, because a search yields millions: PLACE[row][col].
PLACE = _by_square("place")
REJECT = _by_square("reject")
LIFT = _by_square("lift")
GIVEN = _by_square("given")
SOLUTION = Event("solution")
BY_KIND = {"place": PLACE, "reject": REJECT, "lift": LIFT, "given": GIVEN}


class Moment(NamedTuple):
    """A point in a search: its start, its end, or the Kth step, attempt, backtrack or solution."""

    kind: str
    number: int = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.number}" if self.kind in _COUNTED else self.kind


START = Moment("start")
END = Moment("end")
FIRST_SOLUTION = Moment("solution", 1)
MOMENTS = "start, end, step:K, attempt:K, backtrack:K or solution:K"


def parse_moment(value: object) -> Moment:
    """The moment that a text such as "end" or "solution:3" names."""
    word, colon, digits = str(value).partition(":")
    if not word.strip().isalpha():
        raise InputError(f"{quote(value)} is not a moment. Write {MOMENTS}.")
    kind = choose(word, ("start", "end", *_COUNTED), "moment")
    if kind not in _COUNTED and not colon:
        return Moment(kind)
    number = re.fullmatch(r"\d{1,30}", re.sub(r"[\s_]|,(?=\d{3}\b)", "", digits))
    if kind not in _COUNTED or not number or int(number[0]) == 0:
        raise InputError(f"{quote(value)} is not a moment. Write {MOMENTS}, with K from 1.")
    if int(number[0]) > _MAX_STEPS:
        raise InputError(
            f"{quote(value)} lies past the limit of {_MAX_STEPS:,} steps. Choose an earlier one."
        )
    return Moment(kind, int(number[0]))


def check_order(start: Moment, until: Moment) -> None:
    """Refuse a clip that can be seen to run backwards without searching."""
    same_kind_later = start.kind == until.kind and start.number > until.number
    if same_kind_later or (start != until and (start == END or until == START)):
        raise order_error(start, until)


def order_error(start: Moment, until: Moment) -> InputError:
    """The error for a clip whose start comes after its end."""
    return InputError(
        Message(
            "{option.start:{start}} comes after {option.until:{until}}. Swap them, or change one.",
            start=start,
            until=until,
        )
    )


def unreached_error(moment: Moment, total: int) -> InputError:
    """The error for a moment that the search does not reach: it has only `total` of that kind."""
    noun = moment.kind if total == 1 else f"{moment.kind}s"
    return InputError(
        f"{moment} never happens: this search has {total:,} {noun}. "
        "Choose an earlier moment, or 'end'."
    )


# A recording stores each event as its index here, and a board as a code for its axis and
# its places.
_EVENTS: list[TraceEvent] = [
    SOLUTION,
    *(event for table in BY_KIND.values() for row in table for event in row),
]
_CODES = {event: code for code, event in enumerate(_EVENTS)}
_ROW_BOARD = len(_EVENTS)
_COLUMN_BOARD = _ROW_BOARD + 1


class Recording:
    """A store of events that can be iterated many times, though its source is read only once.

    It reads only as far as a pass needs, into two bytes an event. Passes are independent.
    """

    def __init__(self, source: Iterator[TraceEvent]) -> None:
        self._source = source
        self._failure: Exception | None = None
        self._spool = SpooledTemporaryFile(max_size=_IN_MEMORY)  # noqa: SIM115 (closed with us)
        self._offsets = array("q", [0])  # of each batch; only the last may be short
        self._lock = RLock()
        self._latest: tuple[int, list[TraceEvent]] = (-1, [])
        weakref.finalize(self, self._spool.close)

    def __iter__(self) -> Iterator[TraceEvent]:
        return self.after(0)

    def after(self, count: int) -> Iterator[TraceEvent]:
        """The events that follow the first `count`."""
        return chain.from_iterable(self._batches(*divmod(count, _BATCH)))

    def read_to_the_end(self) -> None:
        with self._lock:
            while self._record_more():
                pass

    def _batches(self, index: int, passed: int) -> Iterator[list[TraceEvent]]:
        while batch := self._batch(index):
            yield batch[passed:] if passed else batch
            index += 1
            passed = 0

    def _batch(self, index: int) -> list[TraceEvent]:
        with self._lock:
            while index >= len(self._offsets) - 1:
                if not self._record_more():
                    return []
            if self._latest[0] != index:
                self._spool.seek(self._offsets[index])
                data = self._spool.read(self._offsets[index + 1] - self._offsets[index])
                self._latest = index, _decode(data)
            return self._latest[1]

    def _record_more(self) -> bool:
        """Stores one more batch from the source, and returns False if there is none.

        A fault is raised when a pass reaches it, and again for every later pass.
        """
        batch = [] if self._failure else self._read_batch()
        if not batch:
            if self._failure:
                raise self._failure
            return False
        try:
            self._spool.seek(self._offsets[-1])
            self._spool.write(_encode(batch))
            self._spool.flush()
        except OSError as error:
            self._failure = WriteError(
                f"Cannot write the trace to the temporary folder: {error.strerror}. "
                "Free some space there, or set TMPDIR."
            )
            raise self._failure from error
        self._latest = len(self._offsets) - 1, batch
        self._offsets.append(self._spool.tell())
        watcher.get().searched(self._latest[0] * _BATCH + len(batch))
        return True

    def _read_batch(self) -> list[TraceEvent]:
        """The source's next events. If it fails, its error is kept for when these are used up."""
        batch: list[TraceEvent] = []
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
        return batch


def _encode(events: list[TraceEvent]) -> bytes:
    """Packs events into a code each. A board takes a code, its size, and a number for each line."""
    with suppress(KeyError):
        return array("H", map(_CODES.__getitem__, events)).tobytes()
    return b"".join(map(_encode_one, events))


@lru_cache(maxsize=REMEMBERED)
def _encode_one(event: TraceEvent) -> bytes:
    if isinstance(event, Event):
        return array("H", [_CODES[event]]).tobytes()
    code = _ROW_BOARD if isinstance(event, BoardEvent) else _COLUMN_BOARD
    places = [MAX_N if place is None else place for place in places_of(event)]
    return array("H", [code, len(places), *places]).tobytes()


def _decode(data: bytes) -> list[TraceEvent]:
    with suppress(IndexError):
        return list(map(_EVENTS.__getitem__, array("H", data)))
    codes = iter(array("H", data))
    return [
        _EVENTS[code] if code < _ROW_BOARD else _decode_board(code, *islice(codes, next(codes)))
        for code in codes
    ]


@lru_cache(maxsize=REMEMBERED)
def _decode_board(code: int, *places: int) -> AnyBoardEvent:
    axis = Axis.ROW if code == _ROW_BOARD else Axis.COLUMN
    return board_event(tuple(None if place == MAX_N else place for place in places), axis)
