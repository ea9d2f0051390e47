"""No output replaces a file that the same command reads."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.cli.processes import COMMAND
from tests.lesson.lectures import scene, script


def test_a_trace_is_not_cut_short_in_place(cli):
    cli("trace -n 5")
    path = Path("output/trace-5.jsonl")
    whole = path.read_bytes()
    assert "would replace" in cli(f"trace --trace {path} --until solution:1", code=2).stderr
    assert path.read_bytes() == whole
    cli(f"trace --trace {path}")
    assert path.read_bytes() == whole


def test_nor_is_one_that_comes_by_standard_input(cli):
    cli("trace t.jsonl -n 4")
    whole = Path("t.jsonl").read_bytes()
    with Path("t.jsonl").open() as pipe:
        line = ["trace", "t.jsonl", "--trace", "-", "--until", "step:2"]
        assert subprocess.run([*COMMAND, *line], stdin=pipe, capture_output=True).returncode == 2
    assert Path("t.jsonl").read_bytes() == whole


@pytest.mark.parametrize("is_symbolic", [True, False])
@pytest.mark.parametrize(
    ("source", "output", "line"),
    [
        ("t.jsonl", "a.csv", "render a.csv --trace t.jsonl"),
        ("t.jsonl", "a.gif", "race a.gif --trace t.jsonl"),
        ("t.jsonl", "a.png", "stats --trace t.jsonl --chart a.png"),
        ("t.jsonl", "d/solution-01.png", "snapshots d --trace t.jsonl"),
        ("theme.toml", "a.png", "still a.png --theme theme.toml"),
        ("s.toml", "a.vtt", "lecture a.vtt --script s.toml"),
        ("t.jsonl", "a.vtt", "lecture a.vtt --script s.toml"),
        ("me.wav", "a.mp4", "lecture a.mp4 --script s.toml"),
        ("theme.toml", "a.pdf", "lecture a.pdf --script s.toml"),
    ],
)
def test_an_output_that_is_an_input_by_another_name(
    cli, symlink, is_symbolic, source, output, line
):
    cli("trace t.jsonl -n 4")
    Path("theme.toml").write_text('base = "dark"')
    Path("me.wav").write_text("not read so far")
    script(scene("search", {"end": {"audio": "me.wav"}}, trace="t.jsonl", theme="theme.toml"))
    before = Path(source).read_bytes()
    Path("d").mkdir()
    link = symlink if is_symbolic else os.link
    link(Path(source).absolute(), output)
    assert "would replace" in cli(line, code=2).stderr
    assert Path(source).read_bytes() == before
