"""Timelines, clips and directors: what is shown when, with no pixels."""

from itertools import islice

from queens_render.puzzle.position import opening
from queens_render.puzzle.trace import Trace, is_ours
from queens_render.timeline.counted import Counted
from queens_render.timeline.timeline import Replayed, Timeline

_SMALL = 8  # rows to fill: such a search is over before NumPy has loaded


def is_quick(n: int, givens: int) -> bool:
    """Whether our whole search takes a few seconds at most."""
    return n - givens <= 14


def timeline_of(trace: Trace, skips: bool = False, shows_mistakes: bool = False) -> Timeline:
    """The quickest timeline for a trace: counted for our larger backtracking, or else replayed."""
    if is_ours(trace) and trace.method == "backtracking" and trace.n > _SMALL:
        start = opening(trace.n, list(islice(trace, trace.n)))
        if len(start.by_depth) > _SMALL:
            return Counted(trace, start._replace(skips=skips))
    return Replayed(trace, skips, shows_mistakes)
