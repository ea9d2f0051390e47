"""What an output says: the text that is painted, and subtitles read back."""

import re
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from queens_render.draw import text
from queens_render.draw.sprites import Box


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


def overlapping(boxes):
    left, top, right, bottom = np.array([box.corners for box in boxes]).reshape(-1, 4).T
    starts_before = (left[:, None] < right) & (top[:, None] < bottom)
    return np.triu(starts_before & starts_before.T, 1).any()


def inside(inner, outer, slack=0):
    grown = outer.inset(-slack, -slack)
    return all(a >= b for a, b in zip(inner[:2], grown[:2], strict=True)) and (
        inner.right <= grown.right and inner.bottom <= grown.bottom
    )


class TextWatch:
    """Notes the size of each word that is really painted, and checks that its ink is in its box."""

    def __init__(self, patch):
        self.sizes = {}
        draw = text.Label.draw

        def watched(label, image, x, y):
            size = label.start()[2]
            self.sizes[label.text] = min(self.sizes.get(label.text, size), size)
            draw(label, SimpleNamespace(paste=partial(self.painted, image, label, x, y)), x, y)

        patch.setattr(text.Label, "draw", watched)

    def painted(self, image, label, x, y, colour, corner, mask):
        if found := mask.getbbox():
            left, top, right, bottom = found
            ink = Box(corner[0] + left, corner[1] + top, right - left, bottom - top)
            is_in_a_plot = x or y  # which cuts its marks into tiles
            assert is_in_a_plot or inside(ink, Box(0, 0, *image.size), slack=1), label.text
            # A coordinate may be taller than its square, and a comma hangs under its digits.
            overhangs = re.fullmatch(r"\d\d?|,", label.text)
            slack = ink.height // 2 + 1 if overhangs else 2
            assert inside(ink, label.box.moved(x, y), slack), label.text
        image.paste(colour, corner, mask)
