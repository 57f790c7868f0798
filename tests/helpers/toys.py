"""Tiny backbones, models and a treebank, so that tests need no download and no corpus."""

import random
import string
from types import SimpleNamespace

import torch
from tokenizers import pre_tokenizers
from transformers import AutoTokenizer, BertConfig, BertModel, BertTokenizer, GPT2Config, GPT2Model, GPT2Tokenizer

import ccgformer
from ccgformer.training.recipes import Recipe

NOUNS = ["otters", "shells", "ducks", "stones", "fish"]
LEXICON = {
    "N": ("NNS", NOUNS),
    "N/N": ("JJ", ["young", "wet"]),
    "NP[nb]/N": ("DT", ["the", "some"]),
    r"(S[dcl]\NP)/NP": ("VBP", ["crack", "watch", "fish"]),
    r"S[dcl]\NP": ("VBP", ["swim", "dive", "fish"]),
    r"(S\NP)\(S\NP)": ("RB", ["often", "slowly"]),
    ".": (".", ["."]),
}
TAGS = list(LEXICON)
WORDS = sorted({word for _, words in LEXICON.values() for word in words})
SENTENCES = [
    ["otters", "crack", "shells", "."],
    ["the", "young", "ducks", "swim", "slowly", "often", "."],
    ["fish"],
    ["some", "Zoë", "watch", "the", "wet", "wet", "stones", "often", "."],
]

DECODER = {"decoder_width": 16, "decoder_heads": 2, "decoder_feedforward": 24, "decoder_layers": 1}
VANILLA = {"cross_attention": True, "positions": "sinusoidal", "word_residual": False}
OPAQUE_TAGGERS = {
    "classifier": {"architecture": "classifier"},
    "vanilla": {"architecture": "vanilla", **VANILLA},
    "taginsert": {},
    "taginsert-l2r": {"architecture": "taginsert-l2r"},
    "taginsert-published": {"encoder_layers": 1, "backbone_layers": 2, "trajectory": "full", **VANILLA},
}
CONSTRUCTIVE_TAGGERS = {
    "addrmlp-features": {"architecture": "addrmlp", "addresses": "features", "tree_search": "greedy"},
    "addrmlp": {"architecture": "addrmlp", "addresses": "embedded"},
    "addrmlp-v1": {"architecture": "addrmlp", "leaf_context": "concatenated"},
    "addrmlp-v2": {"architecture": "addrmlp", "leaf_context": "weighted"},
    "addrmlp-v3": {"architecture": "addrmlp", "leaf_context": "informed"},
    "constructive-opaque": {"inserted_tags": "opaque", "train_order": "easiest", "loss_slots": "next"},
    "constructive-taginsert": {"novelty_bonus": 1.0},
    "constructive-grammar": {"inserted_tags": "labels", "tree_width": 12},
}
TAGGERS = OPAQUE_TAGGERS | CONSTRUCTIVE_TAGGERS


def save_backbones(folder):
    torch.manual_seed(0)
    letters = [prefix + letter for prefix in ("", "##") for letter in string.ascii_lowercase]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"()[]/", *WORDS, *letters])
    bert = BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)})
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 66}
    BertModel(BertConfig(vocab_size=len(bert), intermediate_size=48, **sizes)).save_pretrained(folder / "bert")
    bert.save_pretrained(folder / "bert")

    symbols = ["<|endoftext|>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    merges = dict.fromkeys(("Ġ" + word[:end], word[end]) for word in WORDS for end in range(len(word)))
    symbols += ["".join(merge) for merge in merges]
    gpt2 = GPT2Tokenizer(vocab={symbol: index for index, symbol in enumerate(symbols)}, merges=list(merges))
    GPT2Model(GPT2Config(vocab_size=len(gpt2), bos_token_id=0, eos_token_id=0, **sizes)).save_pretrained(
        folder / "gpt2"
    )
    gpt2.save_pretrained(folder / "gpt2")
    return SimpleNamespace(bert=str(folder / "bert"), gpt2=str(folder / "gpt2"))


def tiny_settings(recipe, backbones):
    """Overrides that make a named recipe train in a second or two."""
    rates = {"learning_rate": 3e-3, "head_learning_rate": 1e-2, "per_device_train_batch_size": 8}
    settings = Recipe.load(recipe).settings
    rates |= {name: None for name in ("extra_data", "tagset") if name in settings}
    if settings["backbone"] == "bilstm":
        return {"disable_tqdm": True, "bilstm_width": 12, **rates, "learning_rate": 2e-2}
    if Recipe.load(recipe).family != "incremental-ccg-parser":
        return {"backbone": backbones.bert, "disable_tqdm": True, **rates, **DECODER}
    backbone = backbones.bert if recipe in ("parser-full", "en-parser") else backbones.gpt2
    backbone = "scratch" if settings["backbone"] == "scratch" else backbone
    return {"backbone": backbone, "disable_tqdm": True, "width": 24, **rates}


def random_tagger(name, backbone, seed=0, spread=0.3, **settings):
    """An untrained model and its tokenizer. The head's weights are spread, so that every input matters."""
    torch.manual_seed(seed)
    family = "TagInsert" if name in OPAQUE_TAGGERS else "ConstructiveSupertagger"
    fields = {"backbone": backbone, "tags": TAGS, "tag_counts": [9] * len(TAGS), "tagset": "supertag"}
    config = getattr(ccgformer, family + "Config")(**fields | DECODER | TAGGERS[name] | settings)
    model = getattr(ccgformer, family + "Model").from_backbone(config).eval()
    with torch.no_grad():
        for parameter_name, parameter in model.named_parameters():
            if not parameter_name.startswith("encoder."):
                parameter.add_(spread * torch.randn_like(parameter))
    return model, AutoTokenizer.from_pretrained(backbone)


def labelled_batch(model, tokenizer, sentences=SENTENCES):
    inputs = model.word_pieces(tokenizer)(sentences)
    labels = torch.randint(
        len(model.config.tags), inputs["word_mask"].shape, generator=torch.Generator().manual_seed(1)
    )
    return inputs | {"labels": labels.masked_fill(~inputs["word_mask"], -100)}


def random_tree(rng):
    """A line of AUTO from a small grammar."""

    def leaf(category):
        pos, words = LEXICON[category]
        return f"(<L {category} {pos} {pos} {rng.choice(words)} {category}>)"

    def node(category, head, *children):
        return f"(<T {category} {head} {len(children)}> {' '.join(children)} )"

    def noun_phrase():
        noun = node("N", 1, leaf("N/N"), leaf("N")) if rng.random() < 0.4 else leaf("N")
        return node("NP", 1, leaf("NP[nb]/N"), noun) if rng.random() < 0.5 else node("NP", 0, noun)

    vp = r"S[dcl]\NP"
    predicate = node(vp, 0, leaf(f"({vp})/NP"), noun_phrase()) if rng.random() < 0.6 else leaf(vp)
    if rng.random() < 0.4:
        predicate = node(vp, 0, predicate, leaf(r"(S\NP)\(S\NP)"))
    return node("S[dcl]", 0, node("S[dcl]", 1, noun_phrase(), predicate), leaf("."))


def save_treebank(folder):
    rng = random.Random(0)
    for section, count in (("00", 13), ("02", 50), ("21", 46), ("23", 15)):
        path = folder / "data" / "AUTO" / section / f"toy_{section}01.auto"
        path.parent.mkdir(parents=True)
        entries = (f"ID={path.stem}.{n} PARSER=GOLD NUMPARSE=1\n{random_tree(rng)} \n" for n in range(1, count + 1))
        path.write_text("".join(entries))
    return folder
