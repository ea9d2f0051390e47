"""The code panel and the call stack, against the Python listing as it really runs."""

import re
import sys
from itertools import groupby

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.marks import paint
from queens_render.draw.style import LIGHT
from queens_render.film.scene import Shot
from queens_render.puzzle.board import Line
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.scenes.steps.view import SearchView, live_calls
from queens_render.words import NOTATIONS
from tests import oracle
from tests.building import SINGLE, clip_for, panel_of, video
from tests.decoding import crop, lit_lines, pixels_of, video_frames
from tests.scenes.search.checks import check_pictures
from tests.watching import painted_text, subtitles
from tests.words.listing_harness import Helpers, lines_of

RECURSION = {"code": "python", "panels": "caption,code,stack"}


class Stacks(Helpers):
    """Notes the interpreter's own frames at each move."""

    def note(self, kind, square=(None, None)):
        frame, calls = sys._getframe(), []
        while frame := frame.f_back:
            if frame.f_code.co_filename == "listing":
                calls.insert(0, (frame.f_locals["row"], frame.f_locals.get("col")))
        self.log.append((kind, calls))
        return True


@pytest.mark.parametrize("given", [(), ((2, 5),)])
@pytest.mark.parametrize("method", TREE_METHODS)
def test_the_stack_is_that_of_a_real_recursion(method, given):
    real = Stacks(6, "zero", given).run(lines_of("python", 6, given, method, "zero"), method)
    clip = clip_for(qr.search(6, method=method, given=given))
    assert len(real) == clip.final.step
    assert live_calls(clip, Shot(SearchView(0))) == [(Line(real[0][1][0][0]), None, "called")]
    for step, (kind, calls) in enumerate(real, 1):
        shown = live_calls(clip, Shot(SearchView(step)))
        if kind == "place":  # the picture has made the call
            calls = [*calls, (real[step][1][-1][0], None)]
        assert [(line.number, place and place.number) for line, place, _ in shown] == calls
        assert [call.state == "waits" for call in shown] == [True] * (len(calls) - 1) + [False]


def test_frames_show_arguments_and_the_line_where_they_wait():
    with painted_text() as text:
        qr.still(qr.search(4), at="attempt:6", **RECURSION)
    frames = [line for line in text if re.match(r"place\(row =|col = ", line)]
    assert frames == [
        *("place(row = 0)", "col = 0", "place(row = 1)", "col = 2", "place(row = 2)", "col = 1")
    ]
    call = lines_of("python", 4, (), "backtracking", "zero").index("    place(row + 1)") + 1
    assert f"waits at line {call}" in text


def test_a_deep_stack_folds_its_middle():
    with painted_text() as text:
        qr.still(qr.search(12), **RECURSION)
    rows = [int(found[1]) for line in text if (found := re.match(r"place\(row = (\d+)", line))]
    assert rows == [0, *range(rows[1], 13)]
    assert f"{13 - len(rows)} more calls" in text


def test_the_light_walks_through_the_lines_that_run():
    style = {"code": "python", "panels": "code", "size": "640x360"}
    qr.render(qr.search(1), "a.mp4", speed=0.5, hold=0, fps=10, **style)
    code = panel_of("code", qr.search(1), video(10), **style)
    lit = [lit_lines(code, pixels, tolerance=12) for pixels in video_frames("a.mp4")]
    enter, full, loop, test, mark, call, unmark = ([line] for line in range(1, 8))
    walk = [enter, full, loop, test, mark, call, full, call, unmark]
    assert [lines for lines, _ in groupby(lit) if lines] == walk


@pytest.mark.parametrize(
    ("at", "lines", "deciding"),
    [("attempt:3", [3, 4], 4), ("attempt:4", [3, 4, 5, 6], 5), ("backtrack:1", [3, 6, 7], 7)],
)
def test_a_still_lights_all_the_lines_of_its_step_and_the_deciding_one_most(at, lines, deciding):
    style = {"code": "python", "panels": "code"}
    pixels = pixels_of(qr.still(qr.search(4), at=at, **style))
    code = panel_of("code", qr.search(4), SINGLE, **style)
    assert sorted(set(range(1, 8)) - set(lit_lines(code, pixels, LIGHT.card, 1))) == lines
    assert lit_lines(code, pixels) == [deciding]


def test_page_counts_do_not_change():
    plain, walked = (
        qr.render(qr.search(4), "a.pdf", dry_run=True, **style).files[0].frames
        for style in ({}, RECURSION)
    )
    assert plain == walked == len(oracle.steps(4)) + 2


def test_captions_speak_of_calls_only_beside_a_stack():
    for name, panels in {"with.srt": "caption,stack", "without.srt": "caption,code"}.items():
        tiny = {"panels": panels, "speed": 1, "until": "solution:1", "size": "640x360"}
        qr.render(qr.search(4), name, "a.gif", **tiny)
    said = [text for *_, text in subtitles("with.srt")]
    assert "(0, 0) is safe: mark it and call place(1)" in said
    assert "place(2) returns: take back (1, 2)" in said
    assert not any("place(" in text for *_, text in subtitles("without.srt"))


@pytest.mark.parametrize("method", TREE_METHODS)
@pytest.mark.parametrize("notation", [None, *NOTATIONS])
def test_one_numbering_a_frame(notation, method):
    style = {"panels": "caption,tree,code,stack", "notation": notation, "size": "1080p"}
    with painted_text() as text:
        qr.still(qr.search(4, method=method), at="step:2", **style)
    said = " | ".join(text)
    assert bool(re.search(r"\b[a-d][1-4]\b|\brank\b|\bfile\b", said)) == (notation == "chess")
    assert bool(re.search(r"\(\d, \d\)|\brows?\b|\bcol(umn)?s?\b", said)) == (notation != "chess")
    first = {"chess": "rank = 4", "one": "row = 1"}.get(notation, "row = 0")
    assert next(line for line in text if re.match(r"place\(\w+ =", line)) == f"place({first})"
    assert method == "backtracking" or method.replace("-", " ").capitalize() in said


@pytest.mark.parametrize(
    ("lang", "theme", "code", "method", "notation"),
    [
        ("en", "light", "java", "backtracking", "zero"),
        ("en", "dark", "pseudo", "fewest-first", "chess"),
        ("cs", "dark", "pseudo", "backtracking", "one"),
        ("cs", "print", "java", "fewest-first", "chess"),
        ("zh", "print", "pseudo", "forward-checking", "zero"),
        ("zh", "light", "python", "fewest-first", "one"),
    ],
)
def test_board_code_stack_and_caption_fit_1080p(lang, theme, code, method, notation):
    style = RECURSION | {"lang": lang, "theme": theme, "code": code, "notation": notation}
    smallest = check_pictures(qr.search(8, method=method), until="solution:1", **style)
    assert smallest[1] >= 24, smallest


def test_fewest_first_counts_the_free_squares_of_each_open_row():
    trace = qr.search(8, method="fewest-first")
    steps = oracle.replayed(trace)
    board = panel_of("board", trace, SINGLE, panels="none")
    for number in [k for k, step in enumerate(steps[:40]) if step.kind == "place"][:8]:
        queens = steps[number].queens
        rows = sorted(set(range(8)) - {row for row, _ in queens})
        counts = {row: len(oracle.free_squares(8, row, queens)) for row in rows}
        pixels = pixels_of(qr.still(trace, at=f"step:{number}", panels="none"))
        for row, box in enumerate(board._count_boxes):
            is_next = row == min(counts, key=counts.get)
            marks = board._count_tile(row, counts[row], is_next).marks if row in counts else ()
            assert (
                crop(pixels, box) == np.asarray(paint(board.style.blank(box.size), marks))
            ).all()


def test_fewest_first_names_itself_and_says_which_row_it_takes():
    trace = qr.search(8, method="fewest-first")
    qr.render(trace, "a.srt", speed=0.25, until="step:90", notation="zero")
    said, steps = [text for *_, text in subtitles("a.srt")], oracle.replayed(trace)
    assert said[0].startswith("Fewest first")
    placements = [(text, step) for text, step in zip(said, steps, strict=False) if "Next" in text]
    assert len(placements) > 5
    for text, step in placements:
        rows = sorted(set(range(8)) - {row for row, _ in step.queens})
        row = min(rows, key=lambda row: len(oracle.free_squares(8, row, step.queens)))
        assert text == f"{step.square} is safe. Next is row {row}: fewest free squares"
