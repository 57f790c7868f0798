"""`backbone: scratch`: untrained subword embeddings, for models that use no pretraining."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from transformers import GPT2Tokenizer, LlamaConfig, LlamaModel

from ccgformer.modeling.word_spelling import natural_spelling

SCRATCH = "scratch"
_PIECES, _WIDTH = 8_000, 128


def save_scratch_backbone(sentences: Iterable[Sequence[str]], folder: Path) -> None:
    """A byte-level vocabulary of the training words, under a model with no layers: only embeddings and their norm."""
    texts = ([" " + natural_spelling(word) for word in words] for words in sentences)
    tokenizer = GPT2Tokenizer().train_new_from_iterator(texts, _PIECES, min_frequency=2, show_progress=False)
    tokenizer.save_pretrained(folder)
    config = LlamaConfig(vocab_size=len(tokenizer), hidden_size=_WIDTH, num_hidden_layers=0, num_attention_heads=1)
    LlamaModel(config).save_pretrained(folder)
