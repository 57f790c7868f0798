"""Sentences for the tests of pictures."""

from dataclasses import replace

from toy_trees import sentence

from ccgformer import Analysis, Sentence
from ccgformer.data_loading.formats.pictures.steps import _oracle_trace

TAGGED = Sentence(
    "tagged",
    ["Otters", "crack", "shells", "."],
    [Analysis(["NNS", "VBP", "NNS", "."], "pos", steps=[2, 3, 0, 1], confidences=[0.9, 0.6, 1.0, 0.99])],
)
# The last phrase has three sites, and takes the lowest.
WEIRS = sentence(
    r"""{S[dcl] We:NP {IV saw:TV {NP otters:NP {NP\NP near:(NP\NP)/NP
    {NP weirs:NP {NP\NP in:(NP\NP)/NP Wales:NP } } } } } }""",
    "weirs",
)
MARKUP = ["</script>", "<!--", "<script>", "<b>x</b>", "$x$", "\\end{array}", "[1]", "a--b", "#~", "/* stepper.js */"]


def entry(rank, parent, tag, *reductions, chosen=False):
    actions = [["WORD", None], ["TAG", tag], *reductions, ["SHIFT", None]]
    return {"rank": rank, "score": -rank / 4, "chosen": chosen, "parent": parent, "actions": actions}


def traced(example, beams, surprisals=()):
    trace = [{"size": 9, "hypotheses": hypotheses} for hypotheses in beams]
    for record, surprisal in zip(trace, surprisals, strict=False):
        record["surprisal"] = surprisal
    return replace(example, analyses=[replace(example.analyses[0], trace=trace)])


def garden_path():
    """At first `fish` is a verb. `swim` makes it a noun, and the last word drops the first reading."""
    verb, forward, backward = r"S[dcl]\NP", ["BINARY", ">0"], ["BINARY", "<0"]
    beams = [
        [entry(1, 0, "NP"), entry(7, 0, "NP/N", chosen=True)],
        [entry(1, 0, verb, backward), entry(2, 1, "N", forward, chosen=True)],
        [entry(1, 1, verb, backward, chosen=True), entry(2, 1, "N"), entry(3, 0, "NP")],
        [entry(1, 0, ".", ["BINARY", "punctR"], chosen=True), entry(2, 1, ".")],
    ]
    return traced(sentence("{S[dcl] {S[dcl] {NP Those:NP/N fish:N } swim:IV } .:. }"), beams, [4, 8, 16, 2])


def thirty_words():
    """Fifteen nested clauses, and five hypotheses after each word."""
    example = sentence(clauses(14))
    beams = [
        [entry(1, 0, "NP") | record["hypotheses"][0], *(entry(rank, 0, "PP") for rank in range(2, 6))]
        for record in _oracle_trace(example.tree)
    ]
    return traced(example, beams, range(30))


def clauses(count):
    return r"{S[dcl] we:NP {IV say:(S[dcl]\NP)/S[dcl] " * count + "{S[dcl] we:NP swim:IV }" + " } }" * count


# Pairs of readings: what follows "We" in each.
ATTACHED = (
    r"{IV saw:TV {NP otters:NP {NP\NP near:(NP\NP)/NP {NP weirs:NP {NP\NP in:(NP\NP)/NP Wales:NP } } } } }",
    r"{IV saw:TV {NP {NP otters:NP {NP\NP near:(NP\NP)/NP weirs:NP } } {NP\NP in:(NP\NP)/NP Wales:NP } } }",
)
RETAGGED = (
    "{IV saw:TV {NP her:DET duck:N } }",
    r"{IV {(S[dcl]\NP)/(S[b]\NP) saw:((S[dcl]\NP)/(S[b]\NP))/NP her:NP } duck:S[b]\NP }",
)


def ranked(phrases, adverbs=0):
    """An n-best list without a beam, of "We", each verb phrase, and so many adverbs."""
    tail = r" often:(S\NP)\(S\NP) }" * adverbs
    parses = [sentence(f"{{S[dcl] We:NP {'{IV ' * adverbs}{phrase}{tail} }}") for phrase in phrases]
    return replace(parses[0], analyses=[replace(one.analyses[0], score=-1.0 - at) for at, one in enumerate(parses)])


def rivals(phrases, adverbs=0):
    """The first of those readings, with a beam that holds them all from start to end."""
    example = ranked(phrases, adverbs)
    by_word = zip(*(_oracle_trace(analysis.tree) for analysis in example.analyses), strict=True)
    beams = [
        [
            entry(at + 1, at if word else 0, "NP", chosen=not at) | {"actions": record["hypotheses"][0]["actions"]}
            for at, record in enumerate(records)
        ]
        for word, records in enumerate(by_word)
    ]
    return traced(example, beams)


def overtaken(example):
    """The example with its last beam in the opposite order, so that the last word causes a reanalysis."""
    *beams, last = (record["hypotheses"] for record in example.analyses[0].trace)
    return traced(example, [*beams, [one | {"rank": rank} for rank, one in enumerate(reversed(last), 1)]])
