"""What the check trains: untrained models of every kind, on sentences that a small grammar makes up."""

import random
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from transformers import BertConfig, GPT2Config, PreTrainedTokenizerBase, PrinterCallback, set_seed

from ...data_loading.formats.auto import parse_entry
from ...evaluation.reports import Settings
from ...modeling.families import FAMILIES
from ...training.arguments import CcgformerArguments
from ...training.objectives import objective_for
from ...training.own_backbones import new_bilstm, new_tokenizer
from ...training.rows import Row
from ...training.trainer import CcgformerTrainer

TAGGER, CONSTRUCTIVE, PARSER = "taginsert", "constructive-supertagger", "incremental-ccg-parser"

_ARGUMENTS: Settings = {
    "learning_rate": 5e-3,
    "save_strategy": "no",
    "disable_tqdm": True,
    "log_level_replica": "error",
}
_VP = r"S[dcl]\NP"
_WORDS = {
    "N": "otters shells ducks stones fish",
    "N/N": "young wet",
    "NP[nb]/N": "the some",
    f"({_VP})/NP": "crack watch fish",
    _VP: "swim dive",
    r"(S\NP)\(S\NP)": "often slowly",
    r"((S\NP)\(S\NP))/NP": "with near",
    r"(NP\NP)/NP": "of near",
    ".": ".",
}
# Each phrase's expansions. In a pair, the number is the head's place.
_RULES: dict[str, list[tuple[int, tuple[str, ...]]]] = {
    "S[dcl]": [(1, ("NP", _VP))],
    "NP": [(0, ("N",)), (0, ("N",)), (1, ("NP[nb]/N", "N")), (0, ("NP", r"NP\NP"))],
    "N": [(1, ("N/N", "N"))],
    r"NP\NP": [(0, (r"(NP\NP)/NP", "NP"))],
    _VP: [(0, (f"({_VP})/NP", "NP")), (0, (_VP, r"(S\NP)\(S\NP)"))],
    r"(S\NP)\(S\NP)": [(0, (r"((S\NP)\(S\NP))/NP", "NP"))],
}


@dataclass(frozen=True)
class Case:
    """A model and how it is trained. `backbone` is bert, gpt2 or bilstm."""

    family: str
    backbone: str
    config: Settings = field(default_factory=dict)
    arguments: Settings = field(default_factory=dict)


_INCREMENTAL = {"incremental": True, "pooling": "mean", "training_beam": 4, "beam": 4}
_FIT = {"word_fit": True, "word_loss_weight": 1.0, "normalise_over": "all", "search": "word"}
_GLOBAL = _INCREMENTAL | {"action_scores": "global"}
_RESCALED = {"generative": True, "rescaled": True, "freeze_backbone": True, "objective": "bso"}
CASES = {
    "classifier": Case(TAGGER, "bert", {"architecture": "classifier"}),
    "classifier on a BiLSTM": Case(TAGGER, "bilstm", {"architecture": "classifier"}),
    "TagInsert": Case(TAGGER, "bert"),
    "TagInsert, full trajectories": Case(TAGGER, "bert", {"trajectory": "full"}),
    "TagInsert, left to right, LoRA": Case(TAGGER, "bert", {"architecture": "taginsert-l2r"}, {"lora_rank": 4}),
    "constructive": Case(CONSTRUCTIVE, "bert"),
    "parser": Case(PARSER, "bert", {"search": "word", "normalise_over": "all", "word_loss_weight": 1.0, "beam": 4}),
    "parser, with an LSTM": Case(PARSER, "gpt2", _INCREMENTAL | {"lstm_layers": 1}),
    "parser, generative": Case(PARSER, "gpt2", _INCREMENTAL | _FIT | {"generative": True, "subwords": True}),
    "parser, max-margin": Case(PARSER, "gpt2", _GLOBAL | {"objective": "bso"}),
    "parser, CRF": Case(PARSER, "gpt2", _GLOBAL | {"objective": "crf", "beam_update": "early"}),
    "parser, REINFORCE": Case(PARSER, "gpt2", _INCREMENTAL | {"objective": "reinforce"}),
    "parser, rescaled": Case(PARSER, "gpt2", _INCREMENTAL | _RESCALED, {"learning_rate": 0.1}),
}


@dataclass(frozen=True)
class Size:
    """Of a backbone. The head is a quarter as wide, or at least as wide as the smallest backbone."""

    layers: int = 1
    width: int = 32
    dropout: float = 0.1


@cache
def sentences(count: int, *, seed: int = 0, words: range = range(3, 9)) -> list[Row]:
    generator, rows = random.Random(seed), list[Row]()

    def phrase(category: str) -> str:
        if category not in _RULES or (category in _WORDS and generator.random() < (0.3 if category == _VP else 0.7)):
            return f"(<L {category} X X {generator.choice(_WORDS[category].split())} {category}>)"
        head, parts = generator.choice(_RULES[category])
        return f"(<T {category} {head} {len(parts)}> {' '.join(map(phrase, parts))} )"

    while len(rows) < count:
        tree = f"(<T S[dcl] 0 2> {phrase('S[dcl]')} {phrase('.')} )"
        if tree.count("(<L") in words:
            sentence = parse_entry(tree)
            rows.append({"tokens": [*sentence.tokens], "tags": [*sentence.tags], "tagset": "supertag", "tree": tree})
    return rows


def new_trainer(case: Case, rows: list[Row], folder: Path, size: Size, **arguments: object) -> CcgformerTrainer:
    """A Trainer whose model has the same first weights in every call, and in every process."""
    set_seed(0)
    tokenizer, head = _tokenizer(), max(Size.width, size.width // 4)
    sizes = {"vocab_size": len(tokenizer), "hidden_size": size.width, "num_hidden_layers": size.layers}
    sizes["num_attention_heads"] = max(2, size.width // 64)
    if case.backbone == "bilstm":
        encoder, tokenizer = new_bilstm([row["tokens"] for row in rows], width=head, layers=2, words=100)
    elif case.backbone == "bert":
        dropouts = dict.fromkeys(("hidden_dropout_prob", "attention_probs_dropout_prob"), size.dropout)
        encoder = BertConfig(intermediate_size=4 * size.width, **sizes, **dropouts)  # type: ignore[arg-type,assignment]
    else:
        encoder = GPT2Config(bos_token_id=0, eos_token_id=0, **sizes)  # type: ignore[arg-type,assignment]
    family = FAMILIES[case.family]
    widths = {"width": head} if case.family == PARSER else {"decoder_width": head, "decoder_feedforward": 2 * head}
    settings: Settings = {"backbone": "scratch", "causal": case.backbone == "gpt2", "dropout": size.dropout}
    settings |= widths | case.config
    stated = family.config_class(**settings)
    settings |= objective_for(stated).inventory(rows, stated)
    config = family.config_class(**settings, encoder_config=encoder)
    args = CcgformerArguments(str(folder), **{**_ARGUMENTS, **case.arguments, **arguments})
    trainer = CcgformerTrainer(family(config), args, processing_class=tokenizer, train_dataset=rows)
    trainer.remove_callback(PrinterCallback)
    return trainer


@cache
def _tokenizer() -> PreTrainedTokenizerBase:
    """Its vocabulary is so small that some words have several subwords."""
    return new_tokenizer([words.split() for words in _WORDS.values()] * 2, 300, pad_token="<|endoftext|>")
