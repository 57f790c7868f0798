"""The incremental CCG parser with tree rotation (Stanojević and Steedman 2019, 2020)."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from operator import not_
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..ccg.category import Category
from ..errors import InputError, did_you_mean
from ..modeling_base import CcgformerModel, CcgformerOutput, Pins, Words
from ..word_spelling import natural_spelling
from .configuration_parser import IncrementalCCGParserConfig
from .grammar import Grammar
from .network import ParserNetwork, Reading
from .oracle import OracleError, oracle
from .results import describe, describe_all, distinct_readings, ranked, tree_from_nodes
from .running_moments import RunningMoments
from .scorer import Scorer
from .search import RETRY_WORDS, Job, Search, SearchOptions, search_until_whole, without_cycle_collection
from .subwords import Generation, Vocabulary
from .trace import with_trace
from .transitions import Action
from .word_fit import WordFit

_SETTINGS = ("search", "beam", "word_beam", "merge", "prune", "fragment_penalty")
_OPTIONS = (*_SETTINGS, "retries", "nbest", "roots", "samples", "seed", "trace")
_LEAST = {"beam": 1, "word_beam": 1, "nbest": 1, "samples": 1, "prune": 0, "fragment_penalty": 0, "retries": 0}
_ROOT_RETRIES = 2
_SEARCH_PIECES = 8_192


class IncrementalCCGParserModel(CcgformerModel):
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
        self.post_init()

    def apply_freezing(self) -> None:
        super().apply_freezing()
        if self.network.type_weights:
            self.network.requires_grad_(False).type_weights.requires_grad_()  # type: ignore[union-attr]

    def scorer(self, inputs: dict[str, Tensor], sentences: Sequence[Words], *, likelihood: bool = False) -> Scorer:
        """Read a batch's words, ready to score actions on them."""
        reading = (
            self._generated(**inputs)
            if self.config.subwords
            else self.network.read(self.encode(**inputs), inputs["word_mask"])
        )
        if self.network.word_head:
            rows = [[0, *map(self.word_id, words)] + [0] * (reading.stride - 1 - len(words)) for words in sentences]
            reading.word_ids = torch.tensor(rows, device=self.device).flatten()
        return Scorer(self.config, self.network, self.grammar, reading, likelihood=likelihood)

    @property
    def batch_pieces(self) -> int:
        """Many even on a CPU, because each step of a search has a fixed cost. The encoder cuts the batch up."""
        if self.config.subwords:  # Generating runs the backbone on a whole batch.
            return super().batch_pieces
        return max(super().batch_pieces, _SEARCH_PIECES)

    def with_vectors(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        return inputs if self.config.subwords else super().with_vectors(inputs)

    def word_id(self, word: str) -> int:
        return self.word_ids.get(natural_spelling(word), 0)

    def subword_vocabulary(self) -> Vocabulary | None:
        subwords = self.network.subwords
        return subwords.vocabulary(self.encoder.backbone.get_input_embeddings().weight.detach()) if subwords else None

    def adopt(self, tokenizer: Any) -> None:
        if subwords := self.network.subwords:
            pieces = self.word_pieces(tokenizer)
            if not pieces.opening or not getattr(self.config.encoder_config, "tie_word_embeddings", False):
                raise InputError("subwords needs a backbone with a start token and tied embeddings, such as GPT-2")
            subwords.opens_word.copy_(pieces.word_openers(len(subwords.opens_word)))

    def _generated(self, input_ids: Tensor, attention_mask: Tensor, piece_words: Tensor, word_mask: Tensor) -> Reading:
        assert self.network.subwords
        vectors, output = self.encoder.run(input_ids=input_ids, attention_mask=attention_mask)
        reading = self.network.read(self.encoder.pool(vectors, piece_words, word_mask), word_mask)
        pooled = piece_words >= 0
        needed = pooled | pooled.roll(-1, 1)  # A window starts with a token that belongs to no word.
        at = (needed.flatten().cumsum(0) - 1)[pooled.flatten()]
        pieces = torch.stack([input_ids[pooled], at - 1, at], dim=1)
        by_word = self.network.subwords(
            self.subword_vocabulary(), output.last_hidden_state[needed], pieces, piece_words[pooled]
        )
        rows = (functional.pad(word_mask, (1, 0)).flatten().cumsum(0) - 1).clamp(min=0)
        reading.generation = Generation(*(table[rows] for table in vars(by_word).values()))
        return reading

    def search_options(self, options: dict[str, Any]) -> SearchOptions:
        """The config's settings, apart from those in `options`."""
        roots = frozenset(self._root(text) for text in options.get("roots") or ())
        settings = {name: options.get(name, getattr(self.config, name)) for name in _SETTINGS}
        return SearchOptions(**settings, roots=roots or None)

    def forward(
        self,
        sentences: Sequence[Words],
        actions: Sequence[Sequence[int]],
        owners: Sequence[int] | None = None,
        **inputs: Tensor,
    ) -> CcgformerOutput:
        """The `scores` of sequences of actions.

        Args:
            owners: Each sequence's sentence. Without it the sequences are the sentences' gold ones, and `loss` is
                the local objective's: their negative log-probability a word.
        """
        if owners is not None:
            return CcgformerOutput(scores=self.scorer(inputs, sentences).of_sequences(owners, actions))
        scorer, tag_actions = self.scorer(inputs, sentences, likelihood=True), self.grammar.tag_actions
        reading, is_word = scorer.reading, functional.pad(inputs["word_mask"], (1, 0))
        tags = torch.full_like(is_word, -1, dtype=torch.long)
        tags[is_word] = tags.new_tensor([a - tag_actions.start for one in actions for a in one if a in tag_actions])
        loss: Any = 0
        if self.config.word_loss_weight:
            logits = reading.tag_logits[is_word.flatten()].float()
            loss += self.config.word_loss_weight * functional.cross_entropy(logits, tags[is_word], reduction="sum")
        if reading.beliefs is not None:
            reading.evidence, belief_loss = WordFit.lesson(reading.beliefs, tags)
            loss += belief_loss
        scores = scorer.of_sequences(range(len(actions)), actions)
        return CcgformerOutput(loss=(loss - scores.sum()) / is_word.sum(), scores=scores)

    @torch.inference_mode()
    def score_trees(self, tokenizer: Any, words: Words, trees: Sequence[Sequence[dict[str, Any]]]) -> list[float]:
        """The score of each tree's oracle actions, as search would give it; minus infinity outside the grammar."""
        sequences, endings = {}, {}
        for number, nodes in enumerate(trees):
            tree = tree_from_nodes(nodes)
            if (tree.start, tree.end) != (0, len(words)):
                raise InputError(
                    f"tree {number + 1} has {tree.end - tree.start} leaves, but there are {len(words)} words"
                )
            try:
                replay = oracle(tree)
                sequences[number], endings[number] = self.grammar.encode(replay.actions), replay.state
            except OracleError:
                continue
        scores: dict[int, float] = {}
        if sequences:
            ((_, inputs),) = self.batches(self.word_pieces(tokenizer), {0: words})
            scorer = self.scorer(inputs, [words])
            search = Search(scorer, self.grammar, SearchOptions(fragment_penalty=self.config.fragment_penalty))
            totals = scorer.of_sequences([0] * len(sequences), list(sequences.values())).tolist()
            scores = {n: total - search.penalty(endings[n]) for n, total in zip(sequences, totals, strict=True)}
        return [scores.get(number, -math.inf) for number in range(len(trees))]

    @without_cycle_collection()
    def decode(
        self, inputs: dict[str, Tensor], sentences: Sequence[Words], pins: Sequence[Pins | None], **options: Any
    ) -> list[dict[str, Any]]:
        """Each sentence's best `tags`, `tree`, `dependencies`, `score` and `status`, with any `alternatives`.

        Args:
            options: The config's search settings; `nbest` distinct readings; the allowed `roots`; or a number of
                `samples` to draw, with their `seed`, in place of a search. `trace` searches word by word, and adds
                the beam after each word to each analysis.
        """
        scorer, attempts = self.scorer(inputs, sentences), self._attempts(options)
        search = Search(scorer, self.grammar, attempts[0])
        jobs = [
            Job(number, len(words), self._tag_actions(pins[number]), beams=[] if options.get("trace") else None)
            for number, words in enumerate(sentences)
        ]
        if count := options.get("samples"):
            generators = [random.Random(repr((options.get("seed", 0), list(words)))) for words in sentences]
            drawn = search.sample(jobs, count, generators)
            return [ranked(describe_all(found, words)) for found, words in zip(drawn, sentences, strict=True)]

        nbest, gap = options.get("nbest", 1), self.config.quick_prune
        is_plain = nbest == 1 and options.keys() <= {"nbest", "seed"}
        quick = [replace(attempts[0], prune=gap, merge=True)] if is_plain and gap is not None else []
        # A quick search serves only where a failure would be noticed and searched again.
        hasty = [bool(self.config.fragment_penalty) and not job.pins and job.length <= RETRY_WORDS for job in jobs]
        search_until_whole(scorer, list(compress(jobs, hasty)), quick + attempts)
        search_until_whole(scorer, list(compress(jobs, map(not_, hasty))), attempts)
        return [self._result(search, job, sentences[job.sentence], nbest) for job in jobs]

    def failure(self, words: Words, reason: str) -> dict[str, Any]:
        return super().failure(words, reason) | {"tree": None, "dependencies": []}

    def check_options(self, **options: Any) -> None:
        for name in options.keys() - _OPTIONS:
            raise InputError(f"a parser has no option '{name}'; {did_you_mean(name, _OPTIONS)}")
        if options.get("search", "beam") not in ("beam", "word"):
            raise InputError(
                f"search must be beam or word, not '{options['search']}'; for greedy search, set beam to 1"
            )
        if options.get("trace") and options.get("search") == "beam":
            raise InputError("a trace holds the beam after each word, so search must be word, not beam")
        for name, least in _LEAST.items():
            if options.get(name) is not None and not options[name] >= least:
                raise InputError(f"{name} must be at least {least}, not {options[name]}")
        if "samples" in options and not self.config.gives_probabilities:
            raise InputError("this model's scores are not probabilities, so it cannot sample; use it to rerank")
        if "samples" in options and (clash := options.keys() - {"samples", "seed"}):
            raise InputError(f"samples are drawn without search, so {min(clash)} does not apply")
        if isinstance(options.get("roots"), str):
            raise InputError(f"roots must be a list of categories, such as ['{options['roots']}']")
        for text in options.get("roots") or ():
            self._root(text)

    def check_pin(self, tag: str) -> str:
        text = Category.parse(str(tag)).text
        if text not in self.tag_ids:
            raise InputError(f"the model has no supertag '{tag}'; {did_you_mean(text, self.tag_ids)}")
        return text

    def _root(self, text: str) -> Category:
        category = Category.parse(str(text)).plain
        if category not in self.grammar.category_ids:
            raise InputError(
                f"the grammar has no category '{text}'; {did_you_mean(category.text, map(str, self.grammar.roots))}"
            )
        return category

    def _attempts(self, options: dict[str, Any]) -> list[SearchOptions]:
        """The settings of the first search, and of each retry."""
        first = self.search_options(options)
        if options.get("trace"):
            first = replace(first, search="word")
        if (nbest := options.get("nbest", 1)) > 1:
            # Several derivations can give one reading, and pruning would leave few readings.
            first = replace(first, beam=max(first.beam, 4 * nbest), prune=options.get("prune"), merge=False)
        attempts = [first]
        for _ in range(options.get("retries", max(self.config.retries, _ROOT_RETRIES if first.roots else 0))):
            last = attempts[-1]
            prune = None if last.roots else last.prune and 1.5 * last.prune
            attempts.append(replace(last, beam=4 * last.beam, word_beam=None, prune=prune))
        return attempts

    def _tag_actions(self, pins: Pins | None) -> list[int | None] | None:
        if not pins or not any(pins):
            return None
        return [None if tag is None else self.grammar.action_ids[Action("TAG", Category.parse(tag))] for tag in pins]

    def _result(self, search: Search, job: Job, words: Words, nbest: int) -> dict[str, Any]:
        if not job.waiting:
            return self.failure(words, "the model's scores are not finite")
        allowed = job.waiting
        if roots := search.options.roots:
            allowed = [hypothesis for hypothesis in job.waiting if not search.penalty(hypothesis.state)]
            if not allowed:
                reason = f"found no parse with the root {' or '.join(sorted(map(str, roots)))}"
                return self.failure(words, reason) | {"tags": describe(job.waiting[0], words)["tags"]}
        try:
            result = ranked(distinct_readings(allowed, words, nbest))
        except InputError as error:  # It is past the limit on dependencies.
            return self.failure(words, str(error))
        return result if job.beams is None else with_trace(result, [*job.beams, job.waiting], self.grammar.actions)
