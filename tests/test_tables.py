"""Tables and messages name things by text: all of them must exist."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.cli.commands import app
from queens_render.formats import FILMS, LECTURES, PICTURES, SOLUTIONS
from queens_render.options import DECLARED
from queens_render.scene_kinds import FIGURES, SCENES
from tests.lesson.lectures import scene, script

SOURCES = sorted(Path(qr.__file__).parent.rglob("*.py"))
FORMATS = [*FILMS.values(), *LECTURES.values(), *PICTURES.values(), SOLUTIONS]


def test_the_help_names_every_figure_and_those_that_move(cli):
    said = " ".join(cli("figure -h").stdout.replace("│", " ").split())
    *others, last = FIGURES
    moving = [name for name, (_, formats) in FIGURES.items() if ".mp4" in formats]
    assert f"{', '.join(others)} or {last}." in said
    assert f"for {', '.join(moving)} also a film" in said


def test_options_name_only_real_takers():
    real = {
        "commands": {each.name for each in app.registered_commands},
        "scenes": set(SCENES),
        "formats": {name for row in FORMATS for name in (row.kind, row.suffix)},
    }
    for name, option in DECLARED.items():
        assert option.commands, name
        for who, known in real.items():
            takers = re.sub("^all( but|$)", "", getattr(option, who)).split()
            assert set(takers) <= known, name


def test_messages_name_only_real_options():
    text = "".join(path.read_text("utf-8") for path in SOURCES)
    mentioned = set(re.findall(r"\{option\.([a-z_]+)", text))
    assert mentioned
    assert mentioned <= DECLARED.keys()


def test_one_fault_is_spelt_for_the_command_line_for_python_and_for_a_script(cli):
    assert re.search(r"--until step:\d+, or lower -n\.", cli("figure tree -n 6", code=2).stderr)
    with pytest.raises(qr.QueensError, match=r"until=\"step:\d+\", or lower 'n'\."):
        qr.figure(qr.search(6), "tree")
    with pytest.raises(qr.QueensError, match=r"until = \"step:\d+\", or lower 'queens'\."):
        qr.lecture("a.vtt", script=script(scene("tree", queens=6)))


def test_users_text_in_a_message_is_never_respelt():
    with pytest.raises(qr.QueensError, match=re.escape("'{option.size} --size'")):
        qr.lecture("a.vtt", script=script(scene("search", notation="{option.size} --size")))


def test_no_two_types_share_a_name():
    homes = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text("utf-8")).body:
            match node:
                case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                    if re.fullmatch(r"_?[A-Z]\w*[a-z]\w*", name):
                        homes[name.lstrip("_")].append(path)
    assert "Movie" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
