"""The pseudocode of a search."""

from queens_render.words import Words


def listing(words: Words, skips_column_conflicts: bool) -> list[tuple[str, str]]:
    """Each line, after the scene that lights it."""
    past_the_end, columns = ("row > n", "1 … n") if words.origin else ("row == n", "0 … n-1")
    skip = [("", 2, words.say("code_skip"))] if skips_column_conflicts else []
    lines = [
        ("opening", 0, "place(row):"),
        ("solution", 1, f"if {past_the_end}: {words.say('code_report')}"),
        ("", 1, f"for col in {columns}:"),
        *skip,
        ("reject", 2, words.say("code_test_diagonals" if skip else "code_test")),
        ("place", 2, words.say("code_mark")),
        ("", 2, "place(row + 1)"),
        ("lift", 2, words.say("code_clear")),
    ]
    return [(scene, "  " * indent + text) for scene, indent, text in lines]
