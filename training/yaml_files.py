"""Reading YAML as people write it."""

import re
from pathlib import Path
from typing import Any

import yaml

from ..data_loading.files.text_files import read_lines
from ..modeling.errors import InputError

# PyYAML takes neither a tab as a space, nor the no-break space that comes with text from a web page.
_QUOTED_OR_GAP = re.compile(r"""("[^"\n]*"|'[^'\n]*')|\t|(?<=:)\xa0""")


class _Loader(yaml.SafeLoader):
    """It refuses to choose between two values of one key, and leaves `010`, `1:30` and dates as they were typed."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen: dict[str, tuple[int, str]] = {}
        for key, value in node.value:
            line, text = key.start_mark.line + 1, yaml.serialize(value)
            first_line, first_text = seen.setdefault(str(key.value), (line, text))
            if text != first_text and key.value != "<<":
                problem = f"{key.value} has another value on line {first_line}; keep one of them"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return node

    def _whole_number(self, node: yaml.ScalarNode) -> int | str:
        return node.value if re.match(r"[-+]?0\d|.*:", node.value) else self.construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader._whole_number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_with_lines(path: Path) -> tuple[Any, dict[str, int]]:
    """The file's content, and the line of each of its outermost keys."""
    text = "\n".join(line for _, line in read_lines(path))
    text = _QUOTED_OR_GAP.sub(lambda match: match[1] or "    ", text)
    try:
        content, root = yaml.load(text, _Loader), yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = ", ".join(filter(None, (error.context, error.problem)))
        raise InputError(f"{path}:{line}: not valid YAML: {cause}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None
    pairs = root.value if isinstance(root, yaml.MappingNode) else []
    return content, {str(key.value): key.start_mark.line + 1 for key, _ in pairs}


def value_of(text: str) -> Any:
    """What text would mean as a value in YAML, or the text itself if it is none."""
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return text
