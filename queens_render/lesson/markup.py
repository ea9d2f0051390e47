"""Reads the words of a script: their placeholders, pointers, pins and sentences.

A placeholder, such as {attempts}, stands for a number. A pointer, such as {@c3}, outlines something
while the next words are said. A pin, such as {@at 6.3}, gives the second of a recording at which
the next word is said.

A place in a text is the number of characters before it, not counting spaces. That stays true
however the text is later cut into sentences and lines.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from queens_render.errors import InputError, choose, quote
from queens_render.puzzle.position import Position
from queens_render.scenes.local_search.stage import board_step
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words

_PLACEHOLDERS = (
    "n",
    "attempts",
    "placements",
    "backtracks",
    "solutions",
    "unique",
    "moves",
    "pairs",
)
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_POINTER = re.compile(r"\{\{|\}\}|\{\s*@([^{}]*)\}")
_PIN = re.compile(r"at(?![a-z]) ?(.*)")
_TIME = re.compile(r"(?:(\d{1,3}):(?=[0-5]\d(?!\d)))?(\d{1,6}(?:[.,]\d+)?) ?s?")

_BLANK_LINE = re.compile(r"\n\s*\n")
_BULLET = re.compile(r"^[ \t]*(?:[-*•–]|\(?[a-z]\))[ \t]", re.MULTILINE)
_NUMBER = re.compile(
    r"(?:^[ \t]*|(?<=[.:!?] )|(?<=[。：！？]))"
    r"(?P<marker>[(（]?(?P<number>\d{1,2})(?:[.)]\s|[、）]|\.(?=[一-鿿])))",
    re.MULTILINE,
)
_STOP = re.compile(r"(?<![.!?…])[.!?…]+[\"'”“’)\]]*(?:\s+|(?=[一-鿿]))|[。！？]+[”’）」』]*\s*")
_CONTEXT = 24  # characters on each side of a stop that decide whether it ends a sentence

# Abbreviations that never end a sentence, and those that do not if a number follows.
_NEVER_LAST = (
    "Dr|Mr|Mrs|Ms|[Pp]rof|St|vs|cf|viz|approx|resp|incl"
    "|Ing|Mgr|Bc|RNDr|[Dd]oc|[Nn]apř|[Tt]zv|[Tt]j|[Tt]zn|popř|mj|srov"
)
_BEFORE_A_NUMBER = (
    "[Nn]os?|pp?|[Ff]igs?|[Ee]qs?|[Cc]h|[Cc]hap|[Ss]ec|[Vv]ol|[Ee]x|[Aa]lg|al|ca?|etc"
    "|č|s|r|[Ss]tr|[Oo]br|[Kk]ap|[Tt]ab|kol"
)
# Words that open a sentence, so that a capital and a stop before them are not an initial.
_OPENERS = (
    "A|An|And|As|At|But|Each|Every|For|He|Here|How|I|If|In|It|Its|Let|No|Now|On|One|She|So|That"
    "|The|Then|There|These|They|This|To|Try|We|What|When|Why|With|You"
    "|Ale|Co|Jak|Je|Když|Každ[áéý]|Na|Pak|Pro|Proč|Ta|Tak|Teď|Ten|Toto|V|Ve"
)
# A sentence goes on past a stop if the texts before and after the stop match one of these pairs.
_GOES_ON = [
    (re.compile(rf"(?:{before})$"), re.compile(after))
    for before, after in [
        (r"[^。！？]", r"(?![a-z]\d)[a-zà-öø-ÿčďěňřšťůž]"),  # a small letter, but no square
        (r"", r"[=≠≈<>≤≥+×·/^,;，；]|[-−*] "),  # a formula goes on
        (rf"\b(?:{_NEVER_LAST})\.|\b[^\W\d]\.[^\W\d]\.", r""),
        (rf"\b(?:{_BEFORE_A_NUMBER})\.", r"[(\[]?\d"),
        (
            r"(?<![\w×^=+-])(?<![×=+-] )[A-ZČŘŠŽ]\.",
            rf"(?!(?:{_OPENERS})\b(?!\.))[^\W\d]",
        ),  # initial
        (r"\b\d{1,2}\.", r"\d{1,2}\. \d{4}"),  # the day of a Czech date
        (r"\b\d{1,2}\. \d{1,2}\.", r"\d{4}"),  # its month
        (r"[\dnNk)]!", r"[(一-鿿]"),  # a factorial
        (r"[\dnNk)）]！", r"[种个次条的]"),
        (r"\.\.\.|…", r"[\d一-鿿]|N\b"),
    ]
]


class ParsedText(NamedTuple):
    """A script's words as plain text, with the pointers and pins that stood in it, by place."""

    text: str
    pointers: dict[int, tuple[str, ...]]  # the targets; () ends the pointer before
    pins: dict[int, float]  # the second of the recording


def count_places(text: str) -> int:
    """The number of characters that are not spaces."""
    return sum(not sign.isspace() for sign in text)


# Placeholders


def fill_placeholders(
    text: str, words: Words, source: Callable[[], tuple[Timeline, Position]]
) -> str:
    """Replace each placeholder with its number. `source` is called only if a count is needed."""

    def value(name: str) -> int:
        if name == "n":
            return words.n
        timeline, at = source()
        if name in ("moves", "pairs"):
            local_run = timeline.local_run(at)
            if not local_run:
                raise InputError(
                    f"{{{name}}} counts in a local search, and this is none. "
                    "Use such a method; in a race, name it first."
                )
            counts = local_run.moves if name == "moves" else local_run.pairs
            return counts[board_step(local_run, at.step)]
        return timeline.unique(at) if name == "unique" else int(getattr(at, name))

    return _substitute(text, lambda name: words.number(value(name)))


def check_placeholders(text: str) -> str:
    """Return the text unchanged, or raise InputError for a bad placeholder or a lone brace."""
    _substitute(text, str)
    return text


def escape_braces(text: str) -> str:
    """Double the braces in a text, so that a script shows it exactly as it is."""
    return text.replace("{", "{{").replace("}", "}}")


def _substitute(text: str, value: Callable[[str], str]) -> str:
    """Replace each placeholder with the value of its name, and each doubled brace with one."""

    def replacement(match: re.Match[str]) -> str:
        if match[1] is not None:
            if match[1].lstrip().startswith("@"):
                raise InputError("A pointer works only in say and ask. Move it there.")
            return value(choose(match[1], _PLACEHOLDERS, "placeholder"))
        if len(match[0]) == 1:
            raise InputError(f"A lone {match[0]} is no placeholder. Write {2 * match[0]} for one.")
        return match[0][0]

    return _BRACES.sub(replacement, text)


# Pointers and pins


def parse_markup(written: str, fill: Callable[[str], str]) -> ParsedText:
    """Take the pointers and pins out of a text. `fill` replaces the placeholders in the rest."""
    pieces = []
    pointers: dict[int, tuple[str, ...]] = {}
    pins: dict[int, float] = {}
    place = 0
    begin = 0
    for match in _POINTER.finditer(written):
        if match[1] is None:
            continue
        pieces.append(fill(written[begin : match.start()]))
        place += count_places(pieces[-1])
        begin = match.end()
        target = " ".join(match[1].lower().split())
        if not target:
            raise InputError("{@} points at nothing. Write, say, {@c3} or {@none}.")
        if pin := _PIN.fullmatch(target):
            _add_pin(pins, place, _parse_time(pin[1]))
        else:
            pointers[place] = () if target == "none" else (*pointers.get(place, ()), target)
    pieces.append(fill(written[begin:]))
    if pointers.get(place) and not count_places(pieces[-1]):
        raise InputError(
            f"{{@{pointers[place][0][:60]}}} has no word after it. "
            "Put it before the words that name its target."
        )
    if place in pins and not count_places(pieces[-1]):
        raise InputError(
            f"{format_pin(pins[place])} has no word after it. "
            "Put it before the word that is said then."
        )
    return ParsedText("".join(pieces), pointers, pins)


def format_pin(seconds: float) -> str:
    """A pin as a script writes it."""
    return f"{{@at {seconds:g}}}"


def _parse_time(written: str) -> float:
    time = _TIME.fullmatch(written)
    if not time:
        raise InputError(
            f"{{@at}} needs a time in the recording, not {quote(written)}. "
            "Write, say, {@at 6.3} or {@at 1:02.5}."
        )
    return 60 * int(time[1] or 0) + float(time[2].replace(",", "."))


def _add_pin(pins: dict[int, float], place: int, seconds: float) -> None:
    """Add a pin, unless it clashes with the one before."""
    if place in pins:
        raise InputError(
            f"{format_pin(pins[place])} and {format_pin(seconds)} pin the same word. Remove one."
        )
    if pins and seconds <= (before := next(reversed(pins.values()))):
        raise InputError(
            f"{format_pin(seconds)} follows {format_pin(before)}, but is not later. "
            "Count each time from the start of the recording."
        )
    pins[place] = seconds


# Sentences


def split_sentences(text: str) -> list[str]:
    """Split a text into sentences. No character is lost, apart from whitespace."""
    found = []
    for paragraph in _BLANK_LINE.split(text):
        cuts = sorted({0, *_sentence_starts(paragraph), len(paragraph)})
        found += [" ".join(paragraph[begin:end].split()) for begin, end in pairwise(cuts)]
    return [sentence for sentence in found if sentence]


def _sentence_starts(paragraph: str) -> Iterator[int]:
    """Yield the index at which each sentence or item of a list begins."""
    yield from (bullet.start() for bullet in _BULLET.finditer(paragraph))
    numbers = set[int]()
    for item in _numbered_items(paragraph):
        yield item.start()
        numbers.add(item.end("number"))
    for stop in _STOP.finditer(paragraph):
        if stop.start() not in numbers and _ends_a_sentence(stop):
            yield stop.end()


def _numbered_items(paragraph: str) -> Iterator[re.Match[str]]:
    """Yield the numbers of a list's items, but no number that just happens to begin a line."""
    found = list(_NUMBER.finditer(paragraph))
    for one, other in pairwise(found):
        if int(other["number"]) == int(one["number"]) + 1:
            yield from (one, other)
    for item in found:
        before = paragraph[max(0, item.start() - _CONTEXT) : item.start()]
        if not before or re.search(r"[.:!?。：！？]\s*\n$", before):
            yield item


def _ends_a_sentence(stop: re.Match[str]) -> bool:
    before = stop.string[max(0, stop.start() - _CONTEXT) : stop.start()] + stop[0].rstrip()
    after = stop.string[stop.end() : stop.end() + _CONTEXT]
    return not any(left.search(before) and right.match(after) for left, right in _GOES_ON)
