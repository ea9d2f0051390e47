import json
from itertools import islice

import pytest
from hypothesis import given, strategies as st

import queens_render as qr
from queens_render.puzzle import trace as trace_module
from queens_render.timeline import timeline_of
from tests import oracle
from tests.oracle import COUNTS


@pytest.mark.parametrize("n", COUNTS)
def test_the_command_line_gives_the_published_counts(cli, n):
    stats = json.loads(cli(f"stats -n {n} --format json").stdout)
    skipping = json.loads(cli(f"stats -n {n} --format json --skip-column-conflicts").stdout)
    found = [json.loads(line) for line in cli(f"solve -n {n} --format json").stdout.splitlines()]
    first = found[0]["attempts"] if found else None
    counts = (stats["solutions"], stats["unique"], first, stats["attempts"], skipping["attempts"])
    assert (*counts, stats["placements"]) == COUNTS[n]
    assert stats["attempts"] - stats["column_conflicts"] == skipping["attempts"]


def test_placements_by_depth(cli):
    by_depth = json.loads(cli("stats --format json").stdout)["profile"]
    assert by_depth == [8, 42, 140, 344, 568, 550, 312, 92]


@pytest.mark.parametrize("n", range(1, 9))
def test_solutions_are_those_of_brute_force(n):
    assert list(qr.search(n).solutions()) == oracle.brute_force(n)


@pytest.mark.parametrize("skip", [False, True])
@pytest.mark.parametrize("n", [1, 3, 6])
def test_replay_agrees_with_the_oracle_at_every_step(n, skip):
    timeline = timeline_of(qr.search(n), skip)
    for number, step in enumerate(oracle.steps(n, skip), 1):
        at = timeline.at(number)
        assert (at.kind, at.square, at.queens, (at.attempts, at.backtracks, at.solutions)) == step
        assert (at.attack() is not None) == (step.kind == "reject")
        if attack := at.attack():
            assert attack.by in step.queens
            assert oracle.attacks(attack.by, step.square)
            assert (attack.along == "column") == (step.square[1] in dict(step.queens).values())
    with pytest.raises(qr.QueensError):
        timeline.at(number + 1)


def test_a_trace_is_lazy_and_can_be_iterated_again():
    assert list(islice(qr.search(26), 2)) == [qr.Event("place", 0, 0), qr.Event("reject", 1, 0)]
    trace = qr.search(8)
    assert sum(1 for _ in trace) == sum(1 for _ in trace) == 17_868


def test_replay_takes_rows_in_any_order():
    events = [qr.Event("place", 3, 1), qr.Event("place", 0, 2), qr.Event("reject", 2, 0)]
    assert timeline_of(qr.Trace.from_events(4, events)).at(3).attack() == ((3, 1), "diagonal")


def test_the_event_limit_stops_a_search(monkeypatch):
    monkeypatch.setattr(trace_module, "MAX_EVENTS", 100_000)
    with pytest.raises(qr.QueensError, match="'until'"):
        list(qr.search(10).solutions())


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=12))
def test_board_agrees_with_the_oracle(squares):
    board, standing = qr.Board(7), []
    for square in squares:
        attackers = [queen for queen in standing if oracle.attacks(queen, square)]
        assert set(board.attackers(square)) == set(attackers) - {square}
        if attackers:
            with pytest.raises(qr.QueensError, match="cannot go on"):
                board.place(square)
        else:
            board.place(square)
            standing.append(square)
    assert board.queens == sorted(standing)


def test_a_square_is_a_name_a_pair_or_an_index():
    board = qr.Board(8)
    board.place(" D5 ")
    assert board.attackers(0) == board.attackers("a8") == board.attackers((0, 0)) == [(3, 3)]
    board.lift(27)
    assert board.queens == []


@pytest.mark.parametrize("square", ["i1", "a9", "a0", "", 64, -1, (8, 0), (1,), 1.5, True, None])
def test_a_square_off_the_board_is_refused(square):
    with pytest.raises(qr.QueensError, match="not a square of the 8x8 board"):
        qr.Board(8).place(square)
