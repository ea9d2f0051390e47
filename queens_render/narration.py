"""What a shot says, in one sentence."""

from queens_render.puzzle.position import Position
from queens_render.timeline.shots import Shot
from queens_render.words import Words


def caption(shot: Shot, words: Words) -> str:
    position = shot.position
    if shot.fast:
        return words.say("fast")
    if shot.scene == "opening":
        return _opening(position, words)
    if shot.scene == "close":
        return _close(position, words)
    if position.square is None:
        return words.say(
            "solution_at",
            number=words.number(position.solutions),
            squares=words.solution(position.columns),
        )
    square = words.square(position.square)
    if position.kind == "reject":
        return _rejection(position, square, words)
    if position.kind == "lift":
        return _lift(position, square, words)
    return words.say("place", square=square)


def summary(shot: Shot, words: Words) -> str:
    """Stands for many steps up to this one."""
    return words.say(
        "fast_to" if shot.fast else "skip_to",
        attempt=words.number(shot.position.attempts),
        solutions=words.counted("solutions", shot.position.solutions),
    )


def _opening(position: Position, words: Words) -> str:
    if position.given:
        more = words.counted("more_queens", position.n - len(position.given))
        return words.say("opening_given", queens=more)
    return words.say("opening", queens=words.counted("queens", position.n))


def _close(position: Position, words: Words) -> str:
    if not position.solutions:
        return words.say("close_incompletable" if position.given else "close_unsolved")
    return words.say(
        "close",
        solutions=words.counted("solutions", position.solutions),
        attempts=words.counted("attempts", position.attempts),
    )


def _rejection(position: Position, square: str, words: Words) -> str:
    if attack := position.attack:
        attacker = words.square(attack.by)
        return words.say(f"attacked_{attack.along}", square=square, attacker=attacker)
    if (row := position.starved_row()) is not None:
        return words.say("pruned", square=square, row=words.row(row))
    return words.say("rejected", square=square)


def _lift(position: Position, square: str, words: Words) -> str:
    if position.before and position.before.kind == "solution":
        return words.say("lift_solved", square=square)
    if (row := position.exhausted_row()) is not None:
        return words.say("lift_exhausted", square=square, row=words.row(row))
    return words.say("lift", square=square)
