"""A clip, measured by a counting pass.

Its pictures are indexed by step number. Index 0 is the opening, and the index after the last step
of a finished search is the close.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from queens_render.errors import InputError
from queens_render.options import Span
from queens_render.puzzle.moments import END, backwards
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Replay
from queens_render.puzzle.symmetry import SeenClasses
from queens_render.puzzle.trace import Trace, check_reach


@dataclass(frozen=True)
class Clip:
    trace: Trace
    span: Span
    first: int
    last: int
    solutions: Sequence[int]  # the steps of the solutions in the clip
    final: Position

    @property
    def pictures(self) -> int:
        return self.last - self.first + 1

    @property
    def steps(self) -> range:
        return range(max(self.first, 1), self.final.step + 1)

    def replay(self) -> Replay:
        return Replay(self.trace.n, self.trace, self.span.skip_column_conflicts)


class PictureLimit(NamedTuple):
    """Lets the counting pass give up as soon as a clip is too long for its output."""

    most: int
    refusal: Callable[[str], str]  # from the --until that would fit to the message


def survey(trace: Trace, span: Span, limit: PictureLimit | None = None) -> Clip:
    check_reach(trace, span.until)
    replay = Replay(trace.n, trace, span.skip_column_conflicts)
    replay.seek(span.start)
    _check_not_backwards(replay, span)
    first = replay.step

    def check(last: int) -> None:
        if limit and last - first >= limit.most:
            raise InputError(limit.refusal(f"--until step:{max(first + limit.most - 1, 1)}"))

    solutions = array("q", [first] if replay.event.kind == "solution" else [])
    for event in replay.walk(span.until):
        if event.kind == "solution":
            solutions.append(replay.step)
        if limit:
            check(replay.step)
    last = replay.step + (span.until == END and replay.is_exhausted())
    check(last)
    if span.start == END and last > first:
        first, solutions = last, array("q")
    return Clip(trace, span, first, last, solutions, replay.position())


def solutions_in(trace: Trace, span: Span, unique: bool = False) -> Iterator[Position]:
    """The solutions of a clip as they are found; `unique` drops all but the first of each class."""
    check_reach(trace, span.until)
    return walk_solutions(trace, span, unique)


def walk_solutions(trace: Trace, span: Span, unique: bool = False) -> Iterator[Position]:
    """The same, for a caller that will stop long before the end of a large search."""
    replay, classes = Replay(trace.n, trace, span.skip_column_conflicts), SeenClasses()

    def wanted() -> bool:
        if replay.event.kind != "solution":
            return False
        return not unique or classes.add(replay.position().columns)

    starts_on_one = False
    for _ in replay.walk(span.start):
        starts_on_one = wanted()
    _check_not_backwards(replay, span)
    if starts_on_one:
        yield replay.position()
    for _ in replay.walk(span.until):
        if wanted():
            yield replay.position()


def _check_not_backwards(replay: Replay, span: Span) -> None:
    if replay.has_passed(span.until):
        raise backwards(span.start, span.until)
