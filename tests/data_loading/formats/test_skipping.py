"""`skip_bad`: a malformed entry is listed, and its neighbours are read as they would be without it."""

import json

import datasets
import pytest
from toy_trees import BREAD, FIGS, GOAT, sentence

from ccgformer import Corpus, CorpusBuilder, InputError
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.data_loading.sources import DataOptions
from ccgformer.training.recipes import Recipe

ROW = "1\t@\t_\tX\t_\t_\t_\t_\t_\t_\n\n"
# A good entry whose word is @, and bad ones.
ENTRIES = {
    "a.auto": (
        "ID=@\n(<L N X X @ N>)\n",
        ["ID=x\n(<T N 0 1> (<L N X X x N>)\n", "ID=x PARSER=GOLD NUMPARSE=1\n", "?\n"],
    ),
    "a.parg": (
        '<s id="@"> 0\n0 0 N/N 1 @ @\n<\\s>\n',
        ['<s id="x"> 0\n', '<s id="x"> 0\n0 9 N 1 x x\n<\\s>\n', "0\n<\\s>\n"],
    ),
    "a.mrg": ("( (S\n  (NN @)))\n", ["( (S\n  (NN x))\n", "( (S (NN x)))\n  (NN x)\n  (NN x)))\n", "( (S x y z))\n"]),
    "a.trees": ("(S (NN @))\n", ["(S (NN x)\n", "(S (NN x)))\n"]),
    "a.conllu": (ROW, [ROW.replace("\tX", ""), ROW.replace("1", "2")]),
    "a.stagged": ("@|X|N\n", ["x|X|(N\n", "x|X x|X|N\n"]),
    "a.tsv": ("@\tN\n\n", ["x\tN\nx\n\n"]),
    "a.jsonl": ('{"tokens": ["@"]}\n', ['{"tokens": \n', '{"tokens": ["x"], "tags": []}\n']),
    "a.ccg": (
        "ccg(1,\n t(n, '@')).\n",
        ["ccg(2,\n lx(np, n, t(n, x)\n", "ccg_analysis(2, 1, x, ok, none, [x]).\nccg(2, t(/)).\n", "cg(2, t(n, x)\n"],
    ),
}


@pytest.mark.parametrize(("name", "bad"), [(name, bad) for name, (_, faulty) in ENTRIES.items() for bad in faulty])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_only_the_bad_entry_is_lost(name, bad, position, tmp_path, caplog):
    entries = [ENTRIES[name][0].replace("@", word) for word in "ab"]
    entries.insert(position, bad)
    (path := tmp_path / name).write_text("".join(entries))
    with pytest.raises(InputError, match=rf"{name}:\d"):
        list(Corpus(path).read())
    corpus = Corpus(path, skip_bad=True)
    for _ in range(2):
        assert [example.tokens for example in corpus.read()] == [["a"], ["b"]]
    (message,) = corpus.skipped
    line = int(message.removeprefix(f"{path}:").partition(":")[0]) - "".join(entries[:position]).count("\n")
    assert 1 <= line <= bad.count("\n") and caplog.messages == [f"skipped {message}"]


def test_the_rest_of_a_wrapped_derivation_is_no_sentence(tmp_path):
    (path := tmp_path / "a.auto").write_text("ID=1\n(<T N 0 1>\n(<L N X X x N>)\n)\nID=2\n(<L N X X a N>)\n")
    assert [example.id for example in Corpus(path, skip_bad=True).read()] == ["2"]


def test_a_skipped_entry_keeps_its_number_and_a_wrong_tagset_is_not_skipped(tmp_path):
    (path := tmp_path / "a.tsv").write_text("a\tN\n\nx\n\ny\t(N\n\nb\tN\n")
    assert [example.id for example in Corpus(path, tagset="supertag", skip_bad=True).read()] == ["1", "4"]
    (path := tmp_path / "a.conllu").write_text("1\ta\t_\tNOUN\tNN\t_\t0\troot\t_\t_\n\n")
    with pytest.raises(InputError, match="supertag tags are needed"):
        list(Corpus(path, tagset="supertag", skip_bad=True).read())


@pytest.fixture
def bank(tmp_path):
    """In each split, the first derivation is broken. So are the dependencies of the test split's second."""
    examples = [sentence(text, f"s{number}") for number, text in enumerate([GOAT, BREAD, FIGS])]
    auto, parg = ("".join(write_text(examples, format)) for format in ("auto", "parg"))
    (tmp_path / "predicted.auto").write_text(auto)
    (folder := tmp_path / "bank").mkdir()
    for split in ("train", "test"):
        (folder / f"{split}.auto").write_text(auto.replace("goat N>", "goat"))
    (folder / "test.parg").write_text(parg.replace("We bake", "We"))
    return folder


def test_score_counts_what_its_split_lost_and_keeps_parg_aligned(bank, cli):
    command = ["score", "--data", bank, "--predictions", bank.parent / "predicted.auto", "--json"]
    assert cli(*command)[0] == 2
    scores = json.loads(cli(*command, "--skip_bad")[1])
    assert (scores["skipped"], scores["sentences"], scores["labelled_f1"]) == (2, 1, 100)
    assert scores["gold_dependencies"] == "the corpus's own (PARG)"
    with (bank.parent / "predicted.auto").open("a") as file:
        file.write("ID=9\n(<L N X X stray N>)\n")
    assert "matches no gold sentence" in cli(*command, "--skip_bad")[2]


@pytest.mark.slow
def test_a_model_is_scored_on_what_is_left(bank, cli, trained):
    scores = json.loads(cli("score", "--data", bank, "--model", trained("classifier"), "--skip_bad", "--json")[1])
    assert (scores["skipped"], scores["sentences"]) == (1, 2)


def test_inspect_and_convert(bank, cli):
    counts = json.loads(cli("inspect", bank, "--split", "test", "--skip_bad", "--json")[1])
    assert (counts["sentences"], counts["skipped"]) == (2, 1) and "test.auto:2: " in counts["skipped_entries"][0]
    assert cli("convert", bank, "--to", "stagged", "--skip_bad")[1].count("\n") == 4


def test_the_cache_neither_hides_a_fault_nor_forgets_the_list(bank):
    for _ in range(2):
        corpus = Recipe.load("classifier", {"skip_bad": "true"}).data_options().open(bank)
        assert len(CorpusBuilder(corpus).load()["train"]) == len(corpus.skipped) == 2
    with pytest.raises(InputError, match=r"train\.auto:2"):
        CorpusBuilder(Corpus(bank)).load()


def test_a_datasets_row():
    part = datasets.Dataset.from_dict({"tokens": [["x"], ["a"]], "tags": [[], ["N"]]})
    corpus = DataOptions(skip_bad=True).open(part)
    assert [example.tokens for example in corpus.read()] == [["a"]] and "(all):1: " in corpus.skipped[0]
