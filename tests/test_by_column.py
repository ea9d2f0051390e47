"""A queen in each column: every output is that of the search by rows, turned."""

import csv
import json
from pathlib import Path

import pypdfium2
import pytest

import queens_render as qr
from queens_render.puzzle.board import Axis, Line, Square
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.methods import METHODS
from queens_render.timeline import timeline_of
from queens_render.timeline.counted import CountedTimeline
from queens_render.timeline.timeline import ReplayedTimeline
from queens_render.words import Words
from queens_render.words.listings import Program, listing
from tests import oracle
from tests.decoding import BoardReader, data_of, pixels_of

BY_COLUMN = """void solve(int c) { // @enter
  for (int row = 0; row < N; row++) // @loop
    solve(c + 1); // @call
}"""
BY_ROW = BY_COLUMN.replace("row", "col").replace("c)", "row)").replace("c + 1", "row + 1")


def queens_in(picture, n):
    pixels = pixels_of(picture)
    return BoardReader(pixels, n).queens(pixels)


def text_of(pdf):
    return " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range().split())


def turned(colours):
    return {(col, row): colour for (row, col), colour in colours.items()}


def test_each_page_shows_the_oracle_s_step_turned(tmp_path):
    qr.render(qr.search(4, by_column=True), f"{tmp_path}/", until="step:20", size="320x400")
    pages = sorted(tmp_path.glob("*.png"))
    reader = BoardReader(pixels_of(pages[0]), 4)
    shown = [reader.queens(pixels_of(page)) for page in pages]
    assert shown[1:21] == [turned(step.colours) for step in oracle.steps(4)[:20]]


def test_the_table_and_the_trace_name_the_real_squares(tmp_path):
    expected = [step.square and step.square[::-1] for step in oracle.steps(4)]
    trace = qr.search(4, by_column=True)
    qr.render(trace, tmp_path / "steps.csv")
    _, *rows = csv.reader((tmp_path / "steps.csv").read_text("utf-8").splitlines())
    assert [row[2] for row in rows] == [f"{'abcd'[s[1]]}{4 - s[0]}" if s else "" for s in expected]
    trace.save(tmp_path / "saved.jsonl")
    events = qr.load(tmp_path / "saved.jsonl")
    assert [None if e.row is None else (e.row, e.col) for e in events] == expected


def test_given_queens_and_solutions_are_real(cli):
    expected = {tuple(board) for board in oracle.brute_force(5) if board[0] == 1}
    assert set(qr.search(5, given="b5", by_column=True).solutions()) == expected
    lines = cli("solve -n 5 --given b5 --by-column --format json --quiet").stdout.splitlines()
    assert {tuple(json.loads(line)["columns"]) for line in lines} == expected


def test_hill_climbing_starts_from_a_row_for_each_column():
    rows = [4, 5, 6, 3, 4, 5, 6, 5]  # the textbook's board, with 17 attacking pairs
    trace = qr.search(method="hill-climbing", start=rows, by_column=True)
    shown = queens_in(qr.still(trace, at="step:1"), 8)
    assert sorted((col, row) for row, col in shown if shown[row, col] == "red") == [
        *enumerate(rows)
    ]


def test_own_code_that_fills_columns_turns_the_board(cli, tmp_path):
    code = tmp_path / "columns.c"
    code.write_text(BY_COLUMN)
    out = tmp_path / "still.png"
    cli("still -n 4 --at step:4 --code", str(code), str(out))
    assert queens_in(out, 4) == turned(oracle.steps(4)[3].colours)
    cli("still -n 4 --at step:4 --panels stack --code", str(code), "stack.pdf")
    assert "solve(c = 1)" in text_of("stack.pdf")


def test_words_name_real_squares_and_speak_of_the_axis():
    words = Words(4, axis=Axis.COLUMN)
    assert words.line(Line(1)) == "rank 3"
    assert words.square(Square(0, 1)) == "b4"
    assert words.say("code_test") == "if rank or diagonal is taken: continue"


@pytest.mark.parametrize("method", METHODS)
def test_the_events_are_those_by_row_on_the_other_axis(method):
    def swapped(event):
        return ("board", event.cols) if event.kind == "board" else (event.kind, *event[:0:-1])

    by_column = qr.search(6, method=method, given=[(1, 3)], by_column=True)
    events = [("board", each.rows) if each.kind == "board" else each for each in by_column]
    assert events == list(map(swapped, qr.search(6, method=method, given=[(3, 1)])))


@pytest.mark.parametrize("given", [[], [(0, 3)]])
def test_counting_reaches_the_positions_that_a_replay_does(given):
    trace = qr.search(9 + len(given), given=given, by_column=True)
    counted, replayed = timeline_of(trace), ReplayedTimeline(trace, False, False)
    assert isinstance(counted, CountedTimeline)
    for step in (30_000, 5_000, 21_007):
        assert counted.at(step) == replayed.at(step)
    last = replayed.find(END)
    assert counted.unique(last) == replayed.unique(last)
    assert [*counted.unique_solutions(START, END)] == [*replayed.unique_solutions(START, END)]
    boards = {at.columns for at in replayed.solutions(until=Moment("solution", 9))}
    assert counted.numbers_of(boards) == replayed.numbers_of(boards)


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_trace_gives_the_bytes_of_the_search(cli, method):
    search = f"-n 5 --method {method} --by-column --given b5"
    cli(f"trace t.jsonl {search}")
    cards = ["conflicts"] if METHODS[method].local else ["stack,arrays", "tree,domains"]
    results = []
    for folder, source in (("live", search), ("saved", "--trace t.jsonl")):
        cli(f"render {folder}/a.vtt {folder}/a.csv {source}")
        cli(f"render {folder}/a.gif {source} --size 320x400 --until step:2 --speed 1")
        for panels in cards:
            cli(f"still {folder}/{panels}.pdf {source} --at step:2 --code java --panels {panels}")
        stats = json.loads(cli(f"stats {source} --format json").stdout)
        counts = {key: stats[key] for key in stats.keys() - {"missed", "repeated"}}
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
        results.append((files, counts, cli(f"solve {source} --notation one").stdout))
    assert results[0] == results[1]


def test_the_header_names_the_axis_in_a_version_of_its_own():
    trace = qr.search(method="hill-climbing", start=[0, 0, 3, 1], by_column=True)
    trace.save("t.jsonl")
    header, first, *_ = map(json.loads, Path("t.jsonl").read_text().splitlines())
    assert (header["version"], header["axis"]) == (3, "column")
    assert first == {"event": "board", "rows": [0, 0, 3, 1]}
    assert list(qr.load("t.jsonl")) == list(trace)


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_version_has_no_axis(version):
    header = {"format": "queens-trace", "version": version, "n": 4, "axis": "column"}
    Path("t.jsonl").write_text(json.dumps(header))
    assert qr.load("t.jsonl").axis == "row"


@pytest.mark.parametrize(
    ("axis", "said"),
    [("diagonal", "axis"), (None, "axis"), ("column", 'needs "rows".* a row or null')],
)
def test_a_bad_axis_or_a_board_across_it_is_refused(axis, said):
    header = {"format": "queens-trace", "version": 3, "n": 1, "axis": axis}
    Path("t.jsonl").write_text(json.dumps(header) + '\n{"event": "board", "cols": [0]}')
    with pytest.raises(qr.QueensError, match=said):
        qr.load("t.jsonl")


def test_by_column_goes_with_a_trace_that_fills_columns(cli):
    search = qr.search(4, by_column=True)
    search.save("named.jsonl")
    qr.Trace.from_events(4, search, method="backtracking").save("unnamed.jsonl")
    qr.search(4).save("rows.jsonl")
    live = cli("solve -n 4 --by-column").stdout
    assert cli("solve --by-column --trace named.jsonl").stdout == live
    assert cli("solve --by-column --trace unnamed.jsonl").stdout == live
    assert "fills rows" in cli("solve --by-column --trace rows.jsonl", code=2).stderr


def test_a_row_search_races_a_column_search():
    qr.race({"R": qr.search(4), "C": qr.search(4, by_column=True)}, "race.vtt")
    assert "R: c3; C: b2" in " ".join(Path("race.vtt").read_text("utf-8").split())


def test_the_player_names_each_square_truly():
    qr.render(qr.search(4, by_column=True), "play.html", until="step:4", size="640x360")
    data = data_of("play.html")
    names = data["grid"]["names"]
    assert names == [file + rank for rank in "4321" for file in "abcd"]
    assert names[data["steps"][4]["turn"]["square"]] == "b2"


def test_a_position_is_judged_by_column(cli):
    assert "file f has no free square" in cli("position a8,b6,c4,d7,e5 --by-column").stdout
    stats = json.loads(cli("stats -n 6 --given a6,b2 --by-column --format json").stdout)
    said = cli("position a6,b2 -n 6 --by-column").stdout
    assert f"after {stats['placements']} placement" in said


def test_fewest_first_counts_the_free_squares_of_each_column():
    trace = qr.search(5, method="mrv", given="b5", by_column=True)
    qr.still(trace, "a.pdf", at="start", panels="none")
    free = [sum(not oracle.attacks((0, 1), (row, col)) for row in range(5)) for col in (0, 2, 3, 4)]
    assert " ".join(map(str, free)) in text_of("a.pdf")


def test_a_listing_that_fills_the_other_lines_is_refused(cli):
    Path("rows.c").write_text(BY_ROW)
    Path("columns.c").write_text(BY_COLUMN)
    assert "one row a call" in cli("still -n 4 --by-column --code rows.c", code=2).stderr
    assert "one column a call" in cli("lecture a.vtt --code columns.c", code=2).stderr
    with pytest.raises(qr.QueensError, match="fills rows"):
        qr.still(qr.search(4), code="columns.c")
    with pytest.raises(qr.QueensError, match="fills columns"):
        qr.still(qr.search(4, by_column=True), code="rows.c")


def test_the_trace_command_saves_the_real_squares(cli, tmp_path):
    cli("trace -n 4 --by-column", str(tmp_path / "saved.jsonl"))
    assert list(qr.load(tmp_path / "saved.jsonl"))[1] == ("reject", 0, 1)


def test_our_listing_calls_itself_for_the_next_column():
    words = Words(4, notation="zero", axis=Axis.COLUMN)
    text = "\n".join(line.text for line in listing(words, Program("python", "backtracking")).lines)
    assert all(each in text for each in ("if col == n", "for row in range(n)", "place(col + 1)"))
