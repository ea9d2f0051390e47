"""A lecturer's own picture, or a page of a PDF."""

from collections.abc import Iterator

from queens_render.draw.marks import Tile
from queens_render.draw.panels import Panel
from queens_render.draw.picture_file import Photo, PictureFile
from queens_render.draw.style import Style
from queens_render.film.scene import PageStage, Scene, Shot
from queens_render.scenes.figure import (
    page_area,
)
from queens_render.words.descriptions import describe


def image_scene(file: PictureFile, style: Style) -> Scene[None]:
    return Scene([Shot(None)], PageStage(style, [_ImagePanel(style, file)]), question=Shot(None))


class _ImagePanel(Panel[Shot[None]]):
    """The file's picture, as large as fits in the middle of the page."""

    def __init__(self, style: Style, file: PictureFile) -> None:
        area = page_area(style)
        super().__init__(style, area.centred(file.size_within(area.size)))
        self._file = file

    def tiles(self, shot: Shot[None]) -> Iterator[Tile]:
        yield Tile(self.box, (Photo(self._file, self.box.size),), ("box",), describe=self._describe)

    def _describe(self) -> str:
        path, page = self._file
        phrase = "image_page" if path.suffix.lower() == ".pdf" or page > 1 else "image"
        return describe(self.words, phrase, name=path.name, page=page)
