"""The lecture command: which script, which of its scenes and chapters, and into which files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from queens_render.errors import InputError, Message, option_context, quote, warn
from queens_render.export import Output, export, plan
from queens_render.files import files_of, is_among, staged_file, write_errors
from queens_render.film.movie import Link, Movie
from queens_render.film.scene import format_time
from queens_render.formats import LECTURES, Targets, check_place, targets_of
from queens_render.lesson.builtin import EXAMPLES, builtin_script, check_example, example_script
from queens_render.lesson.directing import Lecture
from queens_render.lesson.markup import escape_braces, split_sentences
from queens_render.lesson.recordings import Recordings
from queens_render.lesson.script import (
    Script,
    parse_script,
    read_text,
    script_location,
)
from queens_render.lesson.script_scene import ScriptScene
from queens_render.lesson.speech import SoundSources
from queens_render.lesson.voice import make_speaker
from queens_render.options import Options, Typed, values
from queens_render.reporting import Result, Written
from queens_render.styles import check_style
from queens_render.words.speech import spell_for_voice

_LONGEST_NAME = 40  # characters of a chapter's name in a file's


class _Episode(NamedTuple):
    """A whole lecture or, with --split, one chapter, and the files that hold it."""

    script: Script
    targets: Targets
    series: Mapping[Path, str] = {}  # of the files that the user did not name


def lecture(names: Sequence[object], typed: Typed) -> Result:
    """Writes the built-in lesson, or the script that the options name."""
    options = Options(**typed)
    if options.spoken and (options.write_script or not options.dry_run):
        raise InputError(
            Message(
                "{option.spoken} lists the sentences of a dry run. "
                "Give it with {option.dry_run}, and without {option.write_script}."
            )
        )
    if options.script and not (options.script.suffix or options.script.exists()):
        with option_context("script"):
            typed = {**typed, "script": example_script(str(options.script))}
        check_example(typed["script"], typed)
    if options.write_script:
        return _write_script(options.write_script, names, typed)
    whole = _read_script(typed)
    script = _excerpt(whole)
    targets = targets_of(names or [_default_name(whole, script)], LECTURES, typed)
    episodes = _split(whole, script, targets) if options.split else [_Episode(script, targets)]
    for episode in episodes:
        for path, format in episode.targets.items():
            check_place(path, format, whole.inputs)
    earlier = []
    if options.split and not script.is_excerpt:
        chapters = (file for path in targets for file in files_of(path.name, path.parent))
        earlier = [file for file in chapters if not is_among(file, whole.inputs)]

    options = script.options
    with write_errors(Path("the temporary folder")), TemporaryDirectory() as scratch:
        recorded = SoundSources(Recordings(Path(scratch)))
        outputs = _outputs(episodes, recorded, recorded)
        for output in outputs:  # every fault is found before a word is spoken
            plan(output, output.format.profile_for(options), options)
        if options.voice and any(output.format.takes("voice") for output in outputs):
            if options.dry_run:
                warn("A dry run speaks nothing, so these times are for reading pace.")
            else:
                languages = {scene.options.lang for scene in script.scenes}
                speak = make_speaker(options.voice, languages, script.pronounce, Path(scratch))
                outputs = _outputs(episodes, recorded, recorded._replace(voice=speak))
        return export(outputs, options, earlier)


def _default_name(whole: Script, excerpt: Script) -> str:
    """A script's film is named after it. An excerpt or a draft never takes the whole one's name."""
    options = whole.options
    name = f"output/{options.script.stem if options.script else f'lecture-{options.queens}'}"
    if excerpt.is_excerpt:
        name += _scene_ending(excerpt.scenes)
    return f"{name}-draft.mp4" if options.draft else f"{name}.mp4"


def _scene_ending(scenes: Sequence[ScriptScene]) -> str:
    """What an excerpt adds to a file's name, such as -scene-1-4_6."""
    numbers = [entry.number for entry in scenes]
    firsts = [each for each in numbers if each - 1 not in numbers]
    lasts = [each for each in numbers if each + 1 not in numbers]
    runs = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return "-scene-" + "_".join(runs)


def _outputs(
    episodes: Sequence[_Episode], recorded: SoundSources, with_voice: SoundSources
) -> list[Output]:
    """The outputs of each episode. Only those that carry the voice, or its times, wait for it."""
    outputs = []
    for index, (script, targets, series) in enumerate(episodes):
        voiced = Lecture(script, with_voice)
        unvoiced = voiced if with_voice is recorded else Lecture(script, recorded)
        for place, (path, format) in enumerate(targets.items()):
            source = voiced if format.takes("voice") else unvoiced
            source = replace(source, links=list(_links(episodes, index, place)))
            remark = partial(_remark, script, targets, path)
            outputs.append(Output(path, format, source.movie, index, remark, series.get(path, "")))
    return outputs


def _links(episodes: Sequence[_Episode], index: int, place: int) -> Iterator[Link]:
    """Links from one output of an episode to the same output of the episodes on either side."""
    for other, (script, targets, _) in enumerate(episodes):
        if abs(other - index) == 1:
            first = script.scenes[0]
            relation: Literal["prev", "next"] = "prev" if other < index else "next"
            yield Link(relation, first.fill(first.chapter), list(targets)[place].name)


def _read_script(typed: Typed) -> Script:
    if path := typed.get("script"):
        script = parse_script(read_text(path), str(path), path.parent, typed)
    else:
        script = parse_script(builtin_script(typed), "The lesson", Path(), typed)
    check_style(script.options)
    for scene in script.scenes:
        with script_location(scene.place):
            check_style(replace(scene.options, title=" ".join(scene.texts())))
    return script


def _write_script(path: Path, names: Sequence[object], typed: Typed) -> Result:
    options = Options(**typed)
    if names or (options.script and options.script.parent != EXAMPLES):
        raise InputError(
            Message(
                "{option.write_script} renders nothing. Leave out the outputs and {option.script}."
            )
        )
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path} is no name for a script. End it in .toml.")
    check_style(options)
    text = read_text(options.script) if options.script else builtin_script(typed)
    with write_errors(path):
        if path.is_file() and read_text(path) != text:
            raise InputError(
                f"{path} exists, and may hold your edits. Delete it, or choose another name."
            )
    if not options.dry_run:
        with staged_file(path) as draft:
            draft.write_text(text, "utf-8", newline="\n")
    return Result((Written(path, bytes=None if options.dry_run else len(text.encode())),))


# Parts of a lecture.


class _Chapter(NamedTuple):
    number: int
    name: str
    scenes: list[ScriptScene]

    def path_for(self, whole: Path, ending: str) -> Path:
        """The name of this chapter's own file: talk.mp4 becomes talk-02-the-search.mp4."""
        words = "-".join(re.findall(r"[^\W_]+", self.name.lower()))[:_LONGEST_NAME]
        return whole.with_stem(f"{whole.stem}-{self.number:02}-{words}".rstrip("-") + ending)


def _chapters_of(script: Script) -> list[_Chapter]:
    chapters: list[_Chapter] = []
    for entry in script.scenes:
        if entry.chapter:
            chapters.append(_Chapter(len(chapters) + 1, entry.fill(entry.chapter), []))
        if chapters:
            chapters[-1].scenes.append(entry)
    if not chapters:
        raise InputError('This lecture has no chapters. Give some scenes a line chapter = "Name".')
    return chapters


def _excerpt(script: Script) -> Script:
    """The script with only the scenes that its options ask for."""
    options = script.options
    if options.scene and options.chapter is not None:
        raise InputError(
            Message("{option.scene} and {option.chapter} both pick scenes. Give only one of them.")
        )
    if options.chapter is not None:
        with option_context("chapter"):
            chosen = _find_chapters(options.chapter, _chapters_of(script))
        return _only(script, [entry for chapter in chosen for entry in chapter.scenes])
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


def _split(whole: Script, excerpt: Script, targets: Targets) -> list[_Episode]:
    """A script and its own targets for each chapter that has any of the excerpt's scenes."""
    numbers = {entry.number for entry in excerpt.scenes}
    with option_context("split"):
        chapters = _chapters_of(whole)
    episodes = []
    for chapter in chapters:
        if scenes := [entry for entry in chapter.scenes if entry.number in numbers]:
            ending = _scene_ending(scenes) if len(scenes) < len(chapter.scenes) else ""
            renamed = {chapter.path_for(path, ending): path for path in targets}
            formats = {own: targets[path] for own, path in renamed.items()}
            series = {own: path.name + ending for own, path in renamed.items()}
            episodes.append(_Episode(_only(whole, scenes), formats, series))
    return episodes


def _only(script: Script, scenes: Sequence[ScriptScene]) -> Script:
    """An excerpt. A chapter whose first scene is left out begins at the first that is kept."""
    kept = []
    heading = ""
    for entry in script.scenes:
        heading = escape_braces(entry.fill(entry.chapter)) or heading
        if entry in scenes:
            kept.append(replace(entry, chapter=heading))
            heading = ""
    return script._replace(scenes=kept, is_excerpt=True)


def _find_chapters(typed: str, chapters: Sequence[_Chapter]) -> list[_Chapter]:
    """The chapters that a name, a part of one name, some numbers or a list of those stands for."""

    def plain(text: str) -> str:
        return " ".join(text.casefold().split())

    wanted = plain(typed)
    found = [each for each in chapters if plain(each.name) == wanted]
    if not found and re.fullmatch(r"\d[-–\d,， ]*", wanted):
        numbers = values.numbers(wanted)
        if numbers[-1] <= len(chapters):
            return [each for each in chapters if each.number in numbers]
    elif not found:
        found = [each for each in chapters if wanted in plain(each.name)]
    if len(found) == 1:
        return found
    if not found and len(names := re.split("[,，]", typed)) > 1:
        return [each for name in names for each in _find_chapters(name.strip(), chapters)]
    cause = "Several chapters are" if found else "No chapter is"
    listed = "; ".join(f"{each.number} {each.name}" for each in found or chapters)
    raise InputError(f"{cause} called {quote(typed)}. Give a name or a number: {listed}.")


# What the summary lists.


def _remark(script: Script, targets: Targets, path: Path, movie: Movie) -> str:
    """The text to add to an output's summary.

    The first film lists its chapters or scenes. With --spoken, the last output lists the speech.
    """
    options = script.options
    remark = ""
    if path == next((each for each, format in targets.items() if format.plays), None):
        if options.dry_run:
            remark += _scene_list(script, movie)
        elif not options.split:
            remark += _chapter_list(movie)
    if options.spoken and path == list(targets)[-1]:
        remark += _spoken_list(script)
    return remark


def _chapter_list(movie: Movie) -> str:
    """The chapters, as YouTube wants them in a video's description."""
    return "".join(f"\n{_clock(movie, cue.begin)} {cue.text}" for cue in movie.chapters)


def _scene_list(script: Script, movie: Movie) -> str:
    lines = [""]
    scenes = zip(script.scenes, movie.scenes, movie.starts, strict=True)
    for entry, scene, start in scenes:
        seconds = float(scene.counts.ticks / movie.rate)
        about = f"{entry.show:<10}{seconds:6.1f} s  {entry.fill(entry.chapter)}"
        lines.append(f"{_clock(movie, start):>6}  scene {entry.number:<3} {about}".rstrip())
    return "\n".join(lines)


def _spoken_list(script: Script) -> str:
    """Each sentence as the voice gets it, under the number of its scene."""
    lines = [""]
    for entry in script.scenes:
        lang = entry.options.lang
        lines.append(f"Spoken in scene {entry.number}:")
        lines += [
            f"  {spell_for_voice(each, lang, script.pronounce)}" for each in _unrecorded(entry)
        ]
    return "\n".join(lines)


def _unrecorded(entry: ScriptScene) -> Iterator[str]:
    """Yields the sentences of a scene that have no recording, in the script's order."""
    moments = [(speech, entry.place_of(moment)[1]) for moment, speech in entry.moments.items()]
    for speech, at in [(entry.speech, None), *moments]:
        for text, audio in speech.parts:
            if not audio:
                yield from split_sentences(entry.parse_speech(text, at).text)


def _clock(movie: Movie, ticks: int) -> str:
    return format_time(float(ticks / movie.rate))
