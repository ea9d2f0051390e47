"""The board of a search: what each square shows in a shot, and the same in words.

`BoardPanel` is the panel. `_cells_of` decides its squares, and `_describe_board` describes them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from math import ceil, floor

from queens_render.draw.board import (
    EMPTY,
    REJECTED,
    SAFE,
    SOLVED,
    AttackerLabel,
    Cells,
    Diagram,
    MovingQueen,
    SquareContents,
    attack_dots,
    gutters,
    outline_of,
    show_attack_line,
    show_attacker,
    show_clashes,
    show_counts,
    show_dead_end,
)
from queens_render.draw.marks import Fill, Mark, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.parts import bounding_box
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, line_height
from queens_render.film.scene import Shot
from queens_render.puzzle.board import Axis, Columns, Line, Markers, Square, squares_of
from queens_render.puzzle.constraints import Removal, remaining
from queens_render.puzzle.events import Event, Mistake
from queens_render.puzzle.position import Position, square_of
from queens_render.scenes.search.captions import (
    dead_end_sentence,
    mistake_sentence,
    propagation_sentence,
    rejection_sentence,
)
from queens_render.scenes.search.lookahead import removals_at, removals_with, scores_at
from queens_render.scenes.steps.layout import COUNT_SIZE, gutters_with_counts
from queens_render.scenes.steps.view import SearchShot, SearchView, shown_position
from queens_render.timeline.clip import Clip
from queens_render.timeline.verdict import describe_clashes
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
    list_full_board,
)

_GIVEN = SquareContents("given", "lock")
_GIVEN_SOLVED = SquareContents("solution", "lock")
_TRIED = {"reject": SquareContents("failed"), "place": SquareContents("stood")}
_NEWEST = SquareContents("safe", framed=True)
_LIFTED = SquareContents("lifted", "back")
_LIFTED_SOLUTION = SquareContents("solution_outline", "back")
_CANDIDATE = SquareContents("lifted", framed=True)
_RULING_OUT = {"rejected", "failed", "stood", "blocked", "removed"}  # pieces
# Where a queen comes from and goes back to, in squares down and across from her own.
_OUTSIDE = {Axis.ROW: (-0.4, 0.0), Axis.COLUMN: (0.0, -0.4)}


def is_solved(position: Position, shot: SearchShot) -> bool:
    """Return whether the shot shows its queens as a solution."""
    return position.kind == "solution" and shot.subject.show in ("step", "other_board")


def _count_boxes(style: Style, clip: Clip, board: Box) -> list[Box]:
    """Return a box for each line's count, beyond its coordinate, if the counts can be read."""
    side = board.width // clip.n
    if not clip.picks_tightest_line or side < style.smallest:
        return []
    left, below = gutters_with_counts(style, clip)
    starts = range(0, clip.n * side, side)
    if clip.final.axis is Axis.ROW:
        return [Box(board.x - left, board.y + y, 2 * style.smallest, side) for y in starts]
    height = below - gutters(style)[1]
    margin = max(1, (side - 2 * style.smallest) // 2)
    first = Box(board.x, board.bottom + below - height, side, height).inset(margin, 0)
    return [first._replace(x=first.x + x) for x in starts]


def queen_in_focus(clip: Clip, shot: SearchShot) -> Square | None:
    """Return the queen that the step tries or takes back, or else the newest."""
    at = shown_position(clip, shot)
    is_own = shot.subject.show == "step" and at.step
    return at.square if is_own and at.square else next(reversed(at.queens), None)


class BoardPanel(Panel[SearchShot]):
    """The chessboard, with the queens and the symbols that explain each step."""

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, box)
        self._clip = clip
        self._diagram = Diagram(style, box)
        self._shows_attacks = style.shows_attacks or clip.final.prunes
        self._count_boxes = _count_boxes(style, clip, box)
        self._count = cache(self._count_tile)
        self._queen = cache(self._diagram.queen)
        self.extent = bounding_box([self._diagram.extent, *self._count_boxes])

    def backdrop(self) -> Iterator[Mark]:
        yield from self._diagram.backdrop()

    def tiles(self, shot: SearchShot) -> list[Tile]:
        if missed := self._missed_solution(shot.subject):
            outlines: Cells = dict.fromkeys(enumerate(missed), SquareContents("solution_outline"))
            tiles = self._diagram.tiles(outlines)
            squares = list_full_board(self.words, missed)
            description = partial(describe, self.words, "missed", squares=squares)
        else:
            position = shown_position(self._clip, shot)
            cells, dead_line = self._cells(position, shot)
            counts = self._free_counts(position, shot, cells)
            description = partial(self._describe, position, shot, cells, dead_line, counts)
            tiles = self._diagram.tiles(cells, is_solved(position, shot))
            tightest = min(counts, key=lambda line: (counts[line], line != dead_line), default=None)
            for line, count in counts.items():
                tiles.append(self._count(line.number, count, line == tightest))
        if queen := queen_in_focus(self._clip, shot):
            tiles.append(self._queen(queen))
        return [*tiles, Tile(self.extent, describe=description)]

    def _describe(
        self,
        position: Position,
        shot: SearchShot,
        cells: Cells,
        dead_line: Line | None,
        free_counts: dict[Line, int],
    ) -> str:
        words = self.words
        counts = [
            describe(words, "free_count", count=count, line=words.line(line))
            for line, count in free_counts.items()
        ]
        scored = (Square(*cell) for cell, contents in cells.items() if contents.number is not None)
        scores = [
            describe(words, "square_score", number=cells[each].number, square=words.square(each))
            for each in words.axis.sorted(scored)
        ]
        return join_sentences(
            _describe_board(words, position, shot, cells, dead_line, self._shows_attacks),
            describe(words, "scores", scores=join_list(words, scores)) if scores else "",
            describe(words, "free_counts", counts=join_list(words, counts)) if counts else "",
        )

    def _is_result(self, view: SearchView) -> bool:
        return view.show in ("other_board", "result") and view.step == self._clip.last

    def _missed_solution(self, view: SearchView) -> Columns | None:
        """Return the missed solution that is shown in place of the queens, if one is."""
        return self._clip.comparison.example if self._is_result(view) else None

    def _cells(self, position: Position, shot: SearchShot) -> tuple[Cells, Line | None]:
        clip = self._clip
        blame = self._diagram.attacker_label
        if self._is_result(shot.subject) and clip.closes and position.given:
            start = clip.timeline.initial.markers()
            if line := start.starved_line(clip.axis):  # why the givens allow no solution
                cells, _ = _cells_of(clip, clip.final, Shot(SearchView(0, "close")), False, blame)
                show_dead_end(cells, line, start, blame)
                return cells, line
        return _cells_of(clip, position, shot, self._shows_attacks, blame)

    def _free_counts(self, position: Position, shot: SearchShot, cells: Cells) -> dict[Line, int]:
        """Return the number of free squares of each line that has it written beside it."""
        if not self._count_boxes or shot.subject.is_over:
            return {}
        return {line: len(free) for line, free in _shown_free(position, shot, cells).items()}

    def _count_tile(self, line: int, count: int, is_least: bool) -> Tile:
        """A line's count of free squares, in reverse colours for the one with the fewest."""
        style = self.style
        theme = self.theme
        box = self._count_boxes[line]
        size = min(style.text(COUNT_SIZE), int(box.height / 1.2))
        pill = box.at_origin.inset(0, max(0, (box.height - line_height(size)) // 2))
        ground = Fill(pill, theme.text if is_least else theme.highlight, pill.height // 2)
        ink = theme.background if is_least else theme.text
        return Tile(box, (ground, style.pen("bold").label(str(count), pill, size, ink, CENTRE)))


def _cells_of(
    clip: Clip, at: Position, shot: SearchShot, shows_attacks: bool, blame: AttackerLabel
) -> tuple[Cells, Line | None]:
    """Return what to draw on each square that is not bare, and any line shown as a dead end."""
    view = shot.subject
    if is_solved(at, shot):
        return dict.fromkeys(at.placed, SOLVED) | dict.fromkeys(at.given, _GIVEN_SOLVED), None
    attackers = _attackers(at, shot)
    cells = attack_dots(Markers(at.n, attackers)) if shows_attacks else {}
    if view.shows_event or view.show in ("blur", "settled"):
        for level in at.tried:
            cells |= _tried_cells(level)
    cells |= dict.fromkeys(at.placed, SAFE) | dict.fromkeys(at.given, _GIVEN)
    if view.show == "placed" and at.placed:
        cells[at.placed[-1]] = _NEWEST
    show_clashes(cells, at.clashes(), with_lines=not view.is_blurred)
    if view.show == "settled":
        _show_propagation(cells, at, shot, attackers)
    if not view.shows_event:
        return cells, None
    dead_line = _show_event(cells, at, shot, blame, clip.axis) if at.step else None
    _show_propagation(cells, at, shot, attackers)
    if view.show == "step" and (scores := scores_at(clip, at)):
        _show_scores(cells, scores, [at.square] if at.square else [])
    return cells, dead_line


def _show_propagation(
    cells: Cells, at: Position, shot: SearchShot, attackers: tuple[Square, ...]
) -> None:
    """Ring the removed squares, and show why the newest goes or which line is emptied."""
    view = shot.subject
    removals = removals_with(at, attackers)[: view.removals]
    for square, _ in removals:
        cells[square] = cells.get(square, EMPTY)._replace(piece="removed")
    if view.removals and removals:
        _show_removal(cells, Markers(at.n, attackers), removals)
    is_decided = view.removals is None and _has_removed(at, shot)
    if is_decided and (emptied := at.emptied_line()):
        _outline(cells, emptied, at.n)


def _has_removed(at: Position, shot: SearchShot) -> bool:
    """Return whether the shot shows squares that the step's own queen has removed."""
    has_landed = shot.subject.show == "step" and shot.fraction == 1
    return has_landed and bool(removals_at(at))


def _attackers(at: Position, shot: SearchShot) -> tuple[Square, ...]:
    """Return the queens whose attacks are shown.

    A queen counts once she has landed. So does one who is being lifted, or who is rejected because
    of the squares that she prunes.
    """
    if at.kind == "place":
        return at.queens[:-1] if shot.fraction < 1 else at.queens
    is_lifted = at.kind == "lift" and shot.subject.shows_event
    if at.square and (is_lifted or _has_removed(at, shot)):
        return (*at.queens, at.square)
    return at.queens


def _shown_free(at: Position, shot: SearchShot, cells: Cells) -> dict[Line, list[Square]]:
    """Return the squares of each empty line that the shot shows neither attacked nor ruled out."""
    markers = Markers(at.n, _attackers(at, shot))
    ruled_out = {cell for cell, contents in cells.items() if contents.piece in _RULING_OUT}
    return {
        line: [square for square in markers.free_squares(line) if square not in ruled_out]
        for line in markers.empty_lines(at.axis)
    }


def _outline(cells: Cells, line: Line, n: int) -> None:
    """Outline a line, and leave its squares as they are."""
    for square, sides in outline_of(line, n):
        cells[square] = cells.get(square, EMPTY)._replace(outline=sides)


def _show_removal(cells: Cells, markers: Markers, removals: Sequence[Removal]) -> None:
    """Frame the newest removal, and show it attacking all that is left of the line it starves."""
    square, line = removals[-1]
    lines: Cells = {}
    for target in remaining(markers, line, removals):
        cells[target] = SquareContents("blocked")
        show_attack_line(lines, square, target)
    for cell, contents in lines.items():  # merged, so that no line hides a dot
        cells[cell] = cells.get(cell, EMPTY)._replace(segments=contents.segments)
    cells[square] = cells[square]._replace(framed=True)
    _outline(cells, line, markers.n)


def _show_scores(cells: Cells, scores: dict[Square, int], chosen: Sequence[Square]) -> None:
    """Write the scores on their squares, in place of the dots of the chosen queen's own attack."""
    for square in scores:
        if cells.get(square, EMPTY).piece == "dot":
            cells[square] = cells[square]._replace(piece="")
    show_counts(cells, scores, chosen)


def _show_event(
    cells: Cells, at: Position, shot: SearchShot, blame: AttackerLabel, axis: Axis
) -> Line | None:
    """Add the step's own event to `cells`, as far as it has got. Return any dead end shown."""
    dead_line = None
    view = shot.subject
    square = at.square
    if isinstance(at.event, Mistake):
        _show_mistake(cells, at, at.event)
    elif not square:
        moved = [queen for queen, born in zip(at.placed, at.born, strict=True) if born == at.step]
        cells |= {queen: cells[queen]._replace(framed=True) for queen in moved}
    elif view.is_pending:
        cells[square] = EMPTY if view.line == "full" else _CANDIDATE
        if at.kind == "lift":
            dead_line = _show_failed_line(cells, at, square, blame)
            cells[square] = _NEWEST
    elif shot.fraction < 1:
        _show_motion(cells, at, square, shot, axis)
    elif view.removals is not None:  # her fate is still open
        cells[square] = _NEWEST
    elif at.kind == "lift":
        cells[square] = _LIFTED_SOLUTION if at.before.kind == "solution" else _LIFTED
        if not view.is_brief:
            dead_line = _show_failed_line(cells, at, square, blame)
    else:
        dead_line = _show_attempt(cells, at, square, shot, blame)
    return dead_line


def _show_mistake(cells: Cells, at: Position, mistake: Mistake) -> None:
    """Show a solver's illegal move, or the empty lines of a board that it calls a solution."""
    kind = mistake.event and mistake.event.kind
    markers = at.markers()
    if square := at.square:
        is_empty = kind == "lift" and square not in at.queens
        contents = SquareContents("blocked") if is_empty else REJECTED
        cells[square] = contents._replace(outline="tblr")
        if kind != "lift":
            for attack in markers.attacks(*square):
                show_attacker(cells, attack.by, square)
    if kind == "solution":
        for line in markers.empty_lines(at.axis):
            cells |= {
                square: SquareContents(outline=sides) for square, sides in outline_of(line, at.n)
            }


@lru_cache(maxsize=64)
def _tried_cells(level: frozenset[Event]) -> Cells:
    """Return the small symbols for the squares already tried at one level of the search."""
    # Sorted, so that a square that was both rejected and taken always shows the same.
    return {square: _TRIED[e.kind] for e in sorted(level, reverse=True) if (square := square_of(e))}


def _show_attempt(
    cells: Cells, at: Position, square: Square, shot: SearchShot, blame: AttackerLabel
) -> Line | None:
    """Show a finished placement or rejection, with its reason. Return any dead end shown."""
    stuck = None
    is_dead_end = shot.subject.show == "dead_end"
    if not shot.subject.is_brief:
        if at.placed and (at.kind == "place" or is_dead_end):
            cells[at.placed[-1]] = _NEWEST
        stuck = at.stuck_line() if is_dead_end else at.dead_end()
        if stuck:
            show_dead_end(
                cells, stuck, at.markers(), blame, untried=at.untried(stuck, at.tried[-1])
            )
    if at.kind == "place" or is_dead_end:
        return stuck
    cells[square] = REJECTED._replace(outline=cells[square].outline)
    if attack := at.attack():
        show_attacker(cells, attack.by, square)
    elif starved := at.starved_line():
        show_dead_end(cells, starved, at.markers(square), blame)
        return starved
    elif at.prunes and (hopeless := at.hopeless_line()):
        show_dead_end(cells, hopeless, at.markers(), blame)
        return hopeless
    return stuck


def _show_failed_line(
    cells: Cells, at: Position, square: Square, blame: AttackerLabel
) -> Line | None:
    """Outline and return the line that could take no queen while one stood on `square`."""
    if line := at.failed_line():
        stood = [square_of(event) for event in at.undone if event.kind == "place"]
        show_dead_end(cells, line, at.markers(square), blame, stood, at.untried(line, at.undone))
    return line


def _show_motion(cells: Cells, at: Position, square: Square, shot: SearchShot, axis: Axis) -> None:
    """Show a queen in motion: she glides along her line, or enters or leaves it from the side."""
    fraction = shot.fraction
    row, col = square
    left = (1 - fraction) ** 2  # of the way, so that she slows as she arrives
    origin = square_of(at.before) if at.before.kind in ("reject", "lift") else None
    piece = "rejected" if at.kind == "reject" and shot.subject.removals is None else "safe"
    down, across = _OUTSIDE[axis]
    away = left
    faded = 0.75 * left
    if at.kind == "lift":
        away = 1 - left
        faded = 0.75 * fraction
    elif origin and not shot.subject.line and at.line_of(origin) == at.line_of(square):
        down = origin.row - row
        across = origin.col - col
        faded = 0.0
    y = row + down * away
    x = col + across * away
    if square not in at.queens or at.kind == "place":
        cells[square] = EMPTY
    for cell in {(r, c) for r in (floor(y), ceil(y)) for c in (floor(x), ceil(x))}:
        if min(cell) >= 0:
            mover = MovingQueen(piece, y - cell[0], x - cell[1], faded)
            cells[cell] = cells.get(cell, EMPTY)._replace(mover=mover)


def _describe_board(
    words: Words,
    at: Position,
    shot: SearchShot,
    cells: Cells,
    dead_line: Line | None,
    shows_attacks: bool,
) -> str:
    """Say where the queens stand, what the step does, and what was tried before."""
    shown = _squares_by_piece(cells, at.n)
    queens = shown["safe"] + shown["solution"] + shown["given"]
    queens += [queen for queen in shown["rejected"] if queen in at.queens]
    where = describe_queens(words, queens, at.given)
    if is_solved(at, shot):
        return join_sentences(where, describe(words, "solved"))
    newest = [queen for queen in queens if cells[queen].framed and cells[queen].piece == "safe"]
    is_news = len(queens) > 1 and len(newest) == 1 and at.kind == "place"
    event: Iterable[str] = _describe_event(words, at, shot, dead_line)
    if at.square and _has_removed(at, shot):
        tried = (
            "" if at.square in queens else describe(words, "tried", square=words.square(at.square))
        )
        event = [tried, as_sentence(words, propagation_sentence(at, words, shot.subject.removals))]
    has_dots = shows_attacks and shown["dot"]
    free = [square for line in _shown_free(at, shot, cells).values() for square in line]
    return join_sentences(
        where,
        describe(words, "newest", square=words.square(newest[0])) if is_news else "",
        describe_clashes(words, at.clashes()),
        *event,
        describe_squares(words, "crosses", shown["failed"]),
        describe_squares(words, "stood", shown["stood"]),
        describe_squares(words, "rings", shown["removed"]),
        describe_dots(words, free) if has_dots else "",
    )


def _squares_by_piece(cells: Cells, n: int) -> defaultdict[str, list[Square]]:
    """Return the squares that show each kind of piece."""
    squares = squares_of(n, Axis.ROW)
    shown = defaultdict(list)
    for (row, col), contents in cells.items():
        shown[contents.piece].append(squares[row][col])
    return shown


def _describe_event(
    words: Words, at: Position, shot: SearchShot, line: Line | None
) -> Iterator[str]:
    """Describe the step's own event, as far as it has got in the shot."""
    view = shot.subject
    square = at.square if view.shows_event and at.step else None
    name = words.square(square) if square else ""
    if view.shows_event and isinstance(at.event, Mistake):
        yield as_sentence(words, mistake_sentence(at, at.event, words))
    elif square and not view.is_pending and shot.fraction < 1:
        yield describe(words, "moving", square=name)
    elif square and at.kind == "lift":
        if line:
            yield describe(words, "spent", line=words.line(line))
        if not view.is_pending:
            yield describe(words, "lifted", square=name)
    elif square and view.is_pending:
        if view.line != "full":
            yield describe(words, "candidate", square=name)
    else:
        is_tried = at.kind == "reject" and view.show != "dead_end"
        yield from _describe_failure(words, at, square if is_tried else None, line)


def _describe_failure(
    words: Words, at: Position, tried: Square | None, line: Line | None
) -> Iterator[str]:
    """Say why a tried square fails, and why an outlined line can take no queen."""
    if tried:
        name = words.square(tried)
        yield describe(words, "tried", square=name)
        yield as_sentence(words, rejection_sentence(at, tried, words))
    if line and tried and at.starved_line():
        yield describe_attackers(words, at.markers(tried), line)
    elif line:
        yield as_sentence(words, dead_end_sentence(at, line, words))
        yield describe_attackers(words, at.markers(), line)
