"""The stepping page, in a real browser."""

import shutil
from dataclasses import replace

import pytest
from export_examples import AWKWARD_WORDS, FAILED, FRAGMENTS, n_best, nouns
from picture_examples import MARKUP, TAGGED, WEIRS
from toy_trees import GOAT, LONG, sentence

from ccgformer.data_loading.pictures import html
from ccgformer.data_loading.pictures.layout import visible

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
    path, errors, requests = tmp_path / "page.html", [], []
    tab.on("pageerror", lambda error: errors.append(error.message))
    tab.on("console", lambda message: errors.append(message.text))
    tab.on("request", lambda request: requests.append(request.url))

    def open_page(*sentences):
        path.write_text("".join(html.write(sentences)), encoding="utf-8")
        tab.goto(path.as_uri())
        return tab

    yield open_page
    assert not errors and requests == [path.as_uri()]


def texts(page, selector):
    return [text.strip() for text in page.locator(selector).all_text_contents()]


def test_keys_and_buttons_step_through_the_oracle(show):
    page = show(sentence(GOAT))
    assert texts(page, "#actions td:first-child") == ["WORD", "TAG", "UNARY >T", "SHIFT"]
    assert page.is_disabled("#back") and not texts(page, "#beam")
    page.keyboard.press("ArrowRight")
    page.click("#next")
    assert texts(page, "#position") == ["Word 3 of 4"]
    assert texts(page, "#stack .root") == ["S[dcl]/NP", "NP[nb]/N"]
    page.click("#words >> text=goat")
    assert texts(page, "#stack .rule") == [">0", ">0", ">T", ">0"] and r"S[dcl]\NP" in texts(page, "#stack .category")
    page.keyboard.press("End")
    assert texts(page, "#result text")[-2:] == ["<0", "S[dcl]"] and page.is_disabled("#next")
    page.keyboard.press("Home")
    assert texts(page, "#stack .word") == ["She"]


def test_a_reveal_shows_its_candidates_and_the_chosen_site(show):
    page = show(WEIRS)
    page.click("#words >> text=Wales")
    assert texts(page, ".reveal td:nth-child(3)") == ["otters near weirs", "near weirs", "weirs"]
    assert texts(page, ".reveal tr.site td") == ["3", "NP", "weirs", "chosen"]
    site, word = (page.locator(f".reveal {name}").bounding_box() for name in (".category.site", ".word >> text=weirs"))
    assert (site["x"], site["width"]) == (word["x"], word["width"])


def test_the_beam_shows_each_rival(show):
    def entry(rank, score, tag, *reductions, parent=0, chosen=False):
        actions = [["WORD", None], ["TAG", tag], *reductions, ["SHIFT", None]]
        return {"rank": rank, "score": score, "chosen": chosen, "parent": parent, "actions": actions}

    first = [entry(1, -0.25, "N/N"), entry(7, -2, "NP", chosen=True)]
    second = [entry(1, -2.5, r"S[dcl]\NP", ["BINARY", "<0"], parent=1, chosen=True), entry(2, -3, "PP")]
    example, trace = sentence("{S[dcl] Otters:NP swim:IV }"), [{"size": 9, "hypotheses": h} for h in (first, second)]
    page = show(replace(example, analyses=[replace(example.analyses[0], trace=trace)]))
    assert texts(page, "#beam .shown td") == ["7 ★", "-2.000", "", "NP", "NP"]
    page.keyboard.press("ArrowUp")
    assert texts(page, "#stack .root") == ["N/N"]
    page.keyboard.press("ArrowRight")
    assert texts(page, "#beam .shown td") == ["1 ★", "-2.500", "7", r"S[dcl]\NP", "S[dcl]"]
    page.click("#beam tbody tr:last-child")
    assert texts(page, "#stack .root") == ["N/N", "PP"] and "probab" not in page.inner_text("body")


def test_insertions_come_in_their_order(show):
    page = show(TAGGED)
    assert texts(page, ".slot:not(.open) .word") == ["shells"]
    for expected in ([".", ".", "step 1", "confidence 0.990"], ["Otters", "NNS", "step 2", "confidence 0.900"]):
        page.keyboard.press("ArrowRight")
        assert texts(page, ".slot.current > *") == expected
    assert texts(page, ".slot.open .word") == ["crack"]


def test_the_chooser_has_ranks_fragments_failures_and_trees_without_actions(show):
    page = show(n_best(), FRAGMENTS, FAILED, sentence("{S {PP {NP {N {S a:NP } } } } }"))
    assert texts(page, "option")[1] == "duck, rank 2, score -1.500 · We saw her duck"
    page.select_option("#chooser", index=2)
    page.click("#words >> text=it")
    assert texts(page, "#stack .root") == ["PP/NP", "PP/NP", "NP"]
    page.keyboard.press("n")
    assert texts(page, "#caption") == ["Sentence of, failed"] and texts(page, "#result text") == ["of", "of"]
    page.keyboard.press("n")
    assert "unary rules in a cycle" in page.inner_text("#result .note")


def test_any_token_stays_text(show):
    words = [*AWKWARD_WORDS, *MARKUP]
    page = show(replace(nouns(words), id='"><b>'))
    page.keyboard.press("End")
    assert page.locator("#result text").all_text_contents()[: len(words)] == [*map(visible, words)]
    page.keyboard.press("ArrowLeft")
    assert page.locator("#stack .word").all_text_contents() == [*map(visible, words)]
    assert not texts(page, "b")


def test_a_deep_tree(show):
    page = show(sentence(LONG["clauses"]))
    page.dispatch_event("#words button:last-child", "click")
    assert texts(page, "#stack .root") == ["S[dcl]"] and len(texts(page, "#stack .word")) == 100


def test_no_sentences(show):
    page = show()
    page.keyboard.press("ArrowRight")
    assert texts(page, "#caption") == ["There are no sentences."]


def test_the_page_grows_in_step_with_the_sentence():
    def size(clauses):
        text = r"{S[dcl] we:NP {IV say:(S[dcl]\NP)/S[dcl] " * clauses + "{S[dcl] we:NP swim:IV }" + " } }" * clauses
        return len("".join(html.write([sentence(text)])))

    assert size(200) < 2.2 * size(100)
