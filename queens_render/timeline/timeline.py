"""A trace with an index: the position at any step, in any order."""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice

from queens_render.puzzle.events import Step
from queens_render.puzzle.intake import IllegalMove
from queens_render.puzzle.moments import END, START, Moment, backwards, never
from queens_render.puzzle.position import Columns, Position, opening
from queens_render.puzzle.replay import Bounds, Replay, bounds
from queens_render.puzzle.solvers import METHODS
from queens_render.puzzle.symmetry import SeenClasses
from queens_render.puzzle.trace import Trace, check_reach, recording_of

_HEAD = 2_000  # the events from which a solver's habits are judged
_MOST_CHECKPOINTS = 1_024


class Timeline(ABC):
    """The only door to a trace. It searches no further than it is asked to."""

    def __init__(self, trace: Trace, start: Position) -> None:
        self.trace, self.start, self.n = trace, start, trace.n
        self.at = lru_cache(maxsize=16)(self._at)

    @abstractmethod
    def reach(self, until: Bounds) -> Position:
        """The first position at any of the bounds, or else the last of the trace."""

    @abstractmethod
    def solution_steps(self, last: Position) -> Sequence[int]:
        """The step of each solution up to a position."""

    @abstractmethod
    def unique(self, last: Position) -> int:
        """How many of the solutions up to a position differ by more than a turn or a flip."""

    def check_reach(self, until: Moment) -> None:
        """Refuse at once a moment that is known to lie past the limits."""
        check_reach(self.trace, until)

    def _at(self, step: int) -> Position:
        return self.find(Moment("step", step))

    def find(self, moment: Moment) -> Position:
        self.check_reach(moment)
        position = self.reach(bounds(moment))
        if position.so_far(moment.kind) < moment.number:
            raise never(moment, position.so_far(moment.kind))
        return position

    def solutions(self, start: Moment = START, until: Moment = END) -> Iterator[Position]:
        """Those from one moment to another, as they are found."""
        first = self.find(start)
        if first.has_passed(until):
            raise backwards(start, until)
        for number in count(first.solutions + (first.kind != "solution")):
            position = self.reach(bounds(Moment("solution", number), until))
            if position.solutions < number:
                if position.so_far(until.kind) < until.number:
                    raise never(until, position.so_far(until.kind))
                return
            yield position

    def numbers_of(self, boards: Collection[Columns]) -> dict[Columns, int]:
        """The number of each that is among the solutions."""
        self.check_reach(END)
        numbers: dict[Columns, int] = {}
        for position in self.solutions():
            if position.columns in boards:
                numbers.setdefault(position.columns, position.solutions)
            if len(numbers) == len(boards):
                break
        return numbers

    def unique_solutions(self, start: Moment, until: Moment) -> Iterator[Position]:
        """The first of each symmetry class, if it lies between the moments."""
        classes, first = SeenClasses(), self.find(start)
        if first.has_passed(until):
            raise backwards(start, until)
        for position in self.solutions(START, until):
            if classes.add(position.columns) and position.step >= first.step:
                yield position


class Replayed(Timeline):
    """Serves any trace, by replaying it from the nearest checkpoint."""

    def __init__(self, trace: Trace, skips: bool, shows_mistakes: bool) -> None:
        self._recording, self._shows_mistakes = recording_of(trace), shows_mistakes
        prunes = trace.method in METHODS and METHODS[trace.method].prunes
        start = opening(trace.n, self._head())._replace(skips=skips, prunes=prunes)
        super().__init__(trace, start)
        self._checkpoints, self._stride = [start], 32
        self._cursor = self._resume(start)
        self._solution_steps, self._firsts = array("q"), array("q")
        self._classes = SeenClasses()

    def _head(self) -> list[Step]:
        head: list[Step] = []
        with suppress(Exception):  # a fault counts only if the clip reaches it
            head.extend(islice(self._recording, _HEAD))
        return head

    def _resume(self, position: Position) -> Replay:
        events: Iterator[Step] = self._recording.after(position.read)
        if self._shows_mistakes:
            events = iter(()) if position.kind == "mistake" else _up_to_a_mistake(events)
        return Replay(position, events)

    def reach(self, until: Bounds) -> Position:
        index = bisect_left(self._checkpoints, True, key=until.are_reached)
        nearest = self._checkpoints[max(index - 1, 0)]
        if self._cursor.step < nearest.step or until.are_reached(self._cursor):
            self._cursor = self._resume(nearest)
        try:
            while self._run_and_index(until):
                pass
        except BaseException:  # the cursor may have stopped in mid-step
            self._cursor = self._resume(self.start)
            raise
        return self._cursor.position()

    def _run_and_index(self, until: Bounds) -> bool:
        """Runs to the next thing that is worth noting. False at the bounds, or the trace's end."""
        cursor, found = self._cursor, len(self._solution_steps)
        due = self._checkpoints[-1].step + self._stride
        pause = until._replace(step=min(until.step, due), solution=min(until.solution, found + 1))
        if not cursor.run(pause):
            return False
        if cursor.solutions > found:
            self._solution_steps.append(cursor.step)
            if self._classes.add(cursor.position().columns):
                self._firsts.append(cursor.step)
        if cursor.step == due:
            self._checkpoints.append(cursor.position())
            if len(self._checkpoints) > _MOST_CHECKPOINTS:
                self._checkpoints, self._stride = self._checkpoints[::2], 2 * self._stride
        return not until.are_reached(cursor)

    def solution_steps(self, last: Position) -> Sequence[int]:
        return self._solution_steps[: last.solutions]

    def unique(self, last: Position) -> int:
        return bisect_right(self._firsts, last.step)


def _up_to_a_mistake(events: Iterator[Step]) -> Iterator[Step]:
    try:
        yield from events
    except IllegalMove as error:
        yield from filter(None, [error.mistake])


def is_quick(n: int, givens: int) -> bool:
    """Whether our whole search takes a few seconds at most."""
    return n - givens <= 11


def timeline_of(trace: Trace, skips: bool = False, shows_mistakes: bool = False) -> Timeline:
    return Replayed(trace, skips, shows_mistakes)
