import pytest

from ccgformer.data_loading.text.tokeniser import ends_sentence, word_tokens


@pytest.mark.parametrize(
    ("tokens", "ends"),
    [
        *((tokens, False) for tokens in ("do n't", "Ann ’s", "Mr.", "( U.S.A. )", "J.", "etc. ,", "so ...", "so …")),
        *((tokens, False) for tokens in ("3.5", '"', "`` We", "'' We", "sank , ''", "U.S. ''")),
        *((tokens, True) for tokens in ("swim .", '" Stop . "', "I .", "why ? )", "3.5 .", ".", "sank . ''")),
        *((tokens, True) for tokens in ("sank . ’’", "sank . '' )", "swim . ?")),
    ],
)
def test_words_are_tokenised_alone(tokens, ends):
    word = tokens.replace(" ", "")
    assert (list(word_tokens(word)), ends_sentence(word)) == (tokens.split(), ends)


@pytest.mark.parametrize(
    "tokens",
    [
        *("ca n't", "can not", "should n't 've", "Smith 's", "dogs '", "'em", "'90s", "'T is", "gon na", "do nt"),
        *("well-known", "and/or", "10-12", "10–12", "1/2", "AT&T", "U.S.-based", "O'Neil", "C++", "notes.txt"),
        *("$ 5", "£ 5", "€ 1,000.50", "5 €", "US$ 5", "₹ 5", "12.5 %", "( -0.5 )", "9:30 pm", "a , b"),
        *("https://example.org/otters?river=3&page=2 .", "( www.example.org/a_(b) ) ,", "example.org/a?b=c"),
        *("keeper@example.org .", "< first.last+x@mail.example.org >", "@keeper", "#otters", "# 5"),
        *("otter — a", "otter -- a", "swam . They", "Inc. .", "Ph.D. 's", "what ?!", "crabs [4] ,", "m²", "-LRB-"),
        *("“ ot\xadters\u200b ”", "do\xad n’t", "cafe\u0301 !", "नमस्ते", "hi 👩\u200d🔬"),
    ],
)
def test_the_treebanks_conventions(tokens):
    assert list(word_tokens(tokens.replace(" ", ""))) == tokens.split()
