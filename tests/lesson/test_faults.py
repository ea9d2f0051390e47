"""A lecture with sound, broken on purpose. It leaves the old film, and no temporary sound."""

import os
import signal
import sys
from pathlib import Path

import imageio_ffmpeg
import pytest

from tests.cli.forked import Forked
from tests.cli.processes import check_failed, posix_only, with_old, writing
from tests.lesson.lectures import record, scene, script

pytestmark = posix_only


def prepared(target, duration):
    """A command whose temporary folder is inside this one, where leftovers show."""
    name = script(scene("text", audio=record("me.wav", 1), duration=duration), size="320x180")
    Path("tmp").mkdir()
    return (
        f"lecture {target} --script {name}",
        {"TMPDIR": os.path.realpath("tmp")},
        with_old(target),
    )


@pytest.mark.parametrize(("target", "name"), [("a.mp4", "SIGINT"), ("a.webm", "SIGTERM")])
def test_an_interruption(target, name):
    line, env, before = prepared(target, 600)
    command, number = writing(line, target, env), signal.Signals[name]
    assert list(Path("tmp").glob("*/*.pcm"))
    os.kill(command.process.pid, number)
    check_failed(command, 128 + number, "Interrupted", before)


@pytest.mark.parametrize("room", [4_000, 200_000], ids=["for the recording", "for the track"])
def test_a_full_disk(room):
    line, env, before = prepared("a.mp4", 5)
    check_failed(Forked(line, env, largest_file=room), 1, "Error: Cannot write", before)


def test_an_ffmpeg_that_fails_on_the_film(tmp_path_factory):
    fake = tmp_path_factory.mktemp("bin") / "ffmpeg"
    fake.write_text(
        f"#!{sys.executable}\nimport os, sys\n"
        "if 'rawvideo' in sys.argv: sys.exit('Unknown encoder')\n"
        f"os.execv({imageio_ffmpeg.get_ffmpeg_exe()!r}, sys.argv)\n"
    )
    fake.chmod(0o755)
    line, env, before = prepared("a.mp4", 5)
    command = Forked(line, env | {"IMAGEIO_FFMPEG_EXE": str(fake)})
    check_failed(command, 1, "Unknown encoder", before)
