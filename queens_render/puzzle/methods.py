"""Our search methods: first the solvers, and at the end METHODS, with an entry for each.

An entry holds all that is particular to its method, so nothing else compares a method's name. To
add one, write its solver and its entry here, and in each language a phrase under its name. One
that looks ahead also needs the phrase "note_" + its name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from queens_render.errors import Message, choose
from queens_render.puzzle.board import MAX_N, Axis, Line, Markers, Places, Square
from queens_render.puzzle.constraints import emptied_line, propagate, remaining, scores
from queens_render.puzzle.events import (
    LIFT,
    PLACE,
    REJECT,
    REMEMBERED,
    SOLUTION,
    Event,
    TraceEvent,
    board_event,
)
from queens_render.puzzle.local_search import (
    Chance,
    Conflicts,
    Settings,
    best_of,
    conflicts_of,
    with_move,
)

# Tree searches place queens one by one, and find every solution.

_SolverCall = Iterator["Event | _SolverCall"]


def backtracking(markers: Markers, axis: Axis, after: Sequence[Square] = ()) -> Iterator[Event]:
    """Try every square of each line in turn, starting from the top left corner.

    `after` resumes the search where it has just placed those queens.
    """
    lines = [_plain_squares(line, markers.n) for line in markers.empty_lines(axis)]

    def fill(depth: int, first: int = 0) -> _SolverCall:
        if depth == len(lines):
            yield SOLUTION
            return
        for row, col in lines[depth][first:]:
            if markers.is_attacked(row, col):
                yield REJECT[row][col]
                continue
            markers.set(row, col)
            yield PLACE[row][col]
            yield fill(depth + 1)
            markers.clear(row, col)
            yield LIFT[row][col]

    def resume(depth: int) -> _SolverCall:
        row, col = queen = after[depth]
        markers.set(row, col)
        descend = resume if depth + 1 < len(after) else fill
        yield descend(depth + 1)
        markers.clear(row, col)
        yield LIFT[row][col]
        yield fill(depth, queen[axis.across.coordinate] + 1)

    return _run_calls(resume(0) if after else fill(0))


@cache
def _plain_squares(line: Line, n: int) -> tuple[tuple[int, int], ...]:
    """A line's squares as plain tuples, which Python unpacks faster than named ones."""
    return tuple((row, col) for row, col in line.squares(n))


def _run_calls(call: _SolverCall) -> Iterator[Event]:
    """Runs each yielded call. `yield from` would pass every event up through every level."""
    stack = [call]
    while stack:
        for item in stack[-1]:
            if type(item) is Event:
                yield item
            else:
                stack.append(item)  # type: ignore[arg-type]
                break
        else:
            stack.pop()


def _first_line(markers: Markers, axis: Axis) -> Line:
    return Line(markers.holders(axis).index(None), axis)


def tightest_line(markers: Markers, axis: Axis) -> Line:
    """The empty line with the fewest free squares, or the first such on a tie."""
    return min(markers.empty_lines(axis), key=lambda line: len(markers.free_squares(line)))


def _consistent_squares(markers: Markers, line: Line) -> list[Square]:
    return remaining(markers, line, propagate(markers, line.axis))


def _least_constraining_first(markers: Markers, line: Line) -> list[Square]:
    left = scores(markers, line)
    return sorted(left, key=lambda square: -left[square])


class TreeListing(NamedTuple):
    """What the listing of a tree search calls its helper functions.

    A name is written as words, in which "{line}" becomes "row", "col", "rank" or "file".
    """

    next_line: str = ""  # none: the next empty line
    squares: str = ""  # none: every square of the line
    test: str = "attacked"  # rejects a square
    test_phrase: str = "code_test"  # the same test in pseudocode


_FORWARD_CHECKING = TreeListing(
    squares="free squares", test="starves a {line}", test_phrase="code_prune"
)


def _look_ahead(
    listing: TreeListing,
    pick_line: Callable[[Markers, Axis], Line] = _first_line,
    squares: Callable[[Markers, Line], Iterable[Square]] = Markers.free_squares,
    hopeless_line: Callable[[Markers, Axis], Line | None] = Markers.first_starved,
) -> "Method":
    """A method that tries only free squares, and rejects one that leaves a hopeless board.

    `squares` gives a line's free squares in the order of trying. The defaults are forward checking.
    """

    def solve(markers: Markers, axis: Axis) -> Iterator[Event]:
        if all(markers.rows):
            yield SOLUTION
            return
        for row, col in squares(markers, pick_line(markers, axis)):
            markers.set(row, col)
            if hopeless_line(markers, axis):
                yield REJECT[row][col]
            else:
                yield PLACE[row][col]
                yield from solve(markers, axis)
                yield LIFT[row][col]
            markers.clear(row, col)

    return Method(solve, largest_whole_search=14, prunes=True, pick_line=pick_line, listing=listing)


# Local searches move the queens of a full board within their lines, and stop at one solution.

Move = tuple[Square, Square]  # where a queen stood, and where she went
# How a step came from the one before. It is "" where there is no step.
LocalChange = Literal["", "first", "better", "level", "worse", "stay", "restart", "solution"]


class LocalStep(NamedTuple):
    """A full board, and the moves that a local search makes from it in one step."""

    conflicts: Conflicts
    movable: list[Square]  # all queens but the given ones
    moves: list[Move]


class LocalRules(NamedTuple):
    """How to judge and explain the steps of a local search. The defaults suit an unknown solver."""

    settings: tuple[str, ...] = ()  # the fields of Settings that it takes
    is_legal: Callable[[LocalStep], bool] = lambda step: False
    most_moved: int = 2  # queens in a step, as in a swap; more is a restart
    can_be_stuck: bool = True  # or else it stops only when it runs out of steps
    scores: Callable[[LocalStep], dict[Square, int]] = lambda step: {}  # the numbers it chooses by
    scores_phrase: str = ""  # says what they mean
    stay_phrase: str = "climb_still"  # for a step that moves nothing
    listing: str = ""  # the name of its templates in words/listings.py
    lines_run: Callable[[LocalChange], tuple[str, ...]] = lambda change: ()  # to make a change
    cost: Callable[[int, Settings], int] = lambda n, settings: n  # the squares a run may weigh
    cost_options: Message | str = ""  # those that lower the cost


def _hill_climbing(markers: Markers, axis: Axis, settings: Settings) -> Iterator[TraceEvent]:
    """Make the move that leaves the fewest attacking pairs, until none is better."""
    chance = Chance(markers, axis, settings)

    @lru_cache(maxsize=REMEMBERED)
    def weigh(board: Places) -> tuple[int, int, list[Places]]:
        """The pairs on a board, the pairs after a best move, and the board that each leaves."""
        conflicts = conflicts_of(board, axis)
        least, best = conflicts.best_moves(chance.movable(board) if conflicts.pairs else ())
        return conflicts.pairs, least, [with_move(board, to, axis) for to in best]

    board = chance.first_board
    for attempt in range(settings.restarts + 1):
        if attempt:
            board = chance.restart(board)
        level_moves = 0
        while True:
            yield board_event(board, axis)
            pairs, least, best = weigh(board)
            if not pairs:
                yield SOLUTION
                return
            level_moves = level_moves + 1 if least == pairs else 0
            if least > pairs or level_moves > settings.sideways:
                break
            board = chance.pick(best)


def _is_best_move(step: LocalStep) -> bool:
    """Whether a step is one of the best moves and no worse, or a restart when none is better."""
    conflicts, movable, moves = step
    left = conflicts.after_moves(movable)
    if not (left and moves):
        return False
    least = min(left.values())
    if len(moves) == 1 and left.get(moves[0][1]) == least <= conflicts.pairs:
        return True
    return least >= conflicts.pairs and len(moves) >= min(2, len(movable))


def _pairs_left(step: LocalStep) -> dict[Square, int]:
    return step.conflicts.after_moves(step.movable) if step.conflicts.pairs else {}


def _hill_climbing_lines(change: LocalChange) -> tuple[str, ...]:
    # It never moves for the worse: that is a restart with only one queen free.
    outcome = {"better": "move", "level": "level", "": "fail"}.get(change, "restart")
    return ("choose", outcome)


def _min_conflicts(markers: Markers, axis: Axis, settings: Settings) -> Iterator[TraceEvent]:
    """Move an attacked queen to the square of her line with the fewest attackers."""
    chance = Chance(markers, axis, settings)

    @lru_cache(maxsize=REMEMBERED)
    def attacked(board: Places) -> list[Square]:
        return list(filter(conflicts_of(board, axis).is_attacked, chance.movable(board)))

    @lru_cache(maxsize=REMEMBERED)
    def best_boards(board: Places, queen: Square) -> list[Places]:
        best = best_of(conflicts_of(board, axis).attackers(queen))
        return [with_move(board, to, axis) for to in best]

    board = chance.first_board
    yield board_event(board, axis)
    for _ in range(settings.max_steps):
        if not (queens := attacked(board)):
            break
        board = chance.pick(best_boards(board, chance.pick(queens)))
        yield board_event(board, axis)
    if not attacked(board):
        yield SOLUTION


def _is_least_attacked_move(step: LocalStep) -> bool:
    """Whether an attacked queen goes to a square with the fewest attackers, perhaps her own."""
    conflicts, movable, moves = step
    attacked = list(filter(conflicts.is_attacked, movable))
    ways = moves or [(queen, queen) for queen in attacked]
    return len(moves) <= 1 and any(
        queen in attacked and goal in best_of(conflicts.attackers(queen)) for queen, goal in ways
    )


def _attackers_in_line(step: LocalStep) -> dict[Square, int]:
    return step.conflicts.attackers(step.moves[0][0]) if len(step.moves) == 1 else {}


class Method(NamedTuple):
    """One of our searches, and all that the rest of the program needs to know about it."""

    solve: Callable[..., Iterator[TraceEvent]]  # of Markers, an Axis and, if local, Settings
    largest_whole_search: int = MAX_N  # the last n whose events number under MAX_EVENTS
    is_countable: bool = False  # timeline/counted.py can jump to any step of it
    prunes: bool = False  # it tries only free squares, and may reject a safe one
    propagates: bool = False  # it keeps the empty lines arc consistent
    scores_squares: bool = False  # it first tries the square that leaves the most free
    pick_line: Callable[[Markers, Axis], Line] = _first_line
    listing: TreeListing = TreeListing()
    local: LocalRules | None = None  # only a local search has these

    @property
    def settings(self) -> tuple[str, ...]:
        """The fields of Settings that it takes."""
        return self.local.settings if self.local else ()


METHODS = {
    "backtracking": Method(backtracking, largest_whole_search=13, is_countable=True),
    "forward-checking": _look_ahead(_FORWARD_CHECKING),
    "fewest-first": _look_ahead(
        _FORWARD_CHECKING._replace(next_line="tightest {line}"), pick_line=tightest_line
    ),
    "arc-consistency": _look_ahead(
        TreeListing(squares="consistent squares", test="ac3 fails", test_phrase="code_propagate"),
        squares=_consistent_squares,
        hopeless_line=emptied_line,
    )._replace(propagates=True),
    "least-constraining": _look_ahead(
        _FORWARD_CHECKING._replace(squares="least constraining"), squares=_least_constraining_first
    )._replace(scores_squares=True),
    "hill-climbing": Method(
        _hill_climbing,
        local=LocalRules(
            settings=("first_board", "seed", "sideways", "restarts"),
            is_legal=_is_best_move,
            most_moved=1,
            scores=_pairs_left,
            scores_phrase="climb_pairs_after",
            listing="hill_climbing",
            lines_run=_hill_climbing_lines,
            cost=lambda n, settings: (settings.restarts + 1) * (n + settings.sideways) * n * n,
            cost_options=Message("{option.queens}, {option.sideways} or {option.restarts}"),
        ),
    ),
    "min-conflicts": Method(
        _min_conflicts,
        local=LocalRules(
            settings=("first_board", "seed", "max_steps"),
            is_legal=_is_least_attacked_move,
            can_be_stuck=False,
            scores=_attackers_in_line,
            scores_phrase="climb_attackers",
            stay_phrase="climb_stays",
            listing="min_conflicts",
            lines_run=lambda change: ("choose", "move") if change else ("fail",),
            # A step weighs one line, and about two more to find an attacked queen.
            cost=lambda n, settings: settings.max_steps * 3 * n,
            cost_options=Message("{option.max_steps}"),
        ),
    ),
}
TREE_METHODS = [name for name, method in METHODS.items() if not method.local]
DEFAULT_RIVALS = TREE_METHODS[:3]  # in a race, a chart and the lesson, unless others are named

_TEXTBOOK_NAMES = {
    "mrv": "fewest-first",
    "lcv": "least-constraining",
    "ac3": "arc-consistency",
    "ac-3": "arc-consistency",
    "mac": "arc-consistency",
}


def declared_method(value: str | None) -> str | None:
    """The key in METHODS that a trace's name for its method spells, or else that name.

    A space or "_" may stand for the hyphen.
    """
    if not value:
        return value
    name = value.strip().lower()
    key = re.sub(r"[ _]", "-", name)
    return key if key in METHODS else _TEXTBOOK_NAMES.get(key, name)


def method_name(value: object) -> str:
    """The key in METHODS that a user's value spells. Any other name is an error."""
    return choose(declared_method(str(value)), METHODS, "method")
