"""The benchmark's parts. Each names its rivals, with the one that the others are measured against first.

| Part | Compares |
|---|---|
| `training` | one update of `taginsert-published` on sampled steps and on full trajectories; it needs 6 GB |
| `decoding` | TagInsert's default threshold, one slot a pass, and each `--tagger`, without the backbone |
| `tagging` | the classifier, TagInsert, each `--tagger`, and the pipeline of transformers |
| `parsing`, `search` | the parser and depccg, from words to trees and without the backbone |
| `small_tagging`, `spacy` | spaCy's tagger and `en-pos-small`, or TagInsert, on a corpus of POS tags |
| `small_parsing` | `en-parser-small` and the parser |
| `spacy_parsing` | spaCy's dependency parser and `en-parser-small`, or `--parser`, on any corpus |
| `startup` | a whole `parse` of one sentence, and importing torch and a model class |
| `backbone`, `precision` | the classifier and its bare backbone; the three precisions |
| `streaming`, `length` | 1,000 and 10,000 sentences; single sentences up to the limits and past them |
| `processes` | a whole `parse` of 50,000 sentences by `en-parser-small`, in one process and in two, in wall time |
| `memory` | a whole `tag` of a million sentences by `en-pos-small`: its peak early on, and in all |
| `word_by_word` | a stream's 10th and 100th word |
| `measures` | the time a word and the memory of `measures --context`, on the sentences as one text |
| `meanings`, `entailment` | the cost of terms, and of proofs |

- The pipeline gets the classifier's own weights, and the batch size that was quickest on a sample.
- depccg gets the eight best supertags of one pass of a tagger on the parser's backbone. It keeps its English grammar
  and roots, with `pruning_size=8` and `max_step=200000`. Neither parser's dependencies are found in the time.
- spaCy runs its published `en_core_web_sm`, with only the encoder and the one component. It learnt from other text.
  Our parser is timed as far as its trees, from which dependencies are read only when they are asked for.
- `training` takes 16 sentences of the length at which one batch's ratio equals an epoch's.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from ...data_loading.corpora.samples import evenly_spread
from ...data_loading.files.text_files import read_lines
from ...data_loading.formats.registry import write_text
from ...data_loading.problems import read_problems
from ...data_loading.sentences import Sentence, tagset_named
from ...inference.precision import Precision
from ...inference.starters import model_location
from ...modeling.errors import InputError
from ...modeling.limits import MAX_WORD_LENGTH, MAX_WORDS
from ...modeling.taggers.configuration_insertion import InsertionConfig
from . import commands
from .material import Material, config_of
from .own_meanings import interpreting, proving
from .own_models import bare_backbone, classifying, decoding, measuring, predicting, word_by_word
from .own_training import typical_batch, updating
from .rival_pipeline import stock_pipeline
from .rival_spacy import require_spacy, spacy_parser, spacy_tagger
from .timing import Bench, Figures, Rival, Task

PUBLISHED_RECIPE, TRAINING_BATCH = "taginsert-published", 16
SMALL_TAGGER, SMALL_PARSER = "en-pos-small", "en-parser-small"
BATCH_SIZES, BATCH_SIZE_SAMPLE = (1, 2, 4, 8, 16, 32, 64, 128), 128
STREAM_SIZES = (1_000, 10_000)
SHARED_JOB, LONGEST_JOB = 50_000, 1_000_000
LENGTHS = (20, 200, MAX_WORDS)
UNPRUNED = {"beam": 16, "prune": math.inf}


def _training(bench: Bench, material: Material) -> Figures:
    batch = typical_batch(material.training, TRAINING_BATCH)
    rivals = {kind: partial(updating, PUBLISHED_RECIPE, batch, trajectory=kind) for kind in ("full", "sampled")}
    return bench.race(rivals) | {"batch": {"sentences": len(batch), "words": sum(len(one.tokens) for one in batch)}}


def _decoding(bench: Bench, material: Material) -> Figures:
    config = config_of(material.taginsert)
    if not isinstance(config, InsertionConfig) or not config.has_decoder or config.left_to_right:
        raise InputError("--taginsert must be a model that fills slots in any order, such as the recipe taginsert's")
    decode = partial(decoding, material.taginsert, material.gold)
    others = {model: partial(decoding, model, material.gold) for model in material.other_taggers}
    return bench.race({"serial": partial(decode, threshold=1), "parallel": decode, **others})


def _tagging(bench: Bench, material: Material) -> Figures:
    stock, gold = partial(stock_pipeline, material.classifier), material.gold
    sample = evenly_spread(gold, BATCH_SIZE_SAMPLE)
    speeds: dict[int, float] = {}
    for size in BATCH_SIZES:
        speeds[size] = bench.measure({"": partial(stock, sample, batch_size=size)})[""]["sentences_per_second"]
        best = max(speeds, key=speeds.__getitem__)
        if size >= min(4 * best, len(sample)):  # Twice running, a larger batch was no help.
            break
    rivals: dict[str, Rival] = {
        "pipeline": partial(stock, gold, batch_size=best),
        "classifier": partial(classifying, material.classifier, gold),
        "taginsert": partial(predicting, material.taginsert, gold),
    }
    results = bench.race(rivals | {model: partial(predicting, model, gold) for model in material.other_taggers})
    results["pipeline"]["batch_size"] = best
    return results | {"pipeline_speed_by_batch_size": {str(size): speed for size, speed in speeds.items()}}


def _parsing(bench: Bench, material: Material) -> Figures:
    _require("depccg")
    from .rival_depccg import depccg_parser

    gold = material.treebank
    ours = partial(predicting, material.parser, gold, beam=material.beam)
    return bench.race({"depccg": partial(depccg_parser, material.supertagger, gold), "ours": ours})


def _backbone(bench: Bench, material: Material) -> Figures:
    bare = partial(bare_backbone, material.classifier, material.gold)
    rivals = {"backbone": partial(bare, our_products=True), "stock_backbone": partial(bare, our_products=False)}
    return bench.race(rivals | {"classifier": partial(classifying, material.classifier, material.gold)})


def _precision(bench: Bench, material: Material) -> Figures:
    kinds = [kind for kind in get_args(Precision) if kind != "int8" or bench.device == "cpu"]
    models = {"taginsert": partial(predicting, material.taginsert, material.gold)}
    if material.gold[0].tree:
        models["parser"] = partial(predicting, material.parser, material.treebank, beam=material.beam)
    return {name: bench.race({kind: partial(one, precision=kind) for kind in kinds}) for name, one in models.items()}


def _spacy(bench: Bench, material: Material, model: str | None = None) -> Figures:
    if not material.has_pos_tags:
        raise InputError("spaCy's tagger is timed on a corpus of POS tags, such as ud-ewt")
    require_spacy()
    model = material.fitting(model) if model else material.taginsert
    if tagset_named(config_of(model).tagset) != "pos":
        raise InputError(f"spaCy's tagger gives Penn tags, so it cannot be compared with {model}")
    gold = material.gold
    return bench.race({"spacy": partial(spacy_tagger, gold), "ours": partial(predicting, model, gold)})


def _small_tagging(bench: Bench, material: Material) -> Figures:
    return _spacy(bench, material, SMALL_TAGGER)


def _spacy_parsing(bench: Bench, material: Material) -> Figures:
    require_spacy()
    unscored = [Sentence(one.id, one.tokens) for one in material.gold]
    ours = partial(predicting, material.given_parser or SMALL_PARSER, unscored, beam=material.beam)
    return bench.race({"spacy": partial(spacy_parser, unscored), "ours": ours})


def _small_parsing(bench: Bench, material: Material) -> Figures:
    gold = material.treebank
    large = partial(predicting, material.parser, gold, beam=material.beam)
    return bench.race({"large": large, "small": partial(predicting, SMALL_PARSER, gold)})


def _startup(bench: Bench, material: Material) -> Figures:
    rivals = {"imports": commands.IMPORTS, "parse": commands.parsing_one_sentence(SMALL_PARSER)}
    return bench.race({name: partial(commands.python_command, arguments) for name, arguments in rivals.items()})


def _processes(bench: Bench, material: Material) -> Figures:
    parse = ["parse", "--model", model_location(material.given_parser or SMALL_PARSER), "--format", "auto"]
    with TemporaryDirectory() as folder:
        commands.write_lines(text := Path(folder, "text"), islice(cycle(material.distinct), SHARED_JOB))
        one, two = (partial(commands.long_job, [*parse, "--processes", count], text, SHARED_JOB) for count in "12")
        return replace(bench, threads=2).race({"one": one, "two": two})  # With two threads, the clock is the wall's.


def _memory(bench: Bench, material: Material) -> Figures:
    """Each sentence ends in a word of its own, so that no cache can hold them all."""
    tag = ["tag", "--model", model_location(material.given_taginsert or SMALL_TAGGER), "--format", "stagged"]
    sentences = ((*words, str(n)) for n, words in zip(range(LONGEST_JOB), cycle(material.distinct)))
    with TemporaryDirectory() as folder:
        commands.write_lines(text := Path(folder, "text"), sentences)
        return bench.measure({"tag": partial(commands.long_job, tag, text, LONGEST_JOB)})


def _streaming(bench: Bench, material: Material) -> Figures:
    tagger = material.given_taginsert or material.taginsert  # Nothing is scored, so any tagger serves.
    rivals = {
        f"{command} {size}": partial(_streamed, model, evenly_spread(material.distinct, size), size, beam)
        for command, model, beam in (("parse", material.parser, material.beam), ("tag", tagger, None))
        for size in STREAM_SIZES
    }
    return bench.measure(rivals) | {"distinct_sentences": len(material.distinct)}


def _streamed(model: str, sentences: list[tuple[str, ...]], size: int, beam: int | None, bench: Bench) -> Task:
    """From words to the text of JSON lines, none of which is kept."""
    analysed = bench.load(model).many(islice(cycle(sentences), size), beam=beam)
    return Task(size, lambda: sum(map(len, write_text(analysed, "jsonl"))))


def _length(bench: Bench, material: Material) -> Figures:
    """Single sentences up to the limits and past them."""
    words = list(islice(cycle(material.words), MAX_WORDS + 1))
    long_word = "".join(islice(cycle("-".join(words)), MAX_WORD_LENGTH + 1))
    texts = {f"{n} words": words[:n] for n in (*LENGTHS, MAX_WORDS + 1)}
    texts |= {f"{len(word)} characters": [word] for word in (long_word[1:], long_word)}
    return {
        name: bench.measure({size: partial(predicting, model, [Sentence("1", text)]) for size, text in texts.items()})
        for name, model in {"taginsert": material.taginsert, **{one: one for one in material.other_taggers}}.items()
    }


def _search(bench: Bench, material: Material) -> Figures:
    """Search without the backbone: against depccg's, and on ever longer sentences."""
    _require("depccg")
    from .rival_depccg import depccg_parser

    gold, search = material.treebank, partial(decoding, material.parser)
    rivals = {
        "depccg": partial(depccg_parser, material.supertagger, gold, search_only=True),
        "ours": partial(search, gold, beam=material.beam),
        "unpruned": partial(search, gold, **UNPRUNED),
    }
    texts = {f"{n} words": Sentence("1", list(islice(cycle(material.words), n))) for n in LENGTHS}
    growth = bench.measure({size: partial(search, [text], **UNPRUNED) for size, text in texts.items()})
    return bench.race(rivals) | {"unpruned_growth": growth}


def _word_by_word(bench: Bench, material: Material) -> Figures:
    return bench.measure({"stream": partial(word_by_word, material.given_parser or "en-incremental", material.words)})


def _measures(bench: Bench, material: Material) -> Figures:
    return bench.measure({"ours": partial(measuring, material.given_parser or "en-generative", material.gold)})


def _meanings(bench: Bench, material: Material) -> Figures:
    return bench.measure({"ours": partial(interpreting, material.parser, material.treebank)})


def _entailment(bench: Bench, material: Material) -> Figures:
    problems = list(read_problems(read_lines(material.problems), str(material.problems))) if material.problems else []
    if not problems:
        raise InputError("give a file of entailment problems, such as SICK's, as --problems")
    return bench.measure({"ours": partial(proving, material.parser, evenly_spread(problems, material.most_sentences))})


def _require(peer: str) -> None:
    if find_spec(peer) is None:
        raise InputError(f"{peer} is not installed; in a clone of ccgformer, run: pip install '.[bench]'")


PARTS: dict[str, Callable[[Bench, Material], Figures]] = {
    "training": _training,
    "decoding": _decoding,
    "tagging": _tagging,
    "parsing": _parsing,
    "search": _search,
    "small_tagging": _small_tagging,
    "small_parsing": _small_parsing,
    "spacy_parsing": _spacy_parsing,
    "startup": _startup,
    "backbone": _backbone,
    "precision": _precision,
    "spacy": _spacy,
    "streaming": _streaming,
    "processes": _processes,
    "memory": _memory,
    "length": _length,
    "word_by_word": _word_by_word,
    "measures": _measures,
    "meanings": _meanings,
    "entailment": _entailment,
}
