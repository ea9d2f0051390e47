"""The scene of a race, as a film or a deck, and its story.

A race runs in rounds, in each of which every search makes one move. A "length" is in ticks.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from queens_render.draw.panels import Caption
from queens_render.draw.style import Style
from queens_render.film.pacing import (
    GLIMPSE,
    Pace,
    TimeLimit,
    allocate,
    apportion,
    fit_duration,
    frame_counts,
    page_shots,
    pick_evenly,
    steady_shots,
)
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import OPENING, Pause, Scene, Shot
from queens_render.scenes.race import captions
from queens_render.scenes.race.lanes import (
    Focus,
    Race,
    RaceShot,
    RaceView,
    race_view,
)
from queens_render.scenes.race.stage import RaceStage
from queens_render.scenes.search.captions import shows_goal
from queens_render.scenes.search.passages import first_of_each_kind, key_step_ticks
from queens_render.words import Words

_FAST_FORWARD_SPEED = 6  # rounds of the race a second
_FAST_FORWARD_SECONDS = 24  # in all, unless the user gives a duration
_OPENING_SECONDS = 2.0
_DIVERGENCE_SECONDS = 4.0
_FINISH_SECONDS = 2.0
_FINALE_SECONDS = 4.0


def race_scene(race: Race, style: Style, profile: OutputProfile, pace: Pace) -> Scene[RaceView]:
    """A race as a film, or else with a page for each of its rounds."""
    stage = RaceStage(race, style, profile.defaults.sets_text)
    if not isinstance(profile, Timed):
        return Scene(page_shots(race.step_range, profile.budget, race_view), stage)
    if pace.speed:
        shots = steady_shots(race.step_range, profile, pace.speed, pace.hold, race_view)
        return _RaceFilm(shots, stage)
    return _RaceFilm(_story(race, profile, style.words, pace.duration, pace.hold), stage)


class _RaceFilm(Scene[RaceView]):
    """A race pauses for narration only on its empty boards and at its end."""

    runs_by_itself = True

    def pause_at(self, shots: Sequence[RaceShot], place: int) -> Pause[RaceView]:
        if place == OPENING:
            return Pause([], shots[0]._replace(subject=RaceView(0)), shots[1:])
        return super().pause_at(shots, place)


class _StorySegment(NamedTuple):
    """A part of the story under one caption: a stop on one round, or a fast-forward over many."""

    view: RaceView
    caption: Caption
    least: float  # seconds
    drop_rank: int = 0  # a short film drops the highest first, and never 0
    run: range = range(0)  # the rounds of a fast-forward
    shares_caption: bool = False  # its neighbour has the time to read it


def _story(
    race: Race, profile: Timed, words: Words, duration: float | None, hold: float | None
) -> list[RaceShot]:
    """Return the shots of the fullest plan that fits the duration."""

    def minimum(segment: _StorySegment) -> int:
        reading = 0 if segment.shares_caption else words.reading_seconds(segment.caption.text)
        seconds = max(segment.least, reading)
        if hold and not (segment.drop_rank or segment.run):  # the opening and the result
            seconds += hold
        return ceil(seconds * profile.rate)

    def fits(segments: Sequence[_StorySegment], limit: TimeLimit) -> bool:
        """Whether the captions can be read, and the stops leave enough time for the motion."""
        still = sum(minimum(segment) for segment in segments if not segment.run)
        moving = limit.moving_ticks(sum(len(segment.run) for segment in segments))
        return limit.fits(list(map(minimum, segments))) and still + moving <= limit.ticks

    def direct(limit: TimeLimit) -> list[RaceShot]:
        for segments in _plans(race, words):
            if fits(segments, limit) and limit.has_frames_for(len(segments)):
                break
        minimums = list(map(minimum, segments))
        steps = [len(segment.run) for segment in segments]
        running = profile.ticks(min(sum(steps) / _FAST_FORWARD_SPEED, _FAST_FORWARD_SECONDS))
        total = limit.length(sum(minimums) + running)
        if sum(minimums) > total:
            lengths = apportion(total, [1, 1])
        else:
            lengths = allocate(minimums, [count**0.7 + 0.1 for count in steps], total)
        events = _first_events(race) if limit.has_frames_for(len(segments) + 2) else []
        counts = frame_counts(steps, lengths, limit.profile, reserved=len(events))
        timed = zip(segments, lengths, counts, strict=True)
        return [shot for each in timed for shot in _segment_shots(*each, events, profile)]

    return fit_duration(direct, profile, duration, hold, held=2)


def _plans(race: Race, words: Words) -> Iterator[list[_StorySegment]]:
    """Yield ever shorter ways to show a race. The fast-forward is the last thing to go."""
    stops = _stops(race, words)
    yield _with_fast_forwards(race, stops, words)
    while len(stops) > 2:
        stops.remove(max(reversed(stops), key=lambda stop: stop.drop_rank))
        yield _with_fast_forwards(race, stops, words)
    opening, *middle, result = _with_fast_forwards(race, stops, words)
    if middle:  # a short film: shorten its first and last shots, then drop their captions
        [run] = middle
        glimpse = opening._replace(least=GLIMPSE, shares_caption=True)
        for brief in (False, True):
            goal = captions.opening(race, words, brief)
            start = [
                glimpse._replace(caption=goal),
                run._replace(caption=goal._replace(sign="fast")),
            ]
            yield [*start, result._replace(least=0)]
        yield [*start, result._replace(caption=goal, least=2 * GLIMPSE, shares_caption=True)]
    yield stops


def _stops(race: Race, words: Words) -> list[_StorySegment]:
    """Return the rounds that have a caption of their own, from the opening to the result."""
    stops = []
    for index, divergence in enumerate(race.divergences):
        view, caption = captions.explain_divergence(race, divergence, words)
        stops.append(_StorySegment(view, caption, _DIVERGENCE_SECONDS, drop_rank=1 + 5 * index))
    for round_ in race.finishes[:-1]:
        caption = captions.finish(race, round_, words)
        stops.append(_StorySegment(RaceView(round_), caption, _FINISH_SECONDS, drop_rank=20))
    stops.sort(key=lambda stop: stop.view.round)
    # Beside a local search's first board, a solved one would look like a winner.
    has_goal = not race.local_lanes and shows_goal(race.lanes[0].clip)
    first = RaceView(0, "goal" if has_goal else "step")
    opening = _StorySegment(first, captions.opening(race, words), _OPENING_SECONDS)
    result = _StorySegment(RaceView(race.last), captions.result(race, words), _FINALE_SECONDS)
    return [opening, *stops, result]


def _with_fast_forwards(
    race: Race, stops: Sequence[_StorySegment], words: Words
) -> list[_StorySegment]:
    """Return the stops, with a fast-forward over the rounds between each two."""
    segments = [stops[0]]
    for before, stop in pairwise(stops):
        if run := range(before.view.round + 1, stop.view.round):
            caption = Caption(captions.running_sentence(race, run[0], words), "fast")
            segments.append(_StorySegment(RaceView(0, is_fast=True), caption, least=1, run=run))
        segments.append(stop)
    return segments


def _first_events(race: Race) -> list[RaceView]:
    """Return views of the first failed attempt and the first backtrack, which rounds pass over."""
    views: list[RaceView] = []
    for index, lane in enumerate(race.lanes):
        if lane not in race.local_lanes and not views:
            firsts = first_of_each_kind(lane.clip)
            for step in sorted(firsts[kind] for kind in firsts.keys() - {"place"}):
                round_ = lane.clip.at(step).placements
                views.append(RaceView(round_, is_fast=True, focus=Focus(index, step)))
    return views


def _segment_shots(
    segment: _StorySegment, length: int, frames: int, events: Sequence[RaceView], profile: Timed
) -> Iterator[RaceShot]:
    """Share a segment's length evenly among so many frames, after any events that fall in it."""
    seen = 2 * key_step_ticks(profile)
    events = [view for view in events if view.round in segment.run][: length // (3 * seen)]
    length -= seen * len(events)
    rounds = pick_evenly(segment.run, min(frames, length // profile.shortest)) or [
        segment.view.round
    ]
    is_quick = segment.run and length / len(segment.run) < profile.rate / 3
    view = segment.view._replace(show="queens_only") if is_quick else segment.view
    shots = [
        Shot(view._replace(round=round_), part, segment.caption)
        for round_, part in zip(rounds, apportion(length, [1] * len(rounds)), strict=True)
    ]
    shots += [Shot(event, seen, segment.caption) for event in events]
    yield from sorted(shots, key=lambda shot: shot.subject.round)
