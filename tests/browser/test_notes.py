"""The page of notes, as a student uses it."""

import shutil
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import queens_render as qr
from tests.lesson.lectures import scene, script

TITLE = '<img src=x onerror="alert(1)"> & $title'
PHONE = {"width": 360, "height": 640}
IMAGE = pypdfium2.raw.FPDF_PAGEOBJ_IMAGE
MM = 72 / 25.4  # points


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    talk = script(
        scene("position", chapter="One", position="a4 a1", ask="Safe?", say="Never.", duration=10),
        scene("text", title="Rules", lines=["Columns"], say="Remember.", duration=2),
        scene("search", chapter=TITLE, until="step:1", code="python", say="Code.", duration=10),
        scene("text", chapter="End", say="Goodbye.", duration=10),
        name=folder / "s.toml",
        title=TITLE,
        size="960x540",
        fps=1,
        theme="dark",
    )
    qr.lecture(folder / "a.html", folder / "a.webm", script=talk)
    return folder


@pytest.mark.parametrize("is_served", [True, False])
def test_a_link_plays_the_film_from_its_chapter_and_back_returns(page, serve, site, is_served):
    page.goto(f"{serve(site) if is_served else site.as_uri()}/a.html")
    link = page.locator("#chapter-3 a.time")
    link.click()
    page.wait_for_function("document.querySelector('video').played.length")
    assert page.evaluate("document.querySelector('video').played.start(0)") == pytest.approx(
        22, abs=0.1
    )
    page.go_back()
    page.wait_for_function(
        "link => link.getBoundingClientRect().top < innerHeight", arg=link.element_handle()
    )


def test_a_large_film_can_jump_from_the_start_on_a_server_without_ranges(browser, serve, site):
    shutil.copy(site / "a.html", "a.html")
    padding = 12_000_000
    void = b"\xec\x01" + padding.to_bytes(7, "big") + bytes(padding)  # an element that WebM skips
    Path("a.webm").write_bytes((site / "a.webm").read_bytes() + void)
    with browser.new_context() as context:  # the usual tab's routes turn the cache off
        page = context.new_page()
        with page.expect_request(lambda request: request.resource_type == "fetch") as fetched:
            page.goto(f"{serve(Path.cwd())}/a.html")
        # In the cache, it would wait 20 s for the video's own request.
        assert fetched.value.header_value("cache-control") == "no-cache"
        video = page.locator("video").element_handle()
        page.wait_for_function("v => v.seekable.length && v.seekable.end(0) > 30", arg=video)


def test_a_missing_film_is_explained(page, site):
    page.goto(Path(shutil.copy(site / "a.html", "alone.html")).resolve().as_uri())
    page.get_by_text("Keep a.webm with this page").wait_for()
    assert page.locator("video").is_hidden()


def test_on_a_phone_answers_wait_and_code_keeps_its_lines(page, axe, site):
    page.set_viewport_size(PHONE)
    page.goto((site / "a.html").as_uri())
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.get_attribute("video", "aria-label") == TITLE
    assert page.locator("#chapter-1").inner_text().split("Safe?")[1].strip() == "Show the answer"
    for summary in page.locator("summary").all():
        summary.click()
    assert page.locator("#chapter-1").get_by_role("listitem").all_inner_texts() == ["Columns"]
    heights = page.locator("pre span").evaluate_all("all => all.map(line => line.offsetHeight)")
    assert max(heights) < 25
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert axe() == []


@pytest.mark.parametrize(("width", "height"), [(320, 480), (640, 360), (1920, 950)])
def test_an_enlarged_picture_fills_the_screen_and_no_more(page, site, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto((site / "a.html").as_uri())
    page.locator(".picture").first.click()
    box = page.locator("dialog img").bounding_box()
    assert (box["x"], box["width"]) == (0, width)
    assert box["y"] + box["height"] == pytest.approx(height, abs=1)
    assert 0 <= box["y"] < 70
    page.get_by_role("dialog").get_by_role("button").click()
    assert page.locator("dialog").is_hidden()


def test_words_that_are_drawn_are_found_where_they_stand(page):
    talk = script(scene("search", until="step:1", panels="counters", say="Go."), size="960x540")
    qr.lecture("a.html", script=talk)
    page.goto(Path("a.html").resolve().as_uri())
    assert page.evaluate("find('Backtracks')")
    found = page.evaluate("getSelection().getRangeAt(0).getBoundingClientRect().toJSON()")
    word = {key: found[key] for key in ("x", "y", "width", "height")}
    page.evaluate("getSelection().empty()")
    seen = np.array(Image.open(BytesIO(page.screenshot(clip=word))).convert("L"))
    inked = np.flatnonzero((seen < 160).any(axis=0))
    assert inked[0] < 4
    assert inked[-1] > word["width"] - 6


def test_print_has_the_answers_in_dark_ink_and_no_player(page, site):
    page.goto((site / "a.html").as_uri())
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(24, 32, 46)"
    assert page.locator("video").is_hidden()
    printed = pypdfium2.PdfDocument(page.pdf())
    boxes = [each.get_bounds() for sheet in printed for each in sheet.get_objects([IMAGE])]
    assert min(top - bottom for _, bottom, _, top in boxes) > 60 * MM
    sheets = [each.get_textpage().get_text_range() for each in printed]
    assert len(sheets) <= 3
    assert "Never." in sheets[0]
    assert any("solutions = 0" in sheet and "print(solutions)" in sheet for sheet in sheets)


def test_a_light_page_follows_a_dark_system(page):
    qr.lecture("a.html", script=script(scene("text", say="Hello.")))
    page.goto(Path("a.html").resolve().as_uri())
    ground = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(ground) == "rgb(255, 255, 255)"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ground) == "rgb(18, 22, 30)"
