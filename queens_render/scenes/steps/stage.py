"""The stage of a clip: the board, the chosen panels around it, and a footer of small print."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import ClassVar

from queens_render.draw.key import KeyPanel
from queens_render.draw.marks import Mark, Tile
from queens_render.draw.panels import (
    CaptionPanel,
    CountersPanel,
    Panel,
    ProgressPanel,
    TitlePanel,
)
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT
from queens_render.film.stepping import Grid, Overview, StepFacts, SteppedStage
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import Mistake
from queens_render.scenes.steps.card import Cards
from queens_render.scenes.steps.layout import (
    FOOTER_SIZE,
    Layout,
    check_panels,
    fit_panels,
    footer_text,
    with_extras,
)
from queens_render.scenes.steps.view import SearchShot, SearchView, event_shown
from queens_render.timeline.clip import Clip
from queens_render.words.descriptions import as_sentence, describe, join_sentences


class ClipStage(SteppedStage[SearchView]):
    """Makes the panels that show a step. Each kind of search supplies its board, counts and cards.

    Nothing is laid out until a picture or a size is asked for, so subtitles cost no pixels.
    """

    cards: ClassVar[Cards]  # the side panels on offer
    counters: ClassVar[Sequence[str]]  # the phrases that label its counts

    def __init__(
        self, clip: Clip, style: Style, asked: Collection[str], sets_text: bool, is_story: bool
    ) -> None:
        """Of the style's panels, those that are not `asked` for may be left out."""
        check_panels(clip, self.cards, asked, style.code)
        self.style = style
        self._clip = clip
        self._asked = asked
        self._sets_text = sets_text
        self._is_story = is_story
        self._words = style.words

    @cached_property
    def layout(self) -> Layout:
        layout = fit_panels(self.style, self._clip, self.cards, self._asked)
        return with_extras(layout, self._clip, self.cards, self._is_story)

    @property
    def size(self) -> Size:
        """The picture's size. Asking for it raises InputError if the panels do not fit."""
        return self.layout.style.size

    def panels(self) -> list[Panel[SearchShot]]:
        layout = self.layout
        style = layout.style
        if self._sets_text:
            return [self._panel(name, layout.panels[name]) for name in self._drawn]
        panels = [self._panel(name, box) for name, box in layout.panels.items()]
        panels.append(_Footer(style, self._clip, layout.footer))
        if style.footer == "progress":
            panels.append(ProgressPanel(style, layout.progress, self._progress))
        return panels

    def collected(self) -> Sequence[int]:
        """The steps of the solutions that stay in view once they are found."""
        return ()

    @property
    def _drawn(self) -> list[str]:
        """The panels that are more than text."""
        return ["board", *(name for name in self.layout.style.panels if name in self.cards)]

    def _panel(self, name: str, box: Box) -> Panel[SearchShot]:
        style = self.layout.style
        match name:
            case "board":
                return self._board(box)
            case "title":
                return TitlePanel(style, box)
            case "key":
                return KeyPanel(style, box, self._clip.rejects_only_attacked)
            case "caption":
                return CaptionPanel(style, box, self.caption)
            case "counters":
                return CountersPanel(style, box, self.counters, self._largest_count, self._counts)
        return self.cards[name](style, self._clip, box)

    @abstractmethod
    def _board(self, box: Box) -> Panel[SearchShot]: ...

    @property
    @abstractmethod
    def _largest_count(self) -> int: ...

    @abstractmethod
    def _counts(self, shot: SearchShot) -> Sequence[int]:
        """The number under each of `counters`."""

    @abstractmethod
    def progress_text(self, view: SearchView) -> str:
        """One subtitle for all the steps up to this one, if they pass too quickly for their own."""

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
            footer_text(style, self._clip),
            Grid(layout.panels["board"], n, names) if can_be_played else None,
        )

    def facts(self, shot: SearchShot) -> StepFacts:
        kind = event_shown(self._clip, shot) or "close"
        kind = {"lift": "backtrack", "board": "move"}.get(kind, kind)
        if kind == "move" and (run := self._clip.local_run):
            kind = "restart" if run.changes[shot.subject.step] == "restart" else kind
        return StepFacts(shot.subject.step, kind, self._counts(shot))

    def _progress(self, shot: SearchShot) -> float:
        return self._clip.progress(shot.subject.step)


class _Footer(Panel[SearchShot]):
    """Small print on the left, and the step's number or a remark on the right."""

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, box)
        self._clip = clip
        self._size = style.text(FOOTER_SIZE)
        self._left = box._replace(width=box.width * 3 // 4)
        self._right = box.after(self._left.width)
        self._fixed_text = footer_text(style, clip)

    def backdrop(self) -> Iterator[Mark]:
        yield self.style.pen().label(self._fixed_text, self._left, self._size, self.theme.muted)

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        words = self.words
        text = self._remark(shot)
        said = as_sentence(words, text)
        if not text and self._is_numbered(shot):
            number = words.number(shot.subject.step)
            text = words.say("step", number=number)
            said = describe(words, "step", number=number)
        if text:
            yield self.text(text, self._right, self._size, self.theme.muted, RIGHT, "bold")
        if text or self._fixed_text:
            fixed = as_sentence(words, self._fixed_text)
            yield Tile(self.box, describe=partial(join_sentences, fixed, said))

    def _remark(self, shot: SearchShot) -> str:
        """Return the words that take the place of the step's number, if any do."""
        view = shot.subject
        event = self._clip.at(view.step).event
        if isinstance(event, Mistake):
            return self.words.mistake_place(event.number, event.is_line)
        if view.is_fast and "caption" not in self.style.panels:
            return self.words.say("fast")
        return ""

    def _is_numbered(self, shot: SearchShot) -> bool:
        return self.style.footer == "step_number" and shot.subject.step in self._clip.steps
