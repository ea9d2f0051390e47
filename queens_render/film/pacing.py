"""Pacing: which steps get a frame or a page, and how long each stays."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, pairwise
from math import ceil
from typing import Generic, NamedTuple

from queens_render.errors import InputError, Message
from queens_render.film.profile import Timed
from queens_render.film.scene import Shot, Subject


def spread(items: Sequence[int], count: int) -> list[int]:
    """Picks at most `count` of the items, evenly spaced, from the first on."""
    count = max(0, min(count, len(items)))
    return [items[index * len(items) // count] for index in range(count)]


def shares(total: int, weights: Sequence[float]) -> list[int]:
    """Splits `total` into whole numbers that are in proportion to the weights."""
    whole = sum(weights)
    running = 0.0
    edges = [0]
    for weight in weights[:-1]:
        running += weight
        edges.append(round(total * running / whole))
    return [high - low for low, high in zip(edges, [*edges[1:], total], strict=True)]


QUICKEST_STEP = 1 / 6  # seconds: any faster, and what comes and goes flashes over 3 times a second


class StepRange(NamedTuple):
    first: int
    last: int
    landmarks: Sequence[int]  # the pictures that deserve a pause, such as solutions

    @property
    def pictures(self) -> int:
        return self.last - self.first + 1

    def seconds(self, speed: float, hold: float) -> float:
        """About how long it lasts at so many pictures a second, with a pause at each landmark."""
        return self.pictures / speed + hold * len(self.landmarks)


class SampledStep(NamedTuple):
    """One picture of a course, and how much of it the viewer has time for."""

    picture: int
    is_fast: bool = False  # in fast-forward
    is_rushed: bool = False  # too brief to show its own event
    is_fleeting: bool = False  # too brief for anything that would flash


DEFAULT_SECONDS = 60
_RUSHED_FRAMES = 12  # a second: more would only be noise

# A director, which is given the film's ticks and whether it must use them all.
Planner = Callable[[Timed, int, bool], list[Shot[Subject]]]


def fit_duration(
    tell: Planner[Subject], profile: Timed, duration: float | None, hold: float | None, held: int
) -> list[Shot[Subject]]:
    """Runs a director for the time asked for, in which `held` pictures each get `hold`.

    A budget thins the film, and never changes its length.
    """
    total = profile.ticks(duration or DEFAULT_SECONDS)
    if total < 3 * profile.shortest:
        raise InputError(
            Message(
                "{option.duration:{duration:g}} is under three frames long. "
                "Raise {option.duration} or {option.fps}.",
                duration=duration,
            )
        )
    if hold and held * hold * profile.rate > 0.8 * total:
        raise InputError(
            Message(
                "{option.hold:{hold:g}} leaves no time for the search in {seconds:g} s. "
                "Lower {option.hold}, or raise {option.duration}.",
                hold=hold,
                seconds=float(total / profile.rate),
            )
        )
    shots = tell(replace(profile, budget=None), total, duration is not None)
    if profile.budget and len(shots) > profile.budget:
        return tell(profile, sum(shot.ticks for shot in shots), True)
    return shots


def most_frames(profile: Timed, total: int) -> int:
    """How many shots a director may use. It leaves room for those that `split_if_long` adds."""
    return (
        min(profile.usual_frames, profile.budget or profile.usual_frames) - total // profile.longest
    )


def frame_counts(steps: Sequence[int], stays: Sequence[int], profile: Timed) -> list[int]:
    """How many frames each stretch of steps gets: one, and more as time and the medium allow."""
    frame = max(profile.shortest, float(profile.rate) / _RUSHED_FRAMES)
    more = [max(min(n, int(ticks / frame)) - 1, 0) for n, ticks in zip(steps, stays, strict=True)]
    spare = max(most_frames(profile, sum(stays)) - len(stays), 0)
    if sum(more) > spare:
        more = list(map(min, more, shares(spare, more)))
    return [1 + extra for extra in more]


def split_if_long(shot: Shot[Subject], profile: Timed) -> list[Shot[Subject]]:
    """Repeats a shot that stays longer than one frame of the medium can."""
    parts = shares(shot.ticks, [1] * ceil(shot.ticks / profile.longest))
    return [shot._replace(ticks=part) for part in parts]


def paged(
    step_range: StepRange, most: int | None, subject_of: Callable[[SampledStep], Subject]
) -> list[Shot[Subject]]:
    pictures = _thinned(step_range, most or step_range.pictures)
    return [Shot(subject_of(SampledStep(picture))) for picture in pictures]


def _thinned(step_range: StepRange, most: int) -> Sequence[int]:
    """Picks at most so many pictures: landmarks first, then the ends, then evenly spaced ones."""
    if step_range.pictures <= most:
        return range(step_range.first, step_range.last + 1)
    kept = set(spread(step_range.landmarks, most))
    ends = (step_range.first, step_range.last)
    for picture in (*ends, *_between(step_range, most - len(kept.union(ends)))):
        if len(kept) < most:
            kept.add(picture)
    return sorted(kept)


def _between(step_range: StepRange, count: int) -> list[int]:
    """Picks evenly among the pictures that are neither ends nor landmarks."""
    if count <= 0:
        return []
    ends = sorted({step_range.first, *step_range.landmarks, step_range.last})
    ranks = spread(range(step_range.pictures - len(ends)), count)[::-1]
    chosen = []
    passed = 0
    for low, high in pairwise(ends):
        gap = high - low - 1
        while ranks and ranks[-1] < passed + gap:
            chosen.append(low + 1 + ranks.pop() - passed)
        passed += gap
    return chosen


READABLE_SPEED = 2  # steps a second
DEFAULT_HOLD = 1.5  # seconds
_MOST_HELD = 100_000  # landmarks
_SAMPLE = 2_000  # of more landmarks than that, only so many are paused on
_FINE = 1 << 16  # time is counted in this many parts of a tick, and rounded once
_FLASH_PERIOD = 0.36  # seconds: fast-forward turns blue under three times a second (WCAG 2.3.1)


def steady(
    step_range: StepRange,
    profile: Timed,
    speed: float,
    hold: float | None,
    subject_of: Callable[[SampledStep], Subject],
) -> "Steady[Subject]":
    """Returns the shots of a course at `speed` steps a second, within any budget of frames.

    The film pauses for `hold` seconds on its ends and its landmarks.
    """
    step = profile.rate * _FINE / Fraction(str(speed))
    pause = round((DEFAULT_HOLD if hold is None else hold) * profile.rate * _FINE)
    most = _SAMPLE if len(step_range.landmarks) > _MOST_HELD else _MOST_HELD
    found = spread(step_range.landmarks, most)
    held = sorted({step_range.first, *found, step_range.last})
    shots = Steady(
        step_range, profile, subject_of, step.as_integer_ratio(), pause, held, found, found
    )
    return shots.thinned(profile.budget) if profile.budget else shots


def _tick(time: int) -> int:
    """Rounds a time in fine parts to the nearest tick."""
    return (time + _FINE // 2) // _FINE


@dataclass(frozen=True)
class Steady(Generic[Subject]):
    """The shots of a film at a steady speed, which are worked out as they are iterated.

    The ends and the landmarks get a shot, and there is one more in each `slot` of time. `step`,
    `hold` and `slot` are counted in fine parts of a tick.
    """

    step_range: StepRange
    profile: Timed
    subject_of: Callable[[SampledStep], Subject]
    step: tuple[int, int]  # its length, as a ratio
    hold: int
    held: Sequence[int]  # the pictures that are paused on
    found: Sequence[int]  # the landmarks
    landmarks: Sequence[int]  # those that are to be shown
    slot: int = 0

    @property
    def ticks(self) -> int:
        return _tick(self._begins(self.step_range.last + 1))

    @property
    def _frame(self) -> int:
        """The length of the medium's shortest frame, in fine parts of a tick."""
        return self.profile.shortest * _FINE

    def _begins(self, picture: int) -> int:
        """Returns the time at which a picture begins, in fine parts of a tick."""
        numerator, denominator = self.step
        held = self.held
        first = held[0]
        time = (picture - first) * numerator // denominator + self.hold * bisect_left(held, picture)
        padding = self._frame - numerator // denominator - self.hold  # each end needs a frame
        if padding > 0 and picture > first:
            time += padding
            if picture > held[-1] > first:
                time += padding
        return time

    def __iter__(self) -> Iterator[Shot[Subject]]:
        for pin, next_pin in pairwise([*self._pins(), self.step_range.last + 1]):
            yield from self._between(pin, next_pin)

    def _between(self, pin: int, next_pin: int) -> Iterator[Shot[Subject]]:
        """Yields the shots from one pinned picture up to the next, skipping any without a frame."""
        begins = self._begins
        shortest = self.profile.shortest
        longest = self.profile.longest
        slot = max(self.slot, 1)
        readable = float(self.profile.rate / READABLE_SPEED)
        latest = _tick(begins(next_pin)) - shortest
        picture = pin
        begin = begins(pin)
        fleeting = int(QUICKEST_STEP * self.profile.rate)
        while picture < next_pin:
            following = picture + 1
            end = begins(picture + 1)
            fast = self._is_fast(picture, end - begin)
            due = max((begin // slot + 1) * slot, (_tick(begin) + shortest) * _FINE - _FINE // 2)
            if end < due:
                following += bisect_left(range(following, next_pin), due, key=begins)
                end = begins(following)
            if following < next_pin and _tick(end) > latest:
                following = next_pin
                end = begins(next_pin)
            ticks = _tick(end) - _tick(begin)
            is_rushed = fast and picture != pin and ticks < readable
            for parts in range(-(-ticks // longest), 0, -1):  # one, unless the stay is very long
                part = ticks // parts
                yield Shot(
                    self.subject_of(SampledStep(picture, fast, is_rushed, part < fleeting)), part
                )
                ticks -= part
            picture = following
            begin = end

    def _is_fast(self, picture: int, length: int) -> bool:
        """Says whether a picture that lasts for `length` is part of a fast-forward."""
        if picture in (self.held[0], self.held[-1]):
            return False
        # A budget that keeps most steps leaves them as readable as they were.
        too_quick = max(self.slot // 2, self._frame)
        if length < too_quick:
            return True
        # A brief stay on a landmark does not interrupt the fast-forward around it.
        if self._is_landmark(picture) and length < self.profile.rate * _FINE:
            return self._length(picture - 1) < too_quick
        return False

    def _is_landmark(self, picture: int) -> bool:
        index = bisect_left(self.found, picture)
        return index < len(self.found) and self.found[index] == picture

    def _length(self, picture: int) -> int:
        return self._begins(picture + 1) - self._begins(picture)

    def _pins(self) -> Iterator[int]:
        """Yields the pictures that get a frame whatever else is left out."""
        step_range = self.step_range
        begins = self._begins
        frame = self._frame
        yield step_range.first
        previous = 0
        end = begins(step_range.last)
        ends_blue = self._is_landmark(step_range.last)
        blue = self._is_landmark(step_range.first)
        flash = max(frame, round(_FLASH_PERIOD * self.profile.rate * _FINE))
        for step in self.landmarks:
            gap = flash if self._is_fast(step, self._length(step)) else frame
            time = begins(step)
            after_previous = time - previous >= (gap if blue else frame)
            if after_previous and end - time >= (gap if ends_blue else frame):
                yield step
                previous = time
                blue = True
        if step_range.last > step_range.first:
            yield step_range.last

    def _count(self, most: int) -> int:
        """Returns the number of frames, or `most` + 1 if there are more."""
        return sum(1 for _ in islice(self, most + 1))

    def thinned(self, most: int) -> "Steady[Subject]":
        """Returns a film of the same length in at most `most` frames, if that can be had."""
        if self._count(most) <= most:
            return self
        whole = self.ticks * _FINE + _FINE
        pins = list(self._pins())
        splits = self.ticks // self.profile.longest
        spare = most - len(pins) - splits
        if spare <= 0:
            return replace(self, landmarks=spread(pins[1:-1], most - 2 - splits), slot=whole)
        too_fine = max(self.slot, self._frame)
        fits = whole // spare + 1
        while fits - too_fine > fits // 100 + 1:
            middle = int((too_fine * fits) ** 0.5) + 1
            if replace(self, slot=middle)._count(most) <= most:
                fits = middle
            else:
                too_fine = middle
        return replace(self, slot=fits)
