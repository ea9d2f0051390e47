"""The scene of a race, as a film or a deck, and its story."""

from collections.abc import Iterator, Sequence

from queens_render.draw.panels import Caption
from queens_render.draw.style import Style
from queens_render.film.director import (
    ENDINGS,
    FIRST_TIME,
    GLIMPSE,
    Passage,
    Still,
    Story,
    before,
    direct,
    stop,
)
from queens_render.film.pacing import (
    Pace,
    page_shots,
    steady_shots,
)
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import OPENING, Pause, Scene, Shot
from queens_render.scenes.race import captions
from queens_render.scenes.race.lanes import (
    Focus,
    Race,
    RaceShot,
    RaceView,
    race_view,
)
from queens_render.scenes.race.stage import RaceStage
from queens_render.scenes.search.captions import rule_of_backtracking, rule_of_red, shows_goal
from queens_render.scenes.search.landmarks import landmarks_of
from queens_render.scenes.steps.view import SearchView
from queens_render.words import Words

_PACE = 0.2  # seconds a round
_OPENING_SECONDS = 2.0
_DIVERGENCE_SECONDS = 4.0
_FINISH_SECONDS = 2.0
_FINALE_SECONDS = 4.0


def race_scene(race: Race, style: Style, profile: OutputProfile, pace: Pace) -> Scene[RaceView]:
    """A race as a film, or else with a page for each of its rounds."""
    stage = RaceStage(race, style, profile.defaults.sets_text)
    if not isinstance(profile, Timed):
        return Scene(_pages(race, profile.budget, style.words), stage)
    if pace.speed:
        shots = steady_shots(race.step_range, profile, pace.speed, pace.hold, race_view)
        return _RaceFilm(shots, stage)
    return _RaceFilm(direct(_story(race, style.words), profile, pace), stage)


def _pages(race: Race, budget: int | None, words: Words) -> list[RaceShot]:
    """A page for each round. Before one in which searches diverge, a page shows why."""
    explained = (captions.explain_divergence(race, each, words) for each in race.divergences)
    reasons = [Shot(view, caption=caption) for view, caption in explained if view.focus]
    if budget:  # the ends and the finishes come first
        del reasons[max(budget - len(race.finishes) - 1, 0) :]
        budget -= len(reasons)
    rounds = page_shots(race.step_range, budget, race_view)
    return sorted([*reasons, *rounds], key=lambda shot: shot.subject.round)


class _RaceFilm(Scene[RaceView]):
    """A race pauses for narration only on its empty boards and at its end."""

    runs_by_itself = True

    def pause_at(self, shots: Sequence[RaceShot], place: int) -> Pause[RaceView]:
        if place == OPENING:
            return Pause([], shots[0]._replace(subject=RaceView(0)), shots[1:])
        return super().pause_at(shots, place)


def _story(race: Race, words: Words) -> Story[RaceView]:
    rounds = range(1, race.last)
    # Beside a local search's first board, a solved one would look like a winner.
    has_goal = not race.local_lanes and shows_goal(race.lanes[0].clip)
    goal = captions.opening(race, words, brief=True)

    def opening(caption: Caption, seconds: float) -> Passage[RaceView]:
        view = RaceView(0, "goal" if has_goal else "step")
        return stop(0, view, caption, seconds)._replace(is_held=True)

    def finale(caption: Caption, seconds: float) -> Passage[RaceView]:
        return stop(race.last, RaceView(race.last), caption, seconds)._replace(is_held=True)

    def offers() -> Iterator[Sequence[Passage[RaceView]]]:
        yield [Passage(rounds, goal, pace=_PACE)]
        yield [finale(captions.winner(race, words), seconds) for seconds in ENDINGS]
        yield [Passage(rounds, Caption(captions.running_sentence(race, 0, words)), pace=_PACE)]
        yield list(_rules(race, words))
        reasons = []
        for divergence in race.divergences:
            view, caption = captions.explain_divergence(race, divergence, words)
            reasons.append([before(stop(view.round, view, caption, _DIVERGENCE_SECONDS))])
        yield from reasons[:1]
        yield [finale(captions.result(race, words), _FINALE_SECONDS)]
        yield from reasons[1:]
        yield [opening(captions.opening(race, words), _OPENING_SECONDS)]
        yield [
            stop(each, RaceView(each), captions.finish(race, each, words), _FINISH_SECONDS)
            for each in race.finishes[:-1]
        ]
        cheaper = [lane.finish for lane in race.lanes if lane.clip.final.prunes]
        if cheaper and race.divergences:
            cost = Caption(words.say("race_cost"))
            yield [Passage(range(max(cheaper) * 2 // 3, max(cheaper)), cost, pace=_PACE)]

    ends = [opening(goal, GLIMPSE), finale(goal, GLIMPSE)]
    return Story(ends, offers(), race_view, words.reading_seconds)


def _rules(race: Race, words: Words) -> Iterator[Passage[RaceView]]:
    """The first red queen and the first backtrack of one lane, each under its rule.

    A round passes over both, so they are shown as that lane's own steps.
    """
    trees = [index for index, lane in enumerate(race.lanes) if lane not in race.local_lanes]
    if not trees:
        return
    clip = race.lanes[trees[0]].clip
    red, backtrack, *_ = landmarks_of(clip)
    rules = {red: rule_of_red(clip, red, words), backtrack: rule_of_backtracking(clip, words)}
    events = sorted(filter(None, rules))
    rounds = [max(clip.at(step).placements, 1) for step in events]
    for step, begin, end in zip(events, rounds, [*rounds[1:], race.last], strict=False):
        view = RaceView(begin, is_fast=True, focus=Focus(trees[0], SearchView(step)))
        still = Still(begin, view, FIRST_TIME)
        steps = range(begin, min(end, begin + 2 * race.n, race.last))
        pace = _PACE if steps else 0  # both may fall in one round
        yield Passage(steps, Caption(rules[step]), (still,), pace)
