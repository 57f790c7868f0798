"""The stepping page in windows of every size, and the reader's place in it."""

import pytest
from page_states import DESKTOP, PHONE, SIDEWAYS, ZOOMED, at_sizes, in_both, scrolled, words_in_view
from picture_examples import (
    RETAGGED,
    overtaken,
    rivals,
    thirty_words,
)

from ccgformer import Analysis, Sentence

pytest_plugins = ["page_fixtures"]


@in_both
def test_a_long_sentence_keeps_its_root_word_and_controls_in_view(show):
    page = show(thirty_words(), address="#step=30")
    assert page.in_view("#beam tbody tr") and page.run("document.documentElement.scrollHeight") == DESKTOP[1]
    for size in at_sizes(page, DESKTOP, PHONE, SIDEWAYS, ZOOMED):
        page.press("l", "End", "Left")
        assert page.in_view("#view .root, .top, .current, header button, #zoom button"), size
        assert page.boxes("#stack .root")[0]["height"] > 15.9 and page.texts(".elided")
        line = page.each("#stack .rule", "parseFloat(getComputedStyle(one, '::before').height) * viewer.scale")
        assert min(line) > 0.98
        page.press("w")
        assert len(page.texts("#stack .word")) == 30 and page.in_view("#stack :is(.word, .root)"), size


@in_both
def test_a_small_window_has_room_for_two_trees_and_cuts_no_text(show):
    page = show(overtaken(rivals(RETAGGED)), address="#step=4&rival=4.2")
    for size in at_sizes(page, PHONE, ZOOMED, (320, 200)):
        assert min(box["height"] for box in page.boxes(".canvas")) >= 120, size
        assert page.run("document.documentElement.scrollWidth") <= size[0]
        assert not any(page.each("#message, #beam td:nth-child(4), #actions td", "one.scrollWidth > one.clientWidth"))
        assert size[1] == 200 or (len(page.texts(".change")) == 2 and page.in_view(".change, #comparison"))
        page.run("scrollTo(0, 1e4)")
        assert page.in_view("nav button") and page.shares_in_view("#actions")[0] > 0.7
        page.run("scrollTo(0, 0)")


def test_a_low_window_is_given_to_the_tree(show):
    page = show(thirty_words(), address="#step=20")
    for width, height in at_sizes(page, SIDEWAYS, ZOOMED):
        (canvas,) = page.boxes(".canvas")
        assert page.in_view(".canvas") and canvas["width"] > 0.92 * width and canvas["height"] > 0.5 * height


def test_an_inserted_tag_is_in_view(show):
    order = Analysis(["NN"] * 150, "pos", steps=[2, *range(3, 151), 1], confidences=[0.5] * 150)
    page = show(Sentence("1", ["otter"] * 150, [order]), size=PHONE)
    for _ in range(2):
        page.press("Right")
        assert page.in_view(".slot.current, #words .current") and not page.in_view(".slot")


# Keeping the reader's place


@in_both
def test_the_keyboard_scrolls_the_tree(show):
    page = show(thirty_words(), size=ZOOMED, address="#step=31")
    page.press("Shift+Right", "Shift+Right", "Shift+Left", "Shift+Down")
    ((left, top),) = scrolled(page)
    assert left == pytest.approx(ZOOMED[0] / 4, abs=10) and top > 20 and words_in_view(page)
    page.each("#larger", "one.focus()")
    page.press("Tab", "Left")
    page.settle()
    assert scrolled(page)[0][0] < left and page.texts("#position") == ["Result"]
    page.press("Escape", "Left")
    assert page.texts("#position") == ["Word 30 of 30"]
    page.press("Shift+Tab", "Tab")
    page.click("#stack .canvas")
    page.press("Left")
    assert page.texts("#position") == ["Word 29 of 30"]


@in_both
def test_the_place_in_the_trees_outlasts_steps_and_zooming(show):
    page = show(rivals(RETAGGED, adverbs=20), address="#step=20&rival=20.2&zoom=1.5")
    page.each("#stack .canvas", "one.scrollTo(1500, 60)")
    page.settle()
    words = words_in_view(page, "#stack")
    assert words[0] > 3 and words == words_in_view(page, "#rival")
    for keys in (["Right"], ["Home", "End"], ["Left", "Down"]):
        page.press(*keys)
        assert words_in_view(page, "#rival") == words and scrolled(page)[1][1] == 60
    before = page.boxes("#rival .root")[0]["width"]
    page.press("=")
    assert page.boxes("#rival .root")[0]["width"] == pytest.approx(1.25 * before, rel=0.01)
    assert {*words_in_view(page, "#rival")} & {*words}
    page.each("#stack .canvas", "one.scrollTo(1e5, 1e5)")
    page.press("Left", "Left", "Right")
    assert page.in_view("#stack .current")


def test_a_root_stays_over_what_is_in_view(show):
    page = show(thirty_words(), size=PHONE, address="#step=30&zoom=1")
    page.each(".canvas", "one.scrollTo(200, 1e4)")
    page.settle()
    assert page.in_view("#view .root") and 0 < len(words_in_view(page)) < 9


@in_both
def test_the_page_the_lists_and_the_focus_stay_where_they_were(show):
    page = show(thirty_words(), size=(1280, 600), address="#step=20")
    page.each("#beam tr:last-child button", "one.focus()")
    page.settle()
    ((_, top),) = scrolled(page, "#beam .scroll")
    page.press("Right", "End", "Left", "Enter")
    assert top > 0 and scrolled(page, "#beam .scroll") == [[0, top]]
    assert page.each("#beam tr:last-child button", "one === document.activeElement")[-1]
    assert page.texts("#rival h2") == ["Rank 5"]
    page.press("Up")
    assert page.in_view("#beam .shown")
    page.resize(ZOOMED)
    page.settle()
    page.each("#beam", "scrollBy(0, one.getBoundingClientRect().top - 50)")
    before = page.boxes("#beam, #next")
    for key in ("Left", "c", "c"):
        page.press(key)
        assert [box["y"] for box in page.boxes("#beam, #next")] == pytest.approx([box["y"] for box in before], abs=1)


def test_the_beams_rows_and_the_buttons_stay_under_the_pointer(show):
    page, places = show(thirty_words()), []
    for keys in (["Right"], ["End", "Left"], ["c"]):
        page.press(*keys)
        places.append(page.boxes("#beam tbody tr:nth-child(3), #next"))
    assert places[0] == places[1] == places[2]
