"""The turns and mirror images of one solution."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import ceil, cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from queens_render.draw import shapes
from queens_render.draw.board import miniature, mount
from queens_render.draw.panels import Caption, PaintedPanel, Panel
from queens_render.draw.parts import Parts, items
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style, mix
from queens_render.draw.text import CENTRE, line_height
from queens_render.errors import InputError, Message
from queens_render.film.pacing import shares, split_if_long
from queens_render.film.profile import Single, Timed
from queens_render.film.scene import PageStage, Scene, Shot
from queens_render.puzzle.board import FLIPS_AT, MOVES, Columns, family, is_dark
from queens_render.puzzle.events import END, Moment
from queens_render.scenes.builder import SceneBuilder, figure_style, titled, wide_style
from queens_render.words.descriptions import full_board, joined, tell


class Member(NamedTuple):
    """One of a solution's eight images, with the labels that go under it."""

    columns: Columns
    move: str
    name: str
    is_repeat: bool


def _label_size(style: Style, size: Size) -> int:
    return style.text(34 if size[0] > 1.2 * min(style.size) else 26)


def family_tiles(style: Style, area: Box) -> tuple[int, list[Box]]:
    """The side of a member's board, and the box of each member with its labels."""
    labels = 2 * line_height(_label_size(style, area.size)) + style.px(40)

    def room(across: int) -> int:
        height = area.height / (8 // across) - labels - style.px(4)
        return int(min(area.width / across * 0.88, height))

    across = max((4, 2), key=room)
    side = max(1, room(across) // style.n) * style.n
    width = area.width // across
    pitch = side + labels
    top = area.y + (area.height - pitch * (8 // across)) // 2 + style.px(4)
    corners = ((area.x + i % across * width, top + i // across * pitch) for i in range(8))
    return side, [Box(x, y, width, pitch - style.px(34)) for x, y in corners]


def family_picture(style: Style, size: Size, members: Sequence[Member], shown: int) -> Image.Image:
    """Returns a grid of the first `shown` members, in which repeats are dimmed."""
    image = style.blank(size)
    theme = style.theme
    text = _label_size(style, size)
    side, tiles = family_tiles(style, Box(0, 0, *size))
    width = tiles[0].width
    moves = style.pen().fit([member.move for member in members], width - style.px(12), text)
    names = style.pen("bold").fit([member.name for member in members], width - style.px(12), text)
    for member, tile in zip(members[:shown], tiles, strict=False):
        board = miniature(theme, member.columns, side // style.n)
        if member.is_repeat:
            board = Image.blend(board, Image.new("RGB", board.size, theme.background), 0.4)
        box = Box(tile.x + (width - side) // 2, tile.y, side, side)
        mount(image, board, box, theme.faint if member.is_repeat else theme.muted, style.px(2))
        row = Box(tile.x, box.bottom + style.px(6), width, line_height(text))
        style.pen().write(image, member.move, row, moves, theme.text, CENTRE)
        ink = theme.muted if member.is_repeat else theme.solution
        style.pen("bold").write(image, member.name, row._replace(y=row.bottom), names, ink, CENTRE)
    return image


def turning_board(
    style: Style, side: int, columns: Columns, index: int, done: float
) -> Image.Image:
    """Draws a board that is the share `done` of the way through move number `index`.

    The queens stay upright, and one corner is marked.
    """
    theme = style.theme
    n = style.n
    share = done * done * (3 - 2 * done)
    before = MOVES[list(MOVES)[max(index - 1, 0)]]
    angle = 0.0 if index in (0, FLIPS_AT) else pi / 2 * share
    squeeze = cos(pi * share) if index == FLIPS_AT else 1
    scale = side / (n + 0.1) / (abs(cos(angle)) + abs(sin(angle)))

    def point(row: float, col: float, zoom: int = 1) -> Point:
        x, y = before(col - n / 2, row - n / 2)
        right = squeeze * (x * cos(angle) - y * sin(angle))
        down = x * sin(angle) + y * cos(angle)
        return zoom * (side / 2 + scale * right), zoom * (side / 2 + scale * down)

    image = style.blank((2 * side, 2 * side))
    draw = ImageDraw.Draw(image)

    def square(row: float, col: float, across: float) -> list[Point]:
        corners = ((0, 0), (0, across), (across, across), (across, 0))
        return [point(row + down, col + right, 2) for down, right in corners]

    draw.polygon(square(-0.04, -0.04, n + 0.08), theme.muted)
    for row in range(n):
        for col in range(n):
            ground = theme.dark_square if is_dark(n, row, col) else theme.light_square
            draw.polygon(square(row, col, 1), ground)
    draw.polygon([point(0, 0, 2), point(0.36, 0, 2), point(0, 0.36, 2)], theme.text)
    image = image.reduce(2)
    ink = mix(theme.light_square, theme.solution, min(1, 2 * abs(squeeze)))
    for row, col in enumerate(columns):
        shapes.stamp(image, "queen", point(row + 0.5, col + 0.5), scale, ink)
    return image


class FamilyStage(PageStage[int]):
    """The boards side by side, as far as the moves have come."""

    def __init__(self, style: Style, members: Sequence[Member]) -> None:
        super().__init__(style)
        self._members = members

    def own_panels(self) -> list[Panel[Shot[int]]]:
        return [self._tiles(self.area)]

    def names(self, shot: Shot[int]) -> dict[str, str]:
        return {f"item {number}": self._move(each) for number, each in enumerate(self._members, 1)}

    def _move(self, member: Member) -> str:
        """A member's label, with any slope in words, since a screen reader skips a slash."""
        return re.sub(r"[/\\]", lambda slope: tell(self.style.words, slope[0]), member.move)

    def _describe(self, moves: tuple[int, int]) -> str:
        return joined(*map(self._told, self._members[: moves[1]]))

    def _told(self, member: Member) -> str:
        words = self.style.words
        phrase = "member_again" if member.is_repeat else "member"
        squares = full_board(words, member.columns)
        return tell(words, phrase, move=self._move(member), name=member.name, squares=squares)

    def _tiles(self, box: Box) -> Panel[Shot[int]]:
        def paint(moves: tuple[int, int]) -> Image.Image:
            return family_picture(self.style, box.size, self._members, moves[1])

        def parts(moves: tuple[int, int]) -> Parts:
            """A board can be pointed at from the moment that it is on its way."""
            _, tiles = family_tiles(self.style, box)
            return items(tile.inset(0, -self.style.px(12)) for tile in tiles[: moves[0]])

        return PaintedPanel(
            self.style, box, paint, _moves_begun_and_finished, parts, self._describe
        )


class TurningStage(FamilyStage):
    """One large board that turns and flips, beside those that it has become."""

    def own_panels(self) -> list[Panel[Shot[int]]]:
        board, rest = self._boxes()

        def paint(move: tuple[int, float]) -> Image.Image:
            return turning_board(self.style, board.width, self._members[0].columns, *move)

        turning = PaintedPanel(
            self.style, board, paint, _move_so_far, lambda _: {"board": [board]}, self._turned
        )
        return [turning, self._tiles(rest)]

    def _turned(self, move: tuple[int, float]) -> str:
        words = self.style.words
        index, done = move
        squares = full_board(words, self._members[index].columns)
        return tell(words, "turned" if done == 1 else "turning", squares=squares)

    def _boxes(self) -> tuple[Box, Box]:
        """The large board's box, and what is left."""
        area = self.area
        gap = self.style.px(32)
        if area.width > area.height:
            side = min(area.height, area.width * 2 // 5)
            board = Box(area.x, area.y + (area.height - side) // 2, side, side)
            return board, area.after(side + gap)
        side = min(area.width, area.height * 2 // 5)
        board = Box(area.x + (area.width - side) // 2, area.y, side, side)
        return board, area.below(side + gap)


def _move_so_far(shot: Shot[int]) -> tuple[int, float]:
    return shot.subject, shot.fraction


def _moves_begun_and_finished(shot: Shot[int]) -> tuple[int, int]:
    begun = shot.subject + 1
    return begun, begun if shot.fraction == 1 else begun - 1


_MOVE_SECONDS = 0.8
_GIF_FRAMES = 20  # a second, while the board moves


class SymmetryBuilder(SceneBuilder):
    def picture(self, profile: Single) -> Scene[int]:
        style = titled(figure_style(self.options, self.n, profile.surface), self._heading)
        whole = Shot(len(self._members) - 1, caption=Caption(self._heading))
        return Scene([whole], FamilyStage(style, self._members))

    def film(self, profile: Timed) -> Scene[int]:
        style = titled(wide_style(self.options, self.n, profile.surface), self._heading)
        stage = TurningStage(replace(style, panels=("caption",)), self._members)
        return Scene(self._shots(profile), stage, motion=partial(_turning, profile))

    @property
    def _at(self) -> Moment:
        at = self.options.at or Moment("solution", 1)
        if at.kind != "solution":
            raise InputError(
                Message("{option.at:{at}} is no solution. Write {option.at:solution:K}.", at=at)
            )
        return at

    @property
    def _heading(self) -> str:
        words = self.words
        different = words.counted("different", len({member.columns for member in self._members}))
        return words.say("family_title", number=words.number(self._at.number), different=different)

    @cached_property
    def _members(self) -> list[Member]:
        at = self._at
        try:
            self.timeline.check_reach(END)
        except InputError:
            raise InputError(
                Message(
                    "Numbering a family takes the whole search, which is too long for n={n}. "
                    "Lower {option.queens}.",
                    n=self.n,
                )
            ) from None
        words = self.words
        boards = family(self.timeline.find(at).columns)
        numbers = self.timeline.numbers_of(set(boards.values()))
        members: list[Member] = []
        for move, board in boards.items():
            is_repeat = any(board == member.columns for member in members)
            if board in numbers:
                phrase = "family_again" if is_repeat else "solution"
                name = words.say(phrase, number=words.number(numbers[board]))
            else:
                name = words.say("family_absent")
            members.append(Member(board, words.say(f"move_{move}"), name, is_repeat))
        return members

    def _shots(self, profile: Timed) -> list[Shot[int]]:
        words = self.words
        duration = self.options.duration
        texts = [words.say("family_step", move=each.move, name=each.name) for each in self._members]
        stays = [
            ceil((words.reading_seconds(each) + _MOVE_SECONDS) * profile.rate) for each in texts
        ]
        if duration:
            if profile.ticks(duration) < 2 * len(stays) * profile.shortest:
                raise InputError(
                    Message(
                        "{option.duration:{duration:g}} is too short for eight boards. Raise it.",
                        duration=duration,
                    )
                )
            stays = shares(profile.ticks(duration), stays)
        return [
            Shot(index, ticks, Caption(text))
            for index, (text, ticks) in enumerate(zip(texts, stays, strict=True))
        ]


def _turning(profile: Timed, shots: Iterable[Shot[int]]) -> Iterator[Shot[int]]:
    """Begins each new move with the frames of the board on its way."""
    frame = 1 if profile.is_video else ceil(profile.rate / _GIF_FRAMES)
    previous = 0
    for shot in shots:
        count = 0
        if shot.subject != previous:
            count = min(profile.ticks(_MOVE_SECONDS), shot.ticks // 2) // frame
        for index in range(count):
            yield shot._replace(ticks=frame, fraction=(index + 1) / (count + 1))
        yield from split_if_long(shot._replace(ticks=shot.ticks - count * frame), profile)
        previous = shot.subject
