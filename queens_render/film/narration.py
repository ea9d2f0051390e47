"""Fitting a scene to the words that are said over it. The picture waits for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import add
from typing import Any, NamedTuple

from queens_render.draw.panels import Caption
from queens_render.film.pacing import shares
from queens_render.film.profile import Timed
from queens_render.film.scene import (
    FINALE,
    OPENING,
    Cue,
    Phrase,
    Pointer,
    Scene,
    Shot,
    Subject,
    count_frames,
)

_QUICKEST = 0.3  # seconds for one picture among many
_UNSPOKEN = 3.0  # seconds for a scene with no words

Take = list[Shot[Any]]  # the shots of one phrase, or one shot that has none


class Narration(NamedTuple):
    """What is said over one scene."""

    opening: Sequence[Phrase]
    halts: Mapping[int, Sequence[Phrase]]  # by the place at which a running scene waits
    ticks: int | None = None  # the length asked for, words included
    chapter: str = ""

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for each in (self.opening, *self.halts.values()) for phrase in each]


def narrate(scene: Scene[Subject], words: Narration, profile: Timed) -> Scene[Subject]:
    """The scene in time with its words, which become its subtitles and its sound."""
    takes = list(_waiting(scene, words) if scene.halt else _following(scene, words, profile))
    if words.ticks is not None:
        takes = _stretched(takes, words.ticks)
    shots = [shot for take in takes for shot in _worded(take)]
    said = list(_in_time(shots))
    whole = Cue(0, _ticks(shots), words.chapter)
    return replace(
        scene,
        shots=shots,
        is_narrated=True,
        sounds=[(begin, phrase.sound) for begin, _, phrase in said if phrase.sound],
        chapters=[whole] if words.chapter else [],
        count=count_frames,
    )


def _ticks(take: Take) -> int:
    return sum(shot.ticks for shot in take)


def _in_time(shots: Sequence[Shot[Any]]) -> Iterator[tuple[int, int, Phrase]]:
    """Each phrase, with the ticks at which it begins and ends."""
    end = 0
    for phrase, run in groupby(shots, lambda shot: shot.phrase):
        begin = end
        end += _ticks(list(run))
        if phrase:
            yield begin, end, phrase


def _take(phrase: Phrase, shots: Sequence[Shot[Any]], least: Sequence[int] = (1,)) -> Take:
    """Shows the shots for a phrase: each for its least time, and the last one longest."""
    weights = [1] * (len(shots) - 1) + [len(shots)]
    spare = shares(max(phrase.ticks - sum(least), 0), weights)
    return [
        shot._replace(ticks=ticks, phrase=phrase)
        for shot, ticks in zip(shots, map(add, least, spare), strict=True)
    ]


def _worded(take: Take) -> Iterator[Shot[Any]]:
    """Parts a take where its pointers change, and prints its words if that is wanted."""
    phrase = take[0].phrase
    if not phrase:
        yield from take
        return
    pointers = [Pointer((), range(0)), *phrase.pointers]
    ends = [*(pointer.tick for pointer in phrase.pointers), _ticks(take)]
    for pointer, end in zip(pointers, ends, strict=True):
        shots, take = _split(take, end - pointer.tick)
        coloured = (pointer.words,) if pointer.targets else ()
        words = Caption(phrase.text, "ask" if phrase.is_question else "say", pointed=coloured)
        for shot in shots:
            caption = words if phrase.is_printed and phrase.text else shot.caption
            yield shot._replace(caption=caption, pointed=pointer.targets)


def _split(shots: Sequence[Shot[Any]], ticks: int) -> tuple[Take, Take]:
    """The shots of the first so many ticks, and the rest."""
    for index, shot in enumerate(shots):
        if ticks < shot.ticks:
            begun = [shot._replace(ticks=ticks)] if ticks > 0 else []
            left = shot._replace(ticks=shot.ticks - max(ticks, 0))
            return [*shots[:index], *begun], [left, *shots[index + 1 :]]
        ticks -= shot.ticks
    return list(shots), []


def _following(scene: Scene[Any], words: Narration, profile: Timed) -> Iterator[Take]:
    """Times a picture that builds up: each sentence brings its share, the last one the end."""
    shots = list(scene.shots)
    asked = [phrase for phrase in words.opening if phrase.is_question]
    said = words.opening[len(asked) :]
    quickest = max(1, profile.ticks(_QUICKEST))
    for phrase in asked:
        yield _take(phrase, [scene.question or shots[0]])
    if not said:
        stay = profile.ticks(_UNSPOKEN * len(shots) ** 0.5) // len(shots)
        for shot in shots:
            yield [shot._replace(ticks=max(shot.ticks, stay, quickest))]
        return
    shots = shots[:1] * (len(said) - len(shots)) + shots
    for phrase, count in zip(said, shares(len(shots), [1] * len(said)), strict=True):
        yield _take(phrase, shots[:count], [max(shot.ticks, quickest) for shot in shots[:count]])
        shots = shots[count:]


def _waiting(scene: Scene[Any], words: Narration) -> Iterator[Take]:
    """Times a scene that runs by itself, and halts wherever it has words."""
    assert scene.halt
    shots = list(scene.shots)
    held = scene.halt(shots, OPENING).held if words.opening else shots[0]
    rest: Sequence[Shot[Any]] = shots[1:]
    phrases = words.opening
    if not phrases:
        yield [held]
    for place, following in sorted(words.halts.items()):
        halt = scene.halt(rest or shots[-1:], place) if place == FINALE else scene.halt(rest, place)
        yield from _run(held, phrases, halt.before)
        held = halt.held
        phrases = following
        rest = () if halt.is_last and FINALE not in words.halts else halt.after
    yield from _run(held, phrases, rest)


def _run(held: Shot[Any], phrases: Sequence[Phrase], onward: Sequence[Shot[Any]]) -> Iterator[Take]:
    """Times the words at one halt, and the run from there to the next.

    Words that do not wait are said over the run, which slows down if they need longer.
    """
    yield from (_take(phrase, [held]) for phrase in phrases if phrase.waits)
    over = [phrase for phrase in phrases if not phrase.waits]
    run = list(onward)
    if over:
        if len(over) == len(phrases):  # or the moment itself would never be seen
            glimpse = min(over[0].ticks // 3, max(held.ticks, over[0].ticks // 6))
            run.insert(0, held._replace(ticks=max(glimpse, 1)))
        needed = sum(phrase.ticks for phrase in over)
        run = _lasting(run or [held], max(needed, _ticks(run)))
    for phrase in over:
        take, run = _split(run, phrase.ticks)
        yield [shot._replace(phrase=phrase) for shot in take]
    yield from ([shot] for shot in run)


def _stretched(takes: Sequence[Take], total: int) -> list[Take]:
    """Makes the takes last exactly `total`, if the words leave room. Words are never cut."""
    least = [take[0].phrase.ticks if take[0].phrase else 0 for take in takes]
    least[-1] = least[-1] or 1  # the end is always seen
    if total < sum(least):
        return list(takes)
    spare = total - sum(map(_ticks, takes))
    if spare >= 0 and all(take[0].phrase for take in takes):
        silence = [takes[-1][-1]._replace(ticks=spare, phrase=None)]
        return [*takes, silence] if spare else list(takes)
    slack = [max(_ticks(take) - need, 1e-9) for take, need in zip(takes, least, strict=True)]
    stays = map(add, least, shares(total - sum(least), slack))
    return [_lasting(take, ticks) for take, ticks in zip(takes, stays, strict=True) if ticks]


def _lasting(take: Take, ticks: int) -> Take:
    """Stretches or squeezes the shots to a length. The last one is always kept."""
    if ticks == _ticks(take):
        return take
    stays = shares(ticks - 1, [shot.ticks for shot in take])
    stays[-1] += 1
    return [shot._replace(ticks=stay) for shot, stay in zip(take, stays, strict=True) if stay]
