"""Rebuilds the pictures of the README and the docs: python docs/build_gallery.py"""

from pathlib import Path
from tempfile import TemporaryDirectory

import queens_render as qr
from queens_render.cli.commands import app

GALLERY = Path(__file__).parents[1] / "output" / "gallery"
TEXT = "counters,caption"


def still(name, trace, at, cards, size="960x540", **look):
    qr.still(trace, GALLERY / f"{name}.png", at=at, panels=f"{TEXT},{cards}", size=size, **look)


four, six, eight = qr.search(4), qr.search(6), qr.search(8)
qr.render(four, GALLERY / "four.gif", panels=f"{TEXT},tree", size="960x540")
qr.render(eight, GALLERY / "recap.gif", max_size="2MB")
still("lecture", eight, "solution:1", "tree")
still("tree-whole", eight, "end", "tree")
still("code", six, "attempt:27", "code")
still("arrays", six, "attempt:27", "arrays")
still("solutions", eight, "solution:92", "solutions")
still("pruning", qr.search(6, method="forward-checking"), "step:4", "code")
still("given", qr.search(8, given="d5"), "start", "", "480x600", show_attacks=True)
for theme, lang in (("light", "en"), ("dark", "cs"), ("print", "zh")):
    still(f"theme-{theme}", four, "attempt:34", "tree", theme=theme, lang=lang)
with TemporaryDirectory() as folder:
    qr.snapshots(eight, folder, unique=True, sheet=GALLERY / "twelve.png")
app(["stats", "--chart", str(GALLERY / "chart.png"), "--size", "960x540"], standalone_mode=False)
