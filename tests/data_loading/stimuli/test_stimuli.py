import io

import pytest

from ccgformer import InputError
from ccgformer.data_loading.stimuli.rows import passages, read_stimuli, split_sentences
from ccgformer.data_loading.stimuli.tables import read_table, write_table

CLEAN = 'item,word\n1,NA\n1,007\n2,""""\n2,"café,"\n'
CELLS = [["1", "NA"], ["1", "007"], ["2", '"'], ["2", "café,"]]


@pytest.fixture
def table(tmp_path):
    def read(content, column="word"):
        path = tmp_path / "é t.CSV"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, column)

    return read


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


def test_formulas_can_be_defused(table):
    source = table("word,n\n=SUM(A1),-1.5\n@us,-1+2\n")
    assert written(source, spreadsheet_safe=True) == "word,n\n'=SUM(A1),-1.5\n'@us,'-1+2\n"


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
        read_stimuli(table(content), "word")


@pytest.mark.parametrize(
    ("rows", "options", "expected"),
    [
        ("1,Mr.|1,Li|1,swims.|1,We|1,dive", {}, "Mr. Li swims.|We dive"),
        ("1,We|,swim|2,|2,Ducks|2,dive", {"group": "ITEM"}, "We swim|Ducks dive"),
        ("1,We swim|1,Ducks dive", {}, "We swim|Ducks dive"),
        ("1,The otter|1,swam past|1,the weir. We|1,dive", {}, "The otter swam past the weir.|We dive"),
        ("1,We saw|1,Ann Li", {"kind": "regions"}, "We saw Ann Li"),
        ("1,we swim|1,ducks dive", {"kind": "sentences"}, "we swim|ducks dive"),
    ],
)
def test_rows_become_sentences(rows, options, expected, table):
    stimuli = read_stimuli(table("item,word\n" + rows.replace("|", "\n")), "word", **options)
    assert "|".join(" ".join(words) for passage in passages(stimuli) for words in split_sentences(passage)) == expected
