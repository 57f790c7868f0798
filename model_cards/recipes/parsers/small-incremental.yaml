# A word-by-word parser with nothing to fetch: LSTMs over embeddings, with word fit. `distill` uses it.
extends: parser-incremental
backbone: scratch
pooling: mean
lstm_layers: 2
num_train_epochs: 8
per_device_train_batch_size: 32
learning_rate: 2.0e-3
warmup_steps: 0.03
