"""The parser's local objective: the likelihood of the static oracle's actions."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from ...evaluation.metric_inputs import as_auto, parse_scores
from ...evaluation.reports import Scores
from ...modeling.configuration_base import CcgformerConfig
from ...modeling.errors import InputError
from ...modeling.parser.configuration_parser import IncrementalCCGParserConfig
from ...modeling.parser.modeling_parser import IncrementalCCGParserModel
from ...modeling.parser.network.scorer import Scorer
from ...modeling.parser.system.grammar import Grammar
from ...modeling.parser.system.oracle import OracleError
from ...modeling.plain_results import Result
from ...modeling.word_spelling import natural_spelling
from ..batching import Batch
from ..rows import Row, Rows, column, with_column
from .base import Inventory, Objective
from .replays import StoredReplay, replays, tree_of

logger = logging.getLogger(__name__)


class ParsingObjective(Objective[IncrementalCCGParserModel]):
    metrics = ("labelled_f1", "unlabelled_f1", "accuracy")

    @classmethod
    def inventory(cls, dataset: Rows, config: CcgformerConfig) -> Inventory:
        assert isinstance(config, IncrementalCCGParserConfig)
        built = (replay for replay in replays(dataset) if not replay.fault)  # `prepare` reports the others.
        grammar = Grammar.learn(built, is_open=config.open_grammar)  # type: ignore[arg-type]
        tags = [tag.text for tag in grammar.supertags]
        tag_counts = Counter(tag for sentence in column(dataset, "tags") for tag in sentence)
        word_counts = Counter(natural_spelling(word) for sentence in column(dataset, "tokens") for word in sentence)
        whole_words = config.generative and not config.subwords
        return {
            "grammar": grammar.to_json(),
            "tags": tags,
            "tag_counts": [tag_counts[tag] for tag in tags],
            "vocabulary": sorted(word for word, count in word_counts.items() if count > 1 and whole_words),
        }

    def check_validation(self, dataset: Rows) -> None:
        for index, row in enumerate(dataset):
            tree_of(row, index)

    def prepare(self, dataset: Rows) -> Rows:
        """Add each tree's actions, and leave out the trees that the parser cannot build."""
        actions = {}
        for index, replay in enumerate(replays(dataset)):
            try:
                if replay.fault:
                    raise OracleError(replay.fault)
                actions[index] = self._encoded(replay)
            except OracleError as error:
                name = dataset[index].get("id", index + 1)
                logger.warning("sentence %s is left out of training: %s", name, error)
        if len(actions) < len(dataset):
            logger.warning("the parser can build %d of the %d training trees", len(actions), len(dataset))
            if not actions:
                raise InputError("the model's grammar fits none of the training trees; train without --init")
        return with_column(dataset, "actions", actions)

    def _encoded(self, replay: StoredReplay) -> list[int]:
        """The oracle has checked each step, so if the grammar lists all that they use, they need no second replay."""
        grammar = self.model.grammar
        ids = [grammar.action_ids.get(action, -1) for action in replay.actions]
        return ids if -1 not in ids and replay.results <= grammar.results else grammar.encode(replay.actions)

    @contextmanager
    def scorer_without_grad(self, batch: Batch) -> Iterator[Scorer]:
        """A scorer without gradients. It drops out what the next call of the model will, so that both agree."""
        device = self.model.device
        devices = [] if device.type == "cpu" else [device]
        with torch.no_grad(), self.autocast(), torch.random.fork_rng(devices, device_type=device.type):
            yield self.model.scorer(batch.on(device), [row["tokens"] for row in batch.rows])

    def rescore(self, wrapped: nn.Module, batch: Batch, sequences: list[tuple[int, Sequence[int]]]) -> Tensor:
        """With gradients, the scores of actions on the numbered sentences."""
        owners, actions = zip(*sequences, strict=True)
        sentences = [row["tokens"] for row in batch.rows]
        return wrapped(sentences=sentences, actions=actions, owners=owners, **batch.on(self.model.device)).scores

    def loss(self, wrapped: nn.Module, batch: Batch) -> Tensor:
        sentences, actions = ([row[name] for row in batch.rows] for name in ("tokens", "actions"))
        return wrapped(sentences=sentences, actions=actions, **batch.on(self.model.device)).loss

    def reference(self, row: Row) -> object:
        return row.get("tree") or None

    def scores(self, results: list[Result], rows: list[Row]) -> Scores:
        return parse_scores([*map(as_auto, results, (row["tree"] for row in rows))], [row["tree"] for row in rows])
