"""Reads what an output says in words: a total, a crash, or that there is no solution."""

import re
from collections import defaultdict
from typing import NamedTuple

from queens_render.errors import quote
from queens_render.grading.framing import wording
from queens_render.puzzle.printouts import LONGEST_LINE, ends, numbered_lines

_SEARCHED_FOR_CRASH = 1_000_000  # characters at each end
_SEARCHED_FOR_TOTALS = 50_000

_CRASH = re.compile(
    r"""(?x) traceback | exception\b | (?<!no\ )(?<!0\ )error\b | assert | panic | interrupt
    | segmentation\ fault | core\ dumped | \baborted\b | \bkilled\b | stack\ overflow
    | timed?\ ?out\b | time\ limit | not\ (?:yet\ )?implemented | \btodo\b
    | (?:exit(?:ed\ with)?\ (?:code|status)|process\ returned)\W{1,3}[1-9]
    | \bexpected\b | \be\.g\. | invalid\ input | solutions?\ yet
    | command\ not\ found | no\ such\ file | not\ recognized
    | (?m: ^[\ \t]* (?: def\ \w+\( | \#include | public\ (?:static|class) ) )  # source code
    """
)
_SAYS_NONE = re.compile(
    r"""(?imx) \b(?:no|0|zero)\ (?:\w+\ ){0,2} (?:solution|way|answer|placement|arrangement)s?\b
    | \bsolutions?\ (?:\w+\ ){0,2} (?:not|\w+n't)\b
    | (?:solutions?|total|count|found) \W .{0,24} (?<![\d.])(?:0|none|\[\]) [^\w\n]{0,80}$
    | ^[^\w\n]*+ (?:0|no|none|false|null) [^\w\n]*+$ | ^\[\]
    | not\ possible | impossible | unsatisfiable | unsolvable | cannot\ (?:be\ )?(?:place|solve)
    | nemá\ řešení | žádné\ řešení | řešení\ neexistuje | 无解 | 没有解
    """
)
_GIVES_UP = re.compile(r"(?im)\bfail|\bno solution|\bnot found|returned none|^\[\]")
_SOLUTIONS = r"(?: solutions? | ways | arrangements | placements | boards | řešení )"
_TOTAL = re.compile(
    rf"""(?ix)
      # "4 distinct solutions", where the number is no size and no heading's
      (?<![0-9a-z.,=×/\#-]) (?<![=×x]\ ) (?<!solution\ ) (?P<before> \d[\d,]{{0,12}} )
      (?: \ (?:(?!queen|x\ )[a-z]{{1,12}}\ ){{0,2}} {_SOLUTIONS} \b (?!\ ?[:=\#]?\ ?\d)
        | \ found \W{{0,9}}$ | \ ?(?!的)[一-鿿]解 )
    | # "Solutions for n = 6: 4", "Solution 1 of 4" or "Total: 4", where no unit follows
      (?: {_SOLUTIONS} (?<!solution) \b
          (?> [^,;]{{0,40}}? (?<!\bn) (?<!\bn\ ) (?<!size) (?:[:=]|\ is\b) | \ found | )
        | solution\ (?: \d{{1,9}}\ ?(?:of|/) | count\W ) | 解[一-鿿]{{0,3}}数[量目]?\ ?[:=]
        | (?:^\W{{0,9}}|[.,!]\ |total\ ) (?:total|count|found) ["']? \ {{0,20}} [:=]? )
      \ {{0,20}} (?P<after> \d[\d,]{{0,12}}+ )
      (?! [\w%] | [.:-]\w | \ \d | \ (?!in\b|\w+[:=])[a-zμ] )
    """
)
_NUMBERED = re.compile(r"(?i)\W{0,20}solution #?(\d{1,9})(?: ?[:)=-]|(?<!\d{4})$)")


class Total(NamedTuple):
    """A line that says how many solutions there are."""

    line: str
    counts: set[int]  # that it could mean


def stated_totals(text: str) -> list[Total]:
    """The totals of a text. Lines that are worded alike may count up to one, or add up to it."""
    lines = ends(text.strip(), _SEARCHED_FOR_TOTALS).split("\n")
    alike = defaultdict(list)
    for line in filter(re.compile(r"\d").search, lines):
        for index, match in enumerate(_TOTAL.finditer(line[:LONGEST_LINE])):
            count = int((match["before"] or match["after"]).replace(",", ""))
            alike[wording(line).replace("solutions", "solution"), index].append((line, count))
    totals = [
        Total(each[-1][0].strip(), {each[-1][1], sum(count for _, count in each)})
        for each in alike.values()
    ]
    if re.fullmatch(r"\d{1,3}", lines[-1]):
        totals.append(Total(lines[-1], {int(lines[-1])}))
    return totals


def numbered_total(text: str) -> list[Total]:
    """The total that the headings of the solutions count up to, if they are numbered."""
    lines = ends(text, _SEARCHED_FOR_TOTALS).split("\n")
    headings = {int(match[1]): line for line in lines if (match := _NUMBERED.match(line))}
    if len(headings) < 3:
        return []
    return [Total(headings[max(headings)].strip(), {max(headings) + (0 in headings)})]


def giving_up(text: str, last_line: int) -> str:
    """A sentence that quotes a line which admits failure after the last board."""
    after = text.split("\n", last_line)[-1]
    if not (words := _GIVES_UP.search(after)):
        return ""
    line = last_line + 1 + after.count("\n", 0, words.start())
    return f"After its last board, it gives up: {quote_line(text, line)}."


def without_boards(text: str, n: int) -> str:
    """Why a text with no board cannot be passed; or "" if it rightly says that there is none."""
    totals = stated_totals(text)
    says_none = _SAYS_NONE.search(ends(text, LONGEST_LINE))
    if n in (2, 3) and says_none and all(0 in total.counts for total in totals):
        return ""
    last = quote_line(text, text.rstrip().count("\n") + 1)
    if totals or text.strip().isdigit():
        return f"It has a count, but no boards that could be read: {last}."
    return f"It is not understood: no boards were found, up to {last}."


def find_crash(text: str) -> str:
    """A sentence that quotes the last line to speak of a crash, which names its cause."""
    if len(text) > 2 * _SEARCHED_FOR_CRASH:
        middle = text.count("\n", _SEARCHED_FOR_CRASH, -_SEARCHED_FOR_CRASH)
        text = text[:_SEARCHED_FOR_CRASH] + "\n" * middle + text[-_SEARCHED_FOR_CRASH:]
    lowered = text.lower()
    wordy = filter(re.compile("[a-z]{3}").search, set(lowered.split("\n")))  # they are few
    if not _CRASH.search("\n".join(wordy)):
        return ""
    *_, crash = _CRASH.finditer(lowered)
    line = lowered.count("\n", 0, crash.start()) + 1
    return f"It seems to crash, or to be unfinished: {quote_line(text, line)}."


def line_at(text: str, number: int) -> str:
    return next((line for index, line in numbered_lines(text) if index == number), "")


def quote_line(text: str, number: int) -> str:
    readable = re.sub("[\ue000-\ue0ff]", "?", line_at(text, number).strip()[:LONGEST_LINE])
    return f"line {number:,}, {quote(readable)}"
