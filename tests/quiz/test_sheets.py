"""Sheets and keys, read back from their PDFs."""

import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from queens_render.options import Options
from queens_render.quiz.dealing import deal
from queens_render.quiz.sheets import write_key, write_sheets

TITLE = "**Quiz** {nb} [a](b) <i>"
KINDS = ("free", "complete", "trace", "arrays", "domains", "climb")


def pages(path):
    return list(pypdfium2.PdfDocument(path.read_bytes()))


def text_of(page):
    return squeezed(page.get_textpage().get_text_range())


def squeezed(text):
    return "".join(text.split())


def grey(page):
    return np.asarray(page.render(scale=1.5).to_pil().convert("L"))


@pytest.fixture(scope="module")
def quiz():
    return deal(Options(versions=2, questions=KINDS, title=TITLE, lang="cs"))


@pytest.mark.parametrize(
    ("write", "fields"), [(write_sheets, ["prompt"]), (write_key, ["answer_text", "explanation"])]
)
def test_each_question_is_whole_on_a_page_of_its_version(tmp_path, quiz, write, fields):
    write(tmp_path / "q.pdf", quiz)
    printed = pages(tmp_path / "q.pdf")
    texts = [text for page in printed if "Všechnyodpovědi" not in (text := text_of(page))]
    assert all(squeezed(TITLE) in text and text.count("Varianta") == 1 for text in texts)
    for number, version in enumerate(quiz.versions, 1):
        own = [text for text in texts if f"Varianta{number}" in text]
        for place, question in enumerate(version, 1):
            words = [f"{place}.", question.name, *(getattr(question, field) for field in fields)]
            assert sum(squeezed("".join(words)) in text for text in own) == 1
    for page in printed:
        width, height = page.get_size()
        assert 590 < width <= 595.3  # A4 is the narrower
        assert 785 < height <= 792  # US Letter is the lower
        pixels = grey(page)
        assert (pixels[43:-43, 43:-43] < 255).sum() == (pixels < 255).sum()  # 10 mm are clear


def test_a_sheet_is_the_same_whatever_the_answers(tmp_path, quiz):
    erased = {
        "answer": None,
        "answer_text": "",
        "explanation": "",
        "key_pictures": (),
        "subquestions": (),
        "proofs": (),
    }
    version = quiz.versions[0]
    contents = []
    for questions in (version, [replace(question, **erased) for question in version]):
        write_sheets(tmp_path / "q.pdf", quiz._replace(versions=(questions,)))
        contents.append((tmp_path / "q.pdf").read_bytes())
    assert contents[0] == contents[1]


@pytest.mark.parametrize(("kinds", "each"), [(KINDS[:1], 2), (KINDS[:4], 2), (KINDS, 4)])
def test_every_version_has_whole_leaves(tmp_path, kinds, each):
    write_sheets(tmp_path / "q.pdf", deal(Options(versions=3, questions=kinds)))
    texts = [page.get_textpage().get_text_range() for page in pages(tmp_path / "q.pdf")]
    numbers = [re.search(r"Version (\d)", text)[1] for text in texts]
    assert numbers == sorted("123" * each)
    assert sum("Also give one completion" in text for text in texts) == 3 * ("complete" in kinds)


def test_the_key_opens_with_every_answer(tmp_path):
    quiz = deal(Options(versions=24, questions=("free", "complete")))
    write_key(tmp_path / "q.pdf", quiz)
    texts = [text_of(page) for page in pages(tmp_path / "q.pdf")]
    head = squeezed("Key: The 8 queens All answers Version 1. Free squares 2. Completions")
    table = [text.removeprefix(head) for text in texts if text.startswith(head)]
    assert len(table) > 1
    assert texts[len(table)].startswith("Key:The8queensVersion1")
    rows = (
        f"{number} {', '.join(free.answer)} {complete.answer} • {'•'.join(complete.proofs)}"
        for number, (free, complete) in enumerate(quiz.versions, 1)
    )
    assert "".join(table) == squeezed("".join(rows))


@pytest.mark.parametrize("sign", "♛♕😀")
def test_a_sign_that_no_font_has_is_drawn_in_the_title(tmp_path, caplog, sign):
    quiz = deal(Options(questions=("free",), title=f"{sign} Week 3"))
    write_sheets(tmp_path / "q.pdf", quiz)
    page, _ = pages(tmp_path / "q.pdf")
    text = page.get_textpage()
    left, bottom, _, top = text.get_charbox(text.get_text_range().index("W"))
    rows = slice(*(round(1.5 * (page.get_height() - y)) for y in (top, bottom)))
    assert (grey(page)[rows, : round(1.5 * left) - 2] < 160).sum() > 30
    assert not [record for record in caplog.records if record.name.startswith("fpdf")]


def test_a_chinese_sheet_shows_the_queens_that_are_asked_about(tmp_path):
    quiz = deal(Options(queens=6, questions=("free",), lang="zh"))
    ((question,),) = quiz.versions
    write_sheets(tmp_path / "q.pdf", quiz)
    page, _ = pages(tmp_path / "q.pdf")
    assert "姓名" in text_of(page)
    assert squeezed(question.prompt) in text_of(page)
    (board,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    pixels = np.asarray(board.get_bitmap().to_pil().convert("L"))
    is_dark_square = pixels == 208
    rows, cols = (np.flatnonzero(is_dark_square.sum(axis) > 50) for axis in (1, 0))
    squares = pixels[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    found = {
        f"{file}{rank}"
        for rank, strip in zip("654321", np.array_split(squares, 6), strict=True)
        for file, square in zip("abcdef", np.array_split(strip, 6, axis=1), strict=True)
        if (square < 100).mean() > 0.1
    }
    assert found == set(question.queens)
