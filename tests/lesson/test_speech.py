"""What can be known of the voice without the engine, a model or a network."""

import json
import sys
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.lesson import voice
from queens_render.words import Words
from tests.lesson.lectures import cues, record, scene, script


def test_a_dry_run_prints_what_the_voice_gets(cli):
    moments = {
        "step:2": {"ask": "Is {attempts}² small?", "say": "Mine.", "audio": record("a.wav", 1)}
    }
    name = script(
        '[pronounce]\nDijkstra = "Dike-stra"\n',
        scene("text", say="Dijkstra tried\n\n{n}! boards"),
        scene("search", moments, until="step:3"),
    )
    assert cli(f"lecture a.vtt --script {name} --dry-run --spoken").stdout.endswith(
        "Spoken in scene 1:\n  Dike-stra tried\n  4 factorial boards\n"
        "Spoken in scene 2:\n  Is 2 squared small?\n"
    )
    assert "Give it with --dry-run" in cli("lecture --spoken", code=2).stderr
    assert cues(qr.lecture("a.vtt", script=name).path)[0].text == "Dijkstra tried"


@pytest.mark.parametrize(
    ("table", "cure"),
    [
        ('pronounce = "Ada"', "This is a table"),
        ("[pronounce]\nhold = 3", "move a setting above"),
        ('[pronounce]\nPh.D = "x"', "Quote the word"),
        ('[pronounce]\n"" = "x"', "for no word"),
    ],
)
def test_a_bad_pronunciation_names_its_cure(table, cure):
    with pytest.raises(qr.QueensError, match=f"key 'pronounce': .*{cure}"):
        qr.lecture("a.vtt", script=script(table + "\n", scene("text")))


def test_a_setting_under_the_pronunciations_is_a_warning():
    with pytest.warns(qr.QueensWarning, match="'voice' is under"):
        qr.lecture("a.vtt", script=script('[pronounce]\nvoice = "default"\n', scene("text")))


def test_a_missing_extra_is_one_message_with_the_cure(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    name = script(scene("text", say="Hello."))
    message = cli(f"lecture a.mp4 --script {name} --voice default", code=2).stderr
    assert message.count("\n") == 1
    assert "pip install" in message
    assert "[voice]" in message
    assert not Path("a.mp4").exists()


def test_a_dry_run_needs_no_engine_and_says_what_its_times_are(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    name = script(scene("text", say="Hello.", duration=9), voice="default")
    with pytest.warns(qr.QueensWarning, match="reading pace"):
        assert qr.lecture("a.mp4", script=name, dry_run=True).files[0].seconds == 9


@pytest.fixture
def asked(monkeypatch):
    """The texts that reach a stand-in for Piper, which answers each with a tone."""
    texts = []
    tone = Path(record("tone.wav", 0.5))
    Path("v.onnx").touch()
    Path("v.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
    monkeypatch.setattr(voice, "user_cache_path", lambda *_, **__: Path("cache"))
    monkeypatch.setattr(voice, "find_model", lambda path, _: path)
    monkeypatch.setattr(
        voice._Voice, "_synthesise", lambda _, text: texts.append(text) or (tone, 0.5, [])
    )
    return texts


def stand_in(lang="en"):
    speak = voice.make_speaker(Path("v.onnx"), [lang], {"Ada": "Ayda"}, Path())
    return lambda sentence: speak(sentence, Words(8, lang)).sound


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:9000], lambda data: data[:900] + bytes(99) + data[999:]],
    ids=["empty", "cut off", "overwritten"],
)
def test_a_bad_entry_is_spoken_again_and_mended(asked, damage):
    whole = stand_in()("Ada").path.read_bytes()
    (entry,) = Path("cache/speech").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [stand_in()("Ada").path.read_bytes() for _ in range(2)] == [whole, whole]
    assert asked == ["Ayda", "Ayda"]


def test_a_cache_that_cannot_be_written_is_one_warning(asked):
    Path("cache").touch()
    with pytest.warns(qr.QueensWarning, match="Cannot write the speech cache") as caught:
        sounds = list(map(stand_in(), ["One.", "Two."]))
    assert [sound.seconds for sound in sounds] == pytest.approx([0.5, 0.5], abs=0.02)
    assert len(caught) == 1


def test_a_voice_of_another_language_is_a_warning(asked):
    with pytest.warns(qr.QueensWarning, match="speaks 'en', but a scene is in 'cs'"):
        stand_in("cs")
    Path("v.onnx.json").write_text(json.dumps({"espeak": {"voice": "cmn"}}))
    stand_in("zh")
