"""The listing of each method: as pseudocode, Python or Java, in the numbering of the picture."""

from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from queens_render.puzzle.board import Line, Markers, Square
from queens_render.words import Words
from queens_render.words.own_code import CodeLine, Listing

COLS = "cols"
ROWS = "rows"  # in place of cols, for a solver that fills columns
UP = "up"
DOWN = "down"
VALUES = {True: "T", False: "F"}

# The index into up and into down, by notation. Chess has no numbers for diagonals.
FORMULAS = {
    "zero": ("row + col", "row - col + n - 1"),
    "one": ("row + col", "row - col + n"),
}


class Array(NamedTuple):
    name: str
    formula: str  # what it is indexed by
    indices: tuple[str, ...]  # the label of each cell

    def cell(self, index: int) -> str:
        """A cell as code writes it, such as "up[4]"."""
        return f"{self.name}[{self.indices[index]}]"


class Arrays:
    """The arrays of one search. All come in threes: the straight one, then up, then down."""

    def __init__(self, words: Words, by_columns: bool = False) -> None:
        self.words = words
        self.by_columns = by_columns
        self._empty = Markers(words.n)
        self.each = (self._straight(), *self._diagonal())

    def cells_of(self, square: Square) -> tuple[int, int, int]:
        """Where a square is looked up in each array, counted from 0."""
        col, up, down = self._empty.indices(*square)
        return square.row if self.by_columns else col, up, down

    def holders(self, markers: Markers) -> tuple[list[Square | None], ...]:
        """For each cell of each array, the queen who makes it true."""
        straight = markers.rows if self.by_columns else markers.columns
        return straight, markers.rising, markers.falling

    def _straight(self) -> Array:
        words = self.words
        row, col = words.variables
        lines = range(words.n)
        if self.by_columns:
            return Array(ROWS, row, tuple(map(words.row_label, lines)))
        return Array(COLS, col, tuple(map(words.column_label, lines)))

    def _diagonal(self) -> tuple[Array, Array]:
        words = self.words
        if words.notation not in FORMULAS:
            start = words.say("diagonal_start")
            return Array(UP, start, self._leftmost(1)), Array(DOWN, start, self._leftmost(2))
        rises, falls = FORMULAS[words.notation]
        cells = range(2 * words.n - 1)
        up = tuple(str(cell + 2 * words.origin) for cell in cells)
        down = tuple(str(cell + words.origin) for cell in cells)
        return Array(UP, rises, up), Array(DOWN, falls, down)

    def _leftmost(self, which: int) -> tuple[str, ...]:
        """The name of the leftmost square of each diagonal of an array."""
        n = self.words.n
        starts: dict[int, Square] = {}
        for col in range(n):
            for square in Line(col, is_column=True).squares(n):
                starts.setdefault(self.cells_of(square)[which], square)
        return tuple(self.words.square(starts[cell]) for cell in sorted(starts))


# Each line follows the part that it plays, by which scenes/search/climb_lines.py lights it.
# In the pseudocode, a field is the phrase of that name.
LOCAL_TEMPLATES = {
    "hill-climbing": {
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
    "min-conflicts": {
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


FILE_NAMES = {"pseudo": "", "python": "queens.py", "java": "Queens.java"}
_LEXERS = {"pseudo": "Python", "python": "Python", "java": "Java"}

# Each line follows the part that it plays, by which timeline/calls.py lights it.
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
_PART = 8  # the width of the templates' first column


class Numbering(NamedTuple):
    """The pieces of code that depend on how rows and columns are numbered."""

    full: str
    next: str
    loops: dict[str, str]


_NUMBERINGS = {
    "zero": Numbering(
        "row == n",
        "row + 1",
        {
            "pseudo": "col in 0 … n-1",
            "python": "col in range(n)",
            "java": "int col = 0; col < n; col++",
        },
    ),
    "one": Numbering(
        "row > n",
        "row + 1",
        {
            "pseudo": "col in 1 … n",
            "python": "col in range(1, n + 1)",
            "java": "int col = 1; col <= n; col++",
        },
    ),
    "chess": Numbering(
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
    language, method, has_givens, skips, shows_arrays = program
    if method in LOCAL_TEMPLATES:
        return _local_listing(words, language, method)
    numbering = _NUMBERINGS[words.notation]
    row, col = words.variables
    prunes = method != "backtracking"

    def named(*parts: str) -> str:
        camel = parts[0] + "".join(part.title() for part in parts[1:])
        return camel if language == "java" else "_".join(parts)

    fields = numbering._asdict() | {"row": row, "col": col, "loop": numbering.loops[language]}
    fields["test"] = named("starves", "a", row) if prunes else "attacked"
    if method == "fewest-first":
        fields["next"] = named("tightest", row) + "()"
    elif has_givens:
        fields["next"] = f"{named('next', 'empty', row)}({row})"
    if prunes:
        kind = "char" if col == "file" else "int"
        each = f"{kind} {col} :" if language == "java" else f"{col} in"
        fields["loop"] = f"{each} {named('free', 'squares')}({row})"
    if language == "pseudo":
        fields |= {part: words.say(phrase) for part, phrase in _phrases(prunes, skips).items()}
    fields |= _array_fields(words)
    templates = _WITH_ARRAYS if shows_arrays and not prunes else _TEMPLATES
    hidden = "" if skips and not prunes else "skip"
    return _filled(language, templates[language], fields, hidden)


def _local_listing(words: Words, language: str, method: str) -> Listing:
    template = LOCAL_TEMPLATES[method][language]
    phrases = [name for _, name, _, _ in Formatter().parse(template) if name]
    return _filled(language, template, {name: words.say(name) for name in phrases})


def _filled(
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
        u, d = FORMULAS[words.notation]
        diagonals = f"{u}, {d}"
    else:  # only Java lets a function share its name with an array
        u, d = (f"{name}({row}, {col})" for name in (UP, DOWN))
        diagonals = f"diagonals({row}, {col})"
    cells = {"straight": f"{COLS}[{col}]", "up": f"{UP}[u]", "down": f"{DOWN}[d]"}
    values = {"true": VALUES[True], "false": VALUES[False]}
    return cells | values | {"u": u, "d": d, "diagonals": diagonals}


def _phrases(prunes: bool, skips: bool) -> dict[str, str]:
    """The name of the phrase that fills each field of the pseudocode."""
    if prunes:
        return _PRUNING
    return _SKIPPING if skips else _PLAIN


_PLAIN = {"report": "code_report", "test": "code_test", "mark": "code_mark", "unmark": "code_clear"}
_SKIPPING = _PLAIN | {"skip": "code_skip", "test": "code_test_diagonals"}
_PRUNING = _PLAIN | {"test": "code_prune", "mark": "code_cross_out", "unmark": "code_restore"}
