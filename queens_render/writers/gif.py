"""Writes a GIF89a with one palette, a frame at a time.

Pillow's `save_all` keeps every frame in memory, so Pillow does the LZW and this does the framing.
"""

import struct
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile

from queens_render.draw.sprites import Box, Patch, Sprite
from queens_render.errors import Message, joined
from queens_render.film.movie import Movie
from queens_render.film.profile import Timed
from queens_render.writers.palette import TRANSPARENT, Indices, Palette

_KEEP = 1  # the disposal that every player knows: each frame is drawn over the last

_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_TRAILER = b";"
_THREADS = 2
_BATCH = 32  # frames; to hand over each by itself would cost more than a thread gains
_GITHUB_BYTES = 10_000_000


def write(path: Path, movie: Movie) -> None:
    """Writes the GIF. Two other threads compress frames while this one prepares more."""
    palette = Palette(movie.style.theme.palette())
    changes = _ChangeCache(palette)
    frames = ((changes.rectangle(patches), ticks) for patches, ticks in movie.frames())
    with path.open("wb") as file, ThreadPoolExecutor(_THREADS) as compressors:
        file.write(struct.pack("<6s2H3B", b"GIF89a", *movie.size, 0xF0 | (palette.bits - 1), 0, 0))
        file.write(palette.to_bytes() + (_LOOP_FOR_EVER if movie.loop else b""))
        queued: deque[Future[bytes]] = deque()
        while batch := list(islice(frames, _BATCH)):
            queued.append(compressors.submit(_compress, batch, palette.bits))
            if len(queued) > _THREADS:
                file.write(queued.popleft().result())
        file.writelines(batch.result() for batch in queued)
        file.write(_TRAILER)


def advice(path: Path, movie: Movie, size: int | None) -> Iterator[Message]:
    """Yields a warning if Google Slides or GitHub would refuse the GIF."""
    assert isinstance(movie.profile, Timed)
    most = movie.profile.usual_frames
    refusals = []
    if movie.counts.frames > most:
        refusals.append(
            Message(
                "Google Slides, past {most:,} frames (use {option.max_frames:{most}})",
                most=most,
            )
        )
    if (size or 0) > _GITHUB_BYTES:
        refusals.append(Message("GitHub as an attachment, past 10 MB (use {option.max_size:10MB})"))
    if refusals:
        sites = joined(" and by ", refusals)
        yield Message("{name} would be refused by {sites}.", name=path.name, sites=sites)


class _PixelChange(NamedTuple):
    """The pixels that turn one sprite into another, trimmed to a box within it."""

    box: Box
    indices: Indices
    where: NDArray[np.bool_] | None  # None for all of them


class _Rectangle:
    """The smallest rectangle that holds some changes. It is transparent between them."""

    def __init__(self, changes: Iterable[tuple[Box, _PixelChange | None]]) -> None:
        self._parts = []
        for (left, top, _, _), change in changes:
            if change:
                x, y, width, height = change.box
                x += left
                y += top
                self._parts.append((x, y, x + width, y + height, change))
        parts = zip(*self._parts, strict=True) if self._parts else ([0], [0], [1], [1], [])
        lefts, tops, rights, bottoms, _ = parts
        left = min(lefts)
        top = min(tops)
        self.box = Box(left, top, max(rights) - left, max(bottoms) - top)

    def image(self) -> Image.Image:
        """The rectangle's pixels, as indices into the palette."""
        left, top, width, height = self.box
        pixels = np.full((height, width), TRANSPARENT, dtype=np.uint8)
        for x, y, right, bottom, (_, indices, where) in self._parts:
            window = pixels[y - top : bottom - top, x - left : right - left]
            if where is None:
                window[:] = indices
            else:
                np.copyto(window, indices, where=where)
        return Image.frombuffer("L", (width, height), pixels, "raw", "L", 0, 1)


class _ChangeCache:
    """Works out the pixels that a frame's patches change.

    The same few changes recur all through a film, so each is kept while its sprites live.
    """

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._indices: WeakKeyDictionary[Sprite, Indices] = WeakKeyDictionary()
        self._known: WeakKeyDictionary[Sprite, WeakKeyDictionary[Sprite, _PixelChange | None]] = (
            WeakKeyDictionary()
        )

    def rectangle(self, patches: Sequence[Patch]) -> _Rectangle:
        """The rectangle that draws a frame's patches."""
        return _Rectangle([(box, self._between(before, after)) for box, before, after in patches])

    def _between(self, before: Sprite | None, after: Sprite) -> _PixelChange | None:
        if before is None:
            return _PixelChange(Box(0, 0, *after.image.size), self._indices_of(after), None)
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


def _cheapest_change(before: Indices, after: Indices) -> _PixelChange | None:
    """The change from one sprite to another that compresses best, or None if they are alike.

    It repaints either a whole box or only the pixels that differ. Wiping a square flat is cheaper
    than cutting its queen out; adding a line is not.
    """
    differs = before != after
    rows = np.flatnonzero(differs.any(axis=1))
    cols = np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return None
    box = Box(int(cols[0]), int(rows[0]), int(cols[-1] - cols[0] + 1), int(rows[-1] - rows[0] + 1))
    window = np.s_[box.y : box.bottom, box.x : box.right]
    indices = after[window]
    differs = differs[window]
    if _colour_changes(indices) <= _colour_changes(indices * differs):
        return _PixelChange(box, indices, None)
    return _PixelChange(box, indices, differs.copy())


def _colour_changes(indices: Indices) -> int:
    """How often the colour changes along the rows, between transparent ends. LZW pays for each."""
    inside = np.count_nonzero(indices[:, 1:] != indices[:, :-1])
    return int(inside + np.count_nonzero(indices[:, 0]) + np.count_nonzero(indices[:, -1]))


def _compress(frames: Iterable[tuple[_Rectangle, int]], bits: int) -> bytes:
    """Some frames, each with its centiseconds, as a GIF stores them.

    It uses the call that Pillow's own plugins save with, which frees the GIL only for a real file.
    """
    with TemporaryFile() as file:
        for rectangle, centiseconds in frames:
            control = struct.pack("<BHBx", _KEEP << 2 | 1, centiseconds, TRANSPARENT)
            file.write(b"!\xf9\x04" + control + b"," + struct.pack("<4HxB", *rectangle.box, bits))
            tile = ImageFile._Tile("gif", rectangle.box.at_origin.corners, 0, ("L", bits))
            ImageFile._save(rectangle.image(), file, [tile])
            file.write(b"\0")
        file.seek(0)
        return file.read()
