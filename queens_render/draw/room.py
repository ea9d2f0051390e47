"""The refusal of a picture that has too little room, and advice on a size that has enough."""

from collections.abc import Callable

from queens_render.draw.sprites import Size
from queens_render.errors import InputError, Message

# The last is the largest picture allowed.
_USUAL_SIZES = [
    (1280, 720),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
    (1080, 1920),
    (2560, 1080),
    (4096, 4096),
]


class NoRoomError(InputError):
    """A picture that cannot be read at its size. `export.plan` adds a size at which it can."""


def size_text(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def with_size_advice(cause: Message, asked: Size | None, fits: Callable[[Size], object]) -> Message:
    """The message, and then a usual size that fits: if possible, one as sharp as that asked for."""
    short_side = min(asked or (0, 0))
    for size in sorted(_USUAL_SIZES, key=lambda size: min(size) < short_side):
        if fits(size):
            text = "{cause} There is room with {option.size:{size}}."
            return Message(text, cause=cause, size=size_text(size))
    return cause
