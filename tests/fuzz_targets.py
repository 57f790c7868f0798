"""What `fuzz.py` does with each input. Anything raised here is a fault of ours."""

from contextlib import suppress

from ccgformer.data_loading.entries import Faults
from ccgformer.data_loading.formats import WRITABLE, format_by_content, read_file, write_text
from ccgformer.evaluation.corpus_statistics import CorpusStatistics
from ccgformer.modeling.ccg.category import Category
from ccgformer.modeling.ccg.coindexation import from_markup, from_shape
from ccgformer.modeling.errors import InputError

SEEDS = {
    "category": [
        r"(S[dcl]\NP_1)/(S[b]_2\NP_1:B)_2",
        r"((S[dcl]{_}\NP{Y}<1>){_}/NP{Z*}<2>){_}@A0",
        r"((NP\NP)/(S[dcl]/NP))\.,NP[case=ga,mod=nm]|N[conj]",
        r"S/NP)(S/NP",
    ],
    "auto": [
        "ID=a.1 PARSER=GOLD NUMPARSE=1\n"
        r"(<T S[dcl] 1 2> (<T S/(S\NP) 0 1> (<L NP PRP PRP We NP>) ) (<T S[dcl]\NP 0 2> "
        r"(<L (S[dcl]\NP)/NP VBP VBP saw (S[dcl]\NP_1)/NP_2>) (<L NP NN NN Zoë|B-PER NP>) ) )",
        "ID=1, log probability=-1.5\n"
        r"(<T N ba 0 2> (<L N a a NN O O N>) (<T N\N 0 2> (<L conj X X & conj>) (<L N X X b N>)))",
        "# note\nID=2 PARSER=x SCORE=-2 FRAGMENTS=2\n(<T N 0 2> (<L N X X a N>) (<L , , , , ,>) )\nID=3 WORDS=a b\n",
        r"(<T S\NP 0 2> (<L S\NP X X a S\NP>) (<T S\NP[conj] 1 2> (<L , X X , ,>) (<L S\NP X X b S\NP>) ) )",
        r"(<T S/NP 0 2> (<L (S/PP)/NP X X a S>) (<T PP/NP 0 2> (<L PP/N X X b S>) (<L N/NP X X c S>) ) )",
    ],
    "penn": [
        "*x* banner\n( (S (NP-1 (NNP Zoë) )\n  (VP (VBD tried) (S (-NONE- *-1) )) (# #) ))\n( (NN a) )\n",
        "(ROOT (NP (-LRB- -LRB-) (CD 1\\/2)))\n;; note\n(ROOT\n(NN a))",
        "(S (NN a)) (S (NN b))\n(S (NN c))\n",
        "(CCG (S (NP a&#32;b) (<S/NP>/NP &#;)))\n",
    ],
    "parg": [
        '<s id="a"> 2\n0 \t 1 \t (S\\NP)/NP \t 1 \t We saw\n2 1 (S\\NP)/NP 2 it saw <XU>\n<\\s>\n<s id="b"> -1\n<\\s>'
    ],
    "prolog": [
        ":- op(601, xfx, (/)).\n/* note */\nccg_analysis(1, 1, 'a', ok, -0.5, ['We']).\n"
        r"ccg(1, ba(s:dcl, lx(np, n, t(n, 'O\'Neil', 'o''n\u00e9', 'NNP', 'O', 'O')), "
        r"t(s:dcl\np, swim, [pos:'VBP']))).",
        "ccg_analysis(1, 1, a, failed, none, [a, 'b']).\n"
        "ccg(2, glue(n, t(n, a, []), t(comma, ',', [v:['a]']]))).\nid(a).",
        r"ccg(1, ba(n, t(n, a, a, 'NN'), lp(n\n, t(comma, b, b, ','), conj(n\n, n, t(conj, c), t(n, d))))).",
        r"ccg(1, fa(s:b, gfc(s:b/s:b, 2, tr(s:X/(s:X\np), t(np/n, a)), t(s:b\np, b)), t(s:b, c))). % note",
    ],
}


def exercise(parser, data, scratch):
    """`scratch` is a file that may be overwritten."""
    if parser == "category":
        return _category(data.decode(errors="replace"))
    scratch.write_bytes(data)
    with suppress(InputError):
        format_by_content(scratch)
    for format in (parser, "prolog-ccgbank") if parser == "prolog" else (parser,):
        faults = Faults(skip=True)
        strict, lenient = _read(scratch, format, Faults()), _read(scratch, format, faults)
        assert strict is None or (strict == lenient and not faults.skipped)
        for sentence in lenient or ():
            assert len(sentence.tags) == len(sentence.tokens)
            # One use of each sentence leaves most of the time to the parser.
            _use(sentence, [*WRITABLE, "inspect"][len(data) % (len(WRITABLE) + 1)])


def _category(text):
    try:
        category = Category.parse(text)
    except InputError:
        return
    assert Category.parse(category.text) is category
    from_shape(category)
    with suppress(InputError):
        from_markup(text, category)


def _read(path, format, faults):
    with suppress(InputError):
        return list(read_file(path, format, faults))
    return None


def _use(sentence, use):
    with suppress(InputError):
        if use == "inspect":
            CorpusStatistics([sentence], replay=True).result()
        else:
            "".join(write_text([sentence], use)).encode()
