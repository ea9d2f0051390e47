import re
import subprocess
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.formats import FILMS, LECTURES, PICTURES
from tests.cli.processes import COMMAND


def test_solve_formats(cli):
    assert cli("solve").stdout.splitlines()[0] == "1: a8 e7 h6 f5 c4 g3 b2 d1"
    assert cli("solve --format JSON --until solution:1").stdout == (
        '{"solution": 1, "columns": [0, 4, 7, 5, 2, 6, 1, 3], "attempts": 876}\n'
    )
    assert cli("solve -n 4 --format matrix").stdout.startswith(
        "Solution 1\n0\t1\t0\t0\n0\t0\t0\t1\n1\t0\t0\t0\n0\t0\t1\t0\n\nSolution 2\n"
    )


def test_solve_stops_where_it_is_told(cli):
    assert cli("solve -n 16 --until solution:1").stdout.startswith("1: a16 c15 e14 b13 m12 ")


def test_solve_ends_quietly_when_its_reader_leaves():
    pipe = subprocess.PIPE
    with subprocess.Popen([*COMMAND, "solve", "-n", "13"], stdout=pipe, stderr=pipe) as process:
        assert process.stdout.readline().startswith(b"1: a13")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_version_and_help(cli):
    assert cli("--version").stdout == f"queens-render {qr.__version__}\n"
    help_text = cli("render --help").stdout
    assert all(group in help_text for group in ("Search", "Clip", "Pace", "Look", "Examples"))


def test_quiet_says_nothing(cli):
    assert cli("still -n 4 --quiet").output == ""
    assert Path("output/still-4.png").exists()


def test_open_hands_the_file_to_the_system(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("typer.launch", lambda path: opened.append(path) or 0)
    monkeypatch.setattr("os.startfile", opened.append, raising=False)  # only Windows has it
    cli("still a.png -n 4 --open")
    assert opened == [str(Path("a.png").absolute())]


@pytest.mark.parametrize(
    ("tidy", "as_typed"),
    [
        ("--duration 90", ["--duration", " 1:30 "]),
        ("--duration 120", ["--duration", "2M"]),
        ("--duration 90", ["--duration", "1m 30s"]),
        ("--size 1280x720", ["--size", "720P"]),
        ("--size 1280x720", ["--size", "1280 × 720"]),
        ("--until step:1000", ["--until", "Step: 1,000"]),
        ("--panels counters,caption", ["--panels", "Counters, CAPTION,"]),
    ],
)
def test_values_as_people_type_them(cli, tidy, as_typed):
    assert (
        cli("render -n 6 --dry-run", *as_typed).output
        == cli(f"render -n 6 --dry-run {tidy}").output
    )


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("render -n 0", "1 to 26"),
        ("render -n 27", "1 to 26"),
        ("render -n eight", "1 to 26"),
        ("render -n 17", "--until"),
        ("stats -n 17", "--until"),
        ("solve -n 26", "--until"),
        ("render a.giff", "Did you mean '.gif'"),
        ("render a", "no suffix"),
        ("render a.gif ./a.gif", "twice"),
        ("render --size 159x400", "160 to 4096"),
        ("render --size 4097x400", "160 to 4096"),
        ("render --size big", "1280x720"),
        ("render --panels captoin", "Did you mean 'caption'"),
        ("render --until solution:93", "has 92 solutions"),
        ("render --until solutoin:1", "Did you mean 'solution'"),
        ("render --until step:0", "K from 1"),
        ("render --until 5", "not a moment"),
        ("render -n 20 --until step:200000000000", "limit"),
        ("render --from solution:2 --until solution:1", "comes after"),
        ("render --from solution:1 --until attempt:876", "comes after"),
        ("render --from end --until step:4", "comes after"),
        ("render --speed 3 --duration 9", "only one"),
        ("render --duration 5 --hold 4", "Lower --hold"),
        ("render a.gif --fps 20", "--fps has no effect"),
        ("render a.mp4 --no-loop", "--no-loop has no effect"),
        ("render -n 13 --speed 10", "200,000 frames"),
        ("render a.mp4 -n 13 --speed 10", "4 hours"),
        ("render a.mp4 --speed 100 --hold 200", "4 hours"),
        ("render a.mp4 --duration 5h", "4 hours"),
        ("still -n 3 --at solution:1", "has 0 solutions"),
        ("still --at step:9 --until step:5", "outside"),
        ("still --theme drak", "Did you mean 'dark'"),
        ("still --theme gone.toml", "Cannot read"),
        ("still --font gone.ttf", "--font"),
        ("still --lang de", "en, cs, zh"),
        ("still --panels none,tree", "'none'"),
        ("still --title " + "x" * 201, "Shorten"),
        ("solve --format xml", "chess, matrix, json"),
        *(
            (f"render a.mp4 {option} {value}", option)
            for option in ("--speed", "--duration", "--fps", "--hold")
            for value in ("nan", "inf", "-1", "0", "x")
            if (option, value) != ("--hold", "0")
        ),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(cli, line, named):
    assert named in cli(line, code=2).stderr
    assert not list(Path().iterdir())


def test_python_names_an_unknown_keyword():
    with pytest.raises(qr.QueensError, match="Did you mean 'duration'"):
        qr.render(qr.search(4), "a.gif", duraton=3)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("render 4", "-n 4"),
        ("render a.mp4 --panels tree code", "commas"),
        ("render a.png", "still"),
        ("render --theme drak", "Did you mean 'dark'?"),
        ("snapshots all.png", "--sheet all.png"),
        ("snapshots s --sheet s/solution-01.png", "single picture"),
    ],
)
def test_a_slip_is_answered_with_what_was_meant(cli, line, cure):
    assert cure in cli(line, code=2).stderr


def test_the_summary_owns_up_to_fast_forward_and_to_great_length(cli):
    assert re.search(r"\d+ of 283 steps \(\d+ in fast-forward", cli("render -n 5 --dry-run").stdout)
    assert "283 of 283 steps\n" in cli("render -n 5 --speed 2 --dry-run").stdout
    assert "fast-forward" not in cli("render -n 3 --dry-run").stdout
    assert "9076 s (2:31:16)" in cli("render a.mp4 --speed 2 --panels none --dry-run").stdout


def test_solve_does_not_deny_solutions_beyond_its_clip(cli):
    assert cli("solve --until attempt:100").stderr == "No solution in this clip.\n"


@pytest.mark.parametrize(
    ("command", "formats"), [("render", FILMS), ("lecture", LECTURES), ("still", PICTURES)]
)
def test_the_help_names_every_format(cli, command, formats):
    assert formats.keys() - set(re.findall(r"\.\w+|DIR/", cli(f"{command} -h").stdout)) <= {".jpeg"}
