"""The lanes of a race, in the grid that makes their boards largest."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.board import gutters
from queens_render.draw.panels import (
    Caption,
    CountersPanel,
    PageLayout,
    Panel,
    State,
    counter_height,
)
from queens_render.draw.parts import Figure, Parts, around, merged
from queens_render.draw.plot import Entry, Inked, Line, Plot, Stamp
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Blend, Box, Colour, Size, Sprite
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT, line_height
from queens_render.errors import InputError, Message
from queens_render.film.pacing import spread
from queens_render.film.profile import Surface
from queens_render.film.scene import Shot, Stage
from queens_render.options import Options
from queens_render.puzzle.position import Position
from queens_render.scenes.builder import titled, wide_style
from queens_render.scenes.local_search.plot import Axes, ConflictsPanel
from queens_render.scenes.local_search.stage import LocalSearchBoard
from queens_render.scenes.race import captions
from queens_render.scenes.race.lanes import (
    Lane,
    LocalSearchLane,
    Race,
    RaceShot,
    RaceView,
    lane_view,
)
from queens_render.scenes.search.board import BoardPanel, free_counts_width
from queens_render.scenes.search.tree import tree_shape
from queens_render.scenes.search.view import SearchShot, SearchView
from queens_render.words.descriptions import joined, tell

NAME_SIZE = 40
STATE_SIZE = 30
BAR_HEIGHT = 20
_GAP = 24
_BOARD_SHARE = 0.6  # of the height that it shares with a plot


class LaneBoxes(NamedTuple):
    """From top to bottom, but in a wide lane the plot is beside the board."""

    name: Box
    board: Box
    counts: Box
    state: Box
    plot: Box


def lane_boxes(style: Style, race: Race, box: Box) -> LaneBoxes | None:
    """Divide a box among a lane's parts, or return None if the board is too small to follow."""
    left, below = gutters(style)
    box = box.after(left + max(free_counts_width(style, lane.clip) for lane in race.lanes))
    name = line_height(style.text(NAME_SIZE)) + style.px(10)
    state = line_height(style.text(STATE_SIZE)) + style.px(BAR_HEIGHT)
    counts = counter_height(style) if "counters" in style.panels else 0
    room = box.height - name - below - counts - state
    side, plot_place = _board_and_plot(style, race, box.width, room)
    if side < max(3 * style.n, style.px(200)):
        return None
    plot = room - side if plot_place == "below" else 0
    box = box.below((room - side - plot) // 2)
    boxes = []
    for height in (name, side + below, counts, state, plot):
        boxes.append(box._replace(height=height))
        box = box.below(height)
    lane = LaneBoxes(*boxes)
    if plot_place == "beside":
        lane = lane._replace(plot=lane.board._replace(height=side).after(side + style.px(_GAP)))
    return lane._replace(board=lane.board._replace(width=side, height=side))


def _board_and_plot(
    style: Style, race: Race, width: int, height: int
) -> tuple[int, Literal["none", "below", "beside"]]:
    """The board's side, and the place for the plot that leaves it largest."""

    def whole_squares(*limits: int) -> int:
        return min(width, height, *limits) // style.n * style.n

    if not any(lane.plot in style.panels for lane in race.lanes):
        return whole_squares(), "none"
    least_plot = ConflictsPanel.least_height(style) if "conflicts" in style.panels else 0
    above = whole_squares(int(height * _BOARD_SHARE), height - least_plot)
    beside = whole_squares(width // 2)
    return (beside, "beside") if beside > max(above, least_plot) else (above, "below")


_MOST_TICKS = 400  # a longer race is drawn from a sample of its ticks
_MOST_SOLUTIONS = 100
_EDGE, _NODE, _SOLVED = range(3)


class TreeToScale(Panel[SearchShot]):
    """Draws one lane's search tree, on the scale that all lanes of the race share."""

    def __init__(self, style: Style, race: Race, lane: Lane, box: Box) -> None:
        super().__init__(style, box)
        self._lane = lane
        self._ticks = race.last
        self._area = box.inset(style.px(16), style.px(16))
        self._depth = max(1, *(len(each.clip.final.by_depth) for each in race.lanes))
        self._dot = max(2, min(style.px(12), 2 * self._area.width // race.last))
        self._tick_of = cache(lambda born: lane.clip.at(born).placements)
        theme = style.theme
        inside = box.inset(style.px(6), style.px(6))
        layers = (theme.faint, theme.muted, theme.solution)
        self._plot = Plot(inside, theme.card, layers, list(self._history()))

    def backdrop(self, image: Image.Image) -> None:
        shapes.rounded(image, self.box, self.style.px(14), self.style.theme.card)

    def _path(self, at: Position) -> list[Point]:
        """Return the points from the root through each standing queen: tick across, depth down."""
        area = self._area
        ticks = [0, *map(self._tick_of, at.born)]
        return [
            (area.x + area.width * tick / self._ticks, area.y + area.height * depth / self._depth)
            for depth, tick in enumerate(ticks)
        ]

    def _history(self) -> Iterator[Entry]:
        """Yield the strokes that stay once drawn, for a sample of the ticks and solutions."""
        lane = self._lane
        style = self.style
        drawn: set[tuple[Point, Point]] = set()
        for tick in spread(range(1, self._ticks + 1), _MOST_TICKS):
            at = lane.placing(tick)
            for edge in set(pairwise(self._path(at))) - drawn:
                drawn.add(edge)
                yield Entry(at.step, _EDGE, Line(*edge, max(1, style.px(15) / 10)))
                yield Entry(at.step, _NODE, Stamp("disc", edge[1], self._dot))
        for step in spread(lane.clip.solutions, _MOST_SOLUTIONS):
            leaf = self._path(lane.clip.at(step))[-1]
            yield Entry(step, _SOLVED, Stamp("disc", leaf, style.px(9)))

    def parts(self, shot: SearchShot) -> Parts:
        return {"tree": [self.box]}

    def figures(self, shot: SearchShot) -> list[Figure]:
        at = self._lane.clip.at(shot.subject.step)
        return [Figure(self.box, tree_shape(self.words, at, at.solutions))]

    def state(self, shot: SearchShot) -> State:
        at = self._lane.clip.at(shot.subject.step)
        theme = self.style.theme
        style = self.style
        path = self._path(at)
        colour = theme.solution if at.kind == "solution" else theme.safe
        live: list[Inked] = [(colour, Line(*edge, style.px(4))) for edge in pairwise(path)]
        live += [(colour, Stamp("disc", point, style.px(12))) for point in path]
        return self._plot.state(at.step, live)

    def blends(self) -> list[Blend]:
        theme = self.theme
        return [(ink, theme.card) for ink in (theme.faint, theme.muted, theme.safe, theme.solution)]


def placing(style: Style, race: Race, lane: Lane, boxes: LaneBoxes) -> list[Panel[SearchShot]]:
    """The panels of a search that places its queens one by one."""

    def counts(shot: SearchShot) -> tuple[int, int]:
        position = lane.clip.at(shot.subject.step)
        return position.placements, position.backtracks

    panels: list[Panel[SearchShot]] = [BoardPanel(style, lane.clip, boxes.board)]
    if "counters" in style.panels:
        names = ("placed", "backtracks")
        panels.append(CountersPanel(style, boxes.counts, names, race.last, counts))
    if lane.plot in style.panels:
        panels.append(TreeToScale(style, race, lane, boxes.plot))
    return panels


def climbing(
    style: Style, race: Race, lane: LocalSearchLane, boxes: LaneBoxes
) -> list[Panel[SearchShot]]:
    """The panels of a local search."""

    def counts(shot: SearchShot) -> tuple[int, int]:
        step = shot.subject.step
        return lane.ticks_by(lane.clip.at(step)), lane.local_run.pairs[step]

    panels: list[Panel[SearchShot]] = [LocalSearchBoard(style, lane.local_run, boxes.board)]
    if "counters" in style.panels:
        names = ("step_count", "pairs")
        panels.append(CountersPanel(style, boxes.counts, names, race.last, counts))
    if lane.plot in style.panels:
        steps = range(max(each.finish for each in race.climbers) + 1)
        most = max(max(each.local_run.pairs) for each in race.climbers)
        panels.append(ConflictsPanel(style, lane.clip, boxes.plot, Axes(steps, most)))
    return panels


class LanePanel(Panel[RaceShot]):
    """Shows one search of a race at each tick."""

    def __init__(
        self,
        style: Style,
        race: Race,
        index: int,
        boxes: LaneBoxes,
        inside: Sequence[Panel[SearchShot]],
    ) -> None:
        super().__init__(style, boxes.board)
        self._race = race
        self._index = index
        self._lane = race.lanes[index]
        self._boxes = boxes
        self._inside = inside
        self._bar = boxes.state._replace(height=style.px(BAR_HEIGHT))
        self._paint_bar = lru_cache(2)(self._bar_at)
        self._paint_state = cache(self._state)

    def backdrop(self, image: Image.Image) -> None:
        size = self.style.text(NAME_SIZE)
        name = self._boxes.name._replace(height=line_height(size))
        self.style.pen("bold").write(image, self._lane.name, name, size, self.theme.text)
        for panel in self._inside:
            panel.backdrop(image)

    def parts(self, shot: RaceShot) -> Parts:
        """A lane is an item. Any other name stands for that part of every lane."""
        style = self.style
        boxes = self._boxes
        own = Shot(lane_view(self._race, self._index, shot.subject))
        lane = around([boxes.name, boxes.board, boxes.state])
        lane = lane.after(-gutters(style)[0] - free_counts_width(style, self._lane.clip))
        item = {f"item {self._index + 1}": [lane.inset(-style.px(12), -style.px(6))]}
        return merged([item, *(panel.parts(own) for panel in self._inside)])

    def state(self, shot: RaceShot) -> State:
        lane = self._lane
        own = lane_view(self._race, self._index, shot.subject)
        state: dict[Box, Sprite] = {}
        for panel in self._inside:
            state |= panel.state(Shot(own))
        standing, end_colour = self._standing(shot.subject, own)
        length = lane.ticks_by(lane.clip.at(own.step)) * self._bar.width // self._race.last
        state[self._bar] = self._paint_bar(length, end_colour or self.theme.safe)
        under_bar = self._boxes.state.below(self._bar.height)
        state[under_bar] = self._paint_state(standing, end_colour or self.theme.muted)
        return state

    def figures(self, shot: RaceShot) -> list[Figure]:
        """A lane is one figure."""
        own = lane_view(self._race, self._index, shot.subject)
        state, _ = self._standing(shot.subject, own)
        board, *score = self._inside  # a listener wants the score first
        inner = [each for panel in (*score, board) for each in panel.figures(Shot(own))]
        description = joined(
            tell(self.words, "lane", name=self._lane.name, state=state),
            *(figure.description for figure in inner),
        )
        return [Figure(around([*self._boxes, *(figure.box for figure in inner)]), description)]

    def _standing(self, tick: RaceView, own: SearchView) -> tuple[str, Colour | None]:
        """Return the words that say how the search stands, and their colour once it has ended."""
        lane = self._lane
        words = self.words
        found = lane.clip.at(own.step).solutions
        is_in_focus = tick.focus is not None and tick.focus.lane == self._index
        if tick.number >= lane.finish and not is_in_focus:
            if lane.fails:
                return words.say("lane_unsolved"), self.theme.rejected
            solutions = words.counted("solutions", found)
            return words.say("lane_done", solutions=solutions), self.theme.solution
        if found:
            return words.counted("solutions", found), None
        shows_the_goal = own.show == "exhibit" and lane.clip.at(own.exhibit).kind == "solution"
        return words.say("lane_goal" if shows_the_goal else "lane_searching"), None

    def _bar_at(self, length: int, colour: Colour) -> Sprite:
        """Paint the bar of ticks so far, filled to `length` pixels."""
        image = self.style.blank(self._bar.size)
        whole = Box(0, 0, *self._bar.size)
        shapes.rounded(image, whole, self.style.px(6), self.theme.card)
        shapes.rounded(image, whole._replace(width=length), self.style.px(6), colour)
        return Sprite(image)

    def _state(self, text: str, ink: Colour) -> Sprite:
        """Paint the words under the bar that say how the search stands."""
        image = self.style.blank(self._boxes.state.below(self._bar.height).size)
        self.style.pen().write(
            image, text, Box(0, 0, *image.size), self.style.text(STATE_SIZE), ink
        )
        return Sprite(image)

    def blends(self) -> list[Blend]:
        theme = self.theme
        inks = (theme.text, theme.muted, theme.safe, theme.solution, theme.rejected)
        own = [(ink, ground) for ink in inks for ground in (theme.background, theme.card)]
        return [*(blend for panel in self._inside for blend in panel.blends()), *own]


_USUAL_PANELS = ("counters", "caption")


class RaceStage(Stage[RaceView]):
    """Nothing is laid out until a picture or a size is asked for, so subtitles cost no pixels."""

    def __init__(self, race: Race, options: Options, surface: Surface) -> None:
        possible = [*_USUAL_PANELS, *dict.fromkeys(lane.plot for lane in race.lanes)]
        for name in options.panels or ():
            if name not in possible:
                raise InputError(
                    f"This race has no {name} panel. Choose from: {', '.join(possible)}."
                )
        self._race = race
        self._options = options
        self._surface = surface
        self._words = options.wording(race.n)

    @cached_property
    def style(self) -> Style:  # type: ignore[override]
        style = wide_style(self._options, self._race.n, self._surface, _USUAL_PANELS)
        return titled(style, captions.heading(self._race, self._words))

    @property
    def size(self) -> Size:
        """Refuses a size at which the lanes do not fit."""
        _ = self._lanes
        return self.style.size

    def panels(self, arrangement: Hashable) -> list[Panel[RaceShot]]:
        lanes = (self._lane_panel(index) for index in range(len(self._race.lanes)))
        return [*self._page.panels(self.caption), *lanes]

    def _lane_panel(self, index: int) -> LanePanel:
        lane = self._race.lanes[index]
        boxes = self._lanes[index]
        if isinstance(lane, LocalSearchLane):
            inside = climbing(self.style, self._race, lane, boxes)
        else:
            inside = placing(self.style, self._race, lane, boxes)
        return LanePanel(self.style, self._race, index, boxes, inside)

    def caption(self, shot: RaceShot) -> Caption:
        return captions.caption_of(self._race, shot, self._words)

    def names(self, shot: RaceShot) -> dict[str, str]:
        return {f"item {number}": lane.name for number, lane in enumerate(self._race.lanes, 1)}

    @cached_property
    def _page(self) -> PageLayout:
        return PageLayout(self.style, LEFT)

    @cached_property
    def _lanes(self) -> list[LaneBoxes]:
        count = len(self._race.lanes)
        grids = filter(None, map(self._grid, range(count, 0, -1)))
        best = max(grids, key=lambda grid: grid[0].board.width, default=None)
        if not best:
            raise InputError(
                Message(
                    "{size[0]}x{size[1]} is too small for {count} boards. "
                    "Use a larger {option.size}, such as 720p, or fewer {option.panels}.",
                    size=self.style.size,
                    count=count,
                )
            )
        return best

    def _grid(self, across: int) -> list[LaneBoxes]:
        """The lanes, so many to a row. It is empty if they would be too small."""
        area = self._page.area
        count = len(self._race.lanes)
        gap = self.style.px(40)
        width = (area.width + gap) // across
        height = area.height // ceil(count / across)
        cells = (
            Box(area.x + i % across * width, area.y + i // across * height, width - gap, height)
            for i in range(count)
        )
        return list(filter(None, (lane_boxes(self.style, self._race, cell) for cell in cells)))
