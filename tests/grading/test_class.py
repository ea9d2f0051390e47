"""Marking a class: folders, zips, students' names, the report and the pictures."""

import csv
import json
import os
import random
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import queens_render as qr
from queens_render.draw.style import load_theme
from queens_render.grading.verdicts import grade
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
    assert "8 students: 1 yes, 2 no, 5 check" in result.stderr
    assert cli("mark . -n 4").stdout.endswith("\n8 students: 1 yes, 2 no, 5 check\n")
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
        (". Ada_31_assignsubmission_file/out.txt", ". Ada", "31"),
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
        "bob/src/Queens.java": CODE,
        "bob/docs/report.pdf": "%PDF",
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


@pytest.mark.parametrize("place", [".all/*", ".all/*/*", ".all/**/*.txt"])
def test_a_wildcard_finds_a_name_that_begins_with_a_dot_but_nothing_hidden(place):
    write({f".all/{name}_assignsubmission_file/out.txt": FOUR for name in (". Ada_1", "Bob_2")})
    write({".all/.git/a.txt": "", ".all/.DS_Store": "", ".all/__MACOSX/b.txt": ""})
    assert marks(place) == [(". Ada", True), ("Bob", True)]


def test_a_linked_folder_is_not_followed(symlink):
    write({"class/ada.txt": FOUR})
    symlink(Path.cwd(), "class/bob")
    symlink("nowhere", "class/cy.txt")
    assert marks("class") == [("ada", True), ("bob", None), ("cy", None)]


def test_a_bad_member_costs_only_its_own_row(monkeypatch):
    for name, most in (("MAX_BYTES", 5_000), ("MAX_FILES", 30), ("MAX_UNPACKED", 20_000)):
        monkeypatch.setattr(f"queens_render.grading.entries.{name}", most)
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
    with pytest.warns(qr.QueensWarning, match="code page"):
        rows = marks("class.zip", pictures="p")
    assert sorted(rows) == [("cy", True), ("d?", False), ("éb", True), ("ža", True)]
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
        ("*.out", {"n": 4}, r"no file or folder \*\.out"),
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


INITIALS = "J. R. R" if os.name == "nt" else "J. R. R."  # Windows ends no folder's name in a dot
NAMES = ["ada", "ada.king", INITIALS, ". Two", ".NET", "c\u030ctyr\u030ci", "तीन", "ปิ่น", "Lee 2"]
NAMES += ["bo_2026_10_14", "bo_2026_11_02", "cy_14_10_2026", "dee 14.10.2026", "eve_2026-10-14"]
WORK = {"out.txt": FOUR, "output_2026_10_14.txt": WRONG, "run_8_100_a.txt": FOUR}
WORK |= {"q.py": CODE, "2026_11_02.java": CODE, "report.pdf": "%PDF"}
LAYOUTS = {
    "files": "{name}{suffix}",
    "folders": "{name}/{file}",
    "deep folders": "{name}/lab_2026_10_14/{file}",
    "zips": "{name}.zip",
    "moodle": "{name}_{id}_assignsubmission_file/{file}",
    "moodle without folders": "{name}_{id}_assignsubmission_file_{file}",
    "canvas": "{name}_{id}_{number}_{file}",
    "canvas, late": "{name}_LATE_{id}_{number}_{file}",
}


def random_class(chance, layout):
    """The files of a class, and how many outputs each name and id has among them."""
    files, students = {}, {}
    for id, name in enumerate(chance.sample(NAMES, chance.randint(2, 6)), 31):
        if "canvas" in layout:  # it keeps letters and their marks, in lower case
            name = name.lower().translate(dict.fromkeys(map(ord, " ._-")))
        work = dict(chance.sample(sorted(WORK.items()), chance.randint(1, 3)))
        own = {}
        for number, (file, text) in enumerate(work.items(), id * 100):
            facts = {"name": name, "id": id, "number": number, "suffix": Path(file).suffix}
            own[LAYOUTS[layout].format(file=file, **facts)] = text
        texts = (work if layout == "zips" else own).values()
        outputs = sum(text in (FOUR, WRONG) for text in texts)
        students[name, str(id) if "{id}" in LAYOUTS[layout] else None] = outputs
        files |= dict.fromkeys(own, zipped(work)) if layout == "zips" else own
    return files, students


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_rows_name_exactly_the_students_of_a_random_class(layout):
    chance = random.Random(layout)
    for trial in range(40):
        files, students = random_class(chance, layout)
        files |= dict.fromkeys(chance.sample([".DS_Store", "._a.txt", "__MACOSX/a/b"], 1), "")
        wrapper = chance.choice(["", "class/", "lab_2026_10_14/", "lab_3_2026_a/.Week 1/"])
        files = {wrapper + name: data for name, data in files.items()}
        place = f"lab_{trial}_2026_all"
        write({f"{place}.zip": zipped(files)})
        write({f"{place}/{name}": data for name, data in files.items()})
        expected = [
            (*student, outputs > 0)
            for student, outputs in students.items()
            for _ in range(max(outputs, 1))
        ]
        for each in (place, f"{place}.zip"):
            rows = marks(each, keys=("student", "id", "passed"))
            found = [(name, id, passed is not None) for name, id, passed in rows]
            assert sorted(found) == sorted(expected), list(files)


@pytest.mark.parametrize(
    ("names", "students"),
    [
        ("one/output_2026_10_14.txt two/output_2026_11_02.py three/o.txt", "one three two"),
        ("class/one/out.txt class/two/q.py class/three/q.pdf", "one three two"),
        ("a_20261014_0930_o.txt b_20261014_1100_o.txt", "a_20261014_0930_o b_20261014_1100_o"),
        ("all/a_1_501_o.txt all/b_2_502_q.py notes.txt", "a b notes"),
        ("a_1_501_o.txt b_2_502_q.py late.txt", "a b late"),
        ("x/A_1_assignsubmission_file/o y/B_2_assignsubmission_file/q.py", "A B"),
        ("A_1_assignsubmission_file/o.txt A_1_assignsubmission_file/q.py", "A"),
        ("all/a_1_501_o.txt", "a"),
        ("a.b/ a.c/ d.txt", "a.b a.c d"),
    ],
)
def test_the_shape_of_a_class_tells_its_students(names, students):
    write({"class.zip": zipped(dict.fromkeys(names.split(), ""))})
    assert [student for student, _ in marks("class.zip")] == students.split()


def test_several_classes_with_one_output_each_and_namesakes(cli):
    write({"a/ada/o.txt": FOUR, "a/bob/q.py": CODE, "b/ada/o.txt": FOUR, "b/cy/q.py": CODE})
    write({"late/dee/1.txt": FOUR, "late/dee/q.py": CODE})
    students = [student for student, _ in marks("a", "b", "late/dee")]
    assert students == ["ada", "bob", "ada", "cy", "dee"]
    assert cli("mark a b late/dee -n 4").stdout.endswith("\n5 students: 3 yes, 0 no, 2 check\n")


def test_a_student_with_two_outputs_counts_once(cli):
    write({"class/ada_1_501_hw.zip": zipped({"a.txt": FOUR, "b.txt": WRONG})})
    assert cli("mark class -n 4").stdout.endswith("\n1 student: 1 yes, 1 no, 0 check\n")


def test_a_hidden_folder_among_the_students_is_named():
    files = {".git/HEAD": "ref", ".gitignore": "", "ada/.git/HEAD": "ref", "bob.txt": FOUR}
    write({"class.zip": zipped(files)} | {f"class/{name}": data for name, data in files.items()})
    for place in ("class", "class.zip"):
        with pytest.warns(qr.QueensWarning, match=r"'\.git' is hidden") as caught:
            assert marks(place) == [("ada", None), ("bob", True)]
        assert len(caught) == 1


def test_names_in_an_undeclared_code_page_get_the_cause_and_the_cure():
    data = zipped({"Dvo#ak/out.txt": FOUR, "b/#.txt": FOUR}, zipfile.ZIP_STORED)
    write({"class.zip": data.replace(b"Dvo#", "Dvoř".encode("cp852"))})
    with pytest.warns(qr.QueensWarning, match="class.zip .* code page .*'Dvo²ak'. Unpack it"):
        assert marks("class.zip") == [("Dvo²ak", True), ("b", True)]
    write({"class.zip": data.replace(b"b/#", "b/ř".encode("cp852"))})
    assert marks("class.zip") == [("Dvo#ak", True), ("b", True)]  # no student's name is touched


@pytest.mark.parametrize("failure", [MemoryError, RecursionError, KeyError])
def test_any_failure_in_one_file_costs_only_its_own_row(failure, monkeypatch):
    def failing(file, *arguments):
        if file.name == "bob.txt":
            raise failure
        return grade(file, *arguments)

    monkeypatch.setattr("queens_render.grading.grade", failing)
    write({"class/ada.txt": FOUR, "class/bob.txt": FOUR, "class/cy.txt": WRONG})
    rows = qr.mark("class", n=4)
    assert [row["passed"] for row in rows] == [True, None, False]
    assert failure.__name__ in rows[1]["note"]
