"""A deck's words are real text, and only the rest is pictures."""

from itertools import product
from zipfile import ZipFile

import numpy as np
from PIL import Image
from pptx import Presentation

import queens_render as qr
from queens_render.draw.style import DARK
from tests.decks import painted_pages, pictures_of, reassembled
from tests.lesson.lectures import scene, script

AWKWARD = '<b>R&D</b> "x" žluť'


def slides(*scenes, **top):
    return list(Presentation(qr.lecture("a.pptx", script=script(*scenes, **top)).path).slides)


def meet(one, other):
    across = one.left < other.left + other.width and other.left < one.left + one.width
    return across and one.top < other.top + other.height and other.top < one.top + one.height


def test_a_list_is_text_with_an_outline_for_its_mark():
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
