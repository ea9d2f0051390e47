"""Simplified Chinese (model-written)."""

THOUSANDS = ","


def plural_form(count: int) -> int:
    return 0


COUNTED = {
    "queens": ("{}个皇后",),
    "more_queens": ("{}个皇后",),
    "attempts": ("{}次尝试",),
    "solutions": ("{}种解决方案",),
    "unique": ("{}种独立解",),
}

PHRASES = {
    "rank": "第{label}行",
    "row": "第{label}行",
    # Captions
    "opening": "放置{queens}，使它们互不攻击",
    "place": "{square} 安全：放置皇后",
    "attacked_column": "{square} 受到同一列上 {attacker} 的攻击",
    "attacked_row": "{square} 受到同一行上 {attacker} 的攻击",
    "attacked_diagonal": "{square} 受到同一对角线上 {attacker} 的攻击",
    "rejected": "排除 {square}",
    "lift_exhausted": "{row}已无位置可试：撤回 {square}",
    "lift_solved": "撤回 {square}，继续寻找其他解",
    "lift": "撤回 {square}",
    "solution": "第{number}种解决方案",
    "solution_at": "第{number}种解决方案：{squares}",
    "close": "搜索完成：{attempts}，共{solutions}",
    "close_unsolved": "搜索完成：无解",
    "fast": "快进",
    "opening_given": "再放置{queens}，使它们互不攻击",
    "pruned": "{square} 会使{row}没有可用位置",
    "close_incompletable": "搜索完成：给定的皇后无法补全为解",
    # Labels
    "attempts": "尝试",
    "backtracks": "回溯",
    "solutions": "解决方案",
    "step": "第{number}步",
    "skipped": "已跳过列冲突",
    "matrix_heading": "第{number}种解决方案",
    "tree": "搜索树",
    "placed": "已放置",
    "column": "列",
    "diagonal": "对角线",
    # Subtitles, chapters, sheets and the chart
    "skip_to": "继续至第{attempt}次尝试（{solutions}）",
    "fast_to": "快进至第{attempt}次尝试（{solutions}）",
    "search": "搜索",
    "solution_range": "第{first}–{last}种解决方案",
    "board_given": "{board}，给定 {squares}",
    "stands_for": "代表{solutions}",
    "chart_attempts": "{method}：尝试",
    "chart_placements": "{method}：放置",
    "chart_title": "回溯法为何更快（{board}）",
    "chart_work": "工作量（对数刻度）",
    "chart_depths": "{method}：各深度的放置次数",
    "chart_boards": "每行一个皇后的棋盘 ({formula})",
    "chart_permutations": "全排列 ({formula})",
    "chart_skipping": "跳过列冲突后",
    "backtracking": "回溯法",
    "forward-checking": "前向检查",
    "fewest-first": "最少候选优先",
    "this_trace": "本次记录",
    # Pseudocode
    "code": "代码",
    "code_report": "输出解; return",
    "code_full": "所有行已放满",
    "code_next_row": "第一个空行",
    "code_fewest_row": "可用位置最少的行",
    "code_free": "该行的可用位置",
    "code_prune": "if 会使某行没有可用位置: continue",
    "code_cross_out": "放置皇后; 划去被攻击的位置",
    "code_restore": "撤回皇后; 恢复这些位置",
    "code_skip": "if 该列已被占用: 跳过",
    "code_test": "if 该列或对角线已被占用: continue",
    "code_test_diagonals": "if 对角线已被占用: continue",
    "code_mark": "放置皇后; 标记列和对角线",
    "code_clear": "撤回皇后; 清除标记",
}
