"""Panels fit the picture, keep apart and stay legible, or the request is refused."""

import re
from functools import cache
from itertools import cycle

import pytest
from hypothesis import given, settings, strategies as st

import queens_render as qr
from queens_render.options import PANELS
from queens_render.scenes.local_search.stage import LocalSearchStage
from queens_render.scenes.search.stage import SearchStage
from tests.building import SIX_PANELS
from tests.scenes.search.checks import check_pictures

SHAPES = ["1920x1080", "1440x1080", "1080x1080", "1080x1920"]
TITLES = ["", "Osm dam: příliš žluťoučký kůň", "八皇后问题" * 12, "W" * 200]


@pytest.mark.parametrize(
    ("size", "lang"), [*zip(SHAPES, cycle(["cs"]), strict=False), (SHAPES[1], "zh")]
)  # Czech is the longest
@pytest.mark.parametrize("cards", ["", "tree", "code,arrays", "tree,solutions"])
def test_sensible_panels_fit_every_shape_with_text_of_24_px(size, lang, cards):
    style = {"size": size, "lang": lang, "panels": f"counters,caption,{cards}"}
    smallest = check_pictures(qr.search(6), **style)
    assert smallest[1] >= 24, smallest


@pytest.mark.parametrize(
    ("n", "until", "lang"),
    [
        (1, "end", "zh"),
        (8, "end", "cs"),
        (8, "end", "en"),
        (12, "solution:2", "zh"),
        (26, "step:3000", "cs"),
    ],
)
def test_every_panel_has_text_of_24_px_at_1080p(n, until, lang):
    for panels in [SIX_PANELS] if n <= 8 else ["counters,caption,tree,arrays", "code,solutions"]:
        style = {"panels": panels, "lang": lang, "notation": "one", "skip_column_conflicts": True}
        smallest = check_pictures(qr.search(n), until=until, title=TITLES[1], **style)
        assert smallest[1] >= 24, smallest


@cache
def picture(method, panels):
    image = qr.still(qr.search(4, method=method), size="720p", panels=panels, notation="one")
    return hash(image.tobytes())


@pytest.mark.parametrize("name", sorted({*PANELS, *SearchStage.cards, *LocalSearchStage.cards}))
def test_every_panel_can_be_asked_for_and_shows(name):
    method = "min-conflicts" if name == "conflicts" else "backtracking"
    assert picture(method, name) != picture(method, "none")
    assert check_pictures(qr.search(4, method=method), panels=name)[1] >= 24


@settings(max_examples=6)
@given(
    st.integers(1, 26),
    st.tuples(st.integers(160, 1100), st.integers(160, 900)),
    st.lists(
        st.sampled_from([name for name in PANELS if name != "conflicts"]), unique=True, max_size=4
    ),
    st.sampled_from(["en", "cs", "zh"]),
    st.sampled_from(["chess", "zero"]),
    st.sampled_from(TITLES),
)
def test_any_style_fits_or_is_refused_with_a_cure_that_works(
    n, size, panels, lang, notation, title
):
    style = {"size": size, "panels": panels, "lang": lang, "notation": notation, "title": title}
    style["until"] = "end" if n < 6 else "backtrack:2"
    try:
        check_pictures(qr.search(n), **style)
    except qr.QueensError as error:
        cures = re.findall(r'(size|panels)="([\w,]+)"', str(error))
        assert cures
        for option, value in cures:
            check_pictures(qr.search(n), **style | {option: value})


def test_default_panels_give_way_with_a_warning(cli):
    assert "no room for" in cli("still a.png --size 160x160").stderr


def test_a_side_panel_widens_the_default_size():
    assert qr.still(qr.search(4), panels="tree").size == (1280, 720)
