"""Details that other programs, and other eyes, rely on."""

import re
import subprocess
import warnings
from fractions import Fraction

import imageio_ffmpeg
import numpy as np
import pytest
from pptx import Presentation

import queens_render as qr
from queens_render.draw.style import THEMES
from tests.decoding import BoardReader, near, pixels_of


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


def test_slides_have_titles_and_a_master_of_their_own_shape():
    qr.render(qr.search(4), "a.pptx", until="step:1", size="640x360")
    deck = Presentation("a.pptx")
    assert [slide.shapes.title.text for slide in deck.slides] == [
        "Place 4 queens so that none attacks another",
        "a4 is safe: place a queen",
    ]
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    for each in (deck.slide_master, *deck.slide_layouts):
        left = min(shape.left for shape in each.shapes)
        right = max(shape.left + shape.width for shape in each.shapes)
        assert left + right == pytest.approx(deck.slide_width, rel=0.01)
        assert max(shape.top + shape.height for shape in each.shapes) <= deck.slide_height


@pytest.mark.parametrize(("fps", "nominal"), [("23.976", 24), (29.97, 30), ("59.94", 60)])
def test_an_editors_rate_is_the_exact_one(fps, nominal):
    small = {"size": "160x160", "panels": "none"}
    file = qr.render(qr.search(1), "a.mp4", fps=fps, duration=1, **small).files[0]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", "a.mp4", "-vf", "showinfo", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, encoding="utf-8").stderr
    assert Fraction(re.search(r"frame_rate: (\d+/\d+)", log)[1]) == Fraction(1000 * nominal, 1001)
    assert (len(re.findall("pts_time", log)), file.seconds) == (nominal, pytest.approx(1.001))


def luminance(colours):
    levels = np.asarray(colours) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] + 0.05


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
