"""Pictures with little room: advice on size works, and text is legible or left out."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import queens_render as qr
from queens_render.cli.commands import app
from queens_render.draw import text
from queens_render.draw.sprites import Box
from tests.lesson.lectures import scene, script

COMMANDS = [
    "render a.gif -n 5 --duration 5 --panels code,stack --dry-run",
    "still a.png -n 6",
    "race a.gif -n 5 --duration 5 --dry-run",
    "position a1,a2 a.png -n 26 --title " + "Long" * 20,
    "figure diagonals a.png -n 12",
    "figure poster a.png -n 7",
    "figure tree a.png -n 4",
    "lecture a.mp4 --script s.toml --dry-run",
    "lecture a.mp4 --script s.toml --logo logo.png --dry-run",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_advice_on_size_names_a_size_that_works(command):
    Image.new("RGB", (40, 40)).save("logo.png")
    code = scene("search", until="step:1", panels=["code", "stack"])
    script(code, scene("diagonals", queens=18, at="step:2"))  # the later scene needs more room

    def run(size):
        return CliRunner().invoke(app, [*command.split(), "--size", size])

    chance = random.Random(command)
    sizes = ["160x160", *(f"{chance.randrange(160, 900, 2)}x{side}" for side in (200, 480))]
    advised = set()
    for result in map(run, sizes):
        if result.exit_code or "room" in result.stderr:
            (size,) = re.findall(r"--size (\d+x\d+)", result.stderr)
            advised.add(size)
    assert advised
    for result in map(run, advised):
        assert (result.exit_code, "room" in result.stderr) == (0, False), result.stderr


@pytest.mark.parametrize(("size", "lang"), [("1080x1080", "cs"), ("2160x2160", "en")])
def test_the_lesson_fits_a_square(size, lang):
    result = qr.lecture("a.mp4", size=size, lang=lang, queens=4, dry_run=True)
    assert size in str(result)


@pytest.mark.parametrize(
    "command",
    [
        "race a.gif -n 6 --duration 5",
        "render a.gif --method hill-climbing -n 26 --until step:2 --speed 1",
    ],
)
def test_no_text_is_painted_too_small_to_read(cli, monkeypatch, command):
    sizes = set()
    word = text._word
    monkeypatch.setattr(text, "_word", lambda *key: sizes.add(key[1]) or word(*key))
    cli(f"{command} --size 320x240")
    assert Path("a.gif").exists()
    assert min(sizes) >= 7


def test_a_line_that_would_shrink_to_a_smear_is_left_out():
    def has_ink(width):
        image = Image.new("L", (100, 20))
        text.Pen().label("Backtracks", Box(0, 0, width, 20), 12, 255).draw(image, 0, 0)
        return np.asarray(image).any()

    assert (has_ink(50), has_ink(25)) == (True, False)
