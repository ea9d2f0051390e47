"""Reads a lecturer's own recordings, and finds when each word is said in them.

No speech is recognised. The pauses in the sound are matched to the ends of sentences and clauses
in the text, and between two matches the words are taken to come at an even pace.
"""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from queens_render.draw.text import WIDE
from queens_render.errors import InputError, option_context
from queens_render.film.scene import Sound
from queens_render.lesson.markup import ParsedText, count_places, format_pin, split_sentences
from queens_render.lesson.speech import TimedSound
from queens_render.writers import sound
from queens_render.writers.sound import RATE

_Floats = NDArray[np.float64]

_FRAME = 0.02  # seconds that are measured as one
_SAMPLES = round(_FRAME * RATE)
_BLOCK = 1_000 * _SAMPLES * 2  # bytes that are read at once
_ABOVE_NOISE = 6  # dB at which a voice begins
_BELOW_PEAKS = (35, 10)  # dB: the most and the least by which that lies under the loudest frames
_LEAST_PAUSE = 0.13  # seconds; a shorter gap is part of a word
_LEAST_VOICE = 0.07  # a shorter sound is a click

_CLAUSE = re.compile(r".+?(?:[,;:][\"'”’)]*\s|[，、；：—]|\s–\s|$)")
_SYLLABLE = re.compile(rf"\d|{WIDE}")
_LETTERS_A_SYLLABLE = 4  # a digit or a Chinese character takes as long to say
_BEAM_WIDTH = 48  # ways of matching that are carried from one break to the next
_REACH = 24  # pauses that are tried on each side of where the best way expects a break
_USUAL_PAUSE = 0.25  # seconds
_LONG_PAUSE = 1.0  # a longer one is no surer a sign


class Recordings:
    """Gives a recording's sound and its words' times. Each is levelled once, into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._levelled = dict[Path, Sound]()
        self._stretches = cache(_find_voice)

    def __call__(self, path: Path, text: ParsedText) -> TimedSound:
        if path not in self._levelled:
            target = self._scratch / f"{len(self._levelled)}.pcm"
            with option_context("audio"):
                self._levelled[path] = _level(path, target)
        found = self._levelled[path]
        if (last := max(text.pins.values(), default=0)) > found.seconds:
            raise InputError(
                f"{format_pin(last)} is past the end of {path}, which lasts {found.seconds:.2f} s. "
                "Give an earlier time, counted from the start of the recording."
            )
        times = _align(text, self._stretches(found), found.seconds)
        return TimedSound(found, lambda place: float(times[place]))


def _level(path: Path, target: Path) -> Sound:
    """Write a recording at the usual loudness, unless it is damaged, silent or too long."""
    try:
        if sound.is_cut_short(path):
            raise InputError(f"{path} is cut short. Copy it again, or save it again.")
        measured = sound.measure_recording(path)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: it is cut short or damaged ({error}). Save it again as WAV."
        ) from None
    if measured.is_silent:
        raise InputError(f"{path} is silent. Check the microphone, and record it again.")
    sound.write_levelled(measured, target)
    found = sound.sound_in(target)
    if found.seconds > sound.MAX_SECONDS:
        raise InputError(f"{path} is past the limit of one hour. Split it.")
    return found


# Finding the voice


def _find_voice(sound: Sound) -> _Floats:
    """A row for each stretch of voice: the seconds at which it begins and ends."""
    levels = _levels(sound)
    edges = np.flatnonzero(np.diff(levels > _threshold(levels), prepend=False, append=False))
    gaps = edges[1:-1].reshape(-1, 2) * _FRAME
    pauses = gaps[gaps[:, 1] - gaps[:, 0] > _LEAST_PAUSE]
    stretches = np.concatenate([edges[:1] * _FRAME, pauses.ravel(), edges[-1:] * _FRAME])
    rows = stretches.reshape(-1, 2)
    return np.asarray(rows[rows[:, 1] - rows[:, 0] > _LEAST_VOICE])


def _levels(sound: Sound) -> _Floats:
    """Each frame's level, in dB above the smallest step of a sample."""
    powers = [np.ones(0)]
    with sound.path.open("rb") as file:
        for block in iter(partial(file.read, _BLOCK), b""):
            samples = np.frombuffer(block, "<i2")
            frames = np.pad(samples, (0, -len(samples) % _SAMPLES)).reshape(-1, _SAMPLES)
            powers.append(frames.var(axis=1))
    return np.asarray(10 * np.log10(np.maximum(np.concatenate(powers), 1)))


def _threshold(levels: _Floats) -> float:
    """The level that separates voice from noise. Digital silence is ignored."""
    live = levels[levels > 0]
    if not live.size:
        return 0
    noise, peaks = np.percentile(live, [5, 99])
    return float(np.clip(noise + _ABOVE_NOISE, *(peaks - each for each in _BELOW_PEAKS)))


# Laying the words over the voice


def _align(text: ParsedText, stretches: _Floats, seconds: float) -> _Floats:
    """The second at which each place of a text is said, and at which the text ends."""
    signs = "".join(text.text.split())
    has_pauses = len(stretches) > 1
    efforts = (_LETTERS_A_SYLLABLE if has_pauses and _SYLLABLE.match(sign) else 1 for sign in signs)
    said = np.array([0, *accumulate(efforts)], float)
    breaks = _find_breaks(text.text)
    times = np.zeros(len(said))
    anchors = sorted(({0: 0.0, len(signs): seconds} | text.pins).items())
    for (first, begin), (last, end) in pairwise(anchors):
        own = {place - first: ends for place, ends in breaks.items() if first < place < last}
        span = slice(first, last + 1)
        times[span] = _spread(said[span] - said[first], own, _voice_between(stretches, begin, end))
    times[list(text.pins)] = list(text.pins.values())
    return times


def _find_breaks(text: str) -> dict[int, bool]:
    """The places where a clause ends, and for each whether its sentence does too."""
    found = {}
    place = 0
    for sentence in split_sentences(text):
        for clause in _CLAUSE.findall(sentence):
            place += count_places(clause)
            found[place] = False
        found[place] = True
    return found


def _voice_between(stretches: _Floats, begin: float, end: float) -> _Floats:
    """The voice between two seconds, or all that time if none was found there."""
    cut = stretches.clip(begin, end)
    cut = cut[cut[:, 1] > cut[:, 0]]
    return cut if cut.size else np.array([[begin, end]])


def _spread(said: _Floats, breaks: dict[int, bool], stretches: _Floats) -> _Floats:
    """Spread words over stretches of voice, and return the second of each place.

    `said` is the length of speech up to each place, in letters.
    """
    begins, ends = stretches.T
    passed = np.concatenate([[0], np.cumsum(ends - begins)])
    total = float(passed[-1])
    due = said * total / said[-1]
    possible = [_SpeechBreak(due[place], ends_sentence) for place, ends_sentence in breaks.items()]
    matches = _match_pauses(possible, passed[1:-1], begins[1:] - ends[:-1], total)
    dues, times = zip((0, 0), *matches, (total, total), strict=True)
    voice = np.interp(due, dues, times)
    stretch = np.searchsorted(passed[1:-1], voice, side="right")  # a word comes after its pause
    return np.asarray(begins[stretch] + voice - passed[stretch])


# Matching breaks to pauses, by a beam search


class _SpeechBreak(NamedTuple):
    """A point of a text at which a speaker may pause."""

    due: float  # the time at which an even pace would reach it
    ends_sentence: bool


class _Matching(NamedTuple):
    """One way to match the breaks so far: its total cost, its last match, and those before."""

    cost: float
    due: float
    time: float
    before: "_Matching | None" = None


def _match_pauses(
    breaks: Sequence[_SpeechBreak], times: _Floats, lengths: _Floats, total: float
) -> list[tuple[float, float]]:
    """Match a text's breaks to a recording's pauses. Return each match's expected and real time.

    The clock stops during pauses. Long pauses are preferred, and so is an even pace. Any break and
    any pause may stay unmatched.
    """
    ways = [_Matching(0, 0, 0)]
    for due, ends_sentence in breaks if times.size else ():
        middle = int(np.searchsorted(times, ways[0].time + due - ways[0].due))
        near = slice(max(middle - _REACH, 0), middle + _REACH)
        ways += _extend(ways, due, times[near], _gain(lengths[near], ends_sentence))
        ways = _keep_best(ways, total)
    found = []
    way = ways[0]
    while way.before:
        found.append((way.due, way.time))
        way = way.before
    return found[::-1]


def _extend(
    ways: Sequence[_Matching], due: float, times: _Floats, gains: _Floats
) -> list[_Matching]:
    """For each pause, the cheapest way that matches a break to it."""
    costs, dues, begins = _columns(ways)
    taken = times[:, None] - begins
    table = np.where(taken > 0, costs + _unevenness(taken, due - dues), np.inf)
    cheapest = zip(table.min(axis=1) - gains, times, table.argmin(axis=1), strict=True)
    return [
        _Matching(cost, due, time, ways[index]) for cost, time, index in cheapest if cost < np.inf
    ]


def _keep_best(ways: Sequence[_Matching], total: float) -> list[_Matching]:
    """The ways that would cost least if no more breaks were matched, in that order."""
    costs, dues, times = _columns(ways)
    order = np.argsort(costs + _unevenness(total - times, total - dues), kind="stable")
    return [ways[index] for index in order[:_BEAM_WIDTH]]


def _columns(ways: Sequence[_Matching]) -> _Floats:
    return np.array([(way.cost, way.due, way.time) for way in ways], float).T


def _gain(lengths: _Floats, ends_sentence: bool) -> _Floats:
    """How strongly each pause suggests the end of a sentence, or of a clause."""
    longer = np.log(np.minimum(lengths, _LONG_PAUSE) / _USUAL_PAUSE)
    return np.asarray(2 + 1.5 * longer if ends_sentence else 1 + 0.3 * longer)


def _unevenness(taken: _Floats, expected: _Floats) -> _Floats:
    """How unlikely it is that words take so long, by a distribution with heavy tails."""
    variance = 0.01 + 0.03 * expected + (0.08 * expected) ** 2
    return np.asarray(3 * np.log1p((taken - expected) ** 2 / variance / 5))
