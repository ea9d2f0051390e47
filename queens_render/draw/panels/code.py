"""Pseudocode with the running line lit, and the values of row and col."""

from functools import cache

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.look import Look
from queens_render.draw.panels.base import View
from queens_render.draw.panels.card import Card
from queens_render.draw.text import line_height
from queens_render.frames import Blend, Box, Sprite
from queens_render.timeline.clip import Clip
from queens_render.timeline.marking import follows_its_method
from queens_render.timeline.shots import Shot, event_shown
from queens_render.words.listings import Listing, listing

_LARGEST = 38


def _listing(look: Look, clip: Clip) -> Listing:
    return listing(look.words, str(clip.method), bool(clip.final.given), clip.final.skips)


class CodePanel(Card):
    heading, stretch = "code", 2

    @staticmethod
    def inner_height(look: Look, clip: Clip, width: int) -> int | None:
        lines = _listing(look, clip).lines
        if any(look.pen("code").width(text, look.smallest) > width for _, text in lines):
            return None
        return len(lines) * line_height(look.smallest)

    @staticmethod
    def objection(clip: Clip) -> str | None:
        if follows_its_method(clip.timeline, clip.final):
            return None
        return "this trace is another solver's, and makes the moves of no method that it names"

    def __init__(self, look: Look, clip: Clip, box: Box) -> None:
        super().__init__(look, clip, box)
        inner = self.inner
        lines, self._counts_rows = _listing(look, clip)
        tallest = max(look.smallest, int(inner.height // len(lines) / 1.35))
        texts = [text for _, text in lines]
        self._text_size = look.pen("code").fit(
            texts, inner.width, min(look.text(_LARGEST), tallest)
        )
        pitch = min(inner.height // len(lines), 2 * self._text_size)
        top = inner.y + (inner.height - pitch * len(lines)) // 3
        self.lines = [
            (scene, text, Box(inner.x, top + index * pitch, inner.width, pitch))
            for index, (scene, text) in enumerate(lines)
        ]
        self._lit = cache(self._paint_lit)

    def backdrop(self, image: Image.Image) -> None:
        super().backdrop(image)
        for _, text, box in self.lines:
            self.look.pen("code").write(image, text, box, self._text_size, self.theme.muted)

    def view(self, shot: Shot) -> View:
        if shot.sign == "fast" or not (kind := event_shown(self.clip, shot)):
            return {}
        if kind == "opening" or (kind == "solution" and not self._counts_rows):
            return self._lit(kind)
        square, origin = self.clip.at(shot.step).square, self.words.origin
        if square:
            values = f"row = {square.row + origin}  col = {square.col + origin}"
            if self.words.notation == "chess":  # ranks run the other way, so tie the two together
                values = f"{self.words.square(square)}: {values}"
        else:
            values = f"row = {self.look.n + origin}"
        size = min(self._text_size, self.look.text(30))
        sprite = self.text(values, self.corner.size, size, self.theme.text, "code")
        return {**self._lit(kind), self.corner: sprite}

    def _paint_lit(self, scene: str) -> View:
        _, text, box = next(line for line in self.lines if line[0] == scene)
        margin = self.look.px(12)
        image = self.look.blank((box.width + 2 * margin, box.height), self.theme.card)
        whole, radius = Box(0, 0, *image.size), self.look.px(8)
        shapes.rounded(image, whole, radius, self.theme.highlight)
        image.paste(self.theme.text, (0, 0, self.look.px(6), box.height))  # for a photocopy
        self.look.pen("code").write(
            image, text, whole.inset(margin, 0), self._text_size, self.theme.text
        )
        return {box.inset(-margin, 0): Sprite(image)}

    def blends(self) -> list[Blend]:
        theme = self.theme
        return [*super().blends(), (theme.text, theme.highlight), (theme.highlight, theme.card)]
