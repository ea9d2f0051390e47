"""A student's trace, as a marker meets it: drawn, compared with ours, and its mistakes shown."""

import json
from itertools import islice
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import students
from tests.building import caption_at, clip_for
from tests.decoding import BoardReader, gif_frames, near, pixels_of
from tests.watching import TextWatch, subtitles

WHOLE = list(students.recursive(4))
FIRST = WHOLE.index(("solution",))
MISSES = WHOLE[: WHOLE.index(("lift", 0, 1)) + 1] + students.moves("reject 0,2; reject 0,3")
REPEATS = [*WHOLE[:FIRST], ("solution",), *WHOLE[FIRST:]]
ROW_0 = [(kind, 0, col) for col in range(4) for kind in ("place", "lift")]


def trace_of(events, n=4, **named):
    events = students.moves(events) if isinstance(events, str) else events
    return qr.Trace.from_events(n, events, **named)


def cues(cli, line=""):
    cli(f"render a.srt --trace t.jsonl {line}")
    return [text for *_, text in subtitles("a.srt")]


@pytest.fixture
def written(monkeypatch):
    return TextWatch(monkeypatch).sizes


@pytest.fixture(scope="module")
def board():
    return BoardReader(pixels_of(qr.still(qr.search(4), at="start")), 4)


def test_words_panels_and_skipping_follow_a_solver_that_fills_columns(cli, written, board):
    students.write(students.recursive(4, by_columns=True))
    trace = qr.load("t.jsonl")
    assert caption_at(trace, "step:8") == "Dead end: every square of file c is attacked"
    assert caption_at(trace, "step:9") == "Nothing left to try in file c: take back b2"
    crosses = board.crosses(pixels_of(qr.still(trace, at="step:9")), LIGHT.rejected)
    assert crosses == {(row, 2) for row in range(4)}
    qr.still(trace, at="end", panels="tree,arrays", size="1080p", skip_column_conflicts=True)
    assert {"Taken ranks skipped", "rows"} <= written.keys()
    assert "cols" not in written
    skipped = json.loads(cli("stats --trace t.jsonl --skip-column-conflicts --format json").stdout)
    assert (skipped["attempts"], skipped["column_conflicts"]) == (32, 0)


@pytest.mark.filterwarnings("ignore:.*full board")
@pytest.mark.parametrize("method", ["backtracking", "forward-checking", "fewest-first"])
def test_a_short_saved_search_of_ours_still_fills_rows(method):
    for n, given in [(5, "d1,e3,c4"), (5, "d1"), (5, "d3"), (6, "d5,a3"), (7, "c6,g4,d2")]:
        for count in range(1, 7):
            search = qr.search(n, method=method, given=given)
            saved = trace_of(islice(search, len(given.split(",")) + count), n)
            assert clip_for(saved).final.axis == "row", (n, given, count)


def test_a_solver_that_never_fails_is_judged_by_the_lines_that_are_left_to_it():
    assert clip_for(trace_of("given 1,0; place 0,3; place 2,4", 5)).final.axis == "row"
    assert clip_for(trace_of("given 0,1; place 2,0; place 5,2", 6)).final.axis == "column"


def test_a_safe_square_that_is_refused_is_said_to_be(cli):
    starving = trace_of("place 0,0; place 1,3; reject 2,1")
    assert caption_at(starving, "step:3") == "b2 is safe, but refused: it would block rank 1"
    students.write("reject 0,0; place 0,1")
    assert cues(cli)[1:3] == [
        "Red: a4 is safe, but the solver refuses it",
        "b4 is safe: place a queen",
    ]


def test_a_square_is_not_blamed_for_a_rank_that_was_blocked_before():
    trace = qr.search(8, given="a8,c7,e6,b5", method="forward-checking")
    assert caption_at(trace, "step:1") == "d4 cannot help: rank 3 already has no free square"


@pytest.mark.parametrize("notation", ["chess", "zero"])
def test_a_method_is_named_only_if_the_solver_follows_it(written, notation):
    for events, follows in [(WHOLE, False), (qr.search(4, method="forward-checking"), True)]:
        trace = trace_of(events, method="forward-checking")
        qr.render(trace, "a.gif", until="step:6", speed=2, notation=notation, size="720p")
        assert any(text.startswith("Forward checking") for text in written) == follows


@pytest.mark.parametrize(
    ("events", "counts", "closing"),
    [
        (WHOLE, (2, 0, 0), "Search complete: 2 solutions in 60 attempts"),
        (MISSES, (1, 1, 0), "Found 1 solution; missed 1, such as c4 a3 d2 b1"),
        (ROW_0, (0, 2, 0), "Found 0 solutions; missed 2, such as b4 d3 a2 c1"),
        (REPEATS, (3, 0, 1), "Search complete: 3 solutions (1 repeated) in 60 attempts"),
        (WHOLE[:5], (0, None, 0), "No solution found in 5 attempts"),
        (list(students.permuting(4)), (2, 0, 0), "Found 2 solutions in 24 attempts"),
        (list(students.breadth_first(4)), (2, 0, 0), "Found 2 solutions in 17 attempts"),
    ],
    ids=["right", "misses", "row 0", "repeats", "unfinished", "permutations", "breadth first"],
)
def test_a_trace_is_compared_with_our_own_search(cli, events, counts, closing):
    students.write(events, version=2)
    stats = json.loads(cli("stats --trace t.jsonl --format json").stdout)
    assert (stats["solutions"], stats["missed"], stats["repeated"]) == counts
    assert cues(cli)[-1] == closing


def test_the_table_gives_an_example_of_what_was_missed(cli):
    students.write(MISSES)
    assert "1 missed, such as c4 a3 d2 b1; 0 reported twice" in cli("stats --trace t.jsonl").stdout


def test_a_board_too_large_to_search_gets_no_verdict(cli):
    students.write([(kind, 0, col) for col in range(20) for kind in ("place", "lift")], n=20)
    assert json.loads(cli("stats --trace t.jsonl --format json").stdout)["missed"] is None
    assert cues(cli)[-1] == "No solution found in 20 attempts"


def test_a_full_board_at_the_end_of_the_file_gets_its_warning(cli):
    students.write("place 0,1; place 1,3; place 2,0; place 3,2")
    assert "line 5: A full board goes uncounted" in cli("stats --trace t.jsonl").stderr


def test_a_board_is_one_step_and_one_attempt_with_its_attacks_in_red(board):
    trace = trace_of([("board", [0, 2, None, None]), ("board", [0, 3, 2, None])])
    pixels = pixels_of(qr.still(trace, at="step:2"))
    assert board.queens(pixels) == {(0, 0): "red", (1, 3): "red", (2, 2): "red"}
    assert board.counters(pixels) == (2, 0, 0)
    assert board.queens(pixels_of(qr.still(trace, at="step:1"))) == {
        (0, 0): "green",
        (1, 2): "green",
    }
    for panel in ("tree", "arrays", "code"):
        with pytest.raises(qr.QueensError, match=f"Cannot show the {panel} panel"):
            qr.still(trace, at="end", panels=panel)


THREE = "place 0,1; place 1,3; place 2,0"


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ("place 0,0; place 1,1; place 2,2", "Trace line 3: a queen goes on b3, which a4 attacks"),
        ("lift 2,2", "Trace line 2: there is no queen on c2 to take back"),
        (THREE + "; solution", "Trace line 5: a solution is reported with only 3 queens"),
        ("given 0,0; place 0,0", "Trace line 3: a4 has a queen already"),
        ("given 0,0; lift 0,0", "Trace line 3: a given queen never moves"),
        ("place 0,0; given 1,2", "Trace line 3: c3 is given after the search began"),
        ("place 0,0; reject 1,4", "Trace line 3: this square is off the board"),
    ],
)
def test_a_mistake_is_refused_or_else_shown(cli, board, events, said):
    students.write(events)
    assert "--show-mistakes" in cli("render a.gif --trace t.jsonl", code=2).stderr
    assert cues(cli, "--show-mistakes")[-1] == said
    assert cues(cli, "--show-mistakes --speed 1")[-1] == said
    cli("still a.png --trace t.jsonl --show-mistakes")
    on_the_board = pixels_of("a.png")[: board.bottom]
    assert near(on_the_board, LIGHT.rejected).any() == ("off the board" not in said)


@pytest.mark.parametrize("pace", ["", "--speed 2"])
def test_a_film_holds_on_the_mistake_with_its_attacker(cli, board, written, pace):
    students.write("place 0,0; place 1,1")
    cli(f"render a.gif --trace t.jsonl --show-mistakes {pace}")
    *_, (pixels, delay) = gif_frames("a.gif")
    assert board.queens(pixels) == {(0, 0): "green", (1, 1): "red"}
    assert near(board.at(pixels, 0, 0, 0.015), LIGHT.rejected)
    assert delay >= 1500
    assert "Trace line 3" in written


def test_a_still_shows_the_mistake_even_after_a_solution(board):
    trace = trace_of([*WHOLE, ("place", 0, 0), ("place", 1, 1)])
    pixels = pixels_of(qr.still(trace, show_mistakes=True))
    assert board.queens(pixels) == {(0, 0): "green", (1, 1): "red"}


def test_a_broken_line_is_no_mistake_to_show(cli):
    Path("t.jsonl").write_text("".join(students.printed(WHOLE))[:-5])
    assert "cut off" in cli("still --trace t.jsonl --show-mistakes", code=2).stderr
