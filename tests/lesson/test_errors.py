"""A script's faults: each names its scene, its key and the cure, before any work is spent."""

import re
from pathlib import Path

import pytest
from PIL import Image

import queens_render as qr
from queens_render.options import taken_by
from queens_render.scene_kinds import SCENES
from tests.lesson.lectures import refusal, scene, script

WRONG = ["-1", "nan", "[1, [2]]", "{ a = 1 }", "[{ a = 1 }]", "1979-05-27", '"\\u0000"', '"{q}"']
NEEDED = {"position": "a4", "file": "a.png"}
SPELT = {"start": "from", "traces": "trace", "first_board": "start"}


@pytest.mark.parametrize(
    ("faulty", "key", "cure"),
    [
        (scene("serach"), "show", "Did you mean 'search'"),
        ("[[scene]]\n", "show", "Choose from: text"),
        (scene("search", untill="end"), "untill", "Did you mean 'until'"),
        (scene("text", speed=2), "speed", "Choose from"),
        (scene("text", fps=25), "fps", "Move it above"),
        (scene("text", say="{atempts}"), "say", "Did you mean 'attempts'"),
        (scene("text", say="{n.__class__}"), "say", "Choose from: n"),
        (scene("text", ask="a { b"), "ask", "Write {{"),
        (scene("text", title="{x}"), "title", "Choose from: n"),
        (scene("text", lines=["a"] * 9), "lines", "Split the scene"),
        (scene("text", until="solution:3"), "until", "has 2 solutions"),
        (scene("text", theme="drak"), "theme", "Did you mean 'dark'"),
        (scene("text", audio="absent.wav"), "audio", "relative to the script"),
        (scene("text", audio="s.toml"), "audio", ".wav, .mp3, .m4a"),
        (scene("position"), "position", 'position = "a4 c3"'),
        (scene("position", position="z9"), "position", "z9"),
        (scene("search", queens=27), "queens", "from 1 to 26"),
        (scene("search", method="fewest-frist"), "method", "Did you mean 'fewest-first'"),
        (scene("search", given="a4 a1"), "given", "Move or remove"),
        (scene("search", trace="absent.jsonl"), "trace", "relative to the script"),
        (scene("search", trace="s.toml"), "trace", "has no header"),
        (scene("search", panels=["stak"]), "panels", "Did you mean 'stack'"),
        (scene("search", **{"from": "solution:3"}), "from", "has 2 solutions"),
        (scene("search", {"solution:3": {"say": "A"}}), "at", "has 2 solutions"),
        (scene("search", {"backtrak:1": {"say": "A"}}), "at", "Did you mean 'backtrack'"),
        (scene("search", {"step:1": {"sai": "A"}}), "at", "Did you mean 'say'"),
        (scene("search", {"step:9": {"say": "A"}}, until="step:5"), "at", "outside from and until"),
        (scene("race", {"step:1": {"say": "A"}}), "at", "start or end"),
        (scene("race", methods="backtracking"), "methods", "two to four"),
        (scene("race", until="solution:3"), "until", "has 2 solutions"),
        (scene("symmetry", at="solution:3"), "at", "has 2 solutions"),
        (scene("search", speed=1, duration=5), "speed", "only one"),
        (scene("search", queens=9, speed=0.5), "speed", "limit of 4 hours"),
        (scene("text", duration="4h"), "duration", "limit of 4 hours"),
    ],
    ids=lambda value: value[:60],
)
def test_a_fault_in_a_later_scene(faulty, key, cure):
    message = refusal(script(scene("text", say="Hello."), faulty))
    assert message.startswith("s.toml, scene 2: ")
    assert f"'{key}'" in message
    assert cure in message
    assert not re.search(r"\s--\w|-n\b", message)


def test_a_cure_is_written_as_a_script_would_write_it():
    cure = re.search(r'until = "(step:\d+)"', refusal(script(scene("tree", queens=6))))
    name = script(scene("tree", queens=6, until=cure[1]))
    assert qr.lecture("a.pdf", script=name, dry_run=True).files[0].frames == 1


@pytest.mark.parametrize("show", SCENES)
def test_a_wrong_value_for_any_key(show):
    Image.new("RGB", (4, 3)).save("a.png")
    kind = SCENES[show]
    for name in sorted(
        {
            *taken_by("scenes", show),
            *kind.keys,
            *["at"] * kind.runs,
            "chapter",
            "say",
            "ask",
            "audio",
        }
    ):
        key = SPELT.get(name, name)
        needed = {each: NEEDED[each] for each in set(kind.keys) & NEEDED.keys() - {key}}
        for value in WRONG:
            message = refusal(script(scene(show, **needed) + f"{key} = {value}\n"))
            assert message.startswith(f"s.toml, scene 1: key '{key}': "), value


@pytest.mark.parametrize("key", ["title", "queens", "method", "size", "fps", "theme", "until"])
def test_a_wrong_value_at_the_top_level(key):
    for value in WRONG:
        Path("s.toml").write_text(f"{key} = {value}\n{scene('text')}")
        assert refusal("s.toml").startswith(f"s.toml: key '{key}': "), value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no scenes"),
        (b'[scene]\nshow = "text"', "double brackets"),
        (b"[[scene]]\nsay = Hi", "line 2"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"version = 2", "Upgrade queens-render"),
        (b'version = "one"', "Write version = 1"),
        (b"quens = 4", "Did you mean 'queens'"),
        ("title = 'Ž'".encode("cp1250"), "Save it as UTF-8"),
        (b"#" * 400_001, "limit of 400,000 characters"),
        (scene("search", queens=14).encode() * 101, "limit of 100"),
        (scene("search", queens=14, say="a " * 10_001).encode(), "limit of 10,000"),
        (scene("text", say="?! " * 10_001).encode(), "limit of 10,000"),
        (scene("text", say="a" + "后" * 10_000).encode(), "limit of 10,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_script_or_is_past_a_limit(content, message):
    Path("s.toml").write_bytes(content)
    assert message in refusal("s.toml")
