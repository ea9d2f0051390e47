"""Files of one picture: stills, charts and sheets."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from queens_render.export.result import Result, Written
from queens_render.export.targets import format_of
from queens_render.staging import check_target, staged_file
from queens_render.writers import pdf, picture

FORMATS: dict[str, Callable[[Path, Image.Image, str, str], None]] = {
    ".png": picture.write_png,
    ".jpg": picture.write_jpeg,
    ".jpeg": picture.write_jpeg,
    ".webp": picture.write_webp,
    ".pdf": pdf.write_picture,
}


class PictureFile:
    """A place for one picture, checked before the picture is made."""

    def __init__(self, path: Path) -> None:
        self.path, self.write = path, format_of(path, FORMATS)
        check_target(path)

    def save(self, image: Image.Image, title: str, description: str) -> Result:
        with staged_file(self.path) as draft:
            self.write(draft, image, title, description)
            return Result((Written(self.path, image.size, bytes=draft.stat().st_size),))
