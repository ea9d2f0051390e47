"""The domains, read back from decoded frames and counted again by the oracle."""

from functools import cache
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import queens_render as qr
from queens_render.draw.parts import parts_of
from queens_render.draw.style import LIGHT
from queens_render.errors import InputError
from queens_render.film.scene import Shot
from queens_render.scenes.steps.view import SearchView
from tests import oracle
from tests.building import SINGLE, panel_of, position_scene
from tests.decoding import crop, gif_frames, near, pixels_of

LOOK = {"panels": "domains", "notation": "one", "size": "960x540"}
SIGNS = "12345678{}"


def normalised(ink):
    image = Image.fromarray(ink.astype(np.uint8) * 255)
    return np.asarray(image.crop(image.getbbox()).resize((12, 18), Image.Resampling.BOX), float)


@cache
def templates():
    path = files("fontpkg_jetbrains_mono") / "files/JetBrainsMono[wght].ttf"
    font = ImageFont.truetype(str(path), 60)
    font.set_variation_by_axes([500])
    images = [Image.new("L", (80, 90)) for _ in SIGNS]
    for image, sign in zip(images, SIGNS, strict=True):
        ImageDraw.Draw(image).text((10, 5), sign, 255, font)
    return np.array([normalised(np.asarray(image) > 127) for image in images])


def read_line(pixels, width):
    """The column of a line's queen, or else the columns that are left and those struck out."""
    left, struck = [], []
    for index in (5, *range(6, 30, 3)):  # after "Q1 = ", or each place after "Q1 ∈ {"
        cell = pixels[:, width // 2 + index * width :][:, :width]
        grey, red = near(cell, LIGHT.muted, 30), near(cell, LIGHT.rejected, 60)
        plain = near(cell, LIGHT.text, 70) | near(cell, LIGHT.safe, 60)
        is_struck = index > 5 and grey.sum() > width and red.sum() > width
        ink = grey if is_struck else plain if plain.sum() > width else red
        if index > 5:
            ink = ink & (ink.mean(axis=1) < 0.95)[:, None]  # less any underline
        if ink.any(axis=1).sum() < 0.8 * width:
            break
        if is_struck or plain.sum() > width or index == 5:
            sign = SIGNS[np.abs(templates() - normalised(ink)).sum(axis=(1, 2)).argmin()]
            if index == 5 and sign.isdigit():
                return int(sign) - 1
            if sign.isdigit():
                (struck if is_struck else left).append(int(sign) - 1)
    return left, struck


def open_squares(n, queens, is_consistent):
    rows = set(range(n)) - {row for row, _ in queens}
    squares = {square for row in rows for square in oracle.free_squares(n, row, queens)}
    while is_consistent and queens:
        kept = {
            a
            for a in squares
            if rows - {a[0]} <= {b[0] for b in squares if not oracle.attacks(a, b)}
        }
        if kept == squares:
            break
        squares = kept
    return squares


def counted(n, queens, is_consistent=False):
    left = open_squares(n, queens, is_consistent)
    struck = open_squares(n, queens[:-1], is_consistent) - left
    lines = [
        tuple([col for col in range(n) if (row, col) in squares] for squares in (left, struck))
        for row in range(n)
    ]
    return [dict(queens).get(row, line) for row, line in enumerate(lines)]


@pytest.mark.parametrize(
    ("n", "method"), [(4, "backtracking"), (6, "fewest-first"), (6, "arc-consistency")]
)
def test_the_domains_agree_with_an_independent_count(n, method):
    trace = qr.search(n, method=method)
    options = {**LOOK, "until": "step:16"}
    qr.render(trace, "a.gif", speed=10, hold=0, **options)
    panel = panel_of("domains", trace, **options)
    _opening, *frames = (pixels for pixels, _ in gif_frames("a.gif"))
    assert len(frames) == 16
    queens = []
    for (kind, *square), pixels in zip(trace, frames, strict=False):
        square = tuple(square)
        if kind == "place":
            queens.append(square)
        if kind == "lift":
            queens.remove(square)
        supposed = list(oracle.free([square], queens)) if kind == "reject" else []
        seen = [read_line(crop(pixels, box), panel._character) for box in panel.rows]
        if supposed and method == "arc-consistency":  # it stops at the first row that it empties
            before = counted(n, queens, is_consistent=True)
            emptied = [([], line[0]) for line in before if isinstance(line, tuple)]
            assert any(line in emptied for line in seen)
        else:
            assert seen == counted(n, queens + supposed, method == "arc-consistency")
        lit = [near(crop(pixels, box), LIGHT.highlight).mean() > 0.3 for box in panel.rows]
        assert lit == [row == square[0] for row in range(n)]


def test_the_panel_follows_propagation_one_removal_at_a_time():
    panel = panel_of("domains", qr.search(4, method="arc-consistency"), **LOOK)
    first, second, last = (panel.describe(Shot(SearchView(1, removals=k))) for k in (0, 1, None))
    assert "Suppose that Q1 is 1. Q2 has 3 and 4 left. Struck out of Q2: 1 and 2." in first
    assert "Q2 has 4 left. Struck out of Q2: 1, 2 and 3." in second
    assert "Q2 has no value left." in last


def test_a_backtrack_brings_values_back():
    panel = panel_of("domains", qr.search(4), **LOOK)
    step = [each.kind for each in oracle.steps(4)].index("lift") + 1
    said = panel.describe(Shot(SearchView(step)))
    assert "Q3 has 2 and 4 left. Struck out of Q3: 1 and 3. Back again in Q3: 2 and 4." in said


def test_a_large_board_lists_the_rows_around_the_one_being_filled():
    trace = qr.search(26, method="fewest-first")
    panel = panel_of(
        "domains", trace, SINGLE, **LOOK | {"panels": "domains,tree", "until": "step:12"}
    )
    shot = Shot(SearchView(12))
    assert 8 <= len(panel.rows) < 26
    assert f"domain {panel.clip.at(12).square.row + 1}" in parts_of(panel.tiles(shot))


def test_a_local_search_has_no_domains():
    with pytest.raises(InputError, match="narrows no domains"):
        qr.still(qr.search(4, method="min-conflicts"), panels="domains")


def test_a_position_lists_its_domains_and_arrays():
    look = LOOK | {"panels": "domains,arrays"}
    pixels = pixels_of(qr.position("a4", n=4, **look))
    scene = position_scene("a4", queens=4, **look)
    domains, arrays = (panel._card for panel in scene.stage.panels()[-2:])
    seen = [read_line(crop(pixels, box), domains._character) for box in domains.rows]
    assert seen == [0, ([2, 3], []), ([1, 3], []), ([1, 2], [])]
    filled = [
        [near(crop(pixels, box), LIGHT.safe).mean() > 0.4 for box in array.cells].index(True)
        for array in arrays.arrays
    ]
    assert filled == [0, 0, 3]
    assert "Q2" not in scene.camera().contents(scene.question).description


def test_by_column_each_column_of_a_position_is_a_variable():
    scene = position_scene("a3", queens=4, by_column=True, **LOOK)
    said = scene.camera().contents(scene.shots[0]).description
    assert "Q1 is 2. Q2 has 4 left. Q3 has 1 and 3 left." in said
