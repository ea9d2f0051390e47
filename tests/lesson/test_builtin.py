"""The built-in lesson, whatever its exact words."""

import re
from collections import Counter
from itertools import pairwise
from math import comb, factorial
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.lesson.script import parse_script
from tests import oracle
from tests.lesson.lectures import cues, spoken, texts
from tests.watching import painted_text


@pytest.mark.parametrize(("n", "lang"), [(4, "cs"), (8, "en"), (6, "zh")])
def test_it_lasts_at_most_seven_and_a_half_minutes_and_is_never_silent_for_long(n, lang):
    film = qr.lecture("a.vtt", n=n, lang=lang).files[0]
    assert 300 <= film.seconds <= (450 if n == 8 else 480)
    found = spoken("a.vtt")
    assert max(other.begin - one.end for one, other in pairwise(found)) <= 6
    assert not any("@" in text for text in texts(found))


def test_its_pointers_hold_in_chess_notation_and_it_makes_a_deck():
    deck = qr.lecture("a.pptx", n=4, notation="chess", code="java", dry_run=True).files[0]
    assert 60 <= deck.frames <= 120
    assert not list(Path().iterdir())


def test_a_dry_run_lists_scenes_that_add_up_to_the_film(cli):
    head, *rows = cli("lecture -n 4 --dry-run").stdout.splitlines()
    assert head.startswith(f"{Path('output/lecture-4.mp4')}: 1920x1080")
    lengths = [float(re.search(r"([\d.]+) s", row)[1]) for row in rows]
    assert sum(lengths) == pytest.approx(float(re.search(r"([\d.]+) s", head)[1]), abs=0.8)
    kinds = {"text", "position", "search", "race", "solutions", "symmetry", "tree", "numbers"}
    assert {row.split()[3] for row in rows} == kinds | {"diagonals"}


def up_to_the_first_solution(n):
    steps = oracle.steps(n)
    return steps[: [step.kind for step in steps].index("solution")]


@pytest.mark.parametrize("n", [5, 7])
def test_its_numbers_come_from_the_search(n):
    found = spoken(qr.lecture("a.vtt", n=n).path)
    numbers = [re.findall(r"\d+", text.replace(",", "")) for text in texts(found)]
    by_hand = Counter(step.kind for step in up_to_the_first_solution(4))
    full_board = Counter(step.kind for step in up_to_the_first_solution(n))
    solutions = len(oracle.solutions(n))
    assert [list(map(int, sentence)) for sentence in numbers if sentence] == [
        [8],  # the queens of the chart, and then its years, days and hours
        [round(comb(64, 8) / 86_400 / 365.25)],
        [round(8**8 / 86_400)],
        [round(factorial(8) / 3_600)],
        [round(15_720 / 3_600)],
        [by_hand["place"] + by_hand["reject"], by_hand["lift"]],
        [n],
        [full_board["place"] + full_board["reject"], full_board["place"]],
        [solutions],
        [solutions],
        [len(oracle.families(n))],
    ]
    assert all(one.end <= other.begin for one, other in pairwise(found))
    assert any("a tie" in text for text in texts(found)) == (n == 5)


@pytest.mark.parametrize("n", [1, 3, 13, 26])
def test_other_boards_are_refused(cli, n):
    assert f"4 to 12, not {n}" in cli(f"lecture -n {n}", code=2).stderr


def test_the_written_script_gives_the_same_film(cli):
    options = ["-n", "4", "--lang", "cs", "--fps", "29.97", "--title", 'A "{set}" \\ $x']
    cli("lecture --write-script mine/s.toml", *options)
    assert [path.name for path in Path().rglob("*.*")] == ["s.toml"]
    ours = cli("lecture a.vtt a.mp4 --dry-run", *options).stdout
    assert cli("lecture a.vtt a.mp4 --dry-run --script mine/s.toml").stdout == ours
    cli("lecture ours.vtt", *options[:6])
    cli("lecture theirs.vtt --script mine/s.toml")
    assert cues("ours.vtt") == cues("theirs.vtt") != []


def test_code_changes_the_listing_of_the_code_scenes_and_no_other():
    def listings(**options):
        with painted_text() as painted:
            qr.lecture("a.pdf", script="s.toml", size="640x360", **options)
        return painted.keys()

    qr.lecture(write_script="s.toml", n=4)
    head, *scenes = Path("s.toml").read_text("utf-8").split("[[scene]]")
    Path("s.toml").write_text("[[scene]]".join([head, scenes[6], scenes[12]]), "utf-8")
    java = listings(code="java")
    assert java >= {"Queens.java", "Call stack", "Search tree"}
    assert "queens.py" not in java


def test_the_notation_at_the_top_of_the_written_script_holds_throughout():
    text = qr.lecture(write_script="s.toml", n=4).path.read_text("utf-8")
    edited = text.replace('notation = "one"', 'notation = "zero"', 1)
    scenes = parse_script(edited, "s.toml", Path(), {}).scenes
    assert {each.options.notation for each in scenes} == {"zero"}


def test_an_edited_script_is_never_written_over(cli):
    Path("s.toml").write_text("# mine")
    assert "may hold your edits" in cli("lecture --write-script s.toml", code=2).stderr
    assert Path("s.toml").read_text() == "# mine"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.mp4 --write-script s.toml", "renders nothing"),
        ("--write-script s.mp4", "End it in .toml"),
        ("--write-script s.toml --theme drak", "Did you mean 'dark'"),
        ("a.gif", "Choose from: .mp4"),
        ("a.pptx --voice default", "--voice has no effect"),
        ("--script absent.toml", "Cannot read absent.toml"),
    ],
)
def test_a_command_that_makes_no_sense(cli, line, message):
    assert message in cli(f"lecture {line}", code=2).stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["constraints", "local-search"])
def test_an_example_lesson_is_written_out_as_it_comes_with_the_package(cli, name):
    cli(f"lecture --script {name} --write-script a.toml")
    packaged = Path(qr.__file__).parent / "lesson" / "examples" / f"{name}.toml"
    assert Path("a.toml").read_bytes() == packaged.read_bytes()


def test_the_lesson_on_constraints_lasts_three_to_four_minutes():
    assert 180 <= qr.lecture("a.vtt", script="constraints").files[0].seconds <= 240


@pytest.mark.parametrize("name", ["constraints", "local-search"])
@pytest.mark.parametrize(
    "option", ["-n 6", "--lang cs", "--notation zero", "--panels none", "--code java"]
)
def test_an_example_lesson_refuses_what_would_make_its_words_false(cli, name, option):
    error = cli(f"lecture a.txt --script {name} {option}", code=2).stderr
    assert f"{option.split()[0]} would not fit the words" in error
    assert not list(Path().iterdir())


def test_an_example_lesson_takes_its_own_board_and_any_look_and_a_copy_takes_all(cli):
    cli("lecture a.html --dry-run --script constraints -n 4 --lang en --theme print --title Mine")
    cli("lecture --script constraints --write-script constraints.toml")
    cli("lecture a.html --dry-run --script constraints.toml -n 6 --lang cs")


@pytest.mark.parametrize("name", [None, "constraints", "local-search"])
def test_no_lesson_names_a_colour_that_its_theme_lacks(name):
    colour = re.compile(r"(?i)\b(?:red|green|blue)\b")
    assert not colour.search(
        qr.lecture("a.vtt", script=name, theme="print").path.read_text("utf-8")
    )
    assert colour.search(qr.lecture("a.vtt", script=name, theme="dark").path.read_text("utf-8"))
