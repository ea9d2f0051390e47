"""The stage of a race: its lanes, in the grid that makes their boards largest."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import ceil
from typing import Literal, NamedTuple

from queens_render.draw.key import BOARD_KEPT_WITH_KEY, KeyPanel, key_height, wants_key
from queens_render.draw.marks import Fill, Mark, Tile
from queens_render.draw.panels import (
    Caption,
    CountersPanel,
    PageLayout,
    Panel,
    counter_height,
    counters_width,
)
from queens_render.draw.parts import bounding_box
from queens_render.draw.room import NoRoomError, size_text
from queens_render.draw.sprites import Box, Colour, Size
from queens_render.draw.style import Style
from queens_render.draw.text import LEFT, line_height
from queens_render.errors import InputError
from queens_render.film.scene import Shot
from queens_render.film.stepping import Overview, StepFacts, SteppedStage
from queens_render.scenes.race import captions
from queens_render.scenes.race.lanes import Race, RaceShot, RaceView
from queens_render.scenes.steps.layout import gutters_with_counts
from queens_render.scenes.steps.view import SearchView
from queens_render.words.descriptions import describe, join_sentences

USUAL_PANELS = ("counters", "caption")
_NAME_SIZE = 40
_STATUS_SIZE = 30
_BAR_HEIGHT = 20
_PLOT_GAP = 24
_LANE_GAP = 40
_KEY_GAP = 10  # taken from the page's own gap under the lanes
_BOARD_SHARE = 0.6  # of the height that it shares with a plot


class _LaneBoxes(NamedTuple):
    """The parts of a lane, from top to bottom. In a wide lane, the plot is beside the board."""

    name: Box
    board: Box
    counts: Box
    status: Box  # a bar of the rounds so far, over a few words
    plot: Box


def _lane_boxes(style: Style, race: Race, box: Box) -> _LaneBoxes | None:
    """Divide a box among a lane's parts, or return None if the board is too small to follow."""
    lefts, belows = zip(
        *(gutters_with_counts(style, lane.clip) for lane in race.lanes), strict=True
    )
    below = max(belows)
    box = box.after(max(lefts))
    name = line_height(style.text(_NAME_SIZE)) + style.px(10)
    status = line_height(style.text(_STATUS_SIZE)) + style.px(_BAR_HEIGHT)
    counts = counter_height(style) if "counters" in style.panels else 0
    room = box.height - name - below - counts - status
    side, plot_place = _board_and_plot(style, race, box.width, room)
    if side < max(3 * style.n, style.px(200)):
        return None
    plot = room - side if plot_place == "below" else 0
    spare = room - side - plot
    labels = max((lane.counters for lane in race.lanes), key=len)
    stacking = (len(labels) - 1) * counts  # the height that it adds to stack the counters
    if box.width < len(labels) * counters_width(style, labels, race.last) and spare >= stacking:
        counts += stacking
        spare -= stacking
    box = box.below(spare // 2)
    boxes = []
    for height in (name, side + below, counts, status, plot):
        boxes.append(box._replace(height=height))
        box = box.below(height)
    lane = _LaneBoxes(*boxes)
    if plot_place == "beside":
        lane = lane._replace(
            plot=lane.board._replace(height=side).after(side + style.px(_PLOT_GAP))
        )
    return lane._replace(board=lane.board._replace(width=side, height=side))


def _board_and_plot(
    style: Style, race: Race, width: int, height: int
) -> tuple[int, Literal["none", "below", "beside"]]:
    """Return the board's side, and the place for the plot that leaves it largest."""

    def whole_squares(*limits: int) -> int:
        return min(width, height, *limits) // style.n * style.n

    plots = [lane.least_plot_height(style) for lane in race.lanes if lane.plot in style.panels]
    if not plots:
        return whole_squares(), "none"
    least_plot = max(plots)
    above = whole_squares(int(height * _BOARD_SHARE), height - least_plot)
    beside = whole_squares(width // 2)
    return (beside, "beside") if beside > max(above, least_plot) else (above, "below")


class _LanePanel(Panel[RaceShot]):
    """One lane: its name, the panels that it supplies, and how its search stands."""

    def __init__(self, style: Style, race: Race, index: int, boxes: _LaneBoxes) -> None:
        super().__init__(style, boxes.board)
        lane = race.lanes[index]
        self._race = race
        self._index = index
        self._lane = lane
        self._boxes = boxes
        self._inside = [lane.board_panel(style, boxes.board)]
        if "counters" in style.panels:
            counters = CountersPanel(style, boxes.counts, lane.counters, race.last, lane.counts)
            self._inside.append(counters)
        if lane.plot in style.panels:
            self._inside.append(lane.plot_panel(style, boxes.plot, race))
        self._bar_box = boxes.status._replace(height=style.px(_BAR_HEIGHT))
        whole = bounding_box([boxes.name, boxes.board, boxes.status])
        whole = whole.after(-gutters_with_counts(style, lane.clip)[0])
        self._item = Tile(
            whole.inset(-style.px(12), -style.px(6)), (), (f"item {index + 1}",), lane.name
        )

    def backdrop(self) -> Iterator[Mark]:
        size = self.style.text(_NAME_SIZE)
        name = self._boxes.name._replace(height=line_height(size))
        yield self.style.pen("bold").label(self._lane.name, name, size, self.theme.text)
        for panel in self._inside:
            yield from panel.backdrop()

    def tiles(self, shot: RaceShot) -> Iterator[Tile]:
        """A lane is one item and one region. Any other name stands for that part of every lane."""
        style = self.style
        own = Shot(self._race.lane_view(self._index, shot.subject))
        status, end_colour = self._status(shot.subject, own.subject)
        yield self._item
        regions = []
        for panel in self._inside:
            for tile in panel.tiles(own):
                if tile.describe:
                    regions.append(tile)
                    tile = tile._replace(describe=None)
                yield tile
        extent = bounding_box([*self._boxes, *(region.box for region in regions)])
        yield Tile(extent, describe=partial(self._describe, status, regions))
        rounds = self._lane.rounds_by(self._lane.clip.at(own.subject.step))
        track = Fill(self._bar_box.at_origin, self.theme.card, style.px(6))
        done = track.box._replace(width=rounds * track.box.width // self._race.last)
        yield Tile(self._bar_box, (track, Fill(done, end_colour or self.theme.safe, track.radius)))
        box = self._boxes.status.below(self._bar_box.height)
        yield self.text(status, box, style.text(_STATUS_SIZE), end_colour or self.theme.muted)

    def _describe(self, status: str, regions: Sequence[Tile]) -> str:
        board, *score = (region.describe() for region in regions if region.describe)
        heading = describe(self.words, "lane", name=self._lane.name, state=status)
        return join_sentences(heading, *score, board)  # a listener wants the score first

    def _status(self, view: RaceView, own: SearchView) -> tuple[str, Colour | None]:
        """Return the words that say how the search stands, and their colour once it has ended."""
        lane = self._lane
        words = self.words
        found = lane.clip.at(own.step).solutions
        is_in_focus = view.focus is not None and view.focus.lane == self._index
        if own.step == lane.clip.final.step and not is_in_focus:
            if lane.fails:
                return words.say("lane_unsolved"), self.theme.rejected
            solutions = words.counted("solutions", found)
            return words.say("lane_done", solutions=solutions), self.theme.solution
        if found:
            return words.counted("solutions", found), None
        shows_the_goal = (
            own.show == "other_board" and lane.clip.at(own.board_step).kind == "solution"
        )
        return words.say("lane_goal" if shows_the_goal else "lane_searching"), None


class RaceStage(SteppedStage[RaceView]):
    """Makes the panels of a race.

    Nothing is laid out until a picture or a size is asked for, so subtitles cost no pixels.
    """

    def __init__(self, race: Race, style: Style, sets_text: bool) -> None:
        possible = [*USUAL_PANELS, *dict.fromkeys(lane.plot for lane in race.lanes)]
        for name in style.panels:
            if name not in possible:
                raise InputError(
                    f"This race has no {name} panel. Choose from: {', '.join(possible)}."
                )
        self._race = race
        self._sets_text = sets_text
        self._words = style.words
        self.style = style.titled(captions.heading(race, style.words))

    @property
    def size(self) -> Size:
        """The picture's size. Asking for it raises InputError if the lanes do not fit."""
        _ = self._lanes
        return self.style.size

    def panels(self) -> list[Panel[RaceShot]]:
        lanes = (_LanePanel(self.style, self._race, *each) for each in enumerate(self._lanes))
        text = [] if self._sets_text else self._page.panels(self.caption)
        panels: list[Panel[RaceShot]] = [*text, *lanes]
        if self._key_box:
            is_attacked = all(lane.clip.rejects_only_attacked for lane in self._race.lanes)
            panels.append(KeyPanel(self.style, self._key_box, is_attacked))
        return panels

    def overview(self) -> Overview:
        return Overview(
            self.style.title, ["lane"] * len(self._lanes), "caption" in self.style.panels
        )

    def facts(self, shot: RaceShot) -> StepFacts:
        round_ = shot.subject.round
        is_solved = not shot.subject.focus and any(
            lane.clip.solutions if round_ == lane.finish else lane.at(round_).kind == "solution"
            for lane in self._race.lanes
            if round_ <= lane.finish
        )
        return StepFacts(round_, "solution" if is_solved else "move" if round_ else "opening")

    def caption(self, shot: RaceShot) -> Caption:
        return captions.caption_of(self._race, shot, self._words)

    @cached_property
    def _page(self) -> PageLayout:
        return PageLayout(self.style, LEFT)

    @cached_property
    def _key_box(self) -> Box | None:
        """The line under the lanes, if the picture has a key and the boards can spare the room."""
        if not wants_key(self.style):
            return None
        area = self._page.area
        box = area.below(area.height - key_height(self.style)).moved(0, self.style.px(_KEY_GAP))
        keyed = self._best_grid(area.bottom - box.height)
        whole = self._best_grid(area.bottom)
        has_room = keyed and keyed[0].board.width >= BOARD_KEPT_WITH_KEY * whole[0].board.width
        return box if has_room else None

    @cached_property
    def _lanes(self) -> list[_LaneBoxes]:
        key = self._key_box.height if self._key_box else 0
        lanes = self._best_grid(self._page.area.bottom - key)
        if not lanes:
            count = len(self._race.lanes)
            raise NoRoomError(f"{size_text(self.style.size)} is too small for {count} boards.")
        return lanes

    def _best_grid(self, bottom: int) -> list[_LaneBoxes]:
        """Return the lanes with the largest boards that end above `bottom`, or none if none fit."""
        area = self._page.area._replace(height=bottom - self._page.area.y)
        grids = (self._grid(area, across) for across in range(len(self._race.lanes), 0, -1))
        return max(filter(None, grids), key=lambda grid: grid[0].board.width, default=[])

    def _grid(self, area: Box, across: int) -> list[_LaneBoxes]:
        """Lay out the lanes, `across` to a row. The list is empty if they would be too small."""
        count = len(self._race.lanes)
        gap = self.style.px(_LANE_GAP)
        width = (area.width + gap) // across
        height = area.height // ceil(count / across)
        cells = (
            Box(area.x + i % across * width, area.y + i // across * height, width - gap, height)
            for i in range(count)
        )
        return list(filter(None, (_lane_boxes(self.style, self._race, cell) for cell in cells)))
