"""Opening a tokenizer, and setting a backbone's up for words."""

from typing import Any

from transformers import AutoTokenizer, PreTrainedTokenizerBase


def open_tokenizer(name: str, **options: Any) -> PreTrainedTokenizerBase:
    return AutoTokenizer.from_pretrained(name, trust_remote_code=False, **options)


def open_backbone_tokenizer(name: str, **options: Any) -> PreTrainedTokenizerBase:
    """A tokenizer for a new checkpoint, which stock tools can pad with and give lists of words."""
    tokenizer = open_tokenizer(name, **options)
    if tokenizer(["a", "a"], is_split_into_words=True).input_ids != tokenizer(" a a").input_ids:
        tokenizer = open_tokenizer(name, add_prefix_space=True, **options)
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    return tokenizer


def is_whole(tokenizer: PreTrainedTokenizerBase, backbone_config: Any) -> bool:
    """Without its files, a tokenizer still loads, but knows only its special tokens."""
    return 2 * len(tokenizer) >= backbone_config.vocab_size
