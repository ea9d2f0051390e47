"""The card of domains: the values that each line's variable has left, as homework writes them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from queens_render.draw.marks import Fill, Mark, Segments, Tile
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.style import Style
from queens_render.draw.text import RIGHT, largest_size, line_height
from queens_render.puzzle.board import Line, Markers, Square
from queens_render.puzzle.constraints import propagate
from queens_render.puzzle.position import Position
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot, event_shown, shown_position
from queens_render.timeline.clip import Clip
from queens_render.words import Words
from queens_render.words.descriptions import describe, join_list, join_sentences

_LARGEST_TEXT = 64
_LEAST_LINES = 8  # a larger board may list only the rows around the one being filled
_LEAST_VALUES = 8  # and only the first values of each

_Fate = Literal["left", "struck", "back"]
_DomainText = tuple[str, str]  # some text, and the fate of the value that it is, if it is one


class Domain(NamedTuple):
    """One variable, with the labels of its values."""

    label: str
    kind: Literal["set", "tried", "left", "empty"]
    values: tuple[tuple[str, _Fate], ...]
    is_current: bool

    @property
    def name(self) -> str:
        return f"Q{self.label}"

    def having(self, *fates: _Fate) -> list[str]:
        return [value for value, fate in self.values if fate in fates]


def _open_squares(
    clip: Clip, at: Position, placed: tuple[Square, ...], removals: int | None = None
) -> set[Square]:
    """Return the squares that these queens leave, less any that the method's propagation takes."""
    markers = Markers(at.n, at.given + placed)
    squares = {each for line in markers.empty_lines(at.axis) for each in markers.free_squares(line)}
    if clip.known_method and clip.known_method.propagates:
        squares -= {removal.square for removal in propagate(markers, at.axis)[:removals]}
    return squares


def domains_of(clip: Clip, shot: SearchShot, words: Words) -> list[Domain]:
    """Return each variable's domain in a shot, as if a safe queen who is rejected stood too."""
    view = shot.subject
    at = shown_position(clip, shot)
    kind = event_shown(clip, shot)
    removals = view.removals
    square = None if view.is_blurred or view.is_over or view.show == "other_board" else at.square
    if square and kind and view.is_pending:
        at = clip.at(view.step - 1)
        kind = ""
        removals = None
    is_tried = kind == "reject" and square and not at.markers().is_attacked(*square)
    placed = (*at.placed, square) if square and is_tried else at.placed
    before = _open_squares(clip, at, placed[:-1])
    left = before & _open_squares(clip, at, placed, removals)
    back: set[Square] = set()
    if square and kind == "lift":
        back = left - _open_squares(clip, at, (*placed, square))
        back -= set(at.line_of(square).squares(at.n))  # her own line had lost nothing
    fates: dict[Square, _Fate] = {} if view.is_blurred else dict.fromkeys(before, "struck")
    fates |= {each: "back" if each in back else "left" for each in left}
    queens: dict[Square, _Fate] = dict.fromkeys(at.given + placed, "left")

    def domain(line: Line) -> Domain:
        squares = line.squares(at.n)
        is_set = not queens.keys().isdisjoint(squares)
        listed = queens if is_set else fates
        values = tuple(
            (words.label(at.axis.across.line_of(each)), listed[each])
            for each in squares
            if each in listed
        )
        label = words.label(line)
        is_current = square in squares
        if is_set:
            return Domain(label, "tried" if is_tried and is_current else "set", values, is_current)
        return Domain(label, "empty" if left.isdisjoint(squares) else "left", values, is_current)

    return [domain(Line(number, at.axis)) for number in range(at.n)]


def _pieces(domain: Domain, room: int) -> list[_DomainText]:
    """Return a domain as text of at most `room` characters, in spans that are styled apart.

    To fit, it first leaves out the struck values, and then values from the end.
    """
    kept = [each for each in domain.values if each[1] != "struck"]
    lists: list[list[_DomainText]] = [[*domain.values], [*kept]]
    lists += [[*kept[:count], (f"… +{len(kept) - count}", "")] for count in range(len(kept))[::-1]]
    lines = [list(_written(domain, values)) for values in lists]
    return next((line for line in lines if sum(len(text) for text, _ in line) <= room), lines[-1])


def _written(domain: Domain, values: list[_DomainText]) -> Iterator[_DomainText]:
    is_set = domain.kind in ("set", "tried")
    yield " = " if is_set else " ∈ {", ""
    for index, value in enumerate(values):
        if index:
            yield ", ", ""
        yield value
    yield {"set": "", "tried": " ?", "left": "}", "empty": "} = ∅"}[domain.kind], ""


def _line_length(style: Style, values: int) -> int:
    """Return the most characters in a line that lists the first so many values."""
    labels = style.words.labels(style.words.axis.across, range(style.n)[:values])
    return len(f"Q{style.n} ∈ {{{', '.join(labels)}}} = ∅")


def _fits(style: Style, width: int, size: int, values: int) -> bool:
    """Return whether such a line, with half a character at each end, fits a width."""
    return (_line_length(style, values) + 1) * style.pen("code").width("0", size) <= width


class DomainsPanel(Card):
    """The card with a line such as Q3 ∈ {2, 4} for each row or column."""

    key = "domains"
    heading = "domains"
    stretch = 3

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        if not _fits(style, width, style.smallest, _LEAST_VALUES):
            return None
        return min(style.n, _LEAST_LINES) * line_height(style.smallest)

    @staticmethod
    def objection(clip: Clip) -> str | None:
        if clip.final.sets_boards:
            return "this solver sets whole boards, and narrows no domains"
        return None

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, clip, box)
        inner = self.inner
        n = style.n

        def fits(size: int) -> bool:
            return _fits(style, inner.width, size, n) and n * line_height(size) <= inner.height

        size = largest_size(style.smallest, style.text(_LARGEST_TEXT), fits)
        self._text_size = size
        self._character = style.pen("code").width("0", size)
        count = min(n, inner.height // line_height(size))
        pitch = min(inner.height // count, 2 * size)
        top = inner.y + (inner.height - count * pitch) // 2
        self.rows = [Box(inner.x, top + row * pitch, inner.width, pitch) for row in range(count)]
        self._line = lru_cache(maxsize=256)(self._line_tile)

    def _listed(self, shot: SearchShot) -> dict[Box, Domain]:
        """Return the lines that there is room for: any emptied, and those near the current one."""
        domains = domains_of(self.clip, shot, self.words)
        depth = len(shown_position(self.clip, shot).placed)
        current = next((row for row, each in enumerate(domains) if each.is_current), depth)

        def urgency(row: int) -> tuple[bool, bool, int]:
            return row != current, domains[row].kind != "empty", abs(row - current)

        rows = sorted(sorted(range(len(domains)), key=urgency)[: len(self.rows)])
        return {box: domains[row] for box, row in zip(self.rows, rows, strict=True)}

    def describe(self, shot: SearchShot) -> str:
        words = self.words
        sentences = []
        for box, domain in self._listed(shot).items():
            values = join_list(words, domain.having("left", "back"))
            phrase = f"domain_{domain.kind}"
            sentences.append(describe(words, phrase, name=domain.name, values=values))
            written = _pieces(domain, self._room(box))
            for fate in ("struck", "back"):
                if changed := join_list(words, (text for text, its in written if its == fate)):
                    phrase = f"domain_{fate}"
                    sentences.append(describe(words, phrase, name=domain.name, values=changed))
        return join_sentences(*sentences)

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        yield self.whole(shot)
        yield from (self._line(box, domain) for box, domain in self._listed(shot).items())
        if len(self.rows) < self.style.n:
            shown = self.words.say("domains_shown", shown=len(self.rows), n=self.style.n)
            yield self.text(shown, self.corner, self.style.smallest, self.theme.muted, RIGHT)

    def _room(self, box: Box) -> int:
        """Return how many characters fit on a line after the variable's name."""
        return box.width // self._character - 1 - len(f"Q{self.style.n}")

    def _line_tile(self, place: Box, domain: Domain) -> Tile:
        style = self.style
        theme = self.theme
        size = self._text_size
        box = place.at_origin
        marks: list[Mark] = []
        if domain.is_current:
            marks.append(Fill(box, theme.highlight, style.px(8)))
        usual = {"set": theme.safe, "empty": theme.rejected}.get(domain.kind, theme.text)
        inks = {"struck": theme.muted, "back": theme.safe}
        name = domain.name.ljust(len(f"Q{style.n}"))
        stroke = max(1, size // 14)
        x = self._character // 2
        for text, fate in [(name, ""), *_pieces(domain, self._room(box))]:
            at = Box(x, 0, len(text) * self._character, box.height)
            ink = inks.get(fate, usual)
            marks.append(style.pen("code").label(text, at._replace(width=box.width), size, ink))
            if fate == "struck":
                marks.append(_strike(at, size, theme.rejected))
            elif fate == "back":
                y = at.height // 2 + size // 2
                marks.append(Fill(at._replace(y=y, height=stroke), ink))
            x = at.right
        called = describe(self.words, "the_domain", name=domain.name)
        return Tile(place, tuple(marks), (f"domain {domain.label}",), called)


def _strike(value: Box, size: int, ink: Colour) -> Segments:
    """A slanting stroke through a value, which a level one would not set apart from a 4."""
    side = value.width + size // 2
    rise = 0.36 * size / side
    square = Box(value.x - size // 4, (value.height - side) // 2, side, side)
    return Segments(square, (((0.1, 0.5 + rise), (0.9, 0.5 - rise)),), 0.08 * size / side, ink)
