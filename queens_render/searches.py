"""Turns options into the trace and the timeline that they name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from queens_render.errors import InputError, Message, option, option_context
from queens_render.options import Options
from queens_render.puzzle.board import Axis, Square
from queens_render.puzzle.local_search import Settings
from queens_render.puzzle.methods import METHODS
from queens_render.puzzle.trace import (
    Trace,
    check_givens_stand,
    check_settings,
    load,
    parse_first_board,
    parse_givens,
    search,
)
from queens_render.timeline import timeline_of
from queens_render.timeline.clip import clip_of
from queens_render.timeline.local_search import RunStatistics, runs_of
from queens_render.timeline.timeline import Timeline
from queens_render.timeline.verdict import verdict_of

DEFAULT_METHOD = "backtracking"

_KEYWORDS = {"first_board": "start"}  # where `search` names a setting differently


def search_keywords(options: Options, methods: Sequence[str]) -> list[dict[str, Any]]:
    """The keywords of `search`, for each of some methods on one puzzle.

    A setting counts only for the methods that take it. One that none takes is refused.
    """
    axis = options.axis or Axis.ROW
    for name in Settings._fields:
        if getattr(options, name) is not None:
            with option_context(name):
                check_settings(methods, {name: option(name)})
    values = {
        name: getattr(options, name) for method in methods for name in METHODS[method].settings
    }
    size = options.queens
    board = None
    if values.get("first_board") is not None:
        with option_context("first_board"):
            board = parse_first_board(values["first_board"], size, axis, options.notation)
        values["first_board"] = tuple(axis.queens(board))
        size = len(board)
    with option_context("given"):
        n, given = parse_givens(size, options.given or (), options.notation)
    if board:
        check_givens_stand(board, given, axis)
    return [
        {"n": n, "method": method, "given": given, "by_column": axis is Axis.COLUMN}
        | {_KEYWORDS.get(name, name): values[name] for name in METHODS[method].settings}
        for method in methods
    ]


def named_runs(options: Options, count: int) -> RunStatistics:
    """The statistics of so many runs of the local search that the options name."""
    methods = [options.method or DEFAULT_METHOD]
    check_settings(methods, {"seed": option("runs")})  # only chance makes runs differ
    [keywords] = search_keywords(options, methods)
    return runs_of(keywords, count)


def _along(trace: Trace, axis: Axis | None) -> Trace:
    """The trace, labelled with the axis that is asked for. Refuses one that fills the other."""
    if axis in (None, trace.axis):
        return trace
    if axis is timeline_of(trace).initial.axis:
        return replace(trace, axis=axis)
    raise InputError(
        Message(
            "This search fills {found}s, but {option.by_column} or your own {option.code} asks for "
            "{asked}s. Leave that out, or search again by {asked}.",
            found=trace.axis,
            asked=axis,
        )
    )


class Searches:
    """Runs each distinct search once, however many scenes show it.

    `trace` stands in for whatever search the options name, as when Python passes one.
    """

    def __init__(self, trace: Trace | None = None) -> None:
        self._trace = trace
        self._search = cache(search)
        self._timeline = cache(timeline_of)
        self._along = cache(_along)
        self.load = cache(load)
        self.clip = cache(clip_of)
        self.verdict = cache(verdict_of)

    def search(
        self, n: int, method: str, given: Sequence[Square], by_column: bool, **settings: Any
    ) -> Trace:
        return self._search(n, method=method, given=tuple(given), by_column=by_column, **settings)

    def timeline(self, trace: Trace, skips: bool = False, shows_mistakes: bool = False) -> Timeline:
        return self._timeline(trace, skips, shows_mistakes)

    def named_trace(self, options: Options) -> Trace:
        """The trace file that the options name, or else the search that they describe."""
        if self._trace:
            return self._along(self._trace, options.axis)
        if not options.trace:
            [keywords] = search_keywords(options, [options.method or DEFAULT_METHOD])
            return self.search(**keywords)
        for name in ("queens", "method", "given", *Settings._fields):
            if getattr(options, name) is not None:
                raise InputError(
                    Message(
                        "A trace file says what was searched. Leave out {name}.", name=option(name)
                    )
                )
        trace = self.load(options.trace, show_mistakes=options.show_mistakes)
        return self._along(trace, options.axis)

    def named_timeline(self, options: Options) -> Timeline:
        trace = self.named_trace(options)
        return self.timeline(trace, options.skip_column_conflicts, options.show_mistakes)
