import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccgformer import Corpus, InputError
from ccgformer.data_loading.formats.auto import parse_tree
from ccgformer.data_loading.formats.registry import write_text
from ccgformer.data_loading.text.raw_text import read_text

TREE = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNP NNS Zoë N>) ) "
    r"(<T S[dcl]\NP 0 2> (<L (S[dcl]\NP)/NP VBZ VBZ cracks (S[dcl]\NP_1)/NP_2>) (<L NP CD CD 007 NP>) ) )"
)
CONLLU = """# sent_id = a
# text = Zoë's fine
1-2\tZoë's\t_\t_\t_\t_\t_\t_\t_\t_
1\tZoë\tZoë\tPROPN\tNNP\tNumber=Sing\t3\tnsubj\t_\t_
2\t's\tbe\tAUX\tVBZ\t_\t3\tcop\t_\t_
2.1\tis\tbe\tAUX\tVBZ\t_\t_\t_\t3:cop\t_
3\tfine\tfine\tADJ\t_\t_\t0\troot\t_\tSpaceAfter=No

"""
PENN = r"""*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*x*
*x*   Copyright (C) 1995          *x*

( (S (NP-SBJ-1 (NNP Zoë) )
    (VP (VBD tried)
      (S (NP-SBJ (-NONE- *-1) ) (NP (CD 1\/2) (-LRB- -LRB-) )))
    (. .) ))
"""
SAMPLES = {
    "a.auto": f"ID=wsj_0001.1 PARSER=GOLD NUMPARSE=1\n{TREE} \n",
    "a.conllu": CONLLU,
    "a.mrg": PENN,
    "a.stagged": "# made by hand\n\n#|#|N/N Zoë|NNP|N\n",
    "a.tsv": "Zoë\tNNP\nNew York\tNNP\n#\t#\nNA\t_\n",
    "a.jsonl": '{"tokens": ["Zoë", "null"], "tags": ["NNP", null]}\n',
    "a.parg": '<s id="a"> 1\n1 \t 0 \t N/N \t 1 \t Zoë wet\n<\\s>\n',
    "a.ccg": "ccg(1,\n lx(np, n, t(n, 'Zoë', 'Zoë', 'NNP', 'O', 'O'))).\n",
}


def read(folder, name, content, **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(Corpus(folder / name, **options).read())


def test_auto(tmp_path):
    (sentence,) = read(tmp_path, "a.auto", SAMPLES["a.auto"])
    assert (sentence.id, sentence.tokens) == ("wsj_0001.1", ["Zoë", "cracks", "007"])
    assert (sentence.tags, sentence.pos) == (["N", r"(S[dcl]\NP)/NP", "NP"], ["NNP", "VBZ", "CD"])
    assert "".join(write_text([sentence], "auto")) == SAMPLES["a.auto"].replace("NNS", "NNP")


@pytest.mark.parametrize(
    "leaf",
    [
        r"(<L (S[b]\NP)/NP VB VB :-) (S[b]\NP)/NP>) )",
        r"(<L ((S[b]\NP)/NP)/ VB VB :-) ((S[b]\NP)/NP)/>))",
        r"(<L (S[b]\NP)/NP VB VB :-)|B-PERSON ((S[b]{_}\NP{Y}<1>){_}/NP{Z}<2>){_}@A>) )",
        r"(<L (S[b]\NP)/NP :-) smile VB O I-VP (S[b]\NP)/NP>) )",
    ],
)
def test_auto_dialects(leaf):
    sentence = parse_tree(f"(<T S lex 0 1> {leaf}")
    assert (sentence.tokens, sentence.tags, sentence.pos) == ([":-)"], [r"(S[b]\NP)/NP"], ["VB"])


def test_penn_loses_traces_and_the_phrases_they_filled(tmp_path):
    (sentence,) = read(tmp_path, "a.mrg", PENN)
    assert (sentence.tokens, sentence.tags) == (
        ["Zoë", "tried", r"1\/2", "-LRB-", "."],
        ["NNP", "VBD", "CD", "-LRB-", "."],
    )
    assert sentence.brackets == r"( (S (NP-SBJ-1 (NNP Zoë)) (VP (VBD tried) (S (NP (CD 1\/2) (-LRB- -LRB-)))) (. .)))"


@pytest.mark.parametrize("text", ["(S\n(NN a)\n(#\n#)\n)\n(S (NN b))", " (S (NN a) (# #))\n# A note\n(S (NN b))"])
def test_penn_layouts(text, tmp_path):
    assert [sentence.tokens for sentence in read(tmp_path, "a.mrg", text)] == [["a", "#"], ["b"]]


@pytest.mark.parametrize("tags", [("(", ")"), ("-LRB-", "-RRB-")])
def test_penn_reads_brackets_that_are_words_even_if_they_are_not_escaped(tags, tmp_path):
    tree = "(S (NP (NP (NN mayor)) (PRN ({} {}) (NP (NN baker)) ({} {}))) (VP (VBD left)) (. .))\n"
    (tmp_path / "bare.mrg").write_text(tree.format(tags[0], "(", tags[1], ")") * 2)
    escaped = tree.format("-LRB-", "-LRB-", "-RRB-", "-RRB-").strip()
    assert [one.brackets for one in Corpus(tmp_path / "bare.mrg").read()] == [escaped] * 2


def test_conllu_gives_words_and_is_rewritten_whole(tmp_path):
    (sentence,) = read(tmp_path, "a.conllu", CONLLU)
    assert (sentence.tokens, sentence.tags) == (["Zoë", "'s", "fine"], ["PROPN", "AUX", "ADJ"])
    assert read(tmp_path, "a.conllu", CONLLU, tagset="xpos")[0].tags == ["NNP", "VBZ", None]
    assert "".join(write_text([sentence], "conllu")) == CONLLU


def test_a_hash_can_be_a_word(tmp_path):
    assert read(tmp_path, "a.stagged", SAMPLES["a.stagged"])[0].tokens == ["#", "Zoë"]
    (sentence,) = read(tmp_path, "a.tsv", SAMPLES["a.tsv"])
    assert (sentence.tokens, sentence.tags) == (["Zoë", "New York", "#", "NA"], ["NNP", "NNP", "#", None])


@pytest.mark.parametrize("name", SAMPLES)
def test_files_as_people_save_them(name, tmp_path):
    text = SAMPLES[name]
    clean = read(tmp_path, name, text)
    encodings = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    for content in [*encodings, text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.rstrip(), text + "\n \n"]:
        assert read(tmp_path, name, content) == clean
    assert read(tmp_path, name.replace(name[1:], name[1:].upper()) + ".gz", gzip.compress(text.encode())) == clean
    assert read(tmp_path, "a.txt", text) == clean
    commented = ("% A note\n\n" if name == "a.ccg" else "# A note\n\n") + text.replace("\n", " \n")
    assert [(s.tokens, s.tags) for s in read(tmp_path, name, commented)] == [(s.tokens, s.tags) for s in clean]


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("a.auto", f"ID=1\n{TREE}\nID=2\n{TREE[:-2]}\n", 4, "unclosed"),
        ("a.auto", "ID=1\n(<L (S\\NP VB VB go S>)\n", 2, "never closed"),
        ("a.auto", "ID=1\n(<T S 0 2> (<L S VB VB go S>) )\n", 2, "announces 2"),
        ("a.auto", "ID=1\n(<T S 0 1> (<L S VB go S>) )\n", 2, "five fields"),
        ("a.mrg", "( (NN a) )\n( (S (NN b)\n( (NN c) )\n", 2, "add ')'"),
        ("a.mrg", "( (NN a) ))\n", 1, "outside any tree"),
        ("a.conllu", CONLLU.replace("\tcop", ""), 5, "10 tab-separated columns"),
        ("a.conllu", CONLLU.rstrip() + "\n" + CONLLU, 11, "blank line missing"),
        ("a.stagged", "a|DT|N\nb|NN\n", 2, "word|POS|category"),
        ("a.tsv", "a\tDT\nb\n", 2, "found 1 column"),
        ("a.tsv", '"a"\t"DT"\n', 1, "without quotation marks"),
        ("a.tsv", "Tag\tWord\nDT\ta\n", 1, "swap the columns"),
        ("a.tsv", 'a\tDT\n""""\tQ\n', 2, "without quotation marks"),
        ("a.tsv", "# id = 1\na\tDT\n# id = 2\nb\tDT\n", 3, "blank line missing"),
        ("a.auto", f"ID=1\n{TREE}\nID=2 PARSER=GOLD NUMPARSE=1\n", 3, "cut short"),
        ("a.ccg", "ccg(1, t(n, a)).\nCCG(2,\n t(n, b)).\n", 3, "in no derivation"),
        ("a.ccg", "% A note\ncgg(1, t(n, a)).\nccg(2, t(n, b)).\n", 2, "in no derivation"),
        ("a.ccg", "ccg(1, t(n, a)).\n/* ccg(2, t(n, b)).\n", 2, "never closed"),
        ("a.ccg", "ccg(1, t(n, a)).\nccg_analysis(2, 1, b, ok, none, [b]).\n", 2, "expected 'ccg('"),
        ("a.conllu", "9" * 5000 + "\ta" * 9, 1, "expected word 1"),
        ("a.jsonl", '{"tokens": ["\\ud800"]}\n', 1, "surrogate"),
        ("a.jsonl", '{"tokens": ["a"], "score": "high"}\n', 1, "must hold numbers"),
        ("a.jsonl", '{"tokens": ["a"], "brackets": 3}\n', 1, "must hold strings"),
        ("a.jsonl", '{"tokens": ["a"], "tags": []}\n', 1, "one entry for each"),
        ("a.jsonl", '{"tokens": ["a"]}\n{"tokens"\n', 2, "not JSON"),
        ("a.tsv", "é\tX\n".encode() * 9 + "é\tX\n".encode("cp1252"), 10, "neither all UTF-8"),
        ("a.txt", "Just some plain prose.\n", 1, "cannot tell the format"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_faults_are_refused_with_file_line_and_cause(name, content, line, cause, tmp_path):
    with pytest.raises(InputError, match=f"{name}:{line}: .*{re.escape(cause)}"):
        read(tmp_path, name, content)


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no sentences"):
        read(tmp_path, "a.conllu", "")


def test_raw_text_is_split_as_treebanks_are():
    lines = enumerate(["Otters  don't nap, and they can’t.", "", 'Dr. Ng said "go". We left.'], 1)
    assert [(s.id, " ".join(s.tokens)) for s in read_text(lines, tokenized=False)] == [
        ("1", "Otters do n't nap , and they ca n’t ."),
        ("3.1", 'Dr. Ng said " go " .'),
        ("3.2", "We left ."),
    ]


@given(st.text("ab \"'’`.,()-&$n't", max_size=16))
def test_raw_text_loses_no_character(line):
    tokens = [token for sentence in read_text([(1, line)], tokenized=False) for token in sentence.tokens]
    assert "".join(tokens).replace("`", "") == line.replace(" ", "").replace("`", "")  # Backticks may be Markdown's.


def test_a_conllu_file_has_one_kind_of_tag(tmp_path):
    text = "".join(f"1\tfish\t_\tNOUN\t_\t_\t_\t_\t_\t{misc}\n\n" for misc in ("_", "Supertag=(NP)"))
    assert [sentence.tags for sentence in read(tmp_path, "a.conllu", text)] == [[None], ["NP"]]


def test_supertags_in_columns_get_their_standard_spelling(tmp_path):
    assert read(tmp_path, "a.tsv", "crack\tS\\NP/NP\n", tagset="supertag")[0].tags == [r"(S\NP)/NP"]
    with pytest.raises(InputError, match=r"a\.tsv:1: .*never closed"):
        read(tmp_path, "a.tsv", "crack\t(S\\NP\n", tagset="supertag")


def test_an_n_best_list_stays_one_sentence(tmp_path):
    tree = TREE.replace("NNS", "NNP")
    text = "".join(f"ID=1 PARSER=ccgformer NUMPARSE=2 RANK={n} SCORE=-{n}.5000\n{tree} \n" for n in (1, 2))
    (sentence,) = read(tmp_path, "a.auto", text)
    assert "".join(write_text([sentence], "auto")) == text


def test_columns_hold_no_formula_unless_asked(cli, tmp_path):
    words = ["=1+1", "@Maria", "+A1", '"=A1', "-5", "--", "-LRB-", "'s"]
    (source := tmp_path / "a.jsonl").write_text(json.dumps({"tokens": words, "tags": words}))
    safe, bare = (cli("convert", source, "--to", "columns", *flag)[1] for flag in ([], ["--bare_cells"]))
    shown = ["&#61;1+1", "&#64;Maria", "&#43;A1", "&#34;=A1", *words[4:]]
    for text, cells in ((safe, shown), (bare, words)):
        assert text.splitlines()[1:-1] == [f"{cell}\t{cell}" for cell in cells]
        assert [(one.tokens, one.tags) for one in read(tmp_path, "a.tsv", text)] == [(words, words)]
