"""The stage of a search: the board, the chosen panels around it, and a footer of small print."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cached_property

from PIL import Image

from queens_render.draw.panels import (
    Caption,
    CaptionPanel,
    CountersPanel,
    Panel,
    ProgressPanel,
    State,
    TitlePanel,
)
from queens_render.draw.parts import Figure
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT
from queens_render.film.stepping import Grid, Overview, StepFacts, SteppedStage
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import Mistake
from queens_render.scenes.search.board import BoardPanel, queen_in_focus
from queens_render.scenes.search.captions import caption_of, mistake_place
from queens_render.scenes.search.card import TextSprites
from queens_render.scenes.search.layout import (
    CARDS,
    COUNTERS,
    FOOTER_SIZE,
    Layout,
    check_panels,
    fit_panels,
    footer_notes,
)
from queens_render.scenes.search.solutions import CollectionPanel
from queens_render.scenes.search.turns import turn_at
from queens_render.scenes.search.view import SearchShot, SearchView, event_shown
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import as_sentence, describe, join_sentences

_COLLECTING = "collecting"  # the arrangement in which solutions collect around the board


class SearchStage(SteppedStage[SearchView]):
    """Makes the panels of a search.

    Nothing is laid out until a picture or a size is asked for, so subtitles cost no pixels.
    """

    counters: Sequence[str] = COUNTERS

    def __init__(self, clip: Clip, style: Style, asked: Collection[str], sets_text: bool) -> None:
        """Of the style's panels, those that are not `asked` for may be left out."""
        check_panels(clip, asked, style.code)
        self.style = style
        self._clip = clip
        self._asked = asked
        self._sets_text = sets_text
        self._words = style.words

    @cached_property
    def layout(self) -> Layout:
        return fit_panels(self.style, self._clip, self._asked)

    @property
    def size(self) -> Size:
        """The picture's size. Asking for it raises InputError if the panels do not fit."""
        return self.layout.style.size

    def arrangement(self, subject: SearchView) -> Hashable:
        """Solutions collect around the board, unless they have a panel of their own."""
        return _COLLECTING if subject.collects and "solutions" not in self.layout.panels else None

    def panels(self, arrangement: Hashable) -> list[Panel[SearchShot]]:
        layout = self.layout
        style = layout.style
        if self._sets_text:
            return [self._panel(name, layout.panels[name]) for name in self._drawn]
        panels = {name: self._panel(name, box) for name, box in layout.panels.items()}
        note = None
        if arrangement == _COLLECTING:
            collection = CollectionPanel(style, self._clip, layout.panels["board"])
            panels["board"] = collection
            note = collection.note
        panels["footer"] = _Footer(style, self._clip, layout.footer, note)
        if style.footer == "progress":
            panels["progress"] = ProgressPanel(style, layout.progress, self._progress)
        return list(panels.values())

    @property
    def _drawn(self) -> list[str]:
        """The panels that are more than text."""
        return ["board", *(name for name in self.layout.style.panels if name in CARDS)]

    def _panel(self, name: str, box: Box) -> Panel[SearchShot]:
        style = self.layout.style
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
        words = self.style.words
        names = {}
        if queen := queen_in_focus(self._clip, shot):
            names["queen"] = describe(words, "the_queen_on", square=words.square(queen))
        for key, card in CARDS.items():
            if key in self.layout.panels:
                names |= card.part_names(self.layout.style, self._clip, shot)
        return names

    def overview(self) -> Overview:
        layout = self.layout
        style = layout.style
        words = self._words
        n = style.n
        names = [words.square(Square(row, col)) for row in range(n) for col in range(n)]
        can_be_played = not self._clip.final.sets_boards
        return Overview(
            words.counted("queens_named", n),
            self._drawn,
            "caption" in style.panels,
            [words.say(name) for name in self.counters if "counters" in style.panels],
            footer_notes(style, self._clip),
            Grid(layout.panels["board"], n, names) if can_be_played else None,
        )

    def facts(self, shot: SearchShot) -> StepFacts:
        step = shot.subject.step
        turn = turn_at(self._clip, step, self._words)
        return StepFacts(step, self._kind(shot), self._counts(shot), turn)

    def _kind(self, shot: SearchShot) -> str:
        kind = event_shown(self._clip, shot) or "close"
        if kind == "reject" and self._clip.at(shot.subject.step).dead_end():
            return "dead_end"
        return {"lift": "backtrack", "board": "move"}.get(kind, kind)

    def _counts(self, shot: SearchShot) -> Sequence[int]:
        position = self._clip.at(shot.subject.step)
        return position.attempts, position.backtracks, position.solutions

    def _progress(self, shot: SearchShot) -> float:
        return self._clip.progress(shot.subject.step)


class _Footer(Panel[SearchShot]):
    """Fixed notes on the left, and the step's number or a remark on the right.

    `note` may give a remark for a step, which comes before any other.
    """

    def __init__(
        self, style: Style, clip: Clip, box: Box, note: Callable[[int], str] | None
    ) -> None:
        super().__init__(style, box)
        self._clip = clip
        self._note = note
        self._size = style.text(FOOTER_SIZE)
        self._left = box._replace(width=box.width * 3 // 4)
        self._right = box.after(self._left.width)
        self._text = TextSprites(style).line

    def backdrop(self, image: Image.Image) -> None:
        notes = footer_notes(self.style, self._clip)
        self.style.pen().write(image, notes, self._left, self._size, self.theme.muted)

    def state(self, shot: SearchShot) -> State:
        text = self._remark(shot)
        if not text and self._is_numbered(shot):
            text = self.words.say("step", number=self.words.number(shot.subject.step))
        if not text:
            return {}
        box = self._right
        return {box: self._text(text, box.size, self._size, self.theme.muted, RIGHT, "bold")}

    def figures(self, shot: SearchShot) -> list[Figure]:
        words = self.words
        text = as_sentence(words, self._remark(shot))
        if not text and self._is_numbered(shot):
            text = describe(words, "step", number=words.number(shot.subject.step))
        description = join_sentences(as_sentence(words, footer_notes(self.style, self._clip)), text)
        return [Figure(self.box, description)] if description else []

    def _remark(self, shot: SearchShot) -> str:
        """Return the words that take the place of the step's number, if any do."""
        view = shot.subject
        if self._note and (note := self._note(view.step)):
            return note
        event = self._clip.at(view.step).event
        if isinstance(event, Mistake):
            return mistake_place(event, self.words)
        if view.is_fast and "caption" not in self.style.panels:
            return self.words.say("fast")
        return ""

    def _is_numbered(self, shot: SearchShot) -> bool:
        return self.style.footer == "step_number" and shot.subject.step in self._clip.steps
