"""Progress, reported to whoever is watching. By default nobody is."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")


class Watcher:
    def searched(self, count: int, of: str = "events") -> None:
        """A search has come this far."""

    def track(self, items: Iterable[Item], total: int, task: str) -> Iterable[Item]:
        return items


watcher: ContextVar[Watcher] = ContextVar("watcher", default=Watcher())  # noqa: B039 (stateless)
