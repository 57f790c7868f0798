import json
from importlib.resources import files

import pytest
import yaml
from toys import NOUNS, tiny_settings

from ccgformer import InputError
from ccgformer.data_loading.files.locks import locked
from ccgformer.experiments.studies.plan import Plan
from ccgformer.training.recipes import Recipe


@pytest.mark.parametrize("name", [path.stem for path in (files("ccgformer.model_cards") / "studies").glob("*.yaml")])
def test_a_shipped_study_names_real_recipes_and_settings(name):
    plan = Plan.load(name)
    for model, run in plan.models.items():
        config = Recipe.load(run.recipe or model, plan.settings | run.settings).model_config()
        assert model not in plan.ordering or config.has_decoder
    assert {evaluation.model for evaluation, _ in plan.scorings()} == plan.models.keys()


def penn_treebank(folder):
    tree = "( (S (NP-SBJ (NNS {})) (VP (VBP swim) (ADVP (RB often))) (. .)) )\n"
    for section in ("00", "02", "19", "22", "23"):
        (path := folder / "parsed/mrg/wsj" / section / f"wsj_{section}01.mrg").parent.mkdir(parents=True)
        path.write_text("".join(map(tree.format, NOUNS)))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pos-order", "supertag-order", "supertag-order-rebank", "constructive", "max-margin"])
def test_a_published_study_runs_to_its_report(name, cli, backbones, toy_corpus, tmp_path):
    plan = yaml.safe_load((files("ccgformer.model_cards") / "studies" / f"{name}-published.yaml").read_text())
    is_parsing = name == "max-margin"
    small = {"training_beam": 2} if is_parsing else {"encoder_layers": 1, "backbone_layers": 1}
    tiny = tiny_settings("parser-disc" if is_parsing else "taginsert", backbones) | small | {"max_steps": 2}
    plan["settings"] = plan.get("settings", {}) | tiny | {"eval_max_words": 4}
    plan |= {"beams": [1, 2], "samples": 3, "max_words": 4} if is_parsing else {}
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan, sort_keys=False))
    data = penn_treebank(tmp_path / "treebank_3") if name == "pos-order" else toy_corpus
    status, _, errors = cli("study", tmp_path / "plan.yaml", "--data", data, "--output", tmp_path / "out", "--seeds", 1)
    assert status == 0, errors
    report = (tmp_path / "out/report/README.md").read_text()
    assert all(label in report for label in plan["test" if is_parsing else "models"])


@pytest.mark.slow
def test_a_study_over_seeds_compares_draws_and_reuses_records(
    cli, backbones, toy_corpus, tmp_path, monkeypatch, caplog
):
    plan = {
        "settings": tiny_settings("taginsert", backbones) | {"max_steps": 3},
        "seeds": [1, 2],
        "models": {"classifier": {"seeds": [1]}, "taginsert": {}},
        "comparisons": {"Order": {"models": ["classifier", "taginsert"]}},
        "ordering": ["taginsert"],
    }
    drawn = []
    monkeypatch.setattr("ccgformer.experiments.studies.report.write_ordering", lambda runs, *_: drawn.append(runs))
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan))
    command, first = ["study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output"], tmp_path / "first"
    assert cli(*command, first)[0] == 0
    assert all(guess.analyses[0].passes == len(guess.tokens) for guess, _ in drawn[0]["taginsert"])
    found = json.loads((first / "report/comparison-1.json").read_bytes())
    models = [first / "seed-1/classifier", first / "seed-1/taginsert", first / "seed-2/taginsert"]
    direct = json.loads(cli("compare", *models, "--data", toy_corpus, "--test", "all", "--json")[1])
    assert (found["scores"], found["leads"]) == (direct["scores"], direct["leads"])
    assert len(found["scores"]["taginsert"]["accuracy"]["runs"]) == 2

    def refuse(*_, **__):
        raise InputError("it trained")

    monkeypatch.setattr("ccgformer.experiments.studies.study.train", refuse)
    assert cli(*command, tmp_path / "again", "--reuse", first)[0] == 0
    assert (tmp_path / "again/report/README.md").read_text() == (first / "report/README.md").read_text()
    status, _, error = cli(*command, tmp_path / "changed", "--reuse", first, "--dropout", 0.2)
    assert status == 2 and "run records under --reuse fits" in error and "differs in dropout);" in error
    error = cli(*command, tmp_path / "changed", "--reuse", first, "--seeds", "1,3")[2]
    assert "no record for taginsert with seed 3" in caplog.text and "it trained" in error
    plan |= {"seeds": [9, 2], "comparisons": {"Alone": {"models": ["classifier"]}}}  # Orders need only the last seed.
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan))
    assert cli(*command, tmp_path / "last seed", "--reuse", first)[0] == 0
    assert "--seeds" in cli(*command, tmp_path / "changed", "--seed", 3)[2]


@pytest.mark.slow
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
    report = " ".join((out / "report/README.md").read_text().split())
    assert f"| Disc | {direct['accuracy']:.1f} | {direct['unlabelled_f1']:.1f} |" in report

    monkeypatch.setattr("ccgformer.experiments.studies.decoding.load", lambda _: pytest.fail("it scored again"))
    assert cli(*command)[0] == 0
    status, _, error = cli(*command, "--seed", 1)
    assert status == 2 and "choose another folder" in error

    reuse = [*command[:-1], tmp_path / "again", "--reuse", out]
    plan = {"models": models, "test": {"Disc": {"model": "parser-disc"}}, "beams": [1], "curves": plan["curves"]}
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan))
    assert cli(*reuse)[0] == 0 and not (tmp_path / "again/parser-crf-laso").exists()
    models["parser-disc"]["settings"] = tiny | {"max_steps": 5}
    del plan["test"]
    (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan))
    status, _, error = cli(*reuse, "--only", "parser-crf-laso")
    assert status == 2 and "differs in init)" in error


@pytest.mark.slow
def test_a_study_can_start_from_a_starter_and_its_records_say_which(cli, toy_corpus, tmp_path):
    def run(starter, output, *flags):
        run = {"recipe": "small-tagger", "init": starter, "settings": {"max_steps": 1}}
        (tmp_path / "plan.yaml").write_text(yaml.safe_dump({"models": {"a": run}, "test": {"A": {"model": "a"}}}))
        return cli("study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", tmp_path / output, *flags)

    assert run("en-supertags-small", "first")[0] == 0
    assert json.loads((tmp_path / "first/a/results.json").read_bytes())["init"] == "en-supertags-small"
    reuse = "--reuse", tmp_path / "first"
    assert run("en-supertags-small", "again", *reuse)[0] == 0 and not (tmp_path / "again/a").exists()
    assert "differs in init)" in run("en-parser-small", "other", *reuse)[2]


def test_processes_share_a_study_by_seed(cli, toy_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("ccgformer.experiments.studies.study.Study.run", lambda *_: None)
    (tmp_path / "plan.yaml").write_text("{seeds: [1, 2], models: {classifier: {}}}")
    command = ["study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", tmp_path / "out", "--only"]
    with locked(tmp_path / "out", ["classifier-1"]):
        assert cli(*command, "classifier", "--seeds", 2)[0] == 0
        assert "another run is writing" in cli(*command, "classifier")[2]
    assert "no model 'clasifier'" in cli(*command, "clasifier")[2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("models: {a: {init: b}}", "plan.yaml: there is no model 'b'"),
        ("models: {a: {recipie: b}}", "plan.yaml: models.a.recipie"),
        ("[", "plan.yaml:1: not valid YAML"),
        ("models: {classifier: {}, taginsert: {settings: {tagset: pos}}}", "differ in sections"),
        ("{models: {taginsert: {}}, comparisons: {Empty: {split: test}}}", "needs `models` or `variants`"),
    ],
)
def test_a_faulty_plan_is_refused_before_training(text, message, cli, toy_corpus, tmp_path):
    (tmp_path / "plan.yaml").write_text(text)
    status, _, error = cli("study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", tmp_path / "out")
    assert status == 2 and message in error and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_sample_of_the_validation_split_is_scored_and_its_record_reads_back(cli, backbones, toy_corpus, tmp_path):
    plan = {
        "settings": tiny_settings("classifier", backbones) | {"max_steps": 2},
        "models": {"classifier": {}},
        "variants": {"Alone": {"model": "classifier"}},
    }
    record = tmp_path / "out/records/classifier_validation.jsonl"
    for size in (2, 3):
        (tmp_path / "plan.yaml").write_text(yaml.safe_dump(plan | {"validation_sentences": size}))
        assert cli("study", tmp_path / "plan.yaml", "--data", toy_corpus, "--output", tmp_path / "out")[0] == 0
        assert json.loads(cli("score", "--predictions", record, "--data", toy_corpus, "--json")[1])["sentences"] == size
