"""Groups a search's steps into passages, each under one caption that is true of all its steps.

`PassageBuilder` writes the passages. Once the story has chosen and timed some, `passage_shots`
turns them into shots.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice, takewhile
from math import ceil
from typing import NamedTuple

from queens_render.draw.panels import Caption
from queens_render.film.pacing import (
    QUICKEST_STEP,
    TimeLimit,
    allocate,
    apportion,
    frame_counts,
    pick_evenly,
)
from queens_render.film.profile import Timed
from queens_render.film.scene import Shot
from queens_render.puzzle.board import Line
from queens_render.puzzle.events import Mistake
from queens_render.puzzle.position import Position
from queens_render.scenes.search import captions
from queens_render.scenes.search.lookahead import removals_at
from queens_render.scenes.steps.view import SearchShot, SearchView, Show, lines_run, next_line
from queens_render.timeline.clip import Clip
from queens_render.words import Words

WATCHABLE_STEP = 0.35  # seconds: a fast-forward with this long for each step is shown plainly
_STEP_SECONDS = 0.25
_LINE_SECONDS = 0.35  # for each line of code that a step runs
_PLAIN_STEPS = 5  # with which a clip begins, before it gathers speed
_KEY_STEP_SECONDS = Fraction(1, 5)
_KEY_STEPS_WITHIN = 2_000  # steps from the beginning
_DEAD_END_SECONDS = 3.0
_SOLUTION_SECONDS = 2.5
_REMOVAL_SECONDS = 2.0
_MOST_BRANCHES = 30
_FEW_STEPS = 60  # a fast-forward over so few keeps one caption


class Passage(NamedTuple):
    """The steps from `first` to `last`, which a story shows under one caption."""

    first: int
    last: int
    caption: str
    sign: str = ""  # before the caption, if not each step's own
    show: Show = "step"
    least: float = 1.0  # seconds on screen, or more if its caption needs them
    board_step: int = 0  # the step whose board an opening or a finale shows
    is_held: bool = False  # the user's hold adds to it
    prelude: "Passage | None" = None  # shown first, about the same step
    is_row: bool = False  # the attempts along one line, each seen in turn
    is_fast: bool = False  # a fast-forward over steps that are not explained one by one
    shares_caption: bool = False  # its neighbour has the time to read it
    removals: int | None = None  # how many of its step's removals are shown; None is all

    @property
    def steps(self) -> int:
        return self.last - self.first + 1


class TimedPassage(NamedTuple):
    """A passage, and how long it lasts."""

    passage: Passage
    ticks: int


class PassageBuilder:
    """Writes the passages of one clip. With `by_line`, a step has time for each line of code."""

    def __init__(self, clip: Clip, words: Words, by_line: bool = False) -> None:
        self.clip = clip
        self.words = words
        self.by_line = by_line

    def reading_ticks(self, passage: Passage, profile: Timed) -> int:
        """Return the fewest ticks in which a passage can be read and followed."""
        reading = 0 if passage.shares_caption else self.words.reading_seconds(passage.caption)
        key_steps = self.key_steps_in(passage)
        watching = (len(key_steps) + 1) * key_step_ticks(profile) if key_steps else profile.shortest
        return max(ceil(max(passage.least, reading) * profile.rate), watching)

    def least_frames(self, passages: Iterable[Passage]) -> int:
        return sum(1 + len(self.key_steps_in(passage)) for passage in passages)

    def key_steps_in(self, passage: Passage) -> list[int]:
        """Return the steps that a fast-forward still shows plainly, each with its own event."""
        inside = (step for step in self._key_steps if passage.first <= step <= passage.last)
        return list(inside) if passage.is_fast else []

    @cached_property
    def _key_steps(self) -> list[int]:
        """The first few steps, and the first of each kind."""
        clip = self.clip
        firsts = first_of_each_kind(clip).values()
        return sorted({*clip.steps[:_PLAIN_STEPS], *firsts, *clip.solutions[:1]})

    @cached_property
    def first_propagation(self) -> int | None:
        """The first step at which arc consistency removes a square."""
        clip = self.clip
        if not clip.final.propagates:
            return None
        early = map(clip.at, clip.steps[:_KEY_STEPS_WITHIN])
        return next((at.step for at in early if removals_at(at)), None)

    def removals(self, step: int) -> list[Passage]:
        """Return a passage for a step's queen before any removal, and then one for each."""
        at = self.clip.at(step)
        passages = []
        for shown in range(len(removals_at(at)) + 1):
            text = captions.propagation_sentence(at, self.words, shown)
            passages.append(
                Passage(step, step, text, "ask", least=_REMOVAL_SECONDS, removals=shown)
            )
        return passages

    def step_seconds(self, step: int) -> float:
        """Return the time needed to follow a step: by eye, or line by line in the code."""
        return _LINE_SECONDS * len(lines_run(self.clip.at(step))) if self.by_line else _STEP_SECONDS

    def opening(self, brief: bool) -> Passage:
        """Return the passage that opens a film, on the goal or on the board as it stands."""
        clip = self.clip
        text = captions.opening_sentence(clip, self.words, brief)
        if not brief:
            text = captions.name_method(clip, text, self.words)
        shown = clip.solutions[0] if captions.shows_goal(clip) else clip.first
        return Passage(
            clip.first, clip.first, text, "opening", "other_board", board_step=shown, is_held=True
        )

    def finale(self, brief: bool) -> Passage:
        """Return the passage that gives the result, or the mistake at which a trace stops."""
        clip = self.clip
        final = clip.final
        text = captions.result_sentence(clip, self.words)
        if isinstance(final.event, Mistake):
            text = (
                self.words.mistake_place(final.event.number, final.event.is_line) if brief else text
            )
            return Passage(clip.last, clip.last, text, least=1 if brief else 4, is_held=True)
        if brief:
            text = self.words.counted("solutions", final.solutions)
        shown = clip.solutions[-1] if clip.solutions else final.step
        if not clip.at(shown).queens:
            shown = self._fullest_step()
        sign = "solution" if final.solutions and not clip.comparison.missed else "close"
        least = 1 if brief else 3
        ends_on_failure = not (clip.closes or clip.at(shown).queens) and final.kind == "reject"
        show: Show = "step" if ends_on_failure else "other_board"  # rather than a bare board
        return Passage(clip.last, clip.last, text, sign, show, least, shown, is_held=True)

    def empty_board(self) -> Passage:
        """Return the passage that says that every queen has been taken back."""
        text = self.words.say("all_back")
        return Passage(self.clip.last, self.clip.last, text, "close", "close")

    def _fullest_step(self) -> int:
        """Return the step of the first solution, or else of the fullest board in a sample."""
        clip = self.clip
        if clip.solutions:
            return clip.solutions[0]
        if clip.final.solutions:
            return clip.timeline.solution_steps(clip.final)[0]
        steps = pick_evenly(range(clip.final.step + 1), 200)
        return max(steps, key=lambda step: len(clip.at(step).queens))

    def single(self, step: int) -> Passage:
        """Return the passage that explains one step on its own."""
        position = self.clip.at(step)
        if line := self._dead_end(position):
            text = captions.dead_end_sentence(position, line, self.words)
            stuck = Passage(step, step, text, "reject", "dead_end", _DEAD_END_SECONDS)
            if position.attack():
                return stuck
            # The dead end would not show why this very square was taken, or refused.
            own = Passage(step, step, captions.step_sentence(self.clip, step, self.words))
            return stuck._replace(prelude=own)
        if position.kind == "solution":
            if self.words.speaks_of_calls:
                text = captions.step_sentence(self.clip, step, self.words)
            else:
                text = self.words.say("solved", number=self.words.number(position.solutions))
            return Passage(step, step, text, least=_SOLUTION_SECONDS, is_held=True)
        text = captions.step_sentence(self.clip, step, self.words)
        least = self.step_seconds(step)
        if self.by_line and position.kind != "lift":  # its caption comes only with the test
            least = max(least, _LINE_SECONDS + self.words.reading_seconds(text))
        return Passage(step, step, text, least=least)

    def brief_solution(self, step: int) -> Passage:
        """Return a passage that only numbers the solution at a step."""
        number = self.words.number(self.clip.at(step).solutions)
        return Passage(step, step, self.words.say("solution", number=number), is_held=True)

    def _dead_end(self, position: Position) -> Line | None:
        """Return the line on which the search is stuck at this position, if there is one.

        Not all solvers log failures, so it may be only the lift after the position that reveals it.
        """
        if position.kind not in ("place", "reject"):
            return None
        following = self.clip.at(position.step + 1)
        gives_up = following.kind == "lift" and following.placed == position.placed[:-1]
        return position.stuck_line() if gives_up else position.dead_end()

    def rows(self, first: int, last: int) -> Iterator[Passage]:
        """Yield passages that cover every step from `first` to `last`.

        The failures along a line and the queen that ends them make one passage.
        """
        while first <= last:
            passage = self._row(first, last)
            yield passage
            first = passage.last + 1

    def _row(self, first: int, last: int) -> Passage:
        """Return the run of attempts along one line from `first` on, or else that step alone."""
        clip = self.clip
        words = self.words
        start = clip.at(first)
        if start.kind != "reject" or not start.square:
            return self.single(first)
        line = start.line_of(start.square)

        def goes_on(position: Position) -> bool:
            square = position.square
            # A refused square does not fail, and the first propagation is explained on its own.
            if position.is_refusal() or position.step == self.first_propagation:
                return False
            is_attempt = position.kind in ("reject", "place") and not self._dead_end(position)
            return is_attempt and square is not None and position.line_of(square) == line

        run = []
        squares = set()
        for position in takewhile(goes_on, map(clip.at, range(first, last + 1))):
            if position.square in squares:
                break
            run.append(position)
            squares.add(position.square)
            if position.kind == "place":
                break
        if len(run) < 2:
            return self.single(first)
        end = run[-1]
        name = words.capitalise(words.line(line))
        if end.kind == "place" and end.square:
            failed = words.counted("fail", len(run) - 1)
            square = words.square(end.square)
            text = words.say("row_placed", line=name, failed=failed, square=square)
            if words.speaks_of_calls:
                call = words.call(next_line(clip, end))
                text = words.say("call_row", failed=failed, square=square, call=call)
        else:
            text = words.say("row_failing", line=name)
        least = sum(self.step_seconds(at.step) for at in run)
        return Passage(first, end.step, text, least=least, is_row=True)

    def fast_forward(self, first: int, last: int) -> Passage:
        """Return a fast-forward over any stretch of steps, under one caption."""
        start = self.clip.at(first)
        end = self.clip.at(last)
        words = self.words
        found = range(start.solutions_before + 1, end.solutions + 1)
        if len(found) > 1:
            low = words.number(found[0])
            high = words.number(found[-1])
            text = words.say("searching_found", first=low, last=high)
        elif _shared_depth(start, end):
            text = words.say("searching_from", square=words.square(start.placed[0]))
        else:
            text = words.say("searching")
        return Passage(first, last, text, "fast", is_fast=True)

    def name_solutions(self, passage: Passage) -> str:
        """Return a caption that numbers the solutions collected by a passage's end, if several."""
        first = self.clip.solutions_before + 1
        last = self.clip.at(passage.last).solutions
        return self.words.solution_numbers(first, last) if first < last else ""

    def branches(self, first: int, last: int) -> list[Passage]:
        """Split a stretch of steps into fast-forwards, wherever its topmost moving queen moves.

        The list is empty if the parts would be too many, or would leave out much of the stretch.
        """
        depth = _shared_depth(self.clip.at(first), self.clip.at(last))
        found = list(islice(self._branches(first, last, depth), _MOST_BRANCHES + 1))
        covered = sum(passage.steps for passage in found)
        is_useful = len(found) <= _MOST_BRANCHES and covered > 0.9 * (last - first)
        return found if is_useful else []

    def _branches(self, first: int, last: int, depth: int) -> Iterator[Passage]:
        """Yield a fast-forward for each square on which the queen at this depth stands."""
        clip = self.clip
        words = self.words
        while clip.final.is_tree:
            nearby = map(clip.at, range(first, min(first + 2 * clip.n, last) + 1))
            start = next((at for at in nearby if len(at.placed) > depth), None)
            if not start:
                return
            path = start.born[: depth + 1]
            square = words.square(start.placed[depth])
            placing = clip.at(path[-1])
            end = clip.at(clip.timeline.step_of_lift(placing, last + 1) - 1)
            found = end.solutions - placing.solutions
            is_over = clip.at(end.step + 1).born[: depth + 1] != path
            if is_over and not found:
                text = words.say("branch_fails", square=square)
            elif is_over and not depth:
                solutions = words.counted("solutions", found)
                text = words.say("branch_yields", square=square, solutions=solutions)
            else:
                text = words.say("searching_with" if depth else "searching_from", square=square)
            yield Passage(start.step, end.step, text, "fast", is_fast=True)
            first = end.step + 1


def first_of_each_kind(clip: Clip) -> dict[str, int]:
    """Find a clip's first placement, failed attempt and backtrack, by their kind of event."""
    firsts: dict[str, int] = {}
    for at in map(clip.at, clip.steps[:_KEY_STEPS_WITHIN]):
        if at.kind in ("place", "reject", "lift"):
            firsts.setdefault(at.kind, at.step)
        if len(firsts) == 3:
            break
    return firsts


def _shared_depth(start: Position, end: Position) -> int:
    """Count the first queens that stand all the way from one position to the other."""
    paths = (zip(at.placed, at.born, strict=True) for at in (start, end))
    pairs = zip(*paths, strict=False)  # either path may be the longer
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def passage_shots(
    builder: PassageBuilder, timed: Sequence[TimedPassage], limit: TimeLimit
) -> Iterator[SearchShot]:
    """Yield the shots of the passages, with steps left out where frames are too few."""
    clip = builder.clip
    profile = limit.profile
    split = [part for each in timed for part in _split_by_branch(builder, each, profile)]
    if not limit.is_short and limit.has_frames_for(builder.least_frames(p for p, _ in split)):
        timed = split
    key_steps = [_time_key_steps(builder, each, profile) for each in timed]
    counts = frame_counts(
        [each.passage.steps - len(keys) for each, keys in zip(timed, key_steps, strict=True)],
        [each.ticks - sum(keys.values()) for each, keys in zip(timed, key_steps, strict=True)],
        profile,
        reserved=sum(map(len, key_steps)),
    )
    solved = clip.solutions[0] if clip.solutions else clip.last
    passages = [
        _plain_if_slow(each, count + len(keys), profile)
        for each, count, keys in zip(timed, counts, key_steps, strict=True)
    ]
    fast = [index for index, passage in enumerate(passages) if passage.is_fast]
    approach = [index for index in fast if passages[index].first < solved] or [-1]
    # Solutions collect from the first fast-forward after the first of them, or else in the finale.
    collects_from = next((i for i in fast if passages[i].first > solved), len(passages) - 1)
    for index, passage in enumerate(passages):
        ticks = timed[index].ticks
        keys = key_steps[index]
        collects = index >= collects_from and len(clip.solutions) > 1
        count = passage.steps if counts[index] + len(keys) >= passage.steps else counts[index]
        steps = _sample_steps(
            passage, count, speeds_up=index == approach[0], slows_down=index == approach[-1]
        )
        show = _choose_show(passage, count, ticks / float(profile.rate), collects)
        if show != passage.show:
            steps = sorted({*steps, *keys})
            least = [keys.get(step, profile.shortest) for step in steps]
            lengths = allocate(least, [1e-9 if step in keys else 1 for step in steps], ticks)
        elif builder.by_line and passage.is_row:
            lengths = apportion(ticks, list(map(builder.step_seconds, steps)))
        else:
            lengths = _frame_lengths(passage, len(steps), ticks, profile)
        caption = Caption(passage.caption, passage.sign)
        for step, length in zip(steps, lengths, strict=True):
            shown = "step" if step in keys else show
            view = SearchView(step, shown, passage.board_step, is_fast=passage.is_fast)
            yield Shot(view._replace(removals=passage.removals), length, caption)


def _time_key_steps(builder: PassageBuilder, timed: TimedPassage, profile: Timed) -> dict[int, int]:
    """Return the ticks for each key step of a fast-forward. Together they may take half of it."""
    steps = builder.key_steps_in(timed.passage)
    least = key_step_ticks(profile)
    half = timed.ticks // (2 * len(steps) or 1)
    return dict.fromkeys(steps, min(max(least, half), 2 * least))


def key_step_ticks(profile: Timed) -> int:
    """Return the fewest ticks in which a single event can be seen."""
    return max(ceil(_KEY_STEP_SECONDS * profile.rate), profile.shortest)


def _split_by_branch(
    builder: PassageBuilder, timed: TimedPassage, profile: Timed
) -> Iterable[TimedPassage]:
    """Split a long fast-forward into as many captions as can be read, to say what is going on."""
    whole, ticks = timed
    is_long = whole.is_fast and whole.steps > _FEW_STEPS
    branches = builder.branches(whole.first, whole.last) if is_long else []
    for size in range(1, len(branches)):
        groups = [branches[start : start + size] for start in range(0, len(branches), size)]
        parts = [
            group[0] if len(group) == 1 else builder.fast_forward(group[0].first, group[-1].last)
            for group in groups
        ]
        minimums = [builder.reading_ticks(part, profile) for part in parts]
        if sum(minimums) <= ticks:
            lengths = allocate(minimums, [part.steps for part in parts], ticks)
            return map(TimedPassage, parts, lengths)
    return [timed]


def _plain_if_slow(timed: TimedPassage, frames: int, profile: Timed) -> Passage:
    """Turn a fast-forward that shows each of its steps slowly enough into a plain passage."""
    passage, ticks = timed
    is_slow = ticks >= int(passage.steps * WATCHABLE_STEP * profile.rate)
    if passage.is_fast and frames >= passage.steps and is_slow:
        return passage._replace(is_fast=False, sign="opening")
    return passage


def _sample_steps(passage: Passage, count: int, speeds_up: bool, slows_down: bool) -> list[int]:
    """Pick `count` of a passage's steps to show, ending on its last.

    They are evenly spread, except on the way to the first solution, where they gather speed and
    lose it again.
    """
    if count == 1:
        return [passage.last]
    spare = passage.steps - count
    steps = []
    for index in range(count):
        x = index / (count - 1)
        if speeds_up and slows_down:
            x = x * x * (3 - 2 * x)
        elif speeds_up:
            x = x * x
        elif slows_down:
            x = x * (2 - x)
        steps.append(passage.first + index + round(spare * x))
    return steps


def _choose_show(passage: Passage, frames: int, seconds: float, collects: bool) -> Show:
    """Choose how a passage is drawn: steps too quick to follow show no event."""
    can_be_followed = seconds / frames >= QUICKEST_STEP and frames == passage.steps
    if not passage.is_fast or passage.steps == 1 or can_be_followed:
        return passage.show
    return "queens_only" if collects else "blur"


def _frame_lengths(passage: Passage, frames: int, ticks: int, profile: Timed) -> list[int]:
    """Share a passage's ticks evenly among its frames, except that a row rests on its last."""
    least = max(profile.shortest, ceil(QUICKEST_STEP * profile.rate))
    if not passage.is_row or frames * least > ticks:
        return apportion(ticks, [1] * frames)
    weights = [1] * (frames - 1) + [3]
    return allocate([least] * frames, weights, ticks)
