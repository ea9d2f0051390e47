"""From a schedule to frames: the one place where time is rounded and steps are left out."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from queens_render.timeline.clip import Clip
from queens_render.timeline.schedule import (
    FINE,
    FLASH_PERIOD,
    READABLE_SPEED,
    Clock,
    Schedule,
    spread,
)
from queens_render.timeline.shots import Beat


def _tick(time: int) -> int:
    return (time + FINE // 2) // FINE


class Tally(NamedTuple):
    frames: int
    steps: int
    solutions: int
    blurred: int  # steps that show only their standing queens


@dataclass(frozen=True)
class Cut:
    """The frames of a clip on one clock: the ends, the solutions, and one more in each `slot`."""

    clip: Clip
    clock: Clock
    schedule: Schedule
    slot: int = 0

    @property
    def ticks(self) -> int:
        return _tick(self.schedule.begins(self.clip.last + 1))

    @property
    def seconds(self) -> float:
        return self.ticks / self.clock.rate

    @cached_property
    def tally(self) -> Tally:
        """What it shows."""
        frames = steps = solutions = blurred = 0
        previous, clip_steps = None, self.clip.steps
        for picture, _, _, featured in self:
            frames += 1
            if picture != previous and picture in clip_steps:
                steps += 1
                blurred += not featured
                solutions += featured and _contains(self.clip.solutions, picture)
            previous = picture
        return Tally(frames, steps, solutions, blurred)

    def __iter__(self) -> Iterator[Beat]:
        for pin, next_pin in pairwise([*self._pins(), self.clip.last + 1]):
            yield from self._beats_between(pin, next_pin)

    def _beats_between(self, pin: int, next_pin: int) -> Iterator[Beat]:
        begins, (rate, shortest, longest) = self.schedule.begins, self.clock
        slot = max(self.slot, 1)
        latest = _tick(begins(next_pin)) - shortest
        picture, begin = pin, begins(pin)
        while picture < next_pin:
            following, end = picture + 1, begins(picture + 1)
            fast = self._is_fast(picture, end - begin)
            due = max((begin // slot + 1) * slot, (_tick(begin) + shortest) * FINE - FINE // 2)
            if end < due:
                following += bisect_left(range(following, next_pin), due, key=begins)
                end = begins(following)
            if following < next_pin and _tick(end) > latest:
                following, end = next_pin, begins(next_pin)
            ticks = _tick(end) - _tick(begin)
            featured = picture == pin or not fast or ticks * READABLE_SPEED >= rate
            for parts in range(-(-ticks // longest), 0, -1):  # one, unless the stay is very long
                yield Beat(picture, part := ticks // parts, fast, featured)
                ticks -= part
            picture, begin = following, end

    def _is_fast(self, picture: int, length: int) -> bool:
        if picture in (self.clip.first, self.clip.last):
            return False
        # A budget that keeps most steps leaves them as readable as they were.
        too_quick = max(self.slot // 2, self.clock.frame, self.schedule.too_quick)
        if length < too_quick:
            return True
        # A brief stay on a solution does not interrupt the fast-forward around it.
        if _contains(self.clip.solutions, picture) and length < self.clock.fine(1):
            return self._length(picture - 1) < too_quick
        return False

    def _length(self, picture: int) -> int:
        return self.schedule.begins(picture + 1) - self.schedule.begins(picture)

    def _pins(self) -> Iterator[int]:
        """The pictures that get a frame whatever else is left out."""
        clip, begins, frame = self.clip, self.schedule.begins, self.clock.frame
        yield clip.first
        previous, end = 0, begins(clip.last)
        ends_blue = _contains(clip.solutions, clip.last)
        blue = _contains(clip.solutions, clip.first)
        for step in self.schedule.solutions:
            fast = self._is_fast(step, self._length(step))
            gap = max(frame, self.clock.fine(FLASH_PERIOD)) if fast else frame
            time = begins(step)
            after_previous = time - previous >= (gap if blue else frame)
            if after_previous and end - time >= (gap if ends_blue else frame):
                yield step
                previous, blue = time, True
        if clip.last > clip.first:
            yield clip.last

    def _count(self, most: int) -> int:
        """The number of frames, or `most` + 1 if there are more."""
        return sum(1 for _ in islice(self, most + 1))

    def thinned(self, most: int) -> "Cut":
        """A cut of the same length in at most `most` frames, if that can be had."""
        if self._count(most) <= most:
            return self
        whole = self.ticks * FINE + FINE
        pins = list(self._pins())
        splits = self.ticks // self.clock.longest
        spare = most - len(pins) - splits
        if spare <= 0:
            kept = spread(pins[1:-1], most - 2 - splits)
            return replace(self, schedule=self.schedule._replace(solutions=kept), slot=whole)
        too_fine, fits = max(self.slot, self.clock.frame), whole // spare + 1
        while fits - too_fine > fits // 100 + 1:
            middle = int((too_fine * fits) ** 0.5) + 1
            if replace(self, slot=middle)._count(most) <= most:
                fits = middle
            else:
                too_fine = middle
        return replace(self, slot=fits)


def _contains(ordered: Sequence[int], item: int) -> bool:
    index = bisect_left(ordered, item)
    return index < len(ordered) and ordered[index] == item
