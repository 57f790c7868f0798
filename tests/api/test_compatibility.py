"""What users stored with a release opens whole. `release_files.py` saved the examples."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from release_files import contents, outputs
from safetensors.torch import load_file
from toys import SENTENCES, tiny_settings
from transformers import Trainer, pipeline

import ccgformer
from ccgformer.modeling.parser.system.grammar import Grammar
from ccgformer.training.hub.model_card import write_model_card
from ccgformer.training.recipes import Recipe

RELEASES = Path(__file__).parents[1] / "releases"
MODELS = sorted(path.parent for path in RELEASES.glob("*/*/config.json"))
each_released_model = pytest.mark.parametrize("folder", MODELS, ids=lambda path: f"{path.parent.name}-{path.name}")

# These pass through `**options`, so no signature shows them.
TAGGING = {"order": "random", "threshold": 0.5, "top_k": 2, "seed": 1}
SEARCH = {"search": "word", "beam": 4, "word_beam": 2, "merge": True, "prune": 9, "fragment_penalty": 1}
OPTIONS = {
    "taginsert": [TAGGING],
    "constructive-supertagger": [TAGGING | {"novelty_bonus": 1}],
    "incremental-ccg-parser": [SEARCH | {"nbest": 2, "roots": ["S[dcl]"], "trace": True}, {"samples": 2, "seed": 1}],
}
DROPPED = {"total": "mean", "retries": 1, "violations": "lowest"}  # These need only open.


def assert_holds(found, stored, where="the whole"):
    """All that was stored is found again, to within rounding. New keys may have come."""
    if isinstance(stored, dict):
        for key in stored:
            assert key in found, f"{where} has lost {key}"
            if key == "confidence":  # It was the share of right tags, and is now the chance that all are right.
                assert (found[key] is None) == (stored[key] is None), where
            else:
                assert_holds(found[key], stored[key], f"{where}.{key}")
    elif isinstance(stored, list):
        for index, pair in enumerate(zip(found, stored, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert found == (pytest.approx(stored, abs=1e-3) if isinstance(stored, float) else stored), where


def test_each_family_has_a_released_model():
    assert {json.loads((folder / "config.json").read_bytes())["model_type"] for folder in MODELS} == OPTIONS.keys()


@each_released_model
def test_a_released_model_gives_what_it_gave(folder):
    predictor = ccgformer.load(folder, device="cpu")
    assert predictor.model.state_dict().keys() == load_file(folder / "model.safetensors").keys()
    assert_holds(outputs(predictor), json.loads((folder / "expected.json").read_bytes()))
    takes_all = folder.name not in ("en-incremental", "en-supertags-small")  # One cannot sample, one has no order.
    for options in OPTIONS[predictor.model.config.model_type] if takes_all else ():
        assert len(predictor(["otters", "swim", "."], **options).tags) == 3


@each_released_model
def test_a_released_run_record_and_its_model_score_as_they_did(folder, cli):
    stored = json.loads((folder / "record.jsonl").read_text().partition("\n")[0])["scores"]
    for source in (["--predictions", folder / "record.jsonl"], ["--model", folder]):
        scores = json.loads(cli("score", "--data", folder.parent / "gold.auto", "--json", *source)[1])
        assert_holds(scores, {name: value for name, value in stored.items() if isinstance(value, float)})


@each_released_model
def test_a_released_recipe_and_results_are_read_whole(folder, tmp_path):
    stored = yaml.safe_load((folder / "recipe.yaml").read_bytes())
    recipe = Recipe.load(folder / "recipe.yaml")
    assert {"format_version": 1, "family": recipe.family, **recipe.settings} == stored
    for name in ("recipe.yaml", "results.json"):
        (tmp_path / name).write_bytes((folder / name).read_bytes())
    write_model_card(tmp_path, ccgformer.load(folder).model.config)
    table = {line for line in (folder / "README.md").read_text().splitlines() if line.startswith("|")}
    assert table <= set((tmp_path / "README.md").read_text().splitlines())


@each_released_model
def test_a_released_pipeline_runs_on_the_installed_model(folder, tmp_path):
    """Once ccgformer is imported, transformers takes the model's code from it, and the pipeline's from the folder."""
    for source in (folder, folder.parent / "pipeline"):
        shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    installed = ccgformer.load(folder, device="cpu")
    run = pipeline(installed.model.pipeline_task, model=str(tmp_path), trust_remote_code=True, device="cpu")
    assert type(run.model) is type(installed.model) and not type(run).__module__.startswith("ccgformer")
    results = run(SENTENCES, **{"nbest" if installed.is_parser else "top_k": 2})
    stored = json.loads((folder / "expected.json").read_bytes())["predictions"]
    assert_holds(json.loads(json.dumps(results)), stored)


def test_every_released_recipe_opens_with_its_settings(tmp_path):
    for stored in yaml.safe_load_all((RELEASES / "0.2.0/recipes.yaml").read_bytes()):
        (path := tmp_path / "mine.yaml").write_text(yaml.safe_dump(stored))
        recipe = Recipe.load(path)
        kept = {name: stored[name] for name in stored.keys() - {"extends", "family", *DROPPED}}
        assert_holds(recipe.settings, kept, str(stored))


def test_a_checkpoint_that_names_dropped_settings_opens(tmp_path):
    shutil.copytree(RELEASES / "0.2.0/en-parser", tmp_path, dirs_exist_ok=True)
    config = json.loads((tmp_path / "config.json").read_bytes()) | {"objective": "bso", **DROPPED}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert ccgformer.load(tmp_path, device="cpu")(SENTENCES[0]).tags == ["N", r"(S[dcl]\NP)/NP", "N", "."]


def test_a_released_bank_is_read_whole_and_can_be_replaced(tmp_path):
    bank = shutil.copytree(RELEASES / "0.2.0/bank", tmp_path / "bank")
    assert_holds(contents(bank), json.loads((RELEASES / "0.2.0/bank.json").read_bytes()))
    (tmp_path / "a.mrg").write_text("( (S (NP-SBJ (PRP We)) (VP (VBP swim))))")
    ccgformer.derive(tmp_path / "a.mrg", bank, overwrite=True)
    assert [one.tokens for one in ccgformer.Corpus(bank).read()] == [["We", "swim"]]


def test_a_run_that_began_with_a_closed_grammar_resumes_with_it(backbones, toy_corpus, tmp_path, monkeypatch):
    """Release 0.1.0 learnt only closed grammars, which have fewer actions and so smaller layers."""
    settings = tiny_settings("parser-full", backbones) | {"max_steps": 2, "save_steps": 1, "eval_max_words": 3}
    learn, step = Grammar.learn, Trainer.training_step

    def first_step_only(trainer, *arguments, **keywords):
        if trainer.state.global_step:
            raise KeyboardInterrupt
        return step(trainer, *arguments, **keywords)

    with monkeypatch.context() as released, pytest.raises(KeyboardInterrupt):
        released.setattr(Grammar, "learn", lambda replays, **_: learn(replays))
        released.setattr(Trainer, "training_step", first_step_only)
        ccgformer.train("parser-full", toy_corpus, tmp_path, **settings)
    assert ccgformer.train("parser-full", toy_corpus, tmp_path, **settings)["steps"] == 2
    assert not ccgformer.load(tmp_path).model.grammar.is_open
