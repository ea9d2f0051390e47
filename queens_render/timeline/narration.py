"""What a shot says, in one sentence. Each claim is worked out from the position, for any solver."""

from queens_render.puzzle.position import Position
from queens_render.puzzle.squares import Line
from queens_render.puzzle.trace import is_ours
from queens_render.timeline.clip import Clip
from queens_render.timeline.shots import Shot, event_shown
from queens_render.words import Words


def caption(clip: Clip, shot: Shot, words: Words) -> str:
    if shot.caption is not None:
        return shot.caption
    if shot.sign == "fast":
        return words.say("fast")
    if shot.show == "close":
        return result(clip, words)
    return sentence(clip.at(shot.step), words)


def signed_caption(clip: Clip, shot: Shot, words: Words) -> tuple[str, ...]:
    """The sign, the caption, and then any shorter caption for where that has no room."""
    sign = "" if shot.sign == "row" else shot.sign
    sign, text = sign or event_shown(clip, shot) or shot.show, caption(clip, shot, words)
    if sign == "solution" and shot.caption is None:
        return sign, text, words.say("solution", number=words.number(clip.at(shot.step).solutions))
    return sign, text


def sentence(position: Position, words: Words) -> str:
    """What one step does, and why."""
    if not position.step:
        return goal(position, words)
    if position.square is None:
        number, squares = words.number(position.solutions), words.solution(position.columns)
        return words.say("solution_at", number=number, squares=squares)
    square = words.square(position.square)
    if position.kind == "reject":
        line = position.dead_end()
        return dead_end(position, line, words) if line else _rejection(position, square, words)
    if position.kind == "lift":
        return _lift(position, square, words)
    return words.say("place", square=square)


def goal(position: Position, words: Words) -> str:
    if position.given:
        more = words.counted("more_queens", position.n - len(position.given))
        return words.say("opening_given", queens=more)
    return words.say("opening", queens=words.counted("queens", position.n))


def dead_end(position: Position, line: Line, words: Words) -> str:
    is_attacked = not position.markers().free_squares(line)
    return words.say("dead_end" if is_attacked else "dead_end_ruled_out", line=words.line(line))


def result(clip: Clip, words: Words) -> str:
    """What a clip found, and what that cost."""
    final = clip.final
    parts = {
        "solutions": words.counted("solutions", final.solutions),
        "attempts": words.counted("attempts", final.attempts),
        "backtracks": words.counted("backtracks", final.backtracks),
    }
    if clip.closes and final.solutions:
        return words.say("close", **parts)
    if clip.closes and is_ours(clip.timeline.trace):
        return words.say("close_incompletable" if final.given else "close_unsolved", **parts)
    if final.kind == "solution":
        return words.say("result_solution", number=words.number(final.solutions), **parts)
    return words.say("result" if final.solutions else "result_none", **parts)


def totals(position: Position, fast: bool, words: Words) -> str:
    """Stands for many steps up to this one."""
    return words.say(
        "fast_to" if fast else "skip_to",
        attempt=words.number(position.attempts),
        solutions=words.counted("solutions", position.solutions),
    )


def _rejection(position: Position, square: str, words: Words) -> str:
    if attack := position.attack():
        attacker = words.square(attack.by)
        return words.say(f"attacked_{attack.along}", square=square, attacker=attacker)
    if position.square in position.queens:
        return words.say("occupied", square=square)
    if line := position.starved_line():
        return words.say("pruned", square=square, line=words.line(line))
    if starved := position.markers().starved_lines(position.by_columns):
        return words.say("hopeless", square=square, line=words.line(starved[0]))
    return words.say("refused", square=square)


def _lift(position: Position, square: str, words: Words) -> str:
    if position.before.kind == "solution":
        return words.say("lift_solved", square=square)
    if line := position.failed_line():
        return words.say("lift_exhausted", square=square, line=words.line(line))
    return words.say("lift", square=square)
