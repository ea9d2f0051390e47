"""Reads events from other people's solvers, and checks them against the rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from queens_render.errors import InputError, Message, choose, quote, warn
from queens_render.puzzle.board import Axis, Markers, Square, clashes, square_name, whole_number
from queens_render.puzzle.events import (
    BY_KIND,
    MAX_EVENTS,
    SOLUTION,
    AnyBoardEvent,
    Mistake,
    TraceEvent,
    board_event,
    places_of,
    queens_of,
)

_NO_UNDO = (
    ' No queen has been lifted so far. Log a "lift" when the solver gives up a square or, if it '
    'has no undo, log whole positions as "board" events, with "version": 2.'
)


class IllegalMove(InputError):
    """An event that is well formed, and against the rules."""

    def __init__(self, message: str | Message, mistake: Mistake | None = None) -> None:
        super().__init__(message)
        self.mistake = mistake


class _OffBoard(InputError):
    """A square off the board. Its second argument says whether it would fit, counted from 1."""


class _Validator:
    """Keeps track of the queens and refuses illegal events. Rows may be filled in any order."""

    def __init__(self, n: int, origin: int = 0) -> None:
        self._n = n
        self._origin = origin
        self._markers = Markers(n)
        self._given: list[Square] = []
        self._placed: list[Square] = []
        self._clashes: list[tuple[Square, Square]] = []
        self._started = False
        self._has_undone = False

    @property
    def is_solved(self) -> bool:
        return len(self._given) + len(self._placed) == self._n and not self._clashes

    def apply(self, event: TraceEvent) -> None:
        """Makes an event's change to the board, or raises InputError if the rules forbid it."""
        if event.kind == "board":
            self._set(queens_of(event))
        elif event.row is None or event.col is None:
            self._check_solution()
        elif event.kind == "place":
            self._placed.append(self._place(event.row, event.col))
        elif event.kind == "lift":
            self._lift(event.row, event.col)
        elif event.kind == "given":
            if self._started:
                raise InputError("Given queens must come before every other event.")
            self._given.append(self._markers.place(event.row, event.col, self._origin))
            return
        self._started = True

    def _place(self, row: int, col: int) -> Square:
        try:
            return self._markers.place(row, col, self._origin)
        except InputError as error:
            rows = [q.row for q in self._placed]
            cols = [q.col for q in self._placed]
            fills_columns = len(cols) > 1 and cols == list(range(len(cols)))
            returns = col in cols if fills_columns else row in rows  # to a line that has its queen
            advice = _NO_UNDO if returns and not self._has_undone else ""
            raise InputError(f"{error}{advice}") from None

    def _lift(self, row: int, col: int) -> None:
        if (row, col) in self._given:
            name = square_name(self._n, Square(row, col))
            raise InputError(f"Cannot lift {name}: a given queen never moves.")
        self._placed.remove(self._markers.lift(row, col, self._origin))
        self._has_undone = True
        if self._clashes:  # queens that share a line share its marker
            self._set(self._given + self._placed)

    def _set(self, queens: list[Square]) -> None:
        if gone := [queen for queen in self._given if queen not in queens]:
            name = square_name(self._n, gone[0])
            raise InputError(f"This board lacks {name}: a given queen never moves.")
        self._placed = [queen for queen in queens if queen not in self._given]
        self._markers = Markers(self._n, queens)
        self._clashes = clashes(self._n, queens)
        self._has_undone = True

    def _check_solution(self) -> None:
        standing = len(self._given) + len(self._placed)
        n = self._n
        if standing < n:
            raise InputError(f"A solution needs {n} queens, but the board has {standing}.")
        if self._clashes:
            one, other = (square_name(n, queen) for queen in self._clashes[0])
            raise InputError(f"This is no solution: {one} and {other} attack each other.")


class Dialect(NamedTuple):
    """How a solver writes its events."""

    n: int
    file: str = ""  # none for events from Python
    origin: int = 0
    has_boards: bool = True
    axis: Axis = Axis.ROW

    @property
    def _board_key(self) -> str:
        return "cols" if self.axis is Axis.ROW else "rows"

    def event(self, item: object) -> TraceEvent:
        """Reads an event from a (kind, row, col) tuple, a mapping like a trace line, or a name."""
        if isinstance(item, Mapping):
            kind, row, col, places = map(item.get, ("event", "row", "col", self._board_key))
        elif isinstance(item, str) or (isinstance(item, tuple | list) and 1 <= len(item) <= 3):
            parts = [item] if isinstance(item, str) else item
            kind, row, col = (*parts, None, None)[:3]
            places = row if col is None else None  # a board by column has a third item
        else:
            raise InputError(
                f'{quote(item)} is not an event. Give ("place", row, col) or "solution".'
            )
        if kind is None:
            raise InputError('It has no "event". Write {"event": "place", "row": 0, "col": 0}.')
        name = choose(kind, (*BY_KIND, "solution", "board"), "event")
        if name == "solution":
            return SOLUTION
        if name == "board":
            return self._board(places)
        r = whole_number(row)
        c = whole_number(col)
        if r is None or c is None:
            raise InputError(
                f"'{name}' needs whole numbers for row and col, not {quote((row, col))}."
            )
        self._check_on_board([r, c], f"Row {quote(r)}, col {quote(c)}")
        return BY_KIND[name][r - self.origin][c - self.origin]

    def _board(self, places: Any) -> AnyBoardEvent:
        axis = self.axis
        if not self.has_boards:
            raise InputError('Version 1 has no "board" event. Write "version": 2 in the header.')
        is_list = hasattr(places, "__len__") and not isinstance(places, str | Mapping | set)
        if not is_list or len(places) != self.n:
            raise InputError(
                f"'board' needs \"{self._board_key}\": a list of {self.n}, "
                f"with a {axis.across} or null for each {axis}, not {quote(places)}."
            )
        numbers = [whole_number(place) for place in places if place is not None]
        if None in numbers:
            raise InputError(f"'board' needs whole numbers or null, not {quote(places)}.")
        known = [number for number in numbers if number is not None]
        if -1 in known:
            raise InputError(f"{quote(places)} has a -1. Write null (None) for an empty {axis}.")
        self._check_on_board(known, f"A {axis.across} of {quote(places)}")
        return board_event(tuple(p if p is None else int(p) - self.origin for p in places), axis)

    def _check_on_board(self, numbers: list[int], what: str) -> None:
        n = self.n
        origin = self.origin
        if not all(origin <= number < n + origin for number in numbers):
            raise _OffBoard(
                f"{what} is off the {n}x{n} board. Count from {origin} to {n - 1 + origin}.",
                all(1 <= number <= n for number in numbers),
            )

    def where(self, number: int) -> str:
        """Says where an event is, for a message: by its line in the file, or by its number."""
        return f"{self.file}, line {number}" if self.file else f"Event {number}"


def validate_events(
    dialect: Dialect, items: Iterable[tuple[int, Any]], read: Callable[[Any], TraceEvent]
) -> Iterator[TraceEvent]:
    """Yields the event that `read` makes of each numbered item, and raises at the first bad one.

    It warns once if a full board is not reported as a solution.
    """
    validator = _Validator(dialect.n, dialect.origin)
    has_zero = False
    unreported = False
    warned = False
    number = 0
    for count, (number, item) in enumerate(items):
        if count >= MAX_EVENTS:
            raise InputError(
                f"{dialect.where(number)}: This is past the limit of {MAX_EVENTS:,} events. "
                "Stop earlier."
            )
        event = None
        try:
            event = read(item)
            validator.apply(event)
        except InputError as error:
            raise _locate(error, dialect, number, event, has_zero) from None
        if not has_zero:
            numbers = places_of(event) if event.kind == "board" else event[1:]
            has_zero = 0 in numbers
        if event.kind != "reject":
            if unreported and not warned and event.kind != "solution":
                _warn_of_full_board(dialect.where(number), "first")
                warned = True
            unreported = event.kind in ("place", "board") and validator.is_solved
        yield event
    if unreported and not warned:
        _warn_of_full_board(dialect.where(number), "after it")


def _warn_of_full_board(place: str, where: str) -> None:
    warn(f'{place}: A full board goes uncounted. Put a "solution" event {where}.')


def _locate(
    error: InputError, dialect: Dialect, number: int, event: TraceEvent | None, has_zero: bool
) -> InputError:
    """The error with its place and advice added. It is an IllegalMove if it can be drawn.

    `has_zero` says that an earlier event had a row or column 0, so the trace counts from 0.
    """
    message = f"{dialect.where(number)}: {error.args[0]}"
    if isinstance(error, _OffBoard) and error.args[1] and not has_zero:
        cure = 'write "version": 2, "origin": 1 in the header' if dialect.file else "subtract 1"
        return InputError(f"{message} This trace seems to count from 1: {cure}.")
    if event is None and not isinstance(error, _OffBoard):
        return InputError(message)
    if dialect.file:
        how = Message("add {option.show_mistakes} to render or still")
    else:
        how = Message("pass show_mistakes=True")
    mistake = Mistake("mistake", event, number, bool(dialect.file))
    return IllegalMove(
        Message("{cause} To see the trace up to here, {how}.", cause=message, how=how), mistake
    )
