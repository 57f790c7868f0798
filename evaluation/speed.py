"""Speeds in CPU time on one thread. Rivals take turns within one run, so that their ratio is fair on a busy machine."""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from ccgformer.modeling.modeling_base import Words
from ccgformer.modeling.parser_search import Job, Search, SearchOptions

ROUNDS = 3


def relative_speeds(
    tasks: dict[str, Callable[[], object]], sentences: int, rounds: int = ROUNDS
) -> dict[str, dict[str, float]]:
    """Each task's best round, and its speed as a multiple of the first task's."""
    seconds = dict.fromkeys(tasks, float("inf"))
    for _ in range(rounds):
        for name, task in tasks.items():
            seconds[name] = min(seconds[name], _cpu_seconds(task))
    reference = next(iter(seconds.values()))
    return {name: {"sentences_per_second": sentences / s, "ratio": reference / s} for name, s in seconds.items()}


@torch.inference_mode()
def decoding_task(model: Any, tokenizer: Any, sentences: Sequence[Words], **options: Any) -> Callable[[], object]:
    """Everything after the backbone, whose vectors are computed here."""
    batches = [
        (model.with_vectors(inputs), [sentences[i] for i in batch])
        for batch, inputs in model.batches(model.word_pieces(tokenizer), dict(enumerate(sentences)))
    ]
    decode = torch.inference_mode()(model.decode)
    return lambda: [decode(inputs, words, [None] * len(words), **options) for inputs, words in batches]


def depccg_task(tagger: Any, tokenizer: Any, sentences: Sequence[Words]) -> Callable[[], object]:
    """depccg's A* search alone, on a tagger's eight best supertags, with a slight preference for near heads."""
    from depccg import parsing
    from depccg.cat import Category
    from depccg.config import read_params
    from depccg.types import ScoringResult, Token

    flags = SimpleNamespace(disable_category_dictionary=True, disable_seen_rules=False)
    binary, unary, _, _ = read_params(Path(str(files("depccg.models") / "grammar_en.json")), flags)
    scores = []
    for result in tagger.predict(tokenizer, sentences, top_k=8):
        length = len(result["tags"])
        tags = np.full((length, len(tagger.tag_ids)), -1e4, dtype=np.float32)
        for word, ranked in enumerate(result["top_k"]):
            tags[word, [tagger.tag_ids[tag] for tag, _ in ranked]] = np.log([chance for _, chance in ranked])
        distances = np.abs(np.arange(1, length + 1)[:, None] - np.arange(length + 1))
        distances[:, 0] = 0  # The root is no farther from one word than from another.
        scores.append(ScoringResult(tags, (-0.01 * distances).astype(np.float32)))
    tokens = [[Token.of_word(word) for word in words] for words in sentences]
    categories = [Category.parse(tag) for tag in tagger.config.tags]
    roots = [Category.parse(root) for root in ("S[dcl]", "S[wq]", "S[q]", "S[qem]", "NP")]
    limits = {"pruning_size": 8, "max_step": 200_000, "max_chunk_size": len(sentences)}
    return partial(parsing.run, tokens, scores, categories, roots, binary, unary, **limits)


@torch.inference_mode()
def search_growth(model: Any, tokenizer: Any, words: Words) -> dict[str, dict[str, float]]:
    """The cost a word of an unpruned beam of 16, on ever longer beginnings of `words`."""
    costs = {}
    for length in (20, 200, 2_000):
        sentence = [*words[:length]]
        inputs = model.word_pieces(tokenizer)([sentence])
        inputs = model.with_vectors(inputs)

        def search(inputs: Any = inputs, sentence: Words = sentence) -> Any:
            scorer = model.scorer(inputs, [sentence])
            Search(scorer, model.grammar, SearchOptions(model.config.search)).best([Job(0, len(sentence))])
            return scorer

        seconds = _cpu_seconds(search)
        tracemalloc.start()
        size = search().tensor_bytes + tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        costs[f"{len(sentence)} words"] = {
            "ms_per_word": 1e3 * seconds / len(sentence),
            "kb_per_word": size / 1e3 / len(sentence),
        }
    return costs


def streaming_growth(parser: Any, words: Words) -> dict[str, float]:
    """Milliseconds a word around the 10th and the 100th, over ten stretches of 105 words."""
    costs = np.zeros((10, 105))
    for row, start in zip(costs, range(0, costs.size, 105), strict=True):
        stream = parser.stream()
        row[:] = [1e3 * _cpu_seconds(partial(stream.feed, word)) for word in words[start : start + 105]]
    return {"ms_at_word_10": float(costs[:, 5:15].mean()), "ms_at_word_100": float(costs[:, 95:].mean())}


def _cpu_seconds(task: Callable[[], object]) -> float:
    start = time.process_time()
    task()
    return time.process_time() - start
