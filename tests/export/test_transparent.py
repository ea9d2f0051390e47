"""`--transparent`: over any colour, the picture is the one that would be drawn on that colour."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import LIGHT, Style
from tests.decoding import BoardReader, pixels_of

SIZE = {"size": "640x420"}
PICTURES = {
    "still": lambda **style: qr.still(qr.search(4), panels="counters,caption,tree", **style),
    "code": lambda **style: qr.still(qr.search(4, method="fewest-first"), code="java", **style),
    "position": lambda **style: qr.position("a8 c7 e6 b5 d4", **style),
    "tree": lambda **style: qr.figure(qr.search(4), "tree", **style),
    "symmetry": lambda **style: qr.figure(qr.search(4), "symmetry", **style),
    "poster": lambda **style: qr.figure(qr.search(5), "poster", **style),
}


def over(colour, image):
    return pixels_of(Image.alpha_composite(Image.new("RGBA", image.size, colour), image))


@pytest.mark.parametrize(("theme", "slide"), [("dark", (20, 30, 70)), ("light", (250, 235, 200))])
@pytest.mark.parametrize("name", PICTURES)
def test_there_is_no_fringe_on_a_slide(monkeypatch, name, theme, slide):
    clear = PICTURES[name](transparent=True, theme=theme, **SIZE)
    assert clear.getpixel((0, 0))[3] == 0
    assert clear.getextrema()[3] == (0, 255)
    monkeypatch.setattr(Style, "ground", property(lambda _: slide, lambda *_: None))
    drawn = pixels_of(PICTURES[name](theme=theme, **SIZE))
    assert np.abs(over(slide, clear).astype(int) - drawn).max() <= 3


def test_a_viewer_that_scales_colour_and_alpha_apart_shows_no_dark_rim():
    qr.still(qr.search(4), "a.png", at="start", panels="none", transparent=True, **SIZE)
    with Image.open("a.png") as clear:
        bands = [band.resize((427, 280), Image.Resampling.BILINEAR) for band in clear.split()]
    scaled = over("white", Image.merge("RGBA", bands))
    board = BoardReader(scaled, 4)
    top_edge = scaled[board.top - 3 : board.top + 3, board.left + 5 : board.left + 100]
    assert (top_edge.min(axis=(0, 1)) >= np.array(LIGHT.dark_square) - 2).all()


@pytest.mark.parametrize(
    "line",
    [
        "still out/a.png -n 4",
        "still out/a.webp -n 4",
        "position 2413 out/a.png",
        "snapshots out -n 4",
        "render out/ -n 1",
        "race out/ -n 1",
        "figure tree out/a.webp -n 4",
    ],
)
def test_files_have_an_alpha_channel(cli, line):
    cli(f"{line} --transparent --size 640x420")
    files = list(Path("out").iterdir())
    assert files
    for file in files:
        with Image.open(file) as image:
            assert image.mode == "RGBA"
            assert image.getpixel((0, 0))[3] == 0
            assert image.getextrema()[3] == (0, 255)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("still", name) for name in ("a.jpg", "a.pdf")),
        *(("render", name) for name in ("a.gif", "a.mp4", "a.webm", "a.pptx", "a.srt")),
        ("render pages/", "a.gif"),
        ("race", "a.gif"),
        ("figure poster", "a.pdf"),
        ("figure symmetry", "a.gif"),
        ("snapshots --sheet", "a.pdf"),
    ],
)
def test_other_formats_refuse_it_by_name(cli, command, name):
    refusal = cli(f"{command} {name} -n 4 --transparent", code=2).stderr
    assert f"--transparent has no effect on {name}" in refusal
    assert not list(Path().iterdir())
