"""The way in for tests that need a clip, or the geometry of a scene."""

from dataclasses import replace
from fractions import Fraction

from queens_render.film.pacing import SampledStep
from queens_render.film.scene import Shot
from queens_render.formats import FILMS, PICTURES
from queens_render.options import parse_options
from queens_render.scenes.search.builder import SearchBuilder
from queens_render.scenes.search.captions import caption_of
from queens_render.scenes.search.view import SearchView, view_of
from queens_render.timeline.searches import Searches

GIF = FILMS[".gif"].profile
DECK = FILMS[".pdf"].profile
SINGLE = PICTURES[".png"].profile

SIX_PANELS = "counters,caption,tree,code,arrays,solutions"  # as many as fit at once


def video(fps):
    return replace(FILMS[".mp4"].profile, rate=Fraction(fps))


def search_for(trace, **options):
    return SearchBuilder(parse_options(options), Searches(trace))


def clip_for(trace, **options):
    return search_for(trace, **options).clip


def scene_for(trace, profile=GIF, shots=None, **options):
    search = search_for(trace, **options)
    if shots is None:
        return search.clip, search.scene(profile)
    return search.clip, search.scene_of_shots(shots, search.clip, profile)


def scene_of(clip, options, profile):
    """The scene of a clip that the test has made itself."""
    search = SearchBuilder(options, Searches(clip.timeline.trace))
    vars(search)["clip"] = clip
    return search.scene(profile)


def step_shot(clip, picture):
    return Shot(view_of(clip, SampledStep(picture)))


def panel_of(name, trace, profile=GIF, **options):
    """The panel, for its geometry alone."""
    stage = scene_for(trace, profile, [], **options)[1].stage
    return stage._panel(name, stage._style_and_layout[1].panels[name])


def caption_at(trace, at, **words):
    clip = clip_for(trace, until=at)
    return caption_of(clip, step_shot(clip, clip.last), parse_options(words).wording(trace.n)).text


def collection_slots(trace, profile=GIF, **options):
    """Where the solutions collect around the board."""
    stage = scene_for(trace, profile, [], **options)[1].stage
    panels = stage.panels(stage.arrangement(SearchView(0, collects=True)))
    return next(panel for panel in panels if hasattr(panel, "_gallery"))._gallery._slots
