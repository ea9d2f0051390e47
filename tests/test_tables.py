"""The tables name their code by text, and messages name options by text: all of it must exist."""

import re
from functools import partial
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.formats import FILMS, PICTURES, SOLUTIONS
from queens_render.lazy import Later
from queens_render.options import COMMANDS, DECLARED
from queens_render.scenes import KINDS
from queens_render.scenes.builder import SceneBuilder
from tests.lesson.lectures import scene, script

SOURCES = sorted(Path(qr.__file__).parent.rglob("*.py"))
FORMATS = [*FILMS.values(), *PICTURES.values(), SOLUTIONS]


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_scene_has_the_directors_that_its_row_promises(kind):
    builder = kind.builder.load()
    assert builder.film is not SceneBuilder.film
    assert not kind.figure or builder.picture is not SceneBuilder.picture


def test_every_writer_loads():
    cells = [cell.func if isinstance(cell, partial) else cell for row in FORMATS for cell in row]
    named = [cell for cell in cells if isinstance(cell, Later)]
    assert len(named) >= len(FORMATS)
    assert all(callable(each.load()) for each in named)


def test_rows_and_messages_name_only_real_options():
    taken = {name for row in (*KINDS.values(), *FORMATS) for name in row.takes}
    by_commands = {name for row in COMMANDS.values() for names in row for name in names}
    text = "".join(path.read_text("utf-8") for path in SOURCES)
    mentioned = set(re.findall(r"\{option\.([a-z_]+)", text))
    assert mentioned
    assert taken | mentioned <= DECLARED.keys()
    assert by_commands | {"quiet"} == DECLARED.keys()


def test_one_fault_is_spelt_for_the_command_line_for_python_and_for_a_script(cli):
    assert re.search(r"--until step:\d+, or lower -n\.", cli("figure tree -n 6", code=2).stderr)
    with pytest.raises(qr.QueensError, match=r"until=\"step:\d+\", or lower 'n'\."):
        qr.figure(qr.search(6), "tree")
    with pytest.raises(qr.QueensError, match=r"until = \"step:\d+\", or lower 'queens'\."):
        qr.lecture("a.vtt", script=script(scene("tree", queens=6)))


def test_users_text_in_a_message_is_never_respelt():
    with pytest.raises(qr.QueensError, match=re.escape("'{option.size} --size'")):
        qr.lecture("a.vtt", script=script(scene("search", notation="{option.size} --size")))
