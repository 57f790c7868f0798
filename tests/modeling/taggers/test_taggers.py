"""What every tagger must do, opaque or constructive."""

import random
from functools import partial
from itertools import count, islice

import pytest
import torch
from toys import SENTENCES, TAGGERS, TAGS, labelled_batch, random_tagger

import ccgformer
from ccgformer import InputError
from ccgformer.inference import predictor
from ccgformer.modeling.taggers import insertion_decoding, modeling_tagger
from ccgformer.modeling.taggers.insertion_decoding import insert

INSERTING = ["taginsert", "taginsert-published", "constructive-opaque", "constructive-taginsert"]


def assert_same(results, expected):
    for result, wanted in zip(results, expected, strict=True):
        assert (result["tags"], result.get("steps")) == (wanted["tags"], wanted.get("steps"))
        assert result["confidences"] == pytest.approx(wanted["confidences"], abs=1e-4)


@pytest.mark.parametrize("name", TAGGERS)
def test_every_trainable_parameter_gets_a_gradient(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    model.train()(**labelled_batch(model, tokenizer)).loss.backward()
    assert [name for name, p in model.named_parameters() if p.grad is None or not p.grad.any()] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", TAGGERS)
def test_padding_and_batch_neighbours_change_nothing(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    alone = [model.predict(tokenizer, [words])[0] for words in SENTENCES]
    together = model.predict(tokenizer, [*SENTENCES, ["ducks"] * 60, SENTENCES[0]])
    assert_same([*together[:-2], together[-1]], [*alone, alone[0]])


@pytest.mark.slow
@pytest.mark.parametrize("name", TAGGERS)
def test_a_reloaded_model_gives_identical_output(name, backbones, tmp_path):
    model, tokenizer = random_tagger(name, backbones.bert)
    model.save_pretrained(tmp_path / "saved")
    tokenizer.save_pretrained(tmp_path / "saved")
    loaded = ccgformer.load((tmp_path / "saved").rename(tmp_path / "moved"))
    assert loaded.model.predict(loaded.tokenizer, SENTENCES, top_k=3) == model.predict(tokenizer, SENTENCES, top_k=3)


@pytest.mark.slow
@pytest.mark.parametrize("name", TAGGERS)
def test_top_k_is_ranked_distinct_and_leaves_the_best_tag_alone(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    (result,) = model.predict(tokenizer, SENTENCES[1:2], top_k=3)
    assert_same([result], model.predict(tokenizer, SENTENCES[1:2]))
    for tag, ranked in zip(result["tags"], result["top_k"], strict=True):
        tags, chances = zip(*ranked, strict=True)
        assert tags[0] == tag and len(set(tags)) == 3
        assert 0 < sum(chances) <= 1 + 1e-6
        ordered = chances[1:] if "greedy" in TAGGERS[name].values() else chances
        assert list(ordered) == sorted(ordered, reverse=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", TAGGERS)
def test_pins_are_kept_and_inform_models_that_have_context(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    words = SENTENCES[1]
    first, second = (model.predict(tokenizer, [words], [[None, pin] + [None] * 5], top_k=5)[0] for pin in ("N", "."))
    assert (first["tags"][1], second["tags"][1], first["confidences"][1]) == ("N", ".", 1)
    has_context = name not in ("classifier", "addrmlp", "addrmlp-features")
    assert (first["top_k"][2:] != second["top_k"][2:]) == has_context


@pytest.mark.slow
@pytest.mark.parametrize("name", TAGGERS)
def test_partly_tagged_sentences_train_in_mixed_precision(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    batch = labelled_batch(model, tokenizer)
    batch["labels"][:, ::2] = -100  # This leaves one sentence with no tag at all.
    with torch.autocast("cpu", torch.bfloat16):
        loss = model.train()(**batch).loss
        assert [len(result["tags"]) for result in model.predict(tokenizer, SENTENCES)] == [4, 7, 1, 9]
    loss.backward()
    assert loss > 0 and all(p.grad.isfinite().all() for p in model.parameters())


@pytest.mark.parametrize("name", INSERTING)
def test_serial_decoding_equals_pinning_the_easiest_tag_one_at_a_time(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    words = SENTENCES[3]
    (serial,) = model.predict(tokenizer, [words], threshold=1)
    assert serial["passes"] == len(words)
    pins = [None] * len(words)
    for step in range(1, len(words) + 1):
        (at_once,) = model.predict(tokenizer, [words], [pins], threshold=0)
        easiest = at_once["steps"].index(1)
        assert at_once["passes"] == 1 and serial["steps"][easiest] == step
        if name != "constructive-opaque":
            free = [chance for chance, pin in zip(at_once["confidences"], pins, strict=True) if pin is None]
            assert at_once["confidences"][easiest] == max(free)
        pins[easiest] = at_once["tags"][easiest]
    assert pins == serial["tags"]


@pytest.mark.parametrize("name", ["vanilla", "taginsert-l2r"])
@pytest.mark.parametrize("pinned", [0, 0.4])
def test_left_to_right_decoding_equals_running_the_whole_decoder_for_each_slot(name, pinned, backbones, monkeypatch):
    model, tokenizer = random_tagger(name, backbones.bert, decoder_layers=2)
    rng, sentences = random.Random(0), SENTENCES * 3
    pins = [[rng.choice(TAGS) if rng.random() < pinned else None for _ in words] for words in sentences]
    cached = model.predict(tokenizer, sentences, pins)
    monkeypatch.setattr(
        modeling_tagger, "insert", lambda propose, *a, **k: insert(partial(propose, cache=None), *a, **k)
    )
    assert_same(cached, model.predict(tokenizer, sentences, pins))


def test_a_bad_pin_is_reported_by_its_sentences_place_in_the_stream(backbones, monkeypatch):
    monkeypatch.setattr(predictor, "CHUNK_SENTENCES", 2)
    tagger = predictor.Predictor(*random_tagger("classifier", backbones.bert))
    with pytest.raises(InputError, match="sentence 3: cannot pin"):
        list(tagger.many([["fish"]] * 3, pins=[None, ["N"], ["V"]]))


def test_a_stream_is_read_only_one_chunk_ahead(backbones, monkeypatch):
    monkeypatch.setattr(predictor, "CHUNK_SENTENCES", 4)
    tagger, numbers = predictor.Predictor(*random_tagger("classifier", backbones.bert)), count()
    results = list(islice(tagger.many([str(number)] for number in numbers), 6))
    assert [one.tokens for one in results] == [[digit] for digit in "012345"] and next(numbers) == 8


def test_fixed_orders(backbones):
    model, tokenizer = random_tagger("taginsert", backbones.bert)

    def steps(order, sentences=SENTENCES[1:2], **options):
        return model.predict(tokenizer, sentences, order=order, **options)[0]["steps"]

    assert steps("left_to_right") == [1, 2, 3, 4, 5, 6, 7]
    assert steps("right_to_left", threshold=0.3) == [7, 6, 5, 4, 3, 2, 1]
    assert sorted(steps("random")) == [1, 2, 3, 4, 5, 6, 7]
    assert steps("random", seed=1) != steps("random") == steps("random", SENTENCES[1:])


def test_a_pass_fills_exactly_the_slots_above_the_threshold(backbones):
    model, tokenizer = random_tagger("taginsert", backbones.bert)
    (first_pass,) = model.predict(tokenizer, SENTENCES[3:], threshold=0)
    threshold = sum(sorted(first_pass["confidences"])[4:6]) / 2
    (result,) = model.predict(tokenizer, SENTENCES[3:], threshold=threshold)
    unchanged = [a == b for a, b in zip(result["confidences"], first_pass["confidences"], strict=True)]
    assert unchanged == [chance > threshold for chance in first_pass["confidences"]]


def test_a_very_long_sentence_fills_several_doubtful_slots_a_pass(backbones, monkeypatch):
    monkeypatch.setattr(insertion_decoding, "WORDS_A_SLOT", 8)
    model, tokenizer = random_tagger("taginsert", backbones.bert)
    sentences = [SENTENCES[1], SENTENCES[1] * 5, SENTENCES[3] * 3]
    doubting, serial = (model.predict(tokenizer, sentences, threshold=value) for value in (0.9999, 1))
    assert [one["passes"] for one in doubting] == [7, 7, 7] and [one["passes"] for one in serial] == [7, 35, 27]
    assert sorted(doubting[2]["steps"]) == list(range(1, 28))


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("taginsert", {"pins": [["NP/", None, None, None]]}, "sentence 1: cannot pin: the model has no tag 'NP/'"),
        ("addrmlp", {"pins": [["PP/N", None, None, None]]}, "no symbol 'PP'"),
        ("taginsert", {"pins": [["N"]]}, "a list of 4 pins"),
        ("taginsert", {"order": "easy"}, "no order .easy.; choose from easiest"),
        ("taginsert", {"topk": 2}, "did you mean top_k"),
        ("taginsert", {"threshold": 95}, "between 0 and 1"),
        ("classifier", {"order": "random"}, "all words at once"),
        ("taginsert-l2r", {"order": "easiest"}, "from left to right"),
    ],
)
def test_bad_requests_are_refused(name, arguments, message, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    with pytest.raises(InputError, match=message):
        model.predict(tokenizer, SENTENCES[:1], **arguments)


def test_a_sentence_past_the_limits_is_flagged_and_the_rest_go_on(backbones):
    model, tokenizer = random_tagger("taginsert", backbones.bert)
    sentences = [["fish"] * 2001, [], ["a" * 10_001], ["fish"] * 2000, ["a" * 10_000]]
    results = model.predict(tokenizer, sentences, threshold=0)
    assert [result["status"] for result in results] == ["failed", "ok", "failed", "ok", "ok"]
    assert [len(result["tags"]) for result in results] == [2001, 0, 1, 2000, 1]
    assert "2,001 words" in results[0]["reason"] and set(results[3]["tags"]) <= set(TAGS)
