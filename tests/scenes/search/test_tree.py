"""The tree card, against the oracle."""

from itertools import pairwise

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.marks import Wedge
from queens_render.draw.sprites import Box
from queens_render.draw.style import LIGHT
from queens_render.timeline.clip import build_tree, zoom_ends
from tests import oracle
from tests.building import DECK, clip_for, panel_of
from tests.decoding import gif_frames, near, pixels_of, read_numbers
from tests.scenes.search.checks import filmed
from tests.watching import inside, overlapping

LECTURE = {"panels": "counters,caption,tree", "size": "1080p"}


def path_of(node):
    return (*path_of(node.parent), node.square) if node else ()


def node_colour(drawing, pixels, node):
    x, y = drawing.point(node)
    if not node.rejected:
        y -= 0.39 * drawing.layout.detail.disc  # above the label
    around = pixels[int(y) - 1 : int(y) + 2, int(x) - 1 : int(x) + 2]
    colours = {"green": LIGHT.safe, "blue": LIGHT.solution}
    colours = {"red": LIGHT.rejected, "grey": LIGHT.muted} if node.rejected else colours
    return next((name for name, colour in colours.items() if near(around, colour, 30).any()), None)


def test_the_tree_agrees_with_the_trace():
    tree, film = filmed("tree", 4)
    solved, rejected = set(), set()
    for number, (step, pixels) in enumerate(film, 1):
        live = {step.queens[:depth] for depth in range(1, 5)}
        solved |= live if step.kind == "solution" else set()
        failing = [step.square] if step.kind == "reject" else []
        if oracle.is_dead_end(4, step):
            failing = [(step.square[0], col) for col in range(4)]
        failing = {(*step.queens, square) for square in failing}
        rejected |= failing
        expected = dict.fromkeys(rejected, "grey") | dict.fromkeys(failing, "red")
        expected |= dict.fromkeys(solved, "blue")
        expected |= dict.fromkeys(live - {()}, "blue" if step.kind == "solution" else "green")
        drawing = tree.zoom_at(number).drawing
        seen = {path_of(node): node_colour(drawing, pixels, node) for node in drawing.layout.x}
        assert {path: colour for path, colour in seen.items() if colour} == expected
    assert len(seen) == 60


def test_the_tree_of_a_clip_that_starts_mid_search_has_the_standing_queens():
    options = {"start": "step:400", "until": "step:430", "panels": "tree", "size": "720p"}
    qr.render(qr.search(8), "a.gif", speed=2, **options)
    tree, steps = panel_of("tree", qr.search(8), **options), oracle.steps(8)
    for number, (pixels, _) in zip(range(400, 431), gif_frames("a.gif"), strict=True):
        drawing = tree.zoom_at(number).drawing
        green = [node for node in drawing.layout.x if node_colour(drawing, pixels, node) == "green"]
        assert tuple(node.square for node in green) == steps[number - 1].queens


@pytest.mark.parametrize("size", ["720p", "1080p"])
@pytest.mark.parametrize(("n", "at"), [(4, "backtrack:2"), (4, "end"), (8, "step:40")])
def test_crosses_do_not_merge(n, at, size):
    style = LECTURE | {"size": size, "until": at}
    pixels = pixels_of(qr.still(qr.search(n), at=at, **style))
    drawing = panel_of("tree", qr.search(n), DECK, **style).zoom_at(10**6).drawing
    pairs = [pair for level in drawing.layout.levels for pair in pairwise(level)]
    pairs = [pair for pair in pairs if all(node.rejected for node in pair)]
    assert len(pairs) >= 7
    for one, other in pairs:
        (left, y), (right, _) = drawing.point(one), drawing.point(other)
        between = pixels[int(y) : int(y) + drawing.layout.detail.cross // 2, int(left) : int(right)]
        assert near(between, LIGHT.card, 12).all(axis=0).any()


SEARCHES = [
    (1, {}, {}),
    (3, {}, {"lang": "zh"}),
    (4, {}, {"notation": "one"}),
    (4, {"given": "b4,d3,a2,c1"}, {}),
    (4, {}, {"start": "end"}),
    (5, {}, {"notation": "zero", "size": "720p"}),
    (6, {"method": "forward-checking"}, {"lang": "cs"}),
    (7, {"method": "fewest-first", "given": "b4"}, {"size": "1080x1920"}),
    (8, {}, {"until": "solution:1"}),
    (8, {}, {"start": "step:9000", "until": "step:9100", "size": "640x360"}),
    (8, {}, {}),
    (26, {}, {"until": "step:3000"}),
    (26, {"method": "fewest-first"}, {"until": "solution:1", "size": "720p"}),
]


@pytest.mark.parametrize(("n", "search", "style"), SEARCHES, ids=str)
def test_nodes_and_text_keep_apart_and_inside_the_card_at_every_zoom(n, search, style):
    tree = panel_of("tree", qr.search(n, **search), DECK, **LECTURE | style)
    for step in zoom_ends(tree.clip):
        drawing, legend, counts = tree.zoom_at(step)
        area, nodes = drawing.layout.area, []
        legend = [tile.box for tile in legend]
        assert all(inside(box, tree.box) for box in [area, *legend, *counts.values()])
        assert not overlapping([area, *legend, *counts.values()])
        for stroke in (stroke for time, _, stroke in drawing._history() if time <= step):
            assert inside(stroke.box, area, slack=isinstance(stroke, Wedge)), stroke
        for node in drawing.layout.x:
            side = drawing._cross(node).side if node.rejected else drawing._disc(node)
            x, y = drawing.point(node)
            nodes.append(Box(x - side / 2, y - side / 2, side, side))
        assert not overlapping(nodes), step


@pytest.mark.parametrize("notation", ["chess", "one"])
@pytest.mark.parametrize(("n", "until"), [(4, "end"), (5, "end"), (8, "attempt:120")])
def test_a_small_tree_has_labels_and_fills_its_card(n, until, notation):
    tree = panel_of("tree", qr.search(n), DECK, until=until, notation=notation, **LECTURE)
    for step in zoom_ends(tree.clip):
        layout = tree.zoom_at(step).drawing.layout
        assert layout.detail.label
        assert not layout.detail.folds
        assert layout.y(len(layout.levels)) - layout.area.y > 0.7 * layout.area.height


def test_the_tree_zooms_out_in_a_few_stages():
    ends = zoom_ends(clip_for(qr.search(8)))
    assert 4 <= len(ends) <= 9
    assert all(later > 1.5 * earlier for earlier, later in pairwise(ends))
    assert (ends[0] <= 20, 982 in ends, ends[-1]) == (True, True, 17_868)


def test_the_crowded_levels_of_the_lecture_tree_stay_under_their_parents():
    tree = panel_of("tree", qr.search(8), DECK, until="solution:1", **LECTURE)
    layout = tree.zoom_at(982).drawing.layout
    leans = [abs(x - layout.x[node.parent]) for node, x in layout.x.items() if node.depth > 3]
    assert max(leans) < layout.level_height


def test_the_whole_tree_of_eight_ends_on_the_placements_at_each_depth():
    style = {"panels": "tree", "size": "1080p"}
    qr.render(qr.search(8), "a.gif", duration=1, **style)
    *_, (pixels, _) = gif_frames("a.gif")
    boxes, counts = panel_of("tree", qr.search(8), **style).zoom_at(17_868).counts, []
    for _, box in sorted(boxes.items()):
        ink = pixels[box.y : box.bottom, box.x : box.right].max(axis=2) < 130
        counts += read_numbers(ink[np.flatnonzero(ink.any(axis=1))])
    assert counts == [8, 42, 140, 344, 568, 550, 312, 92]


def test_a_large_tree_is_thinned_to_a_tree_that_reaches_every_depth():
    clip = clip_for(qr.search(9))
    nodes = build_tree(clip, clip.final.step).nodes
    assert 200 < len(nodes) <= 2_400
    assert {node.parent for node in nodes} <= {None, *nodes}
    assert {node.depth for node in nodes} == set(range(1, 10))
