"""Positions as people paste them."""

import io
import json
import re

import pytest
from hypothesis import given, settings, strategies as st

import queens_render as qr
from queens_render.options.values import text_or_stdin
from queens_render.puzzle.board import Axis
from queens_render.puzzle.notations import read_position

FIRST = (0, 4, 7, 5, 2, 6, 1, 3)
MATRIX = [[int(col == queen) for col in range(8)] for queen in FIRST]


def givens(trace):
    events = zip(range(trace.n), trace, strict=False)
    return [(event.row, event.col) for _, event in events if event.kind == "given"]


@pytest.mark.parametrize(
    "text",
    [
        "a8 e7 h6 f5 c4 g3 b2 d1",
        "Qa8, Qe7, Qh6, Qf5, Qc4, Qg3, Qb2, Qd1",
        "A8,E7,H6,F5,C4,G3,B2,D1\r\n",
        "[0, 4, 7, 5, 2, 6, 1, 3]",
        "(0, 4, 7, 5, 2, 6, 1, 3)",
        "{0,4,7,5,2,6,1,3}",
        "1 5 8 6 3 7 2 4",
        "15863724",
        "04752613",
        str(list(enumerate(FIRST))),
        json.dumps(list(enumerate(FIRST)), indent=2),
        json.dumps(MATRIX),
        json.dumps(MATRIX, indent=2),
        "\n".join(map(str, MATRIX)),
        "Q7/4Q3/7Q/5Q2/2Q5/6Q1/1Q6/3Q4",
        "\ufeffQ7/4Q3/7Q/5Q2/2Q5/6Q1/1Q6/3Q4 w - - 0 1",
    ],
)
def test_every_form_of_one_solution(text):
    assert read_position(text) == (8, list(enumerate(FIRST)))
    assert givens(qr.search(given=text)) == list(enumerate(FIRST))


@pytest.mark.parametrize(
    "how",
    [
        *("", "--notation zero", "--notation one", "--format json"),
        *(f"--format matrix --lang {lang}" for lang in ("en", "cs", "zh")),
    ],
)
@pytest.mark.parametrize("n", [1, 4, 10])
def test_whatever_solve_prints_is_read_back_with_its_size(cli, n, how):
    printed = cli(f"solve -n {n} --until solution:1 {how}").stdout
    assert read_position(printed) == (n, list(enumerate(next(qr.search(n).solutions()))))


@st.composite
def boards(draw):
    n = draw(st.one_of(st.integers(1, 5), st.integers(1, 26)))
    line = st.integers(0, n - 1)
    return n, sorted(draw(st.sets(st.tuples(line, line), min_size=1, max_size=n + 1)))


@settings(max_examples=200)
@given(boards())
def test_any_position_comes_back_from_every_form(board):
    n, queens = board
    rows = ["".join(".Q"[(row, col) in queens] for col in range(n)) for row in range(n)]
    fen = "/".join(re.sub(r"\.+", lambda gap: str(len(gap[0])), row) for row in rows)
    digits = ["\t".join(row).replace("Q", "1").replace(".", "0") for row in rows]
    drawn = [json.dumps(rows), json.dumps(rows, indent=1), str(rows), "\n".join(rows), rows]
    for text in [*drawn, "\n".join(map(" ".join, rows)), "\n".join(digits), fen]:
        assert read_position(text) == board, text
    assert n == 1 or read_position(f"{fen} w - - 0 1") == board
    names = [f"{chr(97 + col)}{n - row}" for row, col in queens]
    for text in [" ".join(names), ",".join(names), "\n".join(names), "Q" + " Q".join(names), names]:
        assert read_position(text, n) == board, text
    for origin, notation in enumerate(["zero", "one"]):
        pairs = [(row + origin, col + origin) for row, col in queens]
        for text in [str(pairs), ",".join(map(str, pairs)), json.dumps(pairs)]:
            assert read_position(text, n, notation) == board, text


@given(st.integers(1, 26).flatmap(lambda n: st.permutations(range(n))))
def test_a_permutation_fixes_its_size_and_its_origin(columns):
    for origin in (0, 1):
        numbers = [col + origin for col in columns]
        for text in [str(numbers), " ".join(map(str, numbers)), numbers]:
            assert read_position(text) == (len(columns), list(enumerate(columns))), text


@pytest.mark.parametrize(("text", "n"), [("(1,1),(2,5)", None), ("2 5", 8), ("1 2 3 3", None)])
def test_numbers_that_could_count_from_either_are_refused(text, n):
    with pytest.raises(qr.QueensError, match='notation="zero" or notation="one"'):
        read_position(text, n)
    zero, one = (read_position(text, n, notation)[1] for notation in ("zero", "one"))
    assert [queen.col - 1 for queen in zero] == [queen.col for queen in one]


@pytest.mark.parametrize(
    ("text", "n", "named"),
    [
        ("0 4 1 2", None, "both a 0 and a 4"),
        ("0 9 1 2", None, "off a board"),
        ("a9", None, "not a square"),
        ("a8 a8", None, "named twice"),
        ("Q7/4K3/8/8/8/8/8/8", None, "queens alone"),
        ("Q7/4Q3", None, "square board"),
        (".Q..\n...Q\nQ..\n..Q.", None, "number 3"),
        (".Q..\n...Q\nQ...\n..Q.", 8, "Leave out 'n'"),
        ("(0,0),(1,4,2)", None, "no pair"),
        ("eight queens", None, "not a position"),
    ],
)
def test_a_bad_position_is_named(text, n, named):
    with pytest.raises(qr.QueensError, match=named):
        read_position(text, n)


@settings(max_examples=300)
@given(st.text('Qqa.0128-/,:[]() \n"²٣', max_size=14))
def test_any_text_is_read_onto_the_board_or_refused(text):
    try:
        n, queens = read_position(text)
    except qr.QueensError:
        return
    assert all(0 <= row < n and 0 <= col < n for row, col in queens)


@pytest.mark.parametrize(
    ("n", "typed", "queens"),
    [
        (8, "a8,d4", [(0, 0), (4, 3)]),
        (8, " D4  a8, ", [(0, 0), (4, 3)]),
        (8, "", []),
        (8, [0, 12], [(0, 0), (1, 4)]),
        (8, [1], [(0, 1)]),
        (8, ["a8", (1, 4), 23], [(0, 0), (1, 4), (2, 7)]),
        (8, [[0, 1], [1, 3]], [(0, 1), (1, 3)]),
        (20, "q1", [(19, 16)]),
        (20, "a20\nq10", [(0, 0), (10, 16)]),
        (20, ["q11"], [(9, 16)]),
    ],
)
def test_givens_as_names_pairs_and_indices(n, typed, queens):
    assert givens(qr.search(n, given=typed)) == queens


def test_a_list_of_numbers_is_indices_and_the_error_says_how_to_pass_columns():
    with pytest.raises(qr.QueensError, match=r"list\(enumerate\(columns\)\), or str\(list"):
        qr.search(8, given=FIRST)
    for cure in (list(enumerate(FIRST)), str(list(FIRST))):
        assert list(qr.search(8, given=cure).solutions()) == [FIRST]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a8 e7 h6 f5\nc4 g3 b2 d1", "a8 e7 h6 f5 c4 g3 b2 d1"),
        ("0,4,7,5,\n2,6,1,3", "a8 e7 h6 f5 c4 g3 b2 d1"),
        ("(0,0),(1,4),(2,7),\n(3,5)", "a8 e7 h6 f5"),
        ("[(0,0),(1,4),(2,7),\n(3,5),(4,2),(5,6),\n(6,1),(7,3)]", "a8 e7 h6 f5 c4 g3 b2 d1"),
        ("0Q00/000Q/Q000/00Q0", "[1, 3, 0, 2]"),
        ("0|0|Q/0|0|Q/Q|0|0", "[2, 2, 0]"),
        ("Q|0\n0|0", "[0, null]"),
        ("q = [(0,0),(1,4),(2,7)]", "a8 e7 h6"),
        ("Result:\na1 b2 c3", "a1 b2 c3"),
        ("Result: [1, 3, 0, 2, 2]", "1 3 0 2 2"),
        ("Result: [1, 3, 0, 2, 5, 7, 4, 6]", "1 3 0 2 5 7 4 6"),
        ("q = [1, null, 0, null];", ".Q..\n....\nQ...\n...."),
    ],
)
def test_one_position_is_not_taken_for_several_or_for_a_smaller_one(text, names):
    assert read_position(text) == read_position(names)


def drawn(columns, queen="Q", empty=".", between=""):
    return [between.join(queen if col == each else empty for each in range(4)) for col in columns]


@pytest.mark.parametrize("columns", [[1, 3, 0, 2], [0, 0, 3, 1]])
@pytest.mark.parametrize("around", ["{}", "Solution 1:\n{}\nTotal: 1", "Enter n: {}\n"])
def test_a_right_or_wrong_board_among_other_text(columns, around):
    from_one = [col + 1 for col in columns]
    forms = [
        *(str(columns), f"q = {from_one};", str(dict(enumerate(columns)))),
        "[" + ", ".join(f"np.int64({col})" for col in columns) + "]",
        json.dumps([drawn(columns)]),
        *("\n".join(drawn(columns, "Q", empty, " ")) for empty in ".x_-*"),
        "\n".join(drawn(columns, "1", "0", " ")),
        "\n".join(f"| {row} |" for row in drawn(columns, "Q", " ", " | ")),
    ]
    for form in forms:
        assert read_position(around.format(form)) == (4, list(enumerate(columns))), form


@pytest.mark.parametrize(
    "text",
    [
        "1 3 0 2\n2 0 3 1",
        "First b4 d3 a2 c1, and then\nc4 a3 d2 b1.",
        '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]',
        ".Q..   ..Q.\n...Q   Q...\nQ...   ...Q\n..Q.   .Q..",
        "1: [1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n2: [2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..",
    ],
)
def test_several_boards_are_counted_and_one_is_picked(text):
    with pytest.raises(qr.QueensError, match=r"holds 2 positions.*pick"):
        read_position(text)
    assert read_position(text, pick=2) == (4, list(enumerate([2, 0, 3, 1])))
    with pytest.raises(qr.QueensError, match="no board 3"):
        read_position(text, pick=3)


def test_only_a_list_is_read_by_column():
    turned = qr.position("a4 b4 c1 d3", n=4).tobytes()
    assert qr.position("0 0 3 1", by_column=True).tobytes() == turned
    for text in ("Found [1, 3, 0, 2]", "{0: 1, 1: 3, 2: 0, 3: 2}", [1, 3, 0, 2]):
        assert read_position(text, axis=Axis.COLUMN) == read_position("2 0 3 1")
    for text in ("1: b4 d3 a2 c1", "1Q2/3Q/Q3/2Q1", "Found (0,1),(1,3),(2,0),(3,2)"):
        assert read_position(text, axis=Axis.COLUMN) == read_position("1 3 0 2")


def test_a_verdict_names_its_board_and_a_smaller_one_that_is_solved(cli):
    result = cli("position [[0,1],[1,3],[2,0],[3,2]] a.png")
    assert "8×8" in result.stdout
    assert "solve the 4×4 board" in result.stderr
    assert "Note" not in cli("position [[0,1],[1,3],[2,0],[3,2]] a.png -n 8").stderr


def test_a_piped_board_in_a_windows_code_page(monkeypatch):
    text = "Lösung:\n" + "\n".join(drawn([1, 3, 0, 2], "Q", "·", " "))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("cp1252"))))
    assert read_position(text_or_stdin("-")) == read_position("1 3 0 2")


def test_a_long_log_of_numbers_is_no_board():
    assert read_position("depth 12\n" * 1000 + "[1, 3, 0, 2]") == read_position("1 3 0 2")
