"""The boards on the poster and in the symmetry figure, read back from the pixels."""

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import find_boards, lines_under, near, pixels_of, read_numbers


def queens_on(board, n):
    """The column of the one blue queen in each row. She may be faded."""
    centres = ((np.arange(n) + 0.55) * len(board) / n).astype(int)
    probes = board[np.ix_(centres, centres)].astype(int)
    rows, columns = np.nonzero(probes[..., 2] - probes[..., 0] > 50)
    assert rows.tolist() == list(range(n))
    return tuple(columns.tolist())


def boards_on(pixels, n):
    return [[queens_on(pixels[board], n) for board in row] for row in find_boards(pixels)]


def eight_moves(board):
    """In the order of the figure's labels."""
    quarter = oracle.turned(board)
    half = oracle.turned(quarter)
    three_quarters = oracle.turned(half)
    rising_diagonal = oracle.mirrored(three_quarters)
    up_down = board[::-1]
    falling_diagonal = oracle.mirrored(quarter)
    left_right = oracle.mirrored(board)
    return [
        [board, quarter, half, three_quarters],
        [rising_diagonal, up_down, falling_diagonal, left_right],
    ]


@pytest.fixture(scope="module")
def poster():
    return pixels_of(qr.figure(qr.search(7), "poster", size="1200x1400"))


def test_the_poster_has_every_solution_one_family_a_row(poster):
    assert boards_on(poster, 7) == [list(family) for family in oracle.families(7)]


def test_each_board_on_the_poster_stands_over_its_own_number(poster):
    boards = [board for row in find_boards(poster) for board in row]
    numbered = {
        queens_on(poster[board], 7): read_numbers(lines_under(poster, board)[0]) for board in boards
    }
    assert numbered == {board: [number] for number, board in enumerate(oracle.solutions(7), 1)}


def test_a_unique_poster_has_the_first_of_each_family(cli):
    cli("figure poster a.png -n 7 --unique --size 600x800")
    boards = [board for row in boards_on(pixels_of("a.png"), 7) for board in row]
    assert boards == [family[0] for family in oracle.families(7)]


@pytest.mark.parametrize(("n", "number", "different"), [(5, 1, 8), (5, 4, 2), (6, 3, 4)])
def test_the_symmetry_figure_has_each_move_and_fades_the_repeats(cli, n, number, different):
    cli(f"figure symmetry a.png -n {n} --at solution:{number} --size 960x540")
    pixels = pixels_of("a.png")
    turns, flips = eight_moves(oracle.solutions(n)[number - 1])
    assert boards_on(pixels, n) == [turns, flips]

    moves = turns + flips
    tiles = [pixels[board] for row in find_boards(pixels) for board in row]
    in_full_colour = [near(tile, LIGHT.solution).any() for tile in tiles]
    assert in_full_colour == [board not in moves[:index] for index, board in enumerate(moves)]
    assert sum(in_full_colour) == different
