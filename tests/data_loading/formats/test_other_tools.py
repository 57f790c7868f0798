"""The habits of other parsers and taggers, as their files show them."""

import json

import pytest

from ccgformer import Corpus, InputError

WE_SWIM = r"(<T S[dcl] 1 2> (<L NP POS POS We NP>) (<L S[dcl]\NP POS POS swim S[dcl]\NP>) )"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="file.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        r"ccg( 1, bx( s:dcl/ np, t(s:dcl/ np, a, a, 'VB', 'O', 'O'), t((s \ np)\ (s\np), b, b, 'RB', 'O', 'O') ) ).",
        r"ccg(1, gbx(s:dcl/np, 2, t(s:dcl/np, a, a, 'VB'), t((s:X\np)\(s:X\np), b, b, 'RB'))).",
        "# made by C&C\n\n"
        r"ccg(1, bx('S[dcl]/NP', lf(1,1,'S[dcl]/NP'), lf(1,2,'(S[X]\NP)\(S[X]\NP)')))."
        "\nw(1, 1, 'a', 'a', 'VB', 'O', 'O', 'N').\nw(1, 2, 'b', 'b', 'RB', 'O', 'O', 'N').",
    ],
)
def test_prolog_dialects(text, saved):
    (one,) = Corpus(saved(text)).read()
    assert (one.tokens, one.tags, one.pos) == (["a", "b"], ["S[dcl]/NP", r"(S\NP)\(S\NP)"], ["VB", "RB"])


def test_words_without_a_derivation_are_a_failure(saved):
    text = "w(1, 1, of, of, 'IN', 'O', 'O', 'N').\nccg(2, lf(2,1,'N')).\nw(2, 1, figs, fig, 'NNS', 'O', 'O', 'N').\n"
    found = [(one.tokens, one.analyses[0].status) for one in Corpus(saved(text)).read()]
    assert found == [(["of"], "failed"), (["figs"], "ok")]


@pytest.mark.parametrize("placeholder", ["(<L NP POS POS FAILED NP>)", "(<L NP NN NN fail N>)", ""])
def test_a_placeholder_is_a_failure(placeholder, saved, cli):
    gold = saved(f"ID=a PARSER=GOLD\n{WE_SWIM}\nID=b PARSER=GOLD\n{WE_SWIM.replace('We', 'You')}\n", "gold.auto")
    parses = saved(f"ID=1\n{WE_SWIM}\nID=2\n{placeholder}\n")
    assert [one.analyses[0].status for one in Corpus(parses).read()] == ["ok", "failed"]
    scores = json.loads(cli("score", "--data", gold, "--predictions", parses, "--json")[1])
    assert (scores["coverage"], scores["failed"]) == (50, 1)


def test_the_word_fail_is_no_failure(saved):
    (one,) = Corpus(saved("ID=1\n(<T NP 0 1> (<L N NN NN fail N>) )")).read()
    assert one.tokens == ["fail"]


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        (f"ID=1\n{WE_SWIM}", None),
        (f"ID=1\n{WE_SWIM.replace('POS POS We', 'PRP PRP We')}", ["PRP", "POS"]),
        ("ccg(1, t(n, 'figs', 'XX', 'XX', 'XX', 'XX')).", None),
        ("a|XX|N/N b|XX|N", None),
        ("a|XX|N/N b|NN|N", ["XX", "NN"]),
    ],
)
def test_stand_ins_are_no_tags(text, pos, saved):
    (one,) = Corpus(saved(text)).read()
    assert (one.pos, one.lemmas) == (pos, None)


@pytest.mark.parametrize("second_header", ["ID=1\n", ""])
def test_an_n_best_list_without_scores(second_header, saved):
    other = WE_SWIM.replace("[dcl]", "[b]")
    found = Corpus(saved(f"ID=1\n{WE_SWIM}\n{second_header}{other}\nID=2\n{WE_SWIM}\n")).read()
    assert [(one.id, len(one.analyses)) for one in found] == [("1", 2), ("2", 1)]


@pytest.mark.parametrize(
    ("text", "tagset", "tags"),
    [
        (r"Cats||N ran||S\NP", "supertag", ["N", r"S\NP"]),
        (r"Cats|N ran|S\NP", "supertag", ["N", r"S\NP"]),
        (r"Cats|cat|NNS|I-NP|O|N ran|run|VBD|I-VP|O|S\NP", "supertag", ["N", r"S\NP"]),
        ("# C&C\n\nran_2 S\\NP 1 Cats_1 0\n<c> Cats|NNS|N ran|VBD|S\\NP\n\n", "supertag", ["N", r"S\NP"]),
        ("(ncsubj ran_1 Cats_0 _)\n<c> Cats|NNS|N ran|VBD|S\\NP\n\n", "supertag", ["N", r"S\NP"]),
        ("Cats|NNS|I-ORG ran|VBD|O", "pos", ["NNS", "VBD"]),
        ("Cats|cat|NNS|O ran|run|VBD|O", "pos", ["NNS", "VBD"]),
        ("Cats/NNS ran/VBD", "pos", ["NNS", "VBD"]),
        ("Cats_NNS ran_VBD", "pos", ["NNS", "VBD"]),
        (r"Cats_N ran_S\NP", "supertag", ["N", r"S\NP"]),
        ("-DOCSTART- -X- O\n\nCats NNS B-NP\nran VBD B-VP", "pos", ["NNS", "VBD"]),
        ("1\tCats\tcat\tNOUN\n2\tran\trun\tVERB", "upos", ["NOUN", "VERB"]),
        ("Cats\tNNS\tN\nran\tVBD\tS\\NP", "supertag", ["N", r"S\NP"]),
        ("Cats\tcat\tCON\tn\t[]\nran\trun\tEPS\ts:dcl\\np\t[Theme]", "supertag", ["N", r"S[dcl]\NP"]),
        ("1\tCats\t_\tNNS\tNNS\t_\t2\ta\t_\t_\n2\tran\t_\tVBD\tVBD\t_\t0\tb\t_\t_\n \n", "pos", ["NNS", "VBD"]),
    ],
)
def test_what_the_fields_of_tagged_text_hold(text, tagset, tags, saved):
    (one,) = Corpus(saved(text)).read()
    assert (one.tokens, one.tagset, one.tags) == (["Cats", "ran"], tagset, tags)


def test_a_column_is_chosen_by_number_or_heading(saved):
    path = saved("pos\tword\tner\nNNP\tDevon\tB-LOC\n")
    assert [next(Corpus(path, tag_column=column).read()).tags for column in (1, "NER")] == [["NNP"], ["B-LOC"]]
    assert next(Corpus(path).read()).tokens == ["Devon"]
    with pytest.raises(InputError, match="no column '4'; for --tag_column give a number from 1 to 3"):
        next(Corpus(path, tag_column=4).read())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\tb\tc\nd\te\tf", "choose one with --tag_column"),
        (r"We/NP saw/(S\NP)/NP it/NP", "write word|category"),
        ("word\tpos\tcat\n\tNNP\tN\n\tVBD\tS", "found 3 column"),
        ('<candc><ccg><lf word="a" cat="N"/><ccg/></ccg></candc>', "found <ccg>"),
        ('{"type": "n", "rule": "L", "text": "a"}\n{"type": "n", "rule"', ":2: the JSON is broken or cut short"),
        ("DT\tThe\nNNS\totters\nVBP\tswim", "column 1 holds tags where words belong"),
        ("NP/N\tThe\nN\totters\nS\\NP\tswim", "column 1 holds tags where words belong"),
        ("pos\tcat\nNNP\tN\nVBZ\tS\\NP", "column 1 holds tags where words belong"),
        ("\n# No more than a comment.", "holds no sentences"),
        ("Plain prose has no tags at all.", "cannot tell the format"),
    ],
)
def test_what_cannot_be_told_is_refused(text, cause, saved):
    with pytest.raises(InputError, match=cause):
        list(Corpus(saved(text)).read())


@pytest.mark.parametrize(("gold", "theirs"), [("``", '"'), ("''", "”"), ("`", "‘"), ("--", "—"), ("-LRB-", "(")])
def test_score_takes_any_spelling_of_a_mark(gold, theirs, saved, cli):
    files = saved(f"a\tDT\n{gold}\tSYM\n", "gold.tsv"), saved(f"a\tDT\n{theirs}\tSYM\n", "theirs.tsv")
    assert json.loads(cli("score", "--data", files[0], "--predictions", files[1], "--json")[1])["accuracy"] == 100


def test_lambeqs_keys_may_come_in_any_order(saved):
    tree = {"type": "np", "rule": "U", "children": [{"type": "n", "rule": "L", "text": "figs"}]}
    for text in (json.dumps(tree, sort_keys=True), json.dumps([tree], indent=2)):
        assert [one.tags for one in Corpus(saved(text, "trees.jsonl")).read()] == [["N"]]


def test_jiggs_several_roots_are_fragments(saved):
    tokens = '<tokens><token id="t" form="a"/><token id="u" form="b"/></tokens>'
    spans = '<span id="p" symbol="N" children="t"/><span id="q" symbol="PP" children="u"/>'
    (one,) = Corpus(saved(f'<root><sentence>{tokens}<ccg root="p q">{spans}</ccg></sentence></root>')).read()
    assert (one.tokens, one.tags, one.analyses[0].status) == (["a", "b"], ["N", "PP"], "fragments")


@pytest.mark.parametrize(
    ("format", "body"),
    [
        ("candc", '<candc><ccg><lf word="&e;" cat="N"/></ccg></candc>'),
        ("jigg", '<root><sentence><tokens><token id="t" surf="&e;"/></tokens></sentence></root>'),
    ],
)
@pytest.mark.parametrize("doctype", ['[<!ENTITY e "x">]', '[<!ENTITY e SYSTEM "e.dtd">]', 'SYSTEM "e.dtd"'])
def test_xml_entities_are_not_expanded(format, body, doctype, saved):
    saved('<!ENTITY e "x">', "e.dtd")
    with pytest.raises(InputError, match="the entity 'e' is not expanded"):
        list(Corpus(saved(f"<!DOCTYPE a {doctype}>\n{body}"), format).read())
