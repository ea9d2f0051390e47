"""Numbered PNGs, as LaTeX's animate package wants them: consecutive, and of equal width."""

from pathlib import Path

from queens_render.frames import Reel
from queens_render.writers.picture import write_png

STEM = "frame-"


def numbers(count: int) -> list[str]:
    return [f"{number:0{len(str(count - 1))}}" for number in range(count)]


def write(path: Path, reel: Reel) -> None:
    for (canvas, frame), number in zip(reel.pictures(), numbers(reel.count), strict=True):
        write_png(path / f"{STEM}{number}.png", canvas, reel.title, frame.caption)
