import random
from dataclasses import replace

import numpy as np
import pytest

import queens_render as qr
from queens_render.film.movie import Movie
from queens_render.film.scene import Shot
from queens_render.scenes.search.view import SearchView
from tests.building import GIF, SIX_PANELS, scene_for, step_shot


def check_incremental_equals_fresh(trace, **options):
    clip, story = scene_for(trace, **options)
    rng, pictures = random.Random(trace.n), range(clip.first, clip.last + 1)
    chosen = {*rng.sample(pictures, min(1, len(pictures))), *clip.solutions[:1], clip.last}
    chosen |= {min(picture + 1, clip.last) for picture in chosen}
    shots = [step_shot(clip, picture) for picture in chosen]
    shots += [story.shots[0], *rng.sample(story.shots, 2), story.shots[-1]]
    shots += [Shot(SearchView(clip.steps[0]), fraction=0.5)]
    shots.sort(key=lambda shot: shot.subject.step)

    def pictures_of(shots):
        return Movie([replace(story, shots=shots)], GIF).pictures()

    for shot, (canvas, _) in zip(shots, pictures_of(shots), strict=True):
        ((fresh, _),) = pictures_of([shot])
        assert np.array_equal(canvas, fresh), shot


@pytest.mark.parametrize(
    ("n", "options"),
    [
        (1, {"size": "400x400", "panels": "counters,caption"}),
        (8, {"size": "333x471", "panels": "counters", "show_attacks": True}),
        (4, {"size": "720p", "panels": SIX_PANELS, "theme": "print"}),
        (5, {"size": "720p", "panels": "caption,code,stack", "code": "java"}),
        (5, {"size": "640x360", "skip_column_conflicts": True, "lang": "cs"}),
        (6, {"size": "720p", "panels": SIX_PANELS, "start": "step:700", "notation": "one"}),
        (9, {"size": "640x360", "panels": "tree,solutions", "until": "solution:2"}),
    ],
)
def test_incremental_equals_fresh_under_random_skips(n, options):
    check_incremental_equals_fresh(qr.search(n), **options)
