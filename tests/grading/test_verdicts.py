"""Verdicts on one file: random styles and faults against the oracle, and doubtful files."""

import json
import random
import re
from itertools import combinations, islice, permutations, product
from pathlib import Path

import pytest

import queens_render as qr
from tests import oracle
from tests.grading.printing import AFTER, HEADINGS, PROMPTS, STYLES, TOTALS

CASES = Path(__file__).parents[1] / "data" / "marking"
PROOF = CASES.with_name("proof")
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
    for fault in chance.sample(["drop", "repeat", "wrong"], chance.randrange(4)):
        place = chance.randrange(len(boards))
        if fault == "drop":
            del boards[place]
        elif fault == "repeat":
            boards.insert(place, chance.choice(boards))
        else:
            boards.insert(place, [n - 1, 0, *(chance.randrange(n) for _ in range(n - 2))])
    return boards


@pytest.mark.parametrize("style", STYLES)
def test_every_count_agrees_with_the_oracle(style):
    for seed in range(4):
        chance = random.Random(f"{style} {seed}")
        n = chance.choice([5, 6, 7])
        truth = set(map(tuple, oracle.solutions(n)))
        boards = with_faults(chance, sorted(truth))
        heading, after, origin = chance.choice(HEADINGS), chance.choice(AFTER), chance.randrange(2)
        printed = (
            heading.format(number) + STYLES[style](board, origin) + after
            for number, board in enumerate(boards, 1)
        )
        prompt = chance.choice(PROMPTS)
        if "Solution" not in heading:  # on a board's own line, a prompt would set the board apart
            prompt += "\n"
        text = prompt + "".join(printed) + chance.choice(TOTALS).format(len(boards))
        right = [board for board in map(tuple, boards) if board in truth]
        valid = len(set(right))
        passed = sorted(map(tuple, boards)) == sorted(truth)
        wrong, missed, again = len(boards) - len(right), len(truth) - valid, len(right) - valid
        expected = [len(boards), valid, wrong, missed, again, passed]
        row = marked(text, n)
        assert counts(row) == expected, (row["note"], text)


@pytest.mark.parametrize(
    "text",
    [
        '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]',
        "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]",
        "[[1, 3, 0, 2], [2, 0, 3, 1]]",
        json.dumps([[1, 3, 0, 2], [2, 0, 3, 1]], indent=2),
        "[[(0, 1), (1, 3), (2, 0), (3, 2)], [(0, 2), (1, 0), (2, 3), (3, 1)]]",
        "2413\n3142\n",
        "Solution: 2413\nSolution: 3142\nTime: 0.1234 s\nProcess finished with exit code 0",
        "1: [1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n2: [2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..",
        "S = [1/2, 2/4, 3/1, 4/3] ;\nS = [1/3, 2/1, 3/4, 4/2].",
        "".join(
            f"Queen {k}: row {k}, column {c}\n" for k, c in zip("12341234", "24133142", strict=True)
        ),
        "No. | Solution | Nodes\n----+----+----\n1 | 2 4 1 3 | 26\n2 | 3 1 4 2 | 38",
        "1 3 0 2 is a solution\nSolution 2: 2 0 3 1 (found in 3 ms)",
        "Backtracking solution: [1,3,0,2]\nBacktracking from row 2\n[2,0,3,1]",
        "{0=1, 1=3, 2=0, 3=2}\n{0=2, 1=0, 2=3, 3=1}",
        "\x1b[32mSolution 1 2 4 1 3\x1b[0m\nSolution 2 3 1 4 2",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n\n"
        "[[0. 0. 1. 0.]\n [1. 0. 0. 0.]\n [0. 0. 0. 1.]\n [0. 1. 0. 0.]]",
        "Solving...\n\n.Q..\n\n...Q\n\nQ...\n\n..Q.\n\n..Q.\n\nQ...\n\n...Q\n\n.Q..\n",
        FOUR.replace("\n", "\r\n").encode("utf-16"),
        FOUR.encode("utf-8-sig"),
        re.sub(r"\d", r"np.int64(\g<0>)", FOUR),
        ".Q..   ..Q.\n...Q   Q...\nQ...   ...Q\n..Q.   .Q..",
        "Enter n: . Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .",
        "解1\n○●○○\n○○○●\n●○○○\n○○●○\n解2\n○○●○\n●○○○\n○○○●\n○●○○".encode("gbk"),
        "  Q\n      Q\nQ\n    Q\n\n    Q\nQ\n      Q\n  Q",
    ],
)
def test_other_forms(text):
    assert counts(marked(text)) == [2, 2, 0, 0, 0, True]


@pytest.mark.parametrize("format", ["chess", "matrix", "json"])
def test_our_own_output_passes(cli, format):
    assert counts(marked(cli(f"solve -n 6 --format {format}").stdout, 6)) == [4, 4, 0, 0, 0, True]


@pytest.mark.parametrize("file", sorted(CASES.glob("*/*")), ids=lambda file: file.stem)
def test_small_cases(file):
    *kind, n = file.parent.name.split("-")
    row = marked(file.read_bytes(), int(n), want="last" if kind == ["last"] else "one")
    assert (row["passed"] is True) == (kind != ["not", "passing"]), row["note"]


@pytest.mark.parametrize(
    ("name", "passed", "note"),
    [
        ("both-origins", True, "all there are"),
        ("recap", True, "all there are"),
        ("table-header", True, "all there are"),
        ("self-test", None, "a6 and b5 share"),
        ("start-board", None, "line 2"),
        ("empty-pictures", None, "line 2"),
        ("other-pictures", None, "line 2"),
        ("partial-board", None, "line 2"),
        ("second-solver", None, "On line 5, f4 and c1 share"),
        ("wrong-total", None, "Total solutions: 5"),
        ("long-line-of-zeros", False, "f4 and c1 share"),
    ],
)
def test_a_verdict_needs_proof(name, passed, note):
    row = marked((PROOF / f"{name}.txt").read_bytes(), 6)
    assert row["passed"] is passed
    assert note in row["note"]


def test_a_rule_drawn_in_queens_is_no_row():
    assert marked((PROOF / "rule-of-queens.txt").read_bytes(), 8)["passed"] is True


def test_a_wrong_board_in_two_forms_is_failed():
    row = marked((PROOF / "stuck-climb.txt").read_bytes(), 6, want="last")
    assert row["passed"] is False
    assert "share" in row["note"]


@pytest.mark.parametrize(
    "total",
    [
        *("Total: {}", "{}", "Found {} solutions in 2 ms", "count={}", "Počet řešení: {}"),
        *("Solutions for n = 4: {}", "n=4 solutions={} nodes=2", "Solution 2 of {}", "共{}个解"),
        *("共有{}种解法", "解的总数：{}"),
    ],
)
def test_a_total_must_agree(total):
    assert [marked(FOUR + total.format(count))["passed"] for count in (2, 3)] == [True, None]


@pytest.mark.parametrize(
    "remark",
    [
        "Total time: 12 ms",
        "Total nodes: 17",
        "Solutions for n=4:",
        "2 solutions (1 unique solution)",
    ],
)
def test_other_numbers_are_no_total(remark):
    assert marked(FOUR + remark)["passed"] is True


@pytest.mark.parametrize("style", ["spaced", "matrix", "names", "pairs", "fen"])
@pytest.mark.parametrize(
    ("shown", "passed"), [("0123", True), ("0023", None), ("1023", None), ("0124", None)]
)
def test_a_second_form_must_agree(style, shown, passed):
    boards = [*map(list, oracle.solutions(6)), [1, 3, 5, 0, 4, 2]]
    pairs = zip(boards, shown, strict=False)
    text = "".join(f"{board}\n{STYLES[style](boards[int(at)], 0)}\n\n" for board, at in pairs)
    assert bool(marked(text, 6)["passed"]) is bool(passed)


def test_a_picture_may_be_by_column_but_not_mirrored():
    for drawn, passed in (([3, 0, 4, 1, 5, 2], True), ([4, 2, 0, 5, 3, 1], None)):
        text = f"[1, 3, 5, 0, 2, 4]\n{STYLES['spaced'](drawn, 0)}"
        assert marked(text, 6, want="one")["passed"] is passed


def test_a_log_is_known_by_its_boards_and_not_by_its_words():
    log = "".join(f"Zustand {steps}\n" for steps in ([0], [0, 2], [0, 3], [0, 3, 1]))
    assert marked(log + FOUR)["passed"] is True
    assert marked(FOUR + "DEBUG [0, 3, 1, 2]")["passed"] is None


@pytest.mark.parametrize("drone", [".", ". ", "0", "1 ", "[0, "])
def test_an_endless_line_hides_no_wrong_board(drone):
    row = marked(drone * 1_000_000 + "\n\n.Q..\n...Q\nQ...\n...Q\n")
    assert row["passed"] is not True
    assert "share" in row["note"]


@pytest.mark.parametrize("extra", ["[2, 4, 1, 3]", "[1, 3, 0, 0]", "[0, 1, 2, 3]"])
def test_a_board_of_the_right_size_that_is_no_solution_is_proof(extra):
    row = marked(FOUR + extra)
    assert counts(row) == [3, 2, 1, 0, 0, False]
    assert "line 3" in row["note"]


@pytest.mark.parametrize(
    "extra",
    [
        *("[1, 3, 0]", ".Q..\n...Q\nQ...", ".Q..\n...Q\nQ..\n..Q.", "1 3 0 99", "a1 b2 c3 d4"),
        *("Segmentation fault", "Exception in thread main", "IndexError: list index"),
        *(
            "Process finished with exit code 139",
            "Process returned -1073741819",
            "No solution exists",
        ),
        *("[32767, 4196, 0, 21845]", "Failed to converge", "Backtracking from [2, 0, 1]"),
    ],
)
def test_what_could_be_a_board_or_a_crash_is_quoted_and_neither_passed_nor_failed(extra):
    row = marked(FOUR + extra)
    assert row["passed"] is None
    assert f"line 3, {extra.splitlines()[0]!r}" in row["note"]


@pytest.mark.parametrize("text", ["0 1 2 3\n# # @ #\n@ # # #\n= = = =\n# # # @", "Solved!", "2"])
def test_a_file_that_is_not_understood_is_not_failed(text):
    assert marked(text)["passed"] is None


def test_a_search_that_prints_its_steps_is_not_failed():
    steps = "[0, -1, -1, -1]\n[0, 2, -1, -1]\n[0, 3, -1, -1]\n[0, 3, 1, -1]\n[1, 3, 0, 2]"
    assert marked(steps, want="one")["passed"] is None
    assert marked(steps, want="last")["passed"] is True
    assert marked(steps + "\n[1, 3, 3, 2]", want="last")["passed"] is False


def test_the_note_names_the_first_attack_and_the_pattern():
    def checks_one_diagonal(cols):
        return all(cols[b] - cols[a] != b - a for a, b in combinations(range(4), 2))

    note = marked(lines(filter(checks_one_diagonal, permutations(range(4)))))["note"]
    assert note == (
        "On line 2, d3 and c2 share a / diagonal; every wrong board fails only on a / diagonal."
    )


@pytest.mark.parametrize(
    ("keep", "pattern"),
    [
        (lambda cols: cols[0] != 6, "starts in the last column"),
        (lambda cols: cols[0] < 4, "starts in the right half"),
        (lambda cols: cols[3] != 3, "has a queen on d4"),
    ],
)
def test_the_note_names_what_the_missed_solutions_share(keep, pattern):
    row = marked(lines(filter(keep, oracle.solutions(7))), 7)
    assert row["passed"] is False
    assert row["note"].endswith(f"every missed solution {pattern}.")


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        *(
            (text, True)
            for text in ("No solution exists", "[]", "Total: 0", "Solution does not exist")
        ),
        *((text, None) for text in ("Traceback: Error", "Enter n:", "No solution\nKilled")),
        ("0 2 1", False),
    ],
)
def test_where_there_is_no_solution(text, passed):
    assert marked(text, 3)["passed"] is passed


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


def test_a_trace_with_skipped_lines_is_to_be_checked():
    qr.search(4).save("t.jsonl")
    row = marked(Path("t.jsonl").read_text() + "Segmentation fault\n")
    assert row["passed"] is None
    assert "skipped 1 line" in row["note"]
    assert "crash" in row["note"]


def test_thousands_of_different_wrong_boards_are_all_counted():
    row = marked(lines(islice(product(range(8), repeat=8), 3_000)), 8)
    assert counts(row) == [3_000, 0, 3_000, 92, 0, False]


@pytest.mark.parametrize("text", ['["Q...","Q...","...Q",".Q.."]', "Q...,Q...,...Q,.Q.."])
def test_no_far_fetched_style_makes_a_solution_of_a_wrong_board(text):
    assert marked(f"Answer:\n{text}", want="one")["passed"] is False


def test_a_file_of_too_many_lines_is_refused():
    assert "2,500,000 lines" in marked("\n" * 2_500_001 + FOUR)["note"]


def test_noise_is_read_without_a_failure():
    noise = "".join(random.Random(1).choices(".Q 01,", k=20_000))
    assert "could be a board" in marked(noise, 6)["note"]


def test_a_long_line_that_ends_like_a_ruler_is_still_checked_for_boards():
    line = "also 0;0;1;1 " + "and so on " * 300 + "0 1 2 3 x"
    assert "could be a board" in marked(FOUR + line)["note"]
