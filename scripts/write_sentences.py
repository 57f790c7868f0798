"""`python -m ccgformer.scripts.write_sentences`: Penn trees drawn from a small grammar. It is not public API."""

import random
import re
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..command_line.shell import new_app, run
from ..modeling.errors import InputError
from ..training.yaml_files import read_with_lines

_FIRST_LETTER = re.compile(r"(?<= )[a-z]")
_NESTED_SUBJECT = re.compile(r"\(NP-SBJ \(NP ((?:\([^()]*\) ?)+)\)\)")


def write_sentences(
    grammar: Annotated[Path, Argument(help="YAML with a `sentence`, in which {name} stands for a choice of `name`.")],
    count: int = 4_000,
) -> None:
    """Print so many trees, one a line. The same grammar always gives the same ones."""
    rules, generator = read_with_lines(grammar)[0], random.Random(0)

    def expand(name: str) -> str:
        if not isinstance(rules, dict) or not rules.get(name):
            raise InputError(f"{grammar} has no rule for '{name}'")
        choice = generator.choice(rules[name].split() if isinstance(rules[name], str) else rules[name])
        return re.sub(r"{(\w+)}", lambda match: expand(match[1]), choice)

    for _ in range(count):
        tree = _NESTED_SUBJECT.sub(r"(NP-SBJ \1)", expand("sentence"))
        print(f"( {_FIRST_LETTER.sub(lambda letter: letter[0].upper(), tree, count=1)})")


if __name__ == "__main__":
    app = new_app()
    app.command()(write_sentences)
    run(app)
