"""A lecture with sound, broken on purpose. It leaves the old film, and no temporary sound."""

import os
import signal
from pathlib import Path

import imageio_ffmpeg
import pytest

from tests.cli.forked import IS_WINDOWS, Forked
from tests.cli.processes import check_failed, fake_ffmpeg, limits_file_size, with_old, writing
from tests.lesson.lectures import record, scene, script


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
    command.send_signal(number)
    check_failed(command, 128 + number, "Interrupted", before)


@limits_file_size
@pytest.mark.parametrize("room", [4_000, 200_000], ids=["for the recording", "for the track"])
def test_a_full_disk(room):
    line, env, before = prepared("a.mp4", 5)
    check_failed(Forked(line, env, largest_file=room), 1, "Error: Cannot write", before)


@pytest.mark.skipif(IS_WINDOWS, reason="a batch file cannot pass on the | in a sound filter")
def test_an_ffmpeg_that_fails_on_the_film(tmp_path_factory):
    fake = fake_ffmpeg(
        tmp_path_factory.mktemp("bin"),
        "if 'rawvideo' in sys.argv: sys.exit('Unknown encoder')\n"
        f"sys.exit(subprocess.call([{imageio_ffmpeg.get_ffmpeg_exe()!r}, *sys.argv[1:]]))",
    )
    line, env, before = prepared("a.mp4", 5)
    command = Forked(line, env | fake)
    check_failed(command, 1, "Unknown encoder", before)
