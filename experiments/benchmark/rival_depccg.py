"""depccg's A* search with its English grammar, over the supertags of one of our taggers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from depccg import parsing
from depccg.cat import Category
from depccg.config import read_params
from depccg.printer.auto import auto_of
from depccg.tree import ScoredTree
from depccg.types import ScoringResult, Token

from ...data_loading.formats.auto import parse_entry
from ...data_loading.sentences import Analysis, Sentence
from .own_models import scores_of
from .timing import WARM_UP, Bench, Figures, Task

TAGS_A_WORD, MAX_STEPS = 8, 200_000
DISTANCE_PENALTY = 0.01  # A slight preference for near heads stands in for dependency scores.
ROOTS = ("S[dcl]", "S[wq]", "S[q]", "S[qem]", "NP")  # depccg's own.


class AStar:
    def __init__(self, tags: Sequence[str]) -> None:
        flags = SimpleNamespace(disable_category_dictionary=True, disable_seen_rules=False)
        self.rules = read_params(Path(str(files("depccg.models") / "grammar_en.json")), flags)[:2]
        tags = [tag for tag in tags if not tag.endswith("[conj]")]  # depccg cannot read these.
        self.columns = {tag: column for column, tag in enumerate(tags)}
        self.categories, self.roots = ([Category.parse(text) for text in texts] for texts in (tags, ROOTS))

    def __call__(self, tagged: Iterable[Sentence]) -> list[list[ScoredTree]]:
        tokens, scores = [], []
        for sentence in tagged:
            tokens.append([Token.of_word(word) for word in sentence.tokens])
            scores.append(self._scores(sentence.analyses[0].top_k or [[]] * len(sentence.tokens)))
        # With more sentences than a chunk holds, it would fork and poll.
        limits = {"pruning_size": TAGS_A_WORD, "max_step": MAX_STEPS, "max_chunk_size": len(tokens)}
        return parsing.run(tokens, scores, self.categories, self.roots, *self.rules, **limits)

    def _scores(self, top_k: Sequence[Sequence[tuple[str, float]]]) -> ScoringResult:
        length = len(top_k)
        chances = np.full((length, len(self.columns)), 1e-30, dtype=np.float32)
        for row, ranked in zip(chances, top_k, strict=True):
            for tag, chance in ranked:
                if tag in self.columns:
                    row[self.columns[tag]] += chance
        distances = np.abs(np.arange(1, length + 1)[:, None] - np.arange(length + 1))
        distances[:, 0] = 0  # The root is no farther from one word than from another.
        return ScoringResult(np.log(chances), (-DISTANCE_PENALTY * distances).astype(np.float32))


def depccg_parser(supertagger: str, gold: Sequence[Sentence], bench: Bench, *, search_only: bool = False) -> Task:
    """Its trees are converted, and their dependencies found, after the clock has stopped."""
    tagger = bench.load(supertagger)
    config = tagger.model.config
    one_pass = 0 if config.has_decoder and not config.left_to_right else None
    tag, search = partial(tagger.many, top_k=TAGS_A_WORD, threshold=one_pass), AStar(config.tags)
    search(tag([WARM_UP]))
    tagged = tag(one.tokens for one in gold)  # Nothing is tagged until this is read.
    return Task(len(gold), partial(search, list(tagged) if search_only else tagged), partial(_scores, gold=gold))


def _scores(found: list[list[ScoredTree]], gold: Sequence[Sentence]) -> Figures:
    return scores_of(map(_as_sentence, found, gold), gold, parses=True)


def _as_sentence(trees: list[ScoredTree], gold: Sentence) -> Sentence:
    parsed = parse_entry(f"ID=1\n{auto_of(trees[0].tree)}")
    if not parsed.tree:
        return Sentence(gold.id, gold.tokens, [Analysis([None] * len(gold.tokens), "supertag", status="failed")])
    return replace(parsed, tokens=gold.tokens)
