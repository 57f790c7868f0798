"""Giving a trained model more tags, rules and words, without losing any that it has.

Wherever a weight has a row or column for each entry of an `Inventory`, the old entry's values move to its place in the
larger weight. A new row starts as the mean of the old rows, which leaves a new tag improbable until it is trained, and
a new column starts as zeros, so that it has no effect.
"""

import copy
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import TypeVar

import torch
from torch import Tensor
from transformers import TrainerCallback

from ...modeling.configuration_base import CcgformerConfig
from ...modeling.modeling_base import CcgformerModel
from ...modeling.parser.modeling_parser import IncrementalCCGParserModel
from ...modeling.parser.system.grammar import Grammar
from ...modeling.taggers.modeling_constructive import ConstructiveSupertaggerModel
from ..objectives.base import Inventory

Item = TypeVar("Item")
Labels = Sequence[Hashable]
_Labelled = Iterator[tuple[str, int, Labels]]  # A layer's name, an axis of its weight, and that axis's labels.
_ROWS, _COLUMNS = 0, 1


def joined_inventory(config: CcgformerConfig, added: Inventory) -> Inventory:
    """A trained model's inventory, followed by what is new in `added`."""
    tags = _joined(config.tags, added["tags"])
    counts = Counter(dict(zip(config.tags, config.tag_counts, strict=False)))
    counts.update(dict(zip(added["tags"], added["tag_counts"], strict=False)))
    inventory: Inventory = {"tags": tags, "tag_counts": [counts[tag] for tag in tags], "tagset": config.tagset}
    if "productions" in added:
        both = (*getattr(config, "productions", ()), *added["productions"])
        inventory["productions"] = [list(production) for production in dict.fromkeys(map(tuple, both))]
    if "grammar" in added:
        old, new = Grammar.from_json(config.grammar), Grammar.from_json(added["grammar"])
        supertags, rules = _joined(old.supertags, new.supertags), _joined(old.rules, new.rules)
        grammar = Grammar(supertags, rules, old.results | new.results, old.roots | new.roots, old.is_open)
        inventory |= {"grammar": grammar.to_json(), "vocabulary": _joined(config.vocabulary, added["vocabulary"])}
    return inventory


def _joined(old: Sequence[Item], new: Sequence[Item]) -> list[Item]:
    return list(dict.fromkeys([*old, *new]))


def grown_weights(source: CcgformerModel, model: CcgformerModel) -> dict[str, Tensor]:
    """Those weights of `source` that fit `model`, which names its layers alike, once laid out for its inventory."""
    weights, own = source.state_dict(), model.state_dict()
    for name, axis, places in _moves(source, model):
        old = weights[name]
        filler = old.mean(0, keepdim=True) if axis == _ROWS else torch.zeros_like(old[:, :1])
        weights[name] = torch.cat([old, filler], axis).index_select(axis, places % (old.shape[axis] + 1))
    return {name: tensor for name, tensor in weights.items() if name in own and own[name].shape == tensor.shape}


def with_tags(source: CcgformerModel, tags: list[str]) -> CcgformerModel:
    """A copy of a model that also has these tags. They are untrained, so in effect only a pin gives them."""
    added: Inventory = {"tags": tags, "tag_counts": []}
    if isinstance(source, IncrementalCCGParserModel):
        added |= {"grammar": {"supertags": tags, "rules": [], "results": [], "roots": []}, "vocabulary": []}
    config = copy.deepcopy(source.config)
    config.update({**joined_inventory(source.config, added), "calibration": source.config.calibration})
    model = type(source)(config).eval()
    model.load_state_dict(grown_weights(source, model))
    return model


class NewWeightsRate(TrainerCallback):
    """Multiplies each update of the layers, rows and columns that `source` lacks, as a higher learning rate would."""

    def __init__(self, source: CcgformerModel, model: CcgformerModel, factor: float) -> None:
        parameters = dict(model.named_parameters())
        self.factor = factor
        self.parts = [
            (parameters[name], axis, (places < 0).nonzero()[:, 0]) for name, axis, places in _moves(source, model)
        ]
        theirs = source.state_dict()
        self.parts += [
            (weight, _ROWS, torch.arange(len(weight)))
            for name, weight in parameters.items()
            if name not in theirs and not name.startswith("encoder.")
        ]

    def _values(self) -> list[Tensor]:
        return [weight.data.index_select(axis, new.to(weight.device)) for weight, axis, new in self.parts]

    def on_pre_optimizer_step(self, *_: object, **__: object) -> None:
        self.before = self._values()

    def on_optimizer_step(self, *_: object, **__: object) -> None:
        for (weight, axis, new), before, after in zip(self.parts, self.before, self._values(), strict=True):
            weight.data.index_copy_(axis, new.to(weight.device), before.lerp(after, self.factor))


def _moves(source: CcgformerModel, model: CcgformerModel) -> Iterator[tuple[str, int, Tensor]]:
    """Each axis of a weight that differs, with the place in `source` of each of its entries, or -1 for a new one."""
    theirs = {(layer, axis): labels for layer, axis, labels in _labelled(source)}
    weights, own = source.state_dict(), model.state_dict()
    for layer, axis, labels in _labelled(model):
        old = theirs.get((layer, axis), labels)
        if list(old) != list(labels):
            numbers = {label: number for number, label in enumerate(old)}
            for name in (f"{layer}.weight", *[f"{layer}.bias"] * (axis == _ROWS)):
                if name in weights and name in own:
                    yield name, axis, torch.tensor([numbers.get(label, -1) for label in labels])


def _labelled(model: CcgformerModel) -> _Labelled:
    """It may name layers that this model's options leave out."""
    if isinstance(model, IncrementalCCGParserModel):
        yield from _of_parser(model)
        return
    yield "classifier", _ROWS, model.config.tags
    yield "tag_embedding", _ROWS, [None, *model.config.tags]
    if isinstance(model, ConstructiveSupertaggerModel):
        yield from _of_constructive(model)


def _of_parser(model: IncrementalCCGParserModel) -> _Labelled:
    grammar, revised = model.grammar, [f"word_fit.revised.{distance}" for distance in range(model.config.hindsight)]
    for layer in ("word_tags", "tag_head.2", "word_fit.expected.2", "word_fit.prior", *revised):
        yield f"network.{layer}", _ROWS, grammar.supertags
    yield "network.parse_head.2", _ROWS, grammar.actions[: len(grammar.parse_actions)]
    yield "network.rules", _ROWS, [None, *grammar.rule_ids]
    yield "network.categories.embedding", _ROWS, model.network.categories.part_names
    yield "network.word_head.2", _ROWS, [None, *model.config.vocabulary]


def _of_constructive(model: ConstructiveSupertaggerModel) -> _Labelled:
    config, nodes = model.config, model.inventory
    yield "node_classifier.3", _ROWS, list(nodes.symbol_ids)
    yield "tag_embedding.symbols", _ROWS, list(nodes.symbol_ids)
    yield "tag_embedding.embedding", _ROWS, [None, *config.tags, ("unseen",)]
    yield "position_classifier", _ROWS, config.tags

    steps, depths = [None, *product(nodes.slashes, ("result", "argument"))], range(nodes.path_length)
    two_ended = [*product(("root", "node"), depths, steps), *range(nodes.path_length + 1)]
    yield "tag_embedding.addresses.projection", _COLUMNS, two_ended
    if config.addresses == "two_ended":
        yield "addresses.projection", _COLUMNS, two_ended
    elif config.addresses == "features":
        features = ["side", "direction", *(slash for slash in nodes.slashes if slash not in ("/", "\\"))]
        yield "addresses.projection", _COLUMNS, list(product(depths, features))
    else:
        yield "addresses.embedding", _ROWS, [None, *(tuple(steps[step] for step in path) for path in nodes.paths)]

    leaves = list(product(range(2 * config.leaf_window), range(nodes.most_leaves)))
    yield "leaf_context.embedding", _ROWS, [None, *config.atoms]
    yield "leaf_context.weighting", _ROWS, leaves
    reader = "projection" if config.leaf_context == "concatenated" else "weighting"
    yield f"leaf_context.{reader}", _COLUMNS, list(product(leaves, range(config.leaf_width)))
