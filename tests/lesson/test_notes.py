"""The transcript, the page of notes, and subtitles where nothing is said."""

import re
import runpy
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

import pypdfium2
import pytest
from PIL import Image

import queens_render as qr
from queens_render.errors import QueensWarning
from tests.decoding import BoardReader, pixels_of, video_frames
from tests.lesson.lectures import chapters, cues, said, scene, script, texts

AWKWARD = '<script>alert("x")</script> & $title'


class Tags(HTMLParser):
    """Each tag with its attributes, the tags around it, and its text."""

    def __init__(self, path):
        super().__init__()
        self.found = []
        self._open = []
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        within = [each["tag"] for each in self._open]
        self.found.append({"tag": tag, "within": within, "text": "", **dict(attributes)})
        if tag not in ("img", "track", "meta", "link"):
            self._open.append(self.found[-1])

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for each in self._open:
            each["text"] += data

    def __call__(self, tag):
        return [each for each in self.found if each["tag"] == tag]


@pytest.fixture
def talk():
    return script(
        scene("text", chapter="One", say=AWKWARD, duration=10),
        scene("position", chapter=AWKWARD, position="a4 a1", ask="Safe?", say="No.", duration=61),
        scene("position", position="b4", say="Next.", alt=AWKWARD, duration=2),
        scene("search", chapter="Three", until="step:1", code="python", say="Code.", duration=10),
        title=AWKWARD,
        size="960x540",
        fps=1,
    )


def test_a_transcript_has_the_films_chapters_and_tells_each_picture(talk):
    qr.lecture("a.txt", script=talk)
    lines = Path("a.txt").read_text("utf-8").splitlines()
    assert [line for line in lines if re.match(r"\d:\d\d ", line)] == [
        "0:00 One",
        f"0:10 {AWKWARD}",
        "1:13 Three",
    ]
    told = lines[lines.index("Safe?") - 1]
    assert re.fullmatch(r"\[.*a4.*a1.*\]", told)
    assert "attack" not in told
    assert "attack" in lines[lines.index("No.") - 1]
    assert lines[lines.index("Next.") - 1] == f"[{AWKWARD}]"
    assert "   1 def place(row):" in lines


def test_a_transcript_tells_each_row_of_a_growing_chart_once():
    qr.lecture("a.txt", script=script(scene("numbers", queens=4, say="One. Two. Three. Four.")))
    text = Path("a.txt").read_text("utf-8")
    assert re.findall(r"([\d,]+) boards", text) == ["1,820", "256", "24", "60", "16", "16"]


def test_a_page_holds_its_pictures_its_code_and_folded_answers(talk):
    qr.lecture("a.html", script=talk)
    tags = Tags("a.html")
    assert [each["text"] for each in (*tags("title"), *tags("h1"))] == [AWKWARD, AWKWARD]
    assert len(tags("script")) == 1
    assert not tags("video")
    words = {each["text"]: "details" in each["within"] for each in tags("p")}
    assert not words.pop("No solution found in 1 attempt.")  # where nothing is said
    assert words == {AWKWARD: False, "Safe?": False, "No.": True, "Next.": True, "Code.": False}
    assert [each["href"] for each in tags("a")] == [f"#{each['id']}" for each in tags("section")]
    assert "def place(row):" in tags("pre")[0]["text"]
    image = tags("img")[2]
    pixels = pixels_of(Image.open(BytesIO(b64decode(image["src"].split(",")[1]))))
    assert BoardReader(pixels, 4).queens(pixels) == {(0, 1): "green"}
    assert image["alt"] == AWKWARD
    assert not re.search(r"https?:", Path("a.html").read_text("utf-8"))


def test_a_page_plays_the_video_of_the_same_command(talk):
    qr.lecture("site/a.html", "films/a #1.mp4", "a.vtt", script=talk)
    tags = Tags("site/a.html")
    assert unquote(tags("video")[0]["src"]) == "../films/a #1.mp4"
    assert "#" not in tags("video")[0]["src"]
    assert b64decode(tags("track")[0]["src"].split(",")[1]) == Path("a.vtt").read_bytes()
    times = [float(each["data-seconds"]) for each in tags("a") if "data-seconds" in each]
    begins = [chapter.begin for chapter in chapters("films/a #1.mp4")]
    assert times[:3] == pytest.approx(begins, abs=0.01)


def test_subtitles_carry_the_searchs_captions_where_nothing_is_said():
    search = scene("search", {"step:2": {"say": "Red."}}, until="step:4", speed=1, say="Go.")
    qr.lecture("a.vtt", script=script(search, size="960x540"))
    assert texts(cues("a.vtt")) == [
        "Go.",
        "a4 is safe: place a queen",
        "Red.",
        "b3 is attacked by a4 along a diagonal",
        "c3 is safe: place a queen",
    ]


def test_a_lecture_has_no_subtitle_too_brief_to_read():
    search = scene("search", until="solution:1", speed=4, say="Go.")
    qr.lecture("a.vtt", script=script(search, size="960x540", fps=20))
    found = cues("a.vtt")
    assert found[0].text == "Go."
    assert min(cue.end - cue.begin for cue in found) > 0.79


def test_an_authors_description_waits_for_the_answer():
    asked = scene("position", position="a4 c3", alt="Doomed.", ask="Well?", say="No.")
    qr.lecture("a.html", script=script(asked))
    question, answer = Tags("a.html")("img")
    assert "c3" in question["alt"]
    assert "Doomed" not in question["alt"]
    assert answer["alt"] == "Doomed."


@pytest.mark.parametrize("show", ["solutions", "symmetry"])
def test_a_picture_that_is_the_answer_is_folded_with_its_title(show):
    qr.lecture("a.html", script=script(scene(show, ask="How many?"), size="960x540"))
    tags = Tags("a.html")
    assert tags("img")
    assert all("details" in each["within"] for each in (*tags("img"), *tags("h2")))


def test_a_question_keeps_the_authors_own_picture():
    Image.new("RGB", (64, 40), "red").save("red.png")
    qr.lecture("a.html", script=script(scene("image", file="red.png", alt="Red.", ask="Why?")))
    (image,) = Tags("a.html")("img")
    assert (image["alt"], "details" in image["within"]) == ("Red.", False)


def test_a_questions_lines_come_with_it_and_stay_for_the_answer():
    choices = ["Rook", "Bishop", "Knight"]
    talk = script(scene("text", lines=choices, ask="Which jumps?", say="The last. Only it."))
    qr.lecture("a.html", "a.txt", "a.pdf", "a.mp4", "a.vtt", script=talk)
    items = [(each["text"], "details" in each["within"]) for each in Tags("a.html")("li")]
    assert items == [(each, False) for each in choices]
    assert Path("a.txt").read_text("utf-8").startswith("[Rook. Bishop. Knight.]\nWhich jumps?")
    for slide in pypdfium2.PdfDocument("a.pdf"):
        assert set(choices) <= set(slide.get_textpage().get_text_range().split())
    above_words = [frame[:280].astype(int) for frame in video_frames("a.mp4")]
    assert max((abs(each - above_words[-1]) > 60).sum() for each in above_words) == 0


def test_a_question_leaves_time_to_read_its_lines():
    def seconds(lines):
        return said(scene("text", lines=lines, ask="Which?", say="None."))[0].end

    assert seconds(["One of several long choices, each of which takes a while"] * 4) > 12
    assert seconds(["A"]) < 6


def test_titles_bullets_and_spoken_lists_are_text():
    slide = scene("text", title="Homework", lines=["A & B", "C"], say="Do:\n1. Read.\n2. Run.")
    qr.lecture("a.html", script=script(slide))
    tags = Tags("a.html")
    assert [each["text"] for each in tags("h2")] == ["Homework"]
    items = [(each["within"][-1], each["text"]) for each in tags("li")]
    assert items == [("ul", "A & B"), ("ul", "C"), ("ol", "Read."), ("ol", "Run.")]
    assert not tags("img")


@pytest.mark.parametrize("notation", ["zero", "one", "chess"])
def test_the_whole_program_runs(notation, capsys):
    keys = {"until": "step:1", "say": "Look."}
    both = [scene("search", panels=each, **keys) for each in (["code"], ["code", "arrays"])]
    talk = script(*both, queens=6, code="python", notation=notation, size="1280x720")
    qr.lecture("a.html", script=talk)
    programs = [each["text"] for each in Tags("a.html")("pre") if "details" in each["within"]]
    assert len(programs) == 2
    for program in programs:
        Path("queens.py").write_text(program)
        runpy.run_path("queens.py")
        assert capsys.readouterr().out.splitlines()[-1] == "4"


def test_the_whole_of_a_users_program_is_there():
    source = "import sys\n# @begin\ndef go(row):  # @enter\n\tpass\n# @end\ngo(0)"
    Path("own.py").write_text(source)
    qr.lecture("a.html", script=script(scene("search", until="step:1", code="own.py"), size="720p"))
    assert Tags("a.html")("pre")[1]["text"] == source


@pytest.mark.parametrize("film", ["a.mp4", "a.webm"])
def test_a_page_written_alone_keeps_only_a_film_that_matches(film):
    qr.lecture(film, script=script(scene("text", say="Yes <b>{{1}}.", duration=3), fps=1))
    qr.lecture("a.html", script="s.toml")
    assert Tags("a.html")("video")[0]["src"] == film
    with pytest.warns(QueensWarning, match=f"{film} differs"):
        qr.lecture("a.html", script=script(scene("text", say="No.", duration=3), fps=1))
    assert not Tags("a.html")("video")


def test_split_pages_have_their_own_titles_and_link_to_each_other():
    parts = (scene("text", chapter=name, say="Hello.") for name in "ABC")
    qr.lecture("a.html", script=script(*parts, title="Talk"), split=True)
    tags = Tags("a-02-b.html")
    assert tags("title")[0]["text"] == "B – Talk"
    links = [(each["href"], each["text"]) for each in tags("a")]
    assert links == [("a-01-a.html", "Previous: A"), ("a-03-c.html", "Next: C")]
