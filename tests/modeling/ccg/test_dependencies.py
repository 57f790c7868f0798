import pytest
from toy_trees import CONTROL, FIGS, LONG, QUOTED, SHELL, UNIVERSAL, sentence

from ccgformer.data_loading.formats import auto, parg
from ccgformer.modeling.ccg.dependencies import dependencies


def described(example, **options):
    words, found = example.tokens, dependencies(example.tree, example.tokens, **options)
    return {f"{words[one.predicate]}.{one.slot}{one.reach}={words[one.argument]}" for one in found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHELL, "the.1=shell that.1=shell that.2=cracked cracked.1=we cracked.2U=shell"),
        (FIGS, "sells.1=He sells.2=figs sells.2=dates"),
        (CONTROL, "asked.1=We asked.2=to asked.3=her to.2=swim swim.1B=her"),
        (CONTROL.replace("asked", "promised"), "promised.1=We promised.2=to promised.3=her to.2=swim swim.1B=We"),
        (CONTROL.replace("asked", "promisin’"), "promisin’.1=We promisin’.2=to promisin’.3=her to.2=swim swim.1B=We"),
        (
            CONTROL.replace("asked", "pro\xadmise"),
            "pro\xadmise.1=We pro\xadmise.2=to pro\xadmise.3=her to.2=swim swim.1B=We",
        ),
        (QUOTED, "fed.1B=Otters do.1=Otters do.2=swim not.2=do swim.1B=Otters"),
        (r"{S[dcl] We:NP {IV swim:IV {S[dcl]\NP[conj] and:conj dive:IV } } }", "swim.1=We dive.1U=We"),
        (r"{S[dcl] We:NP {IV swim:IV 'n'dive:S[dcl]\NP[conj] } }", "swim.1=We 'n'dive.1U=We"),
        ("{N {N/N very:(N/N)/(N/N) old:N/N } figs:N }", "very.2=old old.1=figs"),
        (r"{S[dcl] We:NP {IV left:IV {ADV singing:S[ng]\NP } } }", "left.1=We singing.1B=We"),
        (UNIVERSAL, "red.1U=figs ripe.1=figs 的.2=red 的.2=ripe 的.3=sweet fall.1=figs rot.1U=figs"),
    ],
)
def test_dependencies(text, expected):
    assert described(sentence(text)) == set(expected.split())


def test_markup_and_a_table_override_the_shape():
    example = auto.parse_tree(r"(<T S\NP 0 2> (<L (S\NP)/NP X X Crack (S{_}\NP{Y}<1>)/NP{Z}>) (<L NP X X shells NP>) )")
    with_object = r"(S\NP_1)/NP_2"
    assert described(example) == {"Crack.2=shells"}
    assert described(example, use_markup=True) == set()
    assert described(example, use_markup=True, table={r"(S\NP)/NP": with_object}) == {"Crack.2=shells"}
    assert described(example, table={r"(S\NP)/NP": with_object, r"crack (S\NP)/NP": r"(S\NP<1>)/NP"}) == set()


@pytest.mark.parametrize(
    ("name", "count"), [("clauses", 1999), ("adverbs", 1999), ("prepositions", 2000), ("conjuncts", 0)]
)
def test_long_sentences(name, count):
    assert len(dependencies(sentence(LONG[name]).tree)) == count


def test_agreement_with_an_independent_extractor(corpora):
    data = corpora / "gmb-ccgbank/data"
    shared = total = 0
    for path in sorted(data.glob("AUTO/00/*.auto")):
        for example in parg.attach(auto.read(path), data / f"PARG/00/{path.stem}.parg"):
            gold = {one.labelled for one in example.analyses[0].dependencies}
            ours = {one.labelled for one in dependencies(example.tree, example.tokens)}
            shared, total = shared + len(gold & ours), total + len(gold) + len(ours)
    assert 200 * shared / total >= 99
