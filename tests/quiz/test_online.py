"""The online quizzes, read and marked by the rules of Moodle's and Canvas's importers."""

import re
from base64 import b64decode
from functools import cache
from html import escape
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.options import QUESTIONS, Options
from queens_render.quiz import moodle, qti
from queens_render.quiz.dealing import deal

TITLE = '/A/B <b>Q&A &amp; "č" ]]> {1:NM:=1}\x0b/'
SHOWN = TITLE.replace("\x0b", " ")
FIELD = re.compile(r"\{1:(NUMERICAL|MULTICHOICE|MULTIRESPONSE_H):(.*?)\}")


@cache
def quiz():
    return deal(Options(queens=7, versions=2, questions=QUESTIONS))._replace(title=TITLE)


def questions():
    return [question for kind in zip(*quiz().versions, strict=True) for question in kind]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("online")
    moodle.write(folder / "quiz.xml", quiz())
    qti.write(folder / "quiz.zip", quiz())
    return folder


def right(subquestion):
    return [c.text for c in subquestion.choices if c.is_right] or [str(subquestion.number)]


def check_pictures(html, pictures, read):
    shown = re.findall(r'<img src="(.*?)" alt="(.*?)"', html)
    for (source, alt), picture in zip(shown, pictures, strict=True):
        assert alt == escape(picture.alt) != ""
        greys = np.asarray(Image.open(BytesIO(read(source))).convert("L"), int)
        errors = abs(greys - np.asarray(picture.image()))
        assert errors.max() < 56  # too little to add or lose a mark
        assert errors.mean() < 8


def moodle_mark(kind, body, given):
    """Right options share the mark, and no part earns less than nothing."""
    options = [re.fullmatch(r"(=?)(?:%(-?\d+)%)?(.+)", each).groups() for each in body.split("~")]
    if kind == "NUMERICAL":
        worth = {text: 1 if sign else int(cost) / 100 for sign, cost, text in options}
        return worth.get(f"{given[0]}:0", 0)
    share = 1 / sum(sign == "=" for sign, _, _ in options)
    worth = {text: share if sign else int(cost or 0) / 100 for sign, cost, text in options}
    return round(max(0, sum(worth[text] for text in given)), 6)


def test_moodle_gives_full_marks_only_to_the_right_answer(folder):
    items = fromstring((folder / "quiz.xml").read_bytes()).findall("question[@type='cloze']")
    for item, question in zip(items, questions(), strict=True):
        fields = FIELD.findall(item.findtext("questiontext/text"))
        for (kind, body), subquestion in zip(fields, question.subquestions, strict=True):
            assert (kind == "MULTIRESPONSE_H") == subquestion.is_multiple
            assert moodle_mark(kind, body, right(subquestion)) == 1
            wrong = [c.text for c in subquestion.choices if not c.is_right] or [
                number for number in range(100) if number != subquestion.number
            ]
            assert not any(moodle_mark(kind, body, [each]) for each in wrong)
            if subquestion.is_multiple:
                assert moodle_mark(kind, body, right(subquestion) + wrong) == 0
                assert moodle_mark(kind, body, right(subquestion) + wrong[:1]) < 1
        assert escape(question.explanation) in item.findtext("generalfeedback/text")
        pictures = {"questiontext": [question.picture], "generalfeedback": question.key_pictures}
        for tag in pictures:
            held = item.findall(f"{tag}/file")
            files = {"@@PLUGINFILE@@/" + file.get("name"): b64decode(file.text) for file in held}
            check_pictures(item.findtext(f"{tag}/text"), pictures[tag], files.get)


@pytest.mark.parametrize(
    ("title", "shown"),
    [("Q&A", "Q&A"), ("top", "Top"), ("n<8", "n＜8"), (TITLE, SHOWN.replace("<", "＜"))],
)
def test_moodle_files_each_kind_under_the_title_as_plain_text(tmp_path, title, shown):
    moodle.write(tmp_path / "quiz.xml", quiz()._replace(title=title))
    filed = []
    for item in fromstring((tmp_path / "quiz.xml").read_bytes()):
        if path := item.findtext("category/text"):
            names = [name.replace("//", "/").strip() for name in re.split("(?<!/)/(?!/)", path)]
        else:
            filed.append(names)
    assert filed == [["$course$", "top", shown, question.name] for question in questions()]


def test_no_box_or_menu_tells_how_large_its_number_is(tmp_path):
    large = deal(Options(queens=12, versions=12, questions=("climb",)))
    numbers = {each.number for [question] in large.versions for each in question.subquestions}
    assert min(numbers) < 10 <= max(numbers)
    moodle.write(tmp_path / "quiz.xml", large)
    boxes = FIELD.findall((tmp_path / "quiz.xml").read_text("utf-8"))
    assert {max(map(len, re.findall(r"(\d+):", body))) for _, body in boxes} == {2}
    qti.write(tmp_path / "quiz.zip", large)
    with ZipFile(tmp_path / "quiz.zip") as archive:
        items = fromstring(archive.read("quiz.xml")).iterfind(".//{*}item")
    assert len({tuple(offered) for item in items for offered, _ in canvas_key(item)}) == 1


def test_thirty_versions_fit_moodle_s_usual_upload_limit(tmp_path):
    assert qr.exercises(tmp_path / "quiz.xml", versions=30).path.stat().st_size < 2_000_000


def test_a_file_past_that_limit_is_written_with_a_warning(tmp_path):
    with pytest.warns(qr.QueensWarning, match="only 2 MB") as caught:
        moodle.write(tmp_path / "quiz.xml", quiz()._replace(versions=quiz().versions * 20))
    assert f"is {(tmp_path / 'quiz.xml').stat().st_size / 1e6:.2f} MB" in str(caught[0].message)


def canvas_key(item):
    """For each response: the options that Canvas offers, and those that it counts as right."""
    rules = [rule for rule in item.iterfind(".//{*}respcondition") if rule.findall("{*}setvar")]
    assert sum(float(rule.findtext("{*}setvar")) for rule in rules) == pytest.approx(100, 1e-4)
    denied = item.findall(".//{*}not/{*}varequal")
    tests = [test for rule in rules for test in rule.iterfind(".//{*}varequal")]
    for response in item.find("{*}presentation")[1:]:
        labels = response.iterfind(".//{*}render_choice/*")
        texts = {label.get("ident"): label.findtext(".//{*}mattext") for label in labels}
        own = [
            t.text for t in tests if t.get("respident") == response.get("ident") and t not in denied
        ]
        yield list(texts.values()), [texts[name] for name in own] if texts else own


def test_canvas_draws_one_of_each_kind_and_marks_it(folder):
    with ZipFile(folder / "quiz.zip") as archive:
        listed = fromstring(archive.read("imsmanifest.xml")).iterfind(".//{*}file")
        files = {file.get("href"): archive.read(file.get("href")) for file in listed}
    assessment = fromstring(files["quiz.xml"])[0]
    assert assessment.get("title") == SHOWN
    draws = [
        (g.findtext(".//{*}selection_number"), len(g.findall("{*}item"))) for g in assessment[0]
    ]
    assert draws == [("1", 2)] * len(QUESTIONS)
    items = assessment.findall(".//{*}item")
    assert len({item.get("ident") for item in items}) == len(items)
    for item, question in zip(items, questions(), strict=True):
        kind = item.findtext(".//{*}fieldentry")
        text = item.findtext("{*}presentation/{*}material/{*}mattext")
        key = list(canvas_key(item))
        if kind == "multiple_answers_question":
            [(offered, ticked)] = key
            expected = [
                each for subquestion in question.subquestions for each in right(subquestion)
            ]
            assert [each.rpartition(": ")[2] for each in ticked] == expected
            assert len(set(offered)) == sum(
                len(subquestion.choices) for subquestion in question.subquestions
            )
        else:
            assert [answers for _, answers in key] == list(map(right, question.subquestions))
        if kind == "multiple_dropdowns_question":
            menus = [menu.get("ident") for menu in item.iterfind(".//{*}response_lid")]
            assert [f"response_{blank}" for blank in re.findall(r"\[(\w+)\]", text)] == menus
            assert {rule.get("action") for rule in item.iterfind(".//{*}setvar")} == {"Add"}
        explained = item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
        assert escape(question.explanation) in explained
        assert escape(question.explanation) not in text
        check_pictures(text, [question.picture], files.get)
        check_pictures(explained, question.key_pictures, files.get)


@pytest.mark.parametrize(("module", "name"), [(moodle, "quiz.xml"), (qti, "quiz.zip")])
def test_the_same_quiz_gives_the_same_bytes(folder, tmp_path, monkeypatch, module, name):
    monkeypatch.setattr("time.time", lambda: 1e9)
    module.write(tmp_path / name, quiz())
    assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
