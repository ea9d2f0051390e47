"""Choose a clip's schedule from the pace options."""

from fractions import Fraction

from queens_render.errors import InputError
from queens_render.options import Pace
from queens_render.timeline.clip import Clip
from queens_render.timeline.schedule import (
    FINE,
    READABLE_SPEED,
    Clock,
    Schedule,
    held_pictures,
    steady,
)
from queens_render.timeline.timelapse import timelapse

DEFAULT_SECONDS = 60
DEFAULT_HOLD = 1.5
_QUICKEST_READABLE_STEP = 1 / 3


def schedule(clip: Clip, pace: Pace, clock: Clock) -> Schedule:
    hold = DEFAULT_HOLD if pace.hold is None else pace.hold
    natural = clip.pictures / READABLE_SPEED + hold * len(held_pictures(clip))
    if pace.speed or (pace.duration is None and natural <= DEFAULT_SECONDS):
        step = clock.rate * FINE / Fraction(str(pace.speed or READABLE_SPEED))
        return steady(clip, clock, step, clock.fine(hold))
    return _fitted(clip, clock, pace.duration or DEFAULT_SECONDS, pace.hold)


def _fitted(clip: Clip, clock: Clock, duration: float, chosen_hold: float | None) -> Schedule:
    ticks = round(duration * clock.rate)
    seconds = ticks / clock.rate
    hold = min(DEFAULT_HOLD, seconds / 12) if chosen_hold is None else chosen_hold
    held = len(held_pictures(clip))
    step = Fraction(ticks * FINE - held * clock.fine(hold), clip.pictures)
    if step >= max(clock.frame, clock.fine(_QUICKEST_READABLE_STEP)):
        return steady(clip, clock, step, clock.fine(hold))
    if ticks < 3 * clock.shortest:
        raise InputError(
            f"--duration {duration:g} is under three frames long. Raise --duration or --fps."
        )
    if min(held, 3) * hold > 0.8 * seconds:
        raise InputError(
            f"--hold {hold:g} leaves no time for the search in {duration:g} s. "
            "Lower --hold, or raise --duration."
        )
    if clip.pictures <= 2:
        return steady(clip, clock, Fraction(ticks * FINE, clip.pictures), 0)
    return timelapse(clip, clock, seconds, hold)
