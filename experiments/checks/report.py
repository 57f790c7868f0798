"""The sections of the report on a model. Each gives figures by name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ...data_loading.corpora.corpus import Corpus
from ...data_loading.files.text_files import read_lines
from ...evaluation.scoring import Pair, score_pairs
from ...inference.predictor import Predictor, load
from ...modeling.errors import InputError
from .confidence import OTHER_LANGUAGES, confidence_scores, outcome
from .suite import Item, right_by_construction


def other_languages(predictor: Predictor) -> dict[str, float]:
    """The highest confidence for a plain sentence of each."""
    return {
        language: 100 * max(one.confidence or 0.0 for one in predictor.many(text.split() for text in texts))
        for language, texts in OTHER_LANGUAGES.items()
    }


def gold_tags(predictor: Predictor, path: Path) -> dict[str, object]:
    """The accuracy on a file of tagged sentences, or on each such file in a folder."""
    figures: dict[str, object] = {}
    for file in Corpus(path).files:
        gold = list(Corpus(file, tagset=predictor.model.config.tagset).read())
        scores = score_pairs(zip(predictor.many(gold), gold, strict=True))
        figures[file.name] = {"sentences": len(gold), "accuracy": scores["accuracy"]}
    return figures


def on_treebank(predictor: Predictor, pairs: Sequence[Pair]) -> dict[str, object]:
    """Scores by genre, which is what an id starts with in a bank from `derive`, and the worth of the confidence."""
    genres = defaultdict(list)
    for pair in pairs:
        genres[re.split(r"[_.]|\d*$", pair[1].id)[0]].append(pair)
    parses = predictor.is_parser and any(gold.tree for _, gold in pairs)
    measure = "labelled_f1" if parses else "accuracy"
    groups = dict(sorted(genres.items()) if len(genres) > 1 else ()) | {"all": list(pairs)}
    scores = {name: score_pairs(group, parses=parses).get(measure) for name, group in groups.items()}
    figures: dict[str, object] = {
        "genres": {name: {"sentences": len(groups[name]), measure: scores[name]} for name in groups}
    }
    if predictor.model.config.calibration:
        figures["confidence"] = confidence_scores([outcome(*pair) for pair in pairs])
    return figures


def running_text(parser: Predictor, path: Path) -> dict[str, int]:
    sentences = parser.document("\n".join(line for _, line in read_lines(path)))
    if not sentences:
        raise InputError(f"{path} holds no sentences")
    return {"sentences": len(sentences), "not_whole": sum(one.status != "ok" for one in sentences)}


def finetuning(model: str, parser: Predictor, data: Path, items: Sequence[Item]) -> dict[str, object]:
    """How many more sentences of each construction are right after `finetune` on the data. The copy is not kept."""
    from ...training.adapting.finetuning import finetune

    with TemporaryDirectory() as folder:
        finetune(model, data, Path(folder, "tuned"))
        tuned = load(Path(folder, "tuned"), device=parser.model.device, precision="float32")
        before, after = (
            right_by_construction(items, one.many(item.words for item in items)) for one in (parser, tuned)
        )
    changes = {name: after[name] - before[name] for name in before if after[name] != before[name]}
    return {"greatest_loss": -min([0, *changes.values()]), "changes": changes}
