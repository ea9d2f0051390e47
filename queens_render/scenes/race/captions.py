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
from queens_render.words.descriptions import join_list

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


def winner(race: Race, words: Words) -> Caption:
    """Say who is first to finish, of those that find the most solutions."""
    most = max(len(lane.clip.solutions) for lane in race.lanes)
    if not most and race.until == FIRST_SOLUTION:
        return Caption(words.say("race_no_winner"), "close")
    best = [lane for lane in race.lanes if len(lane.clip.solutions) == most or race.until.number]
    best = [lane for lane in best if lane.arrives] or best
    first = [lane.name for lane in best if lane.finish == min(each.finish for each in best)]
    if len(first) == 1:
        return Caption(words.say("race_wins", name=first[0]), "solution")
    if len(first) == len(race.lanes):
        return Caption(words.say("race_all_tie"), "close")
    return Caption(words.say("race_tie", names=join_list(words, first)), "solution")


def result(race: Race, words: Words) -> Caption:
    """Name the winner, and compare the costs: in rounds if any search is local, else in queens."""
    won = winner(race, words)
    if race.local_lanes:
        rounds = " / ".join(_rounds_taken(lane, words) for lane in race.lanes)
        text = words.say("race_ticks", winner=won.text, ticks=rounds)
    else:
        placed = " / ".join(words.number(lane.clip.final.placements) for lane in race.lanes)
        text = words.say("race_result", winner=won.text, placed=placed)
    return won._replace(text=text, brief=won.text)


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
    return words.say("race_cost" if looks_ahead else "race_rule")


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
