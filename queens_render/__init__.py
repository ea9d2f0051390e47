"""Record the N-Queens backtracking search and export it as videos, GIFs and pictures.

The names in `__all__` are public. Nothing else is.
"""

TYPE_CHECKING = False  # even `typing` is loaded late, so that an early Ctrl-C finds its handler
if TYPE_CHECKING:
    from queens_render.api import *  # noqa: F403

__version__ = "1.4.0"
__all__ = [  # noqa: F405
    "Board",
    "Event",
    "QueensError",
    "QueensWarning",
    "Result",
    "Trace",
    "Written",
    "exercises",
    "figure",
    "lecture",
    "load",
    "mark",
    "position",
    "race",
    "render",
    "search",
    "snapshots",
    "still",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from queens_render import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
