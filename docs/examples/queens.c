#include <stdio.h>
#include <stdlib.h>

static int n, column[26], rising[52], falling[52];

static void event(const char *name, int row, int col) {
    printf("{\"event\": \"%s\", \"row\": %d, \"col\": %d}\n", name, row, col);
}

static void place(int row) {
    if (row == n) { puts("{\"event\": \"solution\"}"); return; }
    for (int col = 0; col < n; col++) {
        int up = row + col, down = row - col + n - 1;
        if (column[col] || rising[up] || falling[down]) { event("reject", row, col); continue; }
        column[col] = rising[up] = falling[down] = 1;
        event("place", row, col);
        place(row + 1);
        column[col] = rising[up] = falling[down] = 0;
        event("lift", row, col);
    }
}

int main(int argc, char **argv) {
    n = argc > 1 ? atoi(argv[1]) : 8;
    if (n < 1 || n > 26) return 1;
    printf("{\"format\": \"queens-trace\", \"version\": 1, \"n\": %d, \"method\": \"backtracking\"}\n", n);
    place(0);
}
