import tracemalloc
from itertools import count, islice
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ccgformer.data_loading.text.markup import edits
from ccgformer.data_loading.text.raw_text import read_text, split_document
from ccgformer.modeling.errors import InputError
from ccgformer.modeling.word_spelling import INVISIBLE, without_typography


def sentences(*lines, tokenized=False, **options):
    found = read_text(enumerate(lines, 1), tokenized=tokenized, **options)
    return [(sentence.id, " ".join(sentence.tokens)) for sentence in found]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("``It sank.'' We left.", "`` It sank . ''|We left ."),
        ("`` It sank . '' We left .", "`` It sank . ''|We left ."),
        ('"Stop!" he said. "Why?" Ann asked.', '" Stop ! " he said .|" Why ? " Ann asked .'),
        ('We said " go . "', 'We said " go . "'),
        ("we swim. we dive!! ! Yes", "we swim .|we dive !! !|Yes"),
        ("Dr. J.M. Ng saw the U.S. team, etc. ", "Dr. J.M. Ng saw the U.S. team , etc ."),
        ("Ng et al. counted. Ng et al. (2019) did too.", "Ng et al. counted .|Ng et al. ( 2019 ) did too ."),
        ("They met in the U.S. They left the U.S. Army.", "They met in the U.S .|They left the U.S. Army ."),
        ("Ask Mr. A. Ng, e.g. The Times did.", "Ask Mr. A. Ng , e.g. The Times did ."),
        ("1. Mix it. 2. Bake it. We had 2. Enjoy.", "1. Mix it .|2. Bake it .|We had 2 .|Enjoy ."),
        ("Steps: 1. Mix it.", "Steps : 1. Mix it ."),
        ("See No. 5 on p. 12. No. We swim.", "See No. 5 on p. 12 .|No .|We swim ."),
        ("Otters eat.[4] They swim.[note 2] So.¹ Yes", "Otters eat . [4]|They swim . [note 2]|So . ¹|Yes"),
        ("They swim.12 We dive.", "They swim . 12|We dive ."),
        ("It was the Ph.D.'s turn. She is an M.D.: a vet.", "It was the Ph.D. 's turn .|She is an M.D. : a vet ."),
        ("We waited... They left... and ran.", "We waited ...|They left ... and ran ."),
        ('" Go . " We left . " Stay . "', '" Go . "|We left .|" Stay . "'),
        (
            "Eat vitamin C. Sailors did. We chose plan B. Everyone won.",
            "Eat vitamin C .|Sailors did .|We chose plan B .|Everyone won .",
        ),
        ("We went from A to B. Ducks followed J. Smith.", "We went from A to B .|Ducks followed J. Smith ."),
        ("John left at 5 p.m. Mary left at 6 p.m. Monday.", "John left at 5 p.m .|Mary left at 6 p.m. Monday ."),
        ("At 5 p.m. Mary met John F. Kennedy.", "At 5 p.m. Mary met John F. Kennedy ."),
        (
            "It was great!👍🏽 We left. Yes! 😊 So good 😊 Ann won",
            "It was great ! 👍🏽|We left .|Yes ! 😊|So good 😊|Ann won",
        ),
        ("I ❤️ York😊We won", "I ❤️ York 😊|We won"),
        ("Ann Ng 08/16/2000 12:05 PM Bob left. Regards, Ann", "Ann Ng|08/16/2000 12:05 PM|Bob left .|Regards ,|Ann"),
        ("It is on 08/16/2000 12:05 PM Eastern time.", "It is on 08/16/2000 12:05 PM Eastern time ."),
        ("Lovely cottage It has a pond. Play We Are Young.", "Lovely cottage|It has a pond .|Play We Are Young ."),
        ("They were singin' and dancin' 'cause it's late.", "They were singin' and dancin' 'cause it 's late ."),
        ("It's 'cause and effect'. See 'the cabin'.", "It 's ' cause and effect ' .|See ' the cabin ' ."),
        ("Fine :) We swim. :) Yes", "Fine :)|We swim . :)|Yes"),
    ],
)
def test_a_line_is_split_into_sentences(line, expected):
    assert "|".join(text for _, text in sentences(line)) == expected


PIECES = [
    *"aB1 \"'’“”`.,?()[]-&$@/…\xa0\n\r\x1c\u0301\u200b\xad*_<>😊",
    *["n't", "''", "cannot", "U.S.", "www.", "&amp;", "<b>", "<br>", "Ã©"],
]
PIECES += ["[note 2]", "# "]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
MODES = st.sampled_from([{}, {"paragraphs": True}, {"tokenized": True}])


@settings(max_examples=500)
@given(TEXTS, MODES)
def test_offsets_give_back_each_token_and_no_visible_character_is_lost(text, mode):
    found = list(split_document(text, **mode))
    assert all(sentence.tokens and all(sentence.tokens) for sentence in found)
    covered = [place for sentence in found for span in sentence.offsets for place in range(*span)]
    assert covered == sorted(set(covered))
    if "tokenized" in mode or not any(map(edits, ["\n".join(lines := text.splitlines()), *lines])):
        assert all([text[start:end] for start, end in sentence.offsets] == sentence.tokens for sentence in found)
        assert {at for at, one in enumerate(text) if not one.isspace() and one not in INVISIBLE} <= set(covered)
    for sentence in found:
        for token, (start, end) in zip(sentence.tokens, sentence.offsets, strict=True):
            assert text[start:end] == token or end - start > len(token)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*sorted(set(PIECES) - set("`*_<>-&\n\x1c") - {"# ", "Ã©"}), " ", " The", "swim"]), max_size=20
    ).map("".join),
    MODES,
)
def test_typography_changes_no_token_or_sentence(text, mode):
    text = text.replace("\r", "")  # An invisible character would cut its line end in two.
    typeset = [[*map(without_typography, sentence.tokens)] for sentence in split_document(text, **mode)]
    assert typeset == [sentence.tokens for sentence in split_document(without_typography(text), **mode)]


WRAPPED = """Otters

The otters that live by the old weir
crack shells. They bring two things:
- a flat stone that they carry under
  one arm
- patience

They were first seen there in
1999. Nobody fed them."""


def test_paragraphs_run_over_line_ends_but_not_into_lists_or_past_blank_lines(caplog):
    assert sentences(*WRAPPED.split("\n"), paragraphs=True) == [
        ("1", "Otters"),
        ("3.1", "The otters that live by the old weir crack shells ."),
        ("3.2", "They bring two things :"),
        ("5", "- a flat stone that they carry under one arm"),
        ("7", "- patience"),
        ("9.1", "They were first seen there in 1999 ."),
        ("9.2", "Nobody fed them ."),
    ]
    from_lines = read_text(enumerate(WRAPPED.split("\n"), 1), tokenized=False, paragraphs=True)
    assert [one.offsets for one in from_lines] == [one.offsets for one in split_document(WRAPPED, paragraphs=True)]
    windows = split_document(WRAPPED.replace("\n", "\r\n"), paragraphs=True)
    assert [one.text for one in windows] == [one.text for one in split_document(WRAPPED, paragraphs=True)]
    assert not caplog.records
    with pytest.raises(InputError, match="cannot be read as paragraphs"):
        sentences("a", tokenized=True, paragraphs=True)


HARBOUR = (
    "The harbour master had warned every skipper on the quay that the channel would close at noon, but two of the "
    "trawlers left their moorings anyway and were stuck on the bar until the evening tide lifted them off. Nobody was "
    'hurt. "Why did they go?" asked Dr. Ng, who reads The Times and had met Captain Ann Marsh in 1999. The owners paid '
    "a fine in the spring."
)


@pytest.mark.parametrize("width", [24, 32, 40, 50, 60, 66, 72, 80, 100])
@pytest.mark.parametrize("case", [str, str.lower])
def test_hard_wrapped_text_reads_as_its_unwrapped_twin(width, case):
    twin = [sentence.tokens for sentence in split_document(case(f"A title\n{HARBOUR}\n\n{HARBOUR}"))]
    text = case("\n".join(["A title\n", fill(HARBOUR, width), "", fill(HARBOUR, width)]))
    found = list(split_document(text))
    assert [sentence.tokens for sentence in found] == twin
    assert all([text[start:end] for start, end in one.offsets] == one.tokens for one in found)


def test_a_wrapped_sentence_is_placed_by_its_first_line_and_lines_can_be_kept_apart(caplog):
    lines = WRAPPED.split("\n")
    assert sentences(*lines) == sentences(*lines, paragraphs=True)
    assert [record.getMessage().split(",")[0] for record in caplog.records] == ["line 3: hard-wrapped"]
    _, wrapped, *_ = read_text(enumerate(lines, 1), tokenized=False)
    assert ["\n".join(lines[2:])[start:end] for start, end in wrapped.offsets] == wrapped.tokens
    assert len(sentences(*lines, paragraphs=False)) == 10


@pytest.mark.parametrize(
    "text",
    [
        "Council votes to cut library hours as costs rise\nFarmers fear drought will ruin harvest\nNobody agreed.",
        "Why the otters of the weir crack their shells\nThe otters that live there are hungry.",
        "what are you waiting for\nwho did you give it to\nthe horse raced past the",
        "The horse raced past the\nThe horse raced past the barn fell.",
        "hey are you coming to the party tonight\nyes of course.",
        "We are watching for some good days off...\nsee you there.",
        "The rules for this pond are all given here:\nhttps://example.org/rules.",
        "Dear Ann,\nthanks for the shells.\nKind regards,\nBob",
        "Bring these things along to the old weir\n- a stone\n- some patience.",
    ],
)
def test_lines_that_are_not_wrapped_stay_apart(text):
    assert list(split_document(text)) == list(split_document(text, paragraphs=False))


def test_a_pause_in_a_pipe_releases_a_line_that_might_have_run_on():
    def lines():
        yield from [(1, "The otters that live by the old weir"), None]
        raise AssertionError("it waited for more")

    assert next(read_text(lines(), tokenized=False)).tokens[-1] == "weir"


@pytest.mark.parametrize("stop", ["", "."])
def test_a_sentence_a_line_draws_no_note(stop, caplog):
    assert len(sentences(*[f"the skilful cook prepares a tasty meal{stop}"] * 3)) == 3 and not caplog.records


@pytest.mark.parametrize("tokenized", [False, True])
def test_an_endless_sentence_is_refused_with_its_line(tokenized, monkeypatch):
    monkeypatch.setattr("ccgformer.data_loading.files.entries.MAX_PARTS", 10)
    with pytest.raises(InputError, match="line 2: the entry has more than 10 parts"):
        sentences("We swim", "a " * 11, tokenized=tokenized)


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
