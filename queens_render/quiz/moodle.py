"""Moodle XML: a category for each kind, and each question as embedded answers (Cloze)."""

from base64 import b64encode
from html import escape
from math import ceil
from pathlib import Path
from xml.etree.ElementTree import Element

from queens_render.errors import Message, warn
from queens_render.quiz.online import HtmlFragment, asking, document, feedback, node
from queens_render.quiz.questions import Question, Quiz, Subquestion
from queens_render.reporting import describe_bytes

_FOLDER = "@@PLUGINFILE@@/"
_UPLOAD_LIMIT = 2 * 1024 * 1024  # PHP's default


def write(path: Path, quiz: Quiz) -> None:
    root = node("quiz")
    for questions in zip(*quiz.versions, strict=True):
        root.append(_category(quiz.title, questions[0].name))
        root.extend(map(_question, questions))
    size = path.write_bytes(document(root))
    if size > _UPLOAD_LIMIT:
        text = (
            "The Moodle file is {size}, and many sites take only 2 MB. If yours refuses it, "
            "write a file for each of the {option.questions}, or lower {option.versions}."
        )
        warn(Message(text, size=describe_bytes(size)))


def _category(*names: str) -> Element:
    # The spaces, which Moodle trims, keep a slash in a name apart from those between names.
    path = " / ".join(["$course$/top", *map(_category_name, names)])
    return node("question", node("category", node("text", path)), type="category")


def _category_name(name: str) -> str:
    """Plain text, but Moodle drops a category "top", strips tags, and reads "//" as a slash."""
    if name.strip() == "top":
        return "Top"
    return name.replace("<", "\N{FULLWIDTH LESS-THAN SIGN}").replace("/", "//")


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
        # A box is as wide as its longest answer, so each has a wrong one of two digits.
        return f"{{1:NUMERICAL:={subquestion.number}:0~%0%99:0}}"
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
