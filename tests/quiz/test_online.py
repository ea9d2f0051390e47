"""The online quizzes, read and marked by the rules of Moodle's and Canvas's importers."""

import re
from base64 import b64decode
from functools import cache
from html import unescape
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from PIL import Image

from queens_render.options import QUESTIONS, Options
from queens_render.quiz import moodle, qti
from queens_render.quiz.dealing import deal

TITLE = '/A/B <b>&amp; "č" ]]> {1:NM:=1}\x0b/'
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
        assert unescape(alt) == picture.alt != ""
        image = Image.open(BytesIO(read(source)))
        assert image.tobytes() == picture.image().tobytes()


def moodle_mark(kind, body, given):
    """Right options share the mark, and no part earns less than nothing."""
    options = [re.fullmatch(r"(=?)(?:%(-\d+)%)?(.+)", each).groups() for each in body.split("~")]
    if kind == "NUMERICAL":
        value, tolerance = map(float, options[0][2].split(":"))
        return abs(float(given[0]) - value) <= tolerance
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
                subquestion.number + 1
            ]
            assert not any(moodle_mark(kind, body, [each]) for each in wrong)
            if subquestion.is_multiple:
                assert moodle_mark(kind, body, right(subquestion) + wrong) == 0
                assert moodle_mark(kind, body, right(subquestion) + wrong[:1]) < 1
        assert question.explanation in unescape(item.findtext("generalfeedback/text"))
        pictures = {"questiontext": [question.picture], "generalfeedback": question.key_pictures}
        for tag in pictures:
            held = item.findall(f"{tag}/file")
            files = {"@@PLUGINFILE@@/" + file.get("name"): b64decode(file.text) for file in held}
            check_pictures(item.findtext(f"{tag}/text"), pictures[tag], files.get)


def test_moodle_files_each_kind_under_the_title_as_it_was_typed(folder):
    filed = []
    for item in fromstring((folder / "quiz.xml").read_bytes()):
        if path := item.findtext("category/text"):
            names = [name.replace("//", "/").strip() for name in re.split("(?<!/)/(?!/)", path)]
            names = [unescape(re.sub("<.*?>", "", name)) for name in names]
        else:
            filed.append(names)
    assert filed == [["$course$", "top", SHOWN, question.name] for question in questions()]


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
        assert question.explanation in unescape(explained)
        assert question.explanation not in unescape(text)
        check_pictures(text, [question.picture], files.get)
        check_pictures(explained, question.key_pictures, files.get)


@pytest.mark.parametrize(("module", "name"), [(moodle, "quiz.xml"), (qti, "quiz.zip")])
def test_the_same_quiz_gives_the_same_bytes(folder, tmp_path, monkeypatch, module, name):
    monkeypatch.setattr("time.time", lambda: 1e9)
    module.write(tmp_path / name, quiz())
    assert (tmp_path / name).read_bytes() == (folder / name).read_bytes()
