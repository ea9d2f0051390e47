"""Whatever a film stops to explain is in the deck, the notes and the transcript, and is true."""

import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.words import LANGUAGES
from tests import oracle
from tests.decks import reassembled
from tests.decoding import BoardReader, pixels_of
from tests.lesson.lectures import cues, notes, scene, script, texts
from tests.scenes.search.claims import Judge, phrase_of

OUTPUTS = ("a.vtt", "a.pptx", "a.html", "a.txt")
SIZE = (960, 540)

# The captions that stand over motion, and so have no one picture.
OVER_MOTION = ("rule_", "branch_", "race_rule", "race_cost", "climb_opening", "goal_brief")
RULE = re.compile(
    "|".join(
        ".+".join(map(re.escape, re.split(r"\{[^}]*\}", phrase)))
        for name, phrase in LANGUAGES["en"].phrases.items()
        if name.startswith(OVER_MOTION)
    )
)


def explained():
    return [text for text in texts(cues("a.vtt")) if not RULE.fullmatch(text)]


def check_order():
    page = re.sub(r"<[^>]*>", " ", Path("a.html").read_text("utf-8"))
    transcript = re.sub(r"(?m)^\[.*\]$", "", Path("a.txt").read_text("utf-8"))
    for told in (" ".join(notes("a.pptx")), unescape(page), transcript):
        left = " ".join(told.split())
        for caption in explained():
            assert caption in left
            left = left.split(caption, 1)[1]


def pictures(n):
    """Each of the film's explanations, with the queens of its slide and then of its figure."""
    slides = zip(notes("a.pptx"), reassembled("a.pptx", SIZE), strict=True)
    page = Path("a.html").read_text("utf-8")
    found = re.findall(r'webp;base64,([^"]+)".*?<figcaption><p>(.*?)\.</p></figcaption>', page)
    figures = [
        (unescape(words), pixels_of(Image.open(BytesIO(b64decode(data))))) for data, words in found
    ]
    assert len(figures) >= 3
    for caption, pixels in (*slides, *figures):
        yield caption, BoardReader(pixels, n, LIGHT).queens(pixels)


@pytest.mark.parametrize("name", [None, "constraints", "local-search"])
def test_a_shipped_lesson_drops_nothing(name):
    qr.lecture(*OUTPUTS, script=name, size="800x450")
    assert len(explained()) > 40
    check_order()


@pytest.mark.parametrize("panels", [["caption"], ["caption", "code"]], ids="+".join)
@pytest.mark.parametrize("method", TREE_METHODS)
def test_each_step_of_a_search_is_true_of_its_picture(method, panels):
    search = scene("search", method=method, until="solution:1", panels=panels, duration=50)
    qr.lecture(*OUTPUTS, script=script(search, queens=6, size="960x540"))
    check_order()
    log = oracle.replayed(qr.search(6, method=method))
    last = [step.kind for step in log].index("solution")
    for caption, queens in pictures(6):
        standing = {square for square, colour in queens.items() if colour in ("green", "blue")}
        phrase, _ = phrase_of(caption, "en")
        needs_red = phrase.startswith(("red_", "attacked", "pruned"))
        steps = [
            index
            for index, step in enumerate(log[: last + 1])
            if standing in (set(step.queens), {*step.queens, step.square})
            and (not needs_red or queens.get(step.square) == "red")
        ]
        if phrase in ("goal", "goal_brief", "opening_method"):
            assert steps[-1] == last
            steps = [0]
        judges = (Judge(6, log, (0, last), step, step, method) for step in steps)
        assert any(judge.holds(caption, "en") for judge in judges), caption


@pytest.mark.parametrize("method", ["hill-climbing", "min-conflicts"])
def test_each_move_of_a_local_search_is_true_of_its_picture(method):
    search = scene("search", method=method, seed=1, duration=50, panels=["caption"])
    qr.lecture(*OUTPUTS, script=script(search, queens=6, size="960x540"))
    check_order()
    moves = 0
    for caption, queens in pictures(6):
        if move := re.fullmatch(r"Move (\w)(\d) to (\w)\d: .*?(\d+)(?: to (\d+))?", caption):
            cols = [col for (_, col), colour in sorted(queens.items()) if colour != "given"]
            row = 6 - int(move[2])
            assert (cols[row], len(oracle.attacking(cols))) == (
                "abcdef".index(move[1]),
                int(move[4]),
            )
            cols[row] = "abcdef".index(move[3])
            assert len(oracle.attacking(cols)) == int(move[5] or move[4])
            moves += 1
    assert moves >= 4


def test_a_transcript_lists_all_the_pairs_of_each_board():
    qr.lecture("a.txt", script="local-search")
    text = Path("a.txt").read_text("utf-8")
    boards = re.findall(r"(?m)^\[The 8 by 8 board has queens on (.*?)\.(.*)$", text)
    assert len(boards) > 10
    for board, rest in boards:
        pairs = oracle.attacking(["abcdefgh".index(file) for file in re.findall(r"(\w)\d", board)])
        assert rest.count("attack each other") == len(pairs)
