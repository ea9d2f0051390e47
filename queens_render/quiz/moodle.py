"""Moodle XML: a category for each kind, and each question as embedded answers (Cloze)."""

from base64 import b64encode
from html import escape
from math import ceil
from pathlib import Path
from xml.etree.ElementTree import Element

from queens_render.quiz.online import HtmlFragment, asking, document, feedback, node
from queens_render.quiz.questions import Question, Quiz, Subquestion

_FOLDER = "@@PLUGINFILE@@/"


def write(path: Path, quiz: Quiz) -> None:
    root = node("quiz")
    for questions in zip(*quiz.versions, strict=True):
        root.append(_category(quiz.title, questions[0].name))
        root.extend(map(_question, questions))
    path.write_bytes(document(root))


def _category(*names: str) -> Element:
    # Moodle strips tags from a name, and reads "//" as a slash in it. The spaces, which it
    # trims, keep such a slash apart from those between names.
    safe = (escape(name, quote=False).replace("/", "//") for name in names)
    path = " / ".join(["$course$/top", *safe])
    return node("question", node("category", node("text", path)), type="category")


def _question(question: Question) -> Element:
    return node(
        "question",
        node("name", node("text", f"{question.name} {question.version}")),
        _html("questiontext", asking(question, map(_field, question.subquestions), _FOLDER)),
        _html("generalfeedback", feedback(question, _FOLDER)),
        type="cloze",
    )


def _html(tag: str, page: HtmlFragment) -> Element:
    files = (
        node("file", b64encode(png).decode(), name=name, path="/", encoding="base64")
        for name, png in page.files.items()
    )
    return node(tag, node("text", page.html), *files, format="html")


def _field(subquestion: Subquestion) -> str:
    """A box for a number, a menu or a row of tick boxes, worth one mark."""
    if subquestion.number is not None:
        return f"{{1:NUMERICAL:={subquestion.number}:0}}"
    kind, wrong = "MULTICHOICE", ""
    if subquestion.is_multiple:
        # A wrong tick cancels a right one, or more if ticking them all would otherwise pay.
        right = sum(choice.is_right for choice in subquestion.choices)
        fewer = min(right, len(subquestion.choices) - right) or 1
        kind, wrong = "MULTIRESPONSE_H", f"%-{ceil(100 / fewer)}%"
    options = (
        ("=" if choice.is_right else wrong) + escape(choice.text, quote=False)
        for choice in subquestion.choices
    )
    return f"{{1:{kind}:{'~'.join(options)}}}"
