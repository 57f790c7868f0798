import pytest

from ccgformer.data_loading.text.marks import mark_categories
from ccgformer.data_loading.text.raw_text import split_document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('She said, "Go."', "She said , LQU Go . RQU"),
        ("“‘Go,’ he said”—“now”.", "LQU LQU Go , RQU he said RQU — LQU now RQU ."),
        ("They call it 'the lagoon' now.", "They call it LQU the lagoon RQU now ."),
        ("'The otters' pool,' she said.", "LQU The otters ' pool , RQU she said ."),
        ("We saw 'otters' there.", "We saw LQU otters RQU there ."),
        ("The otters' pool isn't 5' 2\" deep.", "The otters ' pool is n't 5 ' 2 \" deep ."),
        ('"But I--" he began ("1984").', "LQU But I -- RQU he began ( LQU 1984 RQU ) ."),
        ("``Go.''", "LQU Go . RQU"),
        ('We said " go " .', 'We said " go " .'),
        ("2. Otters[3] eat, as [4] says.[note 1]", "LRB Otters RRB eat , as [4] says . RRB"),
        ("🎉🎉 We won 😊, so eat a 🍕! 👍🏽 :)", "LRB LRB We won RRB , so eat a 🍕 ! . ."),
        ("I ❤️ York", "I ❤️ York"),
        ("😊", "😊"),
        ('She said, "<i>Go</i>".', "She said , LQU Go RQU ."),
        ("• Otters swim", "LRB Otters swim"),
    ],
)
def test_spacing_tells_what_a_mark_does(text, expected):
    (sentence,) = split_document(text)
    found = mark_categories(sentence)
    assert " ".join(found.get(position, token) for position, token in enumerate(sentence.tokens)) == expected
