"""A step of a search as an exercise, in which a student makes the move."""

from collections.abc import Iterator

from queens_render.film.stepping import Turn
from queens_render.puzzle.board import Line, Square
from queens_render.puzzle.constraints import remaining, scores
from queens_render.puzzle.events import REJECT
from queens_render.puzzle.position import Position, square_of
from queens_render.scenes.search.captions import event_sentence
from queens_render.scenes.search.lookahead import removals_with
from queens_render.timeline.clip import Clip
from queens_render.words import Words


def is_pruned(at: Position) -> bool:
    """Whether a step tries a free square, and gives it up because a line then has none left."""
    if not (at.prunes and at.kind == "reject" and at.square):
        return False
    return not (at.markers().is_attacked(*at.square) or at.is_refusal())


def rule_of_turns(clip: Clip, words: Words) -> str:
    """Say in what order a search makes its moves, if it keeps to a method that we know."""
    method = clip.known_method
    if not (method and clip.keeps_its_method):
        return ""
    line = words.say("turn_tightest_line" if clip.picks_tightest_line else "turn_first_line")
    square = words.say("turn_best_square" if method.scores_squares else "turn_first_square")
    return f"{line} {square}"


def turn_at(clip: Clip, at: Position, words: Words) -> Turn | None:
    """The turn of a step that tries a free square or takes a queen back.

    Only the squares of the line that is being filled have a reason to be wrong.
    """
    is_move = at.kind in ("place", "lift") or is_pruned(at)
    if not (is_move and at.square and at.step in clip.steps):
        return None
    before = clip.at(at.step - 1)
    own_line = at.line_of(at.square)
    is_lift = at.kind == "lift"
    line = at.failed_line() if is_lift else own_line

    def number(square: Square) -> int:
        return square.row * clip.n + square.col

    wrong = dict(_ruled_out(before, line, words)) if line else {}
    fair = dict(_as_good(clip, before, at, words))
    return Turn(
        number(at.square),
        list(map(number, before.queens)),
        {number(square): remark for square, remark in fair.items()},
        {number(square): reason for square, reason in wrong.items()},
        words.say("hint_lift" if is_lift else "hint_place", line=words.line(own_line)),
    )


def _ruled_out(at: Position, line: Line, words: Words) -> Iterator[tuple[Square, str]]:
    """The squares of a line that are no longer worth a try, each with the reason."""
    markers = at.markers()
    tried = set(map(square_of, at.tried[-1]))
    removed = dict(removals_with(at, at.queens))
    for square in line.squares(at.n):
        name = words.square(square)
        if attacks := markers.attacks(*square):
            yield square, words.attack(square, attacks[0])
        elif square in removed:
            yield square, words.say("removal", square=name, line=words.line(removed[square]))
        elif square in tried:
            yield square, words.say("tried_already", square=name)


def _as_good(
    clip: Clip, before: Position, at: Position, words: Words
) -> Iterator[tuple[Square, str]]:
    """The other squares that the method could try, each with why the search does not."""
    for square in _choices(clip, before):
        if square == at.square:
            continue
        name = words.square(square)
        attempt = before._replace(event=REJECT[square.row][square.col], step=at.step)
        if not clip.keeps_its_method:
            yield square, words.say("turn_also_safe", square=name)
        elif not clip.fails_as_its_method and is_pruned(attempt):  # a try that the trace leaves out
            yield square, event_sentence(attempt, words)
        else:
            phrase = "turn_tied_line" if clip.picks_tightest_line else "turn_tied_square"
            yield square, words.say(phrase, square=name)


def _choices(clip: Clip, at: Position) -> list[Square]:
    """The squares that the method could try next, however it broke its ties.

    A solver that follows no known method could try any free one.
    """
    method = clip.known_method if clip.keeps_its_method else None
    if method and not method.prunes:
        return []  # its order leaves no choice
    markers = at.markers()
    tried = set(filter(None, map(square_of, at.tried[-1])))
    lines = sorted(set(map(at.line_of, tried))) or markers.empty_lines(at.axis)
    if method and clip.picks_tightest_line:
        counts = {line: len(markers.free_squares(line)) for line in lines}
        lines = [line for line in lines if counts[line] == min(counts.values())]
    elif method:
        lines = lines[:1]
    choices = []
    removals = removals_with(at, at.queens)
    for line in lines:
        left = [square for square in remaining(markers, line, removals) if square not in tried]
        if method and method.scores_squares:
            score = scores(markers, line)
            left = [square for square in left if score[square] == max(map(score.__getitem__, left))]
        elif method:
            left = left[:1]
        choices += left
    return choices
