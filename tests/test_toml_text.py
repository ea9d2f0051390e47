"""Scripts and themes as people type them: the line, its fault and its cure."""

import tomllib
from pathlib import Path

import pytest

import queens_render as qr
from tests.lesson.lectures import cues, texts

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
        (r'audio = "C:\Users\me\a.wav"', "single quotes"),
        ('say = "Say "no" now."', "stray quote"),
        ('say = "It’s “me”""', "stray quote"),
        ("say = 'It's me'", "stray quote"),
        ('say = "One\ntwo."', "several lines"),
        ('say = "One\nask = "Two"', "Close the quotes"),
        ('say = \'One\nask = "Two"', "Close the quotes"),
        ('say = """One\ntwo', "Close the quotes"),
        ("[scene.at.backtrack:1]", '[scene.at."backtrack:1"]'),
        ("[[scene]", "[[scene]]"),
        ("n\u00a0= 4", "key = value"),
        ("\u200bn = 4", "key = value"),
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
    assert "in line 4:\n    \\sum" in refusal('say = """One\n\\sum"""')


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


@pytest.mark.parametrize("text", [r"An n \times n board.", r"Here i \neq j.", r"So i\ne j."])
def test_an_eaten_backslash_gets_a_warning(text):
    with pytest.warns(qr.QueensWarning, match="s.toml, line 3: TOML ate the backslash") as caught:
        lecture(f'say = "{text}"')
    (warning,) = caught
    assert "single quotes" in str(warning.message)


def test_the_warning_comes_before_the_missing_file(cli):
    Path("s.toml").write_text(TOP + r'audio = "rec\new.wav"')
    printed = cli("lecture a.vtt --script s.toml", code=2).stderr
    assert printed.index("TOML ate the backslash") < printed.index("There is no file")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r'"One\ntwo\nequal\nThree"', "One two equal Three"),
        (r'"Pole\nu kraje"', "Pole u kraje"),
        (r'"One\r\ntwo"', "One two"),
        (r'"n \\times n"', r"n \times n"),
        (r"'i \neq j'", r"i \neq j"),
        (r'"One" # not "\times"', "One"),
    ],
)
def test_a_meant_escape_gets_none(typed, read):
    assert texts(cues(lecture(f"say = {typed}").path)) == [read]


def test_a_theme_gets_the_same_advice(cli):
    Path("t.toml").write_text('base = "dark"\nsafe = #123456\n')
    printed = cli("still --theme t.toml", code=2).stderr
    assert "t.toml: This is not valid TOML, in line 2:" in printed
    assert "safe = #123456" in printed
    assert '"text" in quotes' in printed
