"""Lanes are named readably, and differently."""

from pathlib import Path

import pytest

import queens_render as qr
from queens_render.scenes.race.lanes import file_labels, named

LONG = "homework3_submission_by_student_number_"


@pytest.mark.parametrize(
    ("files", "labels"),
    [
        ("ada.jsonl bob.JSONL.gz -", ["ada", "bob", ""]),
        (f"{LONG}20261234.jsonl {LONG}20265678.jsonl", ["…20261234", "…20265678"]),
        (f"{LONG}20261234", ["homework3_su…20261234"]),
        (f"{LONG}1234 {LONG}5678 ada", ["homework3_…1234", "homework3_…5678", "ada"]),
        (f"{LONG}ada_king_final {LONG}alan_turing_final", ["…ada_king…", "…alan_turing…"]),
        (f"ada_{LONG}1 bob_{LONG}1", ["ada…", "bob…"]),
        (f"{LONG}final {LONG}final_v2", ["…final", "…final_v2"]),
        (f"{'x' * 50}1 {'x' * 50}2", ["…xxxx1", "…xxxx2"]),
        (
            "第三次作业八皇后问题提交_学生_张三 第三次作业八皇后问题提交_学生_李四",
            ["…张三", "…李四"],
        ),
        ("hw/ada/trace.jsonl hw/bob/trace.jsonl", ["ada/trace", "bob/trace"]),
        ("ada.jsonl ada.jsonl.gz", ["ada (1)", "ada (2)"]),
    ],
)
def test_labels_keep_what_differs(files, labels):
    assert file_labels(list(map(Path, files.split()))) == labels


def test_long_names_from_python_are_cut_too():
    entrants = named({f"{LONG}1234": qr.search(4), f"{LONG}5678": qr.search(4)})
    assert [name for name, _ in entrants] == ["…1234", "…5678"]


def test_captions_use_the_labels(cli):
    cli(f"trace {LONG}20261234.jsonl -n 4")
    cli(f"trace {LONG}20265678.jsonl -n 4 --method fewest-first")
    cli(f"race a.srt --methods none --trace {LONG}20261234.jsonl --trace {LONG}20265678.jsonl")
    assert "…20265678: done" in Path("a.srt").read_text("utf-8")
