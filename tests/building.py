"""The way in for tests that need a clip, or the geometry of a scene."""

from dataclasses import replace
from fractions import Fraction

from queens_render import search
from queens_render.film.pacing import SampledStep
from queens_render.film.scene import Shot
from queens_render.formats import FILMS, PICTURES
from queens_render.options import parse_options
from queens_render.scene_kinds import SCENES, clip_scene, read_shown_position
from queens_render.scenes.race.lanes import race_of
from queens_render.scenes.search.captions import caption_of
from queens_render.scenes.steps.view import view_of
from queens_render.searches import Searches
from queens_render.timeline import timeline_of
from queens_render.timeline.clip import clip_of

GIF = FILMS[".gif"].profile
DECK = FILMS[".pdf"].profile
SINGLE = PICTURES[".png"].profile

SIX_PANELS = "counters,caption,tree,code,arrays,solutions"  # as many as fit at once


def video(fps):
    return replace(FILMS[".mp4"].profile, rate=Fraction(fps))


def clip_for(trace, **options):
    options = parse_options(options)
    return clip_of(Searches(trace).named_timeline(options), options.start, options.end)


def scene_named(show, trace, profile, **options):
    return SCENES[show].scene(Searches(trace), parse_options(options), profile)


def position_scene(text, **options):
    options = parse_options(options)
    shown = read_shown_position(text, options, Searches())
    return SCENES["position"].scene(Searches(), options, SINGLE, shown)


def scene_for(trace, profile=GIF, shots=None, **options):
    if shots is None:
        scene = scene_named("search", trace, profile, **options)
        return scene.clip, scene
    clip = clip_for(trace, **options)
    scene = clip_scene(clip, parse_options(options), profile, [step_shot(clip, clip.first)])
    return clip, replace(scene, shots=shots)


def scene_of(clip, options, profile):
    """The scene of a clip that the test has made itself."""
    return clip_scene(clip, options, profile)


def step_shot(clip, picture):
    return Shot(view_of(clip, SampledStep(picture)))


def panel_of(name, trace, profile=GIF, **options):
    """The panel, for its geometry alone."""
    stage = scene_for(trace, profile, [], **options)[1].stage
    return stage._panel(name, stage.layout.panels[name])


def caption_at(trace, at, **words):
    clip = clip_for(trace, until=at)
    return caption_of(clip, step_shot(clip, clip.last), parse_options(words).wording(trace.n)).text


def race_scene_for(methods, n, profile, **options):
    options = parse_options(options)
    entrants = [(method, timeline_of(search(n, method=method))) for method in methods]
    race = race_of(entrants, options.until, None)
    return SCENES["race"].scene(Searches(), options, profile, race)
