"""The diagonals, read back from pixels and held to the oracle."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.parts import parts_of
from queens_render.draw.sprites import Box
from queens_render.draw.style import LIGHT
from queens_render.film.scene import Canvas
from queens_render.scenes.diagonals import glow
from queens_render.scenes.search.code import listing_of
from tests import oracle, students
from tests.building import SINGLE, panel_of, scene_for, scene_named, step_shot, video
from tests.decoding import crop, near, pixels_of, read_numbers


def scene_of(trace, profile=SINGLE, **options):
    return scene_named("diagonals", trace, profile, **options)


def layout_of(scene):
    """The places of the two tables and of the three arrays."""
    layout = scene.stage.panels()[-1].layout
    return layout.tables, layout.strips


def painted(scene, shot):
    return pixels_of(Canvas().apply(scene.camera().patches(shot)))


def indices(n, square, origin=0):
    row, col = (each + origin for each in square)
    return col, row + col, row - col + n - 1 + origin


def squares_of(board, n):
    side = board.width // n
    return {
        (row, col): Box(board.x + col * side, board.y + row * side, side, side)
        for row, col in product(range(n), repeat=2)
    }


def ink_of(patch):
    ink = near(patch, LIGHT.text, 45) | near(patch, LIGHT.muted, 30)
    rows, cols = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]


def letter(pixels, cell):
    """A T has its stem in the middle, and an F at the left."""
    ink = ink_of(crop(pixels, cell.inset(8, 8)))
    return "F" if ink[-2, :2].any() else "T"


def queens_on(pixels, squares):
    inks = {"green": LIGHT.safe, "red": LIGHT.rejected, "blue": LIGHT.solution}
    return {
        square: name
        for (square, box), (name, ink) in product(squares.items(), inks.items())
        if near(crop(pixels, box)[::3, ::3], ink).mean() > 0.05
    }


def is_lit(pixels, box):
    return near(crop(pixels, box)[::3, ::3], glow(LIGHT)).mean() > 0.3


@cache
def steps(n):
    return oracle.steps(n)


@pytest.mark.parametrize(("n", "notation", "origin"), [(4, "one", 1), (7, None, 0)])
def test_every_square_shows_its_index(n, notation, origin):
    scene = scene_of(qr.search(n), at="step:1", notation=notation)
    pixels = painted(scene, scene.shots[0])
    for which, table in enumerate(layout_of(scene)[0], 1):
        for square, box in squares_of(table.board, n).items():
            ink = ink_of(crop(pixels, box))
            assert read_numbers(ink) == [indices(n, square, origin)[which]]


@pytest.mark.parametrize("number", [2, 3, 4, 5, 6, 9, 44, 47])
def test_queens_values_and_lights_agree_with_the_oracle(number):
    n = 4
    step = steps(n)[number - 1]
    scene = scene_of(qr.search(n), at=f"step:{number}", size="720p")
    pixels = painted(scene, scene.shots[0])
    tables, strips = layout_of(scene)
    causes = [step.square] if step.square else []
    if step.kind == "reject":
        causes = [queen for queen in step.queens if oracle.attacks(queen, step.square)]
    for which, strip in enumerate(strips):
        held = {indices(n, queen)[which] for queen in step.queens}
        letters = [letter(pixels, cell) for cell in strip.cells]
        assert letters == ["FT"[index in held] for index in range(len(letters))]
        lit = {index for index, cell in enumerate(strip.cells) if is_lit(pixels, cell)}
        assert len(lit) == bool(causes)
        assert lit <= {indices(n, queen)[which] for queen in causes}
        blocks = step.kind == "reject" and indices(n, step.square)[which] in held
        assert near(crop(pixels, strip.verdict), LIGHT.rejected, 30).any() == blocks
        assert not blocks or lit == {indices(n, step.square)[which]}
        if which:
            squares = squares_of(tables[which - 1].board, n)
            assert queens_on(pixels, squares) == step.colours
            for square, box in squares.items():
                assert is_lit(pixels, box) == (indices(n, square)[which] in lit)


@pytest.mark.parametrize("number", [4, 6])
def test_a_question_gives_nothing_away(number):
    step = steps(4)[number - 1]
    scene = scene_of(qr.search(4), video(30), at=f"step:{number}", size="720p")
    pixels = painted(scene, scene.question)
    tables, strips = layout_of(scene)
    standing = set(step.queens) - {step.square}
    assert not (near(pixels, LIGHT.rejected) | near(pixels, glow(LIGHT))).any()
    assert queens_on(pixels, squares_of(tables[0].board, 4)) == dict.fromkeys(standing, "green")
    for strip in strips:
        assert [letter(pixels, cell) for cell in strip.cells].count("T") == len(standing)
        assert near(crop(pixels, strip.verdict), LIGHT.background).all()
    assert not scene.stage.caption(scene.question).text


@pytest.mark.parametrize(
    ("search", "options", "said"),
    [
        ({}, {}, "(1, 1) shares down[3] with (0, 0)"),
        ({}, {"at": "step:6", "notation": "one"}, "(3, 2) shares up[5] with (2, 3)"),
        ({}, {"at": "step:4", "notation": "chess"}, "c3 sets cols[c], up[a1] and down[b4] to T"),
        ({}, {"at": "backtrack:1"}, "(1, 2) sets cols[2], up[3] and down[2] to F"),
        ({}, {"at": "start"}, "Each diagonal has one cell"),
        ({"method": "forward-checking"}, {"at": "step:2"}, "would leave no free square"),
        ({"method": "forward-checking"}, {}, "The queen on (1, 3) sets"),
    ],
)
def test_the_caption_is_true(search, options, said):
    assert said in scene_of(qr.search(4, **search), **options).shots[0].caption.text


def test_a_solver_that_fills_columns_has_rows():
    students.write(students.recursive(4, by_columns=True))
    assert "shares rows[0]" in scene_of(qr.load("t.jsonl"), at="step:2").shots[0].caption.text


@pytest.mark.parametrize(
    ("at", "columns", "colours"),
    [
        (None, (0, 1, 2, 3), ["red"] * 4),
        ("step:4", (0, 2, 3, 1), ["green", "red", "red", "green"]),
        ("solution:1", (1, 3, 0, 2), ["blue"] * 4),
    ],
)
def test_a_solver_that_sets_boards_is_drawn(cli, at, columns, colours):
    students.write(students.permuting(4), version=2)
    cli("figure diagonals a.png --trace t.jsonl --size 720p" + (f" --at {at}" if at else ""))
    pixels = pixels_of(Image.open("a.png"))
    tables, strips = layout_of(scene_of(qr.load("t.jsonl"), at=at, size="720p"))
    queens = dict(zip(enumerate(columns), colours, strict=True))
    for table in tables:
        assert queens_on(pixels, squares_of(table.board, 4)) == queens
    for which, strip in enumerate(strips):
        letters = [letter(pixels, cell) for cell in strip.cells]
        true = {index for index, value in enumerate(letters) if value == "T"}
        assert true == {indices(4, queen)[which] for queen in queens}


def test_pointers_find_a_line_with_its_cell():
    scene = scene_of(qr.search(4), video(30), at="step:6", notation="one", size="640x360")
    parts = parts_of(scene.camera().tiles(scene.question))
    tables, (cols, up, down) = layout_of(scene)
    left, right = (squares_of(table.board, 4) for table in tables)
    rising = {*(left[row, 3 - row] for row in range(4)), up.cells[3]}
    falling = {*(right[row, row + 1] for row in range(3)), down.cells[2]}
    assert set(parts["up c3"]) == rising
    assert set(parts["down c3"]) == falling
    assert set(parts["diagonals c3"]) == rising | falling
    assert parts["queen"] == parts["b2"] == [left[2, 1], right[2, 1]]
    assert parts["column 3"][2:] == parts["file c"][2:] == [cols.cells[2]]
    assert parts["board"] == [table.board for table in tables]
    assert parts["arrays"] == [parts[f"item {number}"][0] for number in (3, 4, 5)]


def test_a_size_that_cannot_be_read_is_refused_with_one_that_can(cli):
    error = cli("figure diagonals -n 20 --size 720p", code=2).stderr
    size = re.search(r"room with --size (\d+x\d+)", error)[1]
    assert scene_of(qr.search(20), size=size).stage.size == scene_of(qr.search(20)).stage.size


def test_the_arrays_panel_has_the_same_names_values_and_parts():
    style = {"panels": "arrays", "notation": "one", "size": "1080p"}
    pixels = pixels_of(qr.still(qr.search(4), at="start", **style))
    panel = panel_of("arrays", qr.search(4), SINGLE, **style)
    cols, up, down = panel.arrays
    assert [array.name for array in panel.arrays] == ["cols", "up", "down"]
    assert {letter(pixels, cell) for cell in up.cells} == {"F"}
    parts = parts_of(panel.tiles(step_shot(panel.clip, 0)))
    found = [parts[name] for name in ("column 3", "up c3", "down c3")]
    assert found == [[cols.cells[2]], [up.cells[3]], [down.cells[2]]]


@pytest.mark.parametrize(
    ("panels", "uses_arrays"), [("code,arrays", True), ("caption,tree,code,stack,arrays", False)]
)
def test_a_listing_uses_the_arrays_unless_only_a_shorter_one_fits(panels, uses_arrays):
    clip, scene = scene_for(qr.search(4), SINGLE, [], panels=panels, code="python", size="720p")
    lines = listing_of(scene.stage.layout.style, clip).lines
    assert any("cols[col]" in text for _, text in lines) == uses_arrays
