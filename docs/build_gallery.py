"""Rebuilds the pictures of the README and the docs: python docs/build_gallery.py"""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import imageio_ffmpeg
import pypdfium2
from PIL import Image
from pptx import Presentation

import queens_render as qr
from queens_render.cli.commands import app

GALLERY = Path(__file__).parents[1] / "output" / "gallery"
TEXT, SIZE = "counters,caption", "960x540"
QUOTES = ("What would you do", "calls itself", "its cell in up", "placed fewer")
POINTING = "Each call fills"


def still(name, trace, at, cards, size=SIZE, **look):
    qr.still(trace, GALLERY / f"{name}.png", at=at, panels=f"{TEXT},{cards}", size=size, **look)


def lecture_frames(folder):
    """The slides that say the quotes, two by two."""
    qr.lecture(folder / "lecture.pptx", folder / "lecture.pdf", size=SIZE)
    slides = Presentation(folder / "lecture.pptx").slides
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    pdf = pypdfium2.PdfDocument((folder / "lecture.pdf").read_bytes())

    def saying(quote):
        page = pdf[next(index for index, note in enumerate(notes) if quote in note)]
        picture = next(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
        return picture.get_bitmap().to_pil().convert("RGB")

    sheet = Image.new("RGB", (2 * 960 + 18, 2 * 540 + 18), "lightgrey")
    for index, quote in enumerate(QUOTES):
        sheet.paste(saying(quote), (6 + index % 2 * 966, 6 + index // 2 * 546))
    sheet.save(GALLERY / "lecture.png")
    saying(POINTING).save(GALLERY / "pointing.png")


def video_frame(folder):
    """The first backtrack of the default video, decoded from the file."""
    qr.render(qr.search(8), folder / "talk.mp4")
    frame = ["-ss", "22.5", "-i", folder / "talk.mp4", "-frames:v", "1", "-s", SIZE]
    ffmpeg = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y"]
    subprocess.run([*ffmpeg, *frame, GALLERY / "video.png"], check=True)


def exercise_sheet(folder):
    """The first page of the default exercises."""
    qr.exercises(folder / "quiz.pdf")
    page = pypdfium2.PdfDocument((folder / "quiz.pdf").read_bytes())[0]
    page.render(scale=1.5).to_pil().quantize(16).save(GALLERY / "exercises.png")


four, six, eight = qr.search(4), qr.search(6), qr.search(8)
rivals = [qr.search(8, method=method) for method in ("forward-checking", "fewest-first")]
java = {"code": "java", "panels": "caption,code,stack", "until": "solution:1"}
qr.render(eight, GALLERY / "recap.gif", max_size="500kB")
qr.render(eight, GALLERY / "loop.gif", duration=12, size="400x500")
qr.render(four, GALLERY / "java.gif", **java)
qr.race([eight, *rivals], GALLERY / "race.gif")
qr.position("a8 c7 e6 b5 d4", GALLERY / "doomed.png", size="540x600")
qr.position("a8 c7 e6 b5 d4", GALLERY / "question.png", size="540x600", panels="none")
qr.figure(four, "tree", GALLERY / "tree.png")
qr.figure(eight, "symmetry", GALLERY / "symmetry.png", at="solution:14", size="720p")
qr.figure(qr.search(5), "diagonals", GALLERY / "diagonals.png", at="attempt:8", size="720p")
qr.figure(eight, "poster", GALLERY / "poster.png")
with Image.open(GALLERY / "poster.png") as poster:
    poster.reduce(4).quantize(64).save(GALLERY / "poster.png")
still("backtrack", four, "backtrack:1", "tree")
still("tree-whole", eight, "end", "tree")
still("code", six, "attempt:27", "stack", "720p", code="python")
still("arrays", six, "attempt:27", "arrays")
still("solutions", eight, "solution:92", "solutions")
still("pruning", qr.search(6, method="forward-checking"), "step:4", "code")
still("given", qr.search(8, given="d5"), "start", "", "480x600", show_attacks=True)
for theme, lang in (("light", "en"), ("dark", "cs"), ("print", "zh")):
    still(f"theme-{theme}", four, "attempt:34", "tree", theme=theme, lang=lang)
with TemporaryDirectory() as folder:
    qr.snapshots(eight, folder, unique=True, sheet=GALLERY / "twelve.png")
    shutil.copy(Path(folder) / "solution-01.png", GALLERY)
    lecture_frames(Path(folder))
    video_frame(Path(folder))
    exercise_sheet(Path(folder))
app(["stats", "--chart", str(GALLERY / "chart.png"), "--size", SIZE], standalone_mode=False)
