"""The counts of a search."""

from typing import NamedTuple

from queens_render.puzzle.moments import END, Moment
from queens_render.puzzle.replay import Replay
from queens_render.puzzle.symmetry import SeenClasses
from queens_render.puzzle.trace import Trace, check_reach


class Stats(NamedTuple):
    n: int
    attempts: int
    column_conflicts: int
    placements: int
    solutions: int
    unique: int
    profile: tuple[int, ...]
    is_whole: bool


def count(trace: Trace, until: Moment = END, skip_column_conflicts: bool = False) -> Stats:
    check_reach(trace, until)
    replay, classes = Replay(trace.n, trace, skip_column_conflicts), SeenClasses()
    for event in replay.walk(until):
        if event.kind == "solution":
            classes.add(replay.position().columns)
    profile = replay.position().profile
    return Stats(
        trace.n,
        replay.attempts,
        replay.column_conflicts,
        sum(profile),
        replay.solutions,
        len(classes),
        profile,
        replay.is_exhausted(),
    )
