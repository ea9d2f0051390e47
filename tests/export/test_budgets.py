import re
from pathlib import Path

import pytest
from PIL import Image

from queens_render.writers import gif
from tests.decoding import BoardReader, gif_delays, gif_frames

SMALL = "-n 4 --size 200x200 --panels none"


def test_a_size_budget_is_kept_and_mostly_used(cli):
    result = cli("render recap.gif --max-size 700kB")
    assert 630_000 <= Path("recap.gif").stat().st_size <= 700_000
    delays = gif_delays("recap.gif")
    assert sum(delays) == 60_000
    with Image.open("recap.gif") as gif:
        assert gif.size == (640, 800)
    frames = [pixels for pixels, _ in gif_frames("recap.gif")]
    boards = map(BoardReader(frames[0], 8).queens, frames)
    solved = {frozenset(queens) for queens in boards if set(queens.values()) == {"blue"}}
    assert f" {len(solved)} of 92 solutions" in result.stderr
    assert f"{len(delays)} frames" in result.stdout


def test_a_frame_budget_is_kept_and_mostly_used(cli):
    cli("render a.gif -n 7 --speed 20 --hold 0 --size 200x200 --panels none --max-frames 300")
    delays = gif_delays("a.gif")
    assert 280 <= len(delays) <= 300
    assert sum(delays) == (3584 + 551 + 40 + 2) * 50


def test_a_budget_that_does_not_bind_changes_nothing(cli):
    cli(f"render a.gif {SMALL}")
    assert cli(f"render b.gif {SMALL} --max-size 2mb --max-frames 300").stderr == ""
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()


def test_an_impossible_budget_is_refused_with_one_that_can_be_had(cli):
    Path("a.gif").write_text("old")
    (least,) = re.findall(
        r"--max-size (\d+)kB", cli(f"render a.gif {SMALL} --max-size 1kB", code=2).stderr
    )
    assert [file.read_text() for file in Path().iterdir()] == ["old"]
    cli(f"render a.gif {SMALL} --max-size {least}kB")
    assert Path("a.gif").stat().st_size <= int(least) * 1000


def test_without_a_budget_a_large_gif_gets_one_line_of_warning(cli, monkeypatch):
    monkeypatch.setattr(gif, "_GITHUB_BYTES", 10_000)
    (line,) = cli("render a.gif -n 6 --speed 10 --size 200x200 --panels none").stderr.splitlines()
    assert "Google Slides" in line
    assert "GitHub" in line


def test_a_budget_that_misses_an_output_is_named(cli):
    assert "no effect on a.mp4" in cli("render a.gif a.mp4 -n 1 --max-size 9MB --dry-run").stderr


@pytest.mark.parametrize("film", ["render a.gif -n 4", "render a.gif -n 2", "race a.gif -n 5"])
def test_a_budget_keeps_the_length_of_a_story(cli, film):
    cli(f"{film} --size 640x360")
    whole = sum(gif_delays("a.gif"))
    for frames in (2, 5):
        assert "are unchanged" in cli(f"{film} --size 640x360 --max-frames {frames}").stderr
        assert len(delays := gif_delays("a.gif")) <= frames
        assert sum(delays) == whole


def test_a_budget_silences_no_other_warning(cli):
    line = "render a.gif -n 6 --speed 10 --dry-run --max-frames 5000"
    assert "Google Slides" in cli(line).stderr
