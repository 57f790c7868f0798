"""Sentences for the tests of exports."""

from dataclasses import replace

from toy_trees import sentence

from ccgformer import Analysis, Sentence
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.normal_form import glue


def annotated(text, id="1"):
    example = sentence(text, id)
    return replace(example, lemmas=example.tokens, pos=["NN"] * len(example.tokens))


def nouns(words):
    """Any words as one compound noun."""
    tree = "{NP " + "{N a:N/N " * (len(words) - 1) + "a:N" + " }" * len(words)
    return replace(annotated(tree), tokens=words, lemmas=words)


def n_best():
    texts = {
        -0.5: "{S[dcl] We:NP {IV saw:TV {NP her:DET duck:N } } }",
        -1.5: r"{S[dcl] We:NP {IV {(S[dcl]\NP)/(S[b]\NP) saw:((S[dcl]\NP)/(S[b]\NP))/NP her:NP } duck:S[b]\NP } }",
    }
    analyses = [replace(sentence(text).analyses[0], score=score) for score, text in texts.items()]
    return replace(annotated(texts[-0.5], "duck"), analyses=analyses)


def _fragments():
    tags = ["PP/NP", "PP/NP", "NP"]
    tree = glue([Derivation(Category.parse(tag), start, start + 1) for start, tag in enumerate(tags)])
    words = ["of", "in", "it"]
    return Sentence("pieces", words, [Analysis(tags, "supertag", tree, "fragments")], ["IN", "IN", "PRP"], lemmas=words)


OTTERS = replace(
    sentence("{S[dcl] {NP Otters:N } {IV crack:TV {NP shells:N } } }", "otters"),
    pos=["NNS", "VBP", "NNS"],
    lemmas=["otter", "crack", "shell"],
)
FAILED = Sentence("of", ["of", "of"], [Analysis([None, None], "supertag", status="failed")])
FRAGMENTS = _fragments()
SPECIAL = "{S[dcl] a:S[dcl] b:PP }"

# A tree for each rule, with its root's name in XML, in Prolog and in lambeq.
BY_RULE = {
    "{IV a:TV b:NP }": "fa fa FA",
    "{S[dcl] a:NP b:IV }": "ba ba BA",
    "{S/NP a:S/PP b:PP/NP }": "fc fc FC",
    r"{S\NP a:PP\NP b:S\PP }": "bc bc BC",
    r"{S\NP a:S/PP b:PP\NP }": "fx fxc FX",
    "{TV a:TV b:ADV }": "bx bxc BX",
    "{(S/NP)/N a:S/PP b:(PP/NP)/N }": "gfc gfc GFC",
    r"{(S\NP)\N a:(PP\NP)\N b:S\PP }": "gbc gbc GBC",
    r"{(S\NP)/N a:S/PP b:(PP\NP)/N }": "gfx gfxc GFX",
    r"{((S[dcl]\NP)/PP)/NP a:((S[dcl]\NP)/PP)/NP b:ADV }": "gbx gbxc GBX",
    "{S/NP a:(S/PP)/NP b:PP/NP }": "fs fs FA",
    r"{TV a:TV b:((S\NP)\(S\NP))/NP }": "bxs bxs BA",
    "{NP[conj] and:conj b:NP }": "conj conj CONJ",
    "{NP[conj] ,:, b:PP }": "conj conj CONJ",
    "{NP a:NP {NP[conj] and:conj b:NP } }": "ba ba BA",
    "{NP -LRB-:LRB b:NP }": "lp lp LP",
    "{NP a:NP .:. }": "rp rp RP",
    "{NP a:N }": "lex lx U",
    r"{S/(S\NP) a:NP }": "tr tr FTR",
    r"{(S\NP)\((S\NP)/NP) a:NP }": "tr tr BTR",
    "{ADV ,:, b:NP }": "ltc ltc LP",
    "{S/S a:NP ,:, }": "rtc rtc RP",
    "{N and:conj b:N }": "funny funny FA",
    "{NP a:NP b:NP }": "appo appo BA",
    "{NP a:NP/, ,:, }": "fa fa RP",
    "{S[dcl] a:NP b:S[b]/PP }": "fa fa FA",
    SPECIAL: "ba ba BA",
}
AWKWARD_WORDS = [
    "(", ")", "-LRB-", "3", "<", "&", "AT&T", "a|b", ":-)", "O'Neil", "'s", "a\\b", "\\u0041", '"', "New York", "Zoë",
    "的", "007", "null", "]]>", "&amp;", "%", "/*", "x=y", "^", "_.", "*", "a\nb", "\t", "\x00", "\x07", "\u2028", "",
    "\U000e0001",
]  # fmt: skip
