"""The page that steps through a search, as a lecturer and a student use it."""

import gzip
import json
import re
from base64 import b64decode
from io import BytesIO
from itertools import product
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageChops

import queens_render as qr
from tests import oracle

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


def test_a_race_opens_at_its_address_and_jumps_to_a_solution_on_the_way(page, cli):
    cli("race race.html -n 5 --until end --size 960x540")
    for number in (20, 999, 0):
        opened(page, f"{Path('race.html').resolve().as_uri()}#step={number}")
        last = data_of(Path("race.html"))["steps"][-1]["number"]
        page.get_by_text(f" {min(number, last)} of").wait_for()
    page.select_option("#landmark", label="Solution")
    page.click("#next")
    assert step(page) == 5  # five queens, with no backtrack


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
    solved = data_of(four)["steps"][31]
    assert page.text_content("#spoken") == solved["caption"] + solved["description"]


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
        choose(name)
    assert step(player) == 31
    press(player, "ArrowRight")
    assert player.inner_text("#score") == "Right first time: 11 of 12."


def square(page, name):
    return page.get_by_role("button", name=name)


def board(page):
    return page.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")


def start_turns(page, n, **search):
    qr.render(qr.search(n, **search), "turns.html", size="640x360", until="solution:1")
    opened(page, Path("turns.html").resolve().as_uri()).click("#your_turn")


@pytest.mark.parametrize("method", oracle.TREE_METHODS)
def test_the_textbook_plays_to_a_solution_with_no_miss(page, method):
    start_turns(page, 6, method=method)
    moves = list(oracle.textbook_moves(6, method))
    for _, allowed in moves:
        row, col = allowed[-1]  # on a tie, not the search's own choice
        page.locator("#squares button").nth(row * 6 + col).dispatch_event("click")
        if page.inner_text("#score"):
            break
    right, made = re.findall(r"\d+", page.inner_text("#score"))
    assert right == made != "0"
    assert page.inner_text("#feedback").startswith("Solution 1")


def test_a_failed_try_is_a_move_and_its_dots_go(page):
    page.clock.install(time=0)
    start_turns(page, 4, method="forward-checking")
    page.clock.pause_at(3600)
    assert page.inner_text("#feedback").endswith("from left to right.")
    square(page, "a4").dblclick()
    press(page, "Space", "End", "PageDown", "Home")
    assert step(page) == 1
    assert square(page, "queen").get_attribute("aria-label") == "a4, queen"
    square(page, "c3").click()
    assert page.inner_text("#feedback") == "Right.\nc3 would leave no free square in rank 2"
    failing = board(page)
    page.clock.run_for(3000)
    settled = board(page)
    assert settled != failing
    for name in "c3", "d3", "b2", "d3":  # the first takes the failed try back
        square(page, name).click()
    assert "b2, d2, b1 and c1" in page.get_attribute("#boards", "aria-label")
    page.click("#back")
    assert page.inner_text("#score") == "Right first time: 5 of 5."
    press(page, "ArrowLeft", "ArrowLeft")
    assert board(page) == failing


def test_space_runs_from_a_menu_and_f_is_found_by_its_place(player):
    player.focus("#speed")
    press(player, "ArrowDown", "Space")
    assert player.inner_text("#run") == "Pause"
    player.evaluate("() => { document.documentElement.requestFullscreen = () => window.asked++ }")
    player.evaluate("window.asked = 0")
    for key, code in ("\N{CYRILLIC SMALL LETTER A}", "KeyF"), ("F", "KeyY"), ("g", "KeyG"):
        player.dispatch_event("#player", "keydown", {"key": key, "code": code})
    assert player.evaluate("window.asked") == 2


def test_the_address_is_written_when_running_stops(page, four):
    page.clock.install(time=0)
    opened(page, four.as_uri())
    page.clock.pause_at(3600)
    page.click("#run")
    page.clock.run_for(2200)
    assert page.evaluate("location.hash") == "#step=0"
    press(page, "Space")
    page.clock.run_for(500)
    assert page.evaluate("location.hash") == "#step=4"


def test_a_screen_reader_hears_why_a_climb_is_stuck_and_the_restart(page):
    qr.render(qr.search(6, method="hill-climbing", restarts=9), "climb.html", size="640x360")
    steps = data_of(Path("climb.html"))["steps"]
    restart = next(each["number"] for each in steps if each["kind"] == "restart")
    opened(page, f"{Path('climb.html').resolve().as_uri()}#step={restart - 1}")
    assert "Stuck" in page.text_content("#spoken")
    press(page, "ArrowRight")
    assert "Restart from a new board" in page.text_content("#spoken")


def test_a_blocked_script_or_an_old_browser_is_told_what_it_needs(browser, player, four):
    assert not player.is_visible("#needs")
    for has_script in (False, True):
        with browser.new_context(java_script_enabled=has_script) as context:
            context.add_init_script("delete window.DecompressionStream")
            page = context.new_page()
            page.goto(four.as_uri())
            assert "Safari 16.4" in page.inner_text("#needs")
            assert page.locator("#needs").bounding_box()["y"] < 100


SIDES = (320, 480, 600, 720, 940, 980, 1920)
# What lies outside the window or over something else, and any board too small to use.
MISFITS = """() => {
  const parts = `h1:not(.unseen), #boards canvas, #words p, dl, small, #transport > *,
    #more :is(button, select)`;
  const boxes = [...document.querySelectorAll(parts)]
    .map((part) => [part.id || part.tagName, part.getBoundingClientRect(), part.closest("#boards")])
    .filter(([, box, isBoard]) => box.height || isBoard);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return boxes.filter(([, box, isBoard]) =>
    box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
    || (isBoard && box.height < 80)
    || boxes.some(([, other]) => other !== box && overlap(box, other))
  ).map(([name]) => name);
}"""


@pytest.mark.parametrize(
    "command",
    [
        "render fit.html -n 6 --method mrv --lang cs --title Šest --until step:30",
        "render fit.html -n 4 --panels counters,caption,code",
        "race fit.html -n 4 --title Race",
    ],
)
def test_the_board_the_words_and_every_control_are_in_view(page, cli, command):
    cli(command)
    opened(page, f"{Path('fit.html').resolve().as_uri()}#step=4")
    for is_turn in (False, True):
        if is_turn and page.is_visible("#your_turn"):
            page.click("#your_turn")
        for width, height in product(SIDES, repeat=2):
            if max(width, height) >= 480:
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(MISFITS) == [], (width, height, is_turn)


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
