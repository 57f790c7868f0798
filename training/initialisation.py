"""The model that a run starts from."""

import copy
import logging
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

import datasets
from huggingface_hub.constants import HF_HUB_CACHE
from transformers import PreTrainedTokenizerBase

from ..data_loading.files.caches import filling
from ..data_loading.files.output_files import writing
from ..evaluation.reports import Settings
from ..inference.starters import open_model, starter_names
from ..modeling.configuration_base import CcgformerConfig
from ..modeling.encoder.bilstm import BILSTM, BiLSTM
from ..modeling.errors import InputError
from ..modeling.families import FAMILIES, load_tokenizer, loading, stored_config
from ..modeling.hub_access import locate
from ..modeling.modeling_base import CcgformerModel
from ..modeling.parser.modeling_parser import IncrementalCCGParserModel
from ..modeling.taggers.modeling_taginsert import TagInsertModel
from .adapting.growth import grown_weights, joined_inventory
from .adapting.tagger_from_parser import can_take_word_tags, take_word_tags
from .objectives import objective_for
from .own_backbones import SCRATCH, add_words, new_bilstm, save_scratch_backbone
from .recipes import Recipe

logger = logging.getLogger(__name__)

_INVENTORY = ("tags", "tag_counts", "grammar", "vocabulary", "atoms", "slashes", "productions")
_SAMPLE = 32  # Sentences.
_OF_THE_BACKBONE = ("backbone", "backbone_revision", "encoder_config", "causal", "window")
_OF_THE_OBJECTIVE = ("network.type_weights.", "rewards.")  # These are meant to start afresh.
# A trained head would be read wrongly if these changed, though all the weights that it needs would fit.
_MUST_AGREE = ("pooling", "backbone_layers", "normalise_over", "word_fit", "generative")


class Start(NamedTuple):
    model: CcgformerModel
    tokenizer: PreTrainedTokenizerBase
    source: CcgformerModel | None = None  # The trained model whose head it has taken over.


def initial_model(
    recipe: Recipe, train: datasets.Dataset, init: str | Path | None, checkpoint: Path | None = None
) -> Start:
    """A model and its tokenizer, from the recipe's backbone or from the trained model `init`.

    Args:
        checkpoint: The one that the run will resume from. Its inventory is kept, since the release that began the run
            may have learnt another from the same sentences.
    """
    stated = recipe.model_config()
    stored = stored_config(str(checkpoint)) if checkpoint else {}
    resumed = {name: stored[name] for name in _INVENTORY if name in stored}
    if init is not None:
        return _from_model(recipe, train, init, resumed)
    inventory = {**objective_for(stated).inventory(train, stated), **resumed}
    if objective_for(stated).needs_trained_model:
        local = ("parser-gen" if stated.generative else "parser-disc") + "-published" * ("published" in recipe.name)
        raise InputError(f"{recipe.name} starts from a trained parser; train {local} first, and give it as --init")
    if stated.backbone == BILSTM and not Path(BILSTM, "config.json").is_file():
        return _on_bilstm(recipe, train, inventory)
    if stated.backbone != SCRATCH:
        return Start(*_from_backbone(recipe, inventory))
    with writing(gettempdir()), TemporaryDirectory() as folder:
        save_scratch_backbone(train["tokens"], Path(folder))
        model, tokenizer = _from_backbone(recipe, inventory | {"backbone": folder})
    model.config.backbone = model.encoder.backbone.config.name_or_path = SCRATCH
    return Start(model, tokenizer)


def _on_bilstm(recipe: Recipe, train: datasets.Dataset, inventory: Settings) -> Start:
    sizes = recipe.run_options()
    encoder, tokenizer = new_bilstm(
        train["tokens"][:], width=sizes.bilstm_width, layers=sizes.bilstm_layers, words=sizes.bilstm_words
    )
    config = recipe.model_config(**inventory, encoder_config=encoder)
    if config.freeze_backbone:
        raise InputError("a new bilstm has learnt nothing yet, so it cannot go with freeze_backbone")
    return Start(FAMILIES[recipe.family](config), tokenizer)


def _from_backbone(recipe: Recipe, fields: Settings) -> tuple[CcgformerModel, PreTrainedTokenizerBase]:
    config = recipe.model_config(**fields)
    with filling(HF_HUB_CACHE, "HF_HUB_CACHE"), loading(f"the backbone {config.backbone}"):
        if config.backbone in starter_names() and not Path(config.backbone).is_dir():
            raise InputError("it is a starter; to start from it, give it as --init")
        config.backbone, hub_options = locate(config.backbone)
        if stored_config(config.backbone, **hub_options).get("model_type") in FAMILIES:
            raise InputError("it is a ccgformer model; to start from it, give it as --init")
        tokenizer = load_tokenizer(config.backbone, of_backbone=True, **hub_options)
        return FAMILIES[recipe.family].from_backbone(config, **hub_options), tokenizer


def shares_tags(config: CcgformerConfig, train: datasets.Dataset) -> bool:
    """Whether a corpus has a trained model's kind of tag. Names are not enough, since some formats state none."""
    known, tags = set(config.tags), [tag for sentence in train["tags"] for tag in sentence if tag is not None]
    return train[0]["tagset"] == config.tagset != "tag" or 2 * sum(tag in known for tag in tags) > len(tags)


def _from_model(recipe: Recipe, train: datasets.Dataset, init: str | Path, resumed: Settings) -> Start:
    """Take the backbone of `init`. If it is of this family and kind of tag, take all that fits, and add new tags."""
    source, tokenizer = open_model(init)
    stated, theirs = recipe.model_config(), source.config
    if isinstance(source.encoder.backbone, BiLSTM) and "bilstm_words" in recipe.settings:
        add_words(source.encoder.backbone, train["tokens"][:], recipe.run_options().bilstm_words)
        theirs.encoder_config = source.encoder.backbone.config
    objective = objective_for(stated)
    if objective.needs_trained_model and theirs.model_type != recipe.family:
        raise _unfit(recipe, init, "is a tagger")
    extends_tagger = isinstance(source, TagInsertModel) and getattr(stated, "revises", False)
    grows = (theirs.model_type == recipe.family or extends_tagger) and shares_tags(theirs, train)
    if grows and "grammar" in theirs.derived_fields:
        stated.open_grammar = bool(theirs.grammar.get("open"))
        if recipe.settings.get("open_grammar", stated.open_grammar) != stated.open_grammar:
            logger.warning("open_grammar is that of %s (%s), not the recipe's", init, stated.open_grammar)
    inventory = objective.inventory(train, stated)
    if grows:
        inventory = joined_inventory(theirs, inventory)
    elif lost := set(theirs.tags) - set(inventory["tags"]):
        logger.warning("%s is not kept whole, and %d of its tags are not in the corpus", init, len(lost))
    if theirs.backbone not in (stated.backbone, str(Path(stated.backbone).resolve())):
        logger.warning("the backbone and its window are those of %s (%s), not the recipe's", init, theirs.backbone)
    inherited = (*_OF_THE_BACKBONE, *("atoms", "slashes") * grows)
    fields = {name: copy.deepcopy(value) for name in inherited if (value := getattr(theirs, name, None))}
    if "grammar" in inventory:
        fields["open_grammar"] = stated.open_grammar
    model = FAMILIES[recipe.family](recipe.model_config(**{**inventory, **fields, **resumed}))
    backbone = {name: tensor for name, tensor in source.state_dict().items() if name.startswith("encoder.")}
    absent = model.load_state_dict(grown_weights(source, model) if grows else backbone, strict=False).missing_keys
    missing = {name for name in absent if not name.startswith(_OF_THE_OBJECTIVE)}
    if (
        isinstance(source, IncrementalCCGParserModel)
        and isinstance(model, TagInsertModel)
        and can_take_word_tags(source, model)
        and shares_tags(theirs, train)
    ):
        take_word_tags(source, model, tokenizer, train[:_SAMPLE]["tokens"])
        missing = {name for name in missing if not name.startswith("classifier.")}
    if objective.needs_trained_model and (misfit := _misfit(theirs, model.config, missing)):
        raise _unfit(recipe, init, misfit)
    if fresh := sorted({name.split(".")[0] for name in missing}):
        logger.warning("%s has no weights that fit these parts, which start afresh: %s", init, ", ".join(fresh))
    return Start(model, tokenizer, source if grows else None)


def _misfit(theirs: CcgformerConfig, ours: CcgformerConfig, missing: set[str]) -> str | None:
    for name in _MUST_AGREE:
        if getattr(theirs, name) != getattr(ours, name):
            return f"has --{name} {getattr(theirs, name)}"
    if ours.rescaled and (new := sorted(set(ours.tags) - set(theirs.tags))):  # Its network is not trained.
        return f"lacks the supertag {new[0]}"
    return f"has no weights that fit {min(missing)}" if missing else None


def _unfit(recipe: Recipe, init: str | Path, reason: str) -> InputError:
    return InputError(f"{recipe.name} needs a parser of its own kind and sizes, but {init} {reason}")
