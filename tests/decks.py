"""Reading decks back: a slide's pictures, and the painted pages of a PDF."""

from io import BytesIO

import pikepdf
from PIL import Image
from pptx import Presentation

from queens_render.draw.style import LIGHT
from tests.decoding import pixels_of

TITLE = '<b>R&D</b> = 100% ; #1 \\ "x" žluť 皇后 \\'


def pictures_of(slide):
    return [shape for shape in slide.shapes if hasattr(shape, "image")]


def reassembled(path, size, ground=LIGHT.background):
    """The pixels of each slide's pictures, each in its place. Text is left out."""
    deck = Presentation(path)
    scale = size[0] / deck.slide_width
    pages = []
    for slide in deck.slides:
        page = Image.new("RGB", size, ground)
        for shape in pictures_of(slide):
            corner = (round(shape.left * scale), round(shape.top * scale))
            page.paste(Image.open(BytesIO(shape.image.blob)), corner)
        pages.append(pixels_of(page))
    return pages


def painted_pages(path):
    def picture(page):
        ((name,), _), *_ = pikepdf.parse_content_stream(page, "Do")
        return pikepdf.PdfImage(page.Resources.XObject[name]).as_pil_image()

    with pikepdf.open(path) as pdf:
        return [pixels_of(picture(page)) for page in pdf.pages]
