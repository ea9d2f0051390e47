from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import (
    BoardReader,
    gif_delays,
    gif_frames,
    near,
    pixels_of,
    video_frames,
)

TEXT = "counters,caption"


def pictures(path):
    return (
        (pixels for pixels, _ in gif_frames(path)) if path.endswith("gif") else video_frames(path)
    )


@pytest.mark.parametrize(
    ("path", "skip"), [("a.gif", False), ("a.gif", True), ("a.mp4", False), ("a.webm", True)]
)
def test_queens_and_counters_match_the_trace_at_every_step(path, skip):
    style = {"size": "480x600", "panels": TEXT, "skip_column_conflicts": skip}
    qr.render(qr.search(4), path, speed=30, hold=0, **style)
    opening, *frames, close = pictures(path)
    board, steps = BoardReader(opening, 4), oracle.steps(4, skip)
    assert [board.queens(frame) for frame in frames] == [step.colours for step in steps]
    assert [board.counters(frame) for frame in frames] == [step.counters for step in steps]
    assert board.queens(opening) == board.queens(close) == {}
    assert board.counters(close) == (32 if skip else 60, 16, 2)


def test_a_long_gif_draws_each_frame_over_the_last_as_every_player_can():
    with pytest.warns(UserWarning, match="Google Slides"):
        qr.render(qr.search(6), "a.gif", size="200x260", panels="counters", speed=10, hold=0)
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 1000
        assert {frame.disposal_method for frame in ImageSequence.Iterator(gif)} == {1}


def test_the_main_job(cli):
    summary = cli("render").stdout
    path = Path("output/queens-8.gif")
    assert path.stat().st_size <= 5_000_000
    first = dict.fromkeys(enumerate(oracle.brute_force(8)[0]), "blue")
    with Image.open(path) as gif:
        opening = pixels_of(gif)
        board, delays, told = BoardReader(opening, 8), [gif.info["duration"]], []
        for index in range(1, gif.n_frames):
            gif.seek(index)
            delays.append(gif.info["duration"])
            if not told or told[-1][0] != first:
                told.append((board.queens(pixels_of(gif)), delays[-1]))
        pixels = pixels_of(gif)
    assert board.queens(opening) == told[-1][0] == first
    assert told[-1][1] >= 2500
    assert min(delay for queens, delay in told if "red" in queens.values()) >= 150
    assert sum(delays) == 60_000
    assert len(delays) <= 1000
    assert board.counters(pixels) == (15_720, 2_056, 92)
    assert f"640x800, {len(delays)} frames, 60 s" in summary


def test_the_lecture_video_closes_on_attempt_876(cli):
    cheaper = f"--fps 4 --size 480x600 --panels {TEXT}"
    cli(f"render lecture.mp4 --until solution:1 --duration 45 {cheaper}")
    for count, last in enumerate(video_frames("lecture.mp4"), 1):
        if count == 1:
            board = BoardReader(last, 8)
    assert count == 45 * 4
    assert board.counters(last) == (876, 105, 1)
    assert board.queens(last) == dict.fromkeys(enumerate((0, 4, 7, 5, 2, 6, 1, 3)), "blue")


@pytest.mark.parametrize("path", ["a.mp4", "a.webm"])
def test_video_colours_are_the_themes(path):
    qr.render(
        qr.search(4), path, until="solution:1", speed=30, hold=0, panels="none", size=(320, 320)
    )
    opening, *frames = video_frames(path)
    board = BoardReader(opening, 4)
    for frame, step in zip(frames, oracle.steps(4)[:31], strict=True):
        for (row, col), name in step.colours.items():
            body = [
                board.at(frame, row, col, 0.52 + y / 100, x / 100)
                for x in range(36, 64)
                for y in range(12)
            ]
            assert near(np.median(body, axis=0), board.colours[name], 4)
        assert near(board.at(frame, 3, 0, 0.9, 0.1), LIGHT.dark_square, 4)


def test_several_outputs_keep_the_duration_and_a_dry_run_foretells_them():
    style = {"duration": "7.3s", "size": "320x400", "panels": TEXT, "fps": 24}
    dry = qr.render(qr.search(6), "a.gif", "b/a.mp4", dry_run=True, **style)
    assert not list(Path().iterdir())
    qr.render(qr.search(6), "a.gif", "b/a.mp4", **style)
    delays, frames = gif_delays("a.gif"), sum(1 for _ in video_frames("b/a.mp4"))
    assert sum(delays) == 7300
    assert abs(frames - 7.3 * 24) < 1
    assert [file.frames for file in dry.files] == [len(delays), frames]


def test_an_odd_video_size_is_rounded_with_a_note(cli):
    result = cli("render a.mp4 -n 2 --size 321x401 --duration 1 --panels none")
    assert "322x402" in result.stderr
    assert next(video_frames("a.mp4")).shape == (402, 322, 3)


@pytest.mark.parametrize(("flag", "loop"), [("", 0), ("--loop", 0), ("--no-loop", None)])
def test_looping(cli, flag, loop):
    cli(f"render a.gif -n 1 --size 160x160 --panels none {flag}")
    with Image.open("a.gif") as gif:
        assert gif.info.get("loop") == loop


def test_a_clip_from_the_middle_shows_true_totals():
    qr.render(qr.search(6), "a.gif", start="backtrack:20", until="attempt:200", speed=5)
    frames = list(pictures("a.gif"))
    board = BoardReader(pixels_of(qr.still(qr.search(6), at="start")), 6)
    steps = oracle.steps(6)
    first = next(step for step in steps if step.counters[1] == 20)
    last = next(step for step in steps if step.counters[0] == 200)
    assert len(frames) == steps.index(last) - steps.index(first) + 1
    assert [board.counters(frames[index]) for index in (0, -1)] == [first.counters, last.counters]
