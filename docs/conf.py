"""Builds the manual as a site, together with the cards and reports that it links to.

sphinx-build -W -c docs . build/site
"""

from sphinx.application import Sphinx

project = html_title = "ccgformer"
extensions = ["myst_parser"]
root_doc = "docs/index"
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "docs/**.md",
    "model_cards/**.md",
    "treebanks/**.md",
    "evaluation/**.md",
]
exclude_patterns = [".*", "build", "runs", "tests"]

html_theme = "furo"
html_copy_source = html_show_copyright = html_use_index = smartquotes = False
highlight_language = "text"
myst_heading_anchors = 3
suppress_warnings = ["misc.highlighting_failure", "toc.not_included"]  # Of CSV examples, and of the cards.

CONTENTS = {
    "Guides": "parsing meanings exports reading treebanks deriving training transformers",
    "Explanations": "results grammar models architecture development",
    "Reference": "reference/commands reference/settings reference/python reference/formats reference/corpora "
    "reference/text reference/measures reference/scores ../model_cards/README ../CHANGELOG",
}


def add_contents(app: Sphinx, page: str, source: list[str]) -> None:
    """The sidebar's lists join the first page only here, so that it stays plain Markdown in a clone."""
    for caption, pages in CONTENTS.items() if page == root_doc else ():
        source[0] += "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}", *pages.split(), "```\n"])


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_contents)
