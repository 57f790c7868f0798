"""Taggers with opaque labels: the classifier, the vanilla encoder-decoder and TagInsert (Bais 2024, section 3.1)."""

from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError, did_you_mean
from .configuration_taginsert import TagInsertConfig
from .insertion_decoding import OPEN, Proposal
from .modeling_tagger import Tagger
from .tag_table import TagTable


class TagInsertModel(Tagger):
    """Treats each tag as a label. The placeholder of an open slot has no output, so it is never predicted."""

    config: TagInsertConfig

    def __init__(self, config: TagInsertConfig) -> None:
        super().__init__(config)
        if self.decoder:
            self.tag_embedding = nn.Embedding(1 + len(config.tags), config.decoder_width)
        self.classifier = nn.Linear(self.state_width, len(config.tags))
        self.post_init()

    def embed_tags(self, tags: Tensor, table: TagTable) -> Tensor:
        return self.tag_embedding(tags - OPEN)

    def slot_losses(self, states: Tensor, labels: Tensor, slots: Tensor, table: TagTable) -> Tensor:
        return functional.cross_entropy(self.classifier(states[slots]).float(), labels[slots], reduction="none")

    def tag_logits(self, states: Tensor, slots: Tensor) -> Tensor:
        return self.classifier(states[slots])

    def propose(
        self, states: Tensor, tags: Tensor, slots: Tensor, table: TagTable, top_k: int, bonus: float | None = None
    ) -> Proposal:
        return Proposal.of_labels(self.classifier(states[slots]), top_k)

    def check_pin(self, tag: str) -> str:
        if tag not in self.tag_ids:
            raise InputError(f"the model has no tag '{tag}'; {did_you_mean(str(tag), self.tag_ids)}")
        return tag
