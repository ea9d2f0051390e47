"""Scripts and themes as people type them: the line, its fault and its cure."""

import tomllib
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.toml_text import read_toml
from tests.lesson.lectures import cues, record, texts

TOP = '[[scene]]\nshow = "text"\n'


def lecture(lines):
    Path("s.toml").write_text(TOP + lines + "\n", "utf-8")
    return qr.lecture("a.vtt", script="s.toml")


def refusal(lines):
    with pytest.raises(qr.QueensError) as caught:
        lecture(lines)
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("say = “It’s me”", "curly"),
        ('say = "Hi”', "curly"),
        ("say＝“你好，世界”", "curly"),
        ('lines = ["a", „b“]', "curly"),
        ("say = “One\ntwo”", "curly"),
        (r'audio = "C:\U20240101.wav"', "single quotes"),
        ('say = "Say "no" now."', "stray quote"),
        ('say = "It’s “me”""', "stray quote"),
        ("say = 'It's me'", "stray quote"),
        ('say = "One\ntwo."', "several lines"),
        ('say = "One\nask = "Two"', "Close the quotes"),
        ('say = \'One\nask = "Two"', "Close the quotes"),
        ('say = """One\ntwo', "Close the quotes"),
        ("[scene.at.backtrack:1]", '[scene.at."backtrack:1"]'),
        ("[[scene]", "[[scene]]"),
        ("n\u00a04", "key = value"),
        ("n = \u200bfour", "key = value"),
        ("show_attacks = True", "true or false"),
        ("say: Hi there", "key = value"),
        ("duration = 2,5", "2.5"),
        ("lines = [a, b]", "in quotes"),
        ('lines = ["a" "b"]', '["a", "b"]'),
        ('show = "tree"', "already set"),
    ],
)
def test_a_fault_is_shown_with_its_line_the_parsers_message_and_a_cure(typed, cure):
    place, line, advice = refusal(typed).split("\n")
    assert place == "s.toml: This is not valid TOML, in line 3:"
    named = typed.replace("\u00a0", "<U+00A0>").replace("\u200b", "<U+200B>")
    assert line == "    " + named.splitlines()[0]
    with pytest.raises(tomllib.TOMLDecodeError) as caught:
        tomllib.loads(TOP + typed + "\n")
    assert advice.startswith(str(caught.value).partition(" (at ")[0])
    assert cure in advice


def test_a_fault_inside_a_long_text_names_its_own_line():
    assert "in line 4:\n    \\ud800" in refusal('say = """One\n\\ud800"""')


@pytest.mark.parametrize(
    "text",
    [
        '[[Scene]]\nshow = "search"\n[scene.at.end]',
        '[[scene]]\nshow = "text"\n[[Scene]]\nshow = "text"',
        '[[scene]]\nshow = "search"\n[scene.at.end]\n[scene.At."step:1"]',
    ],
)
def test_headers_that_differ_only_in_their_capitals_are_refused(text):
    Path("s.toml").write_text(text)
    with pytest.raises(qr.QueensError, match=r"spelt in two ways\. Use small letters"):
        qr.lecture("a.vtt", script="s.toml")


def test_one_spelling_of_a_header_may_have_capitals():
    Path("s.toml").write_text('[[Scene]]\nshow = "text"\nsay = """\n[scene] one"""\n')
    assert texts(cues(qr.lecture("a.vtt", script="s.toml").path)) == ["[scene] one"]


@pytest.mark.parametrize(
    "text", [r"An n \times n board.", r"So i \neq j, i\ne j.", r"\(\sum \beta \rho \forall \cup\)"]
)
def test_a_formula_keeps_its_backslashes(text):
    assert texts(cues(lecture(f'say = "{text}"').path)) == [text]


@pytest.mark.parametrize("typed", [r"rec\new.wav", r"Users\me\Unit\t1\r\n.wav", r"rec\\new.wav"])
def test_a_windows_path_finds_its_file(typed):
    path = Path(typed.replace("\\", "/"))
    path.parent.mkdir(parents=True)
    record(path, 6, rate=8_000)
    assert lecture(f'audio = "{typed}"').files[0].seconds >= 6


def test_a_code_fence_and_odd_spaces_are_ignored_outside_text():
    pasted = '```toml\n\u200ba\u00a0=\u3000"""b\u00a0c\n```"""\n```\n'
    assert read_toml(pasted) == {"a": "b\u00a0c\n```"}


def test_a_network_path_keeps_both_its_backslashes():
    assert read_toml(r'a = "\\host\share\a.wav"') == {"a": r"\\host\share\a.wav"}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r'"One\ntwo\nequal\nThree"', "One two equal Three"),
        (r'"Pole\nu kraje"', "Pole u kraje"),
        (r'"One\r\ntwo"', "One two"),
        (r'"One\ne.g. \alpha\ne5 \u00e9\t\"x\""', r'One e.g. \alpha e5 é "x"'),
        ('"""One \\\n  two"""', "One two"),
        (r'"n \\times n"', r"n \times n"),
        (r"'i \neq j'", r"i \neq j"),
        (r'"One" # not "\times"', "One"),
    ],
)
def test_a_meant_escape_is_one(typed, read):
    assert texts(cues(lecture(f"say = {typed}").path)) == [read]


def test_a_theme_gets_the_same_advice(cli):
    Path("t.toml").write_text('base = "dark"\nsafe = #123456\n')
    printed = cli("still --theme t.toml", code=2).stderr
    assert "t.toml: This is not valid TOML, in line 2:" in printed
    assert "safe = #123456" in printed
    assert '"text" in quotes' in printed
