"""Contact sheets as files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from queens_render.draw.sheet import Sheet
from queens_render.errors import InputError
from queens_render.export.pictures import PictureFile
from queens_render.export.result import Track, Written
from queens_render.export.scenery import style_of
from queens_render.options import Look
from queens_render.puzzle.position import Position
from queens_render.writers import pdf

_A4_AT_200_DPI, _ON_A_PAGE = (1654, 2339), 20
_SLIDE, _ON_A_SLIDE, _LARGE_SLIDE = (1920, 1080), 18, (3840, 2160)


class SheetJob:
    def __init__(
        self, file: PictureFile, found: Sequence[Position], look: Look, unique: bool
    ) -> None:
        path, paged = file.path, file.path.suffix.lower() == ".pdf"
        self.path, self._file, self._paged, self._title = path, file, paged, look.title
        n, count = found[0].n, len(found)
        capacity = min(count, _ON_A_PAGE) if paged else count
        self._size = _A4_AT_200_DPI if paged else _SLIDE if count <= _ON_A_SLIDE else _LARGE_SLIDE
        style = style_of(look, n, self._size)
        total = style.words.counted("unique" if unique else "solutions", count)
        heading = style.title or f"{style.words.board(found[0].given)}: {total}"
        self._sheet = Sheet(replace(style, title=heading), capacity, unique)
        if not self._sheet.legible:
            raise InputError(
                f"{count:,} solutions are too many for one picture. "
                f"Use --sheet {path.with_suffix('.pdf')}, or take a range with --from and --until."
            )
        self._pages = [found[start : start + capacity] for start in range(0, count, capacity)]

    def write(self, draft: Path, track: Track) -> Written:
        pages = map(self._sheet.page, track(self._pages, len(self._pages), self.path.name))
        if self._paged:
            pdf.write_pages(draft, pages, self._title, long_side=pdf.A4)
        else:
            (page,) = pages
            self._file.write(draft, page, self._title, "")
        size = draft.stat().st_size
        return Written(self.path, self._size, len(self._pages), bytes=size, _unit="page")
