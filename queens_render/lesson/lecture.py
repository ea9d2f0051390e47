"""`lecture`: a script's scenes end to end, with their words."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from queens_render.errors import InputError, Message, option_context, quote, warn
from queens_render.export import Output, publish
from queens_render.files import explained, staged_file
from queens_render.film.effects import (
    arriving,
    described_as,
    placed_logo,
    pointing,
    sharing_the_frame,
    with_logo,
)
from queens_render.film.movie import Movie
from queens_render.film.narration import Narration, narrate
from queens_render.film.notes import as_pages
from queens_render.film.profile import OutputProfile, Timed
from queens_render.film.scene import OPENING, Phrase, Scene, clock
from queens_render.formats import LECTURES, Format
from queens_render.lesson.builtin import lesson_text
from queens_render.lesson.markup import literal, sentences
from queens_render.lesson.recordings import Recordings
from queens_render.lesson.script import (
    Script,
    ScriptScene,
    Speech,
    parse_script,
    read_text,
    script_location,
)
from queens_render.lesson.speech import Sounds, phrases
from queens_render.lesson.voice import speaker
from queens_render.options import Options
from queens_render.options.values import MAX_SECONDS
from queens_render.puzzle.position import Position
from queens_render.reporting import Result, Written, watcher
from queens_render.scenes import KINDS
from queens_render.scenes.builder import SceneBuilder, check_style, wide_style
from queens_render.targets import check_place, targets_of
from queens_render.words import LANGUAGES
from queens_render.words.spoken import spoken

_LEAST_RUN = 3  # seconds
_CAPTION_SECONDS = 2  # that a search would have spent at a moment, had it no words there
_TOO_LONG = (
    "The lecture would pass the limit of 4 hours. "
    "Split it, lower 'duration' or 'hold', or raise 'speed'."
)


def lecture_movie(script: Script, sounds: Sounds, profile: OutputProfile) -> Movie:
    language = LANGUAGES[script.options.lang].CODE
    if isinstance(profile, Timed):
        scenes = _narrated(script, sounds, profile, script.options.words == "screen")
        if sounds.voice or not script.options.voice:  # or these are not the times that count
            for entry, scene in zip(script.scenes, scenes, strict=True):
                _warn_if_overlong(entry, scene, profile)
        scenes = (
            list(map(drafted, scenes)) if profile.is_draft else _joined(script, scenes, profile)
        )
    else:  # a deck is the film, stopped at each sentence
        film = Timed(replace(profile.surface, footer="none"))
        scenes = [as_pages(scene) for scene in _narrated(script, sounds, film, prints_all=True)]
    names = [str(entry.number) for entry in script.scenes]
    return Movie(
        scenes,
        profile,
        language=language,
        scene_names=names,
        is_lecture=True,
        is_excerpt=script.is_excerpt,
    )


def drafted(scene: Scene[Any]) -> Scene[Any]:
    """The scene with the same pictures at the same times, and no movement between them."""
    return replace(scene, motion=iter)


def _joined(script: Script, scenes: list[Scene[Any]], profile: Timed) -> list[Scene[Any]]:
    """The scenes, each with its transition from the one before."""
    later = (
        scene if entry.is_cut_to else arriving(scene, previous, profile)
        for entry, (previous, scene) in zip(script.scenes[1:], pairwise(scenes), strict=True)
    )
    return [scenes[0], *later]


def _narrated(script: Script, sounds: Sounds, profile: Timed, prints_all: bool) -> list[Scene[Any]]:
    """Each scene with its words and its pointers. Words without sound are always printed."""
    scenes = []
    ticks = 0
    task = "Speaking" if sounds.voice else "Checking"
    path = script.options.logo
    logo = placed_logo(path, wide_style(script.options, 1, profile.surface)) if path else None
    for entry in watcher.get().track(script.scenes, len(script.scenes), task):
        with script_location(entry.place):
            if entry.builder.least_seconds() > MAX_SECONDS:
                raise InputError(_TOO_LONG)
            words = _narration(entry, sounds, profile, prints_all)
            sized = entry.with_options(size=logo.room.size) if logo else entry
            with sharing_the_frame(logo):
                scene = _builder_under(sized, words, profile).scene(profile)
                _ = scene.stage.size  # a picture that does not fit is refused here, with its place
            scene = pointing(narrate(scene, words, profile), profile)
            scenes.append(described_as(scene, entry.fill(entry.alt)) if entry.alt else scene)
            ticks += sum(shot.ticks for shot in scenes[-1].shots)
            if ticks > MAX_SECONDS * profile.rate:
                raise InputError(_TOO_LONG)
    return [with_logo(scene, logo) for scene in scenes] if logo else scenes


def _narration(entry: ScriptScene, sounds: Sounds, profile: Timed, prints_all: bool) -> Narration:
    def said(speech: Speech, at: Position | None = None) -> list[Phrase]:
        found = phrases(speech, partial(entry.marked, at=at), entry.builder.words, profile, sounds)
        # A question stays in sight while the class thinks, even if it was spoken.
        return [
            replace(phrase, is_printed=True) if prints_all or phrase.is_question else phrase
            for phrase in found
        ]

    halts = {OPENING: said(entry.speech)}
    for moment, speech in entry.moments.items():
        with option_context("at"):
            place, at = entry.builder.place_of(moment)
            with script_location(str(moment)):
                halts.setdefault(place, []).extend(said(speech, at))
    duration = entry.builder.options.duration
    return Narration(
        opening=halts.pop(OPENING),
        halts={place: each for place, each in halts.items() if each},
        ticks=profile.ticks(duration) if duration else None,
        chapter=entry.fill(entry.chapter),
    )


def _builder_under(entry: ScriptScene, words: Narration, profile: Timed) -> SceneBuilder:
    """The topic with its placeholders filled, a caption for the words, and the time they leave."""
    options = entry.builder.options
    duration = None
    if options.duration and KINDS[entry.show].runs:
        said = sum(phrase.ticks for phrase in words.phrases if phrase.waits)
        halts = sum(any(phrase.waits for phrase in each) for each in words.halts.values())
        left = options.duration - float(said / profile.rate) + _CAPTION_SECONDS * halts
        duration = max(left, _LEAST_RUN)
    title = entry.fill(options.title)
    is_all_heard = words.phrases and not any(phrase.is_printed for phrase in words.phrases)
    options = replace(options, title=title, duration=duration, prints_words=not is_all_heard)
    lines = {name: tuple(map(entry.fill, each)) for name, each in entry.lines.items()}
    return replace(entry.builder, options=options, keys={**entry.builder.keys, **lines})


def _warn_if_overlong(entry: ScriptScene, scene: Scene[Any], profile: Timed) -> None:
    duration = entry.builder.options.duration
    if duration and scene.tally.ticks > profile.ticks(duration):
        warn(
            f"{entry.place} lasts {float(scene.tally.ticks / profile.rate):.1f} s: its words "
            f"need more than its duration of {duration:g} s. Raise it, or say less."
        )


_LONGEST_NAME = 40  # characters of a chapter's name in a file's


class Chapter(NamedTuple):
    number: int
    name: str
    scenes: list[ScriptScene]

    def path_for(self, whole: Path) -> Path:
        """The name of this chapter's own file: talk.mp4 becomes talk-02-the-search.mp4."""
        words = "-".join(re.findall(r"[^\W_]+", self.name.lower()))[:_LONGEST_NAME]
        return whole.with_stem(f"{whole.stem}-{self.number:02}-{words}".rstrip("-"))


def chapters_of(script: Script) -> list[Chapter]:
    chapters: list[Chapter] = []
    for entry in script.scenes:
        if entry.chapter:
            chapters.append(Chapter(len(chapters) + 1, entry.fill(entry.chapter), []))
        if chapters:
            chapters[-1].scenes.append(entry)
    if not chapters:
        raise InputError('This lecture has no chapters. Give some scenes a line chapter = "Name".')
    return chapters


def chosen(script: Script) -> Script:
    """The script with only the scenes that its options ask for."""
    options = script.options
    if options.scene and options.chapter is not None:
        raise InputError(
            Message("{option.scene} and {option.chapter} both pick scenes. Give only one of them.")
        )
    if options.chapter is not None:
        with option_context("chapter"):
            return _only(script, _named(options.chapter, chapters_of(script)).scenes)
    if not options.scene:
        return script
    if options.scene[-1] > len(script.scenes):
        raise InputError(
            Message(
                "{option.scene}: There is no scene {number}; the last is {last}. "
                "{option.dry_run} lists them.",
                number=options.scene[-1],
                last=len(script.scenes),
            )
        )
    return _only(script, [entry for entry in script.scenes if entry.number in options.scene])


def by_chapter(whole: Script, part: Script) -> list[tuple[Chapter, Script]]:
    """Each chapter that has any of the part's scenes, with a script of just those."""
    numbers = {entry.number for entry in part.scenes}
    with option_context("split"):
        chapters = chapters_of(whole)
    own = ([entry for entry in each.scenes if entry.number in numbers] for each in chapters)
    pairs = zip(chapters, own, strict=True)
    return [(chapter, _only(whole, scenes)) for chapter, scenes in pairs if scenes]


def _only(script: Script, scenes: Sequence[ScriptScene]) -> Script:
    """An excerpt. If it begins within a chapter, it still opens with that chapter's name."""
    first, *rest = scenes
    earlier = [entry for entry in script.scenes[: first.number] if entry.chapter]
    if earlier:
        first = replace(first, chapter=literal(earlier[-1].fill(earlier[-1].chapter)))
    return script._replace(scenes=[first, *rest], is_excerpt=True)


def _named(typed: str, chapters: Sequence[Chapter]) -> Chapter:
    """The chapter of that name or number, or else the only one whose name holds those words."""

    def plain(text: str) -> str:
        return " ".join(text.casefold().split())

    wanted = plain(typed)
    found = (
        [each for each in chapters if plain(each.name) == wanted]
        or [each for each in chapters if str(each.number) == wanted.lstrip("0")]
        or [each for each in chapters if not wanted.isdigit() and wanted in plain(each.name)]
    )
    if len(found) == 1:
        return found[0]
    cause = "Several chapters are" if found else "No chapter is"
    listed = "; ".join(f"{each.number} {each.name}" for each in found or chapters)
    raise InputError(f"{cause} called {quote(typed)}. Give a name or a number: {listed}.")


def chapter_list(path: Path, movie: Movie) -> str:
    """The chapters, as YouTube wants them in a video's description."""
    return "".join(f"\n{_clock(movie, cue.begin)} {cue.text}" for cue in movie.chapters)


def scene_list(script: Script, path: Path, movie: Movie) -> str:
    lines = [""]
    scenes = zip(script.scenes, movie.scenes, movie.starts, strict=True)
    for entry, scene, start in scenes:
        seconds = float(scene.tally.ticks / movie.rate)
        about = f"{entry.show:<10}{seconds:6.1f} s  {entry.fill(entry.chapter)}"
        lines.append(f"{_clock(movie, start):>6}  scene {entry.number:<3} {about}".rstrip())
    return "\n".join(lines)


def spoken_list(script: Script) -> str:
    """Each sentence as the voice gets it, under the number of its scene."""
    lines = [""]
    for entry in script.scenes:
        lang = entry.builder.options.lang
        lines.append(f"Spoken in scene {entry.number}:")
        lines += [f"  {spoken(each, lang, script.pronounce)}" for each in _unrecorded(entry)]
    return "\n".join(lines)


def _unrecorded(entry: ScriptScene) -> Iterator[str]:
    """Yields the sentences of a scene that have no recording, in the script's order."""
    moments = [
        (speech, entry.builder.place_of(moment)[1]) for moment, speech in entry.moments.items()
    ]
    for speech, at in [(entry.speech, None), *moments]:
        for text, audio in speech.parts:
            if not audio:
                yield from sentences(entry.marked(text, at).text)


def _clock(movie: Movie, ticks: int) -> str:
    return clock(float(ticks / movie.rate))


Targets = dict[Path, Format]
Part = tuple[Script, Targets]


def lecture(names: Sequence[object], options: Options) -> Result:
    if options.spoken and (options.write_script or not options.dry_run):
        raise InputError(
            Message(
                "{option.spoken} lists the sentences of a dry run. "
                "Give it with {option.dry_run}, and without {option.write_script}."
            )
        )
    if options.write_script:
        return _write_script(options.write_script, names, options)
    whole = _script(options)
    script = chosen(whole)
    parts = _parts(whole, script, names or [_usual_name(whole)], options)
    with explained(Path("the temporary folder")), TemporaryDirectory() as scratch:
        sounds = Sounds(Recordings(Path(scratch)))
        outputs = _outputs(parts, sounds, sounds)
        for output in outputs:  # every fault is found before a word is spoken
            output.planned(script.options)
        voice = script.options.voice
        if voice and any(output.format.has_voice for output in outputs):
            if options.dry_run:
                warn("A dry run speaks nothing, so these times are for reading pace.")
            else:
                languages = {scene.builder.options.lang for scene in script.scenes}
                speak = speaker(voice, languages, script.pronounce, Path(scratch))
                outputs = _outputs(parts, sounds, sounds._replace(voice=speak))
        return publish(outputs, script.options)


def _usual_name(script: Script) -> str:
    """An excerpt or a draft never takes the name of the whole film."""
    options = script.options
    name = f"output/lecture-{options.queens or script.scenes[0].builder.n}"
    if options.scene or options.chapter:
        numbers = [entry.number for entry in chosen(script).scenes]
        name += "-scene-" + "-".join(map(str, sorted({numbers[0], numbers[-1]})))
    return f"{name}-draft.mp4" if options.draft else f"{name}.mp4"


def _parts(whole: Script, script: Script, names: Sequence[object], options: Options) -> list[Part]:
    """What is to be written: one script with its targets, or one for each chapter."""
    targets = targets_of(names, LECTURES, options)
    parts = [(script, targets)]
    if options.split:
        parts = [
            (own, {chapter.path_for(path): format for path, format in targets.items()})
            for chapter, own in by_chapter(whole, script)
        ]
    for _, own_targets in parts:
        for path, format in own_targets.items():
            check_place(path, format, whole.inputs)
    return [(own, _with_remarks(own, own_targets)) for own, own_targets in parts]


def _with_remarks(script: Script, targets: Targets) -> Targets:
    """The first film's summary lists chapters or scenes, and the last output's any speech."""
    options = script.options
    remarks: dict[Path, list[Callable[[Path, Movie], str]]] = {path: [] for path in targets}
    for path, format in targets.items():
        if options.draft and format.is_video:
            remarks[path].append(
                lambda *_: " (a draft: its frame rate varies, so it is not for an editor)"
            )
    first_film = next((path for path, format in targets.items() if format.has_length), None)
    if first_film and options.dry_run:
        remarks[first_film].append(partial(scene_list, script))
    elif first_film and not options.split:
        remarks[first_film].append(chapter_list)
    if options.spoken:
        remarks[list(targets)[-1]].append(lambda *_: spoken_list(script))

    def remark(path: Path, movie: Movie) -> str:
        return "".join(each(path, movie) for each in remarks[path])

    return {path: format._replace(remark=remark) for path, format in targets.items()}


def _outputs(parts: Sequence[Part], for_reading: Sounds, for_hearing: Sounds) -> list[Output]:
    """Outputs that want the same movie share it."""
    movie = cache(lambda index, sounds, profile: lecture_movie(parts[index][0], sounds, profile))
    return [
        Output(
            path,
            format,
            partial(movie, index, for_hearing if format.has_voice else for_reading),
            index,
        )
        for index, (_, targets) in enumerate(parts)
        for path, format in targets.items()
    ]


def _script(options: Options) -> Script:
    if path := options.script:
        script = parse_script(read_text(path), str(path), path.parent, options)
    else:
        script = parse_script(lesson_text(options), "The lesson", Path(), options)
    check_style(script.options)
    for scene in script.scenes:
        with script_location(scene.place):
            check_style(replace(scene.builder.options, title=" ".join(scene.texts())))
    return script


def _write_script(path: Path, names: Sequence[object], options: Options) -> Result:
    if names or options.script:
        raise InputError(
            Message(
                "{option.write_script} renders nothing. Leave out the outputs and {option.script}."
            )
        )
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path} is no name for a script. End it in .toml.")
    check_style(options)
    text = lesson_text(options)
    with explained(path):
        if path.is_file() and read_text(path) != text:
            raise InputError(
                f"{path} exists, and may hold your edits. Delete it, or choose another name."
            )
    if not options.dry_run:
        with staged_file(path) as draft:
            draft.write_text(text, "utf-8", newline="\n")
    return Result((Written(path, bytes=None if options.dry_run else len(text.encode())),))
