"""Measures text as a slide sets it, in Arial, which need not be installed here."""

from functools import lru_cache
from math import ceil

from queens_render.draw.text import Face, Pen, is_wide

# The characters of each width, in thousandths of the text size, rounded up.
_PLAIN = {
    222: "'ijl",
    278: " !,./:;I[\\]ft|",
    334: "()-`r{}",
    400: '"*',
    500: "J^cksvxyz",
    557: "#$0123456789?L_abdeghnopqu–",
    611: "+<=>FTZ~",
    667: "&ABEKPSVXY",
    723: "CDHNRUw",
    778: "GOQ",
    834: "Mm",
    890: "%",
    944: "W",
    1016: "@",
}
_BOLD = {
    278: " ',./I\\ijl",
    334: "!()-:;[]`ft|",
    400: "*r{}",
    500: '"z',
    557: "#$0123456789J_aceksvxy–",
    611: "+<=>?FLTZ^bdghnopqu~",
    667: "EPSVXY",
    723: "&ABCDHKNRU",
    778: "GOQw",
    834: "M",
    890: "%m",
    944: "W",
    1016: "@",
}
_WIDER = 1.12  # allowed for any other character, beside our own font's


class Arial(Pen):
    """A pen for measuring and wrapping only."""

    def width(self, text: str, size: int) -> int:
        return ceil(size * sum(_width(sign, self.face) for sign in text) / 1000)


@lru_cache(maxsize=4096)
def _width(sign: str, face: Face) -> float:
    for width, signs in (_BOLD if face == "bold" else _PLAIN).items():
        if sign in signs:
            return width
    return 1000 if is_wide(sign) else _WIDER * Pen(face).width(sign, 1000)
