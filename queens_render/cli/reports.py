"""The text that `solve`, `stats` and `position` print."""

import json
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from queens_render.cli.console import Console
from queens_render.errors import warn
from queens_render.options import Options
from queens_render.puzzle.board import square_name
from queens_render.puzzle.events import END, UNSOLVED
from queens_render.puzzle.local_search import MoveTable
from queens_render.puzzle.position import Position
from queens_render.puzzle.replay import Bounds, Replay
from queens_render.timeline import is_quick
from queens_render.timeline.compare import Comparison, compare
from queens_render.timeline.local_search import RunStatistics
from queens_render.timeline.timeline import Timeline
from queens_render.timeline.verdict import (
    Verdict,
    add_board_size,
    evidence_sentences,
    verdict_sentence,
)
from queens_render.words import Words

Statistics = dict[str, Any]  # by their names in the JSON

_SEARCH_LABELS = {
    "n": "Queens",
    "attempts": "Attempts",
    "column_conflicts": "Column conflicts",
    "row_conflicts": "Row conflicts",
    "placements": "Placements",
    "solutions": "Solutions",
    "unique": "Unique solutions",
}
_LOCAL_SEARCH_LABELS = {
    "n": "Queens",
    "moves": "Moves",
    "restarts": "Restarts",
    "attacking_pairs": "Attacking pairs",
    "solutions": "Solutions found",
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


# Each way to print a solution, with the options that affect it.
SOLUTION_FORMATS: dict[str, tuple[Callable[[Position, Words], str], set[str]]] = {
    "chess": (_chess, {"notation"}),
    "matrix": (_matrix, {"lang"}),
    "json": (_json, set()),
}


def print_stats(console: Console, timeline: Timeline, options: Options, format: str) -> None:
    """Prints the counts of a search, and how a student's trace compares with our own search."""
    last = timeline.find(options.end)
    is_whole = options.end == END
    counts = _counts(timeline, last)
    comparison = compare(timeline, last, is_whole) if options.trace else None
    if comparison:
        if last.is_local:  # it looks for one solution, and misses no others
            comparison = comparison._replace(missed=None)
        counts |= {"missed": comparison.missed, "repeated": comparison.repeated}

    if run := timeline.local_run(last):
        counts["moves"] = run.moves[last.step]
        counts["restarts"] = run.restarts(last.step)
        counts["attacking_pairs"] = run.pairs[last.step] if last.step else None
        table = _aligned(_labelled(counts, _LOCAL_SEARCH_LABELS))
        console.print(json.dumps(counts) if format == "json" else table)
        if is_whole and not last.solutions and not options.quiet:
            warn(UNSOLVED)
        return

    console.print(json.dumps(counts) if format == "json" else _search_table(counts))
    if comparison:
        text = _comparison_text(comparison, last, options.wording(last.n, timeline.axis))
        if format == "table" and (comparison.missed or comparison.repeated):
            console.print("\n" + text)
        elif not options.quiet:
            console.complain(text)


def runs_report(runs: RunStatistics, format: str) -> str:
    """The summary of many runs of a local search."""
    if format == "json":
        return json.dumps(runs._asdict())
    return _aligned(
        [
            ("Runs", f"{runs.runs:,}"),
            ("Solved", f"{runs.solved_share:.1%}"),
            ("Mean moves, solved", _number(runs.mean_moves_solved, ",.2f")),
            ("Mean moves, stuck", _number(runs.mean_moves_stuck, ",.2f")),
        ]
    )


def _counts(timeline: Timeline, last: Position) -> Statistics:
    return {
        "n": last.n,
        "attempts": last.attempts,
        f"{timeline.axis.across}_conflicts": _straight_conflicts(timeline, last),
        "placements": last.placements,
        "solutions": last.solutions,
        "unique": timeline.unique(last),
        "profile": last.by_depth,
    }


def _straight_conflicts(timeline: Timeline, last: Position) -> int:
    """Counts the attempts that hit a taken column or, in a trace by column, a taken row.

    If the moves run along another axis than the trace names, they are replayed and counted again.
    """
    if last.axis is timeline.axis:
        return last.straight_conflicts
    start = timeline.initial._replace(axis=timeline.axis)
    replay = Replay(start, islice(timeline.trace, start.read, last.read))
    replay.run(Bounds())
    return replay.position().straight_conflicts


def _comparison_text(comparison: Comparison, last: Position, words: Words) -> str:
    """Says how many solutions a trace missed, and how many it reported twice."""
    repeated = f"{comparison.repeated:,} reported twice"
    if comparison.missed is None:
        is_small = is_quick(last.n, len(last.given))
        reason = "the trace stops in mid-search" if is_small else "the board is too large"
        return f"Solutions: {repeated}. Missed ones are not counted: {reason}."
    example = f", such as {words.solution(comparison.example)}" if comparison.example else ""
    return f"Solutions, against our own search: {comparison.missed:,} missed{example}; {repeated}."


def _search_table(counts: Statistics) -> str:
    rows = _labelled(counts, _SEARCH_LABELS)
    rows += [("", ""), ("Depth", "Placements")]
    rows += [(str(depth), f"{value:,}") for depth, value in enumerate(counts["profile"], 1)]
    return _aligned(rows)


def _labelled(counts: Statistics, labels: dict[str, str]) -> list[tuple[str, str]]:
    return [(label, _number(counts[key], ",")) for key, label in labels.items() if key in counts]


def _number(value: float | None, format: str) -> str:
    return "-" if value is None else f"{value:{format}}"


def _aligned(rows: list[tuple[str, str]]) -> str:
    """Labels on the left, and their values flush right."""
    width = max(11, *(len(value) for _, value in rows))
    return "\n".join(f"{label:<18}{value:>{width}}".rstrip() for label, value in rows)


def _verdict_text(verdict: Verdict, words: Words, description: str, moves: MoveTable | None) -> str:
    reasons = (f"  {line}" for line in evidence_sentences(verdict, words))
    return "\n".join([add_board_size(verdict_sentence(verdict, words)[1], words), *reasons])


def _moves_json(n: int, moves: MoveTable) -> dict[str, object]:
    return {
        "along": f"{moves.axis}s",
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
