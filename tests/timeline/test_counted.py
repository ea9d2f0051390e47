"""The timeline that jumps, held to the one that replays. It is also what holds the bit masks."""

import json
import random
import re
import subprocess
import sys

import pytest

import queens_render as qr
from queens_render.puzzle import levels
from queens_render.puzzle.board import symmetry_class
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.replay import Bounds
from queens_render.timeline import counted, timeline_of
from queens_render.timeline.counted import CountedTimeline
from queens_render.timeline.timeline import ReplayedTimeline
from tests import oracle


@pytest.fixture
def _always_jumping(monkeypatch):
    """Small boards then take every path that large ones do."""
    monkeypatch.setattr(counted, "_NEAR", 0)
    monkeypatch.setattr(counted, "_TRIAL", 0)
    monkeypatch.setattr(levels, "_WIDEST", 60)
    monkeypatch.setattr(counted, "_SMALL", 25)
    monkeypatch.setattr(counted, "_TINY", 2)


def random_search(seed):
    rng = random.Random(seed)
    n, given = seed % 9 + 1, []
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        square = (rng.randrange(n), rng.randrange(n))
        given += [square] if len(given) < n - 1 and oracle.peaceful([*given, square]) else []
    replayed = ReplayedTimeline(trace := qr.search(n, given=given), rng.random() < 0.5, False)
    return rng, replayed, CountedTimeline(trace, replayed.initial)


@pytest.mark.usefixtures("_always_jumping")
@pytest.mark.parametrize("seed", range(27))
def test_every_position_is_the_replays(seed):
    rng, replayed, jumping = random_search(seed)
    end = replayed.find(END)
    totals = (end.step, end.attempts, end.backtracks, end.solutions, end.placements)
    for _ in range(40):
        chosen = rng.sample(range(5), rng.choice([1, 1, 2]))
        until = Bounds(**{Bounds._fields[i]: rng.randint(0, totals[i] + 1) for i in chosen})
        assert jumping.reach(until) == (expected := replayed.reach(until))
    for placement in rng.sample(range(end.placements), min(end.placements, 6)):
        placing = replayed.reach(Bounds(placement=placement + 1))
        at_most = rng.randint(placing.step + 1, end.step + 1)
        assert jumping.step_of_lift(placing, at_most) == replayed.step_of_lift(placing, at_most)
    assert jumping.unique(expected) == replayed.unique(expected)
    assert jumping.find(END) == end
    assert jumping.unique(end) == replayed.unique(end)
    assert list(jumping.solution_steps(end)) == list(replayed.solution_steps(end))
    firsts = list(replayed.unique_solutions(START, END))
    assert list(jumping.unique_solutions(START, END)) == firsts
    for family in (symmetry_class(at.columns) for at in firsts[:2]):
        assert jumping.numbers_of(family) == replayed.numbers_of(family)


def test_wide_masks_agree_with_the_replay():
    replayed = ReplayedTimeline(trace := qr.search(19, given="c12,q3"), False, False)
    jumping = CountedTimeline(trace, replayed.initial)
    for step in (90_000, 7_000, 41_234):
        assert jumping.at(step) == replayed.at(step)


def test_a_film_is_the_same_from_either_timeline(cli):
    cli("trace t.jsonl -n 9")
    style = "--size 640x360 --panels counters,caption,tree --duration 8"
    cli(f"render a.gif a.vtt -n 9 {style}")
    cli(f"render b.gif b.vtt --trace t.jsonl {style}")
    assert isinstance(timeline_of(qr.search(9)), CountedTimeline)
    for suffix in ("gif", "vtt"):
        with open(f"a.{suffix}", "rb") as one, open(f"b.{suffix}", "rb") as other:  # noqa: PTH123
            assert one.read() == other.read()


@pytest.mark.parametrize(
    ("n", "expected"),
    [(12, [14_200, 1_787, 856_188, 10_103_868]), (14, [365_596, 45_752, 27_358_552, 377_901_398])],
)
def test_the_published_counts(cli, n, expected):
    """Solutions and unique ones are OEIS A000170 and A002562."""
    found = json.loads(cli(f"stats -n {n} --format json").stdout)
    assert [found[key] for key in ("solutions", "unique", "placements", "attempts")] == expected


def test_far_solutions():
    at = timeline_of(qr.search(12)).find(Moment("solution", 10_000))
    assert at.columns == (7, 9, 2, 0, 5, 1, 10, 6, 11, 3, 8, 4)
    assert (at.attempts, at.placements) == (6_550_194, 555_854)


def test_a_search_that_stops_early_counts_little_beyond(monkeypatch):
    monkeypatch.setattr(counted, "_MAX_PLACEMENTS", 4_000_000)
    timeline = timeline_of(qr.search(22))
    at = timeline.find(Moment("solution", 1))
    assert (at.attempts, at.placements) == (38_217_905, 1_737_188)
    with pytest.raises(qr.QueensError, match=r"limit of 4,000,000 placements.*'until'"):
        timeline.find(Moment("solution", 1_000_000))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("render -n 17", "n=16.*--until"),
        ("stats -n 20 --until solution:99000000", "n=16.*--until"),
        ("stats -n 15 --method forward-checking", "100,000,000 events"),
        ("stats --method fewest-first --until step:200000000", "100,000,000 events"),
        ("trace -n 14", "100,000,000 events"),
        ("snapshots -n 13", "--until solution:20000"),
        ("still --at step:30000000000", "limit"),
    ],
)
def test_past_a_limit(cli, line, named):
    assert re.search(named, cli(line, code=2).stderr)


def test_a_small_solve_loads_no_numpy():
    code = (
        "import sys; from queens_render.cli.commands import app\n"
        "app(['solve', '-n', '8'], standalone_mode=False); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
