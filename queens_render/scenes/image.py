"""A lecturer's own picture, or a page of a PDF."""

from PIL import Image

from queens_render.draw.parts import Parts
from queens_render.draw.picture_file import PictureFile
from queens_render.draw.style import Style
from queens_render.film.scene import Scene, Shot
from queens_render.scenes.figure import (
    Drawing,
    FigureStage,
    page_area,
)
from queens_render.words.descriptions import describe


def image_scene(file: PictureFile, style: Style) -> Scene[None]:
    return Scene([Shot(None)], FigureStage([_Picture(style, file)]), question=Shot(None))


class _Picture(Drawing[None]):
    """The file's picture, as large as fits in the middle of the page."""

    def __init__(self, style: Style, file: PictureFile) -> None:
        area = page_area(style)
        super().__init__(style, area.centred(file.size_within(area.size)))
        self._file = file

    def paint(self, shown: None) -> Image.Image:
        picture = self._file.render(self.box.size)
        image = self.style.blank(picture.size)
        image.paste(picture, mask=picture)
        return image

    def describe(self, shown: None) -> str:
        path, page = self._file
        phrase = "image_page" if path.suffix.lower() == ".pdf" or page > 1 else "image"
        return describe(self.words, phrase, name=path.name, page=page)

    def parts(self, shown: None) -> Parts:
        return {"box": [self.box]}
