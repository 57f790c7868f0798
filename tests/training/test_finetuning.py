import json

import pytest
import torch
from safetensors.torch import load_file
from toys import SENTENCES, TAGGERS, random_tagger, tiny_settings

import ccgformer
from ccgformer import Corpus, InputError
from ccgformer.modeling.families import load_checkpoint
from ccgformer.training.adapting.growth import grown_weights, joined_inventory

# It has a new atom and a new slash, and is deeper and has more leaves than any category of the toy corpus.
STRANGE = r"((((((A|B)/N)/N)\N)/N)/N)/NP"
THERE = (
    r"(<T S[dcl] 0 2> (<T S[dcl] 1 2> (<L NP[thr] EX EX some NP[thr]>) (<T S[dcl]\NP[thr] 0 2> "
    r"(<L (S[dcl]\NP[thr])/NP VB VB dive (S[dcl]\NP[thr])/NP>) (<T NP 0 1> (<L N NN NN {0} N>) ) ) ) (<L . . . . .>) )"
)
NEW = ["NP[thr]", r"(S[dcl]\NP[thr])/NP"]


@pytest.fixture
def corrections(tmp_path):
    path = tmp_path / "corrections.auto"
    nouns = ["otters", "shells", "ducks", "stones"]
    path.write_text("".join(f"ID=new.{n}\n{THERE.format(noun)}\n" for n, noun in enumerate(nouns * 2, 1)))
    return path


def config_of(folder):
    return json.loads((folder / "config.json").read_text())


@pytest.mark.parametrize("name", TAGGERS)
def test_a_grown_tagger_scores_its_old_tags_as_before(name, backbones):
    source, tokenizer = random_tagger(name, backbones.bert)
    added = joined_inventory(source.config, {"tags": [STRANGE, "N", "AA"], "tag_counts": [2, 3, 4]})
    assert added["tags"] == [*source.config.tags, STRANGE, "AA"] and added["tag_counts"][0] == 12
    grown, _ = random_tagger(name, backbones.bert, seed=1, **added)
    grown.load_state_dict(grown_weights(source, grown))

    def logits(model):
        inputs = model.word_pieces(tokenizer)(SENTENCES)
        vectors, mask = model.encode(**inputs), inputs["word_mask"]
        if not hasattr(model, "inventory"):
            return model.classifier(torch.ones(model.state_width))[: len(source.config.tags)]
        labels = torch.arange(mask.numel()).view_as(mask) % len(source.config.tags)
        states, table = vectors[..., :1].expand(-1, -1, model.state_width), model.tag_table()
        symbols, paths = model.inventory.tensors(labels[mask], table.names)
        owners = mask.flatten().nonzero()[:, 0][(symbols >= 0).nonzero()[:, 0]]
        scores = model.node_logits(model.tree_input(states), owners, paths[symbols >= 0], model._leaves(labels, table))
        return scores[:, [model.inventory.symbol_ids[symbol] for symbol in source.inventory.symbol_ids]]

    torch.testing.assert_close(logits(grown), logits(source))
    if source.decoder:
        tags = torch.arange(-1, len(source.config.tags))
        torch.testing.assert_close(*(model.embed_tags(tags, model.tag_table()) for model in (grown, source)))


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["taginsert", "parser-full", "parser-incremental", "parser-gen"])
def test_init_adds_new_categories_and_keeps_the_old(recipe, trained, backbones, corrections, toy_corpus, tmp_path):
    still = {"learning_rate": 0, "head_learning_rate": 0, "max_steps": 1}
    settings = tiny_settings(recipe, backbones) | still
    ccgformer.train(recipe, corrections, tmp_path / "model", init=trained(recipe), **settings)
    old, new = config_of(trained(recipe)), config_of(tmp_path / "model")
    assert new["tags"][: len(old["tags"])] == old["tags"] and set(new["tags"]) - set(old["tags"]) == set(NEW)
    sentences = [sentence.tokens for sentence in Corpus(toy_corpus).read("test")]
    before, after = (
        [result["tags"] for result in model.predict(tokenizer, sentences)]
        for model, tokenizer in map(load_checkpoint, (trained(recipe), tmp_path / "model"))
    )
    assert before == after


def test_init_says_when_it_cannot_keep_the_tags(trained, backbones, corrections, tmp_path, caplog):
    settings = tiny_settings("taginsert", backbones) | {"tagset": "pos", "max_steps": 1}
    ccgformer.train("taginsert", corrections, tmp_path / "model", init=trained("taginsert"), **settings)
    assert sorted(config_of(tmp_path / "model")["tags"]) == [".", "EX", "NN", "VB"]
    assert "6 of its tags are not in the corpus" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["taginsert", "constructive-taginsert", "parser-full", "parser-gen"])
def test_finetuning_learns_a_new_category_and_keeps_the_rest(recipe, trained, corrections, toy_corpus, tmp_path):
    text = tmp_path / "rehearsal.txt"
    text.write_text("".join(" ".join(one.tokens) + "\n" for one in Corpus(toy_corpus).read("train")))
    rates = {"new_learning_rate": 0.05, "head_learning_rate": 2e-3, "learning_rate": 2e-3}
    results = ccgformer.finetune(trained(recipe), corrections, tmp_path / "tuned", rehearsal=text, **rates)
    uncorrected = [line for line in text.read_text().splitlines() if not {"some", "dive"} & set(line.split())]
    assert 0 < results["data"]["extra_sentences"]["rehearsal"] <= len(uncorrected)
    assert sorted(results["new_tags"]) == sorted(NEW) and results["scored_on"] == "train"
    assert results["before"]["accuracy"] <= 50 < results["after"]["accuracy"]
    assert json.loads((tmp_path / "tuned" / "results.json").read_text()) == results
    model, tokenizer = load_checkpoint(tmp_path / "tuned")
    assert model.config.tag_counts[-2:] == [8, 8] and results["steps"] >= 120
    kept = [one for one in Corpus(toy_corpus).read("test") if not {"some", "dive", "fish"} & set(one.tokens)]
    old, _ = load_checkpoint(trained(recipe))
    before, after = ([r["tags"] for r in one.predict(tokenizer, [s.tokens for s in kept])] for one in (old, model))
    same = [old == new for tags in zip(before, after, strict=True) for old, new in zip(*tags, strict=True)]
    assert sum(same) > 0.9 * len(same)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["parser-rescaled", "parser-reinforce", "parser-bso-laso-all"])
def test_a_parser_trained_through_its_search_keeps_its_kind_of_score(
    recipe, trained, backbones, toy_corpus, corrections, tmp_path
):
    start = trained("parser-gen" if recipe == "parser-rescaled" else "parser-disc")
    settings = tiny_settings(recipe, backbones) | {"max_steps": 2, "training_beam": 4}
    ccgformer.train(recipe, toy_corpus, tmp_path / "old", init=start, **settings)
    ccgformer.finetune(tmp_path / "old", corrections, tmp_path / "new", max_steps=3)
    old, new = (load_checkpoint(tmp_path / name)[0] for name in ("old", "new"))
    assert all(getattr(old.config, key) == getattr(new.config, key) for key in ("action_scores", "rescaled"))
    assert not torch.equal(old.network.word_roles.weight, new.network.word_roles.weight)
    if old.config.rescaled:
        assert torch.equal(old.network.type_weights(), new.network.type_weights())


def test_only_new_weights_get_the_new_rate(trained, corrections, tmp_path):
    rates = {"head_learning_rate": 1e-4, "new_learning_rate": 1e-2, "warmup_steps": 0, "max_steps": 1}
    ccgformer.finetune(trained("taginsert"), corrections, tmp_path / "tuned", **rates)
    old, new = (
        load_file(f / "model.safetensors")["classifier.bias"] for f in (trained("taginsert"), tmp_path / "tuned")
    )
    moved = (new - torch.cat([old, old.mean().repeat(2)])).abs()
    torch.testing.assert_close(moved, torch.tensor([1e-4] * len(old) + [1e-2] * 2), rtol=0.02, atol=0)


def test_a_head_learning_rate_of_zero_leaves_the_head_alone(trained, backbones, toy_corpus, tmp_path):
    settings = tiny_settings("taginsert", backbones) | {"head_learning_rate": 0, "max_steps": 2}
    ccgformer.train("taginsert", toy_corpus, tmp_path / "model", init=trained("taginsert"), **settings)
    old, new = (load_file(folder / "model.safetensors") for folder in (trained("taginsert"), tmp_path / "model"))
    changed = {name.split(".")[0] for name in old if not torch.equal(old[name], new[name])}
    assert changed == {"encoder"}


def test_the_command_reports_validation_scores_before_and_after(cli, trained, toy_corpus, tmp_path):
    status, output, _ = cli(
        "finetune", trained("taginsert"), "--data", toy_corpus, "--output", tmp_path / "tuned", "--max_steps", 1
    )
    accuracy = json.loads((trained("taginsert") / "results.json").read_text())["validation"]["accuracy"]
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert status == 0 and lines[1] == "scored on validation" and lines[2].startswith(f"before accuracy {accuracy:.2f}")
    assert lines[3].startswith("after accuracy")


def test_finetuning_refuses_what_would_lose_the_model(trained, corrections, tmp_path):
    model = trained("taginsert")
    with pytest.raises(InputError, match="keeps the model's decoder_width"):
        ccgformer.finetune(model, corrections, tmp_path / "tuned", decoder_width=32)
    with pytest.raises(InputError, match="most of the corpus's are not among them"):
        ccgformer.finetune(model, corrections, tmp_path / "tuned", tagset="pos")
    with pytest.raises(InputError, match="is the model itself"):
        ccgformer.finetune(model, corrections, model, overwrite=True)
