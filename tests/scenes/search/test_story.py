"""What holds for every film that is directed as a story. No pixels are drawn."""

import random
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby, islice
from typing import NamedTuple

import pytest

import queens_render as qr
from queens_render.options import parse_options
from queens_render.puzzle.methods import TREE_METHODS
from queens_render.timeline import timeline_of
from queens_render.timeline.clip import clip_of
from tests import oracle
from tests.building import GIF, caption_at, scene_for, scene_of, video
from tests.scenes.search.claims import Judge, phrase_of

pytestmark = pytest.mark.xdist_group("story")  # so that its films are directed only once

READING_SPEED = {"en": 17, "cs": 17, "zh": 9}


class Case(NamedTuple):
    n: int
    method: str = "backtracking"
    given: tuple = ()
    skip: bool = False
    start: str = "start"
    until: str = "end"
    lang: str = "en"
    duration: float | None = None
    fps: int | None = None  # None for a GIF
    budget: int | None = None


@cache
def searched(n, method, given, skip):
    trace = qr.search(n, method=method, given=given)
    return timeline_of(trace, skip), oracle.replayed(islice(trace, 20_000), skip)


@cache
def clipped(search, start, until):
    options = parse_options({"start": start, "until": until})
    return clip_of(searched(*search)[0], options.start, options.until)


def random_case(rng):
    n = rng.choice([1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 8])
    given = ()
    for _ in range(rng.choice([0, 0, 0, 1, 1, 3])):
        square = rng.randrange(n), rng.randrange(n)
        given += (square,) if oracle.peaceful([*given, square]) else ()
    search = n, rng.choice([*TREE_METHODS, "backtracking"]), given, rng.random() < 0.2
    steps = len(searched(*search)[1]) - 1
    low, high = sorted(rng.choices(range(1, steps + 1), k=2)) if steps else (0, 0)
    start = f"step:{low}" if low and rng.random() < 0.3 else "start"
    until = f"step:{high}" if high and rng.random() < 0.3 else "end"
    duration = rng.choice([None, None, 20, *(round(rng.uniform(1, top), 1) for top in (20, 90))])
    fps = rng.choice([None, None, None, 30, 30, 24, 60, 5])
    budget = None if fps else rng.choice([None, None, rng.randint(2, 12), rng.randint(12, 400)])
    return Case(*search, start, until, rng.choice(list(READING_SPEED)), duration, fps, budget)


class Stretch(NamedTuple):
    """The shots under one caption."""

    caption: str
    begin: int
    end: int
    shots: list


class Film:
    def __init__(self, case):
        self.case = case
        self.log = searched(*case[:4])[1]
        options = parse_options(
            {key: getattr(case, key) for key in ("start", "until", "lang", "duration")}
        )
        self.profile = video(case.fps) if case.fps else replace(GIF, budget=case.budget)
        self.clip = clipped(case[:4], case.start, case.until)
        self.scene = scene_of(self.clip, options, self.profile)
        self.shots, self.stretches, time = list(self.scene.shots_with_motion()), [], 0
        for caption, run in groupby(self.shots, lambda shot: self.scene.stage.caption(shot).text):
            shots = list(run)
            begin, time = time, time + sum(shot.ticks for shot in shots)
            self.stretches.append(Stretch(caption, begin, time, shots))
        self.seconds = time / self.profile.rate

    def __repr__(self):
        return repr(self.case)

    def length(self, shots):
        return sum(shot.ticks for shot in shots) / self.profile.rate

    def phrase(self, stretch):
        return phrase_of(stretch.caption, self.case.lang)[0]

    def steps(self, kind):
        inside = range(self.clip.first, self.clip.final.step + 1)
        return [step for step in inside if self.log[step].kind == kind]

    def queens(self, shot):
        step = shot.subject.board_step if shot.subject.show == "other_board" else shot.subject.step
        return self.log[min(step, len(self.log) - 1)].queens

    @property
    def has_queens(self):
        return any(step.queens for step in self.log[: self.clip.last + 1])

    @property
    def is_roomy(self):
        """Neither its length nor its frames are too few for the parts that go last."""
        return (self.case.duration or 60) >= 30 and (self.case.budget or 40) >= 40


EDGES = [
    *(Case(n, duration=duration) for n in (4, 6, 7) for duration in (5, 10, 15, 30)),
    *(Case(6, method, lang="cs", duration=5, fps=30) for method in TREE_METHODS),
    Case(6, given=((0, 1),), until="solution:1", lang="zh", duration=5, budget=20),
    *(Case(n, method) for n in (1, 2, 3, 4, 6, 8) for method in TREE_METHODS),
    *(Case(8, lang=lang, duration=20, fps=fps) for lang in READING_SPEED for fps in (None, 1, 30)),
    *(Case(8, duration=duration) for duration in (0.1, 0.9, 1, 2, 3.5, 600)),
    *(Case(n, budget=budget) for n in (1, 4, 8) for budget in (2, 3, 4)),
    *(Case(n, start=start) for n in (1, 3, 4) for start in ("end", "step:1")),
    *(Case(4, start=at, until=at) for at in ("start", "step:1", "solution:1", "backtrack:4")),
    Case(4, given=((0, 1), (1, 3), (2, 0), (3, 2))),
    Case(4, given=((0, 0), (1, 2))),
    Case(5, "forward-checking", ((4, 3), (2, 4), (1, 2))),  # its few steps share a column
    Case(7, "fewest-first", lang="cs", duration=20, fps=1),  # its first dead end is in the rest
    Case(8, until="solution:1", duration=45, fps=30),
    Case(8, start="solution:1", until="solution:3"),
    Case(6, duration=3000),
    Case(26, until="step:3000"),
    Case(26, "fewest-first", until="step:300", lang="zh", fps=30),
]


@pytest.fixture(scope="module")
def films():
    rng = random.Random(9)
    return [Film(case) for case in [*EDGES, *(random_case(rng) for _ in range(120))]]


def some(films, least=20):
    """A property that few films are held to proves little."""
    films = list(films)
    assert len(films) >= least
    return films


def test_every_caption_can_be_read(films):
    for film in films:
        for caption, _, _, shots in film.stretches:
            needed = max(1, Fraction(len(caption), READING_SPEED[film.case.lang]))
            is_hopeless = len(film.stretches) == 1 and film.seconds < 1
            assert film.length(shots) >= needed or is_hopeless, (film, caption)


def test_every_caption_is_true_of_every_step_that_it_covers(films):
    seen = set()
    for film in films:
        ends = film.clip.first, film.clip.last
        for stretch in film.stretches:
            first, last = stretch.shots[0].subject.step, stretch.shots[-1].subject.step
            judge = Judge(film.case.n, film.log, ends, first, last, film.case.method)
            assert judge.holds(stretch.caption, film.case.lang), (film, stretch.caption, first)
            seen.add(film.phrase(stretch))
    assert len(seen) > 24


def test_steps_run_forwards_from_end_to_end_in_frames_that_play(films):
    for film in films:
        steps, profile = [shot.subject.step for shot in film.shots], film.profile
        assert steps == sorted(steps), film
        assert (steps[0], steps[-1]) == (film.clip.first, film.clip.last), film
        assert all(profile.shortest <= shot.ticks <= profile.longest for shot in film.shots), film


def test_only_a_fast_forward_hides_the_events_of_its_steps(films):
    for film in films:
        assert all(
            shot.subject.is_fast
            for shot in film.shots
            if shot.subject.show in ("blur", "queens_only")
        ), film


def has_a_dead_end(film):
    """A queen goes back although none could be placed after her."""
    for step in film.steps("lift"):
        since = (each for each in film.log[step - 1 :: -1] if each.kind != "reject")
        if step - 1 > film.clip.first and next(since)[:2] == ("place", film.log[step].square):
            return True
    return False


def test_the_first_dead_end_holds_for_three_seconds(films):
    for film in some(film for film in films if film.is_roomy and has_a_dead_end(film)):
        shown = [each for each in film.stretches if film.phrase(each).startswith("dead_end")]
        assert shown, film
        assert film.length(shown[0].shots) >= 3, film
        assert film.case.lang != "en" or shown[0].caption.startswith("Dead end")


def test_the_first_solution_holds_for_two_and_a_half_seconds(films):
    for film in some(film for film in films if film.is_roomy and film.steps("solution")):
        step = film.steps("solution")[0]
        held = [
            shot for shot in film.shots if (shot.subject.step, shot.subject.show) == (step, "step")
        ]
        assert film.length(held) >= 2.5, film


def test_the_rest_takes_at_most_two_fifths_unless_it_must_keep_the_film_moving(films):
    whole = (film for film in films if film.case[4:6] == ("start", "end") and film.case.n >= 6)
    for film in some(film for film in whole if film.steps("solution")):
        first = film.steps("solution")[0]
        rest = [shot for shot in film.shots if first < shot.subject.step < film.clip.last]
        if film.is_roomy and first > 2 * film.seconds:
            assert film.length(rest) <= 0.4 * film.seconds, film


def test_the_last_frame_has_queens(films):
    for film in some(film for film in films if film.has_queens):
        assert film.queens(film.shots[-1]), film


def test_an_opening_shows_the_board_as_it_stands_or_says_that_it_is_the_goal(films):
    goals = 0
    for film in films:
        start = film.log[min(film.clip.first, len(film.log) - 1)].queens
        if film.queens(film.shots[0]) != start:
            assert not start, film
            assert re.search("(?i)goal|cíl|目标", film.stretches[0].caption), film
            goals += 1
    assert goals > 10


def test_from_five_seconds_a_film_moves_for_half_of_its_time(films):
    def can_move(film):
        is_free = (film.case.budget or 1000) >= 4 * film.seconds and (film.case.fps or 30) >= 24
        return is_free and film.seconds >= 5 and len(film.clip.steps) >= 4 * film.seconds

    for film in some(filter(can_move, films)):
        brief = [shot for shot in film.shots if film.length([shot]) <= 0.5]
        assert film.length(brief) >= film.seconds / 2, film
        boards = [key for key, _ in groupby(shot.subject[:2] for shot in film.shots)]
        assert len(boards) >= 3 * film.seconds, film
        seen = {shot.subject.step for shot in film.shots if shot.subject.shows_event}
        for kind in ("place", "reject", "lift", "solution"):
            steps = set(film.steps(kind)) - {film.clip.first}
            assert seen & steps or not steps or film.clip.first, (film, kind)


def test_ten_seconds_show_every_step_to_the_first_solution_of_four():
    film = Film(Case(4, until="solution:1", duration=10))
    assert [s.subject.step for s in film.shots if s.subject.shows_event] == list(range(1, 32))


def test_twelve_seconds_state_the_rules_over_their_motion():
    assert [stretch.caption for stretch in Film(Case(8, duration=12)).stretches] == [
        "Goal: 8 queens",
        "One queen a row; red is attacked",
        "No safe square? Go back a row",
        "Solution 1",
        "Go back and look for more",
        "Done: 92 solutions",
    ]


def test_a_finished_search_passes_through_the_empty_board(films):
    for film in some(film for film in films if film.is_roomy and film.case.until == "end"):
        late = [shot for shot in film.shots if shot.subject.step >= len(film.log) - 1]
        assert film.log[0].queens in map(film.queens, late), film


def test_a_finale_gives_the_result_and_its_cost(films):
    for film in some(film for film in films if film.is_roomy):
        phrase, parts = phrase_of(film.stretches[-1].caption, film.case.lang)
        assert phrase == "doomed_line" or parts.keys() & {"attempts", "placements"}, film


def test_a_duration_is_exact_and_the_default_is_at_most_a_minute(films):
    for film in films:
        if film.case.duration:
            assert abs(film.seconds - film.case.duration) * film.profile.rate <= 0.51, film
        else:
            assert film.seconds <= 60, film


def test_a_gif_keeps_its_budget_and_has_at_most_1000_frames(films):
    for film in some(film for film in films if not film.case.fps):
        assert len(film.shots) <= (film.case.budget or 1000), film


@pytest.mark.parametrize("kind", ["reject", "solution"])
def test_neither_red_nor_blue_flashes_over_three_times_a_second(films, kind):
    for film in films:
        steps = set(film.steps(kind))
        lit = [
            shot.subject.show in ("step", "dead_end") and shot.subject.step in steps
            for shot in film.shots
        ]
        times = list(accumulate((shot.ticks for shot in film.shots), initial=0))
        onsets = [times[i] for i in range(1, len(lit)) if lit[i] and not lit[i - 1]]
        spans = (onsets[i + 3] - onsets[i] for i in range(len(onsets) - 3))
        assert all(span >= film.profile.rate for span in spans), film


def test_subtitles_are_the_captions_on_screen_at_the_same_times(films):
    for film in films:
        on_screen = [(begin, end, caption) for caption, begin, end, _ in film.stretches]
        assert list(film.scene.cues()) == on_screen, film


def test_the_default_film_has_every_part_in_order():
    film = Film(Case(8))
    parts = ["goal", "place", "red_because", "attacked_diagonal", "row_placed", "dead_end"]
    parts += ["lift_exhausted", "solved", "branch_yields", "all_back", "close"]
    shown = dict.fromkeys(map(film.phrase, film.stretches))
    assert [phrase for phrase in shown if phrase in parts] == parts


def test_a_hold_adds_to_the_opening_the_first_solution_and_the_finale():
    shots = scene_for(qr.search(8), hold=5)[1].shots
    assert [shot.subject.step for shot in shots if shot.ticks >= 600] == [0, 982, 17_869]
    assert sum(shot.ticks for shot in shots) == 6000


@pytest.mark.parametrize(
    ("options", "named"),
    [({"duration": 0.1, "fps": 5}, "duration=0.1"), ({"duration": 5, "hold": 2}, "hold=2")],
)
def test_a_length_that_cannot_be_had_is_refused(options, named):
    with pytest.raises(qr.QueensError, match=named):
        qr.render(qr.search(4), "a.vtt", **options)


@pytest.mark.parametrize(
    ("n", "at", "text"),
    [
        (4, "start", "Place 4 queens so that none attacks another"),
        (4, "step:1", "a4 is safe: place a queen"),
        (4, "step:2", "a3 is attacked by a4 along a file"),
        (4, "attempt:34", "b2 is attacked by a3 along a diagonal"),
        (4, "step:8", "Dead end: every square of rank 2 is attacked"),
        (4, "backtrack:1", "Nothing left to try in rank 2: take back c3"),
        (4, "backtrack:3", "Nothing left to try in rank 2: take back d3"),
        (4, "step:32", "Take back c1 to look for more solutions"),
        (8, "solution:1", "Solution 1: a8 e7 h6 f5 c4 g3 b2 d1"),
        (8, "end", "Search complete: 92 solutions in 15,720 attempts"),
        (1, "end", "Search complete: 1 solution in 1 attempt"),
        (2, "end", "Search complete: no solution, after 6 attempts"),
        (3, "end", "Search complete: no solution, after 18 attempts"),
    ],
)
def test_a_step_has_its_own_caption(n, at, text):
    assert caption_at(qr.search(n), at) == text
