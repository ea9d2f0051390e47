"""When each picture of a clip would begin, if a format had frames enough for all of them."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from queens_render.timeline.clip import Clip

FINE = 1 << 16  # schedules count in this many parts of a tick
READABLE_SPEED = 2  # steps a second
FLASH_PERIOD = 0.36  # seconds: fast-forward turns blue under three times a second (WCAG 2.3.1)


class Clock(NamedTuple):
    """How a format keeps time."""

    rate: int  # ticks a second
    shortest: int = 1  # ticks a frame
    longest: int = 1 << 62

    @property
    def frame(self) -> int:
        return self.shortest * FINE

    def fine(self, seconds: float) -> int:
        return round(seconds * self.rate * FINE)


class Schedule(NamedTuple):
    begins: Callable[[int], int]  # from a picture, or the index after the last, to a fine time
    solutions: Sequence[int]  # those that are to be shown
    too_quick: int = 0  # a step shorter than this is fast-forward, even if it gets a frame


def held_pictures(clip: Clip) -> list[int]:
    """The opening, each solution and the close."""
    return sorted({clip.first, *clip.solutions, clip.last})


def steady(clip: Clip, clock: Clock, step: Fraction, hold: int) -> Schedule:
    """Every picture lasts `step`, and the held ones `hold` more."""
    held, (numerator, denominator) = held_pictures(clip), step.as_integer_ratio()
    padding = max(0, clock.frame - int(step) - hold)  # both ends need a frame of their own

    def begins(picture: int) -> int:
        time = (picture - clip.first) * numerator // denominator + hold * bisect_left(held, picture)
        return time + padding * ((picture > clip.first) + (picture > clip.last > clip.first))

    return Schedule(begins, clip.solutions)


def spread(items: Sequence[int], count: int) -> list[int]:
    """At most `count` of the items, evenly spaced, from the first on."""
    count = max(0, min(count, len(items)))
    return [items[index * len(items) // count] for index in range(count)]
