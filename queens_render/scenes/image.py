"""A lecturer's own picture, or a page of a PDF."""

from PIL import Image

from queens_render.draw.panels import PaintedPanel, Panel
from queens_render.draw.parts import Parts
from queens_render.draw.picture_file import MAX_PAGES, PictureFile
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.errors import option_context
from queens_render.film.profile import Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.options import values
from queens_render.scenes.builder import SceneBuilder, wide_style
from queens_render.words.descriptions import tell


class ImageStage(PageStage[None]):
    def __init__(self, style: Style, file: PictureFile) -> None:
        super().__init__(style)
        self._file = file
        width, height = file.fitted(self.area.size)
        left = self.area.x + (self.area.width - width) // 2
        top = self.area.y + (self.area.height - height) // 2
        self._box = Box(left, top, width, height)

    def own_panels(self) -> list[Panel[Shot[None]]]:
        return [
            PaintedPanel(
                self.style, self._box, self._paint, subject_of, self._parts, self._describe
            )
        ]

    def _describe(self, _: None) -> str:
        path, page = self._file
        phrase = "image_page" if path.suffix.lower() == ".pdf" or page > 1 else "image"
        return tell(self.style.words, phrase, name=path.name, page=page)

    def _parts(self, _: None) -> Parts:
        return {"box": [self._box]}

    def _paint(self, _: None) -> Image.Image:
        picture = self._file.drawn(self._box.size)
        image = self.style.blank(picture.size)
        image.paste(picture, mask=picture)
        return image


class ImageBuilder(SceneBuilder):
    def check(self) -> None:
        super().check()
        with option_context("file"):
            self._file.check()

    def film(self, profile: Timed) -> Scene[None]:
        style = wide_style(self.options, self.n, profile.surface)
        return Scene([Shot(None)], ImageStage(style, self._file))

    @property
    def _file(self) -> PictureFile:
        with option_context("page"):
            page = values.whole(self.keys.get("page", 1), 1, MAX_PAGES)
        return PictureFile(self.keys["file"], page)
