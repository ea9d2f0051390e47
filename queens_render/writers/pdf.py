"""Writes a PDF with one lossless picture a page, tags and bookmarks.

Invisible text lies over the painted words, so that they can be searched and selected.
The tags follow PDF/UA-1, the standard for screen readers.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pikepdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import (
    Array,
    Dictionary,
    Name,
    Object,
    ObjectStreamMode,
    OutlineItem,
    Pdf,
    String,
)
from PIL import Image

from queens_render.draw.sprites import Box
from queens_render.draw.text import TextLine
from queens_render.film.movie import Movie, Page

_SLIDE = 960  # a page's long side, in points
_LONGEST_NAME = 200  # a sheet's description may run to pages
_UNREAD = "Artifact"  # the tag of what screen readers pass over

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
    pdf.Root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
    file = BytesIO()
    pdf.save(file, object_stream_mode=ObjectStreamMode.generate, deterministic_id=True)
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
        if not pdf.pages:
            _set_metadata(pdf, movie, page)
        leaf = pdf.make_indirect(
            Dictionary(
                Type=Name.Page,
                MediaBox=[0, 0, width, height],
                Resources=Dictionary(XObject=Dictionary(I=pictures.add(page.image)), Font=fonts),
            )
        )
        blocks = list(_blocks(page))
        drawings = [
            f"q {width} 0 0 {height} 0 0 cm /I Do Q"
            if block.lines is None
            else _invisible_text(block.lines, font, scale, height)
            for block in blocks
        ]
        markers = tags.add(leaf, blocks, page.style.words.lang)
        marked = map("{}\n{}\nEMC".format, markers, drawings)
        leaf.Contents = pdf.make_stream("\n".join(marked).encode())
        pdf.pages.append(pikepdf.Page(leaf))
        starts.append(starts[-1] + page.shot.ticks)
    fonts.F = font.embed(pdf)
    return starts[:-1]


def _set_metadata(pdf: Pdf, movie: Movie, first: Page) -> None:
    with pdf.open_metadata(set_pikepdf_as_editor=False) as metadata:
        metadata["pdfuaid:part"] = "1"
        metadata["dc:title"] = movie.title or first.name[:_LONGEST_NAME]
        if movie.counts.frames == 1 and first.caption:
            metadata["dc:description"] = first.caption


class _Block(NamedTuple):
    """Some of a page's text, or its picture, with the tag that says what it is."""

    tag: str
    lines: Sequence[TextLine] | None = None  # none for the picture
    alt: str = ""


def _blocks(page: Page) -> Iterator[_Block]:
    """A page in reading order. The labels in a picture are left to its description."""
    contents = page.contents
    labels = list(page.lettering)

    def take(box: Box) -> list[TextLine]:
        lines = [line for line in labels if line.is_in([box])]
        labels[:] = [line for line in labels if line not in lines]
        return lines

    def texts(role: str, tag: str) -> Iterator[_Block]:
        for text in contents.texts:
            if text.role == role:
                lines = take(text.box)
                yield _Block(tag, [_spaced(line, f"{line.text} " in text.text) for line in lines])

    yield from texts("title", "H1")
    yield from texts("bullet", "LBody")
    shown = filter(None, (region.description for region in contents.regions))
    alt = " ".join(filter(None, (contents.alt or " ".join(shown), contents.pointed)))
    alt = alt or ("" if contents.texts else page.name)
    yield _Block("Figure" if alt else _UNREAD, alt=alt)
    for region in contents.regions:
        if region.code:
            yield _Block("Code", [_spaced(line, True) for line in take(region.box)])
    yield from texts("caption", "P")
    yield _Block(_UNREAD, labels)


def _spaced(line: TextLine, has_space: bool) -> TextLine:
    """A line with the space, if any, at which it was broken from the next."""
    edges = (*line.edges, line.edges[-1] + line.size / 4)
    return line._replace(text=f"{line.text} ", edges=edges) if has_space else line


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
    """Builds the structure tree that screen readers follow."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self._parents = pdf.make_indirect(Dictionary(Nums=[]))
        root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, ParentTree=self._parents))
        root.K = []
        self._document = self._element("Document", root, K=[])
        pdf.Root.StructTreeRoot = root
        pdf.Root.MarkInfo = Dictionary(Marked=True)

    def add(self, page: Object, blocks: Iterable[_Block], language: str) -> list[str]:
        """Adds a page as a section, and returns the operator that begins each of its blocks."""
        section = self._element("Sect", self._document, K=[], Lang=language)
        elements: list[Object] = []
        markers = []
        for block in blocks:
            if block.tag == _UNREAD:
                markers.append(f"/{_UNREAD} BMC")
                continue
            markers.append(f"/{block.tag} <</MCID {len(elements)}>> BDC")
            parent = self._list_item(section) if block.tag == "LBody" else section
            elements.append(self._element(block.tag, parent, Pg=page, K=len(elements)))
            if block.alt:
                elements[-1].Alt = _string(block.alt)
        number = len(self._parents.Nums) // 2
        page.StructParents = number
        self._parents.Nums.extend(Array([number, Array(elements)]))
        return markers

    def _list_item(self, section: Object) -> Object:
        """A new item in the list at the end of a section."""
        if not len(section.K) or section.K[-1].S != Name.L:
            self._element("L", section, K=[])
        return self._element("LI", section.K[-1], K=[])

    def _element(self, tag: str, parent: Object, **more: Any) -> Object:
        """A new last child of the parent."""
        element = Dictionary(Type=Name.StructElem, S=Name(f"/{tag}"), P=parent, **more)
        parent.K.append(self._pdf.make_indirect(element))
        return parent.K[-1]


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
    builder.updateHead(created=0, modified=0)  # so that every run gives the same bytes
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
