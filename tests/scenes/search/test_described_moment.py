"""A board's description and counts are of the moment that it shows, by the oracle."""

import re

import pytest

import queens_render as qr
from tests import oracle
from tests.building import DECK, scene_for, video

METHODS = ["backtracking", "forward-checking", "mrv", "lcv", "arc-consistency"]
RULED_OUT = ("crossed out on", "stood earlier on", "arc consistency removes:", "is tried on")


def squares_after(lead, text):
    found = re.search(rf"{lead} ([^.]*)\.", text)
    return {(int(r), int(c)) for r, c in re.findall(r"\((\d), (\d)\)", found[1] if found else "")}


def free_squares(n, text):
    """What the queens of a description leave, less all that it says is ruled out."""
    queens = squares_after("board has (?:a queen|queens) on", text)
    queens |= squares_after("The queen on", text)  # who is being lifted
    if "loses its last square" in text:
        queens |= squares_after("is tried on", text)
    gone = set().union(*(squares_after(lead, text) for lead in RULED_OUT))
    dead = re.findall(r"(?:no free square in|left to try in|every square of|leaves) row (\d)", text)
    return {
        row: [] if str(row) in dead else [each for each in squares if each not in gone]
        for row, squares in oracle.domains(n, queens).items()
    }


def described(method, n, profile, **options):
    _, scene = scene_for(qr.search(n, method=method), profile, notation="zero", **options)
    camera = scene.camera()
    return [(shot.subject, camera.contents(shot).description) for shot in scene.shots]


def check(n, text):
    free = free_squares(n, text)
    if "Dots mark" in text:
        every = [square for squares in free.values() for square in squares]
        named = squares_after("Still free:", text)
        more = re.search(r"Still free: [^.]* (\d+) more", text)
        assert named <= set(every), text
        assert len(named) + (int(more[1]) if more else 0) == len(every), text
    for count, row in re.findall(r"(\d) in row (\d)", text):
        assert int(count) == len(free[int(row)]), text


@pytest.mark.parametrize("method", METHODS)
def test_no_square_that_is_ruled_out_is_called_free(method):
    options = {"until": "step:60", "show_attacks": True, "panels": "caption"}
    texts = [text for _, text in described(method, 6, DECK, **options)]
    assert any("stood earlier" in text and "Still free" in text for text in texts)
    for text in texts:
        check(6, text)


@pytest.mark.parametrize("method", METHODS)
def test_a_film_that_goes_through_its_code_is_described_line_by_line(method):
    options = {"duration": 120, "show_attacks": True, "panels": "caption,code"}
    shots = described(method, 4, video(30), **options)
    assert any(view.is_pending for view, _ in shots)
    assert any(view.removals for view, _ in shots) == (method == "arc-consistency")
    for view, text in shots:
        check(4, text)
        if view.is_pending or view.removals:
            assert not re.search(r"fails:|is safe|would leave|taken back|is tried on", text)
        if view.removals:
            assert len(squares_after("removes:", text)) == view.removals


def test_the_counts_stay_through_a_fast_forward():
    shots = described("mrv", 8, video(30), duration=20)
    assert any(view.is_blurred for view, _ in shots)
    for _, text in shots:
        check(8, text)
        assert "The free squares number" in text or not free_squares(8, text)


def test_a_local_search_names_its_lowest_number_only_once_it_is_highlighted():
    shots = described("hill-climbing", 8, video(30))
    named = {(view.show, "lowest" in text) for view, text in shots if view.step}
    assert {("numbers", False), ("step", True)} <= named
    assert ("numbers", True) not in named
