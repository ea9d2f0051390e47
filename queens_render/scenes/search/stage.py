"""The board of a search, with its panels around it."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from queens_render.draw.panels import (
    Caption,
    CaptionPanel,
    CountersPanel,
    Panel,
    ProgressPanel,
    TitlePanel,
)
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.film.profile import Surface
from queens_render.film.scene import Stage
from queens_render.options import Options
from queens_render.scenes.builder import code_of, style_of
from queens_render.scenes.search.board import BoardPanel, queen_in_focus
from queens_render.scenes.search.captions import caption_of
from queens_render.scenes.search.card import StatusPanel
from queens_render.scenes.search.code import listing_of
from queens_render.scenes.search.layout import CARDS, COUNTERS, Layout, check_panels, fitted
from queens_render.scenes.search.solutions import CollectionPanel
from queens_render.scenes.search.view import SearchShot, SearchView, live_calls
from queens_render.timeline.clip import Clip
from queens_render.words import Words
from queens_render.words.descriptions import listed, tell
from queens_render.words.own_code import Listing


def part_names(style: Style, clip: Clip, shot: SearchShot) -> dict[str, str]:
    words = style.words
    names = {}
    if queen := queen_in_focus(clip, shot):
        names["queen"] = tell(words, "the_queen_on", square=words.square(queen))
    if "code" in style.panels:
        names |= _lines(words, listing_of(style, clip))
    if "stack" in style.panels:
        for number, call in enumerate(live_calls(clip, shot), 1):
            names[f"item {number}"] = tell(words, "the_call", call=words.call(call.row))
    return names


def _lines(words: Words, listing: Listing) -> dict[str, str]:
    """Each line goes by its number, and by each part that it plays."""
    lines: dict[str, list[str]] = {}
    for number, line in enumerate(listing.lines, 1):
        name = tell(words, "the_line", number=number, text=line.text.strip())
        for key in (number, *line.parts):
            lines.setdefault(f"code {key}", []).append(name)
    return {key: listed(words, names) for key, names in lines.items()}


_COLLECTING = "collecting"


class SearchStage(Stage[SearchView]):
    """Nothing is laid out until a picture or a size is asked for, so subtitles cost no pixels."""

    def __init__(self, clip: Clip, options: Options, surface: Surface) -> None:
        check_panels(clip, options.asked_panels, code_of(options))
        self._clip = clip
        self._options = options
        self._surface = surface
        self._words = options.wording(clip.n)

    @cached_property
    def _fitted(self) -> tuple[Style, Layout]:
        style = style_of(self._options, self._clip.n, self._surface, CARDS)
        return fitted(style, self._clip, self._options.asked_panels)

    @cached_property
    def style(self) -> Style:  # type: ignore[override]
        return self._fitted[0]

    def arrangement(self, subject: SearchView) -> Hashable:
        """Solutions collect around the board, unless they have a panel of their own."""
        return _COLLECTING if subject.collects and "solutions" not in self.style.panels else None

    def panels(self, arrangement: Hashable) -> list[Panel[SearchShot]]:
        style, layout = self._fitted
        panels = {name: self._panel(name, box) for name, box in layout.panels.items()}
        panels["status"] = StatusPanel(style, self._clip, layout.status)
        if style.footer == "progress":
            panels["progress"] = ProgressPanel(style, layout.progress, self._progress)
        if arrangement == _COLLECTING:
            collection = CollectionPanel(style, self._clip, layout.panels["board"])
            panels["board"] = collection
            panels["status"] = StatusPanel(style, self._clip, layout.status, collection.note)
        return list(panels.values())

    def _panel(self, name: str, box: Box) -> Panel[SearchShot]:
        style = self.style
        clip = self._clip
        match name:
            case "board":
                return BoardPanel(style, clip, box)
            case "title":
                return TitlePanel(style, box)
            case "caption":
                return CaptionPanel(style, box, self.caption)
            case "counters":
                return CountersPanel(style, box, COUNTERS, clip.final.attempts, self._counts)
        return CARDS[name](style, clip, box)

    def caption(self, shot: SearchShot) -> Caption:
        return caption_of(self._clip, shot, self._words)

    def names(self, shot: SearchShot) -> dict[str, str]:
        return part_names(self.style, self._clip, shot)

    def _counts(self, shot: SearchShot) -> Sequence[int]:
        position = self._clip.at(shot.subject.step)
        return position.attempts, position.backtracks, position.solutions

    def _progress(self, shot: SearchShot) -> float:
        return self._clip.progress(shot.subject.step)
