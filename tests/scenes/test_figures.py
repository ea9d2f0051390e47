"""The tree of boards, a solution's family, the poster, the sheet and the chart."""

import re
from math import comb, factorial

import numpy as np
import pikepdf
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.puzzle.board import symmetric_boards, symmetry_class
from queens_render.scenes.tree import BoardTree
from tests import oracle
from tests.decoding import (
    crop,
    find_boards,
    gif_delays,
    gif_frames,
    lines_under,
    near,
    pixels_of,
    read_numbers,
)
from tests.scenes.race.racers import NAMES, ticks
from tests.watching import painted_text

PAGE = {"size": "700x990"}
MOVES = {
    "none": ("As found", lambda grid: grid),
    "quarter": ("Turned 90°", lambda grid: np.rot90(grid, -1)),
    "half": ("Turned 180°", lambda grid: np.rot90(grid, 2)),
    "three_quarters": ("Turned 270°", np.rot90),
    "rising": ("Mirrored in /", lambda grid: np.rot90(grid, 2).T),
    "top_bottom": ("Mirrored up-down", np.flipud),
    "falling": ("Mirrored in \\", np.transpose),
    "left_right": ("Mirrored left-right", np.fliplr),
}


def moved(columns):
    grid = np.eye(len(columns))[list(columns)]
    return {name: tuple(move(grid).argmax(axis=1).tolist()) for name, (_, move) in MOVES.items()}


@pytest.fixture
def trees(monkeypatch):
    """Each tree that is shown, for its geometry."""
    shown, tiles = [], BoardTree.tiles
    monkeypatch.setattr(BoardTree, "tiles", lambda *args: shown.append(args[0]) or tiles(*args))
    return shown


@pytest.mark.parametrize("method", NAMES.values())
def test_the_tree_has_a_board_for_each_placement_in_order(trees, method):
    trace = qr.search(4, method=method)
    with painted_text() as text:
        whole = qr.figure(trace, "tree")
    tree, boards = trees[0], ticks(trace, whole=True)[0]
    image = whole.crop(tree.box.corners)
    assert [line for line in text if line.isdigit()] == list(map(str, range(len(boards))))
    for box, visit, queens in zip(tree.boxes, tree.visits, boards, strict=True):
        centres = ((np.arange(4) + 0.62) * box.width / 4).astype(int)
        probes = crop(pixels_of(image), box)[np.ix_(centres, centres)]
        ink = LIGHT.solution if len(queens) == 4 else LIGHT.safe
        assert set(map(tuple, np.argwhere(near(probes, ink, 24)))) == set(queens)
        assert not queens or boards[visit.parent] == queens[:-1]
        is_stuck = len(queens) < 4 and not any(b[:-1] == queens for b in boards[1:])
        assert (visit.ending == "key_dead_end") == is_stuck


@pytest.mark.parametrize(
    ("n", "method", "options"),
    [
        (6, "backtracking", {"lang": "cs"}),
        (8, "backtracking", {}),
        (8, "fewest-first", {"size": "720p"}),
        (8, "backtracking", {"start": "solution:1"}),
        (7, "forward-checking", {"size": "600x900", "until": "solution:30"}),
        (20, "backtracking", {}),
    ],
)
def test_a_tree_too_large_is_refused_with_the_last_until_that_fits(n, method, options):
    trace = qr.search(n, method=method)
    with pytest.raises(qr.QueensError, match="too large") as refusal:
        qr.figure(trace, "tree", **options)
    step = int(re.search(r'until="step:(\d+)"', str(refusal.value))[1])
    with painted_text():
        qr.figure(trace, "tree", **options | {"until": f"step:{step}"})
    with pytest.raises(qr.QueensError, match="too large"):
        qr.figure(trace, "tree", **options | {"until": f"step:{step + 1}"})


def test_the_label_at_the_edge_of_a_full_tree_is_as_large_as_the_others():
    with painted_text() as text:
        qr.figure(qr.search(6), "tree", until="step:303")
    assert text["dead end"] >= 22


@pytest.mark.parametrize("n", [1, 4, 5, 6, 7, 8])
def test_each_move_is_what_its_name_says(n):
    for columns in qr.search(n).solutions():
        assert symmetric_boards(columns) == moved(columns)
        assert set(symmetric_boards(columns).values()) == symmetry_class(columns)


@pytest.mark.parametrize(("number", "different"), [(1, 8), (14, 4)])
def test_a_family_is_labelled_with_moves_and_numbers(number, different):
    everyone = list(qr.search(8).solutions())
    with painted_text() as text:
        qr.figure(qr.search(8), "symmetry", at=f"solution:{number}", size="720p")
    wanted = []
    for name, board in moved(everyone[number - 1]).items():
        label = f"Solution {everyone.index(board) + 1}"
        wanted += [MOVES[name][0], f"{label} again" if label in wanted else label]
    assert list(text) == [
        f"Solution {number}, turned and flipped: {different} different boards",
        *wanted,
    ]


def test_the_family_moves_in_a_film_of_the_length_asked_for():
    qr.figure(qr.search(5), "symmetry", "a.gif", duration=4, size="480x270")
    assert sum(gif_delays("a.gif")) == 4_000
    assert len({pixels[:, :180].tobytes() for pixels, _ in gif_frames("a.gif")}) > 3 * 8


def test_the_poster_has_a_family_a_row_and_is_one_page_of_a2():
    everyone = list(qr.search(8).solutions())
    with painted_text() as text:
        qr.figure(qr.search(8), "poster", "a.pdf", **PAGE)
    families = {tuple(sorted({everyone.index(b) + 1 for b in moved(s).values()})) for s in everyone}
    assert [int(line) for line in text if line.isdigit()] == [
        k for f in sorted(families) for k in f
    ]
    assert "8×8: 92 solutions in 12 families" in text
    assert "11 × 8 + 4 = 92" in " ".join(text)
    with pikepdf.open("a.pdf") as poster:
        (page,) = poster.pages
        assert [round(float(side) * 25.4 / 72) for side in page.mediabox] == [0, 0, 420, 594]


def test_a_poster_of_too_many_is_refused_with_an_until_that_fits():
    trace = qr.search(11)
    with pytest.raises(qr.QueensError, match='until="solution:100"'):
        qr.figure(trace, "poster", size="1080p", until="solution:500")
    with painted_text() as text:
        qr.figure(trace, "poster", size="1080p", until="solution:100")
    assert "11×11: 100 solutions" in " ".join(text)


def test_a_crowded_poster_shows_one_of_each_family():
    with painted_text() as text:
        qr.figure(qr.search(9), "poster", size="500x700")
    sizes = [int(found[1]) for line in text if (found := re.fullmatch(r"\d+ \(×(\d)\)", line))]
    assert (len(sizes), sum(sizes)) == (46, 352)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("poster -n 3", "no solution"),
        ("poster -n 8 --size 160x160", "room with --size"),
        ("symmetry -n 20", "n=20. Lower -n."),
        ("symmetry -n 3", "solution"),
        ("symmetry --at step:3", "--at solution:K"),
        ("tree a.gif -n 4", ".gif"),
        ("tree -n 4 --at solution:1", "--at has no effect"),
        ("postr", "poster"),
    ],
)
def test_a_bad_figure_is_named(cli, line, named):
    assert named in " ".join(cli(f"figure {line}", code=2).stderr.split())


@pytest.mark.parametrize(("until", "is_named"), [("solution:2", True), ("end", False)])
def test_a_sheet_names_squares_only_where_they_can_be_read(until, is_named):
    with painted_text() as text:
        qr.snapshots(qr.search(8), "all", until=until, sheet="all.jpg", size="160x160")
    assert ("a8 e7 h6 f5 c4 g3 b2 d1" in text) == is_named


def test_a_sheet_of_unique_solutions_says_what_makes_them_so():
    with painted_text() as text:
        qr.snapshots(qr.search(5), "all", unique=True, sheet="all.png", size="200x200")
    assert "5×5: 2 unique solutions, by rotation and reflection" in text


@pytest.mark.parametrize(("n", "until"), [(1, ""), (3, ""), (4, ""), (6, ""), (8, "solution:1")])
def test_the_chart_counts_boards_placements_and_solutions(cli, n, until):
    with painted_text() as text:
        cli(f"stats -n {n} --chart a.png --size 720p --until {until or 'end'}")
    placed = [len(ticks(qr.search(n, method=m), not until)[0]) - 1 for m in NAMES.values()]
    found = 1 if until else len(oracle.brute_force(n))
    bars = [f"{k:,}" for k in (comb(n * n, n), n**n, factorial(n), *placed, found)]
    assert [line for line in text if re.fullmatch(r"[\d,]+", line)] == list(dict.fromkeys(bars))
    assert re.search(rf"{n}×{n} has {bars[0]} possible.* places {bars[3]} queen", " ".join(text))
    assert ("Up to solution 1" in " ".join(text)) == bool(until)


def test_a_title_that_leaves_no_room_is_refused(cli):
    line = f"figure symmetry a.png -n 4 --size 160x160 --title {'W' * 200}"
    assert "title" in cli(line, code=2).stderr


def queens_on(board, n):
    """The column of the one blue queen in each row. She may be faded."""
    centres = ((np.arange(n) + 0.55) * len(board) / n).astype(int)
    probes = board[np.ix_(centres, centres)].astype(int)
    rows, columns = np.nonzero(probes[..., 2] - probes[..., 0] > 50)
    assert rows.tolist() == list(range(n))
    return tuple(columns.tolist())


def boards_on(pixels, n):
    return [[queens_on(pixels[board], n) for board in row] for row in find_boards(pixels)]


def eight_moves(board):
    """In the order of the figure's labels."""
    quarter = oracle.turned(board)
    half = oracle.turned(quarter)
    three_quarters = oracle.turned(half)
    rising_diagonal = oracle.mirrored(three_quarters)
    up_down = board[::-1]
    falling_diagonal = oracle.mirrored(quarter)
    left_right = oracle.mirrored(board)
    return [
        [board, quarter, half, three_quarters],
        [rising_diagonal, up_down, falling_diagonal, left_right],
    ]


@pytest.fixture(scope="module")
def poster():
    return pixels_of(qr.figure(qr.search(7), "poster", size="1200x1400"))


def test_the_poster_has_every_solution_one_family_a_row(poster):
    assert boards_on(poster, 7) == [list(family) for family in oracle.families(7)]


def test_each_board_on_the_poster_stands_over_its_own_number(poster):
    boards = [board for row in find_boards(poster) for board in row]
    numbered = {
        queens_on(poster[board], 7): read_numbers(lines_under(poster, board)[0]) for board in boards
    }
    assert numbered == {board: [number] for number, board in enumerate(oracle.solutions(7), 1)}


def test_a_unique_poster_has_the_first_of_each_family(cli):
    cli("figure poster a.png -n 7 --unique --size 600x800")
    boards = [board for row in boards_on(pixels_of("a.png"), 7) for board in row]
    assert boards == [family[0] for family in oracle.families(7)]


@pytest.mark.parametrize(("n", "number", "different"), [(5, 1, 8), (5, 4, 2), (6, 3, 4)])
def test_the_symmetry_figure_has_each_move_and_fades_the_repeats(cli, n, number, different):
    cli(f"figure symmetry a.png -n {n} --at solution:{number} --size 960x540")
    pixels = pixels_of("a.png")
    turns, flips = eight_moves(oracle.solutions(n)[number - 1])
    assert boards_on(pixels, n) == [turns, flips]

    moves = turns + flips
    tiles = [pixels[board] for row in find_boards(pixels) for board in row]
    in_full_colour = [near(tile, LIGHT.solution).any() for tile in tiles]
    assert in_full_colour == [board not in moves[:index] for index, board in enumerate(moves)]
    assert sum(in_full_colour) == different
