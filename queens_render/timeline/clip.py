"""A clip is the part of a timeline that an output shows. Its search tree is built here too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from queens_render.errors import InputError, Message
from queens_render.puzzle.board import Axis, Line, Square
from queens_render.puzzle.events import END, START, Moment
from queens_render.puzzle.methods import Method, tightest_line
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import bounds
from queens_render.puzzle.trace import known_method
from queens_render.timeline.compare import Comparison, compare, follows_its_method
from queens_render.timeline.local_search import LocalSearchRun
from queens_render.timeline.timeline import Timeline

NEVER = 1 << 62  # the step of something that does not happen
NO_TREE = "this search takes back or moves queens out of order, so it forms no tree"
_EVERY_STEP = 2_400  # a tree over more steps than this is sampled
_SAMPLES = 240
_FIRST_ZOOM = 16  # the steps in the closest zoom
_ZOOM = 3.3  # the least factor between zooms
_MOST_ZOOMS = 4  # on each side of the first solution


@dataclass(frozen=True, eq=False)
class Clip:
    """A stretch of a search, from the picture `first` to the position `final`.

    Its pictures are numbered as steps. Picture 0 is the opening, and a finished search adds a
    closing picture.
    """

    timeline: Timeline
    first: int
    final: Position
    closes: bool
    is_to_the_end: bool

    @property
    def n(self) -> int:
        return self.final.n

    @property
    def axis(self) -> Axis:
        return self.timeline.axis

    @property
    def method(self) -> str | None:
        """The name of the method, which a stranger's trace may leave out or make up."""
        return self.timeline.trace.method

    @property
    def known_method(self) -> Method | None:
        """The entry of the method, or None if the trace names none of ours."""
        return known_method(self.timeline.trace)

    @property
    def picks_tightest_line(self) -> bool:
        """Whether the method always fills the line with the fewest free squares."""
        return self.known_method is not None and self.known_method.pick_line is tightest_line

    @property
    def last(self) -> int:
        """The number of the last picture, which is the closing one if the clip has that."""
        return self.final.step + 1 if self.closes else self.final.step

    @property
    def steps(self) -> range:
        return range(max(self.first, 1), self.final.step + 1)

    @cached_property
    def solutions(self) -> Sequence[int]:
        """The steps of the solutions in the clip."""
        return self.timeline.solution_steps(self.final)[self.solutions_before :]

    @cached_property
    def solutions_before(self) -> int:
        """The number of solutions that were found before the clip begins."""
        start = self.at(self.first)
        return start.solutions_before if start.step == self.first else start.solutions

    @cached_property
    def comparison(self) -> Comparison:
        """The solutions that the trace has missed or repeated by the end of the clip."""
        return compare(self.timeline, self.final, self.is_to_the_end)

    @cached_property
    def local_run(self) -> LocalSearchRun | None:
        """The clip as a local search, if it is one."""
        return self.timeline.local_run(self.final)

    @cached_property
    def keeps_its_method(self) -> bool:
        """Whether the trace makes the moves of the method that it names."""
        return self.fails_as_its_method or follows_its_method(self.timeline, self.final)

    @cached_property
    def fails_as_its_method(self) -> bool:
        """Whether it also logs just the failures of that method."""
        return follows_its_method(self.timeline, self.final, ignoring="")

    @property
    def looks_ahead(self) -> bool:
        """Whether the trace names a method that prunes, and does make that method's moves."""
        return self.final.prunes and self.keeps_its_method

    @property
    def rejects_only_attacked(self) -> bool:
        """Whether every red queen is known to be attacked, and none fails for another reason."""
        final = self.final
        return final.is_local or (not final.prunes and self.fails_as_its_method)

    def at(self, picture: int) -> Position:
        """Returns the position that a picture shows."""
        return self.final if picture >= self.final.step else self.timeline.at(picture)

    def solution_after(self, step: int) -> int | None:
        """Returns the step of the clip's next solution, or None if there is no more."""
        index = max(self.at(step).solutions - self.solutions_before, 0)
        return self.solutions[index] if index < len(self.solutions) else None

    def progress(self, picture: int) -> float:
        """Returns how far through the clip a picture is, from 0 to 1."""
        return (picture - self.first) / max(self.last - self.first, 1)


class Limit(NamedTuple):
    """Lets the search give up as soon as a clip has too many pictures for its output."""

    most: int
    refusal: Callable[[Message], Message]  # the error, given an --until that would fit


def clip_of(
    timeline: Timeline, start: Moment = START, until: Moment = END, limit: Limit | None = None
) -> Clip:
    """Returns the clip between two moments.

    It raises InputError if they are in the wrong order, or if the clip would pass the limit.
    """
    timeline.check_reach(until)
    opening = timeline.find_start(start, until)

    def check(last: int) -> None:
        if limit and last - opening.step >= limit.most:
            fitting = Moment("step", max(opening.step + limit.most - 1, 1))
            raise InputError(limit.refusal(Message("{option.until:{end}}", end=fitting)))

    if limit:
        too_far = Moment("step", opening.step + limit.most)
        check(timeline.reach(bounds(until, too_far)).step)
    final = timeline.find(until)
    closes = until == END and final.is_exhausted()
    check(final.step + 1 if closes else final.step)
    opens_on_close = start == END and closes
    first = opening.step + 1 if opens_on_close else opening.step
    return Clip(timeline, first, final, closes, is_to_the_end=until == END)


@dataclass(eq=False, slots=True)
class Node:
    """One attempt in the search tree. Its times are step numbers."""

    parent: "Node | None"
    depth: int
    square: Square
    born: int
    died: int = NEVER
    solved: int = NEVER  # the first solution below it

    @property
    def rejected(self) -> bool:
        return self.born == self.died


class SampledTree(NamedTuple):
    """The nodes of the search tree over a stretch of steps."""

    nodes: list[Node]  # in order of birth; the root has no node
    steps: range
    depth: int
    is_sampled: bool
    lines: list[Line] | None  # that each level fills, if each keeps to one


def zoom_ends(clip: Clip) -> list[int]:
    """The last step of each zoom of a growing tree. The first solution ends one."""
    first = clip.first
    last = clip.final.step
    landmarks = [step for step in clip.solutions[:1] if 2 * (step - first) < last - first]
    ends: list[int] = []
    for goal in [*landmarks, last]:
        low = (ends[-1] - first) * _ZOOM if ends else _FIRST_ZOOM
        high = goal - first
        factor = max(_ZOOM, (max(high, 1) / max(low, 1)) ** (1 / _MOST_ZOOMS))
        while 1 <= low < high / 1.6:
            ends.append(first + int(low))
            low *= factor
        ends.append(goal)
    return ends


def build_tree(clip: Clip, last: int) -> SampledTree:
    """The search tree from a clip's first step to `last`."""
    steps = range(min(clip.first, last), last + 1)
    is_sampled = len(steps) > _EVERY_STEP
    nodes: list[Node] = []
    path: list[Node] = []
    solved = [step for step in clip.solutions[:1] if step < last]  # so that every level is seen
    evenly = (steps[index * len(steps) // _SAMPLES] for index in range(_SAMPLES))
    samples = sorted({*evenly, *solved, last}) if is_sampled else steps
    for position in map(clip.at, samples):
        while path and position.born[len(path) - 1 : len(path)] != (path[-1].born,):
            path.pop().died = position.step
        for square, born in zip(
            position.placed[len(path) :], position.born[len(path) :], strict=True
        ):
            parent = path[-1] if path else None
            path.append(Node(parent, len(path) + 1, square, born))
            nodes.append(path[-1])
        if position.kind == "reject" and position.square and not is_sampled:
            parent = path[-1] if path else None
            step = position.step
            nodes.append(Node(parent, len(path) + 1, position.square, step, step))
    if not is_sampled:
        _record_solutions(clip, nodes, last)
    depth = max((node.depth for node in nodes), default=1)
    levels = sorted({(node.depth, clip.final.line_of(node.square)) for node in nodes})
    lines = [line for _, line in levels] if len(levels) == depth else None
    return SampledTree(nodes, steps, depth, is_sampled, lines)


def _record_solutions(clip: Clip, nodes: list[Node], last: int) -> None:
    """Gives each node the step of the first solution below it, if one comes by `last`."""
    for node in nodes:
        if node.rejected or (node.parent and node.parent.solved == NEVER):
            continue
        step = clip.solution_after(node.born)
        if step is not None and step <= min(node.died, last):
            node.solved = step
