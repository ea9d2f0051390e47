"""`position --show-conflicts`: the numbers read back, against a count of every pair."""

import json
from itertools import combinations, product

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.errors import InputError
from tests import oracle
from tests.decoding import find_boards, lines_of, near, pixels_of, read_numbers

BY_ROWS = list(enumerate([4, 5, 6, 3, 4, 5, 6, 5]))
BY_COLUMNS = [(col, row) for row, col in BY_ROWS]
BOTH = list(enumerate(range(8)))


def counted(queens, axis):
    left = {}
    for square in set(product(range(8), repeat=2)) - set(queens):
        moved = [square if queen[axis] == square[axis] else queen for queen in queens]
        left[square] = sum(oracle.attacks(*pair) for pair in combinations(moved, 2))
    return left


def read(image, squares):
    """The number on each of those squares, and the squares where it is light on dark."""
    pixels = pixels_of(image)
    board = pixels[find_boards(pixels)[0][0]]
    side = len(board) // 8
    numbers, marked = {}, set()
    for row, col in squares:
        cell = board[row * side : (row + 1) * side, col * side : (col + 1) * side]
        middle = cell[side * 3 // 10 : side * 7 // 10, side // 5 : side * 4 // 5]
        ink = near(middle, LIGHT.text, 70)
        if ink.mean() > 0.5:
            marked.add((row, col))
            ink = near(middle, LIGHT.background, 70)
        (numbers[row, col],) = read_numbers(lines_of(ink)[0])
    return numbers, marked


@pytest.mark.parametrize(("queens", "axis"), [(BY_ROWS, 0), (BY_COLUMNS, 1)])
def test_the_picture_has_every_count_and_marks_the_best(queens, axis):
    left = counted(queens, axis)
    numbers, marked = read(qr.position(queens, show_conflicts=True), left)
    assert numbers == left
    assert marked == {square for square in left if left[square] == 12}
    assert len(marked) == 8


def test_a_question_has_the_numbers_but_no_marks():
    left = counted(BY_ROWS, 0)
    assert read(qr.position(BY_ROWS, show_conflicts=True, panels="none"), left) == (left, set())


@pytest.mark.parametrize(("queens", "axis", "line"), [(BOTH, 0, "rank"), (BY_COLUMNS, 1, "file")])
def test_json_has_the_numbers_and_says_what_they_mean(cli, queens, axis, line):
    options = ["a.png", "--size", "300x340", "--show-conflicts", "--format", "json"]
    printed = json.loads(cli("position", str(queens), *options).stdout)
    named = {f"{'abcdefgh'[c]}{8 - r}": left for (r, c), left in counted(queens, axis).items()}
    assert printed["conflicts"]["after_move"] == named
    assert printed["conflicts"]["along"] == ("rows", "columns")[axis]
    assert f"within her {line}" in printed["description"]


def test_a_board_that_is_not_full_is_refused():
    with pytest.raises(InputError, match=r"one queen in every row.*leave out"):
        qr.position("a8 c7", show_conflicts=True)
