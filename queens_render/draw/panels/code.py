"""Pseudocode with the running line lit, and the values of row and col."""

from functools import cache

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels.base import Blend, View
from queens_render.draw.panels.card import Card
from queens_render.draw.stage import Stage
from queens_render.draw.text import line_height
from queens_render.frames import Box, Sprite
from queens_render.timeline.shots import Shot
from queens_render.words.listings import Listing, has_listing, listing

_LARGEST = 38


def _listing(stage: Stage) -> Listing:
    subject, words = stage.subject, stage.style.words
    return listing(words, str(subject.method), subject.has_givens, subject.skips_column_conflicts)


class CodePanel(Card):
    heading, stretch = "code", 2

    @staticmethod
    def inner_height(stage: Stage, width: int) -> int | None:
        style, lines = stage.style, _listing(stage).lines
        if any(style.pen("code").width(text, style.smallest) > width for _, text in lines):
            return None
        return len(lines) * line_height(style.smallest)

    @staticmethod
    def objection(stage: Stage) -> str | None:
        return None if has_listing(stage.subject.method) else "this trace is another solver's"

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        style, inner = self.style, self.inner
        lines, self._counts_rows = _listing(stage)
        tallest = max(style.smallest, int(inner.height // len(lines) / 1.35))
        texts = [text for _, text in lines]
        self._text_size = style.pen("code").fit(
            texts, inner.width, min(style.text(_LARGEST), tallest)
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
            self.style.pen("code").write(image, text, box, self._text_size, self.theme.muted)

    def view(self, shot: Shot) -> View:
        if shot.fast or shot.scene == "close":
            return {}
        if shot.scene == "opening" or (shot.scene == "solution" and not self._counts_rows):
            return self._lit(shot.scene)
        square, origin = shot.position.square, self.words.origin
        if square:
            values = f"row = {square.row + origin}  col = {square.col + origin}"
            if self.words.notation == "chess":  # ranks run the other way, so tie the two together
                values = f"{self.words.square(square)}: {values}"
        else:
            values = f"row = {self.subject.n + origin}"
        size = min(self._text_size, self.style.text(30))
        sprite = self.text(values, self.corner.size, size, self.theme.text, "code")
        return {**self._lit(shot.scene), self.corner: sprite}

    def _paint_lit(self, scene: str) -> View:
        _, text, box = next(line for line in self.lines if line[0] == scene)
        margin = self.style.px(12)
        image = self.style.blank((box.width + 2 * margin, box.height), self.theme.card)
        whole, radius = Box(0, 0, *image.size), self.style.px(8)
        shapes.rounded(image, whole, radius, self.theme.highlight)
        image.paste(self.theme.text, (0, 0, self.style.px(6), box.height))  # for a photocopy
        self.style.pen("code").write(
            image, text, whole.inset(margin, 0), self._text_size, self.theme.text
        )
        return {box.inset(-margin, 0): Sprite(image)}

    def blends(self) -> list[Blend]:
        theme = self.theme
        return [*super().blends(), (theme.text, theme.highlight), (theme.highlight, theme.card)]
