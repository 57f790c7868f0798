"""From a tokenizer's output back to words, so that a model takes `input_ids` as any transformers model does.

Ids do not say which subwords were one word, so that is read from the vocabulary's own marks: `##` on a subword that
continues a word, or else a space on one that starts a word. Where only spaces are marked, punctuation at either end of
a word is split off as treebanks do it, a full stop only at the end of the sentence.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor

from ..errors import InputError
from .word_pieces import WordPieces

IGNORED = -100  # The label of a subword that has none.

_PUNCTUATION = re.compile(r"""[.,:;!?"'`$%()\[\]{}“”‘’«»…]+""")
_CLITIC = re.compile(r"['’](s|m|d|ll|re|ve)", re.IGNORECASE)


@dataclass
class TokenizedWords:
    sentences: list[list[str]]
    inputs: dict[str, Tensor]  # The word encoder's.
    owners: Tensor  # [sentences, subwords]: each subword's word, or -1 for padding and special tokens.
    labels: Tensor | None  # [sentences, words]

    def spread(self, values: Tensor) -> Tensor:
        """Give each subword its word's row of `values` [sentences, words, size], and the rest zeros."""
        rows = torch.arange(len(values), device=values.device)[:, None]
        return values[rows, self.owners.clamp(min=0)].masked_fill((self.owners < 0)[..., None], 0)


def find_words(
    pieces: WordPieces, input_ids: Tensor, attention_mask: Tensor | None, labels: Tensor | None = None
) -> TokenizedWords:
    """Group subwords [sentences, subwords] into words. A subword with a label always starts one."""
    for name, tensor in (("input_ids", input_ids), ("attention_mask", attention_mask), ("labels", labels)):
        if tensor is not None and not (isinstance(tensor, Tensor) and tensor.dim() == 2 and len(tensor)):
            raise InputError(f"{name} must be a tensor [sentences, subwords]; tokenise with return_tensors='pt'")
        if tensor is not None and tensor.shape != input_ids.shape:
            raise InputError(
                f"{name} has the shape {[*tensor.shape]} but input_ids {[*input_ids.shape]}; "
                f"it needs one value a subword, and {IGNORED} stands for no label"
            )
    tokenizer = pieces.tokenizer
    frame = {tokenizer.pad_token_id, tokenizer.bos_token_id, tokenizer.eos_token_id, *pieces.opening, *pieces.closing}
    in_words = ~torch.isin(input_ids.cpu(), torch.tensor([piece for piece in frame if piece is not None]))
    if attention_mask is not None:
        in_words &= attention_mask.cpu().bool()
    labels = torch.full(input_ids.shape, IGNORED) if (unlabelled := labels is None) else labels.cpu()

    owners = torch.full(input_ids.shape, -1)
    sentences, word_ids, word_labels = [], [], []
    for row, kept in enumerate(in_words):
        ids, own_labels = input_ids[row].cpu()[kept].tolist(), labels[row, kept]
        tokens = tokenizer.convert_ids_to_tokens(ids)
        marked = [_is_marked(token, pieces) for token in tokens]
        starts = torch.tensor(marked if pieces.continuation else _split(tokens, marked, tokenizer), dtype=torch.bool)
        starts |= own_labels != IGNORED
        starts[:1] = True
        owners[row, kept] = starts.cumsum(0) - 1
        spans = [slice(*ends) for ends in pairwise([*starts.nonzero()[:, 0].tolist(), len(ids)])]
        words = [tokenizer.decode(ids[span]).strip() for span in spans]
        # In training every word had a space before it, so one that lacks it here is tokenised again.
        respelt = [
            ids[span] if pieces.reads_subwords and (pieces.continuation or marked[span.start]) else pieces.of_word(word)
            for word, span in zip(words, spans, strict=True)
        ]
        sentences.append(words)
        word_ids.append(respelt or [pieces.of_word("")])  # A row of no words still needs a slot.
        word_labels.append(own_labels[starts] if spans else torch.tensor([IGNORED]))

    device = input_ids.device
    inputs = {name: tensor.to(device) for name, tensor in pieces.of_ids(word_ids).items()}
    padded = torch.nn.utils.rnn.pad_sequence(word_labels, batch_first=True, padding_value=IGNORED)
    return TokenizedWords(sentences, inputs, owners.to(device), None if unlabelled else padded.to(device))


def _is_marked(token: str | None, pieces: WordPieces) -> bool:
    """Whether the vocabulary says that this subword starts a word. One that a user added later does."""
    if token is None:
        return True
    return not token.startswith(pieces.continuation) if pieces.continuation else token.startswith(pieces.space)


def _split(tokens: list[str | None], marked: list[bool], tokenizer: Any) -> list[bool]:
    """The marked starts, and those that leading and trailing punctuation and clitics add."""
    texts = [tokenizer.convert_tokens_to_string([token]).strip() if token else "" for token in tokens]
    is_sign = [bool(_PUNCTUATION.fullmatch(text)) for text in texts]
    last_word = max((at for at, sign in enumerate(is_sign) if not sign), default=-1)
    starts = list(marked)
    for first, end in pairwise(sorted({0, len(tokens), *(at for at, mark in enumerate(marked) if mark)})):
        first += not texts[first]  # A space alone goes with what follows it.
        while first < end - 1 and is_sign[first] and not texts[first].endswith((".", "'")):
            first += 1
            starts[first] = True
        while end - 1 > first and (is_sign[end - 1] or _CLITIC.fullmatch(texts[end - 1])):
            end -= 1
            starts[end] |= texts[end] != "." or end > last_word
    return starts
