"""Fonts, the pen that measures and wraps text, and the marks that it makes."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate, groupby
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from queens_render.draw import shapes
from queens_render.draw.marks import Ink, Mark
from queens_render.draw.sprites import Box, Colour
from queens_render.errors import InputError, option_context

# Wide characters: those of Chinese and Japanese, which fill a square and have no spaces between.
_WIDE_RANGES = "\u2e80-\u9fff\uf900-\ufaff\uff01-\uff60\uffe0-\uffe6\U00020000-\U0003ffff"
WIDE = f"[{_WIDE_RANGES}]"  # for regular expressions
_WIDE_CHARACTER = re.compile(WIDE)
# A line may break after a word or a Chinese character, but not in "(2, 1)" or before punctuation.
_PIECE = re.compile(
    rf"(?:\(\d+, \d+\)\S?|[♛♕]|(?:{WIDE}|[^ ♛♕{_WIDE_RANGES}]+)[，。：；、）？！]?) *| +"
)

# Alignments: the share of the spare room that goes to the left of the text.
LEFT = 0.0
CENTRE = 0.5
RIGHT = 1.0

LEAST_LEGIBLE = 7  # pixels: smaller text is a smear, so the pen leaves it out

Face = Literal["plain", "bold", "code"]
Role = Literal["", "title", "bullet", "caption"]
_Font = ImageFont.FreeTypeFont

_DRAWN = {"♛": "queen", "♕": "text_queen"}  # no font of ours has them, so they are shapes

_BASIC = ImageFont.Layout.BASIC  # Raqm, where installed, would give other widths
_SIMPLIFIED_CHINESE = 2  # its index in the Noto collection
_PROBE_SIZE = 16
_WEIGHTS = {"plain": 500, "bold": 650, "code": 500}

_ASCENT = 0.9  # of the text size, above the baseline
_DESCENT = 0.22
_NEAR = 0.35  # of the text size: pieces that are closer belong together


def is_wide(character: str) -> bool:
    return _WIDE_CHARACTER.fullmatch(character) is not None


def count_wide(text: str) -> int:
    return len(_WIDE_CHARACTER.findall(text))


def is_mostly_wide(text: str) -> bool:
    """Whether a text has more wide characters than words in Latin letters."""
    return count_wide(text) > len(re.findall("[A-Za-zÀ-ž]+", text))


def join_text(first: str, second: str) -> str:
    """Two parts of a text as one, with a space between them unless it is Chinese there."""
    has_wide_stop = re.search(r"""[。！？，、；：）」』》][”’"'…—)]*$""", first)
    seam = first.rstrip("”’…—")[-1:] + second.lstrip("“‘…—")[:1]
    is_unspaced = count_wide(seam) and is_mostly_wide(first + " " + second)
    is_spaced = first.endswith(tuple(".!?,;:")) or not (has_wide_stop or is_unspaced)
    return first + " " * is_spaced + second


def _load(source: str | Path, size: int, face: Face) -> _Font:
    """A font, by the path of a user's or the name of ours: "inter", "mono" or "noto"."""
    return _chinese(size) if source == "noto" else _latin(source, size, face)


@lru_cache(maxsize=2)  # on Windows, each size holds a copy of the file if its path is not ASCII
def _chinese(size: int) -> _Font:
    return _packaged("noto_cjk_sans_otc", "NotoSansCJK-Regular.ttc", size, _SIMPLIFIED_CHINESE)


@lru_cache(maxsize=48)
def _latin(source: str | Path, size: int, face: Face) -> _Font:
    if isinstance(source, Path):
        with option_context("font"):
            return _users_font(source, size)
    if source == "mono":
        font = _packaged("fontpkg_jetbrains_mono", "files/JetBrainsMono[wght].ttf", size)
        font.set_variation_by_axes([_WEIGHTS[face]])
    else:
        font = _packaged("fontpkg_inter", "files/Inter[opsz,wght].ttf", size)
        font.set_variation_by_axes([14, _WEIGHTS[face]])
    return font


def _packaged(package: str, name: str, size: int, index: int = 0) -> _Font:
    return ImageFont.truetype(str(files(package) / name), size, index, layout_engine=_BASIC)


def _users_font(path: Path, size: int) -> _Font:
    """Load a user's font, at a smaller size if its letters would overflow our lines."""
    try:
        path.stat()  # or Pillow would go looking for a system font of that name
        font = ImageFont.truetype(path, size, layout_engine=_BASIC)
        _, top, _, bottom = font.getbbox("ÅŘjgy", anchor="ls")
    except OSError as error:
        raise InputError(
            f"cannot read {path} ({error.strerror or error}). Give a .ttf or .otf file."
        ) from None
    overshoot = max(-top / size, bottom / (0.3 * size))
    if overshoot > 1:
        return font.font_variant(size=max(1, int(size / overshoot)))
    return font


@lru_cache(maxsize=4096)
def _has_glyph(source: str | Path, character: str) -> bool:
    """Whether a font draws anything but its missing-character box."""
    font = _load(source, _PROBE_SIZE, "plain")
    glyph, box = (
        (font.getbbox(text), font.getlength(text), bytes(font.getmask(text)))
        for text in (character, "\U0010ffff")
    )
    return character == " " or glyph != box


def _sources(own: Path | None, face: Face) -> tuple[str | Path, ...]:
    """The fonts to try for a face, in order. `own` is a user's font."""
    if face == "code":
        return ("mono", "inter", "noto", own) if own else ("mono", "inter", "noto")
    return (own, "inter", "noto") if own else ("inter", "noto")


def font_runs(text: str, size: int, face: Face, own: Path | None) -> Iterator[tuple[str, _Font]]:
    """Split the text into stretches, each with the first font that has its characters."""
    sources = _sources(own, face)

    def movie_maker(character: str) -> str | Path:
        return next((source for source in sources if _has_glyph(source, character)), sources[0])

    for source, characters in groupby(text, movie_maker):
        yield "".join(characters), _load(source, size, face)


def is_in_a_font(sign: str, own: Path | None = None) -> bool:
    return any(_has_glyph(source, sign) for source in _sources(own, "plain"))


def missing_glyphs(text: str, own: Path | None) -> list[str]:
    """The characters that no font has, and that we do not draw."""
    signs = dict.fromkeys(sign for sign in text if sign not in _DRAWN)
    return [sign for sign in signs if not is_in_a_font(sign, own)]


def line_height(size: int) -> int:
    return ceil(size * 1.3)


def largest_size(least: int, most: int, fits: Callable[[int], bool]) -> int:
    """The largest size from `least` to `most` that fits, or `least` if none does.

    It tries few sizes, since each one loads a font.
    """
    if fits(most):
        return most
    return least + bisect_left(range(least + 1, most), True, key=lambda size: not fits(size))


class _Word(NamedTuple):
    """A drawn piece of text, and where it lies relative to the pen."""

    mask: Image.Image
    left: int
    top: int  # from the baseline
    advance: float


@lru_cache(maxsize=4096)
def _advance(text: str, size: int, face: Face, own: Path | None) -> float:
    """How far a piece of text moves the pen, in pixels."""
    if text[:1] in _DRAWN:
        return size + _advance(text[1:], size, face, own)
    return sum(font.getlength(run) for run, font in font_runs(text, size, face, own))


@lru_cache(maxsize=1024)
def _word(text: str, size: int, face: Face, own: Path | None) -> _Word:
    if text[:1] in _DRAWN:
        side = round(1.15 * size)
        mask = shapes.shape(_DRAWN[text[0]], side)
        return _Word(mask, (size - side) // 2, -round(0.85 * side), _advance(text, size, face, own))
    parts = []
    advance = 0.0
    for run, font in font_runs(text, size, face, own):
        parts.append((round(advance), run, font, font.getbbox(run, anchor="ls")))
        advance += font.getlength(run)
    left = int(min(x + box[0] for x, _, _, box in parts))
    right = ceil(max(x + box[2] for x, _, _, box in parts))
    top = int(min(box[1] for *_, box in parts))
    bottom = ceil(max(box[3] for *_, box in parts))
    mask = Image.new("L", (right - left, bottom - top))
    for x, run, font, _ in parts:
        ImageDraw.Draw(mask).text((x - left, -top), run, 255, font, anchor="ls")
    return _Word(mask, left, top, advance)


class Pen(NamedTuple):
    """Writes in one face. `own` is a user's font, tried before ours."""

    face: Face = "plain"
    own: Path | None = None

    def width(self, text: str, size: int) -> int:
        return ceil(sum(_advance(word, size, self.face, self.own) for word in _PIECE.findall(text)))

    def advances(self, text: str, size: int) -> list[float]:
        """How far each character moves the pen. A word's letters share its kerning."""
        advances = []
        for piece in _PIECE.findall(text):
            alone = [_advance(sign, size, self.face, self.own) for sign in piece]
            kerned = _advance(piece, size, self.face, self.own) / (sum(alone) or 1)
            advances += [advance * kerned for advance in alone]
        return advances

    def fit(self, texts: Iterable[str], width: int, size: int) -> int:
        """The largest size up to `size` at which each text is one line of that width."""
        for text in texts:
            while size > 1:
                actual = self.width(text, size)
                if actual <= width:
                    break
                size = max(1, min(size - 1, ceil(size * width / actual)))
        return size

    def wrap(self, text: str, width: int, size: int) -> list[str]:
        """Break a text into lines of that width. A word that is too long breaks anywhere."""
        lines = [""]
        for piece in _PIECE.findall(text):
            fits_a_line = self.width(piece.rstrip(), size) <= width
            parts = [piece] if fits_a_line else list(piece)
            for part in parts:
                if lines[-1] and self.width((lines[-1] + part).rstrip(), size) > width:
                    lines.append("")
                lines[-1] += part
        return [line.rstrip() for line in lines]

    def flow(self, text: str, box: Box, size: int) -> tuple[list[str], int]:
        """The lines and the largest size, up to `size`, at which the text fits the box."""

        def fits(size: int) -> bool:
            return len(self.wrap(text, box.width, size)) * line_height(size) <= box.height

        size = largest_size(1, size, fits)
        return self.wrap(text, box.width, size), size

    def label(self, text: str, box: Box, size: int, colour: Ink, align: float = LEFT) -> "Label":
        return Label(text, box, size, colour, align, self)

    def paragraph(
        self, text: str, box: Box, size: int, colour: Colour, align: float = LEFT, role: Role = ""
    ) -> "Paragraph":
        return Paragraph(role, text, box, size, colour, align, self)


class Label(NamedTuple):
    """One line in the middle of its box's height, smaller if it would be too wide.

    A line that would be too small to read is left out.
    """

    text: str
    box: Box
    size: int
    colour: Ink
    align: float
    pen: Pen

    def start(self) -> tuple[int, int, int]:
        """The left edge, the baseline and the size at which it is written."""
        text, box, size, _, align, pen = self
        size = pen.fit([text], box.width, size)
        left = box.x + round(align * (box.width - pen.width(text, size)))
        return left, box.y + round(box.height / 2 + 0.36 * size), size

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        left: float
        left, baseline, size = self.start()
        if size < LEAST_LEGIBLE:
            return
        for piece in _PIECE.findall(self.text):
            word = _word(piece, size, *self.pen)
            corner = x + round(left) + word.left, y + baseline + word.top
            image.paste(self.colour, corner, word.mask)
            left += word.advance


class Paragraph(NamedTuple):
    """Wrapped lines in the middle of their box's height.

    If it has a role, a format may set it as text of its own.
    """

    role: Role
    text: str
    box: Box
    size: int  # in pixels
    colour: Colour
    align: float
    pen: Pen
    pointed: tuple[range, ...] = ()  # characters that name something, counted without spaces
    pointer: Colour = (0, 0, 0)  # their colour

    def labels(self) -> list[Label]:
        lines = self.pen.wrap(self.text, self.box.width, self.size)
        height = line_height(self.size)
        top = self.box.y + (self.box.height - height * len(lines)) // 2
        first = self.box._replace(y=top, height=height)
        return [
            self.pen.label(line, first.moved(0, row * height), self.size, self.colour, self.align)
            for row, line in enumerate(lines)
        ]

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        labels = self.labels()
        coloured = image.copy() if self.pointed else None
        for label in labels:
            label.draw(image, x, y)
        if coloured:
            for label in labels:
                label._replace(colour=self.pointer).draw(coloured, x, y)
            for box in self._pointed_boxes(labels):
                corners = box.moved(x, y).corners
                image.paste(coloured.crop(corners), corners)

    def _pointed_boxes(self, labels: Iterable[Label]) -> Iterator[Box]:
        passed = 0
        for label in labels:
            line = label.text
            x, _, _ = label.start()
            places = [place for place, sign in enumerate(line) if not sign.isspace()]
            for span in self.pointed:
                if own := places[max(span.start - passed, 0) : max(span.stop - passed, 0)]:
                    left = self.pen.width(line[: own[0]], self.size) - 1
                    right = self.pen.width(line[: own[-1] + 1], self.size)
                    yield label.box._replace(x=x + left, width=right - left)
            passed += len(places)


class TextLine(NamedTuple):
    """Text on one baseline of a picture."""

    text: str
    edges: tuple[float, ...]  # where each character begins, and where the last ends
    baseline: int
    size: int
    row: int  # the middle of its box, which text of any size shares

    def moved(self, x: int, y: int) -> "TextLine":
        edges = tuple(edge + x for edge in self.edges)
        return self._replace(edges=edges, baseline=self.baseline + y, row=self.row + y)

    @property
    def ink(self) -> Box:
        """The box that its letters can reach, without the spaces at its ends."""
        left = int(self.edges[len(self.text) - len(self.text.lstrip())])
        right = ceil(self.edges[len(self.text.rstrip())])
        top = self.baseline - round(_ASCENT * self.size)
        bottom = self.baseline + round(_DESCENT * self.size)
        return Box(left, top, right - left, bottom - top)

    def is_in(self, boxes: Iterable[Box]) -> bool:
        """Whether any of the boxes holds its centre."""
        centre = (self.edges[0] + self.edges[-1]) / 2
        row = self.row
        return any(y <= row < y + high and x <= centre < x + wide for x, y, wide, high in boxes)


def lettering_of(marks: Iterable[Mark], x: int = 0, y: int = 0) -> Iterator[TextLine]:
    """The legible text among some marks, whose coordinates count from a point of the picture."""
    for mark in marks:
        if isinstance(mark, Paragraph):
            yield from lettering_of(mark.labels(), x, y)
        elif isinstance(mark, Label) and (line := _measured(mark)).size >= LEAST_LEGIBLE:
            yield line.moved(x, y)


@lru_cache(maxsize=1024)
def _measured(label: Label) -> TextLine:
    left, baseline, size = label.start()
    edges = accumulate(label.pen.advances(label.text, size), initial=left)
    return TextLine(label.text, tuple(edges), baseline, size, label.box.y + label.box.height // 2)


def join_neighbours(pieces: Iterable[TextLine]) -> list[TextLine]:
    """Make one line of each run of neighbours, such as a counter's digits."""
    lines: list[TextLine] = []
    for piece in pieces:
        if lines and _continues(lines[-1], piece):
            last = lines.pop()
            edges = last.edges[:-1] + piece.edges
            lines.append(last._replace(text=last.text + piece.text, edges=edges))
        else:
            lines.append(piece)
    return [line for line in lines if line.text.strip()]


def _continues(line: TextLine, piece: TextLine) -> bool:
    is_level = (line.baseline, line.size) == (piece.baseline, piece.size)
    return is_level and abs(piece.edges[0] - line.edges[-1]) < _NEAR * line.size
