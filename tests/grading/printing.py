"""The ways in which programs print a board, given as a column for each row."""

import json


def _cells(cols, queen, empty):
    return [[queen if col == each else empty for each in range(len(cols))] for col in cols]


def grid(queen, empty, between):
    return lambda cols, origin: "\n".join(map(between.join, _cells(cols, queen, empty)))


def boxed(empty):
    def style(cols, origin):
        rule = "+---" * len(cols) + "+"
        rows = (f"| {' | '.join(row)} |\n{rule}" for row in _cells(cols, "Q", empty))
        return "\n".join([rule, *rows])

    return style


def listed(form):
    return lambda cols, origin: form([col + origin for col in cols], origin)


def labelled(cols, origin):
    head = "  " + " ".join(str(col + origin) for col in range(len(cols)))
    rows = enumerate(_cells(cols, "Q", "."), origin)
    return "\n".join([head, *(f"{number}\t{' '.join(row)}" for number, row in rows)])


def fen(cols, origin):
    return "/".join(f"{col or ''}Q{len(cols) - 1 - col or ''}" for col in cols)


STYLES = {
    "dots": grid("Q", ".", ""),
    "spaced": grid("Q", ".", " "),
    "crosses": grid("Q", "x", " "),
    "lines": grid("Q", "_", " "),
    "dashes": grid("Q", "-", ""),
    "stars": grid("Q", "*", " "),
    "zeros": grid("Q", "0", " "),
    "inner bars": grid("Q", ".", " | "),
    "matrix": grid("1", "0", " "),
    "tabs": grid("1", "0", "\t"),
    "boxed": boxed(" "),
    "boxed dashes": boxed("-"),
    "labelled": labelled,
    "fen": fen,
    "nested": lambda cols, origin: str(_cells(cols, 1, 0)),
    "rows of lists": lambda cols, origin: "\n".join(map(str, _cells(cols, "Q", "."))),
    "strings": lambda cols, origin: json.dumps(["".join(row) for row in _cells(cols, "Q", ".")]),
    "list": listed(lambda cols, origin: str(cols)),
    "tuple": listed(lambda cols, origin: str(tuple(cols))),
    "bare": listed(lambda cols, origin: " ".join(map(str, cols))),
    "minizinc": listed(lambda cols, origin: f"q = {cols};"),
    "dict": listed(lambda cols, origin: str(dict(enumerate(cols, origin)))),
    "pairs": listed(lambda cols, origin: str(list(enumerate(cols, origin)))),
    "names": lambda cols, origin: " ".join(
        f"{'abcdefghij'[col]}{len(cols) - row}" for row, col in enumerate(cols)
    ),
}
HEADINGS = ["", "Solution {}:\n", "--- Solution #{} ---\n", "{}) ", "Solution {}: ", "==========\n"]
AFTER = ["\n", "\n\n", "\n----------\n", "\nDEBUG: trying row 2, col 3 in [0, 2, -1]\n"]
PROMPTS = ["", "Enter n: ", "N-Queens, by Ada (2 of 3)\n"]
TOTALS = ["", "Total: {} solutions\n", "Found {} solutions in 0.003 s (15720 steps)\n", "{}\n"]
