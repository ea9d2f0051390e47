"""The lanes of a race: their labels, and their panels read back from the pixels."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.entrants import file_labels, name_entrants
from tests import oracle
from tests.decoding import (
    BoardReader,
    find_boards,
    gif_frames,
    lines_under,
    near,
    pixels_of,
    read_numbers,
)
from tests.lesson.lectures import cues, texts
from tests.oracle import attacking, boards

LONG = "homework3_submission_by_student_number_"
START = [0, 0, 0, 0]
STUCK = {"method": "hill-climbing", "start": [0, 0, 0, 3]}


@pytest.mark.parametrize(
    ("files", "labels"),
    [
        ("ada.jsonl bob.JSONL.gz -", ["ada", "bob", ""]),
        (f"{LONG}20261234.jsonl {LONG}20265678.jsonl", ["…20261234", "…20265678"]),
        (f"{LONG}20261234", ["homework3_su…20261234"]),
        (f"{LONG}1234 {LONG}5678 ada", ["homework3_…1234", "homework3_…5678", "ada"]),
        (f"{LONG}ada_king_final {LONG}alan_turing_final", ["…ada_king…", "…alan_turing…"]),
        (f"ada_{LONG}1 bob_{LONG}1", ["ada…", "bob…"]),
        (f"{LONG}final {LONG}final_v2", ["…final", "…final_v2"]),
        (f"{'x' * 50}1 {'x' * 50}2", ["…xxxx1", "…xxxx2"]),
        (
            "第三次作业八皇后问题提交_学生_张三 第三次作业八皇后问题提交_学生_李四",
            ["…张三", "…李四"],
        ),
        ("hw/ada/trace.jsonl hw/bob/trace.jsonl", ["ada/trace", "bob/trace"]),
        ("ada.jsonl ada.jsonl.gz", ["ada (1)", "ada (2)"]),
    ],
)
def test_labels_keep_what_differs(files, labels):
    assert file_labels(list(map(Path, files.split()))) == labels


def test_long_names_from_python_are_cut_too():
    entrants = name_entrants({f"{LONG}1234": qr.search(4), f"{LONG}5678": qr.search(4)})
    assert [name for name, _ in entrants] == ["…1234", "…5678"]


def test_captions_use_the_labels(cli):
    cli(f"trace {LONG}20261234.jsonl -n 4")
    cli(f"trace {LONG}20265678.jsonl -n 4 --method fewest-first")
    cli(f"race a.srt --methods none --trace {LONG}20261234.jsonl --trace {LONG}20265678.jsonl")
    assert "…20265678: done" in Path("a.srt").read_text("utf-8")


def counters(pixels, boards):
    """Queens placed and backtracks: the tallest of the three lines under each board."""
    return [tuple(read_numbers(max(lines_under(pixels, each)[:3], key=len))) for each in boards]


def counts(steps):
    """Queens placed and backtracks, at each step up to the first solution."""
    kinds = [step.kind for step in steps]
    ends = range(kinds.index("solution") + 1)
    return [(kinds[:end].count("place"), kinds[:end].count("lift")) for end in ends]


@pytest.mark.parametrize("order", [1, -1], ids=["slower first", "faster first"])
def test_each_lane_counts_its_own_search(order):
    traces = [qr.search(4), qr.search(4, method="forward-checking")][::order]
    true = [counts(oracle.replayed(trace)) for trace in traces]
    assert true[0][-1] != true[1][-1]

    qr.race(traces, "a.gif", size="960x540", speed=10)
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    [boards] = find_boards(frames[0])
    shown = [counters(pixels, boards) for pixels in frames]
    for lane, own in zip(zip(*shown, strict=True), true, strict=True):
        assert set(lane) <= set(own)
        assert list(lane) == sorted(lane)
        assert lane[-1] == own[-1]


def test_each_lane_shows_its_own_queens_steps_and_pairs():
    traces = [qr.search(**STUCK), qr.search(method="min-conflicts", start=START, seed=1)]
    runs = [boards(trace) for trace in traces]
    qr.race(traces, "a.gif", size="960x540", speed=10)
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    [found] = find_boards(frames[0])
    assert [counters(pixels, found) for pixels in frames] == [
        [(len(run[:count]) - 1, len(attacking(run[:count][-1]))) for run in runs]
        for count in range(1, len(runs[1]) + 1)
    ]
    for place, run in zip(found, runs, strict=True):
        board = BoardReader(frames[0][place], 4)
        for tick, pixels in enumerate(frames):
            assert sorted(board.queens(pixels[place])) == list(enumerate(run[: tick + 1][-1]))


def test_a_race_says_who_gave_up_and_when():
    traces = [qr.search(4), qr.search(**STUCK), qr.search(method="min-conflicts", start=START)]
    stuck, solved = (len(boards(trace)) - 1 for trace in traces[1:])
    qr.race(traces, "a.vtt")
    said = texts(cues("a.vtt"))
    assert f"Hill climbing: stopped unsolved at tick {stuck}" in said
    result = f"Backtracking wins. Ticks taken: 8 / {stuck} (unsolved) / {solved}"
    assert " ".join(said).endswith(result)


def test_the_plots_of_a_race_share_their_axes():
    short, long = qr.search(**STUCK), qr.search(method="min-conflicts", start=START, seed=1)
    qr.race([short, long], "a.gif", panels="conflicts", size="960x540", speed=10)
    *_, (pixels, _) = gif_frames("a.gif")
    plots = [lane[:, 265:] for lane in np.split(pixels[165:370], 2, axis=1)]  # beside the boards
    # A curve runs from its first dot to the coloured one.
    ends = zip(plots, (LIGHT.rejected, LIGHT.solution), strict=True)
    widths = [
        np.argwhere(near(plot, colour))[:, 1].mean()
        - np.flatnonzero(near(plot, LIGHT.text).any(axis=0))[0]
        for plot, colour in ends
    ]
    steps = [len(boards(trace)) - 1 for trace in (short, long)]
    assert widths[0] / widths[1] == pytest.approx(steps[0] / steps[1], abs=0.03)


def test_the_command_gives_each_method_the_settings_that_it_takes(cli):
    methods = "--methods backtracking,hill-climbing,min-conflicts"
    cli(f"race a.vtt {methods} --start 0,0,0,0,0 --seed 3 --sideways 2 --max-steps 4")
    same = {"start": [0] * 5, "seed": 3}
    traces = [
        qr.search(5),
        qr.search(method="hill-climbing", sideways=2, **same),
        qr.search(method="min-conflicts", max_steps=4, **same),
    ]
    qr.race(traces, "b.vtt")
    assert cues("a.vtt") == cues("b.vtt")


def test_boards_that_are_no_local_search_cannot_race():
    listing = qr.Trace.from_events(4, [("board", [1, None, None, None])])
    with pytest.raises(qr.QueensError, match="no local search"):
        qr.race([qr.search(4), listing], "a.vtt")


def test_the_chart_plots_the_pairs_and_breaks_at_a_restart(cli):
    cli("stats --method hill-climbing --restarts 1 --chart c.png --size 960x540")
    run = boards(qr.search(method="hill-climbing", restarts=1))
    pairs = [len(attacking(cols)) for cols in run]
    pixels = pixels_of("c.png")[80:]  # under the heading
    ink = near(pixels, LIGHT.text)
    end = np.argwhere(near(pixels, LIGHT.rejected)).mean(axis=0)
    left = np.flatnonzero(ink.any(axis=0))[0] + 4
    xs = np.linspace(left, end[1], len(run)).round().astype(int)
    ys = [np.argwhere(ink[:, x - 3 : x + 4])[:, 0].mean() for x in xs[:-1]] + [end[0]]
    per_pair = (ys[-1] - ys[0]) / (pairs[0] - pairs[-1])
    assert [round(pairs[0] - (y - ys[0]) / per_pair) for y in ys] == pairs
    is_joined = [ink[:, (one + two) // 2].any() for one, two in pairwise(xs)]
    assert is_joined == [after < before for before, after in pairwise(pairs)]
    assert not all(is_joined)


def said_of_a_race_with(n, events, until):
    qr.race({"Ours": qr.search(n), "Theirs": qr.Trace.from_events(n, events)}, "a.vtt", until=until)
    return " ".join(texts(cues("a.vtt")))


def test_a_solution_that_is_reported_twice_wins_no_race():
    solved = [*(("place", row, col) for row, col in enumerate([1, 3, 0, 2])), "solution"]
    assert "Ours wins" in said_of_a_race_with(4, [*solved, "solution"], "solution:2")
    assert "Ours wins" in said_of_a_race_with(4, [*solved, "solution", "solution"], "end")


def test_a_trace_that_is_cut_off_is_not_done_and_wins_no_race():
    said = said_of_a_race_with(3, [("place", 0, 0)], "end")
    assert "Theirs: stopped unsolved at tick 1" in said
    assert "Ours wins" in said
