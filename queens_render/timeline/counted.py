"""The timeline of our backtracking on a large board, which is too long to replay.

It counts whole subtrees to jump to a placement near the step asked for, and replays the rest.
The counting is written for rows, so `_Jumper` gives it each line as a row and each place as a
column, and turns what comes back into real squares.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import add, mul
from typing import TYPE_CHECKING, NamedTuple, overload

from queens_render.errors import InputError, Message
from queens_render.puzzle.board import Columns, Places, Square, equivalent_solutions
from queens_render.puzzle.events import END, PLACE, REJECT, Moment
from queens_render.puzzle.methods import backtracking
from queens_render.puzzle.position import Attempts, Position
from queens_render.puzzle.replay import Bounds, Replay
from queens_render.puzzle.trace import STOP_EARLIER, Trace, is_within_limit
from queens_render.reporting import watcher
from queens_render.timeline.timeline import Timeline

if TYPE_CHECKING:
    from queens_render.puzzle.levels import DepthCounts, Path, Subtree

_MAX_PLACEMENTS = 1_200_000_000  # that one command will count
_LARGEST_WHOLE_SEARCH = 16

_NEAR = 600  # steps that cost about as much to replay as a jump
_TRIAL = 2_000  # steps to replay before jumping, if the goal may be near
_MOST = {"backtrack": 1_200_000_000, "solution": 15_000_000}  # the furthest on a larger board
_SMALL = 30_000  # placements: such a subtree is counted again when needed, and a larger one kept
_TINY = 16  # and such a one is quicker to replay


class CountedTimeline(Timeline):
    """A timeline that reaches far steps by counting subtrees, without replaying them."""

    def __init__(self, trace: Trace, initial: Position) -> None:
        super().__init__(trace, initial)
        self._cursor: Replay | None = None
        self._step_of = lru_cache(4096)(lambda number: self.reach(Bounds(solution=number)).step)

    @cached_property
    def _jumper(self) -> _Jumper:
        return _Jumper(self.initial)

    def check_reach(self, until: Moment) -> None:
        # Measured: a given queen saves more than shrinking the board by 1.5.
        if (
            is_within_limit(self.trace)
            or self.n - 1.5 * len(self.initial.given) <= _LARGEST_WHOLE_SEARCH
        ):
            return
        if until == END or until.number > _MOST.get(until.kind, until.number):
            what = "The whole search" if until == END else str(until)
            raise InputError(
                Message(
                    "{what} for n={n} is past the limit, which is the whole search for "
                    "n={largest}. {cure}",
                    what=what,
                    n=self.n,
                    largest=_LARGEST_WHOLE_SEARCH,
                    cure=STOP_EARLIER,
                )
            )

    def _resume(self, at: Position) -> Replay:
        return Replay(at, backtracking(self.initial.markers(), at.axis, at.placed))

    def reach(self, until: Bounds) -> Position:
        if self._cursor and until == Bounds(step=self._cursor.step):
            return self._cursor.position()
        cursor = self._cursor
        self._cursor = None  # not kept while it runs: an interrupt may leave it in mid-step
        if cursor is None or until.are_reached(cursor):
            cursor = self._resume(self.initial)
        trial = until._replace(step=min(until.step, cursor.step + _TRIAL))
        is_over = _may_be_near(cursor, until) and not cursor.run(trial)
        if not (is_over or until.are_reached(cursor)):
            cursor = self._resume(self._jumper.before(until))
            cursor.run(until)
        if until.are_reached(cursor):  # past the end, it has read events beyond its last step
            self._cursor = cursor
        return cursor.position()

    def step_of_lift(self, placing: Position, at_most: int) -> int:
        until = Bounds(step=at_most)
        if lifts := self._jumper.placements_from(placing, until):
            until = until._replace(backtrack=placing.backtracks + lifts)
        return self.reach(until).step

    def solution_steps(self, last: Position) -> Sequence[int]:
        return _SolutionSteps(range(1, last.solutions + 1), self._step_of)

    def unique(self, last: Position) -> int:
        from queens_render.puzzle.levels import count_unique

        given = self._jumper.puzzle.given
        left = last.solutions
        found = 0
        if not left:
            return 0
        for subtree in self._jumper.puzzle.subtrees():
            if not given and subtree.root[:1] > ((self.n - 1) // 2,):
                break  # the mirror image of all the rest has been found
            boards = subtree.solutions()[:left]
            found += count_unique(boards, given)
            left -= len(boards)
            watcher.get().searched(found, "unique solutions")
            if not left:
                break
        return found

    def unique_solutions(self, start: Moment, until: Moment) -> Iterator[Position]:
        """Yields the first solution of each symmetry class that lies between the moments.

        Solutions come in the order of their places, so the first of a class is its least.
        """
        for at in self.solutions(start, until):
            if at.columns == min(equivalent_solutions(at.columns, at.given), key=at.axis.places):
                yield at

    def numbers_of(self, boards: Collection[Columns]) -> dict[Columns, int]:
        places = self.initial.axis.places

        def found(number: int) -> Places:
            return places(self.reach(Bounds(solution=number)).columns)

        numbers = range(1, self.find(END).solutions + 1)
        ours = (board for board in boards if all(board[r] == c for r, c in self.initial.given))
        return {board: 1 + bisect_left(numbers, places(board), key=found) for board in ours}


def _may_be_near(cursor: Replay, until: Bounds) -> bool:
    """Whether the bounds may be so close that replaying to them is cheaper than a jump."""
    return (
        min(until.step - cursor.step, until.attempt - cursor.attempts) <= _NEAR
        or min(until.backtrack - cursor.backtracks, until.placement - cursor.placements)
        <= _NEAR // 16
        or until.solution - cursor.solutions <= 1
    )


class _RunningTotals(NamedTuple):
    """The running counts of the search at one step."""

    step: int
    attempts: int
    backtracks: int
    solutions: int
    placements: int
    straight_conflicts: int


class _Jumper:
    """Works out positions deep in the search, from which a short replay reaches any step."""

    def __init__(self, initial: Position) -> None:
        from queens_render.puzzle.levels import Puzzle, Subtree  # NumPy is slow to load

        given = [Square(*initial.axis.line_and_place(queen)) for queen in initial.given]
        self.puzzle = Puzzle(initial.n, given)
        lines = initial.markers().empty_lines(initial.axis)
        self._squares = [line.squares(initial.n) for line in lines]  # by depth and place
        self._initial = initial
        self._depth = len(initial.by_depth)
        self._given = [queen.col for queen in given]
        self._taken = range(len(initial.given) + 1, initial.n)  # columns taken, at each depth
        self._sizes: dict[bytes, DepthCounts] = {}
        self._too_wide: set[bytes] = set()
        self._counted = 0
        self._subtree = lru_cache(maxsize=4)(self.puzzle.subtree)
        # Cached, because successive jumps mostly pass the same nodes near the root.
        self._counts = lru_cache(maxsize=512)(self._counts_at)
        self._children = lru_cache(maxsize=16)(Subtree.children)
        self._tried = lru_cache(maxsize=64)(self._tried_before)

    def before(self, until: Bounds) -> Position:
        """The position at a placement shortly before the bounds are reached, or else the first."""
        path: Path = ()
        by_depth: DepthCounts = self._initial.by_depth
        trail: list[_RunningTotals] = []
        small: Subtree | None = None
        while len(path) < self._depth:
            sizes = self._children(small, path) if small else None
            chosen = None
            passed = by_depth
            for col in sizes or self.puzzle.free_columns(path):
                child = (*path, col)
                entered = _add_placement(passed, len(path))
                counts = self._counts(child, entered)
                if until.are_reached(counts):
                    break
                size = sizes[col] if sizes else self._size(child, passed, until)
                chosen = child, entered, counts, size
                if size is None:
                    break
                passed = tuple(map(add, passed, size))
            if not chosen:
                break
            path, by_depth, counts, size = chosen
            trail.append(counts)
            if size and sum(size) <= _TINY:
                break
            if size and not small and sum(size) <= _SMALL:
                small = self._subtree(path)
        return self._position(path, by_depth, trail) if trail else self._initial

    def placements_from(self, placing: Position, until: Bounds) -> int | None:
        """The number of placements in the subtree of the queen just placed, hers included.

        It may be None if the bounds come first.
        """
        path = tuple(queen[placing.axis.across.coordinate] for queen in placing.placed)
        passed = list(placing.by_depth)
        passed[len(path) - 1] -= 1
        size = self._size(path, passed, until)
        return sum(size) if size else None

    def _counts_at(self, path: Path, by_depth: DepthCounts) -> _RunningTotals:
        """The counts on the step that places the last queen of a path.

        Each lifted queen had a whole row tried below her, unless she ended a solution.
        """
        lifted = [count - 1 for count in by_depth[: len(path)]] + list(by_depth[len(path) :])
        conflicts = sum(map(mul, lifted, self._taken))
        taken = self._given.copy()
        for col in path:
            conflicts += sum(other < col for other in taken)
            taken.append(col)
        backtracks = sum(lifted)
        solutions = lifted[-1]
        attempts = self._initial.n * (backtracks - solutions) + sum(path) + len(path)
        if self._initial.skips:
            attempts -= conflicts
        step = attempts + backtracks + solutions
        return _RunningTotals(
            step, attempts, backtracks, solutions, backtracks + len(path), conflicts
        )

    def _key(self, path: Path) -> bytes:
        """The cache key of a subtree's size. Without givens, mirror images have the same key."""
        mirrored = path if self._given else tuple(self._initial.n - 1 - col for col in path)
        return bytes(min(path, mirrored))

    def _size(self, path: Path, passed: DepthCounts, until: Bounds) -> DepthCounts | None:
        """The placements in a path's subtree, or None if counting them runs into the bounds.

        What is beyond them may be endless. `passed` counts the placements before the subtree.
        """
        key = self._key(path)
        if key not in self._sizes and key not in self._too_wide:
            self._count(path)
        if key in self._sizes:
            return self._sizes[key]
        size = _add_placement((0,) * self._depth, len(path) - 1)
        for col in self.puzzle.free_columns(path):
            child = (*path, col)
            so_far = tuple(map(add, passed, size))
            if until.are_reached(self._counts(child, _add_placement(so_far, len(path)))):
                return None
            part = self._size(child, so_far, until)
            if part is None:
                return None
            size = tuple(map(add, size, part))
        self._sizes[key] = size
        return size

    def _count(self, path: Path) -> None:
        """Caches the size of the subtree below a path, or records that it is too wide to hold."""
        subtree = self.puzzle.subtree(path)
        if not subtree:
            self._too_wide.add(self._key(path))
            return
        by_depth = subtree.by_depth()
        self._keep(subtree, path, by_depth)
        self._counted += sum(by_depth)
        watcher.get().searched(self._counted, "placements counted")
        if self._counted > _MAX_PLACEMENTS:
            raise InputError(
                Message(
                    "The search passed the limit of {most:,} placements. {cure}",
                    most=_MAX_PLACEMENTS,
                    cure=STOP_EARLIER,
                )
            )

    def _keep(self, subtree: Subtree, path: Path, by_depth: DepthCounts) -> None:
        """Remembers the size of a subtree and, if it is large, those of its children."""
        self._sizes[self._key(path)] = array("i", by_depth)
        if sum(by_depth) > _SMALL:
            for col, each in subtree.children(path).items():
                self._keep(subtree, (*path, col), each)

    def _tried_before(self, path: Path) -> Attempts:
        """The attempts in the row of a path's last queen, up to her own."""
        squares = self._squares[len(path) - 1]
        free = self.puzzle.free_columns(path[:-1])
        skipped = {*self._given, *path[:-1]} if self._initial.skips else ()
        return frozenset(
            (PLACE if place in free else REJECT)[row][col]
            for place, (row, col) in enumerate(squares[: path[-1] + 1])
            if place not in skipped
        )

    def _position(
        self, path: Path, by_depth: DepthCounts, trail: Sequence[_RunningTotals]
    ) -> Position:
        initial = self._initial
        placed = tuple(line[place] for line, place in zip(self._squares, path, strict=False))
        counts = trail[-1]
        tried = (self._tried(path[: depth + 1]) for depth in range(len(path)))
        skipped = counts.straight_conflicts if initial.skips else 0
        return initial._replace(
            step=counts.step,
            read=initial.read + counts.step + skipped,
            event=PLACE[placed[-1].row][placed[-1].col],
            placed=placed,
            born=tuple(each.step for each in trail),
            tried=(*tried, frozenset()),
            attempts=counts.attempts,
            backtracks=counts.backtracks,
            solutions=counts.solutions,
            straight_conflicts=counts.straight_conflicts,
            by_depth=tuple(by_depth),
        )


def _add_placement(by_depth: DepthCounts, depth: int) -> DepthCounts:
    """The counts with one more placement at a depth."""
    return (*by_depth[:depth], by_depth[depth] + 1, *by_depth[depth + 1 :])


class _SolutionSteps(Sequence[int]):
    """The steps of solutions, each found when it is asked for."""

    def __init__(self, numbers: range, step_of: Callable[[int], int]) -> None:
        self._numbers = numbers
        self._step_of = step_of

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> _SolutionSteps: ...
    def __getitem__(self, index: int | slice) -> int | _SolutionSteps:
        if isinstance(index, slice):
            return _SolutionSteps(self._numbers[index], self._step_of)
        return self._step_of(self._numbers[index])
