import random

import pytest

import queens_render as qr
from queens_render.puzzle.local_search import Conflicts
from queens_render.puzzle.methods import METHODS, TREE_METHODS
from queens_render.timeline import timeline_of
from tests import oracle


def as_step(at):
    return at.kind, at.square, at.queens, (at.attempts, at.backtracks, at.solutions)


@pytest.mark.parametrize("skip", [False, True])
def test_any_step_in_any_order_is_the_oracles(skip):
    steps, timeline = oracle.steps(7, skip), timeline_of(qr.search(7), skip)
    shuffled = random.Random(7).sample(range(1, len(steps) + 1), 300)
    for step in [*shuffled, len(steps), *range(200, 0, -1)]:
        assert as_step(timeline.at(step)) == steps[step - 1]


@pytest.mark.parametrize("method", TREE_METHODS)
def test_a_position_is_the_same_whichever_way_it_is_reached(method):
    trace = qr.search(7, method=method, given="b4")
    log, forwards, backwards = oracle.replayed(trace), timeline_of(trace), timeline_of(trace)
    positions = [forwards.at(step) for step in range(len(log))]
    assert list(map(as_step, positions[1:])) == log[1:]
    assert [backwards.at(step) for step in reversed(range(len(log)))] == positions[::-1]


def test_a_still_with_a_tree_starts_the_solver_once(monkeypatch):
    method, starts = METHODS["backtracking"], []

    def solve(markers, axis):
        starts.append(markers)
        return method.solve(markers, axis)

    monkeypatch.setitem(METHODS, "backtracking", method._replace(solve=solve))
    qr.still(qr.search(6), at="backtrack:40", until="end", panels="tree,solutions")
    assert len(starts) == 1


def test_boards_passed_in_one_leap_give_the_position_of_single_steps():
    run = list(qr.search(3, method="min-conflicts", max_steps=20))
    sparse = [("board", [0, None, None]), ("reject", 1, 0), ("board", [0, 2, None])]
    trace = qr.Trace.from_events(3, [*run, *sparse, ("lift", 1, 2), *run])
    single = timeline_of(trace)
    for step in range(47):
        assert timeline_of(trace).at(step) == single.at(step)


def test_a_long_local_search_weighs_each_board_once(cli, monkeypatch):
    weighed = []
    attackers = Conflicts.attackers
    monkeypatch.setattr(Conflicts, "attackers", lambda *on: weighed.append(on) or attackers(*on))
    assert "16,639" in cli("stats --method min-conflicts -n 3 --max-steps 50000").stdout
    assert 0 < len(weighed) <= 2 * 3 * 3**3  # two passes, three queens, and so many boards
