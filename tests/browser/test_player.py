"""The page that steps through a search, as a lecturer and a student use it."""

import gzip
import json
import re
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops

import queens_render as qr

LOOK = {"size": "960x540", "panels": "counters,caption,arrays"}
TITLE = "</script><img src=x> & $title"
# Four queens by hand: the squares that are clicked on the way to the first solution.
MOVES = ["a4", "c3", "c3", "d3", "b2", "b2", "d3", "a4", "b4", "d3", "a2", "c1"]


@pytest.fixture(scope="module")
def four(tmp_path_factory):
    path = tmp_path_factory.mktemp("player") / "play.html"
    qr.render(qr.search(4), path, **LOOK)
    return path


@pytest.fixture
def player(page, four):
    return opened(page, four.as_uri())


def opened(page, address):
    page.goto(address)
    page.wait_for_selector("#run")
    return page


def data_of(path):
    packed = re.search(r'<script id="data".*?>(.*?)<', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))


def step(page):
    return int(page.locator("#place").inner_text().split()[1])


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_canvases_are_the_still_after_steps_forward_back_and_at_random(player, four):
    data = data_of(four)

    def check(number):
        assert step(player) == number
        qr.still(qr.search(4), f"{number}.png", at=f"step:{number}", **LOOK)
        still = Image.open(f"{number}.png").convert("RGB")
        urls = player.locator("canvas").evaluate_all("all => all.map(one => one.toDataURL())")
        for url, panel in zip(urls, data["panels"], strict=True):
            x, y, width, height = panel["box"]
            canvas = Image.open(BytesIO(b64decode(url.split(",")[1]))).convert("RGB")
            wanted = still.crop((x, y, x + width, y + height))
            assert ImageChops.difference(canvas, wanted).getbbox() is None, (number, panel)

    press(player, *["ArrowRight"] * 9)
    check(9)
    press(player, *["ArrowLeft"] * 6)
    check(3)
    for number in [31, *Random(1).sample(range(1, len(data["steps"]) - 1), 4)]:
        player.get_by_role("slider").fill(str(number))
        check(number)


def test_keys_jumps_and_the_address(page, four, serve):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    address = f"{serve(four.parent)}/play.html"
    opened(page, f"{address}#step=26")
    assert step(page) == 26
    press(page, "PageDown", "PageDown", "PageUp")
    page.wait_for_url(f"{address}#step=27")
    page.click("#next")
    assert step(page) == 31
    assert page.locator("dd").all_inner_texts() == ["26", "4", "1"]
    press(page, "Home")
    for kind, number in ("Dead end", 8), ("Backtrack", 9):
        page.select_option("#landmark", label=kind)
        page.click("#next")
        assert step(page) == number
    press(page, "End")
    assert step(page) == data_of(four)["steps"][-1]["number"]
    page.goto(f"{address}#step=2")
    page.get_by_text("Step 2 of").wait_for()
    assert requests == [address]


def test_running_is_silent_never_flashes_and_rests_on_a_solution(page, four):
    page.clock.install(time=0)
    opened(page, four.as_uri())
    page.clock.pause_at(3600)
    heard = page.text_content("#spoken")
    page.select_option("#speed", "100")
    page.click("#run")
    seen = []
    for _ in range(7):
        page.clock.run_for(167)  # six pictures a second would be three flashes
        seen.append(step(page))
    assert seen == [0, 20, 31, 31, 31, 31, 31]
    assert page.text_content("#spoken") == heard
    press(page, "Space")
    page.clock.run_for(5000)
    assert step(page) == 31
    assert page.text_content("#spoken") == data_of(four)["steps"][31]["description"] != heard


def test_your_turn_to_a_solution(player, axe):
    def choose(name):
        player.get_by_role("button", name=name).click()
        return player.inner_text("#feedback")

    player.click("#your_turn")
    press(player, "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft", "Enter")
    assert step(player) == 1
    assert choose("b3").startswith("b3 is attacked by a4")
    assert player.locator(".answer").count() == 0
    assert choose("d1").endswith("The move is c3.")
    assert player.get_attribute(".answer", "aria-label") == "c3"
    assert axe() == []
    for name in MOVES[1:]:
        said = choose(name)
    assert said.endswith("Right first time: 11 of 12.")
    assert step(player) == 31


def test_it_works_in_a_sandboxed_frame(page, four, serve):
    host = four.with_name("course.html")
    host.write_text('<iframe sandbox="allow-scripts" src="play.html#step=5" width=800 height=500>')
    page.goto(f"{serve(four.parent)}/course.html")
    frame = page.frame_locator("iframe")
    frame.locator("#back").click()
    assert step(frame) == 4


def test_a_dark_race_fits_a_phone_and_a_projector_and_its_title_stays_text(page, cli, axe):
    cli("race race.html -n 4 --theme dark --size 960x540 --title", TITLE)
    opened(page, Path("race.html").resolve().as_uri())
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.locator("img").count() == 0
    assert not page.is_visible("#your_turn")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [1280, 720]
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate(size)[0] == 360
    assert axe() == []
