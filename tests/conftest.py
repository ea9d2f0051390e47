import pytest
from hypothesis import settings
from typer.testing import CliRunner

from queens_render.cli.commands import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
