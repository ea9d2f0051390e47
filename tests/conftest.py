import compileall
import gc
from functools import cache
from itertools import count
from pathlib import Path

import pytest
import typer.testing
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

# The runner would build every command again for each call, which takes longer than most calls.
typer.testing._get_command = cache(typer.main.get_command)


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
def _with_records_of_their_own(tmp_path_factory):
    """Keeps the records of what we wrote out of the user's folder, in child processes too."""
    folder = str(tmp_path_factory.mktemp("state"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", folder)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", folder)
        yield


@pytest.fixture
def cli():
    """Runs a command in this process, and checks its exit code."""

    def run(line, *more, code=0):
        result = CliRunner().invoke(app, [*line.split(), *more], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
