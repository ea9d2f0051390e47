"""A streaming GIF: one palette, and for each frame one rectangle, transparent where unchanged.

Pillow's `save_all` keeps every frame in memory, so this uses its legacy streaming functions.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from queens_render.frames import Box, Patch, Reel, Sprite
from queens_render.writers.palette import TRANSPARENT, Indices, Palette

_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"


class _Change(NamedTuple):
    """The pixels that turn one sprite into another, trimmed to a box within it."""

    box: Box
    indices: Indices
    where: NDArray[np.bool_] | None  # None for all of them


class _Changes:
    """The same few changes recur all through a film, so each is kept while its sprites live."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._indices: WeakKeyDictionary[Sprite, Indices] = WeakKeyDictionary()
        self._known: WeakKeyDictionary[Sprite, WeakKeyDictionary[Sprite, _Change | None]] = (
            WeakKeyDictionary()
        )

    def between(self, before: Sprite | None, after: Sprite) -> _Change | None:
        if before is None:
            return _Change(Box(0, 0, *after.image.size), self._indices_of(after), None)
        try:
            return self._known[after][before]
        except KeyError:
            change = _cheapest_change(self._indices_of(before), self._indices_of(after))
            self._known.setdefault(after, WeakKeyDictionary())[before] = change
            return change

    def _indices_of(self, sprite: Sprite) -> Indices:
        if sprite not in self._indices:
            self._indices[sprite] = self._palette.indices(sprite.image)
        return self._indices[sprite]


def _cheapest_change(before: Indices, after: Indices) -> _Change | None:
    """LZW pays for each change of colour, so wiping a square flat beats cutting out its queen."""
    differs = before != after
    rows, cols = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return None
    box = Box(int(cols[0]), int(rows[0]), int(cols[-1] - cols[0] + 1), int(rows[-1] - rows[0] + 1))
    window = np.s_[box.y : box.bottom, box.x : box.right]
    indices, differs = after[window], differs[window]
    if _colour_changes(indices) <= _colour_changes(indices * differs):
        return _Change(box, indices, None)
    return _Change(box, indices, differs.copy())


def _colour_changes(indices: Indices) -> int:
    inside = np.count_nonzero(indices[:, 1:] != indices[:, :-1])
    return int(inside + np.count_nonzero(indices[:, 0]) + np.count_nonzero(indices[:, -1]))


def _rectangle(patches: Sequence[Patch], changes: _Changes) -> tuple[Indices, tuple[int, int]]:
    """The smallest rectangle that holds a frame's changes, and its corner."""
    placed = []
    for box, before, after in patches:
        if change := changes.between(before, after):
            x, y, width, height = change.box
            x, y = box.x + x, box.y + y
            placed.append((x, y, x + width, y + height, change))
    if not placed:
        return np.full((1, 1), TRANSPARENT, dtype=np.uint8), (0, 0)
    lefts, tops, rights, bottoms, _ = zip(*placed, strict=True)
    left, top = min(lefts), min(tops)
    pixels = np.full((max(bottoms) - top, max(rights) - left), TRANSPARENT, dtype=np.uint8)
    for x, y, right, bottom, (_, indices, where) in placed:
        window = pixels[y - top : bottom - top, x - left : right - left]
        if where is None:
            window[:] = indices
        else:
            np.copyto(window, indices, where=where)
    return pixels, (left, top)


def _header(reel: Reel, palette: Palette) -> bytes:
    screen = Image.new("P", reel.size)
    screen.putpalette(palette.to_bytes())
    # No loop block plays once; a count of 0 plays for ever.
    info = {"transparency": TRANSPARENT, "optimize": False} | ({"loop": 0} if reel.loop else {})
    blocks, _ = GifImagePlugin.getheader(screen, info=info)
    return b"".join(blocks)


def encode(pixels: Indices, corner: tuple[int, int], centiseconds: int) -> bytes:
    image = Image.frombuffer("L", pixels.shape[::-1], pixels.data, "raw", "L", 0, 1)  # type: ignore[arg-type]
    blocks = GifImagePlugin.getdata(
        image,
        offset=corner,
        duration=10 * centiseconds,
        disposal=_KEEP_PREVIOUS_FRAME,
        transparency=TRANSPARENT,
    )
    return b"".join(blocks)


def write(path: Path, reel: Reel) -> None:
    palette = Palette(reel.blends)
    changes = _Changes(palette)
    with path.open("wb") as file:
        file.write(_header(reel, palette))
        for frame in reel.frames:
            file.write(encode(*_rectangle(frame.patches, changes), frame.ticks))
        file.write(_TRAILER)
