"""`ccgformer entail`."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from tqdm import tqdm
from typer import Argument, Option

from ..command_line import options
from ..command_line.shell import report
from ..data_loading.files.jobs import open_job
from ..data_loading.files.text_files import read_lines
from ..data_loading.formats.registry import check_format
from ..data_loading.problems import Problem, read_problems
from ..evaluation.entailment_scores import entailment_scores
from ..inference.entailing import PARSES, Reasoner
from ..modeling.errors import InputError

_STEP = 128  # Problems. A stop loses one step at most.


def entail(
    texts: Annotated[list[str] | None, Argument(help="The premises, and last the hypothesis.")] = None,
    input: Annotated[Path | None, Option("--input", help="JSON lines with id, premises and hypothesis.")] = None,
    format: Annotated[str, Option(help="text or jsonl.")] = "text",
    output: options.Output = None,
    overwrite: options.Overwrite = False,
    as_json: Annotated[bool, Option("--json", help="Print only the score on the gold labels, as JSON.")] = False,
    axioms: Annotated[Path | None, Option(help="A file of formulas to assume, one a line.")] = None,
    lexicon: options.Lexicon = None,
    nbest: Annotated[int, Option(min=1, help="Try up to this many parses of each sentence.")] = PARSES,
    same_scene: Annotated[
        bool, Option("--same_scene/--no_same_scene", help="Whether 'A man runs' contradicts 'A man does not run'.")
    ] = True,
    model: options.Model = "en-parser",
    device: options.Device = None,
    precision: options.Precision = "auto",
) -> None:
    """Prove whether premises entail a hypothesis, contradict it, or neither."""
    check_format(format, ["text", "jsonl"])
    if input and not texts:
        problems = list(read_problems(read_lines(input), str(input)))
    elif texts and texts[1:] and not input:
        problems = [Problem.of({"premises": texts[:-1], "hypothesis": texts[-1]}, "1")]
    else:
        raise InputError("give either --input, or the premises and then the hypothesis, each in its own quotes")
    has_labels = any(problem.label for problem in problems)
    if as_json and not has_labels:
        raise InputError("--json prints a score, and no problem has a label; for answers, use --format jsonl")
    reasoner = Reasoner(axioms, lexicon, nbest, same_scene)
    from ..inference.fingerprint import fingerprint
    from ..inference.predictor import load

    parser, labels = load(model, device=device, precision=precision), []

    def answers(step: list[Problem]) -> list[tuple[str, str]]:
        pairs = zip(step, reasoner.verdicts(parser, step), strict=True)
        if format == "text":
            return [(one.label, f"{problem.id}: {one}" if input else str(one)) for problem, one in pairs]
        return [
            (one.label, json.dumps({"id": problem.id} | one.to_dict(), ensure_ascii=False)) for problem, one in pairs
        ]

    with open_job(output, overwrite=overwrite) as job:
        if job.is_kept:
            own = {"axioms": axioms, "lexicon": lexicon}
            job.depends_on(**{name: path and list(read_lines(path, quiet=True)) for name, path in own.items()})
            used = parser.model.encoder.kernels.precision
            job.depends_on(model=fingerprint(parser.model, parser.tokenizer), precision=used)
            job.depends_on(format=format, nbest=nbest, same_scene=same_scene)
        for start in tqdm(range(0, len(problems), _STEP), unit_scale=_STEP, disable=None, delay=1, leave=False):
            step = problems[start : start + _STEP]
            for label, line in job.step(step, partial(answers, step), f"problem {step[0].id}"):
                labels.append(label)
                job.file.write(f"{line}\n" if output or not as_json else "")
    if has_labels:
        scores = report(entailment_scores(problems, labels), as_json=as_json)
        print(scores, end="", file=sys.stdout if as_json else sys.stderr)
