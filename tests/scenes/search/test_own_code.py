"""A user's listing, as it is painted."""

import re
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import colour_listing
from queens_render.errors import InputError
from queens_render.words.own_code import own_listing
from tests.building import SINGLE, panel_of
from tests.decoding import lit_lines, pixels_of
from tests.watching import painted_text

EXAMPLE = Path(__file__).parents[3] / "docs/examples/queens.cpp"
SMALL = {"size": "640x360", "panels": "code"}


def saved(text, name="a.cpp"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(name)


def painted(code, at="attempt:4"):
    with painted_text() as text:
        qr.still(qr.search(4), at=at, code=code, panels="caption,code,stack", size="720p")
    return " | ".join(text)


def test_the_stack_and_the_caption_follow_the_file():
    text = painted(EXAMPLE)
    for wanted in ("queens.cpp", "solve(row = 1)", "call solve(2)", "line 11", "// attacked"):
        assert wanted in text
    assert "@" not in text
    assert "| waits |" in painted(saved("f(); // @test"))


@pytest.mark.parametrize(
    ("name", "loop", "call", "frame"),
    [
        ("a.cpp", "for (unsigned int c = 0; c < n; c++) //", "go(b, r + 1); //", "r c"),
        ("a.java", "for (int j : free) //", "go(i+1); //", "i j"),
        ("a.py", "for x in range(n):  #", "go(depth + 1)  #", "depth x"),
        ("a.rs", "for c in 0..n { //", "go(r + 1); //", "r c"),
        ("a.pas", "FOR j := 1 TO n DO //", "go(i + 1); //", "i j"),
        ("a.py", "while free:  #", "go(r + 1)  #", "row col"),
        ("a.cpp", "for (std::size_t file = 0; ; ) //", "go(r + 1); //", "r file"),
        ("a.cpp", "for (int file{0}; file < n; ) //", "go(r + 1); //", "r file"),
    ],
)
def test_the_stack_names_the_variables_as_the_file_does(name, loop, call, frame):
    row, col = frame.split()
    text = painted(saved(f"{loop} @loop\n{call} @call", name))
    assert f"place({row} = 1) | {col} = 2" in text


def test_only_the_part_between_begin_and_end_is_shown():
    program = "#include <x>\n" * 80 + "  // @Begin\n  f(); // @call\n  /* @end */\nint main();"
    text = painted(saved(program))
    assert "waits at line 1 " in text
    assert not re.search("include|main|@", text)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("// @end\nf();\n// @begin", "no code between"),
        ("// @begin\nf();\n// @begin\ng();", "line 3: Write @begin once"),
        ("f();\n} // @end", "line 2: Write @end once, on a line of its own"),
    ],
)
def test_misplaced_bounds_are_refused(text, said):
    with pytest.raises(InputError, match=said):
        painted(saved(text))


@pytest.mark.parametrize(
    ("text", "lit"),
    [("a(); // @loop\nb(); // @MARK @test\nc(); // @test", [2, 3]), ("a();\nb();", [])],
)
def test_only_named_lines_light(text, lit):
    style = SMALL | {"code": saved(text)}
    pixels = pixels_of(qr.still(qr.search(4), at="attempt:3", **style))
    assert lit_lines(panel_of("code", qr.search(4), SINGLE, **style), pixels) == lit


@pytest.mark.parametrize(
    ("name", "text", "parts", "shown"),
    [
        ("a.c", "f(); /* @test */", "test", "f();"),
        ("a.c", "f(); /* why @test */", "test", "f(); /* why */"),
        ("A.CPP", "\ufeff\r\n\tf(); //@Loop, @test\r\n\r\n", "loop test", "f();"),
        ("a.py", "f()  # go on @call", "call", "f()  # go on"),
        ("a.lua", "f() -- @mark", "mark", "f()"),
        ("a.m", "function f(r) % @full", "full", "function f(r)"),
        ("a.unknown", "try it  # @loop", "loop", "try it"),
        ("a.py", 'f("# @call")', "", 'f("# @call")'),
        ("a.java", "@Test void f() {} // me@call.org", "", "@Test void f() {} // me@call.org"),
    ],
)
def test_tags(name, text, parts, shown):
    assert own_listing(saved(text, name)).lines == ((tuple(parts.split()), shown),)


def test_comments_and_strings_span_lines():
    assert colour_listing(own_listing(saved("/* a\nint b\n*/")))[1] == [("int b", "muted")]
    strings = own_listing(saved('a = """\nb # @call\n"""', "a.py"))
    assert colour_listing(strings)[1] == [("b # @call", "safe")]


def test_a_near_miss_is_warned_of():
    with pytest.warns(qr.QueensWarning, match=r"line 2: @lop .* @loop\?"):
        qr.still(qr.search(4), code=saved("\nf(); // @lop"), **SMALL)


def test_a_still_listing_suits_any_trace_and_takes_pointers(cli):
    saved('{"format": "queens-trace", "version": 1, "n": 4}\n', "t.jsonl")
    with Path("t.jsonl").open("a") as trace:
        trace.write('{"event": "place", "row": 2, "col": 1}\n')
    scene = 'show = "search"\ntrace = "t.jsonl"\nsay = "See {@code 1-2}this."'
    saved(f'code = "a.cpp"\n[[scene]]\n{scene}', "s.toml")
    saved("a();\nb();")
    cli("lecture a.pdf --script s.toml --size 640x360")
    saved("a(); // @call\nb();")
    assert "Remove the tags" in cli("lecture a.pdf --script s.toml", code=2).stderr


@pytest.mark.parametrize(("count", "width"), [(90, 20), (5, 300)])
def test_a_refusal_names_exactly_what_fits(count, width):
    def draw(count, width):
        qr.still(qr.search(4), code=saved(("x" * width + "\n") * count), **SMALL)

    with pytest.raises(InputError) as refusal:
        draw(count, width)
    lines, characters = re.search(r"room for (\d+) lines of (\d*)", str(refusal.value)).groups()
    fitting = int(lines), int(characters or width)
    draw(*fitting)
    with pytest.raises(InputError):
        draw(min(count, fitting[0] + 1), min(width, fitting[1] + 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" \n", "empty"), (b"ab\0", "binary"), (b"\xe8 ", "not UTF-8"), (b"a" * 50_001, "limit")],
    ids=range(4),
)
def test_a_bad_file_is_refused(cli, content, cause):
    saved(content)
    saved('code = "a.cpp"\n[[scene]]\nshow = "search"', "s.toml")
    assert re.search(f"--code: .*{cause}", cli("still a.png --code a.cpp", code=2).stderr)
    assert "key 'code'" in cli("lecture a.mp4 --script s.toml", code=2).stderr
