"""Commands in processes of their own: starting one, and checking how it failed."""

import os
import sys
import time
from pathlib import Path

import pytest

from tests.cli.forked import Forked

COMMAND = [sys.executable, "-m", "queens_render"]


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or scripts")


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
