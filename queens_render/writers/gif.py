"""Writes a GIF89a with one palette, a frame at a time.

Pillow's `save_all` keeps every frame in memory, so Pillow does the LZW and this does the framing.
"""

import struct
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile

from queens_render.draw.sprites import Box, Colour, Patch, Sprite
from queens_render.errors import Message, joined
from queens_render.film.movie import Movie
from queens_render.film.profile import Timed

_Indices = NDArray[np.uint8]

_TRANSPARENT = 0
_KEEP = 1  # the disposal that every player knows: each frame is drawn over the last

_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_TRAILER = b";"
_QUEUE = 4  # frames that may wait to be compressed
_GITHUB_BYTES = 10_000_000


def write(path: Path, movie: Movie) -> None:
    """Writes the GIF. A second thread compresses and stores frames while this one prepares more."""
    palette = _Palette(movie.style.theme.palette())
    with path.open("wb") as file, ThreadPoolExecutor(1) as compressor:
        file.write(struct.pack("<6s2H3B", b"GIF89a", *movie.size, 0xF0 | (palette.bits - 1), 0, 0))
        file.write(palette.to_bytes() + (_LOOP_FOR_EVER if movie.loop else b""))
        queued: deque[Future[None]] = deque()
        changes = _ChangeCache(palette)
        for patches, centiseconds in movie.frames():
            rectangle = changes.rectangle(patches)
            control = struct.pack("<BHBx", _KEEP << 2 | 1, centiseconds, _TRANSPARENT)
            descriptor = struct.pack("<4HxB", *rectangle.box, palette.bits)
            head = b"!\xf9\x04" + control + b"," + descriptor
            image = rectangle.image()
            queued.append(compressor.submit(write_block, file, head, image, palette.bits))
            if len(queued) > _QUEUE:
                queued.popleft().result()
        for block in queued:
            block.result()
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


class _Palette:
    """The colours of a GIF, after its one transparent index."""

    def __init__(self, colours: Sequence[Colour]) -> None:
        self._colours = np.array(colours, dtype=np.int32)
        self.bits = max(2, len(colours).bit_length())
        # From 24-bit colour to index, filled as colours turn up. TRANSPARENT means not yet seen.
        self._table = np.zeros(1 << 24, dtype=np.uint8)

    def to_bytes(self) -> bytes:
        """The colour table as a GIF stores it."""
        return (bytes(3) + self._colours.astype(np.uint8).tobytes()).ljust(3 << self.bits, b"\0")

    def indices(self, image: Image.Image) -> _Indices:
        """The index of the nearest colour for each pixel of an image."""
        packed = np.frombuffer(image.tobytes("raw", "RGBX"), dtype="<u4") & 0xFFFFFF
        found: _Indices = self._table.take(packed)
        if not found.all():
            new = np.unique(packed[found == _TRANSPARENT])
            colours = (new[:, None].astype(np.int32) >> np.array([0, 8, 16], np.int32)) & 0xFF
            distances = (self._colours**2).sum(axis=1) - 2 * colours @ self._colours.T
            self._table[new] = distances.argmin(axis=1) + 1
            found = self._table.take(packed)
        return found.reshape(image.height, image.width)


class _PixelChange(NamedTuple):
    """The pixels that turn one sprite into another, trimmed to a box within it."""

    box: Box
    indices: _Indices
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
        pixels = np.full((height, width), _TRANSPARENT, dtype=np.uint8)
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

    def __init__(self, palette: _Palette) -> None:
        self._palette = palette
        self._indices: WeakKeyDictionary[Sprite, _Indices] = WeakKeyDictionary()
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

    def _indices_of(self, sprite: Sprite) -> _Indices:
        if sprite not in self._indices:
            self._indices[sprite] = self._palette.indices(sprite.image)
        return self._indices[sprite]


def _cheapest_change(before: _Indices, after: _Indices) -> _PixelChange | None:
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


def _colour_changes(indices: _Indices) -> int:
    """How often the colour changes along the rows, between transparent ends. LZW pays for each."""
    inside = np.count_nonzero(indices[:, 1:] != indices[:, :-1])
    return int(inside + np.count_nonzero(indices[:, 0]) + np.count_nonzero(indices[:, -1]))


def write_block(file: BinaryIO, head: bytes, image: Image.Image, bits: int) -> None:
    """Writes one frame's header and its compressed pixels.

    It uses the call that Pillow's own plugins save with, which alone encodes without the GIL.
    """
    file.write(head)
    ImageFile._save(image, file, [ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))])
    file.write(b"\0")
