"""The incremental CCG parser with tree rotation (Stanojević and Steedman 2019, 2020)."""

import math
import random
from array import array
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from itertools import pairwise
from typing import Any, Unpack

import torch
from torch import Tensor
from torch.nn import functional
from transformers import PreTrainedTokenizerBase
from transformers.utils import can_return_tuple

from ..ccg.category import Category
from ..ccg.spans import Span, Spans, read_spans
from ..decoding_options import DecodingOptions
from ..encoder.size_batches import batches_by_total
from ..encoder.word_pieces import WordPieces
from ..errors import InputError, did_you_mean
from ..modeling_base import CcgformerModel, CcgformerOutput, Pins, Words
from ..plain_results import NodeJson, Result
from ..word_spelling import natural_spelling
from .configuration_parser import IncrementalCCGParserConfig
from .network.layers import ParserNetwork, WordTables
from .network.prefix_tree import PrefixTree
from .network.running_moments import RunningMoments
from .network.scorer import Scorer
from .network.sequence_scores import gold_scores, sequence_scores
from .network.subwords import Generation, Vocabulary
from .network.word_fit import WordFit
from .search.beam import Found, without_cycle_collection
from .search.chart import combine_pinned
from .search.expander import Job
from .search.options import SearchOptions
from .search.results import describe, describe_all, distinct_readings, ranked, tree_from_nodes
from .search.retries import search_all
from .search.sampling import sample
from .search.trace import with_trace
from .system.grammar import Grammar
from .system.oracle import OracleError, oracle
from .system.span_check import SpanCheck

SEARCH_PIECES = {"cpu": 16_384, "accelerator": 65_536}  # The most subwords in one search. Each takes about 10 kB.
_KEPT_TREES = 2**17  # About 5 kB each.


class IncrementalCCGParserModel(CcgformerModel):
    """Scores the actions of the transition system, and searches for the best sequence of them."""

    config: IncrementalCCGParserConfig
    pipeline_task = "ccg-parsing"

    def __init__(self, config: IncrementalCCGParserConfig) -> None:
        super().__init__(config)
        if config.incremental and not config.causal:
            raise InputError(f"{config.backbone} sees later words; an incremental parser needs a causal backbone")
        self.grammar = Grammar.from_json(config.grammar)
        self.word_ids = {word: number for number, word in enumerate(config.vocabulary, 1)}
        self.network = ParserNetwork(config, self.grammar, self.encoder.width)
        self.rewards = RunningMoments() if config.objective == "reinforce" else None
        self._gold_trees: dict[bytes, PrefixTree] = {}
        self.post_init()

    def apply_freezing(self) -> None:
        super().apply_freezing()
        if self.network.type_weights:
            self.network.requires_grad_(False).type_weights.requires_grad_()  # type: ignore[union-attr]

    def scorer(self, inputs: dict[str, Tensor], sentences: Sequence[Words], *, likelihood: bool = False) -> Scorer:
        """Read a batch's words, ready to score actions on them."""
        if self.config.subwords:
            tables = self._generated(**inputs)
        else:
            words, word_mask = self.encode_rows(**inputs), inputs["word_mask"]
            # These products are as large as the backbone's, so on a CPU they gain as much from its kernels.
            with self.encoder.kernels.during(word_mask) if self.encoder.predicting and words.is_cpu else nullcontext():
                tables = self.network.read(words, word_mask)
        if self.network.word_head:
            ids = [number for words in sentences for number in (0, *map(self.word_id, words))]
            tables.word_ids = torch.tensor(ids, device=self.device)
        return Scorer(self.config, self.network, self.grammar, tables, likelihood=likelihood)

    def decoding_groups(self, pieces: WordPieces, sentences: dict[int, Words]) -> Iterator[list[int]]:
        """Many, of any length, because each step of a search has a fixed cost. The encoder cuts the batch up."""
        if self.config.subwords:  # Generating runs the backbone on a whole batch.
            return super().decoding_groups(pieces, sentences)
        budget = SEARCH_PIECES["cpu" if self.device.type == "cpu" else "accelerator"]
        budget //= 3 if self.config.word_fit else 1  # Its tables are several times as wide.
        return batches_by_total(self.sizes(pieces, sentences), budget, 8 * budget)

    def with_vectors(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        if self.config.subwords:
            return inputs
        return {"word_mask": inputs["word_mask"], "word_rows": self.encode_rows(**inputs)}

    def word_id(self, word: str) -> int:
        return self.word_ids.get(natural_spelling(word), 0)

    def subword_vocabulary(self) -> Vocabulary | None:
        subwords = self.network.subwords
        return subwords.vocabulary(self.encoder.backbone.get_input_embeddings().weight.detach()) if subwords else None

    def adopt(self, tokenizer: PreTrainedTokenizerBase) -> None:
        if subwords := self.network.subwords:
            pieces = self.word_pieces(tokenizer)
            if not pieces.opening or not getattr(self.config.encoder_config, "tie_word_embeddings", False):
                raise InputError("subwords needs a backbone with a start token and tied embeddings, such as GPT-2")
            subwords.opens_word.copy_(pieces.word_openers(len(subwords.opens_word)))

    def _generated(
        self, input_ids: Tensor, attention_mask: Tensor, piece_words: Tensor, word_mask: Tensor
    ) -> WordTables:
        assert self.network.subwords
        vectors, output = self.encoder.run(input_ids=input_ids, attention_mask=attention_mask)
        tables = self.network.read(self.encoder.pool(vectors, piece_words, word_mask)[word_mask], word_mask)
        pooled = piece_words >= 0
        needed = pooled | pooled.roll(-1, 1)  # A window starts with a token that belongs to no word.
        at = (needed.flatten().cumsum(0) - 1)[pooled.flatten()]
        subwords, ids = self.network.subwords, input_ids[pooled]
        embeddings = self.encoder.backbone.get_input_embeddings().weight.detach()
        if self.training and self.config.sampled_subwords:
            vocabulary, ids = subwords.sampled_vocabulary(embeddings, ids, self.config.sampled_subwords)
        else:
            vocabulary = subwords.vocabulary(embeddings)
        pieces = torch.stack([ids, at - 1, at], dim=1)
        by_word = subwords(vocabulary, output.last_hidden_state[needed], pieces, piece_words[pooled])
        rows = (tables.is_word().cumsum(0) - 1).clamp(min=0)
        tables.generation = Generation(*(table[rows] for table in vars(by_word).values()))
        return tables

    def search_options(self, **keywords: Unpack[DecodingOptions]) -> SearchOptions:
        return SearchOptions.from_keywords(self.config, self.grammar, keywords)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor | None = None,
        attention_mask: Tensor | None = None,
        *,
        actions: Sequence[Sequence[int]] | None = None,
        owners: Sequence[int] | None = None,
        **inputs: Any,
    ) -> CcgformerOutput:
        """Parse a tokenizer's output: `parses` holds each sentence's `tokens` and result, and `scores` their scores.

        Args:
            actions: Sequences of actions whose `scores` to give, with gradients, in place of a search.
            owners: Each sequence's sentence. Without it the sequences are the sentences' gold ones, and `loss` is
                the local objective's: their negative log-probability a word.
            inputs: Our own Trainer gives the `sentences` and what `WordPieces` makes of them.
        """
        if "word_mask" in inputs:
            sentences = inputs.pop("sentences")
            inputs |= {} if input_ids is None else {"input_ids": input_ids, "attention_mask": attention_mask}
        elif inputs.get("labels") is not None:
            raise InputError("a parser learns from trees, not labels; train it with CcgformerTrainer")
        else:
            found = self.find_words(input_ids, attention_mask, None, inputs)
            sentences, inputs = found.sentences, found.inputs
        if actions is not None:
            return self._score_actions(sentences, actions, owners, inputs)
        with torch.no_grad():
            results = self.decode(inputs, [words or [""] for words in sentences], [None] * len(sentences))
        parses = [
            {"tokens": list(words), **(result if words else {"tags": [], "status": "ok"})}
            for words, result in zip(sentences, results, strict=True)
        ]
        scores = torch.tensor([parse.get("score", -math.inf) for parse in parses], device=self.device)
        return CcgformerOutput(scores=scores, parses=parses)

    def _score_actions(
        self,
        sentences: Sequence[Words],
        actions: Sequence[Sequence[int]],
        owners: Sequence[int] | None,
        inputs: dict[str, Tensor],
    ) -> CcgformerOutput:
        if owners is not None:
            return CcgformerOutput(scores=sequence_scores(self.scorer(inputs, sentences), owners, actions))
        scorer, tag_actions = self.scorer(inputs, sentences, likelihood=True), self.grammar.tag_actions
        tables, is_word = scorer.tables, scorer.tables.is_word()
        tags = torch.full_like(is_word, -1, dtype=torch.long)
        tags[is_word] = tags.new_tensor([a - tag_actions.start for one in actions for a in one if a in tag_actions])
        loss: Tensor | float = 0
        if self.config.word_loss_weight:
            logits = tables.tag_logits[is_word].float()
            loss += self.config.word_loss_weight * functional.cross_entropy(logits, tags[is_word], reduction="sum")
        if tables.beliefs is not None:
            tables.evidence, belief_loss = WordFit.teacher_forced(tables.beliefs, tags[None])
            loss += belief_loss
        scores = gold_scores(scorer, [*map(self._gold_tree, actions)])
        return CcgformerOutput(loss=(loss - scores.sum()) / is_word.sum(), scores=scores)

    def _gold_tree(self, actions: Sequence[int]) -> PrefixTree:
        """Training meets each sequence in every epoch, and on an accelerator replaying it costs more than the rest."""
        key = array("i", actions).tobytes()
        tree = self._gold_trees.get(key) or PrefixTree.of(self.grammar, [actions], self.config.hindsight)
        if self.training and len(self._gold_trees) < _KEPT_TREES:
            self._gold_trees[key] = tree
        return tree

    @torch.inference_mode()
    def score_trees(
        self, tokenizer: PreTrainedTokenizerBase, words: Words, trees: Sequence[Sequence[NodeJson]]
    ) -> list[float]:
        """The score of each tree's oracle actions, as search would give it; minus infinity outside the grammar."""
        sequences, endings = {}, {}
        for number, nodes in enumerate(trees):
            tree = tree_from_nodes(nodes)
            if (tree.start, tree.end) != (0, len(words)):
                raise InputError(
                    f"tree {number + 1} has {tree.end - tree.start} leaves, but there are {len(words)} words"
                )
            try:
                replay = oracle(tree, attach_late=self.grammar.attaches_late)
                sequences[number], endings[number] = self.grammar.encode(replay.actions), replay.state
            except OracleError:
                continue
        scores: dict[int, float] = {}
        if sequences:
            ((_, inputs),) = self.batches(self.word_pieces(tokenizer), {0: words})
            scorer = self.scorer(inputs, [words])
            penalty = SearchOptions(fragment_penalty=self.config.fragment_penalty).penalty
            totals = sequence_scores(scorer, [0] * len(sequences), list(sequences.values())).tolist()
            scores = {n: total - penalty(endings[n], self.grammar) for n, total in zip(sequences, totals, strict=True)}
        return [scores.get(number, -math.inf) for number in range(len(trees))]

    @without_cycle_collection()
    def decode(
        self,
        inputs: dict[str, Tensor],
        sentences: Sequence[Words],
        pins: Sequence[Pins | None],
        spans: Sequence[Sequence[Span]] = (),
        dependencies: bool = True,
        **options: Unpack[DecodingOptions],
    ) -> list[Result]:
        """Each sentence's best `tags`, `tree`, `dependencies`, `score` and `status`, with any `alternatives`."""
        all_spans = spans or [()] * len(sentences)
        scorer, settings = self.scorer(inputs, sentences), self.search_options(**options)
        jobs = [
            Job(number, len(words), self._tag_numbers(pins[number]), SpanCheck(own, len(words)) if own else None)
            for number, (words, own) in enumerate(zip(sentences, all_spans, strict=True))
        ]
        if settings.samples and any(all_spans):
            raise InputError("samples are drawn without search, so they cannot keep to spans; use nbest")
        if settings.samples:
            generators = [random.Random(repr((settings.seed, list(words)))) for words in sentences]
            drawn = sample(scorer, jobs, settings.samples, generators)
            return [ranked(describe_all(found, words)) for found, words in zip(drawn, sentences, strict=True)]
        found = search_all(scorer, jobs, settings)
        for job in (job for job in jobs if job.pins and self.grammar.is_open):
            if combined := combine_pinned(scorer, settings, job, found[job.sentence].finished):
                found[job.sentence] = Found(combined)
        return [self._result(settings, job, found[job.sentence], sentences[job.sentence], dependencies) for job in jobs]

    def failure(self, words: Words, reason: str) -> Result:
        return super().failure(words, reason) | {"tree": None, "dependencies": []}

    def check_options(self, **options: Unpack[DecodingOptions]) -> None:
        self.search_options(**options)

    def check_pin(self, tag: str) -> str:
        text = Category.parse(str(tag)).text
        if text not in self.tag_ids:
            raise InputError(f"the model has no supertag '{tag}'; {did_you_mean(text, self.tag_ids)}")
        return text

    def check_spans(self, spans: Spans, words: Words) -> list[Span]:
        """Rotation makes categories that the grammar does not list, so only their atoms can be checked."""
        checked = read_spans(spans, words)
        for span in checked:
            for atom in span.category.plain.atoms() if span.category else ():
                if atom not in self._atoms:
                    advice = did_you_mean(atom.text, map(str, self._atoms))
                    raise InputError(f"{span.name(words)}, needs {atom}, which the grammar lacks; {advice}")
        return checked

    @cached_property
    def _atoms(self) -> set[Category]:
        found = {atom for category in self.grammar.category_ids for atom in category.atoms()}
        return found | {Category.atom(atom.name) for atom in found}

    def _tag_numbers(self, pins: Pins | None) -> list[int | None] | None:
        if not pins or not any(pins):
            return None
        return [None if tag is None else self.grammar.supertag_ids[Category.parse(tag)] for tag in pins]

    def _result(self, options: SearchOptions, job: Job, found: Found, words: Words, dependencies: bool) -> Result:
        allowed = found.finished
        if not allowed and job.spans:
            return self.failure(words, f"found no parse with {job.spans.last_broken.name(words)}, as a constituent")
        if not allowed:
            return self.failure(words, "the model's scores are not finite")
        if roots := options.roots:
            allowed = [hypothesis for hypothesis in allowed if not options.penalty(hypothesis.state, self.grammar)]
            if not allowed:
                reason = f"found no parse with the root {' or '.join(sorted(map(str, roots)))}"
                return self.failure(words, reason) | {"tags": describe(found.finished[0], words)["tags"]}
        spans = job.spans.spans if job.spans else ()
        try:
            result = (
                ranked(distinct_readings(allowed, words, options.nbest, spans))
                if options.nbest > 1
                else describe(allowed[0], words, spans, with_dependencies=dependencies)
            )
        except InputError as error:  # It is past the limit on dependencies.
            return self.failure(words, str(error))
        if not found.beams:
            return result
        prefixes = [0.0, *found.word_totals] if self.config.generative and self.config.gives_probabilities else []
        surprisals = [(before - after) / math.log(2) for before, after in pairwise(prefixes)]
        return with_trace(result, found.beams, self.grammar.actions, surprisals)
