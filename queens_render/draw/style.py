"""The style of a picture: its theme, size, fonts and language."""

import re
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image, ImageColor

from queens_render.draw.sprites import Colour, Size
from queens_render.draw.text import Face, Pen
from queens_render.errors import InputError, choose, quote
from queens_render.files import as_text
from queens_render.toml_text import read_toml
from queens_render.words import Words
from queens_render.words.own_code import Listing, lex

# The least contrast (WCAG 2) of each ink on each ground that it meets: 4.5 for text, 3 for shapes.
_LEGIBLE = [
    (4.5, ("text", "muted", "solution"), ("background", "card")),
    (4.5, ("text",), ("highlight",)),
    (4.5, ("safe", "rejected"), ("background",)),  # labels on green and red take the background
    (3.0, ("safe", "rejected", "solution", "given", "muted"), ("light_square", "dark_square")),
]
_MAX_BYTES = 20_000

_TOKEN_ROLES = {"Keyword": "solution", "Literal": "safe", "Comment": "muted"}

_LEAST_TEXT = 9  # pixels: below this, letters are no longer letters


@dataclass(frozen=True)
class Theme:
    """Colours, named by role."""

    background: Colour
    text: Colour
    muted: Colour  # labels and coordinates
    faint: Colour  # the progress track and dead branches
    card: Colour  # behind a side panel
    highlight: Colour  # behind the current line of code
    light_square: Colour
    dark_square: Colour
    safe: Colour
    rejected: Colour
    solution: Colour
    given: Colour
    pointer: Colour  # outlines what a lecture's words name
    monochrome: bool = False  # shapes must do the work of colours

    @property
    def has_usual_colours(self) -> bool:
        """Whether a failure is red, a safe queen green and a solution blue."""
        colours = (self.rejected, self.safe, self.solution)
        return all(each[index] > sorted(each)[1] for index, each in enumerate(colours))

    @property
    def glow(self) -> Colour:
        """A paler highlight, behind the lines of code that a step only passes through."""
        return mix(self.card, self.highlight, 0.4)

    def palette(self) -> list[Colour]:
        """The colours of a GIF: the theme's own, and the shades at each ink's edge on each ground.

        There are at most 127, so that a pixel takes seven bits.
        """
        inks = (self.text, self.muted, self.safe, self.rejected, self.solution, self.given)
        grounds = (self.background, self.light_square, self.dark_square, self.card, self.highlight)
        pairs = [*product(inks, grounds), (self.faint, self.card), (self.highlight, self.card)]
        shades = (mix(ink, ground, share) for share in (0.25, 0.5, 0.75) for ink, ground in pairs)
        return list(dict.fromkeys([*inks, *grounds, self.faint, self.glow, *shades]))


_ROLES = [field.name for field in fields(Theme) if field.name != "monochrome"]


LIGHT = Theme(
    background=(255, 255, 255),
    text=(24, 32, 46),
    muted=(88, 98, 120),
    faint=(184, 191, 204),
    card=(244, 246, 249),
    highlight=(255, 234, 168),
    light_square=(244, 239, 229),
    dark_square=(214, 204, 183),
    safe=(12, 122, 72),
    rejected=(200, 42, 42),
    solution=(28, 92, 210),
    given=(40, 44, 58),
    pointer=(132, 40, 200),
)

DARK = Theme(
    background=(18, 22, 30),
    text=(238, 241, 246),
    muted=(166, 175, 192),
    faint=(74, 84, 104),
    card=(29, 35, 47),
    highlight=(86, 66, 26),
    light_square=(62, 73, 96),
    dark_square=(40, 48, 65),
    safe=(70, 212, 140),
    rejected=(255, 122, 112),
    solution=(112, 172, 255),
    given=(238, 241, 246),
    pointer=(226, 160, 255),
)

PRINT = Theme(
    background=(255, 255, 255),
    text=(0, 0, 0),
    muted=(56, 56, 56),
    faint=(168, 168, 168),
    card=(255, 255, 255),
    highlight=(216, 216, 216),
    light_square=(255, 255, 255),
    dark_square=(208, 208, 208),
    safe=(92, 92, 92),
    rejected=(0, 0, 0),
    solution=(0, 0, 0),
    given=(40, 40, 40),
    pointer=(0, 0, 0),
    monochrome=True,
)

THEMES = {"light": LIGHT, "dark": DARK, "print": PRINT}


@dataclass(frozen=True)
class Style:
    """All that decides how a picture looks, whatever it shows: its size, theme and words."""

    size: Size
    theme: Theme
    words: Words
    panels: tuple[str, ...] = ()
    font: Path | None = None
    title: str = ""
    shows_attacks: bool = False
    code: str | Listing = "pseudo"  # the language of our listing, or the user's own
    has_short_code: bool = False  # the listing calls helpers, even beside the arrays
    footer: str = "none"  # as in PictureDefaults
    ground: Colour | None = None  # of the page, in place of the theme's

    @property
    def n(self) -> int:
        return self.words.n

    def titled(self, heading: str) -> "Style":
        """The style with a scene's own heading, unless the user gave a title."""
        return replace(self, title=self.title or heading)

    def px(self, at_1080p: float) -> int:
        """A length in this picture. Lengths are designed for a short side of 1080 pixels."""
        return max(1, round(at_1080p * min(self.size) / 1080))

    def text(self, at_1080p: float) -> int:
        """A text size in this picture, never too small to be letters."""
        return max(self.px(at_1080p), _LEAST_TEXT)

    @property
    def smallest(self) -> int:
        """The least text size that reads from the back row."""
        return self.text(24)

    def pen(self, face: Face = "plain") -> Pen:
        return Pen(face, self.font)

    @property
    def page_colour(self) -> Colour:
        return self.ground or self.theme.background

    def blank(self, size: Size, colour: Colour | None = None) -> Image.Image:
        """An empty image, in the page's colour unless another is given."""
        return Image.new("RGB", size, colour or self.page_colour)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that lies a share of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def colour_listing(listing: Listing) -> list[list[tuple[str, str]]]:
    """Splits each line of a listing into stretches, each with the role of its colour."""
    lines = lex("\n".join(line.text for line in listing.lines), listing.lexer)
    return [[(text, _TOKEN_ROLES.get(kind, "text")) for kind, text in line] for line in lines]


def load_theme(path: Path) -> Theme:
    """The built-in theme that the path names, or else the theme in that file."""
    name = str(path).strip().lower()
    if name in THEMES or not (path.suffix or len(path.parts) > 1):
        try:
            return THEMES[choose(name, THEMES, "theme")]
        except InputError as error:
            raise InputError(f"{error} Or name a .toml file.") from None
    try:
        return _from_table(_read_table(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _read_table(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file, as_text(file) as decoded:
            text = decoded.read(_MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read this theme ({error.strerror}). Check its name.") from None
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > _MAX_BYTES:
        raise InputError(f"A theme is a few lines, and this is over {_MAX_BYTES:,} bytes.")
    return read_toml(text)


def _from_table(table: dict[str, Any]) -> Theme:
    """A base theme, with the colours that a theme file sets."""
    settings: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            raise InputError(f"A theme has no sections. Remove the line [{quote(key)[1:-1]}].")
        role = choose(re.sub(r"[- ]", "_", key.strip()), ["base", *_ROLES], "colour role")
        if role in settings:
            raise InputError(f"'{role}' is set twice. Remove one.")
        settings[role] = value if role == "base" else _colour(role, value)
    base = choose(settings.pop("base", "light"), THEMES, "base theme")
    if "background" in settings and not THEMES[base].monochrome:
        violets = (LIGHT.pointer, DARK.pointer)
        clearest = max(violets, key=lambda ink: _contrast(ink, settings["background"]))
        settings.setdefault("pointer", clearest)
    return replace(THEMES[base], **settings)


def _colour(role: str, value: object) -> Colour:
    text = value.strip().lower() if isinstance(value, str) else ""
    is_bare_hex = re.fullmatch(r"[0-9a-f]{6}", text)  # slide tools show them without their "#"
    try:
        channels = ImageColor.getrgb("#" + text if is_bare_hex else text)
    except ValueError:
        channels = None
    if channels and len(channels) == 3 and max(channels) <= 255:
        return channels
    close = get_close_matches(text[:40], ImageColor.colormap, n=1)
    guess = f" Did you mean '{close[0]}'?" if close else ""
    raise InputError(
        f'{role} = {quote(value)} is not an opaque colour.{guess} Write "#1c5cd2" or "navy".'
    )


def weak_contrasts(theme: Theme) -> list[str]:
    """Describes each pair of a theme's colours that is too alike to be legible."""
    found = []
    for least, inks, grounds in _LEGIBLE:
        for ink, ground in product(inks, grounds):
            ratio = _contrast(getattr(theme, ink), getattr(theme, ground))
            if ratio < least:
                found.append(f"{ink} on {ground} has a contrast of {ratio:.1f}, under {least:g}")
    return found


def _contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        level / 3294.6 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4
        for level in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
