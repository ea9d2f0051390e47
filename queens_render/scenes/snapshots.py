"""A picture of each solution."""

from collections.abc import Sequence
from typing import Any

from queens_render.film.movie import Movie
from queens_render.film.profile import OutputProfile, Paged
from queens_render.film.scene import Scene, Shot
from queens_render.puzzle.events import Moment
from queens_render.scenes.builder import SceneBuilder
from queens_render.scenes.search.builder import SearchBuilder
from queens_render.scenes.search.view import SearchView
from queens_render.timeline.clip import clip_of


class SnapshotsBuilder(SceneBuilder):
    """A page for each solution, under its number. Its one key, `found`, holds their positions."""

    def deck(self, profile: Paged) -> Scene[SearchView]:
        found = self.keys["found"]
        clip = clip_of(self.timeline, self.options.start, Moment("solution", found[-1].solutions))
        shots = [Shot(SearchView(position.step)) for position in found]
        return SearchBuilder(self.options, self.searches).scene_of_shots(shots, clip, profile)

    def join(self, scenes: Sequence[Scene[Any]], profile: OutputProfile) -> Movie:
        numbers = [position.solutions for position in self.keys["found"]]
        return Movie(scenes, profile, numbers=numbers)
