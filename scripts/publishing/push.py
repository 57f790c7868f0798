"""`ccgformer push`."""

from typing import Annotated

from typer import Argument, Option

from ...command_line import options
from ...inference.starters import model_location, open_model


def push(
    model: Annotated[str, Argument(help=options.MODEL_HELP)],
    repo: Annotated[str, Argument(help="The Hub repository, as owner/name. It is created if need be.")],
    private: Annotated[bool, Option("--private", help="Create the repository as private.")] = False,
    revision: Annotated[str | None, Option(help="The branch to push to. It is created if need be.")] = None,
) -> None:
    """Upload a model with its code, card, recipe and results, and nothing else from its folder."""
    from ...training.hub.publishing import Repository

    model = model_location(model)
    network, tokenizer = open_model(model)
    print(Repository(repo, private or None, revision).publish(network, tokenizer, model, message="Upload model"))
