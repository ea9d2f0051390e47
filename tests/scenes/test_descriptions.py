"""What a picture says of itself, held against its pixels."""

import json
import re

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.film.movie import Page
from queens_render.scenes.search import board
from queens_render.words.descriptions import describe_queens
from queens_render.writers import images
from tests.decoding import BoardReader, near
from tests.lesson.lectures import scene, script

SQUARE = r"\b[a-z]\d+|\(\d+, \d+\)"


def squares_after(lead, text, n, notation):
    """The squares that the sentence with this lead goes on to name."""
    found = re.search(rf"{lead} ([^.]*)\.", text)
    names = re.findall(SQUARE, found[1]) if found else []
    if notation == "chess":
        return {(n - int(name[1:]), ord(name[0]) - ord("a")) for name in names}
    return {tuple(int(x) - (notation == "one") for x in re.findall(r"\d+", s)) for s in names}


def rebuilt(text, n, notation):
    """Each queen and her colour, from an English description alone."""
    colour = "blue" if "This is a solution." in text else "green"
    queens = dict.fromkeys(
        squares_after("board has (?:a queen|queens) on", text, n, notation), colour
    )
    if colour == "green":
        queens |= dict.fromkeys(squares_after("puzzle gives", text, n, notation), "given")
    return queens | dict.fromkeys(squares_after("queen is tried on", text, n, notation), "red")


@pytest.fixture
def pages(monkeypatch):
    """The pixels and the contents of each page that is made. None is encoded."""
    seen = []
    init = Page.__init__

    def watch(page, *parts):
        init(page, *parts)
        seen.append((np.array(page.image), page.contents))

    monkeypatch.setattr(Page, "__init__", watch)
    monkeypatch.setattr(images, "encode_png", lambda *_: b"")
    return seen


def disagreements(pages, n, notation):
    reader = BoardReader(pages[0][0], n)
    return [
        contents.description
        for pixels, contents in pages
        if rebuilt(contents.description, n, notation) != reader.queens(pixels)
    ]


@pytest.mark.parametrize(
    ("n", "notation", "more"),
    [
        (4, "chess", ""),
        (4, "zero", "--method forward-checking"),
        (5, "one", "--method fewest-first --until step:40"),
        (5, "chess", "--given c3 --until step:40"),
    ],
)
def test_the_position_can_be_rebuilt_from_the_words(cli, pages, n, notation, more):
    cli(f"render a/ -n {n} --notation {notation} --size 400x400 --panels none {more}")
    assert len(pages) > 20
    assert not disagreements(pages, n, notation)


def test_a_forgotten_queen_would_be_noticed(cli, pages, monkeypatch):
    monkeypatch.setattr(
        board, describe_queens.__name__, lambda w, queens, _: describe_queens(w, queens[:2])
    )
    cli("render a/ -n 4 --size 400x400 --panels none --until step:16")
    assert disagreements(pages, 4, "chess")


@pytest.mark.parametrize(
    "line",
    [
        "still a.png -n 4 --at solution:1 --size 720p --panels counters,code,stack,tree",
        "still a.png -n 5 --at step:9 --method fewest-first --size 720p --panels arrays,solutions",
        "position z26,a1 a.png -n 26 --panels none --size 300x300",
    ],
)
def test_the_figures_hold_all_the_ink(cli, pages, line):
    cli(line)
    ((pixels, contents),) = pages
    ink = ~near(pixels, LIGHT.background, 0)
    for region in contents.regions:
        assert region.description.endswith(".")
        x, y, right, bottom = region.box.corners
        ink[max(y, 0) : bottom, max(x, 0) : right] = False
    assert not ink.any()


def test_json_has_the_pictures_description_and_a_bare_one_has_no_verdict(cli):
    def description_of(more):
        line = f"position a4,a1 a.png -n 4 --size 300x340 --format json {more}"
        description = json.loads(cli(line).stdout)["description"]
        with Image.open("a.png") as image:
            assert image.text["Description"] == description
        return description

    bare = "The 4 by 4 board has queens on a4 and a1."
    assert description_of("--panels none") == bare
    assert description_of("") == f"{bare} a4 and a1 attack each other."


def test_outlines_are_named_in_the_films_notation_and_a_question_keeps_its_answer():
    talk = script(
        scene("position", position="b4", say="See {@b4} her. See {@rank 1-2} them."),
        scene("search", until="step:1", code="python", say="See {@code loop} it."),
        scene("diagonals", ask="Is {@queen} she safe?", say="See {@item 3} this."),
        size="960x540",
        notation="zero",
    )
    text = qr.lecture("a.txt", script=talk).path.read_text("utf-8")
    assert re.findall(r"Marked: (.*)\]", text) == [
        "(0, 1).",
        "row 3 and row 2.",
        "line 3 of the code, for col in range(n):.",
        "the queen on (1, 1).",
        "the array up.",
    ]
    question, answer = text.split("Is she safe?")
    assert "cols[0], up[0] and down[3] are true" in question
    assert "is taken" not in question
    assert "down[3] is taken" in answer


@pytest.mark.parametrize(("position", "verdict"), [("a4", "Doomed"), ("b4", "can be completed")])
def test_a_verdict_is_described_only_where_it_is_written(cli, position, verdict):
    line = f"position {position} a.png -n 4 --size 400x400 --format json"
    assert verdict in json.loads(cli(line).stdout)["description"]
    talk = script(scene("position", position=position, say="Look at her."), size="960x540")
    text = qr.lecture("a.txt", script=talk).path.read_text("utf-8")
    assert f"has a queen on {position}" in text
    assert verdict not in text
