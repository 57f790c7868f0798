import gzip
import io
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ccgformer import InputError
from ccgformer.data_loading.files.text_files import decode_lines


def decoded(data, **options):
    return [line for _, line in decode_lines(io.BufferedReader(io.BytesIO(data)), "file", **options)]


def lines_of(codec, excluded=""):
    return st.lists(st.text(st.characters(codec=codec, exclude_characters=excluded + "\0\r\n\ufeff")), max_size=4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@given(lines=lines_of("utf-8"))
def test_any_unicode_text(encoding, lines):
    mark = "\ufeff" * encoding.endswith("be")
    assert decoded((mark + "".join(f"{line}\r\n" for line in ["a", *lines])).encode(encoding)) == ["a", *lines]


@given(lines=lines_of("cp1252", "".join(map(chr, range(32)))))
def test_any_western_text(lines):
    lines = ["plain", *(f"{line} é" for line in lines)]  # No UTF-8 ends in this byte.
    assert decoded("\n".join(lines).encode("cp1252")) == lines


@pytest.mark.parametrize("data", [b"caf\xe9\nZo\xc3\xab", b"Zo\xc3\xab\ncaf\xe9", b"a\n\x81"])
def test_two_encodings_in_one_file_are_refused(data):
    with pytest.raises(InputError, match="file:2: the file is neither all UTF-8 nor all Windows-1252"):
        decoded(data)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [2**16 - 4, 2**18])
def test_the_first_accent_may_come_late_or_at_the_edge_of_a_block(before, encoding, pack):
    assert decoded(pack(b"a" * before + "\nZoë".encode(encoding)))[1:] == ["Zoë"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_pipe(encoding, pack):
    reading, writing = os.pipe()
    os.write(writing, pack("a\nZoë\n".encode(encoding)))
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert [*decode_lines(pipe, "pipe")] == [(1, "a"), (2, "Zoë")]


def test_a_stray_byte_need_cost_only_its_line():
    data = "Zoë said “go”.\n".encode() + b"a \xff b\n" + "A café.\n".encode()
    assert decoded(data, lenient=True) == ["Zoë said “go”.", "a \udcff b", "A café."]
    assert decoded(b"caf\xe9\nZo\xc3\xab\n", lenient=True) == ["café", "Zoë"]
