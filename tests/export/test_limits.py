"""A table has a most rows."""

from pathlib import Path

import pytest

from queens_render.formats import FILMS


@pytest.mark.parametrize("more", ["", "a.gif --max-frames 200"])
def test_a_huge_table_is_refused(cli, more):
    assert cli(f"render t.csv -n 14 --dry-run {more}", code=2).stderr.endswith(
        "Error: This table would pass the limit of 100,000,000 rows, one for each step. "
        "Shorten it with an earlier --until, such as solution:1, or lower -n. "
        "For the totals alone, use stats.\n"
    )


@pytest.mark.parametrize(("most", "code"), [(78, 0), (77, 2)])
def test_the_limit_is_exact(cli, monkeypatch, most, code):
    monkeypatch.setitem(FILMS, ".csv", FILMS[".csv"]._replace(most=most))
    cli("render t.csv -n 4", code=code)
    assert Path("t.csv").exists() == (code == 0)
