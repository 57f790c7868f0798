"""Text from PDFs, the web and chat reaches a model as its plainly typed twin does."""

import pytest

from ccgformer.data_loading.formats.registry import write_text
from ccgformer.data_loading.text.marks import mark_categories, shown_words
from ccgformer.data_loading.text.raw_text import read_text, split_document
from ccgformer.modeling.word_spelling import plain_spelling

TWINS = {
    "The ﬁrst ﬂoods aﬀected ﬁve oﬃces.": "The first floods affected five offices.",
    "It is 𝐛𝐨𝐥𝐝 and well‑known.": "It is bold and well-known.",
    "The committee exam-\nined it and recom-\nmended that the govern-\nment fund long-\nterm research.": (
        "The committee examined it and recommended that the government fund long-term research."
    ),
    "We saw pre-\nand post-war state-of-\nthe-art kit with-\nout self-\naware Anglo-\nSaxon immuno-\r\nglobulin.": (
        "We saw pre- and post-war state-of-the-art kit without self-aware Anglo-Saxon immunoglobulin."
    ),
    "New-\nton's ef-\nﬁcient x-\nray tu\xad\nbes, exam- ined.": "Newton's efficient x-ray tubes, examined.",
    'It left at noon.The harbour was empty.Nobody came back!We waited for "news".It never came.': (
        'It left at noon. The harbour was empty. Nobody came back! We waited for "news". It never came.'
    ),
    'He left.I came in 2019.Sailors saw the U.S.They met Mr.Ng in York."Go!"She went.': (
        'He left. I came in 2019. Sailors saw the U.S. They met Mr. Ng in York. "Go!" She went.'
    ),
    "**Save your work first.** The update restarts it.": "Save your work first. The update restarts it.",
    "Open the **settings** page. You _must_ read _The Times_.": "Open the settings page. You must read The Times.",
    '## "**Go**," she said ~~*twice*~~, ***now***!': '"Go," she said twice, now!',
    "> See [the docs](https://example.org/a_(b)) and run `make`.": "See the docs and run make.",
    "Otters by the weir **crack the\nshells**.": "Otters by the weir crack the shells.",
    "I don´t know why she´s late. It`s Anna`s turn.": "I don't know why she's late. It's Anna's turn.",
    "We canʼt find the bakerʼs shop or the dogs` bowl.": "We can't find the baker's shop or the dogs' bowl.",
    "It was slow.<br /><br />They were good &amp; it wasn&#39;t bad.": "It was slow. They were good & it wasn't bad.",
    "He said &quot;never&quot;&nbsp;twice &amp;amp; left.": 'He said "never" twice & left.',
    '<h1>Otters</h1><p>The <a href="/x">b<b>ig</b></a> one<br>swam.<!-- no --></p>': "Otters\nThe big one swam.",
    "\x1b[1;32mOtters\x1b[0m swim.": "Otters swim.",
    "I donâ€™t like â€œcafÃ©sâ€\x9d.": 'I don\'t like "cafés".',
    "They were singin' 'cause of ol' Ann.": "They were singing because of old Ann.",
}  # fmt: skip


def as_seen(text, **mode):
    found = split_document(text, **mode)
    return [([*map(plain_spelling, shown_words(one))], mark_categories(one)) for one in found]


@pytest.mark.parametrize("text", TWINS, ids=lambda text: ascii(text[:20]))
@pytest.mark.parametrize("paragraphs", [None, True])
def test_a_model_sees_the_plainly_typed_twin(text, paragraphs):
    assert as_seen(text, paragraphs=paragraphs) == as_seen(TWINS[text], paragraphs=False)


def test_offsets_point_into_the_text_as_it_was_typed():
    text = "Yes.\n\n**Ann** exam-\nined <i>it</i>, &amp; didn&#39;t ﬁnd one."
    for _, found in (split_document(text), read_text(enumerate(text.split("\n"), 1), tokenized=False, paragraphs=True)):
        assert found.tokens == ["Ann", "examined", "it", ",", "&", "did", "n't", "ﬁnd", "one", "."]
        typed = [text[start:end] for start, end in found.offsets]
        assert typed == ["Ann", "exam-\nined", "it", ",", "&amp;", "did", "n&#39;t", "ﬁnd", "one", "."]
        assert found.text == "Ann examined it, & didn't ﬁnd one."
        assert "".join(write_text([found], "conllu")).count("SpaceAfter=No") == 3


def test_offsets_hold_across_the_pieces_of_a_long_paragraph():
    text = "We *exam-\r\nined* it.\r\n" * 300
    found = list(split_document(text, paragraphs=True))
    assert len(found) == 300 and {text[slice(*one.offsets[1])] for one in found} == {"exam-\r\nined"}


@pytest.mark.parametrize(
    "text",
    [
        "If a <b and c> d, press <Enter> or ask <ann@example.org> at AT&T; then 2*3*4 < 5.",
        "*Dog the barks at snake_case_names, f***ing and https://example.org/_a_/b ^_^",
        "``Stop,'' said Ann in SÃO PAULO, `twice' - great- really ****",
        "Call System.Console.WriteLine or java.util.List.",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    (found,) = split_document(text)
    assert "".join(found.tokens) == text.replace(" ", "")
