"""Deals fair versions: positions that differ, with like work and answers that cannot be guessed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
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
_DECK = 48  # questions that are shuffled together: so many that one says little about the next
_SHARE = 0.4  # of a deck, the most that have one answer: under half, or few orders would be fair
_REPEATS = 6  # so many versions may always have one answer: half of 12
_SHUFFLES = 500  # of one deck, at most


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
        questions = _unguessable(_different(kind, words, boards, random), random, options.versions)
        dealt[kind] = [replace(each, version=number) for number, each in enumerate(questions, 1)]
    scarcest = min(dealt, key=lambda kind: len(dealt[kind]))
    if len(dealt[scarcest]) < options.versions:
        text = (
            "The {n}×{n} board has too few different {kind} questions of like work "
            "and varied answers: only {count}. "
            "Lower {option.versions}, raise {option.queens}, or change {option.questions}."
        )
        raise InputError(Message(text, n=n, kind=scarcest, count=len(dealt[scarcest])))
    title = options.title or words.say("quiz_title", n=n)
    return Quiz(title, words, tuple(zip(*dealt.values(), strict=True)))


def _unguessable(questions: Iterator[Question], random: Random, count: int) -> list[Question]:
    """Up to `count` questions, from one shuffled deck after another.

    Only chance sets their order, since students could learn any rule that took answers in turn.
    """
    dealt: list[Question] = []
    while len(dealt) < count and (deck := _deck(questions, repeats=0 if dealt else _REPEATS)):
        dealt += _fair_shuffle(deck, dealt, random)
    is_constant = len({question.answer_text for question in dealt}) == 1
    return dealt[: 1 if is_constant else count]


def _deck(questions: Iterator[Question], repeats: int) -> list[Question]:
    """The next questions, less those that would make an answer too common."""
    drawn: list[Question] = []
    deck: list[Question] = []
    while len(deck) < _DECK and (more := list(islice(questions, _DECK - len(deck) + _REPEATS))):
        drawn += more
        deck = drawn.copy()
        counts = _tally(deck)
        while deck and max(counts.values()) > max(repeats, _SHARE * len(deck)):
            ((commonest, _),) = counts.most_common(1)
            last = max(place for place, each in enumerate(deck) if commonest in each.guesses)
            counts.subtract(deck.pop(last).guesses)
    return deck


def _fair_shuffle(deck: list[Question], dealt: list[Question], random: Random) -> list[Question]:
    """The deck in an order that is fair wherever it is cut, or else the longest fair start."""
    best: list[Question] = []
    earlier = _tally(dealt)
    for _ in range(_SHUFFLES):
        counts = earlier.copy()
        fair: list[Question] = []
        for question in sorted(deck, key=lambda _: random.random()):
            counts.update(question.guesses)
            half = (len(dealt) + len(fair) + 1) // 2
            if any(counts[guess] > max(_REPEATS, half) for guess in question.guesses):
                break
            fair.append(question)
        else:
            return fair
        best = max(best, fair, key=len)
    return best


def _tally(questions: Sequence[Question]) -> Counter[object]:
    """In how many of the questions each guess is right."""
    return Counter(guess for question in questions for guess in question.guesses)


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
