"""Video that plays in the hall."""

import re
import subprocess
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import THEMES
from tests.decoding import BoardReader, describe_video, video_frames
from tests.lesson import lectures
from tests.lesson.lectures import record, scene, script

SMALL = {"size": "160x160", "panels": "none"}


def test_the_sound_has_its_language():
    name = script(scene("text", audio=record("a.wav", 0.5)), lang="cs", size="160x160", fps=1)
    qr.lecture("a.mp4", "a.webm", script=name)
    for film in ("a.mp4", "a.webm"):
        assert re.search(r"\((ces|cze)\): Audio", describe_video(film))


@pytest.mark.parametrize(("fps", "nominal"), [("23.976", 24), (29.97, 30), ("59.94", 60)])
def test_an_editors_rate_is_the_exact_one(fps, nominal):
    small = {"size": "160x160", "panels": "none"}
    file = qr.render(qr.search(1), "a.mp4", fps=fps, duration=1, **small).files[0]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", "a.mp4", "-vf", "showinfo", "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, encoding="utf-8").stderr
    assert Fraction(re.search(r"frame_rate: (\d+/\d+)", log)[1]) == Fraction(1000 * nominal, 1001)
    assert (len(re.findall("pts_time", log)), file.seconds) == (nominal, pytest.approx(1.001))


def test_an_mp4_is_what_players_want():
    qr.render(qr.search(1), "a.mp4", duration=0.2)
    description, data = describe_video("a.mp4"), Path("a.mp4").read_bytes()
    assert "h264 (Main)" in description
    assert "1920x1080" in description
    assert "30 fps" in description
    assert data.index(b"moov") < data.index(b"mdat")
    _version, _by_depth, _compatibility, level = data[data.index(b"avcC") + 4 :][:4]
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


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_squares_stay_flat_after_queens_have_left_them(theme):
    style = {"size": "400x400", "panels": "none", "theme": theme}
    qr.render(qr.search(5), "a.mp4", until="step:40", speed=10, fps=10, hold=0.2, **style)
    frames = list(video_frames("a.mp4"))
    board = BoardReader(frames[0], 5, THEMES[theme])
    spreads = [
        np.ptp(board.patch(frame, *square, margin=0.1), axis=(0, 1)).max()
        for frame in frames[::3]
        for square in board.squares()
    ]
    empty = [spread for spread in spreads if spread < 16]  # any mark has more contrast
    assert len(empty) > len(spreads) / 2
    assert max(empty) <= 1


@pytest.mark.parametrize("path", ["a.mp4", "a.webm"])
def test_subtitles_are_there_but_not_flagged_default(path):
    sound = lectures.record("a.wav", 0.4)
    card = lectures.scene("position", position="b4", say="One queen.", audio=sound)
    qr.lecture(path, script=lectures.script(card, size="480x360", fps=2))
    streams = dict(re.findall(r"Stream #.*: (Video|Audio|Subtitle): (.*)", describe_video(path)))
    assert "(default)" not in streams["Subtitle"]
    if path == "a.mp4":
        assert "(default)" in streams["Video"]
        assert "(default)" in streams["Audio"]
    assert b"One queen." in lectures.ffmpeg(f"-i {path} -map 0:s -f srt -").stdout
