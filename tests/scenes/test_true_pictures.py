"""Pictures claim only what happened, and use their room."""

import json

import numpy as np
import pytest

import queens_render as qr
from queens_render import searches
from queens_render.draw.style import LIGHT
from tests import oracle, students
from tests.building import SINGLE, panel_of
from tests.decoding import BoardReader, find_boards, gif_frames, pixels_of
from tests.lesson.lectures import said, scene
from tests.watching import painted_text


def short_loop(n, row=0, queens=()):
    """A solver whose loop stops one column early."""
    for col in range(n - 1):
        if any(c == col or abs(c - col) == row - r for r, c in enumerate(queens)):
            yield "reject", row, col
        else:
            yield "place", row, col
            yield from short_loop(n, row + 1, (*queens, col))
            yield "lift", row, col


def test_a_dead_end_crosses_only_the_squares_that_were_tried():
    trace = qr.Trace.from_events(4, short_loop(4))
    pixels = pixels_of(qr.still(trace, at="backtrack:1"))
    assert BoardReader(pixels, 4).crosses(pixels, LIGHT.rejected) == {(2, 0), (2, 1), (2, 2)}


def test_a_trace_cut_off_at_an_empty_board_is_not_finished(cli):
    cli("trace cut.jsonl -n 4 --until backtrack:4")
    assert json.loads(cli("stats --trace cut.jsonl --format json").stdout)["missed"] is None
    with painted_text() as painted:
        qr.render(qr.load("cut.jsonl"), "a.gif")
    assert not any("missed" in line or "complete" in line for line in painted)


def test_a_loop_that_is_too_short_has_finished_all_the_same(cli):
    qr.Trace.from_events(4, short_loop(4)).save("short.jsonl")
    assert json.loads(cli("stats --trace short.jsonl --format json").stdout)["missed"] == 2


def test_our_listing_is_not_shown_beside_a_mistake():
    students.write([("place", 0, 0), ("place", 1, 1)], method="backtracking")
    trace = qr.load("t.jsonl", show_mistakes=True)
    with painted_text() as painted, pytest.warns(qr.QueensWarning, match="code .* left out"):
        qr.still(trace, show_mistakes=True, code="python")
    assert "queens.py" not in painted
    assert "Trace line 3" in painted


def test_a_question_and_its_answer_have_the_board_in_one_place():
    question, answer = (
        BoardReader(pixels_of(qr.position("a8 c7", panels=panels)), 8)
        for panels in ("none", "caption")
    )
    assert (question.top, question.left, question.side) == (answer.top, answer.left, answer.side)


def share_of_boards(pixels):
    boards = [pixels[board].size for row in find_boards(pixels) for board in row]
    return sum(boards) / pixels.size


@pytest.mark.parametrize("n", [4, 6])
def test_a_poster_of_one_family_fills_its_page(n):
    assert share_of_boards(pixels_of(qr.figure(qr.search(n), "poster", size="620x877"))) > 0.25


def test_the_default_film_of_four_queens_shows_every_step_and_ends_on_large_solutions():
    qr.render(qr.search(4), "a.gif")
    frames = list(gif_frames("a.gif"))
    board = BoardReader(frames[1][0], 4)
    seen = [board.queens(pixels) for pixels, _ in frames[1:79]]
    for queens, step in zip(seen, oracle.steps(4), strict=True):
        standing = {square: colour for square, colour in step.colours.items() if colour != "red"}
        assert queens in (step.colours, standing)  # a dead end crosses out its last attempt
    assert min(delay for _, delay in frames) >= 330
    assert share_of_boards(frames[-1][0]) > 0.35


def test_the_labels_of_a_folded_tree_do_not_touch_their_rings():
    style = {"panels": "counters,caption,tree", "size": "960x540"}
    pixels = pixels_of(qr.still(qr.search(8), at="end", **style))
    drawing = panel_of("tree", qr.search(8), SINGLE, **style).zoom_at(17_868).drawing
    for node in drawing.layout.levels[0]:
        x, y = drawing.point(node)
        angles = np.linspace(0, 2 * np.pi, 60)
        radius = drawing.layout.detail.disc / 2 - 3
        inside = pixels[
            (y + radius * np.sin(angles)).astype(int), (x + radius * np.cos(angles)).astype(int)
        ]
        assert inside.min() > 170


def test_the_lesson_fits_640x360():
    assert qr.lecture("a.pdf", size="640x360", dry_run=True).files[0].size == (640, 360)


def test_scenes_of_one_search_share_it(monkeypatch):
    started = []
    timeline_of = searches.timeline_of
    monkeypatch.setattr(
        searches,
        "timeline_of",
        lambda trace, *more: started.append(trace.n) or timeline_of(trace, *more),
    )
    same = [scene("search", panels="none", duration=5), scene("text", say="{solutions}")]
    said(*same, *same, scene("tree"), scene("text", queens=5, say="{solutions}"))
    assert started == [4, 5]


def test_a_family_is_numbered_on_a_board_too_large_to_walk():
    with painted_text() as painted:
        qr.figure(qr.search(14), "symmetry", size="720p")
    assert "Solution 365,596" in painted  # the mirror image of the first is the last
