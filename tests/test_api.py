"""What a Python caller may rely on."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import queens_render as qr
from tests.decoding import BoardReader, pixels_of


def test_keywords_are_spelt_exactly():
    with pytest.raises(qr.QueensError, match="Did you mean 'dry_run'"):
        qr.render(qr.search(1), DRY_RUN=True)


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="even sides") as caught:
        qr.render(qr.search(1), "a.mp4", size="1281x721", dry_run=True)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("kind", [str, Path])
def test_an_existing_folder_takes_pngs_whatever_its_name(kind):
    Path("week1.2").mkdir()
    qr.render(qr.search(1), kind("week1.2"), size="160x160", panels="none")
    assert len(list(Path("week1.2").glob("frame-*.png"))) == 5


def test_the_classes_that_a_caller_meets_are_exported():
    with pytest.warns(qr.QueensWarning, match="even sides"):
        result = qr.render(qr.search(1), "a.mp4", size="1281x721", dry_run=True)
    assert (type(result), type(result.files[0])) == (qr.Result, qr.Written)


def test_a_board_shows_its_queens_in_words_and_in_jupyter():
    board = qr.Board(5)
    for names, squares in [([], set()), (["b5"], {(0, 1)}), (["b5", "e1"], {(0, 1), (4, 4)})]:
        for name in names[-1:]:
            board.place(name)
        pixels = pixels_of(Image.open(BytesIO(board._repr_png_())))
        assert BoardReader(pixels, 5).queens(pixels).keys() == squares
        assert repr(board) == f"<Board n=5 queens={names}>"


def test_a_character_that_no_font_has_in_a_lanes_name_gets_a_note():
    with pytest.warns(qr.QueensWarning, match="No font has '🐢'"):
        qr.race({"🐢": qr.search(4), "B": qr.search(4)}, "a.gif", dry_run=True)
