"""Trace files: written, read back, and fuzzed."""

import gzip
import json
import tracemalloc
import warnings
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import queens_render as qr
from tests import oracle
from tests.building import caption_at
from tests.decoding import BoardReader, gif_delays, gif_frames

VERSION_1 = Path(__file__).parents[1] / "data/version-1.jsonl"
HEADER = '{"format": "queens-trace", "version": 1, "n": 4}\n'


def line(event, row, col):
    return json.dumps({"event": event, "row": row, "col": col}) + "\n"


def test_a_version_1_file_opens_whole():
    """Never regenerate this file: it stands for what users have saved."""
    trace = qr.load(VERSION_1)
    assert (trace.n, trace.method) == (6, "forward-checking")
    events = [json.loads(text) for text in VERSION_1.read_text().splitlines()[1:]]
    assert list(trace) == [(e["event"], e.get("row"), e.get("col")) for e in events]
    assert {event.kind for event in trace} == {"given", "place", "reject", "lift", "solution"}
    assert list(trace.solutions()) == [(1, 3, 5, 0, 2, 4)]


def test_the_file_is_as_documented(cli):
    assert "78 events" in cli("trace -n 4").stdout
    assert (
        Path("output/trace-4.jsonl")
        .read_bytes()
        .decode()
        .startswith(
            HEADER.replace("}", ', "method": "backtracking"}')
            + line("place", 0, 0)
            + line("reject", 1, 0)
        )
    )


@pytest.mark.parametrize("skip", ["", "--skip-column-conflicts"])
@pytest.mark.parametrize(
    ("search", "name"),
    [
        ("-n 5", "t.jsonl"),
        ("-n 8 --until solution:1", "T.JSONL.GZ"),
        ("-n 6 --method fewest-first --given b6", "t.jsonl.gz"),
    ],
)
def test_a_render_from_a_saved_trace_is_byte_identical(cli, search, name, skip):
    style = f"{skip} --size 640x360 --panels counters,caption,tree,code --duration 3"
    cli(f"trace {name} {search}")
    cli(f"render a.gif a.csv {search} {style}")
    cli(f"render b.gif b.csv --trace {name} {style}")
    for suffix in ("gif", "csv"):
        assert Path(f"a.{suffix}").read_bytes() == Path(f"b.{suffix}").read_bytes()


def test_every_command_takes_a_trace(cli):
    cli("trace t.jsonl -n 4")
    saved = Path("t.jsonl").read_bytes()
    for command in ("solve", "stats", "still", "snapshots"):
        assert cli(f"{command} --trace t.jsonl").stdout == cli(f"{command} -n 4").stdout
    cli("trace t.jsonl --trace t.jsonl")
    assert Path("t.jsonl").read_bytes() == saved
    assert "Leave out -n" in cli("solve --trace t.jsonl -n 5", code=2).stderr
    assert ".jsonl" in cli("trace t.json", code=2).stderr


def test_a_trace_that_stops_early_does_not_claim_to_be_complete():
    qr.search(4).save("t.jsonl", until="backtrack:4")  # the board is empty, after a4 alone
    assert caption_at(qr.load("t.jsonl"), "end") == "Nothing left to try in rank 3: take back a4"


def test_a_file_as_other_programs_write_it():
    events = list(qr.search(4))
    lines = [
        json.dumps(
            {"col": col, "note": "ž", "row": row, "event": f" {kind.upper()}"}, ensure_ascii=False
        )
        for kind, row, col in events
    ]
    text = "\r\n\r\n".join(
        ["\ufeff", '{"n": 4.0, "version": 1, "format": "queens-trace"}', *lines, " "]
    )
    Path("t.jsonl").write_bytes(text.encode())
    assert list(qr.load("t.jsonl")) == events


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (HEADER + line("place", 0, 0) + "\n" + line("place", 1, 1), "line 4: .*b3.*attacked by a4"),
        (HEADER + line("lift", 0, 0), "line 2: .*empty"),
        (HEADER + line("place", 0, 0) + '{"event": "solution"}', "line 3: .*needs 4 queens.*has 1"),
        (HEADER + line("reject", 4, 0), "line 2: .*off the 4x4 board"),
        (HEADER + line("place", -1, 0), "line 2: .*off the 4x4 board"),
        (HEADER + line("place", True, "0"), "line 2: .*whole numbers"),
        (HEADER + line("plaec", 0, 0), "line 2: .*Did you mean 'place'"),
        (HEADER + line("given", 0, 0) + line("lift", 0, 0), "line 3: .*never moves"),
        (HEADER + line("reject", 0, 0) + line("given", 1, 1), "line 3: .*before every other"),
        (HEADER + '{"event": "pla', "line 2: .*cut off"),
        (HEADER + "Solution 1" + line("place", 0, 0), "line 2: .*not JSON.*newline"),
        (HEADER + HEADER, 'line 2: .*no "event"'),
        pytest.param(HEADER + '{"row": ' + "[" * 5000, "line 2: .*nested", id="nested"),
        pytest.param(HEADER + " " * 3_000_000, "line 2: .*10,000 characters", id="long"),
        pytest.param(HEADER + '{"row": ' + "9" * 5000 + "}", "line 2: .*too long", id="number"),
        (HEADER.replace(": 1", ": 4"), "line 1: Version 4 is newer.*Upgrade"),
        (HEADER.replace(": 4", ": 27"), "line 1: .*1 to 26"),
        (line("place", 0, 0), "line 1: .*not the header"),
        ("\n", "empty"),
    ],
)
def test_a_fault_is_named_with_its_line(text, named):
    Path("t.jsonl").write_text(text)
    with pytest.raises(qr.QueensError, match=named):
        qr.load("t.jsonl")


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("t.jsonl", (HEADER + "Řešení").encode("cp1250"), "not UTF-8"),
        ("t.jsonl", gzip.compress(HEADER.encode()), "gzipped"),
        ("t.jsonl.gz", gzip.compress(HEADER.encode())[:-9], "cut off"),
        ("t.jsonl.gz", HEADER.encode(), "plain text"),
    ],
    ids=["cp1250", "unnamed gzip", "short gzip", "no gzip"],
)
def test_the_wrong_kind_of_file_is_named(name, data, named):
    Path(name).write_bytes(data)
    with pytest.raises(qr.QueensError, match=named):
        qr.load(name)


def by_columns(n, queens=()):
    """A student's solver: column by column, from the bottom up."""
    if len(queens) == n:
        yield "solution"
        return
    for row in reversed(range(n)):
        square = (row, len(queens))
        if not oracle.peaceful([*queens, square]):
            yield "reject", *square
            continue
        yield "place", *square
        yield from by_columns(n, (*queens, square))
        yield {"event": "LIFT", "row": row, "col": square[1]}


def test_a_users_generator_is_run_once_for_any_number_of_passes():
    trace = qr.Trace.from_events(4, by_columns(4))
    qr.render(trace, "a.gif", "a.vtt", panels="counters,caption,tree,arrays", speed=2)
    frames = [pixels for pixels, _ in islice(gif_frames("a.gif"), 3)]
    board = BoardReader(frames[0][:, :640], 4)
    assert len(gif_delays("a.gif")) == 80
    assert board.queens(frames[2]) == {(3, 0): "green", (3, 1): "red"}
    assert caption_at(trace, "step:2") == "b1 is attacked by a1 along a rank"
    assert caption_at(trace, "end") == "Search complete: 2 solutions in 60 attempts"
    assert sorted(trace.solutions()) == oracle.brute_force(4)


def test_a_users_generator_is_run_only_as_far_as_needed():
    assert qr.still(qr.Trace.from_events(26, by_columns(26)), at="step:5").size == (640, 800)


def test_a_users_fault_is_named_on_every_pass():
    trace = qr.Trace.from_events(4, [("place", 0, 0), ("place", 0, 1)])
    for _ in range(2):
        with pytest.raises(qr.QueensError, match=r"Event 2: .*attacked by a4 along a row"):
            list(trace)


def solver_that_raises(error):
    yield "place", 0, 0
    raise error


def test_a_solvers_own_file_error_is_not_blamed_on_the_output():
    with pytest.raises(qr.QueensError, match="The solver stopped with FileNotFoundError"):
        qr.Trace.from_events(4, solver_that_raises(FileNotFoundError())).save("t.jsonl")


def test_an_interrupted_solver_interrupts_only_once():
    trace = qr.Trace.from_events(4, solver_that_raises(KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        list(trace)
    with pytest.raises(qr.QueensError, match="interrupted"):
        list(trace)


def test_a_full_board_that_is_not_reported_gets_one_warning(cli):
    unreported = (line(*event) for event in qr.search(4) if event.kind != "solution")
    Path("t.jsonl").write_text(HEADER + "".join(unreported))
    assert cli("solve --trace t.jsonl").stderr.count("A full board goes uncounted") == 1


def test_a_trace_that_stops_early_is_not_charted_beside_whole_searches(cli):
    cli("trace t.jsonl -n 4 --until step:19")
    assert "stops early" in cli("stats --trace t.jsonl --chart c.png", code=2).stderr


def test_panels_without_meaning_are_refused():
    with pytest.raises(qr.QueensError, match=r"code panel.*names no method"):
        qr.still(qr.Trace.from_events(4, by_columns(4)), panels="code")
    disorderly = qr.Trace.from_events(4, [("place", 0, 0), ("place", 1, 2), ("lift", 0, 0)])
    with pytest.raises(qr.QueensError, match=r"tree panel.*out of order"):
        qr.still(disorderly, panels="tree")
    with pytest.warns(UserWarning, match="tree panel is left out"):
        qr.render(disorderly, "a.mp4", dry_run=True)


@pytest.mark.parametrize("name", ["t.jsonl", "t.jsonl.gz"])
def test_memory_does_not_grow_with_the_trace(name, monkeypatch):
    monkeypatch.setattr("queens_render.puzzle.events._IN_MEMORY", 1_000)  # then it goes to disk

    def peak(work):
        tracemalloc.start()
        work()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    def peaks(n, events):
        """Of saving and of reading apart, or the higher would hide the growth of the other."""

        def read():
            assert sum(1 for _ in qr.load(name)) == events

        return peak(lambda: qr.search(n).save(name)), peak(read)

    few, many = (sum(1 for _ in qr.search(n)) for n in (8, 9))
    peaks(4, sum(1 for _ in qr.search(4)))  # what is loaded once must not count for the first
    for small, large in zip(peaks(8, few), peaks(9, many), strict=True):
        # Equal events are one object, so a list of them all costs only 8 bytes for each.
        assert large - small < many - few


def first_illegal(n, events):
    """The index of the first event that breaks the rules of docs/traces.md, or None."""
    queens, givens = [], []
    for index, (kind, *square) in enumerate(events):
        square = tuple(square)
        is_safe = kind != "solution" and oracle.peaceful([*queens, square])
        is_legal = {
            "given": is_safe and index == len(givens),
            "place": is_safe,
            "reject": True,
            "lift": square in queens and square not in givens,
            "solution": len(queens) == n,
        }
        if not is_legal[kind]:
            return index
        if kind == "given":
            givens.append(square)
        if kind in ("given", "place"):
            queens.append(square)
        if kind == "lift":
            queens.remove(square)
    return None


def load(name):
    with warnings.catch_warnings(action="ignore"):
        return qr.load(name)


USED = set()


def use(trace):
    """Its solutions are true and it can be shown, though perhaps not in every panel."""
    if (content := (trace.n, trace.method, *trace)) in USED:  # many edits come to the same
        return
    with warnings.catch_warnings(action="ignore"):
        assert all(oracle.peaceful(enumerate(columns)) for columns in trace.solutions())
        if list(trace):
            qr.render(trace, "a.csv", "a.vtt", duration=2)
        with suppress(qr.QueensError):
            panels = "caption,tree,arrays"
            qr.still(trace, at="end", size="480x270", panels=panels, show_attacks=True)
    USED.add(content)


def events_in(data):
    objects = map(json.loads, data.splitlines()[1:])
    return [(each["event"], each.get("row"), each.get("col")) for each in objects]


@settings(max_examples=100)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_every_legal_spelling_of_a_trace_is_read_as_the_same_events(rng, encoding, end, gzipped):
    lines = []
    for text in VERSION_1.read_text().splitlines():
        fields = [*json.loads(text).items(), ("note", "ž")]
        rng.shuffle(fields)
        comma = rng.choice([",", ", ", " ,\t"])
        spelt = json.dumps(dict(fields), separators=(comma, ":"), ensure_ascii=False)
        lines.append(rng.choice(["", " "]) + rng.choice([spelt, spelt.upper()]))
        lines += rng.choice([[], [], [""], ["Solution 1:", ". Q . ."]])
    data = end.join(lines).encode(encoding)
    name = "t.jsonl.gz" if gzipped else "t.jsonl"
    Path(name).write_bytes(gzip.compress(data) if gzipped else data)
    trace = load(name)
    assert (trace.n, trace.method) == (6, "forward-checking")
    assert list(trace) == events_in(VERSION_1.read_bytes())


JUNK = st.binary(max_size=3) | st.sampled_from(
    [
        b"\n",
        b"null",
        b"-1",
        b"3",
        b"1e999",
        b'"',
        b"[]",
        b"{}",
        b"lift",
        b"given",
        b"\\ud800",
        b"NaN",
    ]
)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), JUNK), max_size=3), st.booleans())
def test_damaged_bytes_are_refused_or_read_as_legal_events(edits, gzipped):
    data = VERSION_1.read_bytes()
    data, name = (gzip.compress(data), "t.jsonl.gz") if gzipped else (data, "t.jsonl")
    whole = data
    for where, length, junk in edits:
        at = int(where * len(data))
        data = data[:at] + junk + data[at + length :]
    Path(name).write_bytes(data)
    try:
        trace = load(name)
    except qr.QueensError:
        assert data != whole
        return
    if gzipped or data == whole:  # gzip has a checksum
        assert list(trace) == events_in(VERSION_1.read_bytes())
    assert first_illegal(trace.n, trace) is None
    use(trace)


@settings(max_examples=200)
@given(
    st.integers(0, 78),
    st.lists(
        st.tuples(
            st.integers(0, 78),
            st.integers(0, 2),
            st.sampled_from(["reject", "reject", "place", "lift", "solution", "given"]),
            st.integers(0, 3),
            st.integers(0, 3),
        ),
        max_size=3,
    ),
)
def test_changed_events_are_read_exactly_or_refused_at_the_first_illegal_one(length, edits):
    events = list(qr.search(4))[:length]
    for at, removed, kind, row, col in edits:
        events[at : at + removed] = [(kind, None, None) if kind == "solution" else (kind, row, col)]
    Path("t.jsonl").write_text(HEADER + "".join(line(*event) for event in events))
    illegal = first_illegal(4, events)
    if illegal is None:
        trace = load("t.jsonl")
        assert list(trace) == events
        use(trace)
    else:
        with pytest.raises(qr.QueensError, match=f"line {illegal + 2}: "):
            load("t.jsonl")
