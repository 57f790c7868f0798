"""Configuration of the transition-based CCG parsers."""

from dataclasses import field
from typing import ClassVar, Literal

from huggingface_hub.dataclasses import strict

from ..configuration_base import CcgformerConfig
from ..errors import InputError


@strict
class IncrementalCCGParserConfig(CcgformerConfig):
    """The parser of Stanojević and Steedman (2020), with a Hugging Face backbone in place of ELMo.

    Args:
        incremental: No decision may depend on a later word. This needs a causal backbone.
        generative: Also score each word before it is read. Words seen once in training count as one unknown word.
        subwords: Generate subwords instead, with the backbone's language model, so that no word is unknown.
        sampled_subwords: In training, estimate each sum over the subword vocabulary from a sample of this size.
        lstm_layers: LSTM layers over the backbone. They are bidirectional unless the model is incremental.
        width: The size of word, node and stack vectors.
        stack_layers: Layers of the LSTM that reads the stack.
        normalise_over: What a reduction's probability is a share of. With "legal" actions, as in the paper, a
            hypothesis that cannot reduce shifts for free. With "all", it pays for the reduction that was expected.
        word_loss_weight: Weight of a second loss, on supertagging from the word's vector alone.
        word_fit: Also score how well each word fits a hypothesis's stack and last supertags, and add that to it.
        hindsight: How many earlier supertags that score reaches.
        expectation_weight: Its weight for the stack.
        hindsight_weight: Its weight for the earlier supertags.
        word_tag_weight: Add this much of a supertag's log-probability given the word's vector alone.
        action_scores: "local" scores are log-probabilities. "global" ones skip the softmax, and need beam training.
        rescaled: Multiply the three types' scores by three weights, and train nothing else.
        objective: "local" likelihood; "bso", a margin over the beam; "crf", likelihood within the beam; or
            "reinforce", on labelled F1.
        beam_update: After an update in mid-sentence, "early" stops, and "laso" goes on from the gold hypothesis.
        violations: Which rivals "bso" updates against: "all", or only the "highest" scoring.
        training_beam: The beam size of "bso" and "crf", and the number of samples for "reinforce".
        train_as_decoded: Train through the search that decodes, with its `search`, `word_beam`, `merge`, `prune` and
            `fragment_penalty`. Otherwise training's search is the paper's: by action, and with none of those.
        margin: By how much "bso" wants gold to lead.
        search: "beam" compares hypotheses after equally many actions, and "word" after equally many words.
        beam: How many hypotheses are kept. At 1, "beam" search is greedy.
        word_beam: How many of them "word" search carries on to the next word. By default all.
        merge: In "word" search, keep only the best of the hypotheses that offer the next words the same categories.
        prune: Drop hypotheses whose score is this far below the best. By default none.
        fragment_penalty: What a parse loses for each fragment beyond the first, or for a root unseen in training.
        quick_prune: First search with this for `prune`, and only if that ends in fragments with a gap halfway to
            `prune`. Both searches `merge`. It needs `fragment_penalty`, and is skipped for sentences of over 250 words,
            pins on words, roots, spans or an n-best list, and when a search setting is stated.
        open_grammar: When the grammar is learnt, add every combinator and let a rule give, at a cost, a category that
            training never saw; and leave out special rules that only a few trees use.
        grammar: The supertags, rules and root categories of the training trees.
        vocabulary: The words that a generative model knows.
    """

    model_type = "incremental-ccg-parser"
    derived_fields: ClassVar = (*CcgformerConfig.derived_fields, "grammar", "vocabulary")
    retired_settings: ClassVar = {"retries": 0, "total": "sum"}
    retired_values: ClassVar = {("violations", "lowest"): "highest"}

    incremental: bool = False
    generative: bool = False
    subwords: bool = False
    sampled_subwords: int | None = None
    lstm_layers: int = 0
    width: int = 192
    stack_layers: int = 1
    normalise_over: Literal["legal", "all"] = "legal"
    word_loss_weight: float | int = 0.0

    word_fit: bool = False
    hindsight: int = 2
    expectation_weight: float | int = 1.0
    hindsight_weight: float | int = 1.0
    word_tag_weight: float | int = 0.0
    action_scores: Literal["local", "global"] = "local"
    rescaled: bool = False

    objective: Literal["local", "bso", "crf", "reinforce"] = "local"
    beam_update: Literal["early", "laso"] = "laso"
    violations: Literal["all", "highest"] = "all"
    training_beam: int = 32
    train_as_decoded: bool = False
    margin: float | int = 1.0

    search: Literal["beam", "word"] = "beam"
    beam: int = 16
    word_beam: int | None = None
    merge: bool = False
    prune: float | int | None = None
    fragment_penalty: float | int = 0.0
    quick_prune: float | int | None = None

    open_grammar: bool = True
    grammar: dict = field(default_factory=dict)
    vocabulary: list[str] = field(default_factory=list)

    def __post_init__(self, **kwargs: object) -> None:
        self.require_between(1, None, "width", "stack_layers", "beam", "word_beam", "hindsight", "training_beam")
        self.require_between(1, None, "sampled_subwords")
        self.require_between(0, None, "expectation_weight", "hindsight_weight", "word_tag_weight", "margin")
        self.require_between(0, None, "lstm_layers", "word_loss_weight")
        self.require_between(0, None, "prune", "quick_prune", "fragment_penalty")
        if self.generative and not self.incremental:
            raise InputError("a generative parser must be incremental, or it would see the word that it predicts")
        if self.word_fit and not (self.incremental and self.word_loss_weight):
            raise InputError("word_fit is for incremental parsers, and needs word_loss_weight")
        if self.subwords and (self.freeze_backbone or not self.generative):
            raise InputError("subwords is for generative parsers, and cannot go with freeze_backbone")
        if self.subwords and self.pooling != "mean":
            raise InputError("subwords needs mean pooling, which takes in every subword")
        if self.objective in ("local", "reinforce") and (self.action_scores == "global" or self.rescaled):
            raise InputError("global and rescaled scores are trained through the beam; use objective bso or crf")
        if self.objective == "reinforce" and (self.generative or self.word_fit):
            raise InputError("objective reinforce needs a discriminative parser with no word_fit")
        if self.rescaled and (self.action_scores == "global" or not self.freeze_backbone):
            raise InputError("rescaled weights are for local action_scores, and need freeze_backbone")
        self.tagset = "supertag"
        super().__post_init__(**kwargs)

    @property
    def gives_probabilities(self) -> bool:
        """Whether a derivation's score is its log-probability."""
        adjusted = (
            self.rescaled
            or self.word_tag_weight
            or (self.word_fit and (self.expectation_weight or self.hindsight_weight))
        )
        return self.action_scores == "local" and not adjusted
