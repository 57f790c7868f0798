"""Every derivation that a sentence's supertags allow, so that meanings are tested with no model."""

from functools import cache

from ccgformer import Analysis, Category, Sentence
from ccgformer.modeling.ccg.derivation import Derivation
from ccgformer.modeling.ccg.rules import COMBINATORS, Rule

VP = r"(S\NP)"
IV, TV, ADJ, TO, BARE = r"S[dcl]\NP", r"(S[dcl]\NP)/NP", r"(S[adj]\NP)", r"(S[to]\NP)", r"(S[b]\NP)"
AFTER_VERB = rf"({VP}\{VP})"
# A word that is not here is a noun, unless its supertag follows it after a bar.
SUPERTAGS = {
    "NP[nb]/N": "a an the every no some any his",
    "N/N": "few most many two three five ten big small black white former fake more",
    "NP": "he she it himself",
    "NP[thr]": "there",
    "NP/NP": "only all almost",
    "conj": "and or",
    ",": ",",
    IV: "barks bark left runs run came sleeps rains sings dances sprints moves",
    TV: "owns own read saw wrote edited likes wants chased",
    rf"({IV})/{ADJ}": "is was are",
    rf"({IV})/{BARE}": "does do did might may can",
    rf"({IV})/S[dcl]": "believes knows doubts",
    rf"({IV})/{TO}": "managed failed tried seems",
    rf"(({IV})/{TO})/NP": "promised persuaded",
    rf"{TO}/{BARE}": "to",
    BARE: "leave swim",
    ADJ: "happy tall taller",
    AFTER_VERB: "not quickly",
    rf"{AFTER_VERB}/NP": "by without",
    rf"({ADJ}\{ADJ})/NP": "than",
    r"(NP\NP)/NP": "of in",
    rf"(NP\NP)/({IV})": "who",
    r"(NP[nb]/N)\NP": "'s",
    "(S/S)/S[dcl]": "if",
    r"((N/N)/(N/N))/(S[asup]\NP)": "at",
    r"S[asup]\NP": "least",
    "(N/N)/(N/N)": "exactly",
}
_TAG_OF = {word: tag for tag, words in SUPERTAGS.items() for word in words.split()}
_UNARY = [["tc", "N", "NP"], ["tc", r"S[ng]\NP", r"NP\NP"], ["tc", "S[inv]", "S/S"], [">T", "S", "NP"]]
_BINARY = [rule for rule in COMBINATORS if rule.name not in (">1x", ">2x", "<2", "<2x", ">S", "punctL")]


@cache
def parses(text):
    """A sentence with an analysis for each derivation of a clause."""
    pairs = [token.partition("|")[::2] for token in text.split()]
    tags = [Category.parse(tag or _TAG_OF.get(word.lower(), "N")) for word, tag in pairs]

    @cache
    def trees(start, end):
        found = [Derivation(tags[start], start, end)] if end == start + 1 else []
        for middle in range(start + 1, end):
            for left in trees(start, middle):
                found += filter(None, (Derivation.derive(r, left, one) for one in trees(middle, end) for r in _BINARY))
        for rule in map(Rule.from_json, _UNARY):
            found += [*filter(None, (Derivation.derive(rule, tree) for tree in found))]
        return found

    clauses = [tree for tree in trees(0, len(tags)) if tree.category.name == "S"]
    return Sentence("1", [word for word, _ in pairs], [Analysis([*map(str, tags)], "supertag", one) for one in clauses])
