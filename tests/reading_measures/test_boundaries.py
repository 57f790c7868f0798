"""Which cells are words, and where sentences and texts start, in tables as labs have them."""

import pytest

from ccgformer import InputError
from ccgformer.reading_measures.stimuli.layouts import Layout
from ccgformer.reading_measures.stimuli.rows import read_stimuli
from ccgformer.reading_measures.stimuli.tables import read_table

SHORT, LONG = "The judge believed the witness lied.", "The judge believed that the witness lied."
STORY = ["The ferry left at noon.", "Nobody had expected that.", "We walked back to the inn."]
SPOKEN = [sentence.lower().removesuffix(".") for sentence in STORY]


@pytest.fixture
def read(tmp_path):
    """Gives the words, with | between sentences and || between texts."""

    def run(*rows, context=False, **options):
        (path := tmp_path / "t.tsv").write_text("\n".join(rows).replace(";", "\t"), "utf-8")
        stimuli = read_stimuli(read_table(path, "word"), Layout(["word"], **options), context=context)
        return "||".join("|".join(" ".join(word.text for word in words) for words in text) for text in stimuli.texts)

    return run


def a_row_a_word(*labelled):
    return [f"{label};{word}" for label, text in labelled for word in text.split()]


def spoken(row, pause=0.8, silence=None):
    rows, clock = [], 0.0
    for sentence in SPOKEN:
        for word in sentence.split():
            rows.append(row(clock, word))
            clock += 0.3
        rows += [row(clock, silence)] if silence else []
        clock += pause
    return rows


@pytest.mark.parametrize("cell", ["NA", "n/a", "#N/A", "NaN", "<sil>", "sp", "{LG}", "[Noise]", "<unk>"])
def test_a_placeholder_is_no_word(cell, read, caplog):
    assert read("item;word", "1;We", f"n/a;{cell}", "1;sing.", groups=["item"]) == "We sing."
    assert "t.tsv:3: placeholders" in caplog.text
    assert read("word", "We", cell, "sing.", as_typed=True) == f"We {cell} sing."


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("While it ate%2C we left.", "While it ate, we left."),
        ("Say%20%22no%22 to 5%25.", 'Say "no" to 5%.'),
        ("The_old_keeper fed,_at_dawn, the_'pets'.", "The old keeper fed, at dawn, the 'pets'."),
        *(
            (text, text)
            for text in ("None of Na is null [sic] < 5%.", "Fill ___ in _now_ a_b@c.org http://a.b/c_d%2Ce")
        ),
    ],
)
def test_the_marks_of_experiment_software_are_undone(cell, words, read, caplog):
    assert read("n;word", f"1;{cell}") == words and ("--as_typed" in caplog.text) == (cell != words)


@pytest.mark.parametrize(
    ("text", "as_one_sentence", "by_default"),
    [
        ('The child asked "why?" and left.', None, None),
        ("She sold her Yahoo! shares in May.", None, None),
        ('"Why?" Tom asked.', None, '"Why?"|Tom asked.'),
        ("We swim. They dive.", "We swim.|They dive.", "We swim.|They dive."),
        ("who swims? we do.", None, "who swims?|we do."),
    ],
)
def test_an_inner_mark_need_not_end_a_sentence(text, as_one_sentence, by_default, read):
    assert read("n;word", f"1;{text}", rows="sentences") == (as_one_sentence or text)
    assert read("n;word", f"1;{text}") == (by_default or text)


@pytest.mark.parametrize(
    ("rows", "groups", "expected"),
    [
        (["item;condition;word", f"1;a;{SHORT}", f"1;b;{LONG}"], ["item"], f"{SHORT}||{LONG}"),
        (["item;x;word", *a_row_a_word(("1;1", SHORT), ("1;2", LONG))], ["item"], f"{SHORT}||{LONG}"),
        (["item;word", f"1;{SHORT}", f"1;{LONG}"], ["item"], f"{SHORT}||{LONG}"),
        (["x;word", f"a;{SHORT}", f"b;{LONG}"], [], f"{SHORT}||{LONG}"),
        (["item;Cond;word", "1;a;We swim.", "1;b;They dived."], ["item"], "We swim.||They dived."),
        (["item;who;word", f"1;ann;{SHORT}", f"1;bo;{SHORT}"], ["item"], f"{SHORT}||{SHORT}"),
        (
            ["item;x;n;word", f"1;a;1;{STORY[0]}", f"1;a;2;{SHORT}", f"1;b;1;{STORY[0]}", f"1;b;2;{LONG}"],
            ["item"],
            f"{STORY[0]}|{SHORT}||{STORY[0]}|{LONG}",
        ),
        (["story;word", f"1;{STORY[0]}", f"1;{STORY[1]}", f"2;{SHORT}"], [], f"{STORY[0]}|{STORY[1]}||{SHORT}"),
    ],
)
def test_the_context_stops_at_another_condition_or_story(rows, groups, expected, read):
    assert read(*rows, groups=groups, context=True) == expected
    assert read(*rows, groups=groups, context=True, one_text=True) == expected.replace("||", "|")


@pytest.mark.parametrize("groups", [[], ["story"]])
@pytest.mark.parametrize(
    ("name", "labels"), [("item", "123"), ("speaker", "aba"), ("page", "112"), ("condition", "aba")]
)
def test_a_story_in_several_rows_keeps_its_context(name, labels, groups, read):
    labelled = [(f"1;{label}", sentence) for label, sentence in zip(labels, STORY, strict=True)]
    for rows in (map(";".join, labelled), a_row_a_word(*labelled)):
        assert read(f"story;{name};word", *rows, groups=groups, context=True) == "|".join(STORY)


@pytest.mark.parametrize(
    "rows",
    [
        ["onset;duration;word", *spoken(lambda at, word: f"{at:.2f};0.25;{word}")],
        ["Start (ms);endTime;word", *spoken(lambda at, word: f"{1000 * at:.0f};{1000 * at + 280:.0f};{word}")],
        ["onset;word", *spoken(lambda at, word: f"{at:.2f};{word}".replace(".", ","), silence="<sil>")],
        ["utterance_id;word", *a_row_a_word(*enumerate(SPOKEN))],
        ["trial;word", *a_row_a_word(*enumerate(SPOKEN))],
    ],
)
def test_a_transcript_is_divided_by_its_pauses_or_its_numbering(rows, read, caplog):
    assert read(*rows, context=True).replace("||", "|") == "|".join(SPOKEN) and "sentence starts" in caplog.text


def test_the_pause_can_be_set_and_does_not_apply_to_punctuated_text(read):
    rows = ["onset;duration;word", *spoken(lambda at, word: f"{at:.2f};0.3;{word}", pause=0.2)]
    assert read(*rows) == " ".join(SPOKEN) and read(*rows, pause=0.2) == "|".join(SPOKEN)
    assert read("onset;duration;word", "0;1;We", "1;1;all", "2;1;can", "9;1;swim.") == "We all can swim."


def test_words_tell_a_hesitation_from_a_sentences_end(read):
    clock, rows = 0.0, ["onset;duration;word"]
    heard = "we saw the 0.9 ferry leave 0.3 she said 0.3 they 2.5 nobody knew it 0.3 at all"
    for word in heard.split():
        rows += [] if word[0].isdigit() else [f"{clock:.1f};0.2;{word}"]
        clock += float(word) if word[0].isdigit() else 0.2
    assert read(*rows) == "we saw the ferry leave|she said they|nobody knew it at all"


def test_an_endless_sentence_is_refused_with_the_ways_to_mark_it(read):
    words = " ".join(SPOKEN * 3).split()
    with pytest.raises(InputError, match=r"t.tsv:2: .* would be 45 words; end each with a full stop, or number"):
        read("word", *words)
    assert read("word", *words[:-1], "inn.") == read("word", " ".join(words) + ".", rows="sentences")


def test_a_column_that_changes_within_a_sentence_does_not_divide_it(read):
    assert read("condition;roi;word", "a;1;We", "a;1;saw", "b;2;the", "b;2;big", "b;2;dog.") == "We saw the big dog."
    assert read("roi;word", "1;We", "1;all", "1;saw", "2;Ann", "2;Li.") == "We all saw Ann Li."
