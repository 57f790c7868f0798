"""The stepping page, in real browsers."""

import re
from dataclasses import replace
from html import escape

import pytest
from export_examples import AWKWARD_WORDS, FAILED, FRAGMENTS, n_best, nouns
from page_states import DESKTOP, PHONE, ZOOMED, at_sizes, chosen_sentence, in_both
from picture_examples import (
    ATTACHED,
    MARKUP,
    RETAGGED,
    TAGGED,
    WEIRS,
    clauses,
    entry,
    garden_path,
    overtaken,
    ranked,
    rivals,
    traced,
)
from toy_trees import GOAT, LONG, sentence

from ccgformer.data_loading.formats.pictures import html
from ccgformer.data_loading.formats.pictures.layout import visible

pytest_plugins = ["page_fixtures"]

# Stepping


@in_both
def test_keys_and_buttons_step_through_the_oracle(show):
    page = show(sentence(GOAT))
    assert page.texts("#actions td:first-child") == ["WORD", "TAG", "UNARY >T", "SHIFT"]
    assert page.texts("[aria-disabled=true]") == ["First", "← Back"] and not page.texts("#beam, .chart")
    page.press("Right")
    page.click("#next")
    assert page.texts("#position") == ["Word 3 of 4"]
    assert page.texts("#stack .top") == ["S[dcl]/NP", "NP[nb]/N"] == sorted(page.texts("#stack .root"), reverse=True)
    page.click("#words button:last-child")
    assert page.texts("#stack .rule") == [">T", ">", ">", ">"] and r"S[dcl]\NP" in page.texts("#stack .category")
    page.press("End")
    assert page.texts("#result .rule")[-1] == "<" and page.texts("#result .root") == ["S[dcl]"]
    assert page.texts("[aria-disabled=true]") == ["Next →", "Last"]
    page.press("Home")
    assert page.texts("#stack .word") == ["She"]


def test_a_reveal_shows_its_candidates_and_the_chosen_site(show):
    page = show(WEIRS, address="#step=7")
    assert page.texts(".offer td:last-child") == ["otters near weirs", "near weirs", "weirs"]
    assert page.texts(".offer .site") == ["NP"] and len(page.texts("#stack .candidate")) == 2
    site, word = page.boxes("#stack .site")[0], page.boxes("#stack .word")[4]
    assert site["x"] + site["width"] / 2 == pytest.approx(word["x"] + word["width"] / 2, abs=1)


@in_both
def test_the_address_keeps_the_place_and_back_restores_the_chooser(show):
    page = show(sentence(GOAT), garden_path())
    page.click("#next")
    page.each("#chooser", "(one.selectedIndex = 1, one.dispatchEvent(new Event('change')))")
    page.press("Right", "Down", "c", "w")
    assert page.run("location.hash") == "#sentence=2&step=2&follow=2.2&rival=2.1&zoom=whole"
    before = page.run("document.body.innerText")
    page.reload()
    assert page.run("document.body.innerText") == before and chosen_sentence(page).endswith("Those fish swim .")
    page.run("new Promise(done => (addEventListener('popstate', () => done()), history.back()))")
    assert chosen_sentence(page).endswith("goat") and page.texts("#stack .word") == ["She", "feeds"]


def test_a_damaged_address_opens_the_start(show):
    page = show(garden_path(), address="#sentence=9&step=x&follow=1.99&rival=result7&zoom=-1&theme=%")
    assert page.run("location.hash") == "#sentence=1&step=1" and page.texts("#position") == ["Word 1 of 4"]


@in_both
def test_up_and_down_in_the_chooser_never_change_the_sentence(show):
    page = show(garden_path(), sentence(GOAT))
    page.each("#chooser", "one.focus()")
    page.press("Down")
    assert page.texts("#beam .shown td")[:5] == ["7 ★", "-1.750", "", "NP/N", "NP/N"]
    page.press("n", "Up")
    assert chosen_sentence(page).endswith("goat")


def test_a_chosen_hypothesis_is_followed_until_the_beam_drops_it(show):
    page, titles = show(garden_path(), size=PHONE, address="#step=2"), []
    page.click("#beam tbody tr:first-child td")
    for key in ("Right", "Right", "Right", "Home"):
        page.press(key)
        titles += page.texts("#view h2, #view .note")
    assert titles == ["Rank 3", *["Dropped", "This reading left the beam at “.”."] * 2, "Rank 1"]
    page.press("Down", "Right")
    assert page.texts("#beam .shown td")[:3] == ["2 ★", "-0.500", "7"]
    page.click("#beam .title button")
    assert page.texts("#stack h2") == ["Rank 1"]


def test_a_lower_rank_follows_its_own_hypothesis(show):
    beams = [[entry(1, 0, "PP"), entry(2, 0, "NP", chosen=True)]]
    assert show(traced(sentence("{NP Otters:N }"), beams)).texts("#stack .top") == ["NP"]


def test_each_words_surprisal_is_a_bar(show):
    page = show(garden_path())
    assert page.texts(".chart") == ["4.0", "8.0", "16.0", "2.0"]
    assert [bar["height"] for bar in page.boxes(".chart .bar")] == pytest.approx([8, 15, 29, 4.5], abs=0.1)


def test_the_meaning_grows_word_by_word(show):
    page, seen = show(parsed := sentence("{S[dcl] We:NP {IV saw:TV it:NP } }")), []
    for _ in range(4):
        seen += page.texts(".meaning")
        page.press("Right")
    assert "we" in seen[0] and "see" not in seen[0] and "see" in seen[1] and seen[2:] == [str(parsed.meaning)] * 2


def test_insertions_come_in_their_order_which_the_last_step_keeps(show):
    page = show(TAGGED)
    assert page.texts(".slot:not(.open) .word") == ["shells"]
    for expected in ([".", ".", "step 1", "confidence 0.990"], ["Otters", "NNS", "step 2", "confidence 0.900"]):
        page.press("Right")
        assert page.texts(".slot.current > :not(.bar)") == expected
    assert page.texts(".slot.open .word") == ["crack"]
    page.press("End", "c")
    assert page.texts("#result small")[:5] == ["step 2", "confidence 0.900", "step 3", "confidence 0.600", "pinned"]


def test_the_chooser_has_ranks_fragments_failures_and_trees_without_actions(show):
    page = show(n_best(), FRAGMENTS, FAILED, sentence("{S {PP {NP {N {S a:NP } } } } }"), address="#sentence=3&step=3")
    assert page.texts("option")[1] == "duck, rank 2, score -1.500 · We saw her duck"
    assert page.texts("#stack .top") == ["PP/NP", "PP/NP", "NP"]
    page.press("n")
    assert page.texts("#message") == ["Sentence of, failed"] and page.texts("#result .word") == ["of", "of"]
    page.press("n")
    assert "unary rules in a cycle" in page.texts("#result .note")[0] and page.texts("#result .root") == ["S"]


# Comparing


def test_reanalysis_is_marked_and_the_two_readings_stand_together(show):
    page = show(garden_path(), address="#step=2")
    assert page.texts("#words .turning bdi") == ["swim"] and not page.texts("#view .revised")
    page.press("Right")
    assert page.texts("#words .reread bdi") == ["Those", "fish"] and page.texts("#stack .revised") == ["NP/N", "N"]
    assert page.texts(".change") == ["Those NP → NP/N", r"fish S[dcl]\NP → N"]
    page.click("#message button")
    assert page.texts("#view h2") == ["Rank 1", "Rank 3"] and page.in_view("#view .root")
    assert page.texts("#rival .differs") == ["NP", r"S[dcl]\NP", "NP"]
    page.press("Left", "Down", "Up")
    assert page.texts("#comparison") == ["Here the two readings are the same."]
    page.click("#rival button")
    assert page.texts("#view h2") == ["Rank 1"]


@in_both
def test_the_latest_words_never_hide_a_difference(show):
    page = show(rivals(RETAGGED, adverbs=20), address="#step=24&rival=24.2")
    for size in at_sizes(page, DESKTOP, ZOOMED, PHONE):
        assert page.texts("#stack .differs") == [r"(S[dcl]\NP)/NP", "NP[nb]/N", "N"]
        assert page.texts("#rival .differs") == [r"((S[dcl]\NP)/(S[b]\NP))/NP", "NP", r"S[b]\NP"]
        assert page.texts("#stack .word") == page.texts("#rival .word") and page.texts("#stack .elided")
        assert page.shares_in_view("#stack .differs")[0] > 0.97
        assert size != DESKTOP or page.in_view("#view :is(.differs, .current, .root)")


def test_the_latest_words_never_hide_a_reanalysis(show):
    page = show(overtaken(rivals(RETAGGED, adverbs=20)), address="#step=24&follow=24.1")
    assert len(page.texts("#stack .revised")) == 3 and page.in_view("#stack .revised") and page.texts(".elided")


def test_readings_that_differ_only_in_attachment_are_marked(show):
    page = show(rivals(ATTACHED, adverbs=20), address="#step=6&rival=6.2")
    assert page.texts("#comparison") == ["Here the two readings are the same."] and not page.texts("#view .regrouped")
    page.press("End")
    assert page.texts("#result .regrouped") == ["NP", r"NP\NP"]  # weirs in Wales, near weirs in Wales
    assert page.texts("#rival .regrouped") == [r"NP\NP", "NP"]  # near weirs, otters near weirs
    page.press("Left")
    assert page.texts("#comparison") == ["≠ “in Wales” attaches to “weirs” or to “otters near weirs”."]
    assert page.texts("#words .differing") == ["in"] and not page.texts("#view .differs")
    assert page.texts("#stack .regrouped") and page.texts("#rival .regrouped")
    assert {"otters", "weirs", "in"} <= {*page.texts("#stack .word")} and page.in_view("#view .regrouped")


def test_the_result_keeps_the_readings_that_are_followed_and_compared(show):
    first, second = (str(analysis.meaning) for analysis in ranked(RETAGGED).analyses)
    page = show(rivals(RETAGGED), address="#step=2")
    page.press("Down", "End")
    assert page.texts("#view h2") == ["Rank 2, finished"] and page.texts(".meaning") == [second]
    assert page.texts("#result .rule") == [">", ">", "<"]  # In normal form, the subject is no longer raised.
    page.press("c")
    assert page.texts("#view h2") == ["Rank 2, finished", "Result"] and page.texts(".meaning") == [second, first]
    assert page.texts("#comparison") == ["≠ The supertags differ at “saw”, “her”, “duck”."]
    page.press("Left")
    assert page.texts("#view h2") == ["Rank 2", "Rank 1"]


def test_the_trees_of_an_n_best_list_are_compared(show):
    page = show(sentence(GOAT), ranked([*ATTACHED, ATTACHED[0]]), address="#sentence=2&step=8")
    assert page.texts("#results td:nth-child(3)") == ["", "in", ""]
    page.click("#results tr:nth-child(2) button")
    page.reload()
    assert page.texts("#view h2") == ["Result 1", "Result 2"] and len(page.texts("#view .regrouped")) == 4
    page.click("#results tr:nth-child(3) td")
    assert page.texts("#view h2") == ["Result 3", "Result 2"] and "rank 3" in chosen_sentence(page)
    page.click("#results tr:nth-child(2) td")
    assert page.texts("#view h2") == ["Result 2", "Result 3"]
    page.press("Left")
    assert page.texts("#view h2") == ["Stack", "Result 3"] and page.texts("#words .differing") == ["in"]


# Themes, and odd input


def is_dark(page, document="document"):
    colour = page.run(f"getComputedStyle({document}.body).backgroundColor")
    return int(re.search(r"\d+", colour)[0]) < 128


@in_both
def test_there_is_a_legend_and_a_switch_for_the_theme(show):
    page = show(garden_path(), size=PHONE, address="#theme=light")
    page.click("#explain")
    assert page.in_view("#legend button") and "Reanalysis" in page.texts("#legend")[0]
    page.press("Right", "Escape")
    assert page.texts("#position") == ["Word 1 of 4"] and not is_dark(page)
    page.click("#theme")
    assert is_dark(page)


@in_both
def test_the_theme_follows_the_system(show):
    """A frame takes the colour scheme of its element for the system's."""
    page = show(garden_path(), within=lambda page: f'<!DOCTYPE html><iframe srcdoc="{escape(page)}"></iframe>')
    for scheme in ("dark", "light"):
        page.each("iframe", f"one.style.colorScheme = '{scheme}'")
        page.settle()
        assert is_dark(page, "frames[0].document") == (scheme == "dark")


def test_the_page_uses_nothing_that_browsers_of_2022_lack():
    recent = r"light-dark\(|color-mix\(|:has\(|@container|\.aria[A-Z]|\baria[A-Z]\w+:|\.toSorted|\.toReversed"
    assert not re.findall(recent, "".join(html.write([])))


@in_both
def test_any_token_stays_text(show):
    words = [*AWKWARD_WORDS, *MARKUP]
    example = replace(nouns(words), id='"><i>')
    page = show(replace(example, analyses=[*example.analyses] * 2), address="#zoom=whole&rival=result2")
    for key in ("End", "Left"):
        page.press(key)
        assert page.each("#rival .word", "one.textContent") == [*map(visible, words)]
    assert not page.texts("i") and "x" not in page.texts("b")


def test_a_word_stays_text_where_readings_differ(show):
    example = ranked(ATTACHED)
    page = show(replace(example, tokens=["<i>x</i>"] * 7), address="#step=8&rival=result2")
    assert page.texts("#results td bdi") == ["<i>x</i>"] and "“<i>x</i>”" in page.texts("#comparison")[0]
    assert not page.texts("i")


def test_a_deep_tree(show):
    page = show(sentence(LONG["clauses"]))
    page.each("#words button:last-child", "one.click()")
    assert page.texts("#stack .root") == ["S[dcl]"] and page.in_view("#stack .root")


def test_no_sentences(show):
    page = show()
    page.press("Right")
    assert page.texts("#message") == ["There are no sentences."]


def test_the_page_grows_in_step_with_the_sentence():
    def size(count):
        return len("".join(html.write([sentence(clauses(count))])))

    assert size(200) < 2.2 * size(100)
