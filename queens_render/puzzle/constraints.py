"""The puzzle as a constraint problem: a row is a variable, and its free squares are its domain."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from queens_render.puzzle.board import Markers, Square
from queens_render.puzzle.events import REMEMBERED

_Domains = dict[int, int]  # for each empty row, a bit for each column that is left


class Removal(NamedTuple):
    """A square that goes, and the empty row in which it attacks all that is left."""

    square: Square
    row: int


def propagate(markers: Markers) -> list[Removal]:
    """What arc consistency removes from the free squares, in order, stopping if a row is emptied.

    It starts with the first queen, so it removes nothing from an empty board.
    """
    queens = tuple(filter(None, markers.rows))
    return list(_removals_for(markers.n, queens)) if queens else []


def remaining(markers: Markers, removals: Iterable[Removal] = ()) -> dict[int, list[int]]:
    """The columns of each empty row that are neither attacked nor removed."""
    domains = _domains(markers.n, filter(None, markers.rows))
    for square, _ in removals:
        domains[square.row] &= ~(1 << square.col)
    return {row: _columns(domain) for row, domain in domains.items()}


def emptied_row(markers: Markers) -> int | None:
    """The empty row that arc consistency leaves with no square, if there is one."""
    domains = remaining(markers, propagate(markers))
    return next((row for row, columns in domains.items() if not columns), None)


def scores(markers: Markers, row: int) -> dict[int, int]:
    """For each free column of a row, the free squares that it would leave the other empty rows."""
    domains = _domains(markers.n, filter(None, markers.rows))
    candidates = _columns(domains.pop(row, 0))
    return {
        col: sum(
            (domain & _spared(col, other - row)).bit_count() for other, domain in domains.items()
        )
        for col in candidates
    }


@lru_cache(maxsize=REMEMBERED)
def _removals_for(n: int, queens: tuple[Square, ...]) -> tuple[Removal, ...]:
    domains = _domains(n, queens)
    removals: list[Removal] = []
    while all(domains.values()) and (removal := next(_unsupported(domains), None)):
        removals.append(removal)
        domains[removal.square.row] ^= 1 << removal.square.col
    return tuple(removals)


def _unsupported(domains: _Domains) -> Iterator[Removal]:
    """The squares that attack all that is left of another row, in reading order."""
    # A queen attacks at most three squares of another row, so a larger domain supports them all.
    tight = [row for row, domain in domains.items() if domain.bit_count() <= 3]
    for row, domain in domains.items():
        for col, other in product(_columns(domain), tight):
            if other != row and not domains[other] & _spared(col, other - row):
                yield Removal(Square(row, col), other)


def _domains(n: int, queens: Iterable[Square]) -> _Domains:
    domains = dict.fromkeys(range(n), (1 << n) - 1)
    for row, col in queens:
        del domains[row]
        for other in domains:
            domains[other] &= _spared(col, other - row)
    return domains


@cache
def _spared(col: int, rows_away: int) -> int:
    """The bits of the columns that a queen does not attack in another row."""
    queen = 1 << col
    return ~(queen | queen << abs(rows_away) | queen >> abs(rows_away))


def _columns(domain: int) -> list[int]:
    return [col for col in range(domain.bit_length()) if domain >> col & 1]
