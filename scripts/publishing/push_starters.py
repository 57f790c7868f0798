"""`ccgformer push-starters`."""

from typing import Annotated

from typer import Argument, Option


def push_starters(
    owner: Annotated[str | None, Argument(help="A user or an organisation on the Hub. By default, you.")] = None,
    prefix: Annotated[str, Option(help="What each repository's name starts with.")] = "ccgformer-",
    private: Annotated[bool, Option("--private", help="Create the repositories as private.")] = False,
) -> None:
    """Upload every starter as a whole checkpoint, with cards that link to each other."""
    from ...training.hub.family import publish_starters

    for address in publish_starters(owner, prefix=prefix, private=private or None):
        print(address, flush=True)
