"""With the caption covered, a paused frame shows what just happened, and why."""

from functools import cache
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import BoardReader, gif_frames, near, outlined, pixels_of, video_frames
from tests.watching import TextWatch

N, STEPS = 5, oracle.steps(5)[:70]


@cache
def filmed(**options):
    """The board, and each step's number, the step and its decoded frame."""
    with TemporaryDirectory() as folder:
        path = f"{folder}/a.gif"
        qr.render(qr.search(N), path, speed=2, until=f"step:{len(STEPS)}", **options)
        opening, *frames = (pixels for pixels, _ in gif_frames(path))
    return BoardReader(opening, N), list(zip(range(len(STEPS)), STEPS, frames, strict=True))


def failed_row(index):
    """The row that a dead end or a backtrack outlines."""
    step = STEPS[index]
    if step.kind == "lift":
        return None if STEPS[index - 1].kind == "solution" else step.square[0] + 1
    return step.square[0] if oracle.is_dead_end(N, step) else None


def free_squares(row, queens):
    return oracle.free_squares(N, row, queens)


def row_of(row):
    return set() if row is None else {(row, col) for col in range(N)}


def test_each_row_on_the_live_path_keeps_its_tried_squares():
    board, film = filmed()
    outlines = 0
    for index, step, pixels in film:
        if step.kind != "place":
            continue
        tried = {(row, left) for row, col in step.queens for left in range(col)}
        stood = {(r, c) for r, c in tried if (r, c) in free_squares(r, step.queens[:r])}
        inked = {s for s in board.squares() if near(board.patch(pixels, *s), LIGHT.muted, 20).any()}
        assert board.crosses(pixels, LIGHT.muted) == tried - stood, index
        assert inked - set(step.queens) == tried, index
        outlines += len(stood)
    assert outlines > 5


def test_the_queen_just_placed_has_the_only_frame():
    board, film = filmed()
    for index, step, pixels in film:
        framed = outlined(board, pixels, LIGHT.text)
        assert framed == ({step.square} if step.kind == "place" else set()), index


def test_a_dead_end_and_a_backtrack_outline_the_row_that_failed():
    board, film = filmed()
    seen = set()
    for index, step, pixels in film:
        red = outlined(board, pixels, LIGHT.rejected)
        row = failed_row(index)
        assert red - set(step.queens) == row_of(row), index
        if row is not None:
            queens = (*step.queens, step.square) if step.kind == "lift" else step.queens
            attacked = row_of(row) - set(free_squares(row, queens))
            crosses = board.crosses(pixels, LIGHT.rejected)
            assert crosses <= attacked, index
            assert step.kind != "lift" or crosses == attacked, index
            seen.add((step.kind, attacked == row_of(row)))
    assert seen == {("reject", True), ("lift", True), ("lift", False)}


def test_the_first_backtrack_shows_no_free_square_in_the_row_that_failed(cli, monkeypatch):
    written = TextWatch(monkeypatch).sizes
    cli("still a.png -n 4 --at backtrack:1 --show-attacks")
    board = BoardReader(pixels := pixels_of("a.png"), 4)
    assert board.crosses(pixels, LIGHT.rejected) == {(2, col) for col in range(4)}
    assert {text for text in written if text.startswith("by ")} == {"by a4", "by c3"}
    dotted = [bool(near(board.at(pixels, 3, col), LIGHT.muted)) for col in range(4)]
    assert dotted == [True, False, True, True]


def test_show_attacks_dots_the_attacked_squares_of_unfilled_rows():
    board, film = filmed(show_attacks=True)
    for index, step, pixels in film:
        queens = (*step.queens, step.square) if step.kind == "lift" else step.queens
        untried = [s for s in board.squares() if step.square and s > step.square]
        untried = set(untried) - row_of(failed_row(index))
        attacked = {s for s in untried if any(oracle.attacks(s, queen) for queen in queens)}
        assert {s for s in untried if near(board.at(pixels, *s), LIGHT.muted)} == attacked, index


def heights(frames, board, square):
    """How far down her square the queen's base lies in each frame, if she is there."""
    found = []
    for pixels in frames:
        red, green, blue = board.patch(pixels, *square).astype(int).transpose(2, 0, 1)
        rows = np.flatnonzero(((green > red + 15) & (green > blue)).sum(axis=1) > 8)
        found += [int(rows[-1])] if len(rows) else []
    return found


SMALL = {"size": "320x320", "panels": "none", "hold": 0}


def test_in_a_video_a_queen_comes_down_glides_along_her_row_and_rises():
    qr.render(qr.search(4), "a.mp4", speed=2, until="step:9", **SMALL)
    frames = list(video_frames("a.mp4"))
    board = BoardReader(frames[0], 4)
    down, up = heights(frames[15:30], board, (0, 0)), heights(frames[135:], board, (1, 2))
    assert (down, up) == (sorted(down), sorted(up, reverse=True))
    assert min(len(set(down)), len(set(up))) >= 3
    row = np.s_[int(board.top + board.side) : int(board.top + 2 * board.side)]
    lefts = [near(f[row], LIGHT.safe, 30).sum(axis=0).astype(bool).argmax() for f in frames[60:75]]
    assert lefts == sorted(lefts)
    assert lefts[-1] - lefts[0] > board.side / 2
    assert len(set(lefts)) >= 4


@pytest.mark.parametrize(("path", "speed"), [("a.gif", 2), ("a.mp4", 3)])
def test_a_gif_cuts_and_so_does_a_video_without_the_time(path, speed):
    qr.render(qr.search(4), path, speed=speed, until="step:1", **SMALL)
    frames = [f for f, _ in gif_frames(path)] if path == "a.gif" else list(video_frames(path))
    bases = heights(frames, BoardReader(frames[0], 4), (0, 0))
    assert len(bases) == len(frames) / 2
    assert max(bases) - min(bases) <= 1


@pytest.mark.parametrize("style", [{}, {"size": "1080p", "panels": "counters,caption,tree"}])
def test_the_first_dead_end_of_eight_names_its_attackers_in_the_default_films(style, monkeypatch):
    written = TextWatch(monkeypatch).sizes
    qr.still(qr.search(8), at="attempt:23", **style)
    named = {text.removeprefix("by ") for text in written if text.startswith("by ")}
    assert named == {"a8", "c7", "e6", "b5", "d4"}
