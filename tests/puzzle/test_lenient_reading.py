"""Version 2, a solver's own printing, and damaged files: read rightly, or refused by name."""

import json
import random
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from tests import oracle, students

VERSION_2 = Path(__file__).parents[1] / "data/version-2.jsonl"
EVENTS = [
    *students.moves("place 0,1; reject 1,0; lift 0,1"),
    ("board", (1, 3, 0, 2)),
    ("solution",),
]
LINES = students.printed(EVENTS, version=2)
PRINTING = ["Solution 1:", ". Q . .", "[1, 3, 0, 2]", "[[0, 1], [1, 0]]", "{0: 1, 1: 3}", "{1, 3}"]
PRINTING += ["+---+", "92", "Řešení ♛", "Placing a queen in row 2, col 1", "(0, 1)", "true", "]"]


def read(text):
    Path("t.jsonl").write_text(text, encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):
        return [tuple(v for v in event if v is not None) for event in qr.load("t.jsonl")]


def test_a_version_2_file_opens_whole():
    """Never regenerate this file: it stands for what users have saved."""
    with pytest.warns(qr.QueensWarning, match="skipped 2 lines"):
        trace = qr.load(VERSION_2)
    assert (trace.n, trace.method) == (4, "min-conflicts")
    assert list(trace) == [
        ("given", 0, 1),
        ("board", (1, 1, 2, None)),
        ("board", (1, 3, None, None)),
        *students.moves("place 2,0; reject 3,0; lift 2,0"),
        ("board", (1, 3, 0, 2)),
        ("solution", None, None),
    ]
    assert list(trace.solutions()) == [(1, 3, 0, 2)]


@pytest.mark.parametrize(("until", "version"), [("step:3", 1), ("step:4", 2), ("end", 2)])
def test_version_1_is_written_wherever_it_suffices(until, version):
    qr.Trace.from_events(4, EVENTS, method="Mine").save("t.jsonl", until=until)
    count = {"step:3": 3, "step:4": 4, "end": 5}[until]
    expected = students.printed(EVENTS[:count], version=version, method="mine")
    assert Path("t.jsonl").read_text() == "".join(expected)


def from_one(events):
    return [(kind, *(value + 1 for value in values)) for kind, *values in events]


def test_a_trace_from_1_is_saved_from_0_as_version_1(cli):
    students.write(from_one(students.recursive(4)), version=2, origin=1)
    cli("trace out.jsonl --trace t.jsonl")
    assert Path("out.jsonl").read_text() == "".join(students.printed(students.recursive(4)))


def test_a_board_may_be_an_array_or_a_list_that_changes():
    def solver():
        cols = [0, 0, 0, None]
        yield "board", cols
        cols[1] = 2
        yield {"event": "board", "cols": cols}
        yield "board", np.arange(4)

    boards = [event.cols for event in qr.Trace.from_events(4, solver())]
    assert boards == [(0, 0, 0, None), (0, 2, 0, None), (0, 1, 2, 3)]


def without_lifts(events):
    return [event for event in events if event[0] != "lift"]


@pytest.mark.parametrize(
    ("events", "header", "named"),
    [
        (from_one(students.recursive(4)), {}, 'count from 1: write "version": 2, "origin": 1'),
        (from_one(students.recursive(4)), {"origin": 1}, '"version": 2, "origin": 1'),
        (without_lifts(students.recursive(4)), {}, 'Log a "lift".*"board"'),
        (without_lifts(students.recursive(4, by_columns=True)), {}, 'Log a "lift".*"board"'),
        ([("board", [0, 1, 2, 3])], {}, 'line 2: .*Write "version": 2'),
        ([("board", [0, 1])], {"version": 2}, "line 2: .*a list of 4"),
        ([("board", [1, -1, -1, -1])], {"version": 2}, "line 2: .*Write null"),
        ([("board", [1, "3", 0, 2])], {"version": 2}, "line 2: .*whole numbers"),
        ([("board", [2, 4, 1, 3])], {"version": 2}, 'line 2: .*"origin": 1'),
        ([("board", [0, 1, 2, 3]), ("solution",)], {"version": 2}, "line 3: .*a4 and b3 attack"),
        ([("given", 0, 1), ("board", [0] * 4)], {"version": 2}, "line 3: .*lacks b4"),
        ([("place", 0, 1)], {"version": 2, "origin": 1}, "line 2: .*Count from 1 to 4"),
        ([], {"version": 2, "origin": 2}, "line 1: .*0 or 1"),
    ],
)
def test_an_error_names_the_cure(events, header, named):
    students.write(events, **header)
    with pytest.raises(qr.QueensError, match=named):
        qr.load("t.jsonl")


def test_a_solvers_printing_is_skipped_with_one_note(cli):
    noise = [line + "\n" for line in PRINTING]
    text = "".join([*noise[:2], *LINES[:3], "\n", *noise[2:], *LINES[3:]])
    assert read(text) == EVENTS
    result = cli("solve --trace t.jsonl")
    assert result.stdout == "1: b4 d3 a2 c1\n"
    assert result.stderr.count("\n") == 1
    assert f"skipped {len(PRINTING)} lines" in result.stderr


OBJECTS = [json.loads(line) for line in LINES]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (json.dumps(OBJECTS), "line 1: .*JSON array"),
        (json.dumps(OBJECTS * 200), "line 1: .*JSON array"),
        (json.dumps(OBJECTS, indent=2), "line 2: .*JSON array"),
        (json.dumps(OBJECTS[0], indent=2), "line 1: .*whole on one line"),
        (json.dumps(OBJECTS[0] | {"events": OBJECTS[1:]}), "line 1: .*JSON array"),
        (LINES[0] + json.dumps(OBJECTS[1:]), "line 2: .*JSON array"),
        ("[\n" + ",\n".join(map(json.dumps, OBJECTS)) + "\n]", "line 2: .*JSON array"),
        (LINES[0] + LINES[1].replace("}", "},"), "line 2: .*trailing comma"),
        (LINES[0] + LINES[1].replace("}", ",}"), "line 2: .*trailing comma"),
        (LINES[0] + LINES[1].strip() + LINES[2], "line 2: .*one object a line"),
        (LINES[0] + str(OBJECTS[1]), "line 2: .*double quotes"),
        (LINES[0] + "{event: place, row: 0, col: 1}", "line 2: .*double quotes"),
        (LINES[0] + "place 0,1", "line 2: .*not JSON"),
    ],
    ids=range(13),
)
def test_other_shapes_of_json_are_named(text, named):
    with pytest.raises(qr.QueensError, match=named):
        read(text)


def test_a_line_that_is_cut_anywhere_is_named():
    for index, line in enumerate(LINES):
        for length in range(1, len(line) - 1):
            for rest in ("", "\n" + "".join(LINES[index + 1 :])):
                with pytest.raises(qr.QueensError, match=f"line {index + 1}: .*cut off"):
                    read("".join(LINES[:index]) + line[:length] + rest)


def test_a_damaged_file_is_read_rightly_or_refused_at_the_damage():
    rng, outcomes = random.Random(10), set()
    for _ in range(400):
        lines = list(LINES)
        index, junk = rng.randrange(len(lines)), rng.choice([*",[]{}\n\t'\" ", *PRINTING[:4]])
        at = rng.choice([0, len(lines[index]) - 1, rng.randrange(len(lines[index]))])
        gone = rng.choice([0, 0, 1]) if at < len(lines[index]) - 1 else 0
        lines[index] = lines[index][:at] + junk + lines[index][at + gone :]
        try:
            outcome = read("".join(lines)) == EVENTS
        except qr.QueensError as error:
            outcome = any(f"line {index + more}:" in str(error) for more in (1, 2)) and "refused"
        assert outcome, lines[index]
        outcomes.add(outcome)
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("source", ["file", "generator"])
def test_one_trace_serves_many_threads(source):
    events = list(qr.search(7))
    qr.search(7).save("t.jsonl")
    lazy = qr.Trace.from_events(7, (event for event in events))
    trace = qr.load("t.jsonl") if source == "file" else lazy
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda _: (list(trace), list(trace.solutions())), range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert found == [(events, oracle.brute_force(7))] * 4
