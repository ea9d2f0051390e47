"""Applies legal events to a position, to reach a later one."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple, Protocol

from queens_render.puzzle.board import Square
from queens_render.puzzle.events import (
    END,
    REMEMBERED,
    AnyBoardEvent,
    Event,
    Moment,
    Step,
    axis_of,
    is_full_board,
    places_of,
    queens_of,
)
from queens_render.puzzle.position import Position

_FAR = 1 << 62


class _Counting(Protocol):
    """Anything that has a search's running counts, and so can be compared with Bounds."""

    @property
    def step(self) -> int: ...
    @property
    def attempts(self) -> int: ...
    @property
    def backtracks(self) -> int: ...
    @property
    def solutions(self) -> int: ...
    @property
    def placements(self) -> int: ...


class Bounds(NamedTuple):
    """Limits on a search's counts. A replay stops on the step that reaches any of them."""

    step: int = _FAR
    attempt: int = _FAR
    backtrack: int = _FAR
    solution: int = _FAR
    placement: int = _FAR

    def are_reached(self, at: _Counting) -> bool:
        return (
            at.step >= self.step
            or at.attempts >= self.attempt
            or at.backtracks >= self.backtrack
            or at.solutions >= self.solution
            or at.placements >= self.placement
        )


def bounds(*moments: Moment) -> Bounds:
    """The bounds that stop a replay at whichever of the moments comes first."""
    found: dict[str, int] = {}
    for kind, number in (moment for moment in moments if moment != END):
        kind = "step" if kind == "start" else kind
        found[kind] = min(number, found.get(kind, _FAR))
    return Bounds(**found)


class Replay:
    """A cursor that moves through a search's events, forwards only.

    For speed it changes its own lists in place, and builds a Position only when asked.
    """

    def __init__(self, origin: Position, events: Iterator[Step]) -> None:
        self._origin = origin
        self._source = events
        self._events = events  # the source, after any event that was put back
        self.step = origin.step
        self.attempts = origin.attempts
        self.backtracks = origin.backtracks
        self.solutions = origin.solutions
        self.placements = origin.placements
        self._conflicts = origin.straight_conflicts
        self._is_tree = origin.is_tree
        self._event = origin.event
        self._before = origin.before
        self._placed = list(origin.placed)
        self._born = list(origin.born)
        self._tried = [set(level) for level in origin.tried]
        self._undone = set(origin.undone)
        self._by_depth = list(origin.by_depth)
        self._across = origin.axis.across.coordinate
        self._sets_boards = origin.sets_boards
        self._full_boards = origin.step - origin.solutions  # if the search is local so far
        self._count_lines()

    def _count_lines(self) -> None:
        """Counts the queens in each line across the axis."""
        self._taken = [0] * self._origin.n
        for queen in (*self._origin.given, *self._placed):
            self._taken[queen[self._across]] += 1

    def run(self, until: Bounds) -> bool:
        """Advances until the bounds are reached, and returns False if the trace ends first."""
        while not until.are_reached(self):
            if not self._advance(min(until.step - self.step, until.attempt - self.attempts)):
                return False
        return True

    def _advance(self, most: int) -> bool:
        """Go to the next step that is no rejection, or `most` steps on.

        Nine events in ten are rejections, which change little, so they pass in a tight loop.
        """
        taken = self._taken
        skips = self._origin.skips
        level = self._tried[-1]
        before = self._before
        last = self._event
        across = self._across + 1  # in an event, the kind comes first
        rejections = conflicts = 0
        changed = False
        for event in self._events:
            if event[0] != "reject":
                before = last
                last = event
                changed = True
                break
            if taken[event[across]]:  # type: ignore[index]
                conflicts += 1
                if skips:
                    continue
            level.add(event)
            before = last
            last = event
            rejections += 1
            if rejections == most:
                break
        self._before = before
        self._event = last
        self._conflicts += conflicts
        self.attempts += rejections
        self.step += rejections
        if changed:
            self.step += 1
            if last.kind == "board":
                self._set(self._pass_boards(last, min(most - rejections, REMEMBERED)))
            else:
                self._apply(last)
        return changed or rejections > 0

    def _apply(self, event: Step) -> None:
        if not isinstance(event, Event):
            return
        kind, row, col = event
        if row is None or col is None:
            self.solutions += 1
        elif kind == "place":
            self._place(event, Square(row, col))
        else:
            self._lift((row, col))

    def _place(self, event: Event, square: Square) -> None:
        self.attempts += 1
        self.placements += 1
        self._by_depth[len(self._placed)] += 1
        self._taken[square[self._across]] += 1
        self._placed.append(square)
        self._born.append(self.step)
        self._tried[-1].add(event)
        self._tried.append(set())

    def _pass_boards(self, first: AnyBoardEvent, most: int) -> list[AnyBoardEvent]:
        """Counts off up to `most` boards in a row, of which the first has just been read."""
        boards = [first]
        for event in islice(self._events, most - 1):
            if event.kind != "board":
                self._events = chain([event], self._source)
                break
            boards.append(event)
        self.step += len(boards) - 1
        self.attempts += len(boards)
        self._before, self._event = [self._before, *boards][-2:]
        return boards

    def _set(self, boards: list[AnyBoardEvent]) -> None:
        """Puts the last of these boards in place. The earlier ones date each queen's arrival."""
        first = self.step - len(boards) + 1
        births = dict(zip(self._placed, self._born, strict=True))
        last_seen = dict(zip(boards, range(first, self.step + 1), strict=True))
        axis = axis_of(boards[-1])

        def birth(queen: Square) -> int:
            number, place = axis.line_and_place(queen)
            away = [step for board, step in last_seen.items() if places_of(board)[number] != place]
            return max(away) + 1 if away else births.get(queen, first)

        self._placed = [queen for queen in queens_of(boards[-1]) if queen not in self._origin.given]
        self._born = list(map(birth, self._placed))
        self._tried = [set() for _ in range(len(self._placed) + 1)]
        self._is_tree = False
        self._sets_boards = True
        if all(map(is_full_board, last_seen)):
            self._full_boards += len(boards)
        self._count_lines()

    def _lift(self, square: tuple[int, int]) -> None:
        self.backtracks += 1
        self._taken[square[self._across]] -= 1
        self._undone = self._tried.pop()
        index = -1
        if self._placed[-1] != square:  # what was tried since no longer says anything
            index = self._placed.index(Square(*square))
            self._is_tree = False
            self._undone = set()
            self._tried[1:] = [set() for _ in self._tried[1:]]
        del self._placed[index], self._born[index]

    def position(self) -> Position:
        """A snapshot of the search at the current step."""
        origin = self._origin
        skipped = self._conflicts - origin.straight_conflicts if origin.skips else 0
        other_events = self.step + skipped - self._full_boards - (self._event.kind == "solution")
        return Position(
            n=origin.n,
            given=origin.given,
            axis=origin.axis,
            skips=origin.skips,
            prunes=origin.prunes,
            propagates=origin.propagates,
            step=self.step,
            read=origin.read + self.step - origin.step + skipped,
            event=self._event,
            before=self._before,
            placed=tuple(self._placed),
            born=tuple(self._born),
            tried=tuple(map(frozenset, self._tried)),
            undone=frozenset(self._undone if self._event.kind == "lift" else ()),
            attempts=self.attempts,
            backtracks=self.backtracks,
            solutions=self.solutions,
            straight_conflicts=self._conflicts,
            by_depth=tuple(self._by_depth),
            is_tree=self._is_tree,
            sets_boards=self._sets_boards,
            is_local=origin.is_local and not other_events,
        )
