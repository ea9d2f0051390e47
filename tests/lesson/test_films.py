"""A lecture's files, decoded."""

import re
from pathlib import Path

import numpy as np
import pytest
from pptx import Presentation

import queens_render as qr
from queens_render.errors import InputError
from tests import oracle
from tests.decoding import BoardReader, describe_video, video_frames
from tests.lesson import lectures
from tests.lesson.lectures import (
    chapters,
    cues,
    ffmpeg,
    notes,
    record,
    scene,
    script,
    spoken,
    texts,
)

AWKWARD = [r"Use <b>x</b> &amp; {\an8} a\Nb --> {y}.", "Žluť 皇后 a < b and c > d, 1 <2 x> 3"]
CHAPTERS = ["A=b;#c [CHAPTER] <i>\\", "-map 0 %d {x}"]


def doubled(text):
    return re.sub(r"[{}]", r"\g<0>\g<0>", text)


@pytest.mark.parametrize("film", ["a.mp4", "a.webm"])
def test_a_silent_film_has_chapters_and_subtitles_and_no_sound(cli, film):
    name = script(
        scene("text", say="Hello.", duration=4),
        scene("text", chapter="Of {n}", duration=50),
        scene("text", say="Go on.", duration=11),
        scene("text", chapter="Last", say="Goodbye.", duration=5),
        title="Queens",
        size="160x160",
        fps=1,
    )
    printed = cli(f"lecture {film} a.vtt a.srt --script {name}").stdout.splitlines()
    assert printed[1:4] == ["0:00 Queens", "0:04 Of 4", "1:05 Last"]
    assert chapters(film) == [(0, 4, "Queens"), (4, 65, "Of 4"), (65, 70, "Last")]
    assert "Audio:" not in (about := describe_video(film))
    assert "(eng): Subtitle:" in about
    ffmpeg(f"-i {film} track.srt")
    assert cues("track.srt") == cues("a.vtt") == cues("a.srt")
    assert [cue.begin for cue in cues("a.vtt")] == [0, 54, 65]


def test_the_users_text_stays_text():
    scenes = [
        scene("text", chapter=doubled(chapter), say=doubled(say))
        for chapter, say in zip(CHAPTERS, AWKWARD, strict=True)
    ]
    name = script(*scenes, title=doubled(CHAPTERS[0]), size="320x180", fps=2)
    with pytest.warns(qr.QueensWarning, match="YouTube"):
        qr.lecture("a.mp4", "a.webm", "a.vtt", "a.srt", "a.pptx", script=name)
    assert texts(cues("a.vtt")) == notes("a.pptx") == AWKWARD
    assert not re.search("<|(?<!--)>", Path("a.vtt").read_text("utf-8"))
    assert [text.replace("\u2060", "") for text in texts(cues("a.srt"))] == AWKWARD
    assert Presentation("a.pptx").core_properties.title == CHAPTERS[0]
    for film in ("a.mp4", "a.webm"):
        assert texts(chapters(film)) == CHAPTERS
        assert re.search(r"title\s+: (.*)", describe_video(film))[1] == CHAPTERS[0]
    ffmpeg("-i a.webm -c:s copy track.vtt")
    assert texts(cues("track.vtt")) == AWKWARD
    track = ffmpeg("-i a.mp4 -map 0:s -c copy -f data -").stdout.replace("\u2060".encode(), b"")
    assert [text for text in AWKWARD if text.encode() in track] == AWKWARD


@pytest.mark.parametrize("pace", [{"duration": 16}, {"speed": 40, "hold": 0}], ids=str)
def test_the_search_waits_at_each_moment_for_as_long_as_its_subtitle(pace):
    steps = [3, 9, 30, 54]
    moments = {f"step:{step}": {"say": f"Step {step}."} for step in steps}
    name = script(
        scene("search", moments, panels="none", until="step:120", **pace), queens=6, size="320x240"
    )
    qr.lecture("a.mp4", "a.vtt", script=name)
    frames, truth = list(video_frames("a.mp4")), oracle.steps(6)
    board = BoardReader(frames[0], 6)
    for step, cue in zip(steps, spoken("a.vtt"), strict=True):
        held = frames[round(5 * cue.begin) + 1 : round(5 * cue.end)]  # the queen arrives first
        assert len(held) > 5
        assert all(board.queens(frame) == truth[step - 1].colours for frame in held)


def test_the_words_on_screen_change_with_the_subtitles():
    name = script(scene("text", say="One. Here is the second. Three!"), size="320x180", fps="29.97")
    qr.lecture("a.mp4", "a.vtt", script=name)
    frames = np.array([frame[..., 1] for frame in video_frames("a.mp4")], np.int16)
    changes = np.flatnonzero((np.abs(np.diff(frames, axis=0)) > 80).any(axis=(1, 2))) + 1
    ends = [cue.end * 30_000 / 1001 for cue in cues("a.vtt")]
    assert [*changes, len(frames)] == pytest.approx(ends, abs=0.1)


@pytest.mark.parametrize(("film", "fps"), [("a.mp4", "29.97"), ("a.webm", 5)])
def test_recordings_are_levelled_and_in_time_from_first_to_last(film, fps):
    name = script(
        scene("text", say="First.", audio=record("quiet.wav", 1.5, -20, 8_000)),
        scene("text", say="Second.", audio=record("loud.MP3", 2, 17, channels=2), duration=20),
        scene("text", ask="Third?", audio=record("a.m4a", 1)),
        size="160x160",
        fps=fps,
    )
    qr.lecture(film, "a.vtt", script=name)
    assert "48000 Hz" in describe_video(film)
    sound, subtitles = lectures.samples(film), cues("a.vtt")
    for (begin, end), cue, length in zip(
        lectures.heard(sound), subtitles, (1.5, 2, 1), strict=True
    ):
        assert (begin, end) == pytest.approx((cue.begin, cue.begin + length), abs=0.05)
        assert end <= cue.end
    assert lectures.loudness(film) == pytest.approx(-16, abs=1)
    assert np.abs(sound).max() < 0.95


def test_a_peak_is_limited_and_a_search_waits_for_a_moments_recording():
    ffmpeg("-f lavfi -i aevalsrc=sin(2000*t)*(0.01+0.9*lt(abs(t-1)\\,0.002)):d=3 peak.wav")
    moments = {"step:2": {"say": "Here.", "audio": "peak.wav"}}
    qr.lecture("a.mp4", "a.vtt", script=script(scene("search", moments, until="step:3", panels=[])))
    sound, (cue,) = lectures.samples("a.mp4"), spoken("a.vtt")
    assert lectures.heard(sound) == [pytest.approx((cue.begin, cue.begin + 3), abs=0.05)]
    assert 0 < cue.begin < cue.end - 3
    assert 0.5 < np.abs(sound).max() < 0.95


@pytest.mark.parametrize("content", ["", "no sound", "ffconcat version 1.0\nfile real.wav\n"])
def test_a_recording_that_is_none(content):
    record("real.wav", 0.1)
    Path("me.wav").write_text(content)
    with pytest.raises(InputError, match=r"scene 1: key 'audio': Cannot read .* Save it again"):
        qr.lecture("a.mp4", script=script(scene("text", audio="me.wav")))
