from pathlib import Path

import imageio.v3 as iio
import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import BoardReader, near, pixels_of
from tests.puzzle.test_search import COUNTS


def test_snapshots_are_the_92_solutions(cli):
    cli("snapshots --size 400x400")
    files = sorted(Path("output/solutions-8").iterdir())
    assert [file.name for file in files] == [f"solution-{k:02}.png" for k in range(1, 93)]
    board = BoardReader(pixels_of(files[0]), 8)
    for file, columns in zip(files, oracle.brute_force(8), strict=True):
        pixels = iio.imread(file)
        assert pixels.shape == (400, 400, 3)
        assert board.queens(pixels) == dict.fromkeys(enumerate(columns), "blue")


def test_a_snapshot_is_1080_pixels_square():
    assert pixels_of(qr.snapshots(qr.search(1)).path / "solution-01.png").shape == (1080, 1080, 3)


def test_leftovers_are_kept_and_named(cli):
    cli("snapshots s -n 5 --size 200x200")
    assert "solution-03.png" in cli("snapshots s -n 4 --size 200x200").stderr
    assert len(list(Path("s").iterdir())) == 10


@pytest.mark.parametrize("n", range(2, 9))
def test_the_close_shows_the_totals_on_an_empty_board(n):
    solutions, _, _, attempts, _, placements = COUNTS[n]
    pixels = pixels_of(qr.still(qr.search(n), at="end"))
    board = BoardReader(pixels, n)
    assert (board.queens(pixels), board.counters(pixels)) == ({}, (attempts, placements, solutions))


@pytest.mark.parametrize("name", ["a.png", "a.JPG", "a.webp"])
def test_a_still_is_saved_as_its_suffix_says(name):
    image = qr.still(qr.search(4), name, at="attempt:34")
    assert np.abs(pixels_of(name).astype(int) - pixels_of(image)).mean() < (name == "a.JPG") + 1e-9


def test_colour_is_never_the_only_cue():
    def still(at):
        return pixels_of(qr.still(qr.search(4), at=at))

    board = BoardReader(still("start"), 4)
    rejection = still("attempt:34")  # b2, attacked by a3
    assert near(board.at(rejection, 2, 1, 0.79, 0.79), LIGHT.background)  # the cross
    assert near(board.at(rejection, 2, 1, 0.1, 0.1), LIGHT.rejected)  # the line
    assert near(board.at(rejection, 1, 0, 0.01, 0.5), LIGHT.rejected)  # the outline
    assert near(board.at(still("solution:1"), 0, 0, -0.015, 0.5), LIGHT.solution)  # the frame
    lifted_base = (1, 2, 0.843, 0.5)
    assert not near(board.at(still("step:9"), *lifted_base), board.at(still("start"), *lifted_base))
    assert near(board.at(still("step:10"), *lifted_base), board.at(still("start"), *lifted_base))
    assert near(board.at(still("start"), 3, 0), LIGHT.dark_square)  # a1


@pytest.mark.parametrize(
    ("clip", "at"),
    [
        ({}, "solution:1"),
        ({"start": "solution:2"}, "solution:2"),
        ({"until": "attempt:20"}, "attempt:20"),
    ],
)
def test_a_still_shows_the_first_solution_of_its_clip_or_else_the_end(clip, at):
    assert np.array_equal(qr.still(qr.search(6), **clip), qr.still(qr.search(6), at=at))


def test_snapshots_of_a_search_that_is_too_long_are_refused_at_once(cli):
    assert "The whole search for n=26" in cli("snapshots -n 26", code=2).stderr
