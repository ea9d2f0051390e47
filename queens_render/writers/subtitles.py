"""Writes subtitles as SubRip or WebVTT, in short lines that break where a reader would pause."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from math import floor
from pathlib import Path
from typing import NamedTuple

from queens_render.draw.text import WIDE, count_wide, is_mostly_wide
from queens_render.errors import Message, quote
from queens_render.film.movie import LectureMovie, Movie
from queens_render.film.pacing import apportion

_LINE = 42  # characters
_WIDE_LINE = 16
_LEAST_SECONDS = 0.8  # in which a subtitle can be read

# English and Czech words that open a phrase, and so belong to what follows them.
_CONJUNCTIONS = (
    "and|but|or|so|because|that|which|when|where|while|if|until|than|as"
    "|ale|nebo|že|aby|když|protože|takže|než|jako"
)
_PREPOSITIONS = (
    "in|on|at|to|by|for|from|with|without|along|after|before|into|through"
    "|na|do|po|od|ve|ze|ke|za|pro|při|bez|podle|[aikosuvz]"
)
_ARTICLES = "an|the|of|no|each|every|her|his|its|our|their|your"
_OPENERS = f"(?:{_CONJUNCTIONS}|{_PREPOSITIONS})"

# What a break costs, from a pattern for the text before it and one for the text after it.
# The first that fits counts. The most uneven break costs 2 more than an even one.
_COSTS = [
    (re.compile(f"(?:{before})$", re.IGNORECASE), re.compile(after), cost)
    for before, after, cost in [
        (r"[(\[（][^)\]）]{0,8}", "", 4.0),  # inside a square's name
        (r"\d\.", r"[a-zá-ž]", 2.0),  # after a Czech ordinal
        (r"[.!?…:;。！？：；][\"”“)）]?", "", 0.0),
        (r"[,，、—–]", "", 0.2),
        (rf"\b(?:{_OPENERS}|{_ARTICLES})", "", 2.0),
        (r"[\d第]", rf"[\d/=×]|(?!{_OPENERS} )\w", 2.0),  # between a number and its noun
        ("", rf"(?:{_CONJUNCTIONS}) |a .*[ěščřžýáíéů]|[(（]", 0.6),
        ("", rf"(?:{_PREPOSITIONS}) ", 0.8),
        ("[的了着]", "", 0.9),
        ("", "[的了着们]", 3.0),
        ("[只还不也都就]", "", 3.0),
        ("", "[和与或就并而但在把被让是都也能会再]|受到", 1.0),
        (WIDE, WIDE, 1.8),  # perhaps inside a word
        ("", "", 1.4),
    ]
]
_CONTEXT = 12  # characters before a break that its cost can depend on
_CLOSING = r"，。！？、；：）」』》”’…,.!?;:)\]%"
_OPENING = r"（「『《“‘(\["
_GAP = re.compile(
    rf" +|(?:(?<={WIDE})|(?={WIDE})|(?<=[”…])(?=[“（]))"
    rf"(?<=[^ {_OPENING}])(?=[^ {_CLOSING}])"
)

# SubRip has no escapes, so an invisible character breaks up what a player would obey.
_MARKUP = re.compile(
    r"(?<=<)(?=[^\s\d=]|\s+(?i:[bisu]|br|font)\b.*>|\d\w*(?:\s.*)?>)"
    r"|(?<=\{)(?=\\|\w:)|(?<=--)(?=>)|(?<=\\)(?=[Nnh])",
    re.DOTALL,
)
_JOINER = "\u2060"

# What YouTube asks of a list of chapters.
_FEWEST_CHAPTERS = 3
_SHORTEST_CHAPTER = 10  # seconds


class _Subtitle(NamedTuple):
    begin: int  # milliseconds
    end: int
    text: str


class _LineBreak(NamedTuple):
    """A place to break a text. The lower its cost, the better it reads."""

    cost: float
    before: str
    after: str


def write_srt(path: Path, movie: Movie) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(srt_blocks(movie))


def srt_blocks(movie: Movie) -> Iterator[str]:
    for number, cue in enumerate(_subtitles(movie), 1):
        yield f"{number}\n{_times(cue, ',')}\n{_MARKUP.sub(_JOINER, cue.text)}\n\n"


def write_vtt(path: Path, movie: Movie) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(_vtt_blocks(movie))


def vtt_text(movie: Movie) -> str:
    return "".join(_vtt_blocks(movie))


def count_cues(movie: Movie) -> int:
    """Returns how many cues a file of subtitles holds."""
    return sum(1 for _ in _subtitles(movie))


def youtube_advice(path: Path, movie: Movie, size: int | None) -> Iterator[Message]:
    """Yields a warning for each reason why YouTube would ignore a lecture's list of chapters."""
    if not (isinstance(movie, LectureMovie) and movie.chapters) or movie.is_excerpt:
        return
    if len(movie.chapters) < _FEWEST_CHAPTERS:
        yield Message(
            "YouTube shows chapters only if there are {fewest} or more, and this lecture has "
            "{count}. Give more scenes a chapter.",
            fewest=_FEWEST_CHAPTERS,
            count=len(movie.chapters),
        )
    lengths = [(text, (end - begin) / movie.rate) for begin, end, text in movie.chapters]
    short = [
        f"{quote(text)} lasts {floor(10 * seconds) / 10:g} s"
        for text, seconds in lengths
        if seconds < _SHORTEST_CHAPTER
    ]
    if short:
        yield Message(
            "YouTube shows chapters only if each lasts {least} s or more, and {short}. "
            "Lengthen such a chapter, or join it to its neighbour.",
            least=_SHORTEST_CHAPTER,
            short=", ".join(short),
        )


def _vtt_blocks(movie: Movie) -> Iterator[str]:
    yield "WEBVTT\n\n"
    for cue in _subtitles(movie):
        yield f"{_times(cue, '.')}\n{escape(cue.text, quote=False)}\n\n"


def _subtitles(movie: Movie) -> Iterator[_Subtitle]:
    """Yields the cues in short lines. The parts of a long one share its time by their length.

    A lecture keeps all its words, but no caption of a search that passes too quickly to be read.
    """
    rate = movie.rate
    narrated = (scene for scene in movie.scenes if scene.is_narrated)
    said = {shot.phrase.text for scene in narrated for shot in scene.shots if shot.phrase}
    for cue in movie.cues:
        texts = _cue_texts(cue.text)
        is_brief = (cue.end - cue.begin) / rate < _LEAST_SECONDS * len(texts)
        if isinstance(movie, LectureMovie) and is_brief and cue.text not in said:
            continue
        begin = cue.begin * 1000 // rate
        end = cue.end * 1000 // rate
        for text, length in zip(texts, apportion(end - begin, list(map(len, texts))), strict=True):
            yield _Subtitle(begin, begin + length, text)
            begin += length


def _times(cue: _Subtitle, point: str) -> str:
    """Returns a cue's line of times, with `point` before the milliseconds."""

    def stamp(time: int) -> str:
        seconds, milliseconds = divmod(time, 1000)
        clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        return f"{clock}{point}{milliseconds:03}"

    return f"{stamp(cue.begin)} --> {stamp(cue.end)}"


@lru_cache(maxsize=4096)
def _cue_texts(text: str) -> tuple[str, ...]:
    """Cuts a text into subtitles of one or two lines, which are shown in turn."""
    if _length(text) <= 1:
        return (text,)
    breaks = list(_breaks(text))
    fitting = [each for each in breaks if max(_length(each.before), _length(each.after)) <= 1]
    if fitting:
        _, before, after = min(fitting)
        return (f"{before}\n{after}",)
    _, before, after = min(breaks)
    return _cue_texts(before) + _cue_texts(after)


def _length(text: str) -> float:
    """How many lines a text would fill."""
    if is_mostly_wide(text):
        return len(text) / _WIDE_LINE
    wide = count_wide(text)
    return wide / _WIDE_LINE + (len(text) - wide) / _LINE


def _breaks(text: str) -> Iterator[_LineBreak]:
    """Each place to break. Only a word that is longer than a line has any inside it."""
    gaps = [gap.span() for gap in _GAP.finditer(text)]
    for begin, end in gaps:
        yield _break(text[:begin], text[end:], _cost(text[:begin], text[end:]))
    for (_, begin), (end, _) in zip([(0, 0), *gaps], [*gaps, (len(text), 0)], strict=True):
        if _length(text[begin:end]) > 1:
            yield from (_break(text[:at], text[at:], 3.0) for at in range(begin + 1, end))


def _break(before: str, after: str, cost: float) -> _LineBreak:
    """A break that costs more the less evenly it divides the text."""
    imbalance = abs(len(before) - len(after)) / (len(before) + len(after))
    return _LineBreak(cost + 2 * imbalance, before, after)


def _cost(before: str, after: str) -> float:
    end = before[-_CONTEXT:]
    return next(cost for left, right, cost in _COSTS if left.search(end) and right.match(after))
