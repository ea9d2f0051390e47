"""The puzzle done the slow, obvious way. It shares no code with the package."""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple


def attacks(a, b):
    return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def peaceful(queens):
    return not any(attacks(a, b) for a, b in combinations(queens, 2))


@cache
def _peaceful_permutations(n):
    return tuple(columns for columns in permutations(range(n)) if peaceful(enumerate(columns)))


def brute_force(n, given=()):
    return [each for each in _peaceful_permutations(n) if all(each[r] == c for r, c in given)]


class Step(NamedTuple):
    kind: str
    square: tuple | None
    queens: tuple  # standing after the step
    counters: tuple  # attempts, backtracks, solutions

    @property
    def colours(self):
        board = dict.fromkeys(self.queens, "blue" if self.kind == "solution" else "green")
        return board | {self.square: "red"} if self.kind == "reject" else board


def steps(n, skip=False):
    log, totals = [], [0, 0, 0]

    def note(kind, square, queens):
        totals[{"lift": 1, "solution": 2}.get(kind, 0)] += 1
        log.append(Step(kind, square, queens, tuple(totals)))

    def fill(queens):
        if len(queens) == n:
            note("solution", None, queens)
            return
        for col in range(n):
            square = (len(queens), col)
            if not any(attacks(square, queen) for queen in queens):
                note("place", square, (*queens, square))
                fill((*queens, square))
                note("lift", square, queens)
            elif not (skip and any(col == queen[1] for queen in queens)):
                note("reject", square, queens)

    fill(())
    return log


def replayed(events, skip=False):
    """The steps of any solver that fills rows. Step 0 is the opening."""
    log, queens, totals = [], (), [0, 0, 0]
    for kind, row, col in events:
        square = None if kind == "solution" else (row, col)
        if kind == "given":
            queens += (square,)
            continue
        log = log or [Step("opening", None, queens, (0, 0, 0))]
        if skip and kind == "reject" and any(col == queen[1] for queen in queens):
            continue
        queens = (*queens, square) if kind == "place" else queens
        queens = tuple(queen for queen in queens if kind != "lift" or queen != square)
        totals[{"lift": 1, "solution": 2}.get(kind, 0)] += 1
        log.append(Step(kind, square, queens, tuple(totals)))
    return log or [Step("opening", None, queens, (0, 0, 0))]


def free_squares(n, row, queens):
    return [(row, col) for col in range(n) if not any(attacks((row, col), q) for q in queens)]


def free(squares, queens):
    return {square for square in squares if not any(attacks(square, queen) for queen in queens)}


def domains(n, queens):
    """The free squares of each empty row."""
    rows = sorted(set(range(n)) - {row for row, _ in queens})
    return {row: free_squares(n, row, queens) for row in rows}


def arc_consistent(n, queens):
    """The domains after revising every arc until none changes, or until one is empty."""
    left, before = domains(n, queens), None
    while queens and left != before and all(left.values()):
        before = dict(left)
        for row, other in permutations(left, 2):
            left[row] = [a for a in left[row] if not all(attacks(a, b) for b in left[other])]
    return left


def room_left(n, queens):
    return sum(map(len, domains(n, queens).values()))


TREE_METHODS = (
    "backtracking",
    "forward-checking",
    "fewest-first",
    "least-constraining",
    "arc-consistency",
)


def textbook_moves(n, method, queens=()):
    """For each move of a search by row, the queens and the squares that a student may choose.

    The search takes the first, and the others tie with it. A queen's own square takes her back.
    """
    prune = arc_consistent if method == "arc-consistency" else domains
    left = prune(n, queens)
    rows = list(left)[:1]
    if method == "fewest-first":
        rows = [row for row in left if len(left[row]) == min(map(len, left.values()))]
    untried = left[rows[0]] if rows else []
    rivals = [left[row][0] for row in rows[1:] if left[row]]
    while untried:
        best = untried[:1]
        if method == "least-constraining":
            room = {square: room_left(n, (*queens, square)) for square in untried}
            best = [square for square in untried if room[square] == max(room.values())]
        yield queens, best + rivals
        rivals = []
        untried = [square for square in untried if square != best[0]]
        more = (*queens, best[0])
        if method == "backtracking" or all(prune(n, more).values()):
            yield from textbook_moves(n, method, more)
            yield more, best[:1]


@cache
def solutions(n, given=()):
    """As `brute_force`, but for many calls."""
    return brute_force(n, given)


def turned(columns):
    """A quarter turn clockwise: the left column, read upwards, becomes the top row."""
    n = len(columns)
    return tuple(n - 1 - columns.index(col) for col in range(n))


def mirrored(columns):
    """Left for right."""
    return tuple(len(columns) - 1 - col for col in columns)


def families(n):
    """The solutions that turn or flip into each other, all in the order found."""
    found = set()
    for board in solutions(n):
        members = set()
        for _ in range(4):
            board = turned(board)
            members |= {board, mirrored(board)}
        found.add(tuple(sorted(members)))
    return sorted(found)


def is_dead_end(n, step):
    """The last square of a row is rejected, and so were all the others."""
    is_last = step.kind == "reject" and step.square[1] == n - 1
    return is_last and not free_squares(n, step.square[0], step.queens)


# n: solutions, unique, attempts to the first, attempts, without column conflicts, placements.
# The first three are OEIS A000170, A002562 and A140450.
COUNTS = {
    1: (1, 1, 1, 1, 1, 1),
    2: (0, 0, None, 6, 4, 2),
    3: (0, 0, None, 18, 11, 5),
    4: (2, 1, 26, 60, 32, 16),
    5: (10, 2, 15, 220, 101, 53),
    6: (4, 1, 171, 894, 356, 152),
    7: (40, 6, 42, 3584, 1345, 551),
    8: (92, 12, 876, 15720, 5508, 2056),
}


def attacking(cols):
    every = combinations(enumerate(cols), 2)
    return [(a, b) for a, b in every if abs(a[1] - b[1]) in (0, b[0] - a[0])]


def boards(trace):
    return [list(event.cols) for event in trace if event.kind == "board"]
