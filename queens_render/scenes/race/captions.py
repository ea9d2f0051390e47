"""Writes a race's heading and the sentence under each of its shots."""

from collections.abc import Iterator
from functools import partial

from queens_render.draw.panels import Caption
from queens_render.puzzle.board import Square
from queens_render.puzzle.events import END, FIRST_SOLUTION
from queens_render.scenes.race.lanes import (
    Divergence,
    Focus,
    Lane,
    Race,
    RaceShot,
    RaceView,
)
from queens_render.scenes.search.captions import goal_sentence, opening_sentence
from queens_render.scenes.search.lookahead import removals_with, scores_at
from queens_render.scenes.steps.view import SearchView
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
            return _moves_made(race, divergence, words)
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
    """Say who is first to finish, of those that achieve the most."""
    if race.until != END and race.until.kind != "solution":  # to place fewest is then no merit
        return Caption(words.say("race_stopped"), "close")
    if not any(lane.arrives for lane in race.lanes):
        return Caption(words.say("race_no_winner"), "close")
    most = max(_achievement(lane) for lane in race.lanes)
    best = [lane for lane in race.lanes if _achievement(lane) == most]
    first = [lane.name for lane in best if lane.finish == min(each.finish for each in best)]
    if len(first) == 1:
        return Caption(words.say("race_wins", name=first[0]), "solution")
    if len(first) == len(race.lanes):
        return Caption(words.say("race_all_tie"), "close")
    return Caption(words.say("race_tie", names=join_list(words, first)), "solution")


def _achievement(lane: Lane) -> tuple[bool, int, bool]:
    """Whether a lane arrives, its different solutions, and whether its search is complete."""
    missed, repeated, _ = lane.clip.comparison
    return lane.arrives, len(lane.clip.solutions) - repeated, missed == 0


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


def _moves_made(race: Race, divergence: Divergence, words: Words) -> Caption:
    """Say where each of two searches puts its queen in the round in which they diverge."""
    moves = "; ".join(
        f"{lane.name}: {words.square(lane.after_placement(divergence.round).placed[-1])}"
        for lane in (race.lanes[divergence.other], race.lanes[divergence.lane])
    )
    return Caption(words.say("race_parts", moves=moves), "place")


def explain_divergence(
    race: Race, divergence: Divergence, words: Words
) -> tuple[RaceView, Caption]:
    """Show and say why two searches diverge, if a position shows it; else what each did."""
    round_ = divergence.round
    for index, other in ((divergence.lane, divergence.other), (divergence.other, divergence.lane)):
        theirs = race.lanes[other].after_placement(round_).placed[-1]
        for view, caption in _reasons(race.lanes[index], round_, theirs, words):
            return RaceView(round_, focus=Focus(index, view)), caption
    return RaceView(round_), _moves_made(race, divergence, words)


def _reasons(
    lane: Lane, round_: int, theirs: Square, words: Words
) -> Iterator[tuple[SearchView, Caption]]:
    """Yield why a lane passes over its rival's square in a round, with the view that shows it."""
    clip = lane.clip
    say = partial(words.say, name=lane.name)
    before = lane.after_placement(round_ - 1).step
    after = lane.after_placement(round_)
    for at in map(clip.at, range(before + 1, min(after.step, before + _FURTHEST_REASON))):
        if at.square == theirs and at.prunes and (line := at.starved_line() or at.emptied_line()):
            phrase = "race_refuses" if at.starved_line() else "race_propagates"
            text = say(phrase, square=words.square(theirs), line=words.line(line))
            yield SearchView(at.step), Caption(text, "reject")
    choosing = clip.at(after.step - 1)
    mine = after.placed[-1]
    line = after.line_of(mine)
    if line != after.line_of(theirs):
        if clip.picks_tightest_line and line == choosing.tightest_line():
            text = say("race_picks", line=words.line(line))
            yield SearchView(choosing.step, "placed"), Caption(text, "place")
        return
    if theirs in dict(removals_with(choosing, choosing.queens)):
        text = say("race_removed", square=words.square(theirs))
        ringed = choosing.born[-1] if choosing.born else 0  # the step that removed it
        yield SearchView(ringed), Caption(text, "place")
    left = scores_at(clip, after)
    if theirs in left and left[theirs] < left[mine] == max(left.values()):
        text = say("race_prefers", square=words.square(mine))
        yield SearchView(after.step), Caption(text, "place")
