"""Reads a caption as a claim, and judges it by the oracle's steps."""

import re
from functools import cache
from itertools import takewhile

from queens_render.puzzle.methods import TREE_METHODS
from queens_render.words import LANGUAGES, Words
from tests import oracle

_SQUARES = ("square", "attacker", "one", "other")
_TEXTS = {"goal": r".*\d.*", "example": ".+", "squares": ".+", "reason": ".+"}
_SHAPES = (
    dict.fromkeys(_SQUARES, r"[a-z]\d+")
    | _TEXTS
    | {"line": r".*?\d.*?|[Ff]ile [a-z]|sloupec [a-z]|[a-z]列"}
)


def phrase_of(caption, lang, judge=None):
    """The name of the phrase that a caption spells, and what fills its blanks."""
    for name, pattern in _patterns(lang, judge or Judge):
        if match := pattern.fullmatch(caption):
            return name, match.groupdict()
    return "brief", {"count": caption}


@cache
def _patterns(lang, judge):
    def blank(match):
        name = match[1]
        methods = "|".join(phrases[method] for method in TREE_METHODS)
        shape = methods if name == "method" else _SHAPES.get(name, r".*?\d.*?")
        return f"(?P<{name}>{shape})"

    language = LANGUAGES[lang]
    phrases = language.phrases | language.chess_phrases
    for axis, fields in Words(8, lang).line_fields.items():
        line = fields["axis"]
        phrases[f"attacked_{axis}"] = re.sub(
            r"\{axis\[(\w+)\]\}", lambda form, line=line: line[form[1]], phrases["attacked_line"]
        )
    row = Words(8, lang).line_fields["row"]
    phrases |= {name: phrases[name].format(**row) for name in phrases if name.startswith("rule_")}
    phrases["clashes"] = language.counted["clashes"][-1].replace("{}", "{count}")
    names = sorted(filter(judge.knows, phrases), key=lambda name: -len(phrases[name]))
    return [
        (name, re.compile(re.sub(r"\\{(\w+)\\}", blank, re.escape(phrases[name]))))
        for name in names
    ]


def supported(n, square, row, queens, gone):
    """Whether a row keeps a square that is at peace with this one."""
    left = set(oracle.free_squares(n, row, queens)) - gone
    return any(not oracle.attacks(square, other) for other in left)


@cache
def removed(n, queens):
    """The free squares that arc consistency removes, if it goes on until nothing changes."""
    rows, gone = set(range(n)).difference(dict(queens)), set()
    free = {square for row in rows for square in oracle.free_squares(n, row, queens)}
    while more := {
        square
        for square in free - gone
        if not all(supported(n, square, row, queens, gone) for row in rows - {square[0]})
    }:
        gone |= more
    return gone


def score(n, square, queens):
    """The free squares that a queen there leaves in the other empty rows."""
    queens = (*queens, square)
    rows = set(range(n)).difference(dict(queens))
    return sum(len(oracle.free_squares(n, row, queens)) for row in rows)


class Judge:
    """Each `is_` method says whether a phrase is true of the steps from `first` to `last`."""

    def __init__(self, n, log, clip, first, last, method=None):
        self.method = method
        self.n, self.log, self.clip, self.first, self.last = n, log, clip, first, last
        self.covered = log[first : last + 1]
        self.step, self.final = log[min(last, len(log) - 1)], log[min(clip[-1], len(log) - 1)]

    @classmethod
    def knows(cls, name):
        return hasattr(cls, f"is_{name}")

    def holds(self, caption, lang):
        self.lang = lang
        name, parts = phrase_of(caption, lang, type(self))
        values = {key: self._value(key, text) for key, text in parts.items()}
        return getattr(self, f"is_{name}")(**values)

    def _value(self, key, text):
        """A line is the list of its squares."""
        if key in ("method", *_TEXTS):
            return text
        if key == "line" and not re.search(r"\d", text):
            return [(row, ord(text.rstrip("列")[-1]) - ord("a")) for row in range(self.n)]
        number = int(re.sub(r"\D", "", text))
        if key in _SQUARES:
            return self.n - number, ord(text[0]) - ord("a")
        return [(self.n - number, col) for col in range(self.n)] if key == "line" else number

    def _is(self, kind, square):
        return self.first == self.last and self.step[:2] == (kind, square)

    def _tried(self, step, queens):
        """The attempts since these queens came to stand, up to a step."""
        earlier = (self.log[index] for index in range(step, 0, -1))
        return [
            each
            for each in takewhile(lambda each: each.queens[: len(queens)] == queens, earlier)
            if each.queens == queens and each.kind in ("reject", "lift")
        ]

    def _is_spent(self, line, step, queens):
        tried = {each.square for each in self._tried(step, queens)}
        if self.method == "arc-consistency":
            tried |= removed(self.n, queens)
        return set(line).isdisjoint(queens) and tried >= oracle.free(line, queens)

    def _is_starved(self, line, queens):
        return set(line).isdisjoint(queens) and not oracle.free(line, queens)

    def _is_over(self):
        return self.first == len(self.log)

    def _is_result(self, attempts, solutions=0):
        return self.first == self.clip[-1] and self.final.counters[::2] == (attempts, solutions)

    def is_brief(self, count):
        return count == self.n

    def is_opening(self, queens):
        return self.first == 0 and queens == self.n and len(self.log[0].queens) in (0, self.n)

    def is_goal(self, queens):
        return self.clip[0] == 0 and queens == self.n and not self.log[0].queens

    is_goal_brief = is_goal

    def is_solution(self, number):
        return self.is_solution_range(number, number)

    def is_solution_range(self, first, last):
        found = [step.counters[2] for step in self.covered if step.kind == "solution"]
        return self.step.counters[2] == last and all(first <= number for number in found)

    def is_opening_given(self, queens):
        return self.first == 0 and 0 < queens == self.n - len(self.log[0].queens) < self.n

    def is_opening_method(self, method, goal):
        return method == LANGUAGES[self.lang].phrases.get(self.method) and self.holds(
            goal, self.lang
        )

    def is_opening_later(self, queens, attempt):
        return self.last == self.clip[0] and (queens, attempt) == (self.n, self.step.counters[0])

    def is_place(self, square):
        return self._is("place", square) and oracle.free([square], self.step.queens[:-1])

    def is_place_picks(self, square, line):
        queens = self.step.queens
        lines = [[(row, col) for col in range(self.n)] for row in range(self.n)]
        if line not in lines:
            lines = list(map(list, zip(*lines, strict=True)))
        empty = [each for each in lines if set(each).isdisjoint(queens)]
        fewest = min(len(oracle.free(each, queens)) for each in empty)
        is_tightest = line in empty and len(oracle.free(line, queens)) == fewest
        return self.is_place(square) and is_tightest and self.log[self.last + 1].square in line

    def _with_tried(self):
        """The queens, with the one that this step tries."""
        return tuple(dict.fromkeys((*self.step.queens, self.step.square)))

    def is_removal(self, square, line):
        """test_lookahead.py checks that the order of removals bears out each reason."""
        queens = self._with_tried()
        gone = removed(self.n, queens)
        return square in gone and not supported(self.n, square, line[0][0], queens, gone)

    is_first_removal = is_removal

    def is_emptied(self, square, line):
        queens = self._with_tried()
        free = oracle.free(line, queens)
        return self._is("reject", square) and free and free <= removed(self.n, queens)

    def is_place_removes(self, square):
        return self.is_place(square) and removed(self.n, self.step.queens)

    def _is_best(self, square, number, spent):
        queens = self.step.queens[:-1]
        rivals = set(oracle.free_squares(self.n, square[0], queens)) - spent
        best = max(score(self.n, rival, queens) for rival in rivals)
        return self.is_place(square) and number == best == score(self.n, square, queens)

    def is_place_best(self, square, number):
        return self._is_best(square, number, set())

    def is_place_next_best(self, square, number):
        tried = self._tried(self.last - 1, self.step.queens[:-1])
        return self._is_best(square, number, {each.square for each in tried} - {square})

    def _is_attacked(self, square, attacker):
        return self._is("reject", square) and attacker in self.step.queens

    def is_attacked_column(self, square, attacker):
        return self._is_attacked(square, attacker) and square[1] == attacker[1]

    def is_attacked_diagonal(self, square, attacker):
        rows, cols = (abs(a - b) for a, b in zip(square, attacker, strict=True))
        return self._is_attacked(square, attacker) and rows == cols

    def is_pruned(self, square, line):
        queens = self.step.queens
        is_to_blame = oracle.free(line, queens) and self._is_starved(line, (*queens, square))
        return self._is("reject", square) and oracle.free([square], queens) and is_to_blame

    def is_hopeless(self, square, line):
        return self._is("reject", square) and self._is_starved(line, self.step.queens)

    def is_lift(self, square):
        return self._is("lift", square)

    def is_lift_solved(self, square):
        return self.is_lift(square) and self.log[self.last - 1].kind == "solution"

    def is_lift_exhausted(self, square, line):
        queens = (*self.step.queens, square)
        return self.is_lift(square) and self._is_spent(line, self.last - 1, queens)

    def is_dead_end(self, line):
        is_attacked = not oracle.free(line, self.step.queens)
        return self.is_dead_end_ruled_out(line) and is_attacked

    def is_dead_end_ruled_out(self, line):
        return self.first == self.last and self._is_spent(line, self.last, self.step.queens)

    def is_solved(self, number):
        return self._is("solution", None) and self.step.counters[2] == number

    def is_row_failing(self, line):
        return all(step.kind == "reject" and step.square in line for step in self.covered)

    def is_row_placed(self, line, failed, square):
        failures = self.log[self.last - failed : self.last]
        return (
            self.step[:2] == ("place", square)
            and self.first >= self.last - failed
            and all(step.kind == "reject" and step.square in line for step in failures)
        )

    def _is_in_branch(self, square):
        """She stands through these steps, but for the few that lead on to the next branch."""
        return sum(square not in step.queens for step in self.covered) <= self.n

    def _solutions_with(self, square, start):
        """While the queen that stands through these steps is on the board."""

        def life(steps):
            return takewhile(lambda step: square in step.queens, steps)

        steps = [*life(self.log[start::-1]), *life(self.log[start + 1 :])]
        return sum(step.kind == "solution" for step in steps)

    def is_branch_fails(self, square):
        start = next(i for i in range(self.first, self.last + 1) if square in self.log[i].queens)
        return self._is_in_branch(square) and not self._solutions_with(square, start)

    def is_branch_yields(self, square, solutions):
        start = next(i for i in range(self.first, self.last + 1) if square in self.log[i].queens)
        is_first = self.log[start].queens[len(self.log[0].queens)] == square
        return (
            is_first
            and self._is_in_branch(square)
            and self._solutions_with(square, start) == solutions
        )

    def is_rule_attacked(self):
        """Queens go on in the order of rows, and each that fails is attacked."""
        failures = (step for step in self.covered if step.kind == "reject")
        rows = ([row for row, _ in step.queens[len(self.log[0].queens) :]] for step in self.covered)
        is_attacked = all(not oracle.free([step.square], step.queens) for step in failures)
        return is_attacked and all(each == sorted(each) for each in rows)

    def is_rule_pruned(self):
        def starves(queens):
            gone = removed(self.n, queens) if self.method == "arc-consistency" else set()
            rows = set(range(self.n)).difference(dict(queens))
            return any(set(oracle.free_squares(self.n, row, queens)) <= gone for row in rows)

        failures = [step for step in self.covered if step.kind == "reject"][:20]
        return all(starves((*step.queens, step.square)) for step in failures)

    def is_rule_fails(self):
        return not self._is_over()

    def is_rule_safe(self):
        return all(oracle.peaceful(step.queens) for step in self.covered[:200])

    def is_rule_take_back(self):
        steps = range(max(self.first, 1), min(self.last + 1, len(self.log)))
        lifts = (step for step in steps if self.log[step].kind == "lift")
        return all(self.log[step - 1].queens[-1] == self.log[step].square for step in lifts)

    def is_rule_back_a_line(self):
        lifts = (step for step in self.covered if step.kind == "lift")
        return self.is_rule_take_back() and all(
            step.square[0] == len(step.queens) for step in lifts
        )

    def is_rule_more(self):
        return self.log[self.first - 1].counters[2] > 0 and self.is_rule_take_back()

    def is_red_because(self, reason):
        return self.step.kind == "reject" and self.holds(reason, self.lang)

    def is_found(self, solutions):
        found = {frozenset(s.queens) for s in self.log[: self.last + 1] if s.kind == "solution"}
        return self.first == self.clip[-1] and solutions == len(found)

    def is_found_none(self):
        return self.is_found(0)

    def is_done(self, solutions):
        every = oracle.solutions(self.n, self.log[0].queens)
        return self._is_over() and self.is_found(solutions) and solutions == len(every)

    def is_done_none(self):
        return self.is_done(0)

    def is_all_back(self):
        return self._is_over() and self.step.queens == self.log[0].queens

    def is_close(self, solutions, attempts):
        return self._is_over() and self._is_result(attempts, solutions)

    def is_close_unsolved(self, attempts):
        return self.is_close(0, attempts) and not self.log[0].queens

    def _is_doomed(self):
        given = self.log[0].queens
        return self._is_over() and given and not oracle.solutions(self.n, given)

    def is_doomed_line(self, line):
        return self._is_doomed() and self._is_starved(line, self.log[0].queens)

    def is_doomed_search(self, placements):
        return self._is_doomed() and placements == sum(step.kind == "place" for step in self.log)

    def is_result(self, solutions, attempts):
        return self._is_result(attempts, solutions)

    def is_result_none(self, attempts):
        return self._is_result(attempts)

    def is_result_solution(self, number, attempts, backtracks):
        totals = attempts, backtracks, number
        return self.final.kind == "solution" and self.final.counters == totals
