"""Marking a class: folders, zips, students' names, the report and the pictures."""

import csv
import json
import os
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import load_theme
from tests.decoding import BoardReader, pixels_of

FOUR = "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
WRONG = FOUR + "[0, 0, 3, 1]\n"
MISSED = "[1, 3, 0, 2]\n"
CODE = "def solve(n):  # such as [1, 3, 0, 2] and [2, 0, 3, 1]\n    pass\n"


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def marks(*files, keys=("student", "passed"), **options):
    return [tuple(row[key] for key in keys) for row in qr.mark(*files, n=4, **options)]


def test_a_class_with_files_that_cannot_be_marked(cli, monkeypatch):
    monkeypatch.setattr("queens_render.grading.verdicts.MAX_BYTES", 1_000)
    files = {
        "=cmd.txt": (FOUR, True, "all there are"),
        "binary": (b"data" + bytes(range(256)), None, "binary"),
        "count": ("2\n", None, "a count"),
        "empty": (" \n", None, "empty"),
        "large": (FOUR * 99, None, "too large"),
        "missed": (MISSED, False, "misses 1"),
        "prose": ("Segmentation fault", None, "Segmentation fault"),
        "wrong": (WRONG, False, "a column"),
    }
    write({name: data for name, (data, _, _) in files.items()})
    for _ in range(2):  # the report and the pictures are not marked in their turn
        result = cli("mark . -n 4 --format json --report m.csv --pictures p")
    rows = json.loads(result.stdout)
    assert [row["file"] for row in rows] == list(files)
    for (_, passed, words), row in zip(files.values(), rows, strict=True):
        assert row["passed"] is passed
        assert words in row["note"]
    assert "1 yes, 2 no, 5 check" in result.stderr
    assert cli("mark . -n 4").stdout.endswith("\n1 yes, 2 no, 5 check\n")
    with Path("m.csv").open(encoding="utf-8-sig") as report:
        first, second, *_ = csv.DictReader(report)
    assert list(first.values())[:-1] == ["'=cmd", "", "'=cmd.txt", "2", "2", "0", "0", "0", "yes"]
    assert second["passed"] == "check"


@pytest.mark.parametrize(
    ("name", "student", "id"),
    [
        ("Ada King_31_assignsubmission_file/out.txt", "Ada King", "31"),
        ("Ada King_31_assignsubmission_file_/hw/out_1_2_a.txt", "Ada King", "31"),
        ("Žofie Malá_7_assignsubmission_file_out.txt", "Žofie Malá", "7"),
        ("Default group_assignsubmission_file/out.txt", "Default group", None),
        ("kingada_31_9052_out_8_1_a.txt", "kingada", "31"),
        ("kingada_LATE_31_9052_out.txt", "kingada", "31"),
        ("LATE_anon_x7Yz2_9052_out.txt", "anon", "x7Yz2"),
        ("ada/week 1/out.txt", "ada", None),
        ("ada.king_8.txt", "ada.king_8", None),
    ],
)
def test_a_student_is_named_alike_in_a_zip_and_in_a_folder(name, student, id):
    write({"class.zip": zipped({name: FOUR}), f"class/{name}": FOUR})
    for place in ("class.zip", "class"):
        assert marks(place, keys=("student", "id", "passed")) == [(student, id, True)]


@pytest.mark.parametrize("place", ["class", "class.zip", "wrapped.zip", "class/*"])
def test_every_student_has_one_row(place):
    files = {
        "ada/out.txt": FOUR,
        "ada/queens.py": CODE,
        "ada/README.txt": "Run it.",
        "ada/a.out": b"\x7fELF\0\0",
        "bob/Queens.java": CODE,
        "bob/report.pdf": "%PDF",
        "cy.py": CODE,
        "dee.py": CODE,
        "dee.txt": WRONG,
        "eve/.DS_Store": "",
        "fay.zip": zipped({"hw/out.txt": FOUR, "hw/q.c": CODE, "__MACOSX/hw/._out.txt": ""}),
        "gus.zip": zipped({}),
    }
    write({f"class/{name}": data for name, data in files.items()})
    Path("class/hal").mkdir()
    files["hal/"] = ""
    wrapped = {f"class/{name}": data for name, data in files.items()}
    write({"class.zip": zipped(files), "wrapped.zip": zipped(wrapped)})
    students = ["ada", "bob", "cy", "dee", "eve", "fay", "gus", "hal"]
    verdicts = [True, None, None, False, None, True, None, None]
    assert marks(place) == list(zip(students, verdicts, strict=True))


def test_a_student_s_own_zip_keeps_the_platform_s_name():
    write({"c/ada_1_5_hw.zip": zipped({"a": FOUR, "b": FOUR}), "c/bob_2_text.html": FOUR})
    for place in ("c", "c/*"):
        assert marks(place, keys=("id", "passed")) == [("1", True), ("1", True), ("2", None)]


def test_wildcards_and_several_classes():
    write({"a/ada/out.txt": FOUR, "a/bob/out.txt": WRONG})
    write({"b/[c].txt": FOUR, "b/dee.txt": FOUR, "b/eve.py": CODE})
    assert marks("a/*/out.txt") == [("ada", True), ("bob", False)]
    assert marks("b/[c]*.txt") == [("[c]", True)]
    assert [student for student, _ in marks("a", "b")] == ["ada", "bob", "[c]", "dee", "eve"]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_folder_is_not_followed():
    write({"class/ada.txt": FOUR})
    Path("class/bob").symlink_to(Path.cwd())
    Path("class/cy.txt").symlink_to("nowhere")
    assert marks("class") == [("ada", True), ("bob", None), ("cy", None)]


def test_a_bad_member_costs_only_its_own_row(monkeypatch):
    for name, most in (("MAX_BYTES", 5_000), ("MAX_FILES", 30), ("MAX_UNPACKED", 20_000)):
        monkeypatch.setattr(f"queens_render.grading.submissions.{name}", most)
    locked = bytearray(zipped({"out.txt": FOUR}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    stored = zipped({"out.txt": FOUR}, zipfile.ZIP_STORED)
    files = {
        "1.zip": (bytes(locked), "password"),
        "2.zip": (stored.replace(b"[1, 3", b"[1, 4"), "damaged"),
        "3.zip": (stored[:40], "damaged"),
        "4.zip": (zipped({"a.zip": zipped({"b.zip": stored})}), "3 deep"),
        "5.zip": (zipped(dict.fromkeys(map(str, range(30)), "")), "30 files"),
        "6.zip": (zipped(dict.fromkeys("abcde", " " * 4_000)), "unpacked"),
        "7.zip": (zipped({"out.txt": FOUR}, zipfile.ZIP_BZIP2), "unusual"),
        "8.txt": (" " * 6_000, "too large"),
        "9.txt": (FOUR, "all there are"),
    }
    write({"class.zip": zipped({name: data for name, (data, _) in files.items()})})
    rows = qr.mark("class.zip", n=4)
    assert [row["passed"] for row in rows] == [None] * 8 + [True]
    for (_, words), row in zip(files.values(), rows, strict=True):
        assert words in row["note"]


def test_odd_names_in_a_zip_stay_inside_the_pictures_folder():
    data = zipped({"AAa.txt": FOUR, "Bb.txt": FOUR, "cy\\out.txt": FOUR, "//../d\n.txt": WRONG})
    write({"class.zip": data.replace(b"AAa", "ža".encode()).replace(b"Bb.", b"\x82b.")})
    assert sorted(marks("class.zip", pictures="p")) == [
        ("cy", True),
        ("d?", False),
        ("éb", True),
        ("ža", True),
    ]
    assert sorted(map(Path.as_posix, Path().rglob("*"))) == ["class.zip", "p", "p/d_.txt.png"]


def test_traces_in_a_zip_and_notes_without_our_folders():
    qr.search(4).save("t.jsonl.gz")
    trace = Path("t.jsonl.gz").read_bytes()
    crash = "Error: /home/staff/q.py\tor\t C:\\Users\\staff\\q.py"
    files = {"ada.jsonl.gz": trace, "bob.jsonl.gz": trace[:60], "cy.txt": crash}
    write({"class.zip": zipped(files)} | {f"class/{name}": data for name, data in files.items()})
    for place in ("class", "class.zip"):
        assert marks(place) == [("ada", True), ("bob", None), ("cy", None)]
        notes = " ".join(row["note"] for row in qr.mark(Path(place).absolute(), n=4))
        assert r"Error: q.py\tor\t q.py" in notes
        assert "staff" not in notes
        assert Path.cwd().name not in notes


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        ("s.txt", {}, "which board"),
        ("s.txt", {"n": 20}, "too long"),
        ("s.txt", {"n": 4, "queens": 6}, "the same option"),
        ("s.txt", {"n": 4, "report": "s.txt"}, "End it in .csv"),
        (".", {"n": 4, "pictures": "."}, "elsewhere"),
        ("*.out", {"n": 4}, r"no \*\.out"),
        ("empty", {"n": 4}, "no file to mark"),
    ],
)
def test_refusals(file, options, cause):
    write({"s.txt": FOUR, "empty/.hidden": ""})
    with pytest.raises(qr.QueensError, match=cause):
        qr.mark(file, **options)


@pytest.mark.parametrize(
    ("text", "squares", "title"),
    [
        (MISSED, [(0, 2), (1, 0), (2, 3), (3, 1)], "missed"),
        (".Q..\n...Q\nQ...\n..Q.\n\n.Q..\n...Q\n....\n....\n", [(0, 1), (1, 3)], "line 6"),
        (FOUR + "[1, 3, 0, 4]\n", [(0, 1), (1, 3), (2, 0)], "line 3"),
    ],
)
def test_a_fault_without_an_attack_does_not_look_right(text, squares, title):
    write({"s": text})
    qr.mark("s", n=4, pictures="p")
    pixels = pixels_of("p/s.png")
    assert sorted(BoardReader(pixels, 4).queens(pixels)) == squares
    theme = load_theme("light")
    colours = (theme.rejected, theme.safe, theme.solution)
    assert [np.all(pixels == each, axis=-1).sum() > 200 for each in colours] == [True, False, False]
    with Image.open("p/s.png") as image:
        assert image.info["Title"] == f"s: {title}"


def test_long_names_in_any_script_get_pictures_of_their_own():
    write({f"class/{first}/{'皇' * 50}/{'后' * 45}.txt": WRONG for first in "甲乙"})
    for _ in range(2):
        qr.mark(Path("class").rglob("*.txt"), n=4, pictures="wrong")
    assert len(list(Path("wrong").iterdir())) == 2


def test_names_that_only_look_like_a_platforms_lose_nobody():
    for name in ("fay.txt", "hal.pdf", "ivy.py"):
        Path(f"lab_3_2026_{name}").write_text("[1, 3, 0, 2]")
    students = [row["student"] for row in qr.mark(".", n=4)]
    assert students == [f"lab_3_2026_{name}" for name in ("fay", "hal", "ivy")]
