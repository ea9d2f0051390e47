"""A question as data, and the kinds of question: each is one function and its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from queens_render.draw.board import Cell, SquareContents, attack_dots, show_counts
from queens_render.puzzle.board import Line, Markers, Square, clashes, square_name
from queens_render.puzzle.local_search import move_table
from queens_render.puzzle.methods import backtracking, tightest_line
from queens_render.quiz.pictures import BoardPicture, Boards
from queens_render.words import Words
from queens_render.words.arrays import FORMULAS, Array, Arrays
from queens_render.words.descriptions import join_list, join_sentences, list_in_order

Queens = tuple[Square, ...]


class Blanks(NamedTuple):
    """What paper offers to fill in. It does not depend on the answer."""

    lines: tuple[str, ...] = ()  # the label of each
    boards: int = 0  # for working, each a copy of the question's picture or an empty board
    arrays: tuple[Array, ...] = ()
    prompt: str = ""  # what only paper asks


class Choice(NamedTuple):
    text: str
    is_right: bool


class Subquestion(NamedTuple):
    """One thing asked online: a number, or else a choice."""

    prompt: str
    number: int | None = None
    choices: tuple[Choice, ...] = ()
    is_multiple: bool = False  # the student may tick several, however many are right


@dataclass(frozen=True)
class Question:
    """One question with its key. All its text is plain, and in the quiz's language."""

    name: str  # of its kind, as a heading
    prompt: str
    answer: object  # for programs
    answer_text: str
    explanation: str
    blanks: Blanks
    subquestions: tuple[Subquestion, ...]
    picture: BoardPicture
    key_pictures: tuple[BoardPicture, ...] = ()
    proofs: tuple[str, ...] = ()  # each right answer to what only paper asks
    # These are filled in when it is dealt.
    version: int = 0  # from 1
    kind: str = ""
    n: int = 0
    queens: tuple[str, ...] = ()  # by their chess names

    @cached_property
    def guesses(self) -> tuple[object, ...]:
        """Each part's answer, as one could copy it unread: a number, or which choices to tick."""
        return tuple(
            (place, part.number, *(choice.is_right for choice in part.choices))
            for place, part in enumerate(self.subquestions)
        )


class Quiz(NamedTuple):
    """Every version has one question of each kind, in the same order."""

    title: str
    words: Words
    versions: tuple[tuple[Question, ...], ...]


def chess_names(words: Words, squares: Iterable[Square]) -> list[str]:
    return [square_name(words.n, square) for square in squares]


def _labelled(words: Words, labels: Iterable[str], values: Iterable[object]) -> str:
    pairs = zip(labels, values, strict=True)
    return "; ".join(words.say("quiz_pair", label=label, value=value) for label, value in pairs)


def _among(words: Words, offered: Iterable[Square], right: Sequence[Square]) -> tuple[Choice, ...]:
    return tuple(Choice(words.square(square), square in right) for square in offered)


def _steps(words: Words, queens: Queens) -> Iterator[tuple[Queens, Line | None]]:
    """After each placement of backtracking: the queens added, and the next line if there is one."""
    markers = Markers(words.n, queens)
    lines = markers.empty_lines(words.axis)
    holders = markers.holders(words.axis)
    for event in backtracking(markers, words.axis):
        if event.kind == "place":
            added = tuple(queen for line in lines if (queen := holders[line.number]))
            yield added, next(iter(lines[len(added) :]), None)


def _dead_end(words: Words, queens: Queens, added: Queens, line: Line | None) -> str:
    if line is None or Markers(words.n, queens + added).free_squares(line):
        return ""
    return words.say("quiz_dead_end", squares=list_in_order(words, added), line=words.line(line))


def free(queens: Queens, words: Words, boards: Boards) -> Question | None:
    markers = Markers(words.n, queens)
    line = markers.empty_lines(words.axis)[0]
    squares = line.squares(words.n)
    safe = markers.free_squares(line)
    if not safe:
        return None
    attacks = (
        words.say(
            "quiz_attacked",
            square=words.square(square),
            queens=join_list(words, [words.square(by) for by, _ in markers.attacks(*square)]),
        )
        for square in squares
        if square not in safe
    )
    label = words.say("quiz_free")
    return Question(
        name=label,
        prompt=words.say("quiz_free_prompt", line=words.line(line)),
        answer=chess_names(words, safe),
        answer_text=list_in_order(words, safe),
        explanation=join_sentences(*attacks),
        blanks=Blanks((label,)),
        subquestions=(Subquestion(label, choices=_among(words, squares, safe), is_multiple=True),),
        picture=boards.picture(queens),
        key_pictures=(boards.picture(queens, marks=attack_dots(markers)),),
    )


def complete(queens: Queens, words: Words, boards: Boards) -> Question | None:
    steps = list(_steps(words, queens))
    least = min(8, 2 * words.n - 7)
    if not least <= len(steps) <= 2 * least + 2:
        return None
    found = [added for added, line in steps if line is None]
    ways = [words.say("quiz_completion", squares=list_in_order(words, added)) for added in found]
    dead_ends = {step[0]: text for step in steps if (text := _dead_end(words, queens, *step))}
    why_none = [*dead_ends.values(), words.say("quiz_exhausted")]
    label = words.say("quiz_answer")
    lines = join_list(words, map(words.line, Markers(words.n, queens).empty_lines(words.axis)))
    on_paper = words.say("quiz_proof_prompt", lines=lines)
    return Question(
        name=words.say("quiz_complete"),
        prompt=words.say("quiz_complete_prompt", n=words.n),
        answer=len(found),
        answer_text=str(len(found)),
        explanation=join_sentences(*(ways or why_none)),
        blanks=Blanks((label, words.say("quiz_proof")), boards=4, prompt=on_paper),
        subquestions=(Subquestion(label, len(found)),),
        picture=boards.picture(queens),
        key_pictures=tuple(boards.picture(queens, added) for added in found),
        proofs=tuple(list_in_order(words, added) for added in found or dead_ends),
    )


def trace(queens: Queens, words: Words, boards: Boards) -> Question | None:
    steps = []
    for added, line in _steps(words, queens):
        steps.append((added, line))
        if line is None:
            break
    least = min(6, words.n - 2)
    most = least + 4
    if not least <= len(steps) <= most:
        return None
    placed = [added[-1] for added, _ in steps]
    ending = words.say("quiz_exhausted" if steps[-1][1] else "quiz_solved")
    dead_ends = (_dead_end(words, queens, *step) for step in steps)
    empty = Markers(words.n, queens).empty_lines(words.axis)
    offered = [square for line in empty for square in line.squares(words.n)]
    # Every version has this many placements, so asking for them does not tell how many there are.
    first = (
        Subquestion(
            words.say("quiz_placement", number=number), choices=_among(words, offered, [square])
        )
        for number, square in enumerate(placed[:least], 1)
    )
    lines = join_list(words, map(words.line, empty))
    return Question(
        name=words.say("quiz_trace"),
        prompt=words.say("quiz_trace_prompt", lines=lines),
        answer=chess_names(words, placed),
        answer_text=list_in_order(words, placed),
        explanation=join_sentences(*filter(None, dead_ends), ending),
        blanks=Blanks((words.say("quiz_placed"),), boards=4),
        subquestions=(*first, Subquestion(words.say("quiz_how_many_placed"), len(placed))),
        picture=boards.picture(queens),
        key_pictures=tuple(boards.picture(queens, added) for added, _ in steps),
    )


def arrays(queens: Queens, words: Words, boards: Boards) -> Question | None:
    three = Arrays(words, words.axis)
    subquestions = []
    true = {}
    for array, holders in zip(three.each, three.holders(Markers(words.n, queens)), strict=True):
        choices = tuple(map(Choice, array.indices, map(bool, holders)))
        subquestions.append(Subquestion(array.name, choices=choices, is_multiple=True))
        true[array.name] = [choice.text for choice in choices if choice.is_right]
    sentences = []
    for queen in queens:
        cells = join_list(words, list(map(Array.cell, three.each, three.cells_of(queen))))
        sentences.append(words.say("quiz_sets", square=words.square(queen), cells=cells))
    straight, up, down = (f"{array.name}[{array.formula}]" for array in three.each)
    phrase = "quiz_arrays_prompt" if words.notation in FORMULAS else "quiz_arrays_named"
    return Question(
        name=words.say("quiz_arrays"),
        prompt=words.say(phrase, straight=straight, up=up, down=down, n=words.n),
        answer=true,
        answer_text=_labelled(words, true, map(words.language.list_comma.join, true.values())),
        explanation=join_sentences(*sentences),
        blanks=Blanks(arrays=three.each, prompt=words.say("sheet_tick")),
        subquestions=tuple(subquestions),
        picture=boards.picture(queens),
    )


def domains(queens: Queens, words: Words, boards: Boards) -> Question | None:
    markers = Markers(words.n, queens)
    left = {line: markers.free_squares(line) for line in markers.empty_lines(words.axis)}
    if not all(left.values()):
        return None
    lines = list(map(words.line, left))
    labels = [*map(words.capitalise, lines), words.say("quiz_next")]
    tightest = tightest_line(markers, words.axis)
    taken = words.line(tightest)
    choices = [_among(words, line.squares(words.n), left[line]) for line in left]
    subquestions = [
        Subquestion(label, choices=each, is_multiple=True)
        for label, each in zip(labels, choices, strict=False)
    ]
    subquestions.append(
        Subquestion(labels[-1], choices=tuple(Choice(line, line == taken) for line in lines))
    )
    sentences = []
    standing = [square for line in left for square in line.squares(words.n)]
    for queen in queens:
        alone = Markers(words.n, [queen])
        removed = [square for square in standing if alone.is_attacked(*square)]
        standing = [square for square in standing if square not in removed]
        names = list_in_order(words, removed)
        sentences.append(words.say("quiz_removes", square=words.square(queen), squares=names))
    return Question(
        name=words.say("quiz_domains"),
        prompt=words.say("quiz_domains_prompt", lines=join_list(words, lines)),
        answer={
            "left": {words.label(line): chess_names(words, left[line]) for line in left},
            "next": words.label(tightest),
        },
        answer_text=_labelled(
            words, labels, [*(list_in_order(words, s) for s in left.values()), taken]
        ),
        explanation=join_sentences(*sentences),
        blanks=Blanks(tuple(labels)),
        subquestions=tuple(subquestions),
        picture=boards.picture(queens),
        key_pictures=(boards.picture(queens, marks=attack_dots(markers)),),
    )


def climb(queens: Queens, words: Words, boards: Boards) -> Question | None:
    pairs = clashes(words.n, queens, words.axis)
    if not words.n // 2 <= len(pairs) <= words.n - 1:
        return None
    moves = move_table(words.n, queens, words.axis)
    numbers = (moves.pairs, min(moves.left.values()))
    labels = (words.say("quiz_pairs_now"), words.say("quiz_pairs_after"))
    named = join_list(words, ["–".join(map(words.square, pair)) for pair in pairs])
    marks: dict[Cell, SquareContents] = {}
    show_counts(marks, moves.left, moves.best)
    return Question(
        name=words.say("quiz_climb"),
        prompt=words.say("quiz_climb_prompt"),
        answer=dict(zip(("pairs", "fewest"), numbers, strict=True)),
        answer_text=_labelled(words, labels, numbers),
        explanation=words.say(
            "quiz_best_moves",
            pairs=named,
            squares=list_in_order(words, words.axis.sorted(moves.best)),
        ),
        blanks=Blanks(labels),
        subquestions=tuple(map(Subquestion, labels, numbers)),
        picture=boards.picture(queens),
        key_pictures=(boards.picture(queens, marks=marks),),
    )


class QuestionKind(NamedTuple):
    """One kind of question."""

    # It gives None for a position that would be too easy or too hard.
    ask: Callable[[Queens, Words, Boards], Question | None]
    queens: Callable[[int], int]  # how many stand on a board of n


def _few(n: int) -> int:
    return n // 2 - 1


def _all_but_five(n: int) -> int:
    """How many queens to give, so that about five lines are left: few enough to search by hand."""
    return max(n - 5, n // 3)


KINDS = {
    "free": QuestionKind(free, _few),
    "complete": QuestionKind(complete, _all_but_five),
    "trace": QuestionKind(trace, _all_but_five),
    "arrays": QuestionKind(arrays, _few),
    "domains": QuestionKind(domains, _few),
    "climb": QuestionKind(climb, lambda n: n),
}
