"""No layout of files may put held-out sentences in training without a word."""

import pytest

from ccgformer import Corpus, CorpusBuilder, InputError
from ccgformer.data_loading.corpora.leaks import Overlap, digest_of


def folder_of(root, names):
    """Each file has one sentence, whose one word is the file's place in `names`."""
    for number, name in enumerate(names.split()):
        (path := root / name).parent.mkdir(parents=True, exist_ok=True)
        texts = {".auto": f"ID=a.1 PARSER=GOLD\n(<L N NN NN {number} N>)", ".parg": '<s id="a.1"> 0\n<\\s>'}
        path.write_text(texts.get(path.suffix, f"{number}|NN|N") + "\n")
    return root


def division(corpus):
    return {split: "".join(sorted(one.tokens[0] for one in corpus.read(split))) for split in corpus.splits}


@pytest.mark.parametrize(
    "names",
    [
        "wsj02-21.stagged wsj00.stagged wsj23.stagged",
        "wsj_02-21.auto wsj_00.auto wsj_23.auto wsj_24.auto",
        "WSJ02_21.txt WSJ00.txt WSJ23.txt",
        "wsj.02-21.auto wsj.00.auto wsj.23.auto",
        "ccgbank.2-21.auto ccgbank.0.auto ccgbank.23.auto",
        "sec02to21.auto sec00.auto sec23.auto",
        "02-21.auto 00.auto 23.auto",
        "02-21.auto 00.auto 23.auto notes-99.auto",
        "2005x-02-21.auto 2005x-00.auto 2005x-23.auto",
        "section02/a.auto section00/a.auto section23/a.auto",
        "eng.train eng.testa eng.testb",
        "trainSet.auto devSet.auto testSet.auto",
        "en.trn.auto en.valid.auto en.tst.auto",
        "wsj02-21.train.auto wsj22.dev.auto wsj23.test.auto",
        "train/00/a.auto dev/00/a.auto test/01/a.auto",
        "01/train.auto 01/dev.auto 01/test.auto",
        # A document's name is no split's name.
        "data/AUTO/02/driving-test.auto data/AUTO/00/night-train.auto data/AUTO/23/train_test.auto",
        "data/AUTO/02/test.auto data/AUTO/00/license.auto data/AUTO/23/plain.auto data/PARG/02/test.parg",
        "test-bank/AUTO/21/rebank.auto test-bank/AUTO/00/ccgbank.auto test-bank/AUTO/23/sec02.auto",
        "02/driving-test.auto 00/a.auto 23/b.auto",
    ],
)
def test_the_fields_names_for_splits(names, tmp_path, caplog):
    assert division(Corpus(folder_of(tmp_path, names))) == {"train": "0", "validation": "1", "test": "2"}
    assert not caplog.text


@pytest.mark.parametrize("names", ["part-00.auto part-01.auto", "a.auto b.auto", "AUTO/02/test.auto AUTO/02/dev.auto"])
def test_shards_and_a_lone_section_are_taken_whole(names, tmp_path):
    assert division(Corpus(folder_of(tmp_path, names))) == {"all": "01"}


@pytest.mark.parametrize(
    "names",
    [
        "1471-230X-2-21.auto ch5.auto ch23.auto ch40.auto",
        "1471-230X-2-21.auto 1471-230X-3-15.auto ch5.auto ch40.auto",
        "report-2-21.auto ch5.auto ch22.auto ch23.auto",
        "report-2-21.auto ch0.auto ch23.auto ch40.auto",
    ],
)
def test_numbers_that_overlap_or_pass_the_last_section_are_only_names(names, tmp_path):
    assert division(Corpus(folder_of(tmp_path, names))) == {"all": "0123"}


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("train+dev.auto test.auto", "named for two splits"),
        ("wsj00-21.auto wsj23.auto", "holds sections 00-21"),
        ("wsj02-21.auto wsj05.auto wsj23.auto", "both hold section 05"),
        ("ccgbank/train.auto CCGrebank/train.auto", "of CCGbank and of Rebank"),
        ("old/AUTO/02/wsj_0201.auto new/AUTO/02/wsj_0201.auto", "the same part of a treebank"),
    ],
)
def test_what_is_ambiguous_is_refused(names, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        division(Corpus(folder_of(tmp_path, names)))


def test_two_annotations_of_one_text_are_refused_but_a_repeat_is_read(tmp_path, caplog):
    text = " ".join(f"word{number}|NN|N" for number in range(20))
    (tmp_path / "a-train.stagged").write_text(text)
    (tmp_path / "b-train.stagged").write_text(text)
    assert len(list(Corpus(tmp_path).read())) == 2 and "both are read" in caplog.text
    (tmp_path / "b-train.stagged").write_text("``|``|LQU " + text.replace("|N ", "|N/PP "))
    with pytest.raises(InputError, match="more than one corpus"):
        Corpus(tmp_path).read("train")


def test_a_leak_is_found_however_its_quotes_are_spelt(caplog):
    overlap = Overlap.of(map(digest_of, [["``", "Go", "''"], ["a"]]), [['"', "Go", '"'], ["b"]], "test")
    assert (overlap.sentences, overlap.counts(["“", "Go", "”"]), overlap.counts(["b"])) == (1, False, True)
    assert "1 of the 2 test sentences also occur in training" in caplog.text


def test_the_cache_tells_one_column_from_another(tmp_path):
    (path := tmp_path / "a.txt").write_text("Otters NNS B-NP\n")
    found = [CorpusBuilder(Corpus(path, tag_column=column)).load()["train"][0]["tags"] for column in (2, 3)]
    assert found == [["NNS"], ["B-NP"]]


def test_the_parallel_meaning_bank(corpora):
    dutch = Corpus(corpora / "pmb-gold" / "nl")
    training = list(dutch.read("train"))
    assert dutch.splits == ["train", "validation", "test"] and sum(len(one.tokens) for one in training) == 3301
    assert r"(S[dcl]\NP)/NP" in {tag for one in training for tag in one.tags}
