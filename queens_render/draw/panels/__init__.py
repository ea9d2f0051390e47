"""The panels that a user can ask for, one file each."""

from queens_render.draw.panels.base import Panel
from queens_render.draw.panels.caption import CaptionPanel
from queens_render.draw.panels.counters import CountersPanel

PANELS: dict[str, type[Panel]] = {"counters": CountersPanel, "caption": CaptionPanel}
