"""A trace with an index: the position at any step, in any order."""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count, islice

from queens_render.puzzle.board import Columns, SeenClasses
from queens_render.puzzle.events import END, START, Moment, Step, order_error
from queens_render.puzzle.position import Position, initial_position
from queens_render.puzzle.replay import Bounds, Replay, bounds
from queens_render.puzzle.trace import Trace, check_happens, check_reach, known_method, recording_of
from queens_render.puzzle.validation import IllegalMove
from queens_render.timeline.local_search import LocalSearchRun

_HEAD = 2_000  # the events from which a solver's habits are judged
_MOST_CHECKPOINTS = 1_024


class Timeline(ABC):
    """Gives the position at any step of a trace, and searches no further than it is asked to.

    It is the only door to a trace.
    """

    def __init__(self, trace: Trace, initial: Position) -> None:
        self.trace = trace
        self.initial = initial  # the position before the first step
        self.n = trace.n
        self.axis = trace.axis
        self.at = lru_cache(maxsize=64)(self._at)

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
        """The position at a moment. It is an error if the search never gets there."""
        self.check_reach(moment)
        position = self.reach(bounds(moment))
        check_happens(moment, position)
        return position

    def find_start(self, start: Moment, until: Moment) -> Position:
        """The position at which a clip begins. It is an error if that comes after its end."""
        position = self.find(start)
        if position.has_passed(until):
            raise order_error(start, until)
        return position

    def local_run(self, last: Position) -> LocalSearchRun | None:
        """The boards up to a position, and what follows it, if the search is local so far."""
        if not last.is_local:
            return None
        steps = _readable(self.trace, last.read + 1)[len(last.given) :]
        return LocalSearchRun(self.trace, last.given, steps)

    def step_of_lift(self, placing: Position, at_most: int) -> int:
        """The step that takes back the queen just placed, or `at_most` if that comes first.

        The search must be a tree: every queen lifted is the last one placed.
        """
        steps = range(placing.step, at_most)
        depth = len(placing.born)
        return placing.step + bisect_left(
            steps, True, key=lambda step: self.at(step).born[:depth] != placing.born
        )

    def solutions(self, start: Moment = START, until: Moment = END) -> Iterator[Position]:
        """Yields the position at each solution from one moment to another, as it is found."""
        first = self.find_start(start, until)
        for number in count(first.solutions_before + 1):
            position = self.reach(bounds(Moment("solution", number), until))
            if position.solutions < number:
                check_happens(until, position)
                return
            yield position

    def numbers_of(self, boards: Collection[Columns]) -> dict[Columns, int]:
        """The solution number of each of the boards that the search finds."""
        self.check_reach(END)
        numbers: dict[Columns, int] = {}
        for position in self.solutions():
            if position.columns in boards:
                numbers.setdefault(position.columns, position.solutions)
            if len(numbers) == len(boards):
                break
        return numbers

    def unique_solutions(self, start: Moment, until: Moment) -> Iterator[Position]:
        """Yields the first solution of each symmetry class, if it lies between the moments."""
        classes = SeenClasses()
        first = self.find_start(start, until)
        for position in self.solutions(START, until):
            if classes.add(position.columns) and position.step >= first.step:
                yield position


class ReplayedTimeline(Timeline):
    """A timeline that notes checkpoints and solutions as it replays, so that it can go back."""

    def __init__(self, trace: Trace, skips: bool, shows_mistakes: bool) -> None:
        self._recording = recording_of(trace)
        self._shows_mistakes = shows_mistakes
        method = known_method(trace)
        initial = initial_position(trace.n, _readable(self._recording, _HEAD), trace.axis)
        initial = initial._replace(skips=skips)
        if method:
            initial = initial._replace(prunes=method.prunes, propagates=method.propagates)
        super().__init__(trace, initial)
        self._checkpoints = [initial]
        self._stride = 32  # steps between checkpoints
        self._cursor = self._resume(initial)
        self._solution_steps = array("q")
        self._firsts = array("q")  # the step of each symmetry class's first solution
        self._classes = SeenClasses()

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
            self._cursor = self._resume(self.initial)
            raise
        return self._cursor.position()

    def _run_and_index(self, until: Bounds) -> bool:
        """Runs to the next solution or checkpoint, and notes it.

        It returns False at the bounds, or at the trace's end.
        """
        cursor = self._cursor
        found = len(self._solution_steps)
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
                self._checkpoints = self._checkpoints[::2]
                self._stride *= 2
        return not until.are_reached(cursor)

    def solution_steps(self, last: Position) -> Sequence[int]:
        return self._solution_steps[: last.solutions]

    def unique(self, last: Position) -> int:
        return bisect_right(self._firsts, last.step)


def _readable(events: Iterable[Step], count: int) -> list[Step]:
    """So many of the first events, as far as they can be read."""
    head: list[Step] = []
    with suppress(Exception):  # a fault counts only if the clip reaches it
        head.extend(islice(events, count))
    return head


def _up_to_a_mistake(events: Iterator[Step]) -> Iterator[Step]:
    """Yields the legal events, and then the first mistake as a step in place of its error."""
    try:
        yield from events
    except IllegalMove as error:
        yield from filter(None, [error.mistake])
