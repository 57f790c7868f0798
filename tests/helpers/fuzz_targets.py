"""What `fuzz.py` does with each input. Anything raised here is a fault of ours."""

from contextlib import suppress

from ccgformer.data_loading.files.entries import Faults
from ccgformer.data_loading.formats.detection import format_by_content
from ccgformer.data_loading.formats.registry import WRITABLE, read_file, write_text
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
        "ccg(1,\n bx('S/NP', lex('N','S/NP', lf(1,1,'N')), lf(1,2,'S[X]\\S[X]'))).\n"
        "w(1, 1, 'a', 'a', 'NN', 'O', 'O', 'N').\nw(1, 2, 'b', b, 'RB', 'O', 'O', 'S').\nw(2, 1, c, c, 'NN').",
    ],
    "candc": [
        '<?xml version="1.0"?> <!DOCTYPE candc SYSTEM "a.dtd"> <candc> <ccg sentence="1" id="1" score="-1.5" > '
        '<rule type="conj" cat="N\\N" > <lf word="&amp;" pos="CC" cat="conj" /> <rule type="lex" cat="N" > '
        '<lf word="b" lemma="XX" cat="S[X]/NP" /> </rule> </rule> </ccg> <ccg/> </candc>',
        '<ccg status="failed" > <rule type="glue" cat="X" > <lf word="a" cat="X" /> '
        '<lf word="b" cat="X" /> </rule> </ccg>',
    ],
    "jigg": [
        '<root> <sentence id="s" > <tokens> <token id="t" surf="a" base="*" pos="NN" /> <token id="u" form="b" /> '
        '</tokens> <ccg root="p" score="-2" > <span id="p" category="S[dcl=true]" rule="ba" child="q r" /> '
        '<span id="q" category="NP" terminal="t" /> <span id="r" symbol="S\\NP" children="u" /> </ccg> </sentence> '
        "<sentence/> </root>"
    ],
    "gmb": [
        '<xdrs-output> <der id="1" > <unaryrule type="tr" > <cat> <forward> <atomic feature="dcl" >S</atomic> '
        '<atomic>N</atomic> </forward> </cat> <lex> <token>a</token> <tag type="pos" >NN</tag> '
        "<cat> <atomic>N</atomic> </cat> </lex> </unaryrule> </der> "
        "<der> <lexlist> <lex> <token>b</token> </lex> </lexlist> </der> </xdrs-output>"
    ],
    "lambeq": [
        '{"id": "a", "rank": 1, "score": -1, "type": "s", "rule": "RP", "children": [ '
        '{"type": "s/(s\\\\np)", "rule": "L", "text": "\\u00e9"} , {"type": "punc", "text": "."} ] }\nnull',
        '[ {"status": "failed", "type": "x", "rule": "UNK", "children": [ {"type": "x", "text": "a"} ] } , null ]',
    ],
    "depccg-json": [
        '{ "1": [ {"type": "conj", "cat": "N\\\\N", "log_prob": -0.5, "children": [ {"word": "and", "cat": "conj"} , '
        '{"word": "b", "pos": "NN", "lemma": "XX", "cat": "N"} ] } ] ,\n"2": [ {"word": "FAILED", "cat": "NP"} ] }'
    ],
    "depccg-ptb": [
        "ID=1, log probability=-0.5\n(ROOT (S[dcl] (NP (N :-))) (S[dcl]\\NP ((S[dcl]\\NP)/NP f(x)) (NP )))))\nID=2\n",
        "(CCG (GLUE (<S\\NP>/NP a&#32;b) (N[conj] (conj and) (N b))))\n(CCG (FAILED (X a) (X b)))",
    ],
    "depccg-conll": [
        "# ID=1\n# log probability=-1\n1\ta\tXX\tXX\tXX\t_\t2\tN/N\t_\t(<T N 1 2> (<L N/N XX XX a N/N>)\n"
        "2\tb\tb\tNN\tNN\t_\t0\tN\t_\t(<L N NN NN b N>) )\n"
    ],
    "depccg-deriv": ["ID=1, log probability=-1\n N/N  N\n  a   b\n-------->\n   N\n--------<un>\n   NP\n\nID=2\n"],
    "depccg-ja": ["ID=1\n{< S {ADV0 NP {N[case=ga] a/a/NN/_}} {S\\NP 1/2/1/2/CD/_}}\n{NP b/c/_/_}"],
    "depccg-html": [
        "<p>ID=1: a . </p> <p>Log prob=-1e-1</p> <math> <mfrac> <mfrac> <mtext mathsize='1.0' mathcolor='Black'>a&amp;"
        "</mtext> <mi mathcolor='Red'>S</mi> <mi mathcolor='Purple'>[dcl]</mi> </mfrac> <mfrac> "
        "<mtext mathsize='1.0' mathcolor='Black'>.</mtext> </mfrac> <mi mathcolor='Red'>S</mi> </mfrac> </math>"
    ],
    "stagged": [
        "# note\n\nWe|PRP|NP swim||S\\NP |||. a&#32;b|_|_\n",
        "a|N b|S\\NP\n",
        "Ran|run|VBD|O|I-VP\n",
        "b_2 S\\NP 1 a_1 0\n<c> a|NN|N b|VB|s:dcl\\np\n",
    ],
    "tagged": ["# note\nWe/PRP ate/VBD 1/2/CD #/# ./.\n", "a_b_NN c_DT __SYM\n", "Ran/run/VBD it/it/PRP\n"],
    "columns": [
        "word\ttag\n# id = a\nWe\tPRP\n#\t_\n\nswim\tVB\n",
        "-DOCSTART- -X- -X- O\n\n1 Ran run VBD B-VP\n2 it it PRP O\n",
        "# newdoc id = p0/d1\nA\ta\tDIS\tnp/n\t[]\ndog\tdog\tCON\tn\t[]\n",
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
        assert strict is not None or lenient is None or faults.skipped, "an entry was dropped without a word"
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
    try:
        return list(read_file(path, format, faults))
    except InputError as error:
        assert str(error).startswith(str(path)), f"the refusal names no place: {error}"
        return None


def _use(sentence, use):
    if use == "inspect":
        assert CorpusStatistics([sentence], replay=True).result()["sentences"] == 1
        return
    try:
        assert "".join(write_text([sentence], use)).encode()
    except InputError as error:
        assert sentence.name in str(error), f"the refusal names no sentence: {error}"
