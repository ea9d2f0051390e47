import random

import numpy as np
import pytest

import queens_render as qr
from queens_render.export.scenery import SCREEN, build_scenery
from queens_render.frames import Frame, Reel
from queens_render.options import parse_options
from queens_render.timeline.clip import survey
from queens_render.timeline.shots import Beat, shots


def scenery_of(trace, medium="film", **options):
    parsed = parse_options(options)
    clip = survey(trace, parsed.span)
    return clip, build_scenery(clip, parsed.look, SCREEN, medium)


def check_incremental_equals_fresh(trace, **options):
    clip, scenery = scenery_of(trace, **options)
    rng, pictures = random.Random(trace.n), range(clip.first, clip.last + 1)
    chosen = {*rng.sample(pictures, min(6, len(pictures))), *clip.solutions[:2], clip.last}
    chosen |= {min(picture + 1, clip.last) for picture in chosen}
    beats = [Beat(picture, 1, fast := rng.random() < 0.2, not fast) for picture in sorted(chosen)]
    taken, running = list(shots(clip, beats)), scenery.compositor()
    reel = Reel((Frame(running.patches(shot), 1) for shot in taken), scenery.size, len(taken))
    for shot, (canvas, _) in zip(taken, reel.pictures(), strict=True):
        assert np.array_equal(canvas, scenery.compositor().picture(shot)), shot


EVERY_PANEL = "counters,caption,tree,code,arrays,solutions"


@pytest.mark.parametrize(
    ("n", "options"),
    [
        (1, {"size": "400x400", "panels": "counters,caption"}),
        (8, {"size": "333x471", "panels": "counters", "show_attacks": True}),
        (4, {"size": "720p", "panels": EVERY_PANEL, "theme": "print"}),
        (5, {"size": "720p", "skip_column_conflicts": True, "lang": "cs"}),
        (7, {"size": "720p", "panels": EVERY_PANEL, "start": "step:1500", "notation": "one"}),
        (10, {"size": "720p", "panels": "tree,solutions", "until": "solution:8"}),
    ],
)
def test_incremental_equals_fresh_under_random_skips(n, options):
    check_incremental_equals_fresh(qr.search(n), **options)
