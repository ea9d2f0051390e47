"""A film keeps its board at one size, has a key, and collects solutions where there is room."""

import random

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.marks import paint
from queens_render.draw.parts import parts_of
from queens_render.draw.sprites import Box
from queens_render.draw.style import LIGHT
from queens_render.draw.text import Pen
from tests import oracle
from tests.building import GIF, panel_of, scene_for, video
from tests.decoding import BoardReader, gif_frames, near, small_boards

pytestmark = pytest.mark.filterwarnings("ignore:To keep its budget")

RED_WORDS = {"en": ("attacked", "fails"), "cs": ("ohrožena", "nejde"), "zh": ("受攻击", "不行")}
NEVER_LOOK_AHEAD = ["backtracking", "hill-climbing", "min-conflicts"]
LOOK_AHEAD = ["forward-checking", "fewest-first", "arc-consistency", "least-constraining"]


def frames_of(path):
    return [pixels for pixels, _ in gif_frames(path)]


def shape_of(ink):
    image = Image.fromarray(ink.astype(np.uint8) * 255)
    return np.asarray(image.crop(image.getbbox()).resize((24, 6), Image.Resampling.BOX), float)


def written(word):
    label = Pen("plain", None).label(word, Box(0, 0, 300, 60), 40, 255)
    return shape_of(np.asarray(paint(Image.new("L", (300, 60)), [label])) > 127)


def word_for_red(pixels, lang):
    """Reads the lowest line that has red in it, which must go green, red, blue."""
    red_rows = np.flatnonzero(near(pixels, LIGHT.rejected, 45).any(axis=1))
    line = pixels[red_rows[red_rows > red_rows[-1] - min(pixels.shape[:2]) // 24][0] - 2 :]
    line = line[: min(pixels.shape[:2]) // 26]
    green, red, blue = (
        np.flatnonzero(near(line, colour, 45).sum(axis=0) > 1)
        for colour in (LIGHT.safe, LIGHT.rejected, LIGHT.solution)
    )
    assert green[-1] < red[0] < red[-1] < blue[0]
    seen = shape_of(line[:, red[-1] + 3 : blue[0] - 3].max(axis=2) < 150)
    return min(RED_WORDS[lang], key=lambda word: np.abs(written(word) - seen).sum())


def share_of_squares_in_place(board, pixels):
    grounds = (LIGHT.light_square, LIGHT.dark_square)
    return np.mean(
        [
            near(board.at(pixels, row, col, 0.88, 0.25), grounds[(row + col + board.n) % 2], 12)
            for row, col in board.squares()
        ]
    )


@pytest.mark.parametrize("seed", range(14))
def test_every_frame_has_the_same_board_and_a_true_key(seed):
    rng = random.Random(seed)
    n = rng.randint(4, 7)
    method = (NEVER_LOOK_AHEAD + LOOK_AHEAD)[seed % 7]
    lang = rng.choice(list(RED_WORDS))
    size = rng.randint(480, 1000), rng.randint(480, 700)
    trace = qr.search(n, method=method, by_column=rng.random() < 0.5)
    pace = rng.choice([{"duration": rng.randint(8, 30)}, {"speed": 5}])
    qr.render(trace, "a.gif", size=size, lang=lang, max_frames=25, **pace)
    frames = frames_of("a.gif")
    board = BoardReader(frames[0], n)
    for pixels in frames:
        assert share_of_squares_in_place(board, pixels) > 0.7
        assert word_for_red(pixels, lang) == RED_WORDS[lang][method in LOOK_AHEAD]


@pytest.mark.parametrize(
    ("methods", "word"),
    [("backtracking,forward-checking", "fails"), ("backtracking,min-conflicts", "attacked")],
)
def test_the_key_of_a_race_is_true_of_every_lane(cli, methods, word):
    cli(f"race a.gif -n 5 --methods {methods} --size 960x540 --duration 8")
    assert word_for_red(frames_of("a.gif")[0], "en") == word


def test_a_bare_film_has_only_its_board():
    qr.render(qr.search(5), "a.gif", size="640x360", panels="none", duration=8)
    frames = frames_of("a.gif")
    board = BoardReader(frames[0], 5)
    beside = np.s_[:-6, round(board.left + 5.2 * board.side) :]
    assert not near(frames[0], LIGHT.rejected, 45).any()
    assert near(frames[-1][beside], LIGHT.background).all()


def test_a_slide_collects_solutions_beside_the_board_as_they_are_found():
    style = {"size": "1024x576", "duration": 30}
    qr.render(qr.search(8), "a.gif", max_frames=60, **style)
    slots = panel_of("solutions", qr.search(8), **style).slots
    solutions = oracle.brute_force(8)
    collected = [small_boards(pixels, slots, 8) for pixels in frames_of("a.gif")]
    assert all(boards == solutions[: len(boards)] for boards in collected)
    assert len(set(map(len, collected))) > 10
    assert collected[-1] == solutions
    assert slots[0].width >= 32


def test_the_default_video_has_its_tree_and_its_solutions_and_the_default_gif_counts():
    assert {"tree", "solutions"} <= scene_for(qr.search(8), video(30))[1].stage.layout.panels.keys()
    assert "solutions" not in scene_for(qr.search(8), GIF)[1].stage.layout.panels


@pytest.mark.parametrize(("panels", "panel"), [("counters", "counters"), ("none", "board")])
def test_a_pointer_finds_the_solutions_without_their_card(panels, panel):
    _, scene = scene_for(qr.search(6), panels=panels)
    parts = parts_of(scene.camera().tiles(scene.shots[-1]))
    [box] = parts["solutions"]
    assert box.overlaps(parts[panel][0])
