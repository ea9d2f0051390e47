"""Record the N-Queens backtracking search and export it as videos, GIFs and pictures.

The names in `__all__` are public. Nothing else is.
"""

from queens_render.api import render, snapshots, still
from queens_render.errors import QueensError
from queens_render.puzzle.board import Board
from queens_render.puzzle.events import Event
from queens_render.puzzle.trace import Trace, load, search

__version__ = "1.0.0"
__all__ = [
    "Board",
    "Event",
    "QueensError",
    "Trace",
    "load",
    "render",
    "search",
    "snapshots",
    "still",
]
