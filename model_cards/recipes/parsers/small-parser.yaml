# The quickest parser, with nothing to fetch. `distill` uses it.
extends: parser-full
backbone: bilstm
width: 96
quick_prune: 2
per_device_train_batch_size: 32
learning_rate: 4.0e-3
head_learning_rate: 3.0e-3
warmup_steps: 0.03
