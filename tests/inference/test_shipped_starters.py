"""The real starters, of which the large ones fetch their backbones, in processes that may use the network."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import USERS_ENVIRONMENT
from starter_floors import FLOORS, sample_score

import ccgformer
from ccgformer.evaluation.run_records import read_header
from ccgformer.inference.starters import FOLDER, starter_names

EVERY_JOB = """
import json, ccgformer
from starter_floors import FLOORS, sample_score
words, found = ["Otters", "crack", "shells", "."], {}
for name in ("en-pos", "en-supertags", "en-incremental"):
    found[name] = ccgformer.load(name)(words).tags
found["scores"] = {name: sample_score(name) for name in FLOORS if not name.endswith("-small")}
found["measures"] = ccgformer.measures(["Otters", "don't", "hibernate."], beam=8)
print(json.dumps(found))
"""
README = Path(__file__).parents[2] / "README.md"
SUPERTAGS = ["N", r"(S[dcl]\NP)/NP", "N", "."]


def run(*arguments, folder, **variables):
    environment = USERS_ENVIRONMENT | {"CCGFORMER_CACHE": str(folder / "cache")} | variables
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)


def offline(folder):
    return {"HF_HOME": str(folder), "HF_HUB_CACHE": str(folder), "HF_HUB_OFFLINE": "1"}


def output_of(*arguments, folder):
    done = run(*arguments, folder=folder)
    if "cannot be fetched" in done.stderr and not os.environ.get("CI"):
        pytest.skip("the starters' backbones are not cached, and Hugging Face cannot be reached")
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


def test_the_starters_are_small_and_have_cards_with_scores():
    large = ["en-parser", "en-pos", "en-supertags"]
    others = ["en-constructive", "en-generative", "en-incremental"]
    assert starter_names() == sorted([*others, *large, *(f"{one}-small" for one in large)])
    assert sum(path.stat().st_size for path in FOLDER.glob("*/*.safetensors")) <= 45e6
    for name in starter_names():
        (record,) = Path(__file__).parents[2].joinpath("model_cards", name, "results").iterdir()
        scores = read_header(record)["scores"]
        assert f"{scores['accuracy']:.2f}" in Path(FOLDER, name, "README.md").read_text()


@pytest.mark.slow
def test_the_readmes_command_prints_its_derivation_with_no_network_and_an_empty_cache(tmp_path):
    quick_start = README.with_name("docs").joinpath("index.md").read_text("utf-8")
    command, printed = re.search(r"&& (ccgformer .*?)\n```\s+```text\n(.*?)```", quick_start, re.DOTALL).groups()
    assert f"pip install . && {command}\n" in README.read_text("utf-8")
    done = run("-m", *shlex.split(command), folder=tmp_path, **offline(tmp_path))
    assert done.stdout.strip() == printed.strip(), done.stderr


def test_the_small_taggers_do_their_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path))
    words = ["Otters", "crack", "shells", "."]
    assert ccgformer.load("en-supertags-small")(words).tags == SUPERTAGS
    assert ccgformer.load("en-pos-small")(["They", "ate", "the", "meat", "."]).tags == ["PRP", "VBD", "DT", "NN", "."]


@pytest.mark.parametrize("name", ["en-parser-small", "en-supertags-small", "en-pos-small"])
def test_a_headline_has_the_same_tags_in_title_case_and_in_capitals(name):
    """But for one tie: the parser finds "to cut" about as likely to be an argument of "votes" as an adjunct."""
    model, tied = ccgformer.load(name, device="cpu"), {r"(S[dcl]\NP)/(S[to]\NP)": r"S[dcl]\NP"}
    for text in ("Council votes to cut library hours as costs rise", "Farmers fear drought will ruin harvest"):
        found = (model(style(text).split()).tags for style in (str, str.title, str.upper))
        typed, *others = ([first, tied.get(verb, verb), *rest] for first, verb, *rest in found)
        assert typed[1].lstrip("(").startswith(("S[dcl]", "VB")) and others == [typed, typed]


def test_the_small_starters_keep_their_accuracy(tmp_path, monkeypatch):
    monkeypatch.setenv("CCGFORMER_CACHE", str(tmp_path))
    assert sorted(FLOORS) == starter_names()
    scores = {name: sample_score(name) for name in FLOORS if name.endswith("-small")}
    assert {name: score for name, score in scores.items() if score < FLOORS[name]} == {}


@pytest.mark.network
def test_the_default_parser_gives_a_derivation(tmp_path):
    parsed = output_of("-m", "ccgformer", "parse", "Otters crack shells.", "--format", "jsonl", folder=tmp_path)
    assert (parsed["tags"], parsed["status"]) == (SUPERTAGS, "ok")


@pytest.mark.network
def test_the_other_starters_do_their_jobs(tmp_path):
    tests = str(Path(__file__).parent)
    found = output_of("-c", f"import sys; sys.path.append({tests!r}){EVERY_JOB}", folder=tmp_path)
    assert {name: score for name, score in found["scores"].items() if score < FLOORS[name]} == {}
    assert found["en-pos"] == ["NNS", "VBP", "NNS", "."]
    assert found["en-supertags"] == found["en-incremental"] == SUPERTAGS
    assert [row["tokens"] for row in found["measures"]] == ["Otters", "do n't", "hibernate ."]
    assert all(0 < row[name] < 60 for row in found["measures"] for name in ("surprisal", "lm_surprisal"))


@pytest.mark.slow
def test_with_no_network_and_no_backbone_one_message_says_what_to_download(tmp_path):
    done = run("-m", "ccgformer", "parse", "We swim.", folder=tmp_path, **offline(tmp_path))
    assert done.returncode == 2 and done.stderr.count("error") == 1 and "Traceback" not in done.stderr
    assert "`hf download FacebookAI/roberta-base`" in done.stderr and "or use en-parser-small" in done.stderr
