"""Runs the manual's examples, and compares what they print with the pages.

    python docs/tools/examples.py [--rewrite] [PAGE...]

Every `sh` and `python` block runs, in a scratch folder for its page. A `text` block straight after one is what it
prints, and a last line of `...` stands for the rest. A block with a `title` is a file of that name. Commands run in
this process, and each starter is loaded once. A comment on the line before a block makes an exception:

    <!-- unrun -->    it needs a corpus, an account or hours, so tests/test_docs.py checks only its flags
    <!-- varies -->   it trains, so its scores may differ by some points
"""

import argparse
import contextlib
import difflib
import functools
import io
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>unrun|varies) -->\n)?```(?P<language>\w*)(?: title=\"(?P<title>.+?)\")?\n(?P<code>.*?)^```\n"
    r"(?:\n```text\n(?P<printed>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)
_FIGURE = re.compile(r"[-+]?\d+\.\d+")
_FLEETING = re.compile(r"(?<=0x)[0-9a-f]+|(?<=runtime': ')[^']+|(?<=second': ')[^']+")  # Addresses and timings.
_POINTS = 10
_REST = "...\n"


class Difference(NamedTuple):
    block: re.Match[str]
    printed: str


def blocks(text: str) -> Iterator[re.Match[str]]:
    return _BLOCK.finditer(text)


def commands(code: str) -> list[str]:
    """A shell block's commands, but for those that install something."""
    lines = re.split(r"\n| && ", code.replace("\\\n", ""))
    return [line for line in lines if line.strip() and not line.startswith(("pip ", "#"))]


def agrees(expected: str, printed: str, *, varies: bool = False) -> bool:
    """Whether the words are the same, and each decimal is but for what another processor would change."""
    if varies:  # A table's columns are then of other widths too.
        expected, printed = (re.sub(r"( |<|--+)+", " ", text) for text in (expected, printed))
    return _FIGURE.sub("#", expected) == _FIGURE.sub("#", printed) and all(
        abs(float(one) - float(other)) <= (_POINTS if varies else max(1.5 * 10 ** -len(one.partition(".")[2]), 2e-3))
        for one, other in zip(_FIGURE.findall(expected), _FIGURE.findall(printed), strict=True)
    )


def differences(text: str, *, strictly: bool = False) -> Iterator[Difference]:
    module = sys.modules["example"] = ModuleType("example")  # Other processes find its functions by name.
    names = vars(module)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("treebanks").symlink_to(ROOT / "treebanks")
        for block in blocks(text):
            if block["title"]:
                Path(block["title"]).write_text(block["code"], "utf-8")
            elif block["mark"] != "unrun" and block["language"] in ("sh", "python"):
                expected = block["printed"] or ""
                printed = _python(block["code"], names) if block["language"] == "python" else _shell(block["code"])
                lines = [f"{line.rstrip()}\n" for line in _FLEETING.sub("...", printed).rstrip().splitlines()]
                if expected.endswith(f"\n{_REST}"):
                    lines = [*lines[: expected.count("\n") - 1], _REST]
                if not agrees(expected, "".join(lines), varies=block["mark"] == "varies" and not strictly):
                    yield Difference(block, "".join(lines))


def rewritten(text: str, found: list[Difference]) -> str:
    for block, printed in reversed(found):
        end_of_code = block.end("code") + len("```\n")
        text = text[:end_of_code] + (printed and f"\n```text\n{printed}```\n") + text[block.end() :]
    return text


def _python(code: str, names: dict[str, object]) -> str:
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(code, names)
    return output.getvalue()


def _shell(code: str) -> str:
    printed = ""
    for command in commands(code):
        piped = ""
        for stage in re.split(r" \| (?=head|tail|cut|grep)", command):
            if stage.startswith("ccgformer "):
                piped = _ccgformer(shlex.split(stage, comments=True)[1:])
            else:
                piped = subprocess.check_output(stage, shell=True, input=piped, encoding="utf-8")
        printed += piped
    return printed


def _ccgformer(arguments: list[str]) -> str:
    from ccgformer.scripts.cli import app

    with contextlib.redirect_stdout(io.StringIO()) as output:
        if status := app(arguments, standalone_mode=False):
            raise RuntimeError(f"ccgformer {shlex.join(arguments)} ended with status {status}")
    return output.getvalue()


def _load_starters_once() -> None:
    """In float32 on every processor, since the pages must hold on all."""
    from ccgformer.inference import precision, predictor, starters

    precision.default_precision = lambda *_: "float32"
    once = functools.cache(starters.open_model)
    names = starters.starter_names()
    predictor.open_model = lambda name, *more, **options: (
        once(name) if name in names else starters.open_model(name, *more, **options)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, default=PAGES)
    parser.add_argument("--rewrite", action="store_true", help="put what the examples print into the pages")
    options = parser.parse_args()
    _load_starters_once()
    status = 0
    for page in options.pages:
        text, start, found = page.read_text("utf-8"), time.process_time(), []
        try:
            found.extend(differences(text, strictly=options.rewrite))
        except Exception as error:  # The other pages still run.
            sys.excepthook(type(error), error, error.__traceback__)
            print(f"{page.name}: an example failed: {error!r}")
            status = 1
        for block, printed in found:
            place = f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}"
            expected = (block["printed"] or "").splitlines(keepends=True)
            sys.stdout.writelines(difflib.unified_diff(expected, printed.splitlines(keepends=True), place, "printed"))
        if found and options.rewrite:
            page.write_text(rewritten(text, found), "utf-8", newline="\n")
        elif found:
            status = 1
        print(f"{page.name}: {len(found)} outputs differ, {time.process_time() - start:.0f} s", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
