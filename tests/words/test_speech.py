"""The text that a voice gets."""

import pytest

from queens_render.words.speech import spell_for_voice


@pytest.mark.parametrize(
    ("lang", "written", "said"),
    [
        ("en", "From d4 to Qh8.", "From d 4 to h 8."),
        ("en", "Try a1.", "Try eigh 1."),
        ("en", "Try (2, 3).", "Try row 2, column 3."),
        ("en", "It calls place(row + 1)", "It calls place of row plus 1"),
        ("en", "if col == n", "if column equals n"),
        ("en", "An 8×8 board has 4,426,165,368.", "An 8 by 8 board has 4426165368."),
        ("en", "Rows 1, 2 and 3.", "Rows 1, 2 and 3."),
        ("en", "Qa8 attacks b7.", "eigh 8 attacks b 7."),
        ("en", "Try l12 or (10,11).", "Try l 12 or row 10, column 11."),
        ("en", "An 8x8 board", "An 8 by 8 board"),
        ("en", "11 × 8 + 4 = 92", "11 times 8 plus 4 equals 92"),
        ("en", "while row != n", "while row is not n"),
        ("en", "if row <= n", "if row is at most n"),
        ("en", "if row >= n", "if row is at least n"),
        ("en", "if row < n", "if row is less than n"),
        ("en", "if row > n", "if row is more than n"),
        ("en", "Then col++", "Then column plus plus"),
        ("en", "Mark row - col", "Mark row minus column"),
        ("en", "Stop at n-1", "Stop at n minus 1"),
        ("en", "All 8! orders", "All 8 factorial orders"),
        ("en", "There are 92! Look.", "There are 92! Look."),
        ("en", "A well-known colour", "A well-known colour"),
        ("en", "Call `is_safe` on *queens[row]*", "Call is safe on queens of row"),
        ("cs", "Z d4 na h8", "Z d 4 na h 8"),
        ("cs", "Zkusíme (2, 3).", "Zkusíme řádek 2, sloupec 3."),
        ("cs", "11 × 8 + 4 = 92", "11 krát 8 plus 4 rovná se 92"),
        ("cs", "r == n - 1", "r rovná se n minus 1"),
        ("cs", "Backtracking couvá.", "bektreking couvá."),
        ("cs", "Pole a4 a 15\u00a0720 pokusů", "Pole á 4 a 15720 pokusů"),
        ("zh", "试试(2, 3)", "试试第2行第3列"),
        ("zh", "试试d4", "试试d 4"),
        ("zh", "11×8+4=92", "11乘8加4等于92"),
        ("zh", "行==n - 1", "行等于n减1"),
        ("en", "It takes O(n!) time.", "It takes big O of n factorial time."),
        ("en", "8!", "8 factorial"),
        ("en", "We test 8! = 40320 boards.", "We test 8 factorial equals 40320 boards."),
        ("en", "8!=40320, i!=j", "8 factorial equals 40320, i is not j"),
        ("en", "That is 64!, or (n-1)!.", "That is 64 factorial, or n minus 1 factorial."),
        ("en", "Look at row 3!", "Look at row 3!"),
        ("en", "Try d4!", "Try d 4!"),
        ("en", "Try (2, 3)!", "Try row 2, column 3!"),
        ("en", "We win!", "We win!"),
        ("en", "8^8 or n^n", "8 to the power of 8 or n to the power of n"),
        ("en", "n², n^3 and 2ⁿ⁻¹", "n squared, n cubed and 2 to the power of n minus 1"),
        ("en", "O(n²) or 2**20", "big O of n squared or 2 to the power of 20"),
        ("en", "row-col and row+col", "row minus column and row plus column"),
        ("en", "q[i] - q[j] == i-j", "q of i minus q of j equals i minus j"),
        ("en", "Say “8!” aloud", "Say “8 factorial” aloud"),
        ("en", "2n-1 and n−k", "2n minus 1 and n minus k"),
        ("en", "N-Queens, the a-file, an 8-row board", "N-Queens, the a-file, an 8-row board"),
        ("en", "Rows 1-8, files a-h, a1-h8", "Rows 1 to 8, files eigh to h, eigh 1 to h 8"),
        ("en", "8-1 = 7, not -7", "8 minus 1 equals 7, not minus 7"),
        ("en", "It fails - we go back.", "It fails, we go back."),
        ("en", "|r1-r2| ≠ 0", "the absolute value of r 1 minus r 2 is not 0"),
        ("en", "C(64, 8) ≈ 4.4×10⁹", "64 choose 8 is about 4.4 times 10 to the power of 9"),
        ("en", "n!/2, n*n, row/column", "n factorial over 2, n times n, row/column"),
        ("en", "n(n-1) and 8×7×6", "n times n minus 1 and 8 times 7 times 6"),
        ("en", r"An $n \times n$ board, i \neq j", "An n by n board, i is not j"),
        ("en", "1, 2, ..., n or 0 … n-1", "1, 2, and so on up to n or 0 to n minus 1"),
        ("en", "In 1848 players asked.", "In 18 48 players asked."),
        ("en", "Of those there are 1820.", "Of those there are 1820."),
        ("en", "Bezzel (1848), 1900, 1905, 2005", "Bezzel 18 48, 19 hundred, 19 oh 5, 2005"),
        ("en", "1,848 or 1848 boards in 1965 steps", "1848 or 1848 boards in 1965 steps"),
        ("en", "Wait... is that right?", "Wait, is that right?"),
        ("en", "Wait…is it? Well…", "Wait, is it? Well."),
        ("en", "C. F. Gauss, No. 14, DFS vs. BFS", "C F Gauss, number 14, DFS versus BFS"),
        ("en", "Gent et al. 2017, p. 12", "Gent and others 20 17, page 12"),
        ("en", "- Place a queen", "Place a queen"),
        ("cs", "O(n!) a 8!", "velké ó od n faktoriál a 8 faktoriál"),
        ("cs", "8^8, n^n, n², 2^64", "8 na osmou, n na entou, n na druhou, 2 na 64"),
        ("cs", "row-col <= n", "řádek minus sloupec je nejvýše n"),
        ("cs", "V roce 1848, roku 1905", "V roce 18 set 48, roku 19 set 5"),
        ("cs", "ve 3. řádku, do 2. sloupce", "ve třetím řádku, do druhého sloupce"),
        ("cs", "Vezmi 4. dámu a 1. řádek", "Vezmi čtvrtou dámu a první řádek"),
        ("cs", "Moment… je to tak?", "Moment, je to tak?"),
        ("zh", "需要O(n!)步", "需要大O n的阶乘 步"),
        ("zh", "共8!种，即8！种。", "共8的阶乘种, 即8的阶乘 种."),
        ("zh", "有8^8、n^n和n²种", "有8的8次方, n的n次方和n的平方种"),
        ("zh", "用row-col或行-列", "用行减列或行减列"),
        ("zh", "1848年有15,720次，2个", "一八四八年有15720次, 两个"),
        ("zh", "死路：不行；为什么？好！", "死路: 不行; 为什么? 好!"),
        ("zh", "等等……试试（2，3）。", "等等, 试试第2行第3列."),
        ("zh", "共92，100也行", "共92, 100也行"),
    ],
)
def test_squares_code_and_numbers_are_said_as_a_teacher_says_them(lang, written, said):
    assert spell_for_voice(written, lang, {}) == said
    for end in range(len(written)):  # any beginning of a sentence can be said too
        assert "\ue000" not in spell_for_voice(written[:end], lang, {"n": "en"})


@pytest.mark.parametrize(
    ("lang", "written", "table", "said"),
    [
        ("en", "Dijkstra's, Dijkstras", {"Dijkstra": "Dike-stra"}, "Dike-stra's, Dijkstras"),
        ("en", "O(n!) or n!", {"O(n!)": "a1 + col"}, "a1 + col or n factorial"),
        ("en", "row-col, n²", {"col": "call", "n": "en"}, "row minus call, en squared"),
        ("en", "Ada-Bo", {"Ada": "Bo", "Bo": r"\1"}, r"Bo-\1"),
        ("en", "Trie, trie, US, us", {"trie": "try", "US": "U S"}, "try, try, U S, us"),
        ("en", "von Neumann", {"von": "fon", "von Neumann": "fon Noyman"}, "fon Noyman"),
        ("en", "It is 12!", {"12!": "twelve!"}, "It is twelve!"),
        ("cs", "backtracking", {"backtracking": "couvání"}, "couvání"),
        ("zh", "用DFS重来", {"DFS": "深搜", "重来": "虫来"}, "用深搜虫来"),
    ],
)
def test_a_scripts_own_pronunciation_wins(lang, written, table, said):
    assert spell_for_voice(written, lang, table) == said


def test_a_language_without_rules_is_spoken_as_written_but_for_the_scripts_own_words():
    assert spell_for_voice("Ada: (2, 3) <= n!", "xx", {"Ada": "Ayda"}) == "Ayda: (2, 3) <= n!"
