"""Turns a script's words into phrases: one subtitle each, with its time, sound and pointers."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError
from queens_render.film.profile import Timed
from queens_render.film.scene import Phrase, Pointer, Sound
from queens_render.lesson.markup import Marked, as_pin, length, sentences
from queens_render.lesson.script import Speech
from queens_render.words import Words

_BREATH = 0.4  # seconds after a sentence that is said
_STYLE = 0.8  # after one that is read
_THINK = 3.0  # after a question
_LONGEST = 5.5  # seconds of reading in one caption
_BRIEFEST = 0.6  # seconds for a caption that is heard
_LEAD_IN = 1.0  # seconds before a recording's first word, from which its caption waits for it


class Heard(NamedTuple):
    """The sound of a text, and the second at which each place in the text is said."""

    sound: Sound
    seconds_at: Callable[[int], float]


class Sounds(NamedTuple):
    """Where sound comes from: the lecturer's recordings, and any voice."""

    recording: Callable[[Path, Marked], Heard]
    voice: Callable[[str, Words], Heard] | None = None


class _Piece(NamedTuple):
    """As much of a sentence as one caption holds."""

    text: str
    begin: int  # its place in the whole text
    pointers: list[Pointer]  # their words are counted from its own beginning
    continues: bool


def phrases(
    speech: Speech, read: Callable[[str], Marked], words: Words, profile: Timed, sounds: Sounds
) -> list[Phrase]:
    """Returns the phrases of any question, with time to think, and then of what is said."""
    asked, said = (
        list(_timed(read(text), audio, words, profile, sounds)) for text, audio in speech.parts
    )
    asked = [replace(phrase, is_question=True) for phrase in asked]
    if asked:
        asked[-1] = replace(asked[-1], ticks=asked[-1].ticks + profile.ticks(_THINK))
    return [replace(phrase, waits=speech.waits) for phrase in (*asked, *said)]


def _timed(
    text: Marked, audio: Path | None, words: Words, profile: Timed, sounds: Sounds
) -> Iterator[Phrase]:
    """Yields a text's phrases, timed by its recording, else by the voice, else for reading."""
    pieces: list[list[_Piece]] = []
    begin = 0
    for sentence in (whole := sentences(text.text)):
        pieces.append(list(_pieces(sentence, begin, text.pointers, words)))
        begin += length(sentence)
    if audio:
        heard = sounds.recording(audio, text)
        in_turn = [piece for each in pieces for piece in each]
        has_lead_in = profile.is_video and heard.seconds_at(0) >= _LEAD_IN  # a deck needs no wait
        if has_lead_in or not in_turn:
            in_turn.insert(0, _Piece("", 0, [], False))
        yield from _heard(in_turn, heard, profile)
        return
    if text.pins:
        raise InputError(
            f"{as_pin(min(text.pins.values()))} is a time in a recording, but these words have "
            "none. Remove it, or add 'audio'. That stands for 'say', or for an 'ask' on its own."
        )
    for sentence, own in zip(whole, pieces, strict=True):
        if sounds.voice:
            yield from _heard(own, sounds.voice(sentence, words), profile)
        else:
            yield from (_read(piece, words, profile) for piece in own)


def _pieces(
    sentence: str, begin: int, pointers: Mapping[int, tuple[str, ...]], words: Words
) -> Iterator[_Piece]:
    """Splits a sentence that is too long for one caption into even parts.

    A pointer holds from one part into the next, and ends with the sentence.
    """
    parts = ceil(words.reading_seconds(sentence) / _LONGEST)
    width = ceil(len(sentence) / parts)
    if parts > 1:
        width += 10  # slack, since lines break only between words
    holding: tuple[str, ...] = ()
    for index, text in enumerate(textwrap.wrap(sentence, width, break_on_hyphens=False)):
        end = begin + length(text)
        own = {0: holding} if holding else {}
        own |= {place - begin: each for place, each in pointers.items() if begin <= place < end}
        stops = [*own, end - begin][1:]
        spans = (range(start, stop) for start, stop in zip(own, stops, strict=True))
        found = [Pointer(own[span.start], span) for span in spans]
        yield _Piece(text, begin, found, continues=index > 0)
        holding = found[-1].targets if found else ()
        begin = end


def _read(piece: _Piece, words: Words, profile: Timed) -> Phrase:
    seconds = words.reading_seconds(piece.text)
    pointers = tuple(
        pointer._replace(tick=profile.ticks(seconds * pointer.words.start / length(piece.text)))
        for pointer in piece.pointers
    )
    ticks = ceil((seconds + _STYLE) * profile.rate)
    return Phrase(piece.text, ticks, pointers=pointers, continues=piece.continues)


def _heard(pieces: Sequence[_Piece], heard: Heard, profile: Timed) -> Iterator[Phrase]:
    """Begins each piece and each pointer when its word is said. The first carries the sound."""

    def tick_at(place: int) -> int:
        return profile.ticks(heard.seconds_at(place - pieces[0].begin))

    briefest = ceil(_BRIEFEST * profile.rate)
    begins = [0]
    for piece in pieces[1:]:
        begins.append(max(tick_at(piece.begin), begins[-1] + briefest))
    total = max(
        ceil((heard.sound.seconds + _BREATH) * profile.rate), begins[-1] + ceil(profile.rate)
    )
    for piece, begin, end in zip(pieces, begins, [*begins[1:], total], strict=True):
        ticks = (tick_at(piece.begin + pointer.words.start) - begin for pointer in piece.pointers)
        pointers = tuple(
            pointer._replace(tick=min(max(tick, 0), end - begin - 1))
            for pointer, tick in zip(piece.pointers, ticks, strict=True)
        )
        yield Phrase(
            piece.text,
            end - begin,
            None if begin else heard.sound,
            is_printed=False,
            pointers=pointers,
            continues=piece.continues,
        )
