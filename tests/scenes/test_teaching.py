"""What a film teaches at each length, for random boards, methods, axes, languages and formats."""

import random
from dataclasses import replace
from functools import cache
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import pytest

import queens_render as qr
from queens_render.puzzle.methods import METHODS, TREE_METHODS
from tests import oracle
from tests.building import GIF, scene_for, video
from tests.watching import subtitles

pytestmark = pytest.mark.xdist_group("teaching")  # so that its films are directed only once

# Words by which a caption is known to say something, in English, Czech and Chinese.
SAYS = {
    "result": ("solution", "solved", "failed", "Stuck", "stops here"),
    "red": ("Red", "red is", "ervená", "红色"),
    "back": ("back", "Zpět", "zpět", "退回", "撤回"),
    "dead end": ("Dead end:", "Slepá ulička:", "死路："),
    "forward-checking": ("would leave no free", "nemá", "没有可用位置"),
    "fewest-first": ("fewest free", "nejméně", "最少"),
    "least-constraining": ("the most free", "nejvíc", "最多"),
    "arc-consistency": ("A ring", "Kroužek", "圆圈"),
    "hill-climbing": ("Each number", "Číslo", "数字"),
    "min-conflicts": ("Each number", "Číslo", "数字"),
}
SAYS["result"] += ("ešení", "Nevyřešeno", "Běh", "běh", "Uvázli", "解", "卡", "停")


class Lesson(NamedTuple):
    n: int
    method: str
    by_column: bool
    lang: str
    seconds: float
    fps: int | None  # None for a GIF
    budget: int | None


@cache
def searched(n, method, by_column):
    """A trace, and its first steps as the oracle replays them."""
    trace = qr.search(n, method=method, by_column=by_column)
    return trace, oracle.replayed(islice(trace, 3000)) if method in TREE_METHODS else None


class Told:
    """A film, as the stretches of its shots that share a caption."""

    def __init__(self, case):
        self.case = case
        trace, self.log = searched(*case[:3])
        profile = video(case.fps) if case.fps else replace(GIF, budget=case.budget)
        until = "end" if case.n <= 8 or not self.log else "solution:1"
        options = {"lang": case.lang, "duration": case.seconds, "until": until}
        self.clip, scene = scene_for(trace, profile, **options)
        self.rate = profile.rate
        self.shots = list(scene.shots)
        runs = groupby(self.shots, lambda shot: scene.stage.caption(shot).text)
        self.stretches = [(text, list(shots)) for text, shots in runs]

    def __repr__(self):
        return f"{self.case}: {[text for text, _ in self.stretches]}"

    def seconds(self, shots):
        return sum(shot.ticks for shot in shots) / self.rate

    def saying(self, what):
        """The shots under the captions that say something."""
        said = (shots for text, shots in self.stretches if any(w in text for w in SAYS[what]))
        return [shot for shots in said for shot in shots]

    def plainly(self, step, shots):
        """For how long a step's own event is seen among some shots."""
        return self.seconds(s for s in shots if s.subject.step == step and s.subject.shows_event)

    def first(self, kind):
        return next((k for k, step in enumerate(self.log) if step.kind == kind), None)

    @property
    def backtrack(self):
        """The first lift of a queen after whom none could be placed."""
        moves = [(k, step) for k, step in enumerate(self.log) if step.kind != "reject"]
        found = (k for (_, a), (k, b) in pairwise(moves) if (a.kind, b.kind) == ("place", "lift"))
        return next((k for k in found if k <= self.clip.final.step), None)


@pytest.fixture(scope="module")
def films():
    rng = random.Random(36)
    cases = [
        Lesson(n, method, False, lang, seconds, None, None)
        for method in METHODS
        for n, lang in ((8, "en"), (8, "cs"), (8, "zh"), (4, "en"), (5, "cs"), (6, "zh"))
        for seconds in (8, 12, 20, 30)
    ]
    for _ in range(160):
        fps = rng.choice([None, None, 24, 30, 60])
        cases.append(
            Lesson(
                rng.choice([2, 3, 4, 5, 6, 7, 8, 8, 10, 13]),
                rng.choice(list(METHODS)),
                rng.random() < 0.4,
                rng.choice(["en", "cs", "zh"]),
                rng.choice([8, 12, 20, 30, round(rng.uniform(8, 70), 1)]),
                fps,
                None if fps else rng.choice([None, rng.randint(16, 200)]),
            )
        )
    return list(map(Told, cases))


def from_length(films, seconds, trees=True):
    chosen = [f for f in films if f.case.seconds >= seconds and (f.log or not trees)]
    assert len(chosen) > 40
    return chosen


def test_from_8_s_a_film_ends_on_its_result(films):
    for film in from_length(films, 8, trees=False):
        text, shots = film.stretches[-1]
        assert any(word in text for word in SAYS["result"]), film
        assert film.seconds(shots[-1:]) >= 1.5, film


def test_from_12_s_red_and_going_back_are_said_while_they_are_slowly_shown(films):
    for film in from_length(films, 12):
        red = film.first("reject")
        if red and red <= film.clip.final.step:
            assert film.plainly(red, film.saying("red")) >= 0.7, film
        if film.backtrack:
            assert film.plainly(film.backtrack, film.saying("back")) >= 0.7, film


def test_from_12_s_a_local_search_says_what_red_is(films):
    for film in from_length(films, 12, trees=False):
        assert film.log or film.saying("red"), film


def makes_a_difference(film, step):
    """Whether a method acts at a step as plain backtracking would not."""
    n, method, by_column = film.case[:3]

    def upright(queens):
        return tuple(queen[::-1] if by_column else queen for queen in queens)

    now = film.log[step]
    queens = upright(now.queens)
    if method == "fewest-first":
        empty = sorted(set(range(n)).difference(dict(queens)))
        following = film.log[step + 1]
        is_tried = now.kind == "place" and following.kind in ("place", "reject")
        return is_tried and upright([following.square])[0][0] != empty[0]
    if method == "least-constraining":
        return now.kind == "place" and queens[-1] != min(
            oracle.free_squares(n, queens[-1][0], queens[:-1])
        )
    return now.kind == "reject" or method == "arc-consistency"


def test_from_20_s_a_method_says_its_idea_where_it_makes_a_difference(films):
    told = set()
    for film in from_length(films, 20, trees=False):
        method = film.case.method
        shots = film.saying(method) if method in SAYS else []
        if not film.log:
            assert shots or film.clip.final.step <= 2, film
        elif method in SAYS and film.case.n >= 6:
            assert any(makes_a_difference(film, shot.subject.step) for shot in shots), film
        told |= {method} if shots else set()
    assert len(told) == 6


def test_from_30_s_a_film_stops_at_the_first_dead_end_and_its_backtrack(films):
    for film in from_length(films, 30):
        if film.backtrack:
            assert film.plainly(film.backtrack - 1, film.saying("dead end")) >= 3, film
            assert film.plainly(film.backtrack, film.saying("back")) >= 1, film


def test_a_long_search_moves_for_half_of_any_film(films):
    for film in from_length(films, 8):
        if len(film.clip.steps) >= 4 * film.case.seconds and not film.case.budget:
            brief = (shot for shot in film.shots if shot.ticks <= film.rate / 2)
            assert film.seconds(brief) >= film.case.seconds / 2, film


@pytest.mark.parametrize("seconds", [8, 12, 20, 45])
@pytest.mark.parametrize(
    ("race", "winner"),
    [
        ("", "Fewest first wins"),
        ("-n 6 --methods backtracking,ac3 --by-column", "Arc consistency wins"),
        ("-n 6 --methods forward-checking,backtracking --until end", "Forward checking wins"),
        ("-n 5", "All tie"),
        ("-n 3", "None finds a solution"),
        ("--methods hill-climbing,backtracking", "Backtracking wins"),  # the climb is stuck
    ],
)
def test_a_race_says_who_won(cli, race, winner, seconds):
    cli(f"race a.srt --duration {seconds} {race}")
    cues = subtitles("a.srt")
    begin, end, text = cues[-1]
    assert text.startswith(winner)
    assert end - begin >= 1.49
    if seconds >= 12 and not race:
        said = " ".join(text for *_, text in cues)
        assert "red is attacked" in said
        assert "Go back" in said
