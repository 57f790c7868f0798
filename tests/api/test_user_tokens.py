"""Odd tokens, and raw text as people save it."""

import json
import os
import sys

import pytest
from safetensors.torch import load_file
from toys import tiny_settings

import ccgformer
from ccgformer import InputError

pytest_plugins = ["user_fixtures"]

TEXT = 'Zoë said "NA", null.\n\nWe don’t swim. 007 does.\n'
SAVED = {
    **{encoding: TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")},
    "crlf": TEXT.replace("\n", "\r\n").rstrip().encode(),
    "comment": TEXT.replace("\n\n", "\n# A comment\n").encode(),
}


@pytest.fixture(scope="module")
def tagger(trained):
    return ccgformer.load(trained("taginsert"))


@pytest.mark.slow
@pytest.mark.parametrize("blank", [" ", "\u200b"])
def test_a_blank_token_gets_a_tag_and_shifts_no_other(blank, tagger, otter_parser):
    words = ["Otters", blank, "swim"]
    for result in (tagger(words), otter_parser(words)):
        assert result.tokens == words and len(result.tags) == 3 and all(result.tags)
    # The third tag is computed from the third word.
    pieces = tagger.model.word_pieces(tagger.tokenizer)([words])
    last = pieces["input_ids"][pieces["piece_words"] == 2]
    assert tagger.tokenizer.convert_ids_to_tokens(last.tolist()) == ["swim"]


@pytest.mark.parametrize("flags", [[], ["--tokenized"]])
def test_extra_spaces_change_only_the_offsets(flags, parse):
    (single,), (double,) = (parse("jsonl", text, *flags) for text in ("Otters swim", " Otters  swim "))
    assert double == single | {"offsets": [[1, 7], [9, 13]]}


def test_contractions_are_split_as_in_the_treebank_with_offsets(parse):
    text = "Otters don't nap, and they can’t."
    (result,) = parse("jsonl", text)
    assert result["tokens"] == ["Otters", "do", "n't", "nap", ",", "and", "they", "ca", "n’t", "."]
    assert [text[start:end] for start, end in result["offsets"]] == result["tokens"]


def test_a_bracket_and_its_escape_are_one_word_to_the_model(tagger):
    bracket, escape, other = (tagger(["Otters", word, "young", "ones", ")"]).analyses for word in ("(", "-LRB-", "lrb"))
    assert bracket == escape != other


def test_one_sentence_is_never_taken_for_many(tagger):
    words = ["Otters", "crack", "shells"]
    assert tagger(words).tokens == words and [one.tokens for one in tagger.many([words])] == [words]
    for wrong in (lambda: list(tagger.many(words)), lambda: tagger([words]), lambda: tagger(" ".join(words))):
        with pytest.raises(InputError, match="sentence 1 must be a list of words"):
            wrong()


@pytest.mark.slow
def test_text_beyond_the_backbones_window_is_trained_on_and_tagged(backbones, tmp_path):
    sentences = [["otter"] * 700, ["a" * 3000]]

    def train(name, ending):
        tags = [["A"] * 698 + ending, ["C"]]
        records = (json.dumps({"tokens": words, "tags": own}) for words, own in zip(sentences, tags, strict=True))
        (corpus := tmp_path / f"{name}.jsonl").write_text("\n".join(records))
        settings = tiny_settings("classifier", backbones) | {"max_steps": 1, "warmup_steps": 0}
        ccgformer.train("classifier", corpus, tmp_path / name, **settings)
        return load_file(tmp_path / name / "model.safetensors")

    # The two corpora differ only in the last two tags, which must therefore have been learnt from.
    first, second = train("first", ["A", "B"]), train("second", ["B", "A"])
    assert any(not first[name].equal(second[name]) for name in first)
    tagger = ccgformer.load(tmp_path / "first")
    assert "C" in tagger.model.config.tags
    assert [sum(map(bool, result.tags)) for result in tagger.many(sentences)] == [700, 1]


def test_words_that_are_already_split_stay_as_they_are(tagger, cli, otter_folder, tmp_path):
    words = ["New York", "re-elected", "Zoë"]
    result = tagger(words)
    assert result.tokens == words and sum(map(bool, result.tags)) == 3
    # PARG holds only the words that have a dependency, as with these tags they all do.
    pins = ["--pin", "1=NP", "--pin", r"2=(S[dcl]\NP)/NP", "--pin", "3=NP"]
    (path := tmp_path / "in.jsonl").write_text(json.dumps({"tokens": words}))
    command = ["parse", "--input", path, "--input_format", "jsonl", "--model", otter_folder, *pins, "--format"]
    for format in ("stagged", "auto", "parg"):
        status, _, error = cli(*command, format, "--output", tmp_path / format)
        if status:
            assert status == 2 and "'New York'" in error and not (tmp_path / format).exists()
        else:
            assert next(ccgformer.Corpus(tmp_path / format, format).read()).tokens == words


@pytest.mark.slow
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_raw_text_reads_alike_however_it_is_saved(content, parse, tmp_path, monkeypatch):
    clean = parse("jsonl", TEXT)
    assert [(result["id"], " ".join(result["tokens"])) for result in clean] == [
        ("1", 'Zoë said " NA " , null .'),
        ("3.1", "We do n’t swim ."),
        ("3.2", "007 does ."),
    ]
    (path := tmp_path / "é t.TXT").write_bytes(content)
    assert parse("jsonl", "--input", path) == clean
    if b"\0" not in content:  # No argument can hold UTF-16.
        assert parse("jsonl", os.fsdecode(content)) == clean
    with path.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        piped = parse("jsonl")
    assert [(one["id"], one["tokens"], one["offsets"]) for one in piped] == [
        (one["id"], one["tokens"], one["offsets"]) for one in clean
    ]
