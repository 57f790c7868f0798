"""Kills, full disks, Ctrl-C and closed pipes lose nothing."""

import json
import os
import shutil
from pathlib import Path

import pytest
from faults import Fault, run
from toys import tiny_settings

import ccgformer
from ccgformer import InputError
from ccgformer.data_loading.files.output_files import open_output

pytestmark = pytest.mark.slow

# Three steps an epoch, and an end in mid-epoch. The checkpoints are those of steps 3, 6 and 8.
SHORT = {"per_device_train_batch_size": 32, "max_steps": 8, "eval_max_words": 4}
LAST = {"load_best_model_at_end": False}  # An early best epoch would hide what happened after it.


class Training:
    def __init__(self, recipe, corpus, settings):
        self.recipe, self.corpus, self.settings = recipe, corpus, settings

    def finish(self, folder, **changes):
        ccgformer.train(self.recipe, self.corpus, folder, **self.settings | changes)
        return model_in(folder)

    def meet(self, fault, folder, *flags):
        flags = [*flags, *(f"--{name}={'null' if value is None else value}" for name, value in self.settings.items())]
        return run("train", self.recipe, "--data", self.corpus, "--output", folder, *flags, fault=fault)

    def die(self, fault, folder, *flags):
        status, errors = self.meet(fault, folder, *flags)
        assert status < 0, (fault, errors)
        return errors


@pytest.fixture
def training(backbones, toy_corpus):
    return lambda recipe="taginsert", **more: Training(
        recipe, toy_corpus, tiny_settings(recipe, backbones) | SHORT | more
    )


def model_in(folder):
    """Every file's content, apart from the timings."""
    files = {path.name: path.is_file() and path.read_bytes() for path in folder.glob("[!.]*")}
    results = json.loads(files["results.json"])
    return files | {"results.json": results | {"cost": len(results["cost"]["epoch_seconds"])}}


@pytest.fixture(scope="module")
def unbroken(backbones, toy_corpus, tmp_path_factory):
    settings = tiny_settings("taginsert", backbones) | SHORT
    return Training("taginsert", toy_corpus, settings).finish(tmp_path_factory.mktemp("unbroken"))


def test_a_run_killed_at_each_stage_of_saving_ends_as_an_unbroken_one(training, unbroken, trained, tmp_path):
    folder = shutil.copytree(trained("constructive-taginsert"), tmp_path / "model")
    old = model_in(folder)
    for fault, resumed in [
        (Fault("cut", "mkdir .*checkpoint-6"), None),
        (Fault("kill", "open .*checkpoint-8/trainer_state"), "checkpoint-3"),
        (Fault("kill", "mkdir .*checkpoint-8 then remove (optimizer|model)"), "checkpoint-6"),  # In rotation.
        (Fault("cut", "mkdir .*_model_draft"), "checkpoint-8"),
    ]:
        errors = training().die(fault, folder, "--overwrite")
        assert not resumed or f"ccgformer: resuming from {folder / resumed}" in errors
        assert model_in(folder).items() >= old.items()
    training().die(Fault("kill", "rename .*_new_model/model.safetensors"), folder)
    with pytest.raises(InputError, match="no such model"):
        ccgformer.load(folder)
    training().die(Fault("kill", "remove .*_unfinished_run"), folder)
    finished = training().finish(folder)
    assert finished.items() >= unbroken.items() and finished.keys() == unbroken.keys() | old.keys()


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("constructive-taginsert", {"freeze_backbone": True, "save_steps": 2, "one_cycle": True}),
        ("en-generative", {"save_steps": 3, "eval_strategy": "epoch"}),  # With LoRA.
        ("parser-disc-lstm", {"per_device_train_batch_size": 16, "gradient_accumulation_steps": 2, "save_steps": 2}),
        ("parser-reinforce", {"per_device_train_batch_size": 4, "training_beam": 2, "save_steps": 2}),
    ],
)
def test_every_kind_of_run_resumes_to_the_same_weights(recipe, settings, training, trained, tmp_path):
    init = {"init": trained("parser-disc")} if recipe == "parser-reinforce" else {}
    plan = training(recipe, **settings | LAST | init | {"max_steps": 5})
    plan.die(Fault("cut", "mkdir .*checkpoint-[45]"), tmp_path / "killed")
    assert plan.finish(tmp_path / "killed")["model.safetensors"] == plan.finish(tmp_path / "whole")["model.safetensors"]


def test_a_moved_run_still_keeps_its_best_epoch(training, tmp_path):
    worst = training(greater_is_better=False, save_total_limit=1)
    worst.die(Fault("kill", "mkdir .*_model_draft"), tmp_path / "here")
    moved = worst.finish((tmp_path / "here").rename(tmp_path / "there"))
    assert moved == worst.finish(tmp_path / "whole") and moved["results.json"]["best_step"] < 8


def test_ctrl_c_says_how_to_go_on_and_a_truncated_checkpoint_is_passed_over(training, unbroken, tmp_path, caplog):
    status, errors = training().meet(Fault("interrupt", "mkdir .*checkpoint-8"), tmp_path)
    assert status == 130
    assert errors[1:] == [f"ccgformer: interrupted; repeat the command to resume from {tmp_path}/checkpoint-6"]
    with pytest.raises(InputError, match="unfinished run that differs in seed"):
        training().finish(tmp_path, seed=1)
    os.truncate(tmp_path / "checkpoint-6" / "optimizer.pt", 999)
    assert training().finish(tmp_path) == unbroken and f"resuming from {tmp_path}/checkpoint-3" in caplog.text


def assert_no_room(outcome, place):
    status, errors = outcome
    assert status == 2 and errors[-1].startswith(f"ccgformer: error: cannot write to {place}"), errors
    assert all(line.startswith("ccgformer: ") and ": error: " not in line for line in errors[:-1]), errors


def test_training_goes_on_once_a_full_disk_has_room(training, unbroken, tmp_path):
    for fault in [
        Fault("full", "open .*checkpoint-6/tokenizer_config", 1_000),
        Fault("full", "remove .*checkpoint-6/training_args"),  # The optimiser's state comes next.
        Fault("full", "mkdir .*_model_draft"),
    ]:
        assert_no_room(training().meet(fault, tmp_path), tmp_path)
    assert training().finish(tmp_path) == unbroken


def test_a_cache_that_filled_the_disk_is_not_trusted_later(training, toy_corpus, tmp_path):
    plan = training(freeze_backbone=True, max_steps=3)  # A run of less than an epoch caches no vectors.
    plan.corpus = shutil.copytree(toy_corpus, tmp_path / "not cached")
    for fault in (Fault("full", r"open .*\.arrow", 1_000), Fault("full", "open .*bert/config.json")):
        assert_no_room(plan.meet(fault, tmp_path / "model"), os.environ["HF_HOME"])
    assert plan.finish(tmp_path / "model")["results.json"]["data"]["splits"]["train"]["sentences"] == 96


@pytest.mark.parametrize("name", ["out.auto", "out.auto.gz"])
def test_output_survives_a_failed_attempt_to_overwrite_it(name, toy_corpus, tmp_path):
    (path := tmp_path / name).write_text("old")
    command = ["convert", toy_corpus, "--to", "auto", "--output", path, "--overwrite"]
    assert_no_room(run(*command, fault=Fault("full", r"open .*\.part", 500)), path)
    assert run(*command, fault=Fault("interrupt", r"rename .*\.part")) == (130, [])
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


@pytest.mark.parametrize(
    "command", ["inspect CORPUS", "convert CORPUS --to auto", "tag otters --model MODEL", "--help"]
)
def test_standard_output_may_be_closed_or_full(command, toy_corpus, trained):
    arguments = [{"CORPUS": toy_corpus, "MODEL": trained("taginsert")}.get(word, word) for word in command.split()]
    assert run(*arguments, stdout="closed") == (1, [])
    if Path("/dev/full").exists():
        assert_no_room(run(*arguments, stdout="/dev/full"), "standard output")


def test_output_that_appears_meanwhile_is_not_overwritten(tmp_path):
    with pytest.raises(InputError, match="--overwrite"), open_output(tmp_path / "out"):
        (tmp_path / "out").write_text("theirs")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["theirs"]


def test_overwriting_keeps_a_link_and_a_private_file_private(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to(real)
    with open_output(tmp_path / "link", overwrite=True) as file:
        file.write("new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_model_is_replaced_only_by_a_run_that_asked_and_succeeded(training, trained, tmp_path):
    folder = shutil.copytree(trained("taginsert"), tmp_path / "model")
    old = model_in(folder)
    for changes, message in [
        ({}, "holds a model already"),
        ({"overwrite": True, "head_learning_rate": 1e30}, "the loss became nan at step 3; lower the learning rates"),
        ({}, "holds a model already"),
    ]:
        with pytest.raises(InputError, match=message):
            training().finish(folder, **changes)
        assert model_in(folder).items() >= old.items()
    assert training().finish(folder, init=folder, overwrite=True, max_steps=1)["results.json"]["steps"] == 1


@pytest.mark.parametrize("recipe", ["constructive-taginsert", "parser-full", "parser-bso-laso-all", "parser-reinforce"])
@pytest.mark.parametrize(("rate", "steps"), [(1e30, 3), (float("inf"), 1)])
def test_a_run_that_diverges_saves_nothing(recipe, rate, steps, training, trained, tmp_path):
    init = {"init": trained("parser-disc"), "training_beam": 2} if recipe.count("bso") or "rein" in recipe else {}
    plan = training(recipe, **init, per_device_train_batch_size=2, warmup_steps=0)
    with pytest.raises(InputError, match="lower the learning rates"):
        plan.finish(tmp_path, head_learning_rate=rate, max_steps=steps)
    assert not list(tmp_path.rglob("*.safetensors"))
