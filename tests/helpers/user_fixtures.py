"""A tiny parser that has learnt the sentences of the `test_user_` files by heart, and ways to run it."""

import json
import shutil

import pytest
from toy_trees import SHELL, sentence
from toys import tiny_settings

import ccgformer
from ccgformer import Analysis, Sentence
from ccgformer.data_loading.formats.registry import write_text

TREES = [
    SHELL,
    "{S[dcl] {S[dcl] {NP Otters:N } swim:IV } .:. }",
    "{S[dcl] {NP Ducks:N } dive:IV }",
    "{NP {N Ducks:N/N dive:N } }",
    "{S[dcl] We:NP {IV crack:TV {NP shells:N } } }",
    "{S[dcl] We:NP {IV saw:TV {NP her:DET duck:N } } }",
    r"{S[dcl] We:NP {IV {(S[dcl]\NP)/(S[b]\NP) saw:((S[dcl]\NP)/(S[b]\NP))/NP her:NP } duck:S[b]\NP } }",
    r"{S[dcl] We:NP {IV watched:TV {NP {NP otters:N } {NP\NP with:(NP\NP)/NP {NP binoculars:N } } } } }",
    r"{S[dcl] We:NP {IV {IV watched:TV {NP otters:N } } {ADV with:((S\NP)\(S\NP))/NP {NP binoculars:N } } } }",
    r"{S[dcl] {S[dcl] We:NP {IV {IV swam:IV home:ADV } {ADV ,:, tired:S[adj]\NP } } } .:. }",
    r"""{S[dcl] {S[dcl] {NP {S[ng]\NP Baking:(S[ng]\NP)/NP {NP {N {N/N salted:N/N {N/N[conj] and:conj sweet:N/N } }
    buns:N } } } } {IV takes:TV {NP {N time:N {N[conj] ,:, {N flour:N {N[conj] ,:, {N[conj] and:conj luck:N } } } } }
    } } } .:. }""",
]
PENN_TAGS = {"Otters": "NNS", "crack": "VBP", "shells": "NNS"}


class LookupTagger:
    def many(self, sentences):
        return (Sentence("", words, [Analysis([*map(PENN_TAGS.get, words)], "pos")]) for words in sentences)


@pytest.fixture(scope="session")
def otter_folder(backbones, tmp_path_factory):
    """The model has been moved since its training, and its backbone is gone."""
    home = tmp_path_factory.mktemp("otters")
    trees = (sentence(text, str(number)) for number, text in enumerate(TREES))
    (home / "bank.auto").write_text("".join(write_text(trees, "auto")))
    settings = tiny_settings("parser-full", backbones) | {"per_device_train_batch_size": len(TREES)}
    settings |= {"backbone": str(shutil.copytree(backbones.bert, home / "backbone")), "save_strategy": "no"}
    ccgformer.train("parser-full", home / "bank.auto", home / "trained", **settings, num_train_epochs=60)
    shutil.rmtree(home / "backbone")
    return (home / "trained").rename(home / "moved")


@pytest.fixture(scope="session")
def otter_parser(otter_folder):
    return ccgformer.load(otter_folder)


@pytest.fixture
def parse(cli, otter_folder, monkeypatch):
    """The output of `ccgformer parse`. A lookup stands in for the starter that gives the exports their Penn tags."""
    monkeypatch.setattr("ccgformer.inference.penn_tagger.penn_tagger", lambda *_: LookupTagger())

    def run(format, *arguments):
        status, out, error = cli("parse", *arguments, "--model", otter_folder, "--format", format)
        assert status == 0, error
        return [json.loads(line) for line in out.splitlines()] if format in ("jsonl", "lambeq") else out

    return run
