"""The listing of each method as pseudocode, Python or Java, in the numbering of the picture.

The names and indices of the marker arrays are here too, because listings and panels share them.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from queens_render.puzzle.board import Axis
from queens_render.puzzle.methods import METHODS, Method
from queens_render.words import VARIABLES, Words
from queens_render.words.arrays import DOWN, FORMULAS, STRAIGHT, UP, VALUES, formulas
from queens_render.words.own_code import PSEUDOCODE, CodeLine, Listing
from queens_render.words.programs import whole_program

FILE_NAMES = {"pseudo": "", "python": "queens.py", "java": "Queens.java"}
_LEXERS = {"pseudo": PSEUDOCODE, "python": "Python", "java": "Java"}


# A template's first column names the role that each line plays. The code panel lights it by that.
_ROLE_WIDTH = 8  # the width of that column
_TEMPLATES = {
    "pseudo": """
enter   place({line}):
full      if {full}: {report}
loop      for {loop}:
skip        {skip}
test        {test}
mark        {mark}
call        place({next})
unmark      {unmark}
""",
    "python": """
enter   def place({line}):
full      if {full}: return report()
loop      for {loop}:
skip        if taken({place}): continue
test        if {test}({line}, {place}): continue
mark        mark({line}, {place}, True)
call        place({next})
unmark      mark({line}, {place}, False)
""",
    "java": """
enter   void place(int {line}) {{
full      if ({full}) {{ report(); return; }}
loop      for ({loop}) {{
skip        if (taken({place})) continue;
test        if ({test}({line}, {place})) continue;
mark        mark({line}, {place}, true);
call        place({next});
unmark      mark({line}, {place}, false);
          }}
        }}
""",
}
# Backtracking beside the arrays panel, with the arrays in place of the helpers.
_WITH_ARRAYS = {
    "pseudo": """
enter   place({line}):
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
enter   def place({line}):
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
enter   void place(int {line}) {{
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
choose      square = least_attacked_in_{line}(queen)
move        board.move(queen, square)
solved    return board
""",
        "java": """
        Board minConflicts() {{
first     Board b = firstBoard();
check     while (pairs(b) > 0) {{
fail        if (outOfSteps()) return null;
choose      Queen queen = randomAttackedQueen(b);
choose      Square to = leastAttackedIn{Line}(queen);
move        b.move(queen, to);
          }}
solved    return b;
        }}
""",
    },
}


# By notation and language, the loop over the places of a line.
_LOOPS = {
    "zero": {
        "pseudo": "{place} in 0 … n-1",
        "python": "{place} in range(n)",
        "java": "int {place} = 0; {place} < n; {place}++",
    },
    "one": {
        "pseudo": "{place} in 1 … n",
        "python": "{place} in range(1, n + 1)",
        "java": "int {place} = 1; {place} <= n; {place}++",
    },
    "chess": {
        "pseudo": "{place} in {place}s",
        "python": "{place} in {place}s",
        "java": "{kind} {place} : {place}s",
    },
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
        template = _LOCAL_TEMPLATES[method.local.listing][language]
        names = {"line": VARIABLES[words.axis], "Line": VARIABLES[words.axis].title()}
        used = [name for _, name, _, _ in Formatter().parse(template) if name]
        fields = {name: names.get(name) or words.say(name) for name in used}
        return _fill_in(language, template, fields)
    skips = program.skips and not method.prunes
    fields = _tree_fields(words, program, method) | _array_fields(words)
    if language == "pseudo":
        fields |= {role: words.say(phrase) for role, phrase in _phrases(method, skips).items()}
    templates = _WITH_ARRAYS if program.shows_arrays and not method.prunes else _TEMPLATES
    ours = _fill_in(language, templates[language], fields, hidden="" if skips else "skip")
    if method.prunes or program.has_givens or skips:
        return ours
    shown = "\n".join(line.text for line in ours.lines)
    return replace(ours, source=whole_program(shown, words, language, program.shows_arrays))


def _tree_fields(words: Words, program: Program, method: Method) -> dict[str, str]:
    """The code with which a tree search loops over a line, tests a square and goes on."""
    is_java = program.language == "java"
    line, place = words.variables
    kind = "char" if place == "file" else "int"
    helpers = method.listing

    def identifier(name: str) -> str:
        first, *others = name.format(line=line).split()
        return first + "".join(map(str.title, others)) if is_java else "_".join([first, *others])

    following = "rank - 1" if line == "rank" else f"{line} + 1"  # ranks count down from the top
    if helpers.next_line:
        following = f"{identifier(helpers.next_line)}()"
    elif program.has_givens:
        following = f"{identifier('next empty {line}')}({line})"
    loop = _LOOPS[words.notation][program.language].format(place=place, kind=kind)
    if helpers.squares:
        each = f"{kind} {place} :" if is_java else f"{place} in"
        loop = f"{each} {identifier(helpers.squares)}({line})"
    return {
        "line": line,
        "place": place,
        "full": _is_full(words),
        "loop": loop,
        "test": identifier(helpers.test),
        "next": following,
    }


def _is_full(words: Words) -> str:
    """The test of whether a call lies past the last line."""
    if words.notation == "chess":
        return "rank == 0" if words.axis is Axis.ROW else "file > last"
    line, _ = words.variables
    return f"{line} > n" if words.origin else f"{line} == n"


def _fill_in(
    language: str, template: str, fields: Mapping[str, object], hidden: str = ""
) -> Listing:
    """A template with its fields filled in, and without the lines whose role is `hidden`."""
    lines = template.strip("\n").split("\n")
    roles = [(line[:_ROLE_WIDTH].strip(), line[_ROLE_WIDTH:]) for line in lines]
    shown = tuple(
        CodeLine((role,) if role else (), text.format(**fields))
        for role, text in roles
        if not (hidden and role == hidden)
    )
    return Listing(FILE_NAMES[language], _LEXERS[language], shown)


def _array_fields(words: Words) -> dict[str, str]:
    """The cells that a listing uses, their values, and how it finds their indices."""
    line, place = words.variables
    if words.notation in FORMULAS:
        u, d = formulas(words)
        diagonals = f"{u}, {d}"
    else:  # only Java lets a function share its name with an array
        u, d = (f"{name}({line}, {place})" for name in (UP, DOWN))
        diagonals = f"diagonals({line}, {place})"
    cells = {"straight": f"{STRAIGHT[words.axis]}[{place}]", "up": f"{UP}[u]", "down": f"{DOWN}[d]"}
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
