"""No caption says what is not so, whatever legal trace it is of. No pixels are drawn."""

import random
import re
from itertools import combinations, groupby, islice

import pytest

import queens_render as qr
from queens_render.options import parse_options
from queens_render.scenes.search.captions import caption_of
from queens_render.timeline import timeline_of
from queens_render.timeline.clip import clip_of
from tests import oracle
from tests.building import GIF, scene_of, step_shot
from tests.scenes.search.claims import Judge, phrase_of

METHODS = [None, "mine", "backtracking", "forward-checking", "fewest-first"]
SOLVERS = ["rows", "columns", "any line", "wandering", "boards"]


def searching(rng, n, given, solver):
    """A backtracker that may log no failures, refuse, overlook or repeat."""
    logs = rng.random() < 0.7
    refuses, overlooks, repeats = (rng.choice([0, 0, 0.15]) for _ in range(3))
    shuffles = rng.random() < 0.3

    def fill(queens):
        if len(queens) == n:
            yield from [("solution",)] * (1 + (rng.random() < 3 * repeats))
            return
        axis = rng.randrange(2) if solver == "any line" else int(solver == "columns")
        empty = [line for line in range(n) if all(queen[axis] != line for queen in queens)]
        line = rng.choice(empty) if solver == "any line" else empty[0]
        for index in rng.sample(range(n), n) if shuffles else range(n):
            square = (index, line) if axis else (line, index)
            if rng.random() < overlooks:
                continue
            if oracle.free([square], queens) and rng.random() >= refuses:
                yield "place", *square
                yield from fill((*queens, square))
                yield "lift", *square
            elif logs:
                yield "reject", *square

    return fill(given)


def wandering(rng, n, given, sets_boards):
    """Any legal event at any time."""
    queens, squares = list(given), [(row, col) for row in range(n) for col in range(n)]
    for _ in range(rng.randrange(50)):
        free, dice = sorted(oracle.free(squares, queens)), rng.random()
        if len(queens) == n and oracle.peaceful(queens) and dice < 0.8:
            yield ("solution",)
        if sets_boards and rng.random() < 0.3:
            cols = [rng.choice([None, *range(n)]) for _ in range(n)]
            cols = rng.choice([cols, cols, *oracle.solutions(n, given)[:1]])
            cols = [dict(given).get(row, col) for row, col in enumerate(cols)]
            queens = [(row, col) for row, col in enumerate(cols) if col is not None]
            yield "board", cols
        elif free and dice < 0.4:
            queens.append(rng.choice(free))
            yield "place", *queens[-1]
        elif (placed := [queen for queen in queens if queen not in given]) and dice < 0.65:
            queens.remove(square := rng.choice([*placed, placed[-1]]))
            yield "lift", *square
        else:
            yield "reject", *rng.choice(squares)


def random_trace(rng, solver):
    n, given, method = rng.choice([1, 2, 3, 4, 4, 4, 5, 5]), (), rng.choice(METHODS)
    for _ in range(rng.choice([0, 0, 1, 2])):
        square = rng.randrange(n), rng.randrange(n)
        given += (square,) if oracle.free([square], given) else ()
    if solver in ("wandering", "boards"):
        events = wandering(rng, n, given, solver == "boards")
    elif solver == "rows" and rng.random() < 0.4:
        ours = qr.search(n, method=rng.choice(METHODS[2:]), given=given)
        events = islice(ours, len(given), None)
    else:
        events = searching(rng, n, given, solver)
    return n, given, method, list(islice(events, rng.choice([300, 300, rng.randrange(60)])))


def log_of(given, events, skipped_axes):
    log, totals = [oracle.Step("opening", None, given, (0, 0, 0))], [0, 0, 0]
    for kind, *values in events:
        queens, square = (
            log[-1].queens,
            tuple(values) if kind not in ("solution", "board") else None,
        )
        if kind == "board":
            board = ((row, col) for row, col in enumerate(values[0]) if col is not None)
            queens = (*given, *(queen for queen in board if queen not in given))
        elif kind == "place":
            queens += (square,)
        elif kind == "lift":
            queens = tuple(queen for queen in queens if queen != square)
        elif kind == "reject" and any(q[a] == square[a] for q in queens for a in skipped_axes):
            continue
        totals[{"lift": 1, "solution": 2}.get(kind, 0)] += 1
        log.append(oracle.Step(kind, square, queens, tuple(totals)))
    return log


class AnySolverJudge(Judge):
    """Knows also what is said only of other people's solvers."""

    def holds(self, caption, lang):
        if repeated := re.search(r" \((\d+) repeated\)", caption):
            caption = caption.replace(repeated[0], "")
            if int(repeated[1]) != self.final.counters[2] - len(self._found()):
                return False
        return super().holds(caption, lang)

    def _found(self):
        return {frozenset(step.queens) for step in self.log if step.kind == "solution"}

    def _missed(self):
        every = oracle.solutions(self.n, self.log[0].queens)
        return {frozenset(enumerate(columns)) for columns in every} - self._found()

    def _squares(self, text):
        return frozenset(self._value("square", name) for name in text.split())

    def _clashes(self):
        return [set(pair) for pair in combinations(self.step.queens, 2) if oracle.attacks(*pair)]

    def _is_safe(self, square):
        return self._is("reject", square) and oracle.free([square], self.step.queens)

    def is_opening_method(self, method, goal):
        def moves(steps):
            return [step[:2] for step in steps[1:] if step.kind != "reject"]

        given, theirs = self.log[0].queens, moves(self.log)
        ours = moves(oracle.replayed(qr.search(self.n, method=self.method, given=given)))
        return super().is_opening_method(method, goal) and theirs == ours[: len(theirs)]

    def is_attacked_row(self, square, attacker):
        return self._is_attacked(square, attacker) and square[0] == attacker[0]

    def is_occupied(self, square):
        return self._is("reject", square) and square in self.step.queens

    def is_refused(self, square):
        return self._is_safe(square)

    def is_refused_starving(self, square, line):
        return self.is_pruned(square, line)

    def _do_fail(self, steps):
        """A square fails if it is attacked, or if the solver looks ahead to a blocked line."""
        lines = self._lines() if self.method in METHODS[3:] else []
        return all(
            not oracle.free([step.square], step.queens)
            or any(self._is_starved(line, (*step.queens, step.square)) for line in lines)
            for step in steps
        )

    def is_row_failing(self, line):
        return super().is_row_failing(line) and self._do_fail(self.covered)

    def is_row_placed(self, line, failed, square):
        failures = self.log[self.last - failed : self.last]
        return super().is_row_placed(line, failed, square) and self._do_fail(failures)

    def is_solution_at(self, number, squares):
        return self.is_solved(number) and self._squares(squares) == set(self.step.queens)

    def is_board_safe(self, queens):
        return self._is("board", None) and queens == len(self.step.queens) and not self._clashes()

    def is_clash(self, one, other):
        return self._is("board", None) and self._clashes() == [{one, other}]

    def is_clashes(self, count):
        return self._is("board", None) and len(self._clashes()) == count

    def is_missed(self, solutions, number, example):
        missed = self._missed()
        is_counted = (solutions, number) == (self.final.counters[2], len(missed))
        return is_counted and self._squares(example) in missed

    def is_close(self, solutions, attempts):
        return super().is_close(solutions, attempts) and not self._missed()

    def is_all_back(self):
        given, tried = self.log[0].queens, {step.square for step in self.log}
        lines = [line for line in self._lines() if not set(line) & set(given)]
        is_spent = not lines or any(oracle.free(line, given) <= tried for line in lines)
        return super().is_all_back() and is_spent

    def _lines(self):
        rows = [[(row, col) for col in range(self.n)] for row in range(self.n)]
        return [*rows, *zip(*rows, strict=True)]


_OF_A_STRETCH = ("searching", "branch", "row_", "opening", "goal", "solution_range", "brief")


def captions(clip, duration):
    """Each with the first and the last step that it covers: step by step, then as a story."""
    options = parse_options({"duration": duration})
    wording = options.wording(clip.n)
    for step in range(clip.last + 1):
        yield caption_of(clip, step_shot(clip, step), wording).text, step, step
    if clip.local_run:  # its story is checked with the other local searches
        return
    scene = scene_of(clip, options, GIF)
    for text, run in groupby(scene.shots, lambda shot: scene.stage.caption(shot).text):
        steps = [shot.subject.step for shot in run]
        if phrase_of(text, "en", AnySolverJudge)[0].startswith(_OF_A_STRETCH):
            yield text, steps[0], steps[-1]
        else:  # neighbours may say the same
            yield from ((text, step, step) for step in steps)


EXPECTED = {
    "rows": {"opening_method", "pruned", "refused", "refused_starving", "missed", "close"},
    "columns": {"attacked_row", "dead_end", "lift_exhausted", "row_placed", "doomed_search"},
    "any line": {"attacked_row", "attacked_column", "all_back", "dead_end_ruled_out"},
    "wandering": {"occupied", "lift", "hopeless", "result_none"},
    "boards": {"board_safe", "clash", "clashes", "solution_at", "result"},
}


@pytest.mark.filterwarnings("ignore:.*full board")
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_claim_of_every_caption_holds(solver):
    seen = set()
    for seed in range(50):
        rng = random.Random(f"{solver} {seed}")
        n, given, method, events = random_trace(rng, solver)
        trace = qr.Trace.from_events(n, [*(("given", *q) for q in given), *events], method=method)
        clip = clip_of(timeline_of(trace, skips := rng.random() < 0.2))
        log = log_of(given, events, [int(clip.final.axis == "row")] if skips else [])
        assert clip.final.step == len(log) - 1
        for text, first, last in captions(clip, rng.choice([None, 12, 25, 200])):
            judge = AnySolverJudge(n, log, (0, clip.last), first, last, method)
            assert judge.holds(text, "en"), (seed, text, first, last)
            seen.add(phrase_of(text, "en", AnySolverJudge)[0])
    assert seen >= EXPECTED[solver]
