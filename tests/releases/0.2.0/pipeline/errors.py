"""The one error that means "the input is at fault, not the program"."""

from collections.abc import Iterable
from difflib import get_close_matches
from textwrap import shorten


class InputError(ValueError):
    """Bad input. The message names the place, the cause and, where there is one, the remedy."""


def one_line(error: Exception) -> str:
    """Another library's message, fit to stand inside one of ours."""
    return shorten(str(error), 700, placeholder=" [...]").removesuffix(".")


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest choices, or all of them if they are few."""
    known = sorted(choices)
    if near := get_close_matches(name, known, n=3):
        return f"did you mean {' or '.join(near)}?"
    return f"choose from {', '.join(known[:24])}{', ...' if len(known) > 24 else ''}"
