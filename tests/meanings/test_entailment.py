import pytest
from meaning_examples import BARE, IV, TV, parses

from ccgformer.meanings.meaning import NO_TREE
from ccgformer.meanings.proofs import prover
from ccgformer.meanings.proofs.axioms import read_axioms
from ccgformer.meanings.proofs.entailment import judge

pytest.importorskip("z3")

AT_MOST = r"At most|S[asup]\NP"
IS_A = f"is|{TV} a"


def verdict(problem, **options):
    *premises, hypothesis = ([parses(text).meaning] for text in problem.split(" / "))
    return judge(premises, [hypothesis], **options)


PROBLEMS = {
    "entailment": [
        f"Every dog barks / Rex {IS_A} dog / Rex barks",
        "No dog barks / No big dog barks",
        "Few dogs bark / Few dogs bark quickly",
        "Most dogs bark quickly / Most dogs bark",
        "Five big dogs bark / Three dogs bark",
        f"{AT_MOST} three dogs bark / {AT_MOST} five big dogs bark",
        "A poodle sprints / An animal runs",
        "Ann knows Sue left / Sue left",
        f"Ann managed to swim / Ann swims|{IV}",
        "Ann wants a big dog / Ann wants a dog",
        f"Ann does not own|{BARE}/NP any dog / Ann owns no poodle",
        "If it rains Ann sings / It rains / Ann sings",
        "Ann is taller than Sue / Sue is taller than Kim / Ann is taller than Kim",
        "The dog barks / The dog is happy / A happy|N/N dog barks",
        "Cats and dogs run / Dogs run",
        "A black and white dog runs / A dog runs",
        r"More cats than|(NP\NP)/NP dogs came / Ten dogs came / "
        r"More|S[adj]\NP than|((N/N)/(N/N))\(S[adj]\NP) ten cats came",
    ],
    "contradiction": [
        "Nobody runs / A man sprints",
        "Exactly two dogs bark / Three dogs bark",
        "Only Ann left / Ann is happy / Sue is|(S[dcl]\\NP)/(S[adj]\\NP) not happy / Sue left",
        f"Ann failed to swim / Ann swims|{IV}",
        f"A man swims|{IV} / A man does not swim",
    ],
    "neutral": [
        "Most big dogs bark / Most dogs bark",
        "Most dogs bark / Most dogs run / Every dog barks",
        "Three dogs bark / Five dogs bark",
        f"{AT_MOST} three dogs bark / A dog barks",
        "Few dogs bark / A dog barks",
        "An animal runs / A poodle runs",
        "A cat runs / A man runs",
        "Ann believes Sue left / Sue left",
        f"Ann tried to swim / Ann swims|{IV}",
        f"Ann may swim / Ann swims|{IV}",
        f"Ann {IS_A} former student / Ann {IS_A} student",
        rf"Ann wants a unicorn / There is|({IV})/NP a unicorn",
        rf"Ann books|{TV} it / There is|({IV})/NP a book",
        "If it rains Ann sings / Ann sings",
        f"Did|(S[q]/{BARE})/NP Ann leave / Ann left",
        f"Some dogs swim|{IV} / Some dogs do not swim",
    ],
}


@pytest.mark.parametrize(("problem", "label"), [(one, label) for label in PROBLEMS for one in PROBLEMS[label]])
def test_problem(problem, label):
    answer = verdict(problem)
    assert (answer.label, answer.reason) == (label, "countermodel" if label == "neutral" else "proof")
    assert bool(answer) == (label == "entailment")


def test_only_the_axioms_that_a_proof_needs_are_listed():
    assert verdict("A poodle chased a cat / A dog chased a cat").axioms == ("∀x1.(poodle(x1) → dog(x1))",)


def test_a_users_axioms_chain():
    axioms = read_axioms("own", enumerate(["all x.(wug(x) -> blick(x))", "all x.(blick(x) -> dog(x))"], 1))
    assert verdict("A wug runs / An animal runs", axioms=axioms) and not verdict("A wug runs / An animal runs")


def test_without_one_scene_two_indefinites_do_not_clash():
    assert verdict(f"A man swims|{IV} / A man does not swim", same_scene=False).label == "neutral"
    assert verdict(f"The man swims|{IV} / The man does not swim", same_scene=False).label == "contradiction"


def test_a_neutral_says_why(monkeypatch):
    assert verdict("No dog runs / A dog runs / Ann left").reason == "inconsistent premises"
    assert judge([[parses("Ann left").meaning]], [[NO_TREE]]).reason == "no meaning"
    monkeypatch.setattr(prover, "STEPS", 10)
    assert verdict("Every dog barks / Every big dog barks").reason == "gave up"


def test_a_problem_with_only_infinite_models_ends():
    endless = ["all x.exists y.more_tall(y, x)"]
    answer = verdict("Ann is taller than Sue / Kim left", axioms=read_axioms("own", enumerate(endless, 1)))
    assert (answer.label, answer.reason) == ("neutral", "gave up")


def test_a_later_parse_can_give_the_proof():
    wrong, right, hypothesis = (parses(text).meaning for text in ("A cat runs", "A dog sprints", "A dog runs"))
    assert judge([[wrong, NO_TREE, right]], [[hypothesis]]).premises == (right,)
