import pytest

import queens_render as qr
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
