"""Checks and readers that the tests of the search's pictures share."""

import random
from dataclasses import replace

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.sprites import Box
from queens_render.film.movie import Movie
from queens_render.film.pacing import Pace
from queens_render.film.scene import Shot
from queens_render.options import parse_options
from queens_render.scenes.search.story import story
from queens_render.scenes.steps.view import SearchView
from tests import oracle
from tests.building import DECK, GIF, panel_of, scene_for, step_shot
from tests.decoding import gif_frames
from tests.watching import TextWatch, inside, overlapping


def check_pictures(trace, **options):
    """Draws some shots. Returns the smallest text, after checking that nothing overlaps."""
    with pytest.MonkeyPatch.context() as patch:
        watch = TextWatch(patch)
        clip, scene = scene_for(trace, DECK, [], **options)
        chosen = {clip.first, clip.last, *clip.solutions[:1], *clip.steps[:3]}
        shots = [step_shot(clip, picture) for picture in chosen]
        story_shots = story(clip, GIF, parse_options(options).wording(clip.n), Pace())
        shots += [
            story_shots[0],
            max(story_shots, key=lambda shot: len(shot.caption.text)),
            story_shots[-1],
        ]
        shots += [shot for shot in story_shots if shot.subject.show == "dead_end"][:1]
        stage = scene.stage
        camera = scene.camera()
        for shot in sorted(shots, key=lambda shot: shot.subject.step):
            camera.patches(shot)
            boxes = [tile.box for tile in camera.tiles(shot) if tile.marks]
            assert all(inside(box, Box(0, 0, *stage.size)) for box in boxes)
            assert not overlapping(boxes)
    layout = stage.layout
    assert not overlapping([*layout.panels.values(), layout.footer])
    return min(watch.sizes.items(), key=lambda item: item[1])


def check_incremental_equals_fresh(trace, **options):
    clip, story = scene_for(trace, **options)
    rng, pictures = random.Random(trace.n), range(clip.first, clip.last + 1)
    chosen = {*rng.sample(pictures, min(3, len(pictures))), *clip.solutions[:1], clip.last}
    chosen |= {min(picture + 1, clip.last) for picture in chosen}
    shots = [step_shot(clip, picture) for picture in chosen]
    shots += [story.shots[0], *rng.sample(story.shots, 3), story.shots[-1]]
    shots += [Shot(SearchView(clip.steps[0]), fraction=0.5)]
    shots.sort(key=lambda shot: shot.subject.step)

    def pictures_of(shots):
        return (page.image for page in Movie([replace(story, shots=shots)], GIF).pages())

    for shot, canvas in zip(shots, pictures_of(shots), strict=True):
        [fresh] = pictures_of([shot])
        assert np.array_equal(canvas, fresh), shot


def filmed(name, n, **options):
    """The panel, and each step of the oracle with its decoded frame."""
    options = {"panels": name, "size": "960x540"} | options
    qr.render(qr.search(n), "a.gif", speed=10, hold=0, **options)
    _opening, *frames, _close = (pixels for pixels, _ in gif_frames("a.gif"))
    steps = oracle.steps(n, options.get("skip_column_conflicts", False))
    return panel_of(name, qr.search(n), speed=10, **options), zip(steps, frames, strict=True)
