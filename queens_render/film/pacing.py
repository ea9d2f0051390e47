"""Pacing: which steps get a frame or a page, and how long each is on screen.

There are three ways to pace a scene:

- `direct`, in director.py, fits a story to a duration.
- `steady_shots` shows the steps at a fixed speed.
- `page_shots` gives each step a page.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, pairwise
from math import ceil
from typing import Generic, NamedTuple

from queens_render.film.profile import Timed
from queens_render.film.scene import Shot, Subject

QUICKEST_STEP = 1 / 6  # seconds: any faster, and what comes and goes flashes over 3 times a second
_FLASH_PERIOD = 0.36  # seconds: fast-forward turns blue under three times a second (WCAG 2.3.1)
_READABLE_SPEED = 2  # steps a second
_DEFAULT_HOLD = 1.5  # seconds
_MOST_KEY_STEPS = 100_000  # that are all held
_KEY_STEP_SAMPLE = 2_000  # how many are held, if there are more
_SUBTICKS = 1 << 16  # sub-ticks a tick: a steady film counts in them, so that it rounds only once


def pick_evenly(items: Sequence[int], count: int) -> list[int]:
    """Pick at most `count` of the items, evenly spaced, from the first on."""
    count = max(0, min(count, len(items)))
    return [items[index * len(items) // count] for index in range(count)]


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Split `total` into whole numbers that are in proportion to the weights."""
    whole = sum(weights)
    running = 0.0
    edges = [0]
    for weight in weights[:-1]:
        running += weight
        edges.append(round(total * running / whole))
    return [high - low for low, high in pairwise([*edges, total])]


def allocate(minimums: Sequence[int], weights: Sequence[float], total: int) -> list[int]:
    """Give each part its minimum, and share whatever is left of `total` by weight."""
    spare = apportion(max(total - sum(minimums), 0), weights)
    return [least + more for least, more in zip(minimums, spare, strict=True)]


def share_within(total: int, weights: Sequence[float], most: Sequence[int]) -> list[int]:
    """Share a total by weight, giving no part more than its most. The others take up the slack."""
    shares = [0] * len(weights)
    waiting = [index for index, weight in enumerate(weights) if weight and most[index]]
    waiting.sort(key=lambda index: most[index] / weights[index], reverse=True)
    while waiting:
        whole = sum(weights[index] for index in waiting)
        index = waiting.pop()
        shares[index] = min(most[index], round(total * weights[index] / whole))
        total -= shares[index]
    return shares


def most_frames(profile: Timed, total: int) -> int:
    """How many shots a director may use. It leaves room for those that `split_if_long` adds."""
    most = min(profile.usual_frames, profile.budget or profile.usual_frames)
    return most - total // profile.longest


def split_if_long(shot: Shot[Subject], profile: Timed) -> list[Shot[Subject]]:
    """Split a shot that lasts longer than one frame of the format can."""
    shares = apportion(shot.ticks, [1] * ceil(shot.ticks / profile.longest))
    return [shot._replace(ticks=share) for share in shares]


class Pace(NamedTuple):
    """How fast a film goes. With neither a speed nor a duration, it takes the time it needs."""

    speed: float | None = None  # steps a second, in place of a story
    duration: float | None = None  # seconds
    hold: float | None = None  # extra seconds on the opening, the solutions and the close


class StepRange(NamedTuple):
    """The range of steps that a steady film or a deck shows."""

    first: int
    last: int
    key_steps: Sequence[int]  # those that deserve a pause, such as solutions

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def seconds(self, speed: float, hold: float) -> float:
        """About how long it lasts at so many steps a second, with a pause at each key step."""
        return self.length / speed + hold * len(self.key_steps)


class SampledStep(NamedTuple):
    """A step that gets a frame or a page, and how much of it the viewer has time for."""

    step: int
    is_fast: bool = False  # in fast-forward
    hides_event: bool = False  # too brief to show its own event
    is_brief: bool = False  # too brief for anything that would flash


def page_shots(
    steps: StepRange, most: int | None, subject_of: Callable[[SampledStep], Subject]
) -> list[Shot[Subject]]:
    """Return a shot for each step, or for at most `most` of them."""
    chosen = _choose_pages(steps, most or steps.length)
    return [Shot(subject_of(SampledStep(step))) for step in chosen]


def _choose_pages(steps: StepRange, most: int) -> Sequence[int]:
    """Pick at most so many steps: key steps first, then the ends, then evenly spaced ones."""
    if steps.length <= most:
        return range(steps.first, steps.last + 1)
    kept = set(pick_evenly(steps.key_steps, most))
    ends = (steps.first, steps.last)
    for step in (*ends, *_ordinary_steps(steps, most - len(kept.union(ends)))):
        if len(kept) < most:
            kept.add(step)
    return sorted(kept)


def _ordinary_steps(steps: StepRange, count: int) -> list[int]:
    """Pick evenly among the steps that are neither ends nor key steps."""
    if count <= 0:
        return []
    ends = sorted({steps.first, *steps.key_steps, steps.last})
    ranks = pick_evenly(range(steps.length - len(ends)), count)[::-1]
    chosen = []
    passed = 0
    for low, high in pairwise(ends):
        gap = high - low - 1
        while ranks and ranks[-1] < passed + gap:
            chosen.append(low + 1 + ranks.pop() - passed)
        passed += gap
    return chosen


def steady_shots(
    steps: StepRange,
    profile: Timed,
    speed: float,
    hold: float | None,
    subject_of: Callable[[SampledStep], Subject],
) -> "_SteadyShots[Subject]":
    """Return the shots of a film at `speed` steps a second, within any budget of frames.

    The film pauses for `hold` seconds on its ends and its key steps.
    """
    step_length = profile.rate * _SUBTICKS / Fraction(str(speed))
    most = _KEY_STEP_SAMPLE if len(steps.key_steps) > _MOST_KEY_STEPS else _MOST_KEY_STEPS
    key_steps = pick_evenly(steps.key_steps, most)
    shots = _SteadyShots(
        steps._replace(key_steps=key_steps),
        profile,
        subject_of,
        step_length.as_integer_ratio(),
        hold=round((_DEFAULT_HOLD if hold is None else hold) * profile.rate * _SUBTICKS),
        held=sorted({steps.first, *key_steps, steps.last}),
        shown_key_steps=key_steps,
    )
    return shots.within_budget(profile.budget) if profile.budget else shots


def _nearest_tick(time: int) -> int:
    """Round a time in sub-ticks to the nearest tick."""
    return (time + _SUBTICKS // 2) // _SUBTICKS


@dataclass(frozen=True)
class _SteadyShots(Generic[Subject]):
    """The shots of a film at a steady speed, which are worked out as they are iterated.

    The ends and the key steps are pinned: they get a shot. There is at most one more in each
    `slot` of time. `step_length`, `hold` and `slot` are counted in sub-ticks.
    """

    steps: StepRange
    profile: Timed
    subject_of: Callable[[SampledStep], Subject]
    step_length: tuple[int, int]  # as a ratio
    hold: int
    held: Sequence[int]  # the steps that are paused on
    shown_key_steps: Sequence[int]  # all of them, unless a budget has too few frames
    slot: int = 0

    @property
    def ticks(self) -> int:
        return _nearest_tick(self._begins(self.steps.last + 1))

    @property
    def _frame(self) -> int:
        """The length of the format's shortest frame, in sub-ticks."""
        return self.profile.shortest * _SUBTICKS

    def _begins(self, step: int) -> int:
        """Return the time at which a step begins, in sub-ticks."""
        numerator, denominator = self.step_length
        held = self.held
        first = held[0]
        time = (step - first) * numerator // denominator + self.hold * bisect_left(held, step)
        padding = self._frame - numerator // denominator - self.hold  # each end needs a frame
        if padding > 0 and step > first:
            time += padding
            if step > held[-1] > first:
                time += padding
        return time

    def __iter__(self) -> Iterator[Shot[Subject]]:
        for pin, next_pin in pairwise([*self._pinned_steps(), self.steps.last + 1]):
            yield from self._shots_between(pin, next_pin)

    def _shots_between(self, pin: int, next_pin: int) -> Iterator[Shot[Subject]]:
        """Yield the shots from one pinned step up to the next, skipping any without a frame."""
        begins = self._begins
        shortest = self.profile.shortest
        longest = self.profile.longest
        slot = max(self.slot, 1)
        readable = float(self.profile.rate / _READABLE_SPEED)
        latest = _nearest_tick(begins(next_pin)) - shortest
        step = pin
        begin = begins(pin)
        brief = int(QUICKEST_STEP * self.profile.rate)
        while step < next_pin:
            following = step + 1
            end = begins(step + 1)
            fast = self._is_fast(step, end - begin)
            due = max(
                (begin // slot + 1) * slot,
                (_nearest_tick(begin) + shortest) * _SUBTICKS - _SUBTICKS // 2,
            )
            if end < due:
                following += bisect_left(range(following, next_pin), due, key=begins)
                end = begins(following)
            if following < next_pin and _nearest_tick(end) > latest:
                following = next_pin
                end = begins(next_pin)
            ticks = _nearest_tick(end) - _nearest_tick(begin)
            hides_event = fast and step != pin and ticks < readable
            pieces = ceil(ticks / longest)  # one, unless it is too long for a frame
            for left in range(pieces, 0, -1):
                share = ticks // left
                sample = SampledStep(step, fast, hides_event, share < brief)
                yield Shot(self.subject_of(sample), share)
                ticks -= share
            step = following
            begin = end

    def _is_fast(self, step: int, length: int) -> bool:
        """Say whether a step that lasts for `length` is part of a fast-forward."""
        if step in (self.held[0], self.held[-1]):
            return False
        # A budget that keeps most steps leaves them as readable as they were.
        too_quick = max(self.slot // 2, self._frame)
        if length < too_quick:
            return True
        # A brief pause on a key step does not interrupt the fast-forward around it.
        if self._is_key_step(step) and length < self.profile.rate * _SUBTICKS:
            return self._length(step - 1) < too_quick
        return False

    def _is_key_step(self, step: int) -> bool:
        key_steps = self.steps.key_steps
        index = bisect_left(key_steps, step)
        return index < len(key_steps) and key_steps[index] == step

    def _length(self, step: int) -> int:
        return self._begins(step + 1) - self._begins(step)

    def _pinned_steps(self) -> Iterator[int]:
        """Yield the steps that get a frame whatever else is left out."""
        steps = self.steps
        begins = self._begins
        frame = self._frame
        yield steps.first
        previous = 0
        end = begins(steps.last)
        ends_blue = self._is_key_step(steps.last)
        blue = self._is_key_step(steps.first)
        flash = max(frame, round(_FLASH_PERIOD * self.profile.rate * _SUBTICKS))
        for step in self.shown_key_steps:
            gap = flash if self._is_fast(step, self._length(step)) else frame
            time = begins(step)
            after_previous = time - previous >= (gap if blue else frame)
            if after_previous and end - time >= (gap if ends_blue else frame):
                yield step
                previous = time
                blue = True
        if steps.last > steps.first:
            yield steps.last

    def _count(self, most: int) -> int:
        """Return the number of frames, or `most` + 1 if there are more."""
        return sum(1 for _ in islice(self, most + 1))

    def within_budget(self, most: int) -> "_SteadyShots[Subject]":
        """Return a film of the same length in at most `most` frames, if that can be had."""
        if self._count(most) <= most:
            return self
        whole = self.ticks * _SUBTICKS + _SUBTICKS
        pins = list(self._pinned_steps())
        splits = self.ticks // self.profile.longest
        spare = most - len(pins) - splits
        if spare <= 0:
            return replace(
                self, shown_key_steps=pick_evenly(pins[1:-1], most - 2 - splits), slot=whole
            )
        too_fine = max(self.slot, self._frame)
        fits = whole // spare + 1
        while fits - too_fine > fits // 100 + 1:
            middle = int((too_fine * fits) ** 0.5) + 1
            if replace(self, slot=middle)._count(most) <= most:
                fits = middle
            else:
                too_fine = middle
        return replace(self, slot=fits)
