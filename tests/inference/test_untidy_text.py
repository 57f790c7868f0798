"""What a real parser makes of text from PDFs, the web and chat."""

import pytest

import ccgformer


@pytest.fixture(scope="module")
def parser():
    return ccgformer.load("en-parser-small")


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("The ﬁrst ﬂoods aﬀected ﬁve oﬃces.", "The first floods affected five offices."),
        ("The committee exam-\nined the long-\nterm plan.", "The committee examined the long-term plan."),
        ("**Save your work.**You _must_ restart it.", "Save your work. You must restart it."),
        ("It`s Anna´s turn.<br />He wasn&#39;t singin' all night.", "It's Anna's turn. He wasn't singing all night."),
    ],
)
def test_untidy_text_gets_the_whole_parse_of_its_twin(text, twin, parser):
    found, expected = ([(one.status, one.tags, one.dependencies) for one in parser.document(it)] for it in (text, twin))
    assert found == expected and {status for status, _, _ in found} == {"ok"}


def test_an_emoji_changes_no_dependency(parser):
    found = parser.document("The bread was great!👍🏽 We will come back. The soup was cold 😡.")
    twin = parser.document("The bread was great! We will come back. The soup was cold.")
    assert [one.dependencies for one in found] == [one.dependencies for one in twin]
    assert (found[0].tokens[-1], found[0].tags[-1], found[2].tags[-2]) == ("👍🏽", ".", ".")
