"""Czech (model-written)."""

THOUSANDS = "\u00a0"


def plural_form(count: int) -> int:
    return 0 if count == 1 else 1 if 2 <= count <= 4 else 2


COUNTED = {
    "queens": ("{} dámu", "{} dámy", "{} dam"),
    "more_queens": ("ještě {} dámu", "ještě {} dámy", "ještě {} dam"),
    "attempts": ("{} pokus", "{} pokusy", "{} pokusů"),
    "solutions": ("{} řešení", "{} řešení", "{} řešení"),
    "unique": ("{} základní řešení", "{} základní řešení", "{} základních řešení"),
}

PHRASES = {
    "rank": "řada {label}",
    "row": "řádek {label}",
    # Captions
    "opening": "Rozmístěte {queens} bez vzájemného ohrožení",
    "place": "Pole {square} je bezpečné: stavíme dámu",
    "attacked_column": "Dáma na {attacker} ohrožuje {square} po sloupci",
    "attacked_row": "Dáma na {attacker} ohrožuje {square} po řadě",
    "attacked_diagonal": "Dáma na {attacker} ohrožuje {square} po diagonále",
    "rejected": "Pole {square} je vyloučeno",
    "lift_exhausted": "Bereme zpět {square}: {row} už nemá další pole",
    "lift_solved": "Bereme zpět {square} a hledáme další řešení",
    "lift": "Bereme zpět {square}",
    "solution": "Řešení {number}",
    "solution_at": "Řešení {number}: {squares}",
    "close": "Hledání skončilo: {solutions}, {attempts}",
    "close_unsolved": "Hledání skončilo: řešení neexistuje",
    "fast": "Zrychleně",
    "opening_given": "Doplňte {queens} bez vzájemného ohrožení",
    "pruned": "S dámou na {square} nemá {row} volné pole",
    "close_incompletable": "Hledání skončilo: zadané dámy nelze doplnit",
    # Labels
    "attempts": "Pokusy",
    "backtracks": "Návraty",
    "solutions": "Řešení",
    "step": "Krok {number}",
    "skipped": "Obsazené sloupce se přeskakují",
    "matrix_heading": "Řešení {number}",
    "tree": "Strom hledání",
    "placed": "Postaveno",
    "column": "sloupec",
    "diagonal": "diagonála",
    # Subtitles, chapters, sheets and the chart
    "skip_to": "Dále až po pokus {attempt} ({solutions})",
    "fast_to": "Zrychleně až po pokus {attempt} ({solutions})",
    "search": "Hledání",
    "solution_range": "Řešení {first}–{last}",
    "board_given": "{board} (zadáno {squares})",
    "stands_for": "zastupuje {solutions}",
    "chart_attempts": "{method}: pokusy",
    "chart_placements": "{method}: postavení",
    "chart_title": "Proč backtracking na {board} vyhrává",
    "chart_work": "Práce v logaritmickém měřítku",
    "chart_depths": "{method}: dámy podle hloubky",
    "chart_boards": "Jedna dáma v každé řadě ({formula})",
    "chart_permutations": "Permutace ({formula})",
    "chart_skipping": "bez obsazených sloupců",
    "backtracking": "Backtracking",
    "forward-checking": "Dopředná kontrola",
    "fewest-first": "Nejméně možností",
    "this_trace": "Tento záznam",
    # Pseudocode
    "code": "Kód",
    "code_report": "ohlas řešení; return",
    "code_full": "řady jsou plné",
    "code_next_row": "první prázdná řada",
    "code_fewest_row": "řada s nejméně volnými poli",
    "code_free": "volná pole řady row",
    "code_prune": "if některé řadě nezbude pole: continue",
    "code_cross_out": "postav dámu; škrtni ohrožená pole",
    "code_restore": "zvedni dámu; obnov tato pole",
    "code_skip": "if sloupec je obsazen: přeskoč ho",
    "code_test": "if sloupec/diagonála obsazena: continue",
    "code_test_diagonals": "if diagonála je obsazena: continue",
    "code_mark": "postav dámu; označ sloupec a diagonály",
    "code_clear": "zvedni dámu; smaž značky",
}
