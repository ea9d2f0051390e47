"""Directs a search as a story. Motion gets half of the time, and captions share the rest."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from math import ceil
from typing import NamedTuple

from queens_render.film.pacing import (
    GLIMPSE,
    TimeLimit,
    allocate,
    apportion,
    fit_duration,
    most_frames,
    share_within,
    split_if_long,
)
from queens_render.film.profile import Timed
from queens_render.scenes.search.passages import (
    Passage,
    PassageBuilder,
    TimedPassage,
    passage_shots,
)
from queens_render.scenes.steps.view import SearchShot, line_by_line
from queens_render.timeline.clip import Clip
from queens_render.words import Words

# "The rest" is what lies between the first solution and the finale.
_REST_WEIGHT = (
    2.0  # of its fast-forward, against that to the first solution; in a loop, the inverse
)

_EVERY_STEP_SECONDS = 0.25  # if each step can have this long, none is left out
_COMFORT = 1.15  # a film with time to spare is read this much slower than it could be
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
        shots = list(passage_shots(builder, director.time_passages(), limit))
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
    keeps_moving: bool = False  # the fast-forwards get over half of the time
    shows_every_step: bool = False
    is_loop: bool = False  # the opening and the finale have no captions of their own
    removals: Sequence[Passage] = ()  # shown one at a time, before their step's own passage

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
        self._fast_forward = cache(builder.fast_forward)
        self._plan = _Plan(builder.opening(brief=True), {}, [builder.finale(brief=True)])

    def choose_passages(self) -> None:
        """Try the parts of the story in turn, the most important first."""
        builder = self._builder
        clip = self._clip
        first_solution = [] if self._opens_on_a_solution() else clip.solutions[:1]
        self._plan_motion(map(builder.brief_solution, first_solution))
        self._add(map(builder.single, first_solution))
        is_loop = self._limit.is_short and self._plan.keeps_moving and self._fills_half()
        self._try(self._plan._replace(is_loop=is_loop))
        early = self._first_rows(_LOOK_AHEAD)
        dead_end = next((i for i, each in enumerate(early) if each.show == "dead_end"), len(early))
        self._add(early[dead_end : dead_end + 1])
        if is_loop:
            self._try(self._plan._replace(opening=builder.opening(brief=False)))
            return
        self._try(self._plan._replace(ending=[builder.finale(brief=False)]))
        if clip.closes:
            self._try(self._plan._replace(ending=[builder.empty_board(), *self._plan.ending]))
        self._plan_removals()
        self._try(self._plan._replace(opening=builder.opening(brief=False)))
        self._add(early[dead_end + 1 : dead_end + 2])  # the backtrack
        self._try(self._plan._replace(shows_every_step=True))
        for row in _firsts_of_their_kind(clip, early[: dead_end + 1]):
            self._add(self._singles([row]))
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

    def _plan_motion(self, first_solution: Iterable[Passage]) -> None:
        """Begin with the loop, which no words may crowd out. Without room for it, the film cuts."""
        bare = self._plan._replace(fast_forwards=True, is_loop=True)
        for plan in (bare.with_passages(first_solution), bare):
            if self._fits(plan):
                self._plan = plan
                break
        else:
            return
        moving = self._plan._replace(keeps_moving=True)
        if self._fits(moving):
            self._plan = moving
        if self._limit.is_short:
            self._try(self._plan._replace(shows_every_step=True))

    def _plan_removals(self) -> None:
        """Explain the first propagation, with as many of its removals one by one as fit."""
        step = self._builder.first_propagation
        if step is None or not self._add([self._builder.single(step)]):
            return
        removals = self._builder.removals(step)
        for count in range(len(removals), 1, -1):
            if self._try(self._plan._replace(removals=removals[:count])):
                return

    def _fills_half(self) -> bool:
        """Say whether the clip has enough steps to move for half of the film."""
        return 2 * self._limit.moving_ticks(len(self._clip.steps)) >= self._limit.ticks

    def _opens_on_a_solution(self) -> bool:
        """Say whether the film is short and opens on a solution, and so is about later ones."""
        opens_on_one = self._solved == self._clip.first and len(self._clip.solutions) > 1
        return self._limit.is_short and opens_on_one

    def _first_rows(self, count: int) -> list[Passage]:
        """Return the clip's first passages, or none if the film opens on a solution."""
        steps = self._clip.steps
        rows = self._builder.rows(steps.start, steps.stop - 1)
        return [] if self._opens_on_a_solution() else list(islice(rows, count))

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
        passages = self._passages(plan)
        is_static = not any(passage.is_fast for passage in passages)
        has_frames = is_static or self._limit.has_frames_for(self._builder.least_frames(passages))
        fits = has_frames and self._fits(plan)
        if fits:
            self._plan = plan
        return fits

    def _fits(self, plan: _Plan) -> bool:
        """Say whether a plan is within the film's frames and time."""
        passages = self._passages(plan)
        minimums = self._minimums(passages, plan)
        most = most_frames(self._limit.profile, self._limit.ticks)
        has_frames = self._builder.least_frames(passages) <= most
        return has_frames and self._limit.fits(minimums)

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
                middle += [each for each in plan.removals if each.first == passage.first]
                middle += filter(None, (passage.prelude, passage))
                step = passage.last + 1
        if plan.is_loop and middle:
            return self._share_captions(plan.opening, middle, plan.ending[-1])
        return [plan.opening, *middle, *plan.ending]

    def _share_captions(
        self, opening: Passage, middle: list[Passage], finale: Passage
    ) -> list[Passage]:
        """Put a loop's first and last pictures under the captions of their neighbours."""
        first = middle[0]
        if first.is_fast and not self._clip.first:
            middle[0] = first._replace(caption=opening.caption)
            opening = opening._replace(least=GLIMPSE, shares_caption=True)
        last = middle[-1]
        found = self._builder.name_solutions(last) if last.is_fast else ""
        ends_on_solution = last.is_held
        if (found or ends_on_solution) and len(middle) > 1 and finale.sign == "solution":
            middle[-1] = last._replace(caption=found or last.caption)
            finale = finale._replace(caption=middle[-1].caption, least=GLIMPSE, shares_caption=True)
        return [opening, *middle, finale]

    def _moving_ticks(self, passages: Sequence[Passage], plan: _Plan) -> list[int]:
        """Share the time that is kept for motion among the fast-forwards. Other passages get 0."""
        limit = self._limit
        steps = [passage.steps if passage.is_fast else 0 for passage in passages]
        most = list(map(limit.moving_ticks, steps))
        rest_weight = 1 / _REST_WEIGHT if limit.is_short else _REST_WEIGHT
        weights = [rest_weight if passage.first > self._solved else 1 for passage in passages]
        return share_within(
            limit.moving_ticks(sum(steps)), steps if plan.shows_every_step else weights, most
        )

    def _minimums(self, passages: Sequence[Passage], plan: _Plan) -> list[int]:
        """Return the fewest ticks that each passage may last under this plan."""
        moving = self._moving_ticks(passages, plan) if plan.keeps_moving else [0] * len(passages)
        minimums = []
        for passage, ticks in zip(passages, moving, strict=True):
            if passage.is_fast and plan.shows_every_step:
                ticks = max(ticks, ceil(passage.steps * _EVERY_STEP_SECONDS * self._rate))
            ticks = max(ticks, self._builder.reading_ticks(passage, self._limit.profile))
            minimums.append(ticks + (self._hold if passage.is_held else 0))
        return minimums

    def time_passages(self) -> list[TimedPassage]:
        """Share the film's time among the chosen passages."""
        passages = self._passages(self._plan)
        minimums = self._minimums(passages, self._plan)
        total = self._limit.ticks
        if sum(minimums) > total:  # too short for two captions, so the result keeps the opening's
            opening = passages[0]
            ending = passages[-1]._replace(caption=opening.caption, sign=opening.sign)
            return list(map(TimedPassage, (opening, ending), apportion(total, [1, 1])))
        if not any(passage.is_fast for passage in passages):
            total = self._limit.length(ceil(_COMFORT * sum(minimums)))
        weights = [
            min(least, passage.steps * float(self._rate) / 8) if passage.is_fast else least / 4
            for passage, least in zip(passages, minimums, strict=True)
        ]
        lengths = allocate(minimums, weights, total)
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
