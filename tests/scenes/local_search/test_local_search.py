"""Films of local search, read back from their pixels and held against a count of our own."""

import random
import re
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.draw.text import font_runs
from tests.building import scene_for, video
from tests.decoding import BoardReader, near, pixels_of, video_frames
from tests.lesson.lectures import cues, texts
from tests.oracle import attacking, boards

TEXTBOOK = [4, 5, 6, 3, 4, 5, 6, 5]


def moved(cols, row, col):
    return [*cols[:row], col, *cols[row + 1 :]]


def normalised(ink):
    """A patch of ink, cropped and scaled to one size."""
    picture = Image.fromarray(ink.astype(np.uint8) * 255)
    return np.asarray(picture.crop(picture.getbbox()).resize((32, 24), Image.BILINEAR), float)


@cache
def written(number):
    picture = Image.new("L", (160, 100))
    ImageDraw.Draw(picture).text(
        (10, 10), str(number), 255, next(font_runs("0", 60, "plain", None))[1]
    )
    return normalised(np.asarray(picture) > 127)


def numbers_on(pixels, board, squares):
    """The number on each square, and whether it is shown as a best one."""
    known = np.array([written(number) for number in range(25)])
    reach = round(board.side * 0.23)
    found = {}
    for row, col in squares:
        y = round(board.top + (row + 0.5) * board.side)
        x = round(board.left + (col + 0.5) * board.side)
        patch = pixels[y - reach + 4 : y + reach - 3, x - reach : x + reach]
        dark = patch[..., :3].max(axis=2) < 130
        is_best = dark.mean() > 0.55
        shape = normalised(~dark if is_best else dark)
        found[row, col] = np.abs(known - shape).sum(axis=(1, 2)).argmin(), is_best
    return found


def still(trace, step):
    at = f"step:{step}" if step else "start"
    return pixels_of(qr.still(trace, at=at, panels="none", size="1000x1000"))


def test_hill_climbing_shows_the_pairs_that_each_move_would_leave():
    trace = qr.search(method="hill-climbing", start=TEXTBOOK)
    board = BoardReader(still(trace, 0), 8)
    for step, cols in enumerate(boards(trace), 1):
        squares = [(row, col) for row in range(8) for col in range(8) if col != cols[row]]
        left = {square: len(attacking(moved(cols, *square))) for square in squares}
        expected = {square: (k, k == min(left.values())) for square, k in left.items()}
        assert numbers_on(still(trace, step), board, squares) == expected


def test_min_conflicts_shows_the_attackers_in_the_row_of_the_queen_that_moves():
    trace = qr.search(method="min-conflicts", start=TEXTBOOK)
    before, after = boards(trace)[:2]
    (row,) = (row for row in range(8) if before[row] != after[row])
    counts = {
        (row, col): sum((row, col) in pair for pair in attacking(moved(before, row, col)))
        for col in range(8)
    }
    least = min(counts.values())
    del counts[row, before[row]]
    found = numbers_on(still(trace, 1), BoardReader(still(trace, 0), 8), counts)
    assert found == {square: (count, count == least) for square, count in counts.items()}


def test_attacked_queens_are_red_and_the_rest_green():
    cols = [1, 3, 0, 0, 4]
    pixels = still(qr.search(method="hill-climbing", start=cols), 0)
    red = {queen for pair in attacking(cols) for queen in pair}
    expected = {queen: "red" if queen in red else "green" for queen in enumerate(cols)}
    assert BoardReader(pixels, 5).queens(pixels) == expected


def test_each_caption_of_a_move_is_true_and_can_be_read():
    trace = qr.search(6, method="hill-climbing", seed=2, sideways=1, restarts=2)
    qr.render(trace, "a.vtt", notation="zero")
    run = boards(trace)
    true = {
        f"({row}, {one[row]}) to ({row}, {two[row]}): the pairs fall from "
        f"{len(attacking(one))} to {len(attacking(two))}"
        for one, two in pairwise(run)
        for row in range(6)
    }
    told = [text.removeprefix("Move ") for text in texts(cues("a.vtt")) if " fall " in text]
    assert told
    assert true.issuperset(told)
    assert all(cue.end - cue.begin >= len(cue.text) / 17 - 0.05 for cue in cues("a.vtt"))
    assert re.search("plateau.*Stuck.*Restart", " ".join(texts(cues("a.vtt"))))


@pytest.mark.parametrize("method", [None, "hill-climbing", "min-conflicts"])
def test_what_is_said_of_any_solvers_moves_is_true(method):
    for seed in range(12):
        chance = random.Random(seed)
        run = [[chance.randrange(5) for _ in range(5)]]
        for _ in range(8):
            run.append(moved(run[-1], chance.randrange(5), chance.randrange(5)))
        trace = qr.Trace.from_events(5, [("board", cols) for cols in run], method=method)
        qr.render(trace, "a.vtt", speed=1, notation="zero")
        said = texts(cues("a.vtt"))[1:]
        for text, cols, after in zip(said, run, [*run[1:], run[-1]], strict=True):
            pairs, then = len(attacking(cols)), len(attacking(after))
            others = (moved(cols, row, col) for row in range(5) for col in range(5))
            least = min(len(attacking(each)) for each in others if each != cols)
            claims = {
                f"fall from {pairs} to {then}": then < pairs,
                f"rise from {pairs} to {then}": then > pairs,
                f"stay at {pairs}": then == pairs,
                f"no move beats {pairs}": least == then == pairs,
                f"fewer pairs than {pairs}": least == pairs,
                f"Stuck at {pairs}: every move is worse, and leaves at least {least}": least
                > pairs,
                f"stops here, with the pairs at {pairs}": cols is run[-1],
                "stays where she is": cols == after,
                "Nothing moves": cols == after,
                "No queen attacks": not pairs,
            }
            assert [holds for words, holds in claims.items() if words in text] == [True], text


@pytest.mark.parametrize("n", [2, 8])
def test_a_stuck_run_says_why_and_rules_nothing_out(n):
    trace = qr.search(n, method="hill-climbing", seed=2)
    qr.render(trace, "a.vtt")
    why, last = texts(cues("a.vtt"))[-2:]
    assert why.startswith("Stuck")
    assert last == "This run failed, which does not rule out a solution"


@pytest.mark.parametrize(
    "options", [{"duration": 0.5}, {"duration": 7}, {"max_frames": 4}], ids=str
)
@pytest.mark.filterwarnings("ignore:To keep its budget")
def test_a_long_run_keeps_to_its_time_and_its_frames(options):
    qr.render(qr.search(3, method="min-conflicts"), "a.gif", size="240x300", **options)
    with Image.open("a.gif") as gif:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(delays) == 1000 * options.get("duration", 60)
    assert len(delays) <= options.get("max_frames", 100)


def test_a_students_queen_slides_and_the_plot_falls_to_zero():
    run = [[0, 3, 0, 0], [1, 3, 0, 0], [1, 3, 0, 0], [1, 3, 0, 2]]
    trace = qr.Trace.from_events(4, [*(("board", cols) for cols in run), "solution"])
    qr.render(trace, "a.mp4", "a.vtt", size="800x450", fps=6)
    frames = list(video_frames("a.mp4"))
    board = BoardReader(frames[0], 4)
    row = slice(round(board.top + 3.5 * board.side), round(board.top + 3.6 * board.side))
    on_her_way = round(board.left + 1.5 * board.side)
    assert any(
        near(frame[row, on_her_way - 9 : on_her_way + 9], LIGHT.rejected, 40).any()
        for frame in frames
    )

    def dot(frame, colour):
        return np.argwhere(
            near(frame[: board.bottom, round(board.left + 4 * board.side) + 20 :], colour, 40)
        ).mean(axis=0)

    assert (dot(frames[-1], LIGHT.solution) > dot(frames[0], LIGHT.rejected) + 100).all()
    assert texts(cues("a.vtt"))[-1] == "A solution, after 2 moves"


def test_the_example_lesson_lasts_about_three_minutes():
    lesson = "local-search"
    assert 160 <= qr.lecture("a.vtt", script=lesson).files[0].seconds <= 220


@pytest.mark.parametrize("seed", range(12))
def test_a_story_never_goes_back_in_time(seed):
    trace = qr.search(6, method="min-conflicts", seed=seed, max_steps=20)
    _, scene = scene_for(trace, video(30))
    steps = [shot.subject.step for shot in scene.shots]
    assert steps == sorted(steps)
