"""The story of a search: its passages, the most important first.

A caption over motion states a rule, so it is true of any steps under it. Every other caption is
worked out from its own step.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from queens_render.draw.panels import Caption
from queens_render.film.director import (
    ENDINGS,
    FIRST_TIME,
    GLIMPSE,
    Passage,
    Still,
    Story,
    before,
    direct,
    stop,
    story_seconds,
)
from queens_render.film.pacing import Pace, SampledStep, most_frames, pick_evenly
from queens_render.film.profile import Timed
from queens_render.film.scene import total_ticks
from queens_render.puzzle.events import Mistake
from queens_render.puzzle.position import Position
from queens_render.scenes.search import captions
from queens_render.scenes.search.landmarks import branches, dead_end_at, landmarks_of
from queens_render.scenes.search.lookahead import removals_at
from queens_render.scenes.steps.view import (
    SearchShot,
    SearchView,
    Show,
    line_by_line,
    lines_run,
    next_line,
)
from queens_render.timeline.clip import Clip
from queens_render.words import Words

# Seconds.
_PACE = 0.35
_EVENT = 0.2  # the least in which one is seen
_STEP = 0.25
_LINE_OF_CODE = 0.35
_DEAD_END = 3.0
_SOLUTION = 2.5
_REMOVAL = 2.0
_FINALE = 3.0
_MISTAKE = 4.0
_IDEA_FROM = 20  # from here on, the method's idea comes even before the first solution
_BRANCHES_FROM = 40  # in a shorter film they would take time from the rules

_PLAIN_STEPS = 5  # with which a clip begins, before it gathers speed
_MOST_HELD = 4  # solutions, if each is to be seen
_MOST_BRANCHES = 30
_LEAST_BRANCH = 30  # steps

_Passages = list[Passage[SearchView]]


def story(
    clip: Clip, profile: Timed, words: Words, pace: Pace, by_line: bool = False
) -> list[SearchShot]:
    """The shots that tell a clip. With `by_line`, a step with the time goes through its code."""
    teller = _Teller(clip, words, by_line)
    offers = teller.offers(story_seconds(pace))
    told = Story(teller.ends(), offers, teller.view_of, words.reading_seconds)
    shots = direct(told, profile, pace)
    lines = list(line_by_line(clip, shots, profile)) if by_line else shots
    return lines if len(lines) <= most_frames(profile, total_ticks(shots)) else shots


class _Teller:
    """Writes the passages of one clip."""

    def __init__(self, clip: Clip, words: Words, by_line: bool) -> None:
        self._clip = clip
        self._words = words
        self._by_line = by_line
        self._landmarks = landmarks_of(clip)
        self._steps = range(clip.first + 1, clip.final.step + 1)  # after the opening's
        self._solved = [step for step in clip.solutions[:2] if step in self._steps][:1]
        self._goal = Caption(captions.opening_sentence(clip, words, brief=True), "opening")

    def view_of(self, sample: SampledStep) -> SearchView:
        show: Show = "step"
        if sample.hides_event:  # what was tried matters only on the way to the first solution
            show = "queens_only" if self._solved and sample.step > self._solved[0] else "blur"
        return SearchView(sample.step, show, is_fast=sample.is_fast)

    def ends(self) -> _Passages:
        return [self._opening(self._goal), self._finale(self._goal, GLIMPSE)]

    def offers(self, seconds: float) -> Iterator[Sequence[Passage[SearchView]]]:
        clip = self._clip
        words = self._words
        steps = self._steps
        red, backtrack, idea, _ = self._landmarks
        first_red = self._explained(red) if red else []
        later = clip.solutions[1:] if len(clip.solutions) <= _MOST_HELD else ()

        # The motion and its rules, with the result and the first solution.
        yield [Passage(steps, self._goal, pace=_PACE), self._moving(steps, self._goal.text, _EVENT)]
        yield [self._finale(self._result(brief=True), each) for each in ENDINGS]
        yield self._rules(_EVENT)
        yield self._rules(FIRST_TIME)
        if idea and seconds >= _IDEA_FROM:
            yield self._idea(idea)
        yield [self._solution(step, "solution", 1) for step in self._solved]
        if rest := self._rest():
            yield [self._moving(rest, words.say("rule_more"), _EVENT)]

        # The stops that explain.
        if idea:
            yield self._idea(idea)
        if backtrack:
            stuck, *why = self._explained(backtrack - 1)
            lifted = words.square(clip.at(backtrack - 1).placed[-1])
            said = why if backtrack - 1 == red else []  # or nothing would say what red is
            yield [*said, stuck, self._stop(backtrack, words.say("lift", square=lifted))]
            yield [*said, stuck, *self._explained(backtrack), *why]
        mistaken = clip.final.kind == "mistake"
        yield [self._finale(self._result(brief=False), _MISTAKE if mistaken else _FINALE)]
        goal = captions.name_method(clip, captions.opening_sentence(clip, words, False), words)
        yield [self._opening(Caption(goal, "opening"))]
        yield self._each(self._solved)
        if clip.first in clip.solutions[:1]:  # which the opening shows, but does not explain
            yield [self._explained(clip.first)[0]._replace(steps=steps[:0])]
        if clip.closes and clip.last > clip.first:
            view = SearchView(clip.last, "close")
            yield [stop(clip.last, view, Caption(words.say("all_back"), "close"))]
        if idea and (removals := self._removals(idea)):
            yield self._explained(idea)
            yield removals

        # The search from its beginning: a row at a time, and then step by step.
        rows = list(islice(self._rows(steps), int(seconds)))  # none is under a second
        way_down = [row for row in rows if row[-1].steps.stop < (backtrack or steps.stop)]
        yield [*self._each(steps[:1]), *first_red]
        for row in self._firsts_of_their_kind(way_down):
            yield self._each(row[-1].steps)
        yield [*first_red, *(passage for row in way_down for passage in row)]
        yield self._each(later)
        if seconds >= _BRANCHES_FROM:
            yield from map(self._branches, self._long_stretches())
        yield [*first_red, *(passage for row in rows for passage in row)]
        yield self._each(steps[: int(seconds)])

    # Motion

    def _moving(self, steps: range, text: str, first_time: float) -> Passage[SearchView]:
        """Steps under one rule. The first few are seen, as is the first event of each kind."""
        clip = self._clip
        red, backtrack, _, others = self._landmarks
        solutions = clip.solutions[: _MOST_HELD if len(clip.solutions) <= _MOST_HELD else 1]
        quick = self._steps[:_PLAIN_STEPS] if first_time > _EVENT else ()
        seconds = dict.fromkeys([*quick, *others], _EVENT) | dict.fromkeys(solutions, 2 * _EVENT)
        seconds |= dict.fromkeys([red, backtrack], first_time)
        views = {step: SearchView(step, is_fast=True) for step in seconds if step}
        if backtrack and first_time > _EVENT and backtrack - 1 != red:
            seconds[backtrack - 1] = first_time
            views[backtrack - 1] = SearchView(backtrack - 1, "dead_end", is_fast=True)
        stills = tuple(Still(step, views[step], seconds[step]) for step in sorted(views))
        return Passage(steps, Caption(text), stills, _PACE).cut(steps)

    def _rules(self, first_time: float) -> _Passages:
        """What red means, and from the first dead end on, what the search then does."""
        clip = self._clip
        steps = self._steps
        red, backtrack, *_ = self._landmarks
        rules = [self._moving(steps, captions.rule_of_red(clip, red, self._words), first_time)]
        if backtrack and clip.final.is_tree:
            onward = range(backtrack if backtrack - 1 == red else backtrack - 1, steps.stop)
            text = captions.rule_of_backtracking(clip, self._words)
            rules.append(self._moving(onward, text, first_time))
        return rules

    def _rest(self) -> range:
        """The steps that look for more solutions, once both rules have been seen."""
        clip = self._clip
        seen = max(self._landmarks.backtrack or 0, self._landmarks.red or 0, clip.first)
        solved = clip.solution_after(seen) if clip.final.is_tree else None
        return range(solved + 1, self._steps.stop) if solved else range(0)

    def _long_stretches(self) -> Iterator[range]:
        """The way from the first dead end to a solution, and the rest."""
        rest = self._rest()
        begin = (self._landmarks.backtrack or self._steps.stop) + 4 * self._clip.n
        yield from filter(None, (rest, range(begin, rest.start - 1 if rest else self._steps.stop)))

    def _branches(self, steps: range) -> _Passages:
        """Says what comes of each square that the topmost moving queen takes."""
        words = self._words
        passages = []
        for placing, end in islice(branches(self._clip, steps[0], steps[-1]), _MOST_BRANCHES):
            square = words.square(placing.placed[-1])
            own = range(max(placing.step, steps.start), end.step + 1)
            found = end.solutions - placing.solutions
            if len(own) < _LEAST_BRANCH or (found and len(placing.placed) > 1):
                continue
            solutions = words.counted("solutions", found)
            phrase = "branch_yields" if found else "branch_fails"
            text = words.say(phrase, square=square, solutions=solutions)
            passages.append(self._moving(own, text, _EVENT))
        for index, (one, other) in enumerate(pairwise(passages)):
            if other.steps.start - one.steps.stop <= self._clip.n:  # too few for a caption
                passages[index] = one._replace(steps=range(one.steps.start, other.steps.start))
        return passages

    # Stops

    def _opening(self, caption: Caption) -> Passage[SearchView]:
        """The goal, or else the board as it stands."""
        clip = self._clip
        shown = clip.solutions[0] if captions.shows_goal(clip) else clip.first
        view = SearchView(clip.first, "other_board", shown)
        return stop(clip.first, view, caption, GLIMPSE)._replace(is_held=True)

    def _result(self, brief: bool) -> Caption:
        clip = self._clip
        sentence = captions.brief_result if brief else captions.result_sentence
        is_good = clip.final.solutions and not clip.comparison.missed
        sign = "" if clip.final.kind == "mistake" else "solution" if is_good else "close"
        return Caption(sentence(clip, self._words), sign)

    def _finale(self, caption: Caption, seconds: float) -> Passage[SearchView]:
        """The last solution, or the mistake at which a trace stops, or else the fullest board."""
        clip = self._clip
        final = clip.final
        shown = clip.solutions[-1] if clip.solutions else final.step
        if not clip.at(shown).queens:
            shown = self._fullest_step()
        ends_on_failure = not (clip.closes or clip.at(shown).queens) and final.kind == "reject"
        is_own = ends_on_failure or isinstance(final.event, Mistake)
        view = SearchView(clip.last, "step" if is_own else "other_board", shown)
        return stop(clip.last + 1, view, caption, seconds)._replace(is_held=True)

    def _fullest_step(self) -> int:
        clip = self._clip
        if clip.final.solutions:
            return clip.timeline.solution_steps(clip.final)[0]
        steps = pick_evenly(range(clip.final.step + 1), 200)
        return max(steps, key=lambda step: len(clip.at(step).queens))

    def _stop(self, step: int, text: str, seconds: float = 1) -> Passage[SearchView]:
        return stop(step, SearchView(step), Caption(text), seconds)

    def _solution(self, step: int, phrase: str, seconds: float) -> Passage[SearchView]:
        text = self._words.say(phrase, number=self._words.number(self._clip.at(step).solutions))
        return self._stop(step, text, seconds)._replace(is_held=True)

    def _idea(self, step: int) -> _Passages:
        """The method's own idea. A few steps before it are too few for a rule of their own."""
        lead_in = range(self._steps.start, step)
        stops = self._removals(step)[:1] or self._explained(step)[-1:]
        is_near = len(lead_in) < _PLAIN_STEPS and self._landmarks.red not in lead_in
        return (
            [*stops, self._moving(lead_in, self._goal.text, _EVENT)]
            if lead_in and is_near
            else stops
        )

    def _removals(self, step: int) -> _Passages:
        """A picture for each square that a step's propagation removes."""
        at = self._clip.at(step)
        passages = []
        for shown in range(1, len(removals_at(at)) + 1):
            caption = Caption(captions.propagation_sentence(at, self._words, shown), "ask")
            passages.append(before(stop(step, SearchView(step, removals=shown), caption, _REMOVAL)))
        return passages

    def _each(self, steps: Iterable[int]) -> _Passages:
        return [each for step in steps if step in self._steps for each in self._explained(step)]

    def _explained(self, step: int) -> _Passages:
        """One step under its own caption. At a dead end, the line that is stuck follows it."""
        clip = self._clip
        words = self._words
        at = clip.at(step)
        if at.kind == "mistake":  # the finale explains it
            return []
        if at.kind == "solution" and not words.speaks_of_calls:
            return [self._solution(step, "solved", _SOLUTION)]
        text = captions.step_sentence(clip, step, words)
        if step == self._landmarks.red and not at.dead_end():
            text = words.say("red_because", reason=text)
        seconds = _SOLUTION if at.kind == "solution" else self._seconds_for(at)
        if self._by_line and at.kind != "lift":  # its caption comes only with the test
            seconds = max(seconds, _LINE_OF_CODE + words.reading_seconds(text))
        own = self._stop(step, text, seconds)._replace(is_held=at.kind == "solution")
        if not (line := dead_end_at(clip, at)):
            return [own]
        caption = Caption(captions.dead_end_sentence(at, line, words), "reject")
        stuck = stop(step, SearchView(step, "dead_end"), caption, _DEAD_END)
        # Unless it is attacked, the dead end would not show why this very square fails.
        return [stuck] if at.attack() else [stuck, before(own)]

    def _seconds_for(self, at: Position) -> float:
        """The time that it takes to follow a step: by eye, or line by line in the code."""
        return _LINE_OF_CODE * len(lines_run(at)) if self._by_line else _STEP

    # Rows

    def _rows(self, steps: range) -> Iterator[_Passages]:
        """The steps in order. The failures along a line and the queen that ends them are one."""
        while steps:
            run = self._attempts_along_a_line(steps)
            if row := [self._row(run)] if len(run) > 1 else self._explained(steps[0]):
                yield row[::-1]
            steps = steps[max(len(run), 1) :]

    def _attempts_along_a_line(self, steps: range) -> list[Position]:
        clip = self._clip
        start = clip.at(steps[0])
        if start.kind != "reject" or not start.square:
            return []
        line = start.line_of(start.square)
        run: list[Position] = []
        for at in map(clip.at, steps):
            is_on_line = at.square and at.line_of(at.square) == line
            is_new = all(at.square != other.square for other in run)
            # A refused square does not fail, and these others are explained on their own.
            is_special = at.is_refusal() or at.step == self._landmarks.idea or dead_end_at(clip, at)
            if at.kind not in ("reject", "place") or is_special or not (is_on_line and is_new):
                break
            run.append(at)
            if at.kind == "place":
                break
        return run

    def _row(self, run: Sequence[Position]) -> Passage[SearchView]:
        words = self._words
        end = run[-1]
        assert end.square
        line = words.capitalise(words.line(end.line_of(end.square)))
        failed = words.counted("fail", len(run) - 1)
        square = words.square(end.square)
        if end.kind != "place":
            text = words.say("row_failing", line=line)
        elif words.speaks_of_calls:
            call = words.call(next_line(self._clip, end))
            text = words.say("call_row", failed=failed, square=square, call=call)
        else:
            text = words.say("row_placed", line=line, failed=failed, square=square)
        stills = tuple(Still(at.step, SearchView(at.step), self._seconds_for(at)) for at in run)
        return Passage(range(run[0].step, end.step + 1), Caption(text), stills)

    def _firsts_of_their_kind(self, rows: Iterable[_Passages]) -> Iterator[_Passages]:
        """The short rows that show the first of each reason to fail."""
        seen: set[object] = set()
        for row in rows:
            attacks = (self._clip.at(step).attack() for step in row[-1].steps)
            kinds = {attack.along for attack in attacks if attack}
            if kinds - seen and len(row[-1].steps) <= 4:
                yield row
            seen |= kinds
