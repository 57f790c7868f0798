"""The figures on raw text in docs/results.md."""

import gzip

import conllu

from ccgformer.data_loading.text.raw_text import split_document


def raw_text(path):
    """The treebank's text, a paragraph to a line, and each sentence's tokens as offsets into it."""
    text, sentences = "", []
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for entry in conllu.parse_incr(file):
            text += "\n" if any(key.startswith("newpar") for key in entry.metadata) else " "
            end, text = len(text), text + entry.metadata["text"]
            sentences.append([])
            for word in (row["form"] for row in entry if isinstance(row["id"], int)):
                start = text.index(word, end)
                sentences[-1].append((start, end := start + len(word)))
    return text, sentences


def rejoined(text, tokens):
    """The tokens, with a hyphen or slash that stands between two letters or digits joined to both."""
    joined = []
    for start, end in tokens:
        inner = (text[at - 1 : at + 2] for at in (start - 1, start))
        if joined and any(len(near) == 3 and near[1] in "-/–" and near[::2].isalnum() for near in inner):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def f1(found, gold):
    return 200 * len(set(found) & set(gold)) / (len(found) + len(gold))


def test_tokens_and_sentences_of_web_text(corpora):
    text, gold = raw_text(corpora / "ud-ewt" / "en_ewt-ud-test.conllu.gz")
    found = [sentence.offsets for sentence in split_document(text)]
    ours, theirs = ([token for sentence in side for token in sentence] for side in (found, gold))
    ends = ([sentence[-1][1] for sentence in side] for side in (found, gold))
    sentences = f1(*([end for end in side if text[end : end + 1] not in ("\n", "")] for side in ends))
    tokens, by_our_conventions = f1(ours, theirs), f1(ours, rejoined(text, theirs))
    print(f"tokens {tokens:.2f}, rejoined {by_our_conventions:.2f}, sentences {sentences:.2f}")
    assert tokens >= 98.35 and by_our_conventions >= 99.25 and sentences >= 90
