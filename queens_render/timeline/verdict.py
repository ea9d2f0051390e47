"""Judges one position (solved, attacked, open or doomed), and puts the verdict into words."""

from collections.abc import Sequence
from typing import NamedTuple

from queens_render.puzzle.board import Axis, Line, Markers, Square, clashes
from queens_render.puzzle.replay import Bounds
from queens_render.puzzle.trace import search_along
from queens_render.timeline import is_quick, timeline_of
from queens_render.words import Words
from queens_render.words.descriptions import as_sentence, join_few_sentences

_PATIENCE = 200_000_000  # the steps after which a search of a large board is given up


class Verdict(NamedTuple):
    """What is known of a position: its attacks, or else how many ways it can be completed."""

    n: int
    queens: Sequence[Square]
    attacks: Sequence[tuple[Square, Square]] = ()
    completions: int | None = 0  # None if counting would take too long
    starved: Line | None = None
    placements: int = 0  # made by the search for completions

    @property
    def is_solution(self) -> bool:
        return len(self.queens) == self.n and not self.attacks


def verdict_of(n: int, queens: Sequence[Square], axis: Axis) -> Verdict:
    """Judges a position, and searches for its completions unless it plainly has none."""
    if attacks := clashes(n, queens):
        return Verdict(n, queens, attacks)
    if starved := Markers(n, queens).starved_line(axis):
        return Verdict(n, queens, starved=starved)
    until = Bounds() if is_quick(n, len(queens)) else Bounds(step=_PATIENCE)
    last = timeline_of(search_along(axis, n, given=queens)).reach(until)
    completions = None if until.are_reached(last) else last.solutions
    return Verdict(n, queens, completions=completions, placements=last.placements)


def doom_sentence(starved: Line | None, placements: int, words: Words) -> str:
    """The sentence that says why a position cannot be completed."""
    if starved:
        return words.say("doomed_line", line=words.line(starved))
    return words.say("doomed_search", placements=words.counted("placements", placements))


def verdict_sentence(verdict: Verdict, words: Words) -> tuple[str, str]:
    """The name of the sign that sums up a verdict, and the sentence that goes with it."""
    if verdict.attacks:
        return "reject", clash_sentence(verdict.attacks, words)
    if verdict.is_solution:
        return "solution", words.say("is_solution")
    if verdict.completions is None:
        return "", words.say("is_peaceful")
    if verdict.completions:
        return "place", words.say("completes", ways=words.counted("ways", verdict.completions))
    return "reject", doom_sentence(verdict.starved, verdict.placements, words)


def add_board_size(sentence: str, words: Words) -> str:
    """A verdict's sentence with the size of its board, which the user may not have meant."""
    return f"{sentence} ({words.board(())})"


def smaller_solved_size(verdict: Verdict) -> int | None:
    """The size of a smaller board that the queens would solve exactly, if there is one.

    Numbers count from the top left corner, and chess names from the bottom left.
    """
    size = len(verdict.queens)
    if verdict.attacks or not 4 <= size < verdict.n:
        return None
    rows = {queen.row for queen in verdict.queens}
    columns = {queen.col for queen in verdict.queens}
    is_in_a_corner = rows in (set(range(size)), set(range(verdict.n - size, verdict.n)))
    return size if is_in_a_corner and columns == set(range(size)) else None


def clash_sentence(pairs: Sequence[tuple[Square, Square]], words: Words) -> str:
    """The sentence that names one attacking pair, or counts several."""
    if len(pairs) > 1:
        return words.counted("clashes", len(pairs))
    return words.say("clash", one=words.square(pairs[0][0]), other=words.square(pairs[0][1]))


def evidence_sentences(verdict: Verdict, words: Words) -> list[str]:
    """The sentences that say what a verdict's picture shows with lines and labels."""
    if verdict.starved:
        markers = Markers(verdict.n, verdict.queens)
        return [
            words.attack(square, attack)
            for square in verdict.starved.squares(verdict.n)
            for attack in markers.attacks(*square)[:1]
        ]
    pairs = verdict.attacks if len(verdict.attacks) > 1 else ()
    return [clash_sentence([pair], words) for pair in pairs]


def describe_clashes(words: Words, pairs: Sequence[tuple[Square, Square]]) -> str:
    """Say which queens attack each other."""
    sentences = (as_sentence(words, clash_sentence([pair], words)) for pair in pairs)
    return join_few_sentences(words, sentences, len(pairs))
