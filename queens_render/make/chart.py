"""`stats --chart`: why backtracking wins."""

from pathlib import Path

from queens_render.medium import Medium
from queens_render.options import Options
from queens_render.publish.picture import publish_picture
from queens_render.result import Result
from queens_render.scenes.chart import chart_scene
from queens_render.timeline.timeline import Timeline
from queens_render.writers.movie import Movie


def chart(timeline: Timeline, path: Path, options: Options) -> Result:
    def movie(medium: Medium) -> Movie:
        return Movie([chart_scene(timeline, options, medium)], medium)

    return publish_picture(path, movie, options).result
