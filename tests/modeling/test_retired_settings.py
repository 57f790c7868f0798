"""Checkpoints and recipes that name a setting which is no longer offered."""

import json

import pytest
import yaml

from ccgformer import ConstructiveSupertaggerConfig, IncrementalCCGParserConfig, InputError, TagInsertConfig
from ccgformer.training.recipes import Recipe

AIDS = {"word_noise": 1.5, "predicted_share": 0.5, "reopen_below": 0.9}
CASES = [
    (TagInsertConfig, "taginsert", AIDS),
    (ConstructiveSupertaggerConfig, "constructive-taginsert", AIDS),
    (IncrementalCCGParserConfig, "parser-bso-laso-single", {"retries": 2, "total": "mean", "violations": "lowest"}),
]


@pytest.mark.parametrize(("kind", "name", "retired"), CASES)
def test_a_config_opens_as_without_them_and_says_so_only_if_they_were_used(kind, name, retired, tmp_path, caplog):
    current = Recipe.load(name).model_config(tags=["N"]).to_dict()
    for stored, warnings in ((kind.retired_settings, 0), (retired, 3)):
        (tmp_path / "config.json").write_text(json.dumps(current | stored))
        assert kind.from_pretrained(tmp_path).to_dict() == current
        assert caplog.text.count("no longer offered") == warnings


@pytest.mark.parametrize(("kind", "name", "retired"), CASES)
def test_a_recipe_may_name_them_but_a_command_may_not(kind, name, retired, tmp_path, caplog):
    (path := tmp_path / "mine.yaml").write_text(yaml.safe_dump({"extends": name, **retired}))
    assert Recipe.load(path).settings == Recipe.load(name).settings
    for setting, value in retired.items():
        assert f"`{setting}: {value}` is no longer offered" in caplog.text
        with pytest.raises(InputError, match=f"the command line: .*{setting}"):
            Recipe.load(name, {setting: value})
