"""`position`: the verdict and the conflict counts against brute force, and read back."""

import json
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, strategies as st
from PIL import Image
from typer.testing import CliRunner

import queens_render as qr
from queens_render.cli.commands import app
from queens_render.draw.style import LIGHT
from queens_render.errors import InputError
from queens_render.puzzle.board import Axis, Square
from queens_render.timeline import verdict
from tests import oracle
from tests.decoding import BoardReader, find_boards, lines_of, near, pixels_of, read_numbers
from tests.watching import painted_text, subtitles

DOOMED = "a8 c7 e6 b5 d4"
SMALL = "a.png --size 300x340"
solutions = cache(oracle.brute_force)


@given(st.integers(1, 7), st.lists(st.integers(0, 48), max_size=9), st.booleans())
def test_verdicts_agree_with_brute_force(n, indices, keeps_peace):
    queens = []
    for square in (Square(*divmod(index % n**2, n)) for index in indices):
        if square not in queens and (oracle.peaceful([*queens, square]) or not keeps_peace):
            queens = sorted([*queens, square])
    found = verdict.verdict_of(n, queens, Axis.ROW)
    pairs = [pair for pair in combinations(queens, 2) if oracle.attacks(*pair)]
    assert sorted(found.attacks) == pairs
    assert found.completions == sum(all(s[r] == c for r, c in queens) for s in solutions(n))
    assert found.is_solution == (len(queens) == n and not pairs)
    lines = [[(k, i) for i in range(n)] for k in range(n)]
    lines += [[square[::-1] for square in line] for line in lines]
    starved = [
        line
        for line in lines
        if all(s not in queens and any(oracle.attacks(s, q) for q in queens) for s in line)
    ]
    if not pairs:
        assert [*found.starved.squares(n)] in starved if found.starved else not starved


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("15863724", "A solution"),
        ("a8 b7", "a8 and b7 attack each other"),
        ("a8", "completed in 4 ways"),
        (DOOMED, "Doomed: rank 3 has no free square"),
        ("a8 c7", "Doomed: every continuation fails, after 37 placements"),
    ],
)
def test_the_picture_and_the_words_say_the_same(cli, text, said):
    with painted_text() as painted:
        printed = cli("position", text, *SMALL.split()).stdout
    assert said in printed
    assert said in " ".join(painted)


def test_the_placements_of_a_doomed_search_are_counted():
    def placements(queens):
        free = oracle.free_squares(8, len(queens), queens)
        return sum(1 + placements([*queens, square]) for square in free)

    queens = [Square(0, 0), Square(1, 2)]
    assert verdict.verdict_of(8, queens, Axis.ROW).placements == placements(queens)


@pytest.mark.parametrize("text", [DOOMED, "a8 c7"])
def test_render_closes_with_the_same_reason(cli, text):
    qr.render(qr.search(8, given=text), "a.srt")
    assert subtitles("a.srt")[-1][2] in cli("position", text, *SMALL.split()).stdout


def test_json_from_a_pipe_and_the_default_target():
    line = ["position", "-", "--format", "json", "--size", "300x340"]
    printed = CliRunner().invoke(app, line, input="b7 a8\n").stdout
    wanted = {"n": 8, "queens": ["a8", "b7"], "attacks": [["a8", "b7"]], "completions": 0}
    told = "The 8 by 8 board has queens on a8 and b7. a8 and b7 attack each other."
    assert json.loads(printed) == wanted | {"description": told}
    with Image.open("output/position-8.png") as image:
        assert image.size == (300, 340)


def test_a_count_that_would_take_too_long_claims_nothing(cli, monkeypatch):
    monkeypatch.setattr(verdict, "_PATIENCE", 1_000)
    assert json.loads(cli(f"position a1 {SMALL} -n 20 --format json").stdout)["completions"] is None
    assert cli(f"position a1 {SMALL} -n 20").stdout == "No queen attacks another so far (20×20)\n"


def test_a_solution_is_blue_and_bare_it_gives_nothing_away():
    for panels, colour in {"caption": "blue", "none": "given"}.items():
        pixels = pixels_of(qr.position([1, 3, 0, 2], panels=panels))
        queens = BoardReader(pixels, 4).queens(pixels)
        assert queens == dict.fromkeys(enumerate([1, 3, 0, 2]), colour)
    with painted_text() as painted:
        pixels = pixels_of(qr.position("a8 b7", panels="none"))
    assert not near(pixels, LIGHT.rejected).any()
    assert set(painted) == set("abcdefgh12345678")


def test_attackers_are_red_with_a_line_for_each_pair():
    pixels = pixels_of(qr.position("a8 e8 e4 b2"))
    board = BoardReader(pixels, 8)
    red = dict.fromkeys([(0, 0), (0, 4), (4, 4)], "red")
    assert board.queens(pixels) == red | {(6, 1): "green"}
    crossed = {s for s in board.squares() if near(board.at(pixels, *s), LIGHT.rejected)}
    assert crossed - red.keys() == {s for k in (1, 2, 3) for s in [(0, k), (k, 4), (k, k)]}


def test_each_square_of_a_starved_row_names_an_attacker(cli):
    pixels = pixels_of(qr.position(DOOMED))
    assert BoardReader(pixels, 8).crosses(pixels, LIGHT.rejected) == {(5, c) for c in range(8)}
    lines = cli("position", DOOMED, *SMALL.split()).stdout.splitlines()[1:]
    named = [[w for w in line.split() if w[1:].isdigit()] for line in lines]
    assert [square for square, _ in named] == [f"{file}3" for file in "abcdefgh"]
    for pair in named:
        assert pair[1] in DOOMED
        assert oracle.attacks(*((int(name[1]), ord(name[0])) for name in pair))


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
