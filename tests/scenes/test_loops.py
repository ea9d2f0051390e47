"""Short films of every kind keep moving, as read back from their files."""

from itertools import groupby

import pytest

import queens_render as qr
from tests.building import GIF, scene_for
from tests.decoding import BoardReader, gif_delays, gif_frames
from tests.watching import subtitles


@pytest.mark.parametrize(
    "line",
    [
        "render --method hill-climbing",
        "render --method min-conflicts --max-size 1MB",
        "render -n 6 --max-size 60kB",
        "race -n 6 --size 480x270",
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_five_seconds_move_and_can_be_read(cli, line):
    command, more = line.split(" ", 1)
    cli(f"{command} a.gif a.srt --duration 5 {more}" + " --size 240x300" * (command == "render"))
    delays = gif_delays("a.gif")
    assert sum(delay for delay in delays if delay <= 500) >= 2500
    assert len(delays) >= 15
    assert delays[-1] >= 600
    for begin, end, text in subtitles("a.srt"):
        assert end - begin >= max(1, len(text) / 17) - 0.04, text


def test_a_loop_has_each_colour_and_opens_on_its_givens():
    qr.render(qr.search(8, given="c8"), "a.gif", until="solution:1", duration=5, size="320x400")
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    board = BoardReader(frames[0], 8)
    assert board.queens(frames[0]) == {(0, 2): "given"}
    colours = {colour for pixels in frames for colour in board.queens(pixels).values()}
    assert colours == {"given", "green", "red", "blue"}


def test_no_verdict_is_given_before_the_line_that_tests_the_square():
    _, scene = scene_for(qr.search(4), GIF, until="step:4", code="python")
    lit = [(shot.subject.line, scene.stage.caption(shot).text) for shot in scene.shots]
    step = [each for each, _ in groupby(lit) if "(1, 1)" in each[1]]
    assert [line for line, _ in step] == ["loop", "test"]
    assert step[0][1] == "Next to try: (1, 1)"
    assert step[1][1].startswith("(1, 1) is attacked")
