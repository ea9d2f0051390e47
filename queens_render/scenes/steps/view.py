"""The subject of a search's shots: which step is seen, and how much of it.

The second half maps a step to the lines of code that it runs and the calls on the stack.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from queens_render.film.pacing import SampledStep, allocate
from queens_render.film.profile import Timed
from queens_render.film.scene import Shot
from queens_render.puzzle.board import Line, Square
from queens_render.puzzle.position import Position
from queens_render.timeline.clip import Clip

_QUICKEST_LINE = 0.2  # seconds

# The lines of a listing, by name, that each kind of step runs, and the one where it takes effect.
_RUNS = {
    "reject": ("loop", "test"),
    "place": ("loop", "test", "mark", "call"),
    "lift": ("loop", "call", "unmark"),  # the loop of the call above ends, and it returns
    "solution": ("full",),
}
_DECIDES = {"reject": "test", "place": "mark", "lift": "unmark", "solution": "full"}

# How a step is drawn.
Show = Literal[
    "step",  # the step with its reason; at step 0, the opening
    "blur",  # the standing queens and the tried squares, where a step's own event would flicker
    "settled",  # the standing queens, and the squares that are tried or removed
    "placed",  # the standing queens, the newest in a frame
    "numbers",  # a local search's numbers, before the best are highlighted
    "queens_only",  # the standing queens alone
    "dead_end",  # the line that can take no queen
    "close",  # the empty board of a finished search
    "result",  # that board, with any solution that was missed or the reason for having none
    "other_board",  # the queens of another step, as the goal or the result
]


class SearchView(NamedTuple):
    """What one shot of a search shows."""

    step: int  # one past the clip's final step is the close of a finished search
    show: Show = "step"
    board_step: int = 0  # the step whose queens "other_board" shows
    is_fast: bool = False  # in fast-forward
    is_brief: bool = False  # too brief for more than its own queen and her attacker
    line: str = ""  # the one line of code that is lit, if not all those of the step
    is_pending: bool = False  # the lit line comes before the one on which the step takes effect
    removals: int | None = None  # how many of the step's removals are shown; None is all

    @property
    def shows_event(self) -> bool:
        """Whether the step's own event is seen."""
        return self.show in ("step", "dead_end")

    @property
    def is_blurred(self) -> bool:
        """Whether the step passes too quickly for its own event to be seen."""
        return self.show in ("blur", "queens_only")

    @property
    def is_over(self) -> bool:
        return self.show in ("close", "result")


SearchShot = Shot[SearchView]


def view_of(clip: Clip, sample: SampledStep) -> SearchView:
    """Return the view of a step in a steady film, a deck or a still."""
    show: Show = "queens_only" if sample.hides_event else "step"
    if sample.step > clip.final.step:
        show = "result"
    return SearchView(sample.step, show, is_fast=sample.is_fast, is_brief=sample.is_brief)


def event_shown(clip: Clip, shot: SearchShot) -> str:
    """The kind of the step whose own event the shot shows, "opening", or nothing."""
    view = shot.subject
    if not view.shows_event:
        return ""
    return clip.at(view.step).kind if view.step else "opening"


def shown_position(clip: Clip, shot: SearchShot) -> Position:
    """The position whose queens are on the board."""
    view = shot.subject
    return clip.at(view.board_step if view.show == "other_board" else view.step)


class StackFrame(NamedTuple):
    """One call on the recursion's stack, with the place that its loop has reached."""

    line: Line  # number n, once the board is full
    place: Line | None  # the line across it
    state: Literal["waits", "runs", "called", "returns"]


def lines_run(at: Position) -> tuple[str, ...]:
    """Return the names of the lines of code that a step runs, in order."""
    if not at.step:
        return ("enter",)
    lines = _RUNS.get(at.kind, ())
    if at.kind == "lift" and at.before.kind == "solution":
        return lines[1:]
    is_first_in_call = at.kind in ("reject", "place") and at.before.kind in ("place", "given")
    return ("full", *lines) if is_first_in_call else lines


def deciding_line(at: Position) -> str:
    """Return the name of the line of code on which a step takes effect."""
    return _DECIDES.get(at.kind, "") if at.step else "enter"


def next_line(clip: Clip, at: Position, *more: Square) -> Line:
    """Return the argument of the call that is made with these queens on the board."""
    markers = at.markers(*more)
    assert clip.known_method  # only our methods get a listing or a stack
    if all(markers.rows):
        return Line(at.n, at.axis)
    return clip.known_method.pick_line(markers, at.axis)


def live_calls(clip: Clip, shot: SearchShot) -> list[StackFrame]:
    """Return the calls on the stack during a shot, from the first to the newest."""
    view = shot.subject
    if view.is_over:
        return []
    at = shown_position(clip, shot)
    line = view.line

    def waiting(queen: Square) -> StackFrame:
        return StackFrame(at.line_of(queen), at.axis.across.line_of(queen), "waits")

    calls = list(map(waiting, at.placed))
    square = at.square
    if not square or not at.step:
        return [*calls, StackFrame(next_line(clip, at), None, "returns" if at.step else "called")]
    place = None if line == "full" else at.axis.across.line_of(square)
    running = StackFrame(at.line_of(square), place, "runs")
    if at.kind == "place":
        has_called = line in ("", "call")
        if has_called:
            return [*calls, StackFrame(next_line(clip, at), None, "called")]
        return [*calls[:-1], running]
    if at.kind == "lift" and line == "loop":
        return [*calls, waiting(square), StackFrame(next_line(clip, at, square), None, "returns")]
    return [*calls, running]


def line_by_line(clip: Clip, shots: Iterable[SearchShot], profile: Timed) -> Iterator[SearchShot]:
    """Split each step that has the time into one shot for each line of code that it runs.

    The board moves on the deciding line.
    """
    least = max(profile.ticks(_QUICKEST_LINE), profile.shortest)
    previous = None
    for shot in shots:
        view = shot.subject
        is_new = view.step != previous
        previous = view.step
        if view.removals is not None:  # they all happen within the test
            yield shot._replace(subject=view._replace(line="test"))
            continue
        may_split = is_new and view.show == "step" and not view.is_fast
        lines = lines_run(clip.at(view.step)) if may_split and shot.ticks >= 2 * least else ()
        if len(lines) < 2 or shot.ticks < least * len(lines):
            yield shot
            continue
        decides = lines.index(deciding_line(clip.at(view.step)))
        weights = [2 if index >= decides else 1 for index in range(len(lines))]
        lengths = allocate([least] * len(lines), weights, shot.ticks)
        for index, (line, ticks) in enumerate(zip(lines, lengths, strict=True)):
            lit = view._replace(line=line, is_pending=index < decides)
            yield shot._replace(subject=lit, ticks=ticks, fraction=0.0 if lit.is_pending else 1.0)
