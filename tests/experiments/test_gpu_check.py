"""`ccgformer check-gpu`, rehearsed on the CPU."""

import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from typing import get_args

import pytest
import torch

from ccgformer import CcgformerTrainer, IncrementalCCGParserConfig
from ccgformer.experiments.gpu_check import checks, report
from ccgformer.experiments.gpu_check.material import CASES

CPU = torch.device("cpu")
# torch, transformers, accelerate, peft and typer, with what they require.
ON_A_BARE_IMAGE = {"torch", "transformers", "accelerate", "peft", "typer", "filelock", "huggingface_hub", "numpy"}
ON_A_BARE_IMAGE |= {"psutil", "pyyaml", "regex", "safetensors", "tqdm"}


@pytest.mark.slow
def test_the_rehearsal_passes_with_only_what_a_bare_gpu_image_has(tmp_path):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    lacking = {re.match(r"[\w.-]+", line)[0].lower() for line in project["dependencies"]} - ON_A_BARE_IMAGE
    modules = [module for module, owners in packages_distributions().items() if lacking & {*map(str.lower, owners)}]
    assert {"datasets", "evaluate", "pydantic", "lemminflect"} <= set(modules)
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nsys.modules.update(dict.fromkeys({[*modules, 'conllu']}))")
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONPATH": paths, "HF_HOME": str(tmp_path / "home")}
    # The command is called directly, since newer versions of typer read flags with pydantic.
    command = [sys.executable, "-c", "from ccgformer.scripts import cli; cli.check_gpu.check_gpu(cpu=True)"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    assert done.stdout.count("| pass |") == 2 * len(CASES) + 4 and "as a rehearsal" in done.stdout


def test_every_objective_of_the_parser_is_checked():
    checked = {case.config.get("objective", "local") for case in CASES.values()}
    assert checked == set(get_args(IncrementalCCGParserConfig.__dataclass_fields__["objective"].type))


def test_a_model_that_learns_nothing_and_a_run_that_resumes_wrongly_fail(tmp_path, monkeypatch):
    monkeypatch.setattr(CcgformerTrainer, "_load_rng_state", lambda *_: None)
    assert not checks.resuming(CASES["classifier"], CPU, tmp_path).passed
    monkeypatch.setattr(torch.optim.AdamW, "step", lambda *_: None)
    assert not checks.learning(CASES["classifier"], CPU, tmp_path).passed


def test_an_error_is_reported_whole_and_stops_no_other_check(cli, monkeypatch):
    both = [("first", lambda: 1 / 0), ("second", lambda: checks.Outcome(True, "fine"))]
    monkeypatch.setattr(report, "_checks", lambda *_: both)
    status, out, _ = cli("check-gpu", "--cpu")
    assert status == 1 and "| first | FAIL |" in out and "| second | pass | fine |" in out
    assert "1 of 2 checks pass" in out and "ZeroDivisionError: division by zero" in out
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: False)
    status, _, error = cli("check-gpu")
    assert status == 2 and "finds no GPU" in error
