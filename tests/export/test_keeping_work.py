"""A report, or a file that the user did not name, goes only if it is ours and unchanged."""

import csv
import errno
import shutil
from itertools import count
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.files import StagedFiles, files_of
from tests.decoding import BoardReader, pixels_of
from tests.lesson.lectures import cues, scene, script, texts

FOUR = "[1, 3, 0, 2]\n[2, 0, 3, 1]\n"
WRONG = FOUR + "[0, 0, 3, 1]\n"
MISSED = "[1, 3, 0, 2]\n"
SMALL = "--size 320x320 --panels none"
KEPT = ("-kept", "-kept-2")
MARK = "mark class --report marks.csv --pictures p"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def contents(folder="."):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def talk(second="Two"):
    return script(
        scene("text", chapter="One", say="First."),
        scene("text", chapter=second, say="Second."),
        scene("text", say="Third."),
    )


@pytest.mark.parametrize(
    ("line", "change", "name"),
    [
        (f"{MARK} -n 4", "--want last", "marks.csv"),
        (f"{MARK} -n 4", "--notation zero", "p/a.png"),
        ("exercises quiz.pdf -n 4 --questions arrays", "--title Other", "quiz-key.pdf"),
        ("lecture t.vtt --split --script {}", "--lang cs", "t-02-two.vtt"),
        (f"snapshots s -n 4 {SMALL}", "--theme dark", "s/solution-01.png"),
        (f"render d/ -n 1 {SMALL}", "--theme dark", "d/frame-0.png"),
        (f"still -n 4 {SMALL}", "--theme dark", "output/still-4.png"),
        ("trace -n 4", "--until step:3", "output/trace-4.jsonl"),
    ],
)
def test_only_a_changed_file_is_kept_and_only_once(cli, line, change, name):
    write({"class/a": WRONG})
    line = line.format(talk())
    cli(f"{line} {change}")
    names = set(contents())
    assert "Kept" not in cli(line).stderr
    assert set(contents()) == names

    path = Path(name)
    ours = path.read_bytes()
    kept = {path.with_stem(path.stem + end).as_posix(): ours + end.encode() for end in KEPT}
    for place, changed in kept.items():
        path.write_bytes(changed)
        assert f"{path} is now {Path(place)}" in cli(line).stderr
        assert "Kept" not in cli(line).stderr
    assert {place: data for place, data in contents().items() if place not in names} == kept
    assert len(path.read_bytes()) == len(ours)


def test_a_named_file_is_replaced_and_one_beside_it_is_not(cli):
    write({"quiz.pdf": "old", "quiz-key.pdf": "mine"})
    cli("exercises quiz.pdf -n 4 --questions arrays")
    found = {name: data[:4] for name, data in contents().items()}
    assert found == {"quiz.pdf": b"%PDF", "quiz-key.pdf": b"%PDF", "quiz-key-kept.pdf": b"mine"}


@pytest.mark.parametrize("command", ["snapshots {} -n 5", "render {}/ -n 4 --until solution:1"])
def test_two_searches_are_never_mixed(cli, command):
    cli(f"{command.format('s')} {SMALL}")
    cli(f"still s/cover.png -n 4 {SMALL}")
    shutil.copy(min(Path("s").glob("*-*")), "s/copy.png")
    mine = {name: contents("s")[name] for name in ("cover.png", "copy.png")}
    for folder in ("s", "fresh"):
        assert not cli(f"{command.format(folder)} {SMALL} --given b4").stderr
    assert contents("s") == contents("fresh") | mine


@pytest.mark.parametrize("state", ["lost", "damaged", "unwritable"])
def test_without_a_record_more_is_kept(cli, monkeypatch, state):
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(Path("state").absolute()))
    cli(f"snapshots s -n 5 {SMALL}")
    before = contents("s")
    [record] = Path("state").rglob("*.json")
    record.write_text("[1]")
    if state != "damaged":
        shutil.rmtree("state")
    if state == "unwritable":
        Path("state").touch()
    assert "Kept" in cli(f"snapshots s -n 4 {SMALL}").stderr
    assert not cli(f"snapshots s -n 4 {SMALL}").stderr
    after = contents("s")
    assert {name for name in after if "kept" not in name} == {"solution-01.png", "solution-02.png"}
    assert set(before.values()) < set(after.values())


def test_an_excerpt_has_its_own_name_and_a_stale_chapter_goes():
    qr.lecture("o/t.vtt", "o/t-24.vtt", script=talk(), split=True)
    whole = contents("o")
    excerpt = qr.lecture("o/t.vtt", script=talk(), split=True, scene=3).path
    assert (excerpt.name, texts(cues(excerpt))) == ("t-02-two-scene-3.vtt", ["Third."])
    qr.lecture("o/t.vtt", script=talk(), split=True, chapter=1)
    qr.lecture("o/t.vtt", script=talk("New"), split=True, dry_run=True)
    assert contents("o") == whole | {excerpt.name: excerpt.read_bytes()}
    qr.lecture("o/t.vtt", script=talk("New"), split=True)
    assert set(contents("o")) == set(whole) - {"t-02-two.vtt"} | {"t-02-new.vtt", excerpt.name}


def test_a_picture_goes_with_its_fault_and_other_files_stay(cli):
    write({"class/a": WRONG, "class/b": MISSED, "class/c": WRONG, "p/b.png": "mine"})
    cli(f"{MARK} -n 4")
    pixels = pixels_of("p/a.png")
    queens = {(0, 0): "red", (1, 0): "red", (2, 3): "green", (3, 1): "green"}
    assert BoardReader(pixels, 4).queens(pixels) == queens
    shutil.copy("p/a.png", "p/copy.png")
    write({"class/a": FOUR, "class/c": FOUR, "p/c.png": "annotated"})
    cli(f"{MARK} -n 4")
    found = contents("p")
    assert sorted(found) == ["b-kept.png", "b.png", "c-kept.png", "copy.png"]
    assert (found["b-kept.png"], found["c-kept.png"]) == (b"mine", b"annotated")


def test_what_was_settled_or_kept_in_a_class_is_no_student(cli):
    write({"a": WRONG, "b": FOUR})
    cli("mark . -n 4 --report m.csv --pictures p")
    settled = "points;" + Path("m.csv").read_text("utf-8-sig").replace(",", ";")
    write({"m.csv": settled, "p/a.png": "annotated"})
    cli("mark . -n 4 --report m.csv --pictures p")
    assert Path("m-kept.csv").read_text("utf-8") == settled
    assert [row["student"] for row in qr.mark(".", n=4)] == ["a", "b"]


def test_a_report_without_students_is_a_report_too(cli):
    header = "file,boards,valid,invalid,missed,repeated,passed,note\n"
    write({"s.txt": FOUR, "m.csv": header})
    cli("mark s.txt -n 4 --report m.csv")
    assert Path("m.csv").read_text("utf-8-sig").startswith("student,id,file,")
    assert Path("m-kept.csv").read_text() == header


def test_a_grade_book_is_not_taken_for_a_report(cli):
    write({"a": FOUR, "grades.csv": "name,grade\n"})
    before = contents()
    assert "would replace" in cli("mark a -n 4 --report grades.csv", code=2).stderr
    assert contents() == before


def test_a_picture_that_fails_leaves_the_old_report(cli, monkeypatch):
    write({"class/a": WRONG})
    cli(f"{MARK} -n 4")
    write({"class/b": MISSED})
    before = contents()

    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr("queens_render.writers.images.encode_png", fail)
    assert "No space left" in cli(f"{MARK} -n 4", code=1).stderr
    assert contents() == before


@pytest.mark.parametrize("number", [1, 4])
def test_a_snapshot_that_fails_in_its_thread_leaves_the_old_folder(cli, monkeypatch, number):
    cli("snapshots s -n 4 --size 160x160")
    before = contents()
    save = Path.write_bytes

    def fail(path, data):
        if path.name == f"solution-0{number}.png":
            raise OSError(errno.ENOSPC, "No space left")
        return save(path, data)

    monkeypatch.setattr(Path, "write_bytes", fail)
    assert "No space left" in cli("snapshots s -n 6 --size 160x160", code=1).stderr
    assert contents() == before


@pytest.mark.filterwarnings("ignore:Kept")
@pytest.mark.parametrize(
    ("error", "is_late"),
    [(PermissionError, False), (KeyboardInterrupt, False), (KeyboardInterrupt, True)],
)
def test_a_failure_at_any_rename_leaves_all_or_nothing(monkeypatch, error, is_late):
    def run(folder, names, text):
        with StagedFiles() as staged:
            staged.supersede(files_of("some", folder))
            for name in names:
                staged.file(folder / name, "" if "named" in name else "some").write_text(text)

    rename = Path.replace

    def replace(old, new):
        fails = next(calls) == failing
        if is_late or not fails:
            rename(old, new)
        if fails:
            raise error

    names = ["named", "ours", "changed", "new", "named last"]
    done = dict.fromkeys(names, b"new") | {"changed-kept": b"mine", "left-kept": b"mine"}
    undone = 0
    for failing in range(10):
        folder = Path(str(failing))
        run(folder, ["named", "ours", "changed", "left", "stale", "named last"], "old")
        write({folder / "changed": "mine", folder / "left": "mine"})
        before = contents(folder)
        calls = count()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replace)
            with pytest.raises((KeyboardInterrupt, qr.QueensError)):
                run(folder, names, "new")
        assert contents(folder) in (before, done)
        undone += contents(folder) == before
    assert undone == 10 - is_late  # only the last rename decides


@pytest.mark.parametrize("separator", ",;|")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(separator):
    names = ["a;=1+1;", "b; @SUM(1);", "c,=1+1,", "-d;+1"]
    write({f"class/{name}.txt": FOUR for name in names} | {"class/e": 'Error|=1;"=2";'})
    qr.mark("class", n=4, report="m.csv")
    with Path("m.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file, delimiter=separator))
    assert len(rows) == 6
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]
