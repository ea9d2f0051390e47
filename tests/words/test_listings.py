"""The listings on the screen are programs, and make the moves of our trace."""

import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import coloured
from queens_render.words import NOTATIONS, Words
from queens_render.words.listings import Program, listing
from tests import oracle
from tests.words.listing_harness import Helpers, java_program

METHODS = ("backtracking", "forward-checking", "fewest-first")
PUZZLES = [(1, ()), (3, ()), (6, ()), (6, ((2, 5),)), (7, ((0, 2), (6, 4))), (4, ((0, 0), (1, 2)))]


def lines_of(language, n, given, method, notation, skips=False, arrays=False):
    program = Program(language, method, bool(given), skips, arrays)
    return [text for _, text in listing(Words(n, "en", notation), program).lines]


def moves(n, given, method, skips):
    steps = oracle.replayed(qr.search(n, method=method, given=given), skips)[1:]
    return [(step.kind, *(step.square or (None, None))) for step in steps]


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("method", METHODS)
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


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK, and javac is not on the PATH")
def test_the_java_listings_make_our_moves():
    runs, expected, switch = [], [], [False, True]
    for (n, given), method, notation, skips, arrays in product(
        PUZZLES, METHODS, NOTATIONS, switch, switch
    ):
        text = "\n".join(lines_of("java", n, given, method, notation, skips, arrays))
        assert ("cols[" in text) == (arrays and method == "backtracking")
        runs.append((text, n, notation, method, given))
        seen = [
            m for m in moves(n, given, method, skips) if m[0] != "reject" or "cols[" not in text
        ]
        expected.append("".join("{} {} {};".format(*move) for move in seen))
    Path("Main.java").write_text(java_program(runs))
    quick = "-XX:TieredStopAtLevel=1"
    subprocess.run(["javac", f"-J{quick}", "Main.java"], check=True)
    printed = subprocess.check_output(["java", quick, "-cp", ".", "Main"], text=True)
    for run, line, wanted in zip(runs, printed.splitlines(), expected, strict=True):
        assert line == wanted, run


@pytest.mark.parametrize("language", ["pseudo", "python", "java"])
def test_colouring_keeps_every_character_and_sets_keywords_apart(language):
    ours = listing(Words(8, "en", "zero"), Program(language, "backtracking"))
    for line, stretches in zip(ours.lines, coloured(ours), strict=True):
        assert "".join(text for text, _ in stretches) == line.text
    roles = {word: role for text, role in coloured(ours)[2] for word in text.split()}
    assert language == "pseudo" or roles["for"] != roles["col"]
