"""The helpers that a local search's listing calls. They share no code with the package.

Both languages draw the seed's random numbers, so a true listing makes our very boards.
"""

from itertools import combinations, product
from random import Random

from tests import oracle


class LocalHelpers:
    """It is its own board, and logs each state of it."""

    def __init__(self, n, seed, sideways=0, restarts=0, max_steps=0):
        self.n, self.random, self.log = n, Random(seed).random, []
        self.sideways, self.restarts, self.steps = sideways, restarts, max_steps
        self.cols, self.level = [-1] * n, 0

    def pick(self, items):
        return items[int(self.random() * len(items))]

    def clashes(self, move=None):
        queens = dict([*enumerate(self.cols), *filter(None, [move])]).items()
        return [pair for pair in combinations(queens, 2) if oracle.attacks(*pair)]

    def least(self, squares):
        fewest = min(len(self.clashes(square)) for square in squares)
        return self.pick([square for square in squares if len(self.clashes(square)) == fewest])

    def new_board(self):
        old = self.cols
        while sum(a != b for a, b in zip(old, self.cols, strict=True)) < min(2, self.n):
            self.cols = [self.pick(range(self.n)) for _ in old]
        self.level = 0
        self.log.append(tuple(self.cols))
        return self

    first_board = new_board

    def pairs(self, board):
        return len(board.clashes())

    def best_move(self, board):
        """All the moves. The tie between the best is broken only if one is made."""
        return [s for s in product(range(self.n), repeat=2) if board.cols[s[0]] != s[1]]

    def gain(self, moves):
        return self.pairs(self) - min(len(self.clashes(move)) for move in moves)

    def is_better(self, moves):
        return self.gain(moves) > 0

    def may_sidestep(self, moves):
        return self.gain(moves) == 0 and self.level < self.sideways

    def may_restart(self):
        self.restarts -= 1
        return self.restarts >= 0

    def make(self, moves):
        self.level = 0 if self.is_better(moves) else self.level + 1
        square = self.least(moves)
        self.move(square[0], square)

    def out_of_steps(self):
        return len(self.log) > self.steps

    def random_attacked_queen(self, board):
        return self.pick(sorted({row for pair in board.clashes() for row, _ in pair}))

    def least_attacked_in_row(self, row):
        return self.least([(row, col) for col in range(self.n)])

    def move(self, row, square):
        self.cols[row] = square[1]
        self.log.append(tuple(self.cols))

    def run(self, lines, method):
        """The boards that a listing makes, and whether it returns one."""
        names = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        exec(compile("\n".join(lines), "listing", "exec"), names)
        return self.log, names[method.replace("-", "_")]() is self


JAVA = """
abstract class Local {
  int n, sideways, restarts, steps, level, drawn;
  int[] at;
  double[] random;

  class Queen { int row; }
  class Square { int col; }
  class Move { int pairs = 999; List<Integer> squares = new ArrayList<>(); }
  class Board {
    void make(Move move) {
      level = isBetter(move) ? 0 : level + 1;
      int square = pick(move.squares);
      at[square / n] = square % n;
      log();
    }
    void move(Queen queen, Square to) { at[queen.row] = to.col; log(); }
  }

  Local with(int n, int sideways, int restarts, int steps, double... random) {
    this.n = n; this.sideways = sideways; this.restarts = restarts; this.steps = steps;
    this.random = random;
    at = new int[n];
    Arrays.fill(at, -1);
    return this;
  }
  abstract Board solve();
  void run() { System.out.println(solve() != null ? "True" : "False"); }
  void log() { System.out.print(Arrays.toString(at)); }
  int pick(List<Integer> items) { return items.get((int) (random[drawn++] * items.size())); }
  int hits(int r, int c) {
    int count = 0;
    for (int q = 0; q < n; q++)
      if (q != r && (at[q] == c || Math.abs(q - r) == Math.abs(at[q] - c))) count++;
    return count;
  }
  int pairs(Board b) {
    int twice = 0;
    for (int r = 0; r < n; r++) twice += hits(r, at[r]);
    return twice / 2;
  }
  Board firstBoard() { return newBoard(); }
  Board newBoard() {
    int[] old = at.clone();
    for (int changed = 0; changed < Math.min(2, n); ) {
      changed = 0;
      for (int r = 0; r < n; r++) if ((at[r] = (int) (random[drawn++] * n)) != old[r]) changed++;
    }
    level = 0;
    log();
    return new Board();
  }
  void weigh(Move best, int r, int c) {
    int pairs = pairs(null) - hits(r, at[r]) + hits(r, c);
    if (pairs < best.pairs) { best.pairs = pairs; best.squares.clear(); }
    if (pairs == best.pairs) best.squares.add(r * n + c);
  }
  Move bestMove(Board b) {
    Move best = new Move();
    for (int s = 0; s < n * n; s++) if (at[s / n] != s % n) weigh(best, s / n, s % n);
    return best;
  }
  boolean isBetter(Move move) { return move.pairs < pairs(null); }
  boolean maySidestep(Move move) { return move.pairs == pairs(null) && level < sideways; }
  boolean mayRestart() { return restarts-- > 0; }
  boolean outOfSteps() { return steps-- == 0; }
  Queen randomAttackedQueen(Board b) {
    List<Integer> rows = new ArrayList<>();
    for (int r = 0; r < n; r++) if (hits(r, at[r]) > 0) rows.add(r);
    return new Queen() {{ row = pick(rows); }};
  }
  Square leastAttackedInRow(Queen queen) {
    Move best = new Move();
    for (int c = 0; c < n; c++) weigh(best, queen.row, c);
    return new Square() {{ col = pick(best.squares) % n; }};
  }
}
"""
_FUNCTIONS = {"hill-climbing": "hillClimbing", "min-conflicts": "minConflicts"}


def local_java_call(text, method, n, seed, sideways=0, restarts=0, max_steps=0):
    """A statement that prints a listing's boards on a line, and whether it returns one."""
    random = Random(seed).random
    numbers = [n, sideways, restarts, max_steps, *(random() for _ in range(50))]
    solve = f"Board solve() {{ return {_FUNCTIONS[method]}(); }}"
    return f"new Local() {{\n{text}\n{solve} }}.with({str(numbers)[1:-1]}).run();"
