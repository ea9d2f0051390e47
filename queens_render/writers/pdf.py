"""Writes a PDF with one lossless picture a page, tags and bookmarks.

Invisible text lies over the painted words, so that they can be searched and selected.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import (
    Array,
    Dictionary,
    Name,
    Object,
    ObjectStreamMode,
    OutlineItem,
    Page,
    Pdf,
    String,
)
from PIL import Image

from queens_render.draw.text import TextLine
from queens_render.film.movie import Movie

_SLIDE = 960  # a page's long side, in points
# A page's picture and its text, with the numbers by which `_Tags` knows them.
_PAGE = """/Figure <</MCID 0>> BDC
q {width} 0 0 {height} 0 0 cm /I Do Q
EMC
/P <</MCID 1>> BDC
{text}
EMC"""

# The font of the invisible text.
_EM = 1000
_ASCENT = 950
_DESCENT = -220
_NAME = "Inkless"
_SYMBOLIC = 4
_BLOCK = 100  # the most entries in one block of a character map
_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{blocks}
endcmap CMapName currentdict /CMap defineresource pop end end"""

_STEP = 20  # widths are multiples of this, so that the font needs few glyphs
_INVISIBLE = "3 Tr"  # the operator

_STRIP = 64  # rows that are compressed at a time, so that a poster is never copied whole


def write(path: Path, movie: Movie) -> None:
    pdf = Pdf.new()
    page_ticks = _add_pages(pdf, movie)
    if movie.chapters:
        with pdf.open_outline() as bookmarks:
            for begin, _, name in movie.chapters:
                bookmarks.root.append(OutlineItem(name, bisect_left(page_ticks, begin)))
    pdf.Root.Lang = movie.style.words.lang
    pdf.Root.PageLayout = Name.SinglePage  # a click turns one page
    pdf.Root.OpenAction = Array([pdf.pages[0].obj, Name.Fit])
    if movie.title:
        pdf.docinfo.Title = _string(movie.title)
        pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
    file = BytesIO()
    pdf.save(file, object_stream_mode=ObjectStreamMode.generate)
    path.write_bytes(file.getbuffer())


def _add_pages(pdf: Pdf, movie: Movie) -> list[int]:
    """Adds every page, and returns the tick at which each begins."""
    scale = (movie.profile.paper or _SLIDE) / max(movie.size)
    width, height = (round(side * scale, 2) for side in movie.size)
    pictures = _Pictures(pdf)
    tags = _Tags(pdf)
    font = _InklessFont()
    fonts = pdf.make_indirect(Dictionary())
    starts = [0]
    for page in movie.pages():
        text = _invisible_text(page.lettering, font, scale, height)
        operators = _PAGE.format(width=width, height=height, text=text)
        leaf = pdf.make_indirect(
            Dictionary(
                Type=Name.Page,
                MediaBox=[0, 0, width, height],
                Resources=Dictionary(XObject=Dictionary(I=pictures.add(page.image)), Font=fonts),
                Contents=pdf.make_stream(operators.encode()),
            )
        )
        pdf.pages.append(Page(leaf))
        tags.add(leaf, page.description or page.style.title, page.style.words.lang)
        starts.append(starts[-1] + page.shot.ticks)
        if movie.counts.frames == 1 and page.caption:
            pdf.docinfo.Subject = _string(page.caption)
    fonts.F = font.embed(pdf)
    return starts[:-1]


class _Pictures:
    """Stores each distinct picture once."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._stored: dict[bytes, Object] = {}

    def add(self, image: Image.Image) -> Object:
        pixels = _deflate(image)
        key = sha256(pixels).digest()
        if key not in self._stored:
            self._stored[key] = self._pdf.make_stream(
                pixels,
                Type=Name.XObject,
                Subtype=Name.Image,
                Width=image.width,
                Height=image.height,
                ColorSpace=Name.DeviceRGB,
                BitsPerComponent=8,
                Filter=Name.FlateDecode,
            )
        return self._stored[key]


def _deflate(image: Image.Image) -> bytes:
    packer = zlib.compressobj()
    parts = []
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        parts.append(packer.compress(strip.tobytes()))
    return b"".join([*parts, packer.flush()])


class _Tags:
    """Builds the structure tree that screen readers follow: a figure and its text a page."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._parents = pdf.make_indirect(Dictionary(Nums=[]))
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, ParentTree=self._parents))
        self._document = self._element(Name.Document, root, K=[])
        root.K = self._document
        pdf.Root.StructTreeRoot = root
        pdf.Root.MarkInfo = Dictionary(Marked=True)

    def add(self, page: Object, description: str, language: str) -> None:
        figure = self._element(Name.Figure, self._document, Pg=page, K=0, Lang=language)
        if description:
            figure.Alt = _string(description)
        text = self._element(Name.P, self._document, Pg=page, K=1, Lang=language)
        number = len(self._parents.Nums) // 2
        page.StructParents = number
        self._parents.Nums.extend(Array([number, Array([figure, text])]))
        self._document.K.extend([figure, text])

    def _element(self, kind: Name, parent: Object, **more: Any) -> Object:
        return self._pdf.make_indirect(Dictionary(Type=Name.StructElem, S=kind, P=parent, **more))


def _string(text: str) -> String:
    """Any text as a PDF string."""
    return String(f"\ufeff{text}".encode("utf-16-be", "replace"))


class _InklessFont:
    """A font that draws nothing. It has a code for each character at each width asked for."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, int], int] = {}

    def code(self, sign: str, width: int) -> str:
        """The code of a character of that width, in hexadecimal."""
        return f"{self._codes.setdefault((sign, width), len(self._codes) + 1):04x}"

    def embed(self, pdf: Pdf) -> Object:
        """Adds the font to a PDF, with every code given out so far."""
        widths = [width for _, width in self._codes]
        distinct = sorted(set(widths))
        glyphs = [0, *(distinct.index(width) + 1 for width in widths)]
        program = _font_file(distinct)
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=Name(f"/{_NAME}"),
            Flags=_SYMBOLIC,
            FontBBox=[0, _DESCENT, max(widths, default=_EM), _ASCENT],
            ItalicAngle=0,
            Ascent=_ASCENT,
            Descent=_DESCENT,
            CapHeight=_ASCENT,
            StemV=0,
            FontFile2=pdf.make_stream(program, Length1=len(program)),
        )
        descendant = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=descriptor.FontName,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=pdf.make_indirect(descriptor),
            W=[0, [_EM, *widths]],
            CIDToGIDMap=pdf.make_stream(b"".join(glyph.to_bytes(2) for glyph in glyphs)),
        )
        font = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=descriptor.FontName,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(descendant)],
            ToUnicode=pdf.make_stream(self._to_unicode()),
        )
        return pdf.make_indirect(font)

    def _to_unicode(self) -> bytes:
        entries = [
            f"<{code:04x}> <{sign.encode('utf-16-be', 'replace').hex()}>"
            for (sign, _), code in self._codes.items()
        ]
        blocks = (entries[start : start + _BLOCK] for start in range(0, len(entries), _BLOCK))
        texts = ("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
        return _MAP.format(blocks="\n".join(texts)).encode()


def _font_file(widths: Sequence[int]) -> bytes:
    """A TrueType file with a glyph of each width."""
    advances = {".notdef": _EM, **{f"w{width}": width for width in widths}}
    builder = FontBuilder(_EM)
    builder.setupGlyphOrder(list(advances))
    builder.setupCharacterMap({})
    builder.setupGlyf({name: _glyph(width) for name, width in advances.items()})
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in advances.items()})
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": _NAME, "styleName": "Regular"})
    builder.setupPost(keepGlyphNames=False)
    file = BytesIO()
    builder.save(file)
    return file.getvalue()


def _glyph(width: int) -> object:
    """A diagonal with no area, from which a viewer takes the box to highlight."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, _DESCENT))
    pen.lineTo((width, _ASCENT))
    pen.closePath()
    return pen.glyph()


def _invisible_text(
    lines: Iterable[TextLine], font: _InklessFont, scale: float, height: float
) -> str:
    """The operators that lay the lines over a page, with `scale` points to a pixel."""
    shown = [
        f"/F {line.size * scale:.3f} Tf "
        f"1 0 0 1 {line.edges[0] * scale:.2f} {height - line.baseline * scale:.2f} Tm "
        f"<{_codes(line, font)}> Tj"
        for line in lines
    ]
    return "\n".join(["BT", _INVISIBLE, *shown, "ET"])


def _codes(line: TextLine, font: _InklessFont) -> str:
    """A line in the font's codes. Edges are rounded, not widths, so that errors do not add up."""
    steps = [round((edge - line.edges[0]) / line.size * _EM / _STEP) for edge in line.edges]
    widths = (max(0, right - left) * _STEP for left, right in pairwise(steps))
    signs = (" " if sign.isspace() else sign for sign in line.text)  # as a reader would type them
    return "".join(map(font.code, signs, widths))
