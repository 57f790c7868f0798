"""The manual's two shortest routes from raw text to a meaning, run as they are printed, with the real starters."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from conftest import USERS_ENVIRONMENT

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLE = re.compile(r"five lines take\s+raw\s+text.*?```python\n(.*?)```\s+```text\n(.*?)```", re.DOTALL)


@pytest.mark.network
@pytest.mark.skipif(not (find_spec("lambeq") and find_spec("depccg")), reason="install the readers extra")
def test_five_lines_give_a_circuit_and_five_a_formula(tmp_path):
    examples = [EXAMPLE.search((DOCS / page).read_text("utf-8")).groups() for page in ("lambeq.md", "python.md")]
    assert [len([*filter(None, code.splitlines())]) for code, _ in examples] == [5, 5]
    command = [sys.executable, "-c", "".join(code for code, _ in examples)]
    done = subprocess.run(command, cwd=tmp_path, env=USERS_ENVIRONMENT, capture_output=True, text=True)
    if "cannot be fetched" in done.stderr and not os.environ.get("CI"):
        pytest.skip("the starters' backbones are not cached, and Hugging Face cannot be reached")
    assert done.returncode == 0, done.stderr[-2000:]
    assert all(output in done.stdout for _, output in examples), done.stdout
