"""The manual is true and whole: its examples print what it shows, its reference is current, and its site builds."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer
from conftest import USERS_ENVIRONMENT
from markdown_it import MarkdownIt

from ccgformer.command_line.training_flags import settings_from
from ccgformer.experiments.studies.plan import Plan
from ccgformer.scripts.cli import app
from ccgformer.training.recipes import Recipe, recipe_names

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "docs" / "tools" / "examples.py"
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BESIDE_IT = ["CHANGELOG.md", "docs/reference/*.md", "model_cards/**/*.md", "treebanks/*/*.md"]
PAGES = [*MANUAL, *(page for pattern in BESIDE_IT for page in sorted(ROOT.glob(pattern)))]

examples = runpy.run_path(str(EXAMPLES))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """The names that GitHub gives the page's headings."""
    found = tokens(page)
    headings = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def local_links(page):
    """Each link and picture within the repository, as its file and its anchor."""
    for token in (child for block in tokens(page) for child in block.children or ()):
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


def test_the_manual_stays_short():
    assert sum(len(page.read_text("utf-8").split()) for page in MANUAL) <= 18_000
    assert len({file for file, _ in local_links(ROOT / "README.md") if file.suffix == ".md"}) <= 12


@each_page
def test_the_commands_shown_and_their_flags_exist(page):
    blocks = list(examples["blocks"](page.read_text("utf-8")))
    for line in (line for block in blocks if block["language"] == "sh" for line in examples["commands"](block["code"])):
        words = shlex.split(re.split(r" [|>] (?!.*['\"])", line)[0], comments=True)
        if "ccgformer" not in words:
            continue
        command, words = typer.main.get_command(app), words[words.index("ccgformer") + 1 :]
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {flag for parameter in command.params for flag in parameter.opts + parameter.secondary_opts}
        others = {word for word in words if word.startswith("--")} - known
        if others and command.context_settings.get("ignore_unknown_options"):
            settings = settings_from([word for word in words[1:] if not word.startswith("$")])
            recipe = words[0] if words[0] in recipe_names() else "small-parser"
            Recipe.load(recipe, {name: value for name, value in settings.items() if f"--{name}" in others})
        else:
            assert others == set(), line


def test_the_study_in_the_guide_can_be_read(tmp_path):
    blocks = examples["blocks"]((ROOT / "docs" / "treebanks.md").read_text("utf-8"))
    (plan,) = (block for block in blocks if block["language"] == "yaml")
    (tmp_path / plan["title"]).write_text(plan["code"], "utf-8")
    assert list(Plan.load(str(tmp_path / plan["title"])).models) == ["classifier", "deeper"]


def test_the_reference_is_what_the_code_gives():
    pages = runpy.run_path(str(ROOT / "docs" / "tools" / "reference.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert stale == [], "run python docs/tools/reference.py"


def test_a_wrong_output_is_found_and_rewritten():
    page = "```python\nprint('otters', 0.52)\n```\n\n```text\n{}\n```\n\nMore.\n"
    assert list(examples["differences"](page.format("otters 0.53"))) == []
    for wrong in (page.format(output) for output in ("otters 0.55", "voles 0.52", "otters 0.52\nvoles")):
        assert examples["rewritten"](wrong, list(examples["differences"](wrong))) == page.format("otters 0.52")


@pytest.mark.network
@pytest.mark.skipif(
    not all(map(find_spec, ["depccg", "lambeq", "spacy", "z3"])), reason="install the extras readers and logic"
)
def test_the_examples_print_what_the_manual_shows(tmp_path):
    caches = {"CCGFORMER_CACHE": str(tmp_path), "HF_DATASETS_CACHE": str(tmp_path), "OMP_NUM_THREADS": "1"}
    done = subprocess.run([sys.executable, EXAMPLES], env=USERS_ENVIRONMENT | caches, capture_output=True, text=True)
    if "cannot be fetched" in done.stdout and not os.environ.get("CI"):
        pytest.skip("the starters' backbones are not cached, and Hugging Face cannot be reached")
    assert done.returncode == 0, done.stdout + done.stderr[-2000:]


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("myst_parser"), reason="install the extra docs")
def test_the_site_builds_without_a_warning_and_can_be_searched(tmp_path):
    command = [sys.executable, "-m", "sphinx", "--fail-on-warning", "--conf-dir", "docs", ".", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "syntactic_surpris" in (tmp_path / "searchindex.js").read_text("utf-8")
