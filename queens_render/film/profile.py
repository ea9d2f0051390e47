"""Output profiles: what a format asks of a scene, without saying which format it is."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

_UNLIMITED = 1 << 62


@dataclass(frozen=True)
class PictureDefaults:
    """How a format's pictures are sized and laid out. The user's panels and size come first."""

    panels: tuple[str, ...] = ()
    size: tuple[int, int] = (1920, 1080)
    size_with_cards: tuple[int, int] = (1920, 1080)
    footer: Literal["progress", "step_number", "none"] = "none"
    has_even_sides: bool = False
    sets_text: bool = False  # the title, caption, counters and footer get room, but no pixels
    ground: tuple[int, int, int] | None = None  # of the page, in place of the theme's


@dataclass(frozen=True)
class OutputProfile:
    """The base of the four profiles: a film, pages, one picture or a table."""

    defaults: PictureDefaults = PictureDefaults()
    budget: int | None = None  # the most frames or pages that the user allows
    paper: int = 0  # a page's long side in points, if it is no slide


@dataclass(frozen=True)
class Timed(OutputProfile):
    """A film, whose time is counted in ticks."""

    rate: Fraction = Fraction(30)  # ticks a second
    shortest: int = 1  # ticks a frame
    longest: int = _UNLIMITED
    usual_frames: int = _UNLIMITED  # the most, for a film that we pace ourselves
    is_video: bool = False  # every tick is a frame, so it can show movement
    is_draft: bool = False  # with no movement between its pictures

    def ticks(self, seconds: float) -> int:
        return round(seconds * self.rate)


@dataclass(frozen=True)
class Paged(OutputProfile):
    """Pages that the viewer turns."""


@dataclass(frozen=True)
class Single(OutputProfile):
    """One picture."""


@dataclass(frozen=True)
class Tabled(OutputProfile):
    """Rows of text, with no picture."""
