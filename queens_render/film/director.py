"""The director, which fits a story to the length of a film.

A scene offers passages in order of importance, and the director takes each that still fits. A
passage covers any longer one that it overlaps, so a story begins with one caption over all of its
motion, and gains detail as far as there is time.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import ceil, log1p
from operator import add
from typing import Any, Generic, NamedTuple

from queens_render.draw.panels import Caption
from queens_render.errors import InputError, Message
from queens_render.film.pacing import (
    QUICKEST_STEP,
    Pace,
    SampledStep,
    allocate,
    apportion,
    most_frames,
    share_within,
    split_if_long,
)
from queens_render.film.profile import Timed
from queens_render.film.scene import Shot, Subject, total_ticks

# How long a picture is held, in seconds.
GLIMPSE = 0.4  # the first and the last, at least
FIRST_TIME = 0.7  # the first event of its kind
RESULT = 1.5
ENDINGS = (GLIMPSE, RESULT)  # a result is told in the shortest film that can read it

_USUAL_SECONDS = 60  # at most, unless the user gives a duration
_MOVING_SHARE = 0.51  # of a film, in which the search is seen to move
_SLOWEST_STEP = 0.45  # seconds: any slower, and a board no longer seems to move
_FRAME_RATE = 12  # of a fast-forward: more would only be noise
_COMFORT = 0.15  # with time to spare, a caption gets so much more than it needs
_ESSENTIAL_STILLS = 12  # a tight budget spends frames on so many before it moves smoothly

_StepTime = Callable[[float], float]  # seconds for a step, given its passage's pace


class Still(NamedTuple, Generic[Subject]):
    """A picture of one step that is never skipped, and the least time for it."""

    step: int
    subject: Subject
    seconds: float


class Passage(NamedTuple, Generic[Subject]):
    """Some steps under one caption, which must be true of any part of them.

    With no steps, it comes just before the step at which its range starts.
    """

    steps: range
    caption: Caption
    stills: tuple[Still[Subject], ...] = ()
    pace: float = 0  # seconds a step, if it moves; otherwise it shows only its stills
    is_held: bool = False  # the user's hold adds to it

    @property
    def moving_steps(self) -> int:
        """How many steps it passes through, besides those of its stills."""
        return len(self.steps) - len({each.step for each in self.stills}) if self.pace else 0

    def cut(self, steps: range) -> "Passage[Subject]":
        stills = tuple(still for still in self.stills if still.step in steps)
        return self._replace(steps=steps, stills=stills)


def stop(step: int, subject: Subject, caption: Caption, seconds: float = 1) -> Passage[Subject]:
    """The passage in which a film stops on one step."""
    return Passage(range(step, step + 1), caption, (Still(step, subject, seconds),))


def before(passage: Passage[Subject]) -> Passage[Subject]:
    """A stop as an extra picture, which comes before its step and does not replace it."""
    return passage._replace(steps=passage.steps[:0])


class Story(NamedTuple, Generic[Subject]):
    """What a scene would like to tell."""

    ends: Sequence[Passage[Subject]]  # the first and the last picture, which are always shown
    offers: Iterable[Sequence[Passage[Subject]]]  # of each, as many are taken as fit, in order
    subject_of: Callable[[SampledStep], Subject]  # for a step that has no still
    reading_seconds: Callable[[str], float]


def story_seconds(pace: Pace) -> float:
    """The longest that a story may last."""
    return pace.duration or _USUAL_SECONDS


def direct(story: Story[Subject], profile: Timed, pace: Pace) -> list[Shot[Subject]]:
    """The shots of a story. A budget of frames thins the film, and never changes its length."""
    total = profile.ticks(story_seconds(pace))
    hold = profile.ticks(pace.hold or 0)
    if total < 3 * profile.shortest:
        text = "{option.duration:{seconds:g}} is under three frames long. Raise {cure}."
        cure = Message("{option.duration} or {option.fps}")
        raise InputError(Message(text, seconds=pace.duration, cure=cure))
    if len(story.ends) * hold >= 0.8 * total:
        raise InputError(
            Message(
                "{option.hold:{hold:g}} leaves no time for the search in {seconds:g} s. "
                "Lower {option.hold}, or raise {option.duration}.",
                hold=pace.hold,
                seconds=story_seconds(pace),
            )
        )
    story = story._replace(offers=list(story.offers))
    free = _Director(story, replace(profile, budget=None), total, hold)
    shots = free.shots(is_exact=pace.duration is not None)
    if profile.budget and len(shots) > profile.budget:
        return _Director(story, profile, total_ticks(shots), hold).shots(is_exact=True)
    return shots


def _in_order(passages: Iterable[Passage[Subject]]) -> list[Passage[Subject]]:
    """What is seen of some passages. The shortest that covers a step wins, or else the latest."""
    passages = [each for each in dict.fromkeys(passages) if each.steps or each.stills]
    edges = sorted({edge for each in passages for edge in (each.steps.start, each.steps.stop)})
    winners: list[Passage[Subject] | None] = [None] * len(edges)
    extras: dict[int, list[Passage[Subject]]] = {}
    for passage in sorted(passages, key=lambda each: -len(each.steps)):
        low = bisect_left(edges, passage.steps.start)
        high = bisect_left(edges, passage.steps.stop)
        winners[low:high] = [passage] * (high - low)
        if not passage.steps:
            extras.setdefault(low, []).append(passage)
    seen: list[Passage[Subject]] = []
    begin = 0
    for index, winner in enumerate(winners):
        seen += extras.get(index, ())
        if not winner or winners[index + 1] is not winner or index + 1 in extras:
            if winner:
                seen.append(winner.cut(range(edges[begin], edges[index + 1])))
            begin = index + 1
    return seen


def _quickest(pace: float) -> float:
    """The least seconds in which a step can be followed."""
    return max(pace / 2, QUICKEST_STEP)


def _slowest(pace: float) -> float:
    return max(pace, _SLOWEST_STEP)


def _added(lengths: Sequence[int], more: Sequence[int]) -> list[int]:
    return list(map(add, lengths, more))


class _Director(Generic[Subject]):
    """Chooses and times a story's passages, for one length and one budget of frames."""

    def __init__(self, story: Story[Subject], profile: Timed, ticks: int, hold: int) -> None:
        self._story = story
        self._profile = profile
        self._ticks = ticks
        self._hold = hold
        self._frames = most_frames(profile, ticks)

    def shots(self, is_exact: bool) -> list[Shot[Subject]]:
        chosen = list(self._story.ends)
        for offer in self._story.offers:
            chosen += offer[: self._most_that_fit(chosen, offer)]
        passages = _in_order(chosen)
        lengths = self._lengths(passages, is_exact)
        frames = self._frame_counts(passages, lengths)
        moves = [False, *(bool(each.moving_steps) for each in passages), False]
        return [
            piece
            for index, timed in enumerate(zip(passages, lengths, frames, strict=True))
            for shot in self._shots_of(*timed, not moves[index], not moves[index + 2])
            for piece in split_if_long(shot, self._profile)
        ]

    def _most_that_fit(
        self, chosen: list[Passage[Subject]], offer: Sequence[Passage[Subject]]
    ) -> int:
        def is_too_many(count: int) -> bool:
            return not self._fits(_in_order([*chosen, *offer[:count]]))

        if not is_too_many(len(offer)):  # the whole may fit where a part leaves a gap to explain
            return len(offer)
        return bisect_left(range(1, len(offer)), True, key=is_too_many)

    def _fits(self, passages: Sequence[Passage[Subject]]) -> bool:
        """Whether every caption can be read, and enough time and frames are left for motion."""
        stills = sum(len(each.stills) for each in passages)
        moving = sum(bool(each.moving_steps) for each in passages)
        most_stills = max(self._frames // 2, _ESSENTIAL_STILLS) if moving else self._frames
        if stills > most_stills or stills + moving > self._frames:
            return False
        least = self._least_ticks(passages)
        return sum(least) + self._lacking_motion(passages, least) <= self._ticks

    def _still_ticks(self, passage: Passage[Subject]) -> list[int]:
        rate = self._profile.rate
        shortest = self._profile.shortest
        return [max(ceil(round(each.seconds * rate, 6)), shortest) for each in passage.stills]

    def _least_ticks(self, passages: Sequence[Passage[Subject]]) -> list[int]:
        """The least time for each passage. Neighbours with one caption share its reading."""
        profile = self._profile
        least = []
        for text, group in groupby(passages, lambda passage: passage.caption.text):
            run = list(group)
            own = [sum(self._still_ticks(each)) for each in run]
            for index, each in enumerate(run):
                if each.moving_steps:
                    glimpse = min(each.moving_steps * QUICKEST_STEP, GLIMPSE)
                    own[index] += max(ceil(glimpse * profile.rate), profile.shortest)
            longest = max(range(len(run)), key=lambda index: run[index].moving_steps)
            own[longest] += max(
                ceil(self._story.reading_seconds(text) * profile.rate) - sum(own), 0
            )
            least += [
                ticks + self._hold * each.is_held for ticks, each in zip(own, run, strict=True)
            ]
        return least

    def _room(
        self, passages: Sequence[Passage[Subject]], lengths: Sequence[int], seconds: _StepTime
    ) -> list[int]:
        """The time that each passage could still fill, if its moving steps took so long."""
        room = []
        for passage, ticks in zip(passages, lengths, strict=True):
            step = ceil(round(seconds(passage.pace) * self._profile.rate, 6))
            full = sum(self._still_ticks(passage)) + passage.moving_steps * step
            room.append(max(full - ticks, 0) if passage.moving_steps else 0)
        return room

    def _lacking_motion(self, passages: Sequence[Passage[Subject]], lengths: Sequence[int]) -> int:
        """The time that must be added for half of the film to move, if its steps can fill that."""
        rate = self._profile.rate
        moving = 0.0
        for passage, ticks in zip(passages, lengths, strict=True):
            held = self._still_ticks(passage)
            between = ticks - sum(held)
            if passage.moving_steps:
                moving += sum(each for each in held if each <= _SLOWEST_STEP * rate)
                is_slow = between > passage.moving_steps * ceil(_slowest(passage.pace) * rate)
                moving += 0 if is_slow else between
        free = self._ticks - self._hold * sum(each.is_held for each in passages)
        room = sum(self._room(passages, lengths, _slowest))
        return max(min(ceil(_MOVING_SHARE * free - moving), room), 0)

    def _lengths(self, passages: Sequence[Passage[Subject]], is_exact: bool) -> list[int]:
        """Shares out the spare time: to show every step, for easier reading, and for motion."""
        least = self._least_ticks(passages)
        if sum(least) > self._ticks:  # too short even for its ends
            return apportion(self._ticks, [1] * len(passages))
        ease = [
            0 if each.moving_steps else int(_COMFORT * ticks)
            for each, ticks in zip(passages, least, strict=True)
        ]
        total = self._ticks
        if not is_exact:
            total = min(total, sum(least) + sum(ease) + sum(self._room(passages, least, float)))
        lengths = _added(least, self._room(passages, least, _quickest))
        if sum(lengths) > total:
            lengths = least
        spare = total - sum(lengths) - self._lacking_motion(passages, lengths)
        lengths = _added(lengths, share_within(min(sum(ease), max(spare, 0)), ease, ease))
        weights = [log1p(each.moving_steps) for each in passages]
        room = self._room(passages, lengths, _slowest)
        lengths = _added(lengths, share_within(total - sum(lengths), weights, room))
        return allocate(lengths, least, total)

    def _frame_counts(self, passages: Sequence[Passage[Subject]], lengths: list[int]) -> list[int]:
        """How many of its moving steps each passage shows."""
        frame = max(Fraction(self._profile.shortest), self._profile.rate / _FRAME_RATE)
        least = [min(each.moving_steps, 1) for each in passages]
        more = [
            max(min(each.moving_steps, (ticks - sum(self._still_ticks(each))) // frame) - 1, 0)
            for each, ticks in zip(passages, lengths, strict=True)
        ]
        spare = self._frames - sum(least) - sum(len(each.stills) for each in passages)
        extra = share_within(min(max(spare, 0), sum(more)), more, more)
        return _added(least, extra)

    def _shots_of(
        self, passage: Passage[Subject], ticks: int, frames: int, speeds_up: bool, slows_down: bool
    ) -> Iterator[Shot[Subject]]:
        held = self._still_ticks(passage)
        caption = passage.caption
        moving: list[tuple[int, Subject, int]] = []
        if frames:
            lengths = apportion(ticks - sum(held), [1] * frames)
            quickest = round(_quickest(passage.pace) * self._profile.rate, 6)
            is_fast = frames < passage.moving_steps or min(lengths) < quickest
            caption = caption._replace(sign="fast" if is_fast else "opening")
            steps = _sample(passage, frames, speeds_up, slows_down)
            for step, length in zip(steps, lengths, strict=True):
                subject = self._story.subject_of(SampledStep(step, is_fast, hides_event=is_fast))
                moving.append((step, subject, length))
        else:  # the last still is the one that a caption leads up to
            held = allocate(held, [1] * (len(held) - 1) + [3], ticks) if held[1:] else [ticks]
        stills = [
            (step, subject, n) for (step, subject, _), n in zip(passage.stills, held, strict=True)
        ]
        for _, subject, length in sorted(stills + moving, key=lambda each: each[0]):
            yield Shot(subject, length, caption, is_stop=not passage.pace)


def _sample(passage: Passage[Any], count: int, speeds_up: bool, slows_down: bool) -> Iterator[int]:
    """So many of a passage's moving steps. They speed up after a stop, and slow before one."""
    taken = sorted({still.step for still in passage.stills})
    skipped = passage.moving_steps - count
    for index in range(count):
        x = index / (count - 1) if count > 1 else 1
        if speeds_up and slows_down:
            x = x * x * (3 - 2 * x)
        elif speeds_up:
            x = x * x
        elif slows_down:
            x = x * (2 - x)
        step = passage.steps.start + index + round(skipped * x)
        for each in taken:
            step += each <= step
        yield step
