"""A lecturer's pictures and logo, read back from decks and films."""

import struct
from itertools import product
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from fpdf import FPDF
from PIL import Image, ImageOps, PngImagePlugin

import queens_render as qr
from queens_render.draw import picture_file
from queens_render.draw.style import DARK
from tests.decks import painted_pages
from tests.decoding import near, video_frames
from tests.lesson.lectures import refusal, scene, script

RED = (255, 0, 0)
BLUE = (0, 0, 255)
WHITE = (255, 255, 255)


def slides(*scenes, **top):
    return painted_pages(qr.lecture("deck.pdf", script=script(*scenes, **top)).path)


def shown(file, size="320x200", **keys):
    return slides(scene("image", file=file, **keys), size=size)[0]


def bounds(pixels, colour, tolerance=30):
    """The left, top, right and bottom of all that has a colour."""
    rows, columns = np.nonzero(near(pixels, colour, tolerance))
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def halves():
    image = Image.new("RGB", (200, 100), BLUE)
    image.paste(RED, (0, 0, 100, 100))
    return image


def pdf(name):
    """A page with a red square, one with a blue square, and a blank one."""
    document = FPDF(unit="pt", format=(200, 100))
    for colour in (RED, BLUE):
        document.add_page()
        document.set_fill_color(*colour)
        document.rect(20, 20, 60, 60, "F")
    document.add_page()
    document.output(name)


def grey_press():
    """A CMYK profile in which any three inks print as middle grey, and all four as black."""
    identity = struct.pack(">9i", *(65536 * (i == j) for i, j in product(range(3), repeat=2)))
    ramp = bytes(range(256))
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + identity
    table += 4 * ramp + bytes([128] * 45 + [0, 128, 128]) + 3 * ramp
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 2 << 24, b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_a_photo_is_upright_and_keeps_its_shape(name):
    exif = Image.Exif()
    exif[0x0112] = 6  # its left edge belongs at the top
    halves().save(name, exif=exif, quality=100, lossless=True)
    pixels = shown(name)
    left, top, right, bottom = bounds(pixels, RED)
    assert right - left == pytest.approx(bottom - top, abs=4)
    assert right - left > 60
    assert bounds(pixels, BLUE)[1] >= bottom


@pytest.mark.parametrize(
    ("name", "mode", "colour", "keys", "seen"),
    [
        ("a.png", "RGBA", (255, 0, 0, 0), {}, DARK.background),
        ("a.png", "RGBA", (*WHITE, 128), {}, [(255 + level) / 2 for level in DARK.background]),
        ("a.png", "P", RED, {"transparency": 0}, DARK.background),
        ("a.png", "I;16", 0x8000, {}, (128, 128, 128)),
        ("a.png", "I;16", 0x8000, {"transparency": 0x8000}, DARK.background),
        ("a.png", "RGB", RED, {"icc_profile": b"no profile"}, RED),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {}, RED),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {"icc_profile": grey_press()}, (119, 119, 119)),
    ],
)
def test_colours_are_as_a_viewer_shows_them(name, mode, colour, keys, seen):
    Image.new(mode, (20, 10), colour).save(name, **keys)
    assert near(shown(name, theme="dark")[75, 160], seen, 3)


def decoded(name):
    picture = picture_file.PictureFile(Path(name))
    picture.check()
    return np.asarray(picture.render(picture.size_within((200, 200))).convert("RGB"))


def exif_with_text_for_a_resolution(text):
    """It also says that the left edge belongs at the top."""
    tags = struct.pack("<HHIIHHI4sHHII", 274, 3, 1, 6, 282, 2, len(text), text, 296, 3, 1, 2)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 3) + tags + bytes(4)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
@pytest.mark.parametrize(
    ("exif", "shape"),
    [
        (exif_with_text_for_a_resolution(b"72\0"), (200, 100)),
        (exif_with_text_for_a_resolution(b"7\0"), (200, 100)),
        (b"Exif\0\0nonsense", (100, 200)),
        (b"Exif\0\0II*\0", (100, 200)),
    ],
    ids=["odd", "odder", "unreadable", "cut"],
)
def test_flawed_exif_spoils_no_picture(name, exif, shape):
    halves().save(name, exif=exif)
    pixels = decoded(name)
    assert pixels.shape[:2] == shape
    assert near(pixels[10, 10], RED, 10) and near(pixels[-10, -10], BLUE, 10)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_undone(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = halves()
    image.paste(WHITE, (0, 0, 20, 20))
    image.save("a.png", exif=exif)
    with Image.open("a.png") as saved:
        assert np.array_equal(decoded("a.png"), ImageOps.exif_transpose(saved))


def test_a_png_may_hold_much_text():
    info = PngImagePlugin.PngInfo()
    info.add_text("Source", "x" * 2_000_000, zip=True)
    halves().save("a.png", pnginfo=info)
    assert np.array_equal(decoded("a.png"), halves())


def test_a_gif_gives_its_first_frame():
    halves().save("a.gif", save_all=True, append_images=[Image.new("RGB", (200, 100), WHITE)])
    assert np.array_equal(decoded("a.gif"), halves())


def test_a_filled_form_field_is_drawn():
    with pikepdf.new() as document:
        page = document.add_blank_page(page_size=(200, 100))
        field = pikepdf.Dictionary(T="answer", V="92", DA="/Helv 60 Tf 1 0 0 rg", F=4)
        field.Subtype = pikepdf.Name.Widget
        field.FT = pikepdf.Name.Tx
        field.Rect = [100, 10, 190, 90]
        page.Annots = [document.make_indirect(field)]
        document.Root.AcroForm = pikepdf.Dictionary(Fields=page.Annots)
        document.save("a.pdf")
    left, _, right, _ = bounds(decoded("a.pdf"), RED)
    assert 100 <= left < right - 50


def test_a_page_is_white_and_a_pointer_finds_its_place():
    pdf("a.pdf")
    pixels = shown("a.pdf", "640x400", page=2, theme="dark", say="See {@box 10 20 30 60}this.")
    square = bounds(pixels, BLUE)
    above_words = pixels[: square[3] + 20]
    assert bounds(above_words, DARK.pointer) == pytest.approx(square, abs=6)
    assert near(pixels[150, 450], WHITE, 0)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp", "a.gif", "a.pdf"])
def test_a_file_cut_short_is_refused(name):
    halves().save(name)
    whole = Path(name).read_bytes()
    for length in (0, 30, len(whole) - 30):
        Path(name).write_bytes(whole[:length])
        message = refusal(script(scene("image", file=name)))
        assert "scene 1: key 'file': " in message
        assert "damaged" in message


@pytest.mark.parametrize(
    ("keys", "limit", "key", "cause"),
    [
        ({"file": "none.png"}, None, "file", "no file"),
        ({"file": "a.svg"}, None, "file", "Export it as a PDF"),
        ({"file": "locked.pdf"}, None, "file", "password"),
        ({"file": "a.pdf", "page": 3}, None, "file", "blank"),
        ({"file": "a.pdf", "page": 4}, None, "page", "1 to 3"),
        ({"file": "a.png", "page": 2}, None, "page", "no page 2"),
        ({"file": "a.png"}, "MAX_BYTES", "file", "MB"),
        ({"file": "a.png"}, "MAX_PIXELS", "file", "2 pixels"),
        ({"file": "a.pdf"}, "MAX_PAGES", "file", "2 pages"),
    ],
)
def test_a_refusal_names_the_key(keys, limit, key, cause, monkeypatch):
    halves().save("a.png")
    Path("a.svg").write_text('<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>')
    pdf("a.pdf")
    with pikepdf.open("a.pdf") as document:
        document.save("locked.pdf", encryption=pikepdf.Encryption(user="a", owner="a", R=4))
    if limit:
        monkeypatch.setattr(picture_file, limit, 2)
    message = refusal(script(scene("image", **keys)))
    assert f"scene 1: key '{key}': " in message
    assert cause in message


@pytest.mark.parametrize("shape", [(40, 50), (200, 40)], ids=["beside", "above"])
def test_a_logo_covers_nothing(shape):
    Image.new("RGB", shape, RED).save("crest.png")
    scenes = [
        scene("position", position="a4", say="One. See {@c3}this."),
        scene("text", title="Queens", theme="dark"),
    ]
    pages = slides(*scenes, logo="crest.png")
    left, top, right, bottom = bounds(pages[0], RED, 0)
    assert (right - left) / (bottom - top) == pytest.approx(shape[0] / shape[1], rel=0.03)
    assert (640 - right, top) == (9, 9)
    is_wide = shape[0] > shape[1]
    x, y = (640, bottom + bottom % 2) if is_wide else (left - left % 2, 0)
    for page, bare in zip(pages, slides(*scenes, size=f"{x}x{400 - y}"), strict=True):
        expected = np.full((400, 640, 3), bare[0, 0])
        expected[y:, :x] = bare
        expected[top:bottom, left:right] = RED
        assert (page == expected).all()


def test_a_logo_stays_put_while_queens_slide():
    Image.new("RGB", (200, 40), RED).save("crest.png")
    scenes = [scene("position", position=each, duration=2) for each in ("a4", "b4")]
    qr.lecture("a.mp4", script=script(*scenes), logo="crest.png")
    qr.lecture("bare.mp4", script=script(*scenes, size="640x366"))
    for frame, bare in zip(video_frames("a.mp4"), video_frames("bare.mp4"), strict=True):
        assert near(frame[14:28, 520:624], RED, 20).all()
        assert np.abs(frame[34:].astype(int) - bare).mean() < 1


def test_a_bad_logo_is_refused_before_the_voice_is_loaded():
    Path("crest.png").write_text("no picture")
    assert refusal(script(scene("text"), logo="crest.png")).startswith("'logo': ")


def test_a_scene_that_does_not_fit_beside_a_logo_says_what_the_logo_takes():
    Image.new("RGB", (200, 40), RED).save("crest.png")
    said = refusal(script(scene("numbers"), logo="crest.png", size="640x360"))
    assert "The logo leaves 640x330 of a frame of 640x360. There is room with" in said
