"""Writes the sentence under each shot.

Each claim is worked out from the position, so that it is true for any solver.
"""

from queens_render.draw.panels import Caption
from queens_render.puzzle.board import Line, Square
from queens_render.puzzle.events import Mistake
from queens_render.puzzle.position import Position, square_of
from queens_render.puzzle.replay import Bounds
from queens_render.scenes.search.lookahead import removals_at, scores_at
from queens_render.scenes.steps.view import SearchShot, event_shown, next_line
from queens_render.timeline.clip import Clip
from queens_render.timeline.verdict import clash_sentence, doom_sentence
from queens_render.words import Words


def caption_of(clip: Clip, shot: SearchShot, words: Words) -> Caption:
    """Return the story's caption, with the step's own words and sign where it gave none."""
    view = shot.subject
    if view.is_pending and (early := _before_the_test(clip, shot, words)):
        return Caption(early, "ask")
    if shot.caption:
        return shot.caption._replace(sign=shot.caption.sign or _sign(clip, shot))
    if view.is_fast:
        return Caption(words.say("fast"), "fast")
    if view.is_over:
        return Caption(result_sentence(clip, words), "close")
    at = clip.at(view.step)
    brief = ""
    if at.kind == "solution":
        brief = words.say("solution", number=words.number(at.solutions))
    return Caption(step_sentence(clip, view.step, words), _sign(clip, shot), brief)


def _before_the_test(clip: Clip, shot: SearchShot, words: Words) -> str:
    """Name the square that the code is about to test, where the caption would give the verdict."""
    at = clip.at(shot.subject.step)
    is_about_one_step = not shot.caption or step_sentence(clip, at.step, words) in shot.caption.text
    if at.square and at.kind != "lift" and is_about_one_step:
        return words.say("next_to_try", square=words.square(at.square))
    return ""


def _sign(clip: Clip, shot: SearchShot) -> str:
    """Return the name of the sign that goes before a shot's caption."""
    kind = event_shown(clip, shot)
    if kind == "board":
        return "reject" if clip.at(shot.subject.step).clashes() else "place"
    return kind


def step_sentence(clip: Clip, step: int, words: Words) -> str:
    """Say what a step does, in terms of its method or its recursion where they add something."""
    at = clip.at(step)
    if not step:
        return name_method(clip, goal_sentence(at, words), words)
    if words.speaks_of_calls and (text := _call_sentence(clip, at, words)):
        return text
    if clip.picks_tightest_line and at.kind == "place" and at.square:
        following = clip.timeline.reach(Bounds(step=step + 1))
        square = following.square if following.kind != "lift" else None
        is_tightest = square and at.line_of(square) == at.tightest_line()
        if square and is_tightest and not _is_a_tie_in_order(at):
            line = words.line(at.line_of(square))
            return words.say("place_picks", square=words.square(at.square), line=line)
    return _score_sentence(clip, at, words) or event_sentence(at, words)


def _is_a_tie_in_order(at: Position) -> bool:
    """Whether the next line in order only ties for the fewest squares, which explains nothing."""
    markers = at.markers()
    first, *others = (len(markers.free_squares(line)) for line in markers.empty_lines(at.axis))
    return first == min(others, default=first)


def propagation_sentence(at: Position, words: Words, shown: int | None = None) -> str:
    """Say why the last of the removals shown is made, or by default what they all come to."""
    removals = removals_at(at)
    if not (removals and at.square):
        return ""
    if shown:
        removed, line = removals[shown - 1]
        phrase = "first_removal" if shown == 1 else "removal"
        return words.say(phrase, square=words.square(removed), line=words.line(line))
    square = words.square(at.square)
    if emptied := at.emptied_line():
        return words.say("emptied", square=square, line=words.line(emptied))
    return words.say("place_removes", square=square)


def _score_sentence(clip: Clip, at: Position, words: Words) -> str:
    """Say that a queen takes the square with the best score, if she does."""
    scores = scores_at(clip, at)
    if not (scores and at.square and at.kind == "place"):
        return ""
    own = scores[at.square]
    better = {square for square, score in scores.items() if score > own}
    if not better.issubset(map(square_of, at.tried[-2])):
        return ""
    phrase = "place_next_best" if better else "place_best"
    return words.say(phrase, square=words.square(at.square), number=words.number(own))


def _call_sentence(clip: Clip, at: Position, words: Words) -> str:
    """Describe a step as a recursive call or return. It is empty for a step that is neither."""
    if at.kind == "solution":
        call = words.call(Line(at.n, at.axis))
        return words.say("call_solved", call=call, number=words.number(at.solutions))
    square = at.square
    if at.kind not in ("place", "lift") or not square:
        return ""
    call = words.call(next_line(clip, at, square))
    return words.say(f"call_{at.kind}", call=call, square=words.square(square))


def event_sentence(position: Position, words: Words) -> str:
    """Say what a step does and why, from its position alone."""
    if not position.step:
        return goal_sentence(position, words)
    if isinstance(position.event, Mistake):
        return mistake_sentence(position, position.event, words)
    if position.kind == "board":
        return _board_sentence(position, words)
    if position.square is None:
        number = words.number(position.solutions)
        squares = words.solution(position.columns)
        return words.say("solution_at", number=number, squares=squares)
    if text := propagation_sentence(position, words):
        return text
    square = words.square(position.square)
    if position.kind == "reject":
        line = position.dead_end()
        return (
            dead_end_sentence(position, line, words)
            if line
            else rejection_sentence(position, position.square, words)
        )
    if position.kind == "lift":
        return _lift_sentence(position, square, words)
    return words.say("place", square=square)


def _board_sentence(position: Position, words: Words) -> str:
    """Say whether the queens on a board are safe, or which of them clash."""
    pairs = position.clashes()
    if not pairs:
        return words.say("board_safe", queens=words.counted("queens_named", len(position.queens)))
    return clash_sentence(pairs, words)


def mistake_sentence(position: Position, event: Mistake, words: Words) -> str:
    """Say where a trace breaks the rules, and how."""
    kind = event.event.kind if event.event else ""
    square = position.square
    attacks = position.markers().attacks(*square) if square else []
    parts = {
        "place": words.mistake_place(event.number, event.is_line),
        "square": words.square(square) if square else "",
        "attacker": words.square(attacks[0].by) if attacks else "",
        "queens": words.counted("queens_named", len(position.queens)),
    }
    if kind == "solution":
        phrase = "mistake_short" if len(position.queens) < position.n else "mistake_clash"
    elif kind == "board" or (kind == "lift" and square in position.given):
        phrase = "mistake_given"
    elif kind == "lift":
        phrase = "mistake_empty"
    elif square in position.queens:
        phrase = "mistake_occupied"
    elif attacks:
        phrase = "mistake_attacked"
    elif square:
        phrase = "mistake_late"
    else:
        phrase = "mistake_off"
    return words.say(phrase, **parts)


def goal_sentence(position: Position, words: Words) -> str:
    """State the puzzle, by how many queens are still to be placed."""
    if 0 < len(position.given) < position.n:
        more = words.counted("more_queens", position.n - len(position.given))
        return words.say("opening_given", queens=more)
    return words.say("opening", queens=words.counted("queens", position.n))


def shows_goal(clip: Clip) -> bool:
    """Say whether a film may open on its first solution. With givens, that is the answer."""
    return bool(clip.solutions) and not (clip.first or clip.final.given)


def opening_sentence(clip: Clip, words: Words, brief: bool) -> str:
    """Return a story's first caption. Over a solved board, it says that this is the goal."""
    queens = words.counted("queens_named", clip.n)
    if brief:
        return words.say("goal_brief", queens=queens) if shows_goal(clip) else queens
    start = clip.at(clip.first)
    if clip.first:
        return words.say("opening_later", queens=queens, attempt=words.number(start.attempts))
    return words.say("goal", queens=queens) if shows_goal(clip) else goal_sentence(start, words)


def name_method(clip: Clip, sentence: str, words: Words) -> str:
    """Put the name of a method that looks ahead before the sentence that opens its search."""
    if clip.first or not clip.looks_ahead:
        return sentence
    return words.say("opening_method", method=words.say(str(clip.method)), goal=sentence)


def dead_end_sentence(position: Position, line: Line, words: Words) -> str:
    """Say that no square of a line is left, because all are attacked or ruled out."""
    is_attacked = not position.markers().free_squares(line)
    return words.say("dead_end" if is_attacked else "dead_end_ruled_out", line=words.line(line))


def result_sentence(clip: Clip, words: Words) -> str:
    """Say what a clip found, and what that cost."""
    final = clip.final
    parts = {
        "solutions": words.counted("solutions", final.solutions),
        "attempts": words.counted("attempts", final.attempts),
        "backtracks": words.counted("backtracks", final.backtracks),
    }
    if final.kind == "mistake":
        return event_sentence(final, words)
    missed, repeated, example = clip.comparison
    if repeated:
        parts["solutions"] += words.say("repeated", number=words.number(repeated))
    if missed and example:
        example_named = words.solution(example)
        return words.say("missed", number=words.number(missed), example=example_named, **parts)
    if clip.closes and missed == 0:
        if final.given and not final.solutions:
            return doom_sentence(final.markers().starved_line(clip.axis), final.placements, words)
        return words.say("close" if final.solutions else "close_unsolved", **parts)
    if final.kind == "solution" and not (repeated or final.sets_boards):
        return words.say("result_solution", number=words.number(final.solutions), **parts)
    return words.say("result" if final.solutions else "result_none", **parts)


def brief_result(clip: Clip, words: Words) -> str:
    """Say in a few words what a clip found."""
    final = clip.final
    if isinstance(final.event, Mistake):
        return words.mistake_place(final.event.number, final.event.is_line)
    is_whole = clip.closes and clip.comparison.missed == 0
    phrase = "done" if is_whole else "found"
    solutions = words.counted("solutions", final.solutions - clip.comparison.repeated)
    return words.say(phrase if final.solutions else f"{phrase}_none", solutions=solutions)


def rule_of_red(clip: Clip, first_red: int | None, words: Words) -> str:
    """State what a red queen means in this search. Of a stranger's solver we know little."""
    if first_red and clip.fails_as_its_method:
        return words.say("rule_pruned" if clip.final.prunes else "rule_attacked")
    return words.say("rule_fails" if first_red or clip.final.sets_boards else "rule_safe")


def rule_of_backtracking(clip: Clip, words: Words) -> str:
    """State what the search does at a dead end."""
    is_in_order = clip.keeps_its_method and not (clip.final.prunes or clip.final.given)
    return words.say("rule_back_a_line" if is_in_order else "rule_take_back")


def rejection_sentence(position: Position, rejected: Square, words: Words) -> str:
    """Say why a square was rejected."""
    if attack := position.attack():
        return words.attack(rejected, attack)
    square = words.square(rejected)
    if position.square in position.queens:
        return words.say("occupied", square=square)
    if line := position.starved_line():
        phrase = "pruned" if position.prunes else "refused_starving"
        return words.say(phrase, square=square, line=words.line(line))
    if position.prunes and (line := position.hopeless_line()):
        return words.say("hopeless", square=square, line=words.line(line))
    return words.say("refused", square=square)


def _lift_sentence(position: Position, square: str, words: Words) -> str:
    """Say why a queen was taken back."""
    if position.before.kind == "solution":
        return words.say("lift_solved", square=square)
    if line := position.failed_line():
        return words.say("lift_exhausted", square=square, line=words.line(line))
    return words.say("lift", square=square)
