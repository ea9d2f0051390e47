"""Reads a lecture's script into checked scenes. docs/scripts.md has the format."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from queens_render.draw.picture_file import MAX_PAGES, PictureFile
from queens_render.draw.style import load_theme
from queens_render.draw.text import WIDE
from queens_render.entrants import check_entrants, entrants_of, run_race
from queens_render.errors import (
    KEYWORDS,
    InputError,
    as_literal,
    choose,
    option_context,
    quote,
    warn,
)
from queens_render.files import file_path, read_up_to
from queens_render.lesson.markup import (
    check_placeholders,
    escape_braces,
    parse_markup,
)
from queens_render.lesson.script_scene import ScriptScene, Speech
from queens_render.options import DECLARED, Options, Typed, taken_by, values
from queens_render.puzzle.events import Moment, parse_moment
from queens_render.puzzle.local_search import Settings
from queens_render.puzzle.methods import METHODS
from queens_render.puzzle.notations import USUAL_N
from queens_render.scene_kinds import SCENE_OPTIONS, SCENES, read_shown_position
from queens_render.searches import DEFAULT_METHOD, Searches
from queens_render.toml_text import read_toml

_VERSION = 1
_MAX_CHARACTERS = 400_000
_MAX_SCENES = 100
_MAX_WORDS = 10_000
_MAX_LINES = 8
_MAX_ALT = 2_000  # characters
_MAX_PRONUNCIATIONS = 1_000
_MAX_PRONUNCIATION_LENGTH = 200

_TomlTable = dict[str, Any]

_WHOLE_FILM = [name for name, option in DECLARED.items() if option.is_for_whole_film]
_TRANSITIONS = ("smooth", "cut")
_SPEECH = ("say", "ask", "audio")
_RECORDINGS = (".wav", ".mp3", ".m4a")
_AS_TYPED = str.maketrans({"\n": r"\n", "\r": r"\r", "\t": r"\t"})  # no escapes in a file's name
_WORD = re.compile(rf"{WIDE}|(?:(?!{WIDE})\S){{1,20}}")


class Script(NamedTuple):
    """A whole script, checked."""

    options: Options  # of the whole film
    scenes: list[ScriptScene]
    pronounce: Mapping[str, str]  # what the voice gets for a written word
    inputs: list[Path]  # every file that it or the command names, used or not
    has_sound: bool  # anywhere in the whole script
    is_excerpt: bool = False  # only some of the scenes that were written


def read_text(path: Path) -> str:
    """A script file's text. One that is too long is refused."""
    text = read_up_to(path, _MAX_CHARACTERS, "Save it as UTF-8.")
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"{path} is past the limit of {_MAX_CHARACTERS:,} characters. Split it.")
    return text


def parse_script(text: str, name: str, folder: Path, typed: Typed) -> Script:
    """Checks a whole script. Its files are named relative to `folder`.

    What was typed for the command wins over the script's top level.
    """
    with script_location(name):
        top, tables = _top_level(text, folder)
        pronounce = top.pop("pronounce", {})
        transition = top.pop("transition", _TRANSITIONS[0])
        inputs = [value for value in top.values() if isinstance(value, Path)]
        top |= as_script_values(typed)
        whole = Options(**top)
    scenes = []
    searches = Searches()
    defaults = top | {"transition": transition}
    for number, table in enumerate(tables, 1):
        place = f"{name}, scene {number}"
        with script_location(place):
            scenes.append(_scene(number, place, table, defaults, folder, searches))
    if any(map(_names_the_code_panel, scenes)):
        defaults.pop("code", None)  # the top level's code is then only for scenes that list it
        scenes = [
            scene
            if _names_the_code_panel(scene)
            else _scene(scene.number, scene.place, table, defaults, folder, searches)
            for scene, table in zip(scenes, tables, strict=True)
        ]
    words = " ".join(text for scene in scenes for text in scene.texts())
    _warn_of_settings(pronounce, {*_WHOLE_FILM, *SCENE_OPTIONS}, words)
    count = len(_WORD.findall(words))
    if count > _MAX_WORDS:
        raise InputError(f"{name} has {count:,} words, past the limit of {_MAX_WORDS:,}. Split it.")
    scenes = list(map(_searched, scenes))
    scenes[0] = _first_scene(scenes, whole)
    inputs += [*whole.inputs, *(path for scene in scenes for path in scene.inputs())]
    speeches = [each for scene in scenes for each in (scene.speech, *scene.moments.values())]
    has_sound = bool(whole.voice) or any(speech.audio for speech in speeches)
    with script_location(name), option_context("title"):
        whole = replace(whole, title=scenes[0].fill(whole.title))
    return Script(whole, scenes, pronounce, inputs, has_sound)


@contextmanager
def script_location(place: str) -> Iterator[None]:
    """Adds the place in the script, and the key at fault, to any input error in the block."""
    try:
        yield
    except InputError as error:
        key = f"key '{key_of(error.option)}': " if error.option else ""
        raise type(error)(f"{place}: {key}{error.cause.spelt(in_a_script)}") from None


def key_of(name: str) -> str:
    """A script's name for an option."""
    return (name in DECLARED and DECLARED[name].key) or name


def in_a_script(name: str, value: str) -> str:
    return f"{key_of(name)} = {as_literal(value)}" if value else f"'{key_of(name)}'"


def as_script_values(typed: Typed) -> _TomlTable:
    """A command's values as a script holds them, where a title may have placeholders."""
    return {
        name: escape_braces(value) if name == "title" else value for name, value in typed.items()
    }


def _top_level(text: str, folder: Path) -> tuple[_TomlTable, list[_TomlTable]]:
    """The checked settings above the scenes, and each scene's unchecked table."""
    table = read_toml(text)
    version = next((value for key, value in table.items() if key.lower() == "version"), _VERSION)
    if type(version) is int and version > _VERSION:
        raise InputError(
            f"Version {version} is newer than this program, which reads version {_VERSION}. "
            "Upgrade queens-render."
        )
    if version != _VERSION or isinstance(version, bool):
        raise InputError(f"version is {quote(version)}. Write version = {_VERSION}.")
    shared = SCENE_OPTIONS - {"at", "traces"}
    table = _by_option_name(
        table, {"version", "scene", "pronounce", "transition", *_WHOLE_FILM, *shared}
    )
    table.pop("version", None)
    scenes = table.pop("scene", None)
    if not (isinstance(scenes, list) and scenes and all(isinstance(s, dict) for s in scenes)):
        raise InputError("It has no scenes. Begin each with a line [[scene]], in double brackets.")
    if len(scenes) > _MAX_SCENES:
        raise InputError(f"{len(scenes):,} scenes are past the limit of {_MAX_SCENES}. Split it.")
    return {key: _option(key, value, folder) for key, value in table.items()}, scenes


def _by_option_name(table: Mapping[str, Any], known: Collection[str]) -> _TomlTable:
    """The table, keyed by the known names. Case and hyphens do not matter in what was typed."""
    keys = {key_of(name): name for name in sorted(known)}
    second_names = {second: name for name, second in KEYWORDS.items() if name in known}
    found = {}
    for typed, value in table.items():
        key = re.sub(r"[- ]", "_", typed.strip().lower())
        name = second_names.get(key) or keys[choose(key, keys, "key")]
        if name in found and (name == "scene" or isinstance(value, dict)):
            raise InputError(f"The header '{typed}' is spelt in two ways. Use small letters.")
        if name in found:
            raise InputError(f"key '{typed}' is set twice. Remove one.")
        found[name] = value
    return found


def _option(name: str, value: object, folder: Path) -> object:
    """Checks one key's value, and finds any file that it names."""
    if name == "title":
        return _text(name, value)
    if name == "pronounce":
        return _pronunciations(value)
    with option_context(name):
        if name == "transition":
            return choose(value, _TRANSITIONS, "transition")
        if isinstance(value, dict):
            raise InputError("This takes a value, not a table. Write key = value.")
        if name == "given" and value == "-":
            raise InputError("A script reads no pipe. Write the position here.")
        parsed: Any = DECLARED[name].parse(value)
        if name == "traces":
            return tuple(_existing_file(path, folder) for path in parsed)
        may_be_a_name = name in ("theme", "voice")
        if isinstance(parsed, Path) and (parsed.suffix or not may_be_a_name):
            parsed = _existing_file(parsed, folder)
        if name == "theme":  # a command reads it only to draw, when the key is no longer known
            load_theme(parsed)
        return parsed


def _existing_file(value: object, folder: Path) -> Path:
    """A file that the script names. A backslash may part its folders, on any system."""
    typed = str(file_path(value)).translate(_AS_TYPED)
    paths = [folder.absolute() / file_path(name) for name in (typed, typed.replace("\\", "/"))]
    if found := next(filter(os.path.isfile, paths), None):  # which never raises
        return found
    raise InputError(f"There is no file {paths[0]}. Name it relative to the script.")


def _scene(
    number: int, place: str, table: _TomlTable, top: _TomlTable, folder: Path, searches: Searches
) -> ScriptScene:
    """Checks one scene's table. `top` has the defaults from the top level."""
    lowered = {key.strip().lower(): value for key, value in table.items()}
    if whole := [key for key in _WHOLE_FILM if key in lowered]:
        raise InputError(f"key '{whole[0]}' holds for the whole film. Move it above the scenes.")
    with option_context("show"):
        if "show" not in lowered:
            raise InputError(f"It is missing. Choose from: {', '.join(SCENES)}.")
        show = choose(lowered["show"], SCENES, "kind of scene")
    kind = SCENES[show]
    taken = taken_by("scenes", show)
    running = ["at", "wait"] if kind.runs else []
    keys = _by_option_name(
        table, {"show", "chapter", "transition", "alt", *_SPEECH, *running, *taken, *kind.keys}
    )
    own: _TomlTable = {key: _option(key, keys[key], folder) for key in keys if key in taken}
    options = Options(**(_defaults_for(top, own, taken, show) | own))
    content = _content(show, keys, folder)
    if show == "position":  # the top level's board is only the usual one: the text may name another
        with option_context("position"):
            text = _required(keys, "position", '"a4 c3"')
            stated = replace(options, queens=own.get("queens"))
            shown = read_shown_position(text, stated, searches, options.queens or USUAL_N)
        options = replace(options, queens=shown.verdict.n)
        content = {"position": shown}
    with option_context("at"):
        moments = _moments(keys.get("at", {}), folder) if kind.runs else {}
    chapter = _text("chapter", keys.get("chapter", ""))
    transition = _option("transition", keys.get("transition", top["transition"]), folder)
    alt = _text("alt", keys.get("alt", ""), _MAX_ALT)
    speech = _speech(keys, folder)
    return ScriptScene(
        number,
        place,
        show,
        options,
        searches,
        content,
        speech,
        chapter,
        moments,
        transition == "cut",
        alt,
    )


def _content(show: str, keys: _TomlTable, folder: Path) -> _TomlTable:
    """Checks the lines of a text, or the file of an image."""
    if show == "image":
        with option_context("page"):
            page = values.whole(keys.get("page", 1), 1, MAX_PAGES)
        with option_context("file"):
            file = PictureFile(
                _existing_file(_required(keys, "file", '"slides.pdf"'), folder), page
            )
            file.check()
        return {"file": file}
    if "lines" not in keys:
        return {}
    lines = keys["lines"] if isinstance(keys["lines"], list) else [keys["lines"]]
    with option_context("lines"):
        if len(lines) > _MAX_LINES:
            raise InputError(f"At most {_MAX_LINES} can be read. Split the scene.")
    return {"lines": [_text("lines", line) for line in lines]}


def _required(keys: _TomlTable, name: str, example: str) -> object:
    if name not in keys:
        raise InputError(f"It is missing. Write, say, {name} = {example}.")
    return keys[name]


def _searched(scene: ScriptScene) -> ScriptScene:
    """The scene, after running its search or race to check that its moments exist."""
    options = scene.options
    with script_location(scene.place):
        if scene.show == "race":
            with option_context("traces" if options.traces else "methods"):
                entrants = entrants_of(options, scene.searches)
                check_entrants(entrants)
            with option_context("until"):
                race = run_race(entrants, options, scene.searches, limit=None)
            return replace(scene, content={"race": race})
        with option_context("trace" if options.trace else "given"):
            timeline = scene.timeline
        for name in ("start", "until", "at"):
            if moment := getattr(options, name):
                with option_context(name):
                    timeline.find(moment)
    return scene


def _defaults_for(
    top: _TomlTable, own: _TomlTable, taken: Collection[str], show: str
) -> _TomlTable:
    """The top level's defaults, except where they would contradict the scene."""
    unwanted = {"title"} if show == "search" else {"title", "panels"}
    if own.keys() & {"speed", "duration"}:
        unwanted |= {"speed", "duration"}
    if own.keys() & {"trace", "traces"}:
        unwanted |= {"queens", "method", "given", "by_column"}
    if "trace" in own:
        unwanted.update(Settings._fields)
    if own.keys() & {"queens", "method", "given"}:
        unwanted |= {"trace"}
    merged = top | own
    methods = (
        merged.get("methods", ()) if show == "race" else [merged.get("method", DEFAULT_METHOD)]
    )
    unwanted |= set(Settings._fields).difference(*(METHODS[each].settings for each in methods))
    return {key: top[key] for key in top.keys() & {*taken, "size", "fps"} - unwanted}


def _names_the_code_panel(scene: ScriptScene) -> bool:
    return "code" in (scene.options.panels or ())


def _first_scene(scenes: list[ScriptScene], whole: Options) -> ScriptScene:
    """The first scene, given the film's title if it is a text, and a chapter if others have."""
    first = scenes[0]
    if not first.chapter and any(scene.chapter for scene in scenes):
        first = replace(first, chapter=whole.title or whole.wording(1).say("start"))
    if first.show == "text" and not first.options.title:
        first = first.with_options(title=whole.title)
    return first


def _speech(keys: _TomlTable, folder: Path) -> Speech:
    ask, say = (_prose(key, keys.get(key, "")) for key in ("ask", "say"))
    with option_context("audio"):
        audio = _existing_file(keys["audio"], folder) if "audio" in keys else None
        if audio and audio.suffix.lower() not in _RECORDINGS:
            raise InputError(
                f"{audio.name} is no recording. Give one of: {', '.join(_RECORDINGS)}."
            )
    with option_context("wait"):
        waits = values.switch(keys.get("wait", True))
    return Speech(ask, say, audio, waits)


def _moments(table: object, folder: Path) -> dict[Moment, Speech]:
    """What is said at each moment of a running scene."""
    if not (isinstance(table, dict) and all(isinstance(each, dict) for each in table.values())):
        raise InputError('Begin each moment with a line such as [scene.at."backtrack:1"].')
    moments: dict[Moment, Speech] = {}
    for name, keys in table.items():
        if (moment := parse_moment(name)) in moments:
            raise InputError(f"{moment} is there twice. Join the two.")
        with script_location(str(moment)):
            moments[moment] = _speech(_by_option_name(keys, [*_SPEECH, "wait"]), folder)
    return moments


def _text(key: str, value: object, most: int = values.MAX_TITLE) -> str:
    """A checked text of one line."""
    with option_context(key):
        return check_placeholders(" ".join(_printable(value, most).split()))


def _prose(key: str, value: object) -> str:
    """A checked text that keeps its line breaks, since they can end a sentence."""
    with option_context(key):
        parse_markup(_printable(value, _MAX_CHARACTERS), check_placeholders)
    return "\n".join(
        values.printable(line, _MAX_CHARACTERS) for line in str(value).splitlines()
    ).strip()


def _printable(value: object, most: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"{quote(value)} is not text. Put it in quotes.")
    return values.printable(value, most)


def _pronunciations(table: object) -> dict[str, str]:
    """Returns what the voice gets for each written word."""
    with option_context("pronounce"):
        if not isinstance(table, dict):
            raise InputError(
                'This is a table. Write a line [pronounce], and under it Dijkstra = "Dike-stra".'
            )
        if len(table) > _MAX_PRONUNCIATIONS:
            raise InputError(f"{len(table):,} words are past the limit of {_MAX_PRONUNCIATIONS:,}.")
        return dict(_pronunciation(word, said) for word, said in table.items())


def _pronunciation(word: str, said: object) -> tuple[str, str]:
    if isinstance(said, dict):
        raise InputError(f'{quote(word)} is cut at a dot. Quote the word, as in "Ph.D." = "P H D".')
    if not isinstance(said, str):
        raise InputError(
            f"{quote(word)} is {quote(said)}, which is not text. "
            "Put it in quotes, or move a setting above [pronounce]."
        )
    if not word.strip():
        raise InputError(f"{quote(said)} is given for no word. Write the word before the =.")
    return _one_line(word), _one_line(said)


def _one_line(text: str) -> str:
    return normalize("NFC", " ".join(values.printable(text, _MAX_PRONUNCIATION_LENGTH).split()))


def _warn_of_settings(words: Collection[str], settings: Collection[str], text: str) -> None:
    """Warns of a setting written below [pronounce], which TOML reads as a word to pronounce."""
    for word in words:
        if word in settings and word not in text:
            warn(f"'{word}' is under [pronounce], so it sets nothing. Move it above that line.")
