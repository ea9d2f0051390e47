"""Times a scene to the narration that is said over it. Speech is never cut or hurried.

A scene that runs by itself pauses wherever it has words. Any other builds up as they are said.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from queens_render.draw.panels import Caption
from queens_render.film.pacing import allocate, apportion
from queens_render.film.profile import Timed
from queens_render.film.scene import (
    FINALE,
    OPENING,
    Cue,
    Phrase,
    Pointer,
    Scene,
    Shot,
    Sound,
    Subject,
    total_ticks,
)

_QUICKEST = 0.3  # seconds for one picture among many
_UNSPOKEN = 3.0  # seconds for a scene with no words

_PhraseShots = list[Shot[Any]]  # the shots under one phrase, or a single shot that has no phrase


class Narration(NamedTuple):
    """What is said over one scene."""

    opening: Sequence[Phrase]
    pauses: Mapping[int, Sequence[Phrase]]  # by the place at which a running scene pauses
    ticks: int | None = None  # the length asked for, words included
    chapter: str = ""

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for each in (self.opening, *self.pauses.values()) for phrase in each]


def narrate(scene: Scene[Subject], words: Narration, profile: Timed) -> Scene[Subject]:
    """Return the scene in time with its narration, which becomes its subtitles and its sound."""
    if scene.runs_by_itself:
        groups = list(_pause_for_words(scene, words))
    else:
        groups = list(_follow_words(scene, words, profile))
    if words.ticks is not None:
        groups = _fit_length(groups, words.ticks)
    shots = [shot for group in groups for shot in _add_captions_and_pointers(group)]
    return replace(
        scene,
        shots=shots,
        is_narrated=True,
        sounds=list(_sounds(shots)),
        chapters=[Cue(0, total_ticks(shots), words.chapter)] if words.chapter else [],
    )


def _follow_words(scene: Scene[Any], words: Narration, profile: Timed) -> Iterator[_PhraseShots]:
    """Time a picture that builds up: each phrase reveals an equal share of its shots."""
    shots = list(scene.shots)
    asked = [phrase for phrase in words.opening if phrase.is_question]
    said = words.opening[len(asked) :]
    quickest = max(1, profile.ticks(_QUICKEST))
    question = scene.question or shots[0]._replace(ticks=1)
    for phrase in asked:  # the pause after the question is long enough to read its picture
        yield _share_time(phrase, [question], [question.ticks if phrase is asked[-1] else 1])
    if asked and question.subject == shots[-1].subject:  # nothing is left to reveal
        shots = shots[-1:]
    if not said:
        length = profile.ticks(_UNSPOKEN * len(shots) ** 0.5) // len(shots)
        for shot in shots:
            yield [shot._replace(ticks=max(shot.ticks, length, quickest))]
        return
    shots = shots[:1] * (len(said) - len(shots)) + shots
    for phrase, count in zip(said, apportion(len(shots), [1] * len(said)), strict=True):
        yield _share_time(
            phrase, shots[:count], [max(shot.ticks, quickest) for shot in shots[:count]]
        )
        shots = shots[count:]


def _pause_for_words(scene: Scene[Any], words: Narration) -> Iterator[_PhraseShots]:
    """Time a scene that runs by itself, with a pause at each place that has narration."""
    shots = list(scene.shots)
    held = scene.pause_at(shots, OPENING).held if words.opening else shots[0]
    rest: Sequence[Shot[Any]] = shots[1:]
    phrases = words.opening
    if not phrases:
        yield [held]
    for place, following in sorted(words.pauses.items()):
        if place == FINALE and not rest:
            rest = shots[-1:]
        pause = scene.pause_at(rest, place)
        yield from _pause_and_run(held, phrases, pause.before)
        held = pause.held
        phrases = following
        rest = () if pause.is_last and FINALE not in words.pauses else pause.after
    yield from _pause_and_run(held, phrases, rest)


def _pause_and_run(
    held: Shot[Any], phrases: Sequence[Phrase], onward: Sequence[Shot[Any]]
) -> Iterator[_PhraseShots]:
    """Time the phrases at one pause, and the shots from there to the next pause.

    Phrases that do not wait are said over those shots, which slow down if they need longer.
    """
    yield from (_share_time(phrase, [held]) for phrase in phrases if phrase.waits)
    over = [phrase for phrase in phrases if not phrase.waits]
    run = list(onward)
    if over:
        if len(over) == len(phrases):  # or the moment itself would never be seen
            glimpse = min(over[0].ticks // 3, max(held.ticks, over[0].ticks // 6))
            run.insert(0, held._replace(ticks=max(glimpse, 1)))
        needed = sum(phrase.ticks for phrase in over)
        run = _stretch(run or [held], max(needed, total_ticks(run)))
    for phrase in over:
        group, run = _split(run, phrase.ticks)
        yield [shot._replace(phrase=phrase) for shot in group]
    yield from ([shot] for shot in run)


def _fit_length(groups: Sequence[_PhraseShots], total: int) -> list[_PhraseShots]:
    """Make the groups last exactly `total` ticks, unless their phrases need more."""
    minimums = [group[0].phrase.ticks if group[0].phrase else 0 for group in groups]
    minimums[-1] = minimums[-1] or 1  # the end is always seen
    if total < sum(minimums):
        return list(groups)
    spare = total - sum(map(total_ticks, groups))
    if spare >= 0 and all(group[0].phrase for group in groups):
        silence = [groups[-1][-1]._replace(ticks=spare, phrase=None)]
        return [*groups, silence] if spare else list(groups)
    slack = [
        max(total_ticks(group) - need, 1e-9) for group, need in zip(groups, minimums, strict=True)
    ]
    lengths = allocate(minimums, slack, total)
    return [_stretch(group, ticks) for group, ticks in zip(groups, lengths, strict=True) if ticks]


def _add_captions_and_pointers(group: _PhraseShots) -> Iterator[Shot[Any]]:
    """Split a phrase's shots where its pointers change. A printed phrase becomes their caption."""
    phrase = group[0].phrase
    if not phrase:
        yield from group
        return
    pointers = [Pointer((), range(0)), *phrase.pointers]
    ends = [*(pointer.tick for pointer in phrase.pointers), total_ticks(group)]
    for pointer, end in zip(pointers, ends, strict=True):
        shots, group = _split(group, end - pointer.tick)
        coloured = (pointer.words,) if pointer.targets else ()
        words = Caption(phrase.text, "ask" if phrase.is_question else "say", pointed=coloured)
        for shot in shots:
            caption = words if phrase.is_printed and phrase.text else shot.caption
            yield shot._replace(caption=caption, pointed=pointer.targets)


def _sounds(shots: Sequence[Shot[Any]]) -> Iterator[tuple[int, Sound]]:
    """Yield the sound of each phrase that has one, with the tick at which it begins."""
    begin = 0
    for phrase, run in groupby(shots, lambda shot: shot.phrase):
        if phrase and phrase.sound:
            yield begin, phrase.sound
        begin += total_ticks(run)


def _share_time(
    phrase: Phrase, shots: Sequence[Shot[Any]], minimums: Sequence[int] = (1,)
) -> _PhraseShots:
    """Give a phrase to some shots, and share its time among them. The last gets the most."""
    weights = [1] * (len(shots) - 1) + [len(shots)]
    lengths = allocate(minimums, weights, phrase.ticks)
    return [
        shot._replace(ticks=ticks, phrase=phrase)
        for shot, ticks in zip(shots, lengths, strict=True)
    ]


def _split(shots: Sequence[Shot[Any]], ticks: int) -> tuple[_PhraseShots, _PhraseShots]:
    """Split shots into those of the first so many ticks, and the rest."""
    for index, shot in enumerate(shots):
        if ticks < shot.ticks:
            begun = [shot._replace(ticks=ticks)] if ticks > 0 else []
            left = shot._replace(ticks=shot.ticks - max(ticks, 0))
            return [*shots[:index], *begun], [left, *shots[index + 1 :]]
        ticks -= shot.ticks
    return list(shots), []


def _stretch(group: _PhraseShots, ticks: int) -> _PhraseShots:
    """Stretch or squeeze the shots to a length. The last one is always kept."""
    if ticks == total_ticks(group):
        return group
    lengths = apportion(ticks - 1, [shot.ticks for shot in group])
    lengths[-1] += 1
    return [
        shot._replace(ticks=length) for shot, length in zip(group, lengths, strict=True) if length
    ]
