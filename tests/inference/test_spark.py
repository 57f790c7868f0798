"""The manual's example for Spark, on the loopback interface."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import ccgformer

PAGE = Path(__file__).parents[2] / "docs" / "parsing.md"


@pytest.mark.slow
@pytest.mark.skipif(not (find_spec("pyspark") and shutil.which("java")), reason="it needs pyspark and Java")
def test_spark_gives_the_parses_that_one_process_does(tmp_path, monkeypatch):
    (example,) = (code for code in re.findall(r"(?s)```python\n(.*?)```", PAGE.read_text("utf-8")) if "Spark" in code)
    documents = ccgformer.load("en-parser-small").documents(["Otters crack shells.", "They eat the meat."])
    expected = [document.to("auto").splitlines()[1] for document in documents]
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
    monkeypatch.setenv("PYSPARK_SUBMIT_ARGS", "--conf spark.ui.enabled=false pyspark-shell")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True)
    assert [line for line in done.stdout.splitlines() if line.startswith("(<T")] == expected, done.stderr[-3000:]
