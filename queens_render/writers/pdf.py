"""A PDF with one lossless picture a page. (Pillow's own writer would turn them into JPEG.)"""

from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from queens_render.frames import Reel

SLIDE, A4 = 960, 842  # a page's long side, in points


def write(path: Path, reel: Reel) -> None:
    write_pages(path, (canvas for canvas, _ in reel.pictures()), reel.title)


def write_picture(path: Path, image: Image.Image, title: str, description: str) -> None:
    write_pages(path, [image], title, description)


def write_pages(
    path: Path, pages: Iterable[Image.Image], title: str, subject: str = "", long_side: int = SLIDE
) -> None:
    from fpdf import FPDF  # slow to load

    pdf = FPDF(unit="pt")
    pdf.set_image_filter("FlateDecode")
    pdf.set_display_mode("fullpage", "single")  # a click turns one page
    if title:
        pdf.set_title(title)
    if subject:
        pdf.set_subject(subject)
    for image in pages:
        width, height = (side * long_side / max(image.size) for side in image.size)
        pdf.add_page(format=(width, height))
        pdf.image(image, 0, 0, width, height)
    path.write_bytes(pdf.output())
