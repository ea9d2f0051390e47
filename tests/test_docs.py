"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.formats import LECTURES
from queens_render.scene_kinds import FIGURES

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
# By a command's first words: what makes it cheap.
QUICKER = {
    "lecture --write-script": "-n 4",
    "lecture --script constraints": "--dry-run",
    "lecture --script local-search": "--dry-run",
    "lecture": "--dry-run -n 4",
    "render": "--dry-run",
    "race": "--dry-run",
    "snapshots": "--size 160x160 --until solution:3",
    "figure poster": "-n 4 --size 600x850",
    "figure symmetry turn.gif": "--size 640x360 --duration 1",
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page, language="sh"):
    lines = "".join(blocks(page, language)).splitlines()
    return [line.split(" ", 1)[1] for line in lines if line.startswith("queens-render ")]


def quickly(cli, line):
    more = next((more for start, more in QUICKER.items() if line.startswith(start)), "")
    return cli("", *shlex.split(f"{line} {more}"))


def our_trace():
    qr.search(6).save("ours.jsonl")
    return Path("ours.jsonl").read_text()


WITH_COMMANDS = [page for page in PAGES if commands(page) and page.stem != "performance"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_the_commands_are_accepted(cli, page):
    Path("short.toml").write_text(*blocks(DOCS / "lessons.md", "toml"))
    earlier = {
        line for other in WITH_COMMANDS[: WITH_COMMANDS.index(page)] for line in commands(other)
    }
    for line in commands(page):
        assert line in earlier or quickly(cli, line).output


@pytest.mark.filterwarnings("ignore")
def test_the_readme_opens_with_its_two_commands_and_three_jobs(cli):
    main, tests = (block.strip() for block in blocks(README, "sh")[:2])
    written = quickly(cli, main.split(".venv/bin/queens-render ")[1]).output
    assert "queens-8.gif" in written
    assert "queens-8.mp4" in written
    assert tests in (ROOT / ".ci/run").read_text("utf-8")
    first_screen = README.read_text("utf-8").split("\n## ")[0]
    jobs = re.findall(r"\| `queens-render (.*)` \| <img ", first_screen)
    assert len(jobs) == 3
    for line in jobs:
        assert quickly(cli, line).output


@pytest.mark.parametrize("page", [README, DOCS / "marking.md"], ids=lambda page: page.name)
def test_a_class_is_marked_and_a_solver_drawn(cli, page):
    Path("ada.jsonl").write_text(our_trace())
    Path("class").mkdir()
    Path("class/c.txt").write_text("92")
    marks, film, *_ = (quickly(cli, line).output for line in commands(page, "console"))
    (shown,) = blocks(DOCS / "marking.md", "text")
    header, *_, last, _ = shown.splitlines()
    assert marks.splitlines()[:2] == [header, last.replace("/", os.sep)]
    assert "ada.gif" in film


@pytest.mark.parametrize(
    "code", blocks(README, "python") + blocks(DOCS / "python.md", "python"), ids=len
)
def test_the_python_examples_write_a_gif(code):
    exec(code, {})
    assert list(Path().glob("*.gif"))


def test_the_python_solver_prints_our_trace(capsys):
    exec(blocks(DOCS / "marking.md", "python")[0], {})
    assert capsys.readouterr().out == our_trace()


@pytest.mark.parametrize(
    ("tool", "file", "runs"),
    [("javac", "Queens.java", ["java", "-cp", ".", "Queens"]), ("cc", "queens.c", ["./a.out"])],
)
def test_the_compiled_solvers_print_our_trace(tool, file, runs):
    source = Path(shutil.copy(DOCS / "examples" / file, file))
    (excerpt,) = blocks(DOCS / "marking.md", source.suffix[1:])
    assert "".join(excerpt.split()) in "".join(source.read_text().split())
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    brief = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"] if tool == "javac" else []
    subprocess.run([tool, *brief, file], check=True)
    assert subprocess.check_output([*runs, "6"], text=True) == our_trace()


@pytest.mark.parametrize(
    "text", blocks(DOCS / "marking.md", "json") + blocks(DOCS / "formats.md", "json"), ids=len
)
def test_the_trace_examples_are_legal(text):
    Path("t.jsonl").write_text(text)
    assert len(list(qr.load("t.jsonl"))) == text.count('"event"')


def test_the_pasted_forms_are_read():
    section = (DOCS / "formats.md").read_text("utf-8").split("### Pasted forms")[1].split("##")[0]
    examples = re.findall(r"`(.*?)`", "".join(re.findall(r"\| (`.*) \|\n", section)))
    assert len(examples) > 10
    for text in examples:
        trace = qr.search(given=text)
        queens = {event[1:] for event in takewhile(lambda event: event.kind == "given", trace)}
        assert len(queens) >= 2
        assert queens <= set(enumerate({4: (1, 3, 0, 2), 8: (0, 4, 7, 5, 2, 6, 1, 3)}[trace.n]))


def test_the_theme_example_works_without_a_warning(cli):
    Path("t.toml").write_text(*blocks(DOCS / "formats.md", "toml"))
    assert cli("still -n 1 --theme t.toml").stderr == ""


def test_the_lists_of_formats_and_figures_are_whole():
    def row(page, first):
        return re.search(rf"(?m)^\| `{first}.*", (DOCS / page).read_text("utf-8"))[0]

    assert [name for name in LECTURES if name not in row("commands.md", "lecture")] == []
    assert [name for name in FIGURES if name not in row("python.md", "figure")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s:```.*?```)|`.*?`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r'(?:\]\(|src=")([^)"#]*)#?([^)"]*)', text):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_gallery_is_small_and_all_in_use():
    files = list((ROOT / "output/gallery").iterdir())
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [file.name for file in files if f"gallery/{file.name}" not in text] == []
    assert 0 < sum(file.stat().st_size for file in files) < 4_000_000
