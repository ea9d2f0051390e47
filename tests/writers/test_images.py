"""Stills, snapshots, sheets and folders of pictures, read back from their pixels."""

import base64
import json
import re
import warnings
from itertools import groupby
from math import comb
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import DARK, LIGHT, THEMES
from tests import oracle
from tests.decks import painted_pages
from tests.decoding import BoardReader, near, pixels_of
from tests.oracle import COUNTS
from tests.watching import TextWatch

FIRST_OF_CLASS = [1, 2, 5, 6, 7, 8, 9, 10, 11, 14, 17, 18]


@pytest.fixture
def written(monkeypatch):
    """Each line of text that gets drawn, with its size."""
    return TextWatch(monkeypatch).sizes


def bar_lengths(pixels, colour):
    rows = near(pixels, colour, 0).sum(axis=1)
    return [length for length, run in groupby(rows) if length > 5 and len(list(run)) > 20]


def luminance(colours):
    levels = np.asarray(colours) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


def test_snapshots_are_the_92_solutions(cli):
    cli("snapshots --size 240x240")
    files = sorted(Path("output/solutions-8").iterdir())
    assert [file.name for file in files] == [f"solution-{k:02}.png" for k in range(1, 93)]
    board = BoardReader(pixels_of(files[0]), 8)
    for file, columns in zip(files, oracle.brute_force(8), strict=True):
        pixels = pixels_of(file)
        assert pixels.shape == (240, 240, 3)
        assert board.queens(pixels) == dict.fromkeys(enumerate(columns), "blue")


@pytest.mark.parametrize(
    "command",
    [
        "snapshots -n 4 --sheet sheet.png",
        "snapshots -n 1 --size 240x240",
        "render frames/ -n 1",
        "still a.png -n 4 --size 600x1800",
        "still a.jpg -n 4",
        "position a8 --transparent",
        "figure tree -n 4",
        "figure poster -n 4",
        "stats -n 4 --chart a.png",
        "lecture a.png --scene 1-3 --size 720p",
    ],
)
def test_a_picture_fits_a_page_and_is_never_enlarged(cli, command):
    cli(command)
    files = [*Path().rglob("*.png"), *Path().rglob("*.jpg")]
    assert files
    for file in files:
        with Image.open(file) as image:
            across, down = image.info["dpi"]
            # The text of LaTeX's article is 345 by 550 points, and Word's is larger.
            share = max(image.width / 345, image.height / 550) * 72.27 / across
        assert across == down > 95.9
        assert 0.9 < share <= 1 or (share < 1 and round(across) == 96)


def test_a_snapshot_is_1080_pixels_square():
    assert pixels_of(qr.snapshots(qr.search(1)).path / "solution-01.png").shape == (1080, 1080, 3)


@pytest.mark.parametrize("n", range(2, 9))
def test_the_close_shows_the_totals_on_an_empty_board(n):
    solutions, _, _, attempts, _, placements = COUNTS[n]
    pixels = pixels_of(qr.still(qr.search(n), at="end"))
    board = BoardReader(pixels, n)
    assert (board.queens(pixels), board.counters(pixels)) == ({}, (attempts, placements, solutions))


@pytest.mark.parametrize("name", ["a.png", "a.JPG", "a.webp"])
def test_a_still_is_saved_as_its_suffix_says(name):
    image = qr.still(qr.search(4), name, at="attempt:34")
    assert np.abs(pixels_of(name).astype(int) - pixels_of(image)).mean() < (name == "a.JPG") + 1e-9


def test_colour_is_never_the_only_cue():
    def still(at):
        return pixels_of(qr.still(qr.search(4), at=at))

    board = BoardReader(still("start"), 4)
    rejection = still("attempt:34")  # b2, attacked by a3
    assert near(board.at(rejection, 2, 1, 0.79, 0.79), LIGHT.background)  # the cross
    assert near(board.at(rejection, 2, 1, 0.1, 0.1), LIGHT.rejected)  # the line
    assert near(board.at(rejection, 1, 0, 0.01, 0.5), LIGHT.rejected)  # the outline
    assert near(board.at(still("solution:1"), 0, 0, -0.015, 0.5), LIGHT.solution)  # the frame
    lifted_base = (1, 2, 0.843, 0.5)
    assert not near(board.at(still("step:9"), *lifted_base), board.at(still("start"), *lifted_base))
    assert near(board.at(still("step:10"), *lifted_base), board.at(still("start"), *lifted_base))
    assert near(board.at(still("start"), 3, 0), LIGHT.dark_square)  # a1


@pytest.mark.parametrize(
    ("clip", "at"),
    [
        ({}, "solution:1"),
        ({"start": "solution:2"}, "solution:2"),
        ({"until": "attempt:20"}, "attempt:20"),
    ],
)
def test_a_still_shows_the_first_solution_of_its_clip_or_else_the_end(clip, at):
    assert np.array_equal(qr.still(qr.search(6), **clip), qr.still(qr.search(6), at=at))


def test_snapshots_of_a_search_that_is_too_long_are_refused_at_once(cli):
    assert "The whole search for n=26" in cli("snapshots -n 26", code=2).stderr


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
    blue = [near(page, LIGHT.solution).sum() for page in painted_pages("s.pdf")]
    assert np.array(blue) / blue[0] * 20 == pytest.approx([20, 20, 5], abs=0.1)


def test_too_many_for_one_picture_is_refused_before_drawing(cli):
    assert "--sheet s.pdf" in cli("snapshots -n 9 --sheet s.png", code=2).stderr
    assert not list(Path().iterdir())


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
    assert len(painted_pages("c.pdf")) == 1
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


def test_chess_queens_draw_in_a_title_and_other_missing_glyphs_warn():
    def ink(title):
        pixels = pixels_of(qr.still(qr.search(4), at="start", title=title))
        return (pixels[: BoardReader(pixels, 4).top] < 128).all(axis=2).sum()

    with warnings.catch_warnings(action="error"):
        black, white, both, neither = map(ink, ["♛ 8", "♕ 8", "8♛♕8", "8"])
    with pytest.warns(qr.QueensWarning, match="🦄") as caught:
        box = ink("🦄 8")
        ink("♛🦄")
    assert "♛" not in str(caught[-1].message)
    assert both > black > white > neither
    assert box not in (black, white)


@pytest.mark.parametrize("name", THEMES)
@pytest.mark.parametrize("col", [0, 1])
def test_the_lifted_queen_has_a_contrast_of_three(name, col):
    theme, trace = THEMES[name], qr.Trace.from_events(4, [("place", 1, col), ("lift", 1, col)])
    board = BoardReader(pixels_of(qr.still(trace, at="start")), 4)
    pixels = pixels_of(qr.still(trace, at="step:2", theme=name))
    square = board.patch(pixels, 1, col, 0.03)
    queen, ground = square[:, : square.shape[1] // 2], square[0, 0]  # her badge is to the right
    assert near(ground, theme.light_square if col else theme.dark_square)
    ratios = luminance(queen) / luminance(ground)
    ratios = np.maximum(ratios, 1 / ratios)
    assert (ratios >= 3).sum() > 0.4 * (ratios > 1.2).sum() > 0


def test_a_png_sequence_is_numbered_as_the_printed_line_says(cli):
    output = cli("render frames/ -n 4 --from step:20 --until solution:1 --size 480x600").stdout
    assert "{frames/frame-}{00}{11}" in output
    files = sorted(Path("frames").iterdir())
    assert [file.name for file in files] == [f"frame-{index:02}.png" for index in range(12)]
    assert np.array_equal(pixels_of(files[0]), qr.still(qr.search(4), at="step:20", size="480x600"))
    cli("render frames -n 1 --size 480x600")  # an existing folder needs no slash
    assert not files[0].exists()


@pytest.mark.parametrize(("command", "mode"), [("snapshots", "P"), ("render", "RGB")])
def test_a_png_has_a_palette_only_where_that_cannot_be_seen(cli, monkeypatch, command, mode):
    clip = "--until step:3 -n 4" if command == "render" else "--until solution:2"
    cli(f"{command} flat/ {clip}")
    monkeypatch.setattr("queens_render.writers.images.indexed", lambda image: image)
    cli(f"{command} full/ {clip}")
    flat, full = (Image.open(max(Path(each).iterdir())) for each in ("flat", "full"))
    errors = np.abs(np.asarray(flat.convert("RGB"), int) - np.asarray(full)).max(axis=2)
    assert (flat.mode, full.mode) == (mode, "RGB")
    assert errors.max() <= 4
    assert np.count_nonzero(errors) < errors.size / 1000
