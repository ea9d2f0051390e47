"""Deals fair versions: positions that differ, with like work and varied answers."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice
from math import floor
from random import Random

from queens_render.errors import InputError, Message
from queens_render.options import QUESTIONS, Options
from queens_render.puzzle.board import SYMMETRIES, Axis, Line, Markers, Square
from queens_render.quiz.pictures import Boards
from queens_render.quiz.questions import KINDS, Queens, Question, Quiz, chess_names
from queens_render.words import Words
from queens_render.words.descriptions import describe, join_sentences

_SIZES = range(4, 13)  # a smaller board has nothing to ask, and a larger one does not fit a sheet
_DRAWN = 6  # more questions to choose each version from


def deal(options: Options) -> Quiz:
    """The quiz that the options ask for."""
    n = options.queens or 8
    if n not in _SIZES:
        text = "Exercises take a board of {least} to {most}, not {n}. Change {option.queens}."
        raise InputError(Message(text, least=_SIZES[0], most=_SIZES[-1], n=n))
    words = options.wording(n, options.axis or Axis.ROW)
    boards = Boards(words)
    dealt = {}
    for kind in options.questions or QUESTIONS[:4]:
        # Each kind has its own chance, so that asking for another kind changes no question.
        random = Random(f"{options.seed or 0} {kind}")
        questions = _varied(_different(kind, words, boards, random))
        dealt[kind] = list(islice(questions, options.versions))
    scarcest = min(dealt, key=lambda kind: len(dealt[kind]))
    if len(dealt[scarcest]) < options.versions:
        text = (
            "The {n}×{n} board has too few different {kind} questions of like work: only {count}. "
            "Lower {option.versions}, raise {option.queens}, or change {option.questions}."
        )
        raise InputError(Message(text, n=n, kind=scarcest, count=len(dealt[scarcest])))
    title = options.title or words.say("quiz_title", n=n)
    return Quiz(title, words, tuple(zip(*dealt.values(), strict=True)))


def _varied(questions: Iterator[Question]) -> Iterator[Question]:
    """All the questions, numbered. Each has the rarest outcome so far among those drawn."""
    waiting: list[Question] = []
    used: Counter[object] = Counter()

    def outcome(question: Question) -> object:
        return question.answer_text if question.outcome is None else question.outcome

    while waiting := [*waiting, *islice(questions, _DRAWN)]:
        counts = [used[outcome(question)] for question in waiting]
        question = waiting.pop(counts.index(min(counts)))
        used[outcome(question)] += 1
        yield replace(question, version=used.total())


def _different(kind: str, words: Words, boards: Boards, random: Random) -> Iterator[Question]:
    """Every fair question of a kind, but none whose position turns or mirrors into an earlier."""
    n = words.n
    notation = [] if words.notation == "chess" else [describe(words, "pairs")]
    seen = set()
    for queens in _positions(n, words.axis, KINDS[kind].queens(n), random):
        shape = _shape(n, queens)
        if shape not in seen and (question := KINDS[kind].ask(queens, words, boards)):
            seen.add(shape)
            prompt = join_sentences(question.prompt, *notation)
            names = tuple(chess_names(words, queens))
            yield replace(question, prompt=prompt, kind=kind, n=n, queens=names)


def _shape(n: int, queens: Queens) -> tuple[tuple[float, float], ...]:
    """What a position has in common with its turns and mirror images, and with no other."""
    middle = (n - 1) / 2
    points = [(col - middle, row - middle) for row, col in queens]
    return min(tuple(sorted(move(*point) for point in points)) for move in SYMMETRIES.values())


def _positions(n: int, axis: Axis, count: int, random: Random) -> Iterator[Queens]:
    """Every position of so many queens. They are safe, unless they fill the board.

    Those in the first lines come first, since a search would meet them.
    """

    def anywhere(queens: Queens) -> list[Square]:
        return list(Line(len(queens), axis).squares(n))

    def in_next_line(queens: Queens) -> list[Square]:
        return Markers(n, queens).free_squares(Line(len(queens), axis))

    def in_a_later_line(queens: Queens) -> list[Square]:
        markers = Markers(n, queens)
        first = axis.line_of(queens[-1]).number + 1 if queens else 0
        lines = (Line(number, axis) for number in range(first, n - count + len(queens) + 1))
        return [square for line in lines for square in markers.free_squares(line)]

    rules = [anywhere] if count == n else [in_next_line, in_a_later_line]
    return chain.from_iterable(_shuffled(rule, count, random) for rule in rules)


def _shuffled(
    next_squares: Callable[[Queens], list[Square]], count: int, random: Random
) -> Iterator[Queens]:
    """Every position of `count` queens that `next_squares` can build, once, in random order."""
    untried: dict[Queens, list[Square]] = {(): next_squares(())}
    while untried[()]:
        queens: Queens = ()
        while squares := untried[queens]:
            # Unlike choice(), random() is the same in every Python.
            queens += (squares[floor(random.random() * len(squares))],)
            if queens not in untried:
                untried[queens] = next_squares(queens) if len(queens) < count else []
        if len(queens) == count:
            yield queens
        while queens and not untried[queens]:
            untried[queens[:-1]].remove(queens[-1])
            queens = queens[:-1]
