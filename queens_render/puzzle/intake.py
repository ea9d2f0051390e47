"""Events from outside: read, and checked against the rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from queens_render.errors import InputError, choose, quote, warn
from queens_render.puzzle.events import BY_KIND, MAX_EVENTS, SOLUTION, Event
from queens_render.puzzle.referee import Referee
from queens_render.puzzle.squares import whole_number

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


def checked(n: int, items: Numbered, read: Reader, place: str) -> Iterator[Event]:
    """`place` and an item's number say where a fault is, as in "run.jsonl, line 7"."""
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
        yield event
