"""Folders of numbered pictures."""

import re
from collections.abc import Collection
from pathlib import Path

from queens_render.errors import warn

MAX_FILES = 20_000


def warn_of_leftovers(folder: Path, stem: str, written: Collection[str]) -> None:
    """Nothing in a folder is deleted, so say what an earlier run left there."""
    numbered = (
        file.name for file in folder.iterdir() if re.fullmatch(rf"{stem}\d+\.png", file.name)
    )
    if left := sorted(set(numbered).difference(written)):
        warn(
            f"{folder} still holds {len(left):,} of an earlier run's pictures, such as {left[0]}. "
            "Delete them, or use an empty folder."
        )
