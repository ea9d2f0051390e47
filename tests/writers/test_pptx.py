"""A PowerPoint deck: real text, pictures of the rest, and what it says about itself."""

from io import BytesIO
from itertools import product
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image, ImageFont
from pptx import Presentation

import queens_render as qr
from queens_render.draw.style import DARK
from tests.building import caption_at
from tests.decks import painted_pages, pictures_of, reassembled
from tests.lesson.lectures import notes, scene, script

AWKWARD = '<b>R&D</b> "x" žluť'


def slides(*scenes, **top):
    return list(Presentation(qr.lecture("a.pptx", script=script(*scenes, **top)).path).slides)


def meet(one, other):
    across = one.left < other.left + other.width and other.left < one.left + one.width
    return across and one.top < other.top + other.height and other.top < one.top + one.height


def moment(step):
    return f"step:{step}" if step else "start"


@pytest.mark.parametrize(
    ("size", "shape", "small"),
    [("640x360", "Widescreen", (256, 144)), ("400x400", "Custom", (256, 256))],
)
def test_a_deck_describes_itself(size, shape, small):
    Path("t.toml").write_text('base = "dark"\nbackground = "#002b36"')
    qr.render(qr.search(4), "a.pptx", until="step:2", size=size, panels="none", theme="t.toml")
    with ZipFile("a.pptx") as deck:
        about = ElementTree.fromstring(deck.read("docProps/app.xml"))
        thumbnail = Image.open(BytesIO(deck.read("docProps/thumbnail.jpeg")))
    assert about.findtext("{*}PresentationFormat") == shape
    assert about.findtext("{*}Slides") == about.findtext("{*}Notes") == str(len(notes("a.pptx")))
    assert thumbnail.size == small
    assert thumbnail.getpixel((0, 0)) == pytest.approx((0, 43, 54), abs=8)


CHINESE = [
    "她说：“不行。”我们退一步。",
    "（不行。）再试。",
    "我们把皇后放在这一行的下一格，" * 3 + "然后再试一次。",
    "皇后" * 28,
]


@pytest.mark.parametrize(
    ("lang", "says"), [("zh", CHINESE), ("en", ["It is 皇后. 皇后 means queen."])]
)
def test_a_slide_rejoins_its_words_as_they_were_written(lang, says):
    qr.lecture("a.pptx", script=script(*(scene("text", say=say) for say in says), lang=lang))
    assert notes("a.pptx") == says


def test_a_list_is_text_with_an_outline_as_a_shape():
    card = scene("text", title=AWKWARD, lines=["jedna", AWKWARD], say="Viz {@item 2}toto zde.")
    slide = slides(card, lang="cs", theme="dark")[-1]
    title, bullets, caption, mark = slide.shapes
    assert title == slide.shapes.title
    texts = [shape.text for shape in slide.placeholders]
    assert texts == [AWKWARD, f"jedna\n{AWKWARD}", "Viz toto zde."]
    assert bullets.top < mark.top < caption.top
    assert {run.xpath("string(*/@lang)") for run in slide.element.xpath(".//a:r")} == {"cs-CZ"}
    assert len(slide.element.xpath(".//a:normAutofit")) == 3
    (pointed,) = caption.element.xpath(".//a:r[.//a:schemeClr/@val='accent4']/a:t/text()")
    assert pointed.startswith("toto")
    theme = ZipFile("a.pptx").read("ppt/theme/theme1.xml").decode()
    for slot, colour in (("lt1", DARK.background), ("accent4", DARK.pointer)):
        assert f'<a:{slot}><a:srgbClr val="{bytes(colour).hex().upper()}"/>' in theme


def test_pictures_hold_all_but_the_text_and_never_cover_it():
    Image.new("RGB", (40, 40), "red").save("crest.png")
    board = scene("position", position="b2", title="T", say="See {@row 1}this.", alt=AWKWARD)
    (slide,) = slides(board, logo="crest.png")
    (painted,) = painted_pages(qr.lecture("a.pdf", script="s.toml").path)
    (page,) = reassembled("a.pptx", (640, 400))
    differs = (page != painted).any(axis=2)
    for shape in slide.placeholders:
        box = np.array([shape.left, shape.top, shape.width, shape.height]) * 640 / 12_192_000
        x, y, width, height = box.round().astype(int)
        assert differs[y : y + height, x : x + width].any()
        differs[y : y + height, max(x - 2, 0) : x + width] = False
    assert not differs.any()
    assert not any(meet(*pair) for pair in product(pictures_of(slide), slide.placeholders))
    assert slide.element.xpath(".//p:pic//@descr") == [AWKWARD]
    assert (
        len(slide.element.xpath(".//*[local-name()='decorative']")) == len(pictures_of(slide)) - 1
    )


def test_chapters_are_sections_that_hold_every_slide():
    first = scene("text", title="Welcome", say="Hello.")
    second = scene("text", title="A", chapter=AWKWARD, say="One.")
    slides(first, second, scene("text", title="B", say="Two."))
    sections = Presentation("a.pptx").element.xpath(".//*[local-name()='section']")
    found = [(section.get("name"), len(section[0])) for section in sections]
    assert found == [("Start", 1), (AWKWARD, 2)]


def test_slides_have_titles_and_a_master_of_their_own_shape():
    qr.render(qr.search(4), "a.pptx", until="step:1", size="640x360")
    deck = Presentation("a.pptx")
    assert [slide.shapes.title.text for slide in deck.slides] == [
        "Place 4 queens so that none attacks another",
        "a4 is safe: place a queen",
    ]
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    for each in (deck.slide_master, *deck.slide_layouts):
        left = min(shape.left for shape in each.shapes)
        right = max(shape.left + shape.width for shape in each.shapes)
        assert left + right == pytest.approx(deck.slide_width, rel=0.01)
        assert max(shape.top + shape.height for shape in each.shapes) <= deck.slide_height


def test_slides_have_the_pictures_shape_and_its_caption():
    trace, style = qr.search(4), {"size": "480x600", "panels": "counters"}
    qr.render(trace, "a.pptx", until="step:9", **style)
    deck = Presentation("a.pptx")
    assert deck.slide_width / deck.slide_height == pytest.approx(0.8)
    assert len(deck.slides) == 10
    names = ZipFile("a.pptx").namelist()
    assert len(names) == len(set(names))
    pages = reassembled("a.pptx", (480, 600))
    for step, slide in enumerate(deck.slides):
        assert np.array_equal(pages[step], qr.still(trace, at=moment(step), **style))
        title = slide.shapes.title
        assert title.top + title.height < 0
        assert slide.notes_slide.notes_text_frame.text == title.text
        assert title.text == caption_at(trace, moment(step))
        assert slide.element.xpath(".//p:pic//@descr")


def height_in_arial(shape):
    """The height in points of a shape's text, wrapped by the widths of the real font."""
    height = shape.text_frame.margin_top.pt
    for paragraph in shape.text_frame.paragraphs:
        style = paragraph.runs[0].font
        try:
            font = ImageFont.truetype(f"LiberationSans-{'Bold' if style.bold else 'Regular'}", 1000)
        except OSError:
            pytest.skip("needs Liberation Sans, which has Arial's widths")
        room = (shape.width - int(paragraph._pPr.get("marL"))) / style.size * 1000
        lines = []
        for word in paragraph.text.split():
            if lines and font.getlength(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        leading = paragraph.line_spacing.pt if paragraph.line_spacing else 1.2 * style.size.pt
        height += len(lines) * leading + (paragraph.space_before or 0) / 12_700
    return height


@pytest.mark.parametrize("words", ["1111 ", "PEER ERROR ", "Řešení příliš ", "ферзь бьёт "])
def test_the_longest_texts_fit_their_boxes_as_written(words):
    long = (words * 50)[:200].strip()
    card = scene("text", title=long, lines=[long] * 8, say=f"{long[:80]}.")
    for slide in slides(card, scene("position", position="b2", title=long, say=f"{long[:80]}.")):
        for shape in slide.placeholders:
            assert height_in_arial(shape) <= shape.height.pt
