"""The puzzle as a constraint problem: a line is a variable, and its free squares its domain."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from queens_render.puzzle.board import Axis, Line, Markers, Square, squares_of
from queens_render.puzzle.events import REMEMBERED

_Domains = dict[int, int]  # by the number of each empty line, a bit for each place that is left


class Removal(NamedTuple):
    """A square that arc consistency prunes, and the line where a queen on it leaves no square."""

    square: Square
    line: Line


def propagate(markers: Markers, axis: Axis) -> list[Removal]:
    """What arc consistency removes from the free squares, in order, stopping if a line is emptied.

    It starts with the first queen, so it removes nothing from an empty board.
    """
    removals, _ = _propagation(markers.n, _queens(markers), axis)
    return list(removals)


def emptied_line(markers: Markers, axis: Axis) -> Line | None:
    """The empty line that arc consistency leaves with no square, if there is one."""
    _, domains = _propagation(markers.n, _queens(markers), axis)
    return next((Line(number, axis) for number, domain in domains.items() if not domain), None)


def remaining(markers: Markers, line: Line, removals: Iterable[Removal]) -> list[Square]:
    """The squares of a line that are neither attacked nor removed."""
    removed = {removal.square for removal in removals}
    return [square for square in markers.free_squares(line) if square not in removed]


def scores(markers: Markers, line: Line) -> dict[Square, int]:
    """For each free square of a line, the free squares that it would leave the other empty ones."""
    number, axis = line
    squares = line.squares(markers.n)
    domains = _domains(markers.n, _queens(markers), axis)
    candidates = _places(domains.pop(number, 0))
    return {
        squares[place]: sum(
            (domain & _spared(place, other - number)).bit_count()
            for other, domain in domains.items()
        )
        for place in candidates
    }


def _queens(markers: Markers) -> tuple[Square, ...]:
    return tuple(filter(None, markers.rows))


@lru_cache(maxsize=REMEMBERED)
def _propagation(
    n: int, queens: tuple[Square, ...], axis: Axis
) -> tuple[tuple[Removal, ...], _Domains]:
    """The removals that these queens cause, and the domains that are then left."""
    domains = _domains(n, queens, axis)
    squares = squares_of(n, axis)
    removals: list[Removal] = []
    while queens and all(domains.values()) and (found := next(_unsupported(domains), None)):
        number, place, other = found
        removals.append(Removal(squares[number][place], Line(other, axis)))
        domains[number] ^= 1 << place
    return tuple(removals), domains


def _unsupported(domains: _Domains) -> Iterator[tuple[int, int, int]]:
    """The line and place of each square that attacks all that is left of a line, and that line."""
    # A queen attacks at most three squares of another line, so a larger domain supports them all.
    tight = [number for number, domain in domains.items() if domain.bit_count() <= 3]
    for number, domain in domains.items():
        for place, other in product(_places(domain), tight):
            if other != number and not domains[other] & _spared(place, other - number):
                yield number, place, other


def _domains(n: int, queens: Iterable[Square], axis: Axis) -> _Domains:
    domains = dict.fromkeys(range(n), (1 << n) - 1)
    for number, place in map(axis.line_and_place, queens):
        del domains[number]
        for other in domains:
            domains[other] &= _spared(place, other - number)
    return domains


@cache
def _spared(place: int, lines_away: int) -> int:
    """The bits of the places that a queen does not attack in another line."""
    queen = 1 << place
    return ~(queen | queen << abs(lines_away) | queen >> abs(lines_away))


def _places(domain: int) -> list[int]:
    return [place for place in range(domain.bit_length()) if domain >> place & 1]
