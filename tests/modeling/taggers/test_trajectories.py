import pytest
import torch
from toys import SENTENCES, labelled_batch, random_tagger

from ccgformer.modeling.taggers import modeling_tagger
from ccgformer.modeling.taggers.insertion_decoding import OPEN
from ccgformer.modeling.taggers.insertion_trajectories import Steps, full_trajectory, random_ranks, sampled_steps

INSERTING = ["taginsert", "taginsert-published", "constructive-opaque", "constructive-taginsert"]


def slot_states(model, batch, shown):
    words = model.encode(**{name: tensor for name, tensor in batch.items() if name != "labels"})
    return model._slot_states(words, batch["word_mask"], model.tag_table())(torch.arange(len(shown)), shown)


def loss_by_looping(model, tokenizer, sentences, labels, ranks, next_only):
    """Equation 3.1 at every step of every sentence, one decoder call at a time."""
    losses = []
    for row, words in enumerate(sentences):
        batch, gold = model.word_pieces(tokenizer)([words]), labels[row : row + 1, : len(words)]
        order = [i for i in ranks[row].argsort().tolist() if labels[row, i] >= 0]
        shown = torch.full_like(gold, OPEN)
        for time, position in enumerate(order):
            scored = torch.zeros_like(gold, dtype=torch.bool)
            scored[0, [position] if next_only else order[time:]] = True
            losses.append(model.slot_losses(slot_states(model, batch, shown), gold, scored, model.tag_table()).mean())
            shown[0, position] = gold[0, position]
    return torch.stack(losses).mean()


@pytest.mark.slow
@pytest.mark.parametrize("next_only", [False, True])
@pytest.mark.parametrize("name", INSERTING)
def test_the_batched_trajectory_equals_the_loop(name, next_only, backbones, monkeypatch):
    monkeypatch.setattr(modeling_tagger, "CHUNK_SLOTS", 40)
    model, tokenizer = random_tagger(name, backbones.bert, word_loss_weight=0)
    batch = labelled_batch(model, tokenizer)
    batch["labels"][1, 2] = -100
    ranks = random_ranks(batch["labels"] >= 0)
    fast = model(**batch, steps=full_trajectory(batch["labels"] >= 0, ranks, next_only=next_only)).loss
    slow = loss_by_looping(model, tokenizer, SENTENCES, batch["labels"], ranks, next_only)
    torch.testing.assert_close(fast, slow)
    for ours, theirs in zip(
        *(torch.autograd.grad(loss, list(model.parameters())) for loss in (fast, slow)), strict=True
    ):
        torch.testing.assert_close(ours, theirs, atol=1e-3, rtol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("next_only", [False, True])
def test_the_sampled_loss_averages_to_the_full_trajectory(next_only, backbones):
    model, tokenizer = random_tagger("taginsert", backbones.bert, word_loss_weight=0, spread=0.6)
    batch = labelled_batch(model, tokenizer)
    tagged = batch["labels"] >= 0
    batch = {"word_vectors": model.encode(**model.word_pieces(tokenizer)(SENTENCES)).detach(), **batch}
    ranks = random_ranks(tagged)

    def losses(plan, times):
        with torch.no_grad():
            return torch.stack([model(**batch, steps=plan()).loss for _ in range(times)])

    (exact,) = losses(lambda: full_trajectory(tagged, ranks, next_only=next_only), 1)
    sampled = losses(lambda: sampled_steps(tagged, 2, ranks, next_only=next_only), 400)
    assert abs(sampled.mean() - exact) < 3 * sampled.std() / 20 < 0.05 * exact

    full = losses(lambda: full_trajectory(tagged, random_ranks(tagged), next_only=next_only), 100)
    sampled = losses(lambda: sampled_steps(tagged, 2, next_only=next_only), 400)
    assert abs(sampled.mean() - full.mean()) < 3 * (sampled.var() / 400 + full.var() / 100).sqrt()


@pytest.mark.parametrize("name", INSERTING)
def test_hidden_gold_tags_cannot_leak(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert, word_loss_weight=0)
    batch = labelled_batch(model, tokenizer, SENTENCES[:1])
    steps = Steps(torch.tensor([0]), torch.tensor([[True, False, False, False]]), torch.tensor([[0, 1.0, 0, 0]]))

    def loss(*labels):
        return model(**batch | {"labels": torch.tensor([labels])}, steps=steps).loss

    assert loss(0, 1, 2, 3) == loss(0, 1, 5, 4) != loss(6, 1, 2, 3)
    if name.startswith("taginsert"):  # Nor can a slot see its own answer: the likelihoods of all answers sum to 1.
        assert sum((-loss(0, tag, 2, 3)).exp() for tag in range(7)).item() == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("name", ["vanilla", "taginsert-l2r"])
def test_one_causal_pass_equals_the_left_to_right_trajectory(name, backbones):
    model, tokenizer = random_tagger(name, backbones.bert, word_loss_weight=0)
    batch = labelled_batch(model, tokenizer)
    in_order = torch.arange(batch["labels"].shape[1]).expand_as(batch["labels"])
    slow = loss_by_looping(model, tokenizer, SENTENCES, batch["labels"], in_order, next_only=True)
    torch.testing.assert_close(model(**batch).loss, slow)


def test_the_left_to_right_decoder_gets_each_slots_own_word(backbones):
    model, _ = random_tagger("taginsert-l2r", backbones.bert, word_residual=False)
    words, mask, tags = torch.randn(1, 5, 32), torch.ones(1, 5, dtype=torch.bool), torch.zeros(1, 5, dtype=torch.long)
    other = words.clone()
    other[0, 2] += 1
    before, after = (model._slot_states(w, mask, model.tag_table())(torch.tensor([0]), tags) for w in (words, other))
    assert (before != after).any(-1).tolist() == [[False, False, True, True, True]]


def test_the_models_own_order_starts_with_its_first_insertion(backbones):
    model, tokenizer = random_tagger("constructive-opaque", backbones.bert, trajectory="full")
    steps = model.plan_steps(**labelled_batch(model, tokenizer, SENTENCES[1:2]))
    assert sorted(steps.revealed.sum(1).tolist()) == list(range(7))
    first = steps.weights[steps.revealed.sum(1) == 0].argmax()
    assert model.predict(tokenizer, SENTENCES[1:2], threshold=1)[0]["steps"][first] == 1


def test_a_left_to_right_trajectory_reveals_the_tagged_words_in_turn(backbones):
    model, _ = random_tagger("taginsert", backbones.bert, trajectory="full", train_order="left_to_right")
    labels = torch.tensor([[0, -100, 1, 0]])
    steps = model.plan_steps(torch.ones_like(labels, dtype=torch.bool), labels)
    assert steps.revealed.int().tolist() == [[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 1, 0]]
