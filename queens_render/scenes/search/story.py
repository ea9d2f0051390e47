"""Directs a search as a story, by choosing the most important passages that fit the time."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from math import ceil
from typing import NamedTuple

from queens_render.film.pacing import fit_duration, most_frames, shares
from queens_render.film.profile import Timed
from queens_render.scenes.search.passages import (
    STEP_BY_EYE,
    Passage,
    PassageBuilder,
    TimedPassage,
    reading_ticks,
    shots_of,
)
from queens_render.scenes.search.view import SearchShot, walked
from queens_render.timeline.clip import Clip
from queens_render.words import Words

_REST_AT_MOST = 0.39  # of a whole search's film, between its first solution and its finale
_FIRST_LEG = 0.13  # the share of a film that the bridge to the first solution asks for
_REST = 0.27  # and the bridge after it
_COMFORT = 1.15  # a film with time to spare is read this much slower than it could be
_TELLS_ALL_FROM = 20  # seconds
_LOOK_AHEAD = 600  # passages, in which to find the first of each kind
_MOST_HELD = 3  # later solutions that each get a pause

Told = dict[int, Passage]  # by first step


def story(
    clip: Clip,
    profile: Timed,
    words: Words,
    duration: float | None,
    hold: float | None,
    walks: bool = False,
) -> list[SearchShot]:
    """Returns the shots that tell a clip as a story.

    With `walks`, each step that has the time goes through its lines of code in turn.
    """
    teller = PassageBuilder(clip, words, walks)

    def tell(profile: Timed, total: int, is_exact: bool) -> list[SearchShot]:
        plan = _Plan(teller, profile, total, profile.ticks(hold or 0))
        plan.choose()
        shots = shots_of(teller, plan.timed(is_exact), profile)
        by_line = list(walked(clip, shots, profile)) if walks else shots
        return by_line if len(by_line) <= most_frames(profile, total) else shots

    held = len({clip.first, *clip.solutions[:1], clip.last})
    return fit_duration(tell, profile, duration, hold, held)


class _Choice(NamedTuple):
    """One selection of the passages that a film tells."""

    opening: Passage
    ending: list[Passage]
    told: Told
    has_bridges: bool = False
    bridge_room: float = 0.0  # how much of the time that bridges ask for they get


class _Plan:
    """Chooses a film's passages, and times them so that nothing is ever rushed.

    It starts from the barest film, and adds each part that still fits.
    """

    def __init__(self, teller: PassageBuilder, profile: Timed, total: int, hold: int) -> None:
        clip = teller.clip
        self.teller = teller
        self._clip = clip
        self._profile = profile
        self._total = total
        self._hold = hold
        self._solved = clip.solutions[0] if clip.solutions else clip.last
        self._caps_rest = clip.n >= 6 and clip.first == 0 and clip.closes
        # So few steps can all be seen, in at most half of the film.
        self._is_short_search = len(clip.steps) * STEP_BY_EYE * profile.rate <= total / 2
        self._bridge = cache(teller.bridge)
        self._chosen = _Choice(teller.opening(brief=True), [teller.finale(brief=True)], {})

    def choose(self) -> None:
        """Tries the parts of the story in turn, the most important first."""
        teller = self.teller
        clip = self._clip
        steps = clip.steps
        start = list(islice(teller.rows(steps.start, steps.stop - 1), _LOOK_AHEAD))
        if self._is_sequel():
            start = []
        else:
            self._tell(map(teller.single, clip.solutions[:1]))
        dead_end = next((i for i, each in enumerate(start) if each.show == "dead_end"), len(start))
        self._tell(start[dead_end : dead_end + 1])
        self._adopt(self._chosen._replace(ending=[teller.finale(brief=False)]))
        if clip.closes:
            self._adopt(self._chosen._replace(ending=[teller.empty_board(), *self._chosen.ending]))
        self._adopt(self._chosen._replace(has_bridges=True))
        self._adopt(self._chosen._replace(opening=teller.opening(brief=False)))
        self._tell(start[dead_end + 1 : dead_end + 2])
        self._adopt(self._chosen._replace(bridge_room=1.0 if self._is_short_search else 0.5))
        for row in _firsts_of_their_kind(clip, start[: dead_end + 1]):
            self._tell(self._singles([row]))
        self._adopt(self._chosen._replace(bridge_room=1.0))
        self._tell_most(start[:dead_end], self._untold)
        self._tell(start[dead_end + 2 : dead_end + 3])
        if clip.solutions:
            near = range(max(self._solved - 2 * clip.n, steps.start), self._solved)
            self._tell(self._untold(list(teller.rows(near.start, near.stop - 1))[-1:]))
        if len(clip.solutions) <= 1 + _MOST_HELD:
            self._tell(map(teller.single, clip.solutions[1:]))
        most = int(self._total / self._profile.rate)  # no passage is under a second
        rows = list(islice(teller.rows(steps.start, steps.stop - 1), most))
        self._tell_most([] if self._is_sequel() else rows, self._untold)
        self._tell_most(_in_order(self._chosen.told), self._singles)

    def _is_sequel(self) -> bool:
        """Says whether the film is short and opens on a solution, and so is about later ones."""
        is_short = self._total < _TELLS_ALL_FROM * self._profile.rate
        return is_short and self._solved == self._clip.first and len(self._clip.solutions) > 1

    def _untold(self, rows: Sequence[Passage]) -> list[Passage]:
        """Returns the rows that share no step with a passage that is told already."""
        told = self._chosen.told.values()
        taken = {step for passage in told for step in range(passage.first, passage.last + 1)}
        return [row for row in rows if taken.isdisjoint(range(row.first, row.last + 1))]

    def _singles(self, rows: Sequence[Passage]) -> list[Passage]:
        """Returns a passage of its own for each step of the rows."""
        steps = (step for row in rows for step in range(row.first, row.last + 1))
        return list(map(self.teller.single, steps))

    def _with(self, passages: Iterable[Passage]) -> _Choice:
        """Returns the present choice with these passages added."""
        told = self._chosen.told | {passage.first: passage for passage in passages}
        return self._chosen._replace(told=told)

    def _tell(self, passages: Iterable[Passage]) -> bool:
        """Adds the passages if they all fit, and says whether they did."""
        return self._adopt(self._with(passages))

    def _tell_most(
        self, rows: Sequence[Passage], telling: Callable[[Sequence[Passage]], list[Passage]]
    ) -> None:
        """Tells as many of the rows as fit, from the first on."""
        if self._tell(telling(rows)):
            return

        def is_too_many(count: int) -> bool:
            return not self._fits(self._with(telling(rows[:count])))

        most = bisect_left(range(1, len(rows)), True, key=is_too_many)
        self._tell(telling(rows[:most]))

    def _adopt(self, choice: _Choice) -> bool:
        """Takes the choice if it fits, and says whether it did."""
        fits = self._fits(choice)
        if fits:
            self._chosen = choice
        return fits

    def _passages(self, choice: _Choice) -> list[Passage]:
        """Returns a choice's passages in the order of the film, with any bridges between them."""
        middle = []
        step = self._clip.steps.start
        if self._clip.first > 0:  # the opening has shown this step
            step += 1
        for passage in [*_in_order(choice.told), None]:
            stop = passage.first if passage else self._clip.steps.stop
            if choice.has_bridges and step < stop:
                middle.append(self._bridge(step, stop - 1))
            if passage:
                middle += filter(None, (passage.prelude, passage))
                step = passage.last + 1
        return [choice.opening, *middle, *choice.ending]

    def _is_rest(self, passage: Passage) -> bool:
        """Says whether a passage is in the part after the first solution whose time is capped."""
        return self._caps_rest and self._solved < passage.first < self._clip.last

    def _asks(self, passage: Passage) -> float:
        """Returns the ticks that a bridge would like, to be followed by eye. Others ask for 0."""
        if not passage.is_bridge:
            return 0
        if self._is_short_search:
            return passage.steps * STEP_BY_EYE * float(self._profile.rate)
        share = _REST if passage.first > self._solved else _FIRST_LEG
        if self._solved >= self._clip.final.step:  # no rest, so this leg is the whole middle
            share += _REST / 2
        return min(share * self._total, passage.steps * float(self._profile.rate) / 8)

    def _least(self, passage: Passage, choice: _Choice) -> int:
        """Returns the fewest ticks that a passage may last under this choice."""
        reading = reading_ticks(passage, self.teller.words, self._profile)
        watching = ceil(choice.bridge_room * self._asks(passage))
        return max(reading, watching) + (self._hold if passage.is_held else 0)

    def _fits(self, choice: _Choice) -> bool:
        """Says whether a choice is within the film's frames and time, and the cap on the rest."""
        passages = self._passages(choice)
        rest = sum(self._least(passage, choice) for passage in passages if self._is_rest(passage))
        return (
            len(passages) <= most_frames(self._profile, self._total)
            and sum(self._least(passage, choice) for passage in passages) <= self._total
            and rest <= _REST_AT_MOST * self._total
        )

    def timed(self, is_exact: bool) -> list[TimedPassage]:
        """Shares the film's time among the chosen passages."""
        passages = self._passages(self._chosen)
        total = self._total
        least = [self._least(passage, self._chosen) for passage in passages]
        if sum(least) > total:
            return self._one_caption(passages)
        if not is_exact and not any(passage.is_bridge for passage in passages):
            total = min(total, ceil(_COMFORT * sum(least)))
        weights = [max(t / 4, self._asks(each)) for each, t in zip(passages, least, strict=True)]
        spare = shares(total - sum(least), weights)
        rest = [index for index, passage in enumerate(passages) if self._is_rest(passage)]
        allowed = max(0, int(_REST_AT_MOST * total) - sum(least[index] for index in rest))
        if sum(spare[index] for index in rest) > allowed:
            others = sorted(set(range(len(passages))).difference(rest))
            for group, ticks in ((rest, allowed), (others, total - sum(least) - allowed)):
                portions = shares(ticks, [weights[index] for index in group])
                for index, share in zip(group, portions, strict=True):
                    spare[index] = share
        return [TimedPassage(p, a + b) for p, a, b in zip(passages, least, spare, strict=True)]

    def _one_caption(self, passages: Sequence[Passage]) -> list[TimedPassage]:
        """Keeps the opening's caption on for the result, in a film too short for two."""
        opening = passages[0]
        ticks = shares(self._total, [1, 1])
        ending = passages[-1]._replace(caption=opening.caption, sign=opening.sign)
        return [TimedPassage(opening, ticks[0]), TimedPassage(ending, ticks[1])]


def _in_order(told: Told) -> list[Passage]:
    return [told[first] for first in sorted(told)]


def _firsts_of_their_kind(clip: Clip, rows: Sequence[Passage]) -> Iterator[Passage]:
    """Yields the rows that show the first safe square, and the first of each reason to fail."""
    seen: set[object] = set()
    for row in takewhile(lambda row: row.show != "dead_end", rows):
        kinds = set()
        for at in map(clip.at, range(row.first, row.last + 1)):
            attack = at.attack()
            kinds.add((at.kind, attack.along if attack else ""))
        if kinds - seen and row.steps <= 4:
            yield row
        seen |= kinds
