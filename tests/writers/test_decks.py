import csv
import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pikepdf
import pytest
from PIL import Image
from pptx import Presentation

import queens_render as qr
from tests import oracle
from tests.building import caption_at
from tests.decks import reassembled
from tests.decoding import BoardReader, describe_video, pixels_of

TITLE = '<b>R&D</b> = 100% ; #1 \\ "x" žluť 皇后 \\'


def shown(page):
    ((name,), _), *_ = pikepdf.parse_content_stream(page, "Do")
    return name


def pdf_pages(path):
    with pikepdf.open(path) as pdf:
        return [
            pixels_of(pikepdf.PdfImage(page.Resources.XObject[shown(page)]).as_pil_image())
            for page in pdf.pages
        ]


def moment(step):
    return f"step:{step}" if step else "start"


def test_each_page_of_a_pdf_is_the_still_at_that_step(cli):
    cli("render steps.pdf -n 4 --until step:9")
    pages = pdf_pages("steps.pdf")
    assert len(pages) == 10
    assert Path("steps.pdf").stat().st_size < 1_250_000
    style = {"size": "1080p", "panels": "counters,caption,tree", "until": "step:9"}
    for step, page in enumerate(pages):
        assert np.array_equal(page, qr.still(qr.search(4), at=moment(step), **style))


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


def test_a_png_sequence_is_numbered_as_the_printed_line_says(cli):
    output = cli("render frames/ -n 4 --from step:20 --until solution:1").stdout
    assert "{frames/frame-}{00}{11}" in output
    files = sorted(Path("frames").iterdir())
    assert [file.name for file in files] == [f"frame-{index:02}.png" for index in range(12)]
    assert np.array_equal(pixels_of(files[0]), qr.still(qr.search(4), at="step:20"))
    assert "frame-00.png" in cli("render frames -n 1").stderr  # leftovers


@pytest.mark.parametrize("most", [3, 4, 5, 12])
def test_thinning_keeps_solutions_first(most):
    qr.render(qr.search(6), "a.pdf", max_frames=most, size="320x400", panels="none")
    pages = pdf_pages("a.pdf")
    board = BoardReader(pages[0], 6)
    assert len(pages) == most
    assert sum("blue" in board.queens(page).values() for page in pages) == min(most, 4)


@pytest.mark.parametrize("target", ["a.pdf", "a.pptx", "a/"])
def test_a_clip_past_the_limit_is_refused_with_suggestions_that_work(cli, target):
    line = f"render {target} -n 9 --from step:7 --dry-run --panels none"
    suggestions = re.findall(r"--[\w-]+ [\w:]+", cli(line, code=2).stderr)
    assert len(suggestions) == 2
    for suggestion in suggestions:
        assert "not written" in cli(f"{line} {suggestion}").stdout


def test_a_title_arrives_as_typed_wherever_it_is_written():
    trace, style = qr.search(1), {"title": TITLE, "size": "400x400", "panels": "none"}
    qr.render(trace, "a.pdf", "a.pptx", "a.mp4", "a.webm", "f/", duration=1, **style)
    qr.snapshots(trace, "s", sheet="sheet.pdf", **style)
    for name in ("b.png", "b.jpg", "b.webp", "b.pdf"):
        qr.still(trace, name, **style)
    for name in ("a.pdf", "b.pdf", "sheet.pdf"):
        with pikepdf.open(name) as pdf:
            assert str(pdf.docinfo.Title) == TITLE
    for name in ("b.png", "f/frame-0.png", "s/solution-01.png"):
        with Image.open(name) as image:
            assert image.text["Title"] == TITLE
    for name in ("b.jpg", "b.webp"):
        with Image.open(name) as image:
            assert TITLE in ElementTree.fromstring(image.info["xmp"]).itertext()
    assert Presentation("a.pptx").core_properties.title == TITLE
    assert all(f": {TITLE}\n" in describe_video(name) for name in ("a.mp4", "a.webm"))


def test_the_trace_table_is_the_oracles():
    def name(square):
        return f"{'abcde'[square[1]]}{5 - square[0]}" if square else ""

    qr.render(qr.search(5), "t.csv", skip_column_conflicts=True)
    with Path("t.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for number, (row, step) in enumerate(zip(rows, oracle.steps(5, True), strict=True), 1):
        attackers = [
            name(q) for q in step.queens if step.kind == "reject" and oracle.attacks(q, step.square)
        ]
        assert row.pop("attacker") in (attackers or [""])
        queens = " ".join(map(name, step.queens))
        assert [*row.values()] == [
            *map(str, (number, step.kind, name(step.square), queens, *step.counters))
        ]
