"""The stage of a local search. It has a board, counters and captions of its own."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from queens_render.draw.board import (
    EMPTY,
    SAFE,
    SOLVED,
    Cells,
    Diagram,
    MovingQueen,
    show_attack_line,
    show_clashes,
    show_counts,
)
from queens_render.draw.marks import Mark, Tile
from queens_render.draw.panels import Caption, Panel
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.puzzle.board import Square, clashes
from queens_render.puzzle.local_search import best_of
from queens_render.puzzle.methods import Move
from queens_render.scenes.local_search.plot import ConflictsPanel
from queens_render.scenes.search.code import CodePanel
from queens_render.scenes.search.solutions import SolutionsPanel
from queens_render.scenes.steps.stage import ClipStage
from queens_render.scenes.steps.view import SearchShot, SearchView
from queens_render.timeline.clip import Clip
from queens_render.timeline.local_search import MOVES, LocalSearchRun
from queens_render.timeline.verdict import describe_clashes
from queens_render.words import Words
from queens_render.words.descriptions import (
    as_sentence,
    describe,
    describe_queens,
    join_list,
    join_sentences,
    list_few_squares,
)

_SIGNS = {"better": "place", "level": "opening", "worse": "reject"}  # beside a move's caption


class CandidateMoves(NamedTuple):
    """The moves that a method weighs on one board, and those that it then makes."""

    numbers: dict[Square, int]  # the score of each square; none for an unknown solver
    moves: list[Move]

    @property
    def best(self) -> list[Square]:
        return best_of(self.numbers)


def board_step(local_run: LocalSearchRun, picture: int) -> int:
    """The step whose board a picture shows. The opening shows the first."""
    return min(max(picture, 1), len(local_run.changes) - 1)


def candidate_moves(local_run: LocalSearchRun, step: int) -> CandidateMoves:
    moves = local_run.moved(step + 1) if local_run.following(step) in MOVES else []
    return CandidateMoves(local_run.rules.scores(local_run.step_from(step, moves)), moves)


def caption_of(local_run: LocalSearchRun, view: SearchView, words: Words) -> Caption:
    """The caption of one picture of a local search."""
    step = board_step(local_run, view.step)
    if view.is_fast:
        return Caption(words.say("fast"), "fast")
    if not view.step:
        text = words.say("climb_opening")
        if local_run.method:
            text = words.say("opening_method", method=words.say(local_run.method), goal=text)
        return Caption(text, "opening")
    if local_run.changes[step] == "solution":
        moves = words.counted("moves", local_run.moves[step])
        return Caption(words.say("climb_solved", moves=moves), "solution")
    if not local_run.pairs[step]:
        return Caption(words.say("climb_peace"), "place")
    if view.is_over:
        return Caption(words.say("climb_unsolved"), "close")
    if view.show == "placed":
        return Caption(words.say("climb_restart"), "lift")
    if view.show == "numbers":
        return Caption(_explain_numbers(local_run, step, words), "ask")
    return _what_follows(local_run, step, words)


def _explain_numbers(local_run: LocalSearchRun, step: int, words: Words) -> str:
    """The sentence that explains the numbers on the board. It may name the queen that moves."""
    moves = candidate_moves(local_run, step).moves
    square = words.square(moves[0][0]) if moves else ""
    return words.say(local_run.rules.scores_phrase, square=square)


def _what_follows(local_run: LocalSearchRun, step: int, words: Words) -> Caption:
    """The caption that says what the search does with an unsolved board."""
    change = local_run.following(step)
    if change == "stay":
        return Caption(words.say(local_run.rules.stay_phrase), "close")
    if change not in MOVES:
        return _why_it_ends(local_run, step, words)
    seen = candidate_moves(local_run, step)
    ways = (
        words.say("climb_way", origin=words.square(origin), goal=words.square(goal))
        for origin, goal in seen.moves
    )
    pairs = local_run.pairs[step]
    is_plateau = (
        local_run.rules.can_be_stuck
        and change == "level"
        and min(seen.numbers.values(), default=0) == pairs
    )
    phrase = "climb_plateau" if is_plateau else f"climb_{change}"
    text = words.say(
        phrase, way=join_list(words, ways), before=pairs, after=local_run.pairs[step + 1]
    )
    return Caption(text, _SIGNS[change])


def _why_it_ends(local_run: LocalSearchRun, step: int, words: Words) -> Caption:
    """The caption that says why a board is left unsolved."""
    pairs = local_run.pairs[step]
    conflicts, movable, _ = local_run.step_from(step, [])
    least = min(conflicts.after_moves(movable).values(), default=0)
    if least < pairs or not local_run.rules.can_be_stuck:
        phrase = "climb_leaves" if local_run.following(step) else "climb_stops"
    else:
        phrase = "climb_stuck_level" if least == pairs else "climb_stuck"
    return Caption(words.say(phrase, pairs=pairs, least=least), "reject")


class LocalSearchBoard(Panel[SearchShot]):
    """A full board with its attacking pairs, the scores of its squares, and the next move."""

    def __init__(self, style: Style, local_run: LocalSearchRun, box: Box) -> None:
        super().__init__(style, box)
        self._local_run = local_run
        self._diagram = Diagram(style, box)

    def backdrop(self) -> Iterator[Mark]:
        yield from self._diagram.backdrop()

    def _candidate_moves(self, shot: SearchShot) -> CandidateMoves:
        view = shot.subject
        if view.step and view.show in ("step", "numbers") and not view.is_brief:
            return candidate_moves(self._local_run, board_step(self._local_run, view.step))
        return CandidateMoves({}, [])

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        """The part "queen" is the one that moves next, and "best" is the lowest numbers."""
        local_run = self._local_run
        view = shot.subject
        step = board_step(local_run, view.step)
        queens = local_run.queens(step)
        is_solved = local_run.changes[step] == "solution"
        cells: Cells = dict.fromkeys(queens, SOLVED if is_solved else SAFE)
        pairs = clashes(local_run.n, queens, local_run.axis)
        moving = local_run.moved(step + 1) if shot.fraction < 1 else []
        show_clashes(cells, pairs, with_lines=False)
        origins = {origin for origin, _ in moving}
        for pair in () if view.is_blurred else filter(origins.isdisjoint, pairs):
            show_attack_line(cells, *pair)
        cells |= {queen: cells[queen]._replace(sign="lock") for queen in local_run.given}
        seen = self._candidate_moves(shot)
        is_decided = view.show == "step"
        show_counts(cells, seen.numbers, seen.best if is_decided else ())
        _slide(cells, moving, shot.fraction)
        if is_decided:
            for square in (end for move in seen.moves for end in move):
                cells[square] = cells.get(square, EMPTY)._replace(framed=True)
        yield from self._diagram.tiles(cells, is_solved)
        yield from (self._diagram.queen(origin) for origin, _ in seen.moves[:1])
        name = list_few_squares(self.words, seen.best)
        yield from (Tile(self._diagram.box_of(best), (), ("best",), name) for best in seen.best)
        yield Tile(self._diagram.extent, describe=partial(self._describe, shot))

    def _describe(self, shot: SearchShot) -> str:
        local_run = self._local_run
        words = self.words
        step = board_step(local_run, shot.subject.step)
        queens = local_run.queens(step)
        sentences = [
            describe_queens(words, queens, local_run.given),
            describe(words, "pairs") if words.notation != "chess" else "",
            describe_clashes(words, clashes(local_run.n, queens, local_run.axis)),
            describe(words, "solved") if local_run.changes[step] == "solution" else "",
        ]
        seen = self._candidate_moves(shot)
        if seen.numbers:
            sentences.append(as_sentence(words, _explain_numbers(local_run, step, words)))
        if shot.subject.show == "step" and (best := seen.best):  # only then are they highlighted
            lowest = words.say(
                "climb_lowest", number=seen.numbers[best[0]], squares=list_few_squares(words, best)
            )
            sentences.append(as_sentence(words, lowest))
        return join_sentences(*sentences)


def _slide(cells: Cells, moves: Sequence[Move], fraction: float) -> None:
    """Shows each queen that moves part of the way along her line."""
    share = fraction * fraction * (3 - 2 * fraction)
    for origin, goal in moves:
        piece = cells.pop(origin).piece
        x = origin.col + (goal.col - origin.col) * share
        y = origin.row + (goal.row - origin.row) * share
        for row, col in product({floor(y), ceil(y)}, {floor(x), ceil(x)}):
            cells[row, col] = EMPTY._replace(mover=MovingQueen(piece, y - row, x - col))


class _LoopCodePanel(CodePanel):
    """The code of a local search, which is one loop and has no variables to show."""

    @staticmethod
    def _objection_to_tags(clip: Clip) -> str:
        return "the tags of a listing are for backtracking, not for local search"

    def _lines_run(self, view: SearchView) -> tuple[tuple[str, ...], str]:
        assert self.clip.local_run
        lines = self.clip.local_run.lines_run(view.step)
        return lines, lines[-1]

    def _values(self, shot: SearchShot) -> list[str]:
        return []


_CARDS = {card.key: card for card in (ConflictsPanel, _LoopCodePanel, SolutionsPanel)}


class LocalSearchStage(ClipStage):
    """The stage of a search that begins with a full board and moves its queens."""

    cards = _CARDS
    counters = ("moves", "pairs")

    @property
    def _local_run(self) -> LocalSearchRun:
        assert self._clip.local_run
        return self._clip.local_run

    def _board(self, box: Box) -> Panel[SearchShot]:
        return LocalSearchBoard(self.layout.style, self._local_run, box)

    def caption(self, shot: SearchShot) -> Caption:
        return shot.caption or caption_of(self._local_run, shot.subject, self._words)

    @property
    def _largest_count(self) -> int:
        return self._local_run.moves[-1]

    def _counts(self, shot: SearchShot) -> tuple[int, int]:
        step = board_step(self._local_run, shot.subject.step)
        return self._local_run.moves[step], self._local_run.pairs[step]

    def progress_text(self, view: SearchView) -> str:
        step = board_step(self._local_run, view.step)
        number = self._words.number(step)
        return self._words.say("climb_at", number=number, pairs=self._local_run.pairs[step])
