"""A step of a search as an exercise, in which a student makes the move."""

from queens_render.film.stepping import Turn
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import PLACE, REJECT
from queens_render.scenes.search.captions import rejection_sentence
from queens_render.timeline.clip import Clip
from queens_render.words import Words


def turn_at(clip: Clip, step: int, words: Words) -> Turn | None:
    """The turn of a step that places a queen or takes one back.

    Only the squares of the line that is being filled have a reason to be wrong.
    """
    at = clip.at(step)
    if step not in clip.steps or at.kind not in ("place", "lift") or not at.square:
        return None
    before = clip.at(step - 1)
    markers = before.markers()
    tried = before.tried[-1]
    line = at.line_of(at.square) if at.kind == "place" else at.failed_line()

    def number(square: Square) -> int:
        return square.row * clip.n + square.col

    wrong = {}
    for square in line.squares(clip.n) if line else ():
        rejection = REJECT[square.row][square.col]
        if square == at.square or square in before.queens:
            continue
        if rejection in tried or markers.is_attacked(*square):
            reason = rejection_sentence(before._replace(event=rejection), square, words)
            wrong[number(square)] = reason
        elif PLACE[square.row][square.col] in tried:
            wrong[number(square)] = words.say("tried_already", square=words.square(square))
    hint = words.say(f"hint_{at.kind}", line=words.line(at.line_of(at.square)))
    return Turn(number(at.square), wrong, hint)
