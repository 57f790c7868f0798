import multiprocessing
import shutil
import signal
from dataclasses import replace
from signal import SIGALRM

import pytest
import torch

pytest_plugins = ["user_fixtures"]
spacy = pytest.importorskip("spacy", reason="spaCy is missing; install the spacy extra")

TEXT = "We crack \n shells  Ducks dive"


def pipeline(folder, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("ccgformer", config={"model": str(folder), **config})  # The entry point makes the name known.
    return nlp


@pytest.fixture(scope="module")
def nlp(otter_folder):
    return pipeline(otter_folder)


def test_the_docs_own_tokens_and_sentences_get_supertags_and_derivations(nlp, otter_parser):
    doc = nlp.make_doc(TEXT)
    doc[5].is_sent_start = True
    doc = nlp(doc)
    first, second = otter_parser.many([["We", "crack", "shells"], ["Ducks", "dive"]])
    assert [token._.supertag for token in doc] == [*first.tags[:2], None, first.tags[2], None, *second.tags]
    assert [span._.derivation for span in doc.sents] == [first.tree, second.tree]
    assert (doc[1:4]._.derivation.text, doc[1:4]._.derivation.category) == ("crack shells", r"S[dcl]\NP")
    assert doc[:2]._.derivation is None and doc[:2]._.ccg.dependencies == first.dependencies
    assert doc[3:6]._.ccg is None and [[TEXT[a:b] for a, b in one.offsets] for one in doc._.ccg][1] == second.tokens


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Ng saw well-fed otters. Otters swim.",
        "My mother-in-law bought a state-of-the-art oven.",
        "**We don´t swim.** Ducks dive!Otters &amp; ducks exam-\nined it at 5 p.m. Ann left.<br />We swim",
    ],
)
def test_a_doc_without_sentences_gets_the_analysis_of_its_text(text, nlp, otter_parser):
    doc, expected = nlp(text), otter_parser.document(text, paragraphs=True)
    assert list(doc._.ccg) == [span._.ccg for span in doc.sents] and doc.text == text
    assert [(one.tokens, one.offsets, one.tree) for one in doc._.ccg] == [
        (one.tokens, one.offsets, one.tree) for one in expected
    ]


def test_a_hyphenated_word_is_one_leaf_and_its_tokens_stay(nlp):
    doc = nlp("We saw well-fed otters")
    assert doc[2:5]._.derivation.text == "well-fed" and doc[2:4]._.derivation is None
    assert [token._.supertag for token in doc[2:5]] == [doc._.ccg[0].tags[2]] * 3
    with doc.retokenize() as merging:
        merging.merge(doc[2:6])
    assert [bool(token._.supertag) for token in doc] == [True, True, False]


def test_tokens_that_were_merged_or_given_are_kept(nlp):
    doc = nlp.make_doc("Sea otters crack well-fed crabs")
    with doc.retokenize() as merging:
        merging.merge(doc[:2])
    assert nlp(doc)._.ccg[0].tokens == ["Sea otters", "crack", "well-fed", "crabs"]
    words = ["We", "cannot", "swim", "-", "fed"]
    assert nlp(spacy.tokens.Doc(nlp.vocab, words=words))._.ccg[0].tokens == words


def test_a_part_of_a_doc_and_joined_docs_have_their_own_analyses(nlp):
    doc, other = nlp("Otters swim. We crack shells."), nlp("Ducks dive.")
    part = doc[3:].as_doc(copy_user_data=True)
    assert [one.tree for one in part._.ccg] == [doc._.ccg[1].tree]
    assert [token._.supertag for token in part] == doc._.ccg[1].tags and part._.ccg[0].offsets[0] == (0, 2)
    assert doc[3:5].as_doc(copy_user_data=True)._.ccg is None and doc[3:].as_doc()._.ccg is None
    joined = spacy.tokens.Doc.from_docs([other, part, doc])
    assert [(one.id, one.tree) for one in joined._.ccg] == [
        (str(number), one.tree) for number, one in enumerate([*other._.ccg, *part._.ccg, *doc._.ccg], 1)
    ]
    assert all([joined.text[a:b] for a, b in one.offsets] == one.tokens for one in joined._.ccg)
    assert [token._.supertag for token in joined] == [token._.supertag for token in [*other, *part, *doc]]


def test_a_doc_that_release_0_2_0_saved_keeps_its_analyses(nlp):
    doc, old = nlp("Otters swim. We crack shells."), nlp.make_doc("Otters swim. We crack shells.")
    old.user_data["ccgformer"] = [[one.offsets[0][0], one.to("jsonl")] for one in doc._.ccg]
    assert old[4]._.supertag == doc[4]._.supertag and old._.ccg == doc._.ccg


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork")
def test_processes_can_follow_work_on_several_threads(nlp, monkeypatch):
    model = nlp.get_pipe("ccgformer").predictor.model
    predict = model.predict

    def with_threads(*given, **named):  # The toy model is too small to be spread over threads by itself.
        torch.ones(2**18).exp()
        return predict(*given, **named)

    def give_up(*_):
        for child in multiprocessing.active_children():
            child.kill()
        raise TimeoutError

    monkeypatch.setattr(model, "predict", with_threads)
    texts, threads, handler = (
        ["We crack shells", "Ducks dive"],
        torch.get_num_threads(),
        signal.signal(SIGALRM, give_up),
    )
    torch.set_num_threads(2)
    signal.alarm(60)
    try:
        alone = [nlp(text)._.ccg[0].tree for text in texts]
        assert [doc._.ccg[0].tree for doc in nlp.pipe(texts, n_process=2, batch_size=1)] == alone
    finally:
        signal.alarm(0)
        signal.signal(SIGALRM, handler)
        torch.set_num_threads(threads)


def test_pipe_shares_batches_and_equals_one_by_one(nlp, monkeypatch):
    texts, model, sizes = (
        ["We crack shells", "", " \n", "Otters swim. Ducks dive"],
        nlp.get_pipe("ccgformer").predictor.model,
        [],
    )
    alone = [[one.tree for one in nlp(text)._.ccg] for text in texts]
    predict = model.predict
    monkeypatch.setattr(
        model, "predict", lambda *given, **named: sizes.append(len(given[1])) or predict(*given, **named)
    )
    assert [[one.tree for one in doc._.ccg] for doc in nlp.pipe(texts)] == alone and sizes == [3]
    assert nlp.make_doc("We")._.ccg is None and nlp.make_doc("We")[0]._.supertag is None


def test_a_saved_pipeline_holds_its_model_and_saved_docs_their_analyses(otter_folder, tmp_path):
    nlp = pipeline(shutil.copytree(otter_folder, tmp_path / "model"), options={"nbest": 2})
    doc = nlp("We saw her duck")
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(tmp_path / "model")
    assert spacy.load(tmp_path / "pipeline")(doc.text)._.ccg == doc._.ccg and len(doc._.ccg[0].analyses) == 2
    stored = spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_bytes()
    (again,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert again._.ccg == doc._.ccg and again[1]._.supertag == doc[1]._.supertag


def test_the_docs_entities_reach_the_exports(nlp):
    doc = nlp.make_doc("Ann Lee-Ng swims")
    doc.ents = [spacy.tokens.Span(doc, 0, 4, "PERSON")]
    (sentence,) = nlp(doc)._.ccg
    assert sentence.entities == ["B-PERSON", "I-PERSON", "O"]
    assert replace(sentence, pos=["NNP"] * 3).to("candc").count('entity="I-PER"') == 2
