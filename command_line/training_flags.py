"""What the commands that train share: any setting of a recipe as a flag, and the closing report."""

from collections.abc import Mapping
from pathlib import Path

from ..data_loading.files.locks import is_first_process
from ..modeling.errors import InputError
from .shell import report

ANY_SETTING = {"allow_extra_args": True, "ignore_unknown_options": True}


def refuse_flag(argument: str, name: str, example: str) -> None:
    """A setting before the command's argument is taken for that argument."""
    if argument.startswith("--"):
        raise InputError(f"the {name} must come before {argument}, as in: ccgformer {example} {argument} ...")


def settings_from(words: list[str]) -> dict[str, str]:
    """`--name value`, `--name=value`, and a bare `--name` for true."""
    settings: dict[str, str] = {}
    waiting = None
    for word in words:
        if word.startswith("--"):
            name, has_value, value = word[2:].partition("=")
            name = name.replace("-", "_")
            settings[name], waiting = (value, None) if has_value else ("true", name)
        elif waiting:
            settings[waiting], waiting = word, None
        else:
            raise InputError(f"unexpected '{word}'; a setting is written --name value")
    return settings


def print_results(output: Path, results: Mapping[str, object]) -> None:
    if is_first_process():
        print(report({"model": str(output), **results}, as_json=False), end="")
