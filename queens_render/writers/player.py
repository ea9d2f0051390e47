"""Writes one web page that steps through a movie.

It holds the sprites, and each step's patches and words. web/player.js shows them.
"""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from weakref import WeakKeyDictionary

from queens_render.draw.parts import Contents
from queens_render.draw.sprites import Patch, Sprite
from queens_render.draw.style import Style
from queens_render.errors import InputError, Message
from queens_render.film.movie import Movie
from queens_render.film.stepping import Overview, SteppedStage
from queens_render.reporting import watcher
from queens_render.writers.html import write_page
from queens_render.writers.images import encode_png

_MOST_MEGABYTES = 20  # of sprites
_PREFIX = "player_"  # of the phrases that the script needs
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Sprites:
    """Numbers sprites by their pixels, and keeps each once, as a PNG."""

    def __init__(self) -> None:
        self.pngs: list[str] = []
        self.bytes = 0
        self._seen: WeakKeyDictionary[Sprite, int] = WeakKeyDictionary()
        self._by_pixels: dict[object, int] = {}

    def number(self, sprite: Sprite) -> int:
        number = self._seen.get(sprite)
        if number is None:
            image = sprite.image
            pixels = (image.size, sha256(image.tobytes()).digest())
            if pixels not in self._by_pixels:
                self._by_pixels[pixels] = len(self.pngs)
                png = encode_png(image)
                self.pngs.append(b64encode(png).decode())
                self.bytes += len(png)
            number = self._seen[sprite] = self._by_pixels[pixels]
        return number


def write(path: Path, movie: Movie) -> None:
    [scene] = movie.scenes
    stage = scene.stage
    assert isinstance(stage, SteppedStage)  # the table of formats offers it for no other
    overview = stage.overview()
    camera = scene.camera()  # not the movie's pages, which would paste every picture together
    sprites = _Sprites()
    steps: list[str] = []  # as JSON at once, which spares memory and the garbage collector
    for shot in watcher.get().track(scene.shots_with_motion(), movie.counts.frames, movie.name):
        facts = stage.facts(shot)
        if sprites.bytes > _MOST_MEGABYTES * 1e6:
            raise InputError(
                Message(
                    "This page would pass the limit of {most} MB of pictures. Shorten it with "
                    "{option.until:step:{last}}, or show fewer {option.panels}.",
                    most=_MOST_MEGABYTES,
                    last=facts.number - 1,
                )
            )
        patches = _flat(camera.patches(shot), sprites)
        contents = camera.contents(shot)
        if not steps:
            data = _setting(movie.style, contents, overview)
        caption = stage.caption(shot).text
        step = {
            "number": facts.number,
            "kind": facts.kind,
            "counts": facts.counts,
            "caption": caption,
            "description": contents.description or caption,
            "patches": patches,
            "turn": facts.turn and facts.turn._asdict(),
        }
        if settled := stage.settled(shot):
            step["settled"] = {
                "patches": _flat(camera.patches(settled), sprites),
                "description": camera.contents(settled).description,
            }
            camera.patches(shot)  # the next step's patches start from this picture
        steps.append(_to_json(step))

    setting = _to_json(data | {"sprites": sprites.pngs})
    text = f'{setting.removesuffix("}")},"steps":[{",".join(steps)}]}}'
    packed = b64encode(gzip.compress(text.encode(), compresslevel=7, mtime=0)).decode()
    style = movie.style
    title = style.title or overview.subject
    unseen = "" if style.title else ' class="unseen"'
    body = (
        f'<div id="player">\n<h1 id="title"{unseen}>{escape(title)}</h1>\n</div>\n'
        f'<script id="data" type="application/octet-stream">{packed}</script>\n'
        f'<p id="needs">{style.words.say("needs_script")}</p>'  # the script removes it
    )
    write_page(path, style, title, body, "player")


def _setting(style: Style, contents: Contents, overview: Overview) -> dict[str, object]:
    """The player's data that is the same at every step: its words, panels, board and labels."""
    phrases = style.words.language.phrases
    panels = zip(overview.panels, contents.regions, strict=True)
    return {
        "locale": style.words.locale,
        "words": {key: phrases[key] for key in phrases if key.startswith(_PREFIX)},
        "restart": style.words.say("climb_restart"),
        "panels": [{"name": name, "box": region.box} for name, region in panels],
        "grid": overview.grid and overview.grid._asdict(),
        "counters": overview.counters,
        "hasCaption": overview.has_caption,
        "note": overview.small_print,
        "rule": overview.rule,
    }


def _flat(patches: Iterable[Patch], sprites: _Sprites) -> list[int]:
    """Patches as one list: x, y, the sprite before and the sprite after."""
    numbers = []
    for box, before, after in patches:
        new = sprites.number(after)  # the first picture is sprite 0, and needs no patch
        if before:
            numbers += [box.x, box.y, sprites.number(before), new]
    return numbers
