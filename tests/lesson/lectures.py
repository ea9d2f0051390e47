"""Small scripts, and reading their films back: subtitles, chapters and sound."""

import json
import re
import subprocess
from html import unescape
from pathlib import Path
from typing import NamedTuple

import imageio_ffmpeg
import numpy as np
import pytest
from pptx import Presentation

import queens_render as qr
from queens_render.errors import InputError
from queens_render.words import LANGUAGES
from tests.decoding import describe_video
from tests.watching import one_line

RATE = 48_000


def _pattern(phrase):
    return ".+".join(map(re.escape, re.split(r"\{[^}]*\}", phrase)))


# One of the product's phrases, which unlike a lecturer's sentence has no stop at its end.
_TABLES = [table for each in LANGUAGES.values() for table in (each.phrases, each.chess_phrases)]
_PHRASES = [phrase for table in _TABLES for phrase in table.values()]
for noun in ("solutions", "queens"):
    _PHRASES += [form for each in LANGUAGES.values() for form in each.counted[noun]]
_WORDED = [phrase for phrase in _PHRASES if re.search(r"\w\w", re.sub(r"\{[^}]*\}", "", phrase))]
CAPTION = re.compile(f"(?i)(?:{'|'.join(map(_pattern, _WORDED))})(?<![.?!,;:。？！，])")


class Cue(NamedTuple):
    begin: float
    end: float
    text: str


def scene(show, at=None, **keys):
    """`at` is the moments of a search, or the key of a symmetry scene."""
    moments = at if isinstance(at, dict) else {}
    keys = {"show": show, **keys, **({"at": at} if isinstance(at, str) else {})}
    tables = (f'[scene.at."{moment}"]\n{_lines(each)}' for moment, each in moments.items())
    return f"[[scene]]\n{_lines(keys)}{''.join(tables)}"


def _lines(keys):
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in keys.items())


def script(*scenes, name="s.toml", **top):
    top = {"queens": 4, "size": "640x400", "fps": 5} | top
    Path(name).write_text(_lines(top) + "".join(scenes), "utf-8")
    return name


def said(*scenes, **top):
    """The subtitles of a script."""
    return spoken(qr.lecture("said.vtt", script=script(*scenes, **top)).path)


def spoken(path):
    """The subtitles without the search's own captions."""
    return [cue for cue in cues(path) if not CAPTION.fullmatch(cue.text)]


def cues(path):
    def seconds(stamp):
        parts = reversed(stamp.replace(",", ".").split(":"))
        return sum(float(part) * 60**place for place, part in enumerate(parts))

    pattern = r"^([\d:.,]+) --> ([\d:.,]+)\n((?:.+\n?)+)"
    found = re.findall(pattern, Path(path).read_text("utf-8"), re.M)
    plain = unescape if Path(path).suffix == ".vtt" else str
    return [
        Cue(seconds(begin), seconds(end), plain(one_line(text.splitlines())))
        for begin, end, text in found
    ]


def texts(found):
    return [cue.text for cue in found]


def notes(path):
    return [slide.notes_slide.notes_text_frame.text for slide in Presentation(path).slides]


def ffmpeg(line):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-y", *line.split()]
    return subprocess.run(command, capture_output=True, check=True)


def chapters(path):
    pattern = r"Chapter #\S+ start ([\d.]+), end ([\d.]+)\n\s+Metadata:\n\s+title\s+: (.*)"
    return [
        Cue(float(a), float(b), text) for a, b, text in re.findall(pattern, describe_video(path))
    ]


def record(name, seconds, gain=0, rate=44_100, channels=1):
    """A tone from its first sample to its last."""
    ffmpeg(f"-f lavfi -i sine=330:r={rate}:d={seconds} -af volume={gain}dB -ac {channels} {name}")
    return name


def samples(path):
    """From the film's time zero."""
    line = f"-i {path} -map 0:a -af aresample=first_pts=0 -f f32le -"
    return np.frombuffer(ffmpeg(line).stdout, np.float32)


def loudness(path):
    report = ffmpeg(f"-i {path} -map 0:a -af ebur128=framelog=quiet -f null -").stderr.decode()
    return float(re.findall(r"I:\s+(\S+) LUFS", report)[-1])


def heard(sound, pause=0.3):
    """The start and the end of each stretch of sound."""
    loud = np.flatnonzero(np.abs(sound) > 0.02) / RATE
    return [(run[0], run[-1]) for run in np.split(loud, np.flatnonzero(np.diff(loud) > pause) + 1)]


def refusal(name):
    with pytest.raises(InputError) as caught:
        qr.lecture("out/a.mp4", script=name, voice="absent.onnx")  # the voice comes second
    assert not Path("out").exists()
    return str(caught.value)
