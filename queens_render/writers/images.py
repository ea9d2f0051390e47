"""Writes images: one picture, a folder of numbered ones, or a storyboard."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from html import escape
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image, PngImagePlugin

from queens_render.draw.sprites import Box, Size
from queens_render.draw.text import Pen, line_height
from queens_render.film.movie import LectureMovie, Movie
from queens_render.writers.palette import indexed

_LATEX_RATE = 2  # pictures a second
_THREADS = 2  # each holds a copy of the picture that it compresses

# The room for a picture on paper, in inches. LaTeX's article and Word both leave more.
_TEXT_WIDTH = 4.7
_TEXT_HEIGHT = 7
_SCREEN_DPI = 96

# A storyboard's lengths, in pixels, and its colours.
_WIDTH = 1920
_GAP = 12
_LABEL = 22
_GROUND = (226, 229, 235)
_INK = (24, 32, 46)


def write_png(path: Path, movie: Movie) -> None:
    page = next(movie.pages())
    path.write_bytes(encode_png(page.image, movie.title, page.description))


def write_jpeg(path: Path, movie: Movie) -> None:
    page = next(movie.pages())
    xmp = _xmp(movie.title, page.description)
    page.image.save(path, "JPEG", quality=95, subsampling="4:4:4", xmp=xmp, dpi=_dpi(page.image))


def write_webp(path: Path, movie: Movie) -> None:
    page = next(movie.pages())
    page.image.save(path, "WEBP", lossless=True, xmp=_xmp(movie.title, page.description))


def encode_png(image: Image.Image, title: str = "", description: str = "") -> bytes:
    """Returns an image as a PNG, with its size on paper and any title and description."""
    info = PngImagePlugin.PngInfo()
    for key, text in (("Title", title), ("Description", description)):
        if text:
            info.add_text(key, text)
    png = BytesIO()
    image.save(png, "PNG", pnginfo=info, dpi=_dpi(image))
    return png.getvalue()


def _dpi(image: Image.Image) -> tuple[int, int]:
    """Returns a screen's pixels per inch, or as many more as make the image fit a page."""
    dpi = ceil(max(_SCREEN_DPI, image.width / _TEXT_WIDTH, image.height / _TEXT_HEIGHT))
    return dpi, dpi


def _xmp(title: str, description: str) -> bytes:
    """Returns the XMP metadata in which JPEG and WebP hold a title and a description."""
    fields = "".join(
        f'<dc:{name}><rdf:Alt><rdf:li xml:lang="x-default">{escape(text)}'
        f"</rdf:li></rdf:Alt></dc:{name}>"
        for name, text in (("title", title), ("description", description))
        if text
    )
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">{fields}'
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def write_sequence(stem: str, path: Path, movie: Movie) -> None:
    """Writes each page into a folder, as a PNG named by the stem and its number."""

    def save(number: str, image: Image.Image, description: str) -> None:
        (path / f"{stem}{number}.png").write_bytes(encode_png(image, movie.title, description))

    saving: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:  # Pillow compresses outside the GIL
        for page, number in zip(movie.pages(), _numbers(movie), strict=True):
            if len(saving) == _THREADS:
                saving.popleft().result()
            copy = indexed(page.image).copy()
            saving.append(pool.submit(save, number, copy, page.description))
        for saved in saving:
            saved.result()


def _numbers(movie: Movie) -> list[str]:
    """Returns the number in each picture's file name, padded with zeros to one width."""
    numbers = movie.numbers or range(movie.counts.frames)
    digits = max(len(str(numbers[-1])), 2 if movie.numbers else 1)
    return [f"{number:0{digits}}" for number in numbers]


def advice_for_latex(folder: Path, movie: Movie, size: int | None) -> Iterator[str]:
    """Yields a warning of a path that LaTeX cannot read."""
    if special := sorted(set(folder.as_posix()) & set("%#{}\\")):
        yield f"LaTeX cannot read a path with {' or '.join(special)} in it. Rename the folder."


def latex_line(stem: str, folder: Path, movie: Movie) -> str:
    """Returns the LaTeX command that plays the pictures."""
    numbers = _numbers(movie)
    return (
        f"\n\\animategraphics[controls,height=0.8\\textheight]{{{_LATEX_RATE}}}"
        f"{{{(folder / stem).as_posix()}}}{{{numbers[0]}}}{{{numbers[-1]}}}"
    )


def write_storyboard(path: Path, movie: Movie) -> None:
    """Writes all pages small on one sheet, each labelled with its scene and its number there."""
    assert isinstance(movie, LectureMovie)
    across, (width, height) = _grid(movie)
    label_height = line_height(_LABEL)
    sheet = Image.new("RGB", storyboard_size(movie), _GROUND)
    labels = (
        f"{name}.{number}"
        for name, scene in zip(movie.scene_names, movie.scenes, strict=True)
        for number in range(1, scene.counts.frames + 1)
    )
    descriptions = []
    for index, (page, label) in enumerate(zip(movie.pages(), labels, strict=True)):
        row, column = divmod(index, across)
        x = _GAP + column * (width + _GAP)
        y = _GAP + row * (height + label_height + _GAP)
        Pen("bold").label(label, Box(x, y, width, label_height), _LABEL, _INK).draw(sheet, 0, 0)
        small = page.image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
        sheet.paste(small, (x, y + label_height))
        descriptions.append(f"{label}: {page.description}")
    path.write_bytes(encode_png(sheet, movie.title, "\n".join(descriptions)))


def storyboard_size(movie: Movie) -> Size:
    across, (width, height) = _grid(movie)
    down = ceil(movie.counts.frames / across)
    return across * (width + _GAP) + _GAP, down * (height + line_height(_LABEL) + _GAP) + _GAP


def _grid(movie: Movie) -> tuple[int, Size]:
    """How many pages go in a row, and the size of each."""
    count = movie.counts.frames
    across = 3 if count > 6 else min(count, 2)
    width, height = movie.size
    tile = min(width, (_WIDTH - _GAP) // across - _GAP)
    return across, (tile, max(1, height * tile // width))
