"""The text that `solve` and `stats` print."""

import json
from collections.abc import Callable
from typing import Any

from queens_render.puzzle.moments import Moment
from queens_render.puzzle.position import Position
from queens_render.timeline.timeline import Timeline
from queens_render.words import Words

Counts = dict[str, Any]

_LABELS = {
    "n": "Queens",
    "attempts": "Attempts",
    "column_conflicts": "Column conflicts",
    "placements": "Placements",
    "solutions": "Solutions",
    "unique": "Unique solutions",
}


def _chess(position: Position, words: Words) -> str:
    return f"{position.solutions}: {words.solution(position.columns)}"


def _matrix(position: Position, words: Words) -> str:
    rows = (
        "\t".join("1" if col == queen else "0" for col in range(position.n))
        for queen in position.columns
    )
    return "\n".join([words.say("matrix_heading", number=position.solutions), *rows, ""])


def _json(position: Position, words: Words) -> str:
    return json.dumps(
        {"solution": position.solutions, "columns": position.columns, "attempts": position.attempts}
    )


def counts(timeline: Timeline, until: Moment) -> Counts:
    last = timeline.find(until)
    return {
        "n": last.n,
        "attempts": last.attempts,
        "column_conflicts": last.column_conflicts,
        "placements": last.placements,
        "solutions": last.solutions,
        "unique": timeline.unique(last),
        "profile": last.profile,
    }


def _table(counts: Counts) -> str:
    rows = [(label, f"{counts[key]:,}") for key, label in _LABELS.items() if key in counts]
    rows += [("", ""), ("Depth", "Placements")]
    rows += [(str(depth), f"{value:,}") for depth, value in enumerate(counts["profile"], 1)]
    width = max(11, *(len(value) for _, value in rows))
    return "\n".join(f"{label:<18}{value:>{width}}".rstrip() for label, value in rows)


# Each with the options that it honours.
SOLUTION_FORMATS: dict[str, tuple[Callable[[Position, Words], str], set[str]]] = {
    "chess": (_chess, {"notation"}),
    "matrix": (_matrix, {"lang"}),
    "json": (_json, set()),
}
STATS_FORMATS: dict[str, Callable[[Counts], str]] = {
    "table": _table,
    "json": json.dumps,
}
