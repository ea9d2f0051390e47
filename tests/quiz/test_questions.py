"""Every key against a solver that shares no code with the package, and the rules of fairness."""

import json
import re
from collections import Counter
from itertools import combinations

import pytest

import queens_render as qr
from queens_render.options import QUESTIONS, Options
from queens_render.quiz.dealing import deal


def written(folder, **options):
    return json.loads(qr.exercises(folder / "quiz.json", **options).path.read_text("utf-8"))


def attack(a, b):
    return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def pairs(queens):
    return sum(attack(a, b) for a, b in combinations(queens, 2))


def queens_of(row):
    return [(row["n"] - int(name[1:]), ord(name[0]) - ord("a")) for name in row["queens"]]


def safe(line, board):
    return [square for square in line if not any(attack(square, each) for each in board)]


def search(board, rest):
    if not rest:
        yield "solution"
        return
    for square in safe(rest[0], board):
        yield square
        yield from search([*board, square], rest[1:])


def solved(row, by_column=False):
    """The answer to a question in notation zero, from its kind and its queens alone."""
    n = row["n"]
    queens = queens_of(row)
    lines = [[(at, i) if by_column else (i, at) for at in range(n)] for i in range(n)]
    empty = [line for line in lines if not set(line) & set(queens)]

    def names(squares):
        return [f"{chr(ord('a') + col)}{n - row}" for row, col in squares]

    if row["kind"] == "free":
        return names(safe(empty[0], queens))
    if row["kind"] == "complete":
        return list(search(queens, empty)).count("solution")
    if row["kind"] == "trace":
        steps = [*search(queens, empty), "solution"]
        return names(steps[: steps.index("solution")])
    if row["kind"] == "arrays":
        turned = [queen[::-1] for queen in queens] if by_column else queens
        cells = zip(*((b, a + b, a - b + n - 1) for a, b in turned), strict=True)
        arrays = ("rows" if by_column else "cols", "up", "down")
        return {a: list(map(str, sorted(each))) for a, each in zip(arrays, cells, strict=True)}
    if row["kind"] == "domains":
        left = {str(lines.index(line)): names(safe(line, queens)) for line in empty}
        return {"left": left, "next": min(left, key=lambda line: len(left[line]))}
    moved = (
        [*(set(queens) - set(line)), square] for line in lines for square in set(line) - set(queens)
    )
    return {"pairs": pairs(queens), "fewest": min(map(pairs, moved))}


def family(row):
    last = row["n"] - 1
    queens = queens_of(row)
    members = set()
    for _ in range(4):
        queens = [(col, last - row) for row, col in queens]
        members |= {frozenset(queens), frozenset((col, row) for row, col in queens)}
    return frozenset(members)


def check(rows, by_column=False):
    assert [row["answer"] for row in rows] == [solved(row, by_column) for row in rows]
    assert len({(row["kind"], family(row)) for row in rows}) == len(rows)


@pytest.fixture(scope="module")
def twelve(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    return written(folder, versions=12, questions=QUESTIONS, notation="zero")


def test_every_key_is_right_and_no_position_comes_twice(twelve):
    assert [(row["version"], row["kind"]) for row in twelve] == [
        (version, kind) for version in range(1, 13) for kind in QUESTIONS
    ]
    assert list(twelve[0]) == ["version", "kind", "n", "queens", "prompt", "answer"]
    check(twelve)


@pytest.mark.parametrize(("n", "by_column"), [(4, False), (6, True), (12, True)])
def test_keys_are_right_on_other_boards(tmp_path, n, by_column):
    rows = written(tmp_path, n=n, by_column=by_column, questions=QUESTIONS, notation="zero")
    assert {row["n"] for row in rows} == {n}
    check(rows, by_column)


def test_work_is_alike_and_answers_vary(twelve):
    assert all(6 <= len(row["answer"]) <= 10 for row in twelve if row["kind"] == "trace")
    for kind in QUESTIONS:
        answers = Counter(str(row["answer"]) for row in twelve if row["kind"] == kind)
        assert max(answers.values()) <= 5


def test_only_the_seed_changes_earlier_questions(twelve, tmp_path):
    asked = {"versions": 2, "questions": "trace", "notation": "zero"}
    earlier = [row for row in twelve if row["kind"] == "trace"][:2]
    assert written(tmp_path, **asked) == earlier
    assert written(tmp_path, **asked, seed=1) != earlier


def test_online_parts_have_the_keys_answers():
    free, complete, trace, arrays, domains, climb = deal(Options(questions=QUESTIONS)).versions[0]

    def right(question):
        return [
            [each.text for each in subquestion.choices if each.is_right] or subquestion.number
            for subquestion in question.subquestions
        ]

    assert right(free) == [free.answer]
    assert right(complete) == [complete.answer]
    assert right(trace) == [*([square] for square in trace.answer[:6]), len(trace.answer)]
    assert right(arrays) == list(arrays.answer.values())
    assert right(domains) == [*domains.answer["left"].values(), [f"rank {domains.answer['next']}"]]
    assert right(climb) == list(climb.answer.values())


@pytest.mark.parametrize("by_column", [False, True])
def test_a_picture_shows_its_queens_and_nothing_else(by_column):
    (question,) = deal(Options(questions=("free",), by_column=by_column)).versions[0]
    image = question.picture.image()
    side = 60
    left, top = image.width - 8 * side - 8, 8
    inked = {
        f"{'abcdefgh'[col]}{8 - row}"
        for row in range(8)
        for col in range(8)
        if image.getpixel((left + col * side + side // 2, top + row * side + side // 2)) < 128
    }
    assert inked == set(question.queens)
    assert set(re.findall(r"[a-h]\d", question.picture.alt)) == inked


def test_too_few_says_how_many_there_are(tmp_path):
    with pytest.raises(qr.QueensError, match="only 3"):  # a corner, an edge and the middle
        written(tmp_path, n=4, questions="arrays", versions=4)
    assert len(written(tmp_path, n=4, questions="arrays", versions=3)) == 3


@pytest.mark.parametrize(
    ("names", "options", "cause"),
    [
        (["a.json"], {"n": 3}, "4 to 12"),
        (["a.json"], {"n": 26}, "4 to 12"),
        (["a.json"], {"versions": 501}, "500"),
        (["a.json"], {"questions": "none"}, "needs a question"),
        (["a.json", "a.gif"], {}, "End it in"),
        (["a.pdf", "a-key.pdf"], {}, "twice"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, names, options, cause):
    with pytest.raises(qr.QueensError, match=cause):
        qr.exercises(*(tmp_path / name for name in names), **options)
    assert not list(tmp_path.iterdir())
