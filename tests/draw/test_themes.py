"""Themes, and the fonts of a title."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import DARK, LIGHT, THEMES
from queens_render.film.scene import Canvas
from tests.building import scene_for
from tests.decoding import BoardReader, gif_frames, near, pixels_of


def contrast(one, other):
    levels = np.array([one, other]) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    dark, light = sorted(linear @ (0.2126, 0.7152, 0.0722))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast(theme):
    inks = (theme.text, theme.muted, theme.solution, theme.safe, theme.rejected)
    assert min(contrast(i, g) for i in inks for g in (theme.background, theme.card)) >= 4.5
    assert contrast(theme.text, theme.highlight) >= 4.5
    queens = (theme.safe, theme.rejected, theme.solution, theme.given)
    assert min(contrast(q, s) for q in queens for s in (theme.light_square, theme.dark_square)) >= 3


def test_print_is_grey_and_its_rejected_queen_is_hollow_in_pure_black_and_white():
    pixels = pixels_of(qr.still(qr.search(4), at="attempt:34", theme="print", panels="tree,code"))
    assert (pixels.max(axis=2) == pixels.min(axis=2)).all()
    still = pixels_of(qr.still(qr.search(4), at="attempt:34", theme="print", panels="none"))
    board = BoardReader(still[:700], 4, THEMES["print"])
    assert board.at(still, 1, 0, 0.58, 0.4)[0] < 128 < board.at(still, 2, 1, 0.58, 0.4)[0]


@pytest.mark.parametrize(
    "text",
    [
        'base = "dark"\nbackground = "#002b36"\ndark_square = "#073642"\n',
        '\ufeff\r\nBase = " Dark "\r\n\r\nBACKGROUND = "002B36" # ours\r\n'
        'dark-square = "rgb(7,54,66)"\r\n',
    ],
)
def test_a_theme_file_reaches_the_gif_exactly(text):
    Path("My Theme.TOML").write_bytes(text.encode())
    qr.render(qr.search(1), "a.gif", theme="My Theme.TOML")
    pixels = list(gif_frames("a.gif"))[1][0]
    assert tuple(pixels[0, 0]) == (0, 43, 54)
    assert near(pixels, (7, 54, 66), 0).mean() > 0.1
    assert near(pixels, DARK.safe, 0).mean() > 0.1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (b'backgroud = "white"', "Did you mean 'background'"),
        (b'safe = "gren"', "Did you mean 'green'"),
        (b'safe = "#12345"', "safe = '#12345'"),
        (b'safe = "rgb(300,0,0)"', "not an opaque colour"),
        (b'safe = "#11223344"', "not an opaque colour"),
        (b"safe = 12", "safe = 12"),
        (b"safe = #123456", "line 1"),
        (b'[colours]\nsafe = "green"', "[colours]"),
        (b'base = "sepia"', "light, dark, print"),
        ('safe = "žlutá"'.encode("cp1250"), "UTF-8"),
        pytest.param(b"a = " + b"[" * 9000, "not valid TOML", id="nested"),
    ],
)
def test_a_bad_theme_file_is_named(cli, text, named):
    Path("t.toml").write_bytes(text)
    assert named in cli("still --theme t.toml", code=2).stderr


def test_a_faint_theme_gets_a_warning(cli):
    Path("t.toml").write_text('text = "#eeeeee"')
    assert "text on background" in cli("still -n 1 --theme t.toml").stderr


def title_band(title, **style):
    return pixels_of(qr.still(qr.search(1), title=title, **style))[:65]


@pytest.mark.parametrize(("one", "other"), ["řů", "жф", "皇后"])
def test_titles_are_drawn_with_real_letters(one, other):
    assert near(title_band(one), LIGHT.text).any()
    assert not np.array_equal(title_band(one), title_band(other))


def test_a_decomposed_accent_is_drawn_as_the_letter():
    assert np.array_equal(title_band("r\u030c"), title_band("ř"))


def test_a_character_that_no_font_has_is_named(cli):
    assert "U+1F984" in cli("still -n 1 --title", "Queens \U0001f984").stderr


def test_a_users_font_comes_first_and_ours_fill_its_gaps():
    mono = files("fontpkg_jetbrains_mono") / "files/JetBrainsMono[wght].ttf"
    assert not np.array_equal(title_band("Queens", font=mono), title_band("Queens"))
    assert np.array_equal(title_band("皇后", font=mono), title_band("皇后"))


@pytest.mark.parametrize("theme", THEMES)
def test_a_gif_is_as_drawn_in_any_theme(theme):
    look = {"theme": theme, "panels": "caption,tree,code,arrays", "size": "720p"}
    look |= {"speed": 1, "start": "step:9", "until": "step:9"}
    qr.render(qr.search(4), "a.gif", **look)
    _, scene = scene_for(qr.search(4), **look)
    drawn = pixels_of(Canvas().apply(scene.camera().patches(next(iter(scene.shots)))))
    error = np.abs(next(gif_frames("a.gif"))[0].astype(int) - drawn)
    assert error.mean() < 0.15
    assert error.max() < 40
