"""What the modules import, anywhere in them. `.ci/lint` checks the layers."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[2]


def modules():
    """Each module's name, its package's name, and its code."""
    for folder in (path.parent for path in ROOT.glob("*/__init__.py")):
        for file in folder.rglob("*.py"):
            package = ".".join(["ccgformer", *file.parent.relative_to(ROOT).parts]).removesuffix(".api")
            yield f"{package}.{file.stem}".removesuffix(".__init__"), package, ast.parse(file.read_bytes())


def test_there_is_no_import_circle_and_no_import_by_name():
    found = list(modules())
    graph = {name: set() for name, _, _ in found}
    for name, package, code in found:
        for node in ast.walk(code):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                graph[name] |= {full if (full := f"{source}.{one.name}") in graph else source for one in node.names}
                # The root package waits until a public name is used.
                assert name == "ccgformer" or "import_module" not in [alias.name for alias in node.names], name
    assert "ccgformer.data_loading.sentences" in graph["ccgformer.data_loading.formats.auto"]
    TopologicalSorter(graph).prepare()


def test_a_corpus_is_read_written_and_drawn_without_heavy_libraries():
    program = f"""
import sys, ccgformer
sentence = next(ccgformer.Corpus({str(ROOT / "treebanks/sample")!r}).read())
assert isinstance(sentence, ccgformer.Sentence) and sentence.to("conllu") and sentence._repr_html_()
print(*sorted({{"conllu", "datasets", "lemminflect", "numpy", "torch", "transformers"}} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_an_editor_finds_every_module_in_a_fresh_clone():
    """If this fails for a new folder, link it from `.layout/ccgformer`."""
    for name, package, code in modules():
        path = ROOT.joinpath(".layout", *name.split("."))
        assert path.with_suffix(".py").is_file() or (path / "__init__.py").is_file(), name
        relative = [node for node in ast.walk(code) if isinstance(node, ast.ImportFrom) and node.level]
        assert package != "ccgformer" or not relative, f"api is not where {name}'s relative imports start"
