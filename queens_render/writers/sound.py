"""Brings pieces of sound to one rate and loudness, and lays them out in one track."""

import re
from collections.abc import Iterable
from pathlib import Path
from shutil import copyfileobj
from typing import NamedTuple

from queens_render.film.scene import Sound
from queens_render.writers import ffmpeg

RATE = 48_000
MAX_SECONDS = 3_600
RAW = f"-f s16le -ar {RATE} -ac 1".split()

_BYTES = 2  # in one sample
_LOUDNESS = -15.7  # LUFS; the limiter takes a little off
_MOST_GAIN = 40  # dB
_PEAK = 0.75  # leaves room for what lossy coding adds
_SILENCE = -70.0  # LUFS; the meter reads no lower
_CANCELLED = 6  # dB that mixing may lose before the channels count as out of phase
_MIXED = f"aresample={RATE},aformat=channel_layouts=mono"
_FIRST_CHANNEL = f"pan=mono|c0=c0,aresample={RATE}"
# A file that only claims to be sound must not make ffmpeg open others, as a playlist would.
_ONLY_SOUND = ["-format_whitelist", "wav,mp3,mov,mp4,m4a", "-t", str(MAX_SECONDS + 1)]
_WAV_SLACK = 64  # bytes by which some programs miscount a WAV
_STREAMED = 0x7F00_0000  # a WAV's size from here up stands for "not known yet"
_CUT_SHORT = re.compile("partial file|filesize and duration do not match")


class Measurement(NamedTuple):
    """A sound file, the filters that make it mono, and how loud it then is."""

    source: Path
    mono: str
    loudness: float

    @property
    def is_silent(self) -> bool:
        return self.loudness <= _SILENCE


def sound_in(path: Path) -> Sound:
    """Returns the sound in a file of raw samples."""
    return Sound(path, path.stat().st_size / _BYTES / RATE)


def is_cut_short(source: Path) -> bool:
    """Returns whether a file holds less than its header says. Not every header says."""
    with source.open("rb") as file:
        header = file.read(8)
    if header.startswith(b"RIFF"):
        return source.stat().st_size + _WAV_SLACK < int.from_bytes(header[4:], "little") < _STREAMED
    report = ffmpeg.run(["-v", "warning", *_reading(source), "anull", "-f", "null", "-"], ())
    return bool(_CUT_SHORT.search(report))


def measure_loudness(source: Path, mono: str = _MIXED) -> Measurement:
    """Measures a file. It writes nothing, so a failure is the source's fault."""
    measure = f"{mono},apad=whole_dur=0.5,ebur128=framelog=quiet"
    report = ffmpeg.run(["-v", "info", *_reading(source), measure, "-f", "null", "-"], ())
    found = re.findall(r"I:\s+(-?[\d.]+) LUFS", report)
    return Measurement(source, mono, float(found[-1]) if found else _SILENCE)


def measure_recording(source: Path) -> Measurement:
    """Measures a file with its channels mixed, or the first alone if they cancel each other."""
    mixed = measure_loudness(source)
    first = measure_loudness(source, _FIRST_CHANNEL)
    return first if mixed.is_silent or first.loudness > mixed.loudness + _CANCELLED else mixed


def write_levelled(sound: Measurement, target: Path, trims: bool = False) -> None:
    """Writes raw samples at the usual loudness. `trims` takes off any opening silence."""
    gain = min(_LOUDNESS - sound.loudness, _MOST_GAIN)
    filters = [sound.mono, f"volume={gain:.2f}dB", f"alimiter=limit={_PEAK}:level=0:latency=1"]
    if trims:
        filters.append("silenceremove=start_periods=1:start_threshold=-50dB:start_silence=0.02")
    writing = [*RAW, "-y", ffmpeg.file_url(target)]
    ffmpeg.run([*_reading(sound.source), ",".join(filters), *writing], ())


def _reading(source: Path) -> list[str]:
    """Returns ffmpeg's arguments for reading a file's sound. The filters must follow them."""
    return [*_ONLY_SOUND, "-i", ffmpeg.file_url(source), "-map", "0:a:0", "-af"]


def write_track(path: Path, pieces: Iterable[tuple[float, Sound]], seconds: float) -> None:
    """Writes the pieces as one raw track, with silence in the gaps.

    Each piece is placed by its own time, so that no error can add up.
    """
    with path.open("wb") as track:
        for begin, piece in pieces:
            track.seek(round(begin * RATE) * _BYTES)
            with piece.path.open("rb") as samples:
                copyfileobj(samples, track)
        track.truncate(round(seconds * RATE) * _BYTES)
