"""Real pipes, code pages and terminals."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import students

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "queens_render"]


def run(arguments, command=COMMAND, env=(), **more):
    env = os.environ | {"PYTHONPATH": str(ROOT)} | dict(env)
    return subprocess.run([*command, *arguments.split()], capture_output=True, env=env, **more)


def test_a_solver_is_piped_in_and_all_is_utf_8_whatever_the_code_page():
    text = "Řešení 解\r\n" + "".join(students.printed(students.recursive(4)))
    env = {"PYTHONIOENCODING": "cp1252"}
    done = run("solve --trace - --format matrix --lang cs", input=text.encode(), env=env)
    assert done.stdout.decode().count("Řešení") == 2
    assert "Standard input: skipped 1 line" in done.stderr.decode()
    assert "Řešení 解" in done.stderr.decode()


def test_an_empty_pipe_is_named():
    done = run("stats --trace -", input=b"")
    assert done.returncode == 2
    assert b"Standard input is empty" in done.stderr


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_the_java_example_gives_our_own_film_with_its_code(cli):
    style = "--panels caption,code --size 640x360 --until step:5 --speed 2"
    java = ["java", "-XX:TieredStopAtLevel=1", ROOT / "docs/examples/Queens.java", "4"]
    with subprocess.Popen(java, stdout=subprocess.PIPE) as solver:
        done = run(f"render theirs.gif --trace - {style}", stdin=solver.stdout)
    assert (done.returncode, done.stderr) == (0, b"")
    cli(f"render ours.gif -n 4 {style}")
    assert Path("theirs.gif").read_bytes() == Path("ours.gif").read_bytes()


INTERRUPTED = """
import runpy, signal, sys

class Finder:
    def find_spec(self, name, *_):
        if name == {!r}:
            signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
runpy.run_module("queens_render", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["queens_render.cli.interrupts", "typer", "PIL"])
def test_ctrl_c_while_loading_prints_no_traceback(module):
    done = run("still -n 4", [sys.executable, "-c", INTERRUPTED.format(module)])
    assert done.returncode == 130
    assert done.stderr.startswith(b"Interrupted.")


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("t.toml", '["\\u001b[2J\\u009b"]\na = 1', "still --theme t.toml"),
        ("t.toml", '"\\u001b[2J\\u009b" = 1', "still --theme t.toml"),
        ("t.jsonl", '{"event": \x1b[2J\x9b', "stats --trace t.jsonl"),
        ("t.txt", "", "stats --trace \x1b[2J\x9b.jsonl"),
    ],
)
def test_control_characters_are_spelt_out(cli, name, text, line):
    Path(name).write_text(text, encoding="utf-8")
    assert "\\x1b[2" in (said := cli(line, code=2).stderr)
    assert not {"\x1b", "\x9b"} & set(said)
