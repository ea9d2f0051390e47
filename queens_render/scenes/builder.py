"""The base of every builder of scenes, and the style that options give a scene."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from queens_render.draw.sprites import Size
from queens_render.draw.style import Style, load_theme, weak_contrasts
from queens_render.draw.text import missing_glyphs
from queens_render.errors import Message, option_context, warn
from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile, Paged, Single, Surface, Timed
from queens_render.film.scene import FINALE, OPENING, Scene
from queens_render.options import Options
from queens_render.puzzle.events import START, Moment
from queens_render.puzzle.position import Position
from queens_render.timeline.clip import Clip, Limit, clip_of
from queens_render.timeline.searches import Searches
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words
from queens_render.words.own_code import Listing, check_listing, own_listing

_MOST_LISTED = 5  # characters in one warning


@dataclass(frozen=True, eq=False)
class SceneBuilder:
    """Makes one scene from options, for whatever kind of output asks for it.

    A kind of scene is a subclass with `film`, and with `picture` if it is a figure too. The tables
    of scenes and formats see to it that no method is called that a subclass lacks.
    """

    options: Options
    searches: Searches
    keys: Mapping[str, Any] = field(default_factory=dict)  # its own keys in a script
    limit: Limit | None = None  # of its outputs, so that too long a search is given up early

    def scenes(self, profile: OutputProfile) -> Sequence[Scene[Any]]:
        """Its scene, made once for all the outputs of one profile."""
        if profile not in self._scenes:
            self._scenes[profile] = self.scene(profile)
        return [self._scenes[profile]]

    @cached_property
    def _scenes(self) -> dict[OutputProfile, Scene[Any]]:
        return {}

    def join(self, scenes: Sequence[Scene[Any]], profile: OutputProfile) -> Movie:
        return Movie(scenes, profile)

    def resized(self, size: Size) -> "SceneBuilder":
        return replace(self, options=replace(self.options, size=size))

    def scene(self, profile: OutputProfile) -> Scene[Any]:
        """Makes a film, a deck, a picture or a table, as the profile asks."""
        match profile:
            case Timed():
                return self.film(profile)
            case Paged():
                return self.deck(profile)
            case Single():
                return self.picture(profile)
        return self.table(profile)

    def film(self, profile: Timed) -> Scene[Any]:
        raise NotImplementedError

    def deck(self, profile: Paged) -> Scene[Any]:
        raise NotImplementedError

    def picture(self, profile: Single) -> Scene[Any]:
        raise NotImplementedError

    def table(self, profile: OutputProfile) -> Scene[Any]:
        raise NotImplementedError

    @cached_property
    def timeline(self) -> Timeline:
        """The search that the options name."""
        return self.searches.named_timeline(self.options)

    @cached_property
    def clip(self) -> Clip:
        """The steps that the options ask for. A script's placeholders count up to its end."""
        return clip_of(self.timeline, self.options.start, self.options.until, self.limit)

    @property
    def n(self) -> int:
        return self.timeline.n

    @property
    def words(self) -> Words:
        return self.options.wording(self.n)

    def check(self) -> None:
        """Refuses moments that never come. It searches no further than they ask."""
        with option_context("trace" if self.options.trace else "given"):
            timeline = self.timeline
        for name in ("start", "until", "at"):
            if name in self.options.named:
                with option_context(name):
                    timeline.find(getattr(self.options, name))

    def place_of(self, moment: Moment) -> tuple[int, Position]:
        """Where a running scene waits for the words of a moment, and the position there."""
        if moment == START:
            return OPENING, self.clip.at(self.clip.first)
        return FINALE, self.clip.final

    def least_seconds(self) -> float:
        """A length that its film is known to reach, before it is directed."""
        return 0


def check_style(options: Options) -> None:
    """Refuses a bad listing, theme or font before any search, and warns of a poor one."""
    # A script's scenes are checked one by one, so that an error has its place and its key.
    if isinstance(options.code, Path) and not options.script:
        check_listing(options.code)
        if options.own_names.fills_columns and not options.is_turned:
            warn(
                f"{options.code.name} seems to fill one column a call, but this search is not "
                "ours by column. Swap its rows and columns, or say so in the lecture."
            )
    if weak := weak_contrasts(load_theme(options.theme)):
        warn(f"{options.theme} will be hard to read: {'; '.join(weak[:3])}. Change those colours.")
    check_glyphs(options.title, options.font)
    if isinstance(code := code_of(options), Listing):
        check_glyphs(code.title + "".join(line.text for line in code.lines), options.font)


def check_glyphs(text: str, font: Path | None) -> None:
    """Warns of the characters in a user's text that no font has."""
    # The digit makes sure that a user's font is opened, text or no text.
    if missing := missing_glyphs("0" + normalize("NFC", text), font):
        listed = ", ".join(f"'{sign}' (U+{ord(sign):04X})" for sign in missing[:_MOST_LISTED])
        others = len(missing[_MOST_LISTED:])
        warn(
            Message(
                "No font has {listed}, so a box shows there. Name a font with {option.font}.",
                listed=f"{listed} or {others} more" if others else listed,
            )
        )


def code_of(options: Options) -> str | Listing:
    """The user's listing, or else the language of ours."""
    code = options.code or "pseudo"
    return own_listing(code) if isinstance(code, Path) else code


def style_of(options: Options, n: int, surface: Surface, cards: Collection[str] = ()) -> Style:
    """The style that the options ask for. `cards` are the panels that call for the larger size."""
    panels = surface.panels if options.panels is None else options.panels
    if options.prints_words and "caption" not in panels:
        panels = (*panels, "caption")
    if options.code and "code" not in panels:  # ahead of any card that might give way
        others = [name for name in panels if name not in cards]
        panels = (*others, "code", *(name for name in panels if name in cards))
    has_cards = any(name in cards for name in panels)
    width, height = options.size or (surface.size_with_cards if has_cards else surface.size)
    if surface.has_even_sides and (width % 2 or height % 2):
        width += width % 2
        height += height % 2
        warn(f"Video needs even sides, so it is drawn at {width}x{height}.")
    return Style(
        (width, height),
        load_theme(options.theme),
        options.wording(n),
        panels,
        font=options.font,
        title=normalize("NFC", options.title),  # macOS hands over accents apart from their letters
        shows_attacks=options.show_attacks,
        code=code_of(options),
        footer=surface.footer,
        ground=surface.ground,
    )


def wide_style(options: Options, n: int, surface: Surface, panels: tuple[str, ...] = ()) -> Style:
    """The usual style of a lecture's scene: the larger size, and only the panels named here."""
    return style_of(options, n, replace(surface, panels=panels, size=surface.size_with_cards))


def figure_style(options: Options, n: int, surface: Surface, size: Size = (1920, 1080)) -> Style:
    """The style of a single picture that has a default size of its own."""
    return style_of(options, n, replace(surface, panels=(), size=size))


def titled(style: Style, heading: str) -> Style:
    """The style with a scene's own heading, unless the user gave a title."""
    return replace(style, title=style.title or heading)
