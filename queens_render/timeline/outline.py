"""The search tree of a clip, recorded in bounded memory.

A tree that outgrows its budget first loses its rejections. After that it keeps only the paths that
were live at regular instants, and the first solution between each two.
"""

from dataclasses import dataclass
from typing import NamedTuple

from queens_render.puzzle.events import MAX_EVENTS
from queens_render.puzzle.squares import Square
from queens_render.timeline.clip import Clip

NEVER = 2 * MAX_EVENTS
MOST_WITH_REJECTIONS = 1_200
MOST_NODES = 4_000


@dataclass(eq=False, slots=True)
class Node:
    """One attempt. Its times are step numbers."""

    parent: "Node | None"
    depth: int
    square: Square
    born: int
    died: int = NEVER
    solved: int = NEVER  # the first solution below it
    grain: int = 0  # it is kept while the instants are under 2 ** grain steps apart

    @property
    def rejected(self) -> bool:
        return self.born == self.died


class Outline(NamedTuple):
    nodes: list[Node]  # in order of birth; the root has no node
    steps: range
    depth: int
    thinned: bool
    profile: tuple[int, ...]  # at the clip's end


class _Recorder:
    def __init__(self) -> None:
        self.path: list[Node] = []
        self.done: list[Node] = []
        self.keeps_rejections = True
        self.coarseness = self.depth = 0
        self._last_solution = NEVER

    def attempt(self, square: Square, step: int) -> Node:
        depth = len(self.path) + 1
        self.depth = max(self.depth, depth)
        return Node(self.path[-1] if self.path else None, depth, square, step)

    def reject(self, square: Square, step: int) -> None:
        node = self.attempt(square, step)
        node.died = step
        self._keep(node)

    def solve(self, step: int) -> None:
        for node in self.path:
            node.solved = min(node.solved, step)
            node.grain = max(node.grain, (step ^ self._last_solution).bit_length())
        self._last_solution = step

    def lift(self, step: int) -> None:
        node = self.path.pop()
        node.died = step
        node.grain = max(node.grain, (node.born ^ step).bit_length())
        if node.grain > self.coarseness:
            self._keep(node)

    def _keep(self, node: Node) -> None:
        self.done.append(node)
        if self.keeps_rejections and len(self.done) > MOST_WITH_REJECTIONS:
            self.keeps_rejections = False
            self.done = [node for node in self.done if not node.rejected]
        while len(self.done) > MOST_NODES:
            self.coarseness += 1
            self.done = [node for node in self.done if node.grain > self.coarseness]


def outline(clip: Clip) -> Outline | None:
    """None if the search is no tree: it takes back a queen that was not the last one placed."""
    replay, tree, last = clip.replay(), _Recorder(), clip.final.step
    replay.seek_step(clip.first - 1)
    first = replay.step
    for square in replay.position().placed:
        tree.path.append(tree.attempt(square, first))
    while replay.step < last and replay.advance(1 if tree.keeps_rejections else last - replay.step):
        kind, row, col = replay.event
        if row is None or col is None:
            tree.solve(replay.step)
        elif kind == "place":
            tree.path.append(tree.attempt(Square(row, col), replay.step))
        elif kind == "lift":
            if tree.path[-1].square != (row, col):
                return None
            tree.lift(replay.step)
        elif tree.keeps_rejections:
            tree.reject(Square(row, col), replay.step)
    nodes = sorted(tree.done + tree.path, key=lambda node: (node.born, node.depth))
    steps = range(first, last + 1)
    return Outline(nodes, steps, max(tree.depth, 1), tree.coarseness > 0, clip.final.profile)
