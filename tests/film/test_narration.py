import pytest

import queens_render as qr
from tests.building import caption_at


@pytest.mark.parametrize(
    ("n", "at", "text"),
    [
        (4, "start", "Place 4 queens so that none attacks another"),
        (4, "step:1", "a4 is safe: place a queen"),
        (4, "step:2", "a3 is attacked by a4 along a file"),
        (4, "attempt:34", "b2 is attacked by a3 along a diagonal"),
        (4, "step:8", "Dead end: every square of rank 2 is attacked"),
        (4, "backtrack:1", "Nothing left to try in rank 2: take back c3"),
        (4, "backtrack:3", "Nothing left to try in rank 2: take back d3"),
        (4, "step:32", "Take back c1 to look for more solutions"),
        (8, "solution:1", "Solution 1: a8 e7 h6 f5 c4 g3 b2 d1"),
        (8, "end", "Search complete: 92 solutions in 15,720 attempts"),
        (1, "end", "Search complete: 1 solution in 1 attempt"),
        (2, "end", "Search complete: no solution, after 6 attempts"),
        (3, "end", "Search complete: no solution, after 18 attempts"),
    ],
)
def test_captions(n, at, text):
    assert caption_at(qr.search(n), at) == text
