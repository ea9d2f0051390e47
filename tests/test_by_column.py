"""A queen in each column: every output is that of the search by rows, turned."""

import csv
import json

import pytest

import queens_render as qr
from queens_render.options import parse_options
from queens_render.puzzle.board import Line, Square
from queens_render.words.listings import Program, listing
from tests import oracle
from tests.decoding import BoardReader, pixels_of

BY_COLUMN = """void solve(int c) { // @enter
  for (int row = 0; row < N; row++) // @loop
    solve(c + 1); // @call
}"""


def queens_in(picture, n):
    pixels = pixels_of(picture)
    return BoardReader(pixels, n).queens(pixels)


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


def test_hill_climbing_starts_from_a_row_for_each_column(tmp_path):
    rows = [4, 5, 6, 3, 4, 5, 6, 5]  # the textbook's board, with 17 attacking pairs
    trace = qr.search(method="hill-climbing", start=rows, by_column=True)
    shown = queens_in(qr.still(trace, at="step:1"), 8)
    assert sorted((col, row) for row, col in shown if shown[row, col] == "red") == [
        *enumerate(rows)
    ]
    with pytest.raises(qr.QueensError, match="cannot hold a local search by column"):
        trace.save(tmp_path / "climb.jsonl")
    assert not list(tmp_path.iterdir())


def test_own_code_that_fills_columns_turns_the_board(cli, tmp_path):
    code = tmp_path / "columns.c"
    code.write_text(BY_COLUMN)
    out = tmp_path / "still.png"
    cli("still -n 4 --at step:4 --code", str(code), str(out))
    assert queens_in(out, 4) == turned(oracle.steps(4)[3].colours)
    assert parse_options({"code": code}).wording(4).variables == ("c", "row")


def test_the_words_are_turned():
    words = parse_options({"fills_columns": True}).wording(4)
    assert words.line(Line(1)) == "file b"
    assert words.square(Square(0, 1)) == "a3"
    assert words.say("attacked_column", square="b4", attacker="a4").endswith("along a rank")
    assert "rank" in words.say("code_test")


def test_a_race_is_all_by_column_or_not_at_all(tmp_path):
    with pytest.raises(qr.QueensError, match="to all, or to none"):
        qr.race([qr.search(4), qr.search(4, by_column=True)], tmp_path / "race.gif")


def test_the_trace_command_saves_the_real_squares(cli, tmp_path):
    cli("trace -n 4 --by-column", str(tmp_path / "saved.jsonl"))
    assert list(qr.load(tmp_path / "saved.jsonl"))[1] == ("reject", 0, 1)


def test_our_listing_calls_itself_for_the_next_column():
    words = parse_options({"fills_columns": True, "code": "python"}).wording(4)
    text = "\n".join(line.text for line in listing(words, Program("python", "backtracking")).lines)
    assert all(each in text for each in ("if col == n", "for row in range(n)", "place(col + 1)"))
