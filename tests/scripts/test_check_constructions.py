from pathlib import Path

import pytest

from ccgformer import Category, Corpus, InputError
from ccgformer.scripts.check_constructions import check_constructions, read_suite

ROOT = Path(__file__).parents[2]


def test_the_suite_has_real_categories_and_no_sentence_that_is_trained_on():
    items = list(read_suite(ROOT / "docs/constructions/suite.txt"))
    assert len(items) > 200 and all(Category.parse(tag).text == tag for one in items for tag in one.categories.values())
    trained_on = {
        " ".join(one.tokens) for name in ("sample", "questions") for one in Corpus(ROOT / "treebanks" / name).read()
    }
    trained_on |= set((ROOT / "training/adapting/rehearsal.txt").read_text().splitlines())
    assert {" ".join(item.words) for item in items} & trained_on == set()


def test_a_sentence_is_right_only_if_each_marked_word_is(trained, tmp_path, capsys):
    suite = tmp_path / "suite.txt"
    suite.write_text(
        "# nouns: N N\n{otters} crack {shells} .\n{otters} {crack} shells .\n\n# stop: .\nducks swim {.}\n"
    )
    check_constructions(suite, str(trained("taginsert")))
    assert capsys.readouterr().out == "  1 of   2  nouns\n  1 of   1  stop\n  2 of   3  all\n"


def test_braces_that_do_not_fit_the_heading_are_refused(tmp_path):
    (suite := tmp_path / "suite.txt").write_text("# nouns: N N\n{otters} swim\n")
    with pytest.raises(InputError, match=r"suite\.txt:2: 1 words are in braces"):
        list(read_suite(suite))
