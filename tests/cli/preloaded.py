"""Imported by the fork server alone: what each forked command would otherwise load for itself."""

import gc
from importlib import import_module

from PIL import Image

import queens_render as qr

LIBRARIES = ["rich.progress", "typer.rich_utils"]
WRITERS = ["pdf", "pptx"]

for name in (
    *LIBRARIES,
    "queens_render.cli.commands",
    *(f"queens_render.writers.{name}" for name in WRITERS),
    "tests.cli.forked",
):
    import_module(name)
Image.init()
qr.still(qr.search(4))  # loads the words, the fonts and the panels
gc.freeze()  # or each fork's collector would copy every page
