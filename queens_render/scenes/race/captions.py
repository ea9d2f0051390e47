"""Writes a race's heading and the sentence under each of its shots."""

from queens_render.draw.panels import Caption
from queens_render.puzzle.board import Square
from queens_render.puzzle.constraints import propagate, scores
from queens_render.puzzle.events import END, FIRST_SOLUTION
from queens_render.puzzle.position import Position
from queens_render.scenes.race.lanes import (
    Divergence,
    Focus,
    Lane,
    Race,
    RaceShot,
    RaceView,
)
from queens_render.scenes.search.captions import goal_sentence, opening_sentence
from queens_render.words import Words

_FURTHEST_REASON = 500  # steps before a placement, in which to look for why it differs


def caption_of(race: Race, shot: RaceShot, words: Words) -> Caption:
    """Return the story's caption, or else the one that belongs to the shot's round."""
    round_ = shot.subject.round
    if shot.caption:
        return shot.caption
    if round_ == race.last:
        return result(race, words)
    if round_ in race.finishes:
        return finish(race, round_, words)
    if shot.subject.is_fast:
        return Caption(words.say("fast"), "fast")
    for divergence in race.divergences:
        if divergence.round == round_:
            return Caption(explain_divergence(race, divergence, words)[1].text, "place")
    return Caption(running_sentence(race, round_, words), "opening")


def heading(race: Race, words: Words) -> str:
    phrase = {FIRST_SOLUTION: "race_first", END: "race_whole"}.get(race.until, "race")
    return words.say(phrase, queens=words.counted("queens_named", race.n))


def opening(race: Race, words: Words, brief: bool = False) -> Caption:
    if len(race.local_lanes) == len(race.lanes):
        return Caption(words.say("climb_opening"), "opening")
    if race.local_lanes:
        return Caption(goal_sentence(race.lanes[0].at(0), words), "opening")
    return Caption(opening_sentence(race.lanes[0].clip, words, brief), "opening")


def result(race: Race, words: Words) -> Caption:
    """Compare what the searches cost: in rounds if any is a local search, else in moves."""
    if race.local_lanes:
        rounds = "; ".join(f"{lane.name}: {_rounds_taken(lane, words)}" for lane in race.lanes)
        return Caption(words.say("race_ticks", ticks=rounds), "close")
    finals = [lane.clip.final for lane in race.lanes]
    placed = " / ".join(words.number(final.placements) for final in finals)
    backtracks = " / ".join(words.number(final.backtracks) for final in finals)
    return Caption(words.say("race_result", placed=placed, backtracks=backtracks), "close")


def _rounds_taken(lane: Lane, words: Words) -> str:
    number = words.number(lane.finish)
    if lane.arrives:
        return number
    return words.say("race_unsolved" if lane.fails else "race_none_found", number=number)


def finish(race: Race, round_: int, words: Words) -> Caption:
    """Name the searches that finish at a round, or else those that give up at it."""
    lanes = [lane for lane in race.lanes if lane.finish == round_]
    done = [lane for lane in lanes if not lane.fails]
    fields = {
        "names": ", ".join(lane.name for lane in done or lanes),
        "number": words.number(round_),
    }
    if not done:
        return Caption(words.say("race_gives_up", **fields), "reject")
    phrase = "race_done_at_tick" if race.local_lanes else "race_done"
    return Caption(words.say(phrase, **fields), "solution")


def running_sentence(race: Race, round_: int, words: Words) -> str:
    """Say something that is true of a stretch in which nothing special happens."""
    if race.local_lanes:
        is_mixed = len(race.local_lanes) < len(race.lanes)
        return words.say("race_rule_mixed" if is_mixed else "race_rule_steps")
    if not (race.divergences and round_ > race.divergences[0].round):
        return words.say("race_rule")
    looks_ahead = any(lane.clip.final.prunes and round_ < lane.finish for lane in race.lanes)
    return words.say("race_cost" if looks_ahead else "searching")


def _choice_of_square(
    lane: Lane, choosing: Position, mine: Square, theirs: Square, words: Words
) -> str:
    """Say why a method passes over its rival's square of a line, or nothing if it has no rule."""
    method = lane.clip.known_method
    line = choosing.line_of(mine)
    if not (method and lane.clip.looks_ahead and line == choosing.line_of(theirs)):
        return ""
    markers = choosing.markers()
    if method.propagates and any(square == theirs for square, _ in propagate(markers, line.axis)):
        return words.say("race_removed", name=lane.name, square=words.square(theirs))
    left = scores(markers, line) if method.scores_squares else {}
    if theirs in left and left[theirs] < left[mine] == max(left.values()):
        return words.say("race_prefers", name=lane.name, square=words.square(mine))
    return ""


def explain_divergence(
    race: Race, divergence: Divergence, words: Words
) -> tuple[RaceView, Caption]:
    """Show and say why two searches diverge, if a position shows it; else what each did."""
    round_ = divergence.round
    for index, other in ((divergence.lane, divergence.other), (divergence.other, divergence.lane)):
        lane = race.lanes[index]
        theirs = race.lanes[other].after_placement(round_).placed[-1]
        before = lane.after_placement(round_ - 1).step
        mine = lane.after_placement(round_)
        for at in map(lane.clip.at, range(before + 1, min(mine.step, before + _FURTHEST_REASON))):
            if (
                at.square == theirs
                and at.prunes
                and (line := at.starved_line() or at.emptied_line())
            ):
                fields = {"square": words.square(theirs), "line": words.line(line)}
                phrase = "race_refuses" if at.starved_line() else "race_propagates"
                text = words.say(phrase, name=lane.name, **fields)
                return RaceView(round_, focus=Focus(index, at.step)), Caption(text, "reject")
        choosing = lane.clip.at(mine.step - 1)
        line = mine.line_of(mine.placed[-1])
        is_tightest = lane.clip.picks_tightest_line and line == choosing.tightest_line()
        if is_tightest and line != mine.line_of(theirs):
            text = words.say("race_picks", name=lane.name, line=words.line(line))
            return RaceView(round_, focus=Focus(index, choosing.step)), Caption(text, "place")
        if choice := _choice_of_square(lane, choosing, mine.placed[-1], theirs, words):
            return RaceView(round_, focus=Focus(index, choosing.step)), Caption(choice, "place")
    moves = "; ".join(
        f"{lane.name}: {words.square(lane.after_placement(round_).placed[-1])}"
        for lane in (race.lanes[divergence.other], race.lanes[divergence.lane])
    )
    return RaceView(round_), Caption(words.say("race_parts", moves=moves), "place")
