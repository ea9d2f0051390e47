"""Turns options into a race: which searches take part, and what each is called."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from queens_render.draw.text import count_wide
from queens_render.errors import InputError, Message
from queens_render.options import Options, values
from queens_render.puzzle.methods import DEFAULT_RIVALS
from queens_render.puzzle.trace import Trace, is_ours
from queens_render.scenes.race.lanes import Race, race_of
from queens_render.searches import Searches, search_keywords
from queens_render.styles import check_glyphs
from queens_render.timeline.clip import Limit

_LONGEST_KEY = 40  # characters of a name from Python that is left whole
_LONGEST_NAME = 24  # the same, for a file's name
_KEPT = 20  # characters that remain of a longer one

Entrants = Sequence[tuple[str, Trace]]  # each with its name, if it has one of its own


def entrants_of(options: Options, searches: Searches) -> Entrants:
    """Return the searches to race: our methods, on the board of any trace files, then the files."""
    if len(options.traces) > 4:
        raise _wrong_count(len(options.traces))
    theirs = list(zip(file_labels(options.traces), map(searches.load, options.traces), strict=True))
    if theirs and options.given is None:
        start = searches.timeline(theirs[0][1]).initial
        if options.queens in (None, start.n):
            options = replace(options, queens=start.n, given=list(start.given))
    usual = DEFAULT_RIVALS[: max(4 - len(theirs), 0)]
    methods = usual if options.methods is None else options.methods
    ours = (searches.search(**keywords) for keywords in search_keywords(options, methods))
    return [("", trace) for trace in ours] + theirs


def name_entrants(traces: Mapping[str, Trace] | Sequence[Trace]) -> Entrants:
    """Pair each trace with its name: its key in a mapping, or "" in a sequence."""
    if isinstance(traces, Mapping):
        names = list(map(values.title, traces))
        if any(len(name) > _LONGEST_KEY for name in names):
            names = _shorten_all(names)
        return list(zip(names, traces.values(), strict=True))
    return [("", trace) for trace in traces]


def _wrong_count(count: int) -> InputError:
    return InputError(
        Message(
            "A race takes two to four searches, not {count}. "
            "Name them with {option.methods} and {option.traces}.",
            count=count,
        )
    )


def check_entrants(entrants: Entrants) -> None:
    """Refuse a race unless it has two to four searches, all on one size of board."""
    if not 2 <= len(entrants) <= 4:
        raise _wrong_count(len(entrants))
    if len({trace.n for _, trace in entrants}) > 1:
        sizes = ", ".join(f"{name or t.method or 'a trace'} has n={t.n}" for name, t in entrants)
        raise InputError(f"A race needs one size of board, but {sizes}. Give all the same n.")


def run_race(entrants: Entrants, options: Options, searches: Searches, limit: Limit | None) -> Race:
    """Race entrants that have passed `check_entrants`. One without a name gets its method's."""
    words = options.wording(entrants[0][1].n)
    named = []
    for number, (name, trace) in enumerate(entrants, 1):
        check_glyphs(name, options.font)
        phrase = str(trace.method) if is_ours(trace) else "solver"
        named.append((name or words.say(phrase, number=number), searches.timeline(trace)))
    return race_of(named, options.until, limit)


def file_labels(paths: Sequence[Path]) -> list[str]:
    """Return a label for each trace file, or "" for standard input."""
    return _shorten_all([_file_name(path, paths) for path in paths])


def _shorten_all(names: Sequence[str]) -> list[str]:
    """Return the names with the long ones cut down. Any that are still equal are numbered."""
    labels = [_shorten(name, set(names) - {name, ""}) for name in names]
    return [
        f"{label} ({labels[: index + 1].count(label)})"
        if label and labels.count(label) > 1
        else label
        for index, label in enumerate(labels)
    ]


def _common_prefix(*sequences: Sequence[str]) -> int:
    """Return the length of the beginning that all the sequences have in common."""
    columns = zip(*sequences, strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _stem(path: Path) -> str:
    return re.sub(r"(?i)(\.jsonl)?(\.gz)?$", "", path.name)


def _file_name(path: Path, paths: Sequence[Path]) -> str:
    """Return a file's name, after the folders that tell it from its namesakes."""
    if str(path) == "-":
        return ""
    folders = [other.absolute().parent.parts for other in paths if _stem(other) == _stem(path)]
    own = path.absolute().parent.parts[_common_prefix(*folders) :]
    return "".join(filter(str.isprintable, "/".join([*own, _stem(path)])))


def _shorten(name: str, others: set[str]) -> str:
    """Return a long name with an ellipsis for each stretch that it can spare."""
    width = 2 if count_wide(name) else 1
    if len(name) * width <= _LONGEST_NAME:
        return name
    room = _KEPT // width
    spans = [_difference(name, other, room // 5) for other in others] or [range(len(name))]
    starts = {span.start for span in spans}
    longest = max(spans, key=len)
    if len(starts) == 1 and len(longest) > room:
        kept = {*longest[: room * 3 // 5], *longest[-room * 2 // 5 :]}
    else:
        kept = {index for span in spans for index in span[: room // len(starts)]}
    return re.sub("…+", "…", "".join(sign if i in kept else "…" for i, sign in enumerate(name)))


def _difference(name: str, other: str, lead: int) -> range:
    """Return where a name differs from another, widened to whole words.

    If that would add more than twice `lead` characters in front, it adds only `lead`.
    """
    first = min(_common_prefix(name, other), len(name) - 1)
    start = first
    while start and name[start - 1].isalnum():
        start -= 1
    end = max(len(name) - _common_prefix(name[::-1], other[::-1]), first + 1)
    while end < len(name) and name[end].isalnum():
        end += 1
    return range(start if first - start <= 2 * lead else first - lead, end)
