r"""Small derivations for tests, in a short notation: `{S[dcl] We:NP swim:S[dcl]\NP }`."""

from ccgformer.data_loading.sentences import Analysis, Sentence
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.derivation import Derivation

SHORTHAND = {"TV": r"(S[dcl]\NP)/NP", "IV": r"S[dcl]\NP", "ADV": r"(S\NP)\(S\NP)", "DET": "NP[nb]/N"}


def category(text):
    return Category.parse(SHORTHAND.get(text, text))


def sentence(text, id="1"):
    tokens, levels = [], [(None, [])]
    for item in text.split():
        if item.startswith("{"):
            levels.append((category(item[1:]), []))
        elif item == "}":
            label, children = levels.pop()
            levels[-1][1].append(Derivation(label, children[0].start, children[-1].end, tuple(children)))
        else:
            word, tag = item.split(":", 1)
            levels[-1][1].append(Derivation(category(tag), len(tokens), len(tokens) + 1))
            tokens.append(word)
    (root,) = levels[0][1]
    return Sentence(id, tokens, [Analysis([leaf.category.text for leaf in root.leaves()], "supertag", root)])


def tree(text):
    return sentence(text).tree


def by_rules(derivation, tokens):
    """The tree as nested rule names, such as `<0(We, swim)`."""
    return derivation.fold(lambda node, parts: f"{node.rule.name}({', '.join(parts)})" if parts else tokens[node.start])


GOAT = "{S[dcl] She:NP {IV feeds:TV {NP the:DET goat:N } } }"
BREAD = "{S[dcl] {S[dcl] We:NP {IV {IV bake:TV {NP bread:N } } often:ADV } } .:. }"
FIGS = "{S[dcl] He:NP {IV sells:TV {NP {N figs:N {N[conj] and:conj dates:N } } } } }"
SHELL = r"""{NP {NP the:DET shell:N } {NP\NP that:(NP\NP)/(S[dcl]/NP) {S[dcl]/NP {S/(S\NP) we:NP } cracked:TV } } }"""
CONTROL = r"""{S[dcl] We:NP {IV {(S[dcl]\NP)/(S[to]\NP) asked:((S[dcl]\NP)/(S[to]\NP))/NP her:NP }
    {S[to]\NP to:(S[to]\NP)/(S[b]\NP) swim:S[b]\NP } } }"""
QUOTED = r"""{S[dcl] ":LQU {S[dcl] {NP {NP Otters:NP ,:, } {NP\NP fed:S[pss]\NP } } {IV {IV
    {(S[dcl]\NP)/(S[b]\NP) do:(S[dcl]\NP)/(S[b]\NP) not:ADV } swim:S[b]\NP } {ADV ,:, today:NP } } } }"""
GERMAN = r"""{S[sub] weil:S[sub]/S[vl] {S[vl] {NP[nom] Otter:N } {S[vl]\NP[nom] {NP[akk] Muscheln:N }
    {(S[vl]\NP[nom])\NP[akk] auf:VZ knacken:((S[vl]\NP[nom])\NP[akk])\VZ } } } }"""
UNIVERSAL = r"""{S {NP {NP/NP {NP/NP red:NP/NP {NP/NP and:conj ripe:NP/NP } } {(NP/NP)\(NP/NP) {NP|NP sweet:S\NP }
    的:((NP/NP)\(NP/NP))\(NP|NP) } } figs:NP } {S\NP fall:S\NP {S\NP and:conj rot:S\NP } } }"""
TREEBANK = [GOAT, BREAD, FIGS, SHELL, CONTROL, QUOTED, GERMAN, UNIVERSAL]

# Sentences of about 2,000 words, each deep in its own way.
LONG = {
    "clauses": r"{S[dcl] we:NP {IV say:(S[dcl]\NP)/S[dcl] " * 999 + "{S[dcl] we:NP swim:IV }" + " } }" * 999,
    "adverbs": "{S[dcl] we:NP " + "{IV " * 1998 + "swim:IV" + " often:ADV }" * 1998 + " }",
    "prepositions": r"{NP otters:NP {NP\NP near:(NP\NP)/NP " * 1000 + "weirs:NP" + " } }" * 1000,
    "conjuncts": "{NP figs:NP {NP[conj] ,:, " * 1000 + "dates:NP" + " } }" * 1000,
    "punctuation": "{NP " * 1999 + "otters:NP" + " .:. }" * 1999,
}
