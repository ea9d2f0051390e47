"""Random access to a search: its positions, clips and verdicts. No seconds, and no pixels."""

from itertools import islice

from queens_render.puzzle.position import initial_position
from queens_render.puzzle.trace import Trace, is_ours, known_method
from queens_render.timeline.counted import CountedTimeline
from queens_render.timeline.timeline import ReplayedTimeline, Timeline

_SMALL = 8  # rows to fill: such a search is over before NumPy has loaded


def is_quick(n: int, givens: int) -> bool:
    """Whether our whole search takes a few seconds at most."""
    return n - givens <= 14


def timeline_of(trace: Trace, skips: bool = False, shows_mistakes: bool = False) -> Timeline:
    """The quickest timeline for a trace: counted if it is large and can be, or else replayed."""
    method = known_method(trace)
    if is_ours(trace) and method and method.is_countable and trace.n > _SMALL:
        initial = initial_position(trace.n, list(islice(trace, trace.n)), trace.axis)
        if len(initial.by_depth) > _SMALL:
            return CountedTimeline(trace, initial._replace(skips=skips))
    return ReplayedTimeline(trace, skips, shows_mistakes)
