"""Noisy words, predicted tags and the pass that reopens doubtful slots."""

import pytest
import torch
from toys import SENTENCES, labelled_batch, random_tagger

from ccgformer import InputError


@pytest.mark.slow
@pytest.mark.parametrize("name", ["taginsert", "constructive-taginsert"])
def test_a_reopened_slot_gets_the_tag_that_pinning_all_others_gives(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert)
    before = model.predict(tokenizer, SENTENCES)
    confidences = sorted(chance for result in before for chance in result["confidences"])
    middle = len(confidences) // 2
    below = model.config.reopen_below = (confidences[middle] + confidences[middle + 1]) / 2
    after = model.predict(tokenizer, SENTENCES)
    model.config.reopen_below = 0
    assert [result["confidences"] for result in after] != [result["confidences"] for result in before]
    for words, first, last in zip(SENTENCES, before, after, strict=True):
        assert last["steps"] == first["steps"]
        for slot, chance in enumerate(first["confidences"]):
            pins = [None if other == slot else tag for other, tag in enumerate(first["tags"])]
            expected = model.predict(tokenizer, [words], [pins])[0] if chance < below else first
            assert last["tags"][slot] == expected["tags"][slot]
            assert last["confidences"][slot] == pytest.approx(expected["confidences"][slot], abs=1e-4)


def test_a_pinned_slot_is_never_reopened(backbones):
    model, tokenizer = random_tagger("taginsert", backbones.bert, reopen_below=1)
    for tag in model.config.tags:
        assert model.predict(tokenizer, [["ducks", "dive"]], [[tag, None]])[0]["tags"][0] == tag


@pytest.mark.slow
@pytest.mark.parametrize("name", ["taginsert", "constructive-taginsert"])
@pytest.mark.parametrize("aid", [{"word_noise": 2}, {"predicted_share": 1}])
def test_an_aid_changes_the_loss_in_training_alone(name, aid, backbones):
    def loss(training, **settings):
        model, tokenizer = random_tagger(name, backbones.bert, dropout=0, word_dropout=0, **settings)
        model.train(training).encoder.eval()
        torch.manual_seed(0)
        return model(**labelled_batch(model, tokenizer)).loss.item()

    assert loss(False, **aid) == loss(False) == pytest.approx(loss(True))
    assert loss(True, **aid) != pytest.approx(loss(True))


def test_predicted_tags_need_a_word_that_can_be_tagged_alone(backbones):
    with pytest.raises(InputError, match="word_residual"):
        random_tagger("taginsert", backbones.bert, predicted_share=0.5, word_residual=False)
