"""Single pictures: PNG, JPEG and WebP."""

from pathlib import Path

import imageio.v3 as iio
import numpy as np
from PIL import Image, PngImagePlugin


def write_png(path: Path, image: Image.Image, title: str = "", description: str = "") -> None:
    info = PngImagePlugin.PngInfo()
    for key, text in (("Title", title), ("Description", description)):
        if text:
            info.add_text(key, text)
    _save(path, image, ".png", pnginfo=info)


def write_jpeg(path: Path, image: Image.Image, title: str = "", description: str = "") -> None:
    _save(path, image, ".jpg", quality=95, subsampling="4:4:4")


def write_webp(path: Path, image: Image.Image, title: str = "", description: str = "") -> None:
    _save(path, image, ".webp", lossless=True)


def _save(path: Path, image: Image.Image, suffix: str, **settings: object) -> None:
    # Encoded in memory, since imageio reads a meaning into some file names.
    path.write_bytes(iio.imwrite("<bytes>", np.asarray(image), extension=suffix, **settings))  # type: ignore[call-overload]
