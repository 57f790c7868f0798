import math
from functools import reduce
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import torch
from parser_toys import random_parser, scorer_for
from plain_parser import PlainParser
from torch.nn.functional import pad
from toy_trees import BREAD, FIGS, GOAT, sentence
from toys import SENTENCES

from ccgformer.modeling.parser.network.scorer import Scorer
from ccgformer.modeling.parser.network.sequence_scores import sequence_scores
from ccgformer.modeling.parser.search.beam import Search
from ccgformer.modeling.parser.search.expander import Job
from ccgformer.modeling.parser.search.options import SearchOptions
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import SHIFT, WORD, State
from ccgformer.training.batching import Batch
from ccgformer.training.objectives import objective_for

GLOBAL = {"objective": "bso", "action_scores": "global"}
BY_WORD = {"train_as_decoded": True, "search": "word"}
KINDS = {
    "sum": ("disc", GLOBAL),
    "rescaled": ("gen", {"objective": "bso", "rescaled": True, "freeze_backbone": True}),
    "fit": ("fit", {"objective": "crf"}),
    "by word": ("disc", GLOBAL | BY_WORD | {"fragment_penalty": 2}),
    "fit as decoded": ("fit", BY_WORD | {"objective": "bso", "merge": True, "prune": 3, "fragment_penalty": 2}),
}


def batch_of(model, tokenizer, words, actions):
    rows = [{"tokens": w, "actions": a} for w, a in zip(words, actions, strict=True)]
    return Batch(rows, model.word_pieces(tokenizer)(words))


def gold_batch(model, tokenizer, texts=(GOAT, BREAD, FIGS)):
    gold = [sentence(text) for text in texts]
    actions = [model.grammar.encode(oracle(one.tree).actions) for one in gold]
    return batch_of(model, tokenizer, [one.tokens for one in gold], actions)


@pytest.fixture
def fixed(backbones, monkeypatch):
    """Two words, three tags, and nothing but SHIFT after a tag. Gold takes the first tag both times."""

    def build(tag_scores, **settings):
        model, tokenizer = random_parser("disc", backbones, **{"training_beam": 2} | settings)
        grammar = model.grammar
        word, shift, tags = grammar.action_ids[WORD], grammar.action_ids[SHIFT], grammar.tag_actions[:3]

        by_word = pad(torch.tensor(tag_scores).float(), (0, len(grammar.supertags) - 3), value=-torch.inf)
        only_shift = pad(torch.zeros(1, 1), (0, len(grammar.parse_actions) - 1), value=-torch.inf)
        monkeypatch.setattr(Scorer, "tag_scores", lambda _, vectors, words: by_word[words - 1])
        monkeypatch.setattr(Scorer, "parse_scores", lambda _, vectors, choices: only_shift.repeat(len(vectors), 1))
        batch = batch_of(model, tokenizer, [["otters", "swim"]], [[word, tags[0], shift] * 2])
        return SimpleNamespace(model=model, objective=objective_for(model.config)(model), batch=batch, tags=tags)

    return build


def lse(*scores):
    return math.log(sum(map(math.exp, scores)))


# Word 1: gold scores 0 and falls out, behind 3 and 1. From gold alone, word 2 gives it 0 again, behind 4 and 2.
FALLS_TWICE = [[0, 3, 1], [0, 2, 4]]
# Gold leads by more than 1 after word 1. At word 2 it has 2, and its one rival in the beam has 2.5.
SURVIVES = [[2, 0, -9], [0, 0.5, -9]]
# The beam is wide enough for all. At the end the scores are 2 (gold), 2.5, 1.5, 2, and five that violate nothing.
AT_THE_END = [[2, 1.5, -9], [0, 0.5, -9]]


@pytest.mark.parametrize(
    ("tag_scores", "settings", "expected"),
    [
        (FALLS_TWICE, {"beam_update": "early", "violations": "highest"}, 4),
        (FALLS_TWICE, {"beam_update": "early"}, (4 + 2) / 2),
        (FALLS_TWICE, {"violations": "highest"}, (4 + 5) / 2),
        (FALLS_TWICE, {}, (4 + 2 + 5 + 3) / 4),
        (FALLS_TWICE, {"margin": 2}, (5 + 3 + 6 + 4) / 4),
        (FALLS_TWICE, {"objective": "crf", "beam_update": "early"}, lse(0, 3, 1)),
        (FALLS_TWICE, {"objective": "crf"}, (lse(0, 3, 1) + lse(0, 2, 4)) / 2),
        (FALLS_TWICE, BY_WORD, (4 + 2 + 5 + 3) / 4),
        (FALLS_TWICE, BY_WORD | {"word_beam": 1}, (4 + 5) / 2),
        (FALLS_TWICE, BY_WORD | {"beam_update": "early"}, (4 + 2) / 2),
        (SURVIVES, {}, 1.5),
        (SURVIVES, BY_WORD, 1.5),
        (SURVIVES, {"objective": "crf"}, lse(2, 2.5) - 2),
        (AT_THE_END, {"training_beam": 9}, (1.5 + 1 + 0.5) / 3),
        (AT_THE_END, {"training_beam": 9, "violations": "highest"}, 1.5),
        ([[2, 0, 0], [2, 0, 0]], {}, 0),
    ],
)
def test_each_beam_loss_equals_a_value_worked_out_by_hand(tag_scores, settings, expected, fixed):
    case = fixed(tag_scores, **GLOBAL | settings)
    assert case.objective.loss(case.model, case.batch).item() == pytest.approx(expected)


def test_the_reinforce_loss_equals_a_value_worked_out_by_hand(fixed, monkeypatch):
    case = fixed([[-1, -2, -9], [-1, -3, -9]], objective="reinforce")
    word, _, shift, *_ = case.batch.rows[0]["actions"]
    actions = [word, case.tags[1], shift] * 2
    sample = Mock(state=reduce(case.model.grammar.advance, actions, State()), actions=lambda: actions)
    monkeypatch.setattr(case.objective, "samples", lambda *_, **__: [[sample] * 3])
    monkeypatch.setattr("ccgformer.training.objectives.reinforce.labelled_f1", lambda *_: 0.2)
    # The rewards 1, .2, .2, .2 have the mean .4 and the variance .12. Gold scores -2, and the sample -5.
    expected = -(0.6 * -2 + 3 * -0.2 * -5) / 4 / math.sqrt(0.12)
    for _ in range(2):  # The same rewards again leave the running moments as they were.
        assert case.objective.loss(case.model, case.batch).item() == pytest.approx(expected, rel=1e-4)
    assert case.model.rewards.moments[:2].tolist() == pytest.approx([8, 0.4])


@pytest.mark.parametrize("kind", KINDS)
def test_rescored_prefixes_equal_their_search_scores(kind, backbones):
    name, settings = KINDS[kind]
    model, tokenizer = random_parser(name, backbones, **settings, training_beam=4, dropout=0.3)
    objective, batch = objective_for(model.config)(model.train()), gold_batch(model, tokenizer)
    found = [
        (n, h)
        for n, updates in enumerate(objective.updates(batch))
        for g, competitors in updates
        for h in (g, *competitors)
    ]
    scores = objective.rescore(model, batch, [(number, hypothesis.actions()) for number, hypothesis in found])
    assert len(found) > 10 and scores.requires_grad
    assert scores.tolist() == pytest.approx([one.score + one.penalty for _, one in found], abs=1e-3)


@pytest.mark.parametrize("kind", KINDS)
@torch.no_grad()
def test_decoded_hypotheses_have_their_sequences_scores(kind, backbones):
    model, tokenizer = random_parser(KINDS[kind][0], backbones, **KINDS[kind][1])
    for search in ("beam", "word"):
        scorer = scorer_for(model, tokenizer, SENTENCES[:1])
        found = Search(scorer, SearchOptions(search, beam=5), [Job(0, len(SENTENCES[0]))]).run()[0].finished
        one_by_one = [sequence_scores(scorer, [0], [hypothesis.actions()]).item() for hypothesis in found]
        assert found and one_by_one == pytest.approx([hypothesis.score for hypothesis in found], abs=1e-3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("settings", [{}, {"beam_update": "early"}, {"violations": "highest"}, {"training_beam": 40}])
@torch.no_grad()
def test_the_updates_are_those_of_the_plain_search(kind, settings, backbones):
    model, tokenizer = random_parser(KINDS[kind][0], backbones, **{"training_beam": 3} | KINDS[kind][1] | settings)
    batch, width = gold_batch(model, tokenizer), model.config.training_beam
    options = model.search_options(beam=width) if model.config.train_as_decoded else SearchOptions(beam=width)
    for row, updates in zip(batch.rows, objective_for(model.config)(model).updates(batch), strict=True):
        found = [(tuple(gold.actions()), {tuple(one.actions()) for one in others}) for gold, others in updates]
        assert found and found == PlainParser(model, tokenizer, row["tokens"], options).updates(row["actions"])


def test_rescaling_trains_three_numbers(backbones):
    model, tokenizer = random_parser("gen", backbones, **KINDS["rescaled"][1], training_beam=4)
    objective_for(model.config)(model).loss(model, gold_batch(model, tokenizer)).backward()
    (gradient,) = [parameter.grad for parameter in model.parameters() if parameter.requires_grad]
    assert gradient.shape == (3,) and gradient.isfinite().all() and gradient.any()


# The two sentences start alike, and the first is seven times as common. A local model commits to it, and whatever
# follows, the probabilities of that path's next actions still sum to 1.
NOUN = r"{S[dcl] {NP otters:NP/NP boats:NP } swim:IV }"
VERB = r"{S[dcl] otters:NP {IV boats:TV shells:NP } }"


@pytest.mark.slow
def test_on_a_garden_path_the_global_model_recovers_and_the_local_one_cannot(backbones):
    model, tokenizer = random_parser("disc", backbones, treebank=(NOUN, VERB), dropout=0, freeze_backbone=True)
    batch, verb = gold_batch(model, tokenizer, (NOUN,) * 7 + (VERB,)), sentence(VERB)

    def train(steps):
        objective, optimiser = objective_for(model.config)(model), torch.optim.Adam(model.network.parameters(), 1e-2)
        for _ in range(steps):
            optimiser.zero_grad()
            objective.loss(model, batch).backward()
            optimiser.step()
        return [model.predict(tokenizer, [sentence(text).tokens], beam=16)[0]["tags"] for text in (NOUN, VERB)]

    noun_tags, misled = train(60)
    assert noun_tags == sentence(NOUN).tags and misled[:2] == noun_tags[:2]
    model.config.update(GLOBAL | {"training_beam": 8})
    assert train(60) == [sentence(NOUN).tags, verb.tags]
