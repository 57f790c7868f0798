"""Seeded random derivations, and writers for the formats that we only read."""

import random
from dataclasses import replace
from xml.sax.saxutils import escape

from ccgformer import Analysis, Sentence
from ccgformer.data_loading.formats.exports.prolog.terms import quoted
from ccgformer.data_loading.formats.exports.trees import readings
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.derivation import Derivation

WORDS = r"otters Zoë 1\/2 O'Neil 's AT&T #1 50% -LRB- 的 a.m. x_y e/mail fail -- ID=1 w t".split()  # noqa: SIM905
POS_TAGS = ["NN", "VBZ", "DT", "JJ", "PRP$", "POS"]
N, NP, PP, CONJ, STOP = map(Category.parse, ["N", "NP", "PP", "conj", "."])
ARGUMENTS = [NP, NP, PP, Category.parse(r"S[b]\NP")]


def random_sentence(seed, id="1"):
    """Two words or more, by application, type change, coordination and final punctuation, and so in normal form."""
    chance, tokens = random.Random(seed), []

    def leaf(category, word=None):
        tokens.append(word or chance.choice(WORDS))
        return Derivation(category, len(tokens) - 1, len(tokens))

    def node(category, *children):
        return Derivation(category, children[0].start, children[-1].end, children)

    def grow(category, depth):
        kind = chance.choice("//\\\\" + "&uww" * (depth < 4)) if depth else "w"
        if kind == "&":
            first = grow(category, depth - 1)
            return node(category, first, node(Category.conjunct(category), leaf(CONJ), grow(category, depth - 1)))
        if kind == "u" and category is NP:
            return node(NP, grow(N, depth - 1))
        if kind not in "/\\":
            return leaf(category)
        argument = chance.choice([one for one in ARGUMENTS if one is not category])
        parts = [Category.functor(category, kind, argument), argument][:: 1 if kind == "/" else -1]
        return node(category, *(grow(part, depth - 1) for part in parts))

    tree = grow(Category.parse("S[dcl]"), 4)
    tree = node(tree.category, tree, leaf(STOP, ".")) if chance.random() < 0.5 else tree
    analysis = Analysis([one.category.text for one in tree.leaves()], "supertag", tree)
    pos = ["NNS", *chance.choices(POS_TAGS, k=len(tokens) - 1)]
    return Sentence(id, tokens, [analysis], pos=pos, lemmas=[word.lower() for word in tokens])


def random_corpus(seed, size=8):
    return [random_sentence(f"{seed}.{number}", str(number)) for number in range(1, size + 1)]


def constituents(sentence):
    """Every analysis's nodes, without the heads that most formats do not hold."""
    return [[(one.category, one.start, one.end) for one in each.tree.nodes()] for each in sentence.analyses]


def _parser_tree(sentence):
    return readings(replace(sentence, analyses=sentence.analyses[:1]), "a test")[0].tree


def as_tagged(sentences, sign):
    return "".join(" ".join(map(sign.join, zip(s.tokens, s.pos, strict=True))) + "\n" for s in sentences)


def as_easyccg_prolog(sentences):
    def term(node, number):
        if not node.children:
            return f"lf({number},{node.start + 1},'{node.category}')"
        labels = [child.category for child in node.children if node.rule in ("lex", "conj")]
        fields = [f"'{category}'" for category in (*labels, node.category)]
        return f"{node.rule}({','.join(fields)},\n " + ",\n ".join(term(one, number) for one in node.children) + ")"

    lines = []
    for one in sentences:
        lines.append(f"ccg({one.id},\n {term(_parser_tree(one), one.id)}).\n")
        for position, fields in enumerate(zip(one.tokens, one.lemmas, one.pos, strict=True), 1):
            lines.append(f"w({one.id}, {position}, {', '.join(map(quoted, fields))}, 'O', 'O', 'N').")
    return "\n".join(lines) + "\n"


def as_gmb(sentences):
    def spelt(category):
        if not category.slash:
            return f'<atomic feature="{category.feature or ""}">{category.name}</atomic>'
        side = "forward" if category.slash == "/" else "backward"
        return f"<{side}>{spelt(category.result)}{spelt(category.argument)}</{side}>"

    def element(node, sentence):
        label = f"<cat>{spelt(node.category)}</cat>\n"
        if not node.children:
            word, pos = escape(sentence.tokens[node.start]), sentence.pos[node.start]
            return f'<lex><token>{word}</token><tag type="pos">{pos}</tag>{label}</lex>'
        tag = "binaryrule" if node.children[1:] else "unaryrule"
        return f'<{tag} type="{node.rule}">{label}{"".join(element(one, sentence) for one in node.children)}</{tag}>'

    entries = "".join(f'<der id="{one.id}">{element(_parser_tree(one), one)}</der>\n' for one in sentences)
    return f"<xdrs-output>\n{entries}</xdrs-output>\n"


def by_depccg(sentences, format):
    """What depccg's own printer writes for these analyses. A sentence without a tree is one that it failed on."""
    from depccg.cat import Category as TheirCategory
    from depccg.printer import to_string
    from depccg.tree import ScoredTree, Tree
    from depccg.types import Token

    symbols = {"fa": ">", "ba": "<", "conj": "<Φ>", "rp": "<rp>", "lp": "<lp>", "fc": ">B", "bx": "<B"}

    def theirs(node, sentence):
        category = TheirCategory.parse(node.category.text)
        children = [theirs(child, sentence) for child in node.children]
        if len(children) == 2:
            return Tree.make_binary(category, *children, node.rule, symbols[node.rule])
        if children:
            return Tree.make_unary(category, *children, node.rule)
        word, lemma, pos = (column[node.start] for column in (sentence.tokens, sentence.lemmas, sentence.pos))
        return Tree.make_terminal(Token(word=word, lemma=lemma, pos=pos, entity="O", chunk="XX"), category)

    def scored(sentence):
        if not sentence.tree:
            return [ScoredTree(Tree.make_terminal(Token.of_word("FAILED"), TheirCategory.parse("NP")), -float("inf"))]
        return [ScoredTree(theirs(one.tree, sentence), one.score or -0.25) for one in readings(sentence, "depccg")]

    return to_string([scored(sentence) for sentence in sentences], format=format) + "\n"
