"""`python -m ccgformer.scripts.check_readings`: how often garden paths end well. It is not public API."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..command_line import options
from ..command_line.shell import new_app, run
from ..data_loading.sentences import Sentence
from ..modeling.errors import InputError
from ..reading_measures.stimuli.garden_path_items import read_items


def check_readings(
    items: Annotated[Path, Argument(help="The SAP Benchmark's items_ClassicGP.csv.")],
    model: options.Model = "en-parser",
    beam: options.Beam = None,
) -> None:
    """Count the ambiguous sentences of each construction whose parse is the grammatical reading."""
    from ..inference.predictor import load

    found, parser, right = read_items(items), load(model), Counter[str]()
    if not parser.is_parser:
        raise InputError(f"{model} is a tagger, and a reading needs a derivation")
    documents = parser.documents([" ".join(item.ambiguous.words) for item in found], **options.stated(beam=beam))
    for item, (sentence, *_) in zip(found, documents, strict=True):
        start = sum(len(word) + 1 for word in item.ambiguous.words[: item.ambiguous.position])
        verb = sum(first < start for first, _ in sentence.offsets or ())
        right[item.construction] += is_grammatical(sentence, verb, item.construction)
    for construction, count in Counter(item.construction for item in found).items():
        print(f"{right[construction]:3} of {count:3}  {construction}")
    print(f"{right.total():3} of {len(found):3}  all")


def is_grammatical(sentence: Sentence, verb: int, construction: str) -> bool:
    """Whether the parse is a whole declarative, in which the disambiguating verb is finite and has its proper place."""
    tags = [tag or "" for tag in sentence.tags]
    if sentence.status != "ok" or not sentence.tree or sentence.tree.category != "S[dcl]":
        return False
    if not tags[verb].lstrip("(").startswith("S[dcl]"):
        return False
    subjects = {link.argument for link in sentence.dependencies if (link.predicate, link.slot) == (verb, 1)}
    governors = {link.predicate for link in sentence.dependencies if link.argument == verb and link.predicate < verb}
    if construction == "NP/S":  # The first verb takes the clause, whose subject is the noun that looked like an object.
        return verb - 1 in subjects and any(tags[word] == r"(S[dcl]\NP)/S[dcl]" for word in governors)
    head = sentence.tree
    while head.children:
        head = head.children[head.head]
    if construction == "NP/Z":
        return head.start == verb and verb - 1 in subjects
    return head.start == verb and any(tag.lstrip("(").startswith("S[pss]") for tag in tags[:verb])


if __name__ == "__main__":
    app = new_app()
    app.command()(check_readings)
    run(app)
