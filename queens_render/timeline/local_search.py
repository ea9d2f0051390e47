"""One run of a local search, read from its trace; and the statistics of many runs."""

from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, takewhile
from operator import ne
from typing import Any, NamedTuple, cast

from queens_render.errors import InputError, Message
from queens_render.puzzle.board import Places, Square
from queens_render.puzzle.events import REMEMBERED, Step, is_full_board, places_of
from queens_render.puzzle.local_search import RANGES, Conflicts, Settings, conflicts_of
from queens_render.puzzle.methods import METHODS, LocalChange, LocalRules, LocalStep, Move
from queens_render.puzzle.trace import Trace, known_method, search
from queens_render.reporting import watcher

MOVES = ("better", "level", "worse")  # the changes that count as a move

_MOST_SQUARES = 100_000_000  # that all runs together might weigh


class LocalSearchRun:
    """The boards of a local search, and how each came from the one before.

    Its lists are indexed by step. They reach one step past the clip's end, if the trace does.
    """

    def __init__(self, trace: Trace, given: tuple[Square, ...], steps: Sequence[Step]) -> None:
        boards = cast("list[Places]", [event[1] for event in takewhile(is_full_board, steps)])
        is_solved = len(steps) > len(boards) and steps[len(boards)].kind == "solution"
        method = known_method(trace)
        rules = method.local if method else None
        self.n = trace.n
        self.axis = trace.axis
        self.given = given
        self.method = trace.method if rules else None  # the name, if it is a local search of ours
        self.rules = rules or LocalRules()
        changes = map(lru_cache(maxsize=REMEMBERED)(self._change), boards, boards[1:])
        self.changes: list[LocalChange] = ["", "first", *changes]
        self._boards = [(), *boards]
        if is_solved:
            self.changes.append("solution")
            self._boards.append(boards[-1])
        self.pairs = array("H", (conflicts_of(board, self.axis).pairs for board in self._boards))
        self.moves = array("I", accumulate(map(MOVES.__contains__, self.changes)))  # so far

    def queens(self, step: int) -> list[Square]:
        return self.axis.queens(self._boards[step])

    def restarts(self, step: int) -> int:
        """How many restarts there have been, up to and with a step."""
        return self.changes[: step + 1].count("restart")

    def following(self, step: int) -> LocalChange:
        """What happens to a step's board, or "" if the trace ends with it."""
        return self.changes[step + 1] if step + 1 < len(self.changes) else ""

    def moved(self, step: int) -> list[Move]:
        """Where each queen that a step moved came from, and where she went."""
        ways = zip(self.queens(step - 1), self.queens(step), strict=False)
        return [(origin, goal) for origin, goal in ways if origin != goal]

    def step_from(self, step: int, moves: list[Move]) -> LocalStep:
        """A step's board with some moves from it, as the method's rules take them."""
        queens = self.queens(step)
        movable = [queen for queen in queens if queen not in self.given]
        return LocalStep(Conflicts(self.n, queens, self.axis), movable, moves)

    def lines_run(self, step: int) -> tuple[str, ...]:
        """The names of the listing's lines that run on a step's board. The last one decides."""
        if not step:
            return ("first",)
        if not self.pairs[step]:
            return ("check", "solved")
        return ("check", *self.rules.lines_run(self.following(step)))

    def keeps_the_rules(self) -> bool:
        """Whether each step is one that the method could make."""
        return all(map(self._is_legal, range(2, len(self.changes))))

    def _is_legal(self, step: int) -> bool:
        is_solved = not self.pairs[step - 1]
        is_report = self.changes[step] == "solution"
        if is_solved or is_report:
            return is_solved and is_report
        return self.rules.is_legal(self.step_from(step - 1, self.moved(step)))

    def _change(self, before: Places, after: Places) -> LocalChange:
        moved = sum(map(ne, before, after))
        if not moved:
            return "stay"
        if moved > self.rules.most_moved:
            return "restart"
        gain = conflicts_of(before, self.axis).pairs - conflicts_of(after, self.axis).pairs
        if gain == 0:
            return "level"
        return "better" if gain > 0 else "worse"


class RunStatistics(NamedTuple):
    """The statistics of many runs, named as in the JSON. A mean of no runs is None."""

    runs: int
    solved_share: float
    mean_moves_solved: float | None
    mean_moves_stuck: float | None


def runs_of(keywords: Mapping[str, Any], count: int) -> RunStatistics:
    """Calls `search` with some keywords so many times, each time with the next seed."""
    first = keywords["seed"] or 0
    _check_seeds(first, count)
    _check_work(keywords, count)
    solved: list[int] = []
    stuck: list[int] = []
    for seed in watcher.get().track(range(first, first + count), count, "Running"):
        is_solved, moves = _outcome(search(**{**keywords, "seed": seed}))
        (solved if is_solved else stuck).append(moves)
    return RunStatistics(count, len(solved) / count, _mean(solved), _mean(stuck))


def _outcome(trace: Trace) -> tuple[bool, int]:
    """Whether a run ends in a solution, and its moves. It is quicker than a LocalSearchRun."""
    moves = 0
    before: Sequence[int | None] = ()
    for event in trace:
        if event.kind == "board":
            moves += sum(map(ne, before, places_of(event))) == 1  # a restart changes more lines
            before = places_of(event)
        elif event.kind == "solution":
            return True, moves
    return False, moves


def _mean(values: Sequence[int]) -> float | None:
    return sum(values) / len(values) if values else None


def _check_seeds(first: int, count: int) -> None:
    _, last = RANGES["seed"]
    if first + count - 1 > last:
        raise InputError(
            Message("The runs would pass the last seed, {last}. Lower {option.seed}.", last=last)
        )


def _check_work(keywords: Mapping[str, Any], count: int) -> None:
    """Refuses at once what might take many minutes, if every run used all that it may."""
    rules = METHODS[keywords["method"]].local
    assert rules  # it takes a seed
    numbers = {name: keywords[name] for name in rules.settings if name in RANGES}
    settings = Settings(**{name: value for name, value in numbers.items() if value is not None})
    # A single run is always allowed, as it is without this option.
    fitting = max(_MOST_SQUARES // rules.cost(keywords["n"], settings), 1)
    if count > fitting:
        raise InputError(
            Message(
                "{count:,} such runs might weigh more than the limit of {most:,} squares. "
                "Use {option.runs:{fitting}}, or lower {cure}.",
                count=count,
                most=_MOST_SQUARES,
                fitting=fitting,
                cure=rules.cost_options,
            )
        )
