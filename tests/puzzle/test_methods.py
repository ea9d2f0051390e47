import json
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.puzzle.board import Axis, Line, Markers
from queens_render.puzzle.constraints import propagate, remaining, scores
from queens_render.puzzle.methods import TREE_METHODS
from tests import oracle
from tests.building import SIX_PANELS, caption_at, clip_for
from tests.decoding import BoardReader, gif_frames, near, pixels_of
from tests.scenes.search.checks import check_incremental_equals_fresh, check_pictures
from tests.watching import TextWatch


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ("--method forward-checking", {"attempts": 1724, "placements": 1164, "solutions": 92}),
        ("--method Fewest_First", {"attempts": 1360, "placements": 1068, "unique": 12}),
        ("--method mrv -n 8", {"attempts": 1360}),
        ("--method AC-3", {"attempts": 768, "placements": 582, "solutions": 92}),
        ("--method mac --until solution:1", {"attempts": 20, "placements": 10}),
        ("--method ac3 -n 6", {"attempts": 44, "placements": 26}),
        ("--method lcv -n 6", {"attempts": 130, "placements": 86}),
        ("--method lcv -n 6 --until solution:1", {"attempts": 39, "placements": 26}),
        ("--method least-constraining --until solution:1", {"attempts": 47, "placements": 29}),
        ("--given d5", {"solutions": 8}),
        ("--given B4,d5 --method fewest-first", {"solutions": 2}),
    ],
)
def test_reference_counts(cli, options, counts):
    assert json.loads(cli(f"stats --format json {options}").stdout).items() >= counts.items()


@st.composite
def puzzles(draw):
    n, queens = draw(st.integers(1, 7)), []
    for square in draw(
        st.lists(st.tuples(st.integers(0, n - 1), st.integers(0, n - 1)), max_size=4)
    ):
        queens += [square] if oracle.peaceful([*queens, square]) else []
    return n, queens


@pytest.mark.parametrize("method", TREE_METHODS)
@given(puzzles())
def test_every_method_finds_exactly_what_brute_force_finds(method, puzzle):
    n, queens = puzzle
    trace, expected = qr.search(n, method=method, given=queens), oracle.brute_force(n, queens)
    assert sorted(trace.solutions()) == expected
    unsolved = "Doomed: " if queens else "Search complete: no solution"
    close = f"Search complete: {len(expected)} solution" if expected else unsolved
    assert caption_at(trace, "end").startswith(close)


@given(puzzles())
def test_each_removal_has_its_reason_and_the_rest_is_arc_consistent(puzzle):
    n, queens = puzzle
    markers, left = Markers(n, queens), oracle.domains(n, queens)
    for row, squares in left.items():
        room = {square: oracle.room_left(n, [*queens, square]) for square in squares}
        assert scores(markers, Line(row)) == room
    removals = propagate(markers, Axis.ROW)
    for square, (row, _) in removals:
        assert all(left.values())
        assert all(oracle.attacks(square, other) for other in left[row])
        left[square.row].remove(square)
    for row, squares in left.items():
        assert remaining(markers, Line(row), removals) == sorted(squares)
    expected = oracle.arc_consistent(n, queens)
    assert left == expected if all(expected.values()) else not all(left.values())


@pytest.mark.parametrize("method", ["arc-consistency", "least-constraining"])
def test_a_method_explains_each_rejection_and_each_backtrack(method):
    clip = clip_for(qr.search(6, method=method))
    for at in map(clip.at, clip.steps):
        assert not at.is_refusal()
        if at.kind == "lift" and len(at.queens) < 5:
            assert at.failed_line() == Line(len(at.queens) + 1)


@pytest.mark.parametrize(
    ("name", "method"), [("Arc consistency", "arc-consistency"), ("LCV", "least-constraining")]
)
def test_a_trace_may_name_its_method_as_the_textbook_does(cli, name, method):
    cli(f"trace t.jsonl -n 6 --method {method}")
    path = Path("t.jsonl")
    path.write_text(path.read_text().replace(method, name))
    trace = qr.load(path)
    assert trace.method == method
    assert clip_for(trace).looks_ahead


@pytest.mark.parametrize(
    ("n", "methods", "reason"),
    [
        (4, "forward_checking,arc_consistency", "refuses a4: propagation then empties rank 3"),
        (6, "forward-checking,lcv", "Least constraining takes d5: it leaves the most free"),
    ],
)
def test_a_race_says_why_the_textbook_methods_part(cli, n, methods, reason):
    cli(f"race r.srt -n {n} --methods {methods}")
    assert reason in " ".join(Path("r.srt").read_text().split())


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--given a8,d5", "d5 (row 3, col 3): it is attacked by a8 along a diagonal"),
        ("--given a1,h1", "a1 along a row"),
        ("--given d5,d5", "named twice"),
        ("--given j9", "'j9' is not a square"),
        ("--method forward", "forward-checking"),
        ("--method fewest-first -n 15", "--until"),
        ("--given d5 -n 18", "--until"),
    ],
)
def test_bad_searches_are_named(cli, line, named):
    assert named in cli(f"solve {line}", code=2).stderr


def test_a_bare_pair_is_ambiguous():
    with pytest.raises(qr.QueensError, match=r"\[\(0, 10\)\]"):
        qr.search(8, given=(0, 10))


def dots(board, pixels):
    squares = [(row, col) for row in range(board.n) for col in range(board.n)]
    return {square for square in squares if near(board.at(pixels, *square), LIGHT.muted)}


def test_the_opening_slide_shows_one_queen_and_all_that_she_attacks(cli):
    cli("still a.png --given d5 --at start --show-attacks")
    board = BoardReader(pixels := pixels_of("a.png"), 8)
    assert board.queens(pixels) == {(3, 3): "given"}
    assert len(dots(board, pixels)) == 27
    assert all(oracle.attacks(square, (3, 3)) for square in dots(board, pixels))


def test_a_given_queen_never_moves_even_when_nothing_completes_her():
    qr.render(trace := qr.search(4, given="a4"), "a.gif", speed=2)
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    board = BoardReader(frames[0], 4)
    assert len(frames) == 21
    assert all(board.queens(frame)[0, 0] == "given" for frame in frames)
    assert caption_at(trace, "end") == "Doomed: every continuation fails, after 3 placements"


def test_a_pruned_attempt_marks_the_row_that_it_would_starve():
    trace = qr.search(6, method="forward-checking")
    assert caption_at(trace, "step:4") == "b3 would leave no free square in rank 1"
    board = BoardReader(pixels_of(qr.still(trace, at="start")), 6)
    pixels = pixels_of(qr.still(trace, at="step:4"))
    assert {(5, col) for col in range(6)} == board.crosses(pixels, LIGHT.rejected) - {(3, 1)}
    outlined = [near(board.at(pixels, row, 3, 0.015), LIGHT.rejected) for row in range(6)]
    assert outlined == [False] * 5 + [True]


@pytest.mark.parametrize(
    ("method", "lang"), [*zip(TREE_METHODS, ["en", "zh", "cs", "en", "cs"], strict=True)]
)
def test_every_method_draws_every_panel(method, lang):
    trace = qr.search(7, method=method, given="b4")
    assert check_pictures(trace, panels=SIX_PANELS, lang=lang, size="2560x1080")[1] >= 24
    check_incremental_equals_fresh(trace, panels=SIX_PANELS, size="720p")


def test_the_code_panel_and_the_chart_follow_the_method(cli, monkeypatch):
    written = TextWatch(monkeypatch).sizes
    cli("still --method fewest-first --panels code")
    assert "tightest_rank" in written
    cli("still -n 4 --skip-column-conflicts --panels code")
    assert "skip" in written
    cli("stats --chart c.png")
    assert {"Forward checking places", "2,056", "1,164", "1,068"} <= written.keys()
