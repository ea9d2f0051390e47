"""Each panel against the oracle, read back from decoded files."""

from itertools import pairwise

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.panels import CARDS
from queens_render.draw.theme import LIGHT
from queens_render.timeline.outline import MOST_NODES, outline
from tests import oracle
from tests.decoding import BoardReader, crop, gif_frames, near, pixels_of, read_numbers
from tests.draw.test_compositor import scenery_of


def panel_of(name, trace, **options):
    """The panel, for its geometry alone."""
    _, scenery = scenery_of(trace, **{"panels": name, "size": "720p"} | options)
    return CARDS[name](scenery.stage, scenery.layout.panels[name])


def filmed(name, n, **options):
    """The panel, and each step of the oracle with its decoded frame."""
    options = {"panels": name, "size": "720p"} | options
    qr.render(qr.search(n), "a.gif", speed=10, hold=0, **options)
    frames = (pixels for pixels, _ in gif_frames("a.gif"))
    next(frames)
    steps = oracle.steps(n, options.get("skip_column_conflicts", False))
    return panel_of(name, qr.search(n), **options), zip(steps, frames, strict=False)


def path_of(node):
    return (*path_of(node.parent), node.square) if node else ()


def node_colour(tree, pixels, node):
    x, y = tree.point(node)
    if not node.rejected:
        y -= 0.36 * tree.layout.detail.disc  # above the label
    around = pixels[int(y) - 1 : int(y) + 2, int(x) - 1 : int(x) + 2]
    colours = {"green": LIGHT.safe, "blue": LIGHT.solution, "red": LIGHT.rejected}
    return next((name for name, colour in colours.items() if near(around, colour, 30).any()), None)


def test_the_tree_agrees_with_the_trace():
    tree, film = filmed("tree", 4)
    solved, rejected = set(), set()
    assert len(tree.layout.x) == 60
    for step, pixels in film:
        live = {step.queens[:depth] for depth in range(1, 5)}
        solved |= live if step.kind == "solution" else set()
        rejected |= {(*step.queens, step.square)} if step.kind == "reject" else set()
        expected = dict.fromkeys(rejected, "red") | dict.fromkeys(solved, "blue")
        expected |= dict.fromkeys(live - {()}, "blue" if step.kind == "solution" else "green")
        seen = {path_of(node): node_colour(tree, pixels, node) for node in tree.layout.x}
        assert {path: colour for path, colour in seen.items() if colour} == expected


def test_the_tree_of_a_clip_that_starts_mid_search_has_the_standing_queens():
    options = {"start": "step:400", "until": "step:430", "panels": "tree", "size": "720p"}
    qr.render(qr.search(8), "a.gif", **options)
    tree = panel_of("tree", qr.search(8), **options)
    for step, (pixels, _) in zip(oracle.steps(8)[399:430], gif_frames("a.gif"), strict=True):
        green = [node for node in tree.layout.x if node_colour(tree, pixels, node) == "green"]
        assert tuple(node.square for node in green) == step.queens


@pytest.mark.parametrize("notation", ["chess", "one"])
@pytest.mark.parametrize(("n", "until"), [(4, "end"), (5, "end"), (8, "attempt:120")])
def test_small_trees_have_labels_and_nothing_overlaps(n, until, notation):
    look = {"panels": "counters,caption,tree", "size": "1080p", "notation": notation}
    layout = panel_of("tree", qr.search(n), until=until, **look).layout
    assert layout.detail.label
    assert layout.level_height > layout.detail.disc
    for level in layout.levels:
        spans = [
            (layout.x[n] - layout.width(n) / 2, layout.x[n] + layout.width(n) / 2) for n in level
        ]
        edges = [layout.area.x, *(edge for span in spans for edge in span), layout.area.right]
        assert all(left <= right + 1e-6 for left, right in pairwise(edges))


def test_the_crowded_levels_of_the_lecture_tree_stay_under_their_parents():
    look = {"panels": "counters,caption,tree", "size": "1080p"}
    layout = panel_of("tree", qr.search(8), until="solution:1", **look).layout
    leans = [abs(x - layout.x[node.parent]) for node, x in layout.x.items() if node.depth > 3]
    assert max(leans) < layout.level_height


def test_the_whole_tree_of_eight_has_every_placement_and_ends_on_the_profile():
    look = {"panels": "tree", "size": "1080p"}
    tree = panel_of("tree", qr.search(8), **look)
    assert len(tree.layout.x) == 2056
    qr.render(qr.search(8), "a.gif", duration=1, **look)
    *_, (pixels, _) = gif_frames("a.gif")
    counts = []
    for depth in range(1, 9):
        y = int(tree.layout.y(depth))
        ink = pixels[y - 14 : y + 14, tree.layout.area.right : tree.inner.right].max(axis=2) < 130
        counts += read_numbers(ink[ink.any(axis=1)])
    assert counts == [8, 42, 140, 344, 568, 550, 312, 92]


def test_a_large_tree_is_thinned_to_a_tree_that_reaches_every_depth():
    nodes = outline(scenery_of(qr.search(10), panels="none")[0]).nodes
    assert MOST_NODES // 3 < len(nodes) <= MOST_NODES
    assert {node.parent for node in nodes} <= {None, *nodes}
    assert {node.depth for node in nodes} == set(range(1, 11))


@pytest.mark.parametrize("skip", [False, True])
def test_the_code_lights_the_running_line(skip):
    code, film = filmed("code", 4, skip_column_conflicts=skip)
    running = {
        "place": "put queen",
        "reject": "continue",
        "lift": "lift queen",
        "solution": "report",
    }
    assert any("skip" in text for _, text, _ in code.lines) == skip
    corners = {}
    for step, pixels in film:
        (lit,) = (
            t for _, t, box in code.lines if near(crop(pixels, box), LIGHT.highlight).mean() > 0.3
        )
        assert running[step.kind] in lit
        corners.setdefault(step.square, set()).add(crop(pixels, code.corner).tobytes())
    # The values of row and col look the same for one square, and differ between squares.
    assert len(set.union(*corners.values())) == sum(map(len, corners.values())) == len(corners)


def test_the_arrays_agree_with_the_trace():
    arrays, film = filmed("arrays", 4)
    fills = {
        "1": LIGHT.safe,
        "blocks": LIGHT.rejected,
        "cleared": LIGHT.highlight,
        "0": LIGHT.background,
    }

    def indices(square):
        return square[1], square[0] + square[1], square[0] - square[1] + 3

    for step, pixels in film:
        for which, array in enumerate(arrays.arrays):
            marked = {indices(queen)[which] for queen in step.queens}
            for index, box in enumerate(array.cells):
                touched = step.square is not None and indices(step.square)[which] == index
                state = "1" if index in marked else "0"
                if touched:
                    state = {("reject", "1"): "blocks", ("lift", "0"): "cleared"}.get(
                        (step.kind, state), state
                    )
                cell = crop(pixels, box)
                assert near(cell[box.height // 2, box.width // 6], fills[state])
                assert near(cell[1, box.width // 2], LIGHT.text) == touched


@pytest.mark.parametrize(("n", "found", "shown"), [(6, 3, 3), (8, 92, 92), (9, 200, None)])
def test_the_solutions_panel_collects_them(n, found, shown):
    look = {"panels": "solutions", "size": "720p", "until": "end"}
    qr.still(qr.search(n), "a.png", at=f"solution:{found}", **look)
    pixels, boards = pixels_of("a.png"), []
    for slot in panel_of("solutions", qr.search(n), **look).slots:
        centres = ((np.arange(n) + 0.55) * slot.width / n).astype(int)
        blue = near(crop(pixels, slot)[np.ix_(centres, centres)], LIGHT.solution)
        boards += [tuple(blue.argmax(axis=1))] if blue.any() else []
    assert len(boards) == shown if shown else 10 < len(boards) < found
    assert boards == oracle.brute_force(n)[:found][-len(boards) :]


def test_show_attacks_dots_the_attacked_squares_of_unfilled_rows():
    qr.render(qr.search(5), "a.gif", show_attacks=True, until="step:60")
    opening, *frames = (pixels for pixels, _ in gif_frames("a.gif"))
    board, squares = BoardReader(opening, 5), [(r, c) for r in range(5) for c in range(5)]
    for step, pixels in zip(oracle.steps(5), frames, strict=False):
        unfilled = [square for square in squares if square[0] >= len(step.queens)]
        attacked = {s for s in unfilled if any(oracle.attacks(s, queen) for queen in step.queens)}
        dotted = {square for square in squares if near(board.at(pixels, *square), LIGHT.muted)}
        assert dotted == attacked - {step.square}


def test_the_arrays_close_as_they_open():
    ends = (qr.still(qr.search(4), at=at, panels="arrays") for at in ("start", "end"))
    box = panel_of("arrays", qr.search(4)).box
    assert np.array_equal(*(crop(pixels_of(end), box) for end in ends))
