"""Reading YAML, in version 1.2: there `010` is ten, `1e-3` is a number, and `no` and `1:30` are text."""

import re
from pathlib import Path

from ruamel.yaml import YAML, MappingNode, ScalarNode
from ruamel.yaml.error import YAMLError

from ..data_loading.files.text_files import read_lines
from ..modeling.errors import InputError

_ERRORS = (YAMLError, TypeError, ValueError, RecursionError)
_SPACES = str.maketrans({"\t": "    ", "\xa0": " "})  # YAML takes neither for a space.
_NUMBER_OR_NAME = re.compile(r"0\d+|\d{4}-\d\d-\d\d")  # Only its setting can tell what `007` is, so it stays text.


def read_with_lines(path: Path) -> tuple[object, dict[str, int]]:
    """The file's content, and the line of each of its outermost keys."""
    text = "\n".join(line for _, line in read_lines(path)).translate(_SPACES)
    try:
        content, root = _yaml().load(text), _yaml().compose(text)
    except _ERRORS as error:
        mark = getattr(error, "problem_mark", None)
        cause = ", ".join(filter(None, (getattr(error, name, None) for name in ("context", "problem")))) or error
        place = f"{path}:{mark.line + 1}" if mark else path
        raise InputError(f"{place}: not valid YAML: {cause}") from None
    pairs = root.value if isinstance(root, MappingNode) else []
    for key, value in pairs:
        if isinstance(value, ScalarNode) and _NUMBER_OR_NAME.fullmatch(value.value):
            content[key.value] = value.value
    return content, {str(key.value): key.start_mark.line + 1 for key, _ in pairs}


def value_of(text: str) -> object:
    """What text would mean as a value in YAML, or the text itself if it is none."""
    try:
        return _yaml().load(text)
    except _ERRORS:
        return text


def _yaml() -> YAML:
    return YAML(typ="safe", pure=True)
