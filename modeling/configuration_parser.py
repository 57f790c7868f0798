"""Configuration of the transition-based CCG parsers."""

from dataclasses import field
from typing import Any, ClassVar, Literal

from huggingface_hub.dataclasses import strict

from .configuration_base import CcgformerConfig
from .errors import InputError


@strict
class IncrementalCCGParserConfig(CcgformerConfig):
    """The parser of Stanojević and Steedman (2020), with a Hugging Face backbone in place of ELMo.

    Args:
        incremental: No decision may depend on a later word. This needs a causal backbone.
        generative: Also score each word before it is read. Words seen once in training count as one unknown word.
        lstm_layers: LSTM layers over the backbone. They are bidirectional unless the model is incremental.
        width: The size of word, node and stack vectors.
        stack_layers: Layers of the LSTM that reads the stack.
        normalise_over: What a reduction's probability is a share of. With "legal" actions, as in the paper, a
            hypothesis that cannot reduce shifts for free. With "all", it pays for the reduction that was expected.
        word_loss_weight: Weight of a second loss, on supertagging from the word's vector alone.
        search: "beam" compares hypotheses after equally many actions, and "word" after equally many words.
        beam: How many hypotheses are kept. At 1, "beam" search is greedy.
        word_beam: How many of them "word" search carries on to the next word. By default all.
        prune: Drop hypotheses whose log-probability is this far below the best. By default none.
        fragment_penalty: What a parse loses for each fragment beyond the first, or for a root unseen in training.
        retries: How often a sentence that ends in fragments is searched again, with four times the beam.
        grammar: The supertags, rules and root categories of the training trees.
        vocabulary: The words that a generative model knows.
    """

    model_type = "incremental-ccg-parser"
    derived_fields: ClassVar = (*CcgformerConfig.derived_fields, "grammar", "vocabulary")

    incremental: bool = False
    generative: bool = False
    lstm_layers: int = 0
    width: int = 192
    stack_layers: int = 1
    normalise_over: Literal["legal", "all"] = "legal"
    word_loss_weight: float | int = 0.0

    search: Literal["beam", "word"] = "beam"
    beam: int = 16
    word_beam: int | None = None
    prune: float | int | None = None
    fragment_penalty: float | int = 0.0
    retries: int = 0

    grammar: dict = field(default_factory=dict)
    vocabulary: list[str] = field(default_factory=list)

    def __post_init__(self, **kwargs: Any) -> None:
        self.require_between(1, None, "width", "stack_layers", "beam", "word_beam")
        self.require_between(0, None, "lstm_layers", "word_loss_weight", "prune", "fragment_penalty", "retries")
        if self.generative and not self.incremental:
            raise InputError("a generative parser must be incremental, or it would see the word that it predicts")
        self.tagset = "supertag"
        super().__post_init__(**kwargs)


IncrementalCCGParserConfig.register_for_auto_class()
