import compileall
import gc
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
import typer.main
from hypothesis import settings
from hypothesis.configuration import set_hypothesis_home_dir
from typer.testing import CliRunner

import queens_render
from queens_render.cli.commands import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
# Its caches would otherwise follow the working folder, which is new for each test.
set_hypothesis_home_dir(Path(__file__).parents[1] / ".hypothesis")
_folder_numbers = count()


def pytest_configure():
    """Many tests start a process. Where Python may write no bytecode, each would compile it all."""
    compileall.compile_dir(Path(queens_render.__file__).parent, quiet=2)


def pytest_collection_finish():
    """Spares the garbage collector from walking every library and test again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def tmp_path(tmp_path_factory):
    """In place of pytest's own, which lists all earlier tests' folders to number the next."""
    return tmp_path_factory.mktemp(f"test-{next(_folder_numbers)}", numbered=False)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def _with_this_checkout_in_child_processes():
    """A child starts in an empty folder, and would import whichever copy is installed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
        yield


@pytest.fixture(autouse=True, scope="session")
def _with_records_of_their_own(tmp_path_factory):
    """Keeps the records of what we wrote out of the user's folder, in child processes too."""
    folder = str(tmp_path_factory.mktemp("state"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", folder)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", folder)
        yield


@pytest.fixture
def symlink():
    """Makes a symbolic link, or skips the test on a Windows that cannot."""

    def make(target, name):
        with suppress(OSError):
            Path(name).symlink_to(target)
        if sys.platform == "win32" and not Path(name).is_symlink():
            pytest.skip("Windows makes symbolic links only in Developer Mode, and Wine never")
        assert Path(name).is_symlink()

    return make


class Printed(NamedTuple):
    stdout: str
    stderr: str
    output: str  # both, in the order of printing


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process, and checks its exit code."""
    # The runner's `invoke` builds every command anew, which takes longer than most calls.
    commands = typer.main.get_command(app)

    def run(line, *more, code=0):
        with CliRunner().isolation() as streams:
            with pytest.raises(SystemExit) as ended:
                commands.main([*line.split(), *more], prog_name="queens-render")
            sys.stdout.flush()
            sys.stderr.flush()
            texts = [stream.getvalue().decode().replace("\r\n", "\n") for stream in streams]
        printed = Printed(*texts)
        assert ended.value.code == code, printed.output
        return printed

    return run
