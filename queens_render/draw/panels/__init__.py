"""The parts of a picture, one file each. Cards are those that a user adds beside the board."""

from queens_render.draw.panels.arrays import ArraysPanel
from queens_render.draw.panels.card import Card
from queens_render.draw.panels.code import CodePanel
from queens_render.draw.panels.solutions import SolutionsPanel
from queens_render.draw.panels.stack import StackPanel
from queens_render.draw.panels.tree import TreePanel

CARDS: dict[str, type[Card]] = {
    "tree": TreePanel,
    "code": CodePanel,
    "stack": StackPanel,
    "arrays": ArraysPanel,
    "solutions": SolutionsPanel,
}
