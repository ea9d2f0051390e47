"""The promise to programs and stored files. Never record these answers again."""

import json
from pathlib import Path

import pytest

import queens_render as qr
from tests import released

DATA = Path(__file__).parent / "data"
ANSWERS = json.loads((DATA / "released.json").read_text("utf-8"))
STYLE = {"size": "720p", "panels": ["caption"], "theme": "dark", "notation": "one", "lang": "cs"}
STYLE |= {"title": "T", "font": None, "show_attacks": True, "skip_column_conflicts": True}
STYLE |= {"start": "start", "until": "end"}


@pytest.mark.parametrize("surface", [released.names, released.options])
def test_nothing_public_is_gone(surface):
    now = surface()
    for name, members in ANSWERS[surface.__name__].items():
        assert [member for member in now[name] if member in members] == members


@pytest.mark.parametrize("result", [released.printed, released.stored, released.counts])
def test_results_are_those_of_the_release(result):
    assert result() == ANSWERS[result.__name__]


def test_every_released_keyword_is_taken():
    trace, pace = qr.search(1), {"speed": 3, "duration": None, "hold": 1, "fps": 24, "loop": False}
    budget = {"max_size": None, "max_frames": None, "dry_run": True}
    result = qr.render(trace, "a.gif", "a.mp4", **STYLE, **pace, **budget)
    assert (result.path, result.files[1].frames, result.files[1].bytes) == (
        Path("a.gif"),
        112,
        None,
    )
    assert qr.still(trace, "a.png", at="end", **STYLE).size == (1280, 720)
    assert len(qr.snapshots(trace, "s", unique=True, sheet="s.pdf", **STYLE).files) == 2


def test_a_released_theme_file_opens_whole():
    colours = {
        colour for _, colour in qr.still(qr.search(4), theme=DATA / "theme.toml").getcolors(9999)
    }
    assert colours >= {(0, 43, 54), (7, 54, 66), (20, 70, 84), (120, 190, 255)}
