"""Each caption and status of a race, held against the boards of its own shot by the oracle."""

import re

import pytest

from tests import oracle
from tests.building import DECK, race_scene_for, video

FIELDS = [
    ["backtracking", "forward-checking", "fewest-first"],
    ["forward-checking", "least-constraining", "arc-consistency"],
    ["arc-consistency", "fewest-first", "backtracking"],
]
FORMS = {"deck": (DECK, {}), "steady": (video(30), {"speed": 5}), "story": (video(30), {})}
SQUARE = r"\((\d), (\d)\)"


def squares(text):
    return [(int(row), int(col)) for row, col in re.findall(SQUARE, text)]


def after(lead, text):
    found = re.search(rf"{lead} ([^.]*)\.", text)
    return squares(found[1]) if found else []


def queens(lane):
    return after("board has (?:a queen|queens) on", lane)


def told(methods, n, form, **options):
    """Each shot's caption, its facts, and the description of each lane by its name."""
    profile, pace = FORMS[form]
    scene = race_scene_for(methods, n, profile, notation="zero", **pace, **options)
    camera = scene.camera()
    for shot in scene.shots:
        parts = camera.contents(shot).description.split("The lane of ")[1:]
        lanes = dict(part.split(" reads ", 1) for part in parts)
        yield scene.stage.caption(shot).text, scene.stage.facts(shot), lanes


def check_reason(n, lane, verb, rest):
    standing = queens(lane)
    square = next(iter(squares(rest)), None)
    row = int(found[1]) if (found := re.search(r"row (\d)", rest)) else None
    if verb == "refuses":
        assert after("is tried on", lane) == [square]
        if "propagation" in rest:
            assert f"row {row} loses its last square" in lane
            assert not all(oracle.arc_consistent(n, [*standing, square]).values())
        else:
            assert not oracle.domains(n, [*standing, square])[row]
    elif verb == "goes to":
        sizes = {each: len(left) for each, left in oracle.domains(n, standing).items()}
        assert sizes[row] == min(sizes.values())
        assert all(f"{size} in row {each}" in lane for each, size in sizes.items())
    elif verb == "skips":
        assert square in after("arc consistency removes:", lane)
        assert square not in oracle.arc_consistent(n, standing)[square[0]]
    else:
        standing.remove(square)
        rivals = oracle.free_squares(n, square[0], standing)
        best = max(oracle.room_left(n, [*standing, each]) for each in rivals)
        assert f"{best} for {square}" in lane


def check_caption(n, caption, lanes):
    """Return whether the caption gives a reason."""
    if found := re.fullmatch(r"(.*?) (refuses|goes to|skips|takes) (.*)", caption):
        check_reason(n, lanes[found[1]], found[2], found[3])
        return True
    if caption.startswith("Here they part. "):
        for move in caption.split(". ")[1].split("; "):
            name, square = move.split(": ")
            assert squares(square)[0] in queens(lanes[name])
    elif found := re.fullmatch(r"(.*): done at placement (\d+)", caption):
        for name in found[1].split(", "):
            assert lanes[name].startswith("“done")
            assert f"queens placed {found[2]} " in lanes[name]
    elif found := re.search(r"Queens placed: (.*)", caption):
        for lane, count in zip(lanes.values(), found[1].split(" / "), strict=True):
            assert f"queens placed {count} " in lane
    else:  # a rule, which names no square, line or count
        assert not re.search(r"\(|row \d|placement", caption)
    return False


@pytest.mark.parametrize("methods", FIELDS, ids="+".join)
@pytest.mark.parametrize("n", [4, 5, 6, 7, 8])
def test_each_caption_is_true_of_its_own_boards(n, methods):
    reasons = {form: [] for form in FORMS}
    for form, given in reasons.items():
        for caption, _, lanes in told(methods, n, form):
            if check_caption(n, caption, lanes):
                given.append(caption)
            for lane in lanes.values():
                assert lane.startswith(("“done", "“the goal")) == (len(queens(lane)) == n)
    assert reasons["deck"] == reasons["story"]
    assert reasons["deck"] or n in (5, 7)


@pytest.mark.parametrize("methods", FIELDS, ids="+".join)
@pytest.mark.parametrize("n", [4, 6, 8])
def test_each_rule_begins_on_a_board_that_shows_it(n, methods):
    first = {}
    for caption, _, lanes in told(methods, n, "story"):
        first.setdefault(caption, next(iter(lanes.values())))
    (red,) = (caption for caption in first if re.search(r"\b[Rr]ed\b", caption))
    (tried,) = after("is tried on", first[red])
    standing = queens(first[red])
    if "attacked" in red:
        assert not oracle.peaceful([*standing, tried])
    else:
        assert oracle.peaceful([*standing, tried])
        assert not all(oracle.arc_consistent(n, [*standing, tried]).values())
    assert all("is taken back" in first[caption] for caption in first if "back" in caption)


def test_every_solution_is_shown_as_one_and_can_be_jumped_to():
    found = {}
    for _, facts, lanes in told(FIELDS[0], 5, "deck", until="end"):
        for name, lane in lanes.items():
            if len(queens(lane)) == 5 and not lane.startswith("“done"):
                found.setdefault(name, []).append(tuple(col for _, col in queens(lane)))
                assert lane.startswith(f"“{len(found[name])} solution")
                assert "This is a solution." in lane
                assert facts.kind == "solution"
    for name, boards in found.items():  # the last may come with the finish
        assert set(boards) <= set(oracle.solutions(5))
        assert len(set(boards)) >= len(oracle.solutions(5)) - 1, name
    assert len(found) == 3
