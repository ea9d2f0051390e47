"""A user's picture or PDF page, read as a viewer shows it."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from queens_render.draw.sprites import Size
from queens_render.errors import InputError, option_context

MAX_BYTES = 100_000_000
MAX_PIXELS = 80_000_000
MAX_PAGES = 2_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_TEXT = (b"tEXt", b"zTXt", b"iTXt")
_JPEG = b"\xff\xd8"
_EXIF = b"Exif\0\0"
_UPRIGHT = {  # the cure for each EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_QUARTER_TURNS = (5, 6, 7, 8)  # the EXIF orientations that swap width and height
_TRIAL = (256, 256)
_PDF_TAIL = 2_048  # the last bytes of a whole PDF, among which it says "%%EOF"
_LOCKED = (4, 5)  # PDFium's codes for a password, and for any other protection
_PDFIUM = Lock()  # it is not thread-safe


class PictureFile(NamedTuple):
    """A file, and a page of it. It holds no pixels: each method reads the file."""

    path: Path
    page: int = 1

    def check(self) -> None:
        """Refuse a file that cannot be shown. It is decoded to its end."""
        trial = self.render(self.size_within(_TRIAL))
        if not _is_pdf(self.path):
            with _opened(self) as image:
                image.verify()
        elif np.asarray(trial).min() == 255:  # PDFium gives no other sign of a damaged page
            raise InputError(
                f"Page {self.page} of {self.path} is blank or damaged. "
                "Choose another page, or export it again."
            )

    def size_within(self, room: Size) -> Size:
        """The largest size of the picture's own shape that the room holds."""
        width, height = self._shape()
        scale = min(room[0] / width, room[1] / height)
        return max(1, round(width * scale)), max(1, round(height * scale))

    def render(self, size: Size) -> Image.Image:
        """The picture at a size that `size_within` gave, upright and in sRGB with alpha."""
        if _is_pdf(self.path):
            with _pdf_page(self) as page:
                sheet: Image.Image = page.render(max(size) / max(page.get_size())).to_pil()
                return sheet.crop((0, 0, *size)).convert("RGBA")  # it may be a pixel too large
        with _opened(self) as image:
            image.draft(None, (2 * max(size), 2 * max(size)))
            turn = _UPRIGHT.get(_orientation(image))
            upright = image if turn is None else image.transpose(turn)
            scaled = _in_8_bits(upright).resize(size, Image.Resampling.LANCZOS)
            return _in_srgb(scaled, image.info.get("icc_profile"))

    def _shape(self) -> tuple[float, float]:
        if _is_pdf(self.path):
            with _pdf_page(self) as page:
                width, height = page.get_size()
                return width, height
        with _opened(self) as image:
            is_turned = _orientation(image) in _QUARTER_TURNS
            return (image.height, image.width) if is_turned else image.size


class Photo(NamedTuple):
    """The mark of a user's picture, at a size that `size_within` gave."""

    file: PictureFile
    size: Size

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        picture = self.file.render(self.size)
        image.paste(picture, (x, y), picture)


def _is_pdf(path: Path) -> bool:
    """Whether the content is a PDF's. A file that is missing or too large is refused."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(
                f"{path} is past the limit of {MAX_BYTES // 10**6} MB. "
                "Save a smaller copy, or only the page that you need."
            )
        with path.open("rb") as file:
            return file.read(64).lstrip().startswith(b"%PDF-")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name.") from None


@contextmanager
def _opened(picture: PictureFile) -> Iterator[Image.Image]:
    """Open a picture at its first frame, and explain whatever goes wrong in decoding it."""
    path = picture.path
    too_large = InputError(f"{path} is past the limit of {MAX_PIXELS:,} pixels. Scale it down.")
    content = path.read_bytes()
    try:
        # Pillow warns of large pictures, and of flaws in metadata that viewers pass over.
        with warnings.catch_warnings(action="ignore"), _open_leniently(content) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            _check_page(picture, 1)
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if b"<svg" in content:
            raise InputError(f"{path} is an SVG drawing. Export it as a PDF.") from None
        raise InputError(
            f"{path} is damaged, or is no PNG, JPEG, WebP, GIF or PDF. Export it as one of those."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise _damaged(path) from None


def _open_leniently(content: bytes) -> Image.Image:
    """Open a picture without the metadata for which Pillow would refuse all of it."""
    if content.startswith(_PNG):
        content = b"".join(_chunks_without_text(content))
    if not content.startswith(_JPEG) or _EXIF not in content:
        return Image.open(BytesIO(content), formats=_FORMATS)
    image = Image.open(BytesIO(content.replace(_EXIF, bytes(len(_EXIF)))), formats=_FORMATS)
    image.info["exif"] = content[content.index(_EXIF) :]  # now read only on demand
    return image


def _chunks_without_text(png: bytes) -> Iterator[bytes]:
    file = BytesIO(png)
    yield file.read(len(_PNG))
    while head := file.read(8):  # a length and a kind
        body = file.read(int.from_bytes(head[:4]) + 4)  # with its checksum
        if head[4:] not in _PNG_TEXT:
            yield head + body


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation, or 1 for upright if none can be read."""
    if image.format == "PNG":
        image.load()  # its EXIF may follow its pixels, whose faults must not be passed over
    try:
        return int(image.getexif()[ExifTags.Base.Orientation])
    except Exception:  # broken EXIF raises errors of many kinds
        return 1


@contextmanager
def _pdf_page(picture: PictureFile) -> Iterator[Any]:
    """Open a page of a PDF, and explain whatever goes wrong in drawing it."""
    import pypdfium2

    path = picture.path
    content = path.read_bytes()
    if b"%%EOF" not in content.rstrip(b"\0")[-_PDF_TAIL:]:  # PDFium would show what is left
        raise _damaged(path)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(content)) as document:
            document.init_forms()  # or filled fields are not drawn
            if len(document) > MAX_PAGES:
                raise InputError(
                    f"{path} is past the limit of {MAX_PAGES:,} pages. Export those that you need."
                )
            _check_page(picture, len(document))
            yield document[picture.page - 1]
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise InputError(f"{path} is locked. Save a copy without a password.") from None
        raise _damaged(path) from None


def _check_page(picture: PictureFile, pages: int) -> None:
    if picture.page > pages:
        cure = f"Choose from 1 to {pages}." if pages > 1 else "It is one picture, so name no page."
        with option_context("page"):
            raise InputError(f"{picture.path} has no page {picture.page}. {cure}")


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or cut short. Copy or export it again.")


def _in_8_bits(image: Image.Image) -> Image.Image:
    """The picture in a mode that scales smoothly, and still in its own colour space."""
    if image.mode.startswith("I"):  # Pillow would clip 16 bits of grey to white
        levels = np.asarray(image)
        grey = Image.fromarray((levels >> 8).astype(np.uint8))
        if "transparency" in image.info:
            grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
        return grey
    if image.mode == "CMYK":
        return image
    colours = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return image.convert(colours + "A" if image.has_transparency_data else colours)


def _in_srgb(image: Image.Image, icc_profile: bytes | None) -> Image.Image:
    """The picture as RGBA, converted from its own colour profile if it has one."""
    plain = image.convert("RGBA")
    if icc_profile:
        with suppress(ImageCms.PyCMSError):  # a viewer passes over a profile that it cannot use
            colours = image.convert(image.mode.removesuffix("A"))
            srgb = ImageCms.createProfile("sRGB")
            true = ImageCms.profileToProfile(colours, BytesIO(icc_profile), srgb, outputMode="RGB")
            assert true
            return Image.merge("RGBA", (*true.split(), plain.getchannel("A")))
    return plain
