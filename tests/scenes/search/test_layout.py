"""Panels fit the picture, keep apart and stay legible, or the request is refused."""

import re
from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import queens_render as qr
from queens_render.draw import text
from queens_render.draw.compositor import Compositor
from queens_render.draw.sprites import Box
from queens_render.options import PANELS, parse_options
from queens_render.scenes.search.layout import CARDS
from queens_render.scenes.search.story import story
from tests.building import DECK, GIF, SIX_PANELS, scene_for, step_shot

SHAPES = ["1920x1080", "1440x1080", "1080x1080", "1080x1920"]
TITLES = ["", "Osm dam: příliš žluťoučký kůň", "八皇后问题" * 12, "W" * 200]


def overlapping(boxes):
    left, top, right, bottom = np.array([box.corners for box in boxes]).reshape(-1, 4).T
    starts_before = (left[:, None] < right) & (top[:, None] < bottom)
    return np.triu(starts_before & starts_before.T, 1).any()


def inside(inner, outer, slack=0):
    grown = outer.inset(-slack, -slack)
    return all(a >= b for a, b in zip(inner[:2], grown[:2], strict=True)) and (
        inner.right <= grown.right and inner.bottom <= grown.bottom
    )


class TextWatch:
    """Notes the size of each word that is really painted, and checks that its ink is in its box."""

    def __init__(self, patch):
        self.sizes = {}
        write = text.Pen.write

        def watched(pen, image, line, box, size, *rest):
            paste = partial(self.painted, image, box, line)
            spy = SimpleNamespace(paste=paste, size=image.size, info=image.info)
            self.sizes[line] = min(self.sizes.get(line, size), pen.fit([line], box.width, size))
            write(pen, spy, line, box, size, *rest)

        patch.setattr(text.Pen, "write", watched)

    def painted(self, image, box, line, colour, corner, mask):
        if found := mask.getbbox():
            left, top, right, bottom = found
            ink = Box(corner[0] + left, corner[1] + top, right - left, bottom - top)
            assert inside(ink, Box(0, 0, *image.size), slack=1), line
            # A coordinate may be taller than its square, and a comma hangs under its digits.
            overhangs = re.fullmatch(r"\d\d?|,", line)
            assert inside(ink, box, slack=ink.height // 2 + 1 if overhangs else 2), line
        image.paste(colour, corner, mask)


def check_pictures(trace, **options):
    """Draws some shots. Returns the smallest text, after checking that nothing overlaps."""
    with pytest.MonkeyPatch.context() as patch:
        watch = TextWatch(patch)
        clip, scene = scene_for(trace, DECK, [], **options)
        chosen = {clip.first, clip.last, *clip.solutions[:1], *clip.steps[:3]}
        shots = [step_shot(clip, picture) for picture in chosen]
        story_shots = story(clip, GIF, parse_options(options).wording(clip.n), None, None)
        shots += [
            story_shots[0],
            max(story_shots, key=lambda shot: len(shot.caption.text)),
            story_shots[-1],
        ]
        shots += [shot for shot in story_shots if shot.subject.show == "dead_end"][:1]
        stage = scene.stage

        @cache
        def panels(arrangement):
            return Compositor(stage.style, stage.panels(arrangement))._panels

        for shot in sorted(shots, key=lambda shot: shot.subject.step):
            shown = panels(stage.arrangement(shot.subject))
            boxes = [box for panel in shown for box in panel.state(shot)]
            assert all(inside(box, Box(0, 0, *stage.size)) for box in boxes)
            assert not overlapping(boxes)
    layout = stage._style_and_layout[1]
    assert not overlapping([*layout.panels.values(), layout.footer])
    return min(watch.sizes.items(), key=lambda item: item[1])


@pytest.mark.parametrize(
    ("size", "lang", "cards"),
    [
        *((size, "cs", cards) for size in SHAPES for cards in ("code,arrays", "tree,solutions")),
        (SHAPES[0], "cs", "tree"),
        (SHAPES[2], "cs", ""),
        (SHAPES[3], "zh", "tree"),
        (SHAPES[1], "zh", "code,arrays"),
    ],
)  # Czech is the longest
def test_sensible_panels_fit_every_shape_with_text_of_24_px(size, lang, cards):
    style = {"size": size, "lang": lang, "panels": f"counters,caption,{cards}"}
    smallest = check_pictures(qr.search(5), **style)
    assert smallest[1] >= 24, smallest


@pytest.mark.parametrize(
    ("n", "until", "lang"),
    [
        (1, "end", "zh"),
        (8, "end", "cs"),
        (8, "solution:1", "en"),
        (10, "solution:2", "zh"),
        (26, "step:400", "cs"),
    ],
)
def test_every_panel_has_text_of_24_px_at_1080p(n, until, lang):
    for panels in [SIX_PANELS] if n <= 8 else ["counters,caption,tree,arrays", "code,solutions"]:
        style = {"panels": panels, "lang": lang, "notation": "one", "skip_column_conflicts": True}
        smallest = check_pictures(qr.search(n), until=until, title=TITLES[1], **style)
        assert smallest[1] >= 24, smallest


@cache
def picture(method, panels):
    image = qr.still(qr.search(4, method=method), size="720p", panels=panels, notation="one")
    return hash(image.tobytes())


@pytest.mark.parametrize("name", sorted({*PANELS, *CARDS}))
def test_every_panel_can_be_asked_for_and_shows(name):
    method = "min-conflicts" if name == "conflicts" else "backtracking"
    assert picture(method, name) != picture(method, "none")
    assert check_pictures(qr.search(4, method=method), panels=name)[1] >= 24


@settings(max_examples=6)
@given(
    st.integers(1, 26),
    st.tuples(st.integers(160, 1100), st.integers(160, 900)),
    st.lists(
        st.sampled_from([name for name in PANELS if name != "conflicts"]), unique=True, max_size=4
    ),
    st.sampled_from(["en", "cs", "zh"]),
    st.sampled_from(["chess", "zero"]),
    st.sampled_from(TITLES),
)
def test_any_style_fits_or_is_refused_with_a_cure_that_works(
    n, size, panels, lang, notation, title
):
    style = {"size": size, "panels": panels, "lang": lang, "notation": notation, "title": title}
    style["until"] = "end" if n < 5 else "backtrack:2"
    try:
        check_pictures(qr.search(n), **style)
    except qr.QueensError as error:
        cures = re.findall(r'(size|panels)="([\w,]+)"', str(error))
        assert cures
        for option, value in cures:
            check_pictures(qr.search(n), **style | {option: value})


def test_default_panels_give_way_with_a_warning(cli):
    assert "no room for" in cli("still a.png --size 160x160").stderr


def test_a_side_panel_widens_the_default_size():
    assert qr.still(qr.search(4), panels="tree").size == (1280, 720)
