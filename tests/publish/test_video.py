"""Video that plays in the hall."""

import re
import subprocess
from itertools import pairwise
from pathlib import Path

import imageio_ffmpeg
import pytest

import queens_render as qr
from tests.decoding import describe_video

SMALL = {"size": "160x160", "panels": "none"}


def test_an_mp4_is_what_players_want():
    qr.render(qr.search(1), "a.mp4", duration=0.2)
    description, data = describe_video("a.mp4"), Path("a.mp4").read_bytes()
    assert "h264 (Main)" in description
    assert "1920x1080" in description
    assert "30 fps" in description
    assert data.index(b"moov") < data.index(b"mdat")
    _version, _profile, _compatibility, level = data[data.index(b"avcC") + 4 :][:4]
    assert level == 40


@pytest.mark.parametrize("path", ["a.mp4", "a.webm"])
def test_the_transfer_is_tagged_srgb(path):
    qr.render(qr.search(1), path, duration=0.2, **SMALL)
    assert "yuv420p(tv, bt709/bt709/iec61966-2-1" in describe_video(path)


@pytest.mark.parametrize(
    ("path", "fps"), [("a.mp4", 1), ("a.mp4", 7), ("a.mp4", 60), ("a.webm", 5)]
)
def test_a_key_frame_comes_at_least_every_ten_seconds(path, fps):
    qr.render(qr.search(1), path, duration=25, fps=fps, **SMALL)
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, "-vf", "select=key,showinfo"]
    log = subprocess.run([*command, "-f", "null", "-"], capture_output=True, text=True).stderr
    times = [float(time) for time in re.findall(r"pts_time:([\d.]+)", log)]
    assert times[0] == 0
    assert all(later - earlier <= 10.001 for earlier, later in pairwise([*times, 25]))


@pytest.mark.parametrize(
    ("size", "warns"),
    [("4k", False), ("4096x2304", False), ("4096x2306", True), ("2160x3840", True)],
)
def test_a_size_that_windows_cannot_decode_gets_a_warning(cli, size, warns):
    result = cli(f"render a.mp4 -n 1 --size {size} --panels none --dry-run")
    assert ("Windows" in result.stderr) == warns
