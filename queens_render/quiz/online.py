"""What the online formats share: a question and its feedback as HTML, and XML to hold them."""

import re
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from queens_render.quiz.pictures import BoardPicture
from queens_render.quiz.questions import Question

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class HtmlFragment(NamedTuple):
    """Some HTML, and the pictures that it shows, by file name."""

    html: str
    files: dict[str, bytes]


def asking(question: Question, fields: Iterable[str], folder: str = "") -> HtmlFragment:
    """The prompt, the board, and the format's own field for each part, if it has any."""
    board = _pictures([question.picture], folder, width=400)
    lines = (
        f"<p>{escape(subquestion.prompt)}<br>{field}</p>"
        for subquestion, field in zip(question.subquestions, fields, strict=False)
    )
    return HtmlFragment(
        f"<p>{escape(question.prompt)}</p>{board.html}{''.join(lines)}", board.files
    )


def feedback(question: Question, folder: str = "") -> HtmlFragment:
    boards = _pictures(question.key_pictures, folder, width=260)
    answer = f"<p><strong>{escape(question.answer_text)}</strong></p>"
    return HtmlFragment(f"{answer}<p>{escape(question.explanation)}</p>{boards.html}", boards.files)


def _pictures(pictures: Iterable[BoardPicture], folder: str, width: int) -> HtmlFragment:
    files = {}
    tags = []
    for picture in pictures:
        name = f"{identifier(picture.png)}.png"
        files[name] = picture.png
        tags.append(f'<img src="{folder}{name}" alt="{escape(picture.alt)}" width="{width}">')
    return HtmlFragment(f"<p>{' '.join(tags)}</p>" if tags else "", files)


def identifier(*contents: object) -> str:
    """A name that tells nothing, and that no different content shares in a course."""
    return "q" + sha256(ascii(contents).encode()).hexdigest()[:20]


def node(tag: str, *contents: Element | str, **attributes: str) -> Element:
    """An element that holds text or other elements."""
    element = Element(tag, attributes)
    element.text = "".join(each for each in contents if isinstance(each, str))
    element.extend([each for each in contents if not isinstance(each, str)])
    return element


def document(root: Element) -> bytes:
    """An XML file, with a space for each character that XML forbids."""
    indent(root)
    text = _NOT_XML.sub(" ", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()
