"""Turns a written sentence into the text that a voice gets."""

import re
from collections.abc import Mapping
from unicodedata import normalize

from queens_render.words.spoken import cs, en, zh
from queens_render.words.spoken.notation import HELD_VARIABLE, HELD_WORD, LETTER, NOTATION, VARIABLE
from queens_render.words.spoken.signs import PLAIN_SIGNS, TIDYING

_LANGUAGES = {"en": en, "cs": cs, "zh": zh}
_HELD = f"[{HELD_VARIABLE}{HELD_WORD}]"


def spoken(sentence: str, lang: str, pronounce: Mapping[str, str]) -> str:
    """Spells a sentence, or the beginning of one, as a lecturer would say it.

    The words in `pronounce` are held back from the rules, and then said as it spells them.
    """
    language = _LANGUAGES[lang]
    notation = [(pattern, language.SAYS[name]) for name, pattern in NOTATION]
    text, held = _holding(re.sub(_HELD, "", normalize("NFC", sentence)), pronounce)
    for pattern, replacement in (
        *language.FIRST,
        *PLAIN_SIGNS,
        *notation,
        *language.LAST,
        *TIDYING,
    ):
        text = re.sub(pattern, replacement, text)
    return " ".join(re.sub(_HELD, lambda _: held.pop(0), text).split())


def _holding(text: str, pronounce: Mapping[str, str]) -> tuple[str, list[str]]:
    """Returns the text with a stand-in for each listed word, and how those are said, in order."""
    capitalised = {
        word.capitalize(): said for word, said in pronounce.items() if word[1:].islower()
    }
    table = capitalised | dict(pronounce)
    present = sorted((word for word in table if word in text), key=len, reverse=True)
    held = []

    def hold(match: re.Match[str]) -> str:
        held.append(table[match[0]])
        return HELD_VARIABLE if re.fullmatch(VARIABLE, match[0]) else HELD_WORD

    return re.sub("|".join(map(_whole, present)), hold, text) if present else text, held


def _whole(word: str) -> str:
    """The pattern of a word that is no part of a longer one. Chinese has no such bounds."""
    start = f"(?<!{LETTER})" if re.match(LETTER, word[0]) else ""
    end = f"(?!{LETTER})" if re.match(LETTER, word[-1]) else ""
    return start + re.escape(word) + end
