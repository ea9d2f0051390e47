"""Each panel against the oracle, read back from decoded files."""

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests.building import SINGLE, panel_of
from tests.decoding import crop, near, pixels_of, small_boards
from tests.scenes.search.checks import filmed


def test_the_code_lights_one_line_for_each_kind_of_step():
    code, film = filmed("code", 4)
    lit = {}
    for step, pixels in film:
        rows = np.flatnonzero(near(crop(pixels, code.box), LIGHT.highlight).mean(axis=1) > 0.3)
        assert 0 < np.ptp(rows) < code.box.height / 5
        lit.setdefault(step.kind, set()).add(rows[0])
    assert all(len(lines) == 1 for lines in lit.values())
    assert sorted(lit, key=lambda kind: min(lit[kind])) == ["solution", "reject", "place", "lift"]


def test_the_arrays_agree_with_the_trace():
    arrays, film = filmed("arrays", 4)
    fills = {
        "1": LIGHT.safe,
        "blocks": LIGHT.rejected,
        "cleared": LIGHT.highlight,
        "0": LIGHT.background,
    }

    def indices(square):
        return square[1], square[0] + square[1], square[0] - square[1] + 3

    for step, pixels in film:
        for which, array in enumerate(arrays.arrays):
            set_cells = {indices(queen)[which] for queen in step.queens}
            for index, box in enumerate(array.cells):
                touched = step.square is not None and indices(step.square)[which] == index
                state = "1" if index in set_cells else "0"
                if touched:
                    state = {("reject", "1"): "blocks", ("lift", "0"): "cleared"}.get(
                        (step.kind, state), state
                    )
                cell = crop(pixels, box)
                assert near(cell[box.height // 2, box.width // 6], fills[state])
                assert near(cell[1, box.width // 2], LIGHT.text) == touched


@pytest.mark.parametrize(("n", "found", "shown"), [(6, 3, 3), (8, 92, 92), (9, 200, None)])
def test_the_solutions_panel_collects_them(n, found, shown):
    style = {"panels": "solutions", "size": "720p", "until": "end"}
    qr.still(qr.search(n), "a.png", at=f"solution:{found}", **style)
    slots = panel_of("solutions", qr.search(n), SINGLE, **style).slots
    boards, everyone = small_boards(pixels_of("a.png"), slots, n), list(qr.search(n).solutions())
    assert len(boards) == shown if shown else 10 < len(boards) < found
    assert boards == [columns for columns in everyone[:found] if columns in boards]


def test_the_arrays_close_as_they_open():
    ends = (qr.still(qr.search(4), at=at, panels="arrays") for at in ("start", "end"))
    box = panel_of("arrays", qr.search(4), SINGLE, panels="arrays").box
    assert np.array_equal(*(crop(pixels_of(end), box) for end in ends))
