"""Model-written Penn trees with missing verbs and objects, each with dependencies that it must have and must lack."""

import re

from penn_trees import converted

_TAGS = {
    "NNP": "Ann Sue Tom Bill Monday Friday Rome Oslo",
    "NNS": "novels poems plays roses tulips lilies figs papers",
    "NN": "tea bread",
    "VBZ": "reads is has wants says lives",
    "VBD": "did gave sent met filed bought wrote edited",
    "VBN": "read written",
    "VBG": "reading",
    "VB": "write drink pick find cut",
    "JJ": "happy sad hot ripe easy",
    "RB": "then too enough often",
    "IN": "in on without for that with",
    "TO": "to",
    "CC": "and",
    "WDT": "which",
    "PRP": "us",
    ",": ",",
    "-NONE-": "0 * *T*-1 *RNR*-1",
}
_TAG_OF = {word: tag for tag, words in _TAGS.items() for word in words.split()}
_NOVELS = "(S (NP-SBJ-1 Ann) (VP reads (NP-2 novels)))"
_ROSES = "(VP gave (NP-1 Ann) (NP-2 roses))"
_TO = "(S (NP-SBJ *) (VP to (VP {} (NP *T*-1))))"
_FOR_US = "(SBAR (WHNP-1 0) for (S (NP-SBJ us) (VP to (VP {} (NP *T*-1)))))"

# A dependency is "predicate.slot=argument", and one with "!" must be absent.
CASES = {
    "gapping": (f"(S {_NOVELS} and (S (NP-SBJ=1 Sue) (NP=2 poems)))", "reads.1=Sue reads.2=poems !reads.2=Sue"),
    "several gaps": (
        f"(S {_NOVELS} , (S (NP-SBJ=1 Sue) , (NP=2 poems)) , and (S (ADVP then) (NP-SBJ=1 Tom) (VP (NP=2 plays))))",
        "reads.1=Sue reads.2=poems reads.1=Tom reads.2=plays reads.1=Ann reads.2=novels",
    ),
    "gapped auxiliary and verb": (
        "(S (S (NP-SBJ=1 Ann) (VP has (ADVP often) (VP read (NP=2 novels)))) and (S (NP-SBJ=1 Sue) (NP=2 poems)))",
        "has.1=Sue read.1=Sue read.2=poems !has.2=poems",
    ),
    "gapped auxiliary": (
        "(S (S (NP-SBJ-1 Ann) (VP has (VP-2 read (NP novels)))) and (S (NP-SBJ=1 Sue) (VP=2 written (NP poems))))",
        "has.2=written written.1=Sue !written.1=Ann !read.1=Sue",
    ),
    "gapped control verb": (
        "(S (S (NP-SBJ-1 Ann) (VP wants (S (NP-SBJ *) (VP to (VP write (NP-2 (NP novels) (PP on (NP Rome))))))))"
        " and (S (NP-SBJ=1 Sue) (NP=2 poems)))",
        "wants.1=Sue write.1=Sue write.2=poems !on.2=poems !on.1=poems",
    ),
    "adjunct remnant": (
        "(S (S (NP-SBJ-1 Ann) (VP has (VP read (NP novels) (PP-2 in (NP Rome)))))"
        " and (S (NP-SBJ=1 Sue) (PP=2 on (NP Monday))))",
        "read.1=Sue on.2=read !on.1=Ann",
    ),
    "three remnants": (
        "(S (S (NP-SBJ-1 Ann) (VP sent (NP-2 roses) (PP-DTV-3 to (NP Bill))))"
        " and (S (NP-SBJ=1 Sue) (NP=2 tulips) (PP=3 to (NP Tom))))",
        "sent.1=Sue sent.3=tulips to.1=Tom",
    ),
    "predicative remnant": (
        "(S (S (NP-SBJ-1 Ann) (VP is (ADJP-PRD-2 happy))) and (S (NP-SBJ=1 Sue) (ADJP-PRD=2 sad)))",
        "is.2=sad sad.1=Sue !sad.1=Ann !happy.1=Sue",
    ),
    "unlike predicates": (
        "(S (S (NP-SBJ-1 Ann) (VP is (ADJP-PRD-2 happy))) and (S (NP-SBJ=1 Sue) (PP-PRD=2 in (NP Rome))))",
        "is.1=Sue is.2=in !happy.1=Sue",
    ),
    "embedded gapping": (
        f"(S (NP-SBJ Tom) (VP says (SBAR that (S {_NOVELS} and (S (NP-SBJ=1 Sue) (NP=2 poems))))))",
        "reads.1=Sue reads.2=poems !says.1=Sue",
    ),
    "cluster": (
        f"(S (NP-SBJ Tom) (VP {_ROSES} and (VP (NP=1 Sue) (NP=2 tulips))))",
        "gave.3=Ann gave.2=roses gave.3=Sue gave.2=tulips !gave.2=Sue",
    ),
    "several clusters": (
        f"(S (NP-SBJ Tom) (VP {_ROSES} , (VP (NP=1 Sue) (NP=2 tulips)) and (ADVP then) (VP (NP=1 Bill) (NP=2 figs))))",
        "gave.3=Sue gave.2=tulips gave.3=Bill gave.2=figs",
    ),
    "cluster with a PP": (
        "(S (NP-SBJ Tom) (VP has (VP (VP written (NP-1 poems) (PP-DTV-2 to (NP Ann)))"
        " and (VP (NP=1 plays) (PP=2 for (NP Sue))))))",
        "written.3=plays written.2=for written.1=Tom",
    ),
    "cluster with an adjunct": (
        "(S (NP-SBJ Tom) (VP (VP met (NP-1 Ann) (PP-2 on (NP Monday))) and (VP (NP=1 Sue) (PP=2 in (NP Rome)))))",
        "met.2=Sue in.2=met on.2=met !met.2=Monday",
    ),
    "parasitic gap": (
        "(NP (NP papers) (SBAR (WHNP-1 which) (S (NP-SBJ Tom) (VP filed (NP *T*-1)"
        " (PP-MNR without (S-NOM (NP-SBJ *) (VP reading (NP *T*-1))))))))",
        "filed.2=papers reading.2=papers reading.1=Tom",
    ),
    "shared object": (
        "(S (S (NP-SBJ Ann) (VP wrote (NP *RNR*-1))) , and (S (NP-SBJ Sue) (VP edited (NP *RNR*-1))) , (NP-1 plays))",
        "wrote.2=plays edited.2=plays",
    ),
    "shared object in a question": (
        "(SBARQ (WHNP-1 which plays) (SQ did (S (S (NP-SBJ Ann) (VP write (NP *T*-1)))"
        " and (S (NP-SBJ Sue) (VP find (NP *T*-1))))))",
        "write.2=plays find.2=plays find.1=Sue did.1=write !find.1=Ann",
    ),
    "too": (f"(S (NP-SBJ tea) (VP is (ADJP-PRD too hot (SBAR (WHNP-1 0) {_TO.format('drink')}))))", "drink.2=tea"),
    "enough": (
        f"(S (NP-SBJ tea) (VP is (ADJP-PRD (ADJP ripe enough) (SBAR (WHNP-1 0) {_TO.format('pick')}))))",
        "pick.2=tea ripe.1=tea !pick.1=tea",
    ),
    "enough for": (
        f"(S (NP-SBJ tea) (VP is (ADJP-PRD ripe enough {_FOR_US.format('pick')})))",
        "pick.2=tea pick.1=us",
    ),
    "for": (f"(S (NP-SBJ tea) (VP is (ADJP-PRD easy {_FOR_US.format('find')})))", "find.2=tea find.1=us easy.1=tea"),
    "for as a preposition": (
        f"(S (NP-SBJ tea) (VP is (ADJP-PRD easy (PP for (NP us)) (SBAR (WHNP-1 0) {_TO.format('find')}))))",
        "find.2=tea find.1=us",
    ),
    "purpose": (
        "(S (NP-SBJ Tom) (VP bought (NP papers) (SBAR-PRP (WHNP-1 0) (S (NP-SBJ *) (VP to (VP cut (NP bread)"
        " (PP-MNR with (NP *T*-1))))))))",
        "with.1=papers",
    ),
}


def gap_sentence(name):
    def tagged(found):
        return f" ({_TAG_OF[found[1]]} {found[1]})"

    return converted(re.sub(r" ([^ ()]+)", tagged, CASES[name][0]))
