"""Publishing all the starters under one account, with cards that name each other."""

import re
from collections.abc import Iterator

from huggingface_hub import HfApi

from ...inference import starters
from ...modeling.errors import InputError, one_line
from .model_card import CARD, summary, usage
from .publishing import Repository

_RELATIVE_LINK = re.compile(r"\[([^\]]*)\]\((?!\w+:|#)([^)]*)\)")


def publish_starters(owner: str | None, *, prefix: str, private: bool | None) -> Iterator[str]:
    """Upload each starter as `owner/PREFIXname`, and yield its address. The owner is by default the user."""
    hub = HfApi()
    try:
        owner = owner or hub.whoami()["name"]
    except Exception as error:  # The Hub's client raises its HTTP library's errors as well as its own.
        raise InputError(f"cannot tell whose account to push to: {one_line(error)}; run `hf auth login`") from None
    repositories = {name: Repository(f"{owner}/{prefix}{name}", private) for name in starters.starter_names()}
    # All are opened before any is filled, so that no card names a repository that cannot be had.
    ids = {name: repository.open() for name, repository in repositories.items()}
    for name, repository in repositories.items():
        folder = starters.starter_path(name)
        model, tokenizer = starters.open_model(folder)
        card = _card(name, model.pipeline_task, ids, hub.endpoint)
        repository.publish(model, tokenizer, folder, message="Upload model", card=card)
        yield f"{hub.endpoint}/{ids[name]}"


def _card(name: str, task: str, ids: dict[str, str], endpoint: str) -> str:
    """The starter's own card, with how to load it from the Hub, and its relatives there."""
    cards = {one: (starters.FOLDER / one / CARD).read_text("utf-8") for one in ids}

    def relinked(link: re.Match[str]) -> str:
        """Of the files that a card links to, only the other starters are on the Hub."""
        relative = next((part for part in link[2].split("/") if part in ids), None)
        return f"[{link[1]}]({endpoint}/{ids[relative]})" if relative else link[1]

    rows = "".join(f"| [{ids[one]}]({endpoint}/{ids[one]}) | {summary(cards[one])} |\n" for one in ids)
    family = f"## The family\n\n| Model | Is |\n|---|---|\n{rows}"
    return _RELATIVE_LINK.sub(relinked, "\n".join([cards[name], usage(task, ids[name]), family]))
