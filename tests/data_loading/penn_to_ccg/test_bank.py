import json
from pathlib import Path

import pytest
from penn_trees import TREES

from ccgformer import Corpus, CorpusBuilder, InputError, derive
from ccgformer.modeling.ccg.dependencies import dependencies

SAMPLE = Path(__file__).parents[3] / "treebanks" / "sample"
UNFINISHED = "(S-UNF (NP-SBJ (PRP I)) (VP (VBD was)))"


def write(path, *trees):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"( {tree} )\n" for tree in trees or TREES.values()))
    return path


def named(tree, name):
    return tree.replace("otters", name).replace("Jones", name)


def documents(bank, split):
    return {sentence.id.rpartition(".")[0] for sentence in Corpus(bank).read(split)}


def contents(bank):
    return {file.relative_to(bank): file.read_bytes() for file in (bank / "data").rglob("*.*")}


@pytest.fixture
def treebank(tmp_path):
    for genre in ("news", "tales"):
        for name in ("a", "b", "c", "driving test"):
            trees = [named(tree, f"{genre}-{name[0]}") for tree in (TREES["passive"], TREES["long question"])]
            write(tmp_path / "trees" / genre / f"{name}.mrg", *trees)
    return tmp_path / "trees"


def test_documents_are_whole_and_each_genre_is_in_every_split(treebank, tmp_path):
    assert derive(treebank, tmp_path / "bank") == {"trees": 16, "converted": 16, "also_in_training": 0, "failures": {}}
    splits = [documents(tmp_path / "bank", split) for split in ("train", "validation", "test")]
    assert sum(map(len, splits)) == len(set().union(*splits)) == 8
    assert all({name.split("_")[0] for name in split} == {"news", "tales"} for split in splits)


def test_the_bank_does_not_depend_on_where_or_in_what_order_the_files_are(treebank, tmp_path):
    derive(treebank, tmp_path / "one")
    derive(sorted(treebank.rename(tmp_path / "moved").rglob("*.mrg"), reverse=True), tmp_path / "other")
    assert contents(tmp_path / "one") == contents(tmp_path / "other")


def test_a_genre_of_one_document_is_cut_without_loss(tmp_path):
    derive(write(tmp_path / "all.mrg"), tmp_path / "bank")
    bank = Corpus(tmp_path / "bank")
    numbers = [int(sentence.id.rpartition(".")[2]) for split in bank.splits for sentence in bank.read(split)]
    assert len(bank.splits) == 3 and numbers == list(range(1, len(TREES) + 1))


def test_the_journals_sections_and_ids_are_kept(tmp_path):
    for name in ("00/wsj_0001", "02/wsj_0200", "21/wsj_2100", "22/wsj_2200", "23/wsj_2300"):
        write(tmp_path / "wsj" / f"{name}.mrg", named(TREES["passive"], name[-4:]))
    derive(tmp_path / "wsj", tmp_path / "bank")
    assert documents(tmp_path / "bank", "train") == {"wsj_0200", "wsj_2100"}
    assert [sentence.id for sentence in Corpus(tmp_path / "bank").read("test")] == ["wsj_2300.1"]


def test_named_splits_are_kept(tmp_path):
    for split, name in (("train", "passive"), ("dev", "cleft"), ("test", "list")):
        write(tmp_path / "trees" / f"{split}.mrg", TREES[name])
    derive(tmp_path / "trees", tmp_path / "bank")
    assert [next(Corpus(tmp_path / "bank").read(split)).tokens[0] for split in ("validation", "test")] == ["It", "figs"]


def test_a_sentence_of_training_is_left_out_of_the_other_splits(tmp_path):
    shouted = TREES["passive"].replace("otters", "OTTERS").replace("(. .)", "(. !)")
    write(tmp_path / "trees" / "train.mrg", TREES["passive"], TREES["passive"])
    write(tmp_path / "trees" / "dev.mrg", shouted, TREES["cleft"])
    test = write(tmp_path / "trees" / "test.mrg", TREES["list"], TREES["passive"])
    counts = derive(tmp_path / "trees", tmp_path / "bank")
    bank = Corpus(tmp_path / "bank")
    firsts = [[sentence.tokens[0] for sentence in bank.read(split)] for split in ("train", "validation", "test")]
    assert firsts == [["The", "The"], ["It"], ["figs"]] and (counts["converted"], counts["also_in_training"]) == (6, 2)
    assert f"{test}:2: the sentence is also in training" in (tmp_path / "bank" / "failures.log").read_text()


def test_parg_holds_the_dependencies_and_auto_the_tags(treebank, tmp_path):
    derive(treebank, tmp_path / "bank")
    for sentence in Corpus(tmp_path / "bank").read("test", parg=True):
        assert list(sentence.analyses[0].dependencies) == dependencies(sentence.tree, sentence.tokens) != []
        assert sentence.pos[-1] == "."


def test_failures_are_counted_and_listed_with_their_places(tmp_path, cli):
    trees = write(tmp_path / "a.mrg", TREES["passive"], UNFINISHED, "(CODE <x>)", "(S (NP one two))", TREES["list"])
    _, output, _ = cli("derive", trees, "--output", tmp_path / "bank", "--json")
    failures = {"a phrase is marked as unfinished": 1, "the brackets are malformed": 1}
    assert json.loads(output) == {"trees": 4, "converted": 2, "also_in_training": 0, "failures": failures}
    places = [line.split(": ")[0] for line in (tmp_path / "bank" / "failures.log").read_text().splitlines()]
    assert sorted(places) == [f"{trees}:2", f"{trees}:4"]


def test_derivations_are_harmonised_and_keep_their_splits(treebank, tmp_path):
    counts = derive([treebank, SAMPLE], tmp_path / "bank")
    assert counts["converted"] == 16 + 519
    ids = {sentence.id for sentence in Corpus(tmp_path / "bank").read("test")}
    assert ids > {sentence.id for sentence in Corpus(SAMPLE).read("test")}
    assert any("NP[thr]" in sentence.tags for sentence in Corpus(tmp_path / "bank").read("train"))


def test_a_table_can_be_replaced(tmp_path):
    trees = write(tmp_path / "a.mrg", "(S (NP-SBJ (PRP It)) (VP (VBZ sleeps) (PP (IN on) (NP (NN hay)))))")
    (tmp_path / "mine.yaml").write_text("prepositional_verbs:\n  on: sleep\n")
    derive(trees, tmp_path / "bank", tables=tmp_path / "mine.yaml")
    assert next(Corpus(tmp_path / "bank").read()).tags[1] == r"(S[dcl]\NP)/PP"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("head: {}", "head"),
        ("heads: [", "not valid YAML"),
        ("- a", "tables by name"),
        ("type_changes: {N/: [N]}", "N/"),
    ],
)
def test_faulty_tables_are_named(treebank, tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        derive(treebank, tmp_path / "bank", tables=tmp_path / "mine.yaml")


def test_nothing_is_replaced_unasked_or_by_a_run_that_fails(treebank, tmp_path):
    bank = tmp_path / "bank"
    derive(treebank, bank)
    before = contents(bank)
    with pytest.raises(InputError, match="--overwrite"):
        derive(treebank, bank)
    with pytest.raises(InputError, match="unfinished"):
        derive(write(tmp_path / "a.mrg", UNFINISHED), bank, overwrite=True)
    assert contents(bank) == before
    write(tmp_path / "mine" / "data" / "a.mrg")
    with pytest.raises(InputError, match="not a derived bank"):
        derive(treebank, tmp_path / "mine", overwrite=True)
    derive(treebank / "news", bank, overwrite=True)
    assert len(contents(bank)) == len(before) // 2


def test_slips_of_hand_edited_files_are_read(tmp_path):
    (tmp_path / "a.mrg").write_text(
        "( (S\r\n\xa0\xa0(NP-SBJ-1 (PRP I))\r\n  ( (VP (VBD tried) (S (NP-SBJ -NONE- *-1) (VP (TO to)))))))\r\n"
    )
    derive(tmp_path / "a.mrg", tmp_path / "bank")
    assert next(Corpus(tmp_path / "bank").read()).tags == ["NP", r"(S[dcl]\NP)/(S[to]\NP)", r"S[to]\NP"]


def test_the_builder_gives_supertags_and_trees_for_penn_files(tmp_path):
    corpus = Corpus(write(tmp_path / "a.mrg", TREES["existential"], UNFINISHED), tagset="supertag")
    (row,) = CorpusBuilder(corpus, cache_dir=str(tmp_path / "cache")).load()["train"]
    assert (row["tags"][0], row["pos"][0], row["tree"][:10]) == ("NP[thr]", "EX", "(<T S[dcl]")


@pytest.mark.parametrize("pattern", ["masc-ptb/*/VOL15_3.*", "masc-ptb/*/117CWL009.*", "craft-ptb/1160*"])
@pytest.mark.slow
def test_real_trees_convert(corpora, tmp_path, pattern):
    counts = derive(sorted(corpora.glob(pattern)), tmp_path / "bank")
    assert counts["converted"] >= 0.9 * counts["trees"] and "the brackets are malformed" not in counts["failures"]
