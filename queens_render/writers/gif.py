"""A streaming GIF89a with one palette.

Pillow's `save_all` keeps every frame in memory, so Pillow does the LZW and this does the framing.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from queens_render.frames import Reel
from queens_render.writers.gif_changes import Changes, Rectangle, combined
from queens_render.writers.palette import TRANSPARENT, Indices, Palette

SLIDE_FRAMES = 1_000  # the most that Google Slides is reported to take

_KEEP, _UNDO = 1, 3  # what a player does with a frame before it draws the next
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_TRAILER = b";"


def write(path: Path, reel: Reel) -> None:
    palette = Palette(reel.blends)
    with path.open("wb") as file:
        file.write(struct.pack("<6s2H3B", b"GIF89a", *reel.size, 0xF0 | (palette.bits - 1), 0, 0))
        file.write(palette.to_bytes() + (_LOOP_FOR_EVER if reel.loop else b""))
        for rectangle, centiseconds, disposal in rectangles(reel, palette):
            control = struct.pack("<BHBx", disposal << 2 | 1, centiseconds, TRANSPARENT)
            descriptor = struct.pack("<4HxB", *rectangle.box, palette.bits)
            data = lzw(rectangle.pixels(), palette.bits)
            file.write(b"!\xf9\x04" + control + b"," + descriptor + data + b"\0")
        file.write(_TRAILER)


def rectangles(reel: Reel, palette: Palette) -> Iterator[tuple[Rectangle, int, int]]:
    """Each frame's rectangle, delay and disposal.

    Letting the player undo a frame saves erasing what it drew. Browsers all can, but some other
    players cannot, so a GIF that is short enough for a slide does without.
    """
    changes, frames = Changes(palette), iter(reel.frames)
    patches, ticks, _ = next(frames)
    rectangle, may_undo = changes.rectangle(patches), False
    for frame in frames:
        next_patches, disposal = frame.patches, _KEEP
        following = changes.rectangle(next_patches)
        if may_undo:
            both = combined(patches, next_patches)
            if (instead := changes.rectangle(both)).cost < following.cost:
                next_patches, following, disposal = both, instead, _UNDO
        yield rectangle, ticks, disposal
        patches, rectangle, ticks = next_patches, following, frame.ticks
        may_undo = reel.count > SLIDE_FRAMES
    yield rectangle, ticks, _KEEP


def lzw(pixels: Indices, bits: int) -> bytes:
    return Image.fromarray(pixels).tobytes("gif", "L", bits)
