"""Fixtures that open the stepping page in a browser."""

from contextlib import ExitStack
from functools import cache

import pytest
from browsers import started
from page_states import DESKTOP

from ccgformer.data_loading.formats.pictures import html


@pytest.fixture(scope="module")
def tab_of(tmp_path_factory):
    with ExitStack() as running:
        yield cache(lambda browser: running.enter_context(started(browser, tmp_path_factory.mktemp(browser))))


@pytest.fixture
def browser():
    return "chromium"


@pytest.fixture
def show(tab_of, browser, tmp_path):
    """Opens the page for some sentences. It must log no error and ask for no other file."""
    tab = tab_of(browser)

    def open_page(*sentences, size=DESKTOP, address="", within=lambda page: page):
        path = tmp_path / "page.html"
        path.write_text(within("".join(html.write(sentences))), encoding="utf-8")
        tab.open(path.as_uri() + address, size)
        return tab

    tab.logged.clear()
    yield open_page
    assert not tab.run("performance.getEntriesByType('resource')") and not tab.logged
