"""The listing of each method as pseudocode, Python or Java, in the numbering of the picture.

The names and indices of the marker arrays are here too, because listings and panels share them.
"""

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from queens_render.puzzle.methods import METHODS, Method
from queens_render.words import Words
from queens_render.words.arrays import COLS, DOWN, FORMULAS, UP, VALUES
from queens_render.words.own_code import PSEUDOCODE, CodeLine, Listing

FILE_NAMES = {"pseudo": "", "python": "queens.py", "java": "Queens.java"}
_LEXERS = {"pseudo": PSEUDOCODE, "python": "Python", "java": "Java"}


# A template's first column names the part that each line plays. The code panel lights it by that.
_PART = 8  # the width of that column
_TEMPLATES = {
    "pseudo": """
enter   place({row}):
full      if {full}: {report}
loop      for {loop}:
skip        {skip}
test        {test}
mark        {mark}
call        place({next})
unmark      {unmark}
""",
    "python": """
enter   def place({row}):
full      if {full}: return report()
loop      for {loop}:
skip        if taken({col}): continue
test        if {test}({row}, {col}): continue
mark        mark({row}, {col}, True)
call        place({next})
unmark      mark({row}, {col}, False)
""",
    "java": """
enter   void place(int {row}) {{
full      if ({full}) {{ report(); return; }}
loop      for ({loop}) {{
skip        if (taken({col})) continue;
test        if ({test}({row}, {col})) continue;
mark        mark({row}, {col}, true);
call        place({next});
unmark      mark({row}, {col}, false);
          }}
        }}
""",
}
# Backtracking beside the arrays panel, with the arrays in place of the helpers.
_WITH_ARRAYS = {
    "pseudo": """
enter   place({row}):
full      if {full}: {report}
loop      for {loop}:
skip        if {straight}: continue
loop        u, d = {diagonals}
test        if {straight} or {up} or {down}: continue
mark        {straight} = {up} = {down} = {true}
call        place({next})
unmark      {straight} = {up} = {down} = {false}
""",
    "python": """
enter   def place({row}):
full      if {full}: return report()
loop      for {loop}:
skip        if {straight}: continue
loop        u, d = {diagonals}
test        if {straight} or {up} or {down}: continue
mark        {straight} = {up} = {down} = True
call        place({next})
unmark      {straight} = {up} = {down} = False
""",
    "java": """
enter   void place(int {row}) {{
full      if ({full}) {{ report(); return; }}
loop      for ({loop}) {{
skip        if ({straight}) continue;
loop        int u = {u}, d = {d};
test        if ({straight} || {up} || {down}) continue;
mark        {straight} = {up} = {down} = true;
call        place({next});
unmark      {straight} = {up} = {down} = false;
          }}
        }}
""",
}

# Local searches, by the name in their rules. A field in pseudocode is the phrase of that name.
_LOCAL_TEMPLATES = {
    "hill_climbing": {
        "pseudo": """
first   {code_first_board}
check   while {code_any_attack}:
choose    {code_best_move}
move      if {code_if_better}
level     elif {code_if_level}
restart   elif {code_if_restart}
fail      else: {code_give_up}
solved  {code_solved}
""",
        "python": """
        def hill_climbing():
first     board = first_board()
check     while pairs(board) > 0:
choose      move = best_move(board)
move        if is_better(move): board.make(move)
level       elif may_sidestep(move): board.make(move)
restart     elif may_restart(): board = new_board()
fail        else: return None
solved    return board
""",
        "java": """
        Board hillClimbing() {{
first     Board b = firstBoard();
check     while (pairs(b) > 0) {{
choose      Move move = bestMove(b);
move        if (isBetter(move)) b.make(move);
level       else if (maySidestep(move)) b.make(move);
restart     else if (mayRestart()) b = newBoard();
fail        else return null;
          }}
solved    return b;
        }}
""",
    },
    "min_conflicts": {
        "pseudo": """
first   {code_first_board}
check   while {code_any_attack}:
fail      if {code_no_steps}: {code_give_up}
choose    {code_pick_queen}
choose    {code_pick_square}
move      {code_move_queen}
solved  {code_solved}
""",
        "python": """
        def min_conflicts():
first     board = first_board()
check     while pairs(board) > 0:
fail        if out_of_steps(): return None
choose      queen = random_attacked_queen(board)
choose      square = least_attacked_in_row(queen)
move        board.move(queen, square)
solved    return board
""",
        "java": """
        Board minConflicts() {{
first     Board b = firstBoard();
check     while (pairs(b) > 0) {{
fail        if (outOfSteps()) return null;
choose      Queen queen = randomAttackedQueen(b);
choose      Square to = leastAttackedInRow(queen);
move        b.move(queen, to);
          }}
solved    return b;
        }}
""",
    },
}


class _Numbering(NamedTuple):
    """The pieces of code that depend on how rows and columns are numbered."""

    full: str
    next: str
    loops: dict[str, str]


_NUMBERINGS = {
    "zero": _Numbering(
        "row == n",
        "row + 1",
        {
            "pseudo": "col in 0 … n-1",
            "python": "col in range(n)",
            "java": "int col = 0; col < n; col++",
        },
    ),
    "one": _Numbering(
        "row > n",
        "row + 1",
        {
            "pseudo": "col in 1 … n",
            "python": "col in range(1, n + 1)",
            "java": "int col = 1; col <= n; col++",
        },
    ),
    "chess": _Numbering(
        "rank == 0",
        "rank - 1",
        {"pseudo": "file in files", "python": "file in files", "java": "char file : files"},
    ),
}


class Program(NamedTuple):
    """All that a listing depends on."""

    language: str
    method: str
    has_givens: bool = False
    skips: bool = False
    shows_arrays: bool = False


@lru_cache(maxsize=16)
def listing(words: Words, program: Program) -> Listing:
    """Our listing of a program."""
    language = program.language
    method = METHODS[program.method]
    if method.local:
        template = words.real_code(_LOCAL_TEMPLATES[method.local.listing][language])
        phrases = [name for _, name, _, _ in Formatter().parse(template) if name]
        return _fill_in(language, template, {name: words.say(name) for name in phrases})
    skips = program.skips and not method.prunes
    fields = _tree_fields(words, program, method) | _array_fields(words)
    if language == "pseudo":
        fields |= {part: words.say(phrase) for part, phrase in _phrases(method, skips).items()}
    templates = _WITH_ARRAYS if program.shows_arrays and not method.prunes else _TEMPLATES
    return _fill_in(language, templates[language], fields, hidden="" if skips else "skip")


def _tree_fields(words: Words, program: Program, method: Method) -> dict[str, str]:
    """The code with which a tree search loops over a row, tests a square and goes on."""
    is_java = program.language == "java"
    numbering = _NUMBERINGS[words.notation]
    row, col = words.variables
    helpers = method.listing

    def identifier(name: str) -> str:
        first, *others = name.format(row=row).split()
        return first + "".join(map(str.title, others)) if is_java else "_".join([first, *others])

    following = words.real_code(numbering.next)
    if helpers.next_row:
        following = f"{identifier(helpers.next_row)}()"
    elif program.has_givens:
        following = f"{identifier('next empty {row}')}({row})"
    loop = words.real_code(numbering.loops[program.language])
    if helpers.columns:
        kind = "char" if col == "file" else "int"
        each = f"{kind} {col} :" if is_java else f"{col} in"
        loop = f"{each} {identifier(helpers.columns)}({row})"
    return {
        "row": row,
        "col": col,
        "full": words.real_code(numbering.full),
        "loop": loop,
        "test": identifier(helpers.test),
        "next": following,
    }


def _fill_in(
    language: str, template: str, fields: Mapping[str, object], hidden: str = ""
) -> Listing:
    """A template with its fields filled in, and without the lines of the `hidden` part."""
    lines = template.strip("\n").split("\n")
    parts = [(line[:_PART].strip(), line[_PART:]) for line in lines]
    shown = tuple(
        CodeLine((part,) if part else (), text.format(**fields))
        for part, text in parts
        if not (hidden and part == hidden)
    )
    return Listing(FILE_NAMES[language], _LEXERS[language], shown)


def _array_fields(words: Words) -> dict[str, str]:
    """The cells that a listing uses, their values, and how it finds their indices."""
    row, col = words.variables
    if words.notation in FORMULAS:
        u, d = map(words.real_code, FORMULAS[words.notation])
        diagonals = f"{u}, {d}"
    else:  # only Java lets a function share its name with an array
        u, d = (f"{name}({row}, {col})" for name in (UP, DOWN))
        diagonals = f"diagonals({row}, {col})"
    cells = {"straight": f"{words.real_code(COLS)}[{col}]", "up": f"{UP}[u]", "down": f"{DOWN}[d]"}
    values = {"true": VALUES[True], "false": VALUES[False]}
    return cells | values | {"u": u, "d": d, "diagonals": diagonals}


def _phrases(method: Method, skips: bool) -> dict[str, str]:
    """The name of the phrase that fills each field of a tree search's pseudocode."""
    return {
        "report": "code_report",
        "skip": "code_skip",
        "test": "code_test_diagonals" if skips else method.listing.test_phrase,
        "mark": "code_cross_out" if method.prunes else "code_mark",
        "unmark": "code_restore" if method.prunes else "code_clear",
    }
