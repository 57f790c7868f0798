"""`python -m ccgformer.scripts.check_constructions`: score a model by construction. It is not public API."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from ..command_line.shell import new_app, run
from ..data_loading.files.text_files import read_lines
from ..modeling.errors import InputError


class Item(NamedTuple):
    construction: str
    words: list[str]
    categories: dict[int, str]  # Those that matter, by position.


def read_suite(path: Path) -> Iterator[Item]:
    construction, categories = "", []
    for number, line in read_lines(path):
        if line.startswith("#"):
            construction, _, listed = line[1:].strip().partition(": ")
            categories = listed.split()
        elif words := line.split():
            marked = [at for at, word in enumerate(words) if word[0] + word[-1] == "{}"]
            if not marked or len(marked) != len(categories):
                raise InputError(
                    f"{path}:{number}: {len(marked)} words are in braces, for {len(categories)} categories"
                )
            plain = [word[1:-1] if at in marked else word for at, word in enumerate(words)]
            yield Item(construction, plain, dict(zip(marked, categories, strict=True)))


def check_constructions(
    suite: Annotated[Path, Argument(help="A file like docs/constructions/suite.txt.")],
    model: Annotated[str, Option(help="A supertagger or a parser.")] = "en-parser",
    wrong: Annotated[bool, Option("--wrong", help="List the sentences that are not right.")] = False,
) -> None:
    """Count the sentences of each construction that a model gets right."""
    from ..inference.predictor import load

    items, right = list(read_suite(suite)), Counter[str]()
    if not items:
        raise InputError(f"{suite} holds no sentences")
    for item, sentence in zip(items, load(model).many(item.words for item in items), strict=True):
        if sentence.status == "ok" and all(sentence.tags[at] == tag for at, tag in item.categories.items()):
            right[item.construction] += 1
        elif wrong:
            print(sentence.status, *(f"{word}|{tag}" for word, tag in zip(item.words, sentence.tags, strict=True)))
    for construction, count in Counter(item.construction for item in items).items():
        print(f"{right[construction]:3} of {count:3}  {construction}")
    print(f"{right.total():3} of {len(items):3}  all")


if __name__ == "__main__":
    app = new_app()
    app.command()(check_constructions)
    run(app)
