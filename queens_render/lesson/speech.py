"""Cuts a script's words into phrases of one subtitle each, and times them and their pointers."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

from queens_render.errors import InputError
from queens_render.film.profile import Timed
from queens_render.film.scene import Phrase, Pointer, Sound
from queens_render.lesson.markup import ParsedText, count_places, format_pin, split_sentences
from queens_render.lesson.script_scene import Speech
from queens_render.words import Words

# In seconds:
_PAUSE_AFTER_SOUND = 0.4
_PAUSE_AFTER_READING = 0.8
_PAUSE_AFTER_QUESTION = 3.0
_LONGEST_CAPTION = 5.5  # at reading pace
_SHORTEST_CAPTION = 0.6  # of those that are heard
_LEAD_IN = 1.0  # a recording that opens with this much silence has no caption until its first word


class TimedSound(NamedTuple):
    """The sound of a text, and the second at which each place in the text is said."""

    sound: Sound
    seconds_at: Callable[[int], float]


class SoundSources(NamedTuple):
    """Where sound comes from: the lecturer's recordings, and a synthetic voice if one is chosen."""

    recording: Callable[[Path, ParsedText], TimedSound]
    voice: Callable[[str, Words], TimedSound] | None = None


class _CaptionText(NamedTuple):
    """As much of a sentence as one caption holds."""

    text: str
    begin: int  # its place in the whole text
    pointers: list[Pointer]  # their words are counted from its own beginning
    continues: bool  # it is not the first of its sentence


def time_phrases(
    speech: Speech,
    read: Callable[[str], ParsedText],
    words: Words,
    profile: Timed,
    sounds: SoundSources,
) -> list[Phrase]:
    """The phrases of the question, if there is one, with time to think; then those of `say`."""
    asked, said = (
        list(_time_text(read(text), audio, words, profile, sounds)) for text, audio in speech.parts
    )
    asked = [replace(phrase, is_question=True) for phrase in asked]
    if asked:
        asked[-1] = replace(asked[-1], ticks=asked[-1].ticks + profile.ticks(_PAUSE_AFTER_QUESTION))
    return [replace(phrase, waits=speech.waits) for phrase in (*asked, *said)]


def _time_text(
    text: ParsedText, audio: Path | None, words: Words, profile: Timed, sounds: SoundSources
) -> Iterator[Phrase]:
    """Yield a text's phrases, timed by its recording, else by the voice, else for reading."""
    cut: list[tuple[str, list[_CaptionText]]] = []
    begin = 0
    for sentence in split_sentences(text.text):
        cut.append((sentence, list(_cut_sentence(sentence, begin, text.pointers, words))))
        begin += count_places(sentence)
    if audio:
        heard = sounds.recording(audio, text)
        in_turn = [piece for _, pieces in cut for piece in pieces]
        has_lead_in = profile.is_video and heard.seconds_at(0) >= _LEAD_IN  # a deck needs no wait
        if has_lead_in or not in_turn:
            in_turn.insert(0, _CaptionText("", 0, [], False))
        yield from _time_by_sound(in_turn, heard, profile)
        return
    if text.pins:
        raise InputError(
            f"{format_pin(min(text.pins.values()))} is a time in a recording, but these words have "
            "none. Remove it, or add 'audio'. That stands for 'say', or for an 'ask' on its own."
        )
    for sentence, pieces in cut:
        if sounds.voice:
            yield from _time_by_sound(pieces, sounds.voice(sentence, words), profile)
        else:
            yield from (_time_for_reading(piece, words, profile) for piece in pieces)


def _cut_sentence(
    sentence: str, begin: int, pointers: Mapping[int, tuple[str, ...]], words: Words
) -> Iterator[_CaptionText]:
    """Yield a sentence whole, or in even pieces if it is too long for one caption.

    A pointer holds from one piece into the next, and ends with the sentence.
    """
    parts = ceil(words.reading_seconds(sentence) / _LONGEST_CAPTION)
    width = ceil(len(sentence) / parts)
    if parts > 1:
        width += 10  # slack, since lines break only between words
    holding: tuple[str, ...] = ()
    for index, text in enumerate(textwrap.wrap(sentence, width, break_on_hyphens=False)):
        end = begin + count_places(text)
        own = {0: holding} if holding else {}
        own |= {place - begin: each for place, each in pointers.items() if begin <= place < end}
        stops = [*own, end - begin][1:]
        spans = (range(start, stop) for start, stop in zip(own, stops, strict=True))
        found = [Pointer(own[span.start], span) for span in spans]
        yield _CaptionText(text, begin, found, continues=index > 0)
        holding = found[-1].targets if found else ()
        begin = end


def _time_for_reading(piece: _CaptionText, words: Words, profile: Timed) -> Phrase:
    """Time a piece that has no sound, and its pointers, at reading pace."""
    seconds = words.reading_seconds(piece.text)
    pointers = tuple(
        pointer._replace(
            tick=profile.ticks(seconds * pointer.words.start / count_places(piece.text))
        )
        for pointer in piece.pointers
    )
    ticks = ceil((seconds + _PAUSE_AFTER_READING) * profile.rate)
    return Phrase(piece.text, ticks, pointers=pointers, continues=piece.continues)


def _time_by_sound(
    pieces: Sequence[_CaptionText], heard: TimedSound, profile: Timed
) -> Iterator[Phrase]:
    """Begin each piece and pointer when its word is said. The first phrase carries the sound."""

    def tick_at(place: int) -> int:
        return profile.ticks(heard.seconds_at(place - pieces[0].begin))

    shortest = ceil(_SHORTEST_CAPTION * profile.rate)
    begins = [0]
    for piece in pieces[1:]:
        begins.append(max(tick_at(piece.begin), begins[-1] + shortest))
    total = max(
        ceil((heard.sound.seconds + _PAUSE_AFTER_SOUND) * profile.rate),
        begins[-1] + ceil(profile.rate),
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
