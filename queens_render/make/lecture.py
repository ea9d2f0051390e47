"""`lecture`: a script's scenes end to end, with their words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from queens_render.draw.look import check_look
from queens_render.errors import InputError, warn
from queens_render.lesson.builtin import lesson_text
from queens_render.lesson.narrated import Narrated
from queens_render.lesson.script import Script, blamed, parse_script, read_text
from queens_render.lesson.speech import Sounds
from queens_render.lesson.voice import Voice, model_of
from queens_render.medium import Medium
from queens_render.options import Options
from queens_render.progress import watcher
from queens_render.publish import publish
from queens_render.publish.output import Output
from queens_render.publish.targets import targets_of
from queens_render.result import Result, Written
from queens_render.staging import explained, staged_file
from queens_render.words import LANGUAGES
from queens_render.writers import sound
from queens_render.writers.formats import LECTURES
from queens_render.writers.movie import Movie
from queens_render.writers.sound import Sound


def lecture(names: Sequence[object], options: Options) -> Result:
    if options.write_script:
        return _write_script(options.write_script, names, options)
    script = _script(options)
    n = script.options.queens or script.scenes[0].timeline.n
    targets = targets_of(names or [f"output/lecture-{str(n).strip()}.mp4"], LECTURES, options)
    with explained(Path("the temporary folder")), TemporaryDirectory() as folder:
        silent = Sounds(_recordings(Path(folder)))
        checked = cache(partial(_movie, script, silent))
        outputs = [Output(path, format, checked) for path, format in targets.items()]
        for output in outputs:  # every fault is found before a word is spoken
            output.planned(script.options)
        is_timed = any(format.medium.kind == "timed" for format in targets.values())
        if script.options.voice and is_timed:
            outputs = _with_voice(outputs, script, silent, Path(folder))
        remark = _scene_list if options.dry_run else _chapter_list
        first = next((each for each in outputs if each.format.medium.kind == "timed"), None)
        listed = first and first._replace(format=first.format._replace(remark=remark))
        return publish([listed or o if o is first else o for o in outputs], script.options)


def _script(options: Options) -> Script:
    if path := options.script:
        script = parse_script(read_text(path), str(path), path.parent, options)
    else:
        script = parse_script(lesson_text(options), "The lesson", Path(), options)
    check_look(script.options)
    first = script.scenes[0]
    chapter = first.chapter
    title = script.options.title.replace("{", "{{").replace("}", "}}")
    if not chapter and any(scene.chapter for scene in script.scenes):  # one must begin at 0:00
        chapter = title or script.options.words(1).say("start")
    titled = (
        first.options
        if first.show != "text"
        else replace(first.options, title=first.options.title or title)
    )
    script.scenes[0] = replace(first, chapter=chapter, options=titled)
    for scene in script.scenes:
        with blamed(scene.place):
            shown = " ".join(scene.texts())
            check_look(replace(scene.options, title=shown))
    return script


def _write_script(path: Path, names: Sequence[object], options: Options) -> Result:
    if names or options.script:
        raise InputError("--write-script renders nothing. Leave out the outputs and --script.")
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path} is no name for a script. End it in .toml.")
    text = lesson_text(options)
    if path.is_file() and read_text(path) != text:
        raise InputError(
            f"{path} exists, and may hold your edits. Delete it, or choose another name."
        )
    if not options.dry_run:
        with staged_file(path) as draft:
            draft.write_text(text, "utf-8", newline="\n")
    return Result((Written(path, bytes=None if options.dry_run else len(text.encode())),))


def _recordings(folder: Path) -> Callable[[Path], Sound]:
    names = (folder / f"{number}.pcm" for number in count())

    @cache
    def recording(path: Path) -> Sound:
        try:
            sound.level(path, levelled := next(names))
        except OSError as error:
            raise InputError(
                f"key 'audio': Cannot read {path} ({error}). Save it again as WAV."
            ) from None
        if (found := Sound.of(levelled)).seconds > sound.MAX_SECONDS:
            raise InputError(f"key 'audio': {path} is past the limit of one hour. Split it.")
        return found

    return recording


def _with_voice(
    outputs: list[Output], script: Script, silent: Sounds, folder: Path
) -> list[Output]:
    options = script.options
    if options.dry_run or not options.voice:
        warn("A dry run speaks nothing, so these times are for reading pace.")
        return outputs
    models = {
        scene.options.lang: model_of(options.voice, scene.options.lang) for scene in script.scenes
    }
    voices = {lang: Voice(model, folder) for lang, model in models.items()}
    sounds = silent._replace(voice=lambda text, words: voices[words.lang].say(text, words))
    spoken = cache(partial(_movie, script, sounds))
    return [o._replace(movie=spoken) if o.format.medium.kind == "timed" else o for o in outputs]


def _movie(script: Script, sounds: Sounds, medium: Medium) -> Movie:
    task = "Speaking" if sounds.voice else "Checking"
    casts = watcher.get().track(script.scenes, len(script.scenes), task)
    scenes = [Narrated(cast, medium, sounds) for cast in casts]
    if sounds.voice or not script.options.voice:
        for scene in scenes:
            scene.warn_if_overlong()
    return Movie(scenes, medium, language=LANGUAGES[script.options.lang].CODE)


def _clock(movie: Movie, ticks: int) -> str:
    minutes, seconds = divmod(int(ticks / movie.medium.rate), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}"


def _chapter_list(path: Path, movie: Movie) -> str:
    """As YouTube wants it in a video's description."""
    return "".join(f"\n{_clock(movie, cue.begin)} {cue.text}" for cue in movie.chapters)


def _scene_list(path: Path, movie: Movie) -> str:
    lines, time = [""], 0
    for number, scene in enumerate(movie.scenes, 1):
        assert isinstance(scene, Narrated)
        seconds = float(scene.tally.ticks / movie.medium.rate)
        about = f"{scene.cast.show:<10}{seconds:6.1f} s  {scene.chapter}"
        lines.append(f"{_clock(movie, time):>6}  scene {number:<3} {about}".rstrip())
        time += scene.tally.ticks
    return "\n".join(lines)
