"""Commands in processes of their own: starting one, and checking how it failed."""

import os
import sys
import time
from pathlib import Path

import pytest

from tests.cli.forked import IS_WINDOWS, Forked

COMMAND = [sys.executable, "-m", "queens_render"]

limits_file_size = pytest.mark.skipif(IS_WINDOWS, reason="Windows cannot limit a file's size")


def fake_ffmpeg(folder, code):
    """The environment in which some Python code runs in place of ffmpeg."""
    script = program = folder / "ffmpeg.py"
    script.write_text(f"#!{sys.executable}\nimport os, subprocess, sys\n{code}\n", "utf-8")
    script.chmod(0o755)
    if IS_WINDOWS:
        program = folder / "ffmpeg.bat"
        program.write_text(f'@"{sys.executable}" "{script}" %*\n')
    return {"IMAGEIO_FFMPEG_EXE": str(program)}


def contents():
    return {path.as_posix(): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def with_old(target):
    Path(target).parent.mkdir(exist_ok=True)
    Path(target).write_text("old")
    return contents()


def check_failed(command, code, message, before):
    status, stderr = command.wait()
    assert (status, stderr.count("\n")) == (code, 1), stderr
    assert message in stderr
    assert len(stderr) < 700
    assert contents() == before
    if not IS_WINDOWS:
        with pytest.raises(ProcessLookupError):
            os.killpg(command.process.pid, 0)  # no child outlives it


def is_being_written(command, target):
    """Whether a writer has sent its first bytes, or taken its first frames, or has its draft."""
    if target.startswith("d/"):
        return any(Path("d").glob(".queens-*/*"))
    if target in ("a.pdf", "a.pptx", "a.mp4", "a.webm"):  # they gather where they cannot be seen
        return command.has_drawn.is_set()
    streams = target.endswith((".gif", ".csv", ".jsonl", ".gz"))
    return any(draft.stat().st_size or not streams for draft in Path().glob(".queens-*"))


def writing(line, target, env=()):
    """Starts a command, and returns it once it is in the middle of writing its target."""
    command = Forked(line, env, unending=True)
    while not is_being_written(command, target):
        assert command.process.is_alive()
        time.sleep(0.005)
    return command
