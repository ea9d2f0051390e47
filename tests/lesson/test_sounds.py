"""No sound goes missing: the speech cache, a voice's language, and recordings."""

import json
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from queens_render.lesson import voice, voice as speech_cache
from queens_render.lesson.markup import marked
from queens_render.lesson.recordings import Recordings
from queens_render.words import Words
from tests.lesson.lectures import ffmpeg, record, scene, script


@pytest.fixture
def asked(monkeypatch):
    """The texts that reach a stand-in for Piper, which answers each with a tone."""
    texts = []
    tone = Path(record("tone.wav", 0.5))
    Path("v.onnx").touch()
    Path("v.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
    monkeypatch.setattr(speech_cache, "user_cache_path", lambda *_, **__: Path("cache"))
    monkeypatch.setattr(voice, "model_of", lambda path, _: path)
    monkeypatch.setattr(
        voice.Voice, "_synthesised", lambda _, text: texts.append(text) or (tone, 0.5, [])
    )
    return texts


def speaker(lang="en"):
    speak = voice.speaker(Path("v.onnx"), [lang], {"Ada": "Ayda"}, Path())
    return lambda sentence: speak(sentence, Words(8, lang)).sound


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:9000], lambda data: data[:900] + bytes(99) + data[999:]],
    ids=["empty", "cut off", "overwritten"],
)
def test_a_bad_entry_is_spoken_again_and_mended(asked, damage):
    whole = speaker()("Ada").path.read_bytes()
    (entry,) = Path("cache/speech").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [speaker()("Ada").path.read_bytes() for _ in range(2)] == [whole, whole]
    assert asked == ["Ayda", "Ayda"]


def test_a_cache_that_cannot_be_written_is_one_warning(asked):
    Path("cache").touch()
    with pytest.warns(qr.QueensWarning, match="Cannot write the speech cache") as caught:
        sounds = list(map(speaker(), ["One.", "Two."]))
    assert [sound.seconds for sound in sounds] == pytest.approx([0.5, 0.5], abs=0.02)
    assert len(caught) == 1


def test_a_voice_of_another_language_is_a_warning(asked):
    with pytest.warns(qr.QueensWarning, match="speaks 'en', but a scene is in 'cs'"):
        speaker("cs")
    Path("v.onnx.json").write_text(json.dumps({"espeak": {"voice": "cmn"}}))
    speaker("zh")


@pytest.mark.parametrize("source", ["0:d=1", "0|0:d=1", "0:d=0", "0.00005*random(0):d=1"])
def test_a_silent_recording_is_refused(source):
    ffmpeg(f"-f lavfi -i aevalsrc={source} me.wav")
    with pytest.raises(qr.QueensError, match=r"scene 1: key 'audio': .*me\.wav is silent"):
        qr.lecture("a.mp4", script=script(scene("text", audio="me.wav")))


@pytest.mark.parametrize(("left", "right"), [(1, -1), (1, -0.98), (0, 1), (1, 0), (1, 1)])
def test_a_stereo_recording_is_heard_whatever_its_phase(left, right):
    ffmpeg(f"-f lavfi -i aevalsrc={left}*sin(6000*t)/99|{right}*sin(6000*t)/99:d=1 me.wav")
    heard = Recordings(Path())(Path("me.wav"), marked("", str))
    samples = np.fromfile(heard.sound.path, np.int16) / 2**15
    assert samples.std() == pytest.approx(0.165, abs=0.01)
