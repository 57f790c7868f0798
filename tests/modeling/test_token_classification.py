"""The conventions of transformers: a tokenizer's output in, logits out, and labels in the config."""

import json
import re
import subprocess
import sys

import datasets
import pytest
import torch
from parser_toys import random_parser
from torch.nn import functional
from toys import DECODER, SENTENCES, TAGGERS, TAGS, random_tagger
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    DataCollatorForTokenClassification,
    Trainer,
    TrainingArguments,
    pipeline,
    set_seed,
)

import ccgformer
from ccgformer import ConstructiveSupertaggerModel, InputError, TagInsertConfig, TagInsertModel
from ccgformer.modeling.encoder.tokenizer_files import open_backbone_tokenizer
from ccgformer.modeling.taggers.trees.search import LOG_FLOOR

WITHOUT_CCGFORMER = """
import json, sys
sys.modules["ccgformer"] = None
from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

results = []
for folder in sys.argv[2:]:
    model = AutoModelForTokenClassification.from_pretrained(folder, trust_remote_code=True)
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
    best = model(**tokenizer(sys.argv[1], return_tensors="pt")).logits.argmax(-1)[0, 1:-1]
    piped = pipeline("token-classification", model=folder, trust_remote_code=True)(sys.argv[1])
    results.append([[model.config.id2label[n] for n in best.tolist()], [word["entity"] for word in piped]])
print(json.dumps(results))
"""


def aligned(tokenizer, sentences, tags, **options):
    """The tutorial's preprocessing: a label on each word's first subword."""
    encoded = tokenizer(sentences, is_split_into_words=True, **options)
    encoded["labels"] = []
    for row, labels in enumerate(tags):
        words = encoded.word_ids(row)
        pairs = zip([None, *words], words, strict=False)
        encoded["labels"].append([-100 if word in (None, before) else labels[word] for before, word in pairs])
    return encoded


def batch_of(tokenizer, sentences=SENTENCES):
    tags = [[(3 * n + len(words)) % len(TAGS) for n in range(len(words))] for words in sentences]
    return aligned(tokenizer, sentences, tags, padding=True).convert_to_tensors("pt")


@pytest.mark.slow
def test_the_stock_tutorial_trains_a_model_that_runs_without_ccgformer(backbones, toy_corpus, tmp_path):
    rows = [{"tokens": s.tokens, "ids": [*map(TAGS.index, s.tags)]} for s in ccgformer.Corpus(toy_corpus).read()]
    tokenizer = AutoTokenizer.from_pretrained(backbones.bert)
    data = datasets.Dataset.from_list(rows).train_test_split(20, seed=0)
    data = data.map(lambda some: aligned(tokenizer, some["tokens"], some["ids"], truncation=True), batched=True)
    id2label, label2id = dict(enumerate(TAGS)), {tag: n for n, tag in enumerate(TAGS)}

    def compute_metrics(prediction):
        logits, labels = prediction
        return {"accuracy": (logits.argmax(2) == labels)[labels != -100].mean()}

    for kind in (TagInsertModel, ConstructiveSupertaggerModel):
        set_seed(0)
        model = kind.from_pretrained(backbones.bert, num_labels=7, id2label=id2label, label2id=label2id, **DECODER)
        each_epoch = {"eval_strategy": "epoch", "save_strategy": "epoch", "load_best_model_at_end": True}
        trainer = Trainer(
            model=model,
            args=TrainingArguments(tmp_path / "run", learning_rate=1e-2, use_cpu=True, **each_epoch),
            train_dataset=data["train"],
            eval_dataset=data["test"],
            processing_class=tokenizer,
            data_collator=DataCollatorForTokenClassification(tokenizer=tokenizer),
            compute_metrics=compute_metrics,
        )
        trainer.train()
        assert trainer.evaluate()["eval_accuracy"] > 0.85
        trainer.save_model(tmp_path / kind.__name__)

    folders = ["TagInsertModel", "ConstructiveSupertaggerModel"]
    command = [sys.executable, "-c", WITHOUT_CCGFORMER, "The otters crack shells.", *folders]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0 and "not supported" not in done.stderr, done.stderr[-3000:]
    expected = ["NP[nb]/N", "N", r"(S[dcl]\NP)/NP", "N", "."]
    assert json.loads(done.stdout) == [[expected, expected]] * 2
    assert ccgformer.load(tmp_path / folders[1])(["the", "otters", "crack", "shells", "."]).tags == expected


@pytest.mark.parametrize("name", TAGGERS)
def test_logits_are_the_probabilities_that_decoding_gives(name, backbones, monkeypatch):
    # A random model reaches the bound on a search's work, and sooner with more candidates.
    monkeypatch.setattr("ccgformer.modeling.taggers.insertion_decoding.NODES_A_WORD", 10**6)
    settings = {"novelty_bonus": 0} if name == "constructive-taginsert" else {}
    model, tokenizer = random_tagger(name, backbones.bert, spread=0.6, **settings)
    batch = batch_of(tokenizer)
    output = model(**batch)
    first = batch["labels"] != -100
    assert output.logits.shape == (*batch["input_ids"].shape, len(TAGS))
    torch.testing.assert_close(output.loss, functional.cross_entropy(output.logits[first], batch["labels"][first]))
    logits = output.logits[first]
    options = {"seen_only": True} if name == "constructive-grammar" else {}
    chances = logits.softmax(1) if options or isinstance(model, TagInsertModel) else logits.exp()
    top_k = [ranked for one in model.predict(tokenizer, SENTENCES, top_k=7, **options) for ranked in one["top_k"]]
    pairs = [
        (row[TAGS.index(t)].item(), p) for row, best in zip(chances, top_k, strict=True) for t, p in best if t in TAGS
    ]
    assert len(pairs) > len(top_k) / 2
    assert [ours for ours, _ in pairs] == pytest.approx([theirs for _, theirs in pairs], abs=2e-4)


def test_category_scores_equal_the_loss_of_each_category_above_the_floor(backbones):
    model, _ = random_tagger("addrmlp", backbones.bert, spread=0.6)
    states, slots = torch.randn(2, 9, 32), torch.ones(2, 9, dtype=torch.bool)
    tags, table = torch.zeros(2, 9, dtype=torch.long), model.tag_table()
    exact = torch.stack([-model.slot_losses(states, tags + n, slots, table) for n in range(len(TAGS))], 1)
    scores, likely = model.tag_logits(states, slots), exact > LOG_FLOOR
    assert likely.any() and not likely.all() and (scores[~likely] <= LOG_FLOOR).all()
    torch.testing.assert_close(scores[likely], exact[likely])


@pytest.mark.parametrize("name", ["taginsert", "vanilla", "addrmlp-v3", "constructive-opaque"])
def test_training_on_subwords_is_training_on_words(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert, dropout=0, freeze_backbone=True)
    batch, by_word = batch_of(tokenizer), model.train().word_pieces(tokenizer)(SENTENCES)
    count = (batch["labels"] != -100).sum()
    labels = torch.full(by_word["word_mask"].shape, -100).masked_scatter(
        by_word["word_mask"], batch["labels"][batch["labels"] >= 0]
    )
    losses = []
    for inputs in (by_word | {"labels": labels}, batch, {**batch, "num_items_in_batch": 4 * count}):
        torch.manual_seed(0)
        losses.append(model(**inputs).loss.item())
    assert losses == pytest.approx([losses[0], losses[0], losses[0] / 4])
    assert model(**batch).logits.requires_grad


@pytest.mark.parametrize("side", ["left", "right"])
def test_words_are_found_in_running_text_whatever_the_padding(side, backbones):
    model, _ = random_tagger("taginsert", backbones.gpt2, pooling="mean")
    tokenizer = open_backbone_tokenizer(backbones.gpt2, padding_side=side)
    texts = ['("otters") re-crack U.S. shells, often.', "", "fish " * 100]
    words = [["(", '"', "otters", '"', ")", "re-crack", "U.S.", "shells", ",", "often", "."], [], ["fish"] * 100]
    batch = tokenizer([text.strip() for text in texts], padding=True, return_tensors="pt")
    found = model.find_words(batch["input_ids"], batch["attention_mask"], None, {})
    assert found.sentences == words
    best = model(**batch).logits.argmax(2)
    for owners, ids, result in zip(found.owners, best, model.predict(tokenizer, words), strict=True):
        assert [TAGS[n] for n in ids[owners >= 0]] == [result["tags"][n] for n in owners[owners >= 0]]


@pytest.mark.parametrize("name", ["full", "gen", "subwords"])
def test_the_parser_takes_a_tokenizers_output(name, backbones):
    model, _ = random_parser(name, backbones)
    tokenizer, sentences = open_backbone_tokenizer(model.config.backbone), SENTENCES[:3]
    batch = tokenizer(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
    output, expected = model(**batch), model.predict(tokenizer, sentences)
    assert [(p["tokens"], p["tree"]) for p in output.parses] == [
        (w, r["tree"]) for w, r in zip(sentences, expected, strict=True)
    ]
    assert output.scores.tolist() == pytest.approx([result["score"] for result in expected], abs=1e-3)
    with pytest.raises(InputError, match="learns from trees"):
        model(**batch, labels=batch["input_ids"])


@pytest.mark.slow
def test_labels_and_tags_are_one_list(trained):
    config = TagInsertConfig(id2label={"1": "B", "0": "A"})
    assert (config.tags, config.label2id, config.num_labels) == (["A", "B"], {"A": 0, "B": 1}, 2)
    config.tags = ["X"]
    assert config.id2label == {0: "X"} and TagInsertConfig(num_labels=2).tags == ["LABEL_0", "LABEL_1"]
    assert TagInsertConfig.from_dict(TagInsertConfig().to_dict()).tags == []
    with pytest.raises(InputError, match="a label of its own"):
        TagInsertConfig(id2label={0: "A", 2: "B"})
    for recipe, labels in (("taginsert", ["O", "B-fish", "I-fish"]), ("constructive-taginsert", ["N", "NP/N", "S"])):
        before = AutoModelForTokenClassification.from_pretrained(trained(recipe))
        assert before.config.id2label == dict(enumerate(before.config.tags)) and len(before.config.tags) == len(TAGS)
        model = AutoModelForTokenClassification.from_pretrained(
            trained(recipe), num_labels=3, id2label=dict(enumerate(labels)), ignore_mismatched_sizes=True
        )
        run = pipeline("token-classification", model, tokenizer=str(trained(recipe)), ignore_labels=[], device="cpu")
        assert len(words := run("otters swim")) == 2 and {word["entity"] for word in words} <= set(labels)
        assert torch.equal(model.get_input_embeddings().weight, before.get_input_embeddings().weight)


def test_a_model_saved_alone_takes_new_tokens_and_finds_its_backbones_tokenizer(backbones, tmp_path):
    model, tokenizer = random_tagger("classifier", backbones.bert)
    tokenizer.add_tokens(["kelp-bed"])
    model.resize_token_embeddings(len(tokenizer))
    model.save_pretrained(tmp_path)
    batch = tokenizer("otters kelp-bed swim", return_tensors="pt")
    (logits,) = TagInsertModel.from_pretrained(tmp_path)(batch["input_ids"], batch["attention_mask"], return_dict=False)
    torch.testing.assert_close(logits, model(**batch).logits)
    assert len(logits[0].unique(dim=0)) == 4


def test_inputs_that_cannot_be_honoured_are_refused(backbones):
    model, tokenizer = random_tagger("classifier", backbones.bert)
    batch = dict(batch_of(tokenizer))
    for change, message in [
        ({"labels": batch["labels"][:, 1:]}, "one value a subword"),
        ({"labels": batch["labels"].clamp(min=7)}, "a label 7, but the model has 7 tags"),
        ({"input_ids": batch["input_ids"].tolist()}, "return_tensors"),
        ({"output_attentions": True}, "does not take output_attentions"),
    ]:
        with pytest.raises(InputError, match=message):
            model(**batch | change)
    with pytest.raises(InputError, match="has no 'decoder_wdith'"):
        TagInsertModel.from_pretrained(backbones.bert, num_labels=3, decoder_wdith=8)


@pytest.mark.parametrize("recipe", ["taginsert", "constructive-taginsert", "parser-full"])
def test_a_checkpoints_code_calls_nothing_private_to_torch(recipe, trained):
    private = re.compile(r"torch(\.\w+)*\._(?!_)|torch\.ops\b|\._apply\(")
    files = list(trained(recipe).glob("*.py"))
    assert files and not [file.name for file in files if private.search(file.read_text("utf-8"))]
