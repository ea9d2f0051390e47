"""The real engine and the real English voice. Only QUEENS_RENDER_NEEDS_VOICE=1 downloads it."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from queens_render.lesson.voice import find_model
from queens_render.words import LANGUAGES
from tests.decoding import describe_video, near, video_frames
from tests.lesson import lectures
from tests.lesson.lectures import cues, said, scene, script

IS_NEEDED = os.environ.get("QUEENS_RENDER_NEEDS_VOICE") == "1"


@pytest.fixture(scope="module")
def model():
    """Made before the cache is moved, so the hub's library has already fixed where models lie."""
    if not IS_NEEDED:
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            pytest.skip('needs the speech engine: pip install ".[voice]"')
        from huggingface_hub import try_to_load_from_cache

        name = LANGUAGES["en"].voice
        locale, speaker, quality = name.split("-")
        file = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
        found = (try_to_load_from_cache("rhasspy/piper-voices", file + x) for x in ("", ".json"))
        if not all(isinstance(path, str) for path in found):
            pytest.skip(f"needs the voice {name}: set QUEENS_RENDER_NEEDS_VOICE=1 to get it")
    return find_model(Path("default"), "en")


@pytest.fixture(autouse=True)
def cache(model, tmp_path, monkeypatch):
    """An empty cache of sentences, and no network."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    folder = tmp_path / "cache" / "queens-render"
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder.parent))
    if sys.platform != "linux":
        monkeypatch.setattr("queens_render.lesson.voice.user_cache_path", lambda *_, **__: folder)
    return folder


def test_speech_is_levelled_in_time_and_spoken_once(cache, model):
    def spoken():
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*") if path.is_file()}

    first = scene("text", ask="Is d4 safe?", say="No queen attacks it.", duration=20)
    name = script(first, scene("text", say="Go on."), size="160x160", fps="29.97")
    qr.lecture("a.mp4", "a.vtt", script=name, voice="default")
    sound, subtitles = lectures.samples("a.mp4"), cues("a.vtt")
    assert len(subtitles) == 3
    for (begin, end), cue in zip(lectures.heard(sound, 0.35), subtitles, strict=True):
        assert begin == pytest.approx(cue.begin, abs=0.1)
        assert begin + 0.3 < end < cue.end
    assert "48000 Hz" in describe_video("a.mp4")
    assert lectures.loudness("a.mp4") == pytest.approx(-16, abs=1.5)
    assert np.abs(sound).max() < 0.95

    before = spoken()
    assert len(before) == 3
    assert (
        said(first, scene("text", say="Stop."), fps="29.97", voice=str(model))[:2] == subtitles[:2]
    )
    assert len(spoken()) == 4
    assert before.items() < spoken().items()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--voice alice", "Write default"),
        ("--voice en_US-nobody-low", "Cannot download en_US-nobody-low"),
        ("--voice absent.onnx", "There is no file absent.onnx"),
        ("--voice broken.onnx", "is no Piper voice"),
    ],
)
def test_a_voice_that_cannot_be_had_is_one_message(cli, model, options, message):
    Path("broken.onnx").write_text("half")
    shutil.copy(f"{model}.json", "broken.onnx.json")
    name = script(scene("text", say="Hello."))
    stderr = cli(f"lecture a.mp4 --script {name} {options}", code=2).stderr
    assert message in stderr
    assert stderr.count("\n") == 1
    assert not Path("a.mp4").exists()


@pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ({"phoneme_type": "pinyin"}, 'pip install "piper-tts[zh]"'),
        ({"phoneme_type": "runes"}, "pip install --upgrade piper-tts"),
        ({"espeak": {"voice": "qqq"}}, "pip install --upgrade piper-tts"),
    ],
)
def test_a_voice_that_piper_cannot_use_names_what_to_install(
    cli, model, monkeypatch, setting, cure
):
    monkeypatch.setitem(sys.modules, "unicode_rbnf", None)  # a part of piper-tts[zh]
    shutil.copy(model, "v.onnx")
    settings = json.loads(Path(f"{model}.json").read_bytes())
    Path("v.onnx.json").write_text(json.dumps(settings | setting))
    name = script(scene("text", say="Hello."))
    stderr = cli(f"lecture a.vtt --script {name} --voice v.onnx", code=2).stderr
    assert cure in stderr
    assert stderr.count("\n") == 1


def test_speaking_leaves_no_telemetry(cache, model, monkeypatch):
    """In a process of its own, since the runtime decides when it is loaded."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.delenv("CI", raising=False)
    line = ["lecture", "a.vtt", "--script", script(scene("text", say="Hello.")), "--voice", model]
    subprocess.run([sys.executable, "-m", "queens_render", *line], check=True)
    assert {path.name for path in cache.parent.glob("*")} <= {cache.name}


def test_a_pointer_comes_with_its_word_and_speaks_nothing_again(cache):
    plain = "We test 40,320 boards of the kind; queen by queen."
    qr.lecture("a.vtt", script=script(scene("position", position="a1", say=plain)), voice="default")
    entries = list(cache.rglob("*.gz"))
    pointing = scene("position", position="a1", say=plain.replace("queen by", "{@a1}queen by"))
    qr.lecture("a.mp4", script=script(pointing, fps=25, size="320x200"), voice="default")
    assert list(cache.rglob("*.gz")) == entries
    outlined = [near(frame, LIGHT.pointer, 60).any() for frame in video_frames("a.mp4")]
    stretches = lectures.heard(lectures.samples("a.mp4"), 0.06)
    pauses = [(after[0] - before[1], after[0]) for before, after in pairwise(stretches)]
    assert outlined.index(True) / 25 == pytest.approx(max(pauses)[1], abs=0.2)  # after the pause


def test_a_voice_works_offline_after_the_repository_has_changed(monkeypatch):
    repository = Path("hub/models--rhasspy--piper-voices").absolute()
    file = "en/en_US/john/medium/en_US-john-medium.onnx"
    for name in (f"a/{file}.json", f"b/{file}", f"b/{file}.json", "../refs/main"):
        path = repository / "snapshots" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("a")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(repository.parent))
    assert find_model(Path("en_US-john-medium"), "en") == repository / "snapshots/b" / file


def test_what_piper_downloads_itself_goes_to_the_cache(cache, monkeypatch):
    def load(*_, download_dir=None, **__):
        folders.append(download_dir)
        raise ValueError

    folders = []
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    monkeypatch.setattr("piper.PiperVoice.load", load)
    with pytest.raises(qr.QueensError):
        said(scene("text", say="Hello."), voice="default")
    assert folders == [cache]
