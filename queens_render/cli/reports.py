"""The text that `solve`, `stats` and `position` print."""

import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from queens_render.puzzle.board import square_name
from queens_render.puzzle.local_search import MoveTable
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds, Replay
from queens_render.timeline import is_quick
from queens_render.timeline.compare import Comparison
from queens_render.timeline.local_search import LocalSearchRun, Runs
from queens_render.timeline.timeline import Timeline
from queens_render.timeline.verdict import Verdict, evidence, verdict_sentence, with_size
from queens_render.words import Words

Counts = dict[str, Any]

_COUNT_LABELS = {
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


def _column_conflicts(timeline: Timeline, last: Position) -> int:
    """Counts the attempts that failed because their column was taken.

    The position of a solver that fills columns counts taken rows instead, so its trace is replayed.
    """
    if not last.by_columns:
        return last.column_conflicts
    start = timeline.start._replace(by_columns=False)
    replay = Replay(start, islice(timeline.trace, start.read, last.read))
    replay.run(Bounds())
    return replay.position().column_conflicts


def counts(timeline: Timeline, last: Position, marks: Comparison | None) -> Counts:
    """Returns the figures that `stats` prints, under the names that its JSON uses."""
    marked = {"missed": marks.missed, "repeated": marks.repeated} if marks else {}
    return {
        "n": last.n,
        "attempts": last.attempts,
        "column_conflicts": _column_conflicts(timeline, last),
        "placements": last.placements,
        "solutions": last.solutions,
        "unique": timeline.unique(last),
        "profile": last.by_depth,
        **marked,
    }


def comparison_text(marks: Comparison, last: Position, words: Words) -> str:
    """Says how many solutions a trace missed, and how many it reported twice."""
    repeated = f"{marks.repeated:,} reported twice"
    if marks.missed is None:
        is_small = is_quick(last.n, len(last.given))
        reason = "the trace stops in mid-search" if is_small else "the board is too large"
        return f"Solutions: {repeated}. Missed ones are not counted: {reason}."
    example = f", such as {words.solution(marks.example)}" if marks.example else ""
    return f"Solutions, against our own search: {marks.missed:,} missed{example}; {repeated}."


def _table(counts: Counts) -> str:
    rows = [(label, f"{counts[key]:,}") for key, label in _COUNT_LABELS.items() if key in counts]
    rows += [("", ""), ("Depth", "Placements")]
    rows += [(str(depth), f"{value:,}") for depth, value in enumerate(counts["profile"], 1)]
    return aligned(rows)


def aligned(rows: list[tuple[str, str]]) -> str:
    """Labels on the left, and their values flush right."""
    width = max(11, *(len(value) for _, value in rows))
    return "\n".join(f"{label:<18}{value:>{width}}".rstrip() for label, value in rows)


def _verdict_text(verdict: Verdict, words: Words, description: str, moves: MoveTable | None) -> str:
    reasons = (f"  {line}" for line in evidence(verdict, words))
    return "\n".join([with_size(verdict_sentence(verdict, words)[1], words), *reasons])


def _moves_json(n: int, moves: MoveTable) -> dict[str, object]:
    return {
        "along": moves.along,
        "pairs": moves.pairs,
        "after_move": {square_name(n, square): left for square, left in sorted(moves.left.items())},
        "best": [square_name(n, square) for square in moves.best],
    }


def _verdict_json(verdict: Verdict, words: Words, description: str, moves: MoveTable | None) -> str:
    name = partial(square_name, verdict.n)
    return json.dumps(
        {
            "n": verdict.n,
            "queens": list(map(name, verdict.queens)),
            "attacks": [list(map(name, pair)) for pair in verdict.attacks],
            "completions": verdict.completions,
            **({"conflicts": _moves_json(verdict.n, moves)} if moves else {}),
            "description": description,
        }
    )


VERDICT_FORMATS = {"text": _verdict_text, "json": _verdict_json}
# Each format comes with the options that it honours.
SOLUTION_FORMATS: dict[str, tuple[Callable[[Position, Words], str], set[str]]] = {
    "chess": (_chess, {"notation"}),
    "matrix": (_matrix, {"lang"}),
    "json": (_json, set()),
}
STATS_FORMATS: dict[str, Callable[[Counts], str]] = {
    "table": _table,
    "json": json.dumps,
}


_LABELS = {
    "n": "Queens",
    "moves": "Moves",
    "restarts": "Restarts",
    "attacking_pairs": "Attacking pairs",
    "solutions": "Solutions found",
}


def local_run_counts(local_run: LocalSearchRun, last: Position) -> Counts:
    """The figures that only a local search has. Before its first board, it has no pairs."""
    return {
        "moves": local_run.moves[last.step],
        "restarts": local_run.restarts(last.step),
        "attacking_pairs": local_run.pairs[last.step] if last.step else None,
    }


def _figure(value: float | None, format: str) -> str:
    return "-" if value is None else f"{value:{format}}"


def _local_run_table(counts: Counts) -> str:
    return aligned([(label, _figure(counts[key], ",")) for key, label in _LABELS.items()])


def _runs_table(runs: Runs) -> str:
    return aligned(
        [
            ("Runs", f"{runs.runs:,}"),
            ("Solved", f"{runs.solved_share:.1%}"),
            ("Mean moves, solved", _figure(runs.mean_moves_solved, ",.2f")),
            ("Mean moves, stuck", _figure(runs.mean_moves_stuck, ",.2f")),
        ]
    )


def _runs_json(runs: Runs) -> str:
    return json.dumps(runs._asdict())


LOCAL_RUN_FORMATS: dict[str, Callable[[Counts], str]] = {
    "table": _local_run_table,
    "json": json.dumps,
}
RUNS_FORMATS = {"table": _runs_table, "json": _runs_json}
