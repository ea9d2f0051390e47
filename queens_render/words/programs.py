"""The whole program around a listing of backtracking, which a student can copy and run."""

from textwrap import indent

from queens_render.puzzle.board import FILES, Axis, Line
from queens_render.words import Words

# A line that begins with a condition, such as "chess?", is there only if that holds.
_PROGRAMS = {
    "python": """
        n = {n}
chess?  files = "{files}"
        solutions = 0
plain?  queens = dict()
arrays? cols = dict.fromkeys({columns}, False)
arrays? up = [False] * (2 * n + 1)
arrays? down = [False] * (2 * n + 1)

plain?  def attacked({row}, {col}):
plain?    return any(
plain?      c == {col} or abs(r - {row}) == abs({across})
plain?      for r, c in queens.items()
plain?    )
plain?
plain?  def mark({row}, {col}, is_placed):
plain?    if is_placed: queens[{row}] = {col}
plain?    else: del queens[{row}]
plain?
lookup? def diagonals(rank, file):
lookup?   col = files.index(file)
lookup?   return col - rank + n, col + rank
lookup?
        def report():
          global solutions
          solutions += 1
plain?    print(*queens.values())

        {listing}

        place({first})
        print(solutions)
""",
    "java": """
        public class Queens {{
          int n = {n};
chess?    char[] files = "{files}".toCharArray();
          int solutions = 0;
plain?    java.util.Map<Integer, {boxed}> queens = new java.util.LinkedHashMap<>();
arrays?   boolean[] cols = new boolean[{cells}];
arrays?   boolean[] up = new boolean[2 * n + 1];
arrays?   boolean[] down = new boolean[2 * n + 1];

plain?    boolean attacked(int {row}, {kind} {col}) {{
plain?      for (int r : queens.keySet()) {{
plain?        int across = Math.abs(queens.get(r) - {col});
plain?        if (across == 0 || across == Math.abs(r - {row})) return true;
plain?      }}
plain?      return false;
plain?    }}
plain?
plain?    void mark(int {row}, {kind} {col}, boolean isPlaced) {{
plain?      if (isPlaced) queens.put({row}, {col});
plain?      else queens.remove({row});
plain?    }}
plain?
lookup?   int up(int rank, char file) {{ return file - 'a' - rank + n; }}
lookup?   int down(int rank, char file) {{ return file - 'a' + rank; }}
lookup?
          void report() {{
            solutions++;
plain?      System.out.println(queens.values());
          }}

        {listing}

          public static void main(String[] args) {{
            Queens search = new Queens();
            search.place({first});
            System.out.println(search.solutions);
          }}
        }}
""",
}
_CONDITION = 8  # the width of that column


def whole_program(shown: str, words: Words, language: str, has_arrays: bool) -> str:
    """The program around our listing of plain backtracking, or "" if we have none for it."""
    if language not in _PROGRAMS or words.axis is Axis.COLUMN:  # its helpers are written for rows
        return ""
    is_chess = words.notation == "chess"
    holds = {
        "": True,
        "chess?": is_chess,
        "plain?": not has_arrays,
        "arrays?": has_arrays,
        "lookup?": has_arrays and is_chess,
    }
    lines = _PROGRAMS[language].strip("\n").split("\n")
    kept = (line[_CONDITION:] for line in lines if holds[line[:_CONDITION].strip()])
    row, col = words.variables
    return "\n".join(kept).format(
        listing=indent(shown, "  " if language == "java" else ""),
        n=words.n,
        row=row,
        col=col,
        first=words.label(Line(0)),
        files="".join(FILES[: words.n]),
        columns="files" if is_chess else "range(n + 1)",
        across="ord(c) - ord(file)" if is_chess else "c - col",
        cells="'a' + n" if is_chess else "n + 1",
        kind="char" if is_chess else "int",
        boxed="Character" if is_chess else "Integer",
    )
