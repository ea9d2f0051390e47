"""Searches side by side, on a clock of one placement, or one step of a local search, a tick."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from queens_render.errors import InputError, Message
from queens_render.film.pacing import SampledStep, StepRange
from queens_render.film.scene import Shot
from queens_render.options import Options, values
from queens_render.puzzle.events import END, Moment, never
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds, bounds
from queens_render.puzzle.trace import Trace, is_ours
from queens_render.scenes.search.view import SearchView
from queens_render.timeline.clip import Clip, Limit, clip_of
from queens_render.timeline.local_search import LocalSearchRun
from queens_render.timeline.searches import Searches, search_keywords
from queens_render.timeline.timeline import Timeline

_LONGEST = 24  # characters of a name that is left whole
_KEPT = 20  # characters of a longer one


def file_labels(paths: Sequence[Path]) -> list[str]:
    """Return a label for each trace file, or "" for standard input."""
    return shortened([_name(path, paths) for path in paths])


def shortened(names: Sequence[str]) -> list[str]:
    """Return the names with the long ones cut down. Any that are still equal are numbered."""
    labels = [_cut(name, set(names) - {name, ""}) for name in names]
    return [
        f"{label} ({labels[: index + 1].count(label)})"
        if label and labels.count(label) > 1
        else label
        for index, label in enumerate(labels)
    ]


def _shared(*sequences: Sequence[str]) -> int:
    """Return the length of the beginning that all the sequences have in common."""
    columns = zip(*sequences, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _stem(path: Path) -> str:
    return re.sub(r"(?i)(\.jsonl)?(\.gz)?$", "", path.name)


def _name(path: Path, paths: Sequence[Path]) -> str:
    """Return a file's name, after the folders that tell it from its namesakes."""
    if str(path) == "-":
        return ""
    folders = [other.absolute().parent.parts for other in paths if _stem(other) == _stem(path)]
    own = path.absolute().parent.parts[_shared(*folders) :]
    return "".join(filter(str.isprintable, "/".join([*own, _stem(path)])))


def _cut(name: str, others: set[str]) -> str:
    """Return a long name with an ellipsis for each stretch that it can spare."""
    width = 2 if any(east_asian_width(sign) == "W" for sign in name) else 1
    if len(name) * width <= _LONGEST:
        return name
    room = _KEPT // width
    spans = [_difference(name, other, room // 5) for other in others] or [range(len(name))]
    starts = {span.start for span in spans}
    longest = max(spans, key=len)
    if len(starts) == 1 and len(longest) > room:
        kept = {*longest[: room * 3 // 5], *longest[-room * 2 // 5 :]}
    else:
        kept = {index for span in spans for index in span[: room // len(starts)]}
    return re.sub("…+", "…", "".join(sign if i in kept else "…" for i, sign in enumerate(name)))


def _difference(name: str, other: str, lead: int) -> range:
    """Return where a name differs from another, widened to whole words.

    If that would add more than twice `lead` characters in front, it adds only `lead`.
    """
    first = min(_shared(name, other), len(name) - 1)
    start = first
    while start and name[start - 1].isalnum():
        start -= 1
    end = max(len(name) - _shared(name[::-1], other[::-1]), first + 1)
    while end < len(name) and name[end].isalnum():
        end += 1
    return range(start if first - start <= 2 * lead else first - lead, end)


FIRST_SOLUTION = Moment("solution", 1)
_LOOK_AHEAD = 2_000  # ticks, in which to find where two searches part


class Lane:
    """One search of a race. `arrives` says whether it gets to the race's finish."""

    plot = "tree"  # the panel that shows its way so far

    def __init__(self, name: str, clip: Clip, arrives: bool) -> None:
        self.name = name
        self.clip = clip
        self.arrives = arrives
        self.finish = self.ticks_by(clip.final)
        self.placing = lru_cache(maxsize=8)(self._placing)

    @property
    def fails(self) -> bool:
        """Whether it stops with neither a solution nor a finished search to show for it."""
        return False

    def ticks_by(self, position: Position) -> int:
        return position.placements

    def _placing(self, tick: int) -> Position:
        """Return the position just after a tick's placement; past the finish, after the last."""
        return self.clip.timeline.reach(Bounds(placement=min(tick, self.finish)))

    def at(self, tick: int) -> Position:
        """Return the position to show at a tick, which is the final one from the finish on."""
        return self.clip.final if tick >= self.finish else self.placing(tick)


class LocalSearchLane(Lane):
    """A local search. Its first board stands at tick 0, and each later one takes a tick."""

    plot = "conflicts"

    def __init__(self, name: str, clip: Clip, arrives: bool, local_run: LocalSearchRun) -> None:
        super().__init__(name, clip, arrives)
        self.local_run = local_run

    @property
    def fails(self) -> bool:
        return bool(self.local_run.pairs[-1])

    def ticks_by(self, position: Position) -> int:
        return position.step - 1 - position.solutions  # reporting a solution takes no tick

    def _placing(self, tick: int) -> Position:
        return self.clip.at(1 + min(tick, self.finish))


def lane_of(name: str, timeline: Timeline, until: Moment) -> Lane:
    """Run a search to the moment `until`, or to its end if it never gets there."""
    arrives = timeline.reach(bounds(until)).so_far(until.kind) >= until.number
    clip = clip_of(timeline, until=until if arrives else END)
    if not clip.final.sets_boards:
        return Lane(name, clip, arrives)
    if not clip.local_run:
        raise InputError(
            f"{name} sets whole boards, but is no local search, so a race has no clock for it. "
            "Leave it out, or draw it with render."
        )
    if until != FIRST_SOLUTION:
        raise InputError(
            Message(
                "{name} stops at its first solution, so that is the finish. "
                "Leave out {option.until}.",
                name=name,
            )
        )
    return LocalSearchLane(name, clip, arrives, clip.local_run)


class Divergence(NamedTuple):
    """The first tick by which a lane has differed from every lane listed before it."""

    tick: int
    lane: int
    other: int  # the lane that it followed longest


class Race:
    """Searches that advance together. Its pictures are ticks, and each finish is a landmark."""

    def __init__(self, lanes: Sequence[Lane], until: Moment) -> None:
        self.lanes = lanes
        self.until = until
        self.n = lanes[0].clip.n
        self.last = max(1, *(lane.finish for lane in lanes))
        self.finishes = sorted({lane.finish for lane in lanes} - {0})
        self.step_range = StepRange(0, self.last, self.finishes)
        self.climbers = [lane for lane in lanes if isinstance(lane, LocalSearchLane)]

    @cached_property
    def partings(self) -> list[Divergence]:
        """The points at which lanes go their own way, earliest first.

        A local search is unlike the others from the start, so a race with one has none.
        """
        return [] if self.climbers else sorted(self._partings())

    def _partings(self) -> Iterator[Divergence]:
        for index, lane in enumerate(self.lanes[1:], 1):
            ticks = [_first_difference(lane, other) for other in self.lanes[:index]]
            if None not in ticks:
                tick = max(filter(None, ticks))
                yield Divergence(tick, index, ticks.index(tick))


def _first_difference(one: Lane, other: Lane) -> int | None:
    """Return the first tick at which two lanes' queens differ, or None if none comes early."""
    ticks = range(1, min(one.finish, other.finish, _LOOK_AHEAD) + 1)
    return next((t for t in ticks if one.placing(t).placed != other.placing(t).placed), None)


class Focus(NamedTuple):
    """The board that a caption explains, and the step of its own search that shows why."""

    lane: int
    step: int


class RaceView(NamedTuple):
    number: int  # of the queens that each search has placed, or of a local search's steps
    show: Literal["goal", "step", "rush"] = "step"
    is_fast: bool = False
    focus: Focus | None = None


RaceShot = Shot[RaceView]


def race_view(sample: SampledStep) -> RaceView:
    """What is seen of a tick when no story is told."""
    return RaceView(sample.picture, "rush" if sample.is_rushed else "step", sample.is_fast)


def lane_view(race: Race, index: int, tick: RaceView) -> SearchView:
    """What one board shows. A finished one holds its result."""
    lane = race.lanes[index]
    number = tick.number
    if tick.focus and tick.focus.lane == index:
        return SearchView(tick.focus.step)
    parts_here = any((each.tick, each.lane) == (number, index) for each in race.partings)
    if tick.focus and tick.focus.lane < index and parts_here:
        number -= 1  # its own move is still to be explained
    if isinstance(lane, LocalSearchLane):
        is_rushed = tick.show == "rush" and number < lane.finish
        return SearchView(lane.at(number).step, "rush" if is_rushed else "placed")
    if tick.show == "goal" or number >= lane.finish:
        best = lane.clip.solutions[-1] if lane.clip.solutions else lane.clip.final.step
        if tick.show == "goal" and not lane.clip.at(best).queens:
            best = lane.placing(race.n // 2).step
        return SearchView(lane.at(number).step, "exhibit", exhibit=best)
    return SearchView(lane.at(number).step, "placed" if tick.show == "step" and number else "rush")


Entrants = Sequence[tuple[str, Trace]]  # each with its name, if it has one of its own

_LONGEST_KEY = 40  # a name that the user chose is left whole for longer than a file's


def entrants_of(options: Options, searches: Searches) -> Entrants:
    """Return the searches to race: our methods, on the board of any trace files, then the files."""
    if len(options.traces) > 4:
        raise _wrong_count(len(options.traces))
    theirs = list(zip(file_labels(options.traces), map(searches.load, options.traces), strict=True))
    if theirs and "given" not in options.named:
        start = searches.timeline(theirs[0][1]).start
        if options.queens in (None, start.n):
            options = replace(options, queens=start.n, given=list(start.given))
    usual = TREE_METHODS[: max(4 - len(theirs), 0)]
    methods = usual if options.methods is None else options.methods
    ours = (searches.search(**keywords) for keywords in search_keywords(options, methods))
    return [("", trace) for trace in ours] + theirs


def named(traces: Mapping[str, Trace] | Sequence[Trace]) -> Entrants:
    """Pair each trace with its name: its key in a mapping, or "" in a sequence."""
    if isinstance(traces, Mapping):
        names = list(map(values.title, traces))
        if any(len(name) > _LONGEST_KEY for name in names):
            names = shortened(names)
        return list(zip(names, traces.values(), strict=True))
    return [("", trace) for trace in traces]


def _wrong_count(count: int) -> InputError:
    return InputError(
        Message(
            "A race takes two to four searches, not {count}. "
            "Name them with {option.methods} and {option.traces}.",
            count=count,
        )
    )


def check_field(entrants: Entrants) -> None:
    """Refuse a race unless it has two to four searches, all on one size of board."""
    if not 2 <= len(entrants) <= 4:
        raise _wrong_count(len(entrants))
    if len({trace.n for _, trace in entrants}) > 1:
        sizes = ", ".join(f"{name or t.method or 'a trace'} has n={t.n}" for name, t in entrants)
        raise InputError(f"A race needs one size of board, but {sizes}. Give all the same n.")


def race_of(entrants: Entrants, options: Options, searches: Searches, limit: Limit | None) -> Race:
    """Run entrants that have passed `check_field` to their finish, and return the race."""
    words = options.wording(entrants[0][1].n)
    lanes = []
    until = options.until if "until" in options.named else FIRST_SOLUTION
    timelines = [searches.timeline(trace) for _, trace in entrants]
    if len({frozenset(timeline.start.given) for timeline in timelines}) > 1:
        raise InputError(
            Message(
                "A race needs one puzzle, but these searches start from different given queens. "
                "Give all the same {option.given}."
            )
        )
    for timeline in timelines:
        timeline.check_reach(until)
    for timeline in timelines:
        if limit and _places(timeline, until, limit.most):
            raise InputError(limit.refusal(Message("{option.until}")))
    for number, ((name, trace), timeline) in enumerate(zip(entrants, timelines, strict=True), 1):
        phrase = str(trace.method) if is_ours(trace) else "solver"
        usual = words.say(phrase, number=number)
        lanes.append(lane_of(name or usual, timeline, until))
    if "until" in options.named and not any(lane.arrives for lane in lanes):
        raise never(until, max(lane.clip.final.so_far(until.kind) for lane in lanes))
    return Race(lanes, until)


def _places(timeline: Timeline, until: Moment, count: int) -> bool:
    """Return whether a search makes `count` placements by the moment `until`."""
    return timeline.reach(bounds(until)._replace(placement=count)).placements == count
