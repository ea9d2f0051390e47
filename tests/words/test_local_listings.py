"""The listings of the local searches: which line is lit, and which traces get one."""

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.errors import InputError
from queens_render.scenes.search.code import foreign
from tests.building import SINGLE, clip_for, panel_of
from tests.decoding import crop, near, pixels_of

HILL = "hill-climbing"
MIN = "min-conflicts"


def boards(method, *each):
    events = [{"event": "board", "cols": list(map(int, cols))} for cols in each]
    return qr.Trace.from_events(4, events, method=method)


@pytest.mark.parametrize(
    ("method", "settings", "at", "code", "text"),
    [
        (HILL, {}, "start", "pseudo", "start with"),
        (HILL, {}, "step:1", "python", "is_better"),
        (HILL, {}, "end", "java", "return null"),
        (MIN, {}, "step:1", "python", "board.move"),
        (MIN, {}, "end", "pseudo", "return the solution"),
        (MIN, {"max_steps": 1}, "end", "java", "outOfSteps"),
    ],
)
def test_the_lit_line_says_what_becomes_of_the_board(method, settings, at, code, text):
    trace = qr.search(8, method=method, **settings)
    style = {"code": code, "panels": "code", "size": "960x540"}
    pixels = pixels_of(qr.still(trace, at=at, **style))
    lines = panel_of("code", trace, SINGLE, **style).lines
    (lit,) = [t for _, t, box in lines if near(crop(pixels, box), LIGHT.highlight).mean() > 0.3]
    assert text in lit


@pytest.mark.parametrize(
    ("method", "settings"), [(HILL, {"sideways": 2, "restarts": 3}), (MIN, {})]
)
def test_a_saved_run_gets_its_listing(method, settings):
    for seed in range(4):
        qr.search(6, method=method, seed=seed, **settings).save(f"{seed}.jsonl")
        assert foreign(clip_for(qr.load(f"{seed}.jsonl"))) is None


@pytest.mark.parametrize(
    ("method", "each"),
    [
        (HILL, ["1300", "1301"]),  # not the best move
        (HILL, ["1300", "1300"]),  # no move
        (HILL, ["1300", "0000"]),  # a restart, though a move is better
        (MIN, ["1300", "1303"]),  # not the least attacked square
        (MIN, ["1300", "1200"]),  # a queen who is not attacked
    ],
)
def test_a_step_that_the_method_cannot_make_loses_the_listing(method, each):
    assert "makes other moves" in foreign(clip_for(boards(method, *each)))


@pytest.mark.parametrize("panel", ["stack", "arrays"])
def test_the_panels_of_a_recursion_object(panel):
    with pytest.raises(InputError, match="a local search"):
        qr.still(qr.search(4, method=HILL), at="start", panels=panel)
