"""Recipes as people save them, and model cards in which text stays text."""

import json
import re
from types import SimpleNamespace

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ccgformer import InputError
from ccgformer.training.hub.model_card import without_path, write_model_card
from ccgformer.training.recipes import Recipe

CLEAN = 'extends: taginsert\nbackbone: modèles/bert\nmax_steps: 10\nextra_data:\n  - "a #1"\n'


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(": ", ":\t").replace("  -", "\t-").replace("\n", "\t# Why.\n\t\n").encode(),
        ("---\n# Mine\n\n" + CLEAN.strip()).encode(),
        CLEAN.replace(": ", ":\xa0").encode(),
        CLEAN.replace("10", "010").encode(),
    ],
)
def test_a_recipe_reads_alike_however_it_was_saved(saved, tmp_path):
    (folder := tmp_path / "mes recettes é").mkdir()
    (folder / "Café.YAML").write_bytes(saved)
    (folder / "mine.yml").write_text("extends: Café.YAML", "utf-8")
    stated = {"backbone": "modèles/bert", "max_steps": 10, "extra_data": ["a #1"]}
    assert Recipe.load(folder / "mine.yml").settings == Recipe.load("taginsert").settings | stated


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("max_steps: 20", "r.yaml:6: .*duplicate key .max_steps"),
        ("warmup_step: 5", "r.yaml:6: there is no setting 'warmup_step'; did you mean warmup_steps"),
        ("learning_rate: 0,001", "r.yaml:6: learning_rate cannot be '0,001'"),
        ("seed: true", "r.yaml:6: seed cannot be True"),
        ("seed: yes", "r.yaml:6: seed cannot be 'yes'"),
        ("format_version: 2", "upgrade ccgformer"),
        ("---\nseed: 1", "r.yaml:6: .*expected a single document"),
        ("seed: !!python/name:os.getpid", "r.yaml:6: not valid YAML"),
        ("seed: " + "[" * 600, "not valid YAML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_doubtful_recipe_is_refused_with_its_line(line, message, tmp_path):
    (tmp_path / "r.yaml").write_text(CLEAN + line, "utf-8")
    with pytest.raises(InputError, match=message):
        Recipe.load(tmp_path / "r.yaml")


@pytest.mark.parametrize("text", ["007", "1:30", "2024-13-45", "models/a #2", "a: b", "'a'", "no", "é\tb"])
def test_a_setting_that_is_text_stays_as_typed(text, tmp_path):
    (tmp_path / "r.yaml").write_text(Recipe.load("taginsert", {"backbone": text}).to_yaml())
    assert Recipe.load(tmp_path / "r.yaml").settings["backbone"] == text


def test_a_bare_value_is_read_as_its_setting_needs(tmp_path):
    lines = ["backbone: 007", "seed: 010", "dataset_id: 2024-01-02", "language: no", "bf16: no", "learning_rate: 1e-3"]
    (tmp_path / "r.yaml").write_text("\n".join(["family: taginsert", *lines]))
    assert [*Recipe.load(tmp_path / "r.yaml").settings.values()] == ["007", 10, "2024-01-02", "no", False, 0.001]


MARKUP = ["`", "```", "<b>", "&amp;", "[a](b)", "*", "_", "|", "\n", "\n---\n", "# ", ": ", "\\", "é", " ", "\u2028"]


def test_names_in_a_model_card_are_never_markup(tmp_path):
    def card_with(name):
        splits = {"train": {"sentences": 1, "tokens": 1, "left_out": 0}}
        data = {"name": name, "splits": splits, "extra_sentences": {name: 1}}
        (tmp_path / "results.json").write_text(
            json.dumps({"recipe": name, "init": name, "data": data, "validation": {}})
        )
        (tmp_path / "recipe.yaml").write_text(Recipe(name, "taginsert", {"backbone": name}).to_yaml())
        fields = {"model_type": "taginsert", "custom_pipelines": ["tagging"], "backbone": name, "tagset": name}
        write_model_card(tmp_path, SimpleNamespace(**fields, tags=[name]))
        _, metadata, body = re.split("(?m)^---\n", (tmp_path / "README.md").read_text("utf-8"), maxsplit=2)
        blocks = MarkdownIt().enable("table").parse(body)
        return yaml.safe_load(metadata), [token for block in blocks for token in block.children or [block]]

    _, plain = card_with("plain")

    @example("owner/bert")
    @example("<b>\n---\n")
    @given(st.lists(st.sampled_from(MARKUP), max_size=6).map("".join).filter(str.strip))
    def check(name):
        metadata, tokens = card_with(name)
        assert [token.type for token in tokens] == [token.type for token in plain]
        assert {new.content for new, old in zip(tokens, plain, strict=True) if old.content == "plain"} == {
            " ".join(shown.split()) for shown in (name, without_path(name))
        }
        assert metadata.get("base_model", name) == name

    check()
