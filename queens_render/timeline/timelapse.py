"""The schedule of a clip that is too long to play at a readable pace.

Time is the sum of two curves. Motion opens slowly, cruises, and slows into the first solution and
the end. Pauses hold the ends and the solutions.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from math import exp
from typing import NamedTuple

from queens_render.timeline.clip import Clip
from queens_render.timeline.schedule import READABLE_SPEED, Clock, Schedule, spread

_TOO_QUICK = 1 / 6  # seconds a step: any faster, and red queens would flash over 3 times a second
_BLUE, _GREEN = 0.25, 0.13  # the least time for a passing solution, and between two of them
_SAMPLES = 200

Curve = Callable[[int], float]


class _Ease(NamedTuple):
    """The parts of a leg, as fractions of its time. It cruises in between."""

    slow_start: float
    speeding_up: float
    slowing_down: float
    slow_end: float

    def pace(self, time: float) -> float:
        """0 at the readable pace, 1 at cruising pace."""
        rising = (time - self.slow_start) / self.speeding_up
        falling = (1 - self.slow_end - time) / self.slowing_down
        x = max(0.0, min(rising, falling, 1.0))
        return x * x * (3 - 2 * x)


_FIRST_LEG = _Ease(0.22, 0.3, 0.25, 0.07)
_SECOND_LEG = _Ease(0.02, 0.15, 0.2, 0.05)


def timelapse(clip: Clip, clock: Clock, seconds: float, hold: float) -> Schedule:
    frame = clock.shortest / clock.rate
    inner = [step for step in clip.solutions if clip.first < step < clip.last]
    hold = max(hold, frame)
    pauses = {clip.first: (hold, 0.0), clip.last: (hold, 0.0)}
    blue, green = max(_BLUE, frame), max(_GREEN, frame)
    if inner and 2 * hold + max(hold, blue) + green < 0.9 * seconds:
        pauses[inner[0]] = (max(hold, blue), green)
        room = seconds - sum(map(sum, pauses.values()))
        later = inner[1:]
        if len(later) * (blue + green) > 0.87 * room:  # not all can be seen, so leave more motion
            later = spread(inner, int(0.65 * room / (blue + green)) + 1)[1:]
        blue = max(blue, min(hold, 0.35 * room / max(len(later), 1)))
        pauses |= dict.fromkeys(later, (blue, green))
    moving = seconds - sum(map(sum, pauses.values()))
    motion = _motion(clip, inner[0] if inner else None, moving)
    paused = _pauses(pauses, clip.last + 1)

    @lru_cache(maxsize=1 << 14)  # thinning asks for the same times again and again
    def begins(picture: int) -> int:
        return clock.fine(motion(picture) + paused(picture))

    return Schedule(begins, sorted(pauses)[1:-1], clock.fine(_TOO_QUICK))


def _pauses(pauses: Mapping[int, tuple[float, float]], end: int) -> Curve:
    """Each pause is a stay on its picture, then time spread over the steps up to the next."""
    knots: dict[float, float] = {min(pauses): 0.0}
    time = 0.0
    for picture, following in pairwise([*sorted(pauses), end]):
        stay, after = pauses[picture]
        knots[picture + 1] = time + stay
        knots[following] = time = time + stay + after
    return _through(knots)


def _motion(clip: Clip, first_solution: int | None, seconds: float) -> Curve:
    if first_solution is None:
        return _through(_leg(clip.first, clip.pictures, 0, seconds, _FIRST_LEG))
    before, after = first_solution + 1 - clip.first, clip.last - first_solution
    # Half the time each, unless that would be slower than readable for one of them.
    turn = min(max(seconds / 2, seconds - after / READABLE_SPEED), before / READABLE_SPEED)
    turn = min(turn, seconds * (1 - after / clip.pictures / 2))
    return _through(
        _leg(clip.first, before, 0, turn, _FIRST_LEG)
        | _leg(first_solution + 1, after, turn, seconds - turn, _SECOND_LEG)
    )


def _leg(first: int, steps: int, start: float, seconds: float, ease: _Ease) -> dict[float, float]:
    """Knots from picture to time, at the cruising speed that covers `steps` in `seconds`."""
    paces = [ease.pace((sample + 0.5) / _SAMPLES) for sample in range(_SAMPLES)]
    interval = seconds / _SAMPLES

    def distances(boost: float) -> list[float]:
        return [READABLE_SPEED * exp(boost * pace) * interval for pace in paces]

    low, high = 0.0, 40.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(distances(middle)) < steps else (low, middle)
    covered = list(accumulate(distances(high), initial=0.0))
    return {
        first + steps * (distance / covered[-1]): start + sample * interval
        for sample, distance in enumerate(covered)
    }


def _through(knots: Mapping[float, float]) -> Curve:
    """Straight lines between knots, which come in rising order."""
    xs, ys = list(knots), list(knots.values())

    def curve(x: int) -> float:
        right = min(bisect_right(xs, x), len(xs) - 1)
        left = right - 1
        return ys[left] + (ys[right] - ys[left]) * (x - xs[left]) / (xs[right] - xs[left])

    return curve
