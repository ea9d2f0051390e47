"""What a stage tells a page that steps through its shots, besides their pixels."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from queens_render.draw.sprites import Box
from queens_render.film.scene import Shot, Stage, Subject


class Grid(NamedTuple):
    """The n by n squares that a viewer can click. They are numbered row by row, from the top."""

    box: Box
    n: int
    names: Sequence[str]


class Overview(NamedTuple):
    """What the player shows at every step: its panels, its counters' labels and its board."""

    subject: str  # names a page that has no title
    panels: Sequence[str]  # a name for each region of a picture
    has_caption: bool
    counters: Sequence[str] = ()  # their labels
    small_print: str = ""
    grid: Grid | None = None  # if the viewer can take turns
    rule: str = ""  # the order of the moves, for someone who takes turns


class Turn(NamedTuple):
    """A step as an exercise: the square to click, and what to say of the others."""

    square: int
    queens: Sequence[int]  # before the move
    fair: Mapping[int, str]  # as good as the move, and so no miss
    wrong: Mapping[int, str]
    hint: str  # for a wrong square that has no reason


class StepFacts(NamedTuple):
    """The number, kind and counts of one step, and the exercise on it, if any."""

    number: int
    kind: str  # such as "dead_end", "backtrack" or "solution"
    counts: Sequence[int] = ()
    turn: Turn | None = None


class SteppedStage(Stage[Subject]):
    """A stage that a viewer can step through. If the format `sets_text`, it paints none."""

    @abstractmethod
    def overview(self) -> Overview: ...

    @abstractmethod
    def facts(self, shot: Shot[Subject]) -> StepFacts: ...

    def settled(self, shot: Shot[Subject]) -> Shot[Subject] | None:
        """The shot on which to take the next turn, if this one would mislead."""
        return None
