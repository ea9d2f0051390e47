"""QTI 1.2 as Canvas reads it: one quiz, which draws a question from the group of each kind."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from queens_render.quiz.online import asking, document, feedback, identifier, node
from queens_render.quiz.questions import Choice, Question, Quiz, Subquestion

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imscp_v1p1"
_RESPONSE = "response1"
_NUMBERS = 20  # a menu of numbers ends at a multiple of this, which hints at no answer


class _Form(NamedTuple):
    """How a question is answered and marked. Canvas allows it only one type of answer."""

    type: str
    responses: list[Element]
    rules: list[Element]
    fields: Sequence[str] = ()  # what stands for each part in the text


def write(path: Path, quiz: Quiz) -> None:
    pictures: dict[str, bytes] = {}
    groups = [_group(questions, pictures) for questions in zip(*quiz.versions, strict=True)]
    name = identifier(quiz.title, [group.get("ident") for group in groups])
    section = node("section", *groups, ident="root_section")
    assessment = node("assessment", section, ident=name, title=quiz.title)
    files = {"quiz.xml": document(node("questestinterop", assessment, xmlns=_QTI)), **pictures}
    listed = (node("file", href=file) for file in files)
    resource = node("resource", *listed, identifier=name, type="imsqti_xmlv1p2", href="quiz.xml")
    contents = node("organizations"), node("resources", resource)
    manifest = node("manifest", *contents, identifier=f"{name}_package", xmlns=_PACKAGE)
    with ZipFile(path, "w") as archive:
        for file, data in {"imsmanifest.xml": document(manifest), **files}.items():
            archive.writestr(ZipInfo(file), data, ZIP_DEFLATED)  # ZipInfo has a fixed date


def _group(questions: Sequence[Question], pictures: dict[str, bytes]) -> Element:
    items = [_item(question, pictures) for question in questions]
    points = node("selection_extension", node("points_per_item", "1"))
    draw = node("selection_ordering", node("selection", node("selection_number", "1"), points))
    name = identifier([item.get("ident") for item in items])
    return node("section", draw, *items, ident=name, title=questions[0].name)


def _item(question: Question, pictures: dict[str, bytes]) -> Element:
    """One question. Its pictures are added to `pictures`."""
    form = _form(question.subquestions)
    asked, explained = asking(question, form.fields), feedback(question)
    pictures |= asked.files | explained.files
    metadata = (
        node("qtimetadatafield", node("fieldlabel", label), node("fieldentry", entry))
        for label, entry in {"question_type": form.type, "points_possible": "1"}.items()
    )
    score = node("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    explain = node("displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    always = node("respcondition", node("conditionvar", node("other")), explain)
    always.set("continue", "Yes")
    return node(
        "item",
        node("itemmetadata", node("qtimetadata", *metadata)),
        node("presentation", _material(asked.html, "html"), *form.responses),
        node("resprocessing", node("outcomes", score), always, *form.rules),
        node(
            "itemfeedback", node("flow_mat", _material(explained.html, "html")), ident="general_fb"
        ),
        ident=identifier(asked.html),
        title=f"{question.name} {question.version}",
    )


def _form(subquestions: Sequence[Subquestion]) -> _Form:
    if len(subquestions) == 1 and subquestions[0].number is not None:
        return _number(str(subquestions[0].number))
    return (
        _checkboxes(subquestions)
        if any(subquestion.is_multiple for subquestion in subquestions)
        else _menus(subquestions)
    )


def _number(number: str) -> _Form:
    box = node("render_fib", node("response_label", ident="answer1"), fibtype="Decimal")
    response = node("response_str", box, ident=_RESPONSE, rcardinality="Single")
    equal, *bounds = (
        node(test, number, respident=_RESPONSE) for test in ("varequal", "vargte", "varlte")
    )
    return _Form("numerical_question", [response], [_rule(node("or", equal, node("and", *bounds)))])


def _checkboxes(subquestions: Sequence[Subquestion]) -> _Form:
    """One list of tick boxes, in which each says which subquestion it belongs to."""
    choices = [
        Choice(f"{subquestion.prompt}: {text}" if len(subquestions) > 1 else text, is_right)
        for subquestion in subquestions
        for text, is_right in _choices(subquestion)
    ]
    numbered = dict(zip(map(str, count(1)), choices, strict=False))
    tests = node("and")
    for name, choice in numbered.items():
        ticked = node("varequal", name, respident=_RESPONSE)
        tests.append(ticked if choice.is_right else node("not", ticked))
    response = node("response_lid", _options(numbered), ident=_RESPONSE, rcardinality="Multiple")
    return _Form("multiple_answers_question", [response], [_rule(tests)])


def _menus(subquestions: Sequence[Subquestion]) -> _Form:
    """A menu for each part, with an equal share of the marks."""
    blanks = [f"part{number}" for number in range(1, len(subquestions) + 1)]
    form = _Form("multiple_dropdowns_question", [], [], [f"[{blank}]" for blank in blanks])
    names = map(str, count(1))
    for blank, subquestion in zip(blanks, subquestions, strict=True):
        numbered = {next(names): choice for choice in _choices(subquestion)}
        menu = f"response_{blank}"
        right = next(name for name, choice in numbered.items() if choice.is_right)
        form.responses.append(
            node("response_lid", _material(blank), _options(numbered), ident=menu)
        )
        form.rules.append(
            _rule(node("varequal", right, respident=menu), "Add", 100 / len(subquestions))
        )
    return form


def _choices(subquestion: Subquestion) -> Iterable[Choice]:
    if subquestion.number is None:
        return subquestion.choices
    last = (subquestion.number // _NUMBERS + 1) * _NUMBERS
    return (Choice(str(number), number == subquestion.number) for number in range(last + 1))


def _options(choices: dict[str, Choice]) -> Element:
    labels = (node("response_label", _material(choices[name].text), ident=name) for name in choices)
    return node("render_choice", *labels)


def _rule(test: Element, action: str = "Set", percent: float = 100) -> Element:
    score = node("setvar", f"{percent:g}", varname="SCORE", action=action)
    return node("respcondition", node("conditionvar", test), score)


def _material(text: str, kind: str = "plain") -> Element:
    return node("material", node("mattext", text, texttype=f"text/{kind}"))
