"""From a clip and a look to something that draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple
from unicodedata import normalize

from queens_render.draw import fonts
from queens_render.draw.compositor import Compositor
from queens_render.draw.layout import Layout, lay_out
from queens_render.draw.panels import CARDS, PANELS
from queens_render.draw.stage import Medium, Stage, Style, Subject
from queens_render.draw.theme import weak_contrasts
from queens_render.draw.theme_file import load_theme
from queens_render.errors import InputError, choose, warn
from queens_render.frames import Size
from queens_render.options import Look
from queens_render.puzzle.solvers import METHODS
from queens_render.timeline.clip import Clip
from queens_render.timeline.outline import outline


class Defaults(NamedTuple):
    """A format's look, where the user chooses none."""

    panels: tuple[str, ...]
    size: Size
    size_with_cards: Size


SLIDE = Defaults(("counters", "caption"), (640, 800), (1280, 720))
SCREEN = Defaults(("counters", "caption", "tree"), (1920, 1080), (1920, 1080))
SNAPSHOT = Defaults((), (1080, 1080), (1920, 1080))

_ROOMY_SIZES = [(640, 800), (1280, 720), (1920, 1080), (1080, 1920), (2560, 1080)]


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
    """Refuse, or warn of, all that can be known before any searching."""
    for name in look.panels or ():
        choose(name, PANELS, "panel")
    if weak := weak_contrasts(load_theme(look.theme)):
        warn(f"{look.theme} will be hard to read: {'; '.join(weak[:3])}. Change those colours.")
    # The digit makes sure that a user's font is opened, title or no title.
    if missing := fonts.missing("0" + normalize("NFC", look.title), look.font):
        listed = ", ".join(f"'{sign}' (U+{ord(sign):04X})" for sign in missing[:5])
        warn(f"No font has {listed}, so the title shows a box there. Name a font with --font.")


def style_of(look: Look, n: int, size: Size) -> Style:
    title = normalize("NFC", look.title)  # macOS hands over accents apart from their letters
    return Style(size, load_theme(look.theme), look.words(n), look.font, title)


def looks_ahead(look: Look) -> bool:
    return any(CARDS[name].looks_ahead for name in look.panels or () if name in CARDS)


def build_scenery(clip: Clip, look: Look, defaults: Defaults, medium: Medium) -> Scenery:
    names = defaults.panels if look.panels is None else look.panels
    size = look.size or (defaults.size_with_cards if CARDS.keys() & names else defaults.size)
    method = clip.trace.method
    subject = Subject(
        n=clip.trace.n,
        medium=medium,
        method=method,
        has_givens=bool(clip.final.given),
        skips_column_conflicts=clip.span.skip_column_conflicts,
        shows_attacks=look.show_attacks or (method in METHODS and METHODS[method].prunes),
        most_attempts=clip.final.attempts,
        solutions=clip.final.solutions,
        tree=outline(clip) if "tree" in names else None,
    )
    stage = Stage(style_of(look, subject.n, size), subject)
    for name in names:
        if name in CARDS and (reason := CARDS[name].objection(stage)):
            if look.panels:
                raise InputError(
                    f"Cannot show the {name} panel: {reason}. Leave it out of --panels."
                )
            warn(f"The {name} panel is left out: {reason}.")
            names = tuple(other for other in names if other != name)
    # Panels that the user chose are all or nothing. Default ones give way.
    for count in [len(names)] if look.panels else range(len(names), -1, -1):
        if layout := lay_out(stage, names[:count]):
            if left_out := ", ".join(names[count:]):
                warn(f"{size[0]}x{size[1]} has no room for {left_out}. Use a larger --size.")
            return Scenery(stage, layout)
    raise InputError(_refusal(stage, names))


def _refusal(stage: Stage, names: Sequence[str]) -> str:
    """Suggests only what it has laid out."""
    width, height = stage.style.size
    sizes = (
        f"--size {size[0]}x{size[1]}"
        for size in _ROOMY_SIZES
        if lay_out(replace(stage, style=replace(stage.style, size=size)), names)
    )
    lists = (
        f"--panels {','.join(fewer) or 'none'}"
        for count in reversed(range(len(names)))
        for fewer in combinations(names, count)
        if lay_out(stage, fewer)
    )
    cures = " or ".join(filter(None, (next(sizes, None), next(lists, None))))
    parts = ["the board", *names, *(["the title"] if stage.style.title else [])]
    return (
        f"{width}x{height} is too small to show {', '.join(parts)} legibly. "
        f"Use {cures or 'fewer --panels and a larger --size'}."
    )
