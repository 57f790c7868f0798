from itertools import count, islice

import pytest

from ccgformer import Analysis, Sentence
from ccgformer.data_loading.text.annotation import BATCH_SENTENCES, lemma_of, with_lemmas_and_pos

TAGS = {"Otters": "NNS", "saw": "VBD", "saws": "NNS"}
WORDS = ["Otters", "saw", "saws"]


class LookupTagger:
    """Calling it stands for loading a model."""

    def __init__(self):
        self.loads, self.seen = 0, []

    def __call__(self):
        self.loads += 1
        return self

    def many(self, sentences):
        for words in sentences:
            self.seen.append(words)
            yield Sentence("", words, [Analysis([TAGS.get(word) for word in words], "pos")])


def test_only_gaps_are_filled():
    sentences = [
        Sentence("bare", WORDS),
        Sentence("tagged", WORDS, pos=["NNP", "NN", "VBZ"]),
        Sentence("empty", []),
        Sentence("partial", WORDS, pos=[None, "VBP", None], lemmas=["Lutra", None, None]),
        Sentence("unknown", ["zzz", "saw"]),
    ]
    tagger = LookupTagger()
    assert [(s.id, s.pos, s.lemmas) for s in with_lemmas_and_pos(sentences, tagger)] == [
        ("bare", ["NNS", "VBD", "NNS"], ["otter", "see", "saw"]),
        ("tagged", ["NNP", "NN", "VBZ"], ["Otters", "saw", "saw"]),
        ("empty", None, None),
        ("partial", ["NNS", "VBP", "NNS"], ["Lutra", "saw", "saw"]),
        ("unknown", [None, "VBD"], [None, "see"]),
    ]
    assert len(tagger.seen) == 3


def test_tagged_sentences_need_no_model_and_are_not_read_ahead():
    tagger, numbers = LookupTagger(), count()
    sentences = (Sentence(str(number), ["saws"], [Analysis(["NNS"], "pos")]) for number in numbers)
    assert next(with_lemmas_and_pos(sentences, tagger)).lemmas == ["saw"]
    assert (tagger.loads, next(numbers)) == (0, 1)


def test_an_endless_stream_loads_the_model_once():
    tagger = LookupTagger()
    annotated = with_lemmas_and_pos((Sentence(str(number), WORDS) for number in count()), tagger)
    assert [int(s.id) for s in islice(annotated, BATCH_SENTENCES + 1)] == list(range(BATCH_SENTENCES + 1))
    assert tagger.loads == 1


def test_without_a_model_untagged_words_stay_as_they_are():
    assert list(with_lemmas_and_pos([Sentence("1", WORDS)], None)) == [Sentence("1", WORDS)]


@pytest.mark.parametrize(
    "example",
    [
        "Geese NNS goose", "blorfs NNS blorf", "left VBN leave", "left JJ left", "are VBP be", "’s VBZ be", "'s POS 's",
        "'ve VBP have", "'m VBP be", "found VBD find", "found VBP found", "lay VBP lay", "n't RB not", "wo MD will",
        "most JJS most", "The DT the", "Andes NNPS Andes", "-LRB- -LRB- (", r"1\/2 CD 1/2", "% NNS %",
        "leaves NNS leaf", "leaves VBZ leave", "pants NNS pants", "pants VBZ pant",
    ],
)  # fmt: skip
def test_lemmas(example):
    word, pos, lemma = example.split()
    assert lemma_of(word, pos) == lemma


@pytest.mark.parametrize(
    "word", ["", "s", "的", "İs", "New Yorks", "a" * 10_000 + "s"], ids=lambda word: ascii(word[:9])
)
def test_any_word_has_a_lemma(word):
    assert all(bool(lemma_of(word, pos)) == bool(word) for pos in ("NNS", "VBD"))


def test_a_participle_is_tagged_as_one(monkeypatch):
    words, supertags = ["seated", "closed", "tired"], ["N/N", r"S[pss]\NP", r"S[adj]\NP"]
    for word in words:
        monkeypatch.setitem(TAGS, word, "JJ")
    (found,) = with_lemmas_and_pos([Sentence("1", words, [Analysis(supertags, "supertag")])], LookupTagger())
    assert (found.pos, found.lemmas) == (["VBN", "VBN", "JJ"], ["seat", "close", "tired"])
