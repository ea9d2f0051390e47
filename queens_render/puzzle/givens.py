"""Queens that the user sets before the search."""

from collections.abc import Iterable

from queens_render.errors import InputError, quote
from queens_render.puzzle.markers import Markers
from queens_render.puzzle.squares import Square, parse_square


def parse_givens(n: int, given: object) -> tuple[Square, ...]:
    """From "a8,d5" or a list of squares; top row first, whatever their order."""
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    is_pair = isinstance(given, tuple) and len(given) == 2 and all(type(x) is int for x in given)
    if is_pair or not isinstance(given, Iterable):
        raise InputError(f"--given takes names or a list of squares. Write [{quote(given)}].")
    markers = Markers(n)
    try:
        return tuple(sorted(markers.place(*parse_square(n, square)) for square in given))
    except InputError as error:
        raise InputError(f"--given: {error} Move or remove that queen.") from None
