import tarfile

import pytest

from ccgformer import Corpus
from ccgformer.data_loading.formats import auto, gmb
from ccgformer.modeling.errors import InputError

S = '<atomic feature="dcl">S</atomic>'


def lex(word, pos, category):
    cat = f"<cat>{category}</cat>" if category else ""
    return f'<lex><token>{word}</token><tag type="pos">{pos}</tag>{cat}</lex>\n'


def clause(word):
    mark = lex(".", ".", f"<backward>{S}{S}</backward>")
    return f'<der id="1">\n<binaryrule type="ba"><cat>{S}</cat>\n{lex(word, "UH", S)}{mark}</binaryrule></der>\n'


def save(folder, body, document="p03/d0001", prologue='<!DOCTYPE xdrs-output SYSTEM "absent.dtd">'):
    (path := folder / document / "en.der.xml").parent.mkdir(parents=True)
    path.write_text(f"{prologue}\n<xdrs-output>\n{body}</xdrs-output>\n")
    return path


UNPARSED = f'<der id="2"><lexlist>{lex("Held", "NNP", "")}</lexlist></der>'


def test_reading(tmp_path):
    path = save(tmp_path, clause("A&amp;B") + UNPARSED)
    parsed, unparsed = gmb.read(path)
    assert (parsed.id, parsed.tokens, parsed.tags) == ("p03/d0001.1", ["A&B", "."], ["S[dcl]", r"S[dcl]\S[dcl]"])
    assert (unparsed.tokens, unparsed.tree, unparsed.analyses[0].status) == (["Held"], None, "failed")
    assert next(gmb.read(path, ccgbank=True)).tags == ["S[dcl]", "."]


def test_a_repeated_sentence_stays_in_training(tmp_path, caplog):
    save(tmp_path, clause("Yes") + clause("No"), "p00/d0001")
    save(tmp_path, clause("Yes") + UNPARSED, "p03/d0002")
    corpus = Corpus(tmp_path, "gmb-ccgbank")
    found = {split: [(one.id, one.tokens[0]) for one in corpus.read(split)] for split in corpus.splits}
    assert found == {"train": [("gmb_0203.1", "Yes")], "validation": [("gmb_0000.1", "No")]}
    assert "1 unparsed and 1 repeated" in caplog.text
    with pytest.raises(InputError, match="unpacked GMB release"):
        Corpus(save(tmp_path, "", "elsewhere").parent, "gmb-ccgbank").read()


@pytest.mark.parametrize("declaration", ['<!ENTITY e "text">', '<!ENTITY e SYSTEM "other.txt">'])
def test_declared_entities_are_refused(tmp_path, declaration):
    path = save(tmp_path, clause("&e;"), prologue=f"<!DOCTYPE xdrs-output [{declaration}]>")
    with pytest.raises(InputError, match=":5: the entity 'e' is not expanded"):
        list(gmb.read(path))


def test_the_dtd_is_never_opened(tmp_path):
    (dtd := tmp_path / "local.dtd").write_text('<!ENTITY e "secret"><!ATTLIST der id CDATA "secret">')
    prologue = f'<!DOCTYPE xdrs-output SYSTEM "{dtd}">'
    (example,) = gmb.read(save(tmp_path, clause("a").replace(' id="1"', ""), prologue=prologue))
    assert "secret" not in example.id
    with pytest.raises(InputError, match="the entity 'e' is not expanded"):
        list(gmb.read(save(tmp_path, clause("&e;"), "p03/d0002", prologue)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_release_as_people_save_it(tmp_path, encoding):
    path = save(tmp_path, clause("Zoë"), "P03/D0001", '<?xml version="1.0" encoding="UTF-8"?>')
    path.with_name("EN.DER.XML").write_text(path.read_text(), encoding, newline="\r\n")
    path.rename(path.with_name("._en.der.xml"))
    assert [example.tokens for example in Corpus(tmp_path, "gmb-ccgbank").read()] == [["Zoë", "."]]


def test_a_bad_derivation_is_skipped(tmp_path):
    save(tmp_path, clause("a") + clause("b").replace(S + S, S) + clause("c"))
    corpus = Corpus(tmp_path, "gmb-ccgbank", skip_bad=True)
    assert [example.tokens[0] for example in corpus.read()] == ["a", "c"]
    assert [message.partition("xml:")[2] for message in corpus.skipped] == [
        "11: <backward> holds 1 categories instead of 2"
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (clause("&e;"), ":5: the entity 'e'"),
        (clause("a").replace("</der>", ""), ":8: the XML is broken: mismatched tag"),
        (clause("a").replace("binaryrule", "unaryrule"), r":4: the <unaryrule> has 2 child"),
        (clause("a").replace(f"<cat>{S}</cat>", "", 1), ":4: the <binaryrule> has no <cat>"),
        (clause("a").replace(S + S, S), ":6: <backward> holds 1 categories instead of 2"),
        (clause(""), ":5: the <lex> has no <token>"),
    ],
)
def test_bad_files(tmp_path, body, message):
    with pytest.raises(InputError, match="en.der.xml" + message):
        list(gmb.read(save(tmp_path, body)))


def test_the_release_rebuilds_the_benchmark(corpora, tmp_path):
    """The first parts only: nothing that comes later can remove one of their sentences as a repeat."""
    with tarfile.open(corpora / "gmb-native/gmb-1.0.0.tar.xz") as archive:
        wanted = (member for member in archive if any(f"/p0{part}/" in member.name for part in range(3, 10)))
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none.
        archive.extractall(tmp_path, wanted)
    files = [corpora / f"gmb-ccgbank/data/AUTO/0{part - 1}/gmb_0{part - 1}0{part}.auto" for part in range(3, 10)]
    assert "".join(auto.write(Corpus(tmp_path, "gmb-ccgbank").read())) == "".join(f.read_text() for f in files)
