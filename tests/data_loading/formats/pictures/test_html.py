"""The stepping page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from export_examples import AWKWARD_WORDS, FAILED, FRAGMENTS, n_best, nouns
from picture_examples import MARKUP, TAGGED, WEIRS
from toy_trees import GOAT, LONG, sentence

from ccgformer import Analysis, Sentence
from ccgformer.data_loading.formats.pictures import html
from ccgformer.data_loading.formats.pictures.layout import visible
from ccgformer.data_loading.formats.pictures.steps import _oracle_trace

DESKTOP, PHONE, SIDEWAYS = ({"width": w, "height": h} for w, h in ((1280, 800), (390, 760), (760, 390)))
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Opens the page for some sentences. It must raise no error and ask for no other file."""
    path, errors, requests = tmp_path / "page.html", [], set()
    tab.on("pageerror", lambda error: errors.append(error.message))
    tab.on("console", lambda message: errors.append(message.text))
    tab.on("request", lambda request: requests.add(request.url))

    def open_page(*sentences, size=DESKTOP, address=""):
        path.write_text("".join(html.write(sentences)), encoding="utf-8")
        tab.set_viewport_size(size)
        tab.goto(path.as_uri() + address)
        return tab

    yield open_page
    assert not errors and requests == {path.as_uri()}


def texts(page, selector):
    return [text.strip() for text in page.locator(selector).all_text_contents()]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def in_view(page, selector):
    """Whether there are such elements, and no edge of the window or of a scrolling part cuts any of them."""
    shares = page.locator(selector).evaluate_all(
        """all => Promise.all(all.map(one => new Promise(done =>
            new IntersectionObserver(([seen]) => done(seen.intersectionRatio)).observe(one))))"""
    )
    return bool(shares) and min(shares) > 0.97


def entry(rank, parent, tag, *reductions, chosen=False):
    actions = [["WORD", None], ["TAG", tag], *reductions, ["SHIFT", None]]
    return {"rank": rank, "score": -rank / 4, "chosen": chosen, "parent": parent, "actions": actions}


def traced(example, beams, surprisals=()):
    trace = [{"size": 9, "hypotheses": hypotheses} for hypotheses in beams]
    for record, surprisal in zip(trace, surprisals, strict=False):
        record["surprisal"] = surprisal
    return replace(example, analyses=[replace(example.analyses[0], trace=trace)])


def garden_path():
    """At first `fish` is a verb. `swim` makes it a noun, and the last word drops the first reading."""
    verb, forward, backward = r"S[dcl]\NP", ["BINARY", ">0"], ["BINARY", "<0"]
    beams = [
        [entry(1, 0, "NP"), entry(7, 0, "NP/N", chosen=True)],
        [entry(1, 0, verb, backward), entry(2, 1, "N", forward, chosen=True)],
        [entry(1, 1, verb, backward, chosen=True), entry(2, 1, "N"), entry(3, 0, "NP")],
        [entry(1, 0, ".", ["BINARY", "punctR"], chosen=True), entry(2, 1, ".")],
    ]
    return traced(sentence("{S[dcl] {S[dcl] {NP Those:NP/N fish:N } swim:IV } .:. }"), beams, [4, 8, 16, 2])


def thirty_words():
    """Fifteen nested clauses, and five hypotheses after each word."""
    example = sentence(clauses(14))
    beams = [
        [entry(1, 0, "NP") | record["hypotheses"][0], *(entry(rank, 0, "PP") for rank in range(2, 6))]
        for record in _oracle_trace(example.tree)
    ]
    return traced(example, beams, range(30))


def clauses(count):
    return r"{S[dcl] we:NP {IV say:(S[dcl]\NP)/S[dcl] " * count + "{S[dcl] we:NP swim:IV }" + " } }" * count


def test_keys_and_buttons_step_through_the_oracle(show):
    page = show(sentence(GOAT))
    assert texts(page, "#actions td:first-child") == ["WORD", "TAG", "UNARY >T", "SHIFT"]
    assert page.is_disabled("#back") and not texts(page, "#beam") and not texts(page, ".chart")
    press(page, "ArrowRight")
    page.click("#next")
    assert texts(page, "#position") == ["Word 3 of 4"]
    assert texts(page, "#stack .top") == ["S[dcl]/NP", "NP[nb]/N"] == sorted(texts(page, "#stack .root"), reverse=True)
    page.click("#words >> text=goat")
    assert texts(page, "#stack .rule") == [">T", ">", ">", ">"] and r"S[dcl]\NP" in texts(page, "#stack .category")
    press(page, "End")
    assert texts(page, "#result .rule")[-1] == "<" and texts(page, "#result .root") == ["S[dcl]"]
    assert page.is_disabled("#next")
    press(page, "Home")
    assert texts(page, "#stack .word") == ["She"]


def test_a_reveal_shows_its_candidates_and_the_chosen_site(show):
    page = show(WEIRS, address="#step=7")
    assert texts(page, ".offer td:last-child") == ["otters near weirs", "near weirs", "weirs"]
    assert texts(page, ".offer:has(.site) td") == ["3 NP", "weirs"] and len(texts(page, "#stack .candidate")) == 2
    site, word = (page.locator(f"#stack {name}").bounding_box() for name in (".site", ".word >> text=weirs"))
    assert site["x"] + site["width"] / 2 == pytest.approx(word["x"] + word["width"] / 2, abs=1)


@pytest.mark.parametrize("size", [DESKTOP, PHONE, SIDEWAYS])
def test_a_long_sentence_keeps_its_root_word_controls_and_beam_in_view(show, size):
    page = show(thirty_words(), size=size, address="#step=30")
    assert in_view(page, "#view .root, .top, .current, nav button, #zoom button, #beam tbody tr:nth-child(-n + 5)")
    assert page.locator("#stack .root").bounding_box()["height"] >= 16 and texts(page, ".elided")
    press(page, "End")
    assert in_view(page, "#result .root") and in_view(page, "#result .word >> nth=0")
    press(page, "ArrowLeft", "w")
    assert len(texts(page, "#stack .word")) == 30 and in_view(page, "#stack .word, #stack .category")
    press(page, "End")
    assert in_view(page, "#result .word, #result .root")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_zooming_keeps_the_root_over_what_is_in_view(show, size):
    page = show(thirty_words(), size=size, address="#step=30&zoom=1")
    before = page.locator("#view .root").bounding_box()["width"]
    page.click("#larger")
    assert page.locator("#view .root").bounding_box()["width"] == pytest.approx(1.25 * before, rel=0.01)
    page.evaluate("document.querySelector('.canvas').scrollTo(0, 1e4); new Promise(requestAnimationFrame)")
    assert in_view(page, "#view .root") and not in_view(page, "#stack .word")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_beams_rows_and_the_buttons_stay_under_the_pointer(show, size):
    page, places = show(thirty_words(), size=size), []
    for key in ("ArrowRight", "End", "ArrowLeft", "c"):
        press(page, key)
        if key != "End":
            places.append([page.locator(name).bounding_box() for name in ("#beam tr >> nth=3", "#next")])
    assert places[0] == places[1] == places[2]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_address_keeps_the_place_and_back_restores_the_chooser(show, size):
    page = show(sentence(GOAT), garden_path(), size=size)
    page.click("#next")
    page.select_option("#chooser", index=1)
    press(page, "ArrowRight", "ArrowDown", "c", "w")
    assert page.url.endswith("#sentence=2&step=2&follow=2.2&rival=2.1&zoom=whole")
    before = page.inner_text("body")
    page.reload()
    assert page.inner_text("body") == before and page.input_value("#chooser").endswith("Those fish swim .")
    page.go_back()
    assert page.input_value("#chooser").endswith("goat") and texts(page, "#stack .word") == ["She", "feeds"]


def test_a_damaged_address_opens_the_start(show):
    page = show(garden_path(), address="#sentence=9&step=x&follow=1.99&rival=.&zoom=-1&theme=%")
    assert page.url.endswith("#sentence=1&step=1") and texts(page, "#position") == ["Word 1 of 4"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_up_and_down_in_the_chooser_never_change_the_sentence(show, size):
    page = show(garden_path(), sentence(GOAT), size=size)
    page.focus("#chooser")
    press(page, "ArrowDown")
    assert texts(page, "#beam .shown td")[:5] == ["7 ★", "-1.750", "", "NP/N", "NP/N"]
    press(page, "n", "ArrowUp")
    assert page.input_value("#chooser").endswith("goat")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_reanalysis_is_marked_and_the_two_readings_stand_together(show, size):
    page = show(garden_path(), size=size, address="#step=2")
    assert texts(page, "#words .turning bdi") == ["swim"] and not texts(page, "#view .revised")
    press(page, "ArrowRight")
    assert texts(page, "#words .reread bdi") == ["Those", "fish"] and texts(page, "#stack .revised") == ["NP/N", "N"]
    assert r"fishS[dcl]\NP→ N" in texts(page, "#message")[0]
    page.click("#message button")
    assert texts(page, "#view h2") == ["Rank 1", "Rank 3"] and in_view(page, "#view .root")
    assert texts(page, "#rival .differs") == ["NP", r"S[dcl]\NP", "NP"]
    press(page, "ArrowLeft", "ArrowDown", "ArrowUp")
    assert texts(page, "#rival .note") == ["Here the two readings are one hypothesis."]
    page.click("#rival button")
    assert texts(page, "#view h2") == ["Rank 1"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_chosen_hypothesis_is_followed_until_the_beam_drops_it(show, size):
    page, titles = show(garden_path(), size=size, address="#step=2"), []
    page.click("#beam tbody tr:first-child td")
    for key in ("ArrowRight", "ArrowRight", "Home"):
        press(page, key)
        titles += texts(page, "#stack h2, #stack .note")
    assert titles == ["Rank 3", "Dropped", "This reading left the beam at “.”.", "Rank 1"]
    press(page, "ArrowDown", "ArrowRight")
    assert texts(page, "#beam .shown td")[:3] == ["2 ★", "-0.500", "7"]
    page.click("text=Best at each word")
    assert texts(page, "#stack h2") == ["Rank 1"]


def test_a_lower_rank_follows_its_own_hypothesis(show):
    beams = [[entry(1, 0, "PP"), entry(2, 0, "NP", chosen=True)]]
    assert texts(show(traced(sentence("{NP Otters:N }"), beams)), "#stack .top") == ["NP"]


def test_each_words_surprisal_is_a_bar(show):
    page = show(garden_path())
    heights = [bar.bounding_box()["height"] for bar in page.locator(".chart .bar").all()]
    assert texts(page, ".chart") == ["4.0", "8.0", "16.0", "2.0"] and heights == [8, 15, 29, 4.5]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_there_is_a_legend_and_a_dark_mode(show, size):
    def is_dark():
        return page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128")

    page = show(garden_path(), size=size)
    page.click("#explain")
    assert in_view(page, "#legend button") and "Reanalysis" in page.inner_text("#legend")
    press(page, "ArrowRight", "Escape")
    assert texts(page, "#position") == ["Word 1 of 4"] and not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.click("#theme")
    assert not is_dark()
    page.emulate_media(color_scheme="light")


def test_insertions_come_in_their_order_which_the_last_step_keeps(show):
    page = show(TAGGED)
    assert texts(page, ".slot:not(.open) .word") == ["shells"]
    for expected in ([".", ".", "step 1", "confidence 0.990"], ["Otters", "NNS", "step 2", "confidence 0.900"]):
        press(page, "ArrowRight")
        assert texts(page, ".slot.current > :not(.bar)") == expected
    assert texts(page, ".slot.open .word") == ["crack"]
    press(page, "End")
    assert texts(page, "#result small")[:5] == ["step 2", "confidence 0.900", "step 3", "confidence 0.600", "pinned"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_an_inserted_tag_is_in_view(show, size):
    order = Analysis(["NN"] * 150, "pos", steps=[2, *range(3, 151), 1], confidences=[0.5] * 150)
    page = show(Sentence("1", ["otter"] * 150, [order]), size=size)
    for _ in range(2):
        press(page, "ArrowRight")
        assert in_view(page, ".slot.current, #words .current") and not in_view(page, ".slot")


def test_the_chooser_has_ranks_fragments_failures_and_trees_without_actions(show):
    page = show(n_best(), FRAGMENTS, FAILED, sentence("{S {PP {NP {N {S a:NP } } } } }"))
    assert texts(page, "option")[1] == "duck, rank 2, score -1.500 · We saw her duck"
    page.select_option("#chooser", index=2)
    page.click("#words >> text=it")
    assert texts(page, "#stack .top") == ["PP/NP", "PP/NP", "NP"]
    press(page, "n")
    assert texts(page, "#message") == ["Sentence of, failed"] and texts(page, "#result .word") == ["of", "of"]
    press(page, "n")
    assert "unary rules in a cycle" in page.inner_text("#result .note") and texts(page, "#result .root") == ["S"]


def test_any_token_stays_text(show):
    words = [*AWKWARD_WORDS, *MARKUP]
    page = show(replace(nouns(words), id='"><b>'), address="#zoom=whole")
    for key in ("End", "ArrowLeft"):
        press(page, key)
        assert page.locator("#view .word").all_text_contents() == [*map(visible, words)]
    assert not texts(page, "body > :not(dialog) b")


def test_a_deep_tree(show):
    page = show(sentence(LONG["clauses"]))
    page.dispatch_event("#words button:last-child", "click")
    assert texts(page, "#stack .root") == ["S[dcl]"] and in_view(page, "#stack .root")


def test_no_sentences(show):
    page = show()
    press(page, "ArrowRight")
    assert texts(page, "#message") == ["There are no sentences."]


def test_the_page_grows_in_step_with_the_sentence():
    def size(count):
        return len("".join(html.write([sentence(clauses(count))])))

    assert size(200) < 2.2 * size(100)


def test_the_meaning_grows_word_by_word(show):
    page, seen = show(parsed := sentence("{S[dcl] We:NP {IV saw:TV it:NP } }")), []
    for _ in range(4):
        seen += texts(page, ".meaning")
        press(page, "ArrowRight")
    assert "we" in seen[0] and "see" not in seen[0] and "see" in seen[1] and seen[2:] == [str(parsed.meaning)] * 2
