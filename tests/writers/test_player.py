"""What a player's page holds, decoded without a browser."""

import json
import re
from base64 import b64decode
from html import unescape
from io import BytesIO
from itertools import chain, pairwise, product
from pathlib import Path

import pytest
from PIL import Image

import queens_render as qr
from queens_render.writers import player
from tests import oracle
from tests.decoding import data_of

SMALL = {"size": "640x360"}


def page_of(trace, **options):
    return data_of(qr.render(trace, "play.html", **SMALL | options).path)


def pictures(data):
    """Each step's number and picture, from the first to the last and back again."""
    sprites = [Image.open(BytesIO(b64decode(png))) for png in data["sprites"]]
    picture = sprites[0].copy()

    def patches(step):
        return list(zip(*[iter(step["patches"])] * 4, strict=True))

    for step in data["steps"]:
        for x, y, _, after in patches(step):
            picture.paste(sprites[after], (x, y))
        yield step["number"], picture
    for step in data["steps"][:0:-1]:
        for x, y, before, _ in reversed(patches(step)):
            picture.paste(sprites[before], (x, y))
        yield step["number"] - 1, picture


@pytest.mark.parametrize(
    ("search", "look"),
    [
        ({}, {"panels": "counters,caption,code", "theme": "dark", "size": "960x540"}),
        ({"method": "fewest-first", "given": "b4"}, {"title": "Four"}),
        ({"method": "min-conflicts"}, {}),
    ],
)
def test_each_panel_matches_the_still_forwards_and_back(search, look):
    trace = qr.search(4, **search)
    data = page_of(trace, until="step:5", **look)
    stills = {k: qr.still(trace, at=f"step:{k}", **SMALL | look) for k in (2, 4)}
    compared = 0
    for number, picture in pictures(data):
        for panel in data["panels"] if number in stills else ():
            x, y, width, height = panel["box"]
            box = (x, y, x + width, y + height)
            assert picture.crop(box).tobytes() == stills[number].crop(box).tobytes()
            compared += 1
    assert compared == 4 * len(data["panels"]) > 0


def test_kinds_counts_and_turns_follow_the_search():
    data = page_of(qr.search(4))
    opening, *steps, close = data["steps"]
    assert (opening["kind"], close["kind"], close["turn"]) == ("opening", "close", None)
    names = data["grid"]["names"]
    for step, true in zip(steps, oracle.steps(4), strict=True):
        kind = "dead_end" if oracle.is_dead_end(4, true) else true.kind.replace("lift", "backtrack")
        assert (step["kind"], tuple(step["counts"])) == (kind, true.counters)
        turn = step["turn"]
        assert bool(turn) == (true.kind in ("place", "lift"))
        if turn:
            assert divmod(turn["square"], 4) == true.square
        for square, reason in turn["wrong"].items() if turn else ():
            assert reason.startswith(names[int(square)])
            if attacker := re.search(r"attacked by (\w+)", reason):
                queen = divmod(names.index(attacker[1]), 4)
                assert queen in (*true.queens, true.square)
                assert oracle.attacks(queen, divmod(int(square), 4))
    assert steps[3]["turn"]["wrong"] == {
        "4": "a3 is attacked by a4 along a file",
        "5": "b3 is attacked by a4 along a diagonal",
    }
    assert steps[9]["turn"]["wrong"]["6"] == "c3 has been tried already"


@pytest.mark.parametrize("method", oracle.TREE_METHODS)
@pytest.mark.parametrize("by_column", [False, True])
@pytest.mark.parametrize(("n", "given"), [(4, ()), (6, ()), (7, ((2, 2),))])
def test_the_turns_allow_just_the_moves_of_the_textbook(method, by_column, n, given):
    def by_row(number):
        return divmod(int(number), n)[:: -1 if by_column else 1]

    data = page_of(qr.search(n, method=method, by_column=by_column, given=given))
    turns = [step["turn"] for step in data["steps"] if step["turn"]]
    for turn, (queens, allowed) in zip(turns, oracle.textbook_moves(n, method, given), strict=True):
        assert tuple(map(by_row, turn["queens"])) == queens
        assert list(map(by_row, [turn["square"], *turn["fair"]])) == allowed
        assert not set(map(by_row, turn["wrong"])) & set(allowed)
        assert all("On a tie" in remark for remark in turn["fair"].values())
        assert not any("refuses" in reason for reason in turn["wrong"].values())
    assert ("from the left" in data["rule"]) == (by_column and method != "fewest-first")
    assert "dead_end" in {step["kind"] for step in data["steps"]} or given


def test_a_square_that_arc_consistency_removed_has_its_reason():
    steps = page_of(qr.search(6, method="arc-consistency"))["steps"]
    wrong = [text for step in steps if step["turn"] for text in step["turn"]["wrong"].values()]
    assert any(" goes" in text for text in wrong)


@pytest.mark.parametrize(
    ("method", "prune"),
    [("forward-checking", oracle.domains), ("arc-consistency", oracle.arc_consistent)],
)
def test_once_a_queen_has_left_just_the_squares_that_remain_are_bare(method, prune):
    data = page_of(qr.search(6, method=method), until="solution:2")
    left, top, width, _ = data["grid"]["box"]
    side = width // 6
    settled = 0

    def is_bare(picture, row, col):
        x, y = left + col * side, top + row * side
        return len(picture.crop((x, y, x + side, y + side)).getcolors(side**2)) == 1

    for (step, following), (_, own) in zip(pairwise(data["steps"]), pictures(data), strict=False):
        assert ("settled" in step) == (step["kind"] in ("dead_end", "backtrack"))
        if "settled" not in step:
            continue
        picture = own.copy()
        for x, y, _, after in zip(*[iter(step["settled"]["patches"])] * 4, strict=True):
            picture.paste(Image.open(BytesIO(b64decode(data["sprites"][after]))), (x, y))
        turn = following["turn"]
        remaining = prune(6, [divmod(queen, 6) for queen in turn["queens"]])
        tried = {divmod(int(number), 6) for number, why in turn["wrong"].items() if "tried" in why}
        bare = {square for square in product(range(6), repeat=2) if is_bare(picture, *square)}
        assert bare == set(chain(*remaining.values())) - tried
        settled += 1
    assert settled > 5


def test_an_unknown_solver_has_no_rule_so_any_safe_square_is_fair(cli):
    events = [{"event": "place", "row": row, "col": col} for row, col in enumerate((2, 0, 3, 1))]
    lines = [{"format": "queens-trace", "version": 1, "n": 4}, *events]
    Path("ada.jsonl").write_text("\n".join(map(json.dumps, lines)))
    cli("render play.html --trace ada.jsonl --size 640x360")
    data = data_of("play.html")
    fair = {divmod(int(number), 4) for number in data["steps"][2]["turn"]["fair"]}
    free = {square for row in oracle.domains(4, [(0, 2)]).values() for square in row}
    assert (data["rule"], fair) == ("", free - {(1, 0)})


def test_words_are_text_and_not_pixels():
    data = page_of(qr.search(4), title="<b>Ada</b>", lang="cs", start="step:3", until="step:9")
    assert "&lt;b&gt;Ada&lt;/b&gt;</h1>" in Path("play.html").read_text("utf-8")
    assert (data["words"]["player_back"], data["counters"][1]) == ("Zpět", "Návraty")
    assert [step["number"] for step in data["steps"]] == list(range(3, 10))
    x, y, width, height = data["panels"][0]["box"]
    for _, picture in pictures(data):
        outside = picture.copy()
        outside.paste(picture.getpixel((0, 0)), (x, y, x + width, y + height))
        assert len(outside.getcolors()) == 1


def test_a_mistake_is_the_last_step_and_no_turn(cli):
    events = [{"event": "place", "row": row, "col": 0} for row in (0, 1)]
    lines = [{"format": "queens-trace", "version": 1, "n": 4}, *events]
    Path("ada.jsonl").write_text("\n".join(map(json.dumps, lines)))
    cli("render play.html --trace ada.jsonl --show-mistakes --size 640x360")
    last = data_of("play.html")["steps"][-1]
    assert (last["kind"], last["turn"]) == ("mistake", None)
    assert "a3, which a4 attacks" in last["caption"]


def test_a_race_has_a_panel_for_each_lane_and_no_turns():
    rivals = {"Ada": qr.search(4), "Bo": qr.search(4, method="fewest-first")}
    data = data_of(qr.race(rivals, "race.html", **SMALL).path)
    assert (len(data["panels"]), data["grid"]) == (2, None)
    assert data["steps"][-1]["kind"] == "solution"
    assert "Ada" in data["steps"][-1]["description"]


def test_a_notebook_shows_the_page_and_its_bytes_never_vary():
    first, second = (
        qr.render(qr.search(4), name, until="step:3", **SMALL) for name in ("a.html", "b.html")
    )
    assert first.path.read_bytes() == second.path.read_bytes()
    shown = re.search(r'<iframe srcdoc="([^"]*)"', first._repr_html_())[1]
    assert unescape(shown) == first.path.read_text("utf-8")


def test_too_long_a_page_is_refused(cli, monkeypatch):
    assert "--until step:49999" in cli("render play.html -n 12", code=2).output
    monkeypatch.setattr(player, "_MOST_MEGABYTES", 0.01)
    assert "--until step:" in cli("render play.html -n 4 --size 640x360", code=2).output
    assert not Path("play.html").exists()
