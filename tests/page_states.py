"""The stepping page's windows, and what a test can see in them."""

import pytest

DESKTOP, PHONE, SIDEWAYS = (1280, 800), (320, 568), (760, 390)
ZOOMED = (512, 320)  # What a page has of the desktop at 250%.


# For what depends on the browser's layout, keys and scrolling. The rest runs in Chromium.
in_both = pytest.mark.parametrize("browser", ["chromium", "firefox"])


def at_sizes(page, *sizes):
    for size in sizes:
        page.resize(size)
        page.settle()
        yield size


def scrolled(page, selector=".canvas"):
    return page.each(selector, "[Math.round(one.scrollLeft), Math.round(one.scrollTop)]")


def words_in_view(page, pane="#view"):
    shares = page.shares_in_view(f"{pane} .word")
    return [at for at, share in enumerate(shares) if share > 0.5]


def chosen_sentence(page):
    return page.each("#chooser", "one.value")[0]
