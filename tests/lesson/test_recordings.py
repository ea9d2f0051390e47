"""Captions and pointers follow a recording's pauses and pins. Bursts of tone stand for speech."""

import wave
from pathlib import Path

import numpy as np
import pytest
from pptx import Presentation

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.lesson.markup import parse_markup
from queens_render.lesson.recordings import Recordings
from tests.decoding import near, video_frames
from tests.lesson.lectures import cues, ffmpeg, heard, said, samples, scene, script, texts

THREE = "Here is a queen. She takes a row. Now we move her."
RATE = 8_000


def take(*bursts, noise=0.003, tail=0.0):
    times = np.arange(round((bursts[-1][1] + tail) * RATE)) / RATE
    gate = sum((begin <= times) & (times < end) for begin, end in bursts)
    sound = 0.3 * gate * np.sin(2_000 * times) + np.random.default_rng(0).normal(
        0, noise, len(gate)
    )
    with wave.open("me.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound * 2**15).astype("<i2").tobytes())
    return "me.wav"


def begins(say, audio):
    return [cue.begin for cue in said(scene("text", say=say, audio=audio), fps=10)]


@pytest.mark.parametrize(
    ("bursts", "noise", "expected"),
    [
        ([(0, 2), (4, 5.6), (6, 8)], 0, [0, 4, 6]),
        ([(1.5, 3.5), (4, 5.6), (7, 9)], 0.04, [1.5, 4, 7]),
        ([(0, 1), (2, 3), (3.4, 5.4), (6, 8)], 0.003, [0, 3.4, 6]),
        ([(0, 4), (6, 8)], 0.003, [0, 2, 6]),
        ([(0, 6)], 0.003, [0, 2, 4]),
    ],
    ids=["uneven", "lead-in and noise", "hesitation", "run together", "no pauses"],
)
def test_captions_follow_the_pauses(bursts, noise, expected):
    assert begins(THREE, take(*bursts, noise=noise, tail=2)) == pytest.approx(expected, abs=0.11)


def test_a_pin_wins_and_the_rest_is_matched_after_it():
    say = THREE.replace("She", "{@at 2.5}She")
    assert begins(say, take((0, 3), (3.5, 4.6), (6, 8))) == pytest.approx([0, 2.5, 6])


def test_pointers_come_at_a_comma_and_a_pin_and_outlast_a_pin():
    say = "Look at her, {@b2}she {@at 3.4}stands {@at 3.8}{@none}here."
    position = scene("position", position="b2", say=say, audio=take((1.2, 2), (3, 4.4)))
    qr.lecture("a.mp4", "a.vtt", script=script(position, size="400x300"))
    shown = [near(frame, LIGHT.pointer, 40).sum() > 20 for frame in video_frames("a.mp4")]
    assert np.flatnonzero(shown)[[0, -1]] / 5 == pytest.approx([3, 3.6], abs=0.01)
    assert texts(cues("a.vtt")) == ["Look at her, she stands here."]
    assert cues("a.vtt")[0].begin == pytest.approx(heard(samples("a.mp4"))[0][0], abs=0.1)


def test_a_lead_in_adds_no_page_to_a_deck():
    def pages(begin):
        position = scene("position", position="b2", say=THREE, audio=take((begin, 5)))
        deck = Presentation(qr.lecture("a.pptx", script=script(position)).path)
        return [slide.notes_slide.notes_text_frame.text for slide in deck.slides]

    assert pages(2) == pages(0)


@pytest.mark.parametrize("time", ["62.5", "62,5", "62.5s", " 62.5 S ", "1:02.5"])
def test_a_time_has_several_spellings(time):
    assert parse_markup(f"Go {{@at {time}}}on", str) == ("Go on", {}, {2: 62.5})


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"say": "A {@at 9}b."}, r"\{@at 9\} is past the end of .*me.wav, which lasts 1.00 s"),
        ({"say": "{@at 0.6}A {@at 0.2}b."}, "is not later. Count each"),
        ({"say": "{@at 0.2}{@at 0.6}A."}, "same word. Remove one"),
        ({"say": "A. {@at 0.5}"}, "no word after it"),
        ({"say": "{@at 1:75}A."}, "needs a time in the recording, not '1:75'"),
        ({"ask": "{@at 0.5}A?", "say": "B."}, "these words have none. Remove it"),
    ],
)
def test_a_bad_pin_is_refused(keys, message):
    with pytest.raises(qr.QueensError, match=f"scene 1: .*{message}"):
        said(scene("text", audio=take((0, 1)), **keys))


@pytest.mark.parametrize("source", ["0:d=1", "0|0:d=1", "0:d=0", "0.00005*random(0):d=1"])
def test_a_silent_recording_is_refused(source):
    ffmpeg(f"-f lavfi -i aevalsrc={source} me.wav")
    with pytest.raises(qr.QueensError, match=r"scene 1: key 'audio': .*me\.wav is silent"):
        qr.lecture("a.mp4", script=script(scene("text", audio="me.wav")))


@pytest.mark.parametrize(("left", "right"), [(1, -1), (1, -0.98), (0, 1), (1, 0), (1, 1)])
def test_a_stereo_recording_is_heard_whatever_its_phase(left, right):
    ffmpeg(f"-f lavfi -i aevalsrc={left}*sin(6000*t)/99|{right}*sin(6000*t)/99:d=1 me.wav")
    heard = Recordings(Path())(Path("me.wav"), parse_markup("", str))
    samples = np.fromfile(heard.sound.path, np.int16) / 2**15
    assert samples.std() == pytest.approx(0.165, abs=0.01)


@pytest.mark.parametrize("output", ["me.wav", "me.mp3", "me.m4a", "-movflags faststart me.m4a"])
def test_a_recording_that_is_cut_short_is_refused(output):
    ffmpeg(f"-f lavfi -i sine=d=2 {output}")
    path = Path(output.split()[-1])
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    with pytest.raises(qr.QueensError, match=f"key 'audio': .*{path}.* is cut short"):
        said(scene("text", audio=str(path)))


@pytest.mark.parametrize("size", [0, 0x7FFF_F000, 0xFFFF_FFFF])
def test_a_streamed_wav_does_not_know_its_length(size):
    path = Path(take((0, 1)))
    data = bytearray(path.read_bytes())
    data[4:8] = data[40:44] = size.to_bytes(4, "little")
    path.write_bytes(data)
    assert Recordings(Path())(path, parse_markup("", str)).sound.seconds == pytest.approx(1, 0.01)
