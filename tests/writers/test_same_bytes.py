"""Every kind of PDF and every file of a quiz, from two processes."""

import os
import subprocess
import sys
import time
from pathlib import Path

SCRIPT = """
import shlex, sys
from contextlib import suppress
from queens_render.cli import main

for line in sys.argv[1:]:
    sys.argv[1:] = shlex.split(line)
    with suppress(SystemExit):
        main()
"""
LINES = [
    "exercises quiz.pdf quiz.zip quiz.xml quiz.json -n 6 --versions 2 --title '♛ 皇后'",
    "lecture lecture.pdf --script ../lecture.toml --size 320x180",
    "render render.pdf -n 4 --until step:2 --size 320x180",
    "race race.pdf -n 4 --until step:2 --size 640x360",
    "snapshots ../solutions --sheet sheet.pdf -n 4",
    "still still.pdf -n 4",
    "position a4 position.pdf -n 4",
    *(
        f"figure {kind} {kind}.pdf -n 4 --size 640x640"
        for kind in ("tree", "diagonals", "symmetry", "poster")
    ),
]


def written(seed):
    Path(seed).mkdir()
    command = [sys.executable, "-c", SCRIPT, *LINES]
    subprocess.run(command, cwd=seed, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    return {path.name: path.read_bytes() for path in Path(seed).iterdir()}


def test_the_same_command_gives_the_same_bytes_a_second_later():
    Path("lecture.toml").write_text('[[scene]]\nshow = "position"\nposition = "a4"\nsay = "Hi."\n')
    first = written("1")
    time.sleep(1)  # a PDF's dates count seconds
    second = written("2")
    assert len(first) == len(LINES) + 4  # the quiz is five files
    assert [name for name in first if first[name] != second[name]] == []
