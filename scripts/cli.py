"""The `ccgformer` command."""

from importlib.metadata import version
from typing import Annotated

from typer import Exit, Option

from ..command_line.shell import new_app, run
from ..command_line.training_flags import ANY_SETTING
from . import convert, derive, distill, entail, finetune, inspect_corpus, meaning, measures, parse, score, tag, train
from .experiments import benchmark, check, check_gpu, compare, human_fit, ordering, study
from .publishing import push, push_starters, starter

app = new_app("POS tagging, CCG supertagging and word-by-word CCG parsing.")
app.command(context_settings=ANY_SETTING)(train.train)
app.command(context_settings=ANY_SETTING)(finetune.finetune)
app.command(context_settings=ANY_SETTING)(distill.distill)
app.command()(tag.tag)
app.command()(parse.parse)
app.command()(meaning.meaning)
app.command()(entail.entail)
app.command()(measures.measures)
app.command()(score.score)
app.command()(check.check)
app.command()(inspect_corpus.inspect)
app.command()(convert.convert)
app.command()(derive.derive)
app.command(context_settings=ANY_SETTING)(study.study)
app.command()(compare.compare)
app.command()(ordering.ordering)
app.command()(human_fit.human_fit)
app.command()(benchmark.benchmark)
app.command()(check_gpu.check_gpu)
app.command()(push.push)
app.command()(push_starters.push_starters)
app.add_typer(starter.app, name="starter")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"ccgformer {version('ccgformer')}")
        raise Exit


@app.callback()
def _before_any_command(
    _: Annotated[bool, Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    pass


def main() -> None:
    run(app)
