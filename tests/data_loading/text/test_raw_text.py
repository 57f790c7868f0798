import tracemalloc
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccgformer.data_loading.text.raw_text import ends_sentence, read_text, word_tokens


def sentences(*lines, tokenized=False, **options):
    found = read_text(enumerate(lines, 1), tokenized=tokenized, **options)
    return [(sentence.id, " ".join(sentence.tokens)) for sentence in found]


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
    ("line", "expected"),
    [
        ("``It sank.'' We left.", "`` It sank . ''|We left ."),
        ("`` It sank . '' We left .", "`` It sank . ''|We left ."),
        ('"Stop!" he said. "Why?" Ann asked.', '" Stop ! " he said .|" Why ? "|Ann asked .'),
        ('We said " go . "', 'We said " go . "'),
        ("we swim. we dive!! ! Yes", "we swim .|we dive ! ! !|Yes"),
        ("Dr. J.M. Ng saw the U.S. team, etc. ", "Dr. J.M. Ng saw the U.S. team , etc ."),
    ],
)
def test_a_line_is_split_into_sentences(line, expected):
    assert "|".join(text for _, text in sentences(line)) == expected


@given(st.lists(st.sampled_from([*"ab \"'’`.,?()-&$…\xa0\u200b", "n't", "''", "cannot"]), max_size=12).map("".join))
def test_tokens_and_offsets_cover_every_character_but_spaces(line):
    found = list(read_text([(1, line)], tokenized=False))
    assert all(sentence.tokens and all(sentence.tokens) for sentence in found)
    covered = [place for sentence in found for span in sentence.offsets for place in range(*span)]
    assert covered == [place for place, character in enumerate(line) if not character.isspace()]


@pytest.mark.parametrize("tokenized", [False, True])
def test_comments_are_left_out_with_one_note(tokenized, caplog):
    lines = ["# Pilot study", "#", "We swim", "# 5 is cheap", " # is a sign", "# The end"]
    assert sentences(*lines, tokenized=tokenized) == [("3", "We swim"), ("4", "# 5 is cheap"), ("5", "# is a sign")]
    assert len(caplog.records) == 1 and "line 1: comments" in caplog.text
    assert len(sentences(*lines, tokenized=tokenized, keep_blank=True)) == len(lines)


def test_a_given_token_may_hold_a_no_break_space(caplog):
    found = read_text([(1, "10\xa0000 otters"), (2, "We\xa0swim")], tokenized=True)
    assert [sentence.tokens for sentence in found] == [["10\xa0000", "otters"], ["We\xa0swim"]]
    assert len(caplog.records) == 1 and "line 2 is one token" in caplog.text


def test_a_word_past_the_limit_stays_whole_and_spares_the_next_sentence():
    word = "a?" * 10_000 + "a."
    assert sentences(f"{word} We swim.") == [("1.1", word), ("1.2", "We swim .")]


def test_lines_and_the_sentences_of_a_huge_line_stream():
    line, numbers = "We swim. " * 500_000 + "Yes", count(1)
    sentences(line[:20])  # This loads the tokeniser.
    tracemalloc.start()
    found = list(islice(read_text(((number, line) for number in numbers), tokenized=False), 3))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert ([sentence.id for sentence in found], next(numbers)) == (["1.1", "1.2", "1.3"], 2) and peak < len(line) / 10
