import pickle
from pathlib import Path

import pytest
from meaning_examples import ADJ, AFTER_VERB, BARE, IV, TO, TV, parses
from nltk.sem import Expression
from nltk.sem.drt import DrtExpression
from random_derivations import random_sentence

import ccgformer
from ccgformer import Analysis, Category, Corpus, InputError, Sentence
from ccgformer.meanings.english.category_types import type_for
from ccgformer.meanings.logic.syntax import read_term
from ccgformer.meanings.logic.terms import canonical, type_text
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.normal_form import glue, normal_form
from ccgformer.modeling.ccg.rules import BACKWARD, CONJ, COORD, FORWARD, GAP, Rule
from ccgformer.modeling.parser.system.oracle import oracle
from ccgformer.modeling.parser.system.transitions import State, advance

SAMPLE = Path(__file__).parents[2] / "treebanks" / "sample"
CROSSED = Rule.from_json(">1x")


def act(verb, agent, theme=None, n=1):
    return f"∃e{n}.({verb}(e{n}) ∧ agent(e{n}, {agent})" + (f" ∧ theme(e{n}, {theme}))" if theme else ")")


def attitude(verb, link, clause, theme=""):
    return f"∃e1.({verb}(e1) ∧ agent(e1, ann) ∧ {theme and f'theme(e1, {theme}) ∧ '}{link}(e1, {clause}))"


TERMS = {
    "Every dog barks": f"every x1.(dog(x1), {act('bark', 'x1')})",
    "Nobody runs": f"no x1.(person(x1), {act('run', 'x1')})",
    "Few dogs bark": f"few x1.(dog(x1), {act('bark', 'x1')})",
    "Most|N of the dogs bark": f"most x1.(dog(x1), {act('bark', 'x1')})",
    r"At most|S[asup]\NP three dogs bark": f"at_most_3 x1.(dog(x1), {act('bark', 'x1')})",
    r"At|(S/S)/(S[asup]\NP) least two dogs bark": f"at_least_2 x1.(dog(x1), {act('bark', 'x1')})",
    "Two|(N/N)/(N/N) hundred|N/N dogs bark": f"at_least_200 x1.(dog(x1), {act('bark', 'x1')})",
    "A friend of Mary left": f"a x1.(friend(x1) ∧ of(x1, mary), {act('leave', 'x1')})",
    "Bill|N/N Smith left": act("leave", "bill_smith"),
    "Water runs": f"bare x1.(water(x1), {act('run', 'x1')})",
    "Only John left": f"{act('leave', 'john')} ∧ every x1.({act('leave', 'x1', n=2)}, x1 = john)",
    "Every man who sleeps left": f"every x1.(man(x1) ∧ {act('sleep', 'x1')}, {act('leave', 'x1', n=2)})",
    "A man sings and dances": f"a x1.(man(x1), {act('sing', 'x1')} ∧ {act('dance', 'x1', n=2)})",
    "Ann , Kim or Sue left": " ∨ ".join(act("leave", who, n=n) for n, who in enumerate(["ann", "kim", "sue"], 1)),
    "Ann wrote and Sue edited it": f"{act('write', 'ann', 'it')} ∧ {act('edit', 'sue', 'it', 2)}",
    "Ann promised Sue to leave": attitude("promise", "content", act("leave", "ann", n=2), "sue"),
    "Ann persuaded Sue to leave": attitude("persuade", "content", act("leave", "sue", n=2), "sue"),
    "Ann knows Sue left": attitude("know", "fact", act("leave", "sue", n=2)),
    "Ann seems to swim": f"seem({act('swim', 'ann')})",
    "Ann might not swim": f"might(¬{act('swim', 'ann')})",
    "Ann likes himself": act("like", "ann", "ann"),
    rf"It was|({IV})/(S[pss]\NP) eaten|S[pss]\NP by Ann": "∃e1.(eat(e1) ∧ theme(e1, it) ∧ agent(e1, ann))",
    "Ann 's dog barks": f"the x1.(dog(x1) ∧ of(x1, ann), {act('bark', 'x1')})",
    r"There is|(S[dcl]\NP[thr])/NP no dog running|S[ng]\NP": f"no x1.(dog(x1) ∧ {act('run', 'x1')}, ⊤)",
    "Ann is not happy but|conj tall": "¬happy(ann) ∧ tall(ann)",
    f"Ann is|{TV} no fool": "no x1.(fool(x1), ann = x1)",
    "Ann is taller than Sue": "more_tall(ann, sue)",
    rf"Who|S[wq]/(S[q]/NP) did|(S[q]/{BARE})/NP Kim hire|{BARE}/NP": (
        f"question(which x1.(⊤, {act('hire', 'kim', 'x1')}))"
    ),
    r"Had|(S[inv]/(S[pt]\NP))/NP she called|S[pt]\NP Ann left": f"{act('call', 'she')} → {act('leave', 'ann', n=2)}",
    rf"It is easy|{ADJ}/({TO}/NP) to read|{BARE}/NP": (
        f"∃e1.(easy(e1) ∧ agent(e1, it) ∧ content(e1, ∃x1.{act('read', 'x1', 'it', 2)}))"
    ),
    rf"What|NP/(S[dcl]/NP) he filed|{TV} without|{AFTER_VERB}/(S[ng]\NP) reading|(S[ng]\NP)/NP left": (
        f"bare x1.({act('file', 'he', 'x1')} ∧ ¬{act('read', 'he', 'x1', 2)}, {act('leave', 'x1', n=3)})"
    ),
}


@pytest.mark.parametrize("text", TERMS)
def test_a_construction_has_its_term_and_other_programs_read_it(text):
    meanings = {str(one.meaning): one.meaning for one in parses(text).analyses[:40]}
    assert TERMS[text] in meanings
    meaning = meanings[TERMS[text]]
    assert meaning.type == "t" and not Expression.fromstring(meaning.to("nltk")).free()
    assert not DrtExpression.fromstring(meaning.to("drs")).fol().free()
    assert ccgformer.Meaning((canonical(read_term(str(meaning), "t")("")),)).to("term") == str(meaning)


@pytest.mark.parametrize(
    "text", [*list(TERMS)[:14], *list(TERMS)[15:20], "No dog chased a cat quickly", "Ann believes every dog runs"]
)
def test_all_derivations_of_one_reading_give_one_term(text):
    by_reading = {}
    for analysis in parses(text).analyses[:200]:
        by_reading.setdefault(normal_form(analysis.tree), set()).add(analysis.meaning)
    assert len(parses(text).analyses) > len(by_reading)
    assert all(len(meanings) == 1 for meanings in by_reading.values())


def test_the_parsers_incremental_tree_means_what_the_treebanks_does():
    for gold in list(Corpus(SAMPLE).read("train"))[::4]:
        state = State()
        for action in oracle(gold.tree).actions:
            state = advance(state, action)
        rebuilt = Sentence("1", gold.tokens, [Analysis(gold.tags, "supertag", state.derivation())])
        assert gold.meaning.status == "ok" and rebuilt.meaning == gold.meaning


def test_any_tree_gets_a_term_or_a_reason():
    for seed in range(40):
        meaning = random_sentence(seed).meaning
        assert bool(meaning) != bool(meaning.reason)


def test_every_node_has_a_term_of_its_categorys_type_and_survives_pickling():
    tree = pickle.loads(pickle.dumps(parses("Every man who sleeps left"))).tree
    for node in list(tree.nodes())[:-1]:
        assert node.meaning.type == type_text(type_for(node.category))
    assert str(tree.leaves()[1].meaning) == "λx1.man(x1)"


def built(words, tags, build):
    leaves = [Derivation(Category.parse(tag), at, at + 1) for at, tag in enumerate(tags)]
    return Sentence("1", words.split(), [Analysis(tags, "supertag", build(*leaves))])


def test_gapping_and_clusters_share_their_verb():
    derive = Derivation.derive

    def raised(direction, target, tree):
        return derive(Rule.from_json([direction, target, "NP"]), tree)

    def gapped(he, reads, it, conj, she, them):
        remnants = derive(CROSSED, raised(">T", "S", she), raised("<T", r"S\NP", them))
        first = derive(BACKWARD[0], he, derive(FORWARD[0], reads, it))
        return derive(COORD, first, derive(CONJ, conj, derive(GAP, remnants)))

    def clustered(he, gave, her, it, conj, me, them):
        pairs = [
            derive(BACKWARD[1], raised("<T", r"(S\NP)/NP", a), raised("<T", r"S\NP", b))
            for a, b in ((her, it), (me, them))
        ]
        both = derive(COORD, pairs[0], derive(CONJ, conj, pairs[1]))
        return derive(BACKWARD[0], he, derive(BACKWARD[0], gave, both))

    gapping = built("He reads it and she them", ["NP", TV, "NP", "conj", "NP", "NP"], gapped)
    assert str(gapping.meaning) == f"{act('read', 'he', 'it')} ∧ {act('read', 'she', 'they', 2)}"
    cluster = built("He gave her it and me them", ["NP", f"({TV})/NP", "NP", "NP", "conj", "NP", "NP"], clustered)
    assert "give(e2) ∧ agent(e2, he) ∧ recipient(e2, me) ∧ theme(e2, they)" in str(cluster.meaning)


def test_fragments_and_tags_get_no_formula():
    pieces = built("the the", ["NP/N", "NP/N"], lambda *leaves: glue(leaves))
    assert (pieces.meaning.status, pieces.meaning.term) == ("fragments", None)
    assert str(pieces.meaning) == "no meaning: the parse is in 2 fragments"
    with pytest.raises(InputError, match="2 fragments"):
        pieces.meaning.to("tptp")
    assert len(pieces.tree.interpreted(unfinished=True).parts) == 2
    assert Sentence("1", ["dogs"]).meaning.status == "failed"


def test_a_negation_is_never_read_as_a_mere_word():
    assert "no entry for 'not'" in parses("The not|N barks").meaning.reason
    assert "nothing to deny" in parses("The nobody barks").meaning.reason


def test_a_term_that_would_double_thirty_times_is_given_up():
    def build(he, verb, *rest):
        for at in range(0, len(rest), 4):
            pair = Derivation.derive(COORD, rest[at + 1], Derivation.derive(CONJ, rest[at + 2], rest[at + 3]))
            verb = Derivation.derive(BACKWARD[0], verb, Derivation.derive(FORWARD[0], rest[at], pair))
        return Derivation.derive(BACKWARD[0], he, verb)

    tags = [rf"{AFTER_VERB}/NP", "NP", "conj", "NP"]
    assert built("He left" + " with me or her" * 30, ["NP", IV, *tags * 30], build).meaning.type == "t"

    def nested(*leaves):
        clause = Derivation.derive(BACKWARD[0], *leaves[-2:])
        for at in reversed(range(0, len(leaves) - 2, 4)):
            subject = Derivation.derive(COORD, leaves[at], Derivation.derive(CONJ, *leaves[at + 1 : at + 3]))
            clause = Derivation.derive(BACKWARD[0], subject, Derivation.derive(FORWARD[0], leaves[at + 3], clause))
        return clause

    tags = ["NP", "conj", "NP", f"({IV})/S[dcl]"]
    huge = built("he and she said " * 30 + "it left", [*tags * 30, "NP", IV], nested)
    assert huge.meaning.reason == "its term is too large"


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Every man read a book", ["every x1.(man(x1), a x2", "a x1.(book(x1), every x2"]),
        ("A man read a book", ["a x1.(man"]),
        ("Every dog does not swim", ["every x1.(dog(x1), ¬", "¬every"]),
        ("A man in every city left", ["a x1.(man(x1) ∧ every", "every x1.(city(x1), a x2.(man"]),
        ("A man who owns every dog left", ["a x1.(man"]),
    ],
)
def test_scope_readings_start_with_the_surface_one(text, starts):
    readings = [str(one) for one in parses(text).meaning.readings()]
    assert len(readings) == len(starts) and all(map(str.startswith, readings, starts))


def test_notations():
    meaning = parses("No dog is happy").meaning
    assert {name: meaning.to(name) for name in ("fol", "nltk", "tptp", "drs", "latex")} == {
        "fol": "¬∃x1.(dog(x1) ∧ happy(x1))",
        "nltk": "-exists x1.(dog(x1) & happy(x1))",
        "tptp": "fof(sentence, axiom, ~ ? [X1] : (dog(X1) & happy(X1))).",
        "drs": "([], [-([x1], [dog(x1), happy(x1)])])",
        "latex": r"\textrm{no}\,x_{1}.(\textrm{dog}(x_{1}), \textrm{happy}(x_{1}))",
    }


@pytest.mark.parametrize("word", ["exists", "x", "AT&T", "%", "café", "3.5", "\\", "犬"])
def test_no_word_breaks_a_notation(word):
    meaning = parses(f"The {word}|N is happy").meaning
    assert not Expression.fromstring(meaning.to("nltk")).free() and meaning.to("tptp").isascii()


def test_a_user_overrides_a_word_and_a_category(tmp_path):
    (tmp_path / "own.txt").write_text(
        "# Mine\nbachelor : N = \\x. man(x) & -married(x)\n* : S[dcl]\\NP = λQ f. Q(top, λx. WORD(x))\n", "utf-8"
    )
    meaning = ccgformer.Lexicon(tmp_path / "own.txt").meaning(parses("A bachelor sleeps"))
    assert str(meaning) == "a x1.(man(x1) ∧ ¬married(x1), sleep(x1))"


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        (r"dog : N = \x y. dog(x, y)", "but <e,t> is needed"),
        (r"dog : N = \x. dog(y)", "nothing binds the variable y"),
        (r"dog : N = \x. dog(x", "expected '\\)'"),
        (r"dog : N = \x. x(x)", "wrong type"),
        (r"dog : N = \x. mother(x) = x", "must be a name"),
        ("dog : N/ = top", "not a category"),
        ("dog = factiv", "did you mean factive"),
        ("dog", "expected 'WORDS"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line(entry, complaint, tmp_path):
    (tmp_path / "own.txt").write_text(f"\n{entry}\n")
    with pytest.raises(InputError, match=f"own.txt:2: .*{complaint}"):
        ccgformer.Lexicon(tmp_path / "own.txt")
