"""Modules under the paths that they had in release 0.1.0, before the source had subfolders."""

import re
import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

_MOVES = {
    r"ccgformer\.(predictor|streaming|measuring)": r"ccgformer.inference.\1",
    r"ccgformer\.data_loading\.format_(html|latex|svg|text)": r"ccgformer.data_loading.pictures.\1",
    r"ccgformer\.data_loading\.format_(\w+)": r"ccgformer.data_loading.formats.\1",
    r"ccgformer\.modeling\.(ccg|parser)_(\w+)": r"ccgformer.modeling.\1.\2",
}


class OldPaths(MetaPathFinder, Loader):
    """Answers an import of an old path with the very module at the new one, so that both share their classes."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for old, new in _MOVES.items():
            if (match := re.fullmatch(old, name)) and find_spec(moved := match.expand(new)):
                return ModuleSpec(name, self, loader_state=moved)
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
