"""Commands that make one picture: it is returned, and also saved if there is a target."""

from collections.abc import Callable
from functools import cache

from PIL import Image

from queens_render.draw.look import check_look
from queens_render.medium import Medium
from queens_render.options import Options
from queens_render.publish import publish
from queens_render.publish.output import Output
from queens_render.publish.targets import Formats, targets_of
from queens_render.result import Result
from queens_render.writers.formats import PICTURES, SINGLE
from queens_render.writers.movie import Movie


def publish_picture(
    target: object, movie: Callable[[Medium], Movie], options: Options, formats: Formats = PICTURES
) -> tuple[Image.Image, Result]:
    targets = targets_of([] if target is None else [target], formats, options)
    check_look(options)
    once = cache(movie)
    outputs = [Output(path, format, once) for path, format in targets.items()]
    result = publish(outputs, options)
    return next(once(SINGLE).pictures())[0], result
