"""`python -m ccgformer.scripts.check_finetuning`: teach a parser one new category. It is not public API."""

import re
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from ..command_line import options
from ..command_line.shell import new_app, report, run
from ..data_loading.corpora.corpus import Corpus
from ..data_loading.corpora.samples import evenly_spread
from ..data_loading.files.output_files import open_output
from ..data_loading.formats import auto
from ..data_loading.sentences import Sentence
from ..evaluation.scoring import score_pairs
from ..modeling.errors import InputError

NEW_CATEGORY, CORRECTED, OTHERS = "NP[dem]", 50, 600
_DEMONSTRATIVE = re.compile(r"<L NP (DT DT (?i:this|that|these|those)) NP>")


def check_finetuning(
    data: options.Data,
    output: Annotated[Path, Option(help="A new folder, for the corrected sentences and the model.")],
    model: options.Model = "en-parser",
) -> None:
    """Give bare demonstratives a category of their own in 50 training sentences, and score on validation data."""
    from ..inference.predictor import load
    from ..training.adapting.finetuning import finetune

    corpus = Corpus(data)
    corrected = [one for one in map(relabelled, corpus.read("train")) if NEW_CATEGORY in one.tags]
    validation = [*map(relabelled, corpus.read("validation"))]
    new = [one for one in validation if NEW_CATEGORY in one.tags]
    others = evenly_spread([one for one in validation if NEW_CATEGORY not in one.tags], OTHERS)
    if not (corrected and new and others):
        raise InputError(f"{data} has too few bare demonstratives in its training and validation trees")
    output.mkdir(parents=True, exist_ok=True)
    with open_output(output / "mine.auto", overwrite=False) as file:
        file.writelines(auto.write(evenly_spread(corrected, CORRECTED)))

    start = time.perf_counter()
    results = finetune(model, output / "mine.auto", output / "my-parser")
    figures = {"seconds": time.perf_counter() - start} | {key: results[key] for key in ("before", "after", "new_tags")}
    tuned = load(output / "my-parser")
    for name, parser in {"f1_of_others_before": load(model), "f1_of_others_after": tuned}.items():
        figures[name] = score_pairs(zip(parser.many(others), others, strict=True), parses=True)["labelled_f1"]
    pairs = zip(tuned.many(new), new, strict=True)
    given = [
        tag for one, gold in pairs for tag, truth in zip(one.tags, gold.tags, strict=True) if truth == NEW_CATEGORY
    ]
    print(report(figures | {"new_words": len(given), "given_it": given.count(NEW_CATEGORY)}, as_json=False), end="")


def relabelled(sentence: Sentence) -> Sentence:
    text = "".join(auto.write([sentence]))
    return auto.parse_entry(_DEMONSTRATIVE.sub(rf"<L {NEW_CATEGORY} \1 {NEW_CATEGORY}>", text))


if __name__ == "__main__":
    app = new_app()
    app.command()(check_finetuning)
    run(app)
