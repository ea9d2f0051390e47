"""From a clip and a look to something that draws it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from queens_render.draw.compositor import Compositor
from queens_render.draw.layout import Layout, lay_out
from queens_render.draw.panels import PANELS
from queens_render.draw.stage import Medium, Stage, Style, Subject
from queens_render.draw.theme import LIGHT
from queens_render.errors import InputError, choose, warn
from queens_render.frames import Frame, Size
from queens_render.options import Look
from queens_render.timeline.clip import Clip
from queens_render.timeline.shots import Shot
from queens_render.words import Words


class Defaults(NamedTuple):
    """A format's look, where the user chooses none."""

    size: Size
    panels: tuple[str, ...]


SLIDE = Defaults((640, 800), ("counters", "caption"))
SCREEN = Defaults((1920, 1080), ("counters", "caption"))
SNAPSHOT = Defaults((1080, 1080), ())


@dataclass(frozen=True)
class Scenery:
    stage: Stage
    layout: Layout

    @property
    def size(self) -> Size:
        return self.stage.style.size

    def compositor(self) -> Compositor:
        return Compositor(self.stage, self.layout)


def check_look(look: Look) -> None:
    """Refuse what can be refused before any searching."""
    for name in look.panels or ():
        choose(name, PANELS, "panel")


def build_scenery(clip: Clip, look: Look, defaults: Defaults, medium: Medium) -> Scenery:
    n, size = clip.trace.n, look.size or defaults.size
    subject = Subject(n, medium, clip.span.skip_column_conflicts, clip.final.attempts)
    stage = Stage(Style(size, LIGHT, Words(n)), subject)
    names = defaults.panels if look.panels is None else look.panels
    for count in range(len(names), -1, -1):
        if layout := lay_out(stage, names[:count]):
            if count < len(names):
                warn(f"No room for {', '.join(names[count:])}. Use a larger --size.")
            return Scenery(stage, layout)
    raise InputError("The board does not fit. Use a larger --size.")


def frames(compositor: Compositor, shots: Iterable[Shot]) -> Iterator[Frame]:
    for shot in shots:
        yield Frame(compositor.patches(shot), shot.ticks)
