"""Compares another solver's trace with our own search: its solutions, and its moves."""

from itertools import islice, zip_longest
from typing import NamedTuple

from queens_render.puzzle.board import Columns
from queens_render.puzzle.events import END
from queens_render.puzzle.position import Position, square_of
from queens_render.puzzle.trace import is_ours, known_method, search_along
from queens_render.timeline import is_quick, timeline_of
from queens_render.timeline.timeline import Timeline


class Comparison(NamedTuple):
    """How many solutions a trace missed, and how many it reported again.

    `missed` is None if unknown: the trace stops in mid-search, or ours would take too long.
    """

    missed: int | None
    repeated: int
    example: Columns | None = None  # of a missed solution


def compare(timeline: Timeline, last: Position, is_end: bool) -> Comparison:
    """Compares the solutions of a trace, up to `last`, with those of our own search.

    `is_end` says that the trace has nothing after `last`.
    """
    if is_ours(timeline.trace):
        return Comparison(0 if is_end else None, 0)
    found = {bytes(timeline.at(step).columns) for step in timeline.solution_steps(last)}
    repeated = last.solutions - len(found)
    ours = search_along(timeline.axis, last.n, given=last.given)
    # A solver that sets whole boards has none to clear, but may stop at its first solution.
    is_at_first_solution = last.kind == "solution" and last.solutions == 1
    is_over = not is_at_first_solution if last.sets_boards else _has_run_out(timeline, last)
    is_finished = is_end and is_over and last.kind != "mistake"
    if not (is_finished and is_quick(last.n, len(last.given))):
        return Comparison(None, repeated)
    reference = timeline_of(ours)
    missed = reference.find(END).solutions - len(found)
    if not missed:
        return Comparison(0, repeated)
    all_columns = (position.columns for position in reference.solutions())
    return Comparison(missed, repeated, next(c for c in all_columns if bytes(c) not in found))


def _has_run_out(timeline: Timeline, last: Position) -> bool:
    """Whether the solver finished its first line, rather than the trace being cut off there.

    A solver with an off-by-one error skips the same column in every row. So if it skipped a column
    in the first row but tried it in another, the trace was cut off. Likewise by column.
    """
    if last.placed:
        return False
    if last.is_exhausted():
        return True
    tried = {square for event in last.tried[0] if (square := square_of(event))}
    if not tried:
        return False
    place = last.axis.across.coordinate
    first_line = last.line_of(max(tried))
    lacking = {square[place] for square in set(last.markers().free_squares(first_line)) - tried}
    squares = filter(None, map(square_of, islice(timeline.trace, last.read)))
    return not any(square[place] in lacking for square in squares)


def follows_its_method(timeline: Timeline, last: Position, ignoring: str = "reject") -> bool:
    """Whether a trace has the events of the method that it names, apart from one kind."""
    trace = timeline.trace
    if is_ours(trace):
        return True
    method = known_method(trace)
    if not (trace.method and method):
        return False
    if method.local:  # it moves by chance, so no one run is the model
        local_run = timeline.local_run(last)
        return local_run is not None and local_run.keeps_the_rules()
    legal = last.read - 1 if last.kind == "mistake" else last.read
    events = islice(trace, len(last.given), legal)
    model = search_along(trace.axis, last.n, method=trace.method, given=last.given)
    ours = islice(model, len(last.given), None)
    moves = ((e for e in each if e.kind != ignoring) for each in (events, ours))
    for theirs, expected in zip_longest(*moves):
        if theirs != expected:
            return theirs is None
    return True
