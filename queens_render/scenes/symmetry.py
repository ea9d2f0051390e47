"""The turns and mirror images of one solution."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil, cos, pi, sin
from typing import NamedTuple

from queens_render.draw.board import miniature
from queens_render.draw.marks import Mark, Polygons, Stamp, Tile, Veil
from queens_render.draw.panels import Caption, Panel
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style, mix
from queens_render.draw.text import CENTRE, line_height
from queens_render.errors import InputError, Message
from queens_render.film.pacing import apportion, split_if_long
from queens_render.film.profile import Timed
from queens_render.film.scene import PageStage, Scene, Shot
from queens_render.puzzle.board import FLIPS_AT, SYMMETRIES, Columns, is_dark, symmetric_boards
from queens_render.puzzle.events import END, Moment
from queens_render.scenes.figure import (
    figure_scene,
    page_area,
    with_caption,
)
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words
from queens_render.words.descriptions import describe, join_sentences, list_full_board

_MOVE_SECONDS = 0.8
_GIF_FRAMES = 20  # a second, while the board moves


class _Member(NamedTuple):
    """One of a solution's eight images, with the labels that go under it."""

    columns: Columns
    move: str
    name: str
    is_repeat: bool


def symmetry_picture(timeline: Timeline, at: Moment, style: Style) -> Scene[int]:
    """A solution's eight images. A shot's subject is the index of the latest move."""
    members = _members(timeline, at, style.words)
    heading = _heading(members, at, style.words)
    style = style.titled(heading)
    return figure_scene(
        [_FamilyPanel(style, page_area(style), members)], [len(members) - 1], heading
    )


def symmetry_film(
    timeline: Timeline, at: Moment, style: Style, profile: Timed, duration: float | None
) -> Scene[int]:
    """One large board turns and flips, beside the boards that it has become."""
    members = _members(timeline, at, style.words)
    style = with_caption(style.titled(_heading(members, at, style.words)))
    board, grid = _split_page(style)
    panels = _TurningBoard(style, board, members), _FamilyPanel(style, grid, members)
    shots = _shots(members, style.words, profile, duration)
    return Scene(shots, PageStage(style, panels), motion=partial(_add_turns, profile))


def _heading(members: Sequence[_Member], at: Moment, words: Words) -> str:
    different = words.counted("different", len({member.columns for member in members}))
    return words.say("family_title", number=words.number(at.number), different=different)


def _members(timeline: Timeline, at: Moment, words: Words) -> list[_Member]:
    if at.kind != "solution":
        raise InputError(
            Message("{option.at:{at}} is no solution. Write {option.at:solution:K}.", at=at)
        )
    try:
        timeline.check_reach(END)
    except InputError:
        raise InputError(
            Message(
                "Numbering a family takes the whole search, which is too long for n={n}. "
                "Lower {option.queens}.",
                n=timeline.n,
            )
        ) from None
    boards = symmetric_boards(timeline.find(at).columns)
    numbers = timeline.numbers_of(set(boards.values()))
    members: list[_Member] = []
    for move, board in boards.items():
        is_repeat = any(board == member.columns for member in members)
        if board in numbers:
            phrase = "family_again" if is_repeat else "solution"
            name = words.say(phrase, number=words.number(numbers[board]))
        else:
            name = words.say("family_absent")
        members.append(_Member(board, words.say(f"move_{move}"), name, is_repeat))
    return members


def _shots(
    members: Sequence[_Member], words: Words, profile: Timed, duration: float | None
) -> list[Shot[int]]:
    texts = [words.say("family_step", move=each.move, name=each.name) for each in members]
    holds = [ceil((words.reading_seconds(each) + _MOVE_SECONDS) * profile.rate) for each in texts]
    if duration:
        if profile.ticks(duration) < 2 * len(holds) * profile.shortest:
            raise InputError(
                Message(
                    "{option.duration:{duration:g}} is too short for eight boards. Raise it.",
                    duration=duration,
                )
            )
        holds = apportion(profile.ticks(duration), holds)
    return [
        Shot(index, ticks, Caption(text))
        for index, (text, ticks) in enumerate(zip(texts, holds, strict=True))
    ]


def _split_page(style: Style) -> tuple[Box, Box]:
    """The large board's box, and what is left beside or under it."""
    area = page_area(style)
    gap = style.px(32)
    if area.width > area.height:
        side = min(area.height, area.width * 2 // 5)
        return area._replace(width=side).centred((side, side)), area.after(side + gap)
    side = min(area.width, area.height * 2 // 5)
    return area._replace(height=side).centred((side, side)), area.below(side + gap)


def _add_turns(profile: Timed, shots: Iterable[Shot[int]]) -> Iterator[Shot[int]]:
    """Begin each new move with the frames of the board on its way."""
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


class _FamilyPanel(Panel[Shot[int]]):
    """The eight boards in a grid, with repeats dimmed.

    A board is drawn once its move is finished, but can be pointed at from the beginning.
    """

    def __init__(self, style: Style, box: Box, members: Sequence[_Member]) -> None:
        super().__init__(style, box)
        self._members = members
        self._text = style.text(34 if box.width > 1.2 * min(style.size) else 26)
        labels = 2 * line_height(self._text) + style.px(40)

        def room(across: int) -> int:
            height = box.height / (8 // across) - labels - style.px(4)
            return int(min(box.width / across * 0.88, height))

        across = max((4, 2), key=room)
        self._side = max(1, room(across) // style.n) * style.n
        width = box.width // across
        pitch = self._side + labels
        top = (box.height - pitch * (8 // across)) // 2 + style.px(4)
        first = Box(0, top, width, pitch - style.px(34))
        self._slots = [first.moved(i % across * width, i // across * pitch) for i in range(8)]

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        begun = self._members[: shot.subject + 1]
        finished = begun if shot.fraction == 1 else begun[:-1]
        yield Tile(
            self.box,
            tuple(self._marks(finished)),
            describe=lambda: join_sentences(*map(self._describe_member, finished)),
        )
        for index, member in enumerate(begun):
            box = self._slots[index].moved(self.box.x, self.box.y).inset(0, -self.style.px(12))
            yield Tile(box, (), (f"item {index + 1}",), self._move_name(member))

    def _marks(self, members: Sequence[_Member]) -> Iterator[Mark]:
        style = self.style
        theme = self.theme
        side = self._side
        bold = style.pen("bold")
        room = self._slots[0].width - style.px(12)
        move_size = style.pen().fit([member.move for member in self._members], room, self._text)
        name_size = bold.fit([member.name for member in self._members], room, self._text)
        for member, slot in zip(members, self._slots, strict=False):
            box = Box(slot.x + (slot.width - side) // 2, slot.y, side, side)
            rim = theme.faint if member.is_repeat else theme.muted
            yield from miniature(style, member.columns, box).framed(rim, style.px(2))
            if member.is_repeat:
                yield Veil(box, theme.background, 0.4)
            row = slot._replace(y=box.bottom + style.px(6), height=line_height(self._text))
            yield style.pen().label(member.move, row, move_size, theme.text, CENTRE)
            ink = theme.muted if member.is_repeat else theme.solution
            yield bold.label(member.name, row._replace(y=row.bottom), name_size, ink, CENTRE)

    def _move_name(self, member: _Member) -> str:
        """A member's label, with any slope in words, since a screen reader skips a slash."""
        return re.sub(r"[/\\]", lambda slope: describe(self.words, slope[0]), member.move)

    def _describe_member(self, member: _Member) -> str:
        phrase = "member_again" if member.is_repeat else "member"
        move = self._move_name(member)
        squares = list_full_board(self.words, member.columns)
        return describe(self.words, phrase, move=move, name=member.name, squares=squares)


class _TurningBoard(Panel[Shot[int]]):
    """One large board, part of the way through its latest move.

    The queens stay upright, and a triangle in one corner shows how the board lies.
    """

    def __init__(self, style: Style, box: Box, members: Sequence[_Member]) -> None:
        super().__init__(style, box)
        self._members = members

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        marks = tuple(self._marks(shot.subject, shot.fraction))
        yield Tile(self.box, marks, ("board",), describe=partial(self._describe, shot))

    def _marks(self, index: int, done: float) -> Iterator[Mark]:
        side = self.box.width
        theme = self.theme
        n = self.style.n
        share = done * done * (3 - 2 * done)
        before = SYMMETRIES[list(SYMMETRIES)[max(index - 1, 0)]]
        angle = 0.0 if index in (0, FLIPS_AT) else pi / 2 * share
        squeeze = cos(pi * share) if index == FLIPS_AT else 1
        scale = side / (n + 0.1) / (abs(cos(angle)) + abs(sin(angle)))

        def point(row: float, col: float) -> Point:
            x, y = before(col - n / 2, row - n / 2)
            right = squeeze * (x * cos(angle) - y * sin(angle))
            down = x * sin(angle) + y * cos(angle)
            return side / 2 + scale * right, side / 2 + scale * down

        def square(row: float, col: float, across: float) -> tuple[Point, ...]:
            corners = ((0, 0), (0, across), (across, across), (across, 0))
            return tuple(point(row + down, col + right) for down, right in corners)

        polygons = [(theme.muted, square(-0.04, -0.04, n + 0.08))]
        for row in range(n):
            for col in range(n):
                ground = theme.dark_square if is_dark(n, row, col) else theme.light_square
                polygons.append((ground, square(row, col, 1)))
        polygons.append((theme.text, (point(0, 0), point(0.36, 0), point(0, 0.36))))
        yield Polygons(self.box.size, self.style.page_colour, tuple(polygons))
        ink = mix(theme.light_square, theme.solution, min(1, 2 * abs(squeeze)))
        for row, col in enumerate(self._members[0].columns):
            yield Stamp("queen", point(row + 0.5, col + 0.5), scale, ink)

    def _describe(self, shot: Shot[int]) -> str:
        squares = list_full_board(self.words, self._members[shot.subject].columns)
        return describe(self.words, "turned" if shot.fraction == 1 else "turning", squares=squares)
