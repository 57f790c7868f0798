"""`ccgformer benchmark` on tiny models. No test depends on how long anything takes."""

import json
import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
import yaml
from matplotlib.image import imread
from parser_toys import random_parser
from timed_toys import filling
from toy_trees import sentence
from toys import tiny_settings

import ccgformer
from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.experiments.benchmark import commands, own_models, report, rival_spacy, timing
from ccgformer.experiments.benchmark import parts as benchmark_parts
from ccgformer.inference.encoding import encode_once


@pytest.fixture
def measure(cli, trained, toy_corpus, backbones, tmp_path, monkeypatch):
    """Runs parts in this process, at small sizes."""
    recipe = tmp_path / "tiny.yaml"
    small = {"extends": "taginsert-published", "encoder_layers": 1, "backbone_layers": 2}
    recipe.write_text(yaml.safe_dump(small | tiny_settings("taginsert-published", backbones)))
    monkeypatch.setattr(timing, "in_new_process", timing.Bench.timed)
    monkeypatch.setattr(timing.gc, "collect", lambda: 0)
    monkeypatch.setattr(benchmark_parts, "SMALL_PARSER", str(trained("small-parser")))
    monkeypatch.setattr(commands, "IMPORTS", ("-c", "import json"))
    monkeypatch.setattr(commands, "parsing_one_sentence", lambda model: ("-c", "import json"))
    sizes = {"BATCH_SIZES": (1, 8), "STREAM_SIZES": (3, 20), "LENGTHS": (20,), "SHARED_JOB": 9, "LONGEST_JOB": 7}
    for name, value in {"PUBLISHED_RECIPE": str(recipe), **sizes}.items():
        monkeypatch.setattr(benchmark_parts, name, value)

    def run(*parts, flags=()):
        models = "--taginsert", trained("taginsert"), "--parser", trained("parser-full")
        chosen = [flag for part in parts for flag in ("--part", part)]
        status, output, errors = cli("benchmark", "--data", toy_corpus, "--json", *models, *chosen, *flags)
        assert status == 0, errors
        return json.loads(output)

    return run


@pytest.mark.slow
def test_the_usual_run_gives_the_ratios_and_skips_a_missing_peer(
    measure, cli, trained, toy_corpus, monkeypatch, tmp_path
):
    monkeypatch.setitem(sys.modules, "depccg", None)
    monkeypatch.setitem(sys.modules, rival_spacy.MODEL, None)
    spacy = {"small_tagging": {"spacy": {"sentences_per_second": 900, "accuracy": 94}}}
    (earlier := tmp_path / "earlier.json").write_text(json.dumps({"details": spacy}))
    found = measure(flags=("--plot", tmp_path / "speed.png", "--earlier", earlier))
    assert imread(tmp_path / "speed.png").shape[1] == pytest.approx(3 * 3.4 * 110, abs=1)  # A panel for each job.
    assert found["parsing_vs_depccg"] is None and ".[bench]" in found["skipped"].pop("parsing")
    assert found["search_vs_depccg"] is None and found["skipped"].pop("search")
    assert found["small_tagging_vs_spacy"] is None and "POS tags" in found["skipped"].pop("small_tagging")
    assert found["small_parsing_vs_spacy"] is None and "spacy download" in found["skipped"].pop("spacy_parsing")
    assert not found["skipped"] and found["settings"]["sentences"] == 15
    details = found["details"]
    for key, (part, ours, theirs) in {
        "taginsert_training_vs_trajectory": ("training", "sampled", "full"),
        "taginsert_decoding_vs_serial": ("decoding", "parallel", "serial"),
        "tagging_vs_transformers_pipeline": ("tagging", "classifier", "pipeline"),
        "small_parsing_vs_en_parser": ("small_parsing", "small", "large"),
        "startup_vs_imports": ("startup", "parse", "imports"),
    }.items():
        assert found[key] == pytest.approx(details[part][theirs]["seconds"] / details[part][ours]["seconds"])
        assert details[part][ours]["peak_mb"] > 0

    tagging, decoding = details["tagging"], details["decoding"]
    scored = json.loads(cli("score", "--data", toy_corpus, "--model", trained("taginsert"), "--json")[1])
    assert tagging["taginsert"]["accuracy"] == decoding["parallel"]["accuracy"] == scored["accuracy"]
    assert decoding["serial"]["passes_per_sentence"] == pytest.approx(scored["tokens"] / 15)
    assert tagging["pipeline"]["accuracy"] == tagging["classifier"]["accuracy"] > 50
    speeds = tagging["pipeline_speed_by_batch_size"]
    assert speeds[str(tagging["pipeline"]["batch_size"])] == max(speeds.values())
    assert list(details["precision"]["parser"]) == ["float32", "bfloat16", "int8"]


@pytest.mark.slow
def test_another_taggers_decoding_is_timed_beside_taginserts(measure, cli, trained, toy_corpus):
    other = str(trained("classifier"))
    decoding = measure("decoding", flags=("--tagger", other))["details"]["decoding"]
    scored = json.loads(cli("score", "--data", toy_corpus, "--model", other, "--json")[1])
    assert list(decoding) == ["serial", "parallel", other] and decoding[other]["accuracy"] == scored["accuracy"]


@pytest.mark.slow
def test_depccgs_trees_are_scored(measure):
    pytest.importorskip("depccg")
    details = measure("parsing", "search")["details"]
    assert details["parsing"]["depccg"]["labelled_f1"] == details["search"]["depccg"]["labelled_f1"] > 50
    assert details["parsing"]["ours"]["labelled_f1"] == details["search"]["ours"]["labelled_f1"]


@pytest.mark.slow
def test_a_sentence_that_depccg_cannot_parse_is_scored_as_failed():
    pytest.importorskip("depccg")
    from ccgformer.experiments.benchmark import rival_depccg

    verb, gold = r"S[dcl]\NP", [sentence("{S[dcl] We:NP swim:IV }")]
    tagged = replace(gold[0], analyses=[replace(gold[0].analyses[0], top_k=[[(verb, 1.0)]] * 2)])
    scores = rival_depccg._scores(rival_depccg.AStar([verb])([tagged]), gold)
    assert (scores["failed"], scores["accuracy"]) == (1, 0)


@pytest.mark.slow
def test_spacys_published_model_tags_and_parses_the_given_words(measure):
    pytest.importorskip(rival_spacy.MODEL)
    gold = [Sentence("1", ["They", "ate", "it", "."], [Analysis(["PRP", "VBD", "PRP", "NN"], "pos")])]
    assert timing.Bench().timed(partial(rival_spacy.spacy_tagger, gold))["accuracy"] == 75
    (parsed,) = rival_spacy.spacy_parser(gold, timing.Bench()).run()
    assert [(word.head.i, word.tag_) for word in parsed] == [(1, "")] * 4
    assert measure("spacy_parsing")["small_parsing_vs_spacy"] > 0


@pytest.mark.slow
def test_streaming_and_lengths(measure):
    found = measure("streaming", "length", flags=("--beam", 1))
    assert {"tag 3", "tag 20", "parse 3", "parse 20"} < set(found["details"]["streaming"])
    failed = [size for size, figures in found["details"]["length"]["taginsert"].items() if figures["failed"]]
    assert failed == ["2001 words", "10001 characters"]


@pytest.mark.slow
def test_long_jobs_are_whole_commands_on_so_many_sentences(measure, cli, monkeypatch):
    def run_here(command, **_):
        assert cli(*command[2:])[0] == 0
        lengths.append(len(Path(command[-2]).read_text().splitlines()))
        return [1, 2, 3, 4, 9, 5]

    lengths = []
    monkeypatch.setattr(commands, "_resident_mb", run_here)
    found = measure("processes", "memory")["details"]
    assert lengths == [18, 18, 7] and found["processes"]["one"]["output"] == found["processes"]["two"]["output"]
    assert (found["memory"]["tag"]["peak_mb_in_first_fifth"], found["memory"]["tag"]["peak_mb"]) == (2, 9)


@pytest.mark.slow
def test_a_stream_is_timed_early_and_late(measure, trained, monkeypatch):
    monkeypatch.setattr(own_models, "STREAMS", 1)
    flags = "--parser", trained("parser-gen"), "--precision", "int8"
    figures = measure("word_by_word", flags=flags)["details"]["word_by_word"]["stream"]
    assert 0 < 10 * (figures["ms_at_word_10"] + figures["ms_at_word_100"]) < 1e3 * figures["seconds"]


@pytest.mark.slow
def test_measures_are_timed_by_the_word(measure, backbones, tmp_path):
    for part in random_parser("subwords", backbones):
        part.save_pretrained(tmp_path / "model")
    figures = measure("measures", flags=("--parser", tmp_path / "model"))["details"]["measures"]["ours"]
    assert figures["words"] * figures["ms_a_word"] == pytest.approx(1e3 * figures["seconds"], rel=0.2)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--part", "taging"), "did you mean tagging"),
        (("--max_words", 1), "no sentences to time"),
        (("--parser", "nowhere"), "no such model"),
        (("--plot", __file__), "exists already"),
        (("--plot", "speed.png", "--earlier", __file__), "is not a report"),
        (("--precision", "int4"), "did you mean int8"),
    ],
)
def test_bad_flags_are_refused_before_any_timing(flags, message, cli, toy_corpus, caplog):
    status, _, errors = cli("benchmark", "--data", toy_corpus, *flags)
    assert status == 2 and message in errors and "measuring" not in caplog.text


def test_meanings_and_proofs_are_timed_apart_from_parsing(measure, tmp_path):
    pytest.importorskip("z3")
    problem = '{"premises": ["ducks swim often ."], "hypothesis": "ducks swim .", "label": "entailment"}'
    (tmp_path / "problems.jsonl").write_text(problem)
    found = measure("meanings", "entailment", flags=("--problems", tmp_path / "problems.jsonl"))["details"]
    assert found["meanings"]["ours"]["gold_trees_with_a_term"] == found["entailment"]["ours"]["accuracy"] == 100


def test_every_part_is_offered():
    assert [*report.USUAL_PARTS, *report.OTHER_PARTS] == list(benchmark_parts.PARTS)


def test_each_rival_has_a_process_and_a_peak_of_its_own(monkeypatch):
    monkeypatch.setattr(timing, "PRELOADED", [])
    results = timing.Bench().race({"large": partial(filling, 60), "small": partial(filling, 0)})
    assert len({os.getpid(), results["large"]["process"], results["small"]["process"]}) == 3
    assert results["large"]["peak_mb"] - results["small"]["peak_mb"] == pytest.approx(60, abs=10)


def test_a_command_is_charged_its_own_memory_and_its_failure_is_shown():
    hold = "import time; held = b'x' * 80_000_000; time.sleep(0.5)"
    assert 80 < timing.Bench().timed(partial(commands.python_command, ("-c", hold)))["peak_mb"] < 120
    with pytest.raises(ccgformer.InputError, match="failed: no such model"):
        commands.python_command(("-c", "raise SystemExit('no such model')"), timing.Bench())


def test_decoding_encoded_sentences_equals_predicting(trained, toy_corpus):
    tagger, gold = ccgformer.load(trained("taginsert")), list(ccgformer.Corpus(toy_corpus).read("test"))
    decode = encode_once(tagger.model, tagger.tokenizer, gold)
    serial = [one.analyses for one in tagger.many(gold, threshold=1)]
    assert [one.analyses for one in decode(threshold=1)] == serial
    assert [one.analyses for one in decode()] == [one.analyses for one in tagger.many(gold)] != serial
