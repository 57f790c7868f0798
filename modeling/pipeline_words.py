"""The `transformers` pipeline of every model: the tasks "tagging" and "ccg-parsing"."""

from typing import Any

from transformers import Pipeline

from .errors import InputError


class WordsPipeline(Pipeline):
    """Runs a model on sentences that are already tokenised.

    A string is one sentence, split at white space, and gives one result. A list gives one result for each item,
    which is such a string or a list of words. `pins` has the same shape, with None for each free word. Other
    keywords are the model's decoding options. Sentences are batched by length, whatever `batch_size` says.
    """

    model: Any
    _load_processor = _load_image_processor = _load_feature_extractor = False  # type: ignore[assignment]
    _load_tokenizer = True  # type: ignore[assignment]

    def __call__(self, inputs: Any, *, pins: Any = None, **options: Any) -> Any:  # type: ignore[override]
        if isinstance(inputs, str):
            return self([inputs.split()], pins=None if pins is None else [pins], **options)[0]
        items = list(inputs)
        if len(items) > 1 and all(isinstance(item, str) and len(item.split()) == 1 for item in items):
            raise InputError(
                "a list holds sentences, but these look like the words of one; "
                "pass [words] for one sentence, or [[word], [word], ...] for sentences of one word"
            )
        sentences = [item.split() if isinstance(item, str) else item for item in items]
        options |= {"batch_size": 1, "num_workers": 0}
        return super().__call__({"sentences": sentences, "pins": pins}, **options)

    def _sanitize_parameters(self, **options: object) -> tuple[dict, dict, dict]:
        return {}, options, {}

    def preprocess(self, input_: Any, **options: Any) -> Any:
        return input_

    def forward(self, model_inputs: Any, **options: Any) -> Any:
        # The model moves its own batches, so the base class need not search the words for tensors.
        return self._forward(model_inputs, **options)

    def _forward(self, input_tensors: Any, **options: Any) -> Any:
        sentences, pins = input_tensors["sentences"], input_tensors["pins"]
        results = self.model.predict(self.tokenizer, sentences, pins, **options)
        return [{"tokens": list(words), **result} for words, result in zip(sentences, results, strict=True)]

    def postprocess(self, model_outputs: Any, **options: Any) -> Any:
        return model_outputs
