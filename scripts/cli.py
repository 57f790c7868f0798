"""The `ccgformer` command."""

from ccgformer.scripts import (
    benchmark,
    compare,
    convert,
    inspect_corpus,
    measures,
    ordering,
    parse,
    push,
    score,
    study,
    tag,
    train,
)
from ccgformer.scripts.shell import new_app, run

app = new_app("POS tagging, CCG supertagging and word-by-word CCG parsing.")
app.command(context_settings=train.ANY_SETTING)(train.train)
app.command()(tag.tag)
app.command()(parse.parse)
app.command()(measures.measures)
app.command()(score.score)
app.command()(inspect_corpus.inspect)
app.command()(convert.convert)
app.command(context_settings=train.ANY_SETTING)(study.study)
app.command()(compare.compare)
app.command()(ordering.ordering)
app.command()(benchmark.benchmark)
app.command()(push.push)


def main() -> None:
    run(app)
