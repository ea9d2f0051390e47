"""Marking: random styles and faults against the oracle, and files that cannot be marked."""

import csv
import json
import random
from itertools import combinations, permutations
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.puzzle.notations import read_position
from tests import oracle
from tests.decoding import BoardReader, pixels_of
from tests.grading.printing import AFTER, HEADINGS, PROMPTS, STYLES, TOTALS

FOUR = "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"


def marked(text, n=4, **options):
    Path("s.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    (row,) = qr.mark("s.txt", n=n, **options)
    return row


def counts(row):
    return [row[key] for key in ("boards", "valid", "invalid", "missed", "repeated", "passed")]


def lines(boards):
    return "".join(f"{list(board)}\n" for board in boards)


def with_faults(chance, truth):
    boards = [list(board) for board in truth]
    n = len(boards[0])
    for fault in chance.sample(["drop", "repeat", "wrong", "small"], chance.randrange(4)):
        place = chance.randrange(len(boards))
        if fault == "drop":
            del boards[place]
        elif fault == "repeat":
            boards.insert(place, chance.choice(boards))
        elif fault == "wrong":
            boards.insert(place, [n - 1, 0, *(chance.randrange(n) for _ in range(n - 2))])
        else:
            boards.insert(place, [1, 3, 0, 2])
    return boards


@pytest.mark.parametrize("style", STYLES)
def test_every_count_agrees_with_the_oracle(style):
    for seed in range(8):
        chance = random.Random(f"{style} {seed}")
        n = chance.choice([5, 6, 7])
        truth = set(map(tuple, oracle.solutions(n)))
        boards = with_faults(chance, sorted(truth))
        heading, after, origin = chance.choice(HEADINGS), chance.choice(AFTER), chance.randrange(2)
        printed = (
            heading.format(number) + STYLES[style](board, origin) + after
            for number, board in enumerate(boards, 1)
        )
        text = chance.choice(PROMPTS) + "".join(printed) + chance.choice(TOTALS)
        right = [board for board in map(tuple, boards) if board in truth]
        valid = len(set(right))
        passed = sorted(map(tuple, boards)) == sorted(truth)
        wrong, missed, again = len(boards) - len(right), len(truth) - valid, len(right) - valid
        expected = [len(boards), valid, wrong, missed, again, passed]
        assert counts(marked(text, n)) == expected, text


@pytest.mark.parametrize(
    "text",
    [
        '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]',
        "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]",
        "[[1, 3, 0, 2], [2, 0, 3, 1]]",
        json.dumps([[1, 3, 0, 2], [2, 0, 3, 1]], indent=2),
        "[[(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]",
        "2413\n3142\n",
        "1: [1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n2: [2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..",
        "S = [1/2, 2/4, 3/1, 4/3] ;\nS = [1/3, 2/1, 3/4, 4/2].",
        "".join(
            f"Queen {k}: row {k}, column {c}\n" for k, c in zip("12341234", "24133142", strict=True)
        ),
        "No. | Solution | Nodes\n----+----+----\n1 | 2 4 1 3 | 26\n2 | 3 1 4 2 | 38",
        "1 3 0 2 is a solution\nSolution 2: 2 0 3 1 (found in 3 ms)",
        "Backtracking solution: [1,3,0,2]\nBacktracking from [2, 0, 1]\n[2,0,3,1]",
        "{0=1, 1=3, 2=0, 3=2}\n{0=2, 1=0, 2=3, 3=1}",
        "\x1b[32mSolution 1 2 4 1 3\x1b[0m\nSolution 2 3 1 4 2",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n[2 0 3 1]",
        "Solving...\n\n.Q..\n\n...Q\n\nQ...\n\n..Q.\n\n..Q.\n\nQ...\n\n...Q\n\n.Q..\n",
        FOUR.replace("\n", "\r\n").encode("utf-16"),
        FOUR.encode("utf-8-sig"),
    ],
)
def test_other_forms(text):
    assert counts(marked(text)) == [2, 2, 0, 0, 0, True]


@pytest.mark.parametrize("format", ["chess", "matrix", "json"])
def test_our_own_output_passes(cli, format):
    assert counts(marked(cli(f"solve -n 6 --format {format}").stdout, 6)) == [4, 4, 0, 0, 0, True]


@pytest.mark.parametrize(
    "extra", ["[1, 3, 0]", "[2, 4, 1, 3]", ".Q..\n...Q\nQ...", ".Q..\n...Q\nQ..\n..Q.", "1 3 0 99"]
)
def test_a_misshapen_board_or_another_origin_is_invalid(extra):
    row = marked(FOUR + extra)
    assert counts(row) == [3, 2, 1, 0, 0, False]
    assert "line 3" in row["note"]


def test_the_note_names_the_first_attack_and_the_pattern():
    def checks_one_diagonal(cols):
        return all(cols[b] - cols[a] != b - a for a, b in combinations(range(4), 2))

    note = marked(lines(filter(checks_one_diagonal, permutations(range(4)))))["note"]
    assert note == (
        "On line 2, d3 and c2 share a / diagonal; every wrong board fails only on a / diagonal."
    )


def test_where_there_is_no_solution_a_crash_does_not_pass():
    texts = ["No solution exists", "[]", "Traceback: Error", "Enter n:", "0 2 1"]
    assert [marked(text, 3)["passed"] for text in texts] == [True, True, False, False, False]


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
    ],
)
def test_one_position_is_not_taken_for_several_or_for_a_smaller_one(text, names):
    assert read_position(text) == read_position(names)


def test_what_is_wanted():
    every = list(oracle.solutions(5))
    families = [[0, 2, 4, 1, 3], [1, 4, 2, 0, 3]]
    for boards, passes in ((every, "all one"), (families, "one unique"), (every[:2], "one")):
        wants = ("all", "one", "unique")
        passed = [want for want in wants if marked(lines(boards), 5, want=want)["passed"]]
        assert passed == passes.split()


def test_traces_are_judged_by_the_same_rule():
    qr.search(6).save("whole.jsonl.gz")
    qr.search(6).save("early.jsonl", until="solution:1")
    illegal = Path("early.jsonl").read_text() + '{"event": "place", "row": 0, "col": 0}\n'
    Path("illegal.txt").write_text(illegal)
    files = ["whole.jsonl.gz", "early.jsonl", "illegal.txt"]
    assert list(map(counts, qr.mark(files, n=6))) == [
        [4, 4, 0, 0, 0, True],
        [1, 1, 0, 3, 0, False],
        [2, 1, 1, 3, 0, False],
    ]
    assert [row["passed"] for row in qr.mark(*files, n=6, want="one")] == [True, True, False]


def test_a_class_with_files_that_cannot_be_marked(cli, monkeypatch):
    monkeypatch.setattr("queens_render.grading.MAX_BYTES", 1_000)
    files = {
        "=cmd.txt": FOUR.encode(),
        "binary": bytes(range(256)),
        "count": b"2\n",
        "empty": b" \n",
        "large": FOUR.encode() * 99,
        "missed": b"1 3 0 2",
        "prose": b"Segmentation fault",
        "wrong": b"0 0 3 1",
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
    for _ in range(2):  # the report and the pictures are not marked in their turn
        rows = json.loads(cli("mark . -n 4 --format json --report m.csv --pictures p").stdout)
    assert [row["file"] for row in rows] == list(files)
    says = [
        "all there are",
        "binary",
        "a count",
        "empty",
        "too large",
        "misses 1",
        "not under",
        "a column",
    ]
    for words, row in zip(says, rows, strict=True):
        assert words in row["note"]
    assert [row["passed"] for row in rows] == [True] + [False] * 7
    with Path("m.csv").open(encoding="utf-8-sig") as report:
        assert list(csv.reader(report))[1][:3] == ["'=cmd.txt", "2", "2"]
    assert sorted(path.name for path in Path("p").iterdir()) == ["missed.png", "wrong.png"]
    for name, queens in (
        ("missed", dict.fromkeys(enumerate([2, 0, 3, 1]), "blue")),
        ("wrong", {(0, 0): "red", (1, 0): "red", (2, 3): "green", (3, 1): "green"}),
    ):
        pixels = pixels_of(f"p/{name}.png")
        assert BoardReader(pixels, 4).queens(pixels) == queens


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "which board"), ({"n": 20}, "too long"), ({"n": 4, "report": "s.csv"}, "would replace")],
)
def test_refusals(options, cause):
    Path("s.csv").write_text(FOUR)
    with pytest.raises(qr.QueensError, match=cause):
        qr.mark("s.csv", **options)
    assert Path("s.csv").read_text() == FOUR


@pytest.mark.parametrize("style", STYLES)
def test_position_and_start_read_the_same_forms(style):
    text = f"Solution 1:\n{STYLES[style]([1, 3, 0, 2], 1)}\nTotal: 1"
    assert next(iter(qr.search(method="min-conflicts", start=text))).cols == (1, 3, 0, 2)
    assert list(qr.search(given=text).solutions()) == [(1, 3, 0, 2)]


def test_several_boards_are_counted_and_one_is_picked():
    with pytest.raises(qr.QueensError, match=r"holds 2 positions.*pick"):
        qr.position("1 3 0 2\n2 0 3 1")
    assert qr.position(FOUR, pick=2).tobytes() == qr.position([2, 0, 3, 1]).tobytes()
    assert (
        qr.position("0 0 3 1", by_column=True).tobytes()
        == qr.position("a4 b4 c1 d3", n=4).tobytes()
    )


def test_a_verdict_names_its_board_and_a_smaller_one_that_is_solved(cli):
    result = cli("position [[0,1],[1,3],[2,0],[3,2]] a.png")
    assert "8×8" in result.stdout
    assert "solve the 4×4 board" in result.stderr
    assert "Note" not in cli("position [[0,1],[1,3],[2,0],[3,2]] a.png -n 8").stderr


def test_long_names_in_any_script_get_pictures_of_their_own():
    for first in "甲乙":
        folder = Path("class", first, "皇" * 50)
        folder.mkdir(parents=True)
        (folder / f"{'后' * 45}.txt").write_text("[0, 1, 2, 3]")
    qr.mark(Path("class").rglob("*.txt"), n=4, pictures="wrong")
    assert len(list(Path("wrong").iterdir())) == 2


def test_two_sizes_are_refused():
    with pytest.raises(qr.QueensError, match="the same option"):
        qr.mark("class", n=4, queens=6)
