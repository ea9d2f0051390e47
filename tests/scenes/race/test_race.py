"""`race`, read back from subtitles and frames."""

import re
from pathlib import Path

import pikepdf
import pytest

import queens_render as qr
from queens_render.draw.style import LIGHT
from tests import oracle
from tests.decoding import BoardReader, gif_delays, gif_frames, near, pixels_of
from tests.scenes.race.racers import NAMES, ticks
from tests.watching import painted_text, subtitles

SMALL = {"size": "640x360"}


def field(n):
    return [qr.search(n, method=method) for method in NAMES.values()]


def finale(traces, whole=False):
    runs = [ticks(trace, whole) for trace in traces]
    placed = " / ".join(f"{len(boards) - 1:,}" for boards, _ in runs)
    return f". Queens placed: {placed}"


def said(traces, **options):
    qr.race(traces, "a.srt", **options)
    return [text for *_, text in subtitles("a.srt")]


def test_the_default_race(cli):
    assert str(Path("output/race-8.gif")) in cli("race --dry-run").output
    cli("race a.srt")
    cues = subtitles("a.srt")
    texts = [text for *_, text in cues]
    assert texts[-1] == "Fewest first wins. Queens placed: 113 / 53 / 52"
    assert "Looking ahead costs more work for each queen" in texts
    assert "Fewest first: done at placement 52" in texts
    assert all(end - begin >= max(1, len(text) / 17) - 0.002 for begin, end, text in cues)
    assert cues[-1][1] <= 60


@pytest.mark.parametrize("until", [None, "end"])
@pytest.mark.parametrize("n", range(1, 8))
def test_the_finale_gives_each_ones_work(n, until):
    result = said(field(n), until=until)[-1]
    assert result.endswith(finale(field(n), whole=bool(until)))
    work = {
        name: len(ticks(each, bool(until))[0]) for name, each in zip(NAMES, field(n), strict=True)
    }
    winners = [name for name in NAMES if work[name] == min(work.values())]
    if n in (2, 3) and not until:
        assert result.startswith("None finds a solution")
    elif len(winners) == len(NAMES):
        assert result.startswith("All tie")
    else:
        assert [name for name in NAMES if name in result] == winners


@pytest.mark.parametrize("n", [4, *range(6, 11)])
def test_what_is_said_where_they_part_is_true(n):
    boards = {name: ticks(qr.search(n, method=method))[0] for name, method in NAMES.items()}
    texts = " | ".join(said(field(n), notation="zero"))

    def divergence(name, other):
        pairs = enumerate(zip(boards[name], boards[other], strict=False))
        tick = next((tick for tick, (mine, theirs) in pairs if mine != theirs), None)
        return tick and (boards[name][tick], boards[other][tick])

    def free(row, queens):
        return len(oracle.free_squares(n, row, queens))

    _, theirs = divergence("Forward checking", "Backtracking")
    found = re.search(r"Forward checking refuses (\(.*?\)): it leaves row (\d+) no free", texts)
    assert found[1] == str(theirs[-1])
    assert free(int(found[2]), theirs) == 0
    assert int(found[2]) not in dict(theirs)
    found = re.search(r"Fewest first goes to row (\d+)", texts)
    if parted := divergence("Fewest first", "Forward checking"):
        *standing, (row, _) = parted[0]
        rows = set(range(n)) - dict(standing).keys()
        assert int(found[1]) == row
        assert free(row, standing) == min(free(other, standing) for other in rows)
    else:
        assert not found


def test_each_board_places_one_queen_a_tick_and_then_holds_its_result():
    traces = field(4)[:2]
    qr.race(traces, "pages/", panels="none", size="800x480")
    pages, runs = sorted(Path("pages").glob("*.png")), [ticks(trace)[0] for trace in traces]
    del pages[2]  # which shows why they part at the second tick
    assert len(pages) == len(runs[0])
    for side, boards in enumerate(runs):
        halves = [pixels_of(page)[:, side * 400 : side * 400 + 400] for page in pages]
        reader = BoardReader(halves[0], 4)
        for tick, pixels in enumerate(halves):
            colour = "blue" if tick >= len(boards) - 1 else "green"
            queens = boards[min(tick, len(boards) - 1)]
            assert reader.queens(pixels) == dict.fromkeys(queens, colour)


@pytest.mark.parametrize("duration", [0.1, 0.5, 3, 11, 17.3, 45, 600])
@pytest.mark.parametrize("n", [1, 3, 8])
def test_duration_is_exact(n, duration):
    result = qr.race(field(n), "a.gif", "a.mp4", duration=duration, dry_run=True)
    assert [each.seconds for each in result.files] == pytest.approx([duration] * 2)


@pytest.mark.parametrize("budget", [2, 5, 20])
@pytest.mark.parametrize("pace", [{}, {"speed": 20}, {"duration": 20}])
def test_a_frame_budget_is_kept(budget, pace):
    with pytest.warns(qr.QueensWarning, match="budget"):
        result = qr.race(field(8), "a.gif", "a.pdf", max_frames=budget, dry_run=True, **pace)
    assert all(2 <= each.frames <= budget for each in result.files)


def test_a_gif_keeps_its_length_and_its_size_budget():
    qr.race(field(5), "a.gif", duration=12, **SMALL)
    assert sum(gif_delays("a.gif")) == 12_000
    budget = Path("a.gif").stat().st_size * 9 // 10
    with pytest.warns(qr.QueensWarning, match="budget"):
        qr.race(field(5), "b.gif", duration=12, max_size=budget, **SMALL)
    assert Path("b.gif").stat().st_size <= budget


@pytest.mark.parametrize("duration", [8, 10, 14])
def test_a_short_race_still_runs(duration):
    assert qr.race(field(8), "a.gif", duration=duration, dry_run=True).files[0].frames > 10


def test_a_search_that_finds_nothing_ends_on_its_empty_board():
    qr.race(field(3), "a.gif", **SMALL)
    *_, (pixels, _) = gif_frames("a.gif")
    above_the_key = pixels[: len(pixels) * 3 // 4]
    assert not near(above_the_key, LIGHT.safe).any()


def test_speed_counts_ticks():
    qr.race(field(4), "a.gif", speed=5, hold=0, **SMALL)
    assert gif_delays("a.gif") == [200] * len(ticks(qr.search(4))[0])


@pytest.mark.parametrize(
    ("n", "lang", "reasons"), [(1, "en", 0), (2, "zh", 0), (3, "en", 1), (4, "cs", 1)]
)
def test_a_deck_with_trees_has_a_page_a_tick_and_one_a_reason(n, lang, reasons):
    with painted_text():
        qr.race(field(n), "a.pdf", panels="counters,caption,tree", lang=lang, **SMALL)
    with pikepdf.open("a.pdf") as deck:
        assert len(deck.pages) == len(ticks(qr.search(n))[0]) + reasons


def test_a_trace_file_races_under_its_name_on_its_own_board(cli):
    mirrored = ((kind, row, None if col is None else 5 - col) for kind, row, col in qr.search(6))
    qr.Trace.from_events(6, map(qr.Event._make, mirrored)).save("ada.jsonl")
    cli("race a.srt --trace ada.jsonl --methods backtracking")
    texts = [text for *_, text in subtitles("a.srt")]
    assert "Here they part. Backtracking: a6; ada: f6" in texts
    assert texts[-1] == "All tie" + finale([qr.search(6)] * 2)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("--methods backtracking", "two to four searches, not 1"),
        ("--methods none --trace t.jsonl", "two to four searches, not 1"),
        ("--trace t.jsonl " * 5, "two to four searches, not 5"),
        ("-n 5 --trace t.jsonl", "t has n=4"),
        ("--methods backtracking,fewest", "fewest-first"),
        ("--panels code", "code panel"),
        ("--trace t.jsonl --given b4 -n 4", "different given queens"),
        ("--hold 27", "Lower --hold"),
        ("a.pdf -n 12 --until end", "limit of 2,000 pages"),
        ("-n 4 --until solution:3", "solution:3"),
        ("-n 20 --until end", "--until"),
        ("--size 160x160", "too small"),
        ("a.csv", ".csv"),
    ],
)
def test_a_bad_race_is_named(cli, line, named):
    qr.search(4).save("t.jsonl")
    assert named in " ".join(cli(f"race {line}", code=2).stderr.split())


def test_python_refuses_one_search_and_mixed_sizes():
    for traces in (qr.search(4), [qr.search(4)], [qr.search(4), qr.search(5)], "ab", None):
        with pytest.raises(qr.QueensError, match=r"A race|Trace"):
            qr.race(traces, "a.gif")


def test_ours_take_the_given_queens_of_a_trace(cli):
    qr.search(6, given="b6").save("t.jsonl")
    cli("race a.srt --trace t.jsonl --methods backtracking -n 6")
    assert subtitles("a.srt")[-1][-1] == "All tie" + finale([qr.search(6, given="b6")] * 2)


@pytest.mark.parametrize("until", ["step:30", "attempt:50", "backtrack:3"])
def test_a_race_that_is_stopped_on_the_way_has_no_winner(until):
    assert said(field(8), until=until)[-1].startswith("Stopped here. Queens placed:")
