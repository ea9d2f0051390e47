"""Folders of numbered pictures."""

import re
from collections.abc import Collection
from pathlib import Path

from queens_render.errors import warn
from queens_render.staging import check_target

MAX_FILES = 20_000


def is_numbered(name: str, stem: str) -> bool:
    return bool(re.fullmatch(rf"{stem}\d+\.png", name))


def _numbered(folder: Path, stem: str) -> list[str]:
    return [file.name for file in folder.glob(f"{stem}*") if is_numbered(file.name, stem)]


def check_folder(folder: Path, stem: str) -> None:
    check_target(folder, folder=True)
    for name in _numbered(folder, stem):
        check_target(folder / name)


def warn_of_leftovers(folder: Path, stem: str, written: Collection[str]) -> None:
    """Nothing in a folder is deleted, so say what an earlier run left there."""
    if left := sorted(set(_numbered(folder, stem)).difference(written)):
        warn(
            f"{folder} still holds {len(left):,} of an earlier run's pictures, such as {left[0]}. "
            "Delete them, or use an empty folder."
        )
