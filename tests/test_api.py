"""What a Python caller may rely on."""

from pathlib import Path

import pytest

import queens_render as qr


def test_keywords_are_spelt_exactly():
    with pytest.raises(qr.QueensError, match="Did you mean 'dry_run'"):
        qr.render(qr.search(1), DRY_RUN=True)


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(UserWarning, match="even sides") as caught:
        qr.render(qr.search(1), "a.mp4", size="1281x721", dry_run=True)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("kind", [str, Path])
def test_an_existing_folder_takes_pngs_whatever_its_name(kind):
    Path("week1.2").mkdir()
    qr.render(qr.search(1), kind("week1.2"), size="160x160", panels="none")
    assert len(list(Path("week1.2").glob("frame-*.png"))) == 5


def test_the_classes_that_a_caller_meets_are_exported():
    with pytest.warns(qr.QueensWarning, match="even sides"):
        result = qr.render(qr.search(1), "a.mp4", size="1281x721", dry_run=True)
    assert (type(result), type(result.files[0])) == (qr.Result, qr.Written)
