# Distil from en-parser, with --data open-ccgbank and a small model as --init.
extends: small-parser
bilstm_words: 28000
backbone_dropout: 0.1
num_train_epochs: 3
per_device_train_batch_size: 64
learning_rate: 3.0e-3
head_learning_rate: 2.5e-3
beam: 8
prune: 6
quick_prune: 0.5
