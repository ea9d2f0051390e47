"""`position`: any position, and its verdict."""

from queens_render.medium import Medium
from queens_render.options import Options
from queens_render.publish.picture import Picture, publish_picture
from queens_render.scenes.position import position_scene
from queens_render.timeline.verdict import Verdict
from queens_render.writers.movie import Movie


def position(verdict: Verdict, target: object, options: Options) -> Picture:
    def movie(medium: Medium) -> Movie:
        return Movie([position_scene(verdict, options, medium)], medium)

    return publish_picture(target, movie, options)
