"""Local searches in a race and on a chart, read back from the pixels."""

from itertools import pairwise

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests.decoding import BoardReader, find_boards, gif_frames, near, pixels_of
from tests.lesson.lectures import cues, texts
from tests.scenes.local_search.test_local_search import attacking, boards
from tests.scenes.race.test_race_counters import counters

START = [0, 0, 0, 0]
STUCK = {"method": "hill-climbing", "start": [0, 0, 0, 3]}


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
    result = f"Backtracking: 8; Hill climbing: {stuck} (unsolved); Min-conflicts: {solved}"
    assert " ".join(said).endswith(result)


def test_the_plots_of_a_race_share_their_axes():
    short, long = qr.search(**STUCK), qr.search(method="min-conflicts", start=START, seed=1)
    qr.race([short, long], "a.gif", panels="conflicts", size="960x540", speed=10)
    *_, (pixels, _) = gif_frames("a.gif")
    plots = np.split(pixels[400:], 2, axis=1)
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
