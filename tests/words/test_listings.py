"""The listings on the screen are programs that make our moves, and light the right line."""

import shutil
import subprocess
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT, colour_listing
from queens_render.errors import InputError
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.scenes.search.code import code_objection
from queens_render.words import LANGUAGES, NOTATIONS, Words
from queens_render.words.listings import Program, listing
from tests import oracle
from tests.building import SINGLE, clip_for, panel_of
from tests.decoding import crop, near, pixels_of
from tests.words.listing_harness import Helpers, java_program, lines_of
from tests.words.local_harness import LocalHelpers, local_java_call

HILL = "hill-climbing"
MIN = "min-conflicts"
PUZZLES = [(1, ()), (3, ()), (6, ()), (6, ((2, 5),)), (7, ((0, 2), (6, 4))), (4, ((0, 0), (1, 2)))]
LOCAL_RUNS = [
    (method, {"n": n, "seed": seed, **settings})
    for method, settings in [(HILL, {"sideways": 2, "restarts": 2}), (MIN, {"max_steps": 12})]
    for n, seed in [(1, 0), (3, 0), (5, 0), (6, 1), (6, 2)]
]


@cache
def moves(n, given, method, skips):
    steps = oracle.replayed(qr.search(n, method=method, given=given), skips)[1:]
    return [(step.kind, *(step.square or (None, None))) for step in steps]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("method", TREE_METHODS)
def test_the_python_listings_make_our_moves(method, notation):
    for (n, given), skips in product(PUZZLES, [False, True]):
        lines = lines_of("python", n, given, method, notation, skips)
        assert Helpers(n, notation, given).run(lines, method) == moves(n, given, method, skips)


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_python_listing_with_arrays_makes_our_moves(notation):
    for (n, given), skips in product(PUZZLES, [False, True]):
        lines = lines_of("python", n, given, "backtracking", notation, skips, arrays=True)
        seen = [move for move in moves(n, given, "backtracking", skips) if move[0] != "reject"]
        assert Helpers(n, notation, given).run(lines, "backtracking") == seen
        pseudo = lines_of("pseudo", n, given, "backtracking", notation, skips, arrays=True)
        assert pseudo[3:] == [x.replace("True", "T").replace("False", "F") for x in lines[3:]]


def local_run(method, settings):
    """Our boards, and whether the last is a solution."""
    events = list(qr.search(method=method, **settings))
    return [event.cols for event in events if event.kind == "board"], events[-1].kind == "solution"


@pytest.mark.parametrize(("method", "settings"), LOCAL_RUNS)
def test_the_python_listings_of_local_search_make_our_boards(method, settings):
    lines = lines_of("python", settings["n"], (), method, "zero")
    assert LocalHelpers(**settings).run(lines, method) == local_run(method, settings)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK, and javac is not on the PATH")
def test_the_java_listings_make_our_moves():
    runs, expected, switch = [], [], [False, True]
    for (n, given), method, notation, skips, arrays in product(
        PUZZLES, TREE_METHODS, NOTATIONS, switch, switch
    ):
        text = "\n".join(lines_of("java", n, given, method, notation, skips, arrays))
        assert ("cols[" in text) == (arrays and method == "backtracking")
        runs.append((text, n, notation, method, given))
        seen = [
            m for m in moves(n, given, method, skips) if m[0] != "reject" or "cols[" not in text
        ]
        expected.append("".join("{} {} {};".format(*move) for move in seen))
    calls = []
    for method, settings in LOCAL_RUNS:
        text = "\n".join(lines_of("java", settings["n"], (), method, "zero"))
        calls.append(local_java_call(text, method, **settings))
        seen, is_solved = local_run(method, settings)
        expected.append("".join(str(list(board)) for board in seen) + str(is_solved))
    Path("Main.java").write_text(java_program(runs, calls))
    quick = "-XX:TieredStopAtLevel=1"
    subprocess.run(
        ["javac", f"-J{quick}", "-J-XX:+UseSerialGC", "-proc:none", "Main.java"], check=True
    )
    printed = subprocess.check_output(["java", quick, "-cp", ".", "Main"], text=True)
    for run, line, wanted in zip(runs + LOCAL_RUNS, printed.splitlines(), expected, strict=True):
        assert line == wanted, run


@pytest.mark.parametrize("language", ["pseudo", "python", "java"])
def test_colouring_keeps_every_character_and_sets_keywords_apart(language):
    ours = listing(Words(8, "en", "zero"), Program(language, "backtracking"))
    for line, stretches in zip(ours.lines, colour_listing(ours), strict=True):
        assert "".join(text for text, _ in stretches) == line.text
    roles = {word: role for text, role in colour_listing(ours)[2] for word in text.split()}
    assert language == "pseudo" or roles["for"] != roles["col"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("method", [HILL, MIN])
def test_the_prose_of_pseudocode_is_plain_text(lang, method):
    lines = colour_listing(listing(Words(8, lang, "zero"), Program("pseudo", method)))
    coloured = {text.strip() for line in lines for text, role in line if role != "text"}
    assert {"while", "if"} <= coloured <= {"while", "if", "elif", "else", "return"}


def test_a_character_that_no_font_has_in_own_code_gets_a_note():
    Path("show.py").write_text("print('👑' + '♛')\n", "utf-8")
    with pytest.warns(qr.QueensWarning, match=r"No font has '👑' \(U\+1F451\), so"):
        qr.render(qr.search(1), "a.gif", code="show.py", dry_run=True)


@pytest.mark.parametrize(
    "key", ['say = "A 👑."', 'lines = ["👑"]', 'chapter = "👑"', '[[scene]]\ncode = "👑.py"']
)
def test_a_character_that_no_font_has_in_a_script_gets_a_note(cli, key):
    Path("👑.py").write_text("pass\n")
    search = 'show = "search"\nuntil = "step:1"' * ("code" in key)
    Path("a.toml").write_text(f'[[scene]]\nshow = "text"\ntitle = "A"\n{key}\n{search}', "utf-8")
    assert "No font has '👑'" in cli("lecture --script a.toml --dry-run").stderr


def boards(method, *each):
    events = [{"event": "board", "cols": list(map(int, cols))} for cols in each]
    return qr.Trace.from_events(4, events, method=method)


@pytest.mark.parametrize(
    ("method", "settings", "at", "code", "text"),
    [
        (HILL, {}, "start", "pseudo", "start with"),
        (HILL, {}, "step:1", "python", "is_better"),
        (HILL, {}, "end", "java", "return null"),
        (MIN, {}, "step:1", "python", "board.move"),
        (MIN, {}, "end", "pseudo", "return the solution"),
        (MIN, {"max_steps": 1}, "end", "java", "outOfSteps"),
    ],
)
def test_the_lit_line_says_what_becomes_of_the_board(method, settings, at, code, text):
    trace = qr.search(8, method=method, **settings)
    style = {"code": code, "panels": "code", "size": "960x540"}
    pixels = pixels_of(qr.still(trace, at=at, **style))
    lines = panel_of("code", trace, SINGLE, **style).lines
    (lit,) = [t for _, t, box in lines if near(crop(pixels, box), LIGHT.highlight).mean() > 0.3]
    assert text in lit


@pytest.mark.parametrize(
    ("method", "settings"), [(HILL, {"sideways": 2, "restarts": 3}), (MIN, {})]
)
def test_a_saved_run_gets_its_listing(method, settings):
    for seed in range(4):
        qr.search(6, method=method, seed=seed, **settings).save(f"{seed}.jsonl")
        assert code_objection(clip_for(qr.load(f"{seed}.jsonl"))) is None


@pytest.mark.parametrize(
    ("method", "each"),
    [
        (HILL, ["1300", "1301"]),  # not the best move
        (HILL, ["1300", "1300"]),  # no move
        (HILL, ["1300", "0000"]),  # a restart, though a move is better
        (MIN, ["1300", "1303"]),  # not the least attacked square
        (MIN, ["1300", "1200"]),  # a queen who is not attacked
    ],
)
def test_a_step_that_the_method_cannot_make_loses_the_listing(method, each):
    assert "makes other moves" in code_objection(clip_for(boards(method, *each)))


@pytest.mark.parametrize("panel", ["stack", "arrays"])
def test_the_panels_of_a_recursion_object(panel):
    with pytest.raises(InputError, match="a local search"):
        qr.still(qr.search(4, method=HILL), at="start", panels=panel)
