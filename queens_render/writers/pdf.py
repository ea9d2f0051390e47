"""A PDF with one lossless picture a page. (Pillow's own writer would turn them into JPEG.)"""

import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from pikepdf import Dictionary, Name, Pdf
from PIL import Image

from queens_render.frames import Reel

SLIDE, A4 = 960, 842  # a page's long side, in points


def write(path: Path, reel: Reel) -> None:
    write_pages(path, (canvas for canvas, _ in reel.pictures()), reel.title)


def write_picture(path: Path, image: Image.Image, title: str, description: str) -> None:
    write_pages(path, [image], title)


def write_pages(
    path: Path, pages: Iterable[Image.Image], title: str, long_side: int = SLIDE
) -> None:
    with Pdf.new() as pdf, path.open("wb") as file:
        for image in pages:
            width, height = (round(side * long_side / max(image.size), 2) for side in image.size)
            picture = pdf.make_stream(
                zlib.compress(image.tobytes()),
                Filter=Name.FlateDecode,
                Type=Name.XObject,
                Subtype=Name.Image,
                Width=image.width,
                Height=image.height,
                ColorSpace=Name.DeviceRGB,
                BitsPerComponent=8,
            )
            page = pdf.add_blank_page(page_size=(width, height))
            page.obj.Resources = Dictionary(XObject=Dictionary(Picture=picture))
            page.obj.Contents = pdf.make_stream(f"{width} 0 0 {height} 0 0 cm /Picture Do".encode())
        if title:
            pdf.docinfo[Name.Title] = title
        pdf.Root.PageLayout = Name.SinglePage  # a click turns one page
        # In memory first: qpdf aborts the process if a write fails under it.
        pdf.save(whole := BytesIO(), deterministic_id=True)
        file.write(whole.getbuffer())
