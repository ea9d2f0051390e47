"""The panels that a user can ask for, one file each."""

from queens_render.draw.panels.arrays import ArraysPanel
from queens_render.draw.panels.base import Panel
from queens_render.draw.panels.caption import CaptionPanel
from queens_render.draw.panels.card import Card
from queens_render.draw.panels.code import CodePanel
from queens_render.draw.panels.counters import CountersPanel
from queens_render.draw.panels.solutions import SolutionsPanel
from queens_render.draw.panels.tree import TreePanel

CARDS: dict[str, type[Card]] = {
    "tree": TreePanel,
    "code": CodePanel,
    "arrays": ArraysPanel,
    "solutions": SolutionsPanel,
}
PANELS: dict[str, type[Panel]] = {"counters": CountersPanel, "caption": CaptionPanel, **CARDS}
