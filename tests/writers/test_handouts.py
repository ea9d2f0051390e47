import base64
import json
import re
from itertools import groupby
from math import comb
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import DARK, LIGHT
from tests.decoding import near, pixels_of
from tests.scenes.search.test_layout import TextWatch
from tests.writers.test_decks import pdf_pages

FIRST_OF_CLASS = [1, 2, 5, 6, 7, 8, 9, 10, 11, 14, 17, 18]


@pytest.fixture
def written(monkeypatch):
    """Each line of text that gets drawn, with its size."""
    return TextWatch(monkeypatch).sizes


def test_unique_solutions_keep_their_numbers(cli):
    def numbers(more):
        lines = cli(f"solve --unique --format json {more}").stdout.splitlines()
        return [json.loads(line)["solution"] for line in lines]

    assert numbers("") == FIRST_OF_CLASS
    assert numbers("--from solution:3 --until solution:14") == FIRST_OF_CLASS[2:10]


def test_unique_snapshots_and_their_sheet(cli, written):
    cli("snapshots s --unique --sheet s.png --size 200x200")
    assert sorted(int(file.stem[-2:]) for file in Path("s").iterdir()) == FIRST_OF_CLASS
    lines = list(written)
    assert lines[lines.index("Solution 14") + 2] == "stands for 4 solutions"
    assert "stands for 8 solutions" in lines
    with Image.open("s/solution-01.png") as image:
        told = "queens on a8, e7, h6, f5, c4, g3, b2 and d1. This is a solution."
        assert told in image.text["Description"]


def test_a_sheet_of_many_runs_over_pages(cli):
    cli("snapshots s --from solution:11 --until solution:55 --sheet s.pdf --size 160x160")
    assert len(list(Path("s").iterdir())) == 45
    blue = [near(page, LIGHT.solution).sum() for page in pdf_pages("s.pdf")]
    assert np.array(blue) / blue[0] * 20 == pytest.approx([20, 20, 5], abs=0.1)


def test_too_many_for_one_picture_is_refused_before_drawing(cli):
    assert "--sheet s.pdf" in cli("snapshots -n 9 --sheet s.png", code=2).stderr
    assert not list(Path().iterdir())


def bar_lengths(pixels, colour):
    rows = near(pixels, colour, 0).sum(axis=1)
    return [length for length, run in groupby(rows) if length > 5 and len(list(run)) > 20]


def test_the_chart_is_on_a_log_scale_and_leaves_stdout_as_data(cli, written):
    result = cli("stats --chart c.png --theme dark --format json")
    assert json.loads(result.stdout)["attempts"] == 15_720
    assert {"4,426,165,368", "16,777,216", "40,320", "2,056", "92"} <= written.keys()
    assert min(written.values()) >= 24
    work = pixels_of("c.png")
    _, boards, permutations = bar_lengths(work, DARK.muted)
    (solutions,) = bar_lengths(work, DARK.solution)
    expected = np.log(8**8 / 92) / np.log(40_320 / 92)
    assert (boards - solutions) / (permutations - solutions) == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("more", ["-n 1", "-n 3 --lang zh", "-n 9 --lang cs --size 400x600"])
def test_the_chart_keeps_its_text_in_its_boxes(cli, written, more):
    cli(f"stats --chart c.pdf {more}")
    assert len(pdf_pages("c.pdf")) == 1
    assert len(written) >= 10


@pytest.mark.parametrize(("name", "tag"), [("a.gif", "img"), ("a&b.mp4", "video")])
def test_a_result_shows_itself_in_a_notebook(name, tag):
    html = qr.render(qr.search(1), name, duration=1, size="200x200", panels="none")._repr_html_()
    embedded = re.match(rf'<{tag} src="data:\w+/\w+;base64,(.+?)"', html)[1]
    assert base64.b64decode(embedded) == Path(name).read_bytes()
    assert "a&b" not in html


def test_sheets_and_charts_name_the_given_queens(cli, written):
    cli("snapshots d --given d5 --size 160x160 --sheet s.jpg")
    cli("stats --given d5 --method fewest-first --chart c.png")
    assert "8×8 with d5: 8 solutions" in written
    boards = f"8×8 with d5 has {comb(63, 7):,} possible boards. Fewest first places"
    assert boards in " ".join(written)
