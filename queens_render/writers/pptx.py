"""Writes a PowerPoint deck: a slide for each page, with real text, pictures and a speaker note."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from html import escape
from io import BytesIO
from itertools import count, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from PIL import Image, ImageChops, ImageDraw
from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.parts.image import ImagePart
from pptx.presentation import Presentation as Deck
from pptx.util import Emu, Inches

from queens_render.draw.parts import bounding_box
from queens_render.draw.sprites import Box, Colour, Size
from queens_render.draw.style import Style, Theme
from queens_render.draw.text import Paragraph
from queens_render.film.movie import LectureMovie, Movie, Page
from queens_render.writers.arial import Arial
from queens_render.writers.images import encode_png

_LONG_SIDE = 12_192_000  # of PowerPoint's own 16:9 slide
_LEAST_SIDE = Inches(1)
_FONT = "Arial"  # Linux has Liberation Sans for it, with the same widths
_CHINESE_FONT = "Microsoft YaHei"
_SLOTS = {"tx1": "dk1", "bg1": "lt1", "tx2": "dk2", "bg2": "lt2"}  # as the master maps them

# The attributes of each kind of placeholder.
_TITLE = 'type="title"'
_BULLETS = 'idx="1"'
_CAPTION = 'type="body" sz="half" idx="2"'

_SLACK = 0.94  # of the painted size, at which most text fits in Arial too
_LEADING = 1.25
_HANG = 1.5  # from a bullet to its words, in ems
_CENTIPOINT = 127
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_DECORATIVE = (
    '<a:extLst><a:ext uri="{C183D7F6-B498-43B3-948B-1728B52AA6E4}">'
    '<adec:decorative xmlns:adec="http://schemas.microsoft.com/office/drawing/2017/decorative"'
    ' val="1"/></a:ext></a:extLst>'
)
_XMLNS = nsdecls("a", "p", "r")

_OUTLINE_RADIUS = 16
_OUTLINE_REACH = 9  # of an outline and its halo, to each side of its box's edge

# The indices of layouts in the default deck.
_TITLE_AND_CONTENT = 1
_TITLE_ONLY = 5
_CONTENT_WITH_CAPTION = 7

_THUMBNAIL = (256, 256)
_PROPERTIES = (
    '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    '<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties">'
    "<Application>queens-render</Application>"
    "<PresentationFormat>{shape}</PresentationFormat>"
    "<Slides>{count}</Slides>"
    "<Notes>{count}</Notes>"
    "</Properties>"
)
_SECTIONS = (
    '<p:ext {spaces} uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">'
    '<p14:sectionLst xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main">'
    "{sections}</p14:sectionLst></p:ext>"
)


def write(path: Path, movie: Movie) -> None:
    deck = Presentation()
    width, height = movie.size
    scale = max(_LONG_SIDE / max(movie.size), _LEAST_SIDE / min(movie.size))  # units a pixel
    _resize(deck, Emu(round(width * scale)), Emu(round(height * scale)))
    _restyle(deck, movie.style.theme)
    _correct_declarations(deck)
    maker = _SlideMaker(deck, scale, movie.style.theme)
    chapters: dict[int, str] = {}
    scene = None
    for index, page in enumerate(movie.pages()):
        if index == 0:
            _set_thumbnail(deck, page.image)
        if isinstance(movie, LectureMovie) and page.scene is not scene:
            scene = page.scene
            chapters.update((index, chapter.text) for chapter in scene.chapters)
        maker.add(page)
    _set_sections(deck, chapters)
    _set_properties(deck, movie)
    whole = BytesIO()  # a zip file that fails on disk complains again when collected
    deck.save(whole)
    path.write_bytes(whole.getbuffer())


def _resize(deck: Any, width: Emu, height: Emu) -> None:
    """Resizes the deck with its master and layouts, so that a slide that the user adds fits too."""
    across = width / deck.slide_width
    down = height / deck.slide_height
    shapes = [shape for each in (deck.slide_master, *deck.slide_layouts) for shape in each.shapes]
    # All are read before any is changed, since a layout's may come from the master.
    boxes = [(shape.left, shape.top, shape.width, shape.height) for shape in shapes]
    for shape, (x, y, w, h) in zip(shapes, boxes, strict=True):
        shape.left = round(x * across)
        shape.width = round(w * across)
        shape.top = round(y * down)
        shape.height = round(h * down)
    deck.slide_width = width
    deck.slide_height = height


def _restyle(deck: Deck, theme: Theme) -> None:
    """Gives the deck's own theme our colours and fonts."""
    part = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    slots = {_SLOTS.get(name, name): colour for name, colour in _scheme(theme).items()}
    colours = "".join(f"<a:{slot}>{_rgb(colour)}</a:{slot}>" for slot, colour in slots.items())
    changes = {
        "<a:clrScheme .*</a:clrScheme>": f'<a:clrScheme name="Queens">{colours}</a:clrScheme>',
        '<a:latin typeface="[^"]*"': f'<a:latin typeface="{_FONT}"',
        '"Hans" typeface="[^"]*"': f'"Hans" typeface="{_CHINESE_FONT}"',
    }
    xml = part.blob.decode()
    for old, new in changes.items():
        xml = re.sub(old, new, xml, flags=re.DOTALL)
    part.blob = xml.encode()


def _scheme(theme: Theme) -> dict[str, Colour]:
    """A theme's colours, by the names that a slide has for them."""
    return {
        "tx1": theme.text,
        "bg1": theme.background,
        "tx2": theme.muted,
        "bg2": theme.card,
        "accent1": theme.solution,
        "accent2": theme.safe,
        "accent3": theme.rejected,
        "accent4": theme.pointer,
        "accent5": theme.dark_square,
        "accent6": theme.highlight,
        "hlink": theme.solution,
        "folHlink": theme.pointer,
    }


def _rgb(colour: Colour) -> str:
    return f'<a:srgbClr val="{bytes(colour).hex().upper()}"/>'


def _correct_declarations(deck: Deck) -> None:
    """Corrects what the deck declares about itself.

    python-pptx leaves the size marked as 4:3, and the notes master out of the deck's index.
    """
    root = deck.element
    root.find(qn("p:sldSz")).attrib.pop("type", None)
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = root.makeelement(qn("p:notesMasterIdLst"))
    masters.append(root.makeelement(qn("p:notesMasterId"), {qn("r:id"): link}))
    root.find(qn("p:sldMasterIdLst")).addnext(masters)


def _set_thumbnail(deck: Deck, page: Image.Image) -> None:
    small = page.convert("RGB")
    small.thumbnail(_THUMBNAIL)
    jpeg = BytesIO()
    small.save(jpeg, "JPEG", quality=90)
    deck.part.package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL).blob = jpeg.getvalue()


def _set_sections(deck: Any, chapters: Mapping[int, str]) -> None:
    """Begins a section at each chapter's slide. Slides before them go under their first title."""
    if not chapters:
        return
    names = {0: deck.slides[0].shapes.title.text, **chapters}
    ids = [f'<p14:sldId id="{slide.id}"/>' for slide in deck.element.sldIdLst]
    guids = {first: str(UUID(int=first, version=4)).upper() for first in names}
    sections = "".join(
        f'<p14:section name="{_escape(names[first])}" id="{{{guids[first]}}}">'
        f"<p14:sldIdLst>{''.join(ids[first:end])}</p14:sldIdLst></p14:section>"
        for first, end in pairwise([*names, len(ids)])
    )
    root = deck.element
    if root.find(qn("p:extLst")) is None:
        root.append(root.makeelement(qn("p:extLst")))
    extension = _SECTIONS.format(spaces=nsdecls("p"), sections=sections)
    root.find(qn("p:extLst")).insert(0, parse_xml(extension))


def _set_properties(deck: Deck, movie: Movie) -> None:
    """States the title, date, shape and length of a deck that has all its slides."""
    about = deck.core_properties
    about.title = movie.title
    about.last_modified_by = ""
    about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    width, height = movie.size
    shape = "Widescreen" if width * 9 == height * 16 else "Custom"
    xml = _PROPERTIES.format(shape=shape, count=len(deck.slides))
    deck.part.package.part_related_by(RELATIONSHIP_TYPE.EXTENDED_PROPERTIES).blob = xml.encode()


class _SlideXml:
    """Writes the shapes of one slide. A colour that the deck's scheme has goes by its name."""

    def __init__(self, style: Style, scale: float, deck_theme: Theme) -> None:
        self._style = style
        self._scale = scale
        self._names = {colour: name for name, colour in reversed(_scheme(deck_theme).items())}
        self._last_id = 1

    def background(self, colour: Colour) -> str:
        return f"<p:bg {_XMLNS}><p:bgPr>{self._fill(colour)}<a:effectLst/></p:bgPr></p:bg>"

    def text(self, kind: str, text: Paragraph, description: str = "") -> str:
        align = ("l", "ctr", "r")[round(2 * text.align)]
        style = (
            f'<a:pPr marL="0" indent="0" algn="{align}">'
            '<a:spcBef><a:spcPts val="0"/></a:spcBef><a:buNone/></a:pPr>'
        )
        paragraph = f"<a:p>{style}{self._runs(text, _fitting_size(text))}</a:p>"
        name = "Title" if kind == _TITLE else "Caption"
        return self._placeholder(
            name, kind, text.box, 'tIns="0" anchor="ctr"', paragraph, description
        )

    def bullets(self, bullets: Sequence[Paragraph], description: str = "") -> str:
        """One list, spaced so that each bullet is in the middle of its own box."""
        box = _list_box(bullets)
        hang = self._units(bullets[0].box.x - box.x)
        size = min(map(_fitting_size, bullets))
        leading = _LEADING * size
        margins = [
            (text.box.height - leading * len(Arial().wrap(text.text, text.box.width, size))) / 2
            for text in bullets
        ]
        gaps = [0, *map(sum, pairwise(margins))]
        paragraphs = "".join(
            f'<a:p><a:pPr marL="{hang}" indent="{-hang}" algn="l">'
            f'<a:lnSpc><a:spcPts val="{self._centipoints(leading)}"/></a:lnSpc>'
            f'<a:spcBef><a:spcPts val="{self._centipoints(gap)}"/></a:spcBef>'
            f"<a:buClr>{self._colour(self._style.theme.safe)}</a:buClr>"
            '<a:buFont typeface="Segoe UI Symbol"/><a:buChar char="♛"/>'
            f"</a:pPr>{self._runs(text, size)}</a:p>"
            for text, gap in zip(bullets, gaps, strict=True)
        )
        anchor = f'tIns="{self._units(margins[0])}" anchor="t"'
        return self._placeholder("Bullets", _BULLETS, box, anchor, paragraphs, description)

    def picture(self, box: Box, link: str, description: str) -> str:
        return (
            f"<p:pic {_XMLNS}><p:nvPicPr>{self._properties('Picture', description, _DECORATIVE)}"
            '<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>'
            f'<p:blipFill><a:blip r:embed="{link}"/><a:stretch><a:fillRect/></a:stretch>'
            f'</p:blipFill><p:spPr>{self._place(box)}<a:prstGeom prst="rect"><a:avLst/>'
            "</a:prstGeom></p:spPr></p:pic>"
        )

    def outline(self, box: Box, description: str) -> str:
        rounding = min(100_000 * self._style.px(_OUTLINE_RADIUS) // min(box.size), 50_000)
        line = self._units(self._style.px(8))
        return (
            f"<p:sp {_XMLNS}><p:nvSpPr>{self._properties('Mark', description, _DECORATIVE)}"
            f"<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>{self._place(box)}"
            f'<a:prstGeom prst="roundRect"><a:avLst><a:gd name="adj" fmla="val {rounding}"/>'
            f'</a:avLst></a:prstGeom><a:noFill/><a:ln w="{line}">'
            f"{self._fill(self._style.theme.pointer)}</a:ln></p:spPr></p:sp>"
        )

    def _placeholder(
        self, name: str, kind: str, box: Box, anchor: str, paragraphs: str, description: str
    ) -> str:
        return (
            f"<p:sp {_XMLNS}><p:nvSpPr>{self._properties(name, description)}"
            f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {kind}/></p:nvPr>'
            f"</p:nvSpPr><p:spPr>{self._place(box)}</p:spPr><p:txBody>"
            f'<a:bodyPr wrap="square" lIns="0" rIns="0" bIns="0" {anchor}><a:normAutofit/>'
            f"</a:bodyPr><a:lstStyle/>{paragraphs}</p:txBody></p:sp>"
        )

    def _properties(self, name: str, description: str, otherwise: str = "") -> str:
        self._last_id += 1
        tag = f'<p:cNvPr id="{self._last_id}" name="{name} {self._last_id - 1}"'
        if description:
            return f'{tag} descr="{_escape(description)}"/>'
        return f"{tag}>{otherwise}</p:cNvPr>"

    def _runs(self, text: Paragraph, pixels: int) -> str:
        size = max(self._centipoints(pixels) // 10 * 10, 100)
        style = f'lang="{self._style.words.locale}" sz="{size}" b="{int(text.role == "title")}"'
        return "".join(
            f"<a:r><a:rPr {style}>"
            f"{self._fill(self._style.theme.pointer if is_pointed else text.colour)}"
            f"</a:rPr><a:t>{_escape(words)}</a:t></a:r>"
            for is_pointed, words in _stretches(text)
        )

    def _place(self, box: Box) -> str:
        x, y, right, bottom = map(self._units, box.corners)
        size = f'<a:ext cx="{right - x}" cy="{bottom - y}"/>'
        return f'<a:xfrm><a:off x="{x}" y="{y}"/>{size}</a:xfrm>'

    def _fill(self, colour: Colour) -> str:
        return f"<a:solidFill>{self._colour(colour)}</a:solidFill>"

    def _colour(self, colour: Colour) -> str:
        name = self._names.get(colour)
        return f'<a:schemeClr val="{name}"/>' if name else _rgb(colour)

    def _units(self, pixels: float) -> int:
        return round(pixels * self._scale)

    def _centipoints(self, pixels: float) -> int:
        return self._units(pixels) // _CENTIPOINT


def _fitting_size(text: Paragraph) -> int:
    """The size at which a text fits its box in Arial. PowerPoint shrinks only what is edited."""
    pen = Arial("bold" if text.role == "title" else "plain")
    _, size = pen.flow(text.text, text.box, round(_SLACK * text.size))
    return size


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def _list_box(bullets: Sequence[Paragraph]) -> Box:
    """The box of some bullets, with the signs before them."""
    first = bullets[0]
    hang = round(_HANG * first.size)
    return first.box._replace(height=bullets[-1].box.bottom - first.box.y).after(-hang)


def _stretches(text: Paragraph) -> Iterator[tuple[bool, str]]:
    """Splits a text into spans, and says of each whether a pointer highlights it."""
    places = [place for place, sign in enumerate(text.text) if not sign.isspace()]
    spans = filter(None, (places[span.start : span.stop] for span in text.pointed))
    pointed = {place for span in spans for place in range(span[0], span[-1] + 1)}
    for is_pointed, run in groupby(range(len(text.text)), pointed.__contains__):
        yield is_pointed, "".join(text.text[place] for place in run)


class _SlideMaker:
    """Adds slides to one deck. Pictures that are alike share a part."""

    def __init__(self, deck: Any, scale: float, theme: Theme) -> None:
        self._deck = deck
        self._scale = scale
        self._theme = theme
        self._parts: dict[tuple[Size, bytes], ImagePart] = {}
        # python-pptx searches the whole deck for each new part's name, which takes quadratic time.
        numbers = count(1)
        deck.part.package.next_partname = lambda template: PackURI(template % next(numbers))

    def add(self, page: Page) -> None:
        texts = page.contents.texts
        bullets = [text for text in texts if text.role == "bullet"]
        headings = [text for role in ("title", "caption") for text in texts if text.role == role]
        title, *captions = headings or [_unseen_title(page)]
        plain = _TITLE_AND_CONTENT if bullets else _TITLE_ONLY
        slide = self._empty_slide(_CONTENT_WITH_CAPTION if captions else plain)
        xml = _SlideXml(page.style, self._scale, self._theme)
        slide.element.cSld.insert(0, parse_xml(xml.background(page.style.page_colour)))
        for shape in self._shapes(slide, xml, page, title, bullets, captions):
            slide.element.cSld.spTree.append(parse_xml(shape))
        notes = slide.notes_slide
        notes.notes_text_frame.text = page.caption
        for run in notes.element.xpath(".//a:r"):
            run.get_or_add_rPr().set("lang", page.style.words.locale)

    def _empty_slide(self, layout: int) -> Any:
        """A slide without its layout's placeholders, which would stand empty."""
        link, slide = self._deck.part.add_slide(self._deck.slide_layouts[layout])
        self._deck.element.get_or_add_sldIdLst().add_sldId(link)
        return slide

    def _shapes(
        self,
        slide: Any,
        xml: _SlideXml,
        page: Page,
        title: Paragraph,
        bullets: Sequence[Paragraph],
        captions: Sequence[Paragraph],
    ) -> Iterator[str]:
        boxes = [text.box for text in (title, *captions)]
        found = _pictures(page, [*boxes, _list_box(bullets)] if bullets else boxes)
        alt = "" if found else page.contents.alt  # an author's words need a shape to hold them
        yield xml.text(_TITLE, title, "" if bullets else alt)
        if bullets:
            yield xml.bullets(bullets, alt)
        for box, image, description in found:
            link = slide.part.relate_to(self._part(image), RELATIONSHIP_TYPE.IMAGE)
            yield xml.picture(box, link, description)
        for caption in captions:
            yield xml.text(_CAPTION, caption)
        for index, box in enumerate(_outlines_on_text(page)):
            yield xml.outline(box, "" if index else page.contents.pointed)

    def _part(self, image: Image.Image) -> ImagePart:
        key = (image.size, sha256(image.tobytes()).digest())
        if key not in self._parts:
            name = PackURI(f"/ppt/media/image{len(self._parts) + 1}.png")
            package = self._deck.part.package
            self._parts[key] = ImagePart(name, CONTENT_TYPE.PNG, package, encode_png(image))
        return self._parts[key]


def _unseen_title(page: Page) -> Paragraph:
    """A title above the slide, for outlines and screen readers."""
    style = page.style
    height = style.px(160)
    box = Box(0, -height - style.px(20), page.image.width, height)
    return style.pen().paragraph(page.name, box, style.text(40), style.theme.text, role="title")


class _SlidePicture(NamedTuple):
    box: Box
    image: Image.Image
    description: str  # none if it is decorative


def _outlines_on_text(page: Page) -> list[Box]:
    """The outlines that go around words, and so cannot be part of a picture."""
    texts = page.contents.texts
    return [box for box in page.contents.outlines if any(_overlap(box, text.box) for text in texts)]


def _pictures(page: Page, text_boxes: Sequence[Box]) -> list[_SlidePicture]:
    """A picture for each region, and then for any ink that they leave. None meets a text box."""
    image = _without_text(page)
    ink = ImageChops.difference(image, page.style.blank(image.size))
    frame = Box(0, 0, *image.size)
    regions = list(_regions(page))
    groups = [
        (list(_pieces(ink, _intersection(box, frame), text_boxes)), says) for box, says in regions
    ]
    taken = [box for boxes, _ in groups for box in boxes]
    for box in taken:
        ink.paste(0, box.corners)
    is_described = any(says for _, says in regions)
    rest = list(_pieces(ink, frame, [*text_boxes, *taken]))
    groups.append((rest, "" if is_described else page.description))
    return [
        _SlidePicture(box, image.crop(box.corners), "" if rank else says)
        for boxes, says in groups
        for rank, box in enumerate(sorted(boxes, key=lambda box: -box.width * box.height))
    ]


def _regions(page: Page) -> Iterator[tuple[Box, str]]:
    """Each region's box, with room for its outlines, and its description."""
    reach = page.style.px(_OUTLINE_REACH) + 2
    pointed = page.contents.pointed
    on_text = _outlines_on_text(page)
    outlines = [box for box in page.contents.outlines if box not in on_text]
    for region in page.contents.regions:
        own = [box.inset(-reach, -reach) for box in outlines if _overlap(box, region.box)]
        description = region.description
        if own and description and pointed:
            description = f"{description} {pointed}"
            pointed = ""
        yield bounding_box([region.box, *own]), description


def _without_text(page: Page) -> Image.Image:
    """The page's image without the words and outlines that become shapes of their own."""
    image = page.image.copy()
    ground = page.style.page_colour
    for text in page.contents.texts:
        box = text.box.inset(-(text.size // 8), 0)  # a letter may lean out of its box
        left = 0 if text.role == "bullet" else box.x  # its queen goes too
        image.paste(ground, (left, box.y, box.right, box.bottom))
    reach = page.style.px(_OUTLINE_REACH) + 2
    radius = page.style.px(_OUTLINE_RADIUS)
    for outline in _outlines_on_text(page):
        ring = outline.inset(-reach, -reach).corners
        ImageDraw.Draw(image).rounded_rectangle(ring, radius, outline=ground, width=2 * reach)
    return image


def _pieces(ink: Image.Image, box: Box, obstacles: Sequence[Box]) -> Iterator[Box]:
    """Boxes that hold the ink of a box and meet no obstacle. Cuts go where the least ink is."""
    bounds = ink.crop(box.corners).getbbox()
    if not bounds:
        return
    left, top, right, bottom = bounds
    box = Box(box.x + left, box.y + top, right - left, bottom - top)
    met = [obstacle for obstacle in obstacles if _overlap(box, obstacle)]
    if not met:
        yield box
    cuts = [halves for obstacle in met for halves in _cuts(box, obstacle)]
    for half in min(cuts, key=lambda halves: _ink_between(ink, *halves), default=()):
        yield from _pieces(ink, half, met)


def _cuts(box: Box, obstacle: Box) -> Iterator[tuple[Box, Box]]:
    """The ways to part a box along an edge of an obstacle."""
    for height in (obstacle.y - box.y, obstacle.bottom - box.y):
        if 0 < height < box.height:
            yield box._replace(height=height), box.below(height)
    for width in (obstacle.x - box.x, obstacle.right - box.x):
        if 0 < width < box.width:
            yield box._replace(width=width), box.after(width)


def _ink_between(ink: Image.Image, first: Box, second: Box) -> int:
    seam = ink.crop(_intersection(first.inset(-1, -1), second).corners).tobytes()
    return len(seam) - seam.count(0)


def _intersection(box: Box, frame: Box) -> Box:
    x = max(box.x, frame.x)
    y = max(box.y, frame.y)
    width = min(box.right, frame.right) - x
    height = min(box.bottom, frame.bottom) - y
    return Box(x, y, max(width, 0), max(height, 0))


def _overlap(one: Box, other: Box) -> bool:
    return all(_intersection(one, other).size)
