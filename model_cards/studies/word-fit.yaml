# Whether a margin adds to word fit. Its control gets the same further updates, by the local objective.
settings:
  backbone: scratch
  pooling: mean
  lstm_layers: 2
  train_sentences: 16000
  eval_sentences: 25
  eval_strategy: "no"
  save_strategy: "no"
  load_best_model_at_end: false
seeds: [42, 43, 44]
validation_sentences: 1000
models:
  word-fit:
    recipe: small-incremental
    settings: {num_train_epochs: 6, per_device_train_batch_size: 128, learning_rate: 4.0e-3, head_learning_rate: 4.0e-3}
  margin:
    recipe: parser-incremental-bso
    init: word-fit
    settings: &further {max_steps: 100, per_device_train_batch_size: 32, head_learning_rate: 2.0e-4}
  control: {recipe: parser-incremental-bso, init: word-fit, settings: {<<: *further, objective: local}}
comparisons:
  On validation: {split: validation, models: [control, word-fit, margin]}
  On test: {models: [control, word-fit, margin]}
