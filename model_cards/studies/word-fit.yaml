# Whether a margin adds to the word fit of en-incremental. The control gets the same updates, by the local objective.
settings:
  backbone: openai-community/gpt2
  backbone_layers: 6
  pooling: mean
  dropout: 0.1
  train_sentences: 4800
  max_steps: 300
  per_device_train_batch_size: 8
  eval_sentences: 20
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
validation_sentences: 1500
models:
  control: {recipe: parser-incremental-bso, init: en-incremental, settings: {objective: local}}
  margin: {recipe: parser-incremental-bso, init: en-incremental}
comparisons:
  Does a margin help?: {split: validation, models: [control, margin]}
