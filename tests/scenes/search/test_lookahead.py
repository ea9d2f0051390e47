"""Arc consistency and the least-constraining value are seen, with their reasons."""

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.scenes.search.captions import caption_of
from tests import oracle
from tests.building import caption_at, clip_for, scene_for, step_shot, video
from tests.decoding import BoardReader, gif_frames, near, outlined
from tests.scenes.search.claims import Judge, phrase_of, removed, score, supported
from tests.watching import TextWatch


def rings(board, pixels):
    """Red on all four sides of the middle, and not on the middle's diagonals."""

    def is_red(square, down, across):
        return near(board.at(pixels, *square, 0.5 + down, 0.5 + across), LIGHT.rejected, 40)

    around = [(0.19, 0), (-0.19, 0), (0, 0.19), (0, -0.19)]
    return {
        square
        for square in board.squares()
        if all(is_red(square, *probe) for probe in around) and not is_red(square, 0.04, 0.09)
    }


def row_of(row):
    return {(row, col) for col in range(4)}


def corner(profile=None):
    trace = qr.search(4, method="arc-consistency")
    return scene_for(trace, *filter(None, [profile]), until="step:1")[1]


def test_a_queen_in_the_corner_fails_one_removal_at_a_time():
    qr.render(qr.search(4, method="arc-consistency"), "a.gif", until="step:1")
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    board, scene = BoardReader(frames[0], 4), corner()
    queens, gone = ((0, 0),), set()
    for shot, pixels in zip(scene.shots, frames, strict=True):
        phrase, parts = phrase_of(scene.stage.caption(shot).text, "en")
        if phrase in ("first_removal", "removal"):
            square = 4 - int(parts["square"][1]), "abcd".index(parts["square"][0])
            row = 4 - int(parts["line"][-1])
            assert not supported(4, square, row, queens, gone)
            gone.add(square)
            assert rings(board, pixels) == gone
            assert outlined(board, pixels, LIGHT.rejected) == row_of(row)
            assert outlined(board, pixels, LIGHT.text) == {square, *queens}
    (emptied,) = (row for row in (1, 2, 3) if gone >= set(oracle.free_squares(4, row, queens)))
    assert outlined(board, frames[-1], LIGHT.rejected) == row_of(emptied)
    assert rings(board, frames[-1]) == gone


def test_the_removals_play_before_words_that_wait_at_their_step():
    scene = corner(video(30))
    pause = scene.pause_at(scene.shots, 1)
    assert {1, 2, 3} <= {shot.subject.removals for shot in pause.before}
    assert scene.stage.caption(pause.held).text.startswith("a4 fails")


def test_a_steady_film_rings_all_that_a_placed_queen_removes():
    trace = qr.search(5, method="arc-consistency")
    qr.render(trace, "a.gif", speed=2, until="step:12")
    opening, *frames = (pixels for pixels, _ in gif_frames("a.gif"))
    board, seen = BoardReader(opening, 5), set()
    for step, pixels in zip(oracle.replayed(trace)[1:13], frames, strict=True):
        if step.kind == "place":
            assert rings(board, pixels) == removed(5, step.queens)
            seen |= removed(5, step.queens)
    assert seen


def test_each_candidate_bears_its_score(monkeypatch):
    written = TextWatch(monkeypatch).sizes
    trace = qr.search(8, method="least-constraining")
    qr.still(trace, at="step:2", panels="none")
    queens = ((0, 0),)
    scores = {score(8, square, queens) for square in oracle.free_squares(8, 1, queens)}
    assert {int(text) for text in written if text.isdigit() and int(text) > 8} == scores
    assert caption_at(trace, "step:2").endswith(f"leaves the most free squares: {max(scores)}")


@pytest.mark.parametrize(
    ("method", "n", "expected"),
    [
        ("arc-consistency", 6, {"emptied", "place_removes", "lift_exhausted"}),
        ("least-constraining", 6, {"place_best", "place_next_best", "lift_exhausted"}),
    ],
)
def test_every_step_has_a_true_reason(method, n, expected):
    trace = qr.search(n, method=method)
    clip, log, seen = clip_for(trace), oracle.replayed(trace), set()
    words = scene_for(trace, shots=[])[1].words
    for step in (step for step in clip.steps if log[step].kind != "solution"):
        text = caption_of(clip, step_shot(clip, step), words).text
        assert Judge(n, log, (0, clip.last), step, step, method).holds(text, "en"), (step, text)
        seen.add(phrase_of(text, "en")[0])
    assert seen >= expected
    assert "lift" not in seen
