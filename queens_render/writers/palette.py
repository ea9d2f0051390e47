"""Pictures as indices into a table of colours, for a GIF and for a flat PNG."""

from collections.abc import Sequence
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from queens_render.draw.sprites import Colour

Indices = NDArray[np.uint8]

TRANSPARENT = 0
_MOST_COLOURS = 255
_UNSEEN = 4  # how far in RGB a rare colour, on a smoothed edge, may be from its stand-in
_BAND = 64  # rows that are looked up at once, so that a large picture needs little memory


class Palette:
    """Some colours, after one transparent index."""

    def __init__(self, colours: Sequence[Colour]) -> None:
        self._colours = np.array(colours, dtype=np.int32)
        self.bits = max(2, len(colours).bit_length())
        # From 24-bit colour to index, filled as colours turn up. TRANSPARENT means not yet seen.
        # Mapped memory costs only the pages that are used.
        self._table = np.frombuffer(mmap(-1, 1 << 24), dtype=np.uint8)

    def to_bytes(self) -> bytes:
        """The colour table as a file stores it."""
        return (bytes(3) + self._colours.astype(np.uint8).tobytes()).ljust(3 << self.bits, b"\0")

    def indices(self, image: Image.Image) -> Indices:
        """The index of the nearest colour for each pixel of an image."""
        packed = np.frombuffer(image.tobytes("raw", "RGBX"), dtype="<u4") & 0xFFFFFF
        found: Indices = self._table.take(packed)
        if not found.all():
            new = np.unique(packed[found == TRANSPARENT])
            colours = (new[:, None].astype(np.int32) >> np.array([0, 8, 16], np.int32)) & 0xFF
            distances = (self._colours**2).sum(axis=1) - 2 * colours @ self._colours.T
            self._table[new] = distances.argmin(axis=1) + 1
            found = self._table.take(packed)
        return found.reshape(image.height, image.width)


def indexed(image: Image.Image) -> Image.Image:
    """The image in a palette, which compresses four times as fast, unless that would show."""
    counted: Any = image.getcolors(2 * _MOST_COLOURS) if image.mode == "RGB" else None
    if not counted:
        return image
    colours = np.array([colour for _, colour in sorted(counted, reverse=True)])
    kept = colours[:_MOST_COLOURS]
    errors = np.linalg.norm(colours[_MOST_COLOURS:, None] - kept, axis=2).min(axis=1)
    if (errors > _UNSEEN).any():
        return image
    palette = Palette(kept.tolist())
    width, height = image.size
    bands = (image.crop((0, y, width, min(y + _BAND, height))) for y in range(0, height, _BAND))
    copy = Image.fromarray(np.vstack([palette.indices(band) for band in bands]))
    copy.putpalette(palette.to_bytes())
    return copy
