import subprocess
import sys

import pytest
import torch
from torch import nn
from toys import SENTENCES

import ccgformer
from ccgformer.modeling.encoder.bilstm import BiLSTM, BiLSTMConfig
from ccgformer.modeling.encoder.word_features import spelling_features
from ccgformer.modeling.encoder.word_pieces import length_mask
from ccgformer.training.own_backbones import new_bilstm


@pytest.mark.parametrize(
    ("word", "features"),
    [
        ("Ducks", "wducks pdu 1s 2ks 3cks sXxx"),
        ("AAAAbbb1234", "waaaabbb1234 paa 14 234 3234 sXXxxdd"),
        ("a", "wa pa 1a 2a 3a sx"),
        ("1,000.50", "w1,000.50 p1, 10 250 3.50 sd,dd.d"),
        ("New York", "wnew_york pne 1k 2rk 3ork sXxx_Xx"),
        ("-LRB-", "w( p( 1( 2( 3( s("),
    ],
)
def test_the_features_of_a_spelling(word, features):
    assert spelling_features(word) == features.split()


def test_only_the_commonest_words_get_an_embedding():
    config, _ = new_bilstm([["otters"] * 3, ["Swim", "swim"], ["dive"]], width=4, layers=1, words=1)
    assert [feature for feature in config.features.split() if feature[0] == "w"] == ["wotters"]


@pytest.mark.slow
def test_a_trained_bilstm_learns_new_words_only_up_to_a_stated_number(trained, tmp_path):
    def words_of(folder):
        return [one for one in ccgformer.load(folder).model.config.encoder_config.features.split() if one[0] == "w"]

    start, corpus = trained("small-tagger"), tmp_path / "new.stagged"
    known, tags = words_of(start), ccgformer.load(start)(SENTENCES[0]).tags
    corpus.write_text(f"voles|NN|{tags[0]} voles|NN|{tags[0]} weirs|NN|{tags[0]}\n" * 2)
    still = {"init": start, "max_steps": 1, "learning_rate": 0.0, "head_learning_rate": 0.0}
    ccgformer.train("small-tagger", corpus, tmp_path / "same", **still)
    ccgformer.train("small-tagger", corpus, tmp_path / "more", **still, bilstm_words=len(known) + 1)
    assert words_of(tmp_path / "same") == known and words_of(tmp_path / "more") == [*known, "wvoles"]
    words = ["voles", *SENTENCES[0]]  # Until it is trained, the new word is read as an unknown one was.
    before, after = (ccgformer.load(tmp_path / name)(words).analyses[0] for name in ("same", "more"))
    assert after.confidences == pytest.approx(before.confidences)


@torch.no_grad()
def test_a_padded_batch_equals_torchs_own_bilstm_on_each_sentence():
    torch.manual_seed(0)
    ours = BiLSTM(BiLSTMConfig(embedding_size=5, hidden_size=8, features="wa wb wc")).eval()
    plain = nn.LSTM(5, 4, num_layers=2, bidirectional=True)
    for number, layer in enumerate(ours.layers):
        for lstm, suffix in ((layer.rightwards, ""), (layer.leftwards, "_reverse")):
            for name, weights in lstm.named_parameters():
                getattr(plain, name.replace("l0", f"l{number}") + suffix).copy_(weights)
    lengths, ids = [3, 7, 1], torch.randint(9, (3, 7, 6))
    vectors = ours(ids, length_mask(lengths).long()).last_hidden_state
    for row, length in enumerate(lengths):
        torch.testing.assert_close(vectors[row, :length], plain(ours.norm(ours.embedding(ids[row, :length])))[0])


@pytest.mark.slow
def test_a_small_model_runs_in_the_stock_pipeline_without_ccgformer(trained):
    folder = trained("small-tagger")
    program = f"""
import sys
sys.modules["ccgformer"] = None
from transformers import pipeline
tagger = pipeline("token-classification", {str(folder)!r}, trust_remote_code=True, aggregation_strategy="first")
print(*(one["entity_group"] for one in tagger({" ".join(SENTENCES[0])!r})))
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.split() == list(ccgformer.load(folder)(SENTENCES[0]).tags)
