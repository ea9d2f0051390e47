from compileall import compile_dir

import pytest
from hypothesis import settings
from typer.testing import CliRunner

import queens_render
from queens_render.cli.commands import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure():
    """Where Python keeps no bytecode, each of the many processes would compile the package."""
    compile_dir(*queens_render.__path__, quiet=2)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli():
    """Runs a command in this process, and checks its exit code."""

    def run(line, *more, code=0):
        result = CliRunner().invoke(app, [*line.split(), *more], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run
