"""A race, as a film or a deck."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from queens_render.draw.panels import Caption
from queens_render.errors import InputError, option_context
from queens_render.film.pacing import (
    fit_duration,
    frame_counts,
    most_frames,
    paged,
    shares,
    split_if_long,
    spread,
    steady,
)
from queens_render.film.profile import Paged, Timed
from queens_render.film.scene import OPENING, Halt, Scene, Shot
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.position import Position
from queens_render.scenes.builder import SceneBuilder
from queens_render.scenes.race import captions
from queens_render.scenes.race.lanes import (
    Entrants,
    Race,
    RaceShot,
    RaceView,
    check_field,
    entrants_of,
    race_of,
    race_view,
)
from queens_render.scenes.race.stage import RaceStage
from queens_render.timeline.clip import Clip
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words

_RUN_TICKS = 6  # a second
_RUN_SECONDS = 24  # in all, at most
_OPENING_SECONDS = 2.0
_DIVERGENCE_SECONDS = 4.0
_FINISH_SECONDS = 2.0
_FINALE_SECONDS = 4.0


class RaceSegment(NamedTuple):
    """The ticks under one caption."""

    tick: RaceView
    caption: Caption
    least: float  # seconds
    need: int  # the lowest is the last to be dropped
    run: range = range(0)  # its ticks, if it has several


def _stops(race: Race, words: Words) -> list[RaceSegment]:
    """The ticks that are told, from the opening to the result."""
    stops = [
        RaceSegment(
            *captions.explained(race, divergence, words), _DIVERGENCE_SECONDS, need=1 + 5 * index
        )
        for index, divergence in enumerate(race.partings)
    ]
    for tick in race.finishes[:-1]:
        stops.append(
            RaceSegment(
                RaceView(tick), captions.finish(race, tick, words), _FINISH_SECONDS, need=20
            )
        )
    stops.sort(key=lambda stop: stop.tick.number)
    # Beside a local search's first board, a solved one would look like a winner.
    start = RaceView(0) if race.climbers else RaceView(0, "goal")
    opening = RaceSegment(start, captions.opening(race, words), _OPENING_SECONDS, need=0)
    result = RaceSegment(RaceView(race.last), captions.result(race, words), _FINALE_SECONDS, need=0)
    return [opening, *stops, result]


def _with_runs(race: Race, stops: Sequence[RaceSegment], words: Words) -> list[RaceSegment]:
    """The stops, and a leg for the ticks between each two."""
    segments = [stops[0]]
    for before, stop in pairwise(stops):
        if run := range(before.tick.number + 1, stop.tick.number):
            caption = Caption(captions.under_way(race, run[0], words), "fast")
            segments.append(RaceSegment(RaceView(0, is_fast=True), caption, 1, need=0, run=run))
        segments.append(stop)
    return segments


def _tellings(race: Race, words: Words) -> Iterator[list[RaceSegment]]:
    """Ever shorter ways to tell a race. The running is the last to go."""
    stops = _stops(race, words)
    yield _with_runs(race, stops, words)
    while len(stops) > 2:
        stops.remove(max(reversed(stops), key=lambda stop: stop.need))
        yield _with_runs(race, stops, words)
    yield [segment._replace(least=0) for segment in _with_runs(race, stops, words)]
    yield stops


def story(
    race: Race, profile: Timed, words: Words, duration: float | None, hold: float | None
) -> list[RaceShot]:
    def least(segment: RaceSegment) -> int:
        seconds = max(segment.least, words.reading_seconds(segment.caption.text))
        if hold and segment.need == 0 and not segment.run:
            seconds += hold
        return ceil(seconds * profile.rate)

    def tell(profile: Timed, total: int, is_exact: bool) -> list[RaceShot]:
        most = most_frames(profile, total)
        for segments in _tellings(race, words):
            if sum(map(least, segments)) <= total and len(segments) <= most:
                break
        needed = sum(map(least, segments))
        lengths = [len(segment.run) for segment in segments]
        if not is_exact:
            total = min(total, needed + profile.ticks(min(sum(lengths) / _RUN_TICKS, _RUN_SECONDS)))
        if needed > total:
            stays = shares(total, [1, 1])
        else:
            spare = shares(total - needed, [length**0.7 + 0.1 for length in lengths])
            stays = [least(segment) + more for segment, more in zip(segments, spare, strict=True)]
        each = zip(segments, stays, frame_counts(lengths, stays, profile), strict=True)
        return [
            shot for segment, stay, count in each for shot in _shots(segment, stay, count, profile)
        ]

    return fit_duration(tell, profile, duration, hold, held=2)


def _shots(segment: RaceSegment, stay: int, count: int, profile: Timed) -> Iterator[RaceShot]:
    numbers = spread(segment.run, count) or [segment.tick.number]
    is_quick = segment.run and stay / len(segment.run) < profile.rate / 3
    tick = segment.tick._replace(show="rush") if is_quick else segment.tick
    for number, length in zip(numbers, shares(stay, [1] * len(numbers)), strict=True):
        yield from split_if_long(
            Shot(tick._replace(number=number), length, segment.caption), profile
        )


class RaceBuilder(SceneBuilder):
    """Python names who runs with the key `entrants`; otherwise the options do."""

    @cached_property
    def entrants(self) -> Entrants:
        entrants: Entrants | None = self.keys.get("entrants")
        if entrants is None:
            entrants = entrants_of(self.options, self.searches)
        check_field(entrants)
        return entrants

    @cached_property
    def race(self) -> Race:
        return race_of(self.entrants, self.options, self.searches, self.limit)

    @property
    def n(self) -> int:
        return self.entrants[0][1].n

    @cached_property
    def clip(self) -> Clip:
        """The first board's."""
        return self.race.lanes[0].clip

    @cached_property
    def timeline(self) -> Timeline:
        return self.clip.timeline

    def check(self) -> None:
        with option_context("traces" if self.options.traces else "methods"):
            _ = self.entrants
        with option_context("until"):
            _ = self.race

    def film(self, profile: Timed) -> Scene[RaceView]:
        options = self.options
        stage = RaceStage(self.race, options, profile.surface)
        shots: Iterable[RaceShot]
        if options.speed:
            shots = steady(self.race.step_range, profile, options.speed, options.hold, race_view)
        else:
            shots = story(self.race, profile, self.words, options.duration, options.hold)
        return Scene(shots, stage, halt=_halt)

    def deck(self, profile: Paged) -> Scene[RaceView]:
        stage = RaceStage(self.race, self.options, profile.surface)
        return Scene(paged(self.race.step_range, profile.budget, race_view), stage)

    def place_of(self, moment: Moment) -> tuple[int, Position]:
        if moment not in (START, END):
            raise InputError(f"A race cannot wait at {moment}. Write start or end.")
        return super().place_of(moment)

    def least_seconds(self) -> float:
        speed = self.options.speed
        return self.race.step_range.seconds(speed, self.options.hold or 0) if speed else 0


def _halt(shots: Sequence[RaceShot], place: int) -> Halt[RaceView]:
    """A race waits only on its empty boards and at its end."""
    if place == OPENING:
        return Halt([], shots[0]._replace(subject=RaceView(0)), shots[1:])
    return Halt(shots[:-1], shots[-1], [])
