from weakref import WeakSet

import pytest

import queens_render as qr
from queens_render.draw.marks import Fill, Tile
from queens_render.draw.painter import Painter
from queens_render.draw.sprites import Box
from tests.building import SIX_PANELS
from tests.scenes.search.checks import check_incremental_equals_fresh


@pytest.mark.parametrize(
    ("n", "options"),
    [
        (1, {"size": "400x400", "panels": "counters,caption"}),
        (8, {"size": "333x471", "panels": "counters", "show_attacks": True}),
        (4, {"size": "720p", "panels": SIX_PANELS, "theme": "print"}),
        (5, {"size": "720p", "panels": "caption,code,stack", "code": "java"}),
        (5, {"size": "720p", "skip_column_conflicts": True, "lang": "cs"}),
        (7, {"size": "720p", "panels": SIX_PANELS, "start": "step:1500", "notation": "one"}),
        (10, {"size": "720p", "panels": "tree,solutions", "until": "solution:3"}),
    ],
)
def test_incremental_equals_fresh_under_random_skips(n, options):
    check_incremental_equals_fresh(qr.search(n), **options)


def test_equal_tiles_on_one_colour_share_a_sprite_and_only_changes_are_patched():
    painter = Painter((40, 10), (255, 255, 255), [])
    red = (Fill(Box(2, 2, 4, 4), (255, 0, 0)),)
    left, right = Tile(Box(0, 0, 10, 10), red), Tile(Box(20, 0, 10, 10), red)
    painter.patches([left])
    assert painter.patches([left._replace(marks=(Fill(*red[0]),))]) == []
    cleared, drawn = painter.patches([right])
    assert (cleared.box, drawn.box) == (left.box, right.box)
    assert cleared.before is drawn.after
    assert cleared.after is drawn.before


def test_the_cache_of_sprites_is_bounded_in_bytes():
    box = Box(0, 0, 1000, 1000)
    painter = Painter(box.size, (0, 0, 0), [])
    alive = WeakSet()
    for level in range(40):
        alive |= {
            patch.after for patch in painter.patches([Tile(box, (Fill(box, (level, 0, 0)),))])
        }
    assert 2 <= len(alive) <= 4
