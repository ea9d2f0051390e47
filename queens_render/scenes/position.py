"""One position, legal or not, with its verdict."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from math import dist
from typing import Any, NamedTuple

from queens_render.draw.board import (
    SAFE,
    SOLVED,
    Cells,
    Diagram,
    SmallBoard,
    SquareContents,
    attack_dots,
    gutters,
    show_clashes,
    show_counts,
    show_dead_end,
)
from queens_render.draw.marks import Mark, Stamp, Tile
from queens_render.draw.panels import Caption, Panel
from queens_render.draw.room import NoRoomError
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.style import Style, Theme, mix
from queens_render.errors import InputError
from queens_render.film.scene import PageStage, Scene, Shot, Slide, Stage
from queens_render.puzzle.board import Axis, Line, Markers, Square
from queens_render.puzzle.local_search import MoveTable
from queens_render.puzzle.position import Position
from queens_render.puzzle.trace import search
from queens_render.scenes.figure import (
    page_area,
    with_caption,
)
from queens_render.scenes.search.arrays import ArraysPanel
from queens_render.scenes.search.domains import DomainsPanel
from queens_render.scenes.steps.card import Card, Cards
from queens_render.scenes.steps.layout import place_cards
from queens_render.scenes.steps.view import SearchView
from queens_render.timeline import timeline_of
from queens_render.timeline.clip import Clip
from queens_render.timeline.verdict import (
    Verdict,
    add_board_size,
    describe_clashes,
    verdict_sentence,
)
from queens_render.words import Words
from queens_render.words.descriptions import (
    as_sentence,
    describe,
    describe_attackers,
    describe_dots,
    describe_queens,
    describe_squares,
    join_list,
    join_sentences,
)

POSITION_CARDS: Cards = {"domains": DomainsPanel, "arrays": ArraysPanel}

_STANDING = Shot(SearchView(0))  # a card shows a position as the opening of a search from it

_QueenColours = Mapping[Square, Colour]


class ShownPosition(NamedTuple):
    """A position, and what its picture says about it."""

    verdict: Verdict
    moves: MoveTable | None = None  # the numbers for its squares
    axis: Axis = Axis.ROW
    is_bare: bool = False  # it is a question, so the verdict is held back


def position_scene(shown: ShownPosition, style: Style) -> Scene[bool]:
    """One shot of a position, whose subject is whether the verdict is shown."""
    verdict = shown.verdict
    for name in style.panels:
        if name not in ("caption", *POSITION_CARDS):
            cure = f"Choose from caption, {', '.join(POSITION_CARDS)}; or none."
            raise InputError(f"A position has no {name} panel. {cure}")
    sign, text = verdict_sentence(verdict, style.words)
    text = add_board_size(text, style.words)
    if shown.moves and shown.moves.left:  # a board of one square has no move
        text = _moves_caption(style.words, shown.moves)
    bare = Shot(False)
    shot = bare if shown.is_bare else Shot(True, caption=Caption(text, sign))
    standing = Position(verdict.n, tuple(verdict.queens), shown.axis)
    clip = Clip(timeline_of(search(verdict.n)), 0, standing, closes=False, is_to_the_end=False)
    return Scene([shot], _PositionStage(style, verdict, shown.moves, clip), question=bare)


class _PositionStage(PageStage[bool]):
    """Its subject is whether the verdict is shown."""

    def __init__(self, style: Style, verdict: Verdict, moves: MoveTable | None, clip: Clip) -> None:
        # Room is kept for a caption, so that a question and its answer have the board in one place.
        board, boxes = _lay_out(style, clip, page_area(with_caption(style)))
        cards = (_AnswerCard(POSITION_CARDS[name](style, clip, box)) for name, box in boxes.items())
        super().__init__(style, [_PositionPanel(style, board, verdict, moves), *cards])
        self._verdict = verdict

    def slide_from(self, other: Stage[Any], theirs: Any, ours: bool) -> Slide | None:
        """Queens slide between two positions on boards of one size."""
        if not isinstance(other, _PositionStage) or other.style.n != self.style.n:
            return None
        before = other._queens(theirs)
        after = self._queens(ours)
        if before.keys() == after.keys():
            return None
        return partial(_sliding_board, self.style.theme, self.style.n, before, after)

    def _queens(self, has_verdict: bool) -> _QueenColours:
        """Each queen with the colour in which she is drawn."""
        theme = self.style.theme
        verdict = self._verdict
        if not has_verdict:
            return dict.fromkeys(verdict.queens, theme.given)
        queens = dict.fromkeys(
            verdict.queens, theme.solution if verdict.is_solution else theme.safe
        )
        return queens | {queen: theme.rejected for pair in verdict.attacks for queen in pair}


class _AnswerCard(Panel[Shot[bool]]):
    """A search's card beside a position. It is left blank while the position is a question."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.style, card.box)
        self._card = card

    def backdrop(self) -> Iterator[Mark]:
        yield from self._card.backdrop()

    def tiles(self, shot: Shot[bool]) -> Iterator[Tile]:
        for tile in self._card.tiles(_STANDING):
            yield tile if shot.subject else tile._replace(marks=(), describe=None)


def _lay_out(style: Style, clip: Clip, area: Box) -> tuple[Box, dict[str, Box]]:
    """The boxes of the board and of any cards, which go beside it, or under it on a tall page."""
    chosen = {name: POSITION_CARDS[name] for name in style.panels if name in POSITION_CARDS}
    if not chosen:
        return _board_box(style, area), {}
    gap = style.px(32)
    for share in (0.5, 0.42, 0.34):
        if area.width > 1.3 * area.height:
            board = area._replace(width=round(share * area.width))
            rest = area.after(board.width + gap)
        else:
            board = area._replace(height=round(share * area.height))
            rest = area.below(board.height + gap)
        if cards := place_cards(style, clip, chosen, rest):
            return _board_box(style, board), cards
    raise NoRoomError(f"There is no room for {' and '.join(chosen)} beside a board of {style.n}.")


def _board_box(style: Style, area: Box) -> Box:
    """The largest board that fits in the middle of an area with its coordinates."""
    left, below = gutters(style)
    n = style.n
    side = min(area.width - left, area.height - below - style.px(8)) // n * n
    if side < 3 * n:
        raise NoRoomError(f"The picture is too small for a board of {n}.")
    x = area.x + max(left, (area.width - side) // 2)
    y = area.y + (area.height - side - below) // 2
    return Box(x, y, side, side)


def _sliding_board(
    theme: Theme, n: int, before: _QueenColours, after: _QueenColours, width: int, share: float
) -> Tile:
    """The board when each queen has come `share` of her way. One with no partner fades."""
    side = max(1, width // n)
    box = Box(0, 0, n * side, n * side)
    marks: list[Mark] = [SmallBoard(box, n, theme)]
    for start, end in _pairs(before, after):
        first = before[start] if start else theme.light_square
        last = after[end] if end else theme.light_square
        way = [square for square in (start, end) if square]
        row, col = (a + (b - a) * share for a, b in zip(way[0], way[-1], strict=True))
        ink = mix(first, last, share)
        marks.append(Stamp("queen", ((col + 0.5) * side, (row + 0.5) * side), side, ink))
    return Tile(box, tuple(marks))


def _pairs(
    before: _QueenColours, after: _QueenColours
) -> Iterator[tuple[Square | None, Square | None]]:
    """Pair the squares: a queen stays if she can, or else keeps her row, or goes the least way."""
    starts = set(before)
    ends = set(after)
    ways = sorted(product(before, after), key=lambda way: (way[0].row != way[1].row, dist(*way)))
    for start, end in ways:
        if start in starts and end in ends:
            starts.remove(start)
            ends.remove(end)
            yield start, end
    yield from ((start, None) for start in sorted(starts))
    yield from ((None, end) for end in sorted(ends))


class _PositionPanel(Panel[Shot[bool]]):
    """The board, with or without the colours and lines of its verdict."""

    def __init__(self, style: Style, box: Box, verdict: Verdict, moves: MoveTable | None) -> None:
        super().__init__(style, box)
        self._verdict = verdict
        self._moves = moves
        self._has_dots = style.shows_attacks and not moves  # the numbers take their place
        self._diagram = Diagram(style, self.box)

    def backdrop(self) -> Iterator[Mark]:
        yield from self._diagram.backdrop()

    def tiles(self, shot: Shot[bool]) -> Iterator[Tile]:
        verdict = self._verdict
        diagram = self._diagram
        yield from diagram.tiles(self._cells(shot), shot.subject and verdict.is_solution)
        if verdict.queens:  # the lowest, whom a search would have placed last
            yield diagram.queen(max(verdict.queens))
        yield Tile(diagram.extent, describe=partial(self._describe, shot))

    def _cells(self, shot: Shot[bool]) -> Cells:
        verdict = self._verdict
        markers = Markers(verdict.n, verdict.queens)
        cells = attack_dots(markers) if self._has_dots else {}
        if moves := self._moves:
            show_counts(cells, moves.left, moves.best if shot.subject else ())
        if not shot.subject:  # green would give away that they are safe
            return cells | dict.fromkeys(verdict.queens, SquareContents("given"))
        cells |= dict.fromkeys(verdict.queens, SOLVED if verdict.is_solution else SAFE)
        show_clashes(cells, verdict.attacks, with_lines=True)
        if verdict.starved:
            show_dead_end(cells, verdict.starved, markers, self._diagram.attacker_label)
        return cells

    def _describe(self, shot: Shot[bool]) -> str:
        """The verdict is given only as far as the board or its caption shows it."""
        words = self.words
        verdict = self._verdict
        markers = Markers(verdict.n, verdict.queens)
        sentences = [describe_queens(words, verdict.queens)]
        if words.notation != "chess":
            sentences.append(describe(words, "pairs"))
        if self._moves and self._moves.left:
            sentences.append(_describe_moves(words, self._moves, names_best=shot.subject))
        if self._has_dots and verdict.queens:
            lines = markers.empty_lines(Axis.ROW)
            free = [square for line in lines for square in markers.free_squares(line)]
            sentences.append(describe_dots(words, free))
        if shot.subject:
            _, judged = verdict_sentence(verdict, words)
            is_drawn = verdict.is_solution or verdict.starved
            caption = shot.caption if "caption" in self.style.panels else None
            is_written = caption and judged in caption.text
            if verdict.attacks:
                sentences.append(describe_clashes(words, verdict.attacks))
            elif is_drawn or is_written:
                sentences.append(as_sentence(words, judged))
            if verdict.starved:
                sentences.append(describe_attackers(words, markers, verdict.starved))
        return join_sentences(*sentences)


def _moves_caption(words: Words, moves: MoveTable) -> str:
    """Say what the numbers mean, and set the best of them against the board as it is."""
    meaning = words.say("pairs_along", moves.axis)
    least = min(moves.left.values())
    return words.say("pairs_now_and_best", meaning=meaning, now=moves.pairs, best=least)


def _describe_moves(words: Words, moves: MoveTable, names_best: bool) -> str:
    """Say what the numbers mean, and read them out line by line."""
    sentences = [as_sentence(words, words.say("pairs_along", moves.axis))]
    for number in range(words.n):
        line = Line(number, moves.axis)
        counts = [
            str(moves.left.get(each, describe(words, "her"))) for each in line.squares(words.n)
        ]
        name = words.capitalise(words.line(line))
        sentences.append(
            describe(words, "counts_along", moves.axis, line=name, all=join_list(words, counts))
        )
    if names_best:
        sentences.append(describe_squares(words, "best_moves", moves.best))
    return join_sentences(*sentences)
