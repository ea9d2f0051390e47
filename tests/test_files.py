"""Every kind of text that a user gives is decoded in the same way."""

import gzip
import io
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import load_theme
from queens_render.files import as_text
from queens_render.options.values import text_or_stdin
from queens_render.words.own_code import own_listing
from tests import students
from tests.lesson.lectures import cues, texts


@pytest.fixture(params=["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def encode(request):
    return lambda text: text.replace("\n", "\r\n").encode(request.param)


def pipe(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))


def test_a_script_a_theme_and_code(encode):
    Path("s.toml").write_bytes(encode('[[scene]]\nshow = "text"\nsay = "Žluť"\n'))
    assert texts(cues(qr.lecture("a.vtt", script="s.toml").path)) == ["Žluť"]
    Path("t.toml").write_bytes(encode('# žluť\nsafe = "#010203"\n'))
    assert load_theme(Path("t.toml")).safe == (1, 2, 3)
    Path("a.py").write_bytes(encode("dáma = 1\nprint(dáma)\n"))
    assert [line.text for line in own_listing(Path("a.py")).lines] == ["dáma = 1", "print(dáma)"]


def test_a_trace_in_a_file_gzipped_or_piped(encode, monkeypatch):
    data = encode("".join(students.printed(students.recursive(4))))
    Path("t.jsonl").write_bytes(data)
    Path("t.jsonl.gz").write_bytes(gzip.compress(data))
    pipe(monkeypatch, data)
    for name in ("t.jsonl", "t.jsonl.gz", "-"):
        assert list(qr.load(name).solutions()) == [(1, 3, 0, 2), (2, 0, 3, 1)]


def test_a_pasted_position_leaves_standard_input_open(encode, monkeypatch):
    pipe(monkeypatch, encode(". ♛\n. .\n"))
    assert text_or_stdin("-") == ". ♛\n. .\n"
    assert text_or_stdin("-") == ""


def test_undecodable_bytes_are_refused_unless_the_caller_asks_to_replace_them():
    with pytest.raises(UnicodeDecodeError), as_text(io.BytesIO(b"\xf8e")) as text:
        text.read()
    with as_text(io.BytesIO(b"\xf8e"), "replace") as text:
        assert text.read() == "\ufffde"
