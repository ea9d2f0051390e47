"""Turns tiles into pixels: a whole picture at first, and then only the tiles that change."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from math import prod
from typing import Any

from PIL import Image

from queens_render.draw.marks import Mark, Tile, paint
from queens_render.draw.sprites import Box, Colour, Patch, Size, Sprite, full_patch

_CACHED_PICTURES = 3  # the cache holds as many pixels as so many whole pictures
_LEAST_CACHE = 2_000_000  # pixels, at four bytes each

_Marks = tuple[Mark, ...]


class Painter:
    """Paints tiles over a backdrop. It holds the one cache of sprites.

    The tiles of one picture must not overlap, if they have marks.
    """

    def __init__(self, size: Size, page: Colour, backdrop: Sequence[Mark]) -> None:
        self._page = partial(Image.new, "RGB", size, page)
        self._marks = backdrop
        self._shown: dict[Box, tuple[_Marks, Sprite]] | None = None
        self._grounds: dict[Box, Colour | Box] = {}
        self._cache: dict[tuple[Size, Colour | Box, _Marks], Sprite] = {}
        self._room = max(_LEAST_CACHE, _CACHED_PICTURES * prod(size))  # in the cache

    @cached_property
    def _backdrop(self) -> Image.Image:
        return paint(self._page(), self._marks)

    def picture(self, tiles: Iterable[Tile]) -> Image.Image:
        """The whole picture."""
        wanted = {tile.box: tile.marks for tile in tiles if tile.marks}
        self._shown = {box: (marks, self._sprite(box, marks)) for box, marks in wanted.items()}
        picture = self._backdrop
        del self._backdrop  # painted again only if needed, so that a poster is not held twice
        for box, (_, sprite) in self._shown.items():
            picture.paste(sprite.image, box[:2])
        return picture

    def patches(self, tiles: Iterable[Tile]) -> list[Patch]:
        """What turns the last picture into this one. The first call gives the whole picture."""
        shown = self._shown
        if shown is None:
            return [full_patch(self.picture(tiles))]
        wanted = {tile.box: tile.marks for tile in tiles if tile.marks}
        # Clear first: a new box may overlap one that is going.
        gone = [box for box in shown if box not in wanted]
        patches = [Patch(box, shown.pop(box)[1], self._sprite(box, ())) for box in gone]
        for box, marks in wanted.items():
            old, before = shown.get(box) or ((), self._sprite(box, ()))
            if marks is not old and marks != old:
                after = self._sprite(box, marks)
                shown[box] = marks, after
                patches.append(Patch(box, before, after))
        return patches

    def _sprite(self, box: Box, marks: _Marks) -> Sprite:
        ground = self._grounds.get(box) or self._find_ground(box)
        key = box[2:], ground, marks
        if sprite := self._cache.get(key):
            return sprite
        if isinstance(ground, Box):
            bare = self._backdrop.crop(box.corners)
        else:
            bare = Image.new("RGB", box.size, ground)
        sprite = self._cache[key] = Sprite(paint(bare, marks))
        self._room -= prod(box.size)
        while self._room < 0:
            oldest = self._cache.pop(next(iter(self._cache)))
            self._room += prod(oldest.image.size)
        return sprite

    def _find_ground(self, box: Box) -> Colour | Box:
        """The one colour under a box, or else the box. Tiles on one colour share their sprites."""
        colours: Any = self._backdrop.crop(box.corners).getcolors(1)
        ground = self._grounds[box] = colours[0][1] if colours else box
        return ground
