"""A PDF's pages, text, bookmarks and tags, as Chrome's viewer and Poppler read them."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest
from PIL import Image

import queens_render as qr
from tests.decks import TITLE, painted_pages
from tests.lesson.lectures import scene, script


def assert_on_ink(path, word, index=0):
    """The box of a found word has ink up to both ends, and stands on its baseline."""
    page = pypdfium2.PdfDocument(path)[index]
    text = page.get_textpage()
    found = text.search(word, match_case=True).get_next()
    assert found, text.get_text_range()
    assert text.count_rects(*found) == 1
    pixels = painted_pages(path)[index].astype(int)
    scale = pixels.shape[1] / page.get_width()
    left, bottom, right, top = (round(side * scale) for side in text.get_rect(0))
    area = pixels[len(pixels) - top : len(pixels) - bottom, left:right]
    ink = abs(area - area[0, 0]).sum(axis=2) > 150
    columns = np.flatnonzero(ink.any(axis=0))
    slack = 0.25 * len(area)
    assert columns[0] < slack and columns[-1] > area.shape[1] - slack
    assert ink[: len(ink) // 2].any() and ink[-len(ink) // 3].any() and not ink[-1].any()


def text_of(path, index=0):
    return pypdfium2.PdfDocument(path)[index].get_textpage().get_text_range()


def bookmarks(path):
    marks = pypdfium2.PdfDocument(path).get_toc()
    return [(mark.get_title(), mark.get_dest().get_index()) for mark in marks]


def figures_of(pdf):
    (document,) = pdf.Root.StructTreeRoot.K
    return [each for section in document.K for each in section.K if each.S == "/Figure"]


def read_aloud(path):
    """Each tag that Poppler finds, or the text in it."""
    tree = subprocess.check_output(["pdfinfo", "-struct-text", path], encoding="utf-8")
    rows = [row.strip() for row in tree.splitlines() if row.strip() != '""']
    return [row[1:-1] if row.startswith('"') else row.split()[0] for row in rows]


def moment(step):
    return f"step:{step}" if step else "start"


@pytest.mark.parametrize(("lang", "word"), [("en", "Solution"), ("cs", "Řešení"), ("zh", "皇后")])
def test_words_are_found_where_they_are_painted(lang, word):
    qr.still(qr.search(4), "a.pdf", lang=lang, title="Will žluť 皇后 WWW", size="720p")
    for each in (word, "žluť", "WWW"):
        assert_on_ink("a.pdf", each)
    with pikepdf.open("a.pdf") as pdf:
        assert pdf.Root.Lang == lang
        assert not pdf.check_pdf_syntax()
    if shutil.which("pdftotext"):
        assert word in subprocess.check_output(["pdftotext", "a.pdf", "-"], encoding="utf-8")


def test_digits_and_coloured_runs_are_joined_and_a_lit_line_is_there_once():
    qr.still(qr.search(8), "a.pdf", code="python", panels="counters,code", size="720p")
    assert_on_ink("a.pdf", "876")
    assert_on_ink("a.pdf", "for col in range(n):")
    with pikepdf.open("a.pdf") as pdf:  # viewers hide a double, but a screen reader may not
        places = [tuple(at) for at, _ in pikepdf.parse_content_stream(pdf.pages[0], "Tm")]
    assert len(places) == len(set(places))


def test_a_figure_that_is_cut_from_a_whole_frame_keeps_its_text_in_place():
    qr.figure(qr.search(4), "diagonals", "a.pdf", size="720p")
    assert_on_ink("a.pdf", "cols")


def test_a_poster_has_its_labels_in_place():
    qr.figure(qr.search(5), "poster", "a.pdf", size="600x850", until="solution:9")
    assert_on_ink("a.pdf", "7")


def test_a_deck_has_its_own_text_a_description_on_each_page_and_bookmarked_solutions():
    qr.render(qr.search(4), "a.pdf", panels="caption", size="240x300")
    marks = bookmarks("a.pdf")
    assert [name for name, _ in marks] == ["Solution 1", "Solution 2"]
    for name, index in marks:
        assert name in text_of("a.pdf", index)
        assert name not in text_of("a.pdf", index + 1)
    with pikepdf.open("a.pdf") as pdf:
        figures = figures_of(pdf)
        assert [each.Pg.objgen for each in figures] == [page.obj.objgen for page in pdf.pages]
        assert all(str(each.Alt) for each in figures)


def test_a_sheet_has_a_bookmark_for_each_solution():
    style = {"size": "240x300", "panels": "none"}
    qr.snapshots(qr.search(7), "s", sheet="a.pdf", until="solution:21", **style)
    assert bookmarks("a.pdf")[-2:] == [("Solution 20", 0), ("Solution 21", 1)]


def test_a_lecture_keeps_its_words_as_typed_and_in_place_under_a_logo(cli):
    Image.new("RGB", (300, 50), "red").save("logo.png")
    card = "[[scene]]\nshow = 'text'\ntitle = '{0}'\nchapter = '{1}'\nalt = '{1}'\nsay = '{2}'\n"
    long = "This sentence is long enough to need a page for itself, without any other beside it. "
    scenes = card.format("Welcome", "One", 2 * long) + card.format("Farewell", TITLE, "Bye.")
    Path("a.toml").write_text(scenes, encoding="utf-8")
    cli("lecture a.pdf --script a.toml --logo logo.png --size 640x360")
    last = len(pypdfium2.PdfDocument("a.pdf")) - 1
    assert last > 1
    assert bookmarks("a.pdf") == [("One", 0), (TITLE, last)]
    assert_on_ink("a.pdf", "Farewell", last)
    with pikepdf.open("a.pdf") as pdf:
        assert str(figures_of(pdf)[-1].Alt) == TITLE


def test_each_page_of_a_pdf_is_the_still_at_that_step(cli):
    cli("render steps.pdf -n 4 --until step:9")
    pages = painted_pages("steps.pdf")
    assert len(pages) == 10
    assert Path("steps.pdf").stat().st_size < 1_250_000
    style = {"size": "1080p", "panels": "counters,caption,tree", "until": "step:9"}
    for step, page in enumerate(pages):
        assert np.array_equal(page, qr.still(qr.search(4), at=moment(step), **style))


@pytest.mark.skipif(not shutil.which("pdfinfo"), reason="needs Poppler")
@pytest.mark.parametrize(
    ("lang", "long"),
    [("en", "one square after another, " * 3 + "again"), ("zh", "皇后" * 25)],
    ids=["en", "zh"],
)
def test_a_screen_reader_gets_headings_lists_and_whole_sentences_but_no_labels(lang, long):
    card = scene("text", title="Plan", lines=["First", long], say="Hello.")
    board = scene("position", position="b2", title="Board", say="Look.")
    qr.lecture("a.pdf", script=script(card, board, lang=lang))
    listed = ["L", "LI", "LBody", "First", "LI", "LBody", long]
    pages = ["Sect", "H1", "Plan", *listed, "P", "Hello."]
    pages += ["Sect", "H1", "Board", "Figure", "P", "Look."]
    assert read_aloud("a.pdf")[-len(pages) :] == pages


def test_an_untitled_pdf_has_what_pdf_ua_asks_for():
    qr.render(qr.search(4), "a.pdf", until="step:1", code="python", size="720p")
    with pikepdf.open("a.pdf") as pdf:
        metadata = pdf.open_metadata()
        assert metadata["pdfuaid:part"] == "1"
        assert metadata["dc:title"] == "Place 4 queens so that none attacks another"
        assert pdf.Root.ViewerPreferences.DisplayDocTitle
        marks = pikepdf.parse_content_stream(pdf.pages[1], "BDC BMC")
        assert [tag for (tag, *_), _ in marks] == ["/Figure", "/Code", "/P", "/Artifact"]
    if shutil.which("verapdf"):
        report = subprocess.check_output(["verapdf", "-f", "ua1", "--format", "text", "a.pdf"])
        assert report.startswith(b"PASS")
