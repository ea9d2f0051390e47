"""The pseudocode of each search method."""

from typing import NamedTuple

from queens_render.words import Words

# For each method: the phrase that picks the next row, if it is not simply the row below.
_ROW_CHOICE = {"backtracking": "", "forward-checking": "", "fewest-first": "code_fewest_row"}

Lines = list[tuple[str, int, str]]


class Listing(NamedTuple):
    lines: list[tuple[str, str]]  # each after the scene that lights it
    counts_rows: bool  # a solution is reached with row past the end


def listing(words: Words, method: str, has_givens: bool, skips_column_conflicts: bool) -> Listing:
    choice = _ROW_CHOICE[method] or ("code_next_row" if has_givens else "")
    report, recurse = words.say("code_report"), "place()" if choice else "place(row + 1)"
    if choice:
        start = [
            ("opening", 0, "place():"),
            ("solution", 1, f"if {words.say('code_full')}: {report}"),
            ("", 1, f"row = {words.say(choice)}"),
        ]
    else:
        past_the_end = "row > n" if words.origin else "row == n"
        start = [("opening", 0, "place(row):"), ("solution", 1, f"if {past_the_end}: {report}")]
    if method == "backtracking":
        loop = _every_column(words, recurse, skips_column_conflicts)
    else:
        loop = _free_columns(words, recurse)
    return Listing(
        [(scene, "  " * indent + text) for scene, indent, text in start + loop], not choice
    )


def _every_column(words: Words, recurse: str, skips_column_conflicts: bool) -> Lines:
    skip = [("", 2, words.say("code_skip"))] if skips_column_conflicts else []
    return [
        ("", 1, "for col in 1 … n:" if words.origin else "for col in 0 … n-1:"),
        *skip,
        ("reject", 2, words.say("code_test_diagonals" if skip else "code_test")),
        ("place", 2, words.say("code_mark")),
        ("", 2, recurse),
        ("lift", 2, words.say("code_clear")),
    ]


def _free_columns(words: Words, recurse: str) -> Lines:
    return [
        ("", 1, f"for col in {words.say('code_free')}:"),
        ("reject", 2, words.say("code_prune")),
        ("place", 2, words.say("code_cross_out")),
        ("", 2, recurse),
        ("lift", 2, words.say("code_restore")),
    ]
