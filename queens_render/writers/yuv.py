"""A video frame as BT.709 limited-range 4:2:0 planes, converted only where it changed."""

import numpy as np
from PIL import Image

from queens_render.frames import Box, Size

_KR, _KG, _KB = 0.2126, 0.7152, 0.0722
_Y, _CB, _CR = 219 / 255, 224 / 255 / (2 - 2 * _KB), 224 / 255 / (2 - 2 * _KR)
_LUMA = (_KR * _Y, _KG * _Y, _KB * _Y, 16.0)
_BLUE = (-_KR * _CB, -_KG * _CB, (1 - _KB) * _CB, 128.0)
_RED = ((1 - _KR) * _CR, -_KG * _CR, -_KB * _CR, 128.0)


class Planes:
    def __init__(self, size: Size) -> None:
        width, height = size
        self.bytes = np.empty(width * height * 3 // 2, dtype=np.uint8)
        self._luma = self.bytes[: width * height].reshape(height, width)
        self._blue, self._red = self.bytes[width * height :].reshape(2, height // 2, width // 2)

    def update(self, canvas: Image.Image, box: Box) -> None:
        left, top, right, bottom = box.x // 2, box.y // 2, -(-box.right // 2), -(-box.bottom // 2)
        full = canvas.crop((2 * left, 2 * top, 2 * right, 2 * bottom))
        half = full.reduce(2)
        self._luma[2 * top : 2 * bottom, 2 * left : 2 * right] = np.asarray(
            full.convert("L", _LUMA)
        )
        self._blue[top:bottom, left:right] = np.asarray(half.convert("L", _BLUE))
        self._red[top:bottom, left:right] = np.asarray(half.convert("L", _RED))
