from itertools import combinations, pairwise

import pytest

import queens_render as qr
from queens_render.puzzle.board import Axis, Square
from queens_render.puzzle.local_search import Conflicts, best_of

LOCAL = ("hill-climbing", "min-conflicts")
TEXTBOOK = (4, 5, 6, 3, 4, 5, 6, 5)


def attacks(board):
    rows = combinations(range(len(board)), 2)
    return [(a, b) for a, b in rows if abs(board[a] - board[b]) in (0, b - a)]


def neighbours(board, rows):
    """The attacking pairs of every board that one move in these rows gives."""
    moved = ((*board[:r], c, *board[r + 1 :]) for r in rows for c in range(len(board)))
    return {each: len(attacks(each)) for each in moved if each != board}


def boards(trace):
    return [event.cols for event in trace if event.kind == "board"]


def check_ending(trace):
    *earlier, last = boards(trace)
    assert all(map(attacks, earlier))
    assert list(trace.solutions()) == ([] if attacks(last) else [last])


@pytest.mark.parametrize(
    ("n", "sideways", "restarts"), [(3, 2, 1), (4, 0, 0), (6, 3, 2), (8, 0, 1)]
)
def test_hill_climbing_makes_a_best_move_until_it_may_not(n, sideways, restarts):
    for seed in range(8):
        trace = qr.search(n, method=LOCAL[0], seed=seed, sideways=sideways, restarts=restarts)
        level = stuck = 0
        for board, after in pairwise([*boards(trace), None]):
            pairs = len(attacks(board))
            left = neighbours(board, range(n))
            least = min(left.values())
            if least < pairs or (pairs and least == pairs and level < sideways):
                assert left[after] == least
                level = level + 1 if least == pairs else 0
            elif pairs:
                assert after not in left
                stuck += 1
                level = 0
        assert stuck == restarts + 1 if pairs else stuck <= restarts
        check_ending(trace)


@pytest.mark.parametrize("n", [1, 3, 5, 8])
def test_min_conflicts_sends_an_attacked_queen_to_her_best_square(n):
    for seed in range(6):
        trace = qr.search(n, method=LOCAL[1], seed=seed, max_steps=30)
        seen = boards(trace)
        for board, after in pairwise(seen):
            allowed = set()
            for row in {row for pair in attacks(board) for row in pair}:
                left = neighbours(board, [row]) | {board: len(attacks(board))}
                allowed |= {each for each in left if left[each] == min(left.values())}
            assert after in allowed
        assert len(seen) == 31 if attacks(seen[-1]) else len(seen) <= 31
        check_ending(trace)


def test_the_numbers_of_the_textbook_board():
    queens = list(map(Square, range(8), TEXTBOOK))
    conflicts = Conflicts(8, queens, Axis.ROW)
    left = conflicts.after_moves(queens)
    assert conflicts.pairs == 17
    assert conflicts.best_moves(queens) == (12, best_of(left))
    assert [left[square] for square in best_of(left)] == [12] * 8
    assert [left.get(Square(0, col)) for col in range(8)] == [18, 14, 14, 15, None, 17, 18, 14]


@pytest.mark.parametrize(
    ("method", "more"), [(LOCAL[0], {"restarts": 3}), (LOCAL[1], {"max_steps": 50})]
)
def test_given_queens_stay(method, more):
    for seed in range(5):
        seen = boards(qr.search(method=method, given="a8,e5", seed=seed, **more))
        assert {(board[0], board[3]) for board in seen} == {(0, 4)}


@pytest.mark.parametrize(
    ("method", "run"),
    [
        (LOCAL[0], "43212 43202 43302 41302"),
        (LOCAL[1], "43212 43312 40312 40302 40302 40302 41302"),
    ],
)
def test_a_seed_fixes_the_run(method, run):
    seen = boards(qr.search(5, method=method, seed=0))
    assert " ".join("".join(map(str, board)) for board in seen) == run


@pytest.mark.parametrize(
    "start",
    ["a4 a3 b2 d1", "1124", "[0, 0, 1, 3]", "Q...\nQ...\n.Q..\n...Q", "Q3/Q3/1Q2/3Q"],
)
def test_the_first_board_may_be_pasted(cli, start):
    cli("trace t.jsonl -n 4 --method min-conflicts --start", start)
    assert boards(qr.load("t.jsonl"))[0] == (0, 0, 1, 3)
    assert boards(qr.search(4, method=LOCAL[0], start=start))[0] == (0, 0, 1, 3)


@pytest.mark.parametrize(
    ("method", "name", "value"),
    [
        ("backtracking", "seed", 0),
        ("fewest-first", "start", "2413"),
        ("hill-climbing", "max_steps", 5),
        ("min-conflicts", "sideways", 0),
        ("min-conflicts", "restarts", 1),
    ],
)
def test_a_setting_that_means_nothing_is_refused(cli, method, name, value):
    flag = "--" + name.replace("_", "-")
    said = cli(f"solve --method {method} {flag} {value}", code=2).stderr
    assert f"{flag} means nothing for {method}" in said
    with pytest.raises(qr.QueensError, match=f"{name} means nothing for {method}"):
        qr.search(method=method, **{name: value})
