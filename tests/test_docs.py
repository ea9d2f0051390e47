"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line)[1:] for line in lines if line.startswith("queens-render ")]


@pytest.mark.parametrize("words", commands(README), ids=" ".join)
def test_the_readmes_commands_write_their_files(cli, words):
    cli("", *words)
    (named,) = (word for word in words if re.search(r"\.\w{3}$", word))
    assert Path(named).stat().st_size > 10_000


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("page", [*filter(commands, PAGES[1:])], ids=lambda page: page.name)
def test_the_other_commands_are_accepted(cli, page):
    quicker = {"render": ["--dry-run"], "snapshots": ["--size", "160x160"]}
    for words in commands(page):
        assert cli("", *words, *quicker.get(words[0], [])).stdout


@pytest.mark.parametrize(
    "code", [code for page in PAGES for code in blocks(page, "python")], ids=len
)
def test_the_python_examples_write_a_gif(code):
    exec(code, {})
    assert list(Path().glob("*.gif"))


def test_the_theme_example_works_without_a_warning(cli):
    Path("t.toml").write_text(*blocks(ROOT / "docs/themes.md", "toml"))
    assert cli("still -n 1 --theme t.toml").stderr == ""


@each_page
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")([^)"#]+)', re.sub(r"`.*?`", "", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_gallery_stays_small():
    assert 0 < sum(file.stat().st_size for file in (ROOT / "output/gallery").iterdir()) < 4_000_000
