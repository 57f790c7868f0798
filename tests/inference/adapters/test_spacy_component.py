import shutil

import pytest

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


def test_sentences_are_found_if_the_doc_has_none(nlp):
    doc = nlp("Dr. Ng saw well-fed otters. Otters swim.")
    assert [span._.ccg.tokens for span in doc.sents] == [[token.text for token in span] for span in doc.sents]
    assert [one.text for one in doc._.ccg] == ["Dr. Ng saw well-fed otters.", "Otters swim."]
    with doc.retokenize() as merging:
        merging.merge(doc[3:6])
    assert [bool(token._.supertag) for token in doc[2:5]] == [True, False, True]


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
