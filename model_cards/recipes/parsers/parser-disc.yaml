# Fully incremental and locally normalised: the paper's baseline.
family: incremental-ccg-parser
incremental: true
backbone: EleutherAI/pythia-70m
pooling: last
dropout: 0.2
num_train_epochs: 4
per_device_train_batch_size: 16
learning_rate: 1.0e-4
head_learning_rate: 2.0e-3
warmup_steps: 0.1
weight_decay: 0.01
