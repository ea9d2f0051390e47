"""The film of how many boards each approach tests, and how long that takes."""

from itertools import pairwise

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.parts import parts_of
from queens_render.draw.style import LIGHT
from queens_render.film.movie import Movie
from queens_render.words import Words
from tests.building import scene_named, video
from tests.decoding import crop, near, pixels_of
from tests.watching import painted_text


def shown(trace, **options):
    """The number in each row, each picture with its parts, and the size of each text."""
    scene = scene_named("numbers", trace, video(5), **{"size": "640x360"} | options)
    with painted_text() as texts:
        pictures = [pixels_of(page.image) for page in Movie([scene], video(5)).pages()]
    parts = [parts_of(scene.camera().tiles(shot)) for shot in scene.shots]
    return (
        [bar.value for bar in scene.stage.panels()[-1]._bars],
        list(zip(pictures, parts, strict=True)),
        texts,
    )


def bar_length(row):
    """The width of the block of colour that begins a row's lowest line."""
    ink = near(row, LIGHT.muted, 0) | near(row, LIGHT.safe, 0)
    left = np.flatnonzero(ink.any(axis=0))[0]
    return ink[np.flatnonzero(ink[:, left])[0], left:].argmin()


def test_eight_queens_take_from_years_to_hours():
    tested, _, texts = shown(qr.search(8), methods="none", size="1080p")
    assert tested == [4_426_165_368, 16_777_216, 40_320, 15_720]
    assert {"4,426,165,368 boards", "15,720 boards", "Time at one board a second"} <= texts.keys()
    times = ["140 years", "194 days", "11 hours", "4 hours"]
    assert [text for text, size in texts.items() if size >= 90] == times
    fewer = [text for text in texts if "times" in text]
    assert fewer == ["264 times fewer", "416 times fewer", "2.6 times fewer"]
    assert min(texts.values()) >= 36


def test_bars_are_linear_and_a_larger_number_says_so():
    tested, pictures, texts = shown(qr.search(4), size="720p")
    counts = [1820, 256, 24, 60, 16, 16]
    assert tested == counts
    pixels, parts = pictures[-1]
    lengths = [bar_length(crop(pixels, parts[f"item {row}"][0])) for row in range(1, 7)]
    assert lengths == pytest.approx([lengths[0] * count / 1820 for count in counts], abs=1)
    assert {"2.5 times more", "just as many"} <= texts.keys()


def test_rows_come_one_at_a_time_and_slivers_show():
    _, pictures, _ = shown(qr.search(7))
    boxes = [pictures[-1][1][f"item {row}"][0] for row in range(1, 7)]
    assert all(upper.bottom < lower.y for upper, lower in pairwise(boxes))
    for count, (pixels, parts) in enumerate(pictures, 1):
        assert sum(name.startswith("item") for name in parts) == count
        inked = [(crop(pixels, box) != 255).any() for box in boxes]
        assert inked == [row < count for row in range(6)]
    for row in (crop(pixels, box) for box in boxes):
        assert bar_length(row) >= 2
        assert (row[[0, 1, -2, -1]] == 255).all()  # air for a pointer's outline


@pytest.mark.parametrize(
    ("trace", "options", "text"),
    [
        (qr.search(1), {}, "1 second"),
        (qr.search(26), {"until": "step:50", "lang": "cs"}, "1,8×10³⁹ let"),
        (qr.search(26), {"until": "step:50", "lang": "zh"}, "5.8×10⁴⁶种摆法"),
        (qr.search(4, given="b4"), {}, "455 boards"),
        (qr.search(4, given="b4,d3,a2,c1"), {}, "0 seconds"),
    ],
)
def test_any_puzzle_fits_the_smallest_picture(trace, options, text):
    texts = shown(trace, **options)[2]
    assert text in texts
    assert min(texts.values()) >= 9


def test_a_time_is_in_the_largest_unit_of_which_it_holds_two():
    seconds = (1, 119, 120, 15_720, 172_800, 4_426_165_368)
    assert [Words(8, "cs").duration(each) for each in seconds] == [
        *("1 sekundu", "119 sekund", "2 minuty", "4 hodiny", "2 dny", "140 let")
    ]
