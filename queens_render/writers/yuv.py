"""Turns pictures into the YUV 4:2:0 of video, converting only what has changed."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from queens_render.draw.sprites import Sprite
from queens_render.film.movie import Movie

# From RGB to the luma and chroma of BT.709, in video range.
_KR = 0.2126
_KG = 0.7152
_KB = 0.0722
_Y = 219 / 255
_CB = 224 / 255 / (2 - 2 * _KB)
_CR = 224 / 255 / (2 - 2 * _KR)
_LUMA = (_KR * _Y, _KG * _Y, _KB * _Y, 16.0)
_BLUE = (-_KR * _CB, -_KG * _CB, (1 - _KB) * _CB, 128.0)
_RED = ((1 - _KR) * _CR, -_KG * _CR, -_KB * _CR, 128.0)

_Planes = tuple[NDArray[np.uint8], ...]


def frame_bytes(movie: Movie) -> int:
    width, height = movie.size
    return width * height * 3 // 2


def pictures(movie: Movie) -> Iterator[tuple[memoryview, int]]:
    """Yields each picture with its ticks, in one buffer that is reused."""
    width, height = movie.size
    buffer = np.empty(frame_bytes(movie), dtype=np.uint8)
    luma = buffer[: width * height].reshape(height, width)
    blue, red = buffer[width * height :].reshape(2, height // 2, width // 2)
    converted: WeakKeyDictionary[Sprite, _Planes] = WeakKeyDictionary()
    for page in movie.pages():
        for box, _, sprite in page.frame.patches:
            left = box.x // 2
            top = box.y // 2
            right = (box.right + 1) // 2
            bottom = (box.bottom + 1) // 2
            even = (2 * left, 2 * top, 2 * right, 2 * bottom)
            if even != box.corners:  # it shares colour samples with its neighbours
                planes = _convert(page.image.crop(even))
            else:
                planes = converted[sprite] = converted.get(sprite) or _convert(sprite.image)
            luma[2 * top : 2 * bottom, 2 * left : 2 * right] = planes[0]
            blue[top:bottom, left:right] = planes[1]
            red[top:bottom, left:right] = planes[2]
        yield buffer.data, page.frame.ticks


def _convert(image: Image.Image) -> _Planes:
    half = image.reduce(2)
    planes = image.convert("L", _LUMA), half.convert("L", _BLUE), half.convert("L", _RED)
    return tuple(map(np.asarray, planes))
