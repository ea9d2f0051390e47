"""The languages' files, and the names of numbers and squares."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

import queens_render as qr
from queens_render.draw.text import missing_glyphs
from queens_render.words import LANGUAGES, Words
from tests.building import caption_at


def fields(phrases):
    return {
        name: {field for _, field, _, _ in Formatter().parse(text) if field and "[" not in field}
        for name, text in phrases.items()
    }


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_every_phrase_with_the_same_fields(code):
    language, english = LANGUAGES[code], LANGUAGES["en"]
    assert fields(language.phrases) == fields(english.phrases)
    assert fields(language.chess_phrases).items() <= fields(english.phrases).items()
    assert fields(language.descriptions) == fields(english.descriptions)
    assert language.counted.keys() == english.counted.keys()
    forms = {language.plural_form(count) for count in range(200)}
    assert all(len(texts) == len(forms) for texts in language.counted.values())
    assert {key: type(text) for key, text in language.lesson.items()} == {
        key: type(text) for key, text in english.lesson.items()
    }


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("notation", ["chess", "one"])
def test_a_phrase_that_names_a_line_differs_by_axis(code, notation):
    language = LANGUAGES[code]
    line_fields = Words(8, code, notation).line_fields.values()
    for table in (language.phrases, language.chess_phrases, language.descriptions):
        for name, others in fields(table).items():
            parts = dict.fromkeys(others, "")
            wordings = {table[name].format(**each, **parts) for each in line_fields}
            assert len(wordings) == (2 if re.search(r"\{\w+\[", table[name]) else 1), name


@pytest.mark.parametrize("code", LANGUAGES)
def test_our_fonts_have_every_glyph(code):
    language = LANGUAGES[code]
    phrases = [*language.phrases.values(), *language.chess_phrases.values()]
    phrases += [form for forms in language.lines.values() for form in forms.values()]
    text = "".join([*phrases, *map("".join, language.counted.values())])
    assert missing_glyphs(text + language.thousands_separator, None) == []


def test_a_new_file_is_a_language_and_no_other_is_read():
    shutil.copytree(Path(qr.__file__).parent, "queens_render")  # Python finds this copy first
    folder = Path("queens_render/words/languages")
    english = (folder / "en.toml").read_text("utf-8")
    (folder / "de.toml").write_text(english.replace("The puzzle", "Das Problem"), "utf-8")
    (folder / "cs.toml").write_text("not TOML")
    code = (
        "import queens_render as qr; from queens_render.words import LANGUAGES; "
        "qr.lecture(write_script='s.toml', n=4, lang='de'); print(*LANGUAGES)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["en", *sorted({"de", *LANGUAGES} - {"en"})]
    assert 'chapter = "Das Problem"' in Path("s.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "expected"), [("file a", "File a"), ("řada 1", "Řada 1"), ("a列", "a列"), ("", "")]
)
def test_a_files_letter_is_never_capitalised(text, expected):
    assert Words(8).capitalise(text) == expected


def test_plurals_and_digit_groups():
    czech = Words(8, "cs")
    assert [czech.counted("attempts", count) for count in (0, 1, 4, 5, 22, 15720)] == [
        *("0 pokusů", "1 pokus", "4 pokusy", "5 pokusů", "22 pokusů", "15\u00a0720 pokusů")
    ]


def test_the_chinese_matrix_heading(cli):
    assert cli("solve -n 4 --format matrix --lang ZH").stdout.startswith("第1种解决方案\n0\t1")


def test_notation_changes_captions_and_solutions(cli):
    trace = qr.search(4)
    assert caption_at(trace, "attempt:34", notation="zero").startswith(
        "(2, 1) is attacked by (1, 0)"
    )
    assert caption_at(trace, "backtrack:1", notation="one").endswith("in row 3: take back (2, 3)")
    assert cli("solve -n 4 --notation one").stdout.startswith("1: [2, 4, 1, 3]\n")
    assert "--lang has no effect" in cli("solve -n 4 --format json --lang cs").stderr
