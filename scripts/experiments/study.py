"""`ccgformer study`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from ...command_line import options
from ...command_line.training_flags import settings_from
from ...data_loading.files.locks import locked
from ...evaluation.run_records import is_record, records_under
from ...modeling.errors import InputError


def study(
    context: Context,
    name: Annotated[str, Argument(help="A study's name, such as supertag-order or max-margin, or a YAML file.")],
    data: options.Data,
    output: Annotated[Path, Option(help="The folder for its models, records and report.")],
    only: Annotated[list[str] | None, Option(metavar="MODEL", help="Do this model alone. May be repeated.")] = None,
    seeds: Annotated[str | None, Option(metavar="N,N", help="Seeds for every model, in place of the study's.")] = None,
    reuse: Annotated[
        list[Path] | None, Option(help="Run records, or folders of them, to use in place of training. May be repeated.")
    ] = None,
) -> None:
    """Train and score a set of models, and draw their tables and figures. Repeat the command to resume.

    Any training setting can follow as a flag, and applies to every model.

    A record is reused if the corpus's name, settings, seed, split and decoding all match. Rerankings are never reused,
    because a record does not identify the sampler. To share a study among processes, give each an --only, with a model
    or --seeds of its own, and finish with one run without them.
    """
    settings = settings_from(context.args)
    if seeds is not None and not all(seed.strip().isdecimal() for seed in seeds.split(",")):
        raise InputError(f"--seeds {seeds}: write whole numbers with commas between them, as in --seeds 1,2,3")
    earlier = [record for path in reuse or () for record in _records(path)]
    from ...experiments.studies.plan import Plan
    from ...experiments.studies.study import Study

    plan = Plan.load(name)
    if seeds:
        plan = plan.with_seeds([*map(int, seeds.split(","))])
    parts = [f"{model}-{seed}" for model, seed in plan.runs(only)] if only else []
    with locked(output, parts):
        report = Study(plan, data, output, settings, earlier).run(only or ())
    print(report / "README.md" if report else "done; the report follows once the other models are scored")


def _records(path: Path) -> list[Path]:
    if not (found := [path] if is_record(path) else records_under(path)):
        raise InputError(f"--reuse {path}: there is no run record; `ccgformer score --record` writes one")
    return found
