import io

import pytest

from ccgformer import InputError
from ccgformer.reading_measures.stimuli.clitics import typed_words, with_double_quotes
from ccgformer.reading_measures.stimuli.layouts import Layout
from ccgformer.reading_measures.stimuli.rows import read_stimuli
from ccgformer.reading_measures.stimuli.tables import read_table, write_table

CLEAN = 'item,word\n1,NA\n1,007\n2,""""\n2,"café,"\n'
CELLS = [["1", "NA"], ["1", "007"], ["2", '"'], ["2", "café,"]]


@pytest.fixture
def table(tmp_path):
    def read(content, column="word"):
        path = tmp_path / "é t.CSV"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, column)

    return read


def lines(rows):
    return rows.replace("|", "\n")


def text_of(stimuli):
    return "|".join(" ".join(word.text for word in words) for item in stimuli.texts for words in item)


def written(table, **options):
    write_table(file := io.StringIO(), [row.cells for row in (table.header, *table.rows)], table, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r\n").rstrip(),
        "Study 1, pilot\n\n" + CLEAN.replace("1,007", "# A comment\n,\n\nitem,word\n1,007,"),
        "Word\n" + CLEAN.replace("1,007", "# Checked, twice\n1,007"),
        "Word;\n" + '"item";"word"\n"1";"NA"\n1;"007"\n2;""""\n2;"café,"\n',
        'Item; WORD\n1;NA\n1;007\n2;"\n2;café,\n',
        'item\tword\n1\tNA\n1\t007\n2\t"\n2\tcafé,\n',
    ],
)
def test_tables_read_alike_however_they_are_saved(content, table):
    assert [row.cells for row in table(content).rows] == CELLS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('word\tn\n"We\t1\nswim"\t2\n#\t3\n', ['"We', 'swim"', "#"]),
        ('word,note\nWe,"two\nlines"\nswim,\n', ["We", "swim"]),
        ("word;n\nWe;1,5\n", ["We"]),
        ("word;RT (ms, raw)\nWe;1,5\n", ["We"]),
        ('word\tn\n"Stop," he said\t1\n', ['"Stop," he said']),
        ('word,n\n"We\n# swim\n#dive, too\n\nnow",1\n', ["We\n# swim\n#dive, too\n\nnow"]),
    ],
)
def test_tables_are_written_as_they_were_typed(content, words, table):
    assert [row.cells[0] for row in table(content).rows] == words
    assert written(table(content)) == content


@pytest.mark.parametrize(
    ("content", "words", "note"),
    [
        ('n\tword\n1\t"Stop!"\n', ["Stop!"], ":2: quotation marks around a cell are taken off"),
        ('n,word\n1,We\n2,"\n3,"\n', ["We", '"', '"'], ":3: quotation marks are read as text"),
        ("n,word\n# Pilot, May\n#,We\n#2,swim\n", ["We", "swim"], ":2: comment lines are left out, 1 in all"),
    ],
)
def test_a_note_says_how_an_ambiguous_table_is_read(content, words, note, table, caplog):
    assert [row.cells[1] for row in table(content).rows] == words and note in caplog.text


def test_a_cell_may_hold_a_whole_story(table):
    story = "Otters swim, " * 20_000
    assert table(f'n,word\n1,"{story}"\n').rows[0].cells == ["1", story]


def test_one_column_needs_no_quotes(table):
    assert written(table("word\nWell, we swim.\nword\n")) == 'word\n"Well, we swim."\nword\n'


@pytest.mark.parametrize("separator", [",", "\t"])
def test_formulas_are_written_as_text_and_read_back(separator, table):
    typed = "word,=n\n=SUM(A1),-1.5\n@us,-1+2\n".replace(",", separator)
    safe = written(table(typed))
    assert safe == "word,'=n\n'=SUM(A1),-1.5\n'@us,'-1+2\n".replace(",", separator)
    assert written(table(safe), bare_cells=True) == typed


def test_a_workbook_is_known_by_its_content(tmp_path):
    (path := tmp_path / "report.xls").write_text("IA_ID\tIA_LABEL\r\n1\tThe \r\n", "utf-16")
    assert read_table(path, "IA_LABEL").rows == [(2, ["1", "The "])]
    path.write_bytes(b"PK\x03\x04")
    with pytest.raises(InputError, match="this is a workbook"):
        read_table(path, "IA_LABEL")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no table"),
        ("item,word\n", ":1: there is no row"),
        ("item,words\n1,a\n2,word\n", ":1: there is no column 'word'; did you mean words"),
        ("word,word\na,b\n", ":1: 2 columns are named 'word'"),
        ("item,word\n1,a\n\n2,b,c\n", ":4: the header has 2 cells, but this row has 3"),
        ('item,word\n1,a\n2,"b,c\n', ":3: a cell cannot be read"),
        ('"item","word"\n1,"a\\"b"\n', ":2: a cell cannot be read"),
        ('item, word\n1, "a, b"\n', ":2: .* with no space before them"),
        ("item,word\n1,\n", ":1: the column 'word' is empty"),
        ("word\nwe swim\nducks dive\n", ":3: this row may start a sentence or continue one; pass --rows"),
    ],
)
def test_bad_tables_are_refused_with_their_place(content, message, table):
    with pytest.raises(InputError, match=f"t.CSV.*{message}"):
        read_stimuli(table(content), Layout(["word"]))


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ("1,Mr.|1,Li|1,swims.|1,We|1,dive", {}, "Mr. Li swims.|We dive"),
        ("1,We|,swim|2,|2,Ducks|2,dive", {"groups": ["ITEM"]}, "We swim|Ducks dive"),
        ("1,We swim|1,Ducks dive", {}, "We swim|Ducks dive"),
        ("1,The otter|1,swam past|1,the weir. We|1,dive", {}, "The otter swam past the weir.|We dive"),
        ("1,We saw|1,Ann Li", {"rows": "regions"}, "We saw Ann Li"),
        ("1,we swim|1,ducks dive", {"rows": "sentences"}, "we swim|ducks dive"),
    ],
)
def test_rows_become_sentences(rows, options, expected, table):
    assert text_of(read_stimuli(table(lines("item,word|" + rows)), Layout(["word"], **options))) == expected


def test_a_hash_in_a_quoted_cell_is_no_comment(table, caplog):
    assert table('n,word\n1,"We\n# swim"\n# Pilot\n2,dive\n').rows == [(2, ["1", "We\n# swim"]), (5, ["2", "dive"])]
    assert ":4: comment lines are left out, 1 in all" in caplog.text


def test_several_columns_tell_items_apart(table):
    source = table(lines("item,kind,word|1,a,We|1,a,swim|1,b,we|,,dive|2,b,ducks"))
    assert source.names(["item,kind"]) == ["item", "kind"]
    assert text_of(read_stimuli(source, Layout(["word"], ["item", "kind"]))) == "We swim|we dive|ducks"
    assert table('"a,b",c\n1,2\n', "a,b").names(["a,b"]) == ["a,b"]


@pytest.mark.parametrize(
    ("rows", "layout", "expected"),
    [
        ("word,n\n|We | swim||far now|,1", Layout(["word"], marker="|"), "1:We 2:swim 3: 4:far+now"),
        ("word,b,c\nWe all,,swim", Layout(["word", "b", "c"]), "word:We+all b: c:swim"),
        ("word,roi\nWe all, verb", Layout(["word"], region="roi"), "verb:We+all"),
    ],
)
def test_regions_come_from_markers_or_columns(rows, layout, expected, table):
    (stimulus,) = read_stimuli(table(rows), layout).distinct
    assert " ".join(f"{label}:{'+'.join(words)}" for label, words in stimulus.regions) == expected


def test_rows_in_any_order_are_read_once_by_their_position(table, caplog):
    source = table(lines("item,zone,word|2,2,dive|1,2,had|1,1,had|2,1,We|1,,|1,2.0,had|1,1,had"))
    stimuli = read_stimuli(source, Layout(["word"], ["item"], position="zone"))
    assert text_of(stimuli) == "We dive|had had" and stimuli.sources == [1, 3, 2, 0, 4, 3, 2] and not caplog.text


def test_neighbouring_readers_rows_are_found_but_a_doubled_word_stays(table, caplog):
    rows = [f"{reader},{zone},{word}" for zone, word in enumerate(["We", "had", "had", "it."]) for reader in "12"]
    stimuli = read_stimuli(table(lines("|".join(["reader,zone,word", *rows]))), Layout(["word"]))
    assert text_of(stimuli) == "We had had it." and stimuli.sources == [0, 0, 1, 1, 2, 2, 3, 3]
    assert "the same word and 'zone' are measured once" in caplog.text


@pytest.mark.parametrize(
    ("rows", "options", "note"),
    [
        ("n,word|1,We|1,We|1,swim|1,swim", {}, ":3: words repeat from row to row, and each is read as a further"),
        ("n,word|1,We|2,all|4,swim", {"position": "n"}, ":4: no row has the n before this one"),
        ("i,n,word|1,1,We|2,1,We|3,2,swim", {"position": "n", "groups": ["i"]}, ":4: no row has the n before"),
        ("item,word|1,we|1,swim|2,ducks|2,dive", {}, ":4: a new sentence starts wherever the column 'item' changes"),
        ("roi,word|1,We|1,all|2,swim|2,far.", {}, ""),
        ("item,word|1,We|1,swim.|2,Ducks|2,dive.", {}, ""),
        ("n,word|1,no|2,no|3,no|4,no", {}, "each is read as a further word"),
    ],
)
def test_a_note_says_when_rows_may_not_be_the_text(rows, options, note, table, caplog):
    read_stimuli(table(lines(rows)), Layout(["word"], **options))
    assert note in caplog.text and bool(note) == bool(caplog.text)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("n,word|1,We|1,They", {"position": "n"}, ":3: this row has 'They', but line 2 has 'We'.*give --group"),
        ("n,word|one,We", {"position": "n"}, ":2: 'n' must hold a number"),
        ("n,word|1,We swim", {"marker": "/"}, "no cell of the column 'word' is divided"),
        ("n,word|1,We swim", {"marker": "/", "region": "n"}, "give one of these"),
    ],
)
def test_layouts_that_do_not_fit_are_refused(rows, options, message, table):
    with pytest.raises(InputError, match=message):
        read_stimuli(table(lines(rows)), Layout(["word"], **options))


@pytest.mark.parametrize(
    ("tokens", "typed"),
    [
        ("It did n't eat the keeper 's fish .", "It didn't eat the keeper's fish."),
        ('" We paid $ 5 ( 10 % ) , " say otters \' friends', '"We paid $5 (10%)," say otters\' friends'),
        ("`` Go -LRB- now -RRB- ''", '"Go (now)"'),
        ("'Tis .5 of - it", "'Tis .5 of - it"),
    ],
)
def test_tokens_are_joined_as_they_would_be_typed(tokens, typed):
    assert " ".join(map("".join, typed_words(tokens.split()))) == typed


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("'+The dogs+' den+' fell", '" The dogs \' den " fell'),
        ("the ‘+dogs+’ left+.+'", 'the " dogs " left . "'),
        ("the dogs+' den is+n't ' mine", "the dogs ' den is n't ' mine"),
    ],
)
def test_only_quotation_marks_become_double(words, tokens):
    assert " ".join(with_double_quotes(word.split("+") for word in words.split())) == tokens
