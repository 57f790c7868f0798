import gzip
import pickle
import shutil
from collections import Counter

import datasets
import pytest

from ccgformer import Corpus, CorpusBuilder, InputError
from ccgformer.data_loading.sources import DataOptions


def sizes(corpus):
    return [sum(1 for _ in corpus.read(split)) for split in corpus.splits]


@pytest.fixture
def penn(tmp_path):
    """The layout of the Penn Treebank's release, with a section's number as its only word."""
    for section in range(25):
        folder = tmp_path / "parsed" / "mrg" / "wsj" / f"{section:02}"
        folder.mkdir(parents=True)
        (folder / f"WSJ_{section:02}01.MRG").write_text(f"( (NP (CD {section})) )\n")
        (folder / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "parsed" / "mrg" / "brown").mkdir()
    (tmp_path / "parsed" / "mrg" / "brown" / "cf01.mrg").write_text("( (NP (NN brown)) )\n")
    (tmp_path / "README").write_text("Treebank 3\n")
    return tmp_path


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        (None, [range(19), [19, 20, 21], [22, 23, 24]]),
        ("thesis", [range(1, 23), [0], [23]]),
        ("02-03,07/22/23", [[2, 3, 7], [22], [23]]),
    ],
)
def test_penn_treebank_splits(penn, sections, expected):
    corpus = Corpus(penn, sections=sections)
    assert [[int(s.tokens[0]) for s in corpus.read(split)] for split in corpus.splits] == [*map(list, expected)]


def test_ccgbank_layout(toy_corpus):
    corpus = Corpus(toy_corpus)
    assert corpus.splits == ["train", "validation", "test"] and sizes(corpus) == [96, 13, 15]
    assert list(corpus.read("23")) == list(corpus.read("test"))
    section = Corpus(toy_corpus / "data" / "AUTO" / "23")
    assert list(section.read(section.default_split("test"))) == list(corpus.read("test"))


def test_splits_by_name_ignore_the_folders_above(tmp_path):
    root = tmp_path / "test"
    root.mkdir()
    for name in ("x-train.tsv", "x-dev.tsv", "latest-train.tsv"):
        (root / name).write_text("a\tDT\n")
    assert Corpus(root).splits == ["train", "validation"] and sizes(Corpus(root)) == [2, 1]
    with pytest.raises(InputError, match="no split 'test'; it has train, validation"):
        Corpus(root).read("test")


@pytest.mark.parametrize("suffix", [".tsv", ".TSV", ".txt"])
def test_stray_files_are_not_data(tmp_path, suffix, caplog):
    (root := tmp_path / "Zoë's bank").mkdir()
    name = f"licensed train{suffix}"
    strays = [f"._{name}", f"{name}~", f"{name}.bak", f"{name}.orig", f"#{name}#", f".{name}.swp", f"README{suffix}"]
    for file in (name, f"Test{suffix}", *strays):
        (root / file).write_text("a\tDT\n")
    for file in (".DS_Store", "Thumbs.db", "logo.png"):
        (root / file).write_bytes(b"\0\1")
    assert (Corpus(root).splits, sizes(Corpus(root)), caplog.text) == (["train", "test"], [1, 1], "")


def test_a_split_in_another_format_draws_a_warning(tmp_path, caplog):
    for file in ("train.tsv", "train.txt", "dev.txt"):
        (tmp_path / file).write_text("a\tDT\n")
    assert sizes(Corpus(tmp_path)) == [1]
    (left_out,) = caplog.messages
    assert "dev.txt is left out" in left_out


@pytest.mark.parametrize("name", ["train - Copy.tsv", "train (1).tsv", "train.tsv.gz"])
def test_a_copy_is_not_read_twice_and_an_edited_one_is_refused(name, tmp_path):
    pack = gzip.compress if name.endswith(".gz") else bytes
    (tmp_path / "train.tsv").write_bytes(b"a\tDT\n")
    (tmp_path / name).write_bytes(pack(b"a\tDT\n"))
    assert sizes(Corpus(tmp_path)) == [1]
    (tmp_path / name).write_bytes(pack(b"a\tNN\n"))
    with pytest.raises(InputError, match=r"named as a copy of train\.tsv but differs"):
        sizes(Corpus(tmp_path))


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_no_corpus_is_unpickled(tmp_path):
    datasets.Dataset.from_dict({"tokens": [["a"]], "tags": [["N"]]}).save_to_disk(saved := tmp_path / "saved")
    (loose := tmp_path / "loose").mkdir()
    for file in (next(saved.glob("*.arrow")), loose / "train.pkl"):
        file.write_bytes(pickle.dumps(Trap(tmp_path / "sprung")))
    for source in (saved, loose, loose / "train.pkl", f"hf:{loose}"):
        with pytest.raises(InputError):
            list(DataOptions().open(source).read())
    assert not (tmp_path / "sprung").exists()


def test_a_saved_dataset_among_stray_files(tmp_path):
    datasets.Dataset.from_dict({"tokens": [["NA"]], "tags": [["N"]]}).save_to_disk(saved := tmp_path / "Zoë's set")
    for file in (".DS_Store", "._data-00000-of-00001.arrow", "README.md"):
        (saved / file).write_bytes(b"\0\1")
    assert [sentence.tokens for sentence in DataOptions().open(saved).read()] == [["NA"]]
    (saved / "state.json").write_text("{}")
    with pytest.raises(InputError, match="cannot load this dataset"):
        DataOptions().open(saved)


def test_overlapping_sections_are_refused(penn):
    with pytest.raises(InputError, match="overlap"):
        Corpus(penn, sections="00-22/22/23").read("train")


def test_redistribution_holds_out_every_sentence_with_a_rare_tag(tmp_path):
    (tmp_path / "a.tsv").write_text("a\tX\n\n" * 7 + "a\tX\nb\tY\n\n" * 3 + "c\tZ\n\n")
    whole, halved = (Corpus(tmp_path / "a.tsv", redistribute=how) for how in ("whole", "halved"))
    assert (whole.splits, sizes(whole), sizes(halved)) == (["train", "test"], [7, 4], [7, 2, 2])
    assert {s.id for s in halved.read("validation")}.isdisjoint(s.id for s in halved.read("test"))


def test_the_builder_gives_columns_and_notices_edits(tmp_path, toy_corpus):
    row = CorpusBuilder(Corpus(toy_corpus)).load()["test"][0]
    assert row["tags"][-1] == row["tokens"][-1] == "." and row["tree"].startswith("(<T S[dcl] 0 2>")
    for tag in ("NN", "VB"):
        (tmp_path / "a.mrg").write_text(f"(S ({tag} fish))\n")
        row = CorpusBuilder(Corpus(tmp_path / "a.mrg")).load()["train"][0]
        assert (row["tags"], row["tree"]) == ([tag], f"(S ({tag} fish))")


def test_any_dataset_with_token_and_tag_columns(tmp_path):
    features = datasets.Features(
        text=datasets.List(datasets.Value("string")), ner=datasets.List(datasets.ClassLabel(names=["O", "PER"]))
    )
    part = datasets.Dataset.from_dict({"text": [["Zoë", "swims", "."]], "ner": [[1, 0, -1]]}, features)
    datasets.DatasetDict(train=part, dev=part).save_to_disk(tmp_path)
    corpus = DataOptions(token_column="text", tag_column="ner").open(tmp_path)
    assert next(corpus.read("validation")).tags == ["PER", "O", None]
    with pytest.raises(InputError, match="--token_column"):
        next(DataOptions().open(part).read())


@pytest.mark.slow
def test_the_open_corpora_have_their_documented_sizes(corpora):
    assert sizes(Corpus(corpora / "gmb-ccgbank")) == [2930, 380, 440]
    assert sizes(Corpus(corpora / "ud-ewt")) == [12544, 2001, 2077]
    assert sizes(Corpus(corpora / "ud-ccg-zh")) == [3133, 390, 387]
    assert sizes(Corpus(corpora / "gum-trees"))[0] > 500
    moved = Corpus(corpora / "gmb-ccgbank", redistribute="whole")
    seen, held_out = Counter(tag for s in moved.read("train") for tag in s.tags), list(moved.read("test"))
    assert (len(held_out), sum(tag not in seen for s in held_out for tag in s.tags)) == (298, 351)


def test_a_tagset_picks_a_datasets_column():
    part = datasets.Dataset.from_dict({"tokens": [["fish"]], "upos": [["NOUN"]], "xpos": [["NN"]]})
    assert [next(DataOptions(tagset=name).open(part).read()).tags for name in ("upos", "xpos")] == [["NOUN"], ["NN"]]


@pytest.fixture
def bank(toy_corpus, tmp_path):
    return shutil.copytree(toy_corpus / "data/AUTO", tmp_path / "bank/AUTO")


@pytest.mark.parametrize("store", ["elsewhere", "bank/AUTO/all"])
def test_a_linked_section_is_read(bank, store, tmp_path):
    (bank / "02").rename(tmp_path / store)
    (bank / "02").symlink_to(tmp_path / store)
    assert sizes(Corpus(bank.parent)) == [96, 13, 15]


def test_loops_end_and_no_folder_is_read_twice(bank, tmp_path, monkeypatch):
    (tmp_path / "train.auto").write_text("(<L N X X outside N>)")
    links = {"02/up": "..", "02/out": tmp_path, "02/next": "../21", "21/last": "../02", "00/more": "../23", "a": "a"}
    for name, target in links.items():
        (bank / name).symlink_to(target)
    monkeypatch.chdir(bank)
    assert sizes(Corpus(bank)) == sizes(Corpus(".")) == [96, 13, 15]
    assert len(list(Corpus(bank).read())) == 124


@pytest.mark.parametrize("name", ["03", "02/toy_0202.auto"])
def test_a_broken_link_to_data_is_refused(bank, name):
    (bank / name).symlink_to("unmounted")
    with pytest.raises(InputError, match=f"{name} cannot be opened"):
        sizes(Corpus(bank))
