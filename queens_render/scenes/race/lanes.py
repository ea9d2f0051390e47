"""The searches of a race, and the clock that they share.

A `Race` has a `Lane` for each search. In each round, every lane places one queen, or takes one step
of a local search. Each kind of lane supplies the panels that show it. `race_of` makes a race.
Captions call a round a "tick"; in the code, a tick is always a film's unit of time.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import pairwise
from typing import Literal, NamedTuple

from queens_render.draw.marks import Fill, Mark, Stamp, Stroke, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.plot import Appearance, Plot, PlotMark
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.errors import InputError, Message
from queens_render.film.pacing import SampledStep, StepRange, pick_evenly
from queens_render.film.scene import Shot
from queens_render.puzzle.board import Axis
from queens_render.puzzle.events import END, FIRST_SOLUTION, Moment, unreached_error
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds, bounds
from queens_render.scenes.local_search.plot import Axes, ConflictsPanel
from queens_render.scenes.local_search.stage import LocalSearchBoard
from queens_render.scenes.search.board import BoardPanel
from queens_render.scenes.search.tree import describe_tree
from queens_render.scenes.steps.view import SearchShot, SearchView
from queens_render.timeline.clip import Clip, Limit, clip_of
from queens_render.timeline.local_search import LocalSearchRun
from queens_render.timeline.timeline import Timeline

_LOOK_AHEAD = 2_000  # rounds, in which to find where two searches diverge

_MOST_ROUNDS = 400  # the tree of a longer race is drawn from a sample of its rounds
_MOST_SOLUTIONS = 100
_EDGE, _NODE, _SOLVED = range(3)  # a tree's layers, lowest first


class Focus(NamedTuple):
    """The lane that a caption explains, and the view of its own search that shows why."""

    lane: int
    view: SearchView


class RaceView(NamedTuple):
    """The subject of a race's shot: which round is seen, and how."""

    round: int
    show: Literal["goal", "step", "queens_only"] = "step"
    is_fast: bool = False
    focus: Focus | None = None


RaceShot = Shot[RaceView]


def race_view(sample: SampledStep) -> RaceView:
    """Return the view of a round in a steady film or a deck."""
    return RaceView(sample.step, "queens_only" if sample.hides_event else "step", sample.is_fast)


class Lane:
    """A search that places its queens one by one. `arrives` says whether it gets to the finish."""

    counters = ("placed", "backtracks")  # the labels of `counts`
    plot = "tree"  # the name of `plot_panel` in a list of panels

    def __init__(self, name: str, clip: Clip, arrives: bool) -> None:
        self.name = name
        self.clip = clip
        self.arrives = arrives
        # It stops with neither a solution nor a finished search.
        self.fails = clip.is_to_the_end and not clip.solutions and clip.comparison.missed is None
        self.finish = self.rounds_by(clip.final)
        self.after_placement = lru_cache(maxsize=8)(self._after_placement)

    def rounds_by(self, position: Position) -> int:
        """Return how many rounds the search has taken to reach a position."""
        return position.placements

    def _after_placement(self, round_: int) -> Position:
        """Return the position just after a round's placement; past the finish, after the last."""
        return self.clip.timeline.reach(Bounds(placement=min(round_, self.finish)))

    def at(self, round_: int) -> Position:
        """Return the position to show at a round: its placement, or the solution that this makes.

        From the finish on, it is the final one.
        """
        if round_ >= self.finish:
            return self.clip.final
        at = self.after_placement(round_)
        is_full = len(at.queens) == at.n
        following = self.clip.at(at.step + 1) if is_full else at
        return following if following.kind == "solution" else at

    def view(self, round_: int, show: str) -> SearchView:
        """Return what the lane's panels show at a round. A finished search holds its result."""
        at = self.at(round_)
        step = at.step
        if show == "step" and at.kind == "solution":
            return SearchView(step, "other_board", board_step=step)
        if show != "goal" and round_ < self.finish:
            return SearchView(step, "placed" if show == "step" and round_ else "queens_only")
        best = self.clip.solutions[-1] if self.clip.solutions else self.clip.final.step
        return SearchView(step, "other_board", board_step=best)

    def counts(self, shot: SearchShot) -> tuple[int, int]:
        position = self.clip.at(shot.subject.step)
        return position.placements, position.backtracks

    def board_panel(self, style: Style, box: Box) -> Panel[SearchShot]:
        return BoardPanel(style, self.clip, box)

    def plot_panel(self, style: Style, box: Box, race: "Race") -> Panel[SearchShot]:
        """Return the panel that shows the search so far, on one scale with the other lanes."""
        return _TreeToScale(style, race, self, box)

    def least_plot_height(self, style: Style) -> int:
        return 0


class _LocalSearchLane(Lane):
    """A local search. Its first board stands at round 0, and each later one takes a round."""

    counters = ("step_count", "pairs")
    plot = "conflicts"

    def __init__(self, name: str, clip: Clip, arrives: bool, local_run: LocalSearchRun) -> None:
        super().__init__(name, clip, arrives)
        self.local_run = local_run
        self.fails = bool(local_run.pairs[-1])

    def rounds_by(self, position: Position) -> int:
        return position.step - 1 - position.solutions  # reporting a solution takes no round

    def _after_placement(self, round_: int) -> Position:
        return self.clip.at(1 + min(round_, self.finish))

    def view(self, round_: int, show: str) -> SearchView:
        hides_event = show == "queens_only" and round_ < self.finish
        return SearchView(self.at(round_).step, "queens_only" if hides_event else "placed")

    def counts(self, shot: SearchShot) -> tuple[int, int]:
        step = shot.subject.step
        return self.rounds_by(self.clip.at(step)), self.local_run.pairs[step]

    def board_panel(self, style: Style, box: Box) -> Panel[SearchShot]:
        return LocalSearchBoard(style, self.local_run, box)

    def plot_panel(self, style: Style, box: Box, race: "Race") -> Panel[SearchShot]:
        steps = range(max(lane.finish for lane in race.local_lanes) + 1)
        most = max(max(lane.local_run.pairs) for lane in race.local_lanes)
        return ConflictsPanel(style, self.clip, box, Axes(steps, most))

    def least_plot_height(self, style: Style) -> int:
        return ConflictsPanel.least_height(style)


class Divergence(NamedTuple):
    """The first round by which a lane has differed from every lane listed before it."""

    round: int
    lane: int
    other: int  # the lane that it followed longest


class Race:
    """Searches that advance together, from round 0 to round `last`, each as far as `until`."""

    def __init__(self, lanes: Sequence[Lane], until: Moment) -> None:
        self.lanes = lanes
        self.until = until
        self.n = lanes[0].clip.n
        self.last = max(1, *(lane.finish for lane in lanes))
        self.finishes = sorted({lane.finish for lane in lanes} - {0})
        self.step_range = StepRange(0, self.last, self.finishes)
        self.local_lanes = [lane for lane in lanes if isinstance(lane, _LocalSearchLane)]

    @property
    def axis(self) -> Axis:
        """The axis by which squares are listed: that of the first lane."""
        return self.lanes[0].clip.axis

    @cached_property
    def divergences(self) -> list[Divergence]:
        """The points at which lanes go their own way, earliest first.

        A local search is unlike the others from the start, so a race with one has none.
        """
        return [] if self.local_lanes else sorted(self._find_divergences())

    def _find_divergences(self) -> Iterator[Divergence]:
        for index, lane in enumerate(self.lanes[1:], 1):
            rounds = [_first_difference(lane, other) for other in self.lanes[:index]]
            if None not in rounds:
                round_ = max(filter(None, rounds))
                yield Divergence(round_, index, rounds.index(round_))

    def lane_view(self, index: int, view: RaceView) -> SearchView:
        """Return what one lane shows in a view of the race."""
        round_ = view.round
        if view.focus and view.focus.lane == index:
            return view.focus.view
        diverges = any((each.round, each.lane) == (round_, index) for each in self.divergences)
        if view.focus and view.focus.lane < index and diverges:
            round_ -= 1  # its own move is still to be explained
        return self.lanes[index].view(round_, view.show)


def _first_difference(one: Lane, other: Lane) -> int | None:
    """Return the first round at which two lanes' queens differ, or None if none comes early."""
    rounds = range(1, min(one.finish, other.finish, _LOOK_AHEAD) + 1)
    return next(
        (t for t in rounds if one.after_placement(t).placed != other.after_placement(t).placed),
        None,
    )


class _TreeToScale(Panel[SearchShot]):
    """Draws one lane's search tree, on the scale that all lanes of the race share."""

    def __init__(self, style: Style, race: Race, lane: Lane, box: Box) -> None:
        super().__init__(style, box)
        self._lane = lane
        self._rounds = race.last
        self._area = box.inset(style.px(16), style.px(16))
        self._depth = max(1, *(len(each.clip.final.by_depth) for each in race.lanes))
        self._dot = max(2, min(style.px(12), 2 * self._area.width // race.last))
        self._round_of = cache(lambda born: lane.clip.at(born).placements)
        theme = style.theme
        inside = box.inset(style.px(6), style.px(6))
        layers = (theme.faint, theme.muted, theme.solution)
        self._plot = Plot(inside, layers, self._history())

    def backdrop(self) -> Iterator[Mark]:
        yield Fill(self.box, self.theme.card, self.style.px(14))

    def _path(self, at: Position) -> list[Point]:
        """Return the points from the root through each standing queen: round across, depth down."""
        area = self._area
        rounds = [0, *map(self._round_of, at.born)]
        return [
            (
                area.x + area.width * round_ / self._rounds,
                area.y + area.height * depth / self._depth,
            )
            for depth, round_ in enumerate(rounds)
        ]

    def _history(self) -> Iterator[Appearance]:
        """Yield the marks that stay once drawn, for a sample of the rounds and solutions."""
        lane = self._lane
        style = self.style
        drawn: set[tuple[Point, Point]] = set()
        for round_ in pick_evenly(range(1, self._rounds + 1), _MOST_ROUNDS):
            at = lane.after_placement(round_)
            for edge in set(pairwise(self._path(at))) - drawn:
                drawn.add(edge)
                yield Appearance(at.step, _EDGE, Stroke(*edge, max(1, style.px(15) / 10)))
                yield Appearance(at.step, _NODE, Stamp("disc", edge[1], self._dot))
        for step in pick_evenly(lane.clip.solutions, _MOST_SOLUTIONS):
            leaf = self._path(lane.clip.at(step))[-1]
            yield Appearance(step, _SOLVED, Stamp("disc", leaf, style.px(9)))

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        at = self._lane.clip.at(shot.subject.step)
        style = self.style
        path = self._path(at)
        colour = self.theme.solution if at.kind == "solution" else self.theme.safe
        live: list[PlotMark] = [Stroke(*edge, style.px(4), colour) for edge in pairwise(path)]
        live += [Stamp("disc", point, style.px(12), colour) for point in path]
        description = partial(describe_tree, self.words, at, at.solutions)
        yield Tile(self.box, (), ("tree",), describe=description)
        yield from self._plot.tiles(at.step, live)


def race_of(
    entrants: Sequence[tuple[str, Timeline]], finish: Moment | None, limit: Limit | None
) -> Race:
    """Run named searches on one size of board to their finish, and return the race.

    One of them must reach the finish. Without one, each runs to its first solution, if it has any.
    """
    until = finish or FIRST_SOLUTION
    timelines = [timeline for _, timeline in entrants]
    if len({frozenset(timeline.initial.given) for timeline in timelines}) > 1:
        raise InputError(
            Message(
                "A race needs one puzzle, but these searches start from different given queens. "
                "Give all the same {option.given}."
            )
        )
    for timeline in timelines:
        timeline.check_reach(until)
    if limit and any(_reaches_placements(timeline, until, limit.most) for timeline in timelines):
        raise InputError(limit.refusal(Message("{option.until}")))
    lanes = [_lane_of(name, timeline, until) for name, timeline in entrants]
    if finish and not any(lane.arrives for lane in lanes):
        raise unreached_error(until, max(lane.clip.final.so_far(until.kind) for lane in lanes))
    return Race(lanes, until)


def _lane_of(name: str, timeline: Timeline, until: Moment) -> Lane:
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
    return _LocalSearchLane(name, clip, arrives, clip.local_run)


def _reaches_placements(timeline: Timeline, until: Moment, count: int) -> bool:
    """Return whether a search makes `count` placements by the moment `until`."""
    return timeline.reach(bounds(until)._replace(placement=count)).placements == count
