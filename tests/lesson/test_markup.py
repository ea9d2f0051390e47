"""Where sentences end."""

import pytest
from hypothesis import given, strategies as st

import queens_render as qr
from queens_render.lesson.markup import split_sentences
from tests.lesson.lectures import cues, said, scene, script, texts


@pytest.mark.parametrize(
    "barred",
    [
        "Then C. F. Gauss wrote back. |So did J. A. Smith and N. Wirth.",
        "DFS vs. BFS",
        "See Gent et al. 2017, p. 12. |It is short.",
        "No. 14 of 92",
        "Is it safe? |No. |The queen attacks.",
        "We test 8! = 40320 boards.",
        "We test n! (or fewer) boards. |There are 92! |Look.",
        "Call it N. |Then go on. |It is N × N. |Queens attack.",
        "How many? |92. |Look.",
        "It fails. |d4 is attacked.",
        "Wait... is that right? |Well... |No.",
        "Count 1 ... 8, or 2.5 a second.",
        "Stojí ve 3. řádku, tzv. Gaussově. |Psal 12. 9. 1850, viz str. 4.",
        "共有8! = 40320种，即8！种或n!种。|他说：“好！”|等等……对吗？|n是8。",
        "A heading\n\n|and a text\nthat wraps",
        "Steps:\n|1. Place a queen\n|2. Test it. |Go on\n|3) undo",
        "Steps: |1. Place it. |2. Test it.",
        "Rules\n|- one a row\n  |* one a column",
        "3. Undo it.",
        "Stojí ve\n3. řádku.",
        "There are\n92. |Look.",
        "步骤：\n|1、放皇后\n|2.检查",
    ],
)
def test_a_sentence_begins_at_each_bar(barred):
    wanted = [" ".join(part.split()) for part in barred.split("|")]
    assert split_sentences(barred.replace("|", "")) == wanted


@given(st.text('aN12.!?…。)-" \n行', max_size=30))
def test_no_character_is_lost_or_added(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


def test_a_scripts_blank_lines_and_lists_reach_the_subtitles():
    found = said(scene("text", say="Plan\n  \nwe do\nthis:\n  1. Place {n}\n  2. Test\n"))
    assert texts(found) == ["Plan", "we do this:", "1. Place 4", "2. Test"]


def test_a_title_ends_no_sentence():
    said = ["Dr. Ada asks Prof. Bo, e.g. You?", "Mrs. Cy knows."]
    assert [
        cue.text
        for cue in cues(qr.lecture("a.vtt", script=script(scene("text", say=" ".join(said)))).path)
    ] == said
