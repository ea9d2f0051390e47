"""Which board, counters and cards a search has."""

from collections.abc import Iterator, Sequence

from queens_render.draw.marks import Tile
from queens_render.draw.panels import Caption, CountersPanel, Panel
from queens_render.draw.sprites import Box
from queens_render.film.stepping import Overview, StepFacts
from queens_render.scenes.search.arrays import ArraysPanel
from queens_render.scenes.search.board import BoardPanel
from queens_render.scenes.search.captions import caption_of
from queens_render.scenes.search.code import CodePanel, StackPanel
from queens_render.scenes.search.domains import DomainsPanel
from queens_render.scenes.search.solutions import SolutionsPanel
from queens_render.scenes.search.tree import TreePanel
from queens_render.scenes.search.turns import is_pruned, rule_of_turns, turn_at
from queens_render.scenes.steps.layout import COUNTERS
from queens_render.scenes.steps.stage import ClipStage
from queens_render.scenes.steps.view import SearchShot, SearchView

_CARDS = {
    card.key: card
    for card in (TreePanel, CodePanel, StackPanel, ArraysPanel, DomainsPanel, SolutionsPanel)
}


class _SolutionsTarget(Panel[SearchShot]):
    """What a pointer at the solutions outlines where they have no card."""

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        yield Tile(self.box, parts=("solutions",))


class SearchStage(ClipStage):
    """The stage of a search that places and lifts its queens."""

    cards = _CARDS
    counters = COUNTERS

    def panels(self) -> list[Panel[SearchShot]]:
        panels = super().panels()
        if "solutions" in self.layout.panels:
            return panels
        counters = (panel.boxes[-1] for panel in panels if isinstance(panel, CountersPanel))
        box = next(counters, self.layout.panels["board"])
        return [*panels, _SolutionsTarget(self.layout.style, box)]

    def collected(self) -> Sequence[int]:
        box = self.layout.panels.get("solutions")
        return SolutionsPanel(self.layout.style, self._clip, box).steps if box else ()

    def _board(self, box: Box) -> Panel[SearchShot]:
        return BoardPanel(self.layout.style, self._clip, box)

    def caption(self, shot: SearchShot) -> Caption:
        return caption_of(self._clip, shot, self._words)

    def overview(self) -> Overview:
        return super().overview()._replace(rule=rule_of_turns(self._clip, self._words))

    def facts(self, shot: SearchShot) -> StepFacts:
        facts = super().facts(shot)
        if facts.kind in ("opening", "close"):
            return facts
        at = self._clip.at(facts.number)
        kind = "dead_end" if at.dead_end() or is_pruned(at) else facts.kind
        return StepFacts(facts.number, kind, facts.counts, turn_at(self._clip, at, self._words))

    def settled(self, shot: SearchShot) -> SearchShot | None:
        """The board without the dots of a queen who has just left it."""
        if not (self.style.shows_attacks or self._clip.final.prunes):
            return None
        at = self._clip.at(shot.subject.step)
        if shot.subject.shows_event and (at.kind == "lift" or is_pruned(at)):
            return shot._replace(subject=SearchView(at.step, "settled"))
        return None

    @property
    def _largest_count(self) -> int:
        return self._clip.final.attempts

    def _counts(self, shot: SearchShot) -> Sequence[int]:
        position = self._clip.at(shot.subject.step)
        return position.attempts, position.backtracks, position.solutions

    def progress_text(self, view: SearchView) -> str:
        at = self._clip.at(view.step)
        return self._words.say(
            "fast_to" if view.is_fast else "skip_to",
            attempt=self._words.number(at.attempts),
            solutions=self._words.counted("solutions", at.solutions),
        )
