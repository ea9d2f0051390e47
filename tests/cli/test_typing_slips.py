"""Repeated options, inputs without their option, and the help."""

import json
import re
from pathlib import Path

import pytest

from queens_render.cli.commands import app


@pytest.mark.parametrize(
    "line",
    [
        "stats --trace a --trace b",
        "render --trace - --trace b",
        "lecture --script a --script b",
        "still --theme a.toml --theme dark",
        "still --font a.ttf --font b.ttf",
        "lecture --voice a.onnx --voice b.onnx",
    ],
)
def test_a_second_input_file_is_refused(cli, line):
    _, flag, first, _, second = line.split()
    assert f"{flag} is given more than once ('{first}', '{second}')" in cli(line, code=2).stderr


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("-n 4 -n 5", "Warning: -n is given more than once, so '5' replaces '4'.\n"),
        ("-n x --queens 5", "Warning: -n is given more than once, so '5' replaces 'x'.\n"),
        ("-n 5 -n 5", ""),
    ],
)
def test_any_other_option_takes_its_last_value(cli, options, warning):
    result = cli(f"stats --format json {options}")
    assert json.loads(result.stdout)["solutions"] == 10
    assert result.stderr == warning


def test_a_theme_by_name_is_no_input_file(cli):
    assert "'dark' replaces 'print'" in cli("still -n 1 --theme print --theme dark").stderr


def test_repeated_givens_are_told_of_commas(cli):
    assert "join them with commas" in cli("solve -n 4 --given a1 --given b4").stderr


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("lecture t.toml", "--script t.toml"),
        ("lecture a.mp4 v.onnx", "--voice v.onnx"),
        ("render t.toml", "--theme t.toml"),
        ("render a.gif T.JSONL.GZ", "--trace T.JSONL.GZ"),
        ("still a.png f.ttf", "--font f.ttf"),
        *(
            (f"{command} t.jsonl", "--trace t.jsonl")
            for command in ("race", "still", "snapshots", "figure tree", "stats", "solve")
        ),
    ],
)
def test_an_input_without_its_option(cli, line, cure):
    Path("t.jsonl").touch()
    assert f"To read it, write {cure}." in cli(line, code=2).stderr


def test_a_folder_may_have_any_name(cli):
    cli("snapshots d.toml -n 1 --size 320x320")
    assert Path("d.toml/solution-01.png").is_file()


def test_a_stray_word_is_refused(cli):
    assert "extra argument 'five'" in cli("stats five", code=2).stderr


@pytest.mark.parametrize("command", ["", *(each.name for each in app.registered_commands)])
def test_the_help_shows_no_python_types(cli, command):
    assert re.findall(r"<\w\S*>", cli(f"{command} --help").stdout) == []
