"""Spells a written sentence as a lecturer would say it, for a voice to read.

Signs are first brought to one spelling. Then squares, mathematics and code are recognised by
patterns that all languages share, and each language puts them into its own words. The languages'
rules are at the end of the file. A language that has none is spoken as it is written.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from unicodedata import normalize

_Replacement = str | Callable[[re.Match[str]], str]
_Rule = tuple[str, _Replacement]  # the arguments of re.sub

# Stand-ins for the words that a script pronounces itself, which no rule may change.
_HELD_VARIABLE = "\ue000"
_HELD_WORD = "\ue001"
_HELD = f"[{_HELD_VARIABLE}{_HELD_WORD}]"

# A Chinese character is not a letter here, since it stands next to a formula with no space.
_LETTER = f"[0-9A-Za-zÀ-ÖØ-öø-ɏͰ-ԯ{_HELD_VARIABLE}{_HELD_WORD}]"
_START = f"(?<!{_LETTER})"
_END = f"(?!{_LETTER})"
_SYMBOL = f"[a-zNMK{_HELD_VARIABLE}]"
_VARIABLE = rf"(?:row|col|column|rank|file|řádek|sloupec|[行列]|{_SYMBOL}\d?)"


class _Rules(NamedTuple):
    """How one language says what is written."""

    before: list[_Rule]  # run on the text as it is written: years and abbreviations
    notation: dict[str, _Replacement]  # the words for each name in _NOTATION
    after: list[_Rule]  # run once the notation is in words


def spell_for_voice(sentence: str, lang: str, pronounce: Mapping[str, str]) -> str:
    """Spell a sentence, or the beginning of one, as a lecturer would say it.

    The words in `pronounce` are held back from the rules, and then said as it spells them.
    """
    text, held = _hold_back(re.sub(_HELD, "", normalize("NFC", sentence)), pronounce)
    if rules := _RULES.get(lang):
        notation = [(pattern, rules.notation[name]) for name, pattern in _NOTATION]
        in_order = (*rules.before, *_PLAIN_SIGNS, *notation, *rules.after, *_PUNCTUATION)
        for pattern, replacement in in_order:
            text = re.sub(pattern, replacement, text)
    return " ".join(re.sub(_HELD, lambda _: held.pop(0), text).split())


def _hold_back(text: str, pronounce: Mapping[str, str]) -> tuple[str, list[str]]:
    """The text with a stand-in for each listed word, and how those words are said, in order."""
    capitalised = {
        word.capitalize(): said for word, said in pronounce.items() if word[1:].islower()
    }
    table = capitalised | dict(pronounce)
    present = sorted((word for word in table if word in text), key=len, reverse=True)
    held = []

    def hold(match: re.Match[str]) -> str:
        held.append(table[match[0]])
        return _HELD_VARIABLE if re.fullmatch(_VARIABLE, match[0]) else _HELD_WORD

    return re.sub("|".join(map(_whole_word, present)), hold, text) if present else text, held


def _whole_word(word: str) -> str:
    """A pattern that finds a word, but not inside a longer one. Chinese is found anywhere."""
    start = _START if re.match(_LETTER, word[0]) else ""
    end = _END if re.match(_LETTER, word[-1]) else ""
    return start + re.escape(word) + end


# Signs

_TEX = {
    "times": "×",
    "cdot": "·",
    "ne": "≠",
    "neq": "≠",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "approx": "≈",
    "dots": "…",
    "ldots": "…",
}


def _plain_form(match: re.Match[str]) -> str:
    return normalize("NFKC", match[0])


def _exponent(match: re.Match[str]) -> str:
    power = _plain_form(match)
    return f"^{power}" if power.isalnum() else f"^({power})"


# Brings the many ways to type a sign to one.
_PLAIN_SIGNS: list[_Rule] = [
    (r"^[-*•–] ", ""),  # a list's bullet
    (r"(?<=\d)[,\u00a0\u202f](?=\d{3}(?!\d))", ""),
    (r"\s+", " "),
    (r"[，。！？：；]", lambda match: _plain_form(match).replace("。", ".") + " "),
    (r"、", ", "),
    (r"[！-～]", _plain_form),  # the other full-width forms
    (r"\$([^$]*[^$ ])\$(?!\d)", r"\1"),
    (rf"\\({'|'.join(_TEX)})(?![a-z])", lambda match: _TEX[match[1]]),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"[⁰¹²³⁴-⁹ⁿ⁺⁻]+", _exponent),
    (r"(?<=[\dnN)])\*\*(?=[\dnN(])|(?<=[\w)]) \*\* ", "^"),
    (r"\.{2,}|\. \. \.|[…⋯]+", "…"),
]

# Leaves only the punctuation that a voice pauses at.
_PUNCTUATION: list[_Rule] = [
    (r"[][(){}_`*<>|\\《》〈〉「」『』【】]", " "),
    (r"…(?=[\"”“’ ]*$)", "."),
    (r"…|—+| [-–]{1,2} ", ", "),
    (r"\s+", " "),
    (r" (?=[,.;:!?](?!\d))", ""),
    (r",+(?=[,.;:!?])|(?<=[.;:!?]),|^\s*,", ""),
]


# Squares, mathematics and code

_TERM = rf"(?:(?:\d+|\d*{_VARIABLE}){_END}|[行列])"
_LEFT = rf"((?:{_START}{_TERM}|[行列)\]])!?)"  # what an operator may follow
_RIGHT = rf"(?={_TERM}|\(|[a-z_]+[\[(])"  # and what it may precede
_OPERATOR = r"[-+=×*·/^<>≤≥≠≈]"
_SQUARE = r"[a-z]\d{1,2}"

# "8!" at the very end is a factorial if 8 could be a board's size, and is no place or count.
_NO_LABEL = "".join(
    f"(?<!{word} )"
    for word in ("[Rr]ow", "olumn", "[Ss]tep", "only", "just", "řádek", "řádku", "sloupci", "jen")
)
_FACTORIAL = "|".join(
    [
        rf"(?<={_START}[nNkmr{_HELD_VARIABLE}])!(?!=)",
        r"(?<=[\dnNk]\))(?<!, \d\))(?<!,\d\))!(?!=)",  # a bracket, but no square
        r"(?<=\d)(?<![A-Za-z]\d)(?<![A-Za-z]\d\d)!"
        rf"(?==\d|[.,;:?)]| ?(?!=\S){_OPERATOR}| ?[a-zà-ž(\d一-鿿])",
        r"(?<=\d)!(?= =)",
    ]
)

# In this order. A pattern's groups are what the languages' replacements refer to.
_NOTATION = [
    ("choose", rf"{_START}C\((\w+), ?(\w+)\)"),
    ("cell", rf"{_START}\((\d+), ?(\d+)\)"),
    ("span", rf"{_START}({_SQUARE})[-–](?=[a-z](?:[3-9]|\d\d){_END})"),
    ("span", rf"{_START}(a)[-–](?=[d-z]{_END})"),
    ("span", rf"(?<![-+=×*/^(\d])(?<![+=] )(\d+)[-–](?=\d+(?!\d| ?{_OPERATOR}))"),
    ("span", rf"({_START}\d+) ?… ?(?![aI] )(?={_TERM})"),
    ("and_so_on", rf", ?… ?,? ?(?={_TERM})"),
    ("by", rf"(?<![-+=×*/^])(?<![-+=×*/] ){_START}(\d+|{_SYMBOL}) ?[×x] ?(\1){_END}(?! ?[+=×*/^])"),
    ("by", rf"{_START}(\d+|{_SYMBOL}) ?[×x] ?(\d+|{_SYMBOL})(?= (?:board|chessboard|grid))"),
    ("times", rf"({_START}\d+|{_START}[nN]|\))(?=\([\dnN] ?[-+−])"),
    ("minus", rf"(?!{_SYMBOL}-(?:file|rank|row|column)|\d{{1,30}}-[a-z]{{2}}){_LEFT}-{_RIGHT}"),
    ("minus", rf"{_LEFT} [-–] (?!a [a-z]){_RIGHT}"),
    ("minus", rf"({_LETTER}) - (?={_TERM}(?:$|[.,)\]]| ?{_OPERATOR})|\w+ ?=)"),
    ("minus", rf"()(?:−|(?<![^ (\[=^])-{_RIGHT})"),
    ("times", rf"{_LEFT}(?:[*·⋅x]| [*·⋅x] ){_RIGHT}"),
    ("times", r"(\d)x(?=\d)"),
    ("times", r"()×"),
    ("over", rf"((?:{_START}(?:\d+|{_SYMBOL})|\))!?) ?/ ?{_RIGHT}"),
    ("over", r"()÷"),
    ("modulo", rf"{_LEFT} % {_RIGHT}"),
    ("factorial", _FACTORIAL),
    ("last_factorial", rf"{_NO_LABEL}{_START}(?<!\d\.)([3-9]|1\d|2[0-6])!(?=[\"”“’]| ?$)"),
    ("big_o", rf"{_START}O\("),
    ("theta", r"Θ\("),
    ("omega", r"Ω\("),
    ("absolute", rf"{_START}abs\(([^()]*)\)"),
    ("absolute", r"(?<!\|)\|([^| ](?:[^|]*[^| ])?)\|(?!\|)"),
    ("root", rf"√|{_START}sqrt(?=\()"),
    ("squared", r" ?\^ ?2(?!\.?\d|[a-z])"),
    ("cubed", r" ?\^ ?3(?!\.?\d|[a-z])"),
    ("power", rf" ?\^ ?(\([^()]*\)|\d+(?:\.\d+)?|{_SYMBOL}{_END}|)"),
    ("call", rf"(?<={_LETTER})\((?!s\))(?= ?{_LETTER})"),
    ("call", rf"(?<={_LETTER})\[(?={_LETTER})"),  # a cell of an array
    ("square", rf"{_START}[Qq]?([a-z])(\d{{1,2}}){_END}"),
    ("arrow", r"->|→"),
    ("unequal", r"!=|≠"),
    ("at_most", r"<=|≤"),
    ("at_least", r">=|≥"),
    ("about", r"≈"),
    ("equals", r"==?"),
    ("less", rf" < |(?<={_LETTER})<{_RIGHT}"),
    ("more", rf" > |(?<={_LETTER})>{_RIGHT}"),
    ("plus", r"\+"),
    ("and", r"&&"),
    ("or", r"\|\|"),
]


# English

_YEAR = r"(1[5-9]\d\d|20[1-3]\d)"
_NO_MORE_DIGITS = r"(?![.,]?\d)"


def _english_year(match: re.Match[str]) -> str:
    century, year = divmod(int(match[1]), 100)
    if year == 0:
        return f"{century} hundred"
    return f"{century} oh {year}" if year < 10 else f"{century} {year}"


_ENGLISH = _Rules(
    before=[
        (
            rf"(?:(?<=\b[Ii]n )|(?<=\b[Ss]ince )|(?<=\byear )){_YEAR}\b{_NO_MORE_DIGITS}"
            r"(?! (?:attempts|steps|placements|backtracks|ways|boards|tries)\b)",
            _english_year,
        ),
        # Elsewhere it is a year unless it counts something, or is part of a formula.
        (
            rf"(?<![\w.,^=+×*/])(?<![-=+×*/] )(?<!step )(?<!\bare )(?<!\bwere )"
            rf"{_YEAR}(?=s?\b){_NO_MORE_DIGITS}"
            r"(?! ?[=+×*/^]| - | of\b| (?!was|has|as)[a-z]{2,}s\b)",
            _english_year,
        ),
        (r"\bvs\b\.?", "versus"),
        (r"\bet al\.(?!$)", "and others"),
        (r"\b[Nn]o\. ?(?=\d)", "number "),
        (r"\bpp\. ?(?=\d)", "pages "),
        (r"\bp\. ?(?=\d)", "page "),
        (r"\b[Ff]ig\. ?(?=\d)", "figure "),
        (r"\b[Ee]q\. ?(?=\d)", "equation "),
        (r"\b[Cc]h(?:ap)?\. ?(?=\d)", "chapter "),
        (r"\b[Ss]ec\. ?(?=\d)", "section "),
        (r"\b[Vv]ol\. ?(?=\d)", "volume "),
        (r"\b[Cc]f\.", "compare"),
        (r"\bapprox\.", "approximately"),
        (r"\b[Pp]rof\.", "Professor"),
        (r"\bDr\.", "Doctor"),
        (r"\bA\.(?= [A-Z])", "eigh"),
        (r"\b([A-Z])\.(?= [A-Z])", r"\1"),
        (r"\bn-?th\b", "enth"),
    ],
    notation={
        "choose": r"\1 choose \2",
        "cell": r"row \1, column \2",
        "span": r"\1 to ",
        "and_so_on": ", and so on up to ",
        "by": r"\1 by \2",
        "times": r"\1 times ",
        "minus": r"\1 minus ",
        "over": r"\1 over ",
        "modulo": r"\1 mod ",
        "factorial": " factorial ",
        "last_factorial": r"\1 factorial",
        "big_o": "big O of ",
        "theta": "theta of ",
        "omega": "omega of ",
        "absolute": r" the absolute value of \1 ",
        "root": " the square root of ",
        "squared": " squared ",
        "cubed": " cubed ",
        "power": r" to the power of \1",
        "call": " of ",
        "square": lambda match: f"{'eigh' if match[1] == 'a' else match[1]} {match[2]}",
        "arrow": " to ",
        "unequal": " is not ",
        "at_most": " is at most ",
        "at_least": " is at least ",
        "about": " is about ",
        "equals": " equals ",
        "less": " is less than ",
        "more": " is more than ",
        "plus": " plus ",
        "and": " and ",
        "or": " or ",
    },
    after=[
        (r"\bcol\b", "column"),
        (
            r"\ba(?= +(?:(?:plus|minus|times|equals|to)\b(?! sign)|squared +plus))",
            "eigh",
        ),  # the letter
    ],
)


# Czech (model-written)

_CZECH_ORDINALS = (
    "nultý první druhý třetí čtvrtý pátý šestý sedmý osmý devátý desátý jedenáctý dvanáctý "
    "třináctý čtrnáctý patnáctý šestnáctý sedmnáctý osmnáctý devatenáctý dvacátý"
)
_CZECH_ORDINAL_OF = {str(number): word for number, word in enumerate(_CZECH_ORDINALS.split())}
# The ending of an ordinal, by the words around it. The first that fits is taken.
_CZECH_ENDINGS = [
    (r".* (?:dáma|řada|diagonála|úroveň)", "á"),
    (r".* (?:dámu|řadu|diagonálu|dámou|řadou)", "ou"),
    (r".* (?:dámy|dámě|řady|řadě|diagonály|diagonále|úrovni)", "é"),
    (r".* (?:řádek|sloupec|krok|pokus|tah)", "ý"),
    (r".* (?:řádkem|sloupcem|krokem|pokusem|tahem|polem)", "ým"),
    (r"(?:do|od|z|ze|u) .*|.* sloupce", "ého"),
    (r"(?:k|ke) .*", "ému"),
    (r"(?:v|ve|po|při) .*|(?:na|o) (?:řádku|sloupci|poli)", "ém"),
    (r".* (?:řádku|kroku|pokusu|tahu)", "ého"),
    (r".* (?:pole|řešení|volání)", "é"),
]


def _czech_ordinal(number: str, ending: str) -> str:
    """An ordinal in words, declined. The endings are those of "druhý"; "první" has its own."""
    word = _CZECH_ORDINAL_OF[number]
    if word.endswith("í"):
        return word + ending.removeprefix("ou").lstrip("ýáé")
    return word[:-1] + ending


def _czech_ordinal_and_noun(match: re.Match[str]) -> str:
    before, number, noun = match.groups("")
    around = f"{before.strip().lower()} {noun}"
    ending = next((ending for fits, ending in _CZECH_ENDINGS if re.fullmatch(fits, around)), None)
    if not (ending and number in _CZECH_ORDINAL_OF):
        return match[0]
    return f"{before}{_czech_ordinal(number, ending)} {noun}"


def _czech_power(match: re.Match[str]) -> str:
    if match[1] in _CZECH_ORDINAL_OF:
        return f" na {_czech_ordinal(match[1], 'ou')}"
    return " na entou" if match[1] in ("n", "N") else f" na {match[1]}"


_CZECH = _Rules(
    before=[
        (r"(\b\w+\s)?\b(\d{1,2})\.\s(\w+)", _czech_ordinal_and_noun),
        (r"\b([Rr]o(?:ce|ku|k)\s)(1[1-9])(\d\d)\b", r"\1\2 set \3"),
        (r"(?<=\d set )0(?:0|(\d))", r"\1"),
        (r"\b[Nn]apř\.", "například"),
        (r"\b[Tt]j\.", "to jest"),
        (r"\b[Tt]zn\.", "to znamená"),
        (r"\bvs\b\.?", "versus"),
        (r"\bč\.\s?(?=\d)", "číslo "),
        (r"\b(?:s|[Ss]tr)\.\s?(?=\d)", "strana "),
        (r"\b[Oo]br\.\s?(?=\d)", "obrázek "),
        (r"\b([A-ZČŘŠŽ])\.(?=\s[A-ZČŘŠŽ])", r"\1"),
    ],
    notation={
        "choose": r"\1 nad \2",
        "cell": r"řádek \1, sloupec \2",
        "span": r"\1 až ",
        "and_so_on": ", a tak dále až ",
        "by": r"\1 krát \2",
        "times": r"\1 krát ",
        "minus": r"\1 minus ",
        "over": r"\1 děleno ",
        "modulo": r"\1 modulo ",
        "factorial": " faktoriál ",
        "last_factorial": r"\1 faktoriál",
        "big_o": "velké ó od ",
        "theta": "théta od ",
        "omega": "omega od ",
        "absolute": r" absolutní hodnota z \1 ",
        "root": " odmocnina z ",
        "squared": " na druhou ",
        "cubed": " na třetí ",
        "power": _czech_power,
        "call": " od ",
        "square": lambda match: f"{'á' if match[1] == 'a' else match[1]} {match[2]}",
        "arrow": " na ",
        "unequal": " se nerovná ",
        "at_most": " je nejvýše ",
        "at_least": " je alespoň ",
        "about": " je přibližně ",
        "equals": " rovná se ",
        "less": " je menší než ",
        "more": " je větší než ",
        "plus": " plus ",
        "and": " a ",
        "or": " nebo ",
    },
    after=[
        (r"\brow\b", "řádek"),
        (r"\bcol\b", "sloupec"),
        (r"(?i)backtracking", "bektreking"),
    ],
)


# Chinese (model-written)

_CHINESE_DIGITS = str.maketrans("0123456789", "零一二三四五六七八九")

_CHINESE = _Rules(
    before=[
        (r"(?<![\d,.])(?:1\d|20)\d\d(?= ?年)", lambda year: year[0].translate(_CHINESE_DIGITS)),
    ],
    notation={
        "choose": r"\1选\2",
        "cell": r"第\1行第\2列",
        "span": r"\1到",
        "and_so_on": ", 一直到",
        "by": r"\1乘\2",
        "times": r"\1乘",
        "minus": lambda match: f"{match[1]}减" if match[1] else "负",
        "over": r"\1除以",
        "modulo": r"\1模",
        "factorial": "的阶乘",
        "last_factorial": r"\1的阶乘",
        "big_o": "大O ",
        "theta": "西塔 ",
        "omega": "欧米伽 ",
        "absolute": r"\1的绝对值",
        "root": "根号",
        "squared": "的平方",
        "cubed": "的立方",
        "power": r"的\1次方",
        "call": " ",
        "square": r"\1 \2",
        "arrow": "到",
        "unequal": "不等于",
        "at_most": "小于等于",
        "at_least": "大于等于",
        "about": "约等于",
        "equals": "等于",
        "less": "小于",
        "more": "大于",
        "plus": "加",
        "and": "并且",
        "or": "或者",
    },
    after=[
        (rf"{_START}row{_END}", "行"),
        (rf"{_START}col{_END}", "列"),
        (rf"{_START}(?<![第.])2(?=[个种条]|次(?!方))", "两"),
    ],
)

_RULES = {"en": _ENGLISH, "cs": _CZECH, "zh": _CHINESE}
