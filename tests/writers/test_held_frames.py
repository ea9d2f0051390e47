"""An MP4 encodes each picture once, and every frame is still the picture for its time."""

import random
import re
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from queens_render.errors import WriteError
from queens_render.film.effects import with_transition
from queens_render.film.movie import Movie
from queens_render.writers import h264
from queens_render.writers.video import write_mp4
from tests.building import scene_for, video
from tests.lesson.lectures import ffmpeg

NEAR = 40  # levels of brightness; a queen in the wrong place is over 100 off


def movie_of(rate, size, seconds=4):
    """Two searches with a transition, and a last picture that is held past two key frames."""
    profile = video(rate)
    first = scene_for(qr.search(4), profile, duration=seconds, size=size)[1]
    last = scene_for(qr.search(1), profile, speed=2, hold=11, size=size)[1]
    return Movie([first, with_transition(last, first, profile)], profile)


def drawn(movie):
    """The brightness of the picture at each tick, by BT.709."""
    frames = []
    for page in movie.pages():
        brightness = np.asarray(page.image) @ [0.2126, 0.7152, 0.0722]
        frames += [16 + brightness * 219 / 255] * page.frame.ticks
    return frames


def decoded(size, before="", after=""):
    width, height = size
    data = ffmpeg(f"{before} -i a.mp4 {after} -fps_mode passthrough -f rawvideo -").stdout
    return np.frombuffer(data, np.uint8).reshape(-1, height * 3 // 2, width)[:, :height]


def errors(frames, pictures):
    """The worst error of each frame, unless it exactly repeats the last and should."""
    for index, (frame, picture) in enumerate(zip(frames, pictures, strict=True)):
        is_held = index and picture is pictures[index - 1] and (frame == frames[index - 1]).all()
        yield 0 if is_held else np.abs(frame - picture).max()


@pytest.mark.parametrize(
    ("rate", "size"),
    [(1, "322x242"), (7, "640x360"), ("30000/1001", "250x330"), (30, "320x240"), (120, "200x260")],
)
def test_every_frame_is_the_picture_for_its_time(rate, size):
    rate = Fraction(rate)
    movie = movie_of(rate, size)
    write_mp4(Path("a.mp4"), movie)
    pictures = drawn(movie)
    assert max(errors(decoded(movie.size), pictures)) < NEAR
    chance = random.Random(str(rate))
    for tick in [chance.randrange(1, int(4 * rate)), *chance.sample(range(len(pictures) - 3), 2)]:
        sought = decoded(movie.size, f"-ss {max(float((tick - 0.25) / rate), 0)}", "-frames:v 3")
        assert max(errors(sought, pictures[tick : tick + 3])) < NEAR

    log = ffmpeg("-v info -i a.mp4 -vf showinfo -f null -").stderr.decode()
    tick = Fraction(re.search(r"time_base: (\d+/\d+)", log)[1])
    frames = re.findall(r" pts: *(\d+) .* iskey:(\d)", log)
    times = [int(time) * tick for time, _ in frames]
    assert times == [index / rate for index in range(len(pictures))]
    keys = [time for time, (_, is_key) in zip(times, frames, strict=True) if is_key == "1"]
    assert all(b - a <= 10 for a, b in pairwise([0, *keys, len(pictures) / rate]))


@pytest.mark.parametrize(
    ("setting", "lack"),
    [
        ("8x8dct=1", "the Main profile"),
        ("no-deblock=0", "frames without deblocking"),
        ("bframes=1", "pictures in the order"),
        ("slices=2", "one slice a frame"),
        ("keyint=5", "key frames where they are asked for"),
        ("cabac=0:weightp=1", "CABAC"),
        ("weightp=1", "references without weights"),
    ],
)
def test_any_other_stream_is_an_error_and_no_file(monkeypatch, setting, lack):
    monkeypatch.setattr(h264, "PLAIN", f"{h264.PLAIN}:{setting}")
    with pytest.raises(WriteError, match=f"{lack}.*Reinstall imageio-ffmpeg"):
        qr.render(qr.search(4), "a.mp4", duration=3, size="320x240")
    assert not list(Path().iterdir())


def test_a_repeat_that_became_a_reference_frame_would_be_seen(monkeypatch):
    monkeypatch.setattr(h264, "_unreferenced", lambda skip: skip)
    movie = movie_of(Fraction(30), "320x240")
    write_mp4(Path("a.mp4"), movie)
    frames = decoded(movie.size)
    assert max(errors(frames, drawn(movie)[: len(frames)])) > NEAR


def test_only_a_change_of_scene_is_encoded_coarsely():
    movie = movie_of(Fraction(30), "320x240", seconds=2)
    write_mp4(Path("a.mp4"), movie)
    log = ffmpeg("-v info -i a.mp4 -c copy -bsf:v trace_headers -f null -").stderr.decode()
    base = 26 + int(re.search(r"pic_init_qp_minus26 .* = (-?\d+)", log)[1])
    quantisers = [base + int(each) for each in re.findall(r"slice_qp_delta .* = (-?\d+)", log)]
    moving = [shot.arrival < 1 for shot in movie.scenes[1].shots_with_motion()].count(True)
    assert moving >= 8
    assert set(quantisers) == {6, 16, 26}  # the finest is for key frames
    coarse = [index for index, each in enumerate(quantisers) if each == 26]
    assert coarse == [*range(61, 60 + moving)]  # the first starts a chapter, so is a key frame
