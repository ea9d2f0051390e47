"""Effects on any scene: a description, a logo, outlines around what is named, and transitions.

Each is a function from a scene to a scene, which wraps the scene's camera in another.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from PIL import Image

from queens_render.draw.marks import Parts, Tile, paint
from queens_render.draw.panels import Caption
from queens_render.draw.parts import (
    Contents,
    Outline,
    Region,
    bounding_box,
    describe_outlined,
    draw_outlines,
    find_target,
    list_parts,
    outline_extent,
    parts_of,
    place_outlines,
    shortest_height,
)
from queens_render.draw.picture_file import PictureFile
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box, Patch, Size, Sprite, full_patch
from queens_render.draw.style import Style
from queens_render.draw.text import TextLine
from queens_render.errors import InputError, Message, option_context, quote
from queens_render.film.profile import Timed
from queens_render.film.scene import (
    Camera,
    Canvas,
    Scene,
    Shot,
    Slide,
    Subject,
    total_ticks,
)

# A logo's lengths, at 1080p.
_MARGIN = 24
_BESIDE = (120, 200)  # the most room for a logo at the right
_ABOVE = (480, 64)
_WIDE = 2  # a logo more than so many times as wide as it is high goes along the top

_EASE_SECONDS = 0.2  # in which an outline closes in

# Transitions: a fade, a board that glides to its new place, or queens that slide to theirs.
_FADE_SECONDS = 0.3
_GLIDE_SECONDS = 0.6
_SLIDE_SECONDS = 1.0
_HANDOVER = 0.2  # the share of a slide, at each end, in which it fades from or to the real board
_RIM = 10  # around a board, which moves with it


def with_description(scene: Scene[Subject], description: str) -> Scene[Subject]:
    """The scene with an author's description of its pictures, in place of ours."""
    *_, last = scene.shots
    effect = partial(_Described, description, Box(0, 0, *scene.size), last)
    return replace(scene, effects=(*scene.effects, effect))


class _Described(Camera):
    """Makes all the regions of a picture one, with one description."""

    def __init__(self, description: str, frame: Box, last: Shot[Any], under: Camera) -> None:
        super().__init__(under)
        self._description = description
        self._frame = frame
        self._last = last

    def _is_unfinished(self, shot: Shot[Any]) -> bool:
        """Whether a question's picture holds something back, which the description would tell."""
        return bool(shot.phrase and shot.phrase.is_question) and shot.subject != self._last.subject

    def contents(self, shot: Shot[Any]) -> Contents:
        contents = self._under.contents(shot)
        if self._is_unfinished(shot):
            return contents
        box = bounding_box([region.box for region in contents.regions] or [self._frame])
        code = next((region.code for region in contents.regions if region.code), None)
        region = Region(box, self._description, code)
        return contents._replace(regions=[region], pointed="", alt=self._description)


class Logo(NamedTuple):
    """How a logo and the scenes share a frame."""

    image: Image.Image  # with alpha, and as small as it is shown
    corner: tuple[int, int]
    room: Box  # what is left for a scene; all four numbers are even, as video likes them
    frame: Size


def place_logo(path: Path, style: Style) -> Logo:
    """Reads a logo, and finds its place in a frame of the style's size. A bad file is refused."""
    file = PictureFile(path)
    with option_context("logo"):
        file.check()
        shape = file.size_within(_BESIDE)
        is_wide = shape[0] > _WIDE * shape[1]
        most = _ABOVE if is_wide else _BESIDE
        image = file.render(file.size_within((style.px(most[0]), style.px(most[1]))))
    width, height = style.size
    margin = style.px(_MARGIN)
    left = width - margin - image.width
    if is_wide:
        top = _even(margin + image.height + 1)
        room = Box(0, top, _even(width), _even(height - top))
    else:
        room = Box(0, 0, _even(left), _even(height))
    return Logo(image, (left, margin), room, style.size)


def _even(length: int) -> int:
    return length - length % 2


@contextmanager
def logo_error_context(logo: Logo | None) -> Iterator[None]:
    """Adds how much room the logo leaves to any error about the size raised in the block."""
    try:
        yield
    except NoRoomError as error:
        if logo:
            error.cause = Message(
                "{cause} The logo leaves {room[0]}x{room[1]} of a frame of {frame[0]}x{frame[1]}.",
                cause=error.cause,
                room=logo.room.size,
                frame=logo.frame,
            )
        raise


def with_logo(scene: Scene[Subject], logo: Logo) -> Scene[Subject]:
    """The scene, which must have the size of the logo's room, in the whole frame."""
    effect = partial(_BesideLogo, logo, scene.stage.style)
    return replace(scene, effects=(*scene.effects, effect), frame_size=logo.frame)


class _BesideLogo(Camera):
    """Moves another camera's picture into the room that a logo leaves."""

    def __init__(self, logo: Logo, style: Style, under: Camera) -> None:
        self._logo = logo
        self._style = style
        super().__init__(under)

    def tiles(self, shot: Shot[Any]) -> Iterator[Tile]:
        tiles = self._under.tiles(shot)
        return (Tile(self._moved(tile.box), tile.marks, tile.parts) for tile in tiles)

    def contents(self, shot: Shot[Any]) -> Contents:
        """The logo is a region that needs no description."""
        contents = self._under.contents(shot)
        regions = [each._replace(box=self._moved(each.box)) for each in contents.regions]
        return contents._replace(
            regions=[*regions, Region(Box(*self._logo.corner, *self._logo.image.size), "")],
            texts=[each._replace(box=self._moved(each.box)) for each in contents.texts],
            outlines=[self._moved(box) for box in contents.outlines],
        )

    def lettering(self, shot: Shot[Any]) -> list[TextLine]:
        room = self._logo.room
        return [line.moved(room.x, room.y) for line in self._under.lettering(shot)]

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        return [self._place(patch) for patch in self._under.patches(shot)]

    def _place(self, patch: Patch) -> Patch:
        if patch.before is not None:
            return patch._replace(box=self._moved(patch.box))
        logo = self._logo
        picture = self._style.blank(logo.frame)
        picture.paste(patch.after.image, logo.room[:2])
        picture.paste(logo.image, logo.corner, logo.image)
        return full_patch(picture)

    def _moved(self, box: Box) -> Box:
        room = self._logo.room
        return box._replace(x=box.x + room.x, y=box.y + room.y)


def with_outlines(scene: Scene[Subject], profile: Timed) -> Scene[Subject]:
    """The scene with an outline around what its shots point at. A missing target is refused."""
    if not any(shot.pointed for shot in scene.shots):
        return scene
    shots = list(_follow_pointers(scene))
    outlined = replace(
        scene, shots=shots, effects=(*scene.effects, partial(_Outlines, scene.stage.style))
    )
    return outlined.with_motion(partial(_ease_in, profile.ticks(_EASE_SECONDS) - 1))


def _follow_pointers(scene: Scene[Subject]) -> Iterator[Shot[Subject]]:
    """Checks each pointer, and keeps a picture that builds up in step with the things named.

    It hurries on to an item that is named early, and waits while one is spoken of.
    """
    camera = scene.camera()
    shots = list(scene.shots)
    seen = 0  # the index of the latest shot whose subject has been shown
    last_phrase = next(shot.phrase for shot in reversed(shots) if shot.phrase)  # brings the end
    previous: tuple[str, ...] = ()
    for index, shot in enumerate(shots):
        is_about_an_item = any(target.startswith("item") for target in shot.pointed)
        if scene.runs_by_itself or not is_about_an_item or shot.phrase is last_phrase:
            seen = max(seen, index)
        if shot.pointed and shot.pointed != previous:
            is_fixed = scene.runs_by_itself or (shot.phrase and shot.phrase.is_question)
            candidates = range(index, index + 1) if is_fixed else range(seen, len(shots))
            seen = _first_showing(camera, shot, shots, candidates)
        previous = shot.pointed
        yield shot._replace(subject=shots[seen].subject, caption=_caption(shot, shots[seen]))


def _caption(shot: Shot[Any], shown: Shot[Any]) -> Caption | None:
    """The caption for `shot` when a pointer makes it borrow the picture of `shown`.

    The caption goes with the picture, unless either shot has narration as its caption.
    """
    is_printed = any(each.phrase and each.phrase.is_printed for each in (shot, shown))
    return shot.caption if is_printed else shown.caption


def _first_showing(
    camera: Camera, shot: Shot[Any], shots: Sequence[Shot[Any]], candidates: range
) -> int:
    """The index of the first candidate whose picture has all that the shot points at."""
    for index in candidates:
        parts: dict[str, list[Box]] = {}
        for tile in camera.tiles(shot._replace(subject=shots[index].subject)):
            parts |= parts_of([tile])
            missing = [target for target in shot.pointed if not find_target(target, parts)]
            if not missing:  # so a tree that is not pointed into is never laid out
                return index
    words = shot.phrase.text if shot.phrase else ""
    raise InputError(
        f"{{@{missing[0][:60]}}} is not in the picture during {quote(words)}. "
        f"Point at one of: {list_parts(parts)}."
    )


def _ease_in(frames: int, shots: Iterable[Shot[Subject]]) -> Iterator[Shot[Subject]]:
    """Adds the frames in which each new outline closes in."""
    for pointed, run in groupby(shots, lambda shot: shot.pointed):
        yield from _first_frames("grown", frames if pointed else 0, run)


def _first_frames(
    field: Literal["grown", "arrival"], frames: int, shots: Iterable[Shot[Subject]]
) -> Iterator[Shot[Subject]]:
    """Splits the opening of the shots into frames, over which one field rises towards 1."""
    time = 0
    for shot in shots:
        count = min(shot.ticks, max(frames - time, 0))
        for frame in range(time + 1, time + count + 1):
            share: dict[str, Any] = {field: frame / (frames + 1)}
            yield shot._replace(ticks=1, **share)
        if shot.ticks > count:
            yield shot._replace(ticks=shot.ticks - count)
        time += shot.ticks


class _Outlines(Camera):
    """Paints outlines over another camera's picture, and takes them off again."""

    def __init__(self, style: Style, under: Camera) -> None:
        self._style = style
        super().__init__(under)
        self._canvas = Canvas()
        self._outlines: Sequence[Outline] = ()
        self._grown = 1.0

    def _outlined(self, shot: Shot[Any]) -> tuple[list[Box], Parts]:
        parts = parts_of(self.tiles(shot)) if shot.pointed else {}
        return [box for target in shot.pointed for box in find_target(target, parts)], parts

    def contents(self, shot: Shot[Any]) -> Contents:
        contents = self._under.contents(shot)
        boxes, _ = self._outlined(shot)
        if not boxes or contents.alt:
            return contents._replace(outlines=boxes)
        pointed = describe_outlined(self._style.words, shot.pointed, list(self.tiles(shot)))
        return contents._replace(outlines=boxes, pointed=pointed)

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        patches = self._under.patches(shot)
        picture = self._canvas.apply(patches)
        boxes, parts = self._outlined(shot)
        if not (boxes or self._outlines):
            return patches
        lowest = shortest_height(shot.pointed, parts)
        texts = tuple(line.ink for line in self.lettering(shot)) if boxes else ()
        outlines = place_outlines(self._style, boxes, lowest, texts, shot.grown)
        area = outline_extent(self._style, [*outlines, *self._outlines])
        is_same = (outlines, shot.grown) == (self._outlines, self._grown)
        if is_same and not any(patch.box.overlaps(area) for patch in patches):
            return patches
        self._outlines = outlines
        self._grown = shot.grown
        bare = picture.crop(area.corners)
        outlined = bare.copy()
        draw_outlines(outlined, area, self._style, outlines, shot.grown)
        return [*patches, Patch(area, Sprite(bare), Sprite(outlined))]


def with_transition(scene: Scene[Subject], previous: Scene[Any], profile: Timed) -> Scene[Subject]:
    """The scene, opening with a transition from the last picture of another."""
    last = list(previous.shots)[-1]
    first = next(iter(scene.shots))
    old = _board(previous, last)
    new = _board(scene, first)
    slide = scene.stage.slide_from(previous.stage, last.subject, first.subject)
    seconds = _GLIDE_SECONDS if old and new and old != new else _FADE_SECONDS
    length = total_ticks(scene.shots)
    frames = min(profile.ticks(_SLIDE_SECONDS if slide else seconds), length // 2) - 1
    if frames < 1:
        return scene
    boards = (old, new) if old and new and (slide or old != new) else None
    effect = partial(_Transition, previous, boards, slide)
    scene = replace(scene, effects=(*scene.effects, effect))
    return scene.with_motion(partial(_first_frames, "arrival", frames))


def _board(scene: Scene[Any], shot: Shot[Any]) -> Box | None:
    return next((tile.box for tile in scene.camera().tiles(shot) if "board" in tile.parts), None)


class _Transition(Camera):
    """Mixes another camera's first pictures with the last one of the scene before."""

    def __init__(
        self,
        previous: Scene[Any],
        boards: tuple[Box, Box] | None,
        slide: Slide | None,
        under: Camera,
    ) -> None:
        self._previous = previous
        self._boards = boards
        self._slide = slide
        super().__init__(under)
        self._canvas: Canvas | None = None

    @cached_property
    def _old(self) -> Image.Image:
        last = list(self._previous.shots)[-1]
        return Canvas().apply(self._previous.camera().patches(last))

    def patches(self, shot: Shot[Any]) -> list[Patch]:
        patches = self._under.patches(shot)
        if shot.arrival < 1:
            self._canvas = self._canvas or Canvas()
            return [full_patch(self._mix(self._canvas.apply(patches), shot.arrival))]
        if not self._canvas:
            return patches
        arrived = self._canvas.apply(patches)
        self._canvas = None
        return [full_patch(arrived)]

    def _mix(self, new: Image.Image, arrival: float) -> Image.Image:
        share = arrival * arrival * (3 - 2 * arrival)
        if not self._boards:
            return Image.blend(self._old, new, share)
        old_box, new_box = self._boards
        rim = self._previous.stage.style.px(_RIM)
        old_frame, old_board = _lift_out(self._old, old_box.inset(-rim, -rim))
        new_frame, new_board = _lift_out(new, new_box.inset(-rim, -rim))
        # Words change quickly, even while queens take their time.
        picture = Image.blend(old_frame, new_frame, min(1, 3 * arrival) if self._slide else share)
        squares = Box(*(round(a + (b - a) * share) for a, b in zip(old_box, new_box, strict=True)))
        box = squares.inset(-rim, -rim)
        boards = [
            each.resize(box.size, Image.Resampling.BILINEAR) for each in (old_board, new_board)
        ]
        if self._slide:
            moving = Image.new("RGB", box.size, new.getpixel((0, 0)))
            tile = self._slide(squares.width, share)
            drawn = paint(Image.new("RGB", tile.box.size), tile.marks)
            moving.paste(drawn.resize(squares.size, Image.Resampling.BILINEAR), (rim, rim))
            real = boards[0] if arrival < 0.5 else boards[1]
            board = Image.blend(real, moving, min(1, min(arrival, 1 - arrival) / _HANDOVER))
        else:
            board = Image.blend(boards[0], boards[1], share)
        picture.paste(board, box[:2])
        return picture


def _lift_out(picture: Image.Image, box: Box) -> tuple[Image.Image, Image.Image]:
    """Cuts a box out: returns the picture with its ground in the hole, and the piece."""
    emptied = picture.copy()
    emptied.paste(picture.getpixel((0, 0)) or 0, box.corners)
    return emptied, picture.crop(box.corners)
