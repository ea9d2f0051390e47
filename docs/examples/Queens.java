public class Queens {
    static int n;
    static boolean[] column, rising, falling;

    static void log(String event, int row, int col) {
        System.out.println("{\"event\": \"" + event + "\", \"row\": " + row + ", \"col\": " + col + "}");
    }

    static void place(int row) {
        if (row == n) { System.out.println("{\"event\": \"solution\"}"); return; }
        for (int col = 0; col < n; col++) {
            int up = row + col, down = row - col + n - 1;
            if (column[col] || rising[up] || falling[down]) { log("reject", row, col); continue; }
            column[col] = rising[up] = falling[down] = true;
            log("place", row, col);
            place(row + 1);
            column[col] = rising[up] = falling[down] = false;
            log("lift", row, col);
        }
    }

    public static void main(String[] args) {
        n = Integer.parseInt(args[0]);
        column = new boolean[n]; rising = new boolean[2 * n]; falling = new boolean[2 * n];
        System.out.println("{\"format\": \"queens-trace\", \"version\": 1, \"n\": " + n + ", \"method\": \"backtracking\"}");
        place(0);
    }
}
