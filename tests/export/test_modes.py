"""A file that is written over keeps its permissions."""

import os
import stat
import sys
from pathlib import Path

import pytest

from queens_render.files import StagedFiles, staged_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def old_file(name, mode):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text("old")
    path.chmod(mode)
    return path


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_the_draft_is_private_and_the_file_keeps_its_mode(mode):
    path = old_file("a", mode)
    Path("link").symlink_to(path)
    with staged_file(Path("link")) as temporary:
        assert mode_of(temporary) == 0o600
        temporary.write_text("new")
    assert (path.read_text(), mode_of(path)) == ("new", mode)


def test_a_new_file_follows_the_umask():
    with staged_file(Path("a")):
        pass
    assert mode_of("a") == 0o644


def test_each_file_of_a_folder_keeps_its_own():
    old_file("d/old", 0o600)
    with StagedFiles() as staged:
        temporary = staged.folder(Path("d"), "some")
        assert mode_of(temporary) == 0o700
        (temporary / "old").write_text("old")
        (temporary / "new").touch()
    assert [mode_of(name) for name in ("d", "d/old", "d/new")] == [0o755, 0o600, 0o644]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("t.jsonl", "trace t.jsonl -n 1"),
        ("a.mp4", "render a.mp4 -n 1 --size 320x320 --panels none --duration 0.2"),
        ("d/solution-01.png", "snapshots d -n 1 --size 320x320"),
    ],
)
def test_commands_keep_it(cli, name, line):
    path = old_file(name, 0o640)
    cli(line)
    assert path.read_bytes() != b"old"
    assert mode_of(path) == 0o640
