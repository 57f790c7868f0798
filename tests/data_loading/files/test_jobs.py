import gzip
from contextlib import suppress

import pytest

from ccgformer.data_loading.files.jobs import open_job
from ccgformer.data_loading.files.locks import locked
from ccgformer.data_loading.files.output_files import open_output, workspace_of
from ccgformer.modeling.errors import InputError


def shout(output, words, *, stop_at=None, volume=1, overwrite=False):
    """Runs a job, and gives the words that it had to work on."""
    worked = []

    def work(word):
        if word == stop_at:
            raise KeyboardInterrupt
        worked.append(word)
        return word.upper() * volume

    with suppress(KeyboardInterrupt), open_job(output, overwrite=overwrite) as job:
        job.depends_on(volume=volume)
        job.file.write("<")
        for word in words:
            job.file.write(job.step(word, lambda word=word: work(word), place=f"word {word}"))
        job.file.write(">")
    return "".join(worked)


@pytest.mark.parametrize(("name", "read"), [("out", bytes), ("out.gz", gzip.decompress)])
def test_a_stopped_job_goes_on_and_leaves_only_its_output(name, read, tmp_path):
    output = tmp_path / name
    assert [shout(output, "abcde", stop_at=stop) for stop in "ce"] == ["ab", "cd"] and not output.exists()
    assert shout(output, "abcde") == "e"
    assert read(output.read_bytes()) == b"<ABCDE>" and list(tmp_path.iterdir()) == [output]


def test_a_journal_that_is_cut_anywhere_gives_the_same_output(tmp_path):
    output = tmp_path / "out"
    journal = workspace_of(output) / "journal"
    shout(output, "abc", stop_at="c")
    whole, redone = journal.read_bytes(), set()
    for size in range(0, len(whole), 7):
        journal.parent.mkdir(exist_ok=True)
        journal.write_bytes(whole[:size])
        redone.add(shout(output, "abc", overwrite=True))
        assert output.read_text() == "<ABC>"
    assert redone == {"abc", "bc"}


@pytest.mark.parametrize(
    ("words", "volume", "cause", "redone"),
    [
        ("abcd", 2, "differs in volume", "abcd"),
        ("axcd", 1, "other input at or after word x", "xcd"),
        ("a", 1, "longer", ""),
    ],
)
def test_another_job_is_refused_and_with_overwrite_never_mixed_in(words, volume, cause, redone, tmp_path):
    output = tmp_path / "out"
    shout(output, "abcd", stop_at="d")
    with pytest.raises(InputError, match=cause):
        shout(output, words, volume=volume)
    assert shout(output, "abcd", stop_at="d") == ""
    assert shout(output, words, volume=volume, overwrite=True) == redone
    assert output.read_text() == f"<{''.join(word.upper() * volume for word in words)}>"


def test_a_job_that_finished_nothing_leaves_nothing(tmp_path):
    shout(tmp_path / "new" / "out", "ab", stop_at="a")
    assert not list(tmp_path.iterdir())


def test_two_runs_never_write_one_file(tmp_path):
    with open_output(tmp_path / "out") as file:
        with pytest.raises(InputError, match="another run is writing to"):
            shout(tmp_path / "out", "ab", overwrite=True)
        file.write("first")
    assert (tmp_path / "out").read_text() == "first"


def test_runs_share_a_folder_only_if_their_parts_differ(tmp_path):
    refused = pytest.raises(InputError, match="another run is writing to")
    with locked(tmp_path, ["a", "b"]), locked(tmp_path, ["c"]), refused, locked(tmp_path, ["b"]):
        pass
    assert not list(tmp_path.iterdir())
