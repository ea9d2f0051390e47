"""The helpers that a listing calls, in Python and in Java. They share no code with the package."""

from functools import partial

from queens_render.words import Words
from queens_render.words.listings import Program, listing
from tests import oracle
from tests.words import local_harness


class Helpers:
    """A board in one notation, which logs moves as (kind, row, col) from zero."""

    def __init__(self, n, notation, given):
        self.n, self.queens, self.log = n, list(given), []
        origin, is_chess = int(notation == "one"), notation == "chess"
        self.rows = [n - row if is_chess else row + origin for row in range(n + 1)]
        self.files = [chr(97 + col) if is_chess else col + origin for col in range(n)]

    def square(self, row, col):
        return self.rows.index(row), self.files.index(col)

    def open_rows(self):
        return sorted(set(range(self.n)) - {row for row, _ in self.queens})

    def note(self, kind, square=(None, None)):
        self.log.append((kind, *square))
        return True

    def report(self):
        self.note("solution")

    def mark(self, row, col, is_on):
        (self.queens.append if is_on else self.queens.remove)(self.square(row, col))
        self.note("place" if is_on else "lift", self.square(row, col))

    def taken(self, col):
        return any(self.files[taken] == col for _, taken in self.queens)

    def attacked(self, row, col):
        square = self.square(row, col)
        return any(oracle.attacks(square, q) for q in self.queens) and self.note("reject", square)

    def free_squares(self, row):
        free = oracle.free_squares(self.n, self.rows.index(row), self.queens)
        return [self.files[col] for _, col in free]

    def starves_a_row(self, row, col):
        square = self.square(row, col)
        others = set(self.open_rows()) - {square[0]}
        lives = all(oracle.free_squares(self.n, r, [*self.queens, square]) for r in others)
        return not lives and self.note("reject", square)

    def consistent_squares(self, row):
        left = oracle.arc_consistent(self.n, self.queens)[self.rows.index(row)]
        return [self.files[col] for _, col in left]

    def ac3_fails(self, row, col):
        square = self.square(row, col)
        lives = all(oracle.arc_consistent(self.n, [*self.queens, square]).values())
        return not lives and self.note("reject", square)

    def least_constraining(self, row):
        def room(col):
            return oracle.room_left(self.n, [*self.queens, self.square(row, col)])

        return sorted(self.free_squares(row), key=room, reverse=True)

    def empty_row(self):
        return self.rows[min(self.open_rows(), default=self.n)]

    def tightest_row(self):
        rows = [self.rows[row] for row in self.open_rows()]
        return min(rows, key=lambda row: len(self.free_squares(row)), default=self.rows[-1])

    def next_empty_row(self, row):
        below = [other for other in self.open_rows() if other > self.rows.index(row)]
        return self.rows[min(below, default=self.n)]

    starves_a_rank, next_empty_rank, tightest_rank = starves_a_row, next_empty_row, tightest_row

    def diagonals(self, row, col):
        if isinstance(col, str):
            row, col = self.square(row, col)
        return row + col, row - col + self.n - (self.files[0] != 1)

    def arrays(self):
        """Only the cells that exist, so that a wrong index is an error."""
        cols, up, down = {}, {}, {}
        squares = [(row, col) for row in range(self.n) for col in range(self.n)]
        for row, col in squares + self.queens:
            u, d = self.diagonals(self.rows[row], self.files[col])
            cols[self.files[col]] = up[u] = down[d] = (row, col) in self.queens
        return {"cols": cols, "up": up, "down": down}

    def watched(self, place, cols, row):
        """The arrays form calls no helper, so its moves are read off cols around each call."""
        caller = self.empty_row()
        new = [col for col in self.files if cols[col] and not self.taken(col)]
        for col in new:
            self.mark(caller, col, True)
        place(row)
        for col in new:
            self.mark(caller, col, False)

    def run(self, lines, method):
        names = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        names |= self.arrays()
        exec(compile("\n".join(lines), "listing", "exec"), names)
        if "cols[" in "".join(lines):
            names["place"] = partial(self.watched, names["place"], names["cols"])
        names["place"](self.tightest_row() if method == "fewest-first" else self.empty_row())
        return self.log


JAVA = """
import java.util.*;

abstract class Board {
  int n, top, down1, left;
  int[] at;
  char[] files;
  boolean[] cols = new boolean[128], up = new boolean[64], down = new boolean[64];

  abstract void place(int row);

  void run(int n, String notation, boolean tightest, int... given) {
    this.n = n;
    boolean chess = notation.equals("chess");
    top = chess ? n : notation.equals("one") ? 1 : 0;
    down1 = chess ? -1 : 1;
    left = chess ? 'a' : top;
    files = "abcdefgh".substring(0, n).toCharArray();
    at = new int[n];
    Arrays.fill(at, -1);
    for (int i = 0; i < given.length; i += 2) {
      int r = given[i], c = given[i + 1];
      at[r] = c;
      cols[c + left] = true;
      up[r + c + (chess ? 0 : 2 * top)] = down[r - c + n - (top == 1 && !chess ? 0 : 1)] = true;
    }
    place(tightest ? tightestRow() : emptyRow());
    System.out.println();
  }

  int r(int row) { return (row - top) * down1; }
  int up(int rank, char file) { return r(rank) + file - left; }
  int down(int rank, char file) { return r(rank) - (file - left) + n - 1; }
  boolean log(String kind, int r, int c) {
    System.out.print(kind + " " + r + " " + c + ";");
    return true;
  }
  void report() { System.out.print("solution None None;"); }
  void mark(int row, int col, boolean on) {
    at[r(row)] = on ? col - left : -1;
    log(on ? "place" : "lift", r(row), col - left);
  }
  boolean hit(int r, int c) {
    for (int q = 0; q < n; q++)
      if (at[q] >= 0 && (at[q] == c || Math.abs(q - r) == Math.abs(at[q] - c))) return true;
    return false;
  }
  boolean taken(int col) { return Arrays.stream(at).anyMatch(c -> c == col - left); }
  boolean attacked(int row, int col) {
    return hit(r(row), col - left) && log("reject", r(row), col - left);
  }
  char[] freeSquares(int row) {
    StringBuilder free = new StringBuilder();
    for (int c = 0; c < n; c++) if (!hit(r(row), c)) free.append((char) (c + left));
    return free.toString().toCharArray();
  }
  boolean starvesARow(int row, int col) {
    at[r(row)] = col - left;
    boolean starves = emptyRow() != top + n * down1 && freeSquares(tightestRow()).length == 0;
    at[r(row)] = -1;
    return starves && log("reject", r(row), col - left);
  }
  /** The columns left in each empty row, after AC-3 if asked. */
  Map<Integer, List<Integer>> domains(boolean ac3) {
    Map<Integer, List<Integer>> all = new TreeMap<>();
    for (int r = 0; r < n; r++) if (at[r] < 0) {
      all.put(r, new ArrayList<>());
      for (int c = 0; c < n; c++) if (!hit(r, c)) all.get(r).add(c);
    }
    boolean changed = ac3 && all.size() < n;
    while (changed && !all.containsValue(List.of())) {
      changed = false;
      for (int a : all.keySet()) for (int b : all.keySet()) if (a != b)
        changed |= all.get(a).removeIf(c -> all.get(b).stream().allMatch(
            d -> c - d == 0 || Math.abs(c - d) == Math.abs(a - b)));
    }
    return all;
  }
  Collection<List<Integer>> domainsWith(int row, int col, boolean ac3) {
    at[r(row)] = col - left;
    Collection<List<Integer>> all = domains(ac3).values();
    at[r(row)] = -1;
    return all;
  }
  char[] named(List<Integer> columns) {
    StringBuilder names = new StringBuilder();
    for (int c : columns) names.append((char) (c + left));
    return names.toString().toCharArray();
  }
  char[] consistentSquares(int row) { return named(domains(true).get(r(row))); }
  boolean ac3Fails(int row, int col) {
    return domainsWith(row, col, true).contains(List.of()) && log("reject", r(row), col - left);
  }
  char[] leastConstraining(int row) {
    List<Integer> free = domains(false).get(r(row));
    free.sort(Comparator.comparingInt(
        c -> -domainsWith(row, c + left, false).stream().mapToInt(List::size).sum()));
    return named(free);
  }
  int emptyRow() { return nextEmptyRow(top - down1); }
  int nextEmptyRow(int row) {
    int r = r(row) + 1;
    while (r < n && at[r] >= 0) r++;
    return top + r * down1;
  }
  int tightestRow() {
    int best = emptyRow();
    for (int row = best; r(row) < n; row += down1)
      if (at[r(row)] < 0 && freeSquares(row).length < freeSquares(best).length) best = row;
    return best;
  }
  boolean starvesARank(int rank, char file) { return starvesARow(rank, file); }
  int nextEmptyRank(int rank) { return nextEmptyRow(rank); }
  int tightestRank() { return tightestRow(); }

  /** The arrays form calls no helper, so its moves are read off cols[] around each call. */
  void watched(Runnable call) {
    int col = left, caller = emptyRow();
    while (col < left + n && (!cols[col] || taken(col))) col++;
    if (col < left + n) mark(caller, col, true);
    call.run();
    if (col < left + n) mark(caller, col, false);
  }
}
"""
_WATCHED = "{ void place(int row) { watched(() -> super.place(row)); } }"


def java_program(runs, local_calls):
    """Prints a line of moves for each (listing, n, notation, method, given), then local runs."""
    classes, calls = {}, []
    for text, n, notation, method, given in runs:
        name = classes.setdefault(text, f"Listing{len(classes)}")
        board = f"new {name}() {_WATCHED if 'cols[' in text else ''}"
        numbers = "".join(f", {row}, {col}" for row, col in given)
        is_tightest = str(method == "fewest-first").lower()
        calls.append(f'{board}.run({n}, "{notation}", {is_tightest}{numbers});')
    listings = "\n".join(f"class {name} extends Board {{\n{t}\n}}" for t, name in classes.items())
    main = "public static void main(String[] args) {\n" + "\n".join(calls + local_calls) + "\n}"
    return f"{JAVA}{local_harness.JAVA}{listings}\nclass Main {{ {main} }}"


def lines_of(language, n, given, method, notation, skips=False, arrays=False):
    program = Program(language, method, bool(given), skips, arrays)
    return [text for _, text in listing(Words(n, "en", notation), program).lines]
