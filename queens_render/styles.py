"""Turns options into the `Style` of a picture, and checks what they say about its look."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from queens_render.draw.sprites import Size
from queens_render.draw.style import Style, load_theme, weak_contrasts
from queens_render.draw.text import missing_glyphs
from queens_render.errors import Message, warn
from queens_render.film.profile import OutputProfile, PictureDefaults, Timed
from queens_render.options import Options
from queens_render.puzzle.board import Axis
from queens_render.words.own_code import Listing, check_listing, own_listing

_MOST_LISTED = 5  # characters in one warning
_FIGURE = (1920, 1080)


def check_style(options: Options) -> None:
    """Refuses a bad listing, theme or font before any search, and warns of a poor one."""
    # A script's scenes are checked one by one, so that an error has its place and its key.
    if isinstance(options.code, Path) and not options.script:
        check_listing(options.code)
    if weak := weak_contrasts(load_theme(options.theme)):
        warn(f"{options.theme} will be hard to read: {'; '.join(weak[:3])}. Change those colours.")
    check_glyphs(options.title, options.font)
    if isinstance(code := _code_of(options), Listing):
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


def _code_of(options: Options) -> str | Listing:
    """The user's listing, or else the language of ours."""
    code = options.code or "pseudo"
    return own_listing(code) if isinstance(code, Path) else code


def style_of(
    options: Options, n: int, axis: Axis, defaults: PictureDefaults, cards: Collection[str] = ()
) -> Style:
    """The style that the options ask for. With any of `cards`, the size is `size_with_cards`."""
    panels = defaults.panels if options.panels is None else options.panels
    if options.code and "code" not in panels:  # ahead of any card that might give way
        others = [name for name in panels if name not in cards]
        panels = (*others, "code", *(name for name in panels if name in cards))
    has_cards = any(name in cards for name in panels)
    width, height = options.size or (defaults.size_with_cards if has_cards else defaults.size)
    if defaults.has_even_sides and (width % 2 or height % 2):
        width += width % 2
        height += height % 2
        warn(f"Video needs even sides, so it is drawn at {width}x{height}.")
    theme = load_theme(options.theme)
    return Style(
        (width, height),
        theme,
        replace(options.wording(n, axis), names_colours=theme.has_usual_colours),
        panels,
        font=options.font,
        title=normalize("NFC", options.title),  # macOS hands over accents apart from their letters
        shows_attacks=options.show_attacks,
        code=_code_of(options),
        footer=defaults.footer,
        ground=defaults.ground,
    )


def wide_style(
    options: Options, n: int, axis: Axis, defaults: PictureDefaults, panels: tuple[str, ...] = ()
) -> Style:
    """The usual style of a lecture's scene: `size_with_cards`, and only the panels named here."""
    return style_of(
        options, n, axis, replace(defaults, panels=panels, size=defaults.size_with_cards)
    )


def figure_style(
    options: Options, n: int, axis: Axis, profile: OutputProfile, size: Size = _FIGURE
) -> Style:
    """The style of a figure: wide in a film, and as a single picture of a default size."""
    if isinstance(profile, Timed):
        return wide_style(options, n, axis, profile.defaults)
    return style_of(options, n, axis, replace(profile.defaults, panels=(), size=size))
