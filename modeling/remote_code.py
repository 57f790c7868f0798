"""Copying this folder's code into a checkpoint, so that it loads without ccgformer.

transformers needs remote code in one flat folder. So `ccg/category.py` is saved as `ccg_category.py`, and the imports
that name it are rewritten to match. Code that was loaded from a checkpoint is already flat, and is copied unchanged.
"""

import inspect
import re
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parent

_RELATIVE_IMPORT = re.compile(r"^( *from )(\.+)([\w.]+)(?= import )", re.MULTILINE)


def source_files() -> list[Path]:
    return sorted(path for path in ROOT.rglob("*.py") if path.name != "__init__.py")


def flat_name(path: Path) -> str:
    """A file's module name in a checkpoint. Configs and models keep the names that transformers gives them."""
    if path.name.startswith(("configuration_", "modeling_")):
        return path.stem
    return "_".join(path.relative_to(ROOT).with_suffix("").parts)


def reference(kind: type) -> str:
    """How config.json names a class, as "module.Class". A user's subclass goes by the class of ours that it extends."""
    ours = next(base for base in kind.__mro__ if base.__module__.startswith(f"{__package__}."))
    return f"{flat_name(Path(inspect.getfile(ours)))}.{ours.__name__}"


def save_code(references: Iterable[str], folder: Path) -> None:
    """Write the modules that hold these classes, and all that they import."""
    modules = {name.rpartition(".")[0] for name in references}
    pending = [path for path in source_files() if flat_name(path) in modules]
    saved = set()
    folder.mkdir(parents=True, exist_ok=True)
    while pending:
        if (path := pending.pop()) not in saved:
            saved.add(path)
            code, imported = _flattened(path)
            (folder / f"{flat_name(path)}.py").write_text(code, encoding="utf-8")
            pending += imported


def _flattened(path: Path) -> tuple[str, list[Path]]:
    """A file's code with flat imports, and the files that it imports."""
    imported = []

    def flatten(match: re.Match[str]) -> str:
        start, dots, module = match.groups()
        imported.append(path.parents[len(dots) - 1].joinpath(*module.split(".")).with_suffix(".py"))
        return f"{start}.{flat_name(imported[-1])}"

    return _RELATIVE_IMPORT.sub(flatten, path.read_text(encoding="utf-8")), imported
