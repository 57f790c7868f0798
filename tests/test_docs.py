"""The manual stays whole: its links lead somewhere, the README lists every page, and its commands exist."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt

from ccgformer.scripts.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TAKE_ANY_SETTING = {"train", "finetune", "distill", "study"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def blocks(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives the page's headings."""
    tokens = blocks(page)
    headings = [tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def local_links(page):
    """Each link and picture within the repository, as its file and its anchor."""
    for token in (child for block in blocks(page) for child in block.children or ()):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and ":" not in target:
            file, _, anchor = target.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


@each_page
def test_links_lead_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in local_links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) - {file for file, _ in local_links(ROOT / "README.md")} == set()


@each_page
def test_the_commands_shown_and_their_flags_exist(page):
    commands = typer.main.get_command(app).commands
    code = "".join(block.content for block in blocks(page) if block.info in ("sh", "bash", "console"))
    for name, rest in re.findall(r"(?:^|&& |^\$ )ccgformer ([a-z]+)(.*)", code.replace("\\\n", ""), re.MULTILINE):
        assert name in commands
        known = {flag for one in commands[name].params for flag in one.opts + one.secondary_opts} | {"--help"}
        words = shlex.split(rest.partition(" | ")[0].partition(" && ")[0], comments=True)
        if name not in TAKE_ANY_SETTING:
            assert {word.partition("=")[0] for word in words if word.startswith("--")} - known == set(), name
