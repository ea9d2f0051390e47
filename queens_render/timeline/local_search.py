"""A local search read from its trace, and many runs of one summed up."""

from array import array
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import islice
from operator import ne
from typing import Literal, NamedTuple

from queens_render.errors import InputError, Message, option
from queens_render.options import SEARCH, Options, names
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import BoardEvent, Logged
from queens_render.puzzle.local_search import RANGES, Conflicts, Settings, best_of
from queens_render.puzzle.position import Position
from queens_render.puzzle.trace import Trace, check_taken, search
from queens_render.reporting import watcher
from queens_render.timeline.searches import search_keywords

Change = Literal["", "start", "better", "level", "worse", "stay", "restart", "solution"]
MOVES = ("better", "level", "worse")


class LocalSearchRun:
    """Its lists go by step. They reach one step past the clip's end, if the trace does."""

    def __init__(self, n: int, method: str | None, given: tuple[Square, ...]) -> None:
        self.n = n
        self.given = given
        self.method = method
        self.changes: list[Change] = [""]  # how each step came from the one before
        self.pairs = array("H", [0])
        self.moves = array("I", [0])  # so far
        self._columns = bytearray(n)
        self._conflicts = Conflicts(n, ())

    def queens(self, step: int) -> list[Square]:
        columns = self._columns[step * self.n : (step + 1) * self.n]
        return list(map(Square, range(self.n), columns)) if step else []

    def restarts(self, step: int) -> int:
        """How many restarts there have been, up to and with a step."""
        return self.changes[: step + 1].count("restart")

    def following(self, step: int) -> Change:
        """What happens to a step's board, or "" if the trace ends with it."""
        return self.changes[step + 1] if step + 1 < len(self.changes) else ""

    def moved(self, step: int) -> list[tuple[Square, Square]]:
        """Where each queen that a step moved came from, and where she went."""
        ways = zip(self.queens(step - 1), self.queens(step), strict=False)
        return [(origin, goal) for origin, goal in ways if origin != goal]

    def add(self, event: Logged) -> bool:
        """Takes the next step, or returns False if it is neither a full board nor a solution."""
        step = len(self.changes)
        change: Change = "solution"
        if self.changes[-1] == "solution":  # a solver that goes on is listing solutions
            return False
        if isinstance(event, BoardEvent) and None not in event.cols:
            self._columns.extend(queen.col for queen in event.queens)
            change = self._change(step)
        elif event.kind == "solution" and step > 1:
            self._columns.extend(self._columns[-self.n :])
        else:
            return False
        self.changes.append(change)
        self.pairs.append(self._conflicts.pairs)
        self.moves.append(self.moves[-1] + (change in MOVES))
        return True

    def _change(self, step: int) -> Change:
        if step == 1:
            self._conflicts = Conflicts(self.n, self.queens(step))
            return "start"
        moved = self.moved(step)
        for origin, goal in moved:
            self._conflicts.move(origin, goal)
        if not moved:
            return "stay"
        # Another solver's move may swap two queens.
        if len(moved) > (1 if self.method == "hill-climbing" else 2):
            return "restart"
        gain = self.pairs[-1] - self._conflicts.pairs
        if gain == 0:
            return "level"
        return "better" if gain > 0 else "worse"


def local_run_of(trace: Trace, last: Position) -> LocalSearchRun | None:
    """A trace up to a position as a local search, or None if it is not all full boards."""
    if last.kind == "mistake" or (last.step and not last.sets_boards):
        return None
    local_run = LocalSearchRun(trace.n, trace.method, last.given)
    events = islice(trace, len(last.given), None)
    if not all(map(local_run.add, islice(events, last.step))):
        return None
    following = None
    with suppress(Exception):  # a user's solver may raise anything, which counts only in the clip
        following = next(events, None)
    if following:
        local_run.add(following)
    return local_run if len(local_run.changes) > 1 else None


Moves = list[tuple[Square, Square]]


def keeps_the_rules(local_run: LocalSearchRun, given: Collection[Square]) -> bool:
    """Whether each step is one that the climb's method could make."""
    return all(_is_possible(local_run, step, given) for step in range(2, len(local_run.changes)))


def _is_possible(local_run: LocalSearchRun, step: int, given: Collection[Square]) -> bool:
    is_solved = not local_run.pairs[step - 1]
    is_report = local_run.changes[step] == "solution"
    if is_solved or is_report:
        return is_solved and is_report
    queens = local_run.queens(step - 1)
    movable = [queen for queen in queens if queen not in given]
    rule = _climbs if local_run.method == "hill-climbing" else _minimises
    return rule(Conflicts(local_run.n, queens), movable, local_run.moved(step))


def _climbs(conflicts: Conflicts, movable: list[Square], moved: Moves) -> bool:
    """One of the best moves, if it is no worse; or a restart, if none is better."""
    left = conflicts.after_moves(movable)
    if not (left and moved):
        return False
    least = min(left.values())
    if len(moved) == 1 and left.get(moved[0][1]) == least <= conflicts.pairs:
        return True
    return least >= conflicts.pairs and len(moved) >= min(2, len(movable))


def _minimises(conflicts: Conflicts, movable: list[Square], moved: Moves) -> bool:
    """An attacked queen goes to a square with the fewest attackers, which may be her own."""
    attacked = list(filter(conflicts.is_attacked, movable))
    ways = moved or [(queen, queen) for queen in attacked]
    return len(moved) <= 1 and any(
        queen in attacked and goal in best_of(conflicts.attackers(queen)) for queen, goal in ways
    )


MOST_SQUARES = 100_000_000  # that all runs together might weigh
_TAKES = SEARCH - names("trace") | names("runs format notation quiet")


class Runs(NamedTuple):
    """Its fields are the keys of the JSON. A mean of no runs is None."""

    runs: int
    solved_share: float
    mean_moves_solved: float | None
    mean_moves_stuck: float | None


def runs_of(options: Options, count: int) -> Runs:
    """Runs the search that the options name, each time with the next seed."""
    _check_options(options)
    [keywords] = search_keywords(options, [options.method])
    first = keywords.pop("seed") or 0
    _check_seeds(first, count)
    _check_work(options, keywords["n"], count)
    solved: list[int] = []
    stuck: list[int] = []
    for seed in watcher.get().track(range(first, first + count), count, "Running"):
        is_solved, moves = _outcome(search(seed=seed, **keywords))
        (solved if is_solved else stuck).append(moves)
    return Runs(count, len(solved) / count, _mean(solved), _mean(stuck))


def _outcome(trace: Trace) -> tuple[bool, int]:
    """Whether a run ends in a solution, and its moves. A Climb would count the pairs again."""
    moves = 0
    before: Sequence[int | None] = ()
    for event in trace:
        if isinstance(event, BoardEvent):
            moves += sum(map(ne, before, event.cols)) == 1  # a restart changes more rows
            before = event.cols
        elif event.kind == "solution":
            return True, moves
    return False, moves


def _mean(values: Sequence[int]) -> float | None:
    return sum(values) / len(values) if values else None


def _check_options(options: Options) -> None:
    if idle := sorted(options.named - _TAKES):
        raise InputError(
            Message(
                "{option.runs} sums up whole runs of our own, so {idle} means nothing for it. "
                "Leave out one of them.",
                idle=option(idle[0]),
            )
        )
    check_taken([options.method], {"seed": option("runs")})  # only chance makes runs differ


def _check_seeds(first: int, count: int) -> None:
    _, last = RANGES["seed"]
    if first + count - 1 > last:
        raise InputError(
            Message("The runs would pass the last seed, {last}. Lower {option.seed}.", last=last)
        )


def _check_work(options: Options, n: int, count: int) -> None:
    """Refuses at once what might take many minutes, if every run used all that it may."""
    if options.method == "min-conflicts":
        steps = options.max_steps or Settings().max_steps
        squares = steps * 3 * n  # finding an attacked queen costs about two rows more
        cure = Message("{option.max_steps}")
    else:
        steps = ((options.restarts or 0) + 1) * (n + (options.sideways or 0))
        squares = steps * n * n
        cure = Message("{option.queens}, {option.sideways} or {option.restarts}")
    # A single run is always allowed, as it is without this option.
    fitting = max(MOST_SQUARES // squares, 1)
    if count > fitting:
        raise InputError(
            Message(
                "{count:,} such runs might weigh more than the limit of {most:,} squares. "
                "Use {option.runs:{fitting}}, or lower {cure}.",
                count=count,
                most=MOST_SQUARES,
                fitting=fitting,
                cure=cure,
            )
        )
