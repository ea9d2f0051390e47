"""What several formats share: their limits, thinning and titles. And the table."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image
from pptx import Presentation

import queens_render as qr
from tests import oracle
from tests.decks import TITLE, painted_pages
from tests.decoding import BoardReader, describe_video


@pytest.mark.parametrize("most", [3, 4, 5, 12])
def test_thinning_keeps_solutions_first(most):
    qr.render(qr.search(6), "a.pdf", max_frames=most, size="320x400", panels="none")
    pages = painted_pages("a.pdf")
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
    qr.render(trace, "a.pdf", "a.pptx", "a.mp4", "a.webm", "f/", duration=1, fps=3, **style)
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
