import json
import random
from types import SimpleNamespace

import pytest
import torch
from toys import NOUNS, SENTENCES, tiny_settings

import ccgformer
from ccgformer import Corpus, InputError
from ccgformer.data_loading.formats.jsonl import from_record
from ccgformer.training.adapting import distillation, teacher_labels
from ccgformer.training.adapting.headlines import headlines

pytestmark = pytest.mark.slow


@pytest.fixture
def text(tmp_path):
    rng = random.Random(0)
    phrases = [
        f"{first}{adjective}{noun}" for first in ("", "the ") for adjective in ("", "wet ") for noun in NOUNS[:4]
    ]
    lines = [
        f"{a} {rng.choice(['crack', 'watch'])} {b}{rng.choice(['', ' often'])} ." for a in phrases for b in phrases
    ]
    (path := tmp_path / "text.txt").write_text("\n".join(lines) + "\n")
    return path


@pytest.mark.parametrize(
    ("teacher", "student"),
    [
        ("taginsert", "small-tagger"),
        ("addrmlp", "small-constructive"),
        ("parser-full", "small-parser"),
        ("parser-incremental", "small-incremental"),
    ],
)
def test_a_student_of_the_teachers_kind_learns_its_analyses(teacher, student, trained, text, backbones, tmp_path):
    settings = tiny_settings(student, backbones) | {"num_train_epochs": 4}
    results = ccgformer.distill(trained(teacher), text, tmp_path / "small", tokenized=True, **settings)
    large, small = ccgformer.load(trained(teacher)), ccgformer.load(tmp_path / "small")
    assert type(small.model) is type(large.model) and small.model.config.backbone in ("bilstm", "scratch")
    assert small(SENTENCES[0]).tags == large(SENTENCES[0]).tags
    assert results["teacher"] == teacher


def test_gold_sentences_are_not_labelled_and_labels_are_made_once(trained, toy_corpus, tmp_path, monkeypatch, cli):
    held_out = [" ".join(one.tokens) for split in ("validation", "test") for one in Corpus(toy_corpus).read(split)]
    new = "the wet otters watch the wet otters slowly often ."
    (path := tmp_path / "text.txt").write_text("\n".join([*held_out, new, new]))
    labelled, label = [], teacher_labels.whole_analyses
    monkeypatch.setattr(teacher_labels, "whole_analyses", lambda model, new: labelled.extend(new) or label(model, new))
    for name in ("first", "second"):
        flags = ["--text", path, "--data", toy_corpus, "--output", tmp_path / name, "--tokenized", "--max_steps", 2]
        more = ["--bilstm_width", 4] if name == "first" else ["--init", tmp_path / "first"]
        status, _, error = cli("distill", trained("taginsert"), *flags, *more, "--eval_sentences", 3)
        assert status == 0, error
    assert [" ".join(one.tokens) for one in labelled] == [new]
    results = json.loads((tmp_path / "second" / "results.json").read_text())
    assert results["data"]["extra_sentences"] == {"text.txt": 1, "copies as headlines": 1}
    assert (results["init"], results["validation"]["sentences"]) == ("first", 3)


def test_a_tree_without_words_is_not_trained_on(trained, tmp_path):
    (path := tmp_path / "text.mrg").write_text("( (S (NP (-NONE- *))))\n( (S (NP (NNS otters)) (VP (VBP swim))))\n")
    results = ccgformer.distill(trained("taginsert"), path, tmp_path / "small", max_steps=1, bilstm_width=4)
    assert results["data"]["splits"]["train"] == {"sentences": 1, "tokens": 2, "left_out": 0}


def test_each_process_labels_its_share_on_its_own_device(trained, text, tmp_path, monkeypatch):
    turns = []
    monkeypatch.setattr(teacher_labels, "CHUNK_SENTENCES", 10)
    monkeypatch.setattr(teacher_labels, "gather_object", lambda rows: turns.append(rows) or [])
    teacher = ccgformer.load(trained("taginsert"))
    sentences = [ccgformer.Sentence(str(number), ["fish"]) for number in range(35)]
    list(teacher_labels.teacher_labels(teacher, sentences, rank=1, ranks=2))
    assert [[int(row["id"]) for row in rows] for rows in turns] == [[*range(10, 20)], [*range(30, 35)]]

    devices = []
    second = SimpleNamespace(device=torch.device("meta"), process_index=1, world_size=2)
    monkeypatch.setattr(distillation.Recipe, "arguments", lambda *_: second)
    monkeypatch.setattr(distillation, "teacher_labels", lambda model, *_: devices.append(model.model.device) or [])
    with pytest.raises(InputError, match="no new sentence"):
        ccgformer.distill(trained("taginsert"), text, tmp_path / "small")
    assert devices == [torch.device("meta")]


def test_what_cannot_be_distilled_is_refused(trained, text, tmp_path):
    tagger, output = trained("taginsert"), tmp_path / "small"
    with pytest.raises(InputError, match="is the teacher itself"):
        ccgformer.distill(tagger, text, tagger, overwrite=True)
    with pytest.raises(InputError, match="needs trees"):
        ccgformer.distill(tagger, text, output, recipe="small-parser")
    text.write_text("\n")
    with pytest.raises(InputError, match="no new sentence"):
        ccgformer.distill(tagger, text, output)


def test_headlines_keep_the_analysis_in_three_styles_and_lose_the_full_stop_and_often_articles():
    noun = "(<T NP 0 1> (<L N XX XX {} N>) )".format
    subject = "(<T NP 1 2> (<L NP[nb]/N XX XX The NP[nb]/N>) (<L N XX XX councils N>) )"
    verb = r"(<T S[dcl]\NP 0 2> (<L (S[dcl]\NP)/NP XX XX cut (S[dcl]\NP)/NP>) " + noun("hours") + " )"
    tree = f"(<T S[dcl] 0 2> (<T S[dcl] 1 2> {subject} {verb} ) (<L . XX XX . .>) )"
    tags, words = ["NP[nb]/N", "N", r"(S[dcl]\NP)/NP", "N", "."], ["The", "councils", "cut", "hours", "."]
    row = {"id": "1", "tokens": words, "tags": tags, "tagset": "supertag", "tree": tree}
    *copies, whole = [from_record(copy, "1") for copy in headlines([row] * 32)]
    assert (whole.text, whole.tags) == ("The Councils Cut Hours", tags[:4])
    assert [copy.text for copy in copies] == ["Councils Cut Hours", "COUNCILS CUT HOURS", "Councils cut Hours"]
    for copy in copies:
        assert (copy.tags, copy.tree.category.text, copy.tree.text) == (tags[1:4], "S[dcl]", copy.text)
        assert [link.argument for link in copy.dependencies] == [0, 2]
    assert not [*headlines([{"id": "1", "tokens": ["水獭", "游泳"], "tags": ["NN", "VV"]}])]


def test_a_headline_starts_with_a_capital_whatever_word_it_lost():
    row = {"id": "1", "tokens": ["The", "old", "otter", "swims"], "tags": ["DT", "JJ", "NN", "VBZ"], "tagset": "pos"}
    assert [*headlines([row] * 24)][-1]["tokens"] == ["Old", "Otter", "Swims"]


def test_no_headline_is_a_copy_of_a_held_out_sentence():
    rows = [{"id": str(n), "tokens": [f"otter{n}", "."], "tags": ["NN", "."], "tagset": "pos"} for n in range(800)]
    corpus = distillation._with_labels(None, "text", [row | {"pos": None, "tree": None} for row in rows])
    held_out, trained_on = (
        {words[0].lower() for words in part["tokens"]} for part in (corpus.validation, corpus.train)
    )
    assert (len(held_out), len(corpus.train)) == (40, 760 + 95) and not held_out & trained_on
