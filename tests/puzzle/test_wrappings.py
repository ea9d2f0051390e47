"""Positions inside other text. The boards are laid out as python-chess prints them."""

import warnings

import pytest

import queens_render as qr
from queens_render.puzzle.notations import read_position

FEN = "1Q2/4/4/3q"
UNICODE = "⭘ ♕ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ♛"
GAME = f'[Event "?"]\n[Date "????.??.??"]\n[Result "*"]\n[FEN "{FEN} w - - 0 1"]\n[SetUp "1"]\n\n'


def bordered(*lines):
    return "  ---------\n" + "\n  ---------\n".join(lines)


WHITE = bordered("4 |⭘|♕|⭘|⭘|", "3 |⭘|⭘|⭘|⭘|", "2 |⭘|⭘|⭘|⭘|", "1 |⭘|⭘|⭘|♛|", "   a b c d")
BLACK = bordered("1 |♛|⭘|⭘|⭘|", "2 |⭘|⭘|⭘|⭘|", "3 |⭘|⭘|⭘|⭘|", "4 |⭘|⭘|♕|⭘|", "   d c b a")


@pytest.mark.parametrize(
    "text",
    [
        *(f'"{FEN}"', f"'{FEN} w - - 0 1'", f"“{FEN}”", f"`{FEN}`", f'["{FEN}"]'),
        *(f'[FEN "{FEN} b KQkq e3 0 1"]', GAME + "*", f'{FEN} w - - id "two"; hmvc 0;'),
        *(f"Board('{FEN} w - - 0 1')", UNICODE, repr(UNICODE), UNICODE.replace("⭘", "·")),
        *(WHITE, BLACK, repr(WHITE), WHITE.replace("⭘", " "), WHITE.replace("\n", "\r\n")),
    ],
)
def test_a_wrapped_position_reads(text):
    with warnings.catch_warnings(action="error"):
        assert read_position(text) == (4, [(0, 1), (3, 3)])


@pytest.mark.parametrize(
    "text",
    [
        *(f"{FEN}\n{FEN}", f"{FEN} w - - 0 1\n4/4/4/4 w - - 0 1", f"{FEN} {FEN}"),
        *(f'["{FEN}", "{FEN}"]', GAME * 2, f"{FEN} w - - 0 1\n{UNICODE}", f"a4 b2\n{UNICODE}"),
        "1: b4 d3 a2 c1\n2: c4 a3 d2 b1",
        '{"columns": [1, 3, 0, 2]}\n{"columns": [2, 0, 3, 1]}',
    ],
)
def test_two_positions_are_refused(text):
    with pytest.raises(qr.QueensError, match=r"holds 2 positions\. Give one at a time"):
        read_position(text)


@pytest.mark.parametrize(
    ("text", "unread"), [(f"{FEN} a2", "a2"), (f"{FEN} b2", "b2"), (GAME + "1. Qa4 *", "1. qa4")]
)
def test_what_follows_a_fen_is_refused(text, unread):
    with pytest.raises(qr.QueensError, match=f"'{unread}' follows the FEN"):
        read_position(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (UNICODE.replace("♛", "♚"), "♚ is no queen"),
        ('[Event "?"]\n1. e4', "no FEN tag"),
        (WHITE.replace("3 |", "4 |"), "ranks are not 1 to 4"),
    ],
)
def test_a_bad_one_is_named(text, cause):
    with pytest.raises(qr.QueensError, match=cause):
        read_position(text)
