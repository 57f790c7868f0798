"""Corpora as Hugging Face datasets: loading, renaming, Parquet and the Hub."""

import json
from threading import Thread

import datasets
import pytest
from huggingface_hub import constants
from mock_hub import MockHub

import ccgformer
from ccgformer import Corpus, CorpusBuilder, InputError
from ccgformer.data_loading.sources import DataOptions

PENN = "( (S (NP-SBJ (PRP We)) (VP (VBP swim))))"


def read(source, split="all", **options):
    return list(DataOptions(**options).open(source).read(split))


@pytest.fixture(scope="module")
def data(toy_corpus):
    return ccgformer.load_dataset(toy_corpus)


def test_a_bank_has_class_labels_and_trees(data, toy_corpus):
    assert isinstance(data, datasets.DatasetDict) and data.num_rows == {"train": 96, "validation": 13, "test": 15}
    labels = data["train"].features["tags"].feature
    for split in data:
        gold = read(toy_corpus, split)
        assert [labels.int2str(tags) for tags in data[split]["tags"]] == [one.tags for one in gold]
        assert read(data, split) == gold
    for split in ("test", "23"):
        assert ccgformer.load_dataset(toy_corpus, split=split)[:] == data["test"][:]
    assert CorpusBuilder(str(toy_corpus)).load()["test"][0]["tags"] == labels.int2str(data["test"][0]["tags"])


def test_the_penn_treebank_gives_either_kind_of_tree(tmp_path):
    for section in ("02", "20", "23"):
        (tmp_path / section).mkdir()
        (tmp_path / section / f"wsj_{section}01.mrg").write_text(PENN)
    data = ccgformer.load_dataset(tmp_path)
    assert [*data] == ["train", "validation", "test"] and data["test"].features["tags"].feature.names == ["PRP", "VBP"]
    assert data["test"][0]["tree"] == PENN and read(data) == read(data, tagset="pos") == read(tmp_path)
    assert read(ccgformer.load_dataset(tmp_path, tagset="supertag"))[0].tree.category == "S[dcl]"


def test_an_untagged_word_and_tags_that_look_like_numbers(tmp_path):
    (path := tmp_path / "a.tsv").write_text("a\t1\nb\t_\nc\t00\n")
    data = ccgformer.load_dataset(path)
    assert data["train"][0]["tags"] == [1, -1, 0] and read(data)[0].tags == ["1", None, "00"]


@pytest.mark.parametrize(("name", "stated"), [("labels", None), ("supertags", None), ("cats", "cats")])
def test_a_renamed_tag_column_keeps_the_tree(name, stated, data, toy_corpus):
    assert read(data.rename_column("tags", name), "test", tag_column=stated) == read(toy_corpus, "test")


def test_other_tags_do_not_get_the_tree(data):
    part = data["test"].add_column("ner", [["O"] * len(tokens) for tokens in data["test"]["tokens"]])
    for table in (part, part.remove_columns("tags")):
        assert {(one.tree, one.tagset, *set(one.tags)) for one in read(table, tag_column="ner")} == {(None, "tag", "O")}


def test_parquet_is_read_by_datasets_and_by_us(cli, data, toy_corpus, tmp_path):
    command = ["convert", toy_corpus, "--to", "parquet", "--output", folder := tmp_path / "bank"]
    assert cli(*command)[:2] == (0, "")
    stock = datasets.load_dataset(str(folder))
    assert {split: (part.features, part[:]) for split, part in stock.items()} == {
        split: (part.features, part[:]) for split, part in data.items()
    }
    assert all(read(folder, split) == read(toy_corpus, split) for split in data)
    data.save_to_disk(tmp_path / "saved")
    for source in (folder, tmp_path / "saved"):
        scores = cli("score", "--data", source, "--predictions", toy_corpus / "data/AUTO/23/toy_2301.auto", "--json")[1]
        assert json.loads(scores)["labelled_f1"] == 100
    assert read(folder, tagset="pos")[0].tags == read(folder)[0].pos
    assert "exists already" in cli(*command)[2] and "--output" in cli(*command[:4])[2]
    assert cli("convert", toy_corpus / "data/AUTO/23", *command[2:], "--overwrite")[0] == 0
    assert [path.name for path in folder.iterdir()] == ["train.parquet"]


def test_one_parquet_file(cli, toy_corpus, tmp_path):
    assert cli("convert", toy_corpus, "--to", "parquet", "--split", "dev", "--output", tmp_path / "a.parquet")[0] == 0
    assert list(Corpus(tmp_path / "a.parquet").read()) == list(Corpus(toy_corpus).read("validation"))
    (tmp_path / "a.parquet").write_bytes((tmp_path / "a.parquet").read_bytes()[:-9])
    with pytest.raises(InputError, match="cannot be read as Parquet"):
        read(tmp_path / "a.parquet")


@pytest.mark.slow
def test_a_pushed_dataset_keeps_its_splits_labels_and_trees(data, toy_corpus, tmp_path, monkeypatch):
    with MockHub() as hub:
        Thread(target=hub.serve_forever, daemon=True).start()
        for name, value in {"ENDPOINT": hub.url, "HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": True}.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setattr(datasets.config, "HF_ENDPOINT", hub.url)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", hub.url)
        try:
            data.push_to_hub("me/toybank", token="dummy")
        finally:
            hub.shutdown()
            monkeypatch.undo()
    for name, content in hub.files("me/toybank").items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    stock = datasets.load_dataset(str(tmp_path))
    for split, part in data.items():
        assert (stock[split].features, stock[split][:]) == (part.features, part[:])
        assert read(tmp_path, split) == read(toy_corpus, split)
