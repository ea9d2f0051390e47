"""Directs a search as a story, by choosing the most important passages that fit the time."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from math import ceil
from typing import NamedTuple

from queens_render.film.pacing import (
    TimeLimit,
    allocate,
    apportion,
    fit_duration,
    most_frames,
    split_if_long,
)
from queens_render.film.profile import Timed
from queens_render.scenes.search.passages import (
    WATCHABLE_STEP,
    Passage,
    PassageBuilder,
    TimedPassage,
    passage_shots,
)
from queens_render.scenes.search.view import SearchShot, line_by_line
from queens_render.timeline.clip import Clip
from queens_render.words import Words

# Shares of a film. "The rest" is what lies between the first solution and the finale.
_APPROACH_SHARE = 0.13  # that the fast-forward to the first solution asks for
_REST_SHARE = 0.27  # that the fast-forward through the rest asks for
_REST_AT_MOST = 0.39  # in the film of a whole search

_COMFORT = 1.15  # a film with time to spare is read this much slower than it could be
_SHORT_FILM = 20  # seconds
_LOOK_AHEAD = 600  # passages, in which to find the first of each kind
_MOST_HELD = 3  # later solutions that each get a pause


def story(
    clip: Clip,
    profile: Timed,
    words: Words,
    duration: float | None,
    hold: float | None,
    by_line: bool = False,
) -> list[SearchShot]:
    """Return the shots that show a clip as a story.

    With `by_line`, each step that has the time goes through its lines of code in turn.
    """
    builder = PassageBuilder(clip, words, by_line)

    def direct(limit: TimeLimit) -> list[SearchShot]:
        director = _Director(builder, limit, profile.ticks(hold or 0))
        director.choose_passages()
        shots = list(passage_shots(builder, director.time_passages(), limit.profile))
        if not by_line:
            return shots
        frames = (part for shot in shots for part in split_if_long(shot, profile))
        lines = list(line_by_line(clip, frames, profile))
        return lines if len(lines) <= most_frames(limit.profile, limit.ticks) else shots

    held = len({clip.first, *clip.solutions[:1], clip.last})
    return fit_duration(direct, profile, duration, hold, held)


class _Plan(NamedTuple):
    """One selection of the passages for a film."""

    opening: Passage
    middle: dict[int, Passage]  # by first step
    ending: list[Passage]
    fast_forwards: bool = False  # over the steps that the middle leaves out; if not, it cuts
    fast_forward_share: float = 0.0  # of the time that they ask for, which they are sure to get

    def with_passages(self, passages: Iterable[Passage]) -> "_Plan":
        return self._replace(middle=self.middle | {each.first: each for each in passages})

    def middle_in_order(self) -> list[Passage]:
        return [self.middle[first] for first in sorted(self.middle)]


class _Director:
    """Chooses a film's passages, and times them so that every caption can be read.

    It begins with the barest plan, and adds each part that still fits.
    """

    def __init__(self, builder: PassageBuilder, limit: TimeLimit, hold: int) -> None:
        clip = builder.clip
        self._builder = builder
        self._clip = clip
        self._limit = limit
        self._rate = limit.profile.rate
        self._hold = hold
        self._solved = clip.solutions[0] if clip.solutions else clip.last
        self._caps_rest = clip.n >= 6 and clip.first == 0 and clip.closes
        # So few steps can all be seen, in at most half of the film.
        self._is_short_search = len(clip.steps) * WATCHABLE_STEP * self._rate <= limit.ticks / 2
        self._fast_forward = cache(builder.fast_forward)
        self._plan = _Plan(builder.opening(brief=True), {}, [builder.finale(brief=True)])

    def choose_passages(self) -> None:
        """Try the parts of the story in turn, the most important first."""
        builder = self._builder
        clip = self._clip
        early = self._first_rows(_LOOK_AHEAD)
        if not self._is_sequel():
            self._add(map(builder.single, clip.solutions[:1]))
        dead_end = next((i for i, each in enumerate(early) if each.show == "dead_end"), len(early))
        self._add(early[dead_end : dead_end + 1])
        self._try(self._plan._replace(ending=[builder.finale(brief=False)]))
        if clip.closes:
            self._try(self._plan._replace(ending=[builder.empty_board(), *self._plan.ending]))
        self._try(self._plan._replace(fast_forwards=True))
        self._try(self._plan._replace(opening=builder.opening(brief=False)))
        self._add(early[dead_end + 1 : dead_end + 2])  # the backtrack
        self._try(self._plan._replace(fast_forward_share=1.0 if self._is_short_search else 0.5))
        for row in _firsts_of_their_kind(clip, early[: dead_end + 1]):
            self._add(self._singles([row]))
        self._try(self._plan._replace(fast_forward_share=1.0))
        self._add_most(early[:dead_end], self._unplanned)
        self._add(early[dead_end + 2 : dead_end + 3])
        if clip.solutions:  # the row that completes the first
            near = max(self._solved - 2 * clip.n, clip.steps.start)
            self._add(self._unplanned(list(builder.rows(near, self._solved - 1))[-1:]))
        if len(clip.solutions) <= 1 + _MOST_HELD:
            self._add(map(builder.single, clip.solutions[1:]))
        seconds = int(self._limit.ticks / self._rate)  # no passage is under a second
        self._add_most(self._first_rows(seconds), self._unplanned)
        self._add_most(self._plan.middle_in_order(), self._singles)

    def _is_sequel(self) -> bool:
        """Say whether the film is short and opens on a solution, and so is about later ones."""
        is_short = self._limit.ticks < _SHORT_FILM * self._rate
        return is_short and self._solved == self._clip.first and len(self._clip.solutions) > 1

    def _first_rows(self, count: int) -> list[Passage]:
        """Return the passages with which the clip begins. A sequel explains none of them."""
        steps = self._clip.steps
        rows = self._builder.rows(steps.start, steps.stop - 1)
        return [] if self._is_sequel() else list(islice(rows, count))

    def _unplanned(self, rows: Sequence[Passage]) -> list[Passage]:
        """Return the rows that share no step with a passage of the plan."""
        planned = self._plan.middle.values()
        taken = {step for passage in planned for step in range(passage.first, passage.last + 1)}
        return [row for row in rows if taken.isdisjoint(range(row.first, row.last + 1))]

    def _singles(self, rows: Sequence[Passage]) -> list[Passage]:
        """Return a passage of its own for each step of the rows."""
        steps = (step for row in rows for step in range(row.first, row.last + 1))
        return list(map(self._builder.single, steps))

    def _add(self, passages: Iterable[Passage]) -> bool:
        """Add the passages if they all fit, and say whether they did."""
        return self._try(self._plan.with_passages(passages))

    def _add_most(
        self, rows: Sequence[Passage], passages_of: Callable[[Sequence[Passage]], list[Passage]]
    ) -> None:
        """Add the passages of as many rows as fit, from the first on."""
        if self._add(passages_of(rows)):
            return

        def is_too_many(count: int) -> bool:
            return not self._fits(self._plan.with_passages(passages_of(rows[:count])))

        most = bisect_left(range(1, len(rows)), True, key=is_too_many)
        self._add(passages_of(rows[:most]))

    def _try(self, plan: _Plan) -> bool:
        """Adopt the plan if it fits, and say whether it did."""
        fits = self._fits(plan)
        if fits:
            self._plan = plan
        return fits

    def _fits(self, plan: _Plan) -> bool:
        """Say whether a plan is within the film's frames and time, and the cap on the rest."""
        passages = self._passages(plan)
        minimums = [self._minimum(passage, plan) for passage in passages]
        rest = sum(minimums[index] for index in self._rest_indices(passages))
        return self._limit.fits(minimums) and rest <= _REST_AT_MOST * self._limit.ticks

    def _passages(self, plan: _Plan) -> list[Passage]:
        """Return a plan's passages in the order of the film, with any fast-forwards between."""
        middle = []
        step = self._clip.steps.start
        if self._clip.first > 0:  # the opening has shown this step
            step += 1
        for passage in [*plan.middle_in_order(), None]:
            stop = passage.first if passage else self._clip.steps.stop
            if plan.fast_forwards and step < stop:
                middle.append(self._fast_forward(step, stop - 1))
            if passage:
                middle += filter(None, (passage.prelude, passage))
                step = passage.last + 1
        return [plan.opening, *middle, *plan.ending]

    def _rest_indices(self, passages: Sequence[Passage]) -> list[int]:
        """Find the passages after the first solution whose time is capped, if any is."""
        if not self._caps_rest:
            return []
        rest = range(self._solved + 1, self._clip.last)
        return [index for index, passage in enumerate(passages) if passage.first in rest]

    def _wanted(self, passage: Passage) -> float:
        """Return the ticks that a fast-forward asks for, to be followed by eye; else 0."""
        if not passage.is_fast:
            return 0
        if self._is_short_search:
            return passage.steps * WATCHABLE_STEP * float(self._rate)
        share = _REST_SHARE if passage.first > self._solved else _APPROACH_SHARE
        if self._solved >= self._clip.final.step:  # no rest, so the approach is the whole middle
            share += _REST_SHARE / 2
        return min(share * self._limit.ticks, passage.steps * float(self._rate) / 8)

    def _minimum(self, passage: Passage, plan: _Plan) -> int:
        """Return the fewest ticks that a passage may last under this plan."""
        reading = self._builder.reading_ticks(passage, self._limit.profile)
        watching = ceil(plan.fast_forward_share * self._wanted(passage))
        return max(reading, watching) + (self._hold if passage.is_held else 0)

    def time_passages(self) -> list[TimedPassage]:
        """Share the film's time among the chosen passages."""
        passages = self._passages(self._plan)
        minimums = [self._minimum(passage, self._plan) for passage in passages]
        total = self._limit.ticks
        if sum(minimums) > total:  # too short for two captions, so the result keeps the opening's
            opening = passages[0]
            ending = passages[-1]._replace(caption=opening.caption, sign=opening.sign)
            return list(map(TimedPassage, (opening, ending), apportion(total, [1, 1])))
        if not any(passage.is_fast for passage in passages):
            total = self._limit.length(ceil(_COMFORT * sum(minimums)))
        weights = [
            max(least / 4, self._wanted(passage))
            for passage, least in zip(passages, minimums, strict=True)
        ]
        lengths = allocate(minimums, weights, total)
        rest = self._rest_indices(passages)
        cap = max(int(_REST_AT_MOST * total), sum(minimums[index] for index in rest))
        if sum(lengths[index] for index in rest) > cap:
            others = sorted(set(range(len(passages))).difference(rest))
            for group, ticks in ((rest, cap), (others, total - cap)):
                capped = allocate([minimums[i] for i in group], [weights[i] for i in group], ticks)
                for index, length in zip(group, capped, strict=True):
                    lengths[index] = length
        return list(map(TimedPassage, passages, lengths))


def _firsts_of_their_kind(clip: Clip, rows: Sequence[Passage]) -> Iterator[Passage]:
    """Yield the rows that show the first safe square, and the first of each reason to fail."""
    seen: set[object] = set()
    for row in takewhile(lambda row: row.show != "dead_end", rows):
        kinds = set()
        for at in map(clip.at, range(row.first, row.last + 1)):
            attack = at.attack()
            kinds.add((at.kind, attack.along if attack else ""))
        if kinds - seen and row.steps <= 4:
            yield row
        seen |= kinds
