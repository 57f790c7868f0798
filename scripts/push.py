"""`ccgformer push`."""

from typing import Annotated

from typer import Argument, Option

from ccgformer.inference.starters import model_location
from ccgformer.scripts import options


def push(
    model: Annotated[str, Argument(help=options.MODEL_HELP)],
    repo: Annotated[str, Argument(help="The Hub repository, as owner/name. It is created if need be.")],
    private: Annotated[bool, Option("--private", help="Create the repository as private.")] = False,
) -> None:
    """Upload a model with its code, card, recipe and results, and nothing else from its folder."""
    from ccgformer.modeling.families import load_checkpoint
    from ccgformer.training.publishing import publish

    model = model_location(model)
    network, tokenizer = load_checkpoint(model)
    print(publish(network, tokenizer, repo, model, message="Upload model", private=private or None))
