"""A model as far as its word vectors: starting from a backbone, loading a checkpoint, and encoding words."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, Self, Unpack, cast

import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase
from transformers import initialization as init

from .configuration_base import CcgformerConfig
from .encoder.bilstm import is_bilstm
from .encoder.tokenizer_files import is_whole, open_tokenizer
from .encoder.tokenizer_output import TokenizedWords, find_words
from .encoder.word_encoder import WordEncoder
from .encoder.word_features import WordFeatures
from .encoder.word_pieces import WordPieces
from .errors import InputError
from .hub_access import HubOptions, commit_of, require_safetensors

_HUB_OPTIONS = HubOptions.__optional_keys__
_LOADING_OPTIONS = ("device_map", "dtype", "torch_dtype", "attn_implementation", "use_kernels", "output_loading_info")
_STANDARD_INPUTS = ("token_type_ids", "special_tokens_mask", "offset_mapping")  # A tokenizer's, and not needed.


class WordModel(PreTrainedModel):
    """The base of `CcgformerModel`: a backbone, and all that transformers expects of a model that holds one."""

    config: CcgformerConfig
    config_class: type[CcgformerConfig]
    _supports_sdpa = _supports_flash_attn = _supports_flex_attn = True  # It is for the backbone to refuse one.
    supports_gradient_checkpointing = True

    def __init__(self, config: CcgformerConfig) -> None:
        super().__init__(config)
        if config.encoder_config is None or not config.tags:
            raise InputError(
                f"the config lacks a backbone or tags; set id2label and call {type(self).__name__}.from_backbone"
            )
        self.encoder = WordEncoder(config)
        self._word_pieces: WordPieces | None = None
        self._hub_options: HubOptions = {}  # How `from_pretrained` reached the checkpoint.

    @classmethod
    def from_backbone(cls, config: CcgformerConfig, **hub_options: Unpack[HubOptions]) -> Self:
        """A model with the pretrained weights of `config.backbone` and a fresh head.

        Args:
            hub_options: `revision`, `token`, `cache_dir` or `local_files_only`, as for `from_pretrained`.
        """
        hub_options.setdefault("revision", "main")
        whole = _pretrained(config.backbone, hub_options)
        if Path(config.backbone).is_dir():  # A relative path would later mean another folder.
            config.backbone = str(Path(config.backbone).resolve())
        settings = whole.config
        # A copy, because sharing the live config makes the backbone drop its attention masks.
        config.encoder_config = AutoConfig.for_model(**settings.to_dict())
        config.causal = _ignores_later_pieces(_text_encoder(whole))
        # RoBERTa spends two positions on padding.
        config.window = min(config.window, getattr(settings, "max_position_embeddings", 514) - 2)
        return cls(config)._with_weights_of(whole, hub_options)

    def restore_backbone(self, **hub_options: Unpack[HubOptions]) -> Self:
        """Load the pretrained weights of `config.backbone`, under this config's own account of its architecture."""
        config = self.config
        whole = _pretrained(config.backbone, hub_options, copy.deepcopy(config.encoder_config))
        return self._with_weights_of(whole, hub_options)

    def _with_weights_of(self, whole: PreTrainedModel, hub_options: HubOptions) -> Self:
        wanted, weights = self.encoder.backbone.state_dict(), _text_encoder(whole).state_dict()
        self.encoder.backbone.load_state_dict({name: weights[name] for name in wanted})
        self.config.backbone_revision = commit_of(self.config.backbone, hub_options)
        self._hub_options = hub_options
        self.apply_freezing()
        return self

    @classmethod
    def from_pretrained(cls, *args: Any, **kwargs: Any) -> Any:
        """A checkpoint; or given a plain backbone, that with a fresh head, for which the keywords are the config."""
        name = args[0] if args else kwargs.pop("pretrained_model_name_or_path")
        hub_options = cast(HubOptions, {key: kwargs[key] for key in _HUB_OPTIONS if kwargs.get(key)})
        # With kernels, CUDA would fetch code from the Hub on each change between training and evaluation.
        kwargs |= {"use_kernels": bool(kwargs.get("use_kernels")), "device_map": _one_device(kwargs.get("device_map"))}
        if name and kwargs.get("config") is None and kwargs.keys() & {"tags", "id2label", "num_labels"}:
            kind = PreTrainedConfig.get_config_dict(name, **hub_options)[0]
            if "model_type" in kind and "encoder_config" not in kind:
                settings = {key: kwargs[key] for key in kwargs.keys() - {*_HUB_OPTIONS, *_LOADING_OPTIONS}}
                fresh = cls._on_backbone(str(name), settings, hub_options)
                name, kwargs = None, {key: kwargs[key] for key in kwargs.keys() & _LOADING_OPTIONS}
                kwargs |= {"config": fresh.config, "state_dict": fresh.state_dict()}
        loaded: Any = super().from_pretrained(name, *args[1:], **kwargs)
        model = loaded[0] if isinstance(loaded, tuple) else loaded
        # Weights mapped from the file lie at odd addresses, where matrix products round differently.
        for weights in (one for one in model.parameters() if one.is_cpu):
            weights.data = weights.data.clone()
        for part in model.modules():  # A buffer is a view, which would keep the whole file in memory.
            for key, buffer in list(part.named_buffers(recurse=False)):
                setattr(part, key, buffer.clone())
        if name is None:  # Or the library would make the name "None" of it.
            model.name_or_path = model.config.name_or_path = ""
        model._hub_options = hub_options
        model.apply_freezing()
        return loaded

    @classmethod
    def _on_backbone(cls, name: str, settings: dict[str, Any], hub_options: HubOptions) -> Self:
        known = {"num_labels", *(field.name for field in fields(cls.config_class))}
        for key in settings.keys() - known - {"ignore_mismatched_sizes", "trust_remote_code"}:
            raise InputError(f"{name} is a backbone, so keywords set the new model's config, which has no '{key}'")
        config = cls.config_class(**{key: settings[key] for key in settings.keys() & known})
        config.backbone = name
        return cls.from_backbone(config, **hub_options)

    def adopt(self, tokenizer: PreTrainedTokenizerBase) -> None:
        """Before training, take from the tokenizer whatever the weights must hold."""

    def apply_freezing(self) -> None:
        self.encoder.requires_grad_(not self.config.freeze_backbone)

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Linear):
            bound = getattr(module, "gain", 1.0) * module.in_features**-0.5
            init.uniform_(module.weight, -bound, bound)
            if module.bias is not None:
                init.zeros_(module.bias)
        elif isinstance(module, nn.Embedding):
            init.normal_(module.weight, std=0.5)
        elif isinstance(module, nn.LSTM | nn.LSTMCell):
            for parameter in module.parameters():
                init.uniform_(parameter, -(module.hidden_size**-0.5), module.hidden_size**-0.5)
        elif hasattr(module, "initial_values"):
            for name, value in module.initial_values().items():  # type: ignore[operator]
                init.copy_(getattr(module, name), value)
        else:
            super()._init_weights(module)

    def word_pieces(self, tokenizer: PreTrainedTokenizerBase) -> WordPieces:
        if self._word_pieces is None or self._word_pieces.tokenizer is not tokenizer:
            config: Any = self.config
            if not is_whole(tokenizer, config.encoder_config):
                raise InputError(f"the tokenizer has only {len(tokenizer)} entries; is tokenizer.json missing?")
            settings = {"window": config.window, "pooling": config.pooling, "causal": config.causal}
            self._word_pieces = (
                WordFeatures(tokenizer, config.encoder_config.features, **settings)
                if is_bilstm(config.encoder_config)
                else WordPieces(tokenizer, **settings)
            )
        return self._word_pieces

    def find_words(
        self,
        input_ids: Tensor | None,
        attention_mask: Tensor | None,
        labels: Tensor | None,
        others: Mapping[str, object],
    ) -> TokenizedWords:
        """The words in a tokenizer's output. `others` are the further keywords that `forward` got."""
        for name, value in others.items():
            if name not in _STANDARD_INPUTS and value is not None and value is not False:
                raise InputError(f"this model does not take {name}; its backbone is `model.encoder.backbone`")
        if input_ids is None:
            raise InputError("the model needs input_ids, as in model(**tokenizer(text, return_tensors='pt'))")
        return find_words(self._word_pieces or self._own_word_pieces(), input_ids, attention_mask, labels)

    def _own_word_pieces(self) -> WordPieces:
        """Stock tools hand a model no tokenizer, so it opens the one beside its checkpoint, or else its backbone's."""
        config: Any = self.config
        shared = {name: value for name, value in self._hub_options.items() if name not in ("revision", "subfolder")}
        places = {config.name_or_path: self._hub_options, config.backbone: {"revision": config.backbone_revision}}
        for name in filter(None, places):
            with suppress(OSError, ValueError):
                return self.word_pieces(
                    open_tokenizer(name, config=config.encoder_config, **{**shared, **places[name]})
                )
        raise InputError(
            "the model finds words with its tokenizer, which is neither beside it nor with its backbone; "
            "save the tokenizer in the model's folder, or call model.word_pieces(tokenizer) first"
        )

    def get_input_embeddings(self) -> nn.Module:
        return self.encoder.backbone.get_input_embeddings()

    def set_input_embeddings(self, value: nn.Module) -> None:
        self._with_subwords().set_input_embeddings(value)

    def resize_token_embeddings(self, *args: Any, **kwargs: Any) -> nn.Embedding:
        embeddings = self._with_subwords().resize_token_embeddings(*args, **kwargs)
        self.config.encoder_config.vocab_size = embeddings.num_embeddings  # type: ignore[union-attr]
        return embeddings

    def _with_subwords(self) -> PreTrainedModel:
        if is_bilstm(self.config.encoder_config):
            raise InputError("this model reads words by their spelling, so it has no subword embeddings to change")
        return self.encoder.backbone

    def encode(self, word_mask: Tensor, word_vectors: Tensor | None = None, **pieces: Tensor) -> Tensor:
        """Word vectors [sentences, words, width]: the cached ones if given, else the backbone's."""
        return self.encoder(word_mask=word_mask, **pieces) if word_vectors is None else word_vectors

    def encode_rows(
        self, word_mask: Tensor, word_vectors: Tensor | None = None, word_rows: Tensor | None = None, **pieces: Tensor
    ) -> Tensor:
        """The same without padding, as [words, width]. They may be cached in either shape."""
        if word_vectors is not None:
            return word_vectors[word_mask]
        return self.encoder.rows(word_mask=word_mask, **pieces) if word_rows is None else word_rows

    def with_vectors(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """Inputs that give the same results without running the backbone again."""
        return {"word_mask": inputs["word_mask"], "word_vectors": self.encode(**inputs)}


def _pretrained(name: str, hub_options: HubOptions, config: Any = None) -> PreTrainedModel:
    config = config or AutoConfig.from_pretrained(name, trust_remote_code=False, **hub_options)
    require_safetensors(name, **hub_options)
    options: dict[str, Any] = {**hub_options, "use_safetensors": True, "use_kernels": False, "trust_remote_code": False}
    return AutoModel.from_pretrained(name, config=config, dtype=torch.float32, **options)


def _one_device(device_map: object) -> object:
    """Decoding calls the parts of a model directly, so they cannot be spread over devices."""
    if device_map in ("auto", "balanced", "balanced_low_0", "sequential"):
        return default_device()
    if isinstance(device_map, dict) and (len(devices := {*map(str, device_map.values())}) > 1 or "disk" in devices):
        raise InputError("the model must lie on one device, so device_map can name only one; or give 'auto'")
    return device_map


def default_device() -> torch.device:
    """This process's accelerator, if it has one."""
    if not (accelerator := torch.accelerator.is_available() and torch.accelerator.current_accelerator()):
        return torch.device("cpu")
    return torch.device(accelerator.type, torch.accelerator.current_device_index())


def _text_encoder(whole: PreTrainedModel) -> PreTrainedModel:
    return whole.get_encoder() if whole.config.is_encoder_decoder else whole


@torch.no_grad()
def _ignores_later_pieces(backbone: PreTrainedModel) -> bool:
    """Each input runs alone, because threads round the rows of one batch differently."""
    first, second = (backbone(input_ids=torch.tensor([[5, 6, last]])).last_hidden_state[0, :2] for last in (7, 8))
    return torch.allclose(first, second, atol=1e-6 * first.abs().max().item(), rtol=0)
