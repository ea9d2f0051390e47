"""English."""

THOUSANDS = ","


def plural_form(count: int) -> int:
    return 0 if count == 1 else 1


COUNTED = {
    "queens": ("{} queen", "{} queens"),
    "more_queens": ("{} more queen", "{} more queens"),
    "attempts": ("{} attempt", "{} attempts"),
    "solutions": ("{} solution", "{} solutions"),
    "unique": ("{} unique solution", "{} unique solutions"),
}

PHRASES = {
    "rank": "rank {label}",
    "row": "row {label}",
    # Captions
    "opening": "Place {queens} so that none attacks another",
    "place": "{square} is safe: place a queen",
    "attacked_column": "{square} is attacked by {attacker} along a column",
    "attacked_row": "{square} is attacked by {attacker} along a row",
    "attacked_diagonal": "{square} is attacked by {attacker} along a diagonal",
    "rejected": "{square} is ruled out",
    "lift_exhausted": "Nothing left to try in {row}: take back {square}",
    "lift_solved": "Take back {square} to look for more solutions",
    "lift": "Take back {square}",
    "solution": "Solution {number}",
    "solution_at": "Solution {number}: {squares}",
    "close": "Search complete: {solutions} in {attempts}",
    "close_unsolved": "Search complete: there is no solution",
    "fast": "Fast-forward",
    "opening_given": "Add {queens} so that none attacks another",
    "pruned": "{square} would leave no free square in {row}",
    "close_incompletable": "Search complete: no solution has the given queens",
    # Labels
    "attempts": "Attempts",
    "backtracks": "Backtracks",
    "solutions": "Solutions",
    "step": "Step {number}",
    "skipped": "Column conflicts skipped",
    "matrix_heading": "Solution {number}",
    "tree": "Search tree",
    "placed": "Placed",
    "column": "column",
    "diagonal": "diagonal",
    # Subtitles, chapters, sheets and the chart
    "skip_to": "On to attempt {attempt} ({solutions})",
    "fast_to": "Fast-forward to attempt {attempt} ({solutions})",
    "search": "Search",
    "solution_range": "Solutions {first}–{last}",
    "board_given": "{board} with {squares}",
    "stands_for": "stands for {solutions}",
    "chart_attempts": "{method}: attempts",
    "chart_placements": "{method}: placements",
    "chart_title": "Why backtracking wins on {board}",
    "chart_work": "Work, on a log scale",
    "chart_depths": "{method}: placed at each depth",
    "chart_boards": "Boards with one queen a row ({formula})",
    "chart_permutations": "Permutations ({formula})",
    "chart_skipping": "with column conflicts skipped",
    "backtracking": "Backtracking",
    "forward-checking": "Forward checking",
    "fewest-first": "Fewest first",
    "this_trace": "This trace",
    # Pseudocode
    "code": "Code",
    "code_report": "report solution; return",
    "code_full": "rows are full",
    "code_next_row": "the first empty row",
    "code_fewest_row": "the row with fewest free squares",
    "code_free": "free squares of row",
    "code_prune": "if it leaves a row no square: continue",
    "code_cross_out": "put queen; cross out what it attacks",
    "code_restore": "lift queen; restore those squares",
    "code_skip": "if column is taken: skip it",
    "code_test": "if column or diagonal is taken: continue",
    "code_test_diagonals": "if a diagonal is taken: continue",
    "code_mark": "put queen; mark column and diagonals",
    "code_clear": "lift queen; clear the marks",
}
