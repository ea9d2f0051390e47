import json
import re
from pathlib import Path
from statistics import mean

import pytest

import queens_render as qr
from tests.lesson import lectures

HILL = "--method hill-climbing"  # with the usual seed it gets stuck


def stats(cli, line):
    return json.loads(cli(f"stats --format json {line}").stdout)


@pytest.mark.parametrize(
    "line", [f"{HILL} --restarts 1 --sideways 2", "--method min-conflicts -n 5 --max-steps 8"]
)
def test_runs_sum_up_the_single_runs_of_successive_seeds(cli, line):
    singles = [stats(cli, f"{line} --seed {seed}") for seed in range(3, 9)]
    solved = [run["moves"] for run in singles if run["solutions"]]
    stuck = [run["moves"] for run in singles if run["attacking_pairs"]]
    assert stats(cli, f"{line} --seed 3 --runs 6") == {
        "runs": 6,
        "solved_share": len(solved) / 6,
        "mean_moves_solved": pytest.approx(mean(solved)),
        "mean_moves_stuck": pytest.approx(mean(stuck)),
    }


def test_runs_agree_with_the_textbook(cli):
    runs = stats(cli, f"{HILL} --runs 500")
    assert runs["solved_share"] == pytest.approx(0.14, abs=0.04)
    assert round(runs["mean_moves_solved"]) == 4
    assert round(runs["mean_moves_stuck"]) == 3


def test_no_runs_have_no_mean(cli):
    assert stats(cli, f"{HILL} -n 3 --runs 2")["mean_moves_solved"] is None
    table = cli(f"stats {HILL} --start 2413 --runs 2").stdout
    assert [row.split()[-1] for row in table.splitlines()] == ["2", "100.0%", "0.00", "-"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("stats --runs 5", "--runs means nothing for backtracking"),
        ("stats --runs 5 --trace t.jsonl", "--trace means nothing"),
        (f"stats {HILL} --runs 5 --until step:2", "--until means nothing"),
        (f"stats {HILL} --runs 5 --chart c.png", "--chart means nothing"),
        (f"stats {HILL} --runs 5 --max-steps 9", "--max-steps means nothing"),
        (f"stats {HILL} --runs 2 --seed 4294967295", "Lower --seed"),
        (f"stats {HILL} --runs 9000 -n 26", "Use --runs 5689"),
        ("race --seed 1", "--seed means nothing for backtracking or"),
        ("race --methods backtracking,min-conflicts --sideways 1", "--sideways means nothing"),
        ("race --methods hill-climbing,min-conflicts --panels tree", "has no tree panel"),
        ("race --methods backtracking,min-conflicts --until end", "Leave out --until"),
        ("race --panels conflicts", "has no conflicts panel"),
        (f"figure poster {HILL} --restarts 50", "looks for just one"),
        (f"figure tree {HILL}", "forms no tree"),
    ],
)
def test_what_has_no_meaning_is_refused(cli, line, said):
    assert said in cli(line, code=2).stderr


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("solve", 0),
        ("stats", 0),
        ("snapshots", 0),
        ("figure symmetry", 2),
        ("trace --until solution:1", 2),
    ],
)
def test_a_stuck_run_does_not_deny_that_solutions_exist(cli, line, code):
    assert "does not show that there is none" in cli(f"{line} {HILL}", code=code).stderr


@pytest.mark.parametrize("method", ["hill-climbing", "min-conflicts"])
def test_a_saved_run_has_version_2_and_the_same_counts(cli, method):
    cli(f"trace t.jsonl --method {method}")
    header = json.loads(Path("t.jsonl").read_text().splitlines()[0])
    assert {"version": 2, "n": 8, "method": method}.items() <= header.items()
    ours = stats(cli, f"--method {method}")
    assert stats(cli, "--trace t.jsonl") == ours | {"missed": None, "repeated": 0}


def test_a_run_that_names_no_method_is_counted_as_it_is_filmed(cli):
    events = qr.search(method="hill-climbing")
    qr.Trace.from_events(8, [("board", list(each.cols)) for each in events]).save("t.jsonl")
    assert stats(cli, "--trace t.jsonl")["moves"] == stats(cli, HILL)["moves"]
    assert "Attacking pairs" in cli("stats --trace t.jsonl").stdout


def test_quick_subtitles_speak_of_steps_and_pairs(cli):
    cli("render a.vtt --method min-conflicts --speed 20")
    told = re.findall(r"On to step (\d+), with the pairs at (\d+)", Path("a.vtt").read_text())
    assert told
    for step, pairs in told:
        counted = stats(cli, f"--method min-conflicts --until step:{step}")
        assert counted["attacking_pairs"] == int(pairs)


def test_a_script_counts_pairs_from_the_first_board_and_only_in_a_local_search():
    at = {"start": {"say": "{pairs} and {moves}."}}
    climbing = lectures.scene("search", method="hill-climbing", start="0,0,0,0", at=at)
    assert lectures.said(climbing)[0].text == "6 and 0."
    with pytest.raises(qr.QueensError, match="counts in a local search"):
        lectures.said(lectures.scene("search", queens=4, say="{moves} moves."))


@pytest.mark.parametrize("method", [None, "hill-climbing"])
def test_a_search_is_local_by_its_moves_whatever_its_header_says(cli, method):
    stuck = [("board", [0, 0, 0, 0]), ("board", [0, 2, 0, 0])]
    qr.Trace.from_events(4, stuck, method=method).save("stuck.jsonl")
    assert stats(cli, "--trace stuck.jsonl")["missed"] is None
    for command in ("solve", "stats", "snapshots"):
        assert "stopped before it found" in cli(f"{command} --trace stuck.jsonl").stderr
    assert "stopped before" in cli("still --trace stuck.jsonl --at solution:1", code=2).stderr
    assert "for just one" in cli("figure poster --trace stuck.jsonl", code=2).stderr

    listed = [("board", [1, 3, 0, 2]), "solution", ("board", [2, 0, 3, 1]), "solution"]
    qr.Trace.from_events(4, listed, method=method).save("listed.jsonl")
    assert stats(cli, "--trace listed.jsonl")["missed"] == 0
    assert "moves" not in stats(cli, "--trace listed.jsonl")
    cli("figure poster --trace listed.jsonl --size 720p")
