"""Solvers as students write them, and the files that they print."""

import json
from itertools import permutations
from pathlib import Path

from tests import oracle


def recursive(n, by_columns=False, queens=()):
    if len(queens) == n:
        yield ("solution",)
        return
    for index in range(n):
        square = (index, len(queens)) if by_columns else (len(queens), index)
        if oracle.free([square], queens):
            yield "place", *square
            yield from recursive(n, by_columns, (*queens, square))
            yield "lift", *square
        else:
            yield "reject", *square


def permuting(n):
    for cols in permutations(range(n)):
        yield "board", cols
        if oracle.peaceful(enumerate(cols)):
            yield ("solution",)


def breadth_first(n):
    queue = [()]
    for cols in queue:
        yield "board", [*cols, *[None] * (n - len(cols))]
        if len(cols) == n:
            yield ("solution",)
        else:
            free = oracle.free_squares(n, len(cols), list(enumerate(cols)))
            queue += [(*cols, col) for _, col in free]


def moves(text):
    """From "place 0,1; solution"."""
    parts = (each.replace(",", " ").split() for each in text.split(";"))
    return [(kind, *map(int, numbers)) for kind, *numbers in parts]


def printed(events, n=4, **header):
    def fields(kind, *values):
        keys = ["cols"] if kind == "board" else ["row", "col"]
        return {"event": kind, **dict(zip(keys, values, strict=False))}

    header = {"format": "queens-trace", "version": 1, "n": n} | header
    return [json.dumps(each) + "\n" for each in (header, *(fields(*event) for event in events))]


def write(events, n=4, **header):
    events = moves(events) if isinstance(events, str) else events
    Path("t.jsonl").write_text("".join(printed(events, n, **header)))
