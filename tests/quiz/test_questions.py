"""Every key against a solver that shares no code with the package, and the rules of fairness."""

import json
import re
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

import queens_render as qr
from queens_render.options import QUESTIONS, Options
from queens_render.quiz.dealing import deal
from tests.oracle import attacks, free


def written(folder, **options):
    return json.loads(qr.exercises(folder / "quiz.json", **options).path.read_text("utf-8"))


def pairs(queens):
    return sum(attacks(a, b) for a, b in combinations(queens, 2))


def queens_of(row):
    return [(row["n"] - int(name[1:]), ord(name[0]) - ord("a")) for name in row["queens"]]


def safe(line, board):
    return sorted(free(line, board))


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


def test_work_is_alike(twelve):
    assert all(6 <= len(row["answer"]) <= 10 for row in twelve if row["kind"] == "trace")


def dealt(n, kind, seed, versions):
    """So many versions, or as many as a refusal says that there are."""
    try:
        quiz = deal(Options(queens=n, questions=(kind,), seed=seed, versions=versions))
    except qr.QueensError as error:
        return dealt(n, kind, seed, int(re.search(r"only (\d+)", str(error))[1]))
    return [question for (question,) in quiz.versions]


def guessable(question):
    """The oracle's answer, whole and in each part that a student might guess alone."""
    answer = solved(vars(question))
    parts = [answer]
    if question.kind == "trace":
        parts += [len(answer), answer[0]]
    if question.kind == "domains":
        parts.append(list(answer["left"]).index(answer["next"]))
    if question.kind in ("climb", "arrays"):
        parts += answer.values()
    return list(map(str, parts))


def agreement(couples):
    return mean(a == b for a, b in couples)


def check_unguessable(classes, tolerance):
    """`classes` has each seed's answers, in the order of the versions."""
    for answers in classes:
        for size in range(12, len(answers) + 1):
            assert 2 * max(Counter(answers[:size]).values()) <= size
    chance = agreement(two for answers in classes for two in combinations(answers, 2))
    for apart in range(1, min(map(len, classes)) // 4 + 1):
        seats = (two for each in classes for two in zip(each, each[apart:], strict=False))
        assert agreement(seats) == pytest.approx(chance, abs=tolerance), apart
    # Knowing another seed's answer to the same version helps no more than any of its answers.
    seeds = list(combinations(classes, 2))
    same = agreement(two for a, b in seeds for two in zip(a, b, strict=False))
    anywhere = agreement((x, y) for a, b in seeds[:100] for x in a for y in b)
    assert same == pytest.approx(anywhere, abs=tolerance)


@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("n", range(4, 13))
def test_no_answer_can_be_guessed(n, kind):
    classes = [dealt(n, kind, seed, 24) for seed in range(40 if n < 7 else 12)]
    if (n, kind) == (5, "complete"):  # a lone queen always has two completions
        assert {len(questions) for questions in classes} == {1}
        return
    assert min(map(len, classes)) >= {4: 3, 5: 6, 6: 12}.get(n, 24)
    by_part = (zip(*map(guessable, questions), strict=True) for questions in classes)
    for answers in zip(*by_part, strict=True):
        check_unguessable(answers, tolerance=0.12)


def test_no_version_favours_an_answer():
    classes = [[guessable(each)[0] for each in dealt(7, "complete", s, 30)] for s in range(150)]
    check_unguessable(classes, tolerance=0.04)
    overall = Counter(answer for answers in classes for answer in answers)
    for version in zip(*classes, strict=True):
        for answer, count in overall.items():
            assert version.count(answer) / 150 == pytest.approx(count / overall.total(), abs=0.14)


def test_a_large_class_is_as_fair_and_keeps_the_versions_of_a_small_one():
    classes = [dealt(8, "complete", seed, 200) for seed in range(3)]
    assert {len(questions) for questions in classes} == {200}
    check_unguessable([[guessable(q)[0] for q in each] for each in classes], tolerance=0.08)
    for size in (1, 13, 70):
        smaller = dealt(8, "complete", 0, size)
        assert [each.queens for each in smaller] == [each.queens for each in classes[0][:size]]


def test_two_answers_cannot_share_thirteen_versions(tmp_path):
    with pytest.raises(qr.QueensError, match=r"complete questions .* varied answers: only 12"):
        written(tmp_path, n=6, questions="complete", versions=13)


def test_the_key_has_every_completion_or_else_every_dead_end():
    def ends(board, rest):
        following = safe(rest[0], board) if rest else []
        if not following:
            yield board
        for square in following:
            yield from ends([*board, square], rest[1:])

    for question in dealt(8, "complete", 0, 24):
        given = queens_of(vars(question))
        empty = [[(row, col) for col in range(8)] for row in range(8) if row not in dict(given)]
        boards = list(ends(given, empty))
        right = [board for board in boards if len(board) == 8] or boards
        listed = [queens_of({"n": 8, "queens": each.split(", ")}) for each in question.proofs]
        assert listed == [board[len(given) :] for board in right]


def test_only_the_seed_changes_earlier_questions(twelve, tmp_path):
    asked = {"versions": 2, "questions": "trace", "notation": "zero"}
    earlier = [row for row in twelve if row["kind"] == "trace"][:2]
    assert written(tmp_path, **asked) == earlier
    assert written(tmp_path, **asked, seed=1) != earlier


def test_online_parts_have_the_keys_answers():
    squares, complete, trace, arrays, domains, climb = deal(Options(questions=QUESTIONS)).versions[
        0
    ]

    def right(question):
        return [
            [each.text for each in subquestion.choices if each.is_right] or subquestion.number
            for subquestion in question.subquestions
        ]

    assert right(squares) == [squares.answer]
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
