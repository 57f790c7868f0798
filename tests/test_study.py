import json

import pytest
import yaml
from toys import tiny_settings

from ccgformer.training.recipes import Recipe
from ccgformer.training.study_plan import Plan


def test_the_shipped_study_names_real_recipes_and_settings():
    plan = Plan.load("max-margin")
    for name, run in plan.models.items():
        assert Recipe.load(run.recipe or name, run.settings).model_config().model_type == "incremental-ccg-parser"
    assert {reading.model for reading in plan.readings()} == plan.models.keys()


def test_a_study_resumes_and_reports_what_score_gives(cli, backbones, toy_corpus, tmp_path, monkeypatch):
    tiny = tiny_settings("parser-disc", backbones) | {"max_steps": 4}
    models = {"parser-disc": {"settings": tiny}, "parser-crf-laso": {"init": "parser-disc", "settings": tiny}}
    plan = {"models": models, "beams": [1, 2], "curves": {"CRF": {"model": "parser-crf-laso"}}, "samples": 3}
    plan |= {
        "sampler": "parser-disc",
        "rerankers": {"CRF": "parser-crf-laso"},
        "test": {"Disc": {"model": "parser-disc"}},
    }
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan))
    command = ["study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", out := tmp_path / "out"]
    assert cli(*command, "--only", "parser-disc")[0] == 0 and not (out / "report").exists()
    first = (out / "parser-disc" / "model.safetensors").stat().st_mtime_ns
    assert cli(*command)[0] == 0 and (out / "parser-disc" / "model.safetensors").stat().st_mtime_ns == first
    assert {path.name for path in (out / "report").iterdir()} == {
        "README.md",
        "scores.json",
        "beams.png",
        "reranking.png",
    }
    direct = json.loads(cli("score", "--data", toy_corpus, "--model", out / "parser-disc", "--json")[1])
    assert (
        f"| Disc | {direct['accuracy']:.1f} | {direct['unlabelled_f1']:.1f} |" in (out / "report/README.md").read_text()
    )

    monkeypatch.setattr("ccgformer.training.study.load", None)
    assert cli(*command)[0] == 0
    status, _, error = cli(*command, "--seed", 1)
    assert status == 2 and "choose another folder" in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("models: {a: {init: b}}", "no model 'b'"),
        ("models: {a: {recipie: b}}", "models.a.recipie"),
        ("[", "not valid YAML"),
    ],
)
def test_a_faulty_plan_is_refused(text, message, cli, toy_corpus, tmp_path):
    (tmp_path / "plan.yaml").write_text(text)
    status, _, error = cli("study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", tmp_path / "out")
    assert status == 2 and message in error and "plan.yaml" in error
