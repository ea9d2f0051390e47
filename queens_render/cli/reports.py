"""The text that `solve` and `stats` print."""

import json
from collections.abc import Callable

from queens_render.puzzle.position import Position
from queens_render.puzzle.stats import Stats
from queens_render.words import Words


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


def _table(stats: Stats) -> str:
    rows = {
        "Queens": stats.n,
        "Attempts": stats.attempts,
        "Column conflicts": stats.column_conflicts,
        "Placements": stats.placements,
        "Solutions": stats.solutions,
        "Unique solutions": stats.unique,
    }
    lines = [f"{label:<18}{value:>11,}" for label, value in rows.items()]
    lines += ["", f"{'Depth':<18}{'Placements':>11}"]
    lines += [f"{depth:<18}{value:>11,}" for depth, value in enumerate(stats.profile, 1)]
    return "\n".join(lines)


def _stats_json(stats: Stats) -> str:
    keys = ("n", "attempts", "column_conflicts", "placements", "solutions", "unique", "profile")
    return json.dumps({key: getattr(stats, key) for key in keys})


# Each with the options that it honours.
SOLUTION_FORMATS: dict[str, tuple[Callable[[Position, Words], str], set[str]]] = {
    "chess": (_chess, {"notation"}),
    "matrix": (_matrix, {"lang"}),
    "json": (_json, set()),
}
STATS_FORMATS: dict[str, Callable[[Stats], str]] = {
    "table": _table,
    "json": _stats_json,
}
