"""Speaks with Piper, offline. Each sentence is spoken once, and kept in the user's cache."""

import gzip
import json
import os
import re
import wave
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, partial
from hashlib import file_digest, sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

from queens_render.draw.text import WIDE
from queens_render.errors import InputError, Message, WriteError, option_context, quote, warn
from queens_render.files import staged_file
from queens_render.film.scene import Sound
from queens_render.lesson.markup import count_places
from queens_render.lesson.speech import TimedSound
from queens_render.words import LANGUAGES, Words
from queens_render.words.speech import spell_for_voice
from queens_render.writers import sound

if TYPE_CHECKING:
    from piper import AudioChunk, PiperVoice

_REPOSITORY = "rhasspy/piper-voices"
_VOICE_NAME = re.compile(r"([a-z]{2,3})_([a-z]{2})-(\w+)-(x_low|low|medium|high)", re.IGNORECASE)
_CACHE_VERSION = 2  # raise it when a sentence would sound different, or be stored differently
_TAIL = 0.05  # seconds of silence, so that even mere punctuation has a sound
_EXTRAS = {"pinyin": "zh", "japanese": "ja", "thai": "th"}  # Piper's, by a voice's phonemiser
_TOO_NEW = re.compile(r"PhonemeType|phoneme type|IR version|opset|set voice", re.IGNORECASE)
_WORD_START = re.compile(rf"(?<!\S)\S|{WIDE}")
_DRIFT = 2  # phonemes by which a sentence's beginning may differ when it is said alone

_WordTimes = Sequence[Sequence[float]]  # for each word: its place in the text, and its second


def make_speaker(
    voice: Path, languages: Iterable[str], pronounce: Mapping[str, str], scratch: Path
) -> Callable[[str, Words], TimedSound]:
    """Return a function that speaks a sentence in any of the languages.

    Every model is found before the first word. Languages that share one load it once.
    """
    load = cache(partial(_Voice, scratch=scratch, speech_cache=_SpeechCache()))
    with option_context("voice"):
        voices = {lang: load(find_model(voice, lang)) for lang in sorted(languages)}
    for lang, each in voices.items():
        if each.language not in (lang, ""):
            warn(
                Message(
                    "The voice {name} speaks '{its}', but a scene is in '{lang}'. "
                    "Write {option.voice:default}, or correct {option.lang}.",
                    name=voice.name,
                    its=each.language,
                    lang=lang,
                )
            )

    def speak(sentence: str, words: Words) -> TimedSound:
        said, times = voices[words.lang].say(spell_for_voice(sentence, words.lang, pronounce))

        def seconds_at(place: int) -> float:
            """The second of the spoken word that begins nearest to a place of the written text."""
            before = count_places(
                spell_for_voice(_text_before(sentence, place), words.lang, pronounce)
            )
            return min(times, key=lambda word: abs(word[0] - before), default=(0, 0))[1]

        return TimedSound(said, seconds_at)

    return speak


def _text_before(text: str, place: int) -> str:
    indices = [index for index, sign in enumerate(text) if not sign.isspace()]
    return text[: indices[place]] if place < len(indices) else text


# Finding a model


def find_model(voice: Path, lang: str) -> Path:
    """A voice's .onnx file, downloaded if need be. Its settings lie beside it."""
    if not all(map(find_spec, ("piper", "onnx", "huggingface_hub"))):
        raise InputError(
            Message(
                "{option.voice} needs the optional speech engine, queens-render[voice]. "
                'Install it: in a clone, pip install ".[voice]".'
            )
        )
    if voice.suffix.lower() == ".onnx":
        for file in (voice, _settings_path(voice)):
            if not file.is_file():
                raise InputError(f"There is no file {file}. A voice is an .onnx and its .json.")
        return voice
    name = str(voice).strip()
    wanted = LANGUAGES[lang].voice if name.lower() == "default" else name
    match = _VOICE_NAME.fullmatch(wanted)
    if not match:
        raise InputError(
            f"{quote(name)} is no voice. Write default, a Piper voice's name such as "
            "en_US-john-medium, or the path of an .onnx file."
        )
    family = match[1].lower()
    person = match[3]
    quality = match[4].lower()
    locale = f"{family}_{match[2].upper()}"
    model = f"{family}/{locale}/{person}/{quality}/{locale}-{person}-{quality}.onnx"
    return _downloaded(model) or _download(model)


def _settings_path(model: Path) -> Path:
    return model.with_name(model.name + ".json")


def _cache_folder() -> Path:
    return user_cache_path("queens-render", appauthor=False)


def _downloaded(file: str) -> Path | None:
    """A voice in the hub's cache, from whichever revision of the repository it came."""
    from huggingface_hub.constants import HF_HUB_CACHE

    revisions = Path(HF_HUB_CACHE, "models--" + _REPOSITORY.replace("/", "--"), "snapshots")
    models = sorted(revision / file for revision in revisions.glob("*"))
    return next((each for each in models if each.exists() and _settings_path(each).exists()), None)


def _download(file: str) -> Path:
    """Downloads a voice and its settings from Piper's repository, and returns the voice's path."""
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(_REPOSITORY, file + ".json")
        return Path(hf_hub_download(_REPOSITORY, file))
    except Exception as error:  # its errors come from whichever HTTP library it uses
        raise InputError(
            f"Cannot download {Path(file).name} from {_REPOSITORY} "
            f"({type(error).__name__}). Check the name and the connection, "
            "or give the path of an .onnx file."
        ) from None


# Speaking


class _SpeechCache:
    """Spoken sentences, in the user's cache folder. No fault of the cache stops a lecture."""

    def __init__(self) -> None:
        self._folder = _cache_folder() / "speech"
        self._has_warned = False

    def read(self, key: str) -> bytes:
        """An entry, or no bytes if it is missing or damaged."""
        try:
            return gzip.decompress((self._folder / f"{key}.pcm.gz").read_bytes())
        except (OSError, EOFError, zlib.error):
            return b""

    def write(self, key: str, entry: bytes) -> None:
        try:
            with staged_file(self._folder / f"{key}.pcm.gz") as temporary:
                temporary.write_bytes(gzip.compress(entry, compresslevel=0))
        except WriteError:
            if not self._has_warned:
                warn(
                    f"Cannot write the speech cache, {self._folder}, so sentences will be spoken "
                    "again next time. Check the folder, its free space and your permissions."
                )
            self._has_warned = True


class _Voice:
    """One Piper model, which is loaded only when a sentence is not in the cache."""

    def __init__(self, model: Path, scratch: Path, speech_cache: _SpeechCache) -> None:
        self._model = model
        self._scratch = scratch
        self._cache = speech_cache
        with _explain_failure(model):
            settings = json.loads(_settings_path(model).read_bytes())
            self.language = _language_of(settings)
            self._phonemiser = str(settings.get("phoneme_type", ""))
        digests = []
        for file in (model, _settings_path(model)):
            with file.open("rb") as content:
                digests.append(file_digest(content, "sha256").hexdigest())
        self._identity = [_CACHE_VERSION, *digests]

    @cached_property
    def _engine(self) -> "PiperVoice":
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or its runtime reports to Microsoft
        with _explain_failure(self._model):
            from piper import PiperVoice

            return PiperVoice.load(
                self._model, include_alignments=True, download_dir=_cache_folder()
            )

    def say(self, text: str) -> tuple[Sound, _WordTimes]:
        """A text's sound and its words' times, from the cache if it was spoken before."""
        key = sha256(json.dumps([*self._identity, text]).encode()).hexdigest()
        path = self._scratch / f"{key}.pcm"
        entry = self._cache.read(key)
        if not entry:
            entry = self._new_entry(text, path)
            self._cache.write(key, entry)
        times, _, samples = entry.partition(b"\n")
        path.write_bytes(samples)
        return sound.sound_in(path), json.loads(times)

    def _new_entry(self, text: str, path: Path) -> bytes:
        """Speak a text, and return a line of its words' times followed by its samples."""
        raw, seconds, times = self._synthesise(text)
        sound.write_levelled(sound.measure_loudness(raw), path, trims=True)
        trimmed = seconds - sound.sound_in(path).seconds
        times = [(place, round(max(time - trimmed, 0), 3)) for place, time in times]
        return json.dumps(times).encode() + b"\n" + path.read_bytes()

    def _synthesise(self, text: str) -> tuple[Path, float, _WordTimes]:
        """Speak into a scratch WAV file. Return its path, its length and its words' times."""
        engine = self._engine  # first, since it is what loads piper
        from piper import SynthesisConfig

        # Without noise, a sentence always sounds the same.
        config = SynthesisConfig(noise_scale=0, noise_w_scale=0)
        with _explain_failure(self._model, self._phonemiser):
            chunks = list(engine.synthesize(text, config, include_alignments=True))
            times = _word_times(engine, text, chunks)
        rate = engine.config.sample_rate
        samples = b"".join(chunk.audio_int16_bytes for chunk in chunks)
        samples += bytes(2 * round(_TAIL * rate))
        path = self._scratch / "sentence.wav"
        with (
            staged_file(path) as temporary,
            temporary.open("wb") as file,
            wave.open(file, "wb") as out,
        ):
            out.setparams((1, 2, rate, 0, "NONE", ""))
            out.writeframes(samples)
        return path, len(samples) / 2 / rate, times


def _language_of(settings: dict[str, Any]) -> str:
    """The code of a voice's language, or "" if its settings name none."""
    name = settings.get("language", {}).get("code") or settings.get("espeak", {}).get("voice", "")
    code = re.split(r"[-_]", name.lower())[0]
    return next((ours for ours, each in LANGUAGES.items() if each.espeak_code == code), code)


def _word_times(engine: "PiperVoice", text: str, chunks: Sequence["AudioChunk"]) -> _WordTimes:
    """Find when each word of a spoken text begins.

    Piper times phonemes, not words. So the text before a word is phonemised again, and counted.
    """
    phonemes, seconds = _phoneme_starts(chunks)
    times = []
    for word in _WORD_START.finditer(text) if phonemes else ():
        before = text[: word.start()]
        count = sum(map(len, engine.phonemize(before))) if before.strip() else 0
        near = sorted(range(count - _DRIFT, count + _DRIFT + 1), key=lambda i: abs(i - count))
        gap = next((i for i in near if 0 < i < len(phonemes) and phonemes[i] == " "), None)
        index = count if gap is None or not count else gap + 1
        times.append((count_places(before), seconds[min(index, len(seconds) - 1)]))
    return times


def _phoneme_starts(chunks: Sequence["AudioChunk"]) -> tuple[list[str], list[float]]:
    """Every phoneme, and the second at which it begins."""
    phonemes: list[str] = []
    seconds: list[float] = []
    passed = 0
    for chunk in chunks:
        samples = len(chunk.audio_float_array)
        # The first and last lengths are padding. If a voice gives none, all count as equal.
        lengths: list[float] = [each.num_samples for each in chunk.phoneme_alignments or ()]
        lengths = lengths or [samples / (len(chunk.phonemes) + 2)] * (len(chunk.phonemes) + 2)
        time = passed + lengths[0]
        for phoneme, each in zip(chunk.phonemes, lengths[1:], strict=False):
            phonemes.append(phoneme)
            seconds.append(float(time / chunk.sample_rate))
            time += each
        passed += samples
    return phonemes, seconds


@contextmanager
def _explain_failure(model: Path, phonemiser: str = "") -> Iterator[None]:
    """Turn any failure of Piper's in the block into an InputError."""
    try:
        yield
    except Exception as error:  # the runtime's own have no common base
        raise InputError(
            Message(
                "{option.voice}: {model} {fault}, or write {option.voice:default}.",
                model=model,
                fault=_diagnose(error, phonemiser),
            )
        ) from None


def _diagnose(error: Exception, phonemiser: str) -> str:
    """What is wrong with a voice, and the cure."""
    if isinstance(error, ImportError):
        if extra := _EXTRAS.get(phonemiser):
            return f'needs the {phonemiser} phonemiser. Run pip install "piper-tts[{extra}]"'
        return f"needs a module that does not load ({error}). Install that"
    if _TOO_NEW.search(str(error)):
        return "is too new for this Piper. Run pip install --upgrade piper-tts onnxruntime"
    if phonemiser in _EXTRAS and isinstance(error, OSError):
        return f"cannot fetch its phonemiser's data ({error}). Check the connection"
    return f"is no Piper voice ({type(error).__name__}). Download it again"
