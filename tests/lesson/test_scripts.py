"""What a script can say."""

import shutil
from pathlib import Path

import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import BoardReader, describe_video, near, video_frames
from tests.lesson.lectures import chapters, notes, record, said, scene, script, spoken, texts

DATA = Path(__file__).parents[1] / "data"
COUNTS = "{n} {attempts} {placements} {backtracks} {solutions} {unique}"

SCENES = {
    "text": {"title": "Rules", "lines": ["One in each row", "No two may attack", "{n} in all"]},
    "position": {"position": "a4 c3", "show_attacks": True},
    "search": {"from": "step:2", "until": "solution:1", "panels": ["counters"]},
    "race": {"methods": ["backtracking", "fewest-first"]},
    "solutions": {"unique": True},
    "symmetry": {"at": "solution:2"},
    "tree": {"until": "step:8"},
    "numbers": {"method": "forward-checking"},
    "image": {"file": str(DATA / "picture.png")},
}


def test_a_stored_script_of_version_1():
    Path("talk").mkdir()
    shutil.copy(DATA / "lecture-1.toml", "talk")
    record("talk/me.wav", 1)
    with pytest.warns(qr.QueensWarning, match="YouTube"):
        qr.lecture("a.mp4", "a.vtt", script="talk/lecture-1.toml", size="720p", fps=1)
    attempts = next(step for step in oracle.steps(4) if step.kind == "lift").counters[0]
    assert texts(spoken("a.vtt")) == [
        "Can 4 queens share a board in peace?",
        "Where can the third queen go?",
        "Nowhere.",
        "We must take one back.",
        f"The call returns, after {attempts} attempts.",
    ]
    assert texts(chapters("a.mp4")) == ["The puzzle", "The algorithm"]
    assert "Audio: aac" in describe_video("a.mp4")


def test_every_kind_is_drawn_for_exactly_its_duration():
    scenes = [scene(show, **keys, say=f"See {show}.", duration=3) for show, keys in SCENES.items()]
    qr.lecture("a.mp4", "a.vtt", "a.pptx", script=script(*scenes, fps=3, size="800x450"))
    assert [(cue.begin, cue.text) for cue in spoken("a.vtt")] == [
        (3 * index, f"See {show}.") for index, show in enumerate(SCENES)
    ]
    ends = [frame.tobytes() for frame in video_frames("a.mp4")]
    assert len(ends) == 9 * len(SCENES)
    assert len(set(ends[8::9])) == len(SCENES)
    assert [note for note in notes("a.pptx") if note.startswith("See")] == texts(spoken("a.vtt"))


@pytest.mark.parametrize("keys", [{"duration": 2}, {"duration": "1:30", "ask": "Why?"}], ids=str)
def test_a_duration_is_exact_with_few_words_or_none(keys):
    scenes = [scene(show, **own, **keys) for show, own in SCENES.items()]
    result = qr.lecture("a.vtt", script=script(*scenes, size="800x450"))
    assert result.files[0].seconds == len(SCENES) * (90 if "ask" in keys else 2)


def test_words_are_never_cut_to_fit_a_duration():
    with pytest.warns(qr.QueensWarning, match="scene 1 lasts .* duration of 1 s"):
        cut = said(scene("text", say="One sentence. And another one.", duration=1))
    assert cut == said(scene("text", say="One sentence. And another one."))


def test_a_long_hold_fits_a_long_duration():
    long = scene("search", until="step:2", panels="none", hold=30, duration=90)
    assert qr.lecture("a.pdf", script=script(long)).files[0].frames == 4  # its ends, and two steps


def test_placeholders_are_of_the_moment_or_else_of_the_end():
    def counts(n, stop):
        steps = oracle.steps(n)[:stop]
        attempts, backtracks, solutions = steps[-1].counters
        placements = sum(step.kind == "place" for step in steps)
        return f"{n} {attempts} {placements} {backtracks} {solutions}"

    moments = {
        "step:30": {"say": COUNTS},
        "start": {"say": COUNTS},
        "end": {"say": "{{n}} {{{n}}}"},
    }
    found = said(scene("search", moments, say=COUNTS, panels="none"), queens=5)
    assert texts(found) == [f"{counts(5, None)} 2", "5 0 0 0 0 0", f"{counts(5, 30)} 1", "{n} {5}"]


def test_a_scene_overrides_the_command_line_which_overrides_the_top_level():
    name = script(scene("text", say="{n}"), scene("text", queens=5, say="{n}"), title="Top {n}")
    assert qr.lecture("a.mp4", "a.vtt", script=name, n=6, size="320x200").files[0].size == (
        320,
        200,
    )
    assert texts(spoken("a.vtt")) == ["6", "5"]
    assert ": Top 6\n" in describe_video("a.mp4")
    qr.lecture("a.mp4", script=name, title="As {typed}")
    assert ": As {typed}\n" in describe_video("a.mp4")


def test_a_students_trace_in_a_search_and_in_a_race(cli):
    cli("trace class/ada.jsonl -n 6 --method fewest-first")
    search = scene("search", trace="ada.jsonl", panels="none", say="{n} {solutions} {unique}")
    race = scene("race", trace="ada.jsonl", methods="backtracking", say="{n}")
    qr.lecture("a.vtt", script=script(search, race, name="class/s.toml"))
    assert texts(spoken("a.vtt")) == ["6 4 1", "6"]


def test_a_question_is_shown_with_a_pause_before_its_answer_is_drawn():
    name = script(scene("position", position="a4 a1", ask="Is it safe?", say="It is not."))
    qr.lecture("a.mp4", "a.vtt", "a.pptx", script=name)
    question, answer = spoken("a.vtt")
    assert question.end - question.begin >= answer.end - answer.begin + 2
    is_red = [near(frame, LIGHT.rejected, 24).sum() > 200 for frame in video_frames("a.mp4")]
    assert is_red == [index >= round(5 * answer.begin) for index in range(len(is_red))]
    assert notes("a.pptx") == ["Is it safe?", "It is not."]


def test_a_search_does_not_show_its_goal_during_a_question():
    search = scene("search", ask="Can you?", panels="none", duration=16)
    qr.lecture("a.mp4", "a.vtt", script=script(search, fps=2, size="320x240"))
    frames, (question,) = list(video_frames("a.mp4")), spoken("a.vtt")
    board = BoardReader(frames[0], 4)
    counts = [len(board.queens(frame)) for frame in frames]
    assert set(counts[: round(2 * question.end)]) == {0}
    assert max(counts) == 4


@pytest.mark.parametrize(
    ("lang", "say", "parts"),
    [
        ("en", "Try d4, e.g. now. It fails! Why?", ["Try d4, e.g. now.", "It fails!", "Why?"]),
        ("en", 'She said "Stop." We did.', ['She said "Stop."', "We did."]),
        ("cs", "Je to 3. řádek. Čekej.", ["Je to 3. řádek.", "Čekej."]),
        ("zh", "不行。为什么？", ["不行。", "为什么？"]),
    ],
)
def test_a_subtitle_is_a_sentence_and_a_slide_gathers_them(lang, say, parts):
    qr.lecture("a.vtt", "a.pptx", script=script(scene("text", say=say), lang=lang))
    assert texts(spoken("a.vtt")) == parts
    assert notes("a.pptx") == [say]


def test_a_long_sentence_is_read_in_parts():
    sentence = " ".join(f"word{number}" for number in range(60))
    found = said(scene("text", say=sentence))
    assert " ".join(texts(found)) == sentence
    assert all(len(cue.text) < 110 and len(cue.text) / (cue.end - cue.begin) < 20 for cue in found)


def test_a_script_as_notepad_saves_it():
    text = '\ufeffN = 5\r\n[[scene]]\r\nShow = "Text"\r\nsay = """Žluť\r\n  {n}"""\r\n'
    Path("s.toml").write_bytes(text.encode())
    assert texts(spoken(qr.lecture("a.vtt", script="s.toml").path)) == ["Žluť 5"]
