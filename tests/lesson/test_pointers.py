"""Pointers and motion, read back from decoded films and decks."""

from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import LIGHT, THEMES
from queens_render.draw.text import Label
from tests import oracle
from tests.decks import painted_pages
from tests.decoding import BoardReader, near, video_frames
from tests.lesson.lectures import cues, notes, record, said, scene, script, spoken, texts
from tests.watching import painted_text

ATTACKS = "A queen attacks {@row 3}her row, {@ Column  2 }her column and {@diagonals b2}diagonals."
PLAIN = "A queen attacks her row, her column and diagonals."


def marked_squares(board, pixels):
    """The bounds, in squares, of the pointer's colour around the board, or None."""
    margin = round(board.side / 4)
    ink = near(pixels[: board.bottom + margin], LIGHT.pointer, 40)
    if ink.sum() < 20:
        return None
    rows, cols = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    edges = (rows[0] - board.top, cols[0] - board.left, rows[-1] - board.top, cols[-1] - board.left)
    return tuple(round(edge / board.side) for edge in edges)


def pages(*scenes, **top):
    qr.lecture("a.pdf", script=script(*scenes, **top))
    return painted_pages("a.pdf")


def film(*scenes, **top):
    qr.lecture("a.mp4", "a.vtt", script=script(*scenes, **top))
    return list(video_frames("a.mp4"))


def test_each_mark_comes_at_its_word_and_ends_with_the_sentence():
    position = scene("position", position="b2", say=ATTACKS + " That is all.")
    frames = film(position, notation="one", fps=10, size="400x300")
    board = BoardReader(frames[0], 4)
    runs = [
        (mark, len(list(run))) for mark, run in groupby(marked_squares(board, f) for f in frames)
    ]
    assert [mark for mark, _ in runs] == [None, (2, 0, 3, 4), (0, 1, 4, 2), (0, 0, 4, 4), None]
    assert runs[0][1] / 10 == pytest.approx(PLAIN.index("her row") / 17, abs=0.2)
    assert sum(count for _, count in runs[:-1]) / 10 == pytest.approx(cues("a.vtt")[0].end)
    assert all(board.queens(frame) == {(2, 1): "green"} for frame in frames)
    assert texts(cues("a.vtt")) == [PLAIN, "That is all."]


@pytest.mark.parametrize(
    ("notation", "target", "bounds"),
    [
        ("chess", "row 3", (1, 0, 2, 4)),
        ("zero", "row 3", (3, 0, 4, 4)),
        ("zero", "rank 3", (1, 0, 2, 4)),
        ("zero", "column 2", (0, 2, 4, 3)),
        ("one", "FILE b", (0, 1, 4, 2)),
        ("one", "a4 c3", (0, 0, 2, 3)),
        ("one", "up b3", (0, 0, 3, 3)),
        ("one", "down c4", (0, 2, 2, 4)),
        ("one", "queen", (1, 2, 2, 3)),
        ("one", "board", (0, 0, 4, 4)),
    ],
)
def test_targets_on_the_board_follow_the_pictures_numbers(notation, target, bounds):
    moment = {"step:4": {"say": f"See {{@{target}}}this."}}
    *_, page = pages(
        scene("search", moment, until="step:4", panels="none"), notation=notation, size="400x500"
    )
    assert marked_squares(BoardReader(page, 4), page) == bounds


def test_a_line_of_code_is_marked_by_its_part_or_its_number():
    say = "{@code loop}One. {@code 3}Two. {@code 4}Three. {@code 3-4}Four."
    search = scene("search", until="step:1", panels=["code"], say=say)
    inks = [near(page[:340], LIGHT.pointer, 40) for page in pages(search)[:4]]
    loop, third, fourth, both = (np.flatnonzero(ink.any(axis=1))[[0, -1]].tolist() for ink in inks)
    assert loop == third
    assert third[0] < fourth[0]
    assert both == pytest.approx([third[0], fourth[1]], abs=1)


def test_a_deck_has_a_page_for_each_sentence_that_points_with_all_its_marks():
    say = "Look. Closely. See {@a4}this and {@d1}that{@none} now. And {@b2}one more."
    found = pages(scene("position", position="b2", say=say))
    board = BoardReader(found[0], 4)
    assert [marked_squares(board, page) for page in found] == [None, (0, 0, 4, 4), (2, 1, 3, 2)]
    qr.lecture("a.pptx", script="s.toml")
    assert notes("a.pptx") == ["Look. Closely.", "See this and that now.", "And one more."]
    words = [near(page[board.bottom + 25 :], LIGHT.pointer, 40).any() for page in found]
    assert words == [False, True, True]


def test_a_picture_that_builds_up_has_what_is_named():
    text = scene("text", lines=["1", "2", "3"], say="{@item 3}The last. The rest. Again.")
    first = pages(text)[0]
    rows = near(first, LIGHT.safe, 40).any(axis=1)
    assert sum(is_ink for is_ink, _ in groupby(rows)) >= 3  # a bullet for each line


@pytest.mark.parametrize("name", THEMES)
def test_a_mark_reads_in_grey_at_quarter_size(name):
    position = scene("position", position="a1", say="Look. At {@c3}this.")
    bare, marked = (
        np.asarray(Image.fromarray(page[:900]).convert("L").reduce(4), int)
        for page in pages(position, size="1080p", theme=name)
    )
    assert (np.abs(marked - bare) > 90).sum() > 300


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (scene("position", position="a1", say="{@e5}Here."), "a1 to d4, row 4 to 1"),
        (scene("position", position="a1", say="{@code 3}Here."), "{@code 3} is not in the picture"),
        (scene("search", say="{@queen}Here."), "{@queen} is not in the picture"),
        (scene("search", panels="code", say="{@code lop}Here."), "code loop"),
        (scene("text", lines=["a", "b"], say="{@item 3}Here."), "item 1 to 2"),
        (scene("text", lines=["a"], ask="{@item 2}Here?"), "not in the picture"),
        (scene("text", title="{@c3}"), "only in say and ask"),
        (scene("text", say="Here {@c3}"), "no word after it"),
        (scene("text", transition="wipe"), "smooth, cut"),
        (scene("search", wait="no"), "key 'wait'"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_pointer_at_nothing_is_refused_with_what_is_there(faulty, message):
    with pytest.raises(qr.QueensError, match="scene 1: ") as caught:
        qr.lecture("a.mp4", script=script(faulty))
    assert message in str(caught.value)
    assert not Path("a.mp4").exists()


def test_doubled_braces_are_no_pointer():
    assert texts(said(scene("text", say="Write {{@c3}} there."))) == ["Write {@c3} there."]


def green_middle(pixels, rows):
    return np.flatnonzero(near(pixels[rows], LIGHT.safe, 40).any(axis=0)).mean()


def test_a_queen_slides_between_two_positions_unless_it_is_a_cut():
    def path(**keys):
        first = scene("position", position="a4", duration=2)
        frames = film(first, scene("position", position="d4", duration=2, **keys), fps=10)
        board = BoardReader(frames[0], 4)
        top_row = slice(board.top, round(board.top + board.side))
        return [(green_middle(f, top_row) - board.left) / board.side for f in frames]

    places = path()
    assert len(places) == 40
    assert (places[19], places[-1]) == pytest.approx((0.5, 3.5), abs=0.1)
    assert sum(1 < place < 3 for place in places) >= 3
    assert not any(0.6 < place < 3.4 for place in path(transition="cut"))


def test_the_board_glides_to_its_new_place():
    search = scene("search", until="step:1", panels=["code"], say="Now the code.")
    frames = film(scene("position", position="a4", duration=1), search, fps=15)
    lefts = [BoardReader(frame, 4).left for frame in frames[14:25]]
    assert lefts == sorted(lefts, reverse=True)
    assert len(set(lefts)) >= 6


def test_other_scenes_cross_fade():
    scenes = [scene("text", theme=theme, duration=1) for theme in ("light", "dark")]
    corners = [frame[0, 0, 1] for frame in film(*scenes, fps=20, size="160x160")]
    assert len(corners) == 40
    assert 3 <= sum(30 < level < 245 for level in corners) <= 6


def test_words_that_do_not_wait_are_said_over_the_running_search():
    moment = {"step:3": {"say": "These words go on while the search does too.", "wait": False}}
    search = scene("search", moment, panels="none", speed=2.5, hold=0, until="step:20")
    frames = film(search, size="320x240")
    (cue,) = spoken("a.vtt")
    board = BoardReader(frames[0], 4)
    seen = [board.queens(frame) for frame in frames[round(5 * cue.begin) : round(5 * cue.end)]]
    assert all(step.colours in seen for step in oracle.steps(4)[2:7])
    assert len(frames) / 5 == pytest.approx(21 / 2.5, abs=0.5)


@pytest.mark.parametrize(("words", "is_printed"), [("auto", False), ("screen", True)])
def test_words_with_sound_are_printed_only_if_that_is_asked(words, is_printed):
    heard = scene("position", position="a4 a1", say="I am heard.", audio=record("me.wav", 1))
    name = script(heard, scene("text", say="I am read."), fps=2)
    with painted_text() as painted:
        qr.lecture("a.mp4", "a.vtt", script=name, words=words)
    assert ("I am heard." in painted) == is_printed
    assert ("a4 and a1 attack each other (4×4)" in painted) != is_printed
    assert "I am read." in painted
    assert texts(cues("a.vtt")) == ["I am heard.", "I am read."]


def test_an_older_dark_theme_file_gets_a_pointer_that_shows():
    theme = str(Path(__file__).parents[1] / "data" / "theme.toml")
    (page,) = pages(scene("position", position="a1", say="At {@c3}this."), theme=theme)
    assert near(page, THEMES["dark"].pointer).sum() > 300


def test_a_spoken_question_stays_on_screen():
    asked = scene("position", position="a4 a1", ask="Is it safe?", audio=record("me.wav", 1))
    with painted_text() as painted:
        qr.lecture("a.mp4", script=script(asked, fps=2))
    assert "Is it safe?" in painted


def test_the_mark_on_several_lines_of_code_is_as_thin_as_on_one():
    def thickness(target):
        search = scene("search", say=f"{{@{target}}}Look here.", code="java", until="step:1")
        frames = film(search, size="1280x720", fps=2)
        ink = near(frames[1], LIGHT.pointer, 60)
        return ink[:, round(np.flatnonzero(ink.any(axis=0))[-1] - 40)].sum()

    assert 0 < thickness("code 2") == thickness("code 2-6") == thickness("code 1-9")


@pytest.mark.parametrize(
    ("show", "keys", "targets"),
    [
        (
            "search",
            {"until": "step:1", "panels": ["counters", "code", "stack", "arrays"], "code": "java"},
            ["counters", "code 2", "code 4-6", "code", "stack", "row 1", "column 1"],
        ),
        ("race", {"duration": 5}, ["counters", "item 2", "board"]),
        ("diagonals", {"at": "step:4"}, ["item 1", "column 2", "up b3"]),
    ],
)
def test_an_outline_touches_no_text(monkeypatch, show, keys, targets):
    """The pen writes in a colour of its own, and an outline must leave all of that as it was."""
    draw = Label.draw
    cyan = (0, 255, 255)
    monkeypatch.setattr(Label, "draw", lambda own, *at: draw(own._replace(colour=cyan), *at))
    say = "{@none}Look. " + " ".join(f"{{@{target}}}Here." for target in targets)
    bare, *outlined = pages(scene(show, say=say, **keys), size="854x480", notation="one")
    above_caption = slice(0, len(bare) * 85 // 100)
    letters = near(bare[above_caption], cyan, 110)
    assert letters.sum() > 300
    for target, page in zip(targets, outlined[: len(targets)], strict=True):
        assert near(page[above_caption], LIGHT.pointer, 60).sum() > 50, target
        assert (page[above_caption][letters] == bare[above_caption][letters]).all(), target
