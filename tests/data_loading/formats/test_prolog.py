import pytest
from toy_trees import by_rules

from ccgformer.data_loading.formats.exports import prolog
from ccgformer.modeling.errors import InputError

BOXER = r"""% A comment.
:- op(601, xfx, (/)).
ccg(7, rp(s:dcl, ba(s:dcl,
  ba(np, lx(np, n, t(n, 'O\'Neil', 'o''neil', 'NNP', 'I-NP', 'O')),
    lp(np\np, t(comma, ',', ',', ',', 'O', 'O'),
      conj(np\np, np, t(conj, 'and', 'and', 'CC', 'O', 'O'), t(np:nb, 'a\\b', 'a', 'NN', 'O', 'O')))),
  ba(s:dcl\np, t(s:dcl\np, 'swim', 'swim', 'VBP', 'O', 'O'), t((s:X\np)\(s:X\np), 'on', 'on', 'RB', 'O', 'O'))),
  t(period, '.', '.', '.', 'O', 'O'))).
id(a, [7]).
"""
PMB = r"""ccg(1,
 ba(s:q, t(s:q, 'Ja', [lemma:'ja', verbnet:['a]', 'b'], from:0]), t(s:q\s:q, '?', [lemma:'?']))).
"""


def read(tmp_path, text, **options):
    (path := tmp_path / "bank.pl").write_text(text)
    return list(prolog.read(path, **options))


@pytest.mark.parametrize("ccgbank", [False, True])
def test_boxer(tmp_path, ccgbank):
    (example,) = read(tmp_path, BOXER, ccgbank=ccgbank)
    assert (example.id, example.lemmas[0], example.pos[0]) == ("7", "o'neil", "NNP")
    assert example.tags == ["N", ",", "conj", "NP[nb]", r"S[dcl]\NP", r"(S\NP)\(S\NP)", "."]
    expected = r"punctR(<0(coord(tc(O'Neil), punctL(,, conj(and, a\b))), <0(swim, on)), .)"
    assert by_rules(example.tree, example.tokens) == expected


def test_pmb(tmp_path):
    (example,) = read(tmp_path, PMB)
    assert (example.tags, example.lemmas, example.pos) == (["S[q]", r"S[q]\S[q]"], ["ja", "?"], None)
    assert read(tmp_path, PMB, ccgbank=True)[0].tags == ["S[q]", r"S\S"]


@pytest.mark.parametrize("ccgbank", [False, True])
def test_a_deep_tree(tmp_path, ccgbank):
    text = "ccg(1," + "fa(n, t(n/n, 'old', []),\n" * 1999 + "t(n, 'figs', [])" + ")" * 2000 + "."
    assert read(tmp_path, text, ccgbank=ccgbank)[0].tree.end == 2000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("We swim\n", ":1: expected 'ccg\\('"),
        (PMB[:-4], ":2: expected '\\)' but the derivation stops"),
        (PMB.replace("ba(", "bax("), ":2: 'bax' is not a rule; did you mean"),
        (PMB.replace(r"s:q\s:q", "s:q\\"), ":2: .* is not a category"),
        (PMB.replace("t(s:q,", "lf(s:q,"), ":2: expected a sentence number"),
        (PMB.strip() + " " + PMB, ":2: a second derivation"),
    ],
)
def test_bad_files(tmp_path, text, message):
    with pytest.raises(InputError, match="bank.pl" + message):
        read(tmp_path, text)


def test_combinators_explain_nearly_all_of_ccgweb(corpora):
    sentences = [example for path in corpora.glob("ccgweb/*") for example in prolog.read(path)]
    rules = [node.rule.name for example in sentences for node in example.tree.nodes()]
    assert (len(sentences), rules.count("lex")) == (200, 1350)
    assert rules.count("tc2") <= 2
