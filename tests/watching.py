"""What an output says: the text that is painted, and subtitles read back."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.scenes.search.test_layout import TextWatch


@contextmanager
def painted_text():
    """Each line that is painted, with its size. A line whose ink leaves its box fails."""
    with pytest.MonkeyPatch.context() as patch:
        yield TextWatch(patch).sizes


def one_line(lines):
    """A cue's lines, joined by a space unless the break is next to a Chinese character."""
    wide = "[\u2e80-\u9fff\uff01-\uff60]"
    return re.sub(f"(?<={wide})\n|\n(?={wide})", "", "\n".join(lines)).replace("\n", " ")


def subtitles(path):
    """The begin and end in seconds, and the text, of each cue of an .srt file."""
    cues = []
    for block in Path(path).read_text(encoding="utf-8-sig").strip().split("\n\n"):
        _, times, *lines = block.splitlines()
        clocks = re.findall(r"(\d+):(\d+):([\d.]+)", times.replace(",", "."))
        begin, end = (int(h) * 3600 + int(m) * 60 + float(s) for h, m, s in clocks)
        cues.append((begin, end, one_line(lines)))
    return cues
